//! The worlds and variants that values are tried in, and how well they do there.

use std::str::FromStr;

use rayon::prelude::*;
use skirmish_worlds::{Error, Override, Patch, World};

use super::{
    goal::{Aim, Goal, health_figures},
    knobs::Knob,
};
use crate::{
    batch::{Experiment, Progress, Seeds},
    figures::Label,
    mistake::Mistake,
    stats::RISK,
};

/// One for each knob. `None` leaves the number as each world has it.
pub type Values = Vec<Option<f64>>;

/// Overrides that make another fight of a world, such as another opponent: `PATH=VALUE;PATH=VALUE`.
#[derive(Clone, Debug)]
pub struct Variant(Vec<Override>);

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split(';').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

/// Each world under each variant, with its name.
pub fn varied(worlds: &[World], variants: &[Variant]) -> Result<Vec<(String, World)>, Mistake> {
    let mut all = Vec::new();
    for world in worlds {
        if variants.is_empty() {
            all.push((world.origin().into(), world.clone()));
        }
        for Variant(overrides) in variants {
            let words: Vec<_> = overrides.iter().map(Override::to_string).collect();
            all.push((format!("{}, {}", world.origin(), words.join("; ")), world.with(overrides)?));
        }
    }
    Ok(all)
}

/// Fails if a variant sets a number that the search would then set again.
pub fn refuse_clashes(variants: &[Variant], knobs: &[Knob]) -> Result<(), Mistake> {
    let mut overrides = variants.iter().flat_map(|variant| &variant.0);
    match overrides.find(|set| knobs.iter().any(|knob| knob.path == set.path())) {
        Some(set) => Err(format!("`{}` is both searched and set by a --variant", set.path()).into()),
        None => Ok(()),
    }
}

/// A world, ready to take the values of those knobs that it has.
pub struct Adjustable {
    pub world: World,
    /// The index of each such knob, its path, and this world's own value.
    knobs: Vec<(usize, String, f64)>,
    /// Of all of them. An override for each would take longer to apply than the battles take.
    patch: Patch,
}

impl Adjustable {
    pub fn new(world: &World, knobs: &[Knob]) -> Result<Self, Mistake> {
        // A test may bring in a part of the library that the world itself does not use.
        let own_value = |knob: &Knob| match world.numbers().iter().find(|number| number.path == knob.path) {
            Some(number) => Some(number.value),
            None => {
                let takes_it =
                    !world.tests().is_empty() && world.with(&[Override::new(&knob.path, knob.was)]).is_ok();
                takes_it.then_some(knob.was)
            }
        };
        let held = |(index, knob): (usize, &Knob)| Some((index, knob.path.clone(), own_value(knob)?));
        let knobs: Vec<_> = knobs.iter().enumerate().filter_map(held).collect();
        let unchanged: Vec<_> = knobs.iter().map(|(_, path, value)| Override::new(path, value)).collect();
        Ok(Self { world: world.clone(), patch: world.patch(&unchanged)?, knobs })
    }

    pub fn with(&self, values: &Values) -> Result<World, Error> {
        let mut patch = self.patch.clone();
        patch.fill(self.knobs.iter().map(|&(index, _, own)| values[index].unwrap_or(own)));
        self.world.with(&patch.overrides())
    }

    /// The values as `--set` would give them.
    pub fn overrides(&self, values: &Values) -> Vec<Override> {
        self.knobs.iter().filter_map(|(index, path, _)| Some(Override::new(path, values[*index]?))).collect()
    }
}

/// One world under one variant.
pub struct Fight {
    pub name: String,
    pub adjustable: Adjustable,
    pub label: Label,
    /// The goal's figure, and then those that break ties.
    figures: Vec<String>,
}

impl Fight {
    pub fn new(name: String, world: &World, knobs: &[Knob], goal: &Goal) -> Result<Self, Mistake> {
        let experiment = Experiment::new(world)?;
        let label = goal.label(&experiment)?;
        let figures = [vec![label.name.clone()], health_figures(&label, &experiment)].concat();
        Ok(Self { name, adjustable: Adjustable::new(world, knobs)?, label, figures })
    }

    pub fn experiment(&self, world: &World) -> Result<Experiment, Mistake> {
        Experiment::of_figures(world, &self.figures)
    }
}

/// How well some values do, averaged over the fights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub figure: f64,
    /// Lower is better.
    pub loss: f64,
    /// The same, for telling equal losses apart.
    pub tie_break: f64,
    /// The 95% margin of `figure`.
    pub margin: f64,
}

pub struct Fights<'a> {
    pub list: Vec<Fight>,
    pub aim: Aim,
    pub progress: &'a Progress,
}

impl Fights<'_> {
    /// A block of seeds for each fight, from `first` on, so that their luck is independent.
    pub fn seeds(&self, first: u64, runs: u64) -> impl Iterator<Item = Seeds> {
        (0..self.list.len() as u64)
            .map(move |fight| Seeds { first: first.wrapping_add(fight * runs), count: runs })
    }

    pub fn load_with(&self, values: &Values) -> bool {
        self.list.iter().all(|fight| fight.adjustable.with(values).is_ok())
    }

    /// Fails if a world does not load with these values, as when a gate's `min` has passed its `max`.
    pub fn score(&self, values: &Values, first_seed: u64, runs: u64) -> Result<Score, Mistake> {
        let blocks: Vec<_> = self.list.iter().zip(self.seeds(first_seed, runs)).collect();
        let scores: Vec<_> =
            blocks.par_iter().map(|&(fight, seeds)| self.score_in(fight, values, seeds)).collect();
        let scores = scores.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mean = |part: fn(&Score) -> f64| scores.iter().map(part).sum::<f64>() / scores.len() as f64;
        Ok(Score {
            figure: mean(|score| score.figure),
            loss: mean(|score| score.loss),
            tie_break: mean(|score| score.tie_break),
            margin: margin_of_mean(scores.iter().map(|score| score.margin)),
        })
    }

    fn score_in(&self, fight: &Fight, values: &Values, seeds: Seeds) -> Result<Score, Mistake> {
        let batch = fight.experiment(&fight.adjustable.with(values)?)?.run(seeds, self.progress);
        // As in a test, a share of nothing counts as none.
        let readings: Vec<_> = batch.readings().map(|reading| reading.value_or_stand_in()).collect();
        let lead = match &readings[1..] {
            [own, enemies @ ..] => own - enemies.iter().sum::<f64>(),
            [] => 0.0,
        };
        Ok(Score {
            figure: readings[0],
            loss: self.aim.loss(readings[0]),
            tie_break: -lead * self.aim.direction(readings[0]),
            margin: batch.reading(0).estimate(RISK).map_or(0.0, |estimate| estimate.margin()),
        })
    }
}

/// The margin of the mean of independent estimates with these margins.
pub fn margin_of_mean(margins: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = margins.len() as f64;
    margins.map(|margin| margin * margin).sum::<f64>().sqrt() / count
}
