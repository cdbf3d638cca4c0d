//! `skirmish soak`: run random worlds in search of a broken rule.

use std::path::PathBuf;

use skirmish_bench::soak::{self, RandomWorld};
use skirmish_lab::questions::{Seeds, file_argument};

use crate::shared::{CommandResult, JobArgs, PROGRESS, SeedArgs, Verdict, write_file};

const USUAL_RUNS: u64 = 1000;

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help(format!("How many worlds to make and fight [default: {USUAL_RUNS}]"))))]
pub struct Args {
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    jobs: JobArgs,
    /// Write the first world that fails, or else the first of all, to a new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(args: Args) -> CommandResult {
    if let Some(path) = args.save.as_ref().filter(|path| path.exists()) {
        return Err(format!("{} already exists: choose another name", path.display()).into());
    }
    let seeds = Seeds { first: args.seeds.seed, count: args.seeds.runs.unwrap_or(USUAL_RUNS) };
    let findings = args.jobs.work(|progress| Ok(soak::run(seeds, progress)))?;
    say!("{findings}");
    let failed = findings.failures.first().map(|&(seed, _)| seed);
    if let Some(path) = &args.save {
        let seed = failed.unwrap_or(seeds.first);
        write_file(path, RandomWorld::new(seed).yaml())?;
        say!("to watch it: skirmish view {} --seed {seed}", file_argument(&path.to_string_lossy()));
    } else if let Some(seed) = failed {
        say!("to get the first of these worlds: skirmish soak --seed {seed} --runs 1 --save soak.yaml");
    }
    let interrupted = PROGRESS.is_stopped() && findings.passed();
    Ok(if interrupted { Verdict::Interrupted } else { Verdict::passed_if(findings.passed()) })
}
