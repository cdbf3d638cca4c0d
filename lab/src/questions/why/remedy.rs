//! The smallest edit of the world that turns a miss into a choice, proved by a rerun.

use serde_json::Value;
use skirmish_ai::Choice;
use skirmish_battle::{
    Battle,
    explain::{Breakdown, WhyNot},
};
use skirmish_sim::{SpawnId, defs::Who};
use skirmish_trace::{Brain, Header, Name, Unit};
use skirmish_worlds::{Override, World};

use super::{
    changes::{Change, changes, scalar},
    reasons::Miss,
};
use crate::{
    batch::{Sighting, UnitTag, WorldSummary},
    names::fielded,
    questions::Seeds,
    report::numbers::tidy,
};

/// What was asked about.
pub(super) struct Inquiry<'a> {
    pub world: &'a World,
    pub header: &'a Header,
    pub options: &'a [Name],
    /// By spawn: the creature and brain of its units.
    pub roles: &'a [Unit],
    /// Those whose thinks count.
    pub watched: &'a Who,
    pub seeds: Seeds,
}

pub(super) struct Remedy {
    pub set: Override,
    pub was: Value,
    pub example: Sighting,
}

/// One value changed, in the ways that it might be written, and the seeds to try it on.
struct Edit {
    spellings: Vec<Override>,
    was: Value,
    /// The change as a share of the number.
    size: f64,
    seeds: Seeds,
}

/// How many steps, on how many seeds, a creature's bravery is tried in.
const BRAVERY_STEPS: u32 = 10;
const BRAVERY_SEEDS: u64 = 10;

impl Inquiry<'_> {
    pub fn brain_of(&self, spawn: SpawnId) -> Option<&Brain> {
        self.header.brains.get(self.roles[spawn.index()].brain?)
    }

    pub fn remedy(&self, misses: &[(&Miss, WhyNot)]) -> Option<Remedy> {
        let mut edits: Vec<_> =
            misses.iter().flat_map(|(miss, answer)| self.of_brain(miss, answer)).collect();
        edits.extend(misses.first().and_then(|(miss, _)| self.of_bravery(miss)).into_iter().flatten());
        edits.sort_by(|a, b| a.size.total_cmp(&b.size));
        edits.into_iter().find_map(|Edit { spellings, was, seeds, .. }| {
            let load = |set: Override| Some((self.world.with(std::slice::from_ref(&set)).ok()?, set));
            let (changed, set) = spellings.into_iter().find_map(load)?;
            let example = (0..seeds.count).find_map(|index| self.flips(&changed, seeds.skip(index).first))?;
            Some(Remedy { set, was, example })
        })
    }

    fn break_down<'a>(&'a self, miss: &'a Miss) -> Option<Breakdown<'a>> {
        Breakdown::new(self.brain_of(miss.think.2.spawn())?, &miss.decision, &miss.scored)
    }

    /// The changes to its brain that might get an option past what stopped it.
    fn of_brain(&self, miss: &Miss, answer: &WhyNot) -> Vec<Edit> {
        let brain = self.brain_of(miss.think.2.spawn());
        let changes = brain.map(|brain| changes(self.header, brain, miss, answer)).unwrap_or_default();
        changes.into_iter().filter_map(|change| self.spell(miss, change)).collect()
    }

    fn spell(&self, miss: &Miss, Change { keys, was, value, size }: Change) -> Option<Edit> {
        let unit = &self.roles[miss.think.2.spawn().index()];
        let (brain, own) =
            (self.brain_of(miss.think.2.spawn())?.name, format!("creatures.{}.brain", unit.creature));
        let direct = [own.clone(), format!("brains.{brain}")]
            .into_iter()
            .filter(|owner| {
                self.world.number(&format!("{owner}.options.{}.weight", miss.scored.option)).is_ok()
            })
            .map(|owner| Override::new(format!("{owner}.{}", keys.join(".")), &value));
        // Where others share the brain, the edit is made for this creature alone.
        let others =
            fielded(self.world.compiled().defs()).filter(|(id, _)| !self.watched.spawns.contains(id));
        let mut others = others.map(|(id, _)| &self.roles[id.index()]);
        let shared = others.any(|other| other.brain == unit.brain && other.creature != unit.creature);
        let variant = (shared && self.world.get(&own).is_ok_and(|name| name == brain.as_str())).then(|| {
            let nested =
                keys.iter().rfold(value.clone(), |inner, key| format!("{{{}: {inner}}}", scalar(key)));
            Override::new(&own, format!("{{extends: {}, {}", scalar(&brain), &nested[1..]))
        });
        Some(Edit {
            spellings: variant.into_iter().chain(direct).collect(),
            was,
            size,
            seeds: Seeds { first: miss.think.0, count: 1 },
        })
    }

    /// Bravery is the one number of a creature that is there only for its brain to read.
    fn of_bravery(&self, miss: &Miss) -> Option<impl Iterator<Item = Edit>> {
        let option = self.break_down(miss)?.option;
        let mut inputs =
            option.gates.iter().map(|gate| gate.input).chain(option.considerations.iter().map(|it| it.input));
        let path = format!("creatures.{}.bravery", self.roles[miss.think.2.spawn().index()].creature);
        let was = tidy(
            self.world
                .number(&path)
                .ok()
                .filter(|_| inputs.any(|input| input == "bravery" || input == "fear"))?
                .value,
        );
        let seeds = self.seeds.take(BRAVERY_SEEDS);
        let values = (0..=BRAVERY_STEPS)
            .map(|step| f64::from(step) / f64::from(BRAVERY_STEPS))
            .filter(move |value| *value != was);
        Some(values.map(move |value| Edit {
            spellings: vec![Override::new(&path, value)],
            was: was.into(),
            size: (value - was).abs() / was.max(0.01),
            seeds,
        }))
    }

    /// The first think of a watched unit that an edit changes, if it changes it to the option asked about.
    fn flips(&self, changed: &World, seed: u64) -> Option<Sighting> {
        let (mut before, mut after) = (Battle::new(self.world, seed), Battle::new(changed, seed));
        while before.outcome().is_none() && after.outcome().is_none() {
            before.step();
            after.step();
            for think in after.decisions() {
                let (unit, tag) =
                    (&after.sim().units()[think.unit.index()], UnitTag::of(after.sim(), think.unit));
                // Once the two battles have parted, one id need not be the same latecomer in both.
                let is_in_both =
                    think.unit.index() < before.units().len() && UnitTag::of(before.sim(), think.unit) == tag;
                if !(is_in_both && self.watched.includes(unit)) {
                    continue;
                }
                let [was, is] =
                    [before.choice(think.unit), think.choice].map(|choice| self.is_asked(unit.spawn, choice));
                if was != is {
                    return is.then(|| WorldSummary::of(changed).sighting(seed, after.tick(), Some(tag)));
                }
            }
        }
        None
    }

    fn is_asked(&self, spawn: SpawnId, choice: Option<Choice>) -> bool {
        let option = self
            .brain_of(spawn)
            .zip(choice)
            .and_then(|(brain, choice)| brain.options.get(choice.option as usize));
        option.is_some_and(|option| self.options.contains(&option.name))
    }
}
