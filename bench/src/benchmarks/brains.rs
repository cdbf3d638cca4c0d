//! How well `fighter` fights: against rivals in the same bodies, and in the puzzles.

use serde_json::{Value, json};
use skirmish_lab::{
    Table,
    questions::{Mistake, Report},
};
use skirmish_worlds::{Override, World};

use super::duels::{Roster, Score, describe, duel, percent, score};

const RIVALS_WORLD: &str = include_str!("../../rivals.yaml");
const RIVALS: [&str; 3] = ["charger", "veteran", "first_fighter"];

const ROSTERS: [Roster; 8] = [
    &[("guard", 3)],
    &[("raider", 8)],
    &[("warg", 6)],
    &[("archer", 4)],
    &[("guard", 3), ("archer", 2)],
    &[("guard", 2), ("archer", 2), ("raider", 2), ("warg", 2)],
    &[("spearman", 4)],
    &[("guard", 7)],
];

/// Each roster's score against a rival, among walls and in the open.
struct Standing([[Score; 2]; ROSTERS.len()]);

impl Standing {
    fn against(rival: &str, seeds: u64) -> Result<Self, Mistake> {
        let walled = World::parse(RIVALS_WORLD)?;
        let empty = walled.with(&[Override::new("arena.obstacles", "[]")])?;
        let mut scores = [[Score::default(); 2]; ROSTERS.len()];
        for (roster, scores) in ROSTERS.into_iter().zip(&mut scores) {
            let brains = ["fighter", rival];
            *scores = [duel(&walled, roster, brains, seeds)?, duel(&empty, roster, brains, seeds)?];
        }
        Ok(Self(scores))
    }

    fn overall(&self) -> f64 {
        self.0.into_iter().flatten().fold(Score::default(), Score::plus).win_rate()
    }

    fn json(&self) -> Value {
        let row = |(roster, [walls, open]): (Roster, [Score; 2])| json!({"roster": describe(roster), "among_walls": walls.win_rate(), "in_the_open": open.win_rate()});
        json!({"rosters": ROSTERS.into_iter().zip(self.0).map(row).collect::<Vec<_>>(), "overall": self.overall()})
    }
}

/// How often `fighter` beats each rival on each roster, and how often it solves each puzzle.
pub fn strength_of_fighter(seeds: u64) -> Result<Report, Mistake> {
    let standings: Vec<_> =
        RIVALS.iter().map(|rival| Standing::against(rival, seeds)).collect::<Result<_, _>>()?;
    let mut rivals = Table::grid("roster", RIVALS);
    for (index, roster) in ROSTERS.into_iter().enumerate() {
        let cell = |standing: &Standing| standing.0[index].map(|score| percent(score.win_rate())).join(" / ");
        rivals.row([describe(roster)].into_iter().chain(standings.iter().map(cell)));
    }
    rivals.row(
        ["overall".into()].into_iter().chain(standings.iter().map(|standing| percent(standing.overall()))),
    );

    let (mut puzzles, mut solved) = (Table::grid("world", ["wins"]), Vec::new());
    for name in World::bundled().filter(|name| name.starts_with("puzzles/")) {
        let rate = score(&World::load(name)?, 0, seeds).win_rate();
        puzzles.row([name.to_owned(), percent(rate)]);
        solved.push(json!({"world": name, "win_rate": rate}));
    }

    let mut report = Report::new(format!(
        "Battles that fighter wins, among walls / in the open: {seeds} seeds from each side"
    ));
    report.table(rivals);
    report.table(puzzles);
    // The figures against `charger` stand at the top, where programs have always found them.
    report.json = standings[0].json();
    report.json["seeds"] = seeds.into();
    report.json["rivals"] = RIVALS.into_iter().zip(standings.iter().map(Standing::json)).collect();
    report.json["puzzles"] = solved.into();
    Ok(report)
}
