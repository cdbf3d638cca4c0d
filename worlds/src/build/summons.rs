//! The spawns that stand for what each team could summon.

use std::collections::BTreeSet;

use skirmish_ai::{BrainId, SpawnPlan};
use skirmish_sim::{
    CreatureId, SpawnId, TeamId, WeaponId,
    defs::{Arrival, Effect, Spawn, Verb},
};

use super::{At, Builder, creatures::carried, teams::Roll};
use crate::limits;

fn summoned<'a>(effects: impl Iterator<Item = &'a Effect>) -> impl Iterator<Item = CreatureId> {
    effects.filter_map(
        |effect| if let Verb::Summon { creature, .. } = effect.verb { Some(creature) } else { None },
    )
}

impl Builder<'_> {
    pub(super) fn summons(&mut self, roll: &Roll, teams: &At) {
        let (defs, playbook) = (&self.defs, &self.playbook);
        let by_weapon = |weapon: WeaponId| {
            summoned(defs[weapon].attacks.iter().flat_map(|&attack| &defs[attack].effects))
        };
        let by_brain = |brain: BrainId| {
            summoned(playbook.brains[usize::from(brain.0)].states.iter().flat_map(|state| &state.effects))
        };
        let by_unit = |creature: CreatureId, brain| {
            carried(&defs[creature].forms).into_iter().flat_map(by_weapon).chain(by_brain(brain))
        };
        // Anybody may pick these up.
        let droppable =
            (0..defs.weapons.len()).map(WeaponId::from_index).filter(|&weapon| defs[weapon].droppable);
        let loose: BTreeSet<_> =
            droppable.chain(defs.arena.loot.iter().map(|loot| loot.0)).flat_map(by_weapon).collect();
        let (mut found, mut waiting) = (BTreeSet::<(TeamId, CreatureId)>::new(), Vec::new());
        for (id, spawn) in defs.spawns.iter().enumerate() {
            let own = by_unit(spawn.creature, playbook.brain_of(defs, SpawnId::from_index(id)));
            waiting.extend(own.chain(loose.iter().copied()));
            while let Some(creature) = waiting.pop().filter(|_| found.len() <= limits::NAMES) {
                if found.insert((spawn.team, creature)) {
                    waiting.extend(by_unit(creature, playbook.creature_brains[creature.index()]));
                }
            }
            waiting.clear();
        }
        teams.limit(found.len(), limits::NAMES, "pairs of a team and a creature that it could summon");
        for (team, creature) in found {
            let name = self.defs[creature].name.clone();
            let first_number = Some(roll.first_free(&name));
            self.defs.spawns.push(Spawn {
                name,
                first_number,
                arrival: Arrival::SUMMONED,
                ..Spawn::of_nobody(team, creature)
            });
            self.playbook.spawns.push(SpawnPlan::default());
        }
    }
}
