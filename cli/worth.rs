//! `skirmish worth`: how many of one creature equal one of another.

use clap::value_parser;
use skirmish_lab::questions::worth::{self, Base};

use crate::shared::{CommandResult, JobArgs, OutputArgs, SeedArgs, WorldArgs};

const USUAL_RUNS: u64 = 100;

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help(format!("How many battles for each count near the balance [default: {USUAL_RUNS}]"))))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// Whom to weigh, from the world or the library [default: the world's armed creatures]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    creatures: Vec<String>,
    /// The creature that the others are priced against, and its cost [default: the cheapest, at 10]
    #[arg(long, value_name = "NAME[=POINTS]")]
    base: Option<Base>,
    /// How many of the stronger creature take the field; 1 weighs it as a lone boss
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The largest crowd of the weaker to try
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(2..=10_000))]
    most: u32,
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> CommandResult {
    let world = args.world.load_roster()?;
    args.output.guard(&[], &args.world.set.inputs([&world]))?;
    let options = worth::Options {
        creatures: &args.creatures,
        base: args.base.as_ref(),
        count: args.count,
        most: args.most,
        seed: args.seeds.seed,
        runs: args.seeds.runs.unwrap_or(USUAL_RUNS),
    };
    args.output.print(args.jobs.work(|progress| worth::ask(&world, &options, progress))?)
}
