//! The units that learners control, each at a fixed place in the arrays.

use skirmish_sim::{
    CreatureId, TeamId,
    defs::{Creature, Defs},
    observation::ATTENTION,
    unit::Unit,
};
use skirmish_worlds::{World, suggest_name};

use crate::mistake::Mistake;

/// A unit that a learning team lists, whether it is there from the start or comes in a wave. What is summoned has
/// no seat, since there is no telling how many will come: it keeps its brain.
pub(super) struct Seat {
    pub name: String,
    pub team: TeamId,
}

pub(super) struct Seats {
    pub all: Vec<Seat>,
    pub teams: Vec<TeamId>,
    creatures: Vec<CreatureId>,
    /// By spawn: the seat of its first unit.
    firsts: Vec<Option<usize>>,
}

impl Seats {
    pub fn new(world: &World, names: &[String]) -> Result<Self, Mistake> {
        let defs = world.compiled().defs();
        let known = || defs.teams.iter().map(|team| &*team.name);
        if names.is_empty() {
            return Err(format!("name a team that learns: {}", known().collect::<Vec<_>>().join(", ")).into());
        }
        let mut teams = Vec::new();
        for name in names {
            let team = world.team(name).ok_or_else(|| {
                format!("no team is called `{name}`; {}", suggest_name(name, known()).unwrap_or_default())
            })?;
            if teams.contains(&team) {
                return Err(format!("the team `{name}` is named twice").into());
            }
            if !defs.spawns.iter().any(|spawn| spawn.team == team && spawn.in_all() > 0) {
                return Err(format!("the team `{name}` has no units to learn with").into());
            }
            teams.push(team);
        }
        let (mut all, mut creatures, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        for spawn in &defs.spawns {
            let learns = teams.contains(&spawn.team) && spawn.in_all() > 0;
            firsts.push(learns.then_some(all.len()));
            if learns {
                let seat = |ordinal| Seat { name: spawn.unit_name(ordinal), team: spawn.team };
                all.extend((0..spawn.in_all()).map(seat));
                creatures.push(spawn.creature);
            }
        }
        Ok(Self { all, teams, creatures, firsts })
    }

    pub fn of(&self, unit: &Unit) -> Option<usize> {
        Some(self.firsts[unit.spawn.index()]? + unit.ordinal as usize)
    }

    /// What the learners are, some perhaps more than once.
    pub fn creatures<'a>(&'a self, defs: &'a Defs) -> impl Iterator<Item = &'a Creature> {
        self.creatures.iter().map(|&creature| &defs[creature])
    }

    /// The most enemies that any learner could perceive at once.
    pub fn most_enemies(&self, defs: &Defs) -> usize {
        self.most(defs, |own, other| own != other).min(ATTENTION)
    }

    /// The same for allies.
    pub fn most_allies(&self, defs: &Defs) -> usize {
        (self.most(defs, |own, other| own == other) - 1).min(ATTENTION)
    }

    fn most(&self, defs: &Defs, counts: fn(TeamId, TeamId) -> bool) -> usize {
        let count = |&team: &TeamId| {
            let spawns = defs.spawns.iter().filter(|spawn| counts(defs[team].side, defs[spawn.team].side));
            spawns.map(|spawn| if spawn.is_summoned() { ATTENTION } else { spawn.in_all() as usize }).sum()
        };
        self.teams.iter().map(count).max().unwrap_or(0)
    }
}
