//! Turns gestures into changes to a world's YAML.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2};
use serde_json::{Value, json};
use skirmish_trace::{Curve, CurveShape, Name};
use skirmish_worlds::{Override, World};

use super::LiveBattle;
use crate::frame_view::FrameView;

/// A larger group is moved and deleted only as a whole.
const MOST_SPLIT: u32 = 12;

/// A spawn of several units, or of some that come later.
pub struct Group {
    /// Its index among the world's spawns.
    pub spawn: usize,
    pub centre: Pos2,
    pub scatter: f32,
    /// Who is to come, if anybody is.
    pub latecomers: Option<String>,
}

pub fn groups(world: &World) -> impl Iterator<Item = Group> {
    let spawns = world.compiled().defs().listed_spawns().iter().enumerate();
    spawns.filter(|(_, spawn)| spawn.count > 1 || spawn.has_latecomers()).map(|(index, spawn)| Group {
        spawn: index,
        centre: Pos2::new(spawn.at.x, spawn.at.y),
        scatter: spawn.scatter,
        latecomers: (spawn.has_latecomers())
            .then(|| format!("{} ×{} to come", spawn.name, spawn.in_all() - spawn.at_start())),
    })
}

/// The weapons that a creature starts with.
pub fn first_weapons<'a>(world: &'a World, creature: &str) -> Vec<&'a str> {
    let defs = world.compiled().defs();
    let forms = defs.creatures.iter().filter(|known| known.name == creature).map(|known| &known.forms[0]);
    forms.flat_map(|form| &form.weapons).map(|&weapon| defs[weapon].name.as_str()).collect()
}

/// All that the world defines, whether or not any is on the field.
pub fn creature_names(world: &World) -> Vec<&str> {
    world.compiled().defs().creatures.iter().map(|creature| creature.name.as_str()).collect()
}

pub fn spawn_count(world: &World) -> usize {
    world.compiled().defs().listed_spawns().len()
}

fn spawn_list(world: &World, spawn: usize) -> String {
    let defs = world.compiled().defs();
    format!("teams.{}.spawn", defs[defs.spawns[spawn].team].name)
}

pub fn spawn_path(world: &World, spawn: usize) -> String {
    let spawns = &world.compiled().defs().spawns;
    let earlier = spawns[..spawn].iter().filter(|other| other.team == spawns[spawn].team);
    format!("{}.{}", spawn_list(world, spawn), earlier.count())
}

/// Where the brain of a unit, or else of a creature's first spawn, is written: in place on its spawn or creature,
/// or under `brains`.
pub fn brain_path(live: &LiveBattle, creature: Name, unit: Option<usize>) -> String {
    let world = live.world();
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let own = unit.and_then(|unit| live.run.battle().sim().units().get(unit)).map(|unit| unit.spawn);
    let first = || {
        let spawns = defs.who(&creature, str::eq)?.spawns;
        spawns.into_iter().find(|&spawn| *creature == defs[defs[spawn].creature].name)
    };
    let Some(spawn) = own.or_else(first) else { return "brains".to_owned() };
    let owner = match playbook.spawns[spawn.index()].brain {
        Some(_) => spawn_path(world, spawn.index()),
        None => format!("creatures.{}", defs[defs[spawn].creature].name),
    };
    let in_place = format!("{owner}.brain");
    if world.get(&in_place).is_ok_and(|brain| brain.is_object()) {
        return in_place;
    }
    format!("brains.{}", playbook.brains[usize::from(playbook.brain_of(defs, spawn).0)].name)
}

/// The keys in which two curves of one shape differ.
pub fn reshape(path: &str, old: &Curve, new: &Curve) -> Vec<Override> {
    let keys = |curve: &Curve| {
        let own = match curve.shape {
            CurveShape::Linear => vec![],
            CurveShape::Power { exponent } => vec![("exponent", exponent.to_string())],
            CurveShape::Step { midpoint } => vec![("midpoint", midpoint.to_string())],
            CurveShape::Logistic { midpoint, steepness } => {
                vec![("midpoint", midpoint.to_string()), ("steepness", steepness.to_string())]
            }
            CurveShape::Bell { midpoint, width } => {
                vec![("midpoint", midpoint.to_string()), ("width", width.to_string())]
            }
            CurveShape::Points { ref points } => vec![("points", format!("{points:?}"))],
        };
        let pair = |[first, second]: [f32; 2]| format!("[{first}, {second}]");
        [vec![("range", pair(curve.range)), ("output", pair(curve.output))], own].concat()
    };
    let changed = keys(new).into_iter().zip(keys(old)).filter(|(new, old)| new != old);
    changed.map(|((key, value), _)| Override::new(format!("{path}.{key}"), value)).collect()
}

/// To the centimetre, as YAML.
fn pair(vector: Vec2) -> String {
    let round = |value: f32| (value * 100.0).round() / 100.0 + 0.0;
    format!("[{}, {}]", round(vector.x), round(vector.y))
}

fn pairs(places: &[Pos2]) -> String {
    format!("[{}]", places.iter().map(|place| pair(place.to_vec2())).collect::<Vec<_>>().join(", "))
}

pub fn add_team(name: &str) -> Vec<Override> {
    vec![Override::new(format!("teams.{name}"), "{spawn: []}")]
}

/// The index of the spawn that a unit of the start comes from.
pub fn spawn_of(world: &World, unit: usize) -> Option<usize> {
    world.compiled().defs().roster().nth(unit).map(|(spawn, _)| spawn.index())
}

/// Turns all the units of a spawn to a bearing, in degrees.
pub fn face(world: &World, spawn: usize, facing: f32) -> Vec<Override> {
    vec![Override::new(format!("{}.facing", spawn_path(world, spawn)), facing)]
}

pub fn add_unit(team: &str, creature: &str, at: Pos2, facing: Option<f32>) -> Vec<Override> {
    let facing = facing.map(|facing| format!(", facing: {facing}")).unwrap_or_default();
    let spawn = format!("{{creature: {}, at: {}{facing}}}", json!(creature), pair(at.to_vec2()));
    vec![Override::push(&format!("teams.{team}.spawn"), spawn)]
}

/// Moves a whole spawn, or with no place deletes it.
pub fn place_spawn(world: &World, spawn: usize, to: Option<Pos2>) -> Vec<Override> {
    let path = spawn_path(world, spawn);
    vec![to.map_or_else(
        || Override::remove(&path),
        |to| Override::new(format!("{path}.at"), pair(to.to_vec2())),
    )]
}

/// Moves one unit, or with no place deletes it. A small group is split, so that the others stay where they are.
pub fn place_unit(world: &World, view: &FrameView, unit: usize, to: Option<Pos2>) -> Vec<Override> {
    let defs = world.compiled().defs();
    let (Some((spawn, ordinal)), Some(actor)) = (defs.roster().nth(unit), view.actor_at(unit)) else {
        return Vec::new();
    };
    let (group, spawn) = (&defs[spawn], spawn.index());
    let shifted = |to: Pos2| Pos2::new(group.at.x, group.at.y) + (to - actor.at);
    let whole = || place_spawn(world, spawn, to.map(shifted));
    if group.count == 1 && group.scatter == 0.0 || group.count > MOST_SPLIT {
        return whole();
    }
    let members = (unit - ordinal as usize..).take(group.count as usize).filter_map(|it| view.actor_at(it));
    let places: Vec<_> = members
        .filter_map(|member| Some((member.state.name, if member.index == unit { to? } else { member.at })))
        .collect();
    // Scripts and tests may name the members, so they keep their names unless those would clash with others.
    let splits = [true, false].into_iter().map(|named| split(world, spawn, &places, named));
    // Later waves need the group, and so does a condition that names it.
    let mut splits = splits.take_while(|_| !group.has_latecomers());
    splits.find(|changes| world.with(changes).is_ok()).unwrap_or_else(|| match to {
        None if group.count > 1 => {
            vec![Override::new(format!("{}.count", spawn_path(world, spawn)), group.count - 1)]
        }
        _ => whole(),
    })
}

/// Replaces a spawn with one for each member.
fn split(world: &World, spawn: usize, members: &[(Name, Pos2)], named: bool) -> Vec<Override> {
    let path = spawn_path(world, spawn);
    let Ok(Value::Object(mut keys)) = world.get(&path) else { return Vec::new() };
    keys.retain(|key, _| !["count", "scatter", "at"].contains(&key.as_str()));
    let mut changes = vec![Override::remove(path)];
    for (name, at) in members {
        keys.extend(named.then(|| ("name".to_owned(), json!(name.as_str()))));
        let keys: Vec<String> = keys.iter().map(|(key, value)| format!("{key}: {value}")).collect();
        changes.push(Override::push(
            &spawn_list(world, spawn),
            format!("{{{}, at: {}}}", keys.join(", "), pair(at.to_vec2())),
        ));
    }
    changes
}

/// `more` is further keys of the box, each after a comma.
pub fn box_shape(area: Rect, more: &str) -> String {
    format!("{{at: {}, size: {}{more}}}", pair(area.center().to_vec2()), pair(area.size()))
}

pub fn polygon_shape(corners: &[Pos2], more: &str) -> String {
    format!("{{polygon: {}{more}}}", pairs(corners))
}

pub fn add_route(name: &str, stops: &[Pos2]) -> Vec<Override> {
    vec![Override::new(format!("arena.routes.{name}"), pairs(stops))]
}

/// Replaces some of a route's stops with one at a place, or with none. A route goes with its last leg.
pub fn splice_route(world: &World, name: &str, stops: Range<usize>, with: Option<Pos2>) -> Vec<Override> {
    let path = format!("arena.routes.{name}");
    let Ok(Value::Array(written)) = world.get(&path) else { return Vec::new() };
    let mut all: Vec<String> = written.iter().map(Value::to_string).collect();
    all.splice(stops.start..stops.end.min(all.len()), with.map(|at| pair(at.to_vec2())));
    vec![if all.len() < 2 {
        Override::remove(path)
    } else {
        Override::new(path, format!("[{}]", all.join(", ")))
    }]
}

/// Moves the shape at `index` of a list from one extent to another, or with none deletes it.
pub fn place_box(world: &World, list: &str, index: usize, from: Rect, to: Option<Rect>) -> Vec<Override> {
    let length =
        |list: &str| world.get(list).ok().and_then(|items| items.as_array().map(Vec::len)).unwrap_or(0);
    match index.checked_sub(length(list)) {
        None => place_shape(world, &format!("{list}.{index}"), from, to),
        Some(wall) if wall < length("arena.walls") => {
            let path = format!("arena.walls.{wall}");
            let corners = |area: Rect| {
                format!("{}{}", pair(area.min.to_vec2()), pair(area.max.to_vec2())).replace("][", ", ")
            };
            vec![to.map_or_else(|| Override::remove(&path), |area| Override::new(&path, corners(area)))]
        }
        Some(_) => Vec::new(),
    }
}

/// The same for the shape at a path.
pub fn place_shape(world: &World, path: &str, from: Rect, to: Option<Rect>) -> Vec<Override> {
    let written = |path: &str| world.get(path).ok().filter(|it| !it.is_null());
    let get = |key: &str| written(&format!("{path}.{key}"));
    if written(path).is_none() {
        return Vec::new();
    }
    let Some(to) = to else { return vec![Override::remove(path)] };
    // The points of a polygon or a line are measured from `at`, which need not be its middle.
    let at = match (get("polygon").or(get("line")), get("at")) {
        (None, _) => from.center().to_vec2(),
        (Some(_), None) => Vec2::ZERO,
        (Some(_), Some(at)) => {
            let named = at.as_str().and_then(|name| world.get("arena.points").ok()?.get(name).cloned());
            let at = named.unwrap_or(at);
            Vec2::from([0, 1].map(|axis| at[axis].as_f64().unwrap_or_default() as f32))
        }
    };
    vec![Override::new(format!("{path}.at"), pair(at + (to.center() - from.center())))]
}
