//! `skirmish doctor`: look for stupid behaviour.

use skirmish_lab::questions::doctor;

use crate::shared::{CommandResult, StudyArgs, WorldArgs};

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help("How many battles to watch [default: 200, fewer above 40 units]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    study: StudyArgs,
}

pub fn run(args: Args) -> CommandResult {
    let world = args.world.load()?;
    args.study.answer(&args.world.set.inputs([&world]), |sampling, progress| {
        doctor::ask(&world, sampling, progress)
    })
}
