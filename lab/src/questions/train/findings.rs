//! What a search came to, and the override file that says it.

use skirmish_worlds::{Patch, World};

use super::{
    checkpoint::Checkpoint,
    confirm::{Confirmation, confirm},
    fights::Values,
    prune::finalist,
    safeguards::{Depth, Failure},
    search::Search,
};
use crate::mistake::Mistake;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Improved,
    Unconfirmed,
    BreaksTests,
    Interrupted,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Improved => "improved",
            Self::Unconfirmed => "unconfirmed",
            Self::BreaksTests => "breaks_tests",
            Self::Interrupted => "interrupted",
        }
    }
}

pub struct Findings {
    pub outcome: Outcome,
    pub values: Values,
    pub confirmation: Option<Confirmation>,
    /// The tests that fail with the values.
    pub failures: Vec<Failure>,
}

impl Findings {
    pub fn of(search: &Search, state: &Checkpoint, confirm_runs: u64) -> Result<Self, Mistake> {
        let guess = |outcome, failures| Self {
            outcome,
            values: search.values_at(&search.best_guess(state)),
            confirmation: None,
            failures,
        };
        let findings =
            match (!search.fights.progress.is_stopped()).then(|| finalist(search, state, confirm_runs)) {
                None => guess(Outcome::Interrupted, Vec::new()),
                Some(Err(failures)) => guess(Outcome::BreaksTests, failures),
                Some(Ok(values)) => {
                    let confirmation = confirm(&search.fights, &values, search.seed, confirm_runs)?;
                    let mut others = search.safeguards.all();
                    others.retain(|test| !state.kept.contains(test));
                    Self {
                        outcome: if confirmation.gain.low > 0.0 {
                            Outcome::Improved
                        } else {
                            Outcome::Unconfirmed
                        },
                        failures: search.safeguards.failures(&others, &values, Depth::Full),
                        confirmation: Some(confirmation),
                        values,
                    }
                }
            };
        Ok(if search.fights.progress.is_stopped() {
            guess(Outcome::Interrupted, Vec::new())
        } else {
            findings
        })
    }

    /// The values as a part of a world, and the fights that it does not change as they were measured. A file can
    /// only replace a list as a whole, so it cannot serve two worlds whose lists differ.
    pub fn patch(&self, search: &Search) -> Result<(Patch, Vec<usize>), Mistake> {
        let fights = || search.fights.list.iter().map(|fight| &fight.adjustable);
        let mut patch = Patch::default();
        for fight in fights() {
            patch.absorb(fight.world.patch(&fight.overrides(&self.values))?);
        }
        let mut misfits = Vec::new();
        for (index, fight) in fights().enumerate() {
            let measured = fight.world.with(&fight.overrides(&self.values))?;
            if !fight.world.with(&patch.overrides()).is_ok_and(|patched| holds_all_of(&patched, &measured)) {
                misfits.push(index);
            }
        }
        Ok((patch, misfits))
    }
}

/// Whether `world` is `other`, but for creatures, weapons and the like that only it defines.
fn holds_all_of(world: &World, other: &World) -> bool {
    let (world, other) = (world.resolved(), other.resolved());
    other.as_object().into_iter().flatten().all(|(key, section)| match section.as_object() {
        Some(entries) if key != "teams" => entries.iter().all(|(name, entry)| world[key][name] == *entry),
        _ => world[key] == *section,
    })
}
