//! The exact odds of a shot: the spread, integrated over the silhouette less what cover hides.

use glam::Vec2;
use smallvec::SmallVec;
use wide::f32x4;

use crate::{
    columns::Columns,
    defs::Distribution,
    geometry::Footprint,
    measures::{greater, lesser},
    shots::{Odds, Outline, ShotGeometry},
    state::Scene,
    terrain::SEAL,
};

/// How many strips a column is cut into where the odds change across it.
#[derive(Clone, Copy)]
enum Fineness {
    ForBrains = 1,
    Exact = 24,
}

/// The chance of a hit on each region of a silhouette.
pub type RegionOdds = SmallVec<[f32; 32]>;

impl<'a> Scene<'a> {
    pub fn odds(self, shot: &ShotGeometry) -> Odds {
        let Some(outline) = shot.outline else { return Odds::default() };
        let (mut view, mut shadow) = (self.view(shot, outline, Fineness::Exact), Vec::<[f32; 3]>::new());
        for &Strip { left, right, top, column } in view.strips.iter().filter(|strip| strip.top > 0.0) {
            let tallest = view.spans(column).last().map_or(0.0, |span| view.height(span.1));
            let top = top.min(tallest.max(3.0));
            match shadow.last_mut() {
                Some(last) if (last[1] - left).abs() < 1e-5 && (last[2] - top).abs() < 0.02 => {
                    last[1] = right
                }
                _ => shadow.push([left, right, top]),
            }
        }
        let regions = view.odds(shot.aim, shot.radius).to_vec();
        view.strips.iter_mut().for_each(|strip| strip.top = 0.0);
        let covered =
            view.odds(shot.aim, shot.radius).iter().zip(&regions).map(|(all, open)| all - open).sum();
        Odds { regions, covered, shadow }
    }

    /// What shows of a shot's target, in few strips.
    pub fn rough_view(self, shot: &ShotGeometry, outline: Outline) -> View<'a> {
        self.view(shot, outline, Fineness::ForBrains)
    }

    fn view(self, shot: &ShotGeometry, outline: Outline, fineness: Fineness) -> View<'a> {
        let (columns, shape) =
            (&self.book.columns[outline.silhouette.index()], self.rules().spread_distribution);
        let cover = Cover::between(self, shot, columns.half_width * outline.scale.x);
        let is_even = shape == Distribution::Gaussian && cover.obstacles.is_empty();
        let regions = self.defs()[outline.silhouette].regions.len();
        let mut view = View { columns, regions, stature: outline.scale.y, shape, strips: SmallVec::new() };
        for (column, index) in columns.list.iter().zip(0..) {
            let (mut left, end) = (column.left * outline.scale.x, column.right * outline.scale.x);
            let width = (end - left) / if is_even { 1.0 } else { fineness as u8 as f32 };
            while left < end - SLIVER {
                // A strip ends where a shadow does, so that this is smooth within it.
                let right = next_edge(cover.edges.iter().copied(), left, lesser(left + width, end));
                view.strips.push(Strip {
                    left,
                    right,
                    top: cover.top(shot, left.midpoint(right)),
                    column: index,
                });
                if right <= left {
                    break;
                }
                left = right;
            }
        }
        view
    }
}

/// Metres under which a strip has no width.
const SLIVER: f32 = 1e-7;

/// The first of some edges to the right of `left`, or else `end`.
fn next_edge(edges: impl Iterator<Item = f32>, left: f32, end: f32) -> f32 {
    edges.filter(|&edge| edge > left + SLIVER).fold(end, lesser)
}

/// What shows of a body from one muzzle. It is the same for every attack and aim, so they can share it.
pub struct View<'a> {
    columns: &'a Columns,
    regions: usize,
    /// What the silhouette's heights are multiplied by.
    stature: f32,
    shape: Distribution,
    /// From left to right.
    strips: SmallVec<[Strip; 96]>,
}

#[derive(Clone, Copy)]
struct Strip {
    left: f32,
    right: f32,
    /// The height below which a round strikes cover.
    top: f32,
    /// An index in the list of columns.
    column: u32,
}

impl View<'_> {
    /// For rounds that cross the target's plane within a ring of this radius round `aim`.
    pub fn odds(&self, aim: Vec2, radius: f32) -> RegionOdds {
        let (mut odds, radius) = (RegionOdds::from_elem(0.0, self.regions), radius.max(1e-5));
        match self.shape {
            Distribution::Gaussian => self.add_gaussian(aim, radius, &mut odds),
            Distribution::Uniform => self.add_uniform(aim, radius, &mut odds),
        }
        odds
    }

    #[inline]
    fn spans(&self, column: u32) -> &[(usize, usize, usize)] {
        &self.columns.list[column as usize].spans
    }

    /// A round that would arrive below the ground never does.
    #[inline]
    fn height(&self, index: usize) -> f32 {
        greater(self.columns.heights[index] * self.stature, 0.0)
    }

    /// How high a round goes does not depend on how wide, so each height is looked up once for all the strips.
    fn add_gaussian(&self, aim: Vec2, radius: f32, odds: &mut [f32]) {
        let below =
            |edges: [f32; 4], centre: f32| normal_below((f32x4::from_array(edges) - centre) * (2.0 / radius));
        let count = self.columns.heights.len();
        let fours = (0..count.div_ceil(4))
            .map(|four| std::array::from_fn(|lane| self.height((4 * four + lane).min(count - 1))));
        let under: SmallVec<[[f32; 4]; 8]> = fours.map(|heights| below(heights, aim.y)).collect();
        let under = under.as_flattened();
        let mut to_the_left = self.strips.first().map_or(0.0, |strip| below([strip.left; 4], aim.x)[0]);
        for strips in self.strips.chunks(4) {
            let four =
                |part: fn(&Strip) -> f32| std::array::from_fn(|lane| strips.get(lane).map_or(0.0, part));
            let (ends, hidden) = (below(four(|it| it.right), aim.x), below(four(|it| it.top), aim.y));
            for ((strip, end), hidden) in strips.iter().zip(ends).zip(hidden) {
                let weight = end - std::mem::replace(&mut to_the_left, end);
                for &(low, high, region) in self.spans(strip.column) {
                    odds[region] += weight * greater(under[high] - greater(under[low], hidden), 0.0);
                }
            }
        }
    }

    /// The disc is taken in upright slices, within each of which it is as tall as at the middle.
    fn add_uniform(&self, aim: Vec2, radius: f32, odds: &mut [f32]) {
        let slices = (0..17).map(|step| aim.x + radius * (step as f32 / 8.0 - 1.0));
        let to_the_left = |x: f32| {
            let x = ((x - aim.x) / radius).clamp(-1.0, 1.0);
            0.5 + (x * (1.0 - x * x).sqrt() + libm::asinf(x)) / std::f32::consts::PI
        };
        for strip in &self.strips {
            let mut left = strip.left;
            while left < strip.right {
                let right = next_edge(slices.clone(), left, strip.right);
                let (weight, x) =
                    (to_the_left(right) - to_the_left(left), (left.midpoint(right) - aim.x) / radius);
                let chord = 2.0 * radius * (1.0 - x * x).max(1e-12).sqrt();
                let under = |y: f32| (0.5 + (y.max(strip.top) - aim.y) / chord).clamp(0.0, 1.0);
                for &(low, high, region) in self.spans(strip.column) {
                    odds[region] += weight * (under(self.height(high)) - under(self.height(low)));
                }
                left = right;
            }
        }
    }
}

/// The standard normal distribution function, to about 1e-6 (Abramowitz and Stegun 26.2.19). Brains need
/// this dozens of times for each shot that they weigh, which is too often for `erff`.
#[inline]
fn normal_below(deviations: f32x4) -> [f32; 4] {
    const TERMS: [f32; 7] =
        [5.383e-6, 4.889_06e-5, 3.800_36e-5, 3.277_626_3e-3, 2.114_100_6e-2, 4.986_734_7e-2, 1.0];
    let x = deviations.abs().fast_min(f32x4::splat(8.0));
    let base = TERMS[1..].iter().fold(f32x4::splat(TERMS[0]), |sum, &term| sum * x + term);
    let tail = 0.5 / (0..4).fold(base, |power, _| power * power);
    deviations.simd_lt(f32x4::ZERO).select(tail, 1.0 - tail).to_array()
}

/// The obstacles between a muzzle and a silhouette. Only in a thicket of them does it allocate.
struct Cover<'a> {
    /// Each with its height.
    obstacles: SmallVec<[(&'a Footprint, f32); 16]>,
    /// Where the edges of their shadows fall on the target's plane.
    edges: SmallVec<[f32; 64]>,
    right: Vec2,
}

impl<'a> Cover<'a> {
    fn between(scene: Scene<'a>, shot: &ShotGeometry, half_width: f32) -> Self {
        let (ground, reach) = (scene.ground(), shot.to - shot.from);
        let axis = reach.normalize_or(Vec2::X);
        let mut cover = Self { obstacles: SmallVec::new(), edges: SmallVec::new(), right: -axis.perp() };
        ground.terrain.index.each_along(shot.from, shot.to, half_width, |index, _| {
            let footprint = &ground.terrain.index.footprints()[index];
            let Some(height) = ground.height(index) else { return };
            if footprint.first_passage(shot.from, reach, SEAL + half_width).is_some()
                && !cover.obstacles.iter().any(|known| std::ptr::eq(known.0, footprint))
            {
                cover.obstacles.push((footprint, height));
                footprint.each_grazing_point(shot.from, SEAL, |point| {
                    let to = point - shot.from;
                    let edge = to.dot(cover.right) * reach.length() / to.dot(axis);
                    if to.dot(axis) > 1e-4 && edge.abs() < half_width {
                        cover.edges.push(edge);
                    }
                });
            }
        });
        cover
    }

    /// The height in the target's plane below which a round that crosses at `x` strikes cover.
    #[inline]
    fn top(&self, shot: &ShotGeometry, x: f32) -> f32 {
        let reach = shot.to + self.right * x - shot.from;
        self.obstacles.iter().fold(0.0, |top, &(footprint, height)| {
            let clearing = |share: f32| shot.muzzle_height + (height - shot.muzzle_height) / share.max(1e-6);
            footprint
                .clip(shot.from, reach, SEAL)
                .map_or(top, |(enter, leave)| clearing(enter).max(clearing(leave)).max(top))
        })
    }
}
