//! All that is the same in every episode.

use skirmish_sim::Ticks;
use skirmish_worlds::World;

use super::{actions::Actions, features::Features, reward::Reward, seats::Seats};
use crate::mistake::Mistake;

pub struct Options<'a> {
    /// The teams that learn. The others keep their brains.
    pub teams: &'a [String],
    /// Seconds of battle in a step. `None` is the time from one think of a brain to its next.
    pub step: Option<f64>,
    /// The reward for taking all of the enemies' health. That for winning is 1.
    pub damage_reward: f32,
}

pub struct Setup {
    pub(super) world: World,
    pub(super) seats: Seats,
    pub(super) features: Features,
    pub(super) actions: Actions,
    pub(super) reward: Reward,
    pub(super) step: Ticks,
}

impl Setup {
    pub fn new(world: &World, options: &Options) -> Result<Self, Mistake> {
        let (defs, seats) = (world.compiled().defs(), Seats::new(world, options.teams)?);
        if !options.damage_reward.is_finite() {
            return Err(
                format!("the damage reward must be a finite number, not {}", options.damage_reward).into()
            );
        }
        let step = match options.step {
            Some(seconds) => whole_ticks(seconds, world.tick_rate())?,
            None => world.compiled().book().think_period,
        };
        Ok(Self {
            world: world.clone(),
            features: Features::new(defs, &seats),
            actions: Actions::new(defs, &seats),
            reward: Reward::new(defs, options.damage_reward),
            seats,
            step,
        })
    }

    /// The name and the team of each unit that learns.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.seats.all.iter().map(|seat| (&*seat.name, self.world.team_name(seat.team)))
    }

    pub fn feature_names(&self) -> &[String] {
        &self.features.names
    }

    pub fn action_names(&self) -> &[String] {
        &self.actions.names
    }

    pub fn step_seconds(&self) -> f64 {
        f64::from(self.step) / f64::from(self.world.tick_rate())
    }
}

fn whole_ticks(seconds: f64, tick_rate: u32) -> Result<Ticks, Mistake> {
    let ticks = (seconds * f64::from(tick_rate)).round();
    if (1.0..=f64::from(Ticks::MAX)).contains(&ticks) {
        Ok(ticks as Ticks)
    } else {
        Err(format!(
            "a step must be a finite time of one tick or more, which is 1/{tick_rate} s, not {seconds} s"
        )
        .into())
    }
}
