//! Where the game has a body, as against where the battle has.
//!
//! The battle runs in whole ticks, up to one ahead of the game, and a command takes the body to where it would be at
//! the game's time. Only what the game then does differently is passed back. So the frame rate changes nothing for a
//! game that obeys, and one that does not is believed.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Sim, UnitId, Vec2};

/// Metres a second. A body that seems faster was set down somewhere else, and has not run there.
const FASTEST: f32 = 100.0;

/// Seconds. In less, the rounding of a place would be taken for a speed.
const SHORTEST_STEP: f32 = 1e-5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Track {
    /// Where the game has it, as far as is known.
    pub shown: Vec2,
    /// Where the last command should have left it.
    expected: Vec2,
    /// Its velocity in the last tick.
    glide: Vec2,
    pub is_removed: bool,
}

impl Track {
    pub fn at(place: Vec2) -> Self {
        Self { shown: place, expected: place, ..Self::default() }
    }

    /// A driven body's velocity is the game's own doing, unless it is being pushed.
    pub fn note_tick(&mut self, sim: &Sim, unit: UnitId) {
        let state = &sim.units()[unit.index()];
        let is_the_games = state.driven && state.push.ticks == 0;
        self.glide = if is_the_games { Vec2::ZERO } else { sim.bodies()[unit.index()].velocity };
    }

    /// The velocity that in `seconds` takes the game's body to where the battle's was `lead` seconds ago.
    pub fn advance(&mut self, sim: &Sim, unit: UnitId, lead: f32, seconds: f32) -> Vec2 {
        if seconds < SHORTEST_STEP {
            return Vec2::ZERO;
        }
        self.expected = sim.bodies()[unit.index()].position - self.glide * lead;
        (self.expected - std::mem::replace(&mut self.shown, self.expected)) / seconds
    }

    /// The game has the body at `place`, after a step of `seconds`.
    pub fn correct(&mut self, sim: &mut Sim, unit: UnitId, (place, facing): (Vec2, Vec2), seconds: f32) {
        let position = sim.bodies()[unit.index()].position + (place - self.shown);
        self.shown = place;
        let velocity =
            Some(self.glide + (place - self.expected) / seconds).filter(|it| it.length() <= FASTEST);
        let size = sim.defs().arena.size;
        sim.put(unit, position.clamp(Vec2::ZERO, size), velocity.unwrap_or(self.glide), facing);
    }
}
