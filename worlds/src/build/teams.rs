//! `teams:` and the names of their units.

use std::collections::HashMap;

use skirmish_ai::SpawnPlan;
use skirmish_sim::{
    CreatureId, TeamId, UnitId, Vec2,
    defs::{Spawn, Team},
    heading,
};

use super::{At, Builder};
use crate::{limits, scalar::folded, schema::Section};

/// Teams with no `at` start this far from the middle at most, so that they see each other.
const RING_RADIUS: f32 = 8.0;

/// Finds units by name without making every name.
#[derive(Default)]
pub struct Roll {
    singles: HashMap<String, UnitId>,
    /// For each stem, the runs of units that are numbered from it.
    numbered: HashMap<String, Vec<Run>>,
    pub units: usize,
}

struct Run {
    first_number: u32,
    count: u32,
    first_unit: u32,
}

impl Roll {
    pub fn find(&self, name: &str) -> Option<UnitId> {
        self.singles.get(name).copied().or_else(|| self.find_numbered(name))
    }

    fn find_numbered(&self, name: &str) -> Option<UnitId> {
        let (stem, digits) = name.rsplit_once('-')?;
        let number = digits.parse::<u32>().ok().filter(|number| number.to_string() == digits)?;
        let runs = self.numbered.get(stem)?;
        let run = runs.get(runs.partition_point(|run| run.first_number + run.count <= number))?;
        Some(UnitId(run.first_unit + number.checked_sub(run.first_number)?))
    }

    /// Returns the first number, if the units are numbered.
    fn enter(&mut self, name: &str, is_single: bool, count: u32, at: &At) -> Option<u32> {
        let first_unit = self.units as u32;
        self.units += count as usize;
        if is_single {
            if self.singles.insert(name.to_string(), UnitId(first_unit)).is_some() {
                clash(name, at);
            }
            return None;
        }
        let runs = self.numbered.entry(name.to_string()).or_default();
        let first_number = runs.last().map_or(1, |run| run.first_number + run.count);
        runs.push(Run { first_number, count, first_unit });
        Some(first_number)
    }
}

fn clash(name: &str, at: &At) {
    at.error(format!("two units are called `{name}`"), "give each a `name` of its own");
}

impl Builder<'_> {
    pub(super) fn teams(&mut self, at: &At) {
        let teams: Vec<_> = at.entries().take(limits::NAMES).collect();
        at.limit(at.entries().count(), limits::NAMES, "teams");
        let team = |(team, side): (&At, usize)| Team {
            name: team.name.to_string(),
            side: TeamId::from_index(side),
            color: team.get("color").color(),
        };
        self.defs.teams = teams.iter().zip(sides(&teams)).map(team).collect();

        let (mut roll, mut written) = (Roll::default(), Vec::new());
        for (index, team) in teams.iter().enumerate() {
            let size = self.defs.arena.size;
            let home = heading(180.0 - 360.0 * index as f32 / teams.len() as f32);
            let home = size / 2.0 + home * (size / 4.0).min(Vec2::splat(RING_RADIUS));
            for spawn in team.get("spawn").items() {
                if roll.units > limits::UNITS {
                    return;
                }
                if let Some(built) = self.spawn(&spawn, TeamId::from_index(index), home, &mut roll) {
                    spawn.get("count").limit(roll.units, limits::UNITS, "units");
                    self.defs.spawns.push(built);
                    written.push(spawn);
                }
            }
        }
        let is_whole = !at.is_bad();
        for (index, at) in written.iter().enumerate() {
            let Spawn { name, creature, first_number, .. } = self.defs.spawns[index].clone();
            if first_number.is_none() && roll.find_numbered(&name).is_some() {
                clash(&name, &at.get("name"));
            }
            let brain = self.brain_id(&at.get("brain"), &name);
            let script = at
                .get("script")
                .given()
                .map(|script| self.script(&script, creature, is_whole.then_some(&roll)));
            self.playbook.spawns.push(SpawnPlan { brain, script });
        }
    }

    fn spawn(&self, at: &At, team: TeamId, home: Vec2, roll: &mut Roll) -> Option<Spawn> {
        let place = at.get("at").given().map_or(home, |place| self.spot_inside(&place));
        let creature = CreatureId(self.id(Section::Creatures, &at.get("creature"))?);
        let (count, given_name) = (at.get("count").whole(), at.get("name"));
        let name = given_name.text().unwrap_or(&self.defs[creature].name);
        Some(Spawn {
            team,
            creature,
            count,
            at: place,
            scatter: at.get("scatter").number(),
            facing: at.get("facing").optional(),
            health_share: at.get("health_share").number(),
            first_number: roll.enter(name, given_name.text().is_some() && count == 1, count, &given_name),
            name: name.to_string(),
        })
    }
}

/// For each team, the first of those that it is allied with.
fn sides(teams: &[At]) -> Vec<usize> {
    fn leader(links: &mut [usize], mut team: usize) -> usize {
        while links[team] != team {
            links[team] = links[links[team]];
            team = links[team];
        }
        team
    }
    let ids: HashMap<_, _> = (teams.iter().map(|team| folded(team.name)).zip(0..))
        .chain(teams.iter().map(|team| team.name.to_string()).zip(0..))
        .collect();
    let mut links: Vec<_> = (0..teams.len()).collect();
    for (index, team) in teams.iter().enumerate() {
        for ally in team.get("allies").items() {
            let Some(name) = ally.text() else { continue };
            match ids.get(name).or_else(|| ids.get(&folded(name))).copied() {
                Some(other) => {
                    let (a, b) = (leader(&mut links, index), leader(&mut links, other));
                    links[a.max(b)] = a.min(b);
                }
                None => ally.unknown("team", name, teams.iter().map(|team| team.name)),
            }
        }
    }
    (0..teams.len()).map(|team| leader(&mut links, team)).collect()
}
