//! `skirmish matrix`: every creature against every other.

use skirmish_lab::questions::matrix::{self, Entrant};

use crate::shared::{CommandResult, StudyArgs, WorldArgs};

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help("How many battles each pairing fights, half on each side [default: 400]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// Who takes part, from the world or the library; `guard:3` fields three [default: the world's armed creatures]
    #[arg(long, value_name = "NAME[:COUNT]", value_delimiter = ',')]
    creatures: Vec<Entrant>,
    /// How many of each creature make a side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    study: StudyArgs,
}

pub fn run(args: Args) -> CommandResult {
    let world = args.world.load_roster()?;
    args.study.answer(&args.world.set.inputs([&world]), |sampling, progress| {
        matrix::ask(&world, &args.creatures, args.count, sampling, progress)
    })
}
