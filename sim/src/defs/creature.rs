//! Creatures: bodies, senses, armour and how they come by their attacks.

use glam::Vec2;

use super::{Affects, Color, Guard, Parry};
use crate::{
    ids::*,
    measures::{Ticks, Wedge},
};

/// The most weapons that a unit carries, over all of its forms.
pub const MAX_WEAPONS: usize = 8;
pub const MAX_FORMS: usize = 8;
pub const MAX_PLATES: usize = 32;
pub const MAX_CARDS: usize = 200;

#[derive(Clone, Debug)]
pub struct Creature {
    pub name: String,
    /// Default a kind with the creature's name.
    pub kind: KindId,
    /// Default 100.
    pub health: f32,
    /// Default 100.
    pub stamina: f32,
    /// Default 100.
    pub mana: f32,
    pub regen: Regen,
    /// 0 runs early, 1 never runs. Default 0.7.
    pub bravery: f32,
    /// It fights only once it, a teammate or one of its kind is attacked. Default false.
    pub peaceful: bool,
    /// Divides the accuracy angle. Default 1.
    pub skill: f32,
    /// Default 1. See `rules.plate_perception`.
    pub perception: f32,
    /// The time that it takes to notice a wind-up. Default 0.2 s.
    pub reaction: Ticks,
    /// Hits that do no more damage than this in a tick don't cancel its wind-up. Default 0.
    pub poise: f32,
    /// The missing health that doubles knockback. `None` leaves knockback and tumble unscaled.
    pub defence: Option<f32>,
    /// Attacks pass through it. Default false.
    pub invulnerable: bool,
    /// YAML: one cone, a list of them, or `false` for a blind creature. Default one cone.
    pub vision: Vec<Cone>,
    /// YAML: `hearing: {radius}`, or `false` for a deaf creature, which is 0 here. Default 8.
    pub hearing: f32,
    /// YAML: a map from damage type to the share that is resisted, at most 1. Below 0 is a weakness.
    pub resistances: Vec<(DamageTypeId, f32)>,
    /// YAML: a map from name to plate.
    pub plates: Vec<Plate>,
    /// Default 0.
    pub spare_plates: u8,
    /// YAML: a map, or `false`.
    pub dash: Option<Dash>,
    /// Never empty; a unit starts in the first. The keys of a [`Form`] are written on the creature itself,
    /// which makes one form with the creature's name. Each entry of the map `forms:` overrides them.
    pub forms: Vec<Form>,
    pub energy: Energy,
    pub moves: Moves,
    pub auras: Vec<Aura>,
}

/// A status that a unit keeps on those near it.
#[derive(Clone, Copy, Debug)]
pub struct Aura {
    pub status: StatusId,
    /// From centre to centre.
    pub radius: f32,
    /// Default `allies`, which here includes the unit itself.
    pub affects: Affects,
}

/// Points a second. Defaults: a tenth of stamina and of mana, and no health.
#[derive(Clone, Copy, Debug, Default)]
pub struct Regen {
    pub health: f32,
    pub stamina: f32,
    pub mana: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// Default 20.
    pub radius: f32,
    /// Default 120.
    pub angle: Wedge,
    /// A unit vector. YAML: degrees to the left of the facing. Default 0.
    pub offset: Vec2,
    /// The seconds that it takes to spot a standing enemy at its far edge. Default 0.
    pub notice: f32,
}

impl Cone {
    /// The seconds that it takes to spot an enemy. `plainness` is 1 for one that stands in clear air.
    pub fn time_to_notice(&self, distance: f32, plainness: f32) -> f32 {
        /// The share of the time that it still takes with the enemy right before its eyes.
        const AT_ARMS_LENGTH: f32 = 0.1;
        const LEAST_PLAINNESS: f32 = 0.05;
        self.notice * (distance / self.radius).max(AT_ARMS_LENGTH) / plainness.clamp(LEAST_PLAINNESS, 1.0)
    }
}

#[derive(Clone, Debug)]
pub struct Form {
    pub name: String,
    /// Default 0.5.
    pub radius: f32,
    /// Default 1.8.
    pub height: f32,
    /// Default 1.
    pub weight: f32,
    /// Default 3.5.
    pub speed: f32,
    /// Degrees a second. Default 360.
    pub turn_rate: f32,
    /// Default `humanoid`.
    pub silhouette: SilhouetteId,
    /// The first is in hand. Default none.
    pub weapons: Vec<WeaponId>,
    pub parry: Option<Parry>,
    pub guard: Option<Guard>,
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug)]
pub struct Dash {
    /// Default 4.
    pub distance: f32,
    /// A multiple of the unit's speed. Default 3.
    pub speed: f32,
    /// From one start to the next. Default 3 s.
    pub cooldown: Ticks,
    /// For how long from its start attacks pass through the unit. Default 0.
    pub invulnerable: Ticks,
}

/// What pays for a change of form.
#[derive(Clone, Copy, Debug)]
pub struct Energy {
    pub start: f32,
    pub max: f32,
    pub per_hit: f32,
    pub per_kill: f32,
    pub switch_cost: f32,
}

impl Default for Energy {
    fn default() -> Self {
        Self { start: 0.0, max: 100.0, per_hit: 5.0, per_kill: 10.0, switch_cost: 40.0 }
    }
}

/// Which of its weapons' attacks a unit may use next. Attacks are named `attack`, or `weapon.attack`.
#[derive(Clone, Debug, Default)]
pub enum Moves {
    #[default]
    Free,
    /// YAML: `rotation: [jab, jab, slam]`. Never empty.
    Rotation(Vec<AttackId>),
    /// YAML: `deck: {cards: {strike: 5, defend: 3}, hand: 3}`. The hand defaults to 3.
    Deck { cards: Vec<AttackId>, hand: u8 },
}

#[derive(Clone, Debug)]
pub struct Plate {
    pub name: String,
    pub regions: Vec<RegionId>,
    /// YAML: `sides: [front, back, side]`, indexed here by [`Side`]. Default all.
    pub sides: [bool; 3],
    pub protection: f32,
    /// Default 8.
    pub durability: f32,
}

/// Where a contact comes from: within 60° of the facing, within 60° of the back, or between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    Flank,
}
