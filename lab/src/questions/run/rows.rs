//! A row for each battle, written in the order of the seeds as they finish.

use std::io::Write;
use std::sync::Arc;

use serde_json::{Map, Value, json};
use skirmish_battle::Battle;
use skirmish_sim::Outcome;

use crate::{
    batch::{Batch, Experiment, Worker, spread},
    figures::{Label, Scope},
    questions::{Mistake, Progress, Seeds},
    stats::Sample,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    JsonLines,
}

/// Opens the file once the question is known to be sound, so that a slip does not cost the rows of an earlier run.
type Opener<'a> = Box<dyn FnOnce() -> std::io::Result<Box<dyn Write + Sync>> + Sync + 'a>;

pub struct Rows<'a> {
    name: String,
    format: RowFormat,
    open: Option<Opener<'a>>,
    output: Box<dyn Write + Sync>,
    /// Indices of figures.
    columns: Vec<usize>,
}

const LEADING: [&str; 5] = ["seed", "outcome", "winner", "ticks", "hash"];

/// The most rows that wait in memory for those before them.
const WAVE: u64 = 1024;

impl<'a> Rows<'a> {
    /// `name` is for messages.
    pub fn new(name: String, format: RowFormat, open: Opener<'a>) -> Self {
        Self { name, format, open: Some(open), output: Box::new(std::io::sink()), columns: Vec::new() }
    }

    pub(super) fn start(&mut self, labels: &[Arc<Label>], asked: &[String]) -> Result<(), Mistake> {
        if let Some(open) = self.open.take() {
            self.output = open().map_err(|error| self.fault(error))?;
        }
        let usual = |label: &Label| {
            label.topic.is_none()
                && !label.derived
                && !label.is_outcome()
                && !matches!(label.scope, Scope::Region(_))
        };
        let wanted =
            |label: &Label| if asked.is_empty() { usual(label) } else { asked.contains(&label.name) };
        self.columns = (0..labels.len()).filter(|&index| wanted(&labels[index])).collect();
        if self.format == RowFormat::Csv {
            let names = LEADING.into_iter().chain(self.columns.iter().map(|&index| &*labels[index].name));
            self.write(&csv_line(names.map(Value::from)))?;
        }
        Ok(())
    }

    pub(super) fn row(&self, experiment: &Experiment, battle: &Battle, samples: &[Sample]) -> String {
        let outcome = battle.outcome().expect("a row is of a finished battle");
        let (outcome, winner) = match outcome {
            Outcome::Win(side) => ("win", Some(&battle.sim().defs()[side].name)),
            Outcome::Draw => ("draw", None),
            Outcome::Timeout | Outcome::Stalemate => ("timeout", None),
            _ => unreachable!("{outcome:?} is not handled"),
        };
        let hash = format!("{:016x}", battle.hash());
        let leading =
            [json!(battle.sim().seed()), json!(outcome), json!(winner), json!(battle.tick()), json!(hash)];
        let figures = self.columns.iter().map(|&index| {
            let (label, Sample { part, whole }) = (&experiment.figures[index].label, samples[index]);
            let value = part as f64 / whole as f64 / label.divisor;
            (&*label.name, if value.fract() == 0.0 { json!(value as u64) } else { json!(value) })
        });
        let cells = LEADING.into_iter().zip(leading).chain(figures);
        match self.format {
            RowFormat::Csv => csv_line(cells.map(|cell| cell.1)),
            RowFormat::JsonLines => {
                format!(
                    "{}\n",
                    Value::Object(cells.map(|(name, value)| (name.into(), value)).collect::<Map<_, _>>())
                )
            }
        }
    }

    pub(super) fn extend(
        &mut self,
        experiment: &Experiment,
        batch: &mut Batch,
        mut seeds: Seeds,
        progress: &Progress,
    ) -> Result<(), Mistake> {
        progress.plan(seeds.count);
        while seeds.count > 0 && !progress.is_stopped() {
            let fight = |(worker, rows): &mut (Worker, Vec<_>), seed: u64| {
                worker.fight(seed);
                let row = worker.battle().map(|battle| self.row(experiment, battle, &worker.samples));
                rows.extend(row.map(|row| (seed.wrapping_sub(seeds.first), row)));
            };
            let mut wave = Vec::new();
            for (worker, rows) in
                spread(seeds.take(WAVE), progress, || (Worker::new(experiment), Vec::new()), fight)
            {
                batch.sums.merge(&worker.sums);
                wave.extend(rows);
            }
            wave.sort_unstable_by_key(|row| row.0);
            wave.iter().try_for_each(|(_, row)| self.write(row))?;
            seeds = seeds.skip(WAVE);
        }
        Ok(())
    }

    pub(super) fn write(&mut self, row: &str) -> Result<(), Mistake> {
        self.output.write_all(row.as_bytes()).map_err(|error| self.fault(error))
    }

    pub(super) fn finish(mut self) -> Result<(), Mistake> {
        self.output.flush().map_err(|error| self.fault(error))
    }

    fn fault(&self, error: std::io::Error) -> Mistake {
        format!("cannot write {}: {error}", self.name).into()
    }
}

fn csv_line(cells: impl Iterator<Item = Value>) -> String {
    let text = |cell| match cell {
        Value::Null => String::new(),
        // A spreadsheet would run these as formulas.
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text,
        Value::Bool(_) | Value::Number(_) | Value::Array(_) | Value::Object(_) => cell.to_string(),
    };
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    writer.write_record(cells.map(text)).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
}
