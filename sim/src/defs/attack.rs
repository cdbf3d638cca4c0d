//! Weapons, their attacks, and what attacks do.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Color, Concealment};
use crate::{
    clock::Span,
    geometry::Shape,
    ids::*,
    measures::{Ticks, Wedge},
};

/// A weapon with no attacks, such as a shield, is carried in the off hand: its parry and guard always work.
#[derive(Clone, Debug, Default)]
pub struct Weapon {
    pub name: String,
    /// YAML: a map from name to attack.
    pub attacks: Vec<AttackId>,
    /// Whether it falls on death or disarm and can be picked up. Default false: a natural weapon.
    pub droppable: bool,
    /// When the last is spent, the weapon is destroyed. `None` never runs out.
    pub charges: Option<u32>,
    /// The time to bring it to hand. Default 0.4 s if droppable, else 0: always ready, whatever is in hand.
    pub draw_time: Ticks,
    pub parry: Option<Parry>,
    pub guard: Option<Guard>,
}

/// YAML: `parry: true` or a map.
#[derive(Clone, Copy, Debug)]
pub struct Parry {
    /// Default 3.
    pub radius: f32,
    /// Default 100.
    pub angle: Wedge,
    /// Default 0.15 s.
    pub window: Ticks,
    /// A parry this early in the window is perfect. Default 0.08 s.
    pub perfect: Ticks,
    /// How long the attacker is stunned. Default 0.45 s.
    pub stagger: Ticks,
    /// How long the defender has to start its one guaranteed crit. Default 0.5 s.
    pub riposte: Ticks,
    /// How long the defender is helpless after a window that caught nothing. Default 0.2 s.
    pub recovery: Ticks,
}

/// YAML: `guard: true` or a map.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// Default 120.
    pub angle: Wedge,
    /// Stamina spent for each point of damage blocked. Without enough, the guard breaks. Default 0.5.
    pub stamina: f32,
    /// The share of its speed that a guarding unit keeps. Default 0.5.
    pub speed: f32,
}

#[derive(Clone, Debug)]
pub struct Attack {
    pub name: String,
    pub weapon: WeaponId,
    /// Default 0.3 s.
    pub windup: Ticks,
    /// At least one tick, which is the default.
    pub active: Ticks,
    /// Default 0.3 s.
    pub recovery: Ticks,
    /// The least time from one start to the next. Default 0.
    pub cooldown: Ticks,
    /// What the rules go by. The whole ticks above are these rounded, for those who only estimate or show.
    pub timing: ExactTimes,
    pub cost: Cost,
    pub delivery: Delivery,
    /// Default `anyone`.
    pub affects: Affects,
    /// Default 0. With dice, their mean.
    pub damage: f32,
    pub roll: Option<Roll>,
    /// The chance that a body which it touches is hit. Default 1.
    pub hit_chance: f32,
    /// YAML: `type`. Default `physical`.
    pub damage_type: DamageTypeId,
    /// Default 0. Metres for a victim of weight 1.
    pub knockback: f32,
    /// The base time for which a hit leaves its victim helpless. Default 0.
    pub tumble: Ticks,
    /// `None` is equal to the damage.
    pub penetration: Option<f32>,
    pub crit: Crit,
    /// They follow the attack's own damage and knockback, in this order, on every hit.
    pub effects: Vec<Effect>,
    /// The region that a sweep strikes, or a shot aims at. `None` is the silhouette's own choice.
    pub region: Option<RegionId>,
    /// The chance that a hit which does damage wounds a structure of its region. Default 0.
    pub wound_chance: f32,
    /// The share of its speed that the attacker keeps while winding up. Default 1 for a sweep, 0 otherwise.
    pub mobility: f32,
    /// The share of a listener's hearing radius within which it is heard. Default 1.
    pub noise: f32,
    /// Default true for a sweep, false otherwise.
    pub parryable: bool,
}

impl Attack {
    /// Whether it is meant to do harm.
    #[inline]
    pub fn is_hostile(&self) -> bool {
        matches!(self.affects, Affects::Anyone | Affects::Enemies)
    }

    #[inline]
    pub fn placed(&self) -> Option<&Placed> {
        if let Delivery::Sweep(sweep) = &self.delivery { sweep.placed.as_ref() } else { None }
    }
}

/// Dice, such as `2d6+3`. A total under zero counts as zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub count: u16,
    pub sides: u16,
    pub bonus: f32,
}

impl Roll {
    pub fn mean(self) -> f32 {
        (f32::from(self.count) * (f32::from(self.sides) + 1.0) / 2.0 + self.bonus).max(0.0)
    }
}

/// An attack's times, with their fractions of a tick.
#[derive(Clone, Copy, Debug)]
pub struct ExactTimes {
    pub windup: Span,
    pub active: Span,
    pub recovery: Span,
    pub cooldown: Span,
    /// The time between a burst's rounds, or between one swing's hits on one target.
    pub gap: Span,
}

/// Charges are spent when the attack goes off; the rest when its wind-up starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub charges: u32,
    pub stamina: f32,
    pub mana: f32,
    pub health: f32,
}

/// Whom an attack touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affects {
    /// Everyone but the attacker; allies only under friendly fire.
    Anyone,
    Enemies,
    /// Allies, who neither defend against it nor count it as an attack.
    Allies,
    /// YAML: `self`. It needs no `shape` or `shot`.
    Actor,
}

#[derive(Clone, Debug)]
pub enum Delivery {
    /// YAML: `shape`, with the other fields as keys of the attack.
    Sweep(Sweep),
    /// YAML: `shot`.
    Shot(Shot),
}

impl Delivery {
    pub fn is_throw(&self) -> bool {
        matches!(self, Self::Shot(Shot { smoke: Some(_), .. }))
    }
}

#[derive(Clone, Debug)]
pub struct Sweep {
    /// An attack that affects `self` has a circle of radius 0.
    pub area: Area,
    /// Nearest first. `None` is no limit.
    pub max_targets: Option<u32>,
    /// How soon one swing may hit the same target again. `None` is never.
    pub rehit: Option<Ticks>,
    /// Metres that the attacker dashes forward, through bodies, while active. Such a sweep is judged once,
    /// on its first active tick. Default 0.
    pub lunge: f32,
    pub placed: Option<Placed>,
}

/// Makes a sweep a blast: its area is set down at what it is aimed at, and no longer follows the attacker.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Default 15.
    pub range: f32,
    /// For how long it is announced before it strikes. Default 0.
    pub delay: Ticks,
    /// For how long it goes on striking. Default 0, which is once.
    pub lasts: Ticks,
    /// Whether it can be set down behind a wall. Default false.
    pub lobbed: bool,
}

#[derive(Clone, Debug)]
pub enum Area {
    /// YAML: `{circle: {radius}}`, `{rect: {length, width}}` or `{sector: {radius, angle}}`.
    Shape(Shape),
    /// YAML: `{hitbox: {vertices, centre}}` or `{hitbox: {frames: [{vertices, centre}, …]}}`. The frames
    /// share the active time equally. Never empty.
    Hitbox(Vec<HitboxFrame>),
}

/// A simple polygon in the attacker's frame: x forward, y to its left.
#[derive(Clone, Debug)]
pub struct HitboxFrame {
    /// Where the blow is taken to come from. Default the attacker's centre.
    pub centre: Vec2,
    /// At least three.
    pub vertices: Vec<Vertex>,
}

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub at: Vec2,
    /// Default the attack's `damage`.
    pub damage: f32,
    /// Default the attack's `knockback`.
    pub magnitude: f32,
    /// A unit vector. YAML: degrees from the attacker's facing. Default 0.
    pub direction: Vec2,
    /// 0 pushes along `direction`, 1 away from the centre. Default 0.
    pub radial: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The full angle of the accuracy cone in degrees, before any factor. Default 2.
    pub spread: f32,
    /// Multiplies the angle: under 1 for an aimed shot, over 1 for a snap shot. Default 1.
    pub spread_factor: f32,
    /// Default 20.
    pub range: f32,
    /// Default 1.
    pub rounds: u32,
    /// The time between rounds. Default 0.1 s. The attack stays active until the last has gone.
    pub interval: Ticks,
    /// How much of the first round's angle each later round adds. Default 0.
    pub recoil: f32,
    /// Rays in each round, each of which does the attack's damage. Default 1.
    pub pellets: u32,
    /// Metres a second. `None` arrives at once.
    pub speed: Option<f32>,
    /// Suppression, out of 1, added to each enemy that a round passes near. Default 0.
    pub suppression: f32,
    /// A shot with smoke is lobbed: it hits nobody, and a cloud rises where it lands.
    pub smoke: Option<Smoke>,
}

#[derive(Clone, Copy, Debug)]
pub struct Smoke {
    /// Default 3.
    pub radius: f32,
    /// Default 8 s.
    pub duration: Ticks,
    /// Default heavy.
    pub level: Concealment,
}

#[derive(Clone, Copy, Debug)]
pub struct Crit {
    /// Default 0.05 for a sweep, 0 for a shot.
    pub chance: f32,
    /// Default 1.5.
    pub multiplier: f32,
    /// Default 0.3 for a sweep, 0 for a shot.
    pub flank_bonus: f32,
    /// The victim's front: twice the YAML `flank_angle` (default 120) wide. Outside it is the flank.
    pub front: Wedge,
    /// This many hits in one tick of a sweep all crit. `None` is off.
    pub chain: Option<u32>,
    /// A victim whose centre is this near always takes a crit. 0, the default, is off.
    pub inner_radius: f32,
}

/// YAML: a map with one verb, such as `{heal: 10, on: self}`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effect {
    /// `opponent` (the default) or `self`.
    pub on: Recipient,
    /// The effect happens only if its recipient is by now below this share of its health.
    pub below_health: Option<f32>,
    pub verb: Verb,
    /// For damage and healing: the dice of which the verb's amount is the mean.
    pub roll: Option<Roll>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recipient {
    Opponent,
    Actor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verb {
    /// `{damage: 6, type: fire}`. The type defaults to the attack's.
    Damage { amount: f32, damage_type: DamageTypeId },
    /// `{heal: 10}`
    Heal { amount: f32 },
    /// `{leech: 50%, on: self}` heals by that share of the damage that this hit has done so far.
    Leech { share: f32 },
    /// `{armour: 12, duration: 5}`: points that soak damage. The duration defaults to 5 s.
    Armour { amount: f32, duration: Ticks },
    /// `{push: 3}`, or `{pull: 3}`, which is a negative force.
    Push { force: f32 },
    /// `{stun: 0.5}`
    Stun { duration: Ticks },
    /// `{drain: 10, resource: mana}`. The resource defaults to stamina.
    Drain { resource: Resource, amount: f32 },
    /// `{disarm: true}`
    Disarm,
    /// `{status: poison, stacks: 1}`
    Status { status: StatusId, stacks: u8 },
    /// `{cleanse: poison}`
    Cleanse { status: StatusId },
    /// `{taunt: 4}`
    Taunt { duration: Ticks },
    /// `{summon: whelp, count: 3}`. They join the attacker's team, beside the recipient.
    Summon { creature: CreatureId, count: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Stamina,
    Mana,
    Energy,
}

/// An entry of the top-level `statuses:`. Each figure counts once for each stack.
#[derive(Clone, Debug)]
pub struct Status {
    pub name: String,
    /// Default 3 s.
    pub duration: Ticks,
    /// Default `refresh`.
    pub stacking: Stacking,
    /// Default 5.
    pub max_stacks: u8,
    /// Damage a second. Default 0.
    pub damage: f32,
    /// YAML: `type`. Default `physical`.
    pub damage_type: DamageTypeId,
    /// The time from one dose of damage to the next. Default 0.5 s.
    pub interval: Ticks,
    /// Multiplies speed. Default 1.
    pub speed: f32,
    /// Multiplies the damage of hits taken. Default 1.
    pub damage_taken: f32,
    /// Multiplies the damage of hits dealt. Default 1.
    pub damage_dealt: f32,
    /// Health a second. Default 0.
    pub heal: f32,
    /// Attacks pass through a unit that has it. Default false.
    pub invulnerable: bool,
    pub color: Option<Color>,
}

/// What a status does when it is given to a unit that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// The time starts again.
    Refresh,
    /// The time starts again, with more stacks.
    Stack,
    /// The time is added to what is left, up to `max_stacks` durations.
    Extend,
}
