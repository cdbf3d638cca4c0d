//! `skirmish train`: search many values at once.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::{ArgGroup, value_parser};
use skirmish_lab::questions::{
    FIRST_SEED, Progress,
    train::{Checkpoint, FILE_MARK, Goal, Options, Selection, Trained, Training, Variant},
};
use skirmish_worlds::World;

use crate::shared::{
    BadInput, CommandResult, JobArgs, Output, OutputArgs, SetArgs, expand_wildcards, parse_positive,
    print::tell, write_file,
};

/// Enough for a handful of values to settle.
const USUAL_GENERATIONS: usize = 30;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("goal").required(true).args(["maximise", "minimise", "target"])))]
pub struct Args {
    /// World files, or names of bundled worlds
    #[arg(required = true)]
    worlds: Vec<PathBuf>,
    #[command(flatten)]
    set: SetArgs,
    /// Values to search; may be repeated. `*` is any word of a path and `**` any words. `=x0.5..2`, the default,
    /// is from half to twice the present value
    #[arg(long, value_name = "PATH[=LOW..HIGH]", required = true)]
    vary: Vec<Selection>,
    /// The figure to raise, such as `win_rate.watch`. Of several with commas, each world takes the first that it has
    #[arg(long, alias = "maximize", value_name = "FIGURE", value_parser = Goal::maximise)]
    maximise: Option<Goal>,
    /// The figure to lower
    #[arg(long, alias = "minimize", value_name = "FIGURE", value_parser = Goal::minimise)]
    minimise: Option<Goal>,
    /// What to aim for in every fight, such as `win_rate.ogres=50%`
    #[arg(long, value_name = "FIGURE=VALUE", value_parser = Goal::target)]
    target: Option<Goal>,
    /// Fight each world under these overrides, such as another opponent; may be repeated
    #[arg(long = "variant", value_name = "PATH=VALUE[;…]")]
    variants: Vec<Variant>,
    /// Let the search break the worlds' tests, and say which it does
    #[arg(long)]
    ignore_tests: bool,
    /// Where to write the override. The checkpoint goes beside it
    #[arg(long, short, value_name = "FILE", default_value = "trained.yaml")]
    out: PathBuf,
    /// Begin no generation after this long, such as `90s`, `10m` or `2h`
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop when this many generations are done [default: 30, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    generations: Option<u32>,
    /// Candidates in a generation [default: 8 for one value, 20 for ten, 34 for a hundred]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(4..=10_000))]
    population: Option<u16>,
    /// Battles for each candidate in each fight
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u64).range(1..=100_000))]
    runs: u64,
    /// Fresh seeds for each fight, to confirm the result on
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(2..=1_000_000))]
    confirm: u64,
    /// Decides the candidates and their battles
    #[arg(long, value_name = "N", default_value_t = FIRST_SEED)]
    seed: u64,
    /// Go on from the checkpoint
    #[arg(long)]
    resume: bool,
    /// Throw away the checkpoint of an unfinished search
    #[arg(long, conflicts_with = "resume")]
    restart: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

fn parse_time(text: &str) -> Result<Duration, String> {
    let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0)];
    let split = units.into_iter().find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)));
    let (amount, seconds) = split.unwrap_or((text, 1.0));
    let amount = parse_positive(amount).map_err(|_| "expected a time above 0, such as 90s, 10m or 2h")?;
    Duration::try_from_secs_f64(amount * seconds).map_err(|_| "that is too long".into())
}

pub fn run(mut args: Args) -> CommandResult {
    expand_wildcards(&mut args.worlds);
    let worlds = args.worlds.iter().map(|world| args.set.load(world)).collect::<Result<Vec<_>, _>>()?;
    let checkpoint_path = args.checkpoint_path();
    let outputs = [&args.out, &checkpoint_path].map(|path| (Output::Guarded, Some(&**path)));
    args.output.guard(&outputs, &args.set.inputs(&worlds))?;
    if read_if_there(&args.out)?.is_some_and(|text| !text.starts_with(FILE_MARK.as_bytes())) {
        return Err(format!(
            "{} exists, and `train` did not write it; choose another --out",
            args.out.display()
        )
        .into());
    }
    let resumed = args.checkpoint_to_resume()?;
    let (mut trained, mut checkpoint) = args.jobs.work(|progress| args.train(&worlds, resumed, progress))?;

    if trained.file.is_some() && !args.set.is_empty() {
        trained
            .report
            .warnings
            .push("the values were found under --set or --with values, which are not written".into());
    }
    // The search is reported even if the file could not be written: it may have taken hours.
    let written = trained.file.map(|text| write_file(&args.out, text)).transpose();
    let verdict = args.output.print(trained.report)?;
    if written?.is_some() {
        note!("wrote {}", args.out.display());
    }
    if let Some(checkpoint) = &mut checkpoint {
        checkpoint.finished = true;
        save(checkpoint, &checkpoint_path)?;
    }
    Ok(verdict)
}

impl Args {
    /// Also returns the last checkpoint, unless the work was interrupted.
    fn train(
        &self,
        worlds: &[World],
        resumed: Option<Checkpoint>,
        progress: &Progress,
    ) -> Result<(Trained, Option<Checkpoint>), BadInput> {
        let began = Instant::now();
        let options = Options {
            vary: &self.vary,
            goal: [&self.maximise, &self.minimise, &self.target]
                .into_iter()
                .flatten()
                .next()
                .ok_or("give a goal")?,
            variants: &self.variants,
            keep_tests: !self.ignore_tests,
            seed: self.seed,
            runs: self.runs,
            population: self.population.map(usize::from),
        };
        let usual = if self.time.is_some() { usize::MAX } else { USUAL_GENERATIONS };
        let generations = self.generations.map_or(usual, |count| count as usize);
        let mut training = Training::new(worlds, &options, resumed, progress)?;
        let mut going = !progress.is_stopped();
        while going {
            save(training.checkpoint(), &self.checkpoint_path())?;
            tell(&training.news());
            let done = training.checkpoint().generations();
            let out_of_time = done > 0 && self.time.is_some_and(|time| began.elapsed() >= time);
            going = done < generations && !out_of_time && !training.has_settled() && training.advance()?;
        }
        if !progress.is_stopped() {
            tell("dropping the values that do not matter, and confirming the rest");
        }
        let trained = training.conclude(self.confirm, &self.out.to_string_lossy())?;
        Ok((trained, (!progress.is_stopped()).then(|| training.checkpoint().clone())))
    }

    fn checkpoint_path(&self) -> PathBuf {
        self.out.with_extension("checkpoint.json")
    }

    /// Fails if starting afresh would lose an unfinished search, or some other file.
    fn checkpoint_to_resume(&self) -> Result<Option<Checkpoint>, BadInput> {
        let path = self.checkpoint_path();
        let shown = path.display();
        let Some(text) = read_if_there(&path)? else {
            return if self.resume {
                Err(format!("there is no checkpoint {shown} to resume").into())
            } else {
                Ok(None)
            };
        };
        let checkpoint: Checkpoint = serde_json::from_slice(&text).map_err(|error| {
            format!("{shown} is not a checkpoint ({error}); remove it, or choose another --out")
        })?;
        if !(self.resume || self.restart || checkpoint.finished || checkpoint.generations() == 0) {
            return Err(format!(
                "{shown} holds an unfinished search; add --resume to go on with it, or --restart"
            )
            .into());
        }
        Ok(self.resume.then_some(checkpoint))
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, BadInput> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", path.display()).into()),
    }
}

/// Replaces the file in one move, so that a second Ctrl-C never leaves half of one.
fn save(checkpoint: &Checkpoint, path: &Path) -> Result<(), BadInput> {
    let write = || -> io::Result<()> {
        let folder = std::path::absolute(path)?.with_file_name("");
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        fs::write(draft.path(), serde_json::to_vec(checkpoint)?)?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
