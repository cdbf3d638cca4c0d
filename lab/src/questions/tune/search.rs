//! Finding where a noisy figure crosses its target. Every value is tried on the same seeds.

use crate::{
    batch::{Batch, Experiment},
    questions::{Mistake, Progress, Seeds, vary::spaced},
    stats::{Estimate, RISK},
};

/// What is sought.
pub(super) struct Goal {
    pub value: f64,
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub at: f64,
    pub estimate: Estimate,
    pub runs: u64,
}

/// What lies between two values on opposite sides of the target.
pub(super) struct Crossing {
    pub fit: Option<Probe>,
    /// Neighbouring values between which the figure leaps over the target. One of them may still just fit.
    pub jump: Option<[Probe; 2]>,
}

impl Goal {
    /// The search favours a value that was lucky, so fresh seeds must agree with the target by themselves,
    /// and all the battles together must be within the tolerance.
    pub fn is_confirmed(&self, sought: Probe, fresh: Probe) -> bool {
        let total = |probe: Probe| probe.estimate.value * probe.runs as f64;
        let pooled = (total(sought) + total(fresh)) / (sought.runs + fresh.runs) as f64;
        let agrees = fresh.estimate.low <= self.value + self.tolerance
            && fresh.estimate.high >= self.value - self.tolerance;
        agrees && (pooled - self.value).abs() <= self.tolerance + self.value * 1e-9
    }
}

pub(super) struct Search<'a> {
    pub goal: Goal,
    pub range: [f64; 2],
    pub whole: bool,
    /// The most seeds for one value.
    pub seeds: Seeds,
    pub experiment: &'a dyn Fn(f64) -> Result<Experiment, Mistake>,
    pub progress: &'a Progress,
    /// In rising order.
    pub probes: Vec<Probe>,
}

const FIRST_LOOK: u64 = 100;
const GRID: usize = 9;

/// The share of the range below which two values count as neighbours.
const RESOLUTION: f64 = 1e-3;

/// A share of nothing counts as none, as it does in a test.
pub(super) fn estimate(batch: &Batch, risk: f64) -> Estimate {
    batch.reading(0).estimate(risk).unwrap_or(Estimate::around(batch.labels[0].unmeasured, 0.0))
}

impl Search<'_> {
    pub fn miss(&self, probe: Probe) -> f64 {
        (probe.estimate.value - self.goal.value).abs()
    }

    pub fn fits(&self, probe: Probe) -> bool {
        self.miss(probe) <= self.goal.tolerance
    }

    /// Runs until the figure is known to the tolerance, or (if `hasty`) known not to fit.
    pub fn measure(&self, at: f64, seeds: Seeds, hasty: bool) -> Result<Batch, Mistake> {
        let experiment = (self.experiment)(at)?;
        let (mut batch, mut runs) = (experiment.batch(), FIRST_LOOK);
        loop {
            experiment.top_up(&mut batch, seeds.take(runs), self.progress);
            let (rough, Goal { value, tolerance }) = (estimate(&batch, RISK / 5.0), &self.goal);
            let wide_of_it = hasty && (rough.low > value + tolerance || rough.high < value - tolerance);
            if wide_of_it
                || estimate(&batch, RISK).margin() <= *tolerance
                || runs >= seeds.count
                || self.progress.is_stopped()
            {
                return Ok(batch);
            }
            runs += runs / 2;
        }
    }

    fn probe(&mut self, at: f64) -> Result<Probe, Mistake> {
        let batch = self.measure(at, self.seeds, true)?;
        let probe = Probe { at, estimate: estimate(&batch, RISK), runs: batch.sums.runs };
        if !self.progress.is_stopped() {
            self.probes.insert(self.probes.partition_point(|earlier| earlier.at < at), probe);
        }
        Ok(probe)
    }

    /// Tries a grid, since the figure need not rise or fall steadily. Returns the pairs of neighbours that
    /// the target lies between, and each value that fits as a pair with itself.
    pub fn survey(&mut self) -> Result<Vec<[Probe; 2]>, Mistake> {
        for at in spaced(self.range[0], self.range[1], GRID, self.whole) {
            self.probe(at)?;
        }
        let crossed = self
            .probes
            .windows(2)
            .map(|pair| [pair[0], pair[1]])
            .filter(|&[a, b]| self.is_over(a) != self.is_over(b));
        let mut leads: Vec<_> = crossed.collect();
        let is_end =
            |probe: &Probe, leads: &[[Probe; 2]]| leads.iter().flatten().any(|end| end.at == probe.at);
        let lone: Vec<_> =
            self.probes.iter().filter(|probe| self.fits(**probe) && !is_end(probe, &leads)).collect();
        leads.extend(lone.into_iter().map(|&probe| [probe; 2]));
        Ok(leads)
    }

    fn is_over(&self, probe: Probe) -> bool {
        probe.estimate.value > self.goal.value
    }

    /// A round number near the middle of two values, if they are not neighbours.
    fn between(&self, a: f64, b: f64) -> Option<f64> {
        let (middle, gap) = ((a + b) / 2.0, (a - b).abs());
        if self.progress.is_stopped()
            || gap <= if self.whole { 1.0 } else { (self.range[1] - self.range[0]) * RESOLUTION }
        {
            return None;
        }
        let rounded = (0..17).filter_map(|digits| format!("{middle:.digits$e}").parse::<f64>().ok());
        let round = rounded.into_iter().find(|value| (value - middle).abs() <= gap * 0.15).unwrap_or(middle);
        Some(if self.whole { round.round() } else { round }).filter(|value| *value != a && *value != b)
    }

    /// Bisects. It aims for half the tolerance, to leave room for the luck of the seeds.
    pub fn narrow(&mut self, mut ends: [Probe; 2]) -> Result<Crossing, Mistake> {
        loop {
            let best = if self.miss(ends[0]) <= self.miss(ends[1]) { ends[0] } else { ends[1] };
            let Some(at) =
                self.between(ends[0].at, ends[1].at).filter(|_| self.miss(best) > self.goal.tolerance / 2.0)
            else {
                let leaps = self.miss(best) > self.goal.tolerance / 2.0 && ends[0].at != ends[1].at;
                return Ok(Crossing { fit: self.fits(best).then_some(best), jump: leaps.then_some(ends) });
            };
            let probe = self.probe(at)?;
            ends[usize::from(self.is_over(probe) != self.is_over(ends[0]))] = probe;
        }
    }

    /// Other values that fit, as far as can be found to each side of one that does.
    pub fn edges(&mut self, fit: Probe) -> Result<Vec<Probe>, Mistake> {
        let misfits = || self.probes.iter().filter(|probe| !self.fits(**probe)).map(|probe| probe.at);
        let limits = [misfits().rfind(|at| *at < fit.at), misfits().find(|at| *at > fit.at)];
        let mut edges = Vec::new();
        for mut outside in limits.into_iter().flatten() {
            let mut inside = fit;
            for _ in 0..5 {
                let Some(at) = self.between(inside.at, outside) else { break };
                match self.probe(at)? {
                    probe if self.fits(probe) => inside = probe,
                    _ => outside = at,
                }
            }
            edges.push(inside);
        }
        Ok(edges)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lucky_search_is_not_confirmed_by_an_interval_that_only_grazes_the_tolerance() {
        let probe = |value| Probe { at: 0.0, estimate: Estimate::around(value, 0.02), runs: 2500 };
        let goal = Goal { value: 0.5, tolerance: 0.02 };
        assert!(!goal.is_confirmed(probe(0.482), probe(0.461)));
        assert!(goal.is_confirmed(probe(0.495), probe(0.475)));
    }
}
