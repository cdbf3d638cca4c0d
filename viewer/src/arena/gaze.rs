//! The ground that a vision cone covers.

use std::f32::consts::{PI, TAU};

use egui::{Pos2, Rect, Vec2};
use skirmish_trace::Footprint;

use super::{
    canvas::length,
    footprint::{corners, crossing, extent, ray_length, shadow_corners},
};
use crate::frame_view::{Actor, FrameView};

/// Metres by which a place may lie in a wall's face and still be seen.
const SKIN: f32 = 0.02;

/// A vision cone where it stands.
pub struct Gaze<'a> {
    pub from: Pos2,
    pub radius: f32,
    facing: f32,
    width: f32,
    /// Its axis, and the cosine of half its width.
    wedge: (Vec2, f32),
    walls: Vec<&'a Footprint>,
}

pub fn gazes<'a>(view: &'a FrameView, actor: &'a Actor) -> impl Iterator<Item = Gaze<'a>> + 'a {
    actor.creature.vision.iter().map(|cone| {
        let radius = cone.radius * actor.condition.map_or(1.0, |condition| condition.vision);
        let walls =
            view.blinds(actor).filter(|wall| extent(wall).distance_to_pos(actor.at) < radius).collect();
        Gaze::new(actor.at, radius, actor.facing + cone.offset.to_radians(), cone.angle.to_radians(), walls)
    })
}

impl<'a> Gaze<'a> {
    fn new(from: Pos2, radius: f32, facing: f32, width: f32, walls: Vec<&'a Footprint>) -> Self {
        Self { from, radius, facing, width, wedge: (Vec2::angled(facing), (width / 2.0).cos()), walls }
    }

    pub fn is_all_round(&self) -> bool {
        self.width > TAU - 1e-3
    }

    fn bearing(&self, place: Pos2) -> f32 {
        ((place - self.from).angle() - self.facing + PI).rem_euclid(TAU) - PI
    }

    fn reach(&self, direction: Vec2) -> f32 {
        self.walls.iter().fold(self.radius, |reach, wall| ray_length(self.from, direction, reach, wall))
    }

    #[inline]
    pub fn holds(&self, place: Pos2) -> bool {
        let offset = place - self.from;
        let (distance, (axis, cosine)) = (length(offset), self.wedge);
        distance <= self.radius
            && offset.dot(axis) >= cosine * distance - 1e-4
            && (self.walls.is_empty() || distance <= self.reach(offset / distance.max(f32::EPSILON)) + SKIN)
    }

    /// The far edge of what is seen. Rays just either side of each corner keep the shadows' edges sharp.
    pub fn rim(&self, field: Rect) -> Vec<Pos2> {
        let steps = (self.width * 11.0).ceil().clamp(2.0, 101.0);
        let even = (0..=steps as u32).map(|step| self.width * (step as f32 / steps - 0.5));
        let corners =
            self.walls.iter().flat_map(|wall| shadow_corners(wall, self.from)).chain(
                corners(field).into_iter().filter(|&corner| length(corner - self.from) <= self.radius),
            );
        let grazing = corners.flat_map(|corner| {
            let bearing = self.bearing(corner);
            [bearing - 1e-3, bearing + 1e-3]
        });
        let mut bearings: Vec<f32> =
            even.chain(grazing.filter(|angle| angle.abs() < self.width / 2.0)).collect();
        bearings.sort_by(f32::total_cmp);
        let directions = bearings.into_iter().map(|bearing| Vec2::angled(self.facing + bearing));
        directions
            .map(|ray| self.from + ray * self.reach(ray).min(crossing(self.from, ray, field).1.max(0.0)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_wall_casts_a_shadow_in_a_cone_that_straddles_the_seam() {
        let wall = &Footprint { min: [15.0, 19.0], max: [16.0, 21.0], polygons: Vec::new() };
        let gaze = Gaze::new(pos2(20.0, 20.0), 10.0, PI, PI / 2.0, vec![wall]);
        let seen = [(17.0, 20.0), (13.0, 20.0), (13.0, 24.0), (13.0, 16.0), (19.0, 24.0), (9.0, 25.0)];
        assert_eq!(seen.map(|place| gaze.holds(place.into())), [true, false, true, true, false, false]);
        for place in gaze.rim(Rect::from_min_max(Pos2::ZERO, pos2(40.0, 40.0))) {
            let shadowed = gaze.bearing(place).abs() < 0.25f32.atan();
            let error = if shadowed { place.x - 16.0 } else { place.distance(gaze.from) - 10.0 };
            assert!(error.abs() < 1e-3, "{place}");
        }
    }
}
