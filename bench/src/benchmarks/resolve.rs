//! The cost of resolving hits: 200 targets and 10 attacks that are all active in one tick.

use std::time::{Duration, Instant};

use skirmish_sim::{
    Event, Sim,
    intent::{Act, Aim},
};
use skirmish_worlds::World;

/// Each time is the best of this many ticks, which leaves out what other processes took.
const TICKS: usize = 2000;

/// One tick's detection and commit.
#[derive(Clone, Copy, Debug)]
pub struct ResolutionCost {
    pub time: Duration,
    pub hits: usize,
}

impl ResolutionCost {
    /// What a game at 60 frames a second can spare for it.
    pub const BUDGET: Duration = Duration::from_millis(1);

    /// Everybody in a disc 40 m across.
    pub fn spread_out() -> Self {
        Self::measure(20.0, 0.5)
    }

    /// Everybody in one 5 m cell of the grid, where it culls nothing. Bodies are small, so that they fit.
    pub fn in_one_cell() -> Self {
        Self::measure(1.75, 0.05)
    }

    pub fn share_of_budget(&self) -> f64 {
        self.time.div_duration_f64(Self::BUDGET)
    }

    fn measure(scatter: f32, radius: f32) -> Self {
        let place = format!("at: [22.5, 22.5], scatter: {scatter}");
        let world = World::parse(&format!(
            "
arena: {{size: [45, 45]}}
rules: {{friendly_fire: false}}
anchors: [&endless {{windup: 0, active: 1000, rehit: 0.001, damage: 18, knockback: 5}}]
weapons:
  shapes:
    attacks:
      sector: {{<<: *endless, shape: {{sector: {{radius: 3, angle: 100}}}}}}
      rect: {{<<: *endless, shape: {{rect: {{length: 5, width: 1}}}}}}
      circle: {{<<: *endless, shape: {{circle: {{radius: 3.8}}}}}}
creatures:
  target: {{health: 1000000000, radius: {radius}}}
  attacker: {{extends: target, weapons: [shapes]}}
teams:
  attackers: {{spawn: [{{creature: attacker, count: 10, {place}}}]}}
  targets: {{spawn: [{{creature: target, count: 200, {place}}}]}}
"
        ))
        .expect("the benchmark's world is valid");
        let mut sim = Sim::new(world.compiled().book().clone(), 1);
        for unit in sim.active().to_vec() {
            let Some(weapon) = sim.bodies()[unit.index()].wielded else { continue };
            let attacks = &world.compiled().defs()[weapon].attacks;
            let attack = attacks[unit.index() % attacks.len()];
            sim.intent_mut(unit).act = Act::Attack { attack, aim: Aim::Ahead, within: 0.0, repeat: false };
        }
        let tick = |_| {
            sim.probe_input();
            let start = Instant::now();
            sim.probe_resolution();
            start.elapsed()
        };
        let time = (0..TICKS).map(tick).min().unwrap_or_default();
        Self { time, hits: sim.events().iter().filter(|event| matches!(event, Event::Hit(_))).count() }
    }
}
