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
    pub fn is_met_by(&self, figure: f64) -> bool {
        (figure - self.value).abs() <= self.tolerance + self.value * 1e-9
    }

    fn is_ruled_out_by(&self, estimate: Estimate) -> bool {
        estimate.low > self.value + self.tolerance || estimate.high < self.value - self.tolerance
    }
}

/// Hears of each value once it has been measured, and whether that was on fresh seeds.
pub(super) type Listener<'a> = &'a dyn Fn(Probe, bool);

pub(super) struct Search<'a> {
    pub goal: Goal,
    /// How well the figure has to be known at a value that might fit.
    pub margin: f64,
    pub range: [f64; 2],
    pub whole: bool,
    /// The most seeds for one value.
    pub seeds: Seeds,
    pub experiment: &'a dyn Fn(f64) -> Result<Experiment, Mistake>,
    pub progress: &'a Progress,
    pub listener: Listener<'a>,
    /// In rising order.
    pub probes: Vec<Probe>,
}

const FIRST_LOOK: u64 = 100;
const GRID: usize = 9;
/// About as many values as a bisection has to measure in full.
const CLOSE_LOOKS: u64 = 4;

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
        self.goal.is_met_by(probe.estimate.value)
    }

    /// Runs until the figure is known to the margin, or (if `hasty`) known not to fit.
    fn measure(&self, at: f64, seeds: Seeds, hasty: bool) -> Result<(Probe, Batch), Mistake> {
        let experiment = (self.experiment)(at)?;
        let (mut batch, mut runs) = (experiment.batch(), FIRST_LOOK);
        loop {
            experiment.top_up(&mut batch, seeds.take(runs), self.progress);
            let probe = Probe { at, estimate: estimate(&batch, RISK), runs: batch.sums.runs };
            let wide_of_it = hasty && self.goal.is_ruled_out_by(estimate(&batch, RISK / 5.0));
            if wide_of_it
                || probe.estimate.margin() <= self.margin
                || runs >= seeds.count
                || self.progress.is_stopped()
            {
                return Ok((probe, batch));
            }
            runs += runs / 2;
        }
    }

    /// Measures a value on seeds that the search never saw, since the search favours one that was lucky.
    pub fn confirm(&self, at: f64, fresh: Seeds) -> Result<Batch, Mistake> {
        let (probe, batch) = self.measure(at, fresh, false)?;
        if !self.progress.is_stopped() {
            self.progress.expect(0);
            (self.listener)(probe, true);
        }
        Ok(batch)
    }

    fn probe(&mut self, at: f64) -> Result<Probe, Mistake> {
        if let Some(&known) = self.probes.iter().find(|probe| probe.at == at) {
            return Ok(known);
        }
        let (probe, _) = self.measure(at, self.seeds, true)?;
        if !self.progress.is_stopped() {
            self.probes.insert(self.probes.partition_point(|earlier| earlier.at < at), probe);
            self.progress.expect(self.battles_left());
            (self.listener)(probe, false);
        }
        Ok(probe)
    }

    /// A guess: the rest of the grid, the rest of a bisection, and the confirmation.
    fn battles_left(&self) -> u64 {
        // A margin shrinks with the root of the battles.
        let needed = |probe: &Probe| probe.runs as f64 * (probe.estimate.margin() / self.margin).powi(2);
        let in_full =
            (self.probes.iter().map(needed).fold(0.0, f64::max) as u64).max(FIRST_LOOK).min(self.seeds.count);
        let close =
            self.probes.iter().filter(|probe| !self.goal.is_ruled_out_by(probe.estimate)).count() as u64;
        GRID.saturating_sub(self.probes.len()) as u64 * FIRST_LOOK.min(self.seeds.count)
            + (CLOSE_LOOKS.saturating_sub(close).max(1) + 1) * in_full
    }

    /// Halves the margin, and forgets the values that might fit, so that they are measured again. Returns whether
    /// more battles could say anything new.
    pub fn sharpen(&mut self) -> bool {
        let (goal, known) = (&self.goal, self.probes.len());
        self.margin /= 2.0;
        self.probes.retain(|probe| {
            goal.is_ruled_out_by(probe.estimate)
                || probe.estimate.margin() <= self.margin
                || probe.runs >= self.seeds.count
        });
        self.probes.len() < known
    }

    /// The clearest rise and the clearest fall, each from a lower value to a higher, if there are both.
    pub fn turns(&self) -> Option<[[Probe; 2]; 2]> {
        let pairs = || {
            let starts = self.probes.iter().enumerate();
            starts.flat_map(|(index, &a)| self.probes[index + 1..].iter().map(move |&b| [a, b]))
        };
        let clearest = |lower: usize| {
            let gap = |pair: &[Probe; 2]| pair[1 - lower].estimate.low - pair[lower].estimate.high;
            pairs().filter(|pair| gap(pair) > 0.0).max_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        Some([clearest(0)?, clearest(1)?])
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
