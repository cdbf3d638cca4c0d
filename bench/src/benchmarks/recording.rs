//! What recording costs.

use std::{
    convert::Infallible,
    hint::black_box,
    io,
    path::Path,
    time::{Duration, Instant},
};

use skirmish_battle::{
    Battle,
    record::{default_detail, record_battle},
};
use skirmish_trace::{Record, Writer};
use skirmish_worlds::World;

/// Each time is the best of this many, which leaves out what other processes took.
const ROUNDS: usize = 7;

/// The same battles, timed three ways.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecordingCost {
    pub unrecorded: Duration,
    /// Run, and recorded at the default detail to a compressed stream that is thrown away.
    pub recorded: Duration,
    /// Only serialising and compressing the same records, made beforehand.
    pub writing: Duration,
}

impl RecordingCost {
    pub fn measure(world: &World, seeds: std::ops::Range<u64>) -> Self {
        let mut cost = Self::default();
        for seed in seeds {
            let mut records = Vec::new();
            record(world, seed, |record| records.push(record));
            cost.unrecorded += best_time(|| {
                black_box(Battle::new(world, seed).finish());
            });
            cost.recorded += best_time(|| {
                let mut write = discarding_writer();
                record(world, seed, |record| write(&record));
            });
            cost.writing += best_time(|| records.iter().for_each(discarding_writer()));
        }
        cost
    }

    /// The time that recording adds, against only writing the records.
    pub fn ratio(&self) -> f64 {
        self.recorded.saturating_sub(self.unrecorded).div_duration_f64(self.writing)
    }
}

fn record(world: &World, seed: u64, mut sink: impl FnMut(Record)) {
    let Ok(()) = record_battle(&mut Battle::new(world, seed), default_detail(world), |record| {
        sink(record);
        Ok::<(), Infallible>(())
    });
}

fn discarding_writer() -> impl FnMut(&Record) {
    let mut writer = Writer::new(io::sink(), Path::new("discarded.zst")).expect("the level is valid");
    move |record| writer.write(record).expect("a sink takes anything")
}

fn best_time(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..ROUNDS).map(time).min().unwrap_or_default()
}
