//! One think of one unit.

use std::collections::BTreeMap;

use serde_json::json;
use skirmish_ai::{Action, Reason};
use skirmish_battle::{
    explain::{Breakdown, Placing, break_down, why_not},
    live::Live,
};
use skirmish_sim::RULES_VERSION;
use skirmish_trace::{Cause, Decision, Header, Name, Recording, Tick, Verdict};
use skirmish_worlds::{Loader, World};

use super::inquiry::{find_unit, options_called, unknown};
use crate::{
    batch::WorldSummary,
    questions::{Mistake, Report},
    report::{Plot, Table, numbers::number},
    shell::{file_argument, flag},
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
    explain(header, unit, tick, decision.as_deref(), action, &file_argument(file))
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
    let [mut table, mut every] =
        [(); 2].map(|()| Table::new(["option", ">score", "held back by", "written at"]));
    let all = break_down(brain, decision);
    let (mut options, mut sentences, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    let mut placings = Vec::new();
    for (rank, breakdown) in all.iter().enumerate() {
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
        let cells = [choice.clone(), score.map_or("-".into(), number), hindrance.clone(), place.to_string()];
        if Closure::of(breakdown).is_none()
            || asked.as_ref().is_some_and(|asked| asked.contains(&scored.option))
        {
            table.row(cells.clone());
        }
        every.row(cells);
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
    report.table(the_rest(&all, asked.as_deref().unwrap_or_default()));
    sentences.iter().for_each(|sentence| report.say(format!("{sentence}.")));
    if decision.locked {
        report.say("It was in a swing, stunned or busy, so its choice had to wait.");
    }
    let view = format!("skirmish view {source} --tick {} {}", decision.tick, flag("select", &name));
    report.command(&view);
    for &(choice, placing) in &placings {
        report.section(
            &format!("The places of `{}`, for {choice}", placing.query.name),
            places(header, placing),
        );
    }
    report.plot("The scores of the open options", Plot::Intervals { rows, fraction: false, mark: None });
    report.folded("Every option", every);
    report.json = json!({
        "unit": name, "tick": decision.tick, "option": decision.option, "target": decision.target,
        "locked": decision.locked, "answer": sentences, "options": options, "view": view,
        "state": decision.state, "hold": decision.hold,
        "queries": placings.iter().map(|(_, placing)| placing.run).collect::<Vec<_>>(),
    });
    Ok(report)
}

/// The ways to be closed that are so usual that the options which share one get a single row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closure {
    Gate,
    Held,
    State,
    NoMeans,
}

impl Closure {
    fn of(breakdown: &Breakdown) -> Option<Self> {
        let mut lacks =
            Action::BUILT_IN.iter().filter_map(|action| action.lack()).chain([Reason::NoSuchAttack]);
        match (breakdown.scored.verdict, breakdown.scored.cause) {
            (Verdict::Gate(_), _) => Some(Self::Gate),
            (_, Some(Cause::Held)) => Some(Self::Held),
            (_, Some(Cause::State)) => Some(Self::State),
            (Verdict::Impossible(reason), _) => {
                lacks.any(|lack| reason == lack.text()).then_some(Self::NoMeans)
            }
            (Verdict::Score(_), _) => None,
        }
    }
}

/// The options that have no row of their own. Each goes by the target against which it got furthest.
fn the_rest(all: &[Breakdown], asked: &[Name]) -> Table {
    const NAMES_IN_A_ROW: usize = 8;
    let (mut seen, mut groups) = (asked.to_vec(), BTreeMap::<_, Vec<_>>::new());
    seen.extend(all.iter().filter(|it| Closure::of(it).is_none()).map(|it| it.option.name));
    for breakdown in all {
        if let Some(closure) = Closure::of(breakdown).filter(|_| !seen.contains(&breakdown.option.name)) {
            seen.push(breakdown.option.name);
            groups.entry(closure).or_default().push(breakdown.option.name.as_str());
        }
    }
    let mut table = Table::new(["also closed", ">", "ask about one with --action"]);
    for (closure, names) in groups {
        let (words, listed) = match closure {
            Closure::Gate => ("by a gate", &names[..]),
            Closure::Held => ("while its choice is kept", &names[..]),
            Closure::State => ("in this state", &names[..]),
            Closure::NoMeans => ("for want of the means", &[][..]),
        };
        let mut lines = listed.chunks(NAMES_IN_A_ROW).map(|names| names.join(", "));
        table.row([words.into(), names.len().to_string(), lines.next().unwrap_or_default()]);
        lines.for_each(|line| table.row([String::new(), String::new(), line]));
    }
    table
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
