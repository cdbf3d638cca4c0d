//! What kept an option from being chosen, and the least that would change it.

use std::cmp::Reverse;

use serde_json::{Value, json};
use skirmish_trace::{Brain, Header, Name};
use skirmish_worlds::{Override, World};

use super::reasons::{Fate, Miss, Reasons, Written};
use crate::{
    batch::{Scene, Sighting, quoted},
    explain::{Appraisal, WhyNot, why_not},
    questions::Report,
    record::first_difference,
    report::{
        Plot, Table,
        numbers::{number, percent, plural},
    },
    stats::Estimate,
};

fn place((_, file, line): Written) -> String {
    format!("{file}:{line}")
}

impl Fate {
    /// A word for programs, the words for people, and what in the brain it is due to.
    fn parts(self) -> (&'static str, String, Option<Written>) {
        match self {
            Self::Chosen => ("chosen", "chosen".into(), None),
            Self::Locked => ("locked", "chosen, but locked in another action".into(), None),
            Self::Gated(gate) => ("gated", format!("gated by `{}`", gate.0), Some(gate)),
            Self::Outscored(Some(by)) => ("outscored", format!("outscored by `{}`", by.0), Some(by)),
            Self::Outscored(None) => ("outscored", "scored 0".into(), None),
            Self::Impossible(reason) => ("impossible", format!("impossible: {reason}"), None),
        }
    }
}

pub(super) fn report(
    title: String,
    world: &World,
    header: &Header,
    options: &[Name],
    reasons: &Reasons,
) -> Report {
    let (scene, mut report) = (Scene::of(world), Report::new(title));
    let thinks: u64 = reasons.fates.values().map(|cases| cases.thinks).sum();
    let share = |count: u64| count as f64 / thinks as f64;
    report.say(format!(
        "It was chosen in {} of {}. Of {}:",
        reasons.battles_chosen,
        plural(reasons.battles as usize, "battle"),
        plural(thinks as usize, "think")
    ));

    let mut fates: Vec<_> = reasons.fates.iter().collect();
    fates.sort_by_key(|(fate, cases)| (!matches!(fate, Fate::Chosen | Fate::Locked), Reverse(cases.thinks)));
    let (mut table, mut rows, mut entries) =
        (Table::new(["it was", ">share", "written at", "for example"]), Vec::new(), Vec::new());
    let mut totals = json!({"chosen": 0, "locked": 0, "gated": 0, "outscored": 0, "impossible": 0});
    for (fate, cases) in fates {
        let ((word, words, cause), (seed, tick, unit)) = (fate.parts(), cases.first);
        let example = scene.sighting(seed, tick, Some(unit));
        totals[word] = (totals[word].as_u64().unwrap_or(0) + cases.thinks).into();
        table.row([
            words.clone(),
            percent(share(cases.thinks)),
            cause.map(place).unwrap_or_default(),
            example.view.clone(),
        ]);
        entries.push(json!({"fate": word, "text": words, "by": cause.map(|it| it.0), "place": cause.map(place), "thinks": cases.thinks, "example": example}));
        rows.push((words, Estimate::around(share(cases.thinks), 0.0)));
    }
    report.table(table);
    report.plot("Shares of thinks", Plot::Intervals { rows, fraction: true, mark: None });

    let mut costs: Vec<_> = reasons
        .costliest
        .iter()
        .map(|(&it, &(count, outputs))| (it, count, outputs as f64 / 1e6 / count as f64))
        .collect();
    costs.sort_by_key(|cost| Reverse(cost.1));
    let (mut table, outscored) = (
        Table::new(["consideration", ">of those thinks", ">mean output", "written at"]),
        totals["outscored"].as_f64().unwrap_or(1.0),
    );
    costs.iter().for_each(|&(it, count, output)| {
        table.row([it.0.into(), percent(count as f64 / outscored), number(output), place(it)])
    });
    report.section("What cost it most when it was outscored", table);

    let misses = reasons.misses.values().filter_map(|miss| {
        let brain = header.brain_of(miss.think.2 as usize)?;
        Some((miss, brain, why_not(header, brain, &miss.decision, &miss.scored)))
    });
    let mut misses: Vec<_> = misses.collect();
    let distance = |answer: &WhyNot| answer.flip.map_or(f32::INFINITY, |flip| flip.size);
    misses.sort_by(|a, b| distance(&a.2).total_cmp(&distance(&b.2)));
    let nearest = misses.first().map(|(miss, _, answer)| {
        let example = scene.sighting(miss.think.0, miss.think.1, Some(miss.think.2));
        report.heading("The nearest miss");
        report.show(format!("{}.", answer.sentence), &example);
        json!({"text": answer.sentence, "margin": answer.margin, "example": example})
    });
    let change =
        misses.iter().find_map(|(miss, brain, answer)| remedy(world, header, options, (miss, brain, answer)));
    let change = change.map_or(Value::Null, |(set, was, example)| {
        report.heading("The smallest change that flips it");
        report.show(
            format!(
                "--set {} (it is {was}). A rerun with it makes the choice here:",
                quoted(&set.to_string())
            ),
            &example,
        );
        json!({"set": set.to_string(), "was": was, "example": example})
    });
    let costs = costs.iter().map(|&(it, thinks, output)| json!({"consideration": it.0, "place": place(it), "thinks": thinks, "mean_output": output}));
    report.json = json!({
        "runs": reasons.battles,
        "battles_chosen": reasons.battles_chosen,
        "thinks": thinks,
        "totals": totals,
        "fates": entries,
        "costliest": costs.collect::<Vec<_>>(),
        "nearest_miss": nearest,
        "smallest_change": change,
    });
    report
}

/// An edit that turns a miss into a choice, the value that it replaces, and a rerun that proves it.
fn remedy(
    world: &World,
    header: &Header,
    options: &[Name],
    (miss, brain, answer): (&Miss, &Brain, &WhyNot),
) -> Option<(Override, f64, Sighting)> {
    let appraisal = Appraisal::new(brain, &miss.decision, &miss.scored)?;
    // Recorded numbers are rounded, so each edit goes a little further than they say is needed.
    let beyond =
        |value: f32, sign: f64| ((f64::from(value) * 100.0 + sign * 0.1) * sign).ceil() * sign / 100.0 + 0.0;
    let (key, value) = match appraisal.closed_by() {
        Some(check) if check.gate.min.is_some_and(|min| check.input <= min) => {
            (format!("gates.{}.min", check.gate.name), beyond(check.input, -1.0))
        }
        Some(check) => (format!("gates.{}.max", check.gate.name), beyond(check.input, 1.0)),
        None => ("weight".into(), beyond(answer.weight?, 1.0)),
    };
    let creature = header.units[miss.think.2 as usize].creature;
    [format!("creatures.{creature}.brain"), format!("brains.{}", brain.name), brain.name.to_string()]
        .iter()
        .find_map(|owner| {
            let path = format!("{owner}.options.{}.{key}", appraisal.option.name);
            let (was, set) = (world.number(&path).ok()?.value, Override::new(path, value));
            let changed = world.with(std::slice::from_ref(&set)).ok()?;
            let difference = first_difference(world, &changed, miss.think.0)?;
            let unit = header.units.iter().position(|unit| unit.name == difference.unit)?;
            let example = Scene::of(&changed).sighting(miss.think.0, difference.tick, Some(unit as u32));
            options.contains(&difference.after?.option?).then_some((set, was, example))
        })
}
