//! Speed and memory, as ratios measured in one run.
//!
//! Most rows time the `skirmish run` command as a user would give it, loading and counting included.

mod peers;
mod scale;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use skirmish_lab::{
    Table,
    questions::{Mistake, Report},
};
use skirmish_worlds::World;

use super::{ResolutionCost, child::Cost, recording::RecordingCost};

/// What to compare with. `docs/performance.md` says how to install the other simulators.
#[derive(Clone, Debug, Default)]
pub struct Peers {
    /// Another build of the `skirmish` command.
    pub build: Option<PathBuf>,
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
    speeds.real_battles(peers)?;
    speeds.marines(peers)?;
    speeds.armies(peers)?;
    speeds.threads()?;
    speeds.scale_and_cliffs()?;
    speeds.growth()?;
    speeds.parts()?;
    let mut report = Report::new("Speed: processor time on one core, unless a row says otherwise");
    report.table(speeds.table);
    report.json = json!({"rows": speeds.rows});
    Ok(report)
}

/// The least of each of some costs over so many rounds, as noise only ever adds. What is compared belongs in one
/// round, so that a machine whose speed drifts treats all alike.
fn least_of<const N: usize>(
    rounds: usize,
    round: impl Fn() -> Result<[f64; N], Mistake>,
) -> Result<[f64; N], Mistake> {
    (0..rounds).try_fold([f64::INFINITY; N], |least, _| {
        let costs = round()?;
        Ok(std::array::from_fn(|index| least[index].min(costs[index])))
    })
}

fn run(program: &Path, world: &str, runs: u32, jobs: u32, sets: &[String]) -> Result<Cost, Mistake> {
    let fixed =
        ["run", world, "--json", "--runs", &runs.to_string(), "--jobs", &jobs.to_string()].map(String::from);
    Cost::of(program.as_os_str(), fixed.into_iter().chain(sets.iter().map(|set| format!("--set={set}"))))
}

impl SpeedTable<'_> {
    fn run(&self, world: &str, runs: u32, jobs: u32, sets: &[String]) -> Result<Cost, Mistake> {
        run(self.skirmish, world, runs, jobs, sets)
    }

    /// What it is measured against is left out unless that is a finite number above zero.
    fn row(&mut self, work: &str, measured: f64, against: Option<f64>) {
        let against = against.filter(|against| against.is_normal());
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
