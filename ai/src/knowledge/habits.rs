//! What a brain brings to every think, whatever it chooses: what it minds, and the faults of a human player.

use skirmish_sim::{
    Ticks, UnitId,
    observation::Observation,
    random::{Purpose, mix, roll},
};

/// The seconds that the worst player adds to every reaction, and the most that it adds besides. Most are quicker.
const LATE_BY: [f32; 2] = [0.05, 0.5];
/// The share of warnings that it never notices.
const MISSED_WARNINGS: f32 = 0.25;
/// The share of its time in which it does not think, in spells of these seconds.
const ABSENT: f32 = 0.15;
const SPELL: f32 = 0.4;
/// Seconds for which its fancy for a target lasts.
const FANCY: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// It has an option that steps out of blasts, and so keeps out of them in all that it does.
    pub minds_blasts: bool,
    /// It does not read `taunted`, and so has no say in what a taunt does.
    pub obeys_taunts: bool,
    /// 1 less its brain's `proficiency`.
    pub clumsiness: f32,
}

impl Habits {
    /// How long it takes to notice a warning, or `None` if it never does. `warning` tells one from another.
    #[inline]
    pub fn reaction(self, seen: &Observation, warning: u64) -> Option<Ticks> {
        if self.clumsiness == 0.0 {
            return Some(seen.creature.reaction);
        }
        let [luck, delay] = [0, 1].map(|draw| roll(mix(seen.unit.key, warning), Purpose::Fumble, draw));
        let late = seen.book.rules().ticks(self.clumsiness * (LATE_BY[0] + LATE_BY[1] * delay * delay));
        (luck >= MISSED_WARNINGS * self.clumsiness).then_some(seen.creature.reaction + late)
    }

    /// Whether its mind is elsewhere, so that it goes on as it was.
    #[inline]
    pub fn is_absent(self, seen: &Observation) -> bool {
        let spell = || seen.now / seen.book.rules().ticks(SPELL);
        self.clumsiness > 0.0
            && roll(!seen.unit.key, Purpose::Fumble, spell().into()) < ABSENT * self.clumsiness
    }

    /// How much it happens to fancy an enemy just now. Without fault, that is 1.
    pub fn whim(self, seen: &Observation, enemy: UnitId) -> f32 {
        let spell = seen.now / seen.book.rules().ticks(FANCY);
        1.0 - self.clumsiness * roll(mix(!seen.unit.key, enemy.0.into()), Purpose::Choice, spell.into())
    }
}
