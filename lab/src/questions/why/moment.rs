//! One think of one unit.

use serde_json::json;
use skirmish_battle::{
    explain::{Placing, break_down, why_not},
    live::Live,
};
use skirmish_sim::RULES_VERSION;
use skirmish_trace::{Decision, Header, Name, Recording, Tick, Verdict};
use skirmish_worlds::{Loader, World};

use super::{find_unit, options_called, unknown};
use crate::{
    batch::{WorldSummary, quoted},
    questions::{Mistake, Report},
    report::{Plot, Table, numbers::number},
    stats::Estimate,
};

fn too_late(tick: Tick, last: Tick) -> Result<(), Mistake> {
    if tick > last { Err(format!("there is no tick {tick}: the last is {last}").into()) } else { Ok(()) }
}

/// Runs the battle of a seed to a tick, and explains the unit's last think.
pub fn in_battle(
    world: &World,
    seed: u64,
    unit: &str,
    tick: Tick,
    action: Option<&str>,
) -> Result<Report, Mistake> {
    let mut live = Live::new(world, seed);
    find_unit(world.compiled().defs(), unit)?;
    live.run_to(tick);
    too_late(tick, live.tick())?;
    let header = live.recording().header().clone();
    let unit = live
        .recording()
        .unit_index(Name::new(unit))
        .ok_or_else(|| format!("{unit} has not entered by tick {tick}"))?;
    let source = format!("{} --seed {seed}", WorldSummary::of(world).arguments);
    explain(&header, unit, tick, live.think_at(unit, tick).as_deref(), action, &source)
}

/// A trace keeps only some thinks. One that it lacks is rerun, if the rerun is sure to be the same battle.
pub fn in_recording(
    file: &str,
    recording: &Recording,
    unit: &str,
    tick: Tick,
    action: Option<&str>,
) -> Result<Report, Mistake> {
    let header = recording.header_at(tick);
    let name = unit;
    let names = header.units.iter().map(|unit| unit.name.as_str());
    let unit = recording.unit_index(Name::new(name)).ok_or_else(|| unknown("unit", name, names))?;
    too_late(tick, recording.last_tick())?;
    if let Some(entered) = recording.entered_at(unit).filter(|&entered| entered > tick) {
        return Err(format!("{name} has not entered by tick {tick}: it does on tick {entered}").into());
    }
    let recorded = recording.decision_at(unit, tick).cloned();
    let is_latest = recorded.as_ref().is_some_and(|decision| tick - decision.tick < header.think_period);
    let repeatable =
        header.rules == RULES_VERSION && recording.orders().is_empty() && recording.edits().is_empty();
    let rerun = || {
        let mut live = Live::new(&Loader::new().resolved(&header.world).ok()?, header.seed);
        live.run_to(tick);
        live.think_at(unit, tick)
    };
    let decision = if repeatable && !is_latest { rerun().or(recorded) } else { recorded };
    explain(header, unit, tick, decision.as_deref(), action, &quoted(file))
}

/// `source` is the arguments that `view` needs to open the battle.
fn explain(
    header: &Header,
    unit: usize,
    tick: Tick,
    decision: Option<&Decision>,
    action: Option<&str>,
    source: &str,
) -> Result<Report, Mistake> {
    let name = header.units[unit].name;
    let (Some(brain), Some(decision)) = (header.deciding_brain(unit), decision) else {
        return Err(format!(
            "{name} has no think to explain by tick {tick}: it is scripted, idle or yet to think"
        )
        .into());
    };
    let asked = action.map(|action| options_called(&[brain], action)).transpose()?;
    let choice = decision.choice().map_or("nothing".into(), |choice| choice.to_string());
    let seconds = number(header.seconds(decision.tick).into());
    let state = decision.state.map(|state| format!(", in the state `{state}`")).unwrap_or_default();
    let mut report =
        Report::new(format!("At tick {} ({seconds} s), {name} chose {choice}{state}", decision.tick));
    if tick - decision.tick >= header.think_period {
        report.warnings.push(format!("this is the last think of {name} that is known by tick {tick}"));
    }
    let mut table = Table::new(["option", ">score", "held back by", "written at"]);
    let (mut options, mut sentences, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    let mut placings = Vec::new();
    for (rank, breakdown) in break_down(brain, decision).into_iter().enumerate() {
        let (scored, costliest) = (breakdown.scored, breakdown.costliest());
        let (hindrance, place) = match (scored.verdict, breakdown.closed_by(), costliest) {
            (Verdict::Impossible(reason), ..) => (reason.to_string(), breakdown.option.source),
            (_, Some(check), _) => (format!("the gate `{}`", check.gate.name), check.gate.source),
            (.., Some(factor)) => (
                format!("`{}`, at {}", factor.consideration.name, number(factor.output.into())),
                factor.consideration.source,
            ),
            _ => (String::new(), breakdown.option.source),
        };
        let (choice, score) = (scored.choice().to_string(), scored.score().map(f64::from));
        let sentence = why_not(header, brain, decision, scored).sentence;
        table.row([choice.clone(), score.map_or("-".into(), number), hindrance.clone(), place.to_string()]);
        rows.extend(score.map(|score| (choice, Estimate::around(score, 0.0))));
        options.push(json!({
            "option": scored.option, "target": scored.target, "chosen": breakdown.chosen, "score": scored.score(),
            "held_back_by": hindrance, "place": place.to_string(), "text": sentence, "cause": scored.cause,
        }));
        if asked.as_ref().map_or(breakdown.chosen, |asked| asked.contains(&scored.option)) {
            placings.extend(
                Placing::of(brain, decision, scored.choice()).map(|placing| (scored.choice(), placing)),
            );
        }
        if asked.as_ref().map_or(rank < 2, |asked| asked.contains(&scored.option)) {
            sentences.push(sentence);
        }
    }
    report.table(table);
    sentences.iter().for_each(|sentence| report.say(format!("{sentence}.")));
    if decision.locked {
        report.say("It was in a swing, stunned or busy, so its choice had to wait.");
    }
    let view = format!("skirmish view {source} --tick {} --select {}", decision.tick, quoted(&name));
    report.command(&view);
    for &(choice, placing) in &placings {
        report.section(
            &format!("The places of `{}`, for {choice}", placing.query.name),
            places(header, placing),
        );
    }
    report.plot("The scores of the open options", Plot::Intervals { rows, fraction: false, mark: None });
    report.json = json!({
        "unit": name, "tick": decision.tick, "option": decision.option, "target": decision.target,
        "locked": decision.locked, "answer": sentences, "options": options, "view": view,
        "state": decision.state, "hold": decision.hold,
        "queries": placings.iter().map(|(_, placing)| placing.run).collect::<Vec<_>>(),
    });
    Ok(report)
}

fn places(header: &Header, placing: Placing) -> Table {
    let mut table = Table::new([">x", ">y", "score, or what closed it", ""]);
    for spot in placing.ranked() {
        let [x, y] = spot.at.map(|metres| format!("{metres:.1}"));
        let mark = if placing.run.at == Some(spot.at) { "the answer" } else { "" };
        table.row([x, y, placing.verdict(header, spot), mark.into()]);
    }
    table
}
