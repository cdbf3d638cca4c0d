//! The rows that compare Skirmish with itself: on more threads, with more units, and where it might fall off a cliff.

use std::time::Instant;

use serde_json::{Map, Value, json};
use skirmish_battle::Battle;
use skirmish_lab::questions::{FIRST_SEED, Mistake};
use skirmish_worlds::World;

use super::{Cost, SpeedTable, least_of};
use crate::benchmarks::levels::{dungeon, maze};

const ROUNDS: usize = 3;

/// Overrides that make `armies` a battle of `units`, spread over a disc of this radius.
fn crowd(units: u32, radius: f64) -> Vec<String> {
    let team = |team| {
        [
            format!("teams.{team}.spawn.0.count={}", units / 2),
            format!("teams.{team}.spawn.0.scatter={radius}"),
        ]
    };
    ["red", "blue"].into_iter().flat_map(team).collect()
}

/// The same, as dense as `armies` is.
fn army(units: u32) -> Vec<String> {
    crowd(units, 178.0 * (f64::from(units) / 10_000.0).sqrt())
}

fn and(mut sets: Vec<String>, more: impl Into<String>) -> Vec<String> {
    sets.push(more.into());
    sets
}

/// Two teams of soldiers, each of so many round a place.
fn two_teams(units: u32, places: [[f64; 2]; 2], scatter: f64) -> Value {
    let [red, blue] = places.map(
        |at| json!({"spawn": [{"creature": "soldier", "count": units / 2, "at": at, "scatter": scatter}]}),
    );
    json!({"red": red, "blue": blue})
}

/// Two crowds 400 m apart, in which everybody sees the whole arena.
fn far_sighted(units: u32) -> Value {
    json!({
        "time_limit": 1, "arena": {"size": [1200, 1200]}, "creatures": {"soldier": {"extends": "soldier", "vision": {"radius": 1000}}},
        "teams": two_teams(units, [[300.0, 600.0], [700.0, 600.0]], 0.0),
    })
}

/// Two crowds at opposite corners of a maze that is as large as they are many.
fn in_a_maze(units: u32) -> Value {
    let junctions = (2.5 * f64::from(units)).sqrt() as usize;
    let side = 2.0 * (2 * junctions + 1) as f64;
    json!({
        "time_limit": 3, "arena": {"map": {"grid": maze(junctions), "cell": 2}},
        "teams": two_teams(units, [[0.25 * side; 2], [0.75 * side; 2]], 0.2 * side),
    })
}

/// Each unit for itself.
fn free_for_all(units: u32) -> Value {
    let columns = units.isqrt() + 1;
    let team = |index: u32| {
        let at = [index % columns, index / columns].map(|step| 15 + 30 * step);
        (format!("team{index}"), json!({"spawn": [{"creature": "soldier", "at": at}]}))
    };
    json!({"time_limit": 1, "arena": {"size": [30 * columns, 30 * columns]}, "teams": (0..units).map(team).collect::<Map<_, _>>()})
}

impl SpeedTable<'_> {
    fn nanoseconds_an_agent_tick(&self, runs: u32, sets: &[String]) -> Result<f64, Mistake> {
        Ok(1e9 * self.run("armies", runs, 1, sets)?.each("agent_ticks")?)
    }

    /// One battle of a world that is written for the purpose.
    fn run_once(&self, world: &Value) -> Result<Cost, Mistake> {
        let file = tempfile::NamedTempFile::with_suffix(".yaml")?;
        std::fs::write(&file, world.to_string())?;
        self.run(&file.path().to_string_lossy(), 1, 1, &[])
    }

    pub(super) fn threads(&mut self) -> Result<(), Mistake> {
        for (work, world, runs) in
            [("a batch of marines", "marines", 20_000), ("one battle of 10,000", "armies", 1)]
        {
            let [one, two] = least_of(ROUNDS, || {
                let (one, two) = (self.run(world, runs, 1, &[])?, self.run(world, runs, 2, &[])?);
                if one.json["hash"] != two.json["hash"] {
                    return Err(format!("{world} gave different results on one thread and on two").into());
                }
                Ok([one.wall_seconds, two.wall_seconds])
            })?;
            self.row(&format!("{work}, wall seconds, one thread against two"), one, Some(two));
        }
        Ok(())
    }

    pub(super) fn scale_and_cliffs(&mut self) -> Result<(), Mistake> {
        let brief = |sets| and(sets, "time_limit=3");
        let folder = tempfile::tempdir()?;
        let map = folder.path().join("dungeon.map");
        std::fs::write(&map, dungeon(512))?;
        let underground = json!({"time_limit": 60, "arena": {"map": map}, "teams": two_teams(500, [[200.0; 2], [312.0; 2]], 100.0)});
        let [usual, huge, bytes, both, clump, far_sighted, underground] = least_of(ROUNDS, || {
            let usual = self.nanoseconds_an_agent_tick(20, &brief(army(1000)))?;
            let huge = self.run("armies", 1, 1, &brief(army(100_000)))?;
            Ok([
                usual,
                1e9 * huge.each("agent_ticks")?,
                huge.peak_bytes,
                self.run("armies", 1, 2, &brief(army(100_000)))?.wall_seconds,
                self.nanoseconds_an_agent_tick(3, &brief(crowd(2000, 0.0)))?,
                self.nanoseconds_an_agent_tick(
                    3,
                    &brief(and(army(2000), "creatures.soldier.vision.radius=60")),
                )?,
                1e9 * self.run_once(&underground)?.each("agent_ticks")?,
            ])
        })?;
        self.row("100,000 units, ns an agent-tick, against 1,000", huge, Some(usual));
        self.row("100,000 units, peak bytes a unit", bytes / 100_000.0, None);
        self.row("100,000 units on two threads, wall seconds, against battle seconds", both, Some(3.0));
        self.row("2,000 in one clump, ns an agent-tick, against 1,000 spread out", clump, Some(usual));
        self.row("2,000 with 60 m sight, the same", far_sighted, Some(usual));
        self.row("500 in a 512×512 dungeon, the same", underground, Some(usual));

        let armies = World::load("armies")?;
        let (first, later) = rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
            let mut battle = Battle::new(&armies, FIRST_SEED);
            let mut milliseconds_a_tick = |ticks: u32| {
                let start = Instant::now();
                (0..ticks).for_each(|_| battle.step());
                1e3 * start.elapsed().as_secs_f64() / f64::from(ticks)
            };
            (milliseconds_a_tick(1), milliseconds_a_tick(60))
        });
        self.row("the first tick of armies, wall ms, against the next sixty", first, Some(later));
        Ok(())
    }

    pub(super) fn growth(&mut self) -> Result<(), Mistake> {
        self.tenfold("10,000 units with far sight, seconds, against 1,000", [1000, 10_000].map(far_sighted))?;
        self.tenfold("10,000 units in a maze, the same", [1000, 10_000].map(in_a_maze))?;
        let bytes =
            self.tenfold("20,000 teams of one, seconds, against 2,000", [2000, 20_000].map(free_for_all))?;
        self.row("20,000 teams of one, peak bytes a team", bytes / 20_000.0, None);
        Ok(())
    }

    /// Also gives the peak bytes of the larger.
    fn tenfold(&mut self, work: &str, [small, large]: [Value; 2]) -> Result<f64, Mistake> {
        let [small, large, bytes] = least_of(ROUNDS, || {
            let (small, large) = (self.run_once(&small)?, self.run_once(&large)?);
            Ok([small.cpu_seconds, large.cpu_seconds, large.peak_bytes])
        })?;
        self.row(work, large, Some(small));
        Ok(bytes)
    }
}
