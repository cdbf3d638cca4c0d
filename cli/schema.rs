//! `skirmish schema`

use crate::shared::{CommandResult, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Print the reference of every key, input and action instead
    #[arg(long)]
    markdown: bool,
}

pub fn run(args: Args) -> CommandResult {
    if args.markdown {
        say!("{}", skirmish_worlds::reference().trim_end());
    } else {
        say!("{:#}", skirmish_worlds::json_schema());
    }
    Ok(Verdict::Passed)
}
