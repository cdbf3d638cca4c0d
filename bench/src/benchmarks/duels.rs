//! Two brains in identical bodies, with the sides swapped.

use rayon::prelude::*;
use serde_json::json;
use skirmish_battle::Battle;
use skirmish_lab::{
    Table,
    questions::{FIRST_SEED, Mistake, Report},
};
use skirmish_sim::Outcome;
use skirmish_worlds::{Override, World};

/// Creatures, and how many of each a side has.
pub(super) type Roster = &'static [(&'static str, u32)];

pub(super) const ROSTERS: [Roster; 6] = [
    &[("guard", 3)],
    &[("raider", 8)],
    &[("warg", 6)],
    &[("archer", 4)],
    &[("guard", 3), ("archer", 2)],
    &[("guard", 2), ("archer", 2), ("raider", 2), ("warg", 2)],
];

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
        let play = |battle: &mut Battle, seed| {
            battle.reset(seed);
            let outcome = battle.finish();
            match outcome {
                Outcome::Win(team) if team.index() == ours => Score { won: 1, ..Default::default() },
                Outcome::Win(_) => Score { lost: 1, ..Default::default() },
                Outcome::Draw | Outcome::Timeout | Outcome::Stalemate => {
                    Score { undecided: 1, ..Default::default() }
                }
                _ => unreachable!("{outcome:?} is not handled"),
            }
        };
        let seeds = (FIRST_SEED..FIRST_SEED + seeds).into_par_iter();
        Ok(total.plus(
            seeds.map_init(|| Battle::new(&world, FIRST_SEED), play).reduce(Score::default, Score::plus),
        ))
    })
}

/// The arena and creatures of `ambush`, with nobody running away.
pub(super) fn brave_ambush() -> Result<World, Mistake> {
    let brave = ["guard", "archer", "raider", "warg"]
        .map(|creature| Override::new(format!("creatures.{creature}.bravery"), 1));
    Ok(World::load("ambush")?.with(&brave)?)
}

/// How often `fighter` beats `charger` on each roster, among walls and in the open.
pub fn fighter_against_charger(seeds: u64) -> Result<Report, Mistake> {
    let walled = brave_ambush()?;
    let empty = walled.with(&[Override::new("arena.obstacles", "[]")])?;
    let mut table = Table::grid("roster", ["among walls", "in the open"]);
    let (mut overall, mut rows) = (Score::default(), Vec::new());
    for roster in ROSTERS {
        let [walls, open] = [&walled, &empty].map(|world| duel(world, roster, ["fighter", "charger"], seeds));
        let (walls, open) = (walls?, open?);
        overall = overall.plus(walls).plus(open);
        table.row([describe(roster), percent(walls.win_rate()), percent(open.win_rate())]);
        rows.push(json!({"roster": describe(roster), "among_walls": walls.win_rate(), "in_the_open": open.win_rate()}));
    }
    let mut report =
        Report::new(format!("Battles that fighter wins against charger: {seeds} seeds from each side"));
    report.table(table);
    report.say(format!("Overall: {}", percent(overall.win_rate())));
    report.json = json!({"seeds": seeds, "rosters": rows, "overall": overall.win_rate()});
    Ok(report)
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
