//! "How sure is that?": many battles of one world.

mod report;
mod rows;

use serde::{Deserialize, Serialize};
use skirmish_battle::Battle;
use skirmish_worlds::World;

pub use self::rows::{RowFormat, Rows};
use super::{Mistake, Progress, Sampling, Seeds, Study};
use crate::{
    batch::{Batch, Experiment, Reading, Worker},
    figures::{Kind, measure_of},
    stats::RISK,
};

/// Plays the battle of a seed to its end, and shows it to an observer after every step.
pub type Player<'a> = &'a mut dyn FnMut(u64, &mut dyn FnMut(&Battle)) -> Result<Battle, Mistake>;

pub struct Options<'a> {
    /// With a precision, its `runs` are the most to run.
    pub sampling: Sampling,
    /// Half the width of the intervals to run until: in points for rates and shares, and else relative.
    pub precision: Option<f64>,
    /// The figures to report. With none, all.
    pub figures: &'a [String],
    pub rows: Option<Rows<'a>>,
    /// For the first seed, so that it can be recorded or told while it is counted.
    pub player: Option<Player<'a>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    figures: Vec<String>,
    precision: Option<f64>,
    /// Whether the JSON has those figures alone.
    only: bool,
}

/// Fewer battles than this say too little about their own spread to stop on.
const FIRST_LOOK: u64 = 100;

pub fn ask(world: &World, options: Options, progress: &Progress) -> Result<Study<Question>, Mistake> {
    let Options { sampling, precision, mut rows, player, .. } = options;
    let basic = ["win_rate", "draw_rate", "timeout_rate", "stalemate_rate", "seconds", "survivors"];
    let measures: Vec<_> = options.figures.iter().map(|name| measure_of(name)).chain(basic).collect();
    let is_wanted = |measure: &str| options.figures.is_empty() || measures.contains(&measure);
    let experiment = Experiment::of_measures(world, &is_wanted)?.with_maps(sampling.maps);
    let figures = experiment.expand(options.figures)?;
    let asked: std::collections::BTreeSet<_> = figures.iter().collect();
    let experiment = experiment.keeping(|label| {
        figures.is_empty() || asked.contains(&label.name) || basic.contains(&&*label.measure)
    });
    let question = Question { figures, precision, only: false };
    let mut batch = experiment.batch();
    if precision.is_some()
        && let Some(peak) = question.watched(&batch).find(|it| it.label.kind == Kind::Peak)
    {
        return Err(format!(
            "`{}` is the worst case seen, which has no interval to tighten",
            peak.label.name
        )
        .into());
    }
    let all = Seeds {
        first: sampling.seed,
        count: sampling.runs.unwrap_or(if precision.is_some() { u64::MAX } else { 1 }),
    };
    let seeds = all.share(sampling.shard);
    if let Some(rows) = &mut rows {
        rows.start(&batch.labels, &question.figures)?;
    }
    if let Some(play) = player.filter(|_| seeds.count > 0) {
        let mut worker = Worker::new(&experiment);
        let battle = play(seeds.first, &mut |battle| worker.observe(battle))?;
        let outcome = battle.outcome().ok_or("the first battle was not played to its end")?;
        worker.settle(&battle, outcome);
        batch.sums.merge(&worker.sums);
        if let Some(rows) = &mut rows {
            rows.write(&rows.row(&experiment, &battle, &worker.samples))?;
        }
    }
    let mut goal = if precision.is_some() { FIRST_LOOK } else { seeds.count };
    while batch.sums.runs < goal.min(seeds.count) && !progress.is_stopped() {
        let more = seeds.take(goal).skip(batch.sums.runs);
        match &mut rows {
            Some(rows) => rows.extend(&experiment, &mut batch, more, progress)?,
            None => experiment.extend(&mut batch, more, progress),
        }
        goal = question.runs_needed(&batch);
    }
    rows.map_or(Ok(()), Rows::finish)?;
    Ok(Study::new(question, all, vec![batch], Vec::new()))
}

impl Study<Question> {
    /// Leaves all but the figures that were asked for out of the JSON.
    pub fn narrowed(mut self) -> Self {
        self.question.only = true;
        self
    }
}

impl Question {
    /// The figures that the precision is asked of.
    fn watched<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = Reading<'a>> {
        batch.readings().filter(|it| {
            if self.figures.is_empty() {
                it.label.is_outcome()
            } else {
                self.figures.contains(&it.label.name)
            }
        })
    }

    /// How many times too wide the widest interval is.
    fn looseness(&self, batch: &Batch) -> f64 {
        let Some(precision) = self.precision else { return 0.0 };
        let looseness = self.watched(batch).filter_map(|reading| {
            let estimate = reading.estimate(RISK).filter(|estimate| estimate.margin() > 0.0)?;
            Some(
                estimate.margin()
                    / precision
                    / if reading.label.kind.is_fraction() { 1.0 } else { estimate.value },
            )
        });
        looseness.fold(0.0, f64::max)
    }

    /// It depends on the sums alone, so the same battles are run at any number of threads.
    fn runs_needed(&self, batch: &Batch) -> u64 {
        let (runs, looseness) = (batch.sums.runs, self.looseness(batch));
        if looseness <= 1.0 {
            return runs;
        }
        // A margin shrinks with the root of the runs, but an early guess at it is not to be trusted far.
        let growth = (looseness * looseness).clamp(1.02, 2.0);
        (runs as f64 * growth).ceil() as u64
    }
}
