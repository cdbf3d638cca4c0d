//! The state of one unit, in three parts by how often each is read.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    clock::Carry,
    deck::Deck,
    geometry::Pose,
    ids::*,
    intent::{Aim, Intent, Posture},
    measures::Ticks,
    on_demand::{Blank, OnDemand},
};

/// What others can see of a unit: one cache line, read by every neighbour.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Body {
    pub position: Vec2,
    /// Metres a second over the last tick.
    pub velocity: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub radius: f32,
    /// In its present posture.
    pub height: f32,
    /// Only `resolve::authority` changes it.
    pub health: f32,
    pub max_health: f32,
    /// When its last attack went off, and how loud that was.
    pub noise: (Ticks, f32),
    pub team: TeamId,
    /// Shared by allied teams.
    pub side: TeamId,
    pub creature: CreatureId,
    pub wielded: Option<WeaponId>,
    pub form: FormId,
    pub posture: Posture,
    pub life: Life,
    /// False for a peaceful creature that nothing has provoked.
    pub in_combat: bool,
    pub disengaging: bool,
    pub invulnerable: bool,
}

const _: () = assert!(size_of::<Body>() == 64);

impl Body {
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { at: self.position, facing: self.facing }
    }

    /// Alive and still on the field.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.life == Life::Alive
    }

    /// The height of its eyes and muzzle: 1.5 m for a standing body of 1.8 m.
    #[inline]
    pub fn eye_height(&self) -> f32 {
        self.height * (1.5 / 1.8)
    }
}

/// Whether a unit is still in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Life {
    /// On the field.
    Alive,
    /// Killed.
    Dead,
    /// Ran away for good.
    Escaped,
}

/// What a unit is doing and has, read mostly by itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)] // In the order written: what every tick reads comes first.
pub struct Unit {
    pub intent: Intent,
    pub activity: Activity,
    /// The tick on which the activity, or its present phase, began.
    pub since: Ticks,
    /// The first tick after it.
    pub until: Ticks,
    pub push: Push,
    /// Metres a second, after posture, load, statuses and wounds.
    pub speed: f32,
    /// The most that it turns in a tick, as a unit vector.
    pub turn: Vec2,
    pub stamina: f32,
    pub mana: f32,
    pub energy: f32,
    /// From 0 to 1.
    pub suppression: f32,
    /// Whether anything about it wears off, hurts or grows back, so that the update must look at it.
    pub needs_upkeep: bool,
    /// It overlapped another body in the last tick, so it makes room even if it stands still.
    pub crowded: bool,
    /// A game moves it and aims for it, as it does a player's body.
    pub driven: bool,
    /// Names the unit's random streams. It depends on the battle's seed and the unit's team, spawn and
    /// number, never on the order of the teams.
    pub key: u64,
    pub spawn: SpawnId,
    /// Its place in that spawn, from zero, over all of its waves.
    pub ordinal: u32,
    /// What rounding has left over from its activities so far.
    pub(crate) carry: Carry,
    /// The tick on which its last attack went off, and how far off that tick it was really due.
    pub(crate) released: (Ticks, Carry),
    /// The tick after the last on which it waited to be in reach of its aim, or to face it.
    pub(crate) lining_up_until: Ticks,
    /// Attacks started so far.
    pub swings: u32,
    pub dash_ready: Ticks,
    /// After a cancelled wind-up: the first tick on which it can start another.
    pub flinch_until: Ticks,
    pub riposte: Option<Riposte>,
    /// Stuns and interrupts in a row, and when the last ended.
    pub recent_stuns: (u8, Ticks),
    /// The last tick on which it was hurt.
    pub hurt_at: Option<Ticks>,
    /// While it disengages: the last tick on which it was hurt or near an enemy.
    pub pressed_at: Ticks,
    /// No more than [`crate::defs::MAX_WEAPONS`].
    pub weapons: SmallVec<[Slot; 2]>,
    pub kit: OnDemand<Kit>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(u8)] // A tag of its own is quicker to read than one that hides in a field, and every tick reads it.
pub enum Activity {
    #[default]
    Ready,
    Attacking(Swing),
    Parrying {
        caught: bool,
    },
    Guarding,
    /// Metres a tick.
    Dashing {
        step: Vec2,
    },
    Stunned,
    Busy(Task),
}

impl Activity {
    /// Whether it simply ends when its time is up, with nothing to settle.
    #[inline]
    pub(crate) fn is_waited_out(&self) -> bool {
        matches!(
            self,
            Self::Attacking(Swing { phase: Phase::Recovery, .. }) | Self::Dashing { .. } | Self::Stunned
        )
    }
}

/// An attack under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub attack: AttackId,
    pub phase: Phase,
    pub aim: Aim,
    /// What a riposte multiplies the crit multiplier by: 0 for no riposte, 2 after a perfect parry.
    pub riposte: u8,
    pub hits: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Windup,
    Active,
    Recovery,
}

/// Something that takes time, and happens when the time is up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Draw(WeaponId),
    PickUp(ItemId),
    SwapPlate,
    TakePosture(Posture),
    RecoverFromParry,
}

/// Knockback that has still to play out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Push {
    pub remaining: Vec2,
    pub ticks: Ticks,
    /// The ticks, with their fraction, that `remaining` takes.
    pub(crate) time_left: f32,
    /// The share of its last tick that it does not need.
    pub(crate) spare: f32,
    /// Who gets the credit if it ends in a pit.
    pub by: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Riposte {
    pub until: Ticks,
    pub perfect: bool,
}

/// A weapon that a unit carries.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub weapon: WeaponId,
    /// A bit for each form that can use it.
    pub forms: u8,
    /// Meaningless for a weapon without charges.
    pub charges: u32,
}

/// The state of mechanics that most units never use.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Kit {
    /// Temporary armour, and the tick on which it ends.
    pub armour: (f32, Ticks),
    pub statuses: Vec<Affliction>,
    pub wounds: Vec<Wound>,
    /// The durability left in each of the creature's plates.
    pub plates: Vec<f32>,
    pub spare_plates: u8,
    /// One for each attack with a cooldown that it has made.
    pub cooldowns: Vec<Cooldown>,
    /// The place of the next attack in the creature's rotation.
    pub rotation: usize,
    pub deck: Deck,
    /// Who has last taunted it, and the tick on which that wears off.
    pub taunt: Option<(UnitId, Ticks)>,
    /// While a dash makes it invulnerable, the first tick on which that is over. Else 0.
    pub rolling_until: Ticks,
    /// How many units it has summoned.
    pub summoned: u32,
}

impl Blank for Kit {
    #[inline(always)]
    fn blank() -> &'static Self {
        static BLANK: Kit = Kit {
            armour: (0.0, 0),
            statuses: Vec::new(),
            wounds: Vec::new(),
            plates: Vec::new(),
            spare_plates: 0,
            cooldowns: Vec::new(),
            rotation: 0,
            deck: Deck::EMPTY,
            taunt: None,
            rolling_until: 0,
            summoned: 0,
        };
        &BLANK
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cooldown {
    pub attack: AttackId,
    /// The tick on which it can start again.
    pub ready: Ticks,
    pub(crate) carry: Carry,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Affliction {
    pub status: StatusId,
    pub stacks: u8,
    pub until: Ticks,
    pub next_dose: Ticks,
    pub source: UnitId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wound {
    pub silhouette: SilhouetteId,
    /// Indices in the silhouette's regions, and in that region's structures.
    pub region: u16,
    pub structure: u16,
    pub source: UnitId,
}

impl Wound {
    pub fn structure<'a>(&self, defs: &'a crate::defs::Defs) -> &'a crate::defs::Structure {
        &defs[self.silhouette].regions[self.region as usize].structures[self.structure as usize]
    }
}

impl crate::defs::Who {
    #[inline]
    pub fn includes(&self, unit: &Unit) -> bool {
        self.spawns.binary_search(&unit.spawn).is_ok() && self.ordinal.is_none_or(|only| only == unit.ordinal)
    }
}
