//! Expectations about events: that one happens in every battle, or in none.

use std::collections::HashMap;

use serde_json::{Value, json};
use skirmish_battle::{Battle, record::Translator};
use skirmish_sim::{Ticks, UnitId};
use skirmish_trace::{EVENT_TYPES, Event, EventKind};
use skirmish_worlds::{EventRule, Problem, Word, World};

use super::{
    Check,
    patterns::{DECISION, END, Pattern, Register},
};
use crate::{
    batch::{UnitTag, WorldSummary, restart, spread},
    questions::{Progress, Seeds},
};

#[derive(Clone, Debug)]
pub(super) struct Rule {
    always: bool,
    kind: String,
    fields: Vec<(String, Pattern)>,
    /// The last tick that counts.
    deadline: Ticks,
    wording: String,
}

/// A record, with the `buff` that a trace leaves out when it is 1.
fn in_full(event: Event) -> Value {
    let mut record = json!(event);
    if let EventKind::Hit(hit) = &event.kind {
        record["buff"] = hit.buff.unwrap_or(1.0).into();
    }
    record
}

impl Rule {
    pub fn new(rule: &EventRule, world: &World, problems: &mut Vec<Problem>) -> Option<Self> {
        let (types, kind) = (|| EVENT_TYPES.iter().chain([&DECISION, &END]), &rule.kind.text);
        let Some((_, known)) = types().find(|(name, _)| name == kind) else {
            let problem = Problem::new(rule.kind.location.clone(), format!("there is no event `{kind}`"));
            problems.push(problem.nearest(kind, types().map(|(name, _)| name)));
            return None;
        };
        let pattern = |(field, value): &(Word, Value)| {
            if known.contains(&&*field.text) {
                return Ok((field.text.clone(), Pattern::new(kind, field, value, world)?));
            }
            let problem =
                Problem::new(field.location.clone(), format!("a `{kind}` has no field `{}`", field.text));
            Err(Box::new(problem.nearest(&field.text, *known)))
        };
        let fields = rule
            .fields
            .iter()
            .filter_map(|field| pattern(field).map_err(|problem| problems.push(*problem)).ok());
        let written =
            rule.fields.iter().map(|(field, value)| format!(", {}: {value}", field.text).replace('"', ""));
        let within = rule.within.map(|seconds| format!(" within {seconds} s")).unwrap_or_default();
        let how_often = if rule.always { "always" } else { "never" };
        Some(Self {
            always: rule.always,
            kind: kind.clone(),
            fields: fields.collect(),
            deadline: rule
                .within
                .map_or(Ticks::MAX, |seconds| world.compiled().defs().rules.ticks(seconds as f32)),
            wording: format!("{how_often} {{type: {kind}{}}}{within}", written.collect::<String>()),
        })
    }

    fn fits(&self, record: &Value, register: &Register) -> bool {
        record["type"] == *self.kind
            && self.fields.iter().all(|(field, pattern)| pattern.fits(&record[field], register))
    }
}

/// How many battles broke a rule, and the lowest seed of them with the tick and unit to look at.
#[derive(Clone, Copy, Default)]
struct Breaches(u64, Option<(u64, Ticks, Option<UnitTag>)>);

impl Breaches {
    fn add(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1.into_iter().chain(other.1).min());
    }
}

struct Watcher<'a> {
    rules: &'a [Rule],
    translator: Translator,
}

impl Watcher<'_> {
    /// The records of the last step that some rule is about.
    fn records(&self, battle: &Battle) -> Vec<Value> {
        let wanted = |kind: &str| self.rules.iter().any(|rule| rule.kind == kind);
        let events = self.translator.events(battle).filter(|event| wanted(event.kind.name()));
        let thinks = if wanted(DECISION.0) { battle.decisions() } else { &[] };
        let thinks = thinks.iter().filter_map(|think| {
            let (compiled, choice, name) = (battle.world().compiled(), think.choice?, |unit: UnitId| battle.unit_name(unit));
            let (playbook, spawn) = (compiled.playbook(), battle.sim().units()[think.unit.index()].spawn);
            let brain = &playbook.brains[playbook.brain_of(compiled.defs(), spawn).0 as usize];
            let (option, state) = (brain.option(choice), battle.state(think.unit).map(|state| &brain.states[state.index()].name));
            let action = playbook.vocabulary.action_name(option.action);
            Some(json!({"type": DECISION.0, "unit": name(think.unit), "action": action, "option": option.name, "target": choice.target.map(name), "state": state}))
        });
        let end = (battle.outcome().is_some() && wanted(END.0)).then(|| {
            let mut end = json!(self.translator.end(battle));
            end["type"] = END.0.into();
            end
        });
        events.map(in_full).chain(thinks).chain(end).collect()
    }

    /// Plays on until every rule is settled.
    fn watch(&self, battle: &mut Battle, breaches: &mut [Breaches]) {
        let (mut first_fits, mut ids) = (vec![None; self.rules.len()], HashMap::new());
        let is_open = |rule: &Rule, fit: &Option<_>, tick| fit.is_none() && tick <= rule.deadline;
        while battle.outcome().is_none()
            && self.rules.iter().zip(&first_fits).any(|(rule, fit)| is_open(rule, fit, battle.tick() + 1))
        {
            battle.step();
            ids.extend(
                (ids.len()..battle.units().len())
                    .map(UnitId::from_index)
                    .map(|unit| (battle.unit_name(unit), unit)),
            );
            let register = Register { battle, ids: &ids };
            for record in self.records(battle) {
                for (rule, fit) in self.rules.iter().zip(&mut first_fits) {
                    if is_open(rule, fit, battle.tick()) && rule.fits(&record, &register) {
                        let unit = register.find(&record["unit"]).or(register.find(&record["attacker"]));
                        *fit = Some((battle.tick(), unit.map(|(unit, _)| UnitTag::of(battle.sim(), unit))));
                    }
                }
            }
        }
        for ((rule, fit), breaches) in self.rules.iter().zip(first_fits).zip(breaches) {
            if fit.is_some() != rule.always {
                let (tick, unit) = fit.unwrap_or((battle.tick().min(rule.deadline), None));
                breaches.add(Breaches(1, Some((battle.sim().seed(), tick, unit))));
            }
        }
    }
}

pub(super) fn judge(rules: &[Rule], world: &World, seeds: Seeds, progress: &Progress) -> Vec<Check> {
    if rules.is_empty() {
        return Vec::new();
    }
    let watcher = Watcher { rules, translator: Translator::new(world) };
    let watch = |(last, breaches): &mut (Option<Battle>, Vec<Breaches>), seed| {
        let battle = restart(last.take(), world, seed);
        watcher.watch(last.insert(battle), breaches);
    };
    let threads = spread(seeds, progress, || (None, vec![Breaches::default(); rules.len()]), watch);
    let world = WorldSummary::of(world);
    let check = |(index, rule): (usize, &Rule)| {
        let mut breaches = Breaches::default();
        threads.iter().for_each(|thread| breaches.add(thread.1[index]));
        let happened = if rule.always { seeds.count - breaches.0 } else { breaches.0 };
        Check {
            expectation: rule.wording.clone(),
            min: None,
            max: None,
            passed: breaches.0 == 0,
            close: false,
            estimate: None,
            fraction: false,
            is_absolute: true,
            message: format!("{}: it happened in {happened} of {} battles", rule.wording, seeds.count),
            example: breaches.1.map(|(seed, tick, unit)| world.sighting(seed, tick, unit)),
        }
    };
    rules.iter().enumerate().map(check).collect()
}
