//! Doors, bridges and the mouths of corridors: gaps that there is no short way round.

use skirmish_sim::{Vec2, geometry::Footprint, terrain::Ground};

/// The widths, in metres, of a gap that a body can pass and a few can hold.
const WIDTHS: [f32; 2] = [0.7, 4.0];
/// Metres beyond each post at which the wall must still go on. A shorter one is just walked round.
const WALL_PROBES: [f32; 3] = [0.2, 1.5, 3.0];
/// Metres before and behind a gap at which there must be room, or it is only a corner.
const APPROACH: f32 = 1.0;
/// The radius of the probe that tells solid from open, and of the least body that needs room.
const PROBE: f32 = 0.05;
const LEAST_BODY: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choke {
    pub centre: Vec2,
    /// A unit vector through it.
    pub through: Vec2,
    pub width: f32,
}

impl Choke {
    /// The way through it for one who comes from `from`.
    pub fn onward(&self, from: Vec2) -> Vec2 {
        self.through * (self.centre - from).dot(self.through).signum()
    }
}

pub fn chokes(ground: Ground) -> Vec<Choke> {
    let (index, size) = (&ground.terrain.index, ground.terrain.size);
    let mut found = Vec::new();
    for (post, radius) in index.footprints().iter().flat_map(Footprint::corners) {
        let mut offer = |other: Vec2| {
            found.extend(between(ground, post + (other - post).normalize_or_zero() * radius, other))
        };
        let reach = WIDTHS[1] + radius;
        index.each_along(post, post, reach, |_, wall| wall.facing(post, reach).for_each(&mut offer));
        [post.with_x(0.0), post.with_x(size.x), post.with_y(0.0), post.with_y(size.y)]
            .into_iter()
            .for_each(offer);
    }
    // Each is found from both of its posts.
    found.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x).then(a.centre.y.total_cmp(&b.centre.y)));
    found.dedup_by(|a, b| a.centre.distance(b.centre) < LEAST_BODY);
    found
}

fn between(ground: Ground, post: Vec2, other: Vec2) -> Option<Choke> {
    let (across, width) = (other - post).normalize_and_length();
    let (centre, through) = (post.midpoint(other), across.perp());
    let is_walled =
        |from: Vec2, way: Vec2| WALL_PROBES.iter().all(|&out| !ground.has_room(from + way * out, PROBE));
    let (front, back) = (centre - through * APPROACH, centre + through * APPROACH);
    ((WIDTHS[0]..=WIDTHS[1]).contains(&width)
        && is_walled(post, -across)
        && is_walled(other, across)
        && [front, back].iter().all(|&at| ground.has_room(at, LEAST_BODY))
        && ground.is_open(front, back, width / 2.0 - PROBE))
    .then_some(Choke { centre, through, width })
}
