//! Stage 5: what a target's nature and statuses make of a type of damage.

use crate::{defs::Creature, ids::*, modifiers::MOST_FACTOR, state::Scene};

/// What a creature's resistance multiplies a type of damage by.
#[inline]
pub fn of(creature: &Creature, damage_type: DamageTypeId) -> f32 {
    let resisted = creature.resistances.iter().find(|(kind, _)| *kind == damage_type);
    resisted.map_or(1.0, |(_, share)| (1.0 - share).max(0.0))
}

/// The same for a unit as it was at the start of the tick, with its statuses.
#[inline]
pub fn against(scene: Scene, id: UnitId, damage_type: DamageTypeId) -> f32 {
    let statuses = scene.unit(id).kit.statuses.iter();
    statuses.fold(of(scene.creature(id), damage_type), |product, status| {
        (product * status.factor(scene.defs()[status.status].damage_taken)).min(MOST_FACTOR)
    })
}
