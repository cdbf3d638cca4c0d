//! Speed and memory, as ratios measured in one run.
//!
//! Most rows time the `skirmish run` command as a user would give it, loading and counting included.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Instant,
};

use serde_json::{Value, json};
use skirmish_battle::Battle;
use skirmish_lab::{
    Table,
    questions::{FIRST_SEED, Mistake, Report},
};
use skirmish_worlds::World;

use super::{ResolutionCost, child::Cost, dungeon::dungeon, recording::RecordingCost};

/// Programs that print the peers' speeds. `docs/performance.md` says what they must print.
#[derive(Clone, Debug, Default)]
pub struct Peers {
    pub python: PathBuf,
    pub smax: Option<PathBuf>,
    pub magent: Option<PathBuf>,
}

/// The rows measured so far.
struct SpeedTable<'a> {
    skirmish: &'a Path,
    announce: &'a dyn Fn(&str),
    table: Table,
    rows: Vec<Value>,
}

/// Measures everything. `skirmish` is the path of the command, and `announce` hears of each row as it is done.
pub fn speed(skirmish: &Path, peers: &Peers, announce: &dyn Fn(&str)) -> Result<Report, Mistake> {
    let table = Table::new(["work", ">measured", ">against", ">ratio"]);
    let mut speeds = SpeedTable { skirmish, announce, table, rows: Vec::new() };
    speeds.small_battles(peers)?;
    speeds.armies(peers)?;
    speeds.threads()?;
    speeds.scale_and_cliffs()?;
    speeds.parts()?;
    let mut report = Report::new("Speed: processor time on one core, unless a row says otherwise");
    report.table(speeds.table);
    report.json = json!({"rows": speeds.rows});
    Ok(report)
}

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

impl SpeedTable<'_> {
    fn run(&self, world: &str, runs: u32, jobs: u32, sets: &[String]) -> Result<Cost, Mistake> {
        let fixed = ["run", world, "--json", "--runs", &runs.to_string(), "--jobs", &jobs.to_string()]
            .map(String::from);
        Cost::of(
            self.skirmish.as_os_str(),
            fixed.into_iter().chain(sets.iter().map(|set| format!("--set={set}"))),
        )
    }

    fn nanoseconds_an_agent_tick(&self, runs: u32, sets: &[String]) -> Result<f64, Mistake> {
        Ok(1e9 / self.run("armies", runs, 1, sets)?.rate("agent_ticks")?)
    }

    fn row(&mut self, work: &str, measured: f64, against: Option<f64>) {
        let ratio = against.map(|against| measured / against);
        let show = |value: f64| format!("{value:.*}", if value < 100.0 { 2 } else { 0 });
        let cells = [
            work.to_owned(),
            show(measured),
            against.map_or("-".into(), show),
            ratio.map_or("-".into(), |ratio| format!("{ratio:.2}×")),
        ];
        (self.announce)(&cells.join("  "));
        self.table.row(cells);
        self.rows.push(json!({"work": work, "measured": measured, "against": against, "ratio": ratio}));
    }

    fn small_battles(&mut self, peers: &Peers) -> Result<(), Mistake> {
        let larger = ["teams.left.spawn.0.count=27", "teams.right.spawn.0.count=30"].map(String::from);
        for (scenario, runs, sets) in [("5m_vs_6m", 30_000, &[][..]), ("27m_vs_30m", 3_000, &larger[..])] {
            let smax = peers.smax.as_ref().map(|script| {
                let cost =
                    Cost::of(peers.python.as_os_str(), [script.as_os_str(), &OsString::from(scenario)])?;
                cost.number(&format!("/results/{scenario}/battles_per_cpu_s"))
            });
            let (smax, ours) = (smax.transpose()?, self.run("marines", runs, 1, sets)?.rate("runs")?);
            self.row(&format!("marines, battles/s, against SMAX {scenario}"), ours, smax);
        }
        Ok(())
    }

    fn armies(&mut self, peers: &Peers) -> Result<(), Mistake> {
        let magent = peers.magent.as_ref().map(|script| {
            let cost = Cost::of(peers.python.as_os_str(), [script])?;
            let is_alike = |result: &&Value| {
                result["observe"] == true
                    && result["agents"].as_u64().is_some_and(|agents| agents / 1000 == 10)
            };
            let result = cost.json["results"].as_array().and_then(|results| results.iter().find(is_alike));
            let rate = result.and_then(|result| result["engine_agent_steps_per_cpu_s"].as_f64());
            rate.ok_or_else(|| {
                Mistake::from("the MAgent2 script gave no result for 10,000 agents with observations")
            })
        });
        let magent = magent.transpose()?;
        for (how, sets) in
            [("", vec![]), (", thinking on every tick", vec!["rules.think_rate=60".to_owned()])]
        {
            let ours = self.run("armies", 1, 1, &sets)?.rate("agent_ticks")?;
            self.row(&format!("armies{how}, agent-ticks/s, against MAgent2"), ours, magent);
        }
        Ok(())
    }

    fn threads(&mut self) -> Result<(), Mistake> {
        for (work, world, runs) in
            [("a batch of marines", "marines", 30_000), ("one battle of 10,000", "armies", 1)]
        {
            let (one, two) = (self.run(world, runs, 1, &[])?, self.run(world, runs, 2, &[])?);
            if one.json["hash"] != two.json["hash"] {
                return Err(format!("{world} gave different results on one thread and on two").into());
            }
            self.row(
                &format!("{work}, wall seconds, one thread against two"),
                one.wall_seconds,
                Some(two.wall_seconds),
            );
        }
        Ok(())
    }

    fn scale_and_cliffs(&mut self) -> Result<(), Mistake> {
        let brief = |sets| and(sets, "time_limit=3");
        let usual = self.nanoseconds_an_agent_tick(20, &brief(army(1000)))?;
        let huge = self.run("armies", 1, 1, &brief(army(100_000)))?;
        self.row(
            "100,000 units, ns an agent-tick, against 1,000",
            1e9 / huge.rate("agent_ticks")?,
            Some(usual),
        );
        self.row("100,000 units, peak bytes a unit", huge.peak_bytes / 100_000.0, None);
        let both = self.run("armies", 1, 2, &brief(army(100_000)))?;
        self.row(
            "100,000 units on two threads, wall seconds, against battle seconds",
            both.wall_seconds,
            Some(3.0),
        );

        let clump = self.nanoseconds_an_agent_tick(3, &brief(crowd(2000, 0.0)))?;
        self.row("2,000 in one clump, ns an agent-tick, against 1,000 spread out", clump, Some(usual));
        let far_sighted =
            self.nanoseconds_an_agent_tick(3, &brief(and(army(2000), "creatures.soldier.vision.radius=60")))?;
        self.row("2,000 with 60 m sight, the same", far_sighted, Some(usual));

        let folder = tempfile::tempdir()?;
        let (map, world) = (folder.path().join("dungeon.map"), folder.path().join("dungeon.yaml"));
        std::fs::write(map, dungeon(512))?;
        let side =
            |x: u32| json!({"spawn": [{"creature": "soldier", "count": 250, "at": [x, x], "scatter": 100}]});
        let teams = json!({"time_limit": 60, "arena": {"map": "dungeon.map"}, "teams": {"red": side(200), "blue": side(312)}});
        std::fs::write(&world, teams.to_string())?;
        let underground = self.run(&world.to_string_lossy(), 1, 1, &[])?;
        self.row("500 in a 512×512 dungeon, the same", 1e9 / underground.rate("agent_ticks")?, Some(usual));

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

    fn parts(&mut self) -> Result<(), Mistake> {
        let microseconds = |time: std::time::Duration| 1e6 * time.as_secs_f64();
        for (how, cost) in
            [("spread out", ResolutionCost::spread_out()), ("in one cell", ResolutionCost::in_one_cell())]
        {
            let work = format!("200 targets × 10 attacks {how}, wall µs, against a 1 ms budget");
            self.row(&work, microseconds(cost.time), Some(1000.0));
        }
        let recording = RecordingCost::measure(&World::load("ambush")?, 1..21);
        self.row(
            "recording ambush, added time over serialising and compressing alone",
            recording.ratio(),
            None,
        );
        Ok(())
    }
}
