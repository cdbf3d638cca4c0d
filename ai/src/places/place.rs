//! A scored place.

use skirmish_sim::Vec2;

/// Twelve directions, from +x round.
pub const COMPASS: [Vec2; 12] = {
    const COS_30: f32 = 0.866_025_4;
    const SIN_30: f32 = 0.5;
    let (c, s, v) = (COS_30, SIN_30, Vec2::new);
    [
        v(1.0, 0.0),
        v(c, s),
        v(s, c),
        v(0.0, 1.0),
        v(-s, c),
        v(-c, s),
        v(-1.0, 0.0),
        v(-c, -s),
        v(-s, -c),
        v(0.0, -1.0),
        v(s, -c),
        v(c, -s),
    ]
};

/// Somewhere to go, and how good it is.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Vec2,
    pub score: f32,
}

pub fn best(places: impl IntoIterator<Item = Place>) -> Option<Place> {
    places.into_iter().reduce(|best, place| if place.score > best.score { place } else { best })
}

/// From 1 for the place that it is already heading for, down to 0 at `within` from that.
pub fn persistence(heading: Option<Vec2>, at: Vec2, within: f32) -> f32 {
    heading.map_or(0.0, |heading| (1.0 - heading.distance(at) / within).max(0.0))
}
