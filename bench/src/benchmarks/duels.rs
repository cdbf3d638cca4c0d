//! Two brains in identical bodies, with the sides swapped.

use rayon::prelude::*;
use serde_json::json;
use skirmish_battle::Battle;
use skirmish_lab::questions::{FIRST_SEED, Mistake};
use skirmish_sim::Outcome;
use skirmish_worlds::{Override, World};

/// Creatures, and how many of each a side has.
pub(super) type Roster = &'static [(&'static str, u32)];

pub(super) fn describe(roster: Roster) -> String {
    roster.iter().map(|(creature, count)| format!("{count} {creature}")).collect::<Vec<_>>().join(", ")
}

/// Battles won, lost and undecided, for the first of two brains.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub won: u64,
    pub lost: u64,
    pub undecided: u64,
}

impl Score {
    pub fn plus(self, other: Self) -> Self {
        Self {
            won: self.won + other.won,
            lost: self.lost + other.lost,
            undecided: self.undecided + other.undecided,
        }
    }

    pub fn battles(self) -> u64 {
        self.won + self.lost + self.undecided
    }

    pub fn win_rate(self) -> f64 {
        self.won as f64 / self.battles() as f64
    }
}

/// Fights `seeds` battles from each end of a world's arena.
pub(super) fn duel(world: &World, roster: Roster, brains: [&str; 2], seeds: u64) -> Result<Score, Mistake> {
    let size = world.compiled().defs().arena.size;
    let team = |brain: &str, east: bool| {
        let (x, facing) = if east { (0.75 * size.x, 180) } else { (0.25 * size.x, 0) };
        let spawns = roster.iter().map(|(creature, count)| {
            json!({"creature": creature, "count": count, "at": [x, size.y / 2.0], "scatter": 3, "facing": facing, "brain": brain})
        });
        json!({"spawn": spawns.collect::<Vec<_>>()})
    };
    [false, true].into_iter().try_fold(Score::default(), |total, east| {
        // The brains change places and the teams, with their dice, do not: two equal brains get exactly half.
        let ours = usize::from(east);
        let teams = json!({"west": team(brains[ours], false), "east": team(brains[1 - ours], true)});
        let world = world.with(&[
            Override::remove("tests"),
            Override::remove("teams"),
            Override::new("teams", teams),
        ])?;
        Ok(total.plus(score(&world, ours, seeds)))
    })
}

/// How one of a world's teams fares, by its index.
pub(super) fn score(world: &World, ours: usize, seeds: u64) -> Score {
    let play = |battle: &mut Battle, seed| {
        battle.reset(seed);
        let Outcome::Win(team) = battle.finish() else {
            return Score { undecided: 1, ..Default::default() };
        };
        let won = team.index() == ours;
        Score { won: won.into(), lost: (!won).into(), undecided: 0 }
    };
    let seeds = (FIRST_SEED..FIRST_SEED + seeds).into_par_iter();
    seeds.map_init(|| Battle::new(world, FIRST_SEED), play).reduce(Score::default, Score::plus)
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
