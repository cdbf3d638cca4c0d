//! What kept an option from being chosen, and the least that would change it.

use std::cmp::Reverse;

use serde_json::{Value, json};
use skirmish_battle::explain::{WhyNot, why_not};
use skirmish_trace::Cause;

use super::{
    reasons::{Fate, Reasons, Written},
    remedy::{Inquiry, Remedy},
};
use crate::{
    batch::{WorldSummary, quoted},
    questions::Report,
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
            Self::Closed(cause, by) => {
                let words = match cause {
                    Cause::State => "closed: not open in that state".into(),
                    Cause::Cooldown => "closed: resting for its `cooldown`".into(),
                    Cause::Once => "closed: it was for once only".into(),
                    Cause::MaxTime => "closed: it had just had its `max_time`".into(),
                    Cause::Slots => "closed: no turn free".into(),
                    Cause::Held => format!("closed: `{}` was being kept", by.0),
                    Cause::Place => format!("no place: `{}` had none to offer", by.0),
                };
                ("impossible", words, Some(by))
            }
            Self::PlacesGated(gate) => {
                ("impossible", format!("no place: most were gated by `{}`", gate.0), Some(gate))
            }
            Self::Impossible(reason) => ("impossible", format!("impossible: {reason}"), None),
        }
    }

    fn cause(self) -> Option<Cause> {
        match self {
            Self::Closed(cause, _) => Some(cause),
            Self::PlacesGated(_) => Some(Cause::Place),
            Self::Chosen | Self::Locked | Self::Gated(_) | Self::Outscored(_) | Self::Impossible(_) => None,
        }
    }
}

pub(super) fn report(title: String, inquiry: &Inquiry, reasons: &Reasons) -> Report {
    let Inquiry { world, header, .. } = *inquiry;
    let (world, mut report) = (WorldSummary::of(world), Report::new(title));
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
        (Table::new(["it was", ">share", "written at", "$for example"]), Vec::new(), Vec::new());
    let mut totals = json!({"chosen": 0, "locked": 0, "gated": 0, "outscored": 0, "impossible": 0});
    for (fate, cases) in fates {
        let ((word, words, cause), (seed, tick, unit)) = (fate.parts(), cases.first);
        let example = world.sighting(seed, tick, Some(unit));
        totals[word] = (totals[word].as_u64().unwrap_or(0) + cases.thinks).into();
        table.row([
            words.clone(),
            percent(share(cases.thinks)),
            cause.map(place).unwrap_or_default(),
            example.view.clone(),
        ]);
        entries.push(json!({"fate": word, "cause": fate.cause(), "text": words, "by": cause.map(|it| it.0), "place": cause.map(place), "thinks": cases.thinks, "example": example}));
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
        let brain = inquiry.brain_of(miss.think.2.spawn())?;
        Some((miss, why_not(header, brain, &miss.decision, &miss.scored)))
    });
    let mut misses: Vec<_> = misses.collect();
    let distance = |answer: &WhyNot| answer.flip.map_or(f32::INFINITY, |flip| flip.size);
    misses.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
    let nearest = misses.first().map(|(miss, answer)| {
        let example = world.sighting(miss.think.0, miss.think.1, Some(miss.think.2));
        report.heading("The nearest miss");
        report.show(format!("{}.", answer.sentence), &example);
        json!({"text": answer.sentence, "margin": answer.margin, "example": example})
    });
    let change = inquiry.remedy(&misses).map_or(Value::Null, |Remedy { set, was, example }| {
        report.heading("The smallest change that flips it");
        report.show(
            format!(
                "--set {} (it is {}). A rerun with it makes the choice here:",
                quoted(&set.to_string()),
                was.as_f64().map_or_else(|| was.to_string(), |number| number.to_string())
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
