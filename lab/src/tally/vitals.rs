//! What several hits or heals in one tick really come to.
//!
//! Each event tells what it would have done alone, to the unit as it began the tick. So two heals can both fill one
//! gap, and two hits can both be soaked up by one piece of armour.

use skirmish_sim::{
    Event, Sim, UnitId,
    defs::{Defs, Verb},
};

/// The health that each unit lacks and its temporary armour, as the tick's events so far have left them.
#[derive(Debug, Default)]
pub(super) struct Vitals(Vec<[f32; 2]>);

impl Vitals {
    /// `None` for a world in which nothing heals or armours at a stroke.
    pub fn new(defs: &Defs) -> Option<Self> {
        let mut verbs = defs.attacks.iter().flat_map(|attack| &attack.effects).map(|effect| effect.verb);
        let is_needed =
            verbs.any(|verb| matches!(verb, Verb::Heal { .. } | Verb::Leech { .. } | Verb::Armour { .. }));
        is_needed.then(Self::default)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// At the end of a tick.
    pub fn refresh(&mut self, sim: &Sim) {
        self.0.clear();
        let units = sim.bodies().iter().zip(sim.units());
        self.0.extend(units.map(|(body, unit)| [body.max_health - body.health, unit.kit.armour.0]));
    }

    /// The part of a heal that there is room for.
    pub fn heal(&mut self, unit: UnitId, amount: f32) -> f32 {
        let Some([lack, _]) = self.0.get_mut(unit.index()) else { return amount };
        let healed = amount.min(*lack);
        *lack -= healed;
        healed
    }

    /// Before a tick's hits, since armour that is gained in it serves against all of them.
    pub fn add_armour(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Effect { unit, verb: Verb::Armour { .. }, amount, .. } = *event
                && let Some([_, armour]) = self.0.get_mut(unit.index())
            {
                *armour += amount;
            }
        }
    }

    /// A hit's damage, with whatever it counted on armour to absorb that was already spent.
    pub fn hit(&mut self, unit: UnitId, damage: f32, absorbed: f32) -> f32 {
        let Some([lack, armour]) = self.0.get_mut(unit.index()) else { return damage };
        let soaked = absorbed.min(*armour);
        let through = damage + (absorbed - soaked);
        (*lack, *armour) = (*lack + through, *armour - soaked);
        through
    }
}
