//! What happened in a tick, as data.

#![allow(missing_docs, reason = "the fields of an event are described with it")]

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    defs::Verb,
    ids::*,
    intent::Refusal,
    measures::Ticks,
    shots::ShotGeometry,
    unit::{Swing, Wound},
};

/// One thing that happened. Lengths are metres, and places are in the arena's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// `unit` sees an enemy that it did not see at its last think.
    Spotted { unit: UnitId, target: UnitId },
    /// A peaceful `unit` joins the fight, because `attacker` hit `victim`: itself, a teammate or its kind.
    Provoked { unit: UnitId, victim: UnitId, attacker: UnitId },
    /// A unit's brain entered a state. Any `Effect` events with the unit as their own source are that state's.
    StateEntered { unit: UnitId, state: StateId },
    /// A unit's brain raised a signal, about the place `at`.
    Signalled { unit: UnitId, signal: SignalId, at: Vec2 },
    /// An intent could not be carried out.
    Refused { unit: UnitId, reason: Refusal },
    /// A wind-up begins.
    AttackStarted { unit: UnitId, attack: AttackId, target: Option<UnitId> },
    /// An attack goes off: its first active tick.
    AttackReleased { unit: UnitId, attack: AttackId },
    /// An attack's active time, or a parry's empty window (no `attack`), is over. Rounds that are still in
    /// the air are not among the `hits`.
    AttackResolved { unit: UnitId, attack: Option<AttackId>, hits: u32 },
    /// A hit or a stun cancelled a wind-up.
    Interrupted { unit: UnitId, attack: AttackId },
    /// One ray of a shot leaves the muzzle.
    Fired(Fired),
    /// A ray ends at `to`, spent or stopped. `round` is that of its [`Fired`].
    Landed { attacker: UnitId, attack: AttackId, round: u32, from: Vec2, to: Vec2 },
    /// A wall stood between a sweep and a body in its area.
    Obstructed { attacker: UnitId, target: UnitId, attack: AttackId, obstacle: ObstacleId },
    /// A ray struck an obstacle. `destroyed` is whether that left it rubble.
    CoverHit { attacker: UnitId, round: u32, obstacle: ObstacleId, at: Vec2, layer: Layer, destroyed: bool },
    /// `unit` parried an attack.
    Parried { unit: UnitId, attacker: UnitId, attack: AttackId, perfect: bool, at: Vec2 },
    /// `unit` blocked an attack with its guard, or (`broken`) lacked the stamina to, and took the hit.
    Guarded { unit: UnitId, attacker: UnitId, attack: AttackId, at: Vec2, broken: bool },
    /// An attack landed. The `Effect` and `Wounded` events right after it are its own.
    Hit(Hit),
    /// One of an attack's or a state's `effects`, with the `amount` that it came to: points, metres, seconds or stacks.
    Effect {
        source: UnitId,
        unit: UnitId,
        #[doc(hidden)]
        verb: Verb,
        amount: f32,
    },
    /// A hit wounded a structure.
    Wounded {
        unit: UnitId,
        #[doc(hidden)]
        wound: Wound,
    },
    /// Damage over time, from a status or (no `status`) from bleeding wounds.
    Suffered { unit: UnitId, source: UnitId, status: Option<StatusId>, damage: f32 },
    /// `unit` is helpless for this long, after diminishing.
    Stunned { unit: UnitId, ticks: Ticks },
    /// A pushed body bounced off a wall.
    Rebounded { unit: UnitId, at: Vec2 },
    /// A dash begins.
    Dashed { unit: UnitId },
    /// A weapon came to hand.
    Wielded { unit: UnitId, weapon: WeaponId },
    /// A weapon spent its last charge.
    WeaponDestroyed { unit: UnitId, weapon: WeaponId },
    /// A weapon fell to the ground.
    Dropped { unit: UnitId, weapon: WeaponId, at: Vec2 },
    /// A weapon was taken from the ground.
    PickedUp { unit: UnitId, weapon: WeaponId },
    /// `unit` took another form.
    FormChanged { unit: UnitId, form: FormId },
    /// The discards became the draw pile.
    Reshuffled { unit: UnitId },
    /// A spare plate went in.
    PlateSwapped { unit: UnitId, plate: PlateId },
    /// `unit` told its allies about a weak plate.
    CalledOut { unit: UnitId, target: UnitId, plate: PlateId },
    /// A cloud of smoke rose.
    Smoke { unit: UnitId, at: Vec2, radius: f32 },
    /// Once for each unit that dies. The `killer` dealt the most damage in that tick, or pushed it.
    Death { unit: UnitId, killer: Option<UnitId>, fell: bool },
    /// A disengaging unit got away.
    Escaped { unit: UnitId },
    /// A unit that was not there at the start came onto the field: with a wave, or called by its `summoner`.
    Entered { unit: UnitId, summoner: Option<UnitId> },
    /// A door opened or closed, or was broken open.
    Door { door: DoorId, open: bool },
    /// An attack struck a door that has health.
    DoorHit { attacker: UnitId, attack: AttackId, door: DoorId, at: Vec2, damage: f32 },
    /// A placed attack was set down, and will strike in `delay`. `blast` counts every one of the battle.
    Placed { unit: UnitId, attack: AttackId, blast: u32, at: Vec2, delay: Ticks },
    /// An attack touched a body, and failed its `hit_chance`.
    Missed { attacker: UnitId, target: UnitId, attack: AttackId, at: Vec2 },
    /// Healing over time, from a status.
    Mended { unit: UnitId, source: UnitId, status: StatusId, amount: f32 },
}

impl Event {
    /// The end of a swing's active time.
    pub(crate) fn resolved(unit: UnitId, swing: &Swing) -> Self {
        Self::AttackResolved { unit, attack: Some(swing.attack), hits: swing.hits.into() }
    }
}

/// A hit, with what each stage decided.
///
/// The attack's own damage is `base_damage` × `buff` × `cover_share` × `crit.multiplier` × `region_multiplier` ×
/// the plate's `share` × `resistance`. Damage effects add to it, and temporary armour takes `absorbed` off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    pub attacker: UnitId,
    pub target: UnitId,
    pub attack: AttackId,
    /// The attacker's form.
    pub form: FormId,
    /// For a shot, the `round` of its [`Fired`].
    pub round: Option<u32>,
    /// For a placed attack, the `blast` of its [`Event::Placed`].
    pub blast: Option<u32>,
    /// A round that was aimed at someone else, or at nobody.
    pub stray: bool,
    pub at: Vec2,
    pub region: RegionId,
    /// With dice, what they came to.
    pub base_damage: f32,
    /// What the attacker's statuses multiplied its damage by.
    pub buff: f32,
    /// What cover and other bodies on the way left of a round's damage.
    pub cover_share: f32,
    pub crit: CritVerdict,
    pub region_multiplier: f32,
    pub plate: Option<(PlateId, Layer)>,
    /// What resistances and statuses multiplied the attack's own damage by.
    pub resistance: f32,
    pub absorbed: f32,
    /// All the health that the hit takes, whether or not the target has that much.
    pub damage: f32,
    /// Metres.
    pub knockback: f32,
    /// The direction of the knockback: a unit vector.
    pub push: Vec2,
    /// The time that the hit asks to leave its target helpless for.
    pub tumble: Ticks,
    /// The target's health at the start of the tick.
    pub health_before: f32,
    /// Whether this hit alone would kill.
    pub killing_blow: bool,
}

/// What the critical stage decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CritVerdict {
    /// `None` is no crit.
    pub reason: Option<CritReason>,
    pub flanked: bool,
    /// What the roll had to be under.
    pub chance: f32,
    /// `None` if a guarantee, or no chance at all, made a roll needless.
    pub roll: Option<f32>,
    /// 1 without a crit.
    pub multiplier: f32,
}

/// Why a hit is critical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CritReason {
    Riposte,
    PerfectRiposte,
    Chain,
    InnerRadius,
    Flank,
    Chance,
}

impl CritReason {
    /// The word for it in traces.
    pub fn name(self) -> &'static str {
        ["riposte", "perfect_riposte", "chain", "inner_radius", "flank", "chance"][self as usize]
    }
}

/// Penetration against the protection of one plate or piece of cover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    pub penetration: f32,
    /// Infinite for an obstacle that stops everything.
    pub protection: f32,
    pub outcome: Penetration,
    /// The share of damage that gets through.
    pub share: f32,
    /// Durability lost.
    pub wear: f32,
}

/// How well a blow gets through a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Penetration {
    Full,
    Penetrated,
    Partial,
    Stopped,
    Deflected,
}

impl Penetration {
    /// The word for it in worlds and traces.
    pub fn name(self) -> &'static str {
        ["full", "penetrated", "partial", "stopped", "deflected"][self as usize]
    }
}

/// One ray of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fired {
    pub attacker: UnitId,
    pub attack: AttackId,
    pub target: Option<UnitId>,
    /// Counts every ray of the battle.
    pub round: u32,
    #[doc(hidden)]
    pub geometry: ShotGeometry,
    /// Where the ray crosses the target's plane: x to the shooter's right of its centre, y above the ground.
    pub sample: Vec2,
}
