//! Each watched gauge's values over the battle, gathered a little at a time.

use std::time::{Duration, Instant};

use skirmish_battle::live::{Live, Rerun};
use skirmish_trace::{Life, Recording, Tick};

use crate::gauges::{Gauge, Quantity, Sample};

/// How long one frame may spend on what lies beyond the cursor.
const ALLOWANCE: Duration = Duration::from_millis(6);
/// Ticks from one look at the clock to the next.
const STRIDE: Tick = 12;

#[derive(Default)]
pub struct Histories(Vec<Series>);

struct Series {
    gauge: Gauge,
    /// Only where the value changes.
    samples: Vec<Sample>,
    /// The first tick that has not been looked at.
    next: Tick,
    rerun: Rerun,
}

impl Histories {
    /// Its samples, and the tick that they reach to.
    pub fn of(&self, gauge: Gauge) -> (&[Sample], Tick) {
        let series = self.0.iter().find(|series| series.gauge == gauge);
        series.map_or((&[], 0), |series| (&series.samples, series.next.saturating_sub(1)))
    }

    /// Follows these gauges and no others: up to `needed` at once, and on for a moment. A live battle gives every
    /// think, and a trace those that it kept. Returns whether anything was added.
    pub fn follow(
        &mut self,
        gauges: &[Gauge],
        recording: &Recording,
        live: Option<&Live>,
        needed: Tick,
    ) -> bool {
        self.0.retain(|series| gauges.contains(&series.gauge));
        for &gauge in gauges {
            if self.0.iter().all(|series| series.gauge != gauge) {
                self.0.push(Series { gauge, samples: Vec::new(), next: 0, rerun: Rerun::default() });
            }
        }
        let (started, mut grew) = (Instant::now(), false);
        for series in &mut self.0 {
            let Some(unit) = recording.unit_index(series.gauge.unit) else { continue };
            while series.next <= recording.last_tick()
                && (series.next <= needed || started.elapsed() < ALLOWANCE)
            {
                series.extend(recording, live, unit, (series.next + STRIDE).min(recording.last_tick()));
                grew = true;
            }
        }
        grew
    }
}

impl Series {
    fn extend(&mut self, recording: &Recording, live: Option<&Live>, unit: usize, until: Tick) {
        let (from, quantity) = (std::mem::replace(&mut self.next, until + 1), self.gauge.quantity);
        let mut samples: Vec<Sample> = match (quantity, live) {
            (Quantity::Resource(it), _) => {
                (from..=until).map(|tick| (tick, it.read(recording, unit, tick))).collect()
            }
            (_, Some(live)) => {
                let thinks = live.thinks_until(&mut self.rerun, unit, until);
                thinks.iter().map(|think| (think.tick, quantity.in_think(think))).collect()
            }
            (_, None) => {
                let kept = recording.decisions(unit);
                let later = kept[kept.partition_point(|think| think.tick < from)..].iter();
                later
                    .take_while(|it| it.tick <= until)
                    .map(|think| (think.tick, quantity.in_think(think)))
                    .collect()
            }
        };
        let is_out = recording.unit_at(unit, until).is_none_or(|state| state.life != Life::Alive);
        if is_out && !matches!(quantity, Quantity::Resource(_)) {
            samples.push((until, None));
        }
        for sample in samples {
            if self.samples.last().and_then(|last| last.1) != sample.1 {
                self.samples.push(sample);
            }
        }
    }
}
