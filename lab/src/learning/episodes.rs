//! Many episodes, stepped together into flat arrays.

use std::path::Path;

use rayon::prelude::*;
use skirmish_sim::Outcome;

use super::{actions::ActionId, episode::Episode, log::Log, setup::Setup};
use crate::mistake::Mistake;

/// The most units, and the most numbers in one step's arrays: each comes to some gigabytes.
const MOST_UNITS: usize = 2_000_000;
const MOST_NUMBERS: usize = 1 << 29;

const NO_WINNER: i32 = -1;

/// What becomes of a battle that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtEnd {
    /// It is observed as it ended, and further steps change nothing.
    Stay,
    /// The next begins at once, and is the one observed.
    Restart,
}

/// What a step came to. Each array is by battle; the first five then by agent; the first two then by feature or
/// action.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub observations: Vec<f32>,
    pub masks: Vec<bool>,
    pub alive: Vec<bool>,
    pub rewards: Vec<f32>,
    /// The agent's action was masked, so it waited.
    pub refused: Vec<bool>,
    /// The battle was won or drawn.
    pub terminated: Vec<bool>,
    /// It ran out of time, or came to a stalemate.
    pub truncated: Vec<bool>,
    /// The place among the world's teams of the one that won, or else -1. An alliance goes by its first team.
    pub winners: Vec<i32>,
}

/// One battle's part of a [`Step`].
struct Part<'a> {
    observations: &'a mut [f32],
    masks: &'a mut [bool],
    alive: &'a mut [bool],
    rewards: &'a mut [f32],
    refused: &'a mut [bool],
    terminated: &'a mut bool,
    truncated: &'a mut bool,
    winner: &'a mut i32,
}

impl Step {
    fn blank(setup: &Setup, battles: usize) -> Self {
        let agents = battles * setup.agents().len();
        Self {
            observations: vec![0.0; agents * setup.feature_names().len()],
            masks: vec![false; agents * setup.action_names().len()],
            alive: vec![false; agents],
            rewards: vec![0.0; agents],
            refused: vec![false; agents],
            terminated: vec![false; battles],
            truncated: vec![false; battles],
            winners: vec![NO_WINNER; battles],
        }
    }

    fn parts(&mut self) -> Vec<Part<'_>> {
        fn split<T>(all: &mut [T], battles: usize) -> impl Iterator<Item = &mut [T]> {
            all.chunks_exact_mut(all.len() / battles)
        }
        let battles = self.winners.len();
        let seen = split(&mut self.observations, battles).zip(split(&mut self.masks, battles));
        let fared = split(&mut self.alive, battles)
            .zip(split(&mut self.rewards, battles))
            .zip(split(&mut self.refused, battles));
        let ended = self.terminated.iter_mut().zip(&mut self.truncated).zip(&mut self.winners);
        (seen.zip(fared).zip(ended))
            .map(
                |(
                    ((observations, masks), ((alive, rewards), refused)),
                    ((terminated, truncated), winner),
                )| {
                    Part { observations, masks, alive, rewards, refused, terminated, truncated, winner }
                },
            )
            .collect()
    }
}

/// One place in the batch.
struct Lane {
    episode: Episode,
    /// The last that ended here, if another has begun since.
    finished: Option<Log>,
}

/// Battle `i` of `n` plays the seeds `first + i`, `first + i + n` and so on, so threads make no difference.
pub struct Episodes {
    setup: Setup,
    at_end: AtEnd,
    battles: usize,
    lanes: Vec<Lane>,
}

impl Episodes {
    /// Its battles begin at the first [`Self::reset`].
    pub fn new(setup: Setup, battles: usize, at_end: AtEnd) -> Result<Self, Mistake> {
        let numbers = setup.agents().len() * (setup.feature_names().len() + setup.action_names().len());
        let most =
            (MOST_UNITS / setup.world.compiled().defs().listed_units()).min(MOST_NUMBERS / numbers).max(1);
        if !(1..=most).contains(&battles) {
            return Err(format!("a batch of this world holds from 1 to {most} battles, not {battles}").into());
        }
        Ok(Self { setup, at_end, battles, lanes: Vec::new() })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn battles(&self) -> usize {
        self.battles
    }

    /// The seed of each battle under way.
    pub fn seeds(&self) -> impl Iterator<Item = u64> {
        self.lanes.iter().map(|lane| lane.episode.battle.sim().seed())
    }

    /// Begins every battle afresh. One in which no learner ever enters has nobody alive, and ends at the first step.
    pub fn reset(&mut self, first_seed: u64) -> Step {
        let seeds = (0..self.battles as u64).map(|index| first_seed.wrapping_add(index));
        self.lanes = map_all(seeds.collect(), |seed| Lane {
            episode: Episode::new(&self.setup, seed),
            finished: None,
        });
        self.each(|setup, _, lane, part| {
            lane.episode.observe(setup, part.observations, part.masks, part.alive)
        })
    }

    /// `actions` are by battle, and then by agent. If one is no action at all, no battle moves.
    pub fn step(&mut self, actions: &[i64]) -> Result<Step, Mistake> {
        self.require_reset()?;
        let (actions, agents) = (self.check(actions)?, self.setup.agents().len());
        let (at_end, battles) = (self.at_end, self.battles() as u64);
        Ok(self.each(|setup, index, Lane { episode, finished }, part| {
            episode.step(setup, &actions[index * agents..][..agents], part.refused);
            episode.pay(setup, part.rewards);
            if let Some(outcome) = episode.battle.outcome() {
                *part.truncated = matches!(outcome, Outcome::Timeout | Outcome::Stalemate);
                *part.terminated = !*part.truncated;
                if let Outcome::Win(side) = outcome {
                    *part.winner = side.0.into();
                }
                if at_end == AtEnd::Restart {
                    let next = episode.battle.sim().seed().wrapping_add(battles);
                    episode.log.close(&episode.battle);
                    std::mem::swap(finished.get_or_insert_default(), &mut episode.log);
                    episode.reset(setup, next);
                }
            }
            episode.observe(setup, part.observations, part.masks, part.alive);
        }))
    }

    fn require_reset(&self) -> Result<(), Mistake> {
        if self.lanes.is_empty() { Err("no battle has begun: call `reset` first".into()) } else { Ok(()) }
    }

    fn check(&self, actions: &[i64]) -> Result<Vec<ActionId>, Mistake> {
        let (agents, count) = (self.setup.agents().len(), self.setup.action_names().len());
        if actions.len() != agents * self.battles() {
            let (wanted, given) = (agents * self.battles(), actions.len());
            return Err(
                format!("expected {wanted} actions, one for each agent of each battle, not {given}").into()
            );
        }
        if let Some(place) = actions.iter().position(|action| !(0..count as i64).contains(action)) {
            let (name, action) = (&self.setup.seats.all[place % agents].name, actions[place]);
            let battle =
                if self.battles() > 1 { format!(" in battle {}", place / agents) } else { String::new() };
            return Err(format!(
                "{name}{battle} was given action {action}, but they go from 0 to {}",
                count - 1
            )
            .into());
        }
        Ok(actions.iter().map(|&action| ActionId(action as u32)).collect())
    }

    fn each(&mut self, work: impl Fn(&Setup, usize, &mut Lane, Part) + Sync) -> Step {
        let mut step = Step::blank(&self.setup, self.battles());
        let all = self.lanes.iter_mut().zip(step.parts()).enumerate().collect();
        map_all(all, |(index, (lane, part))| work(&self.setup, index, lane, part));
        step
    }

    /// Writes the trace of a battle as far as it has got, or else of the last that `finished` in its place.
    pub fn save_trace(&self, battle: usize, finished: bool, path: &Path) -> Result<(), Mistake> {
        self.require_reset()?;
        let lane = (self.lanes.get(battle)).ok_or_else(|| {
            format!("there is no battle {battle}: they go from 0 to {}", self.battles() - 1)
        })?;
        let log = if finished {
            let missing = || format!("no episode of battle {battle} has finished since the reset");
            lane.finished.clone().ok_or_else(missing)?
        } else {
            let mut log = lane.episode.log.clone();
            log.close(&lane.episode.battle);
            log
        };
        log.save_trace(&self.setup.world, path)
    }
}

/// Maps a list, on the current rayon pool if that has several threads. A single one is not worth waking.
fn map_all<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    if rayon::current_num_threads() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
