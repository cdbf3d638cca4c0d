//! Tiled's objects as boxes. Whatever is not an upright rectangle is cut into strips.

use super::model::{Map, Object, unflipped};
use crate::level::Rect;

/// The height of a strip, and the thickness of a line, in cells.
const STRIP: f64 = 0.25;
const ELLIPSE_SIDES: usize = 32;

type Spot = [f64; 2];

/// An object's corners, in cells.
pub struct Outline {
    corners: Vec<Spot>,
    is_line: bool,
}

impl Outline {
    /// `offset` is that of the object's layer, in pixels.
    pub fn of(object: &Object, offset: Spot, map: &Map) -> Self {
        let (width, height) = (object.width, object.height);
        let drawn = if object.polyline.is_empty() { &object.polygon } else { &object.polyline };
        let local: Vec<Spot> = if !drawn.is_empty() {
            drawn.iter().map(|point| [point.x, point.y]).collect()
        } else if object.ellipse {
            let angles =
                (0..ELLIPSE_SIDES).map(|side| side as f64 / ELLIPSE_SIDES as f64 * std::f64::consts::TAU);
            angles
                .map(libm::sincos)
                .map(|(sin, cos)| [(1.0 + cos) * width / 2.0, (1.0 + sin) * height / 2.0])
                .collect()
        } else {
            let [left, top] = anchor(object, map).map(|share| -share);
            let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
            corners.map(|[x, y]| [(left + x) * width, (top + y) * height]).to_vec()
        };
        let (sin, cos) = libm::sincos(object.rotation.to_radians());
        let placed = |[x, y]: Spot| {
            [offset[0] + object.x + x * cos - y * sin, offset[1] + object.y + x * sin + y * cos]
                .map(|pixels| pixels / map.tilewidth)
        };
        Self { corners: local.into_iter().map(placed).collect(), is_line: !object.polyline.is_empty() }
    }

    /// The middle of a shape, or the start of a line.
    pub fn spot(&self) -> Spot {
        let [left, top, right, bottom] = bounds(&self.corners);
        if self.is_line { self.corners[0] } else { [(left + right) / 2.0, (top + bottom) / 2.0] }
    }

    pub fn is_point(&self) -> bool {
        self.corners.iter().all(|corner| *corner == self.corners[0])
    }

    /// About how many steps [`Self::add_walls`] takes. Not a number if the outline is not finite.
    pub fn effort(&self) -> f64 {
        let [_, top, _, bottom] = bounds(&self.corners);
        let taint: f64 = self.corners.iter().flatten().map(|number| number * 0.0).sum();
        ((bottom - top) / STRIP + 2.0) * self.corners.len() as f64 + taint
    }

    pub fn add_walls(&self, walls: &mut Vec<Rect>) {
        if !self.is_line {
            return fill(&self.corners, walls);
        }
        for pair in self.corners.windows(2) {
            let ([ax, ay], [bx, by]) = (pair[0], pair[1]);
            let length = libm::hypot(bx - ax, by - ay);
            if length > 0.0 {
                let (x, y) = ((ay - by) / length * STRIP / 2.0, (bx - ax) / length * STRIP / 2.0);
                fill(&[[ax + x, ay + y], [bx + x, by + y], [bx - x, by - y], [ax - x, ay - y]], walls);
            }
        }
    }
}

/// Where in its rectangle an object's `x` and `y` are, as shares from the top left.
fn anchor(object: &Object, map: &Map) -> Spot {
    let Some(gid) = object.gid.map(unflipped) else { return [0.0, 0.0] };
    let tileset = map.tilesets.iter().rfind(|tileset| tileset.firstgid <= gid);
    let alignment = tileset
        .map(|tileset| tileset.objectalignment.as_str())
        .filter(|name| !["", "unspecified"].contains(name));
    let alignment = alignment.unwrap_or("bottomleft");
    let share = |low, high| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    [share("left", "right"), share("top", "bottom")]
}

fn bounds(corners: &[Spot]) -> Rect {
    let far = [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY];
    corners.iter().fold(far, |[left, top, right, bottom], &[x, y]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

/// Covers a polygon with strips. Each holds all of the polygon at its heights, so a thin one has no gaps.
fn fill(corners: &[Spot], walls: &mut Vec<Rect>) {
    let [_, top, _, bottom] = bounds(corners);
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let count = ((bottom - top) / STRIP).ceil();
    let level = |strip: usize| top + (bottom - top) * strip as f64 / count;
    let mut above: Vec<usize> = Vec::new();
    for strip in 0..count as usize {
        let (high, low) = (level(strip), level(strip + 1));
        let middle = (high + low) / 2.0;
        let (mut spans, mut crossings) = (Vec::new(), Vec::new());
        for (&[ax, ay], &[bx, by]) in sides() {
            // A side that only grazes the strip belongs to the next.
            if ay.max(by) > high + 1e-9 && ay.min(by) < low - 1e-9 {
                let x_at = |y: f64, flat: f64| {
                    if ay == by { flat } else { ax + (bx - ax) * ((y - ay) / (by - ay)).clamp(0.0, 1.0) }
                };
                let (first, second) = (x_at(high, ax), x_at(low, bx));
                spans.push([first.min(second), first.max(second)]);
                if (ay > middle) != (by > middle) {
                    crossings.push(x_at(middle, ax));
                }
            }
        }
        crossings.sort_by(f64::total_cmp);
        spans.extend(crossings.as_chunks::<2>().0);
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        spans.dedup_by(|next, kept| {
            let joins = next[0] <= kept[1];
            kept[1] = if joins { kept[1].max(next[1]) } else { kept[1] };
            joins
        });
        let mut higher = above.into_iter();
        let grown_or_new = |[left, right]: Spot| {
            let is_same =
                |wall: &usize| (walls[*wall][0] - left).abs() + (walls[*wall][2] - right).abs() < 1e-6;
            let wall = higher.next().filter(is_same).unwrap_or_else(|| {
                walls.push([left, high, right, low]);
                walls.len() - 1
            });
            walls[wall][3] = low;
            wall
        };
        above = spans.into_iter().map(grown_or_new).collect();
    }
}
