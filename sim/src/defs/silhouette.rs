//! What a body looks like to a shot.

use crate::{geometry::Aabb, ids::RegionId};

/// YAML: a map from region name to region, in order. Two keys are not regions: `height` and `aim`.
#[derive(Clone, Debug)]
pub struct Silhouette {
    pub name: String,
    /// The first that holds a point is hit. Never empty.
    pub regions: Vec<Region>,
    /// The body height that it is drawn for: it scales with each creature. `None` is used as it is.
    pub height: Option<f32>,
    /// The index in `regions` of the default aim. YAML: a region's name. Default the first.
    pub aim: usize,
}

#[derive(Clone, Debug)]
pub struct Region {
    pub name: RegionId,
    /// YAML: `at` and `size`. x is from the centre line, to the shooter's right; y is from the ground.
    pub bounds: Aabb,
    /// Multiplies damage. Default 1.
    pub multiplier: f32,
    /// YAML: a map from name to structure. A wound strikes one of them at random.
    pub structures: Vec<Structure>,
}

/// An organ, artery or bone, and what a wound to it does for the rest of the battle.
#[derive(Clone, Debug)]
pub struct Structure {
    pub name: String,
    /// Damage a second. Default 0.
    pub bleed: f32,
    /// Multiplies speed. Default 1.
    pub speed: f32,
    /// Multiplies the accuracy angle. Default 1.
    pub spread: f32,
    /// Multiplies the vision radius. Default 1.
    pub vision: f32,
    /// The weapon in hand falls. Default false.
    pub disarm: bool,
}

impl Region {
    /// The bounds of a region with this centre and size.
    pub fn bounds(centre: glam::Vec2, size: glam::Vec2) -> Aabb {
        Aabb::centred(centre, size)
    }
}

impl Silhouette {
    /// What the silhouette is multiplied by on a body that stands this tall.
    pub fn scale_for(&self, body_height: f32) -> f32 {
        self.height.map_or(1.0, |drawn_for| body_height / drawn_for)
    }

    /// The region called `name` if there is one, else the default aim, as an index in `regions`.
    pub fn aimed_region(&self, name: Option<RegionId>) -> usize {
        name.and_then(|name| self.regions.iter().position(|region| region.name == name)).unwrap_or(self.aim)
    }

    /// The index of the first region that holds `point`, which is in the silhouette's own scale.
    pub fn region_at(&self, point: glam::Vec2) -> Option<usize> {
        self.regions.iter().position(|region| region.bounds.contains(point))
    }
}
