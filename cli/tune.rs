//! `skirmish tune`: search one value for a target.

use std::time::Instant;

use indicatif::HumanDuration;
use skirmish_lab::questions::{
    Vary,
    tune::{self, Target},
};

use crate::shared::{
    CommandResult, JobArgs, OutputArgs, PROGRESS, SeedArgs, WorldArgs, parse_positive, print::tell,
};

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help("The most battles to run for one value [default: 20000]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The value to search, and its bounds
    #[arg(long, value_name = "PATH=LOW..HIGH")]
    vary: Vary,
    /// What to aim for, such as `win_rate.ogres=50%`
    #[arg(long, value_name = "FIGURE=VALUE", required_unless_present = "test")]
    target: Option<Target>,
    /// Search under this test's `set`, and aim for the middle of its first `{min, max}`
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    /// How near is near enough, in the figure's units [default: 2 points of a rate, or 2% of an amount]
    #[arg(long, value_name = "AMOUNT", value_parser = parse_positive)]
    tolerance: Option<f64>,
    /// Write the value that is found into the world's file, and change nothing else there
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> CommandResult {
    let world = args.world.load_for(&args.output, &[])?;
    if args.write && world.files().is_empty() {
        return Err(format!("--write needs a file, and `{}` is a bundled world", world.origin()).into());
    }
    let began = Instant::now();
    let news = |line: &str| {
        let (done, planned) = PROGRESS.counts();
        let left = began.elapsed().mul_f64(planned.saturating_sub(done) as f64 / done.max(1) as f64);
        tell(&if left.is_zero() {
            line.into()
        } else {
            format!("{line}; about {} left", HumanDuration(left))
        });
    };
    let options = tune::Options {
        vary: &args.vary,
        target: args.target.as_ref(),
        test: args.test.as_deref(),
        tolerance: args.tolerance,
        seed: args.seeds.seed,
        runs: args.seeds.runs.unwrap_or(20_000),
        news: &news,
    };
    let mut tuning = args.jobs.work(|progress| tune::ask(&world, &options, progress))?;
    let change = tuning.change.filter(|_| args.write);
    let written = change.as_ref().map(|change| world.write_back(std::slice::from_ref(change))).transpose();
    tuning.report.json["written"] = matches!(written, Ok(Some(_))).into();
    if change.is_some() && !args.world.set.is_empty() {
        tuning.report.warnings.push("the value was found under --set values, which are not written".into());
    }
    // The search is reported even if the file could not be written: it may have taken minutes.
    let verdict = args.output.print(tuning.report)?;
    if let Some(change) = written?.and(change) {
        note!("wrote {change}");
    }
    Ok(verdict)
}
