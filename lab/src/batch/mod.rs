//! Running many battles of a world and summing their figures, in constant memory.

mod limits;
mod pair;
mod seeds;
mod summary;
mod sums;
mod threads;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skirmish_ai::Explain;
use skirmish_battle::Battle;
use skirmish_sim::Outcome;
use skirmish_worlds::World;

pub(crate) use self::{
    limits::LimitMet,
    pair::{FigureChange, Pair},
    summary::{Shape, Sighting, UnitTag, WorldSummary},
    sums::{Reading, Sums},
};
pub use self::{
    seeds::{Seeds, Shard},
    threads::{Progress, spread},
};
use crate::{
    figures::{Figure, Label, catalogue, measure_of, suggest_figure},
    mistake::Mistake,
    stats::Sample,
    tally::{Layout, Tally, Tracker},
};

/// A world and the figures to measure in it.
#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub world: World,
    pub layout: Arc<Layout>,
    pub figures: Vec<Figure>,
    /// The thinks to explain, for counters that need more of them than the choice.
    pub explain: Option<Explain>,
    /// Whether to note where units stand and get stuck.
    pub maps: bool,
}

impl Experiment {
    /// With every figure that the world has.
    pub fn new(world: &World) -> Result<Self, Mistake> {
        Self::of_measures(world, &|_| true)
    }

    /// With just these figures, in this order.
    pub fn of_figures(world: &World, names: &[String]) -> Result<Self, Mistake> {
        let all = Self::of_their_measures(world, names)?;
        let figures = names.iter().map(|name| all.figure(name).cloned()).collect::<Result<_, _>>()?;
        Ok(Self { figures, ..all })
    }

    /// With every figure that has the measure of one of these names, whole or not.
    pub fn of_their_measures(world: &World, names: &[String]) -> Result<Self, Mistake> {
        Self::of_measures(world, &|measure| names.iter().any(|name| measure_of(name) == measure))
    }

    /// With every figure whose measure is `wanted`. Listing the rest would take long in a world of many teams.
    pub fn of_measures(world: &World, wanted: &dyn Fn(&str) -> bool) -> Result<Self, Mistake> {
        if world.compiled().defs().listed_units() == 0 {
            return Err(format!(
                "{}: there is nobody to fight; add `teams:` with a `spawn` list",
                world.origin()
            )
            .into());
        }
        let layout = Arc::new(Layout::new(world.compiled()));
        Ok(Self {
            world: world.clone(),
            figures: catalogue(world.compiled(), &layout, wanted),
            layout,
            explain: None,
            maps: false,
        })
    }

    pub fn figure(&self, name: &str) -> Result<&Figure, Mistake> {
        self.figures.iter().find(|figure| figure.label.name == name).ok_or_else(|| self.no_figure(name))
    }

    fn no_figure(&self, name: &str) -> Mistake {
        format!("there is no figure `{name}`\n  help: {}", self.suggest(name)).into()
    }

    /// The help for a name that is no figure, from all that the world has.
    pub fn suggest(&self, name: &str) -> String {
        suggest_figure(name, &catalogue(self.world.compiled(), &self.layout, &|_| true))
    }

    /// The full names that these stand for: `win_rate` is no figure itself, so it means that of each team.
    pub fn expand(&self, names: &[String]) -> Result<Vec<String>, Mistake> {
        let mut full = Vec::new();
        for name in names {
            let known = self.figures.iter().map(|figure| &figure.label.name);
            let is_below = |full: &&String| full.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
            let before = full.len();
            match known.clone().find(|full| *full == name) {
                Some(name) => full.push(name.clone()),
                None => full.extend(known.filter(is_below).cloned()),
            }
            if full.len() == before {
                return Err(self.no_figure(name));
            }
        }
        Ok(crate::figures::distinct(full))
    }

    pub fn with_maps(self, maps: bool) -> Self {
        Self { maps, ..self }
    }

    pub fn keeping(mut self, keep: impl Fn(&Label) -> bool) -> Self {
        self.figures.retain(|figure| keep(&figure.label));
        self
    }

    /// A batch of no battles yet.
    pub fn batch(&self) -> Batch {
        let labels = self.figures.iter().map(|figure| figure.label.clone()).collect();
        Batch { world: WorldSummary::of(&self.world), labels, sums: Sums::new(self.figures.len()) }
    }

    pub fn run(&self, seeds: Seeds, progress: &Progress) -> Batch {
        let mut batch = self.batch();
        self.extend(&mut batch, seeds, progress);
        batch
    }

    /// Adds the battles of more seeds to a batch.
    pub fn extend(&self, batch: &mut Batch, seeds: Seeds, progress: &Progress) {
        for worker in spread(seeds, progress, || Worker::new(self), Worker::fight) {
            batch.sums.merge(&worker.sums);
        }
    }

    /// Goes on from a batch that began at the first of `seeds`, until it holds them all.
    pub fn top_up(&self, batch: &mut Batch, seeds: Seeds, progress: &Progress) {
        self.extend(batch, seeds.skip(batch.sums.runs), progress);
    }
}

/// What one thread fights its battles with. After the first few, a battle allocates nothing.
pub(crate) struct Worker<'a> {
    experiment: &'a Experiment,
    battle: Option<Battle>,
    tally: Tally,
    /// Whether any figure needs more than the end of each battle.
    counts_throughout: bool,
    tracker: Option<Tracker>,
    /// Each figure's sample from the last battle.
    pub samples: Vec<Sample>,
    pub sums: Sums,
}

impl<'a> Worker<'a> {
    pub fn new(experiment: &'a Experiment) -> Self {
        let defs = experiment.world.compiled().defs();
        let (tally, tracker) =
            (Tally::new(experiment.layout.clone(), defs), experiment.maps.then(|| Tracker::new(&defs.rules)));
        let sums = Sums::new(experiment.figures.len());
        let counts_throughout =
            experiment.maps || !experiment.figures.iter().all(|it| it.is_read_at_the_end(&experiment.layout));
        Self { experiment, battle: None, tally, counts_throughout, tracker, samples: Vec::new(), sums }
    }

    /// The last battle that was fought.
    pub fn battle(&self) -> Option<&Battle> {
        self.battle.as_ref()
    }

    pub fn fight(&mut self, seed: u64) {
        let mut battle = restart(self.battle.take(), &self.experiment.world, seed);
        battle.spot_quietly();
        if let Some(explain) = &self.experiment.explain {
            battle.explain(explain.clone());
        }
        let outcome = loop {
            if let Some(outcome) = battle.outcome() {
                break outcome;
            }
            battle.step();
            self.observe(&battle);
        };
        self.settle(&battle, outcome);
        self.battle = Some(battle);
    }

    /// Counts the battle's last step.
    #[inline]
    pub fn observe(&mut self, battle: &Battle) {
        if !self.counts_throughout {
            return self.tally.skim(battle.sim());
        }
        self.tally.observe(battle);
        if let Some(tracker) = &mut self.tracker {
            tracker.observe(battle.sim(), &mut self.sums.footfall);
        }
    }

    /// Adds a battle that the tally has watched to its end, and makes the tally ready for the next.
    pub fn settle(&mut self, battle: &Battle, outcome: Outcome) {
        self.tally.close(battle.sim(), outcome);
        self.samples.clear();
        self.samples.extend(self.experiment.figures.iter().map(|figure| figure.sample(&self.tally.sheet)));
        let fingerprint = self.tally.fingerprint(battle.sim());
        self.sums.add_battle(battle, outcome, fingerprint, &self.tally.deaths);
        self.sums.limits_met.add_battle(battle.sim(), &self.tally.denials);
        self.sums.add_figures(battle.sim(), &self.experiment.figures, &self.samples, &self.tally.sheet);
        self.tally.reset();
    }
}

/// A battle at its start, in the buffers of the last one if there is one.
pub(crate) fn restart(last: Option<Battle>, world: &World, seed: u64) -> Battle {
    match last {
        Some(mut battle) => {
            battle.reset(seed);
            battle
        }
        None => Battle::new(world, seed),
    }
}

/// The result of some battles of one world. It holds all that a report needs, so shards can be merged and
/// reported on a machine that lacks the world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Batch {
    // Shard files call it this.
    #[serde(rename = "scene")]
    pub world: WorldSummary,
    pub labels: Vec<Arc<Label>>,
    pub sums: Sums,
}

impl Batch {
    pub fn reading(&self, index: usize) -> Reading<'_> {
        Reading { label: &self.labels[index], sums: &self.sums.figures[index], world: &self.world }
    }

    pub fn readings(&self) -> impl Iterator<Item = Reading<'_>> + Clone {
        (0..self.labels.len()).map(|index| self.reading(index))
    }

    pub fn find(&self, name: &str) -> Option<Reading<'_>> {
        self.readings().find(|reading| reading.label.name == name)
    }

    pub fn limits_met(&self) -> Vec<LimitMet> {
        self.sums.limits_met.list(&self.world, self.sums.runs)
    }

    /// The warning that intervals mean nothing here, if it is due.
    pub fn sameness(&self) -> Option<String> {
        self.sums.is_one_battle().then(|| {
            format!(
                "all {} seeds gave the same battle, so they say no more than one; `scatter`, a shot's `spread` or a \
                 crit `chance` would make them differ",
                self.sums.runs
            )
        })
    }
}
