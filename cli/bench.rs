//! `skirmish bench`: the project's own benchmarks.

use std::path::PathBuf;

use skirmish_bench::benchmarks::{Peers, speed, strength_of_fighter, worth_of_tactics};

use crate::shared::{CommandResult, OutputArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    which: Which,
}

#[derive(clap::Subcommand)]
enum Which {
    /// Speed and memory, against the peers if their scripts are given; takes about ten minutes
    Speed {
        /// Another build of this command, to time the same battles in
        #[arg(long, value_name = "FILE")]
        against: Option<PathBuf>,
        /// A script that times JaxMARL's SMAX
        #[arg(long, value_name = "FILE")]
        smax: Option<PathBuf>,
        /// A script that times MAgent2
        #[arg(long, value_name = "FILE")]
        magent: Option<PathBuf>,
        /// The Python that has the peers installed
        #[arg(long, value_name = "FILE", default_value = "python3")]
        python: PathBuf,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// How often the `fighter` brain beats its rivals in identical bodies, and solves the bundled puzzles
    Brains(Duels),
    /// What each tactic of `fighter` is worth: in a fight that calls for it, and against the same brain without it
    Tactics(Duels),
}

#[derive(clap::Args)]
struct Duels {
    /// How many seeds to run from each side
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> CommandResult {
    match args.which {
        Which::Speed { against, smax, magent, python, output } => {
            output.guard(&[], &smax.iter().chain(&magent).chain(&against).collect::<Vec<_>>())?;
            if cfg!(debug_assertions) {
                note!("warning: this is not a release build, so it is several times slower than one");
            }
            output.print(speed(
                &std::env::current_exe()?,
                &Peers { build: against, python, smax, magent },
                &|row| note!("{row}"),
            )?)
        }
        Which::Brains(duels) => duels.output.print(strength_of_fighter(duels.runs)?),
        Which::Tactics(duels) => duels.output.print(worth_of_tactics(duels.runs)?),
    }
}
