//! What describes a shot: its mark, its accuracy cone and its odds.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ids::{RegionId, SilhouetteId};

/// What a shot is aimed at.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// A body that stands at `at`, and a region of it.
    Body { at: Vec2, outline: Outline, region: Option<RegionId> },
    /// A guess at where somebody is: the cone is as wide as in heavy concealment.
    Blind(Vec2),
    /// A place in plain view.
    Place(Vec2),
}

/// The seven factors of the accuracy angle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// Degrees.
    pub weapon: f32,
    /// 1 ÷ skill.
    pub skill: f32,
    /// The attack's `spread_factor`, with recoil.
    pub attack: f32,
    pub movement: f32,
    pub visibility: f32,
    pub suppression: f32,
    pub wounds: f32,
}

/// A silhouette as it stands on some body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub silhouette: SilhouetteId,
    /// What size and posture multiply its x and y by.
    pub scale: Vec2,
}

/// All that decides where a round can go. Rays, the odds and the inspector all start from this.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotGeometry {
    pub from: Vec2,
    pub muzzle_height: f32,
    /// The centre of the plane that is aimed at.
    pub to: Vec2,
    /// `None` for blind fire.
    pub outline: Option<Outline>,
    /// In that plane: x to the shooter's right, y above the ground.
    pub aim: Vec2,
    pub accuracy: Accuracy,
    /// The product of the factors, capped: degrees.
    pub angle: f32,
    /// The radius of the spread ring in that plane.
    pub radius: f32,
}

/// Where the rounds of a shot end up.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    /// For each region of the silhouette, the chance that a round reaches it without striking cover.
    pub regions: Vec<f32>,
    /// The chance that it is on its way to the silhouette but strikes cover first.
    pub covered: f32,
    /// What cover hides, for drawing: `[left, right, top]` strips in the target's plane.
    pub shadow: Vec<[f32; 3]>,
}
