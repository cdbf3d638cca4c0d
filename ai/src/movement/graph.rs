//! The visibility graph: places just clear of each corner, joined where a body can walk straight.

use petgraph::csr::Csr;
use skirmish_sim::{
    Vec2,
    geometry::Footprint,
    terrain::{FootprintIndex, Ground, Terrain},
};

/// How far clear of a corner a waypoint lies, beyond the body's radius.
const CLEARANCE: f32 = 0.004;
/// A shortest path only grazes a waypoint: it keeps within 22.5° of the outline there. This is a little
/// more than the sine of that.
const GRAZING: f32 = 0.39;
/// Up to this many waypoints, every pair is tried. Beyond, each is tried against about half as many.
const ALL_PAIRS: usize = 1200;
/// How many stepping stones lie along the longest link, so that each is linked in every direction.
const STONES_A_LINK: f32 = 2.5;
/// The most stepping stones in one row, whatever the arena's size.
const MOST_STONES: f32 = 1e4;
/// A wary graph has about this many stones in the open, no nearer each other than these metres.
const WARY_STONES: f32 = 400.0;
const WARY_SPACING: f32 = 2.0;
/// A goal with no room is reached this many of the body's radii away, and [`NEAR_METRES`] more.
const NEAR_RADII: f32 = 4.0;
const NEAR_METRES: f32 = 1.0;

/// How near a goal with no room a body of this radius has to get.
pub fn near_enough(radius: f32) -> f32 {
    NEAR_RADII * radius + NEAR_METRES
}

/// Where a walk to `goal` ends.
pub fn room_for(ground: Ground, goal: Vec2, radius: f32) -> Option<Vec2> {
    let room = |same_side| ground.room_near(goal, radius, near_enough(radius), same_side);
    room(true).or_else(|| room(false))
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub length: f32,
    /// Destructible cover is in the way for as long as it stands.
    pub conditional: bool,
}

#[derive(Debug)]
pub struct Graph {
    pub places: Vec<Vec2>,
    pub links: Csr<(), Link>,
    /// The places, as points.
    pub index: FootprintIndex,
    /// No link is longer.
    pub longest_link: f32,
    /// It has too many waypoints for each pair to be tried.
    pub is_large: bool,
}

impl Graph {
    /// A `wary` graph also crosses open ground every way, in short links, so that a path can bend round danger.
    pub fn new(terrain: &Terrain, radius: f32, wary: bool) -> Self {
        let lasting = terrain.razed();
        let fragile = lasting.contains(&0.0);
        let (intact, razed) = (Ground { terrain, durability: &[] }, Ground { terrain, durability: &lasting });

        // Each waypoint has the direction away from its wall, or zero in the open.
        let mut waypoints = corners(razed, radius);
        let mut longest_link = terrain.size.length();
        let (area, many) = (terrain.size.element_product(), waypoints.len() > ALL_PAIRS);
        if many {
            longest_link =
                (area / waypoints.len() as f32 * ALL_PAIRS as f32 / 2.0 / std::f32::consts::PI).sqrt();
        } else if wary {
            longest_link = STONES_A_LINK * (area / WARY_STONES).sqrt().max(WARY_SPACING);
            waypoints.iter_mut().for_each(|waypoint| waypoint.1 = Vec2::ZERO);
        }
        if many || wary {
            waypoints.extend(
                stepping_stones(terrain, radius, longest_link / STONES_A_LINK)
                    .filter(|stone| razed.has_room(stone.0, radius)),
            );
        }
        let index = FootprintIndex::new(
            waypoints.iter().map(|waypoint| Footprint::point(waypoint.0)).collect(),
            terrain.size,
        );

        let mut links = Vec::new();
        for (a, &(from, a_out)) in waypoints.iter().enumerate() {
            index.each_along(from, from, longest_link, |b, _| {
                let (to, b_out) = waypoints[b];
                let (offset, squared) = (to - from, from.distance_squared(to));
                let grazes = |out: Vec2| offset.dot(out) * offset.dot(out) <= GRAZING * GRAZING * squared;
                if b > a
                    && squared <= longest_link * longest_link
                    && grazes(a_out)
                    && grazes(b_out)
                    && razed.is_open(from, to, radius)
                {
                    let conditional =
                        fragile && !(intact.is_open(from, to, radius) && intact.is_open(to, from, radius));
                    let link = Link { length: squared.sqrt(), conditional };
                    links.extend([(a as u32, b as u32, link), (b as u32, a as u32, link)]);
                }
            });
        }
        links.sort_unstable_by_key(|link| (link.0, link.1));
        let mut graph =
            Csr::from_sorted_edges(&links).expect("the links are sorted, and each pair is listed once");
        while graph.node_count() < waypoints.len() {
            graph.add_node(());
        }
        Self {
            places: waypoints.iter().map(|waypoint| waypoint.0).collect(),
            links: graph,
            index,
            longest_link,
            is_large: many,
        }
    }
}

/// The waypoints of each corner that juts out and has room round it.
fn corners(razed: Ground, radius: f32) -> Vec<(Vec2, Vec2)> {
    let index = &razed.terrain.index;
    let is_solid = |point: Vec2| {
        index.any_along(point, point, 0.0, |each, footprint| razed.stands(each) && footprint.contains(point))
    };
    let is_open = |from, to| razed.has_room(from, radius) && razed.is_open(from, to, radius);
    (index.footprints().iter())
        .flat_map(|footprint| footprint.ways_round(radius + CLEARANCE, is_solid, is_open))
        .filter(|&(place, _)| razed.has_room(place, radius))
        .collect()
}

/// Waypoints along long walls and across open ground, so that short links still join everything.
fn stepping_stones(terrain: &Terrain, radius: f32, spacing: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let between = move |length: f32| {
        let count = (length / spacing).min(MOST_STONES) as u32;
        (1..=count).map(move |step| step as f32 / (count + 1) as f32)
    };
    let open = between(terrain.size.x)
        .flat_map(move |x| between(terrain.size.y).map(move |y| Vec2::new(x, y) * terrain.size));
    let walls = (terrain.index.footprints().iter())
        .flat_map(move |footprint| footprint.sides(radius + CLEARANCE))
        .flat_map(move |(a, b)| between(a.distance(b)).map(move |share| a.lerp(b, share)));
    open.chain(walls).map(|place| (place, Vec2::ZERO))
}
