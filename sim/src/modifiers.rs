//! The multipliers that form, posture, load, statuses and wounds put on a unit.

use crate::{
    defs::Defs,
    rulebook::Rulebook,
    unit::{Affliction, Body, Unit},
};

/// Works out again what follows from a unit's form, posture, load, statuses and wounds.
pub fn refresh(book: &Rulebook, body: &mut Body, unit: &mut Unit) {
    let (defs, form) = (&*book.defs, book.form_of(body));
    let posture = defs.rules.postures[body.posture as usize];
    let load = (1.0 - defs.rules.spare_plate_slowdown * f32::from(unit.kit.spare_plates)).max(0.1);
    let statuses = unit.kit.statuses.iter().map(|status| status.factor(defs[status.status].speed));
    let wounds = unit.kit.wounds.iter().map(|wound| wound.structure(defs).speed);
    (body.radius, body.height) = (form.radius, form.height * posture.height);
    let factor = statuses.chain(wounds).fold(1.0, |product: f32, factor| (product * factor).min(MOST_FACTOR));
    unit.speed = form.speed * posture.speed * load * factor;
    unit.turn = book.turn_of(body);
    body.invulnerable = defs[body.creature].invulnerable
        || unit.kit.rolling_until > 0
        || unit.kit.statuses.iter().any(|status| defs[status.status].invulnerable);
}

/// Stacked multipliers stop here, far short of infinity.
pub const MOST_FACTOR: f32 = 1000.0;

impl Affliction {
    /// A status's multiplier, once for each stack.
    pub fn factor(&self, each: f32) -> f32 {
        (0..self.stacks).fold(1.0, |product: f32, _| (product * each).min(MOST_FACTOR))
    }
}

impl Unit {
    /// What its statuses multiply the damage of its hits by.
    #[inline]
    pub fn buff(&self, defs: &Defs) -> f32 {
        let factors = self.kit.statuses.iter().map(|status| status.factor(defs[status.status].damage_dealt));
        factors.fold(1.0, |product: f32, factor| (product * factor).min(MOST_FACTOR))
    }
}
