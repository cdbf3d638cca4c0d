//! The `skirmish` command. Each subcommand is one thin file with an `Args` and a `run`.

#[macro_use]
mod shared;

mod manual;
mod replay;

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
    /// Tell the story of a recorded battle, or check it against a rerun
    Replay(replay::Args),
    /// Write shell completions and man pages into a folder
    #[command(hide = true)]
    Manual(manual::Args),
}

fn dispatch(command: Option<Command>) -> CommandResult {
    match command {
        None => Err("no command given; see `skirmish --help`".into()),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Manual(args)) => manual::run(args),
    }
}

fn main() -> ExitCode {
    exit_code(dispatch(Cli::parse().command))
}
