//! The battles in which summons were refused at one of the world's limits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skirmish_sim::{Sim, Ticks};

use super::summary::{Sighting, UnitTag, WorldSummary};
use crate::tally::Denial;

/// By the key under `rules`, and then by the creature that was refused.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LimitsMet(BTreeMap<String, BTreeMap<String, Cases>>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Cases {
    battles: u64,
    /// The lowest seed among them, and its first refusal.
    first: (u64, Ticks, UnitTag),
}

/// One creature's meetings with one limit.
#[derive(Serialize)]
pub(crate) struct LimitMet {
    pub creature: String,
    pub rule: String,
    pub battles: u64,
    pub message: String,
    pub example: Sighting,
}

impl LimitsMet {
    pub fn add_battle(&mut self, sim: &Sim, denials: &[Denial]) {
        for denial in denials {
            let first = (sim.seed(), denial.tick, UnitTag::of(sim, denial.unit));
            self.add(denial.rule, &sim.defs()[denial.creature].name, Cases { battles: 1, first });
        }
    }

    fn add(&mut self, rule: &str, creature: &str, more: Cases) {
        let cases = self.0.entry(rule.into()).or_default().entry(creature.into());
        let held = cases.or_insert(Cases { battles: 0, ..more });
        *held = Cases { battles: held.battles + more.battles, first: held.first.min(more.first) };
    }

    fn all(&self) -> impl Iterator<Item = (&String, &String, Cases)> {
        self.0
            .iter()
            .flat_map(|(rule, all)| all.iter().map(move |(creature, &cases)| (rule, creature, cases)))
    }

    pub fn merge(&mut self, other: &Self) {
        other.all().for_each(|(rule, creature, cases)| self.add(rule, creature, cases));
    }

    pub fn list(&self, world: &WorldSummary, runs: u64) -> Vec<LimitMet> {
        let describe = |(rule, creature, Cases { battles, first: (seed, tick, unit) }): (
            &String,
            &String,
            Cases,
        )| LimitMet {
            creature: creature.clone(),
            rule: format!("rules.{rule}"),
            battles,
            message: format!(
                "{creature} was refused a summons in {battles} of {runs} battle{}, at the limit that `rules.{rule}` sets; \
                 raise that if so many are meant",
                if runs == 1 { "" } else { "s" }
            ),
            example: world.sighting(seed, tick, Some(unit)),
        };
        self.all().map(describe).collect()
    }
}
