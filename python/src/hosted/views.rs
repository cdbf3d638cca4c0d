//! Commands and units as dicts, with names in the place of all ids but those of units.

use pyo3::IntoPyObject;
use skirmish_battle::{HostError, HostedBattle};
use skirmish_sim::{AttackId, Life, UnitId};
use skirmish_worlds::World;

pub fn attack_name(world: &World, attack: AttackId) -> String {
    let weapon = world.compiled().defs()[attack].weapon;
    format!("{}.{}", world.weapon_name(weapon), world.attack_name(attack))
}

fn life_name(life: Life) -> &'static str {
    ["alive", "dead", "escaped"][life as usize]
}

#[derive(IntoPyObject)]
struct Attack {
    name: String,
    target: Option<u32>,
    at: (f32, f32),
}

#[derive(IntoPyObject)]
pub struct Command {
    unit: u32,
    velocity: (f32, f32),
    facing: f32,
    wanted_facing: f32,
    attack: Option<Attack>,
    release: Option<Attack>,
    activity: &'static str,
    posture: &'static str,
    health: f32,
    life: &'static str,
}

impl Command {
    pub fn of(command: &skirmish_battle::Command, world: &World) -> Self {
        let named = |attack: skirmish_battle::Attack| Attack {
            name: attack_name(world, attack.id),
            target: attack.target.map(|unit| unit.0),
            at: attack.at.into(),
        };
        Self {
            unit: command.unit.0,
            velocity: command.velocity.into(),
            facing: command.facing,
            wanted_facing: command.wanted_facing,
            attack: command.attack.map(named),
            release: command.release.map(named),
            activity: command.activity.name(),
            posture: command.posture.name(),
            health: command.health,
            life: life_name(command.life),
        }
    }
}

#[derive(IntoPyObject)]
pub struct Unit {
    name: String,
    team: String,
    creature: String,
    life: &'static str,
    position: (f32, f32),
    velocity: (f32, f32),
    facing: f32,
    radius: f32,
    posture: &'static str,
    health: f32,
    max_health: f32,
    stamina: f32,
    mana: f32,
    wielded: Option<String>,
    ready: bool,
    option: Option<String>,
    target: Option<u32>,
    state: Option<String>,
    suspicion: Option<f32>,
}

impl Unit {
    pub fn of(battle: &HostedBattle, unit: UnitId) -> Result<Self, HostError> {
        let (view, world) = (battle.unit(unit)?, battle.world());
        Ok(Self {
            name: battle.unit_name(unit)?,
            team: world.team_name(view.team).into(),
            creature: world.creature_name(view.creature).into(),
            life: life_name(view.life),
            position: view.position.into(),
            velocity: view.velocity.into(),
            facing: view.facing,
            radius: view.radius,
            posture: view.posture.name(),
            health: view.health,
            max_health: view.max_health,
            stamina: view.stamina,
            mana: view.mana,
            wielded: view.wielded.map(|weapon| world.weapon_name(weapon).into()),
            ready: view.ready,
            option: battle.option(unit)?.map(Into::into),
            target: battle.target(unit)?.map(|target| target.0),
            state: battle.state(unit)?.map(Into::into),
            suspicion: battle.suspicion(unit)?,
        })
    }
}
