//! `teams:` and the names of their units.

use std::collections::HashMap;

use skirmish_ai::SpawnPlan;
use skirmish_sim::{
    CreatureId, TeamId, UnitId, Vec2,
    defs::{Arrival, Condition, Spawn, Team},
    heading,
};

use super::{At, Bodies, Builder};
use crate::{limits, scalar::folded, schema::Section};

/// Teams with no `at` start this far from the middle at most, so that they see each other.
const RING_RADIUS: f32 = 8.0;

/// Finds units by name without making every name.
#[derive(Default)]
pub struct Roll {
    /// `None` for one that comes after the start.
    singles: HashMap<String, Option<UnitId>>,
    /// For each stem, the runs of units that are numbered from it.
    numbered: HashMap<String, Vec<Run>>,
    /// Those that are there from the start, and all.
    starters: u32,
    pub units: usize,
}

struct Run {
    first_number: u32,
    count: u32,
    /// The ids of as many of the first as are there from the start.
    starters: std::ops::Range<u32>,
}

impl Roll {
    /// `Some(None)` is a unit that comes after the start, and so has no id beforehand.
    pub fn find(&self, name: &str) -> Option<Option<UnitId>> {
        self.singles.get(name).copied().or_else(|| self.find_numbered(name))
    }

    fn find_numbered(&self, name: &str) -> Option<Option<UnitId>> {
        let (stem, digits) = name.rsplit_once('-')?;
        let number = digits.parse::<u32>().ok().filter(|number| number.to_string() == digits)?;
        let runs = self.numbered.get(stem)?;
        let run = runs.get(runs.partition_point(|run| run.first_number + run.count <= number))?;
        Some(run.starters.clone().nth(number.checked_sub(run.first_number)? as usize).map(UnitId))
    }

    /// Returns the first number, if the units are numbered.
    fn enter(&mut self, spawn: &Spawn, given_name: &At) -> Option<u32> {
        let (name, count) = (&spawn.name, spawn.in_all().min(limits::UNITS as u32 + 1));
        let starters = self.starters..self.starters + spawn.at_start();
        (self.starters, self.units) = (starters.end, self.units + spawn.in_all() as usize);
        if given_name.text().is_some() && count == 1 {
            if self.singles.insert(name.clone(), starters.map(UnitId).next()).is_some() {
                clash(name, given_name);
            }
            return None;
        }
        let runs = self.numbered.entry(name.clone()).or_default();
        let first_number = runs.last().map_or(1, |run| run.first_number + run.count);
        runs.push(Run { first_number, count, starters });
        Some(first_number)
    }

    /// The least number from which on no unit is called `STEM-n`.
    pub fn first_free(&self, stem: &str) -> u32 {
        let numbered =
            self.numbered.get(stem).and_then(|runs| runs.last()).map(|run| run.first_number + run.count);
        let number = |name: &String| name.strip_prefix(stem)?.strip_prefix('-')?.parse::<u16>().ok();
        self.singles
            .keys()
            .filter_map(number)
            .map(|taken| u32::from(taken) + 1)
            .chain(numbered)
            .max()
            .unwrap_or(1)
    }
}

fn clash(name: &str, at: &At) {
    at.error(format!("two units are called `{name}`"), "give each a `name` of its own");
}

impl Builder<'_> {
    /// Returns where each listed spawn is written, if all could be read.
    pub(super) fn teams<'a>(&mut self, at: &At<'a>, bodies: Bodies) -> Option<Vec<At<'a>>> {
        let teams: Vec<_> = at.entries().take(limits::NAMES).collect();
        at.limit(at.entries().count(), limits::NAMES, "teams");
        let team = |(team, side): (&At, usize)| Team {
            color: team.get("color").color(),
            ..Team::plain(team.name.to_string(), TeamId::from_index(side))
        };
        self.defs.teams = teams.iter().zip(sides(&teams)).map(team).collect();

        let (mut roll, mut written) = (Roll::default(), Vec::new());
        for (index, team) in teams.iter().enumerate() {
            let size = self.defs.arena.size;
            let home = heading(180.0 - 360.0 * index as f32 / teams.len() as f32);
            let home = size / 2.0 + home * (size / 4.0).min(Vec2::splat(RING_RADIUS));
            for spawn in team.get("spawn").items() {
                if roll.units > limits::UNITS {
                    return None;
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
            self.playbook.spawns.push(SpawnPlan { brain, script, duty: None });
        }
        let listed = teams.iter().map(|team| team.get("spawn").items().len()).sum::<usize>();
        // After a mistake, the ids of creatures and brains may be out of step.
        if !at.has_errors() {
            if bodies == Bodies::Hosts {
                self.open_teams(&roll, at);
            }
            self.summons(&roll, at);
        }
        (written.len() == listed).then_some(written)
    }

    fn spawn(&self, at: &At, team: TeamId, home: Vec2, roll: &mut Roll) -> Option<Spawn> {
        let place = at.get("at").given().map_or(home, |place| self.spot_inside(&place));
        let creature = CreatureId(self.id(Section::Creatures, &at.get("creature"))?);
        let (count, given_name) = (at.get("count").whole(), at.get("name"));
        let name = given_name.text().unwrap_or(&self.defs[creature].name);
        let spawn = Spawn {
            team,
            creature,
            count,
            at: place,
            scatter: at.get("scatter").number(),
            facing: at.get("facing").optional(),
            health_share: at.get("health_share").number(),
            first_number: None,
            name: name.to_string(),
            arrival: self.arrival(at),
        };
        Some(Spawn { first_number: roll.enter(&spawn, &given_name), ..spawn })
    }

    fn arrival(&self, at: &At) -> Arrival {
        // What the condition says has to wait until every name is known.
        let when = at.get("when").exists().then_some(Condition(0..0));
        let Some(repeat) = at.get("repeat").given() else { return Arrival { when, ..Arrival::AT_START } };
        let every = self.ticks(&repeat.get("every")).max(1);
        let times = repeat.get("times").count().unwrap_or(self.defs.time_limit.div_ceil(every));
        Arrival { when, every, times: times.max(1) }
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
