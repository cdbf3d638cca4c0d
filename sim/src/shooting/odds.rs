//! The exact odds of a shot: the spread, integrated over the silhouette less what cover hides.

use glam::Vec2;
use smallvec::SmallVec;
use wide::f32x4;

use crate::{
    defs::Distribution,
    geometry::Footprint,
    shots::{Odds, ShotGeometry},
    state::Scene,
    terrain::SEAL,
};

/// How many strips a column is cut into where the odds change across it.
#[derive(Clone, Copy)]
enum Fineness {
    ForBrains = 1,
    Exact = 24,
}

impl Scene<'_> {
    pub fn odds(self, shot: &ShotGeometry) -> Odds {
        let regions = shot.outline.map_or(0, |outline| self.defs()[outline.silhouette].regions.len());
        let (mut regions, mut covered, mut shadow) = (vec![0.0; regions], 0.0, Vec::<[f32; 3]>::new());
        let reach = |region: usize, open, hidden| {
            regions[region] += open;
            covered += hidden;
        };
        self.integrate(shot, Fineness::Exact, reach, |left, right, top| match shadow.last_mut() {
            Some(last) if (last[1] - left).abs() < 1e-5 && (last[2] - top).abs() < 0.02 => last[1] = right,
            _ => shadow.push([left, right, top]),
        });
        Odds { regions, covered, shadow }
    }

    /// The same integral in fewer strips and with no allocation. A region may be reported several times,
    /// with a part of the chance that a round reaches it and a part of the chance that cover is in the way.
    pub fn rough_odds(self, shot: &ShotGeometry, reach: impl FnMut(usize, f32, f32)) {
        self.integrate(shot, Fineness::ForBrains, reach, |_, _, _| {});
    }

    fn integrate(
        self,
        shot: &ShotGeometry,
        fineness: Fineness,
        mut reach: impl FnMut(usize, f32, f32),
        mut shade: impl FnMut(f32, f32, f32),
    ) {
        let Some(outline) = shot.outline else { return };
        let columns = &self.book.columns[outline.silhouette.index()];
        let cover = Cover::between(self, shot, columns.half_width() * outline.scale.x);
        let spread =
            Spread { aim: shot.aim, radius: shot.radius.max(1e-5), shape: self.rules().spread_distribution };
        let separable = spread.shape == Distribution::Gaussian;
        let strips = if separable && cover.obstacles.is_empty() { 1 } else { fineness as usize };
        for column in &columns.0 {
            let (mut left, end) = (column.left * outline.scale.x, column.right * outline.scale.x);
            let width = (end - left) / strips as f32;
            while left < end - 1e-7 {
                // A strip ends where a shadow or the spread does, so that each is smooth within it.
                let breaks = cover.edges.iter().copied().chain(spread.edges());
                let right = breaks.filter(|&edge| edge > left + 1e-7).fold((left + width).min(end), f32::min);
                let middle = left.midpoint(right);
                let top = cover.top(shot, middle);
                if top > 0.0 {
                    let tallest = column.spans.last().map_or(0.0, |span| span.1 * outline.scale.y);
                    shade(left, right, top.min(tallest.max(3.0)));
                }
                let weight = spread.between(left, right);
                for &(low, high, region) in column.spans.iter().filter(|_| weight > 1e-7) {
                    // A round that would arrive below the ground never does.
                    let (low, high) = ((low * outline.scale.y).max(0.0), (high * outline.scale.y).max(0.0));
                    let shadow = if top <= low { low } else { top.min(high) };
                    let [under, over, hidden, _] = spread.upward(middle, [low, high, shadow, 0.0]);
                    reach(region, weight * (over - hidden), weight * (hidden - under));
                }
                if right <= left {
                    break;
                }
                left = right;
            }
        }
    }
}

/// Where rounds cross the target's plane.
struct Spread {
    aim: Vec2,
    radius: f32,
    shape: Distribution,
}

impl Spread {
    fn edges(&self) -> impl Iterator<Item = f32> {
        let steps = if self.shape == Distribution::Uniform { 0..17 } else { 0..0 };
        steps.map(|step| self.aim.x + self.radius * (step as f32 / 8.0 - 1.0))
    }

    /// The chance of crossing between two upright lines.
    #[inline]
    fn between(&self, left: f32, right: f32) -> f32 {
        let xs = (f32x4::from_array([left, right, 0.0, 0.0]) - self.aim.x) / self.radius;
        let in_disc = |x: f32| {
            let x = x.clamp(-1.0, 1.0);
            0.5 + (x * (1.0 - x * x).sqrt() + libm::asinf(x)) / std::f32::consts::PI
        };
        match self.shape {
            Distribution::Gaussian => {
                let [left, right, ..] = normal_below(2.0 * xs);
                right - left
            }
            Distribution::Uniform => in_disc(xs.to_array()[1]) - in_disc(xs.to_array()[0]),
        }
    }

    /// For a round that crosses at `x`, the chance of being below each of the heights.
    #[inline]
    fn upward(&self, x: f32, heights: [f32; 4]) -> [f32; 4] {
        let ys = (f32x4::from_array(heights) - self.aim.y) / self.radius;
        match self.shape {
            Distribution::Gaussian => normal_below(2.0 * ys),
            Distribution::Uniform => {
                let x = (x - self.aim.x) / self.radius;
                let half_chord = (1.0 - x * x).max(1e-12).sqrt();
                ys.to_array().map(|y| (0.5 + y / half_chord / 2.0).clamp(0.0, 1.0))
            }
        }
    }
}

/// The standard normal distribution function, to about 1e-6 (Abramowitz and Stegun 26.2.19). Brains need
/// this a hundred times for each shot that they weigh, which is too often for `erff`.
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
