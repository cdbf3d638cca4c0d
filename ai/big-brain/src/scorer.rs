//! One option as a big-brain Scorer.

use bevy::prelude::*;
use big_brain::prelude::*;

use crate::Brain;

/// Scores an option against its best target.
#[derive(Clone, Component, Debug)]
pub(crate) struct OptionScorer {
    option: usize,
    label: String,
}

impl OptionScorer {
    pub fn new(option: usize, label: &str) -> Self {
        Self { option, label: label.to_owned() }
    }
}

impl ScorerBuilder for OptionScorer {
    fn build(&self, commands: &mut Commands, scorer: Entity, _actor: Entity) {
        commands.entity(scorer).insert(self.clone());
    }

    fn label(&self) -> Option<&str> {
        Some(&self.label)
    }
}

pub(crate) fn publish_scores(brains: Query<&Brain>, mut scorers: Query<(&Actor, &OptionScorer, &mut Score)>) {
    for (Actor(actor), scorer, mut score) in &mut scorers {
        let best = brains.get(*actor).ok().and_then(|brain| brain.weighed()?.best_of(scorer.option));
        // Weights and the commitment bonus take a score above 1, which only the checked setter minds.
        score.set_unchecked(best.map_or(0.0, |(_, score)| score));
    }
}
