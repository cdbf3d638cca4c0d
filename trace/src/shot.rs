//! The two events that carry their arithmetic: a shot and a hit.

use serde::{Deserialize, Serialize};

use crate::{Name, Point, is_default};

/// One ray of a shot. Points in the target's plane are x to the shooter's right, y above the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fired {
    pub attacker: Name,
    pub target: Option<Name>,
    pub weapon: Name,
    pub attack: Name,
    /// Counts every ray of the battle.
    pub round: u32,
    pub from: Point,
    pub muzzle_height: f32,
    /// The centre of the plane that is aimed at.
    pub to: Point,
    /// `None` for blind fire.
    pub silhouette: Option<Name>,
    /// What size and posture multiply the silhouette's x and y by.
    pub scale: Point,
    /// In the target's plane.
    pub aim: Point,
    /// Where the ray crossed the target's plane.
    pub sample: Point,
    pub accuracy: Accuracy,
    /// The product of the factors, capped: degrees.
    pub angle: f32,
    /// The radius of the spread ring.
    pub radius: f32,
    /// Left out for blind fire and in large battles.
    #[serde(skip_serializing_if = "is_default")]
    pub odds: Option<Odds>,
}

/// The seven factors of the accuracy angle. `weapon` is in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub weapon: f32,
    pub skill: f32,
    pub attack: f32,
    pub movement: f32,
    pub visibility: f32,
    pub suppression: f32,
    pub wounds: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// The chance of reaching the silhouette without striking cover: the sum of `regions`.
    pub hit: f32,
    /// For each region of the silhouette, in its order.
    pub regions: Vec<f32>,
    /// The chance of being on the way to the silhouette but striking cover first.
    pub covered: f32,
    /// What cover hides: left, right and top of strips in the target's plane.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shadow: Vec<[f32; 3]>,
}

/// A hit, with what each stage decided.
///
/// The attack's own damage is `base_damage` × `cover_share` × `crit_multiplier` × `region_multiplier` × the
/// `share` of `piercing` × `resistance`. Damage effects add to it, and temporary armour takes `absorbed` off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hit {
    pub attacker: Name,
    pub target: Name,
    pub weapon: Name,
    pub attack: Name,
    /// All the health that it takes, whether or not the target has that much.
    pub damage: f32,
    pub crit: bool,
    /// Metres.
    pub knockback: f32,
    pub region: Name,
    /// The attacker's form.
    pub form: Name,
    /// For a shot, the `round` of its `fired` record.
    pub round: Option<u32>,
    /// A round that was aimed at someone else, or at nobody.
    pub stray: bool,
    /// Whether the two are on one side.
    pub friendly: bool,
    pub at: Point,
    pub base_damage: f32,
    /// What cover and other bodies on the way left of a round's damage.
    pub cover_share: f32,
    /// `riposte`, `perfect_riposte`, `chain`, `inner_radius`, `flank` or `chance`.
    pub crit_reason: Option<Name>,
    pub flanked: bool,
    /// What the roll had to be under.
    pub crit_chance: f32,
    /// `None` if a guarantee, or no chance at all, made a roll needless.
    pub crit_roll: Option<f32>,
    pub crit_multiplier: f32,
    pub region_multiplier: f32,
    /// The plate that it struck, and what that did.
    pub plate: Option<Name>,
    pub piercing: Option<Layer>,
    /// The same, under the name that every trace has.
    pub armour: Option<Layer>,
    pub resistance: f32,
    pub absorbed: f32,
    /// The direction of the knockback: a unit vector.
    pub push: Point,
    /// Seconds for which it asks to leave the target helpless.
    pub tumble: f32,
    pub health_before: f32,
    /// Whether this hit alone would kill.
    pub killing_blow: bool,
    /// For a placed attack, the `blast` of its `placed` record.
    pub blast: Option<u32>,
    /// What the attacker's statuses multiplied its damage by, unless that is 1.
    pub buff: Option<f32>,
}

/// Penetration against the protection of one plate or piece of cover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub penetration: f32,
    /// `None` stops everything.
    pub protection: Option<f32>,
    /// `full`, `penetrated`, `partial`, `stopped` or `deflected`.
    pub outcome: Name,
    /// The share of damage that gets through.
    pub share: f32,
    /// Durability lost.
    pub wear: f32,
}
