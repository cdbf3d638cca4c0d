//! `skirmish merge`: put the shards of a job together.

use std::{fs, path::PathBuf};

use skirmish_lab::questions::AnyStudy;

use crate::shared::{CommandResult, OutputArgs, expand_wildcards};

#[derive(clap::Args)]
pub struct Args {
    /// What each `--shard K/N` printed, in any order
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(mut args: Args) -> CommandResult {
    expand_wildcards(&mut args.shards);
    args.output.guard(&[], &args.shards)?;
    let read = |path: &PathBuf| match fs::read(path) {
        // This goes by a byte order mark, such as Windows PowerShell's `>` writes before its UTF-16.
        Ok(bytes) => Ok((path.display().to_string(), encoding_rs::UTF_8.decode(&bytes).0.into_owned())),
        Err(error) => Err(format!("cannot read {}: {error}", path.display()).into()),
    };
    args.output.print(AnyStudy::merge(args.shards.iter().map(read))?.report())
}
