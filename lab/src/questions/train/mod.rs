//! "How good can this brain get?": searching many values at once, over several fights.

mod checkpoint;
mod cmaes;
mod confirm;
mod fights;
mod findings;
mod goal;
mod knobs;
mod prune;
mod report;
mod safeguards;
mod search;

use skirmish_sim::RULES_VERSION;
use skirmish_worlds::World;

pub use self::{checkpoint::Checkpoint, fights::Variant, goal::Goal, knobs::Selection};
use self::{
    fights::{Fight, Fights},
    findings::{Findings, Outcome},
    report::Account,
    safeguards::Safeguards,
    search::Search,
};
use super::{Mistake, Progress, Report};
use crate::{report::printable, stats::digest};

/// How an override file begins. A file that does is safe to replace.
pub const FILE_MARK: &str = "# Trained by `skirmish train`";

pub struct Options<'a> {
    pub vary: &'a [Selection],
    pub goal: &'a Goal,
    pub variants: &'a [Variant],
    pub keep_tests: bool,
    pub seed: u64,
    /// Battles for each candidate in each fight.
    pub runs: u64,
    /// `None` goes by the number of values.
    pub population: Option<usize>,
}

/// A search, which its caller takes forward a generation at a time.
pub struct Training<'a> {
    goal: &'a Goal,
    search: Search<'a>,
    state: Checkpoint,
}

/// The report, and the text of the override file if a gain was confirmed.
pub struct Trained {
    pub report: Report,
    pub file: Option<String>,
}

impl<'a> Training<'a> {
    pub fn new(
        worlds: &[World],
        options: &Options<'a>,
        resumed: Option<Checkpoint>,
        progress: &'a Progress,
    ) -> Result<Self, Mistake> {
        let search = prepare(worlds, options, progress)?;
        let question = fingerprint(&search, options);
        let state = match resumed {
            None => search.begin(question, options.keep_tests),
            Some(state) if state.question != question => {
                return Err("the checkpoint is of another search: a world, a value or a setting has changed\n  help: \
                            only --generations, --time, --confirm and --jobs may; leave out --resume and add --restart"
                    .into());
            }
            Some(state) => {
                let tests = search.safeguards.all();
                if !state.strategy.has_dimensions(search.knobs.len())
                    || state.champions.iter().any(|point| point.len() != search.knobs.len())
                    || !state.kept.iter().chain(&state.watched).all(|test| tests.contains(test))
                {
                    return Err("the checkpoint is damaged".into());
                }
                Checkpoint { finished: false, ..state }
            }
        };
        Ok(Self { goal: options.goal, search, state })
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    /// Whether more generations would change nothing.
    pub fn has_settled(&self) -> bool {
        self.search.has_settled(&self.state)
    }

    /// Runs one generation. One that is stopped part-way is thrown away, and the result is false.
    pub fn advance(&mut self) -> Result<bool, Mistake> {
        let next = self.search.advance(self.state.clone());
        if self.search.fights.progress.is_stopped() {
            return Ok(false);
        }
        self.state = next?;
        Ok(true)
    }

    /// One line on how it is going.
    pub fn news(&self) -> String {
        self.account().news()
    }

    /// Prunes the best guess, tests it and confirms it. `file_name` is where the caller will write it.
    pub fn conclude(&self, confirm_runs: u64, file_name: &str) -> Result<Trained, Mistake> {
        let (findings, account) = (Findings::of(&self.search, &self.state, confirm_runs)?, self.account());
        let (Outcome::Improved, Some(confirmation)) = (findings.outcome, &findings.confirmation) else {
            return Ok(Trained { report: account.report(&findings, None), file: None });
        };
        let (patch, misfits) = findings.patch(&self.search)?;
        let mut report = account.report(&findings, Some((file_name, &misfits)));
        report.warnings.extend(misfits.iter().map(|&index| {
            let name = &self.search.fights.list[index].name;
            format!("{file_name} does not fit {name}, as it replaces a list that differs there; use the --set values shown")
        }));
        let heading = format!("for {}:\n# {}.", printable(&account.purpose()), account.result(confirmation));
        Ok(Trained { report, file: Some(format!("{FILE_MARK} {heading}\n{}", patch.to_yaml())) })
    }

    fn account(&self) -> Account<'_> {
        Account { goal: self.goal, search: &self.search, state: &self.state }
    }
}

fn prepare<'a>(worlds: &[World], options: &Options, progress: &'a Progress) -> Result<Search<'a>, Mistake> {
    let varied = fights::varied(worlds, options.variants)?;
    if varied.is_empty() {
        return Err("there is no world to train in".into());
    }
    let knobs = knobs::select(options.vary, &varied.iter().map(|(_, world)| world).collect::<Vec<_>>())?;
    fights::refuse_clashes(options.variants, &knobs)?;
    let list = varied.into_iter().map(|(name, world)| Fight::new(name, &world, &knobs, options.goal));
    let list: Vec<_> = list.collect::<Result<_, _>>()?;
    let first = &list[0].label;
    if let Some(other) = list.iter().find(|fight| fight.label.kind.is_fraction() != first.kind.is_fraction())
    {
        return Err(format!(
            "`{}` and `{}` are in different units, so they have no mean",
            first.name, other.label.name
        )
        .into());
    }
    Ok(Search {
        fights: Fights { list, aim: options.goal.aim, progress },
        safeguards: Safeguards::new(worlds, &knobs, progress)?,
        seed: options.seed,
        runs: options.runs,
        population: options.population.unwrap_or_else(|| cmaes::usual_population(knobs.len())),
        knobs,
    })
}

/// A digest of all that decides the course of a search.
fn fingerprint(search: &Search, options: &Options) -> String {
    let Search { knobs, fights, seed, runs, population, safeguards: _ } = search;
    let worlds: Vec<_> =
        fights.list.iter().map(|fight| fight.adjustable.world.resolved().to_string()).collect();
    digest(&format!(
        "{:?}",
        (RULES_VERSION, worlds, knobs, options.goal, options.keep_tests, seed, runs, population)
    ))
}
