//! `skirmish compare`: what a change did.

mod revision;

use std::path::PathBuf;

use skirmish_lab::questions::compare;

use crate::shared::{CommandResult, SetArgs, StudyArgs};

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help("How many seeds to run on both [default: 1000, fewer above 40 units]")))]
#[command(mut_arg("overrides", |set| set.help("With one world, the change that makes B. With two, an override of both")))]
pub struct Args {
    /// The world before: a file, a bundled world, or a file at a git revision, such as `HEAD~1:ambush.yaml`
    a: PathBuf,
    /// The world after [default: A with --set; for a revision, its file as it is now]
    b: Option<PathBuf>,
    #[command(flatten)]
    set: SetArgs,
    /// Compare only this figure, which makes its interval tighter; may be repeated
    #[arg(long = "figure", value_name = "NAME")]
    figures: Vec<String>,
    #[command(flatten)]
    study: StudyArgs,
}

pub fn run(args: Args) -> CommandResult {
    let before = revision::resolve(&args.a)?;
    let now = revision::split(&args.a).map(|(_, file)| file.to_owned());
    let (a, b) = match args.b.as_ref().or(now.as_ref()) {
        Some(after) => (args.set.load(&before)?, args.set.load(revision::resolve(after)?)?),
        None if args.set.is_empty() => {
            return Err("compare it with what? Give a second world, a --set, or REVISION:FILE".into());
        }
        None => (SetArgs::default().load(&before)?, args.set.load(&before)?),
    };
    args.study.answer(&args.set.inputs([&a, &b]), |sampling, progress| {
        compare::ask([&a, &b], &args.figures, sampling, progress)
    })
}
