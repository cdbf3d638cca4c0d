//! What a batch of battles came to.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::Question;
use crate::{
    batch::{Batch, Reading, Sighting},
    figures::{Label, Scope, distinct},
    questions::{Report, Reportable, Study},
    report::{
        Plot, Table,
        numbers::{NONE, number, percent},
    },
    stats::RISK,
};

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let batch = &study.batches[0];
        let mut report = Report::new(format!("{}: {}", batch.world.name, study.seeds_of(batch)));
        report.warnings.extend(batch.sameness());
        report.json = if self.only {
            json!({"runs": batch.sums.runs, "seed": study.seeds.first, "figures": Reading::by_name(self.watched(batch))})
        } else {
            summary(batch, study.seeds.first)
        };
        if !self.only {
            report.list_figures(batch);
        }
        let limits_met = batch.limits_met();
        report
            .warnings
            .extend(limits_met.iter().map(|met| format!("{}:\n    {}", met.message, met.example.view)));
        if !limits_met.is_empty() {
            report.json["summons_refused"] = json!(limits_met);
        }
        if let Some(precision) = self.precision {
            let reached = batch.sums.runs > 0 && self.looseness(batch) <= 1.0;
            report.json["precision"] = json!({"asked": precision, "reached": reached});
            if !reached {
                report.warnings.push(format!("the intervals are still wider than ±{}", percent(precision)));
            }
        }
        if batch.sums.runs == 0 {
            return report;
        }
        outcomes(&mut report, batch);
        report.table(endings(batch));
        lengths(&mut report, batch);
        report.heat_maps(batch, "");
        if self.figures.is_empty() {
            breakdown(&mut report, batch);
        } else {
            chosen(&mut report, self.watched(batch));
        }
        report.folded("Every figure, with the commands that show it", every_figure(batch));
        report
    }
}

fn summary(batch: &Batch, seed: u64) -> Value {
    let count = |reading: Reading| reading.sums.moments.part as u64;
    let count_of = |name| batch.find(name).map_or(0, count);
    let by_team = |measure: &str, entry: &dyn Fn(Reading) -> Value| -> Map<_, _> {
        let readings = batch.readings().filter(|reading| reading.label.measure == measure);
        let entry = |reading: Reading| {
            let Scope::Team(team) = &reading.label.scope else { return None };
            Some((team.clone(), entry(reading)))
        };
        readings.filter_map(entry).collect()
    };
    let examples = examples(batch).map(|(name, sighting)| (name.to_owned(), json!(sighting)));
    json!({
        "runs": batch.sums.runs,
        "wins": by_team("win_rate", &|wins| count(wins).into()),
        "draws": count_of("draw_rate"),
        "timeouts": count_of("timeout_rate"),
        "stalemates": count_of("stalemate_rate"),
        "mean_seconds": batch.find("seconds").and_then(Reading::value),
        "teams": by_team("survivors", &|survivors| json!({"mean_survivors": survivors.value()})),
        "agent_ticks": batch.sums.agent_ticks,
        "hash": format!("{:016x}", batch.sums.hash),
        "seed": seed,
        "all_the_same": batch.sums.is_one_battle(),
        "examples": examples.collect::<Map<_, _>>(),
    })
}

/// The ends of three battles worth watching.
fn examples(batch: &Batch) -> impl Iterator<Item = (&'static str, Sighting)> {
    let seconds = batch.find("seconds");
    let typical = batch.sums.typical().map(|(seed, tick)| batch.world.sighting(seed, tick, None));
    let [shortest, longest] =
        [Reading::lowest, Reading::highest].map(|end| seconds.and_then(end).map(|end| end.1));
    [("shortest", shortest), ("typical", typical), ("longest", longest)]
        .into_iter()
        .filter_map(|(name, it)| Some((name, it?)))
}

fn outcomes(report: &mut Report, batch: &Batch) {
    let mut table = Table::new(["outcome", ">battles", ">rate", ">95% interval", "$for example"]);
    let mut rows = Vec::new();
    for reading in batch.readings() {
        let (label, Some(estimate)) = (reading.label, reading.estimate(RISK)) else { continue };
        let name = match (&*label.measure, &label.scope) {
            ("win_rate", Scope::Team(team)) => format!("{team} wins"),
            ("draw_rate", _) => "draw".into(),
            ("timeout_rate", _) => "time-out".into(),
            ("stalemate_rate", _) if reading.moved() => "  by stalemate".into(),
            _ => continue,
        };
        table.row(rate_cells(name.clone(), reading));
        rows.push((name, estimate));
    }
    report.table(table);
    report.plot("Outcomes, with 95% intervals", Plot::Intervals { rows, fraction: true, mark: None });
}

/// Why the battles of a world with objectives ended.
fn endings(batch: &Batch) -> Table {
    let mut table = Table::new(["ended by", ">battles", ">rate", ">95% interval", "$for example"]);
    for reading in batch.readings().filter(|reading| reading.moved() && !reading.label.derived) {
        if let Scope::Ending(reason) = &reading.label.scope {
            table.row(rate_cells(reason.clone(), reading));
        }
    }
    table
}

fn rate_cells(name: String, reading: Reading) -> [String; 5] {
    let (label, example) = (reading.label, reading.highest().filter(|_| reading.moved()));
    [
        name,
        reading.sums.moments.part.to_string(),
        label.show_or_none(reading.value()),
        reading.estimate(RISK).map_or(NONE.into(), |estimate| label.show_interval(estimate)),
        example.map(|example| example.1.view).unwrap_or_default(),
    ]
}

/// How often, and how soon, each signal was raised, if it ever was.
fn signals(batch: &Batch) -> Table {
    let mut table = Table::new(["signal", ">signal_rate", ">first_signal", "$the soonest"]);
    let of = |measure| batch.readings().filter(move |reading| reading.label.measure == measure);
    for (rate, first) in of("signal_rate").zip(of("first_signal")) {
        if let (Scope::Signal(name), Some((_, soonest))) = (&rate.label.scope, first.lowest()) {
            table.row([name.clone(), with_margin(rate), with_margin(first), soonest.view]);
        }
    }
    table
}

fn lengths(report: &mut Report, batch: &Batch) {
    let world = &batch.world;
    let mut table = Table::new(["length", ">seconds", "$"]);
    table.row(["mean".into(), batch.find("seconds").map_or(NONE.into(), with_margin), String::new()]);
    for (name, sighting) in examples(batch) {
        table.row([name.into(), number(world.seconds(sighting.tick)), sighting.view]);
    }
    report.table(table);
    let endings = batch.sums.lengths.iter().map(|(ending, bins)| {
        (
            ending.name(world).to_owned(),
            bins.iter().map(|(&ticks, bin)| (world.seconds(ticks), bin.battles)).collect(),
        )
    });
    report.plot(
        "Battles by length and winner",
        Plot::Durations(endings.collect(), world.seconds(batch.sums.widest_bin())),
    );
}

fn with_margin(reading: Reading) -> String {
    reading.label.show_margin(reading.estimate(RISK))
}

/// A table of the figures that `place` gives a row and a column. Rows of nothing but zeros are left out.
fn pivot<'a>(
    batch: &'a Batch,
    corner: &str,
    place: impl Fn(&'a Label) -> Option<(&'a str, &'a str)>,
) -> Table {
    let cells: Vec<_> =
        batch.readings().filter_map(|reading| Some((place(reading.label)?, reading))).collect();
    let columns = distinct(cells.iter().map(|((_, column), _)| *column));
    let by_place: BTreeMap<_, _> = cells.iter().copied().collect();
    let mut table = Table::grid(corner, &columns);
    for row in distinct(cells.iter().map(|((row, _), _)| *row)) {
        let readings: Vec<_> = columns.iter().map(|&column| by_place.get(&(row, column)).copied()).collect();
        if readings.iter().flatten().any(|reading| reading.moved()) {
            table.row(
                [row.to_owned()]
                    .into_iter()
                    .chain(readings.iter().map(|it| it.map_or(NONE.into(), with_margin))),
            );
        }
    }
    table
}

fn breakdown(report: &mut Report, batch: &Batch) {
    let teams = pivot(batch, "per battle", |label| {
        let Scope::Team(team) = &label.scope else { return None };
        (label.topic.is_none() && !label.is_outcome()).then_some((&label.measure, team))
    });
    let creatures = pivot(batch, "per battle", |label| {
        let Scope::Creature(creature) = &label.scope else { return None };
        label.topic.is_none().then_some((&label.measure, creature))
    });
    let is_news = creatures.columns() > 2 && !creatures.has_rows_of(&teams);
    report.section("By team (± is the 95% margin)", teams);
    if is_news {
        report.section("By creature", creatures);
    }
    let attacks = pivot(batch, "per battle", |label| {
        let Scope::Attack(attack) = &label.scope else { return None };
        Some((attack, &label.measure))
    });
    report.section("By attack", attacks);
    for (heading, measure) in
        [("By action", "action_share"), ("By state", "state_share"), ("By status", "uptime")]
    {
        let shares = pivot(batch, measure, |label| match (&label.scope, &label.topic) {
            (Scope::Creature(creature), Some(topic)) if label.measure == measure && !label.derived => {
                Some((topic, creature))
            }
            _ => None,
        });
        report.section(heading, shares);
    }
    report.section("Signals", signals(batch));

    let mut pressure = Table::new(["worst case", ">", "unit", "$"]);
    for (name, unit) in [("most_attackers", ""), ("longest_helpless", " s")] {
        if let Some((value, sighting)) = batch.find(name).filter(|it| it.moved()).and_then(Reading::highest) {
            pressure.row([
                name.into(),
                number(value) + unit,
                sighting.unit.unwrap_or_default(),
                sighting.view,
            ]);
        }
    }
    report.section("Under pressure", pressure);
}

fn chosen<'a>(report: &mut Report, readings: impl Iterator<Item = Reading<'a>>) {
    for reading in readings {
        report.heading(format!("{}: {}", reading.label.name, with_margin(reading)));
        let mut table = Table::new(["battle", ">value", "$"]);
        for (name, example) in [("lowest", reading.lowest()), ("highest", reading.highest())] {
            if let Some((value, sighting)) = example {
                table.row([name.into(), reading.label.show(value), sighting.view]);
            }
        }
        report.table(table);
    }
}

fn every_figure(batch: &Batch) -> Table {
    let mut table = Table::new(["figure", ">value", ">highest", "$", ">lowest", "$"]);
    for reading in batch.readings().filter(|reading| reading.moved()) {
        let examples = [reading.highest(), reading.lowest()].into_iter().flatten();
        let examples = examples.flat_map(|(value, sighting)| [reading.label.show(value), sighting.view]);
        table.row([reading.label.name.clone(), with_margin(reading)].into_iter().chain(examples));
    }
    table
}
