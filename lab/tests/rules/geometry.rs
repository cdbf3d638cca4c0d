//! Overlap, against a method that shares nothing with the rules' own: a search along each outline, in
//! polar coordinates and double precision, for a point that lies inside the other shape.

use std::f64::consts::{FRAC_PI_2, PI};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use skirmish_sim::{
    Vec2, Wedge,
    geometry::{Pose, Shape},
    heading,
};

use super::support::*;

const CASES: usize = 100_000;
const EPSILON: f64 = 0.001;
/// The search stops at this step, so nearer to a threshold than this it has no opinion.
const FINEST: f64 = 1e-4;

type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
struct Placed {
    shape: Shape,
    at: Vec2,
    degrees: f32,
}

impl Placed {
    fn random(kind: usize, random: &mut Pcg32) -> Self {
        let (size, width) = (random.random_range(0.3..5.0), random.random_range(0.1..3.0));
        let angle = match random.random_range(0..10) {
            special @ 0..3 => [180.0, 270.0, 360.0][special],
            _ => random.random_range(5.0..360.0),
        };
        let shape = [
            Shape::Circle { radius: size },
            Shape::Rect { length: size, width },
            Shape::Sector { radius: size, angle: Wedge::new(angle) },
        ][kind];
        let degrees = match random.random_range(0..8) {
            seam @ 0..3 => [180.0, -180.0, 179.99][seam],
            _ => random.random_range(-180.0..180.0),
        };
        Self { shape, at: heading(random.random_range(0.0..360.0)) * random.random_range(0.0..4.0), degrees }
    }

    fn body(at: Vec2, radius: f32) -> Self {
        Self { shape: Shape::Circle { radius }, at, degrees: 0.0 }
    }

    fn overlaps(self, other: Self) -> bool {
        let pose = |placed: Self| Pose { at: placed.at, facing: heading(placed.degrees) };
        self.shape.overlaps(pose(self), other.shape, pose(other), EPSILON as f32)
    }

    /// The lengths of the parts of the outline.
    fn parts(self) -> Vec<f64> {
        let lengths = match self.shape {
            Shape::Circle { radius } => vec![radius * std::f32::consts::TAU],
            Shape::Rect { length, width } => vec![width, width, length, length],
            Shape::Sector { radius, angle } => vec![radius * angle.degrees().to_radians(), radius, radius],
        };
        lengths.into_iter().map(f64::from).collect()
    }

    /// The point that is `share` of the way along a part.
    fn on_outline(self, part: usize, share: f64) -> Point {
        let (distance, bearing) = match self.shape {
            Shape::Circle { radius } => (radius.into(), share * 2.0 * PI),
            Shape::Rect { length, width } => {
                let (x, y) = [(0.0, share), (1.0, share), (share, 0.0), (share, 1.0)][part];
                let (x, y) = (x * f64::from(length), (y - 0.5) * f64::from(width));
                (x.hypot(y), y.atan2(x))
            }
            Shape::Sector { radius, angle } => {
                let (out, round) = [(1.0, share), (share, 0.0), (share, 1.0)][part];
                (out * f64::from(radius), (round - 0.5) * f64::from(angle.degrees()).to_radians())
            }
        };
        let (sin, cos) = (bearing + f64::from(self.degrees).to_radians()).sin_cos();
        (f64::from(self.at.x) + distance * cos, f64::from(self.at.y) + distance * sin)
    }

    /// How far a point is inside, or below zero if it is outside. It changes no faster than the point moves.
    fn depth(self, (x, y): Point) -> f64 {
        let (x, y) = (x - f64::from(self.at.x), y - f64::from(self.at.y));
        let distance = x.hypot(y);
        let off = ((y.atan2(x) - f64::from(self.degrees).to_radians() + PI).rem_euclid(2.0 * PI) - PI).abs();
        match self.shape {
            Shape::Circle { radius } => f64::from(radius) - distance,
            Shape::Rect { length, width } => {
                let ahead = distance * off.cos();
                ahead.min(f64::from(length) - ahead).min(f64::from(width) / 2.0 - distance * off.sin())
            }
            Shape::Sector { radius, angle } => {
                let spare = f64::from(angle.degrees()).to_radians() / 2.0 - off;
                (f64::from(radius) - distance).min(distance * spare.clamp(-FRAC_PI_2, FRAC_PI_2).sin())
            }
        }
    }

    /// Whether some point of the outline is more than `depth` inside `other`.
    fn reaches_into(self, other: Self, depth: f64) -> bool {
        self.parts().into_iter().enumerate().any(|(part, length)| {
            let mut spans = vec![(0.5, 0.5)];
            while let Some((middle, half)) = spans.pop() {
                let short_by = depth - other.depth(self.on_outline(part, middle));
                if short_by < 0.0 {
                    return true;
                } else if half * length > short_by.max(FINEST) {
                    spans.extend([(middle - half / 2.0, half / 2.0), (middle + half / 2.0, half / 2.0)]);
                }
            }
            false
        })
    }

    /// `None` within rounding of the epsilon.
    fn should_hit(self, body: Self) -> Option<bool> {
        if self.depth((body.at.x.into(), body.at.y.into())) > 0.0 || self.reaches_into(body, EPSILON + FINEST)
        {
            return Some(true);
        }
        (!self.reaches_into(body, EPSILON - 2.0 * FINEST)).then_some(false)
    }

    /// `None` for a graze, whose depth has no single meaning between two shapes with corners.
    fn should_overlap(self, other: Self) -> Option<bool> {
        let meet = |depth| self.reaches_into(other, depth) || other.reaches_into(self, depth);
        if meet(5.0 * EPSILON) { Some(true) } else { (!meet(-FINEST)).then_some(false) }
    }
}

/// Checks every case on which the search has an opinion, and that those are nearly all, of both kinds.
fn compare(mut case: impl FnMut(usize, &mut Pcg32) -> (Placed, Placed, Option<bool>)) {
    let mut random = Pcg32::seed_from_u64(1);
    let mut verdicts = [0, 0];
    for number in 0..CASES {
        let (a, b, expected) = case(number, &mut random);
        if let Some(expected) = expected {
            assert_eq!([a.overlaps(b), b.overlaps(a)], [expected; 2], "case {number}: {a:?} and {b:?}");
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(
        verdicts[0] + verdicts[1] > CASES * 99 / 100 && verdicts.iter().all(|&count| count > CASES / 10),
        "{verdicts:?}"
    );
}

#[test]
fn bodies_overlap_shapes_as_the_search_says() {
    compare(|number, random| {
        let shape = Placed::random(number % 3, random);
        let radius = random.random_range(0.1..1.5);
        let mut at = Placed::random(0, random).at;
        // Half of the bodies just touch, or just miss, a corner or a point of an edge.
        if number % 2 == 0 {
            let share = [0.0, 1.0, random.random()][random.random_range(0..3)];
            let (x, y) = shape.on_outline(random.random_range(0..shape.parts().len()), share);
            let away = heading(random.random_range(0.0..360.0)) * (radius + random.random_range(-0.01..0.01));
            at = Vec2::new(x as f32, y as f32) + away;
        }
        let body = Placed::body(at, radius);
        (shape, body, shape.should_hit(body))
    });
}

#[test]
fn every_pair_of_shapes_overlaps_as_the_search_says() {
    compare(|number, random| {
        let (a, b) = (Placed::random(number % 3, random), Placed::random(number / 3 % 3, random));
        (a, b, a.should_overlap(b))
    });
}

#[test]
fn shapes_that_only_touch_do_not_overlap() {
    let sector = Shape::Sector { radius: 2.0, angle: Wedge::new(100.0) };
    let shapes = [Shape::Circle { radius: 2.0 }, Shape::Rect { length: 2.0, width: 1.0 }, sector];
    for (left, right) in shapes.into_iter().flat_map(|left| shapes.map(|right| (left, right))) {
        for (depth, overlaps) in [(0.0, false), (0.0005, false), (0.001, true), (0.002, true)] {
            let a = Placed { shape: left, at: Vec2::ZERO, degrees: 0.0 };
            let b = Placed { shape: right, at: Vec2::new(4.0 - depth, 0.0), degrees: 180.0 };
            assert_eq!(a.overlaps(b), overlaps, "{left:?} and {right:?} by {depth}");
        }
    }
}

/// The same search against whole ticks, so that the neighbour grid is checked too.
#[test]
fn a_sweep_hits_exactly_the_bodies_that_the_search_finds() {
    let mut random = Pcg32::seed_from_u64(2);
    for case in 0..60 {
        let sweep = Placed { at: MIDDLE, ..Placed::random(case % 3, &mut random) };
        let shape = match sweep.shape {
            Shape::Circle { radius } => format!("circle: {{radius: {radius}}}"),
            Shape::Rect { length, width } => format!("rect: {{length: {length}, width: {width}}}"),
            Shape::Sector { radius, angle } => {
                format!("sector: {{radius: {radius}, angle: {}}}", angle.degrees())
            }
        };
        let stage = blow(&format!("shape: {{{shape}}}"), "").top("rules: {grid_cell: 1}");
        let crowd = "  crowd: {spawn: [{creature: extra, count: 80, at: [30, 30], scatter: 7}]}\n";
        let yaml = stage.cast([hero().facing(sweep.degrees).strikes()]).yaml() + crowd;
        let mut play = Play::new(&skirmish_worlds::World::parse(&yaml).unwrap(), case as u64);
        let bodies = play.battle.sim().bodies().to_vec();
        let hits = play.until(0.01).hits();
        for (index, body) in bodies.iter().enumerate().skip(1) {
            let hit = hits.iter().any(|hit| hit.target.index() == index);
            let expected = sweep.should_hit(Placed::body(body.position, body.radius));
            assert!(expected.is_none_or(|expected| expected == hit), "case {case}, body {index}");
        }
    }
}
