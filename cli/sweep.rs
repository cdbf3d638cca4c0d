//! `skirmish sweep`: figures over a grid of values, or a ranking of the stats that matter.

use skirmish_lab::questions::{AnyStudy, Vary, rank, sweep};

use crate::shared::{CommandResult, StudyArgs, WorldArgs, parse_fraction};

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help("How many battles at each point [default: 400; 200 for a ranking]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// A value to vary, once or twice: PATH=LOW..HIGH, PATH=LOW..HIGH:POINTS or PATH=A,B,C
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<Vary>,
    /// Rank the numbers under these paths by their effect. With no --vary, the battle's stats are ranked
    #[arg(long, value_name = "PATH", num_args = 0.., conflicts_with = "vary")]
    rank: Vec<String>,
    /// How far a ranking moves each stat, down and up
    #[arg(long, value_name = "SHARE", default_value = "10%", value_parser = parse_fraction, conflicts_with = "vary")]
    step: f64,
    /// The figure to measure; with --vary it may be repeated [default: the win rates]
    #[arg(long = "figure", value_name = "NAME")]
    figures: Vec<String>,
    #[command(flatten)]
    study: StudyArgs,
}

pub fn run(args: Args) -> CommandResult {
    let world = args.world.load()?;
    args.study.answer(&args.world.set.inputs([&world]), |sampling, progress| {
        match (&args.vary[..], &args.figures[..]) {
            ([], [_, _, ..]) => Err("a ranking is by one --figure".into()),
            ([], figure) => {
                let options = rank::Options {
                    paths: &args.rank,
                    step: args.step,
                    figure: figure.first().map(String::as_str),
                };
                rank::ask(&world, &options, sampling, progress).map(AnyStudy::from)
            }
            (varies, figures) => sweep::ask(&world, varies, figures, sampling, progress).map(AnyStudy::from),
        }
    })
}
