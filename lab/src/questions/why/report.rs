//! What kept an option from being chosen, and the least that would change it.

use std::cmp::Reverse;

use serde_json::{Value, json};
use skirmish_battle::explain::{WhyNot, why_not};
use skirmish_trace::{Cause, Name};
use skirmish_worlds::{World, yaml_flow};

use super::{
    attack::{comparison, path_of},
    census::Census,
    inquiry::Inquiry,
    reasons::{Fate, Reasons, Written},
    remedy::{COMMON, Remedy},
};
use crate::{
    batch::WorldSummary,
    figures::attack_name,
    questions::Report,
    report::{
        Plot, Table,
        numbers::{NONE, number, percent, plural},
    },
    shell::flag,
    stats::{Estimate, RISK},
};

fn place((_, file, line): Written) -> String {
    format!("{file}:{line}")
}

impl Fate {
    /// A word for programs, the words for people, and what in the brain it is due to.
    fn parts(self, world: &World) -> (&'static str, String, Option<Written>) {
        match self {
            Self::Chosen => ("chosen", "chosen".into(), None),
            Self::Locked => ("locked", "chosen, but locked in another action".into(), None),
            Self::Used => ("chosen", "in use".into(), None),
            Self::Pending => {
                ("locked", "still to come: its option was chosen, and had begun no attack".into(), None)
            }
            Self::PassedOver(rival) => {
                let name = Name::new(&attack_name(world.compiled().defs(), rival)).as_str();
                let by = world
                    .locate(&path_of(world, rival))
                    .map(|at| (name, Name::new(&at.file).as_str(), at.line));
                ("outscored", format!("passed over for `{name}`"), by)
            }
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
            Self::Chosen
            | Self::Locked
            | Self::Used
            | Self::Pending
            | Self::PassedOver(_)
            | Self::Gated(_)
            | Self::Outscored(_)
            | Self::Impossible(_) => None,
        }
    }
}

fn verb(inquiry: &Inquiry) -> &'static str {
    if inquiry.attack.is_some() { "used" } else { "chosen" }
}

pub(super) fn report(title: String, inquiry: &Inquiry, census: &Census, reasons: &Reasons) -> Report {
    let (world, mut report) = (WorldSummary::of(inquiry.world), Report::new(title));
    let thinks = census.thinks;
    let share = |count: u64| count as f64 / thinks as f64;
    report.say(format!(
        "It was {} in {} of {}. Of {}:",
        verb(inquiry),
        census.battles_done,
        plural(census.battles as usize, "battle"),
        plural(thinks as usize, "think")
    ));

    let mut fates: Vec<_> = reasons.fates.iter().collect();
    fates.sort_by_key(|(fate, cases)| {
        (!matches!(fate, Fate::Chosen | Fate::Locked | Fate::Used), Reverse(cases.thinks))
    });
    let (mut table, mut rows, mut entries) =
        (Table::new(["it was", ">share", "written at", "$for example"]), Vec::new(), Vec::new());
    let mut totals = json!({"chosen": 0, "locked": 0, "gated": 0, "outscored": 0, "impossible": 0});
    for (fate, cases) in &fates {
        let ((word, words, cause), (seed, tick, unit)) = (fate.parts(inquiry.world), cases.first);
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

    let rivals = fates
        .iter()
        .filter_map(|(fate, _)| if let Fate::PassedOver(rival) = fate { Some(*rival) } else { None });
    if rivals.clone().next().is_some() {
        let attacks = inquiry.attack.into_iter().chain(rivals);
        report.section("Beside the attacks that were taken instead", comparison(inquiry.world, attacks));
    }

    let mut costs: Vec<_> = reasons
        .costliest
        .iter()
        .map(|(&it, &(count, outputs))| (it, count, outputs as f64 / 1e6 / count as f64))
        .collect();
    costs.sort_by_key(|cost| Reverse(cost.1));
    let (mut table, outscored) = (
        Table::new(["consideration", ">of those thinks", ">mean output", "written at"]),
        fates
            .iter()
            .filter(|(fate, _)| matches!(fate, Fate::Outscored(_)))
            .map(|(_, it)| it.thinks)
            .sum::<u64>() as f64,
    );
    costs.iter().for_each(|&(it, count, output)| {
        table.row([it.0.into(), percent(count as f64 / outscored), number(output), place(it)])
    });
    report.section("What cost it most when it was outscored", table);

    let misses = reasons.misses.values().filter_map(|miss| {
        let brain = inquiry.brain_of(miss.think.2.spawn())?;
        Some((miss, why_not(&inquiry.header, brain, &miss.decision, &miss.scored)))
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
    let costs = costs.iter().map(|&(it, thinks, output)| json!({"consideration": it.0, "place": place(it), "thinks": thinks, "mean_output": output}));
    report.json = json!({
        "runs": census.battles,
        "battles_chosen": census.battles_done,
        "share": census.share(),
        "win_rate": win_rates_json(inquiry.world, census),
        "thinks": thinks,
        "totals": totals,
        "fates": entries,
        "costliest": costs.collect::<Vec<_>>(),
        "nearest_miss": nearest,
        "smallest_change": null,
    });
    report
}

/// For each team, its name and its rate.
fn win_rates<'a>(world: &'a World, census: &'a Census) -> impl Iterator<Item = (&'a str, Estimate)> {
    world.compiled().defs().teams.iter().map(|team| {
        let wins = census.wins.get(&team.side.index()).copied().unwrap_or(0);
        (&*team.name, Estimate::of_rate(wins as f64, census.battles as f64, RISK))
    })
}

fn win_rates_json(world: &World, census: &Census) -> Value {
    win_rates(world, census).map(|(team, rate)| (team, json!(rate))).collect()
}

pub(super) fn advise(report: &mut Report, inquiry: &Inquiry, now: &Census, remedy: Option<Remedy>) {
    let Some(Remedy { set, changes, world, rerun, is_common }) = remedy else {
        if now.thinks_done < now.thinks {
            report.heading("No change that was tried makes it clearly more common.");
        }
        return;
    };
    report.heading(if is_common && COMMON.is_met(now) {
        "The least change that makes it clearly more common"
    } else if is_common {
        "The least change that makes it common"
    } else {
        "No change that was tried makes it common. The least that does nearly all that any can"
    });
    report.command(flag("set", &set.to_string()));
    let mut table = Table::new(["value", ">now", ">with it"]);
    for (path, was, value) in &changes {
        table.row([path.clone(), if was.is_null() { NONE.into() } else { yaml_flow(was) }, yaml_flow(value)]);
    }
    report.table(table);
    let mut table = Table::new(["on the same seeds", ">now", ">with it"]);
    let mut row = |name: String, now: f64, then: f64| table.row([name, percent(now), percent(then)]);
    row(format!("thinks in which it is {}", verb(inquiry)), now.share(), rerun.share());
    row(
        format!("battles in which it is {}", verb(inquiry)),
        now.share_of_battles(),
        rerun.share_of_battles(),
    );
    for ((team, before), (_, after)) in win_rates(&world, now).zip(win_rates(&world, &rerun)) {
        row(format!("win_rate.{team}"), before.value, after.value);
    }
    report.table(table);
    let example =
        rerun.first.map(|(seed, tick, unit)| WorldSummary::of(&world).sighting(seed, tick, Some(unit)));
    example
        .iter()
        .for_each(|example| report.show(format!("With it, it is {} here:", verb(inquiry)), example));
    report.json["smallest_change"] = json!({
        "set": set.to_string(),
        "was": match &changes[..] {
            [(_, was, _)] => was.clone(),
            several => several.iter().map(|change| change.1.clone()).collect(),
        },
        "changes": changes.iter().map(|(path, was, value)| json!({"path": path, "was": was, "value": value})).collect::<Value>(),
        "common": is_common,
        "share": rerun.share(),
        "battles_chosen": rerun.battles_done,
        "win_rate": win_rates_json(&world, &rerun),
        "example": example,
    });
}
