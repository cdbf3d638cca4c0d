//! A battle whose bodies are a Python game's.

mod events;
mod orders;
mod views;

use std::path::PathBuf;

use pyo3::prelude::*;
use skirmish_battle::{Carried, Hits, HostError, Setup};
use skirmish_sim::{AttackId, UnitId, Vec2};

use self::{
    events::EventWriter,
    orders::GivenOrder,
    views::{Command, Unit, attack_name},
};
use crate::{
    arguments::{self, whole},
    errors::raise,
    threads::{Threads, Workers},
    world::World,
};

type Point = [f32; 2];
/// Its corners and its height.
type Wall = (Vec<Point>, Option<f32>);

fn outline(corners: &[Point]) -> Vec<Vec2> {
    corners.iter().copied().map(Vec2::from).collect()
}

fn refuse(error: HostError) -> PyErr {
    if let HostError::World(error) = error { raise(error) } else { raise(error) }
}

fn unit_id(given: i128) -> PyResult<UnitId> {
    whole("unit", given, 0..=u32::MAX).map(UnitId)
}

/// By its name as `weapon.attack`.
fn attack_id(battle: &skirmish_battle::HostedBattle, name: &str) -> PyResult<AttackId> {
    let world = battle.world();
    // Either half may have a dot of its own.
    let found = name.match_indices('.').find_map(|(dot, _)| world.attack(&name[..dot], &name[dot + 1..]));
    match (found, name.split_once('.')) {
        (Some(id), _) => Ok(id),
        (None, Some((weapon, attack))) => battle.find_attack(weapon, attack).map_err(refuse),
        (None, None) => {
            let attacks = 0..world.compiled().defs().attacks.len();
            let names = attacks.map(|index| attack_name(world, AttackId::from_index(index)));
            let known = names.collect::<Vec<_>>().join(", ");
            Err(raise(format!("an attack is named as `weapon.attack`, not `{name}`; the world has: {known}")))
        }
    }
}

/// `None` if all was carried over.
fn reason(carried: Carried) -> Option<&'static str> {
    if let Carried::Units(reason) = carried { Some(reason) } else { None }
}

#[pyclass(module = "skirmish._native")]
pub struct HostedBattle {
    battle: skirmish_battle::HostedBattle,
    workers: Workers,
    /// Made when events are first asked for under a world.
    event_writer: Option<EventWriter>,
}

#[pymethods]
impl HostedBattle {
    #[new]
    fn new(
        py: Python,
        world: &World,
        seed: i128,
        hits: &str,
        size: Option<Point>,
        walls: Vec<Wall>,
        jobs: Option<i128>,
    ) -> PyResult<Self> {
        let hits = match hits {
            "resolver" => Hits::Resolver,
            "host" => Hits::Host,
            _ => return Err(raise(format!("`hits` must be \"resolver\" or \"host\", not \"{hits}\""))),
        };
        let mut setup = Setup::default().seed(arguments::seed(seed)?).hits(hits);
        if let Some(size) = size {
            setup = setup.size(size.into());
        }
        for (corners, height) in walls {
            setup = setup.wall(&outline(&corners), height);
        }
        let mut workers = Workers::new(Threads::new(jobs)?);
        let battle =
            workers.run(py, || skirmish_battle::HostedBattle::new(&world.0, setup))?.map_err(refuse)?;
        Ok(Self { battle, workers, event_writer: None })
    }

    fn add(&mut self, team: &str, who: &str, at: Point, facing: f32) -> PyResult<u32> {
        Ok(self.battle.add(team, who, at.into(), facing).map_err(refuse)?.0)
    }

    fn remove(&mut self, unit: i128) -> PyResult<()> {
        self.battle.remove(unit_id(unit)?).map_err(refuse)
    }

    fn place(&mut self, unit: i128, at: Point, facing: f32) -> PyResult<()> {
        self.battle.place(unit_id(unit)?, at.into(), facing).map_err(refuse)
    }

    fn set_health(&mut self, unit: i128, health: f32) -> PyResult<()> {
        self.battle.set_health(unit_id(unit)?, health).map_err(refuse)
    }

    fn set_driven(&mut self, unit: i128, driven: bool) -> PyResult<()> {
        self.battle.set_driven(unit_id(unit)?, driven).map_err(refuse)
    }

    fn set_door(&mut self, name: &str, open: bool) -> PyResult<()> {
        self.battle.set_door(name, open).map_err(refuse)
    }

    fn set_walls(&mut self, py: Python, walls: Vec<Wall>) -> PyResult<()> {
        let walls: Vec<_> = walls.iter().map(|(corners, height)| (outline(corners), *height)).collect();
        let walls = walls.iter().map(|(corners, height)| (&corners[..], *height));
        self.event_writer = None;
        self.workers.run(py, || self.battle.set_walls(walls))?.map_err(refuse)
    }

    fn attack(&mut self, unit: i128, attack: &str, target: Option<i128>) -> PyResult<()> {
        let (attack, target) = (attack_id(&self.battle, attack)?, target.map(unit_id).transpose()?);
        self.battle.attack(unit_id(unit)?, attack, target).map_err(refuse)
    }

    fn hit(&mut self, attacker: i128, target: i128, attack: &str, damage: f32) -> PyResult<()> {
        let attack = attack_id(&self.battle, attack)?;
        self.battle.hit(unit_id(attacker)?, unit_id(target)?, attack, damage).map_err(refuse)
    }

    fn order(&mut self, unit: i128, order: GivenOrder) -> PyResult<()> {
        let unit = unit_id(unit)?;
        let order = order.read(&self.battle, unit)?;
        self.battle.order(unit, order).map_err(refuse)
    }

    fn step(&mut self, py: Python, seconds: f32) -> PyResult<()> {
        self.workers.run(py, || self.battle.step(seconds).map(drop))?.map_err(refuse)
    }

    fn commands(&self) -> Vec<Command> {
        self.battle.commands().iter().map(|command| Command::of(command, self.battle.world())).collect()
    }

    fn events_json(&mut self) -> PyResult<String> {
        self.event_writer
            .get_or_insert_with(|| EventWriter::new(&self.battle))
            .write(&self.battle)
            .map_err(raise)
    }

    fn units(&self) -> Vec<u32> {
        self.battle.units().map(|unit| unit.0).collect()
    }

    fn unit(&self, unit: i128) -> PyResult<Unit> {
        Unit::of(&self.battle, unit_id(unit)?).map_err(refuse)
    }

    fn reload(&mut self, py: Python, world: &World) -> PyResult<Option<&'static str>> {
        self.event_writer = None;
        self.workers.run(py, || self.battle.reload(&world.0))?.map(reason).map_err(refuse)
    }

    fn save(&self) -> Vec<u8> {
        self.battle.save()
    }

    fn restore(&mut self, py: Python, saved: &[u8]) -> PyResult<Option<&'static str>> {
        self.event_writer = None;
        self.workers.run(py, || self.battle.restore(saved))?.map(reason).map_err(refuse)
    }

    fn record(&mut self, path: PathBuf) -> PyResult<()> {
        self.battle.record(path).map_err(refuse)
    }

    fn finish_recording(&mut self) -> PyResult<()> {
        self.battle.finish_recording().map_err(refuse)
    }
}
