//! Where two runs of a battle first part ways, and why.

use std::sync::Arc;

use skirmish_sim::UnitId;
use skirmish_trace::{Choice, Decision, Detail, Header, Name, NameMap, Tick};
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
    let mut watch = Watch::new(earlier, 0, later.translator_at(0));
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
    /// For each unit of the later battle, its namesake in the earlier.
    namesakes: Vec<Option<UnitId>>,
}

impl Watch {
    pub fn new(timeline: Timeline, tick: Tick, later: &Translator) -> Self {
        let earlier: NameMap<UnitId> =
            timeline.translator_at(0).units.iter().copied().zip((0..).map(UnitId::from_index)).collect();
        let namesakes = later.units.iter().map(|name| earlier.get(name).copied()).collect();
        Self { battle: timeline.battle_at(tick), timeline, namesakes }
    }

    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    pub fn rewind(&mut self, tick: Tick) {
        self.battle = self.timeline.battle_at(tick);
    }

    /// Call it after each step of the later battle.
    pub fn follow(&mut self, later: &Battle, timeline: &Timeline) -> Option<Difference> {
        let tick = later.tick();
        self.timeline.run(&mut self.battle, tick);
        if self.battle.tick() < tick {
            return None;
        }
        let (old, new) = (self.timeline.translator_at(tick), timeline.translator_at(tick));
        let (unit, namesake, was, is) = later.decisions().iter().find_map(|think| {
            let namesake = self.namesakes[think.unit.index()]?;
            let was = self.battle.choice(namesake).map(|choice| old.choice(namesake, choice));
            let is = think.choice.map(|choice| new.choice(think.unit, choice));
            (was != is).then_some((think.unit, namesake, was, is))
        })?;
        let think =
            |timeline: &Timeline, unit| timeline.thinks(&mut timeline.battle_at(tick - 1), unit, tick).pop();
        let (before, after) = (think(&self.timeline, namesake), think(timeline, unit));
        let doing = |choice: Option<Choice>| choice.map_or("nothing".to_owned(), |choice| choice.to_string());
        let mut explanation = format!("{} chooses {} instead of {}", new[unit], doing(is), doing(was));
        let cause = match (&before, &after) {
            _ if !self.battle.sim().bodies()[namesake.index()].is_active() => {
                Some("in the earlier run it was out of the fight by now".to_owned())
            }
            (Some(before), Some(after)) => {
                let header = |translator: &Translator| translator.header(0, Detail::default());
                cause((&header(old), namesake, before), (&header(new), unit, after))
            }
            _ => None,
        };
        if let Some(cause) = cause {
            explanation = format!("{explanation}: {cause}");
        }
        Some(Difference { tick, unit: new[unit], before, after, explanation })
    }
}

fn cause(before: (&Header, UnitId, &Decision), after: (&Header, UnitId, &Decision)) -> Option<String> {
    let (old, new) = (before.0.deciding_brain(before.1.index())?, after.0.deciding_brain(after.1.index())?);
    explain::what_changed(after.0, (old, before.2), (new, after.2))
}
