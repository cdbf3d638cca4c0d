//! Where two runs of a battle first part ways, and why.

use std::sync::Arc;

use skirmish_sim::UnitId;
use skirmish_trace::{Choice, Decision, Detail, Name, NameMap, Tick};
use skirmish_worlds::World;

use super::timeline::Timeline;
use crate::{Battle, explain, record::Translator};

/// The first think whose choice differs between two runs.
#[derive(Clone, Debug)]
pub struct Difference {
    pub tick: Tick,
    pub unit: Name,
    /// The think in the earlier run and in the later one. `None` if the unit did not think then.
    pub before: Option<Arc<Decision>>,
    pub after: Option<Arc<Decision>>,
    /// One or two sentences, without the time.
    pub explanation: String,
}

/// `None` if all units of the same name choose alike for as long as both battles last.
pub fn first_difference(before: &World, after: &World, seed: u64) -> Option<Difference> {
    let start = |world| {
        let battle = Battle::new(world, seed);
        (Timeline::new(&battle, Arc::new(Translator::new(world))), battle)
    };
    let ((earlier, _), (later, mut battle)) = (start(before), start(after));
    let mut watch = Watch::new(earlier, 0);
    while battle.outcome().is_none() && !watch.is_over() {
        battle.step();
        if let Some(difference) = watch.follow(&battle, &later) {
            return Some(difference);
        }
    }
    None
}

/// Reruns an earlier battle alongside a later one.
#[derive(Debug)]
pub(super) struct Watch {
    timeline: Timeline,
    battle: Battle,
    /// The units that it has had so far.
    units: NameMap<UnitId>,
}

impl Watch {
    pub fn new(timeline: Timeline, tick: Tick) -> Self {
        Self { battle: timeline.battle_at(tick), timeline, units: NameMap::default() }
    }

    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    pub fn rewind(&mut self, tick: Tick) {
        self.battle = self.timeline.battle_at(tick);
        self.units.clear();
    }

    /// Call it after each step of the later battle.
    pub fn follow(&mut self, later: &Battle, timeline: &Timeline) -> Option<Difference> {
        let tick = later.tick();
        self.timeline.run(&mut self.battle, tick);
        if self.battle.tick() < tick {
            return None;
        }
        let (old, new) =
            (self.timeline.translator_at(tick).cast(&self.battle), timeline.translator_at(tick).cast(later));
        self.units.extend(self.battle.units().skip(self.units.len()).map(|unit| (old.name(unit), unit)));
        let (unit, namesake, was, is) = later.decisions().iter().find_map(|think| {
            let namesake = *self.units.get(&new.name(think.unit))?;
            let was = self.battle.choice(namesake).map(|choice| old.choice(namesake, choice));
            let is = think.choice.map(|choice| new.choice(think.unit, choice));
            (was != is).then_some((think.unit, namesake, was, is))
        })?;
        let think =
            |timeline: &Timeline, unit| timeline.thinks(&mut timeline.battle_at(tick - 1), unit, tick).pop();
        let (before, after) = (think(&self.timeline, namesake), think(timeline, unit));
        let doing = |choice: Option<Choice>| choice.map_or("nothing".to_owned(), |choice| choice.to_string());
        let mut explanation = format!("{} chooses {} instead of {}", new.name(unit), doing(is), doing(was));
        let cause = match (&before, &after) {
            _ if !self.battle.sim().bodies()[namesake.index()].is_active() => {
                Some("in the earlier run it was out of the fight by now".to_owned())
            }
            (Some(before), Some(after)) => {
                let [old_header, new_header] = [old, new].map(|cast| cast.header(0, Detail::default()));
                old.listed_brain(namesake).zip(new.listed_brain(unit)).and_then(|(old, new)| {
                    explain::what_changed(
                        &new_header,
                        (&old_header.brains[old], before),
                        (&new_header.brains[new], after),
                    )
                })
            }
            _ => None,
        };
        if let Some(cause) = cause {
            explanation = format!("{explanation}: {cause}");
        }
        Some(Difference { tick, unit: new.name(unit), before, after, explanation })
    }
}
