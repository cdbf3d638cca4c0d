//! The `skirmish` command. Each subcommand is one thin file with an `Args` and a `run`.

#[macro_use]
mod shared;

mod bench;
mod check;
mod compare;
mod doctor;
mod manual;
mod matrix;
mod merge;
mod new;
mod replay;
mod run;
mod schema;
mod shrink;
mod soak;
mod sweep;
mod test;
mod train;
mod tune;
mod view;
mod why;
mod worth;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::shared::{CommandResult, exit_code};

/// A combat AI sandbox with a visual debugger and a balance lab.
///
/// With no command, opens the viewer on a bundled battle. Exits with 0 if all is well, 1 if a test or a check
/// of behaviour failed, and 2 for bad input.
#[derive(Parser)]
#[command(name = "skirmish", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Watch a battle or a trace in the visual debugger, or save a screenshot or GIF of it
    View(view::Args),
    /// Run battles without a window: one is told, many are counted
    Run(run::Args),
    /// Run the `tests:` of worlds, judging rates on evidence
    Test(test::Args),
    /// Load worlds and point out errors and likely mistakes, without running them
    Check(check::Args),
    /// Tell the story of a recorded battle, or check it against a rerun
    Replay(replay::Args),
    /// Run two worlds on the same seeds, and say what changed
    Compare(compare::Args),
    /// Say what keeps units from an action or an attack, or why one chose as it did
    Why(why::Args),
    /// Look for dithering, stuck units, stalemates and other stupid behaviour
    Doctor(doctor::Args),
    /// Cut a world down to the least that still fails a test, or has a finding of `doctor`
    Shrink(shrink::Args),
    /// Search one value for a target on a figure
    Tune(tune::Args),
    /// Search many values at once, over several worlds and opponents
    Train(train::Args),
    /// Measure figures over a grid of values, or rank the stats that matter most
    Sweep(sweep::Args),
    /// Fight every creature against every other, and rate them
    Matrix(matrix::Args),
    /// Find how many of one creature equal one of another, and a point cost for each
    Worth(worth::Args),
    /// Put together the shards of a job that was split with --shard
    Merge(merge::Args),
    /// Fight random worlds in search of a broken rule, a panic or a battle that will not rerun
    Soak(soak::Args),
    /// Write a starter world, or a copy of a bundled one
    New(new::Args),
    /// Print the JSON Schema of world files, for editors
    Schema(schema::Args),
    /// Measure the speed of Skirmish, or how well its built-in brain fights
    Bench(bench::Args),
    /// Write shell completions and man pages into a folder
    #[command(hide = true)]
    Manual(manual::Args),
}

fn dispatch(command: Option<Command>) -> CommandResult {
    match command {
        None => view::first_battle(),
        Some(Command::View(args)) => view::run(args),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Compare(args)) => compare::run(args),
        Some(Command::Why(args)) => why::run(args),
        Some(Command::Doctor(args)) => doctor::run(args),
        Some(Command::Shrink(args)) => shrink::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Sweep(args)) => sweep::run(args),
        Some(Command::Matrix(args)) => matrix::run(args),
        Some(Command::Worth(args)) => worth::run(args),
        Some(Command::Merge(args)) => merge::run(args),
        Some(Command::Soak(args)) => soak::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Schema(args)) => schema::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Manual(args)) => manual::run(args),
    }
}

fn main() -> ExitCode {
    exit_code(dispatch(Cli::parse().command))
}
