//! `skirmish shrink`: the smallest world that still has a failure.

use std::path::PathBuf;

use clap::ArgGroup;
use skirmish_lab::questions::shrink::{self, Complaint};

use crate::shared::{
    CommandResult, JobArgs, Output, OutputArgs, SeedArgs, WorldArgs, print::tell, write_file,
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("failure").required(true).args(["test", "finding"])))]
#[command(mut_arg("runs", |runs| runs.help("With --finding, how many battles `doctor` watches [default: 200, fewer above 40 units]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The test that fails. It has its own seed and runs
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "runs"])]
    test: Option<String>,
    /// The finding of `doctor`, such as `friendly_fire`
    #[arg(long, value_name = "NAME")]
    finding: Option<String>,
    /// Where to write the small world; it must not exist
    #[arg(long, short, value_name = "FILE", default_value = "shrunk.yaml")]
    out: PathBuf,
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> CommandResult {
    let world = args.world.load_for(&args.output, &[(Output::Guarded, Some(&args.out))])?;
    if args.out.exists() {
        return Err(
            format!("{} exists already; remove it, or choose another --out", args.out.display()).into()
        );
    }
    let finding = Complaint::Finding(args.finding.as_deref().unwrap_or_default(), args.seeds.sampling());
    let options = shrink::Options {
        complaint: args.test.as_deref().map_or(finding, Complaint::Test),
        out: &args.out.to_string_lossy(),
        news: &tell,
    };
    let shrunk = args.jobs.work(|progress| shrink::ask(&world, &options, progress))?;
    shrunk.file.map(|text| write_file(&args.out, text)).transpose()?;
    args.output.print(shrunk.report)
}
