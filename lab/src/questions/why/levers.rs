//! The values of a world that stand between units and a behaviour, each with ever bolder settings to try.

use std::{cmp::Reverse, collections::BTreeMap};

use serde_json::{Value, json};
use skirmish_sim::{AttackId, SpawnId};
use skirmish_trace::{Brain, BrainOption, Cause, Name};
use skirmish_worlds::{Override, yaml_flow};

use super::{
    attack::path_of,
    inquiry::Inquiry,
    reasons::{Bound, Hindrance, Reasons},
};
use crate::{
    figures::{attack_name, distinct},
    names::fielded,
    report::numbers::tidy,
};

/// What an amount is multiplied by, to raise it and to lower it.
const MORE: [f64; 6] = [1.1, 1.25, 1.5, 2.0, 3.0, 4.0];
const LESS: [f64; 5] = [0.9, 0.75, 0.5, 0.25, 0.0];
/// A bound is moved to let these shares of the thinks through that it stopped.
const LET_THROUGH: [f64; 10] = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1.0];
/// A weight goes up by this factor at a time, and to so many times the brain's highest.
const WEIGHT_STEP: f64 = 1.2;
const WEIGHT_REACH: f64 = 4.0;
/// Only the options that were hindered most often are worked on.
const MOST_OPTIONS: usize = 4;

pub(super) struct Lever {
    /// The path from its owner.
    pub keys: Vec<String>,
    pub was: Value,
    /// The mildest first. Never empty.
    pub settings: Vec<Value>,
}

/// Levers that one override can move together. Those that matter most often come first.
pub(super) struct Panel {
    pub path: String,
    /// The brain that a new one is to be made from at `path`, so that others who use it are left alone.
    extends: Option<Name>,
    pub levers: Vec<Lever>,
}

/// A lever, and the index of one of its settings.
pub(super) type Move<'a> = (&'a Lever, usize);

/// Two digits.
fn rough(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}

impl Lever {
    fn new(keys: &[&str], was: Value, settings: impl IntoIterator<Item = Value>) -> Option<Self> {
        let mut settings: Vec<_> = settings.into_iter().filter(|setting| *setting != was).collect();
        settings.dedup();
        (!settings.is_empty()).then(|| Self {
            keys: keys.iter().map(|&key| key.into()).collect(),
            was,
            settings,
        })
    }

    fn number(keys: &[&str], was: f64, settings: impl IntoIterator<Item = f64>) -> Option<Self> {
        Self::new(keys, tidy(was).into(), settings.into_iter().map(|setting| tidy(setting).into()))
    }

    /// How great a change a setting is: up to 1 for a number, and 1 for anything else.
    pub fn size(&self, setting: usize) -> f64 {
        let numbers = self.was.as_f64().zip(self.settings[setting].as_f64());
        numbers.map_or(1.0, |(was, is)| ((is - was).abs() / was.abs().max(is.abs())).min(1.0))
    }
}

impl Panel {
    fn at(path: String, levers: impl IntoIterator<Item = Lever>) -> Self {
        Self { path, extends: None, levers: levers.into_iter().collect() }
    }

    /// Every lever as far as it goes.
    pub fn boldest(&self) -> Vec<Move<'_>> {
        self.levers.iter().map(|lever| (lever, lever.settings.len() - 1)).collect()
    }

    /// The one override that makes all these moves.
    pub fn spell(&self, moves: &[Move]) -> Override {
        let first = &moves[0].0.keys;
        let is_shared =
            |depth: &usize| moves.iter().all(|(lever, _)| lever.keys.get(*depth) == Some(&first[*depth]));
        let (depth, mut value) = match self.extends {
            Some(brain) => (0, json!({"extends": brain})),
            None => ((0..first.len()).take_while(is_shared).count(), Value::Null),
        };
        for &(lever, setting) in moves {
            *lever.keys[depth..].iter().fold(&mut value, |value, key| &mut value[key]) =
                lever.settings[setting].clone();
        }
        Override::new(
            [std::slice::from_ref(&self.path), &first[..depth]].concat().join("."),
            yaml_flow(&value),
        )
    }
}

pub(super) fn list(inquiry: &Inquiry, reasons: &Reasons) -> Vec<Panel> {
    // Spawns that have one brain are changed together, by way of the first of them.
    let brain = |spawn: SpawnId| inquiry.roles[spawn.index()].brain;
    let spokesman =
        |spawn| inquiry.watched.spawns.iter().copied().find(|&other| brain(other) == brain(spawn));
    let mut by_option = BTreeMap::<_, BTreeMap<_, u64>>::new();
    for (&(spawn, option, hindrance), thinks) in &reasons.hindrances {
        let own = by_option.entry((spokesman(spawn).unwrap_or(spawn), option)).or_default();
        *own.entry(hindrance).or_default() += thinks;
    }
    let mut by_option: Vec<_> = by_option.into_iter().collect();
    by_option.sort_by_key(|(_, hindrances)| Reverse(hindrances.values().sum::<u64>()));
    let (mut panels, mut minds_fear) = (Vec::new(), false);
    for ((spawn, name), hindrances) in by_option.into_iter().take(MOST_OPTIONS) {
        let Some(brain) = inquiry.brain_of(spawn) else { continue };
        let Some(option) = brain.option(Name::new(name)) else { continue };
        panels.push(in_brain(inquiry, spawn, of_option(inquiry, brain, option, &hindrances)));
        let mut inputs =
            option.gates.iter().map(|it| it.input).chain(option.considerations.iter().map(|it| it.input));
        minds_fear |= inputs.any(|input| input == "bravery" || input == "fear");
    }
    if minds_fear {
        panels.extend(of_bravery(inquiry));
    }
    if let Some(attack) = inquiry.attack {
        panels.push(of_attack(inquiry, attack));
        let spawns = distinct(inquiry.watched.spawns.iter().filter_map(|&spawn| spokesman(spawn)));
        panels.extend(spawns.into_iter().take(MOST_OPTIONS).map(|spawn| new_option(inquiry, spawn, attack)));
    }
    panels
}

/// Levers of a spawn's brain, at the place where that is written.
fn in_brain(inquiry: &Inquiry, spawn: SpawnId, levers: Vec<Lever>) -> Panel {
    let (defs, role) = (inquiry.world.compiled().defs(), &inquiry.roles[spawn.index()]);
    let place =
        defs.spawns[..spawn.index()].iter().filter(|earlier| earlier.team == defs[spawn].team).count();
    let written = |path: &String| inquiry.world.get(path).unwrap_or_default();
    let of_spawn =
        Some(format!("teams.{}.spawn.{place}.brain", role.team)).filter(|path| !written(path).is_null());
    let holder = of_spawn.unwrap_or(format!("creatures.{}.brain", role.creature));
    let Value::String(brain) = written(&holder) else { return Panel::at(holder, levers) };
    let others = fielded(defs).filter(|(id, _)| !inquiry.watched.spawns.contains(id));
    let mut others = others.map(|(id, _)| &inquiry.roles[id.index()]);
    if others.any(|other| other.brain == role.brain && other.creature != role.creature) {
        Panel { path: holder, extends: Some(Name::new(&brain)), levers }
    } else {
        Panel::at(format!("brains.{brain}"), levers)
    }
}

fn weights(brain: &Brain, from: f64) -> impl Iterator<Item = f64> {
    let top = WEIGHT_REACH * brain.options.iter().map(|option| f64::from(option.weight)).fold(0.0, f64::max);
    let first = if from > 0.0 { from * WEIGHT_STEP } else { top / 50.0 };
    let all = std::iter::successors(Some(first), |weight| Some(weight * WEIGHT_STEP));
    all.take_while(move |&weight| weight < top).map(rough)
}

fn of_option(
    inquiry: &Inquiry,
    brain: &Brain,
    option: &BrainOption,
    hindrances: &BTreeMap<Hindrance, u64>,
) -> Vec<Lever> {
    let (name, weight) = (option.name.as_str(), f64::from(option.weight));
    let is_alike = |a: &Hindrance, b: &Hindrance| match (a, b) {
        (Hindrance::Bound(a, _), Hindrance::Bound(b, _)) => a == b,
        (Hindrance::Rule(a, _), Hindrance::Rule(b, _)) => a == b,
        _ => a == b,
    };
    let hindrances: Vec<_> = hindrances.iter().map(|(&hindrance, &thinks)| (hindrance, thinks)).collect();
    let mut kinds: Vec<_> = hindrances.chunk_by(|a, b| is_alike(&a.0, &b.0)).collect();
    // A consideration is the last thing to take away, since it says when the option makes sense.
    kinds.sort_by_key(|kind| {
        (matches!(kind[0].0, Hindrance::Score(_)), Reverse(kind.iter().map(|case| case.1).sum::<u64>()))
    });
    let lever = |kind: &[(Hindrance, u64)]| match kind[0].0 {
        Hindrance::Score(costliest) => Lever::new(
            &["options", name, "considerations", costliest?, "enabled"],
            true.into(),
            [false.into()],
        ),
        Hindrance::Bound(bound, _) => of_bound(brain, option, bound, kind),
        Hindrance::Rule(cause, _) => of_rule(inquiry, option, cause, kind),
    };
    let weight = Lever::number(&["options", name, "weight"], weight, weights(brain, weight));
    weight.into_iter().chain(kinds.into_iter().filter_map(lever)).collect()
}

/// `cases` are in the order of their readings.
fn of_bound(brain: &Brain, option: &BrainOption, bound: Bound, cases: &[(Hindrance, u64)]) -> Option<Lever> {
    let (owner, gates) = match bound.query {
        Some(query) => (["places", query], &brain.query_of(option.name)?.gates),
        None => (["options", option.name.as_str()], &option.gates),
    };
    let gate = gates.iter().find(|gate| gate.name == bound.gate)?;
    let (key, was) = if bound.is_min { ("min", gate.min?) } else { ("max", gate.max?) };
    // An input with nothing to measure reads as endless, and no bound is worth moving there.
    let reading = |&(hindrance, thinks): &(Hindrance, u64)| match hindrance {
        Hindrance::Bound(_, hundredths) if hundredths.unsigned_abs() < 1_000_000 => {
            Some((hundredths, thinks))
        }
        Hindrance::Bound(..) | Hindrance::Score(_) | Hindrance::Rule(..) => None,
    };
    let mut readings: Vec<_> = cases.iter().filter_map(reading).collect();
    if bound.is_min {
        readings.reverse();
    }
    let all = readings.iter().map(|reading| reading.1).sum::<u64>() as f64;
    let letting_through = |share: f64| {
        let mut passed = 0;
        let &(hundredths, _) = readings.iter().find(|reading| {
            passed += reading.1;
            passed as f64 >= share * all
        })?;
        let grain = if hundredths.abs() < 100 { 1.0 } else { 10.0 };
        let grains = f64::from(hundredths) / grain;
        Some(if bound.is_min { grains.floor() } else { grains.ceil() } * grain / 100.0)
    };
    let settings = LET_THROUGH.into_iter().filter_map(letting_through);
    Lever::number(&[owner[0], owner[1], "gates", bound.gate, key], was.into(), settings)
}

fn of_rule(
    inquiry: &Inquiry,
    option: &BrainOption,
    cause: Cause,
    cases: &[(Hindrance, u64)],
) -> Option<Lever> {
    let keys = |key| ["options", option.name.as_str(), key];
    let flip = |key, was: bool| Lever::new(&keys(key), was.into(), [(!was).into()]);
    let scale = |key, ticks, factors: &[f64]| {
        let was = f64::from(inquiry.header.seconds(ticks));
        Lever::number(&keys(key), was, factors.iter().map(|factor| rough(was * factor)))
    };
    match cause {
        Cause::Cooldown => scale("cooldown", option.cooldown, &LESS),
        Cause::MaxTime => scale("max_time", option.max_time?, &MORE),
        Cause::Once => flip("once", true),
        Cause::Held => flip("urgent", false).filter(|_| !option.urgent),
        Cause::Slots => {
            let was = f64::from(option.slots?);
            Lever::number(&keys("slots"), was, MORE.map(|factor| (was * factor).ceil()))
        }
        Cause::State => {
            let mut cases = cases.to_vec();
            cases.sort_by_key(|case| Reverse(case.1));
            let mut states = option.states.clone()?;
            let wider = cases.iter().filter_map(|case| {
                let Hindrance::Rule(_, state) = case.0 else { return None };
                states.push(Name::new(state?));
                Some(json!(states))
            });
            Lever::new(&keys("states"), json!(option.states), wider)
        }
        // Its query's gates have levers of their own.
        Cause::Place => None,
    }
}

/// Bravery is the one number of a creature that is there only for its brain to read. It can go either way.
fn of_bravery<'a>(inquiry: &'a Inquiry) -> impl Iterator<Item = Panel> + 'a {
    let creatures = inquiry.watched.spawns.iter().map(|spawn| inquiry.roles[spawn.index()].creature.as_str());
    distinct(creatures).into_iter().take(MOST_OPTIONS).flat_map(|creature| {
        let path = format!("creatures.{creature}");
        let was = inquiry.world.number(&format!("{path}.bravery")).map_or(1.0, |number| tidy(number.value));
        let steps = || (0..=20).map(|step| f64::from(step) / 20.0);
        let down = Lever::number(&["bravery"], was, steps().rev().filter(|&step| step < was));
        let up = Lever::number(&["bravery"], was, steps().filter(|&step| step > was));
        [down, up].map(|lever| Panel::at(path.clone(), lever))
    })
}

/// The numbers that make an attack cheaper, or better than its rivals.
fn of_attack(inquiry: &Inquiry, attack: AttackId) -> Panel {
    let path = path_of(inquiry.world, attack);
    let levers = inquiry.world.numbers().iter().filter(|number| number.value > 0.0).filter_map(|number| {
        let keys: Vec<_> = number.path.strip_prefix(&path)?.strip_prefix('.')?.split('.').collect();
        let factors: &[f64] = match keys[..] {
            ["cost", _] | ["cooldown" | "windup" | "recovery"] => &LESS,
            ["damage"] | ["shot" | "placed", "range"] | ["shape", _, "radius" | "length"] => &MORE,
            _ => return None,
        };
        let setting = |factor| {
            if number.whole { f64::round(number.value * factor) } else { rough(number.value * factor) }
        };
        Lever::number(&keys, number.value, factors.iter().map(setting))
    });
    let levers: Vec<_> = levers.collect();
    Panel::at(path, levers)
}

/// An option that does nothing but make the attack.
fn new_option(inquiry: &Inquiry, spawn: SpawnId, attack: AttackId) -> Panel {
    let defs = inquiry.world.compiled().defs();
    let (name, attack) = (format!("use_{}", defs[attack].name), attack_name(defs, attack));
    let weights = inquiry.brain_of(spawn).into_iter().flat_map(|brain| weights(brain, 0.0));
    let settings = weights.map(|weight| json!({"action": "use", "attack": attack, "weight": weight}));
    in_brain(inquiry, spawn, Vec::from_iter(Lever::new(&["options", &name], Value::Null, settings)))
}
