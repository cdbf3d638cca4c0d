//! "Make the ogre beat three guards half the time": searching one value for a target on a figure.

mod search;

use std::str::FromStr;

use serde_json::json;
use skirmish_worlds::{Override, World};

use self::search::{Crossing, Goal, Probe, Search, estimate};
use super::{
    Mistake, Progress, Report, Seeds, Vary, parse_amount,
    test::{self, Test},
    vary::{Values, number_within},
};
use crate::{
    batch::{Batch, Experiment},
    figures::Label,
    report::{Plot, Table, numbers::tidy},
    stats::RISK,
};

/// How many times a search that luck has misled is made again, with intervals of half the width.
const SHARPENINGS: usize = 2;

/// `FIGURE=VALUE`.
#[derive(Clone, Debug)]
pub struct Target {
    figure: String,
    value: f64,
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (figure, value) =
            text.rsplit_once('=').ok_or("expected FIGURE=VALUE, such as win_rate.watch=50%")?;
        Ok(Self { figure: figure.into(), value: parse_amount(value)? })
    }
}

pub struct Options<'a> {
    pub vary: &'a Vary,
    pub target: Option<&'a Target>,
    /// A test whose `set` the search runs under, and whose first `{min, max}` is the target if none is given.
    pub test: Option<&'a str>,
    /// In the figure's own units. The default is 2 points for a rate or share, and else 2% of the target.
    pub tolerance: Option<f64>,
    pub seed: u64,
    /// The most battles for one value.
    pub runs: u64,
    /// Gets a line for each value that has been measured.
    pub news: &'a (dyn Fn(&str) + Sync),
}

/// The report, and the change to make if a value was found.
pub struct Tuning {
    pub report: Report,
    pub change: Option<Override>,
}

/// A value that fitted, and how it stood up.
struct Candidate {
    probe: Probe,
    fresh: Batch,
    confirmed: bool,
    failures: Vec<String>,
}

impl Candidate {
    fn holds(&self) -> bool {
        self.confirmed && self.failures.is_empty()
    }
}

/// The target, and the overrides to search under.
fn setting(world: &World, options: &Options) -> Result<(Target, Vec<Override>), Mistake> {
    let Some(name) = options.test else {
        return Ok((
            options.target.ok_or("give a --target, or a --test to take it from")?.clone(),
            Vec::new(),
        ));
    };
    let test = &world.tests()[test::position(world, name)?];
    let middle = test.expect.iter().find_map(|expectation| {
        let figure = expectation.figure.iter().map(|word| &*word.text).collect::<Vec<_>>().join(".");
        Some(Target { figure, value: (expectation.min? + expectation.max?) / 2.0 })
    });
    let target = options
        .target
        .cloned()
        .or(middle)
        .ok_or(format!("`{name}` has no figure with both `min` and `max`; give a --target"))?;
    if test.set.iter().any(|set| set.path() == options.vary.path) {
        return Err(format!(
            "`{name}` sets `{}` itself, so no value of it can change that test",
            options.vary.path
        )
        .into());
    }
    Ok((target, test.set.clone()))
}

pub fn ask(world: &World, options: &Options, progress: &Progress) -> Result<Tuning, Mistake> {
    let path = &options.vary.path;
    let Values::Range { low, high, points: None } = options.vary.values else {
        return Err(format!("tune searches a range: --vary {path}=LOW..HIGH").into());
    };
    let number = number_within(world, path, low, high)?;
    Test::all(world)?;
    let (target, overrides) = setting(world, options)?;
    let with = |value: f64| world.with(&[Override::new(path, value)]);
    let experiment =
        |value| Experiment::of_figures(&with(value)?.with(&overrides)?, std::slice::from_ref(&target.figure));
    let label = experiment(low).and(experiment(high))?.figures.remove(0).label;
    if target.value < 0.0 || (label.kind.is_fraction() && target.value > 1.0) {
        let span = if label.kind.is_fraction() { "from 0 to 1, or 0% to 100%" } else { "never negative" };
        return Err(format!("`{}` is {span}, so it cannot be {}", label.name, target.value).into());
    }
    let tolerance =
        options.tolerance.unwrap_or(if label.kind.is_fraction() { 0.02 } else { 0.02 * target.value });
    let (goal, seeds) =
        (Goal { value: target.value, tolerance }, Seeds { first: options.seed, count: options.runs });
    let listener = |Probe { at, estimate, runs }, is_fresh| {
        let seeds = if is_fresh { " on fresh seeds" } else { "" };
        (options.news)(&format!("{at} gives {} in {runs} battles{seeds}", label.show(estimate.value)));
    };
    let mut search = Search {
        goal,
        margin: tolerance,
        listener: &listener,
        range: [low, high],
        whole: number.whole,
        seeds,
        experiment: &experiment,
        progress,
        probes: Vec::new(),
    };

    let fresh_seeds = Seeds { first: seeds.first.wrapping_add(seeds.count), ..seeds };
    let examine = |search: &Search, probe: Probe| -> Result<Candidate, Mistake> {
        let fresh = search.confirm(probe.at, fresh_seeds)?;
        let confirmed = search.goal.is_met_by(estimate(&fresh, RISK).value);
        let tests = if confirmed { Test::all(&with(probe.at)?)? } else { Vec::new() };
        let failures = tests.iter().filter_map(|test| test.run(progress)?.failure()).collect();
        Ok(Candidate { probe, fresh, confirmed, failures })
    };
    let (mut candidates, mut jumps) = follow_leads(&mut search, number.value, &examine)?;
    for _ in 0..SHARPENINGS {
        // Luck made a value seem to fit, or made it seem not to on fresh seeds. More battles tell which.
        let was_misled = !candidates.is_empty() && candidates.iter().all(|candidate| !candidate.confirmed);
        if !was_misled || progress.is_stopped() || !search.sharpen() {
            break;
        }
        (candidates, jumps) = follow_leads(&mut search, number.value, &examine)?;
    }
    if progress.is_stopped() {
        (candidates, jumps) = (Vec::new(), Vec::new());
    }
    let findings =
        Findings { path, was: number.value, label: &label, search: &search, candidates, jumps, fresh_seeds };
    Ok(Tuning {
        change: findings.winner().map(|winner| Override::new(path, winner.probe.at)),
        report: findings.report(world),
    })
}

/// Narrows each crossing of the target in turn, until a value holds. Returns those that fitted, and the jumps.
fn follow_leads(
    search: &mut Search,
    present: f64,
    examine: &dyn Fn(&Search, Probe) -> Result<Candidate, Mistake>,
) -> Result<(Vec<Candidate>, Vec<[Probe; 2]>), Mistake> {
    let mut leads = search.survey()?;
    // Of several values that fit, the least change from the present one is the likeliest to be wanted.
    let distance = |[a, b]: &[Probe; 2]| (present.clamp(a.at, b.at) - present).abs();
    leads.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let (mut candidates, mut jumps) = (Vec::<Candidate>::new(), Vec::new());
    'leads: for lead in leads {
        let Crossing { fit, jump } = search.narrow(lead)?;
        jumps.extend(jump);
        let Some(fit) = fit else { continue };
        let mut queue = vec![fit];
        while let Some(probe) = queue.pop() {
            if candidates.iter().any(|tried| tried.probe.at == probe.at) {
                continue;
            }
            let candidate = examine(search, probe)?;
            let (holds, confirmed) = (candidate.holds(), candidate.confirmed);
            candidates.push(candidate);
            if holds || search.progress.is_stopped() {
                break 'leads;
            } else if confirmed && probe.at == fit.at && lead[0].at != lead[1].at {
                queue = search.edges(fit)?;
            }
        }
    }
    Ok((candidates, jumps))
}

struct Findings<'a> {
    path: &'a str,
    was: f64,
    label: &'a Label,
    search: &'a Search<'a>,
    candidates: Vec<Candidate>,
    jumps: Vec<[Probe; 2]>,
    fresh_seeds: Seeds,
}

impl Findings<'_> {
    fn winner(&self) -> Option<&Candidate> {
        self.candidates.last().filter(|candidate| candidate.holds())
    }

    fn report(&self, world: &World) -> Report {
        let (Self { path, label, search, .. }, Goal { value: target, tolerance }) = (self, &self.search.goal);
        let mut report = Report::new(format!(
            "{}: seeking {} = {} ±{}",
            world.name(),
            label.name,
            label.show(*target),
            label.show(*tolerance)
        ));
        let mut table = Table::new([
            format!(">{path}"),
            format!(">{}", label.name),
            ">95% interval".into(),
            ">battles".into(),
        ]);
        for Probe { at, estimate, runs } in &search.probes {
            table.row([
                at.to_string(),
                label.show(estimate.value),
                label.show_interval(*estimate),
                runs.to_string(),
            ]);
        }
        report.table(table);
        let lines = vec![(
            label.name.clone(),
            search.probes.iter().map(|probe| (probe.at, probe.estimate)).collect(),
        )];
        report.plot(
            "The values tried, and the target",
            Plot::Curves {
                along: (*path).into(),
                lines,
                fraction: label.kind.is_fraction(),
                mark: Some(*target),
            },
        );

        let turns = search.turns();
        if let Some(turns) = turns {
            let [rise, fall] = turns.map(|ends| {
                let [from, to] = ends.map(|end| format!("{} at {}", label.show(end.estimate.value), end.at));
                format!("from {from} to {to}")
            });
            report.say(format!(
                "{} is not monotone: it rises {rise}, and falls {fall}. Other values may fit too.",
                label.name
            ));
        }

        let (outcome, headline) = self.outcome();
        report.heading(headline);
        for [a, b] in self.jumps.iter().filter(|_| self.winner().is_none()) {
            let [from, to] = [a, b].map(|end| format!("{} at {}", label.show(end.estimate.value), end.at));
            report.say(format!("{} jumps from {from} to {to}.", label.name));
        }
        for Candidate { probe, fresh, confirmed, failures } in &self.candidates {
            let (found, seeds) = (estimate(fresh, RISK), self.fresh_seeds.take(fresh.sums.runs));
            let result = format!("{} ({})", label.show(found.value), label.show_interval(found));
            report.say(format!(
                "{} gives {result} on fresh seeds ({seeds}){}.",
                probe.at,
                if *confirmed { "" } else { ", which is off the target" }
            ));
            failures.iter().for_each(|failure| report.say(format!("  It fails the test {failure}.")));
        }
        let example = self.winner().and_then(|winner| {
            winner.fresh.sums.typical().map(|(seed, tick)| winner.fresh.world.sighting(seed, tick, None))
        });
        if let Some(example) = &example {
            let tests = if world.tests().is_empty() { "" } else { "The world's tests pass with it. " };
            report.show(format!("{tests}A typical battle:"), example);
        }
        let probe = |probe: &Probe| json!({"value": probe.at, "figure": probe.estimate, "runs": probe.runs});
        let rejected = self.candidates.iter().filter(|candidate| !candidate.holds());
        report.passed = self.winner().is_some();
        report.json = json!({
            "outcome": outcome,
            "path": path,
            "was": self.was,
            "value": self.winner().map(|winner| winner.probe.at),
            "figure": label.name,
            "target": target,
            "tolerance": tolerance,
            "confirmation": self.winner().map(|winner| json!({"seed": self.fresh_seeds.first, "runs": winner.fresh.sums.runs, "figure": estimate(&winner.fresh, RISK)})),
            "example": example,
            "monotone": turns.is_none(),
            "jumps": self.jumps.iter().map(|ends| ends.each_ref().map(probe)).collect::<Vec<_>>(),
            "rejected": rejected.map(|it| json!({"value": it.probe.at, "confirmed": it.confirmed, "failed_tests": it.failures})).collect::<Vec<_>>(),
            "probes": search.probes.iter().map(probe).collect::<Vec<_>>(),
        });
        report
    }

    /// A word for programs, and a sentence for people.
    fn outcome(&self) -> (&'static str, String) {
        let (search, label) = (self.search, self.label);
        let nearest = search.probes.iter().min_by(|a, b| search.miss(**a).total_cmp(&search.miss(**b)));
        let nearest = nearest
            .map(|it| format!(" The nearest is {}, at {}.", label.show(it.estimate.value), it.at))
            .unwrap_or_default();
        match self.winner() {
            Some(winner) => {
                ("found", format!("{}: {} (it was {})", self.path, winner.probe.at, tidy(self.was)))
            }
            None if search.progress.is_stopped() => {
                ("interrupted", format!("The search was cut short.{nearest}"))
            }
            None if self.candidates.iter().any(|it| it.confirmed) => {
                ("breaks_tests", "No value fits both the target and the world's tests.".into())
            }
            None if self.jumps.is_empty() && !self.candidates.is_empty() => (
                "unconfirmed",
                "No value held on fresh seeds. Try more --runs, or a wider --tolerance.".into(),
            ),
            None if !self.jumps.is_empty() => {
                ("jump", "No value fits: the figure jumps over the target.".into())
            }
            None => (
                "out_of_reach",
                format!(
                    "No value from {} to {} reaches the target.{nearest}",
                    search.range[0], search.range[1]
                ),
            ),
        }
    }
}
