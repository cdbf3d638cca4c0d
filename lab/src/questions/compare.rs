//! "What did my change do?": two worlds on the same seeds.

use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use skirmish_battle::live::first_difference;
use skirmish_worlds::World;

use super::{Mistake, Progress, Report, Reportable, Sampling, Study, study::Divergence};
use crate::{
    batch::{Batch, Experiment, FigureChange, Pair, Reading, UnitTag},
    report::{Plot, Table, numbers::plural},
    stats::{Estimate, RISK},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    figures: Vec<String>,
}

/// The most changes that the terminal lists.
const LISTED: usize = 12;

/// With no `figures`, compares all.
pub fn ask(
    worlds: [&World; 2],
    figures: &[String],
    sampling: Sampling,
    progress: &Progress,
) -> Result<Study<Question>, Mistake> {
    let experiment = |world| match figures {
        [] => Experiment::new(world),
        _ => Experiment::of_their_measures(world, figures),
    };
    let [a, b] = [experiment(worlds[0])?, experiment(worlds[1])?];
    let figures = a.expand(figures)?;
    for name in &figures {
        if b.figure(name)?.label.kind == crate::figures::Kind::Peak {
            return Err(format!(
                "`{name}` is the worst case seen, which has no paired difference; see `run --figure`"
            )
            .into());
        }
    }
    let [a, b] = [a, b].map(|side| {
        side.with_maps(sampling.maps)
            .keeping(|label| if figures.is_empty() { !label.derived } else { figures.contains(&label.name) })
    });
    let seeds = sampling.seeds(worlds[0], 1000);
    let pair = Pair::run(&a, &b, seeds.share(sampling.shard), progress);
    let divergence = pair.differing.1.map(|seed| {
        let difference = first_difference(worlds[0], worlds[1], seed);
        let sighting = |world: &World, batch: &Batch| {
            let unit = difference.as_ref().and_then(|it| UnitTag::called(world.compiled().defs(), &it.unit));
            batch.world.sighting(seed, difference.as_ref().map_or(0, |it| it.tick), unit)
        };
        let explanation = difference.as_ref().map(|it| it.explanation.clone());
        Divergence { a: sighting(worlds[0], &pair.a), b: sighting(worlds[1], &pair.b), explanation }
    });
    Ok(Study { divergence, ..Study::new(Question { figures }, seeds, Vec::new(), vec![pair]) })
}

/// A row of a table of changes.
pub(super) fn cells(change: FigureChange, estimate: Estimate) -> [String; 4] {
    let label = change.a.label;
    [
        label.show_or_none(change.a.value()),
        label.show_or_none(change.b.value()),
        label.show_change(estimate.value),
        label.show_change_interval(estimate),
    ]
}

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let pair = &study.pairs[0];
        let mut report = Report::new(format!("A against B: {}", study.seeds_of(&pair.a)));
        report.say(format!("A: {}", pair.a.world.arguments));
        report.say(format!("B: {}", pair.b.world.arguments));
        report.warnings.extend(pair.b.sameness().and(pair.a.sameness()));

        // A figure that is always zero, or that repeats another, is no further chance of a false alarm.
        let live = |change: &FigureChange| change.a.moved() || change.b.moved();
        let is_news = |change: &FigureChange| {
            live(change)
                && !pair.changes().take_while(|it| it.a.label != change.a.label).any(|it| change.repeats(it))
        };
        let compared = pair.changes().filter(is_news).count();
        // The outcomes are what a change is mostly made for, so they do not share their risk with the many others.
        let outcomes: Vec<_> = pair.changes().filter(|it| it.a.label.is_outcome() && is_news(it)).collect();
        let families = [compared - outcomes.len(), outcome_tests(&outcomes)];
        let judge = |change: FigureChange| {
            change.estimate(RISK / families[usize::from(change.a.label.is_outcome())].max(1) as f64)
        };
        let changes: Vec<_> = pair.changes().filter_map(|change| Some((change, judge(change)?))).collect();
        let mut real: Vec<_> = changes.iter().copied().filter(|(_, estimate)| !estimate.holds(0.0)).collect();
        let strength = |estimate: Estimate| estimate.value.abs() / estimate.margin();
        real.sort_by(|a, b| strength(b.1).total_cmp(&strength(a.1)));

        let is_headline = |change: &FigureChange| {
            !self.figures.is_empty() || change.a.label.is_outcome() || change.a.label.name == "seconds"
        };
        let headlines: Vec<_> = changes.iter().copied().filter(|(change, _)| is_headline(change)).collect();
        let others: Vec<_> =
            real.iter().copied().filter(|(change, _)| !is_headline(change) && is_news(change)).collect();
        report.table(table(&headlines));
        report.section("What else changed, the clearest first", table(&others[..others.len().min(LISTED)]));
        report.say(match (pair.differing.0, real.iter().filter(|(change, _)| is_news(change)).count()) {
            (0, _) => "No difference: every figure is the same on every seed.".into(),
            (differing, changed) => format!(
                "{changed} of {} changed{}. {differing} of {} battles differ.",
                plural(compared, "distinct figure"),
                if others.len() > LISTED { " (--json and --html list all)" } else { "" },
                pair.a.sums.runs
            ),
        });
        if pair.differing.0 > 0 {
            report.say(if families.contains(&0) {
                "The intervals hold together with 95% confidence."
            } else {
                "The intervals of the outcomes hold together with 95% confidence, and so do those of the rest."
            });
        }
        let [only_a, only_b] = [(&pair.a, &pair.b), (&pair.b, &pair.a)].map(|(own, other)| {
            let lone = own.readings().filter(|it| {
                it.moved() && other.find(&it.label.name).is_none_or(|twin| twin.value().is_none())
            });
            lone.map(|it| it.label.name.clone()).collect::<Vec<_>>()
        });
        for (side, names) in
            [("A", &only_a), ("B", &only_b)].into_iter().filter(|(_, names)| !names.is_empty())
        {
            let more = if names.len() > 6 { format!(" and {} more", names.len() - 6) } else { String::new() };
            report.say(format!("Only {side} has {}{more}.", names[..names.len().min(6)].join(", ")));
        }
        if let Some(Divergence { a, b, explanation }) = &study.divergence {
            report.heading(format!("The first decision that differs, on seed {}", a.seed));
            report.say(
                explanation
                    .as_deref()
                    .unwrap_or("None does: the units choose alike, and only what comes of it differs."),
            );
            report.command(&a.view);
            report.command(&b.view);
        }

        let shares = headlines
            .iter()
            .chain(others.iter().take(LISTED))
            .filter(|(change, _)| change.a.label.kind.is_fraction());
        let rows = shares.map(|(change, estimate)| (change.a.label.name.clone(), *estimate)).collect();
        report.plot("Rates and shares: B less A", Plot::Intervals { rows, fraction: true, mark: Some(0.0) });
        for (side, batch) in [("A", &pair.a), ("B", &pair.b)] {
            report.heat_maps(batch, &format!(" in {side}"));
        }
        report.folded(
            "Every figure",
            table(&changes.iter().copied().filter(|(change, _)| live(change)).collect::<Vec<_>>()),
        );

        let figures = changes.iter().map(|(change, estimate)| {
            let entry = json!({"a": change.a.json(), "b": change.b.json(), "change": estimate, "changed": !estimate.holds(0.0)});
            (change.a.label.name.clone(), entry)
        });
        report.json = json!({
            "runs": pair.a.sums.runs,
            "differing_battles": pair.differing.0,
            "compared": compared,
            "changed": real.iter().map(|(change, _)| &change.a.label.name).collect::<Vec<_>>(),
            "only_a": only_a,
            "only_b": only_b,
            "first_difference": study.divergence,
            "figures": figures.collect::<Map<_, _>>(),
        });
        report
    }
}

/// How many chances of a false alarm these outcomes are. Two that share every battle between them are only one.
fn outcome_tests(outcomes: &[FigureChange]) -> usize {
    let make_up_all =
        |a: Reading, b: Reading| a.sums.moments.part + b.sums.moments.part == a.sums.moments.whole;
    match outcomes {
        [first, second] if make_up_all(first.a, second.a) && make_up_all(first.b, second.b) => 1,
        _ => outcomes.len(),
    }
}

fn table(changes: &[(FigureChange, Estimate)]) -> Table {
    let mut table = Table::new(["figure", ">A", ">B", ">change", ">interval", ""]);
    for &(change, estimate) in changes {
        let mark = if estimate.holds(0.0) { "" } else { "changed" };
        table.row(
            [change.a.label.name.clone()].into_iter().chain(cells(change, estimate)).chain([mark.into()]),
        );
    }
    table
}
