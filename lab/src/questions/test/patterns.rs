//! What a rule about events asks of one field of a record.

use std::collections::HashMap;

use serde_json::Value;
use skirmish_battle::Battle;
use skirmish_sim::{
    Ending, UnitId,
    defs::{Spawn, Who},
    unit::Unit,
};
use skirmish_worlds::{Problem, Word, World};

use super::bounds::reaches;
use crate::names::{known_names, units_called};

/// A think and a battle's end are no events of the rules, but they are records of a trace, and worth testing for.
pub(super) const DECISION: (&str, &[&str]) = ("decision", &["unit", "action", "option", "target", "state"]);
pub(super) const END: (&str, &[&str]) = ("end", &["outcome", "winner", "reason", "stalemate"]);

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
pub(super) enum Pattern {
    /// A value, a `{min, max}`, or some of the keys of an object.
    Like(Value),
    /// The name of any of these.
    Units(Who),
}

impl Pattern {
    /// A name that nothing has, or a value of the wrong type, would make `never` pass unnoticed.
    pub fn new(kind: &str, field: &Word, value: &Value, world: &World) -> Result<Self, Box<Problem>> {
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

    pub fn fits(&self, value: &Value, register: &Register) -> bool {
        match self {
            Self::Like(pattern) => is_like(value, pattern),
            Self::Units(who) => register.find(value).is_some_and(|(_, unit)| who.includes(unit)),
        }
    }
}

/// The units that a battle has had so far, by name.
pub(super) struct Register<'a> {
    pub battle: &'a Battle,
    pub ids: &'a HashMap<String, UnitId>,
}

impl Register<'_> {
    pub fn find(&self, name: &Value) -> Option<(UnitId, &Unit)> {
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

#[cfg(test)]
mod tests {
    use serde_json::json;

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
