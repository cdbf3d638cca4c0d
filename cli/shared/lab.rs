//! What the balance lab's commands have in common: which battles, on how many threads, and where the answer goes.

use std::{
    path::{Path, PathBuf},
    sync::{Once, mpsc},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use skirmish_lab::questions::{AnyStudy, FIRST_SEED, Progress, Report, Sampling, Shard, parse_amount};

use super::{BadInput, CommandResult, Output, Verdict, refuse_overwrite, write_file};

/// Ctrl-C is one to a process, so this is too.
pub static PROGRESS: Progress = Progress::new();

pub fn parse_positive(text: &str) -> Result<f64, String> {
    parse_amount(text)
        .and_then(|amount| if amount > 0.0 { Ok(amount) } else { Err("it must be above 0".into()) })
}

pub fn parse_fraction(text: &str) -> Result<f64, String> {
    match parse_positive(text)? {
        fraction if fraction < 1.0 => Ok(fraction),
        _ => Err("it must be under 1; a percentage needs its sign, as in 1%".into()),
    }
}

#[derive(clap::Args)]
pub struct SeedArgs {
    /// The seed of the first battle; the others follow on from it
    #[arg(long, value_name = "N", default_value_t = FIRST_SEED)]
    pub seed: u64,
    /// How many battles to run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
}

impl SeedArgs {
    pub fn sampling(&self) -> Sampling {
        Sampling { seed: self.seed, runs: self.runs, shard: None, maps: false }
    }
}

#[derive(clap::Args)]
pub struct JobArgs {
    /// How many threads to use; the result is the same for any number [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobArgs {
    /// Does the work on the threads asked for, under a progress bar. Ctrl-C asks it to stop.
    pub fn work<T: Send>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T, BadInput> + Send,
    ) -> Result<T, BadInput> {
        static HANDLER: Once = Once::new();
        // Without the handler Ctrl-C still ends the program, so a failure to set it is no reason to stop.
        HANDLER.call_once(|| drop(ctrlc::set_handler(interrupt)));
        PROGRESS.clear();
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || show_progress(&finished));
            self.work_quietly(work)
        })
    }

    /// For work that prints as it goes, and has nothing to report if it is cut short.
    pub fn work_quietly<T: Send>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T, BadInput> + Send,
    ) -> Result<T, BadInput> {
        let threads = self.jobs.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| work(&PROGRESS))
    }
}

fn interrupt() {
    if PROGRESS.stop() {
        std::process::exit(Verdict::INTERRUPTED.into());
    }
    note!("\nstopping after the battles under way; Ctrl-C again quits at once");
}

/// Draws on a terminal only, and not at all for a job that is over in a moment.
fn show_progress(finished: &mpsc::Receiver<()>) {
    let style = ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} seeds, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let mut bar = None;
    while finished.recv_timeout(Duration::from_millis(200)) == Err(mpsc::RecvTimeoutError::Timeout) {
        let (done, planned) = PROGRESS.counts();
        let bar = bar.get_or_insert_with(|| ProgressBar::new(planned).with_style(style.clone()));
        bar.set_length(planned);
        bar.set_position(done);
    }
    bar.iter().for_each(ProgressBar::finish_and_clear);
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Print one JSON object in place of the text
    #[arg(long)]
    pub json: bool,
    /// Also write a self-contained web page, with plots
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl OutputArgs {
    /// Fails, before any work is done, if the page or one of `others` cannot be written or would harm an input.
    pub fn guard(
        &self,
        others: &[(Output, Option<&Path>)],
        inputs: &[impl AsRef<Path>],
    ) -> Result<(), BadInput> {
        refuse_overwrite(&[others, &[(Output::Page, self.html.as_deref())]].concat(), inputs)
    }

    pub fn print(&self, mut report: Report) -> CommandResult {
        let interrupted = PROGRESS.is_stopped();
        if interrupted {
            report.warnings.push("interrupted: this covers only the battles that had finished".into());
            report.json["interrupted"] = true.into();
        }
        if self.json {
            report.write_json(|piece| super::print::to_stdout(format_args!("{piece}")));
            say!()
        } else {
            say!("{}", report.text())
        }
        report.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        self.write_page(&report)?;
        Ok(if interrupted { Verdict::Interrupted } else { Verdict::passed_if(report.passed) })
    }

    pub fn write_page(&self, report: &Report) -> Result<(), BadInput> {
        self.html.as_ref().map_or(Ok(()), |path| write_file(path, report.html()))
    }
}

/// For a job whose size is known at the start, so that it can be split.
#[derive(clap::Args)]
pub struct StudyArgs {
    #[command(flatten)]
    pub seeds: SeedArgs,
    #[command(flatten)]
    pub jobs: JobArgs,
    /// Run part K of N, and print its sums for `skirmish merge`
    #[arg(long, value_name = "K/N", conflicts_with = "html")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl StudyArgs {
    pub fn sampling(&self) -> Sampling {
        // Only `merge` knows whether a shard will end in a page.
        let maps = self.output.html.is_some() || self.shard.is_some();
        Sampling { shard: self.shard, maps, ..self.seeds.sampling() }
    }

    /// Runs a study of worlds that were read from `inputs`, and prints it.
    pub fn answer<S: Into<AnyStudy> + Send>(
        &self,
        inputs: &[PathBuf],
        ask: impl FnOnce(Sampling, &Progress) -> Result<S, BadInput> + Send,
    ) -> CommandResult {
        self.output.guard(&[], inputs)?;
        self.print(&self.jobs.work(|progress| ask(self.sampling(), progress))?.into())
    }

    pub fn print(&self, study: &AnyStudy) -> CommandResult {
        match self.shard {
            None => return self.output.print(study.report()),
            Some(_) if PROGRESS.is_stopped() => {
                note!(
                    "warning: interrupted after {} seeds; part of a shard cannot be merged, so none is printed",
                    PROGRESS.counts().0
                );
                return Ok(Verdict::Interrupted);
            }
            Some(shard) => say!("{}", study.to_shard(shard)?),
        }
        Ok(Verdict::Passed)
    }
}
