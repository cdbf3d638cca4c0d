//! Plain fights between two kinds of creature, in a world's arena.

use serde_json::json;
use skirmish_sim::{CreatureId, Vec2, degrees_of};
use skirmish_worlds::{Override, World, suggest_name, yaml_flow};

use crate::{
    batch::{Batch, Experiment},
    figures::{attacks_of, distinct},
    mistake::Mistake,
    report::numbers::tidy,
    stats::Estimate,
};

/// So many of one creature.
pub(super) type Side<'a> = (&'a str, u32);

/// Each pair of entrants once.
pub(super) fn pairings(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |first| (first + 1..entrants).map(move |second| [first, second]))
}

pub(super) fn armed_creatures(world: &World) -> impl Iterator<Item = String> {
    let defs = world.compiled().defs();
    let all = (0..defs.creatures.len()).map(CreatureId::from_index);
    all.filter(|&id| attacks_of(defs, id).next().is_some()).map(|id| defs[id].name.clone())
}

/// Fails unless the world or the library has it.
pub(super) fn check_creature(world: &World, name: &str) -> Result<(), Mistake> {
    let own = world.compiled().defs().creatures.iter().map(|creature| &*creature.name);
    let known = distinct(own.chain(World::library_creatures()));
    if known.contains(&name) {
        return Ok(());
    }
    Err(format!("there is no creature `{name}`\n  help: {}", suggest_name(name, known).unwrap_or_default())
        .into())
}

/// The world with these two in place of its teams. Its figures are the win rates of the first and of the second.
pub(super) fn bout(world: &World, sides: [Side; 2]) -> Result<Experiment, Mistake> {
    let [home, away] = places(world);
    let team = |(creature, count): Side, at: Vec2, enemy: Vec2| {
        let [x, y, facing] = [at.x, at.y, degrees_of(enemy - at).round()].map(|number| tidy(number.into()));
        json!({"spawn": [{"creature": creature, "count": count, "at": [x, y], "scatter": 2, "facing": facing}]})
    };
    let teams = json!({"home": team(sides[0], home, away), "away": team(sides[1], away, home)});
    // A door may wait on a unit that is no longer there, or keep the two sides apart for good.
    let doors = (!world.compiled().defs().arena.doors.is_empty()).then(|| Override::remove("arena.doors"));
    let teams = [Override::remove("teams"), Override::new("teams", yaml_flow(&teams))];
    let bout = world.with(&Vec::from_iter(doors.into_iter().chain(teams)))?;
    Experiment::of_figures(&bout, &["win_rate.home", "win_rate.away"].map(String::from))
}

/// Where the world's first two sides start, if they start apart. Else across the middle of the arena.
fn places(world: &World) -> [Vec2; 2] {
    let defs = world.compiled().defs();
    let opposed = defs.listed_spawns().first().and_then(|first| {
        let second =
            defs.listed_spawns().iter().find(|spawn| defs[spawn.team].side != defs[first.team].side)?;
        (first.at.distance(second.at) > 4.0).then_some([first.at, second.at])
    });
    let size = defs.arena.size;
    opposed.unwrap_or([-1.0, 1.0].map(|side| size / 2.0 + Vec2::X * side * (size.x / 4.0).min(8.0)))
}

/// How the first of a pairing did.
#[derive(Clone, Copy)]
pub(super) struct Score {
    /// A battle that nobody won counts half.
    pub points: f64,
    pub battles: f64,
    pub undecided: f64,
}

impl Score {
    /// From its bouts at home and away.
    pub fn of(home: &Batch, away: &Batch) -> Self {
        let wins = |batch: &Batch, team: usize| batch.sums.figures[team].moments.part as f64;
        let (won, lost) = (wins(home, 0) + wins(away, 1), wins(home, 1) + wins(away, 0));
        let battles = (home.sums.runs + away.sums.runs) as f64;
        Self { points: (battles + won - lost) / 2.0, battles, undecided: battles - won - lost }
    }

    pub fn estimate(self, risk: f64) -> Estimate {
        Estimate::of_rate(self.points, self.battles, risk)
    }
}
