//! The questions that are answered in one piece, and change nothing.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::mpsc,
};

use pyo3::prelude::*;
use skirmish_lab::questions::{
    self,
    run::{RowFormat, Rows},
    test::Test,
    why::{Topic, Who},
};
use skirmish_trace::Recording;

use crate::{
    arguments::{parsed, whole},
    errors::raise,
    job::Job,
    report::Report,
    world::World,
};

/// A writer that can be given away, and still be read from.
struct Pipe(mpsc::Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A run's report, and a line of JSON for each of its battles.
#[pyfunction]
pub fn battles(py: Python, job: &Job, world: &World, figures: Vec<String>) -> PyResult<(Report, String)> {
    job.work(py, |progress| {
        let (sender, lines) = mpsc::channel();
        let open = move || Ok(Box::new(Pipe(sender)) as Box<dyn Write + Sync>);
        let options = questions::run::Options {
            sampling: job.sampling,
            precision: None,
            figures: &figures,
            rows: Some(Rows::new("the rows".into(), RowFormat::JsonLines, Box::new(open))),
            player: None,
        };
        let report = questions::run::ask(&world.0, options, progress)?.report();
        Ok((report.into(), String::from_utf8(lines.try_iter().flatten().collect())?))
    })
}

#[pyfunction]
pub fn test(py: Python, job: &Job, worlds: Vec<PyRef<World>>, name: Option<&str>) -> PyResult<Report> {
    let worlds: Vec<_> = worlds.iter().map(|world| &world.0).collect();
    job.work(py, |progress| {
        let mut tests = Vec::new();
        for world in &worlds {
            tests.extend(
                Test::all(world)?.into_iter().filter(|test| name.is_none_or(|it| test.name().contains(it))),
            );
        }
        if tests.is_empty() {
            let named = name.map(|text| format!(" with `{text}` in their names")).unwrap_or_default();
            let origins: Vec<_> = worlds.iter().map(|world| world.origin()).collect();
            return Err(format!("there are no tests{named} in {}", origins.join(", ")).into());
        }
        let verdicts: Vec<_> = tests.iter().map_while(|test| test.run(progress)).collect();
        Ok(questions::test::report(&verdicts).into())
    })
}

#[pyfunction]
pub fn why(
    py: Python,
    job: &Job,
    world: &World,
    action: Option<&str>,
    attack: Option<&str>,
    creature: Option<&str>,
    unit: Option<&str>,
) -> PyResult<Report> {
    let topic = match (action, attack) {
        (Some(action), None) => Topic::Action(action),
        (None, Some(attack)) => Topic::Attack(attack),
        (Some(_), Some(_)) | (None, None) => return Err(raise("give either an `action` or an `attack`")),
    };
    let who = match (creature, unit) {
        (None, None) => Who::Everyone,
        (Some(creature), None) => Who::Creature(creature),
        (None, Some(unit)) => Who::Unit(unit),
        (Some(_), Some(_)) => return Err(raise("give a `creature` or a `unit`, but not both")),
    };
    job.work(py, |progress| Ok(questions::why::ask(&world.0, who, topic, job.sampling, progress)?.into()))
}

#[pyfunction]
pub fn why_at(
    py: Python,
    job: &Job,
    world: &World,
    unit: &str,
    tick: i128,
    action: Option<&str>,
) -> PyResult<Report> {
    let tick = whole("tick", tick, 0..=u32::MAX)?;
    job.work(py, |_| Ok(questions::why::in_battle(&world.0, job.sampling.seed, unit, tick, action)?.into()))
}

#[pyfunction]
pub fn why_in_trace(
    py: Python,
    job: &Job,
    trace: PathBuf,
    unit: &str,
    tick: i128,
    action: Option<&str>,
) -> PyResult<Report> {
    let tick = whole("tick", tick, 0..=u32::MAX)?;
    job.work(py, |_| {
        let (name, recording) = (trace.display().to_string(), Recording::open(&trace)?);
        Ok(questions::why::in_recording(&name, &recording, unit, tick, action)?.into())
    })
}

#[pyfunction]
pub fn worth(
    py: Python,
    job: &Job,
    world: &World,
    creatures: Vec<String>,
    base: Option<&str>,
    count: i128,
    most: i128,
) -> PyResult<Report> {
    let base = base.map(|base| parsed("base", base)).transpose()?;
    let options = questions::worth::Options {
        creatures: &creatures,
        base: base.as_ref(),
        count: whole("count", count, 1..=u32::MAX)?,
        most: whole("most", most, 2..=10_000)?,
        seed: job.sampling.seed,
        runs: job.runs()?,
    };
    job.work(py, |progress| Ok(questions::worth::ask(&world.0, &options, progress)?.into()))
}
