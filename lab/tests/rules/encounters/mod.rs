//! Objectives, waves, doors, stealth and abilities, and what the library's brains make of them.

mod abilities;
mod duties;
mod latecomers;
mod plots;
mod stealth;

use skirmish_worlds::World;

use super::support::*;

/// A `post` does nothing, and a `killer` ends whatever stands within 3 m of it when its script says `slay`.
const PROPS: &str = "
weapons:
  doom: {attacks: {slay: {shape: {circle: {radius: 3}}, windup: 0, recovery: 0, damage: 1000}}}
creatures:
  post: {brain: idle}
  killer: {brain: idle, weapons: [doom]}
";

#[track_caller]
fn parsed(yaml: &str) -> World {
    World::parse(yaml).unwrap_or_else(|error| panic!("{error}"))
}

/// The battle on seed 1, played to its end.
#[track_caller]
fn played(yaml: &str) -> Play {
    let mut play = Play::new(&parsed(yaml), 1);
    play.until(1000.0);
    play
}

/// Ticks as seconds, to a tenth.
fn seconds(ticks: Vec<u32>) -> Vec<f32> {
    ticks.into_iter().map(|tick| (tick as f32 / 6.0).round() / 10.0).collect()
}

/// Plays ten seeds to the end.
#[track_caller]
fn on_every_seed(yaml: &str, check: impl Fn(&mut Play)) {
    let world = parsed(yaml);
    (0..10).for_each(|seed| check(&mut Play::new(&world, seed)));
}
