//! "What is the least that still goes wrong?": a world cut down to the cause of one failure.

mod cure;
mod failure;
mod report;
mod search;
mod sketch;

use serde_json::json;
use skirmish_worlds::World;

pub use self::failure::Complaint;
use self::{
    failure::{Evidence, Failure},
    search::{Search, Specimen},
    sketch::{Size, Sketch},
};
use super::{Mistake, Progress, Report, Seeds};

/// The fewest battles that a smaller world is judged on.
const LEAST_BATTLES: u64 = 16;
/// If one battle shows the failure, so many times as many are tried as it took to meet the first.
const PATIENCE: u64 = 4;

pub struct Options<'a> {
    pub complaint: Complaint<'a>,
    /// The name that the file will have.
    pub out: &'a str,
    /// Gets a line for each smaller world.
    pub news: &'a (dyn Fn(&str) + Sync),
}

/// The report, and the text of the small world if there was a failure to shrink.
pub struct Shrunk {
    pub report: Report,
    pub file: Option<String>,
}

pub fn ask(world: &World, options: &Options, progress: &Progress) -> Result<Shrunk, Mistake> {
    let Some((failure, world, evidence)) = Failure::find(world, options.complaint, progress)? else {
        let (outcome, words) = match options.complaint {
            _ if progress.is_stopped() => {
                ("interrupted", "It was cut short before the failure was seen.".into())
            }
            Complaint::Test(name) => {
                ("no_failure", format!("The test \"{name}\" passes, so there is nothing to shrink."))
            }
            Complaint::Finding(name, _) => {
                ("no_failure", format!("`doctor` finds no {name}, so there is nothing to shrink."))
            }
        };
        let mut report = Report::new(words);
        (report.passed, report.json) = (false, json!({"outcome": outcome, "file": null}));
        return Ok(Shrunk { report, file: None });
    };
    (options.news)(&evidence.message);
    let sketch = Sketch::of(&world);
    let whole =
        sketch.load(failure.test()).ok_or("this world does not load once it is written out as one file")?;
    let start = Specimen { sketch, world: whole, evidence };
    let news = |size: Size| (options.news)(&size.to_string());
    let mut seeds = first_seeds(&failure, &start, progress);
    loop {
        let mut search = Search::new(&failure, start.clone(), seeds, progress, &news);
        search.run();
        let Specimen { world: small, evidence, .. } = &search.best;
        let proof =
            if failure.is_absolute { Seeds { first: evidence.seed, count: 1 } } else { failure.seeds };
        // After Ctrl-C, what is written is still checked, on no more battles than the search took for it.
        let proof = if progress.is_stopped() { proof.take(seeds.count) } else { proof };
        match failure.judge(small, proof, &Progress::new()).evidence() {
            Some(evidence) => return report::conclude(&world, &search, proof, evidence, options.out),
            None if progress.is_stopped() || seeds.count >= failure.seeds.count => {
                return Err("the failure does not show once the world is written out as one file".into());
            }
            None => {
                (options.news)("that was the luck of a few battles; starting again with more");
                seeds = failure.seeds.take(seeds.count * 4);
            }
        }
    }
}

/// As few battles as will show the failure.
fn first_seeds(failure: &Failure, start: &Specimen, progress: &Progress) -> Seeds {
    let all = failure.seeds;
    if failure.is_absolute {
        let until_first = start.evidence.seed.wrapping_sub(all.first) + 1;
        return Seeds { count: (PATIENCE * until_first).min(all.count).max(2 * LEAST_BATTLES), ..all };
    }
    let counts = std::iter::successors(Some(LEAST_BATTLES), |count| Some(count * 2));
    let shows = |evidence: Evidence| !evidence.is_close;
    let mut fewer = counts.take_while(|&count| count < all.count).map(|count| all.take(count));
    fewer
        .find(|&seeds| failure.judge(&start.world, seeds, progress).evidence().is_some_and(shows))
        .unwrap_or(all)
}
