//! The state of the field: a frame each tick, and the slower state of a unit whenever it changes.

use serde::{Deserialize, Serialize};

use crate::{Concealment, Name, Point, Tick, is_default};

/// The field at the end of a tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub tick: Tick,
    /// Every unit of the header, in its order, the dead included. In a file, those who entered later follow while they
    /// are on the field, and once more when they have left it. A [`Recording`](crate::Recording) gives all of them.
    pub units: Vec<UnitState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clouds: Vec<Cloud>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: Vec<Round>,
    /// The obstacles that have lost durability, by rising index.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: Vec<Worn>,
    /// The obstacles that are open doors, by rising index. A broken one is among the `worn`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blasts: Vec<Blast>,
    /// How near each of the header's `objectives` is to holding, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: Vec<f32>,
}

/// A placed attack. It is announced from `since`, and strikes from `lands` until the tick before `until`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    pub blast: u32,
    pub attacker: Name,
    pub weapon: Name,
    pub attack: Name,
    /// Its area lies as if an attacker stood here, facing this way.
    pub at: Point,
    pub facing: f32,
    pub since: Tick,
    pub lands: Tick,
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitState {
    pub name: Name,
    pub x: f32,
    pub y: f32,
    /// Degrees counter-clockwise from +x.
    pub facing: f32,
    pub health: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub life: Life,
    #[serde(default, skip_serializing_if = "is_default")]
    pub posture: Posture,
    #[serde(default, skip_serializing_if = "is_default")]
    pub activity: Activity,
    /// The tick on which the activity began, and the first after it; `None` if it has no set end.
    #[serde(skip_serializing_if = "is_default")]
    pub span: Option<[Tick; 2]>,
    /// The attack under way, and the weapon that it belongs to.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<Name>,
    /// What its brain last chose. `None` also under a script or a player's orders.
    #[serde(skip_serializing_if = "is_default")]
    pub option: Option<Name>,
    /// Whom its attack is aimed at, or else the target of its option.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Name>,
    /// Whether knockback is moving it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pushed: bool,
}

impl UnitState {
    /// A unit that stands ready.
    pub fn new(name: Name, [x, y]: Point, facing: f32, health: f32) -> Self {
        Self {
            name,
            x,
            y,
            facing,
            health,
            life: Life::Alive,
            posture: Posture::Standing,
            activity: Activity::Ready,
            span: None,
            weapon: None,
            attack: None,
            option: None,
            target: None,
            pushed: false,
        }
    }

    pub fn at(&self) -> Point {
        [self.x, self.y]
    }

    /// How far through its activity it is at `tick`, from 0 to 1.
    pub fn progress(&self, tick: Tick) -> f32 {
        match self.span {
            Some([since, until]) if tick < until => {
                tick.saturating_sub(since) as f32 / until.saturating_sub(since).max(1) as f32
            }
            _ => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    #[default]
    Alive,
    Dead,
    /// It has yet to enter. Only a [`Recording`](crate::Recording) says so, and no file.
    #[serde(skip)]
    Waiting,
    /// Off the field.
    #[serde(other)]
    Escaped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Posture {
    Crouching,
    Prone,
    #[default]
    #[serde(other)]
    Standing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    #[default]
    Ready,
    Windup,
    Active,
    Recovery,
    Parrying,
    Guarding,
    Dashing,
    Stunned,
    /// Drawing or picking up a weapon, swapping a plate, changing posture or recovering from a parry.
    #[serde(other)]
    Busy,
}

/// A weapon on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub weapon: Name,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cloud {
    pub at: Point,
    pub radius: f32,
    pub level: Concealment,
    pub until: Tick,
}

/// A round in flight. `round` is that of its `fired` record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub round: u32,
    pub attacker: Name,
    pub from: Point,
    pub at: Point,
}

/// At zero durability, an obstacle is rubble.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worn {
    pub obstacle: u32,
    pub durability: f32,
}

/// Written when one of them has moved by a fiftieth of its range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resources {
    pub tick: Tick,
    pub unit: Name,
    pub stamina: f32,
    pub mana: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy: f32,
    /// From 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suppression: f32,
    /// How near it is to spotting an enemy, from 0 to 1. Only for a unit that is slow to notice, or whose brain asks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suspicion: f32,
}

/// What a unit has and suffers from. Written when any of it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub tick: Tick,
    pub unit: Name,
    pub form: Name,
    /// The weapon in hand.
    pub wielded: Option<Name>,
    /// The weapons that its present form can use.
    pub weapons: Vec<Carried>,
    /// The arc that it parries in, if it can.
    #[serde(skip_serializing_if = "is_default")]
    pub parry: Option<ParryArc>,
    /// The full angle that it guards in, if it can.
    #[serde(skip_serializing_if = "is_default")]
    pub guard: Option<f32>,
    /// The stamina that its guard spends for each point of damage.
    #[serde(skip_serializing_if = "is_default")]
    pub guard_stamina: Option<f32>,
    /// What wounds multiply its vision radii by.
    pub vision: f32,
    /// A peaceful creature that nothing has provoked.
    #[serde(skip_serializing_if = "is_default")]
    pub calm: bool,
    /// Whose taunt is on it.
    #[serde(skip_serializing_if = "is_default")]
    pub taunted_by: Option<Name>,
    /// Attacks pass through it just now.
    #[serde(skip_serializing_if = "is_default")]
    pub invulnerable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub temporary_armour: f32,
    /// The same, under the name that every trace has.
    #[serde(skip_serializing_if = "is_default")]
    pub armour: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub statuses: Vec<Affliction>,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: Vec<Wound>,
    /// The durability left in each of its creature's plates.
    #[serde(skip_serializing_if = "is_default")]
    pub plates: Vec<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub spare_plates: u8,
    /// The attacks in its hand of cards, or the next one of its rotation.
    #[serde(skip_serializing_if = "is_default")]
    pub hand: Vec<Name>,
    /// How many cards are in the draw pile and among the discards.
    #[serde(skip_serializing_if = "is_default")]
    pub piles: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub name: Name,
    /// `None` never runs out.
    #[serde(skip_serializing_if = "is_default")]
    pub charges: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParryArc {
    pub radius: f32,
    pub angle: f32,
    /// A catch in fewer ticks than this from the window's opening is perfect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub perfect: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Affliction {
    pub name: Name,
    pub stacks: u8,
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wound {
    pub region: Name,
    pub structure: Name,
}
