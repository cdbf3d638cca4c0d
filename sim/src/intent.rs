//! What brains, scripts and players ask a unit to do.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ids::*;

/// An intent stands until it is replaced. Its parts are independent: a unit can guard while it backs away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub movement: Movement,
    pub face: Face,
    pub act: Act,
    pub posture: Posture,
    /// The unit is running from the fight, and may escape it.
    pub disengaging: bool,
    /// With no act, break off a wind-up rather than see it through. What it cost is lost.
    pub abandon: bool,
    /// How badly it aims, from 0 to 1: the hand of a player who is still learning.
    pub fumbling: f32,
}

/// Movement is in straight lines: finding a way round walls is the brain's job.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Movement {
    #[default]
    Stay,
    /// Keep going this way. A vector shorter than 1 is that share of full speed.
    Along(Vec2),
    /// Go to `first`, then on to `then`, and stop there.
    To { first: Vec2, then: Vec2 },
    /// Close on a unit until its centre is within `distance`.
    Follow { unit: UnitId, distance: f32 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Face {
    /// The way that the unit is going.
    #[default]
    Travel,
    Point(Vec2),
    Unit(UnitId),
}

/// `Guard` and a repeating `Attack` stand. The others are done once, as soon as the unit is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(u8)] // As for an activity.
pub enum Act {
    #[default]
    Nothing,
    /// Draws the weapon if need be, turns to the aim, and starts once a target's centre is within `within`.
    Attack {
        repeat: bool,
        attack: AttackId,
        aim: Aim,
        within: f32,
    },
    /// Keeps a shot wound up, and fires at the first enemy in view towards `at`.
    Overwatch {
        attack: AttackId,
        at: Vec2,
    },
    Parry,
    Guard,
    /// Along a unit vector, for no more than `distance`.
    Dash {
        direction: Vec2,
        distance: f32,
    },
    Wield(WeaponId),
    SwitchForm(FormId),
    PickUp(ItemId),
    /// Replaces the most worn plate with a spare.
    SwapPlate,
    /// Tells allies in earshot about an enemy's weak plate.
    CallOut {
        target: UnitId,
        plate: PlateId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// Wherever the unit faces.
    Ahead,
    /// With no region, the attack's or the silhouette's own choice.
    Unit { unit: UnitId, region: Option<RegionId> },
    /// A place on the map: blind fire, or where to throw.
    Point(Vec2),
}

impl Aim {
    #[inline]
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Unit { unit, .. } => Some(unit),
            Self::Ahead | Self::Point(_) => None,
        }
    }
}

/// How low a unit keeps itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Posture {
    /// Full height and speed.
    #[default]
    Standing,
    /// Lower and slower.
    Crouching,
    /// Flat on the ground.
    Prone,
}

impl Posture {
    /// The word for it in worlds and traces.
    pub fn name(self) -> &'static str {
        ["standing", "crouching", "prone"][self as usize]
    }
}

/// Why the simulation would not do what an intent asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`reason` says what each means")]
pub enum Refusal {
    NoWeapon,
    NoCharges,
    NoStamina,
    NoMana,
    NoHealth,
    NoEnergy,
    CoolingDown,
    NotInHand,
    OutOfTurn,
    CannotParry,
    CannotGuard,
    CannotDash,
    NoSuchForm,
    NoRoom,
    NothingToPickUp,
    HandsFull,
    NoSparePlate,
    CannotSeePlates,
    TooManySummons,
    TooManyNestedSummons,
}

impl Refusal {
    /// The reason in a few words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::NoWeapon => "does not have the weapon",
            Self::NoCharges => "not enough charges",
            Self::NoStamina => "not enough stamina",
            Self::NoMana => "not enough mana",
            Self::NoHealth => "not enough health",
            Self::NoEnergy => "not enough energy",
            Self::CoolingDown => "still cooling down",
            Self::NotInHand => "the card is not in its hand",
            Self::OutOfTurn => "not next in its rotation",
            Self::CannotParry => "has nothing to parry with",
            Self::CannotGuard => "has nothing to guard with",
            Self::CannotDash => "cannot dash",
            Self::NoSuchForm => "has no such other form",
            Self::NoRoom => "no room for that form",
            Self::NothingToPickUp => "nothing within reach to pick up",
            Self::HandsFull => "cannot carry another weapon",
            Self::NoSparePlate => "no spare plate, or no worn one",
            Self::CannotSeePlates => "not perceptive enough to judge plates",
            Self::TooManySummons => "the battle has had as many summons as `rules.max_summons` allows",
            Self::TooManyNestedSummons => {
                "summoned units have summoned as many as `rules.max_nested_summons` allows"
            }
        }
    }
}
