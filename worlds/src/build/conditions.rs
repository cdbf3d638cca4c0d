//! Conditions: a team's `wins` and `loses`, a spawn's `when`, and a door's `opens` and `closes`.

use skirmish_sim::defs::{Census, Clause, Condition, Stay, Who};

use super::{At, Builder};
use crate::{limits, scalar::same_name, schema::Shape};

/// The maps of a condition.
pub fn clauses<'a>(at: &At<'a>) -> Vec<At<'a>> {
    if at.is(Shape::List) { at.items().collect() } else { at.clone().given().into_iter().collect() }
}

impl Builder<'_> {
    /// `spawns` are where the listed spawns are written.
    pub(super) fn conditions(&mut self, world: &At, spawns: &[At]) {
        for (index, team) in world.get("teams").entries().take(self.defs.teams.len()).enumerate() {
            self.defs.teams[index].wins = self.condition(&team.get("wins"));
            self.defs.teams[index].loses = self.condition(&team.get("loses"));
        }
        for (index, spawn) in spawns.iter().enumerate() {
            self.defs.spawns[index].arrival.when = self.condition(&spawn.get("when"));
        }
        for (index, door) in
            world.get("arena").get("doors").entries().take(self.defs.arena.doors.len()).enumerate()
        {
            self.defs.arena.doors[index].opens = self.condition(&door.get("opens"));
            self.defs.arena.doors[index].closes = self.condition(&door.get("closes"));
        }
    }

    fn condition(&mut self, at: &At) -> Option<Condition> {
        let (written, first) = (clauses(&at.clone().given()?), self.defs.clauses.len());
        if written.is_empty() {
            at.error(
                "this condition is empty, and so never holds",
                "write `{time: 30}`, for example, or remove it",
            );
        }
        for clause in written.iter().take((limits::CLAUSES + 1).saturating_sub(first)) {
            clause.limit(self.defs.clauses.len() + 1, limits::CLAUSES, "maps in the world's conditions");
            let clause = self.clause(clause);
            self.defs.clauses.push(clause);
        }
        Some(Condition(first..self.defs.clauses.len()))
    }

    fn clause(&mut self, at: &At) -> Clause {
        if at.node.is_some_and(|node| node.entries().is_empty()) {
            at.error(
                "this condition is empty",
                "give `time`, `dead`, `alive`, `health`, `inside` or `signal`",
            );
        }
        let ticks = |at: At| at.optional().map(|seconds| self.defs.rules.ticks(seconds));
        let stay = |at: At| {
            let (who, area) = (self.who(&at.get("who")), self.area(&at.get("area")));
            Some(Stay { who: who?, area: area?, time: self.ticks(&at.get("for")) })
        };
        Clause {
            time: ticks(at.get("time")).unwrap_or(0),
            delay: ticks(at.get("delay")),
            dead: self.who(&at.get("dead")),
            alive: at.get("alive").given().and_then(|at| self.census(&at)),
            health: at.get("health").given().and_then(|at| self.census(&at)),
            inside: at.get("inside").given().and_then(stay),
            signal: self.awaited_signal(&at.get("signal")),
        }
    }

    fn census(&self, at: &At) -> Option<Census> {
        let (min, max) = (at.get("min").optional(), at.get("max").optional());
        match (min, max) {
            (None, None) => at.error(format!("`{}` has no bounds", at.name), "give `min`, `max` or both"),
            (Some(min), Some(max)) if min > max => at.error("`min` is more than `max`", "swap them"),
            _ => {}
        }
        Some(Census { who: self.who(&at.get("who"))?, min, max })
    }

    /// The units that are named at `at`.
    pub(super) fn who(&self, at: &At) -> Option<Who> {
        let (name, defs) = (at.text()?, &self.defs);
        let is_known = |who: &Who| who.ordinal.is_none() || !defs[who.spawns[0]].is_summoned();
        let found = defs.who(name, same_name);
        if found.as_ref().is_some_and(|who| !is_known(who)) {
            at.error(
                format!("`{name}` would be one of those who are summoned"),
                "name their creature instead",
            );
        } else if found.is_none() && defs.creatures.iter().any(|creature| same_name(&creature.name, name)) {
            // What is summoned is not worked out for a world that has another mistake.
            if !at.has_errors() {
                at.error(
                    format!("no team has a `{name}`, or can summon one"),
                    "name a unit, spawn, creature or team that is in the battle",
                );
            }
        } else if found.is_none() {
            let groups = defs
                .spawns
                .iter()
                .flat_map(|spawn| [&spawn.name, &defs[spawn.creature].name, &defs[spawn.team].name]);
            at.unknown(
                "unit, spawn, creature or team",
                name,
                groups.collect::<std::collections::BTreeSet<_>>(),
            );
        }
        found.filter(is_known)
    }
}
