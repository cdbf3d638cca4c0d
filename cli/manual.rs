//! `skirmish manual`: the shell completions and man pages of a release archive.

use std::{fs, io, path::PathBuf};

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

use crate::{
    Cli,
    shared::{CommandResult, Verdict},
};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to put `completions/` and `man/` in
    folder: PathBuf,
}

pub fn run(args: Args) -> CommandResult {
    write(&args).map_err(|error| format!("{}: {error}", args.folder.display()))?;
    Ok(Verdict::Passed)
}

fn write(args: &Args) -> io::Result<()> {
    let (completions, man) = (args.folder.join("completions"), args.folder.join("man"));
    fs::create_dir_all(&completions)?;
    fs::create_dir_all(&man)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut Cli::command(), "skirmish", &completions)?;
    }
    clap_mangen::generate_to(Cli::command(), man)
}
