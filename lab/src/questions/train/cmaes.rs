//! CMA-ES in the unit cube, as in Hansen's tutorial, with a Cholesky factor in place of eigenvectors.
//!
//! The `cmaes` crate cannot save its state, and its results depend on the platform's maths. This is plain data, and
//! draws from a key, so a search goes on from a checkpoint exactly as it would have.

use serde::{Deserialize, Serialize};

use crate::stats::scramble;

/// The first step size, as a share of each range: wide enough to reach both ends from the middle.
const FIRST_STEP: f64 = 0.25;
/// With a wider spread than this, most candidates would lie on the cube's faces.
const WIDEST: f64 = 0.5;
/// What the step grows by after a generation that could not be told apart.
const FLAT_GROWTH: f64 = 1.3;

pub type Point = Vec<f64>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strategy {
    mean: Point,
    step: f64,
    covariance: Vec<Vec<f64>>,
    step_path: Vec<f64>,
    shape_path: Vec<f64>,
    updates: u32,
}

/// Twice the usual number, since battles are noisy.
pub fn usual_population(dimensions: usize) -> usize {
    2 * (4 + (3.0 * libm::log(dimensions as f64)) as usize)
}

impl Strategy {
    pub fn new(mean: Point) -> Self {
        let size = mean.len();
        let row = |at| (0..size).map(|column| f64::from(column == at)).collect();
        Self {
            mean,
            step: FIRST_STEP,
            covariance: (0..size).map(row).collect(),
            step_path: vec![0.0; size],
            shape_path: vec![0.0; size],
            updates: 0,
        }
    }

    /// Its estimate of the best point. Under noise that is usually better than the best candidate, which was lucky.
    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// Whether it can search this many values: a state that was read from a file may be anything.
    pub fn has_dimensions(&self, size: usize) -> bool {
        let mut rows = [&self.mean, &self.step_path, &self.shape_path].into_iter().chain(&self.covariance);
        self.covariance.len() == size && self.step > 0.0 && rows.all(|row| row.len() == size)
    }

    /// The standard deviation of the value that is least settled.
    pub fn spread(&self) -> f64 {
        let variances = self.covariance.iter().enumerate().map(|(at, row)| row[at]);
        self.step * variances.fold(0.0, f64::max).sqrt()
    }

    /// Candidates inside the cube. The same key gives the same ones.
    pub fn sample(&self, key: u64, count: usize) -> Vec<Point> {
        let factor = cholesky(&self.covariance);
        let candidate = |number: usize| {
            let key = scramble(key ^ scramble(number as u64));
            let draws: Vec<_> = (0..self.mean.len()).map(|at| normal(key.wrapping_add(at as u64))).collect();
            let place =
                |(mean, row): (&f64, &Vec<f64>)| (mean + self.step * dot(row, &draws)).clamp(0.0, 1.0);
            self.mean.iter().zip(&factor).map(place).collect()
        };
        (0..count).map(candidate).collect()
    }

    /// Looks further afield.
    pub fn widen(&mut self) {
        self.step *= FLAT_GROWTH.min(WIDEST / self.spread());
    }

    /// Moves toward the better half of a generation, which is given best first.
    pub fn learn(&mut self, ranked: &[&Point]) {
        let rates = Rates::new(self.mean.len(), ranked.len());
        let factor = cholesky(&self.covariance);
        let moves: Vec<_> =
            ranked[..rates.weights.len()].iter().map(|point| self.move_to(point, &factor)).collect();
        let average =
            |at: usize| moves.iter().zip(&rates.weights).map(|(step, weight)| step[at] * weight).sum();
        let shift: Vec<f64> = (0..self.mean.len()).map(average).collect();
        self.mean.iter_mut().zip(&shift).for_each(|(mean, shift)| *mean += self.step * shift);
        self.updates += 1;

        follow(&mut self.step_path, &solve(&factor, &shift), rates.step_path, rates.parents);
        let stride = dot(&self.step_path, &self.step_path).sqrt() / rates.random_stride;
        let warmed_up = (1.0 - libm::pow(1.0 - rates.step_path, 2.0 * f64::from(self.updates))).sqrt();
        // While the step is still far too small, a long path says nothing about the shape.
        let steady = f64::from(stride / warmed_up < 1.4 + 2.0 / (self.mean.len() + 1) as f64);
        follow(&mut self.shape_path, &shift, rates.shape_path, rates.parents * steady);

        let unlearnt = (1.0 - steady) * rates.shape_path * (2.0 - rates.shape_path);
        let kept = 1.0 - rates.rank_one * (1.0 - unlearnt) - rates.rank_many;
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, cell) in row.iter_mut().enumerate() {
                let scatter: f64 =
                    moves.iter().zip(&rates.weights).map(|(step, weight)| weight * step[i] * step[j]).sum();
                *cell = kept * *cell
                    + rates.rank_one * self.shape_path[i] * self.shape_path[j]
                    + rates.rank_many * scatter;
            }
        }
        self.step *= libm::exp((rates.step_path / rates.damping * (stride - 1.0)).min(1.0));
        self.step *= (WIDEST / self.spread()).min(1.0);
    }

    /// The way to a candidate, in steps. Being pulled into the cube can make it one that would never be drawn,
    /// which must not throw the shape.
    fn move_to(&self, point: &[f64], factor: &[Vec<f64>]) -> Vec<f64> {
        let way: Vec<_> = point.iter().zip(&self.mean).map(|(to, from)| (to - from) / self.step).collect();
        let (size, drawn) = (way.len() as f64, solve(factor, &way));
        let scale = ((size.sqrt() + 2.0 * size / (size + 2.0)) / dot(&drawn, &drawn).sqrt()).min(1.0);
        way.iter().map(|part| part * scale).collect()
    }
}

/// The standard settings for a number of values and of candidates.
struct Rates {
    weights: Vec<f64>,
    /// How many equal parents the weights are worth.
    parents: f64,
    step_path: f64,
    damping: f64,
    shape_path: f64,
    rank_one: f64,
    rank_many: f64,
    /// The expected length of a standard normal vector.
    random_stride: f64,
}

impl Rates {
    fn new(dimensions: usize, population: usize) -> Self {
        let (n, half) = (dimensions as f64, population / 2);
        let raw: Vec<_> = (1..=half).map(|rank| libm::log((half as f64 + 0.5) / rank as f64)).collect();
        let total: f64 = raw.iter().sum();
        let weights: Vec<_> = raw.iter().map(|weight| weight / total).collect();
        let parents = 1.0 / dot(&weights, &weights);
        let step_path = (parents + 2.0) / (n + parents + 5.0);
        let rank_one = 2.0 / ((n + 1.3) * (n + 1.3) + parents);
        let rank_many = 2.0 * (parents - 2.0 + 1.0 / parents) / ((n + 2.0) * (n + 2.0) + parents);
        Self {
            weights,
            parents,
            step_path,
            damping: 1.0 + step_path + 2.0 * (((parents - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0),
            shape_path: (4.0 + parents / n) / (n + 4.0 + 2.0 * parents / n),
            rank_one,
            rank_many: rank_many.min(1.0 - rank_one),
            random_stride: n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n)),
        }
    }
}

/// Lets a path fade, and adds the latest shift to it.
fn follow(path: &mut [f64], shift: &[f64], rate: f64, parents: f64) {
    let gain = (rate * (2.0 - rate) * parents).sqrt();
    path.iter_mut().zip(shift).for_each(|(path, shift)| *path = (1.0 - rate) * *path + gain * shift);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The lower triangle whose product with its transpose is `matrix`.
fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    /// Rounding can leave a direction that has settled with no variance at all.
    const LEAST_VARIANCE: f64 = 1e-20;
    let mut factor: Vec<Vec<f64>> = Vec::with_capacity(matrix.len());
    for (at, given) in matrix.iter().enumerate() {
        let mut row = Vec::with_capacity(at + 1);
        for (column, above) in factor.iter().enumerate() {
            row.push((given[column] - dot(&row, above)) / above[column]);
        }
        row.push((given[at] - dot(&row, &row)).max(LEAST_VARIANCE).sqrt());
        factor.push(row);
    }
    factor
}

/// The vector that `factor` turns into `product`.
fn solve(factor: &[Vec<f64>], product: &[f64]) -> Vec<f64> {
    let mut found = Vec::with_capacity(product.len());
    for (at, row) in factor.iter().enumerate() {
        found.push((product[at] - dot(row, &found)) / row[at]);
    }
    found
}

/// A standard normal number, by the Box-Muller transform.
fn normal(key: u64) -> f64 {
    let uniform = |bits: u64| ((bits >> 11) + 1) as f64 / (1u64 << 53) as f64;
    let (first, second) = (scramble(key), scramble(scramble(key)));
    (-2.0 * libm::log(uniform(first))).sqrt() * libm::cos(std::f64::consts::TAU * uniform(second))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimised(size: usize, generations: u64, loss: impl Fn(&[f64]) -> f64) -> Strategy {
        let mut strategy = Strategy::new(vec![0.9; size]);
        for generation in 0..generations {
            let mut points = strategy.sample(scramble(generation), usual_population(size));
            points.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
            strategy.learn(&points.iter().collect::<Vec<_>>());
        }
        strategy
    }

    #[test]
    fn it_follows_a_narrow_slanting_valley_to_its_lowest_point() {
        let valley = |point: &[f64]| {
            let across: f64 = point.windows(2).map(|pair| (pair[0] - pair[1]).powi(2)).sum();
            1e4 * across + (point.iter().sum::<f64>() / 6.0 - 0.3).powi(2)
        };
        let found = minimised(6, 150, valley);
        assert!(found.mean.iter().all(|value| (value - 0.3).abs() < 1e-3), "{:?}", found.mean);
        assert!(found.spread() < 1e-3);
    }

    #[test]
    fn it_finds_a_best_point_in_a_corner_of_the_cube() {
        let found = minimised(4, 40, |point| point[0] - point[1] + point[2] - point[3]);
        let mut pairs = found.mean.iter().zip([0.0, 1.0, 0.0, 1.0]);
        assert!(pairs.all(|(value, best)| (value - best).abs() < 1e-3), "{:?}", found.mean);
    }
}
