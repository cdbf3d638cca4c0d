//! Expectations about events: that one happens in every battle, or in none.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use skirmish_battle::{Battle, record::Translator};
use skirmish_sim::{Ticks, UnitId, defs::Defs};
use skirmish_trace::EVENT_TYPES;
use skirmish_worlds::{EventRule, Problem, Word, World};

use super::{Check, bounds::reaches};
use crate::{
    batch::{UnitTag, WorldSummary, restart, spread},
    questions::{Progress, Seeds},
};

/// A think is no event of the rules, but it is a record of a trace, and worth testing for.
const DECISION: (&str, &[&str]) = ("decision", &["unit", "action", "option", "target", "state"]);

const UNIT_FIELDS: [&str; 6] = ["unit", "target", "attacker", "victim", "source", "killer"];
const FLAG_FIELDS: [&str; 9] =
    ["crit", "stray", "friendly", "flanked", "killing_blow", "perfect", "broken", "fell", "destroyed"];
#[rustfmt::skip]
const NUMBER_FIELDS: [&str; 22] = [
    "damage", "knockback", "hits", "round", "obstacle", "amount", "seconds", "radius", "angle", "muzzle_height",
    "base_damage", "cover_share", "crit_chance", "crit_roll", "crit_multiplier", "region_multiplier", "resistance",
    "absorbed", "tumble", "health_before", "penetration", "protection",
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
    AnyOf(BTreeSet<String>),
}

impl Pattern {
    /// A name that nothing has, or a value of the wrong type, would make `never` pass unnoticed.
    fn new(field: &Word, value: &Value, world: &World) -> Result<Self, Box<Problem>> {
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
        let Some(names) = choices(key, world) else { return Ok(Self::Like(value.clone())) };
        let given = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        if !names.contains(&given) {
            return Err(refuse(format!("`{key}` can never be `{given}` in this world"))
                .nearest(&given, names)
                .into());
        }
        Ok(Self::AnyOf(if UNIT_FIELDS.contains(&key) { units_called(defs, &given) } else { [given].into() }))
    }

    fn fits(&self, value: &Value) -> bool {
        match self {
            Self::Like(pattern) => is_like(value, pattern),
            Self::AnyOf(names) => value.as_str().is_some_and(|name| names.contains(name)),
        }
    }
}

/// The names that a field can hold, if the world decides them.
fn choices(field: &str, world: &World) -> Option<Vec<String>> {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let creatures = || defs.spawns.iter().map(|spawn| &defs[spawn.creature]);
    let options = || playbook.brains.iter().flat_map(|brain| &brain.options);
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    Some(crate::figures::distinct::<String>(match field {
        _ if UNIT_FIELDS.contains(&field) => {
            let groups =
                defs.teams.iter().map(|team| &team.name).chain(creatures().map(|creature| &creature.name));
            groups.cloned().chain(defs.unit_names()).collect::<Vec<_>>()
        }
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

/// The unit with a name, or else those of the team or creature with it.
fn units_called(defs: &Defs, name: &str) -> BTreeSet<String> {
    let names = defs.unit_names();
    if names.iter().any(|unit| unit == name) {
        return [name.to_owned()].into();
    }
    let belongs = |spawn: &skirmish_sim::defs::Spawn| {
        defs[spawn.team].name == name || defs[spawn.creature].name == name
    };
    defs.roster().zip(names).filter(|((spawn, _), _)| belongs(&defs[*spawn])).map(|(_, name)| name).collect()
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
        let (types, kind) = (|| EVENT_TYPES.iter().chain([&DECISION]), &rule.kind.text);
        let Some((_, known)) = types().find(|(name, _)| name == kind) else {
            let problem = Problem::new(rule.kind.location.clone(), format!("there is no event `{kind}`"));
            problems.push(problem.nearest(kind, types().map(|(name, _)| name)));
            return None;
        };
        let pattern = |(field, value): &(Word, Value)| {
            if known.contains(&&*field.text) {
                return Ok((field.text.clone(), Pattern::new(field, value, world)?));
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

    fn fits(&self, record: &Value) -> bool {
        record["type"] == *self.kind
            && self.fields.iter().all(|(field, pattern)| pattern.fits(&record[field]))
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
        events.map(|event| json!(event)).chain(thinks).collect()
    }

    /// Plays on until every rule is settled.
    fn watch(&self, battle: &mut Battle, breaches: &mut [Breaches]) {
        let mut first_fits = vec![None; self.rules.len()];
        let is_open = |rule: &Rule, fit: &Option<_>, tick| fit.is_none() && tick <= rule.deadline;
        while battle.outcome().is_none()
            && self.rules.iter().zip(&first_fits).any(|(rule, fit)| is_open(rule, fit, battle.tick() + 1))
        {
            battle.step();
            for record in self.records(battle) {
                for (rule, fit) in self.rules.iter().zip(&mut first_fits) {
                    if is_open(rule, fit, battle.tick()) && rule.fits(&record) {
                        let name = record["unit"].as_str().or(record["attacker"].as_str());
                        let unit = battle.units().find(|&unit| Some(&*battle.unit_name(unit)) == name);
                        *fit = Some((battle.tick(), unit.map(|unit| UnitTag::of(battle.sim(), unit))));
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
