//! Many battles of one world, run in the background, and what they say of its odds.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use skirmish_battle::{Battle, odds::wilson, record::Translator};
use skirmish_trace::{Name, Outcome};
use skirmish_worlds::World;

/// The seeds are from 1 to this, as for `skirmish run --runs 200`.
pub const RUNS: usize = 200;
/// Standard errors either side of a 95% interval.
const Z: f32 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// An alliance goes by its first team.
    Won(Name),
    Draw,
    OutOfTime,
}

/// A share, and the ends of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f32,
    pub low: f32,
    pub high: f32,
}

/// It stops when it is dropped.
pub struct Trial(Arc<Shared>);

struct Shared {
    world: World,
    endings: [OnceLock<Ending>; RUNS],
    next: AtomicUsize,
    stopped: AtomicBool,
}

impl Trial {
    pub fn start(world: World) -> Self {
        let endings = std::array::from_fn(|_| OnceLock::new());
        let shared = Arc::new(Shared { world, endings, next: 0.into(), stopped: false.into() });
        // One core is left for the window.
        for _ in 1..thread::available_parallelism().map_or(2, |cores| cores.get().max(2)) {
            let shared = shared.clone();
            thread::spawn(move || shared.work());
        }
        Self(shared)
    }

    pub fn world(&self) -> &World {
        &self.0.world
    }

    /// Each seed, and how its battle ended if it has.
    pub fn endings(&self) -> impl Iterator<Item = (u64, Option<Ending>)> {
        (1..).zip(self.0.endings.iter().map(|ending| ending.get().copied()))
    }

    pub fn finished(&self) -> usize {
        self.endings().filter(|(_, ending)| ending.is_some()).count()
    }

    /// How often battles have ended so.
    pub fn rate(&self, ending: Ending) -> Option<Estimate> {
        let all: Vec<Ending> = self.endings().filter_map(|(_, ending)| ending).collect();
        (!all.is_empty()).then(|| {
            Estimate::of_rate(all.iter().filter(|it| **it == ending).count() as f32, all.len() as f32)
        })
    }

    /// How much more often than in another trial. Seed is set against seed, so the luck that they share drops out.
    pub fn gain_over(&self, before: &Self, ending: Ending) -> Option<Estimate> {
        let pairs = self.endings().zip(before.endings()).filter_map(|(now, then)| now.1.zip(then.1));
        let gains: Vec<f32> =
            pairs.map(|(now, then)| f32::from(now == ending) - f32::from(then == ending)).collect();
        let count = gains.len() as f32;
        let value = gains.iter().sum::<f32>() / count;
        let margin =
            Z * (gains.iter().map(|gain| (gain - value).powi(2)).sum::<f32>() / (count - 1.0) / count).sqrt();
        (gains.len() > 1).then_some(Estimate { value, low: value - margin, high: value + margin })
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.0.stopped.store(true, Relaxed);
    }
}

impl Shared {
    fn work(&self) {
        let translator = Translator::new(&self.world);
        while let index @ ..RUNS = self.next.fetch_add(1, Relaxed) {
            let mut battle = Battle::new(&self.world, index as u64 + 1);
            while battle.outcome().is_none() {
                if self.stopped.load(Relaxed) {
                    return;
                }
                battle.step();
            }
            let end = translator.end(&battle);
            self.endings[index].get_or_init(|| match (end.winner, end.outcome) {
                (Some(team), _) => Ending::Won(team),
                (None, Outcome::Win | Outcome::Draw) => Ending::Draw,
                (None, Outcome::Timeout | Outcome::Stopped) => Ending::OutOfTime,
            });
        }
    }
}

impl Estimate {
    fn of_rate(successes: f32, trials: f32) -> Self {
        let [low, high] = wilson(successes.into(), trials.into(), Z.into()).map(|end| end as f32);
        Self { value: successes / trials, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_has_its_textbook_value() {
        let Estimate { low, high, .. } = Estimate::of_rate(81.0, 263.0);
        assert_eq!([low, high].map(|end| (end * 1e4).round()), [2553.0, 3662.0]);
    }
}
