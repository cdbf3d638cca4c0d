//! The first record: all that stays fixed during a battle. Where a number may be endless, `None` is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Brain, InputInfo, Name, Point, Tick, is_default};

/// Red, green and blue.
type Color = [u8; 3];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub format: u32,
    pub rules: u32,
    pub seed: u64,
    /// The world's name.
    pub name: String,
    /// Ticks a second.
    pub tick_rate: u32,
    pub time_limit: Tick,
    /// Ticks from one think of a unit to its next.
    pub think_period: Tick,
    pub detail: Detail,
    pub arena: Arena,
    pub teams: Vec<Team>,
    /// The maps of the teams' `wins` and `loses`.
    #[serde(skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    /// Those that are there from the start. Frames list them in this order, and an index in it is a unit's index
    /// everywhere. A [`Recording`](crate::Recording) adds to its header each unit that enters.
    pub units: Vec<Unit>,
    pub creatures: Vec<Creature>,
    pub attacks: Vec<Attack>,
    pub statuses: Vec<Status>,
    pub silhouettes: Vec<Silhouette>,
    pub brains: Vec<Brain>,
    /// Every input that the brains name.
    pub inputs: Vec<InputInfo>,
    /// The same for the inputs of place queries.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub place_inputs: Vec<InputInfo>,
    /// The resolved world, to rerun from. Null if a host game ran the battle under rules of its own.
    pub world: Arc<serde_json::Value>,
}

impl Header {
    pub fn seconds(&self, ticks: Tick) -> f32 {
        ticks as f32 / self.tick_rate.max(1) as f32
    }

    pub fn team(&self, name: Name) -> Option<&Team> {
        self.teams.iter().find(|team| team.name == name)
    }

    pub fn creature(&self, name: Name) -> Option<&Creature> {
        self.creatures.iter().find(|creature| creature.name == name)
    }

    pub fn attack(&self, weapon: Name, attack: Name) -> Option<&Attack> {
        self.attacks.iter().find(|known| known.weapon == weapon && known.name == attack)
    }

    pub fn status(&self, name: Name) -> Option<&Status> {
        self.statuses.iter().find(|status| status.name == name)
    }

    pub fn silhouette(&self, name: Name) -> Option<&Silhouette> {
        self.silhouettes.iter().find(|silhouette| silhouette.name == name)
    }

    pub fn place_input(&self, name: Name) -> Option<&InputInfo> {
        self.place_inputs.iter().find(|input| input.name == name)
    }

    pub fn input(&self, name: Name) -> Option<&InputInfo> {
        self.inputs.iter().find(|input| input.name == name)
    }

    /// The brain of the unit at this index. A scripted unit has none.
    pub fn brain_of(&self, unit: usize) -> Option<&Brain> {
        self.brains.get(self.units.get(unit)?.brain?)
    }

    /// The brain that made a unit's decisions, even if the world gave that unit only a script.
    pub fn deciding_brain(&self, unit: usize) -> Option<&Brain> {
        let unit = self.units.get(unit)?;
        self.brains.get(unit.brain.or(unit.standby_brain)?)
    }
}

/// How much of the battle was kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    /// Ticks from one frame to the next. The first and last tick always have one.
    pub frames: Tick,
    /// Whose decisions are kept when the choice changes, and once a second.
    pub decisions: Selection,
    /// Whose every think is kept.
    pub every_think: Selection,
    /// Whether shots carry their odds.
    pub odds: bool,
}

/// Some units: `"all"`, or a list of names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    All,
    #[serde(untagged)]
    Units(Vec<Name>),
}

impl Default for Selection {
    fn default() -> Self {
        Self::Units(Vec::new())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arena {
    pub size: Point,
    /// The side of a cell of the neighbour grid.
    pub grid_cell: f32,
    /// Records name an obstacle by its index here.
    pub obstacles: Vec<Obstacle>,
    pub pits: Vec<Footprint>,
    pub concealment: Vec<Zone>,
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<Door>,
    #[serde(skip_serializing_if = "is_default")]
    pub areas: Vec<NamedArea>,
    #[serde(skip_serializing_if = "is_default")]
    pub routes: Vec<Route>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub name: Name,
    /// An index in the obstacles. The durability of that is the door's health.
    pub obstacle: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedArea {
    pub name: Name,
    pub bounds: Footprint,
}

/// A loop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub name: Name,
    pub stops: Vec<Point>,
}

/// One way for a team to win, or to lose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    pub team: Name,
    pub wins: bool,
    /// What it asks for, such as `thief in vault for 3 s`.
    pub text: String,
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

/// The ground that a wall, pit or zone covers: an upright box, or polygons within one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub min: Point,
    pub max: Point,
    /// Each is simple and counter-clockwise, and they may overlap. With none, it fills the box.
    #[serde(default, skip_serializing_if = "is_default")]
    pub polygons: Vec<Vec<Point>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    pub bounds: Footprint,
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub protection: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub durability: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub bounds: Footprint,
    pub level: Concealment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concealment {
    Clear,
    Light,
    Heavy,
    #[serde(other)]
    Moderate,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Team {
    pub name: Name,
    /// The first of the teams that it is allied with, itself included.
    pub side: Name,
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub name: Name,
    pub team: Name,
    pub creature: Name,
    /// An index in [`Header::brains`]; `None` under a script that never says `think`.
    pub brain: Option<usize>,
    /// For such a unit, the brain that takes over if a player or a game tells it to think.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standby_brain: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Creature {
    pub name: Name,
    pub kind: Name,
    /// This and the next three are the most that it can have.
    pub health: f32,
    pub stamina: f32,
    pub mana: f32,
    pub energy: f32,
    /// The energy that a change of form takes.
    pub switch_cost: f32,
    pub vision: Vec<Cone>,
    pub hearing: f32,
    pub plates: Vec<Plate>,
    /// Never empty. A unit starts in the first.
    pub forms: Vec<Form>,
    #[serde(skip_serializing_if = "is_default")]
    pub auras: Vec<Aura>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aura {
    pub status: Name,
    pub radius: f32,
}

impl Creature {
    pub fn form(&self, name: Name) -> Option<&Form> {
        self.forms.iter().find(|form| form.name == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cone {
    pub radius: f32,
    /// The full width, in degrees.
    pub angle: f32,
    /// Degrees to the left of the facing.
    pub offset: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    pub name: Name,
    pub radius: f32,
    pub height: f32,
    pub weight: f32,
    pub speed: f32,
    pub silhouette: Name,
    pub color: Option<Color>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plate {
    pub name: Name,
    pub regions: Vec<Name>,
    /// Of `front`, `back` and `side`.
    pub sides: Vec<Name>,
    pub protection: f32,
    pub durability: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub weapon: Name,
    pub name: Name,
    pub windup: Tick,
    pub active: Tick,
    pub recovery: Tick,
    pub damage: f32,
    pub damage_type: Name,
    pub knockback: f32,
    /// Whether it is meant for allies or the attacker itself.
    pub friendly: bool,
    /// A victim this near always takes a crit. 0 is off.
    pub inner_radius: f32,
    /// Metres that the attacker dashes while it is active.
    pub lunge: f32,
    pub area: Area,
    /// For a placed attack, how far off its area can be set down. It is then not round the attacker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub placed: Option<f32>,
}

/// Where an attack reaches, in the attacker's frame: x forward, y to its left. Angles are full widths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    Circle {
        radius: f32,
    },
    /// From the attacker's centre forward.
    Rect {
        length: f32,
        width: f32,
    },
    Sector {
        radius: f32,
        angle: f32,
    },
    /// The frames share the active time equally.
    Hitbox {
        frames: Vec<HitboxFrame>,
    },
    /// With no `speed`, it arrives at once. `smoke` is the radius of the cloud that it raises.
    Shot {
        range: f32,
        spread: f32,
        speed: Option<f32>,
        smoke: Option<f32>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitboxFrame {
    pub centre: Point,
    pub vertices: Vec<Vertex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vertex {
    pub at: Point,
    pub damage: f32,
    pub magnitude: f32,
    /// Degrees from the attacker's facing.
    pub direction: f32,
    /// 0 pushes along `direction`, 1 away from the centre.
    pub radial: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub name: Name,
    pub color: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Silhouette {
    pub name: Name,
    /// The body height that it is drawn for. `None` does not scale with the creature.
    pub height: Option<f32>,
    /// The first that holds a point is hit.
    pub regions: Vec<Region>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub name: Name,
    /// x is from the centre line, to the shooter's right; y is from the ground.
    pub bounds: Rect,
    pub multiplier: f32,
}
