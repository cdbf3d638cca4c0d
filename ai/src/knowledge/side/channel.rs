//! How far and how fast word travels between allies.

use serde::{Deserialize, Serialize};
use skirmish_sim::{TeamId, Ticks, Vec2, observation::Observation};

/// Who said something, where and when.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub side: TeamId,
    pub from: Vec2,
    pub at: Ticks,
}

impl Origin {
    #[inline]
    pub fn of(seen: &Observation) -> Self {
        Self { side: seen.body.side, from: seen.body.position, at: seen.now }
    }
}

/// One unit, listening.
#[derive(Clone, Copy, Debug)]
pub struct Channel {
    pub listener: Origin,
    pub range: f32,
    pub delay: Ticks,
}

impl Channel {
    #[inline]
    pub fn of(seen: &Observation) -> Self {
        let rules = seen.book.rules();
        Self { listener: Origin::of(seen), range: rules.call_radius, delay: rules.ticks(rules.call_delay) }
    }

    #[inline]
    pub fn carries(&self, origin: &Origin) -> bool {
        origin.side == self.listener.side
            && origin.at + self.delay <= self.listener.at
            && origin.from.distance_squared(self.listener.from) <= self.range * self.range
    }
}
