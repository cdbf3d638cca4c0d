//! Expectations about events: that one happens in every battle, or in none.

use std::collections::HashMap;

use serde_json::{Value, json};
use skirmish_battle::{Battle, record::Translator};
use skirmish_sim::{
    Ending, Ticks, UnitId,
    defs::{Spawn, Who},
    unit::Unit,
};
use skirmish_trace::{EVENT_TYPES, Event, EventKind};
use skirmish_worlds::{EventRule, Problem, Word, World};

use super::{Check, bounds::reaches};
use crate::{
    batch::{UnitTag, WorldSummary, restart, spread},
    names::{known_names, units_called},
    questions::{Progress, Seeds},
};

/// A think and a battle's end are no events of the rules, but they are records of a trace, and worth testing for.
const DECISION: (&str, &[&str]) = ("decision", &["unit", "action", "option", "target", "state"]);
const END: (&str, &[&str]) = ("end", &["outcome", "winner", "reason", "stalemate"]);

const UNIT_FIELDS: [&str; 7] = ["unit", "target", "attacker", "victim", "source", "killer", "summoner"];
const FLAG_FIELDS: [&str; 11] = [
    "crit",
    "stray",
    "friendly",
    "flanked",
    "killing_blow",
    "perfect",
    "broken",
    "fell",
    "destroyed",
    "open",
    "stalemate",
];
#[rustfmt::skip]
const NUMBER_FIELDS: [&str; 26] = [
    "damage", "knockback", "hits", "round", "obstacle", "amount", "seconds", "radius", "angle", "muzzle_height",
    "base_damage", "cover_share", "crit_chance", "crit_roll", "crit_multiplier", "region_multiplier", "resistance",
    "absorbed", "tumble", "health_before", "penetration", "protection", "blast", "buff", "brain", "standby_brain",
];

#[derive(Clone, Debug)]
pub(super) struct Rule {
    always: bool,
    kind: String,
    fields: Vec<(String, Pattern)>,
    /// The last tick that counts.
    deadline: Ticks,
    wording: String,
}

#[derive(Clone, Debug)]
enum Pattern {
    /// A value, a `{min, max}`, or some of the keys of an object.
    Like(Value),
    /// The name of any of these.
    Units(Who),
}

impl Pattern {
    /// A name that nothing has, or a value of the wrong type, would make `never` pass unnoticed.
    fn new(kind: &str, field: &Word, value: &Value, world: &World) -> Result<Self, Box<Problem>> {
        let (defs, key) = (world.compiled().defs(), &*field.text);
        let refuse = |message: String| Problem::new(field.location.clone(), message);
        if value.is_null() {
            return Ok(Self::Like(Value::Null));
        }
        if FLAG_FIELDS.contains(&key) && !value.is_boolean() {
            return Err(refuse(format!("`{key}` is true or false, not {value}")).into());
        }
        if NUMBER_FIELDS.contains(&key) && !value.is_number() && range(value).is_none() {
            return Err(refuse(format!("`{key}` is a number or {{min, max}}, not {value}")).into());
        }
        let given = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let unknown = |names: Vec<String>| {
            refuse(format!("`{key}` can never be `{given}` in this world")).nearest(&given, names)
        };
        if UNIT_FIELDS.contains(&key) {
            let who = units_called(defs, &given).ok_or_else(|| unknown(known_names(defs)))?;
            let is_starter = |spawn: &Spawn| {
                !spawn.has_latecomers() || who.ordinal.is_some_and(|ordinal| ordinal < spawn.at_start())
            };
            if (kind, key) == ("entered", "unit") && who.spawns.iter().all(|&spawn| is_starter(&defs[spawn]))
            {
                let problem = refuse(format!("`{given}` is there from the start, and so never enters"));
                return Err(problem
                    .suggest("only the units of a `when`, a `repeat` or a `summon` enter")
                    .into());
            }
            return Ok(Self::Units(who));
        }
        let Some(names) = choices(kind, key, world) else { return Ok(Self::Like(value.clone())) };
        if !names.contains(&given) {
            return Err(unknown(names).into());
        }
        // Allies win together, under the name of the first of them.
        let side = defs.teams.iter().find(|team| key == "winner" && team.name == given).map(|team| team.side);
        Ok(Self::Like(side.map_or(given, |side| defs[side].name.clone()).into()))
    }

    fn fits(&self, value: &Value, register: &Register) -> bool {
        match self {
            Self::Like(pattern) => is_like(value, pattern),
            Self::Units(who) => register.find(value).is_some_and(|(_, unit)| who.includes(unit)),
        }
    }
}

/// The units that a battle has had so far, by name.
struct Register<'a> {
    battle: &'a Battle,
    ids: &'a HashMap<String, UnitId>,
}

impl Register<'_> {
    fn find(&self, name: &Value) -> Option<(UnitId, &Unit)> {
        let id = *self.ids.get(name.as_str()?)?;
        Some((id, &self.battle.sim().units()[id.index()]))
    }
}

/// The names that a field of a kind of record can hold, if they are known beforehand.
fn choices(kind: &str, field: &str, world: &World) -> Option<Vec<String>> {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let creatures = || defs.spawns.iter().map(|spawn| &defs[spawn.creature]);
    let options = || playbook.brains.iter().flat_map(|brain| &brain.options);
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    Some(crate::figures::distinct::<String>(match field {
        "team" | "winner" => defs.teams.iter().map(|team| team.name.clone()).collect::<Vec<_>>(),
        "creature" => creatures().map(|creature| creature.name.clone()).collect(),
        "door" => defs.arena.doors.iter().map(|door| door.name.clone()).collect(),
        "reason" if kind == END.0 => owned(&Ending::ALL.map(Ending::name)),
        "outcome" => owned(&["win", "draw", "timeout"]),
        "weapon" => defs.weapons.iter().map(|weapon| weapon.name.clone()).collect(),
        "attack" => defs.attacks.iter().map(|attack| attack.name.clone()).collect(),
        "status" => defs.statuses.iter().map(|status| status.name.clone()).collect(),
        "region" => defs.region_names.clone(),
        "form" => creatures().flat_map(|creature| &creature.forms).map(|form| form.name.clone()).collect(),
        "plate" => {
            creatures().flat_map(|creature| &creature.plates).map(|plate| plate.name.clone()).collect()
        }
        "option" => options().map(|option| option.name.clone()).collect(),
        "state" => {
            playbook.brains.iter().flat_map(|brain| &brain.states).map(|state| state.name.clone()).collect()
        }
        "signal" => defs.signals.clone(),
        "action" => playbook
            .vocabulary
            .all_actions()
            .map(|action| playbook.vocabulary.action_name(action).into())
            .collect(),
        "crit_reason" => owned(&["riposte", "perfect_riposte", "chain", "inner_radius", "flank", "chance"]),
        _ => return None,
    }))
}

/// A record, with the `buff` that a trace leaves out when it is 1.
fn in_full(event: Event) -> Value {
    let mut record = json!(event);
    if let EventKind::Hit(hit) = &event.kind {
        record["buff"] = hit.buff.unwrap_or(1.0).into();
    }
    record
}

fn range(pattern: &Value) -> Option<(f64, f64)> {
    let bounds = pattern.as_object().filter(|bounds| !bounds.is_empty())?;
    let sound = bounds.iter().all(|(key, bound)| matches!(&**key, "min" | "max") && bound.is_number());
    sound.then(|| (pattern["min"].as_f64().unwrap_or(f64::MIN), pattern["max"].as_f64().unwrap_or(f64::MAX)))
}

fn is_like(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Number(_), _) => {
            let (number, exact) = (value.as_f64().unwrap_or(f64::NAN), pattern.as_f64());
            // Records hold single precision, which a few steps of arithmetic blur.
            exact.is_some_and(|exact| (number - exact).abs() <= 1e-4 * exact.abs().max(1.0))
                || range(pattern).is_some_and(|(min, max)| reaches(number, min) && reaches(max, number))
        }
        (Value::Object(_), Value::Object(parts)) => {
            parts.iter().all(|(key, part)| is_like(&value[key], part))
        }
        (Value::Array(items), Value::Array(parts)) => {
            items.len() == parts.len() && items.iter().zip(parts).all(|(item, part)| is_like(item, part))
        }
        _ => value == pattern,
    }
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
            message: format!("{}: it happened in {happened} of {} battles", rule.wording, seeds.count),
            example: breaches.1.map(|(seed, tick, unit)| world.sighting(seed, tick, unit)),
        }
    };
    rules.iter().enumerate().map(check).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_a_value_a_range_or_part_of_an_object() {
        assert!(is_like(&json!(0.1f32), &json!(0.1)) && !is_like(&json!(18.01), &json!(18)));
        assert!(is_like(&json!(5), &json!({"min": 5})) && !is_like(&json!(5), &json!({"min": 1, "max": 4})));
        let armour = json!({"outcome": "stopped", "share": 0.1});
        assert!(
            is_like(&armour, &json!({"outcome": "stopped"}))
                && !is_like(&armour, &json!({"outcome": "full"}))
        );
        assert!(!is_like(&Value::Null, &json!({"max": 4})));
    }
}
