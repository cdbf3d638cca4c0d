//! Units and their commands, as C sees them.

use skirmish_battle::{Activity, Attack, Command, UnitView};
use skirmish_sim::{Life, Posture, UnitId, Vec2};

/// No unit, attack or name.
pub const SKIRMISH_NONE: u32 = 0xffff_ffff;

/// Metres, or metres a second, over the ground.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SkirmishVec2 {
    pub x: f32,
    pub y: f32,
}

impl From<Vec2> for SkirmishVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<SkirmishVec2> for Vec2 {
    fn from(SkirmishVec2 { x, y }: SkirmishVec2) -> Self {
        Self { x, y }
    }
}

/// Pairs the variants of one of the library's enums with those of the same name here.
macro_rules! mirror {
    ($from:ident => $to:ident: $($variant:ident)*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $($from::$variant => Self::$variant,)*
                    _ => unreachable!("{value:?} has no code"),
                }
            }
        }
    };
}

/// Whether a unit is still in the fight.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishLife {
    Alive = 0,
    Dead = 1,
    /// It has run away for good.
    Escaped = 2,
}
mirror!(Life => SkirmishLife: Alive Dead Escaped);

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishPosture {
    Standing = 0,
    Crouching = 1,
    Prone = 2,
}
mirror!(Posture => SkirmishPosture: Standing Crouching Prone);

/// What a unit is in the middle of.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishActivity {
    Ready = 0,
    WindingUp = 1,
    Striking = 2,
    Recovering = 3,
    Parrying = 4,
    Guarding = 5,
    Dashing = 6,
    Stunned = 7,
    /// Drawing or picking up a weapon, swapping a plate, changing posture or recovering from a parry.
    Busy = 8,
}
mirror!(Activity => SkirmishActivity: Ready WindingUp Striking Recovering Parrying Guarding Dashing Stunned Busy);

/// An attack, and what it is aimed at.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SkirmishAttack {
    /// SKIRMISH_NONE if there is no attack.
    pub id: u32,
    /// A unit, or SKIRMISH_NONE.
    pub target: u32,
    /// The place of that target, the place that it is aimed at, or the end of its reach.
    pub at: SkirmishVec2,
}

pub fn unit_or_none(unit: Option<UnitId>) -> u32 {
    unit.map_or(SKIRMISH_NONE, |unit| unit.0)
}

impl From<Option<Attack>> for SkirmishAttack {
    fn from(attack: Option<Attack>) -> Self {
        match attack {
            Some(it) => Self { id: it.id.0.into(), target: unit_or_none(it.target), at: it.at.into() },
            None => Self { id: SKIRMISH_NONE, target: SKIRMISH_NONE, at: SkirmishVec2::default() },
        }
    }
}

/// What one unit is to do in one step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SkirmishCommand {
    pub unit: u32,
    /// For the whole step. It goes round walls and bodies, and has any dash or knockback in it.
    pub velocity: SkirmishVec2,
    /// Degrees counter-clockwise from +x, at the end of the step.
    pub facing: f32,
    /// The facing that it is turning to, for a game that turns its bodies in its own way.
    pub wanted_facing: f32,
    /// An attack whose wind-up begins in this step: the cue for its animation.
    pub attack: SkirmishAttack,
    /// An attack that goes off in this step: the cue for a game to judge its hits.
    pub release: SkirmishAttack,
    pub activity: SkirmishActivity,
    pub posture: SkirmishPosture,
    pub health: f32,
    /// Unless it is alive, this is its last command.
    pub life: SkirmishLife,
}

impl From<&Command> for SkirmishCommand {
    fn from(command: &Command) -> Self {
        Self {
            unit: command.unit.0,
            velocity: command.velocity.into(),
            facing: command.facing,
            wanted_facing: command.wanted_facing,
            attack: command.attack.into(),
            release: command.release.into(),
            activity: command.activity.into(),
            posture: command.posture.into(),
            health: command.health,
            life: command.life.into(),
        }
    }
}

/// A unit as it is now.
#[repr(C)]
pub struct SkirmishUnit {
    pub team: u32,
    pub creature: u32,
    /// The weapon in hand, or SKIRMISH_NONE.
    pub weapon: u32,
    pub position: SkirmishVec2,
    pub facing: f32,
    pub radius: f32,
    pub health: f32,
    pub max_health: f32,
    pub stamina: f32,
    pub mana: f32,
    /// How near it is to spotting an enemy, from 0 to 1, if its vision has a `notice` time.
    pub suspicion: f32,
    pub life: SkirmishLife,
}

impl SkirmishUnit {
    pub fn of(view: UnitView, suspicion: Option<f32>) -> Self {
        Self {
            team: view.team.0.into(),
            creature: view.creature.0.into(),
            weapon: view.wielded.map_or(SKIRMISH_NONE, |weapon| weapon.0.into()),
            position: view.position.into(),
            facing: view.facing,
            radius: view.radius,
            health: view.health,
            max_health: view.max_health,
            stamina: view.stamina,
            mana: view.mana,
            suspicion: suspicion.unwrap_or(0.0),
            life: view.life.into(),
        }
    }
}
