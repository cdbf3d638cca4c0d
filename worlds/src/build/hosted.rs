//! The spawns of a world whose units a game adds.

use std::collections::HashSet;

use skirmish_ai::SpawnPlan;
use skirmish_sim::{
    CreatureId, TeamId, Ticks,
    defs::{Condition, Spawn},
};

use super::{At, Builder, teams::Roll};
use crate::limits;

impl Builder<'_> {
    /// Gives each team an empty spawn of every creature that it does not list, so that a game can add any to any.
    pub(super) fn open_teams(&mut self, roll: &Roll, teams: &At) {
        let pairs = self.defs.teams.len() * self.defs.creatures.len();
        teams.limit(pairs, limits::NAMES, "pairs of a team and a creature that a game could add to it");
        let listed: HashSet<_> = self.defs.spawns.iter().map(|it| (it.team, it.name.clone())).collect();
        for team in (0..self.defs.teams.len()).map(TeamId::from_index).filter(|_| pairs <= limits::NAMES) {
            for creature in (0..self.defs.creatures.len()).map(CreatureId::from_index) {
                let name = self.defs[creature].name.clone();
                if !listed.contains(&(team, name.clone())) {
                    let first_number = Some(roll.first_free(&name));
                    self.defs.spawns.push(Spawn { name, first_number, ..Spawn::of_nobody(team, creature) });
                    self.playbook.spawns.push(SpawnPlan::default());
                }
            }
        }
    }

    /// Has every listed spawn wait for a condition that never holds, and time never run out.
    pub(super) fn hold_all_back(&mut self) {
        self.defs.time_limit = Ticks::MAX;
        for spawn in self.defs.spawns.iter_mut().filter(|spawn| !spawn.is_summoned()) {
            spawn.arrival.when = Some(Condition(0..0));
        }
    }
}
