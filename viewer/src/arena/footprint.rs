//! The shapes of walls, pits and zones: drawing them, pointing at them, and the shadows that they cast.

use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use skirmish_trace::{Footprint, Point};

use super::Canvas;
use crate::noise::Noise;

/// Points between the lines of hatching.
const HATCH: f32 = 7.0;
/// A corner at which an outline turns by more than the angle of this sine is no part of a curve.
const SHARP: f32 = 0.3;

pub fn extent(footprint: &Footprint) -> Rect {
    Rect::from_two_pos(footprint.min.into(), footprint.max.into())
}

pub fn corners(area: Rect) -> [Pos2; 4] {
    [area.min, area.right_top(), area.max, area.left_bottom()]
}

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Pos2, Pos2)> + Clone {
    let corners = polygon.iter().map(Pos2::from);
    corners.clone().zip(corners.cycle().skip(1))
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// How far along an endless line it meets each of some sides.
fn meetings(
    from: Pos2,
    direction: Vec2,
    sides: impl Iterator<Item = (Pos2, Pos2)>,
) -> impl Iterator<Item = f32> {
    sides.filter_map(move |(a, b)| {
        let [left_a, left_b] = [a, b].map(|end| cross(direction, end - from));
        ((left_a > 0.0) != (left_b > 0.0))
            .then(|| (a.lerp(b, left_a / (left_a - left_b)) - from).dot(direction))
    })
}

fn encloses(polygon: &[Point], place: Pos2) -> bool {
    meetings(place, Vec2::X, sides(polygon)).filter(|&along| along > 0.0).count() % 2 == 1
}

fn holds(footprint: &Footprint, place: Pos2) -> bool {
    extent(footprint).contains(place)
        && (footprint.polygons.is_empty()
            || footprint.polygons.iter().any(|polygon| encloses(polygon, place)))
}

/// Whether a place is in it, or about `slack` from it.
pub fn is_near(footprint: &Footprint, place: Pos2, slack: f32) -> bool {
    let is_crossed = |direction| {
        let sides = footprint.polygons.iter().flat_map(|polygon| sides(polygon));
        meetings(place, direction, sides).any(|along| along.abs() <= slack)
    };
    footprint.polygons.is_empty() || holds(footprint, place) || is_crossed(Vec2::X) || is_crossed(Vec2::Y)
}

pub(super) fn somewhere_in(footprint: &Footprint, noise: &mut Noise) -> Pos2 {
    let anywhere = || extent(footprint).lerp_inside(vec2(noise.between(0.0, 1.0), noise.between(0.0, 1.0)));
    let inside = std::iter::repeat_with(anywhere).take(40).find(|&place| holds(footprint, place));
    inside.unwrap_or_else(|| footprint.polygons.iter().flatten().next().unwrap_or(&footprint.min).into())
}

/// Where a ray enters and leaves a box, as distances along it.
pub(super) fn crossing(from: Pos2, direction: Vec2, area: Rect) -> (f32, f32) {
    let (a, b) = ((area.min - from) / direction, (area.max - from) / direction);
    (a.min(b).max_elem(), a.max(b).min_elem())
}

/// How far a ray of this length goes before a wall stops it.
pub(super) fn ray_length(from: Pos2, direction: Vec2, length: f32, wall: &Footprint) -> f32 {
    let (enter, leave) = crossing(from, direction, extent(wall));
    if !(enter <= leave && leave >= 0.0 && enter < length) {
        length
    } else if wall.polygons.is_empty() {
        if enter >= 0.0 { enter } else { length }
    } else {
        let sides = wall.polygons.iter().flat_map(|polygon| sides(polygon));
        meetings(from, direction, sides).filter(|&along| along >= 0.0).fold(length, f32::min)
    }
}

/// The corners at which a wall's shadow begins, ends or bends sharply, as seen from `eye`.
pub(super) fn shadow_corners(wall: &Footprint, eye: Pos2) -> impl Iterator<Item = Pos2> {
    let of_polygons = wall.polygons.iter().flat_map(move |polygon| {
        sides(polygon).zip(sides(polygon).cycle().skip(1)).filter_map(move |((a, b), (_, c))| {
            let faces_eye = [(a, b), (b, c)].map(|(from, to)| cross(to - from, eye - from) < 0.0);
            let is_sharp = cross((b - a).normalized(), (c - b).normalized()).abs() > SHARP;
            (faces_eye[0] != faces_eye[1] || (faces_eye[0] && is_sharp)).then_some(b)
        })
    });
    wall.polygons.is_empty().then(|| corners(extent(wall))).into_iter().flatten().chain(of_polygons)
}

impl Canvas {
    pub fn footprint(&self, footprint: &Footprint, fill: Color32, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        if !self.view().intersects(extent(footprint)) {
            return;
        } else if footprint.polygons.is_empty() {
            self.painter.rect(self.rect(extent(footprint)), 0.0, fill, stroke, StrokeKind::Inside);
        }
        // All the edges go first, so that the fill hides those that are inside another part.
        let outlines =
            footprint.polygons.iter().map(|polygon| polygon.iter().map(Pos2::from).collect::<Vec<_>>());
        let edge = Stroke::new(2.0 * stroke.width, stroke.color);
        outlines.clone().for_each(|outline| self.polygon(&outline, Color32::TRANSPARENT, edge));
        outlines.for_each(|outline| self.polygon(&outline, fill, Stroke::NONE));
    }

    pub fn dashed_footprint(&self, footprint: &Footprint, fill: Color32, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        if !self.view().intersects(extent(footprint)) {
            return;
        }
        self.footprint(footprint, fill, Stroke::NONE);
        let boxed = footprint.polygons.is_empty().then(|| corners(extent(footprint)).to_vec());
        let polygons = footprint.polygons.iter().map(|polygon| polygon.iter().map(Pos2::from).collect());
        for mut outline in boxed.into_iter().chain(polygons) {
            outline.extend(outline.first().copied());
            self.dashed(&outline, stroke);
        }
    }

    /// Diagonal lines across it.
    pub fn hatch(&self, footprint: &Footprint, stroke: impl Into<Stroke>) {
        let (rect, stroke) = (self.rect(extent(footprint)).intersect(self.screen), stroke.into());
        let (painter, slant) = (self.painter.with_clip_rect(rect), vec2(-1.0, 1.0).normalized());
        for step in 0..((rect.width() + rect.height()) / HATCH) as usize {
            let top = pos2(rect.left() + step as f32 * HATCH, rect.top());
            if footprint.polygons.is_empty() {
                painter.line_segment([top, pos2(top.x - rect.height(), rect.bottom())], stroke);
            }
            for polygon in &footprint.polygons {
                let on_screen = sides(polygon).map(|(a, b)| (self.at(a), self.at(b)));
                let mut ends: Vec<_> = meetings(top, slant, on_screen).collect();
                ends.sort_by(f32::total_cmp);
                for pair in ends.as_chunks::<2>().0 {
                    painter.line_segment(pair.map(|along| top + slant * along), stroke);
                }
            }
        }
    }
}
