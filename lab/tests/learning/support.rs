//! An environment that is driven by the names of its actions and features.

use rand::{SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64;
use skirmish_lab::learning::{AtEnd, Episodes, Options, Setup, Step};
use skirmish_worlds::{Loader, World};

/// `hero` learns, and faces east. `foe` stands 6 m ahead of it, and does nothing.
const YARD: &str = "
time_limit: 20
arena: {size: [40, 40]}
weapons:
  gun: {attacks: {fire: {shot: {spread: 0, range: 8}, windup: 0.3, recovery: 0.1, damage: 10}}}
silhouettes:
  block: {all: {at: [0, 0.9], size: [1, 1.8]}}
creatures:
  hero: {weapons: [gun], vision: {radius: 12, angle: 90}, hearing: {radius: 5}}
  foe: {health: 40, silhouette: block, brain: idle}
teams:
  us: {spawn: [{creature: hero, name: hero, at: [20, 20], facing: 0}]}
  them: {spawn: [{creature: foe, name: foe, at: [26, 20], facing: 180}]}
";

pub fn yard(overrides: &[&str]) -> World {
    Loader::new().set(overrides.iter().map(|it| it.parse().unwrap())).parse("yard.yaml", YARD).unwrap()
}

pub fn setup(world: &World, teams: &[&str], step: Option<f64>) -> Result<Setup, String> {
    let teams: Vec<_> = teams.iter().map(ToString::to_string).collect();
    Setup::new(world, &Options { teams: &teams, step, damage_reward: 0.5 }).map_err(|error| error.to_string())
}

pub struct Env {
    pub episodes: Episodes,
    pub last: Step,
    luck: Pcg64,
}

impl Env {
    pub fn new(setup: Setup, battles: usize, at_end: AtEnd, seed: u64) -> Self {
        let mut episodes = Episodes::new(setup, battles, at_end).unwrap();
        Self { last: episodes.reset(seed), episodes, luck: Pcg64::seed_from_u64(0) }
    }

    /// One battle of the yard, at ten steps a second.
    pub fn yard(overrides: &[&str]) -> Self {
        Self::new(setup(&yard(overrides), &["us"], Some(0.1)).unwrap(), 1, AtEnd::Stay, 1)
    }

    fn action(&self, name: &str) -> usize {
        self.episodes.setup().action_names().iter().position(|it| it == name).expect(name)
    }

    /// Of the first agent.
    pub fn feature(&self, name: &str) -> f32 {
        self.last.observations
            [self.episodes.setup().feature_names().iter().position(|it| it == name).expect(name)]
    }

    /// Of the first agent.
    pub fn allows(&self, name: &str) -> bool {
        self.last.masks[self.action(name)]
    }

    /// Has every agent take an action for some steps, and returns what the first earned.
    pub fn act(&mut self, name: &str, steps: usize) -> f32 {
        let actions = vec![self.action(name) as i64; self.last.alive.len()];
        (0..steps).map(|_| self.step(&actions).rewards[0]).sum()
    }

    pub fn step(&mut self, actions: &[i64]) -> &Step {
        self.last = self.episodes.step(actions).unwrap();
        &self.last
    }

    /// Has every agent take one of the actions that its mask allows.
    pub fn act_at_random(&mut self) -> &Step {
        let masks = self.last.masks.chunks(self.episodes.setup().action_names().len());
        let choose =
            |mask: &[bool]| (0..mask.len()).filter(|&it| mask[it]).choose(&mut self.luck).unwrap() as i64;
        let actions: Vec<_> = masks.map(choose).collect();
        self.step(&actions)
    }

    pub fn is_over(&self) -> bool {
        self.last.terminated[0] || self.last.truncated[0]
    }
}
