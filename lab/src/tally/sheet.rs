//! The counters of one battle, and where each stands.

use std::collections::BTreeMap;

use skirmish_ai::{BrainId, CompiledWorld};
use skirmish_battle::record::planned_brain;
use skirmish_sim::{
    AttackId, CreatureId, Ending, RegionId, SignalId, SpawnId, StateId, StatusId, TeamId, Ticks, UnitId,
};

use super::chart::{Chart, Slot};
use crate::names::fielded;

/// Health is counted in thousandths of a point, so that sums of it are exact.
pub(crate) const PER_POINT: f64 = 1000.0;

pub(crate) fn points(health: f32) -> u64 {
    // The cap keeps sums of squares from overflowing when a world's numbers are absurd.
    ((f64::from(health) * PER_POINT + 0.5) as u64).min(1 << 48)
}

/// What is counted for the battle as a whole.
#[derive(Clone, Copy)]
pub(crate) enum Overall {
    /// Always 1: the whole of a mean or a rate.
    Battles,
    Ticks,
    Draws,
    Timeouts,
    Stalemates,
    /// Stalemates, and time-outs after a long time in which nobody was hurt.
    Stalls,
}

/// What is counted for each [`Group`] of units, and (up to `Damage`) for each attack.
#[derive(Clone, Copy)]
pub(crate) enum Count {
    Attacks,
    /// Attacks that hit at least one body that they were meant for.
    Landed,
    Hits,
    Crits,
    Damage,
    FlankHits,
    Wasted,
    FriendlyDamage,
    DamageTaken,
    Healing,
    HealingTaken,
    Parries,
    Blocks,
    Kills,
    Deaths,
    Escapes,
    Survivors,
    HealthLeft,
    FullHealth,
    UnitTicks,
    StuckTicks,
    DitherTicks,
    StunLocks,
    MostAttackers,
    LongestHelpless,
    Thinks,
}

const PER_ATTACK: usize = Count::Damage as usize + 1;
const PER_GROUP: usize = Count::Thinks as usize + 1;
const OVERALL: usize = Overall::Stalls as usize + 1;

/// The units of one team that have the same creature and brain. Figures are sums over groups.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub team: TeamId,
    pub creature: CreatureId,
    /// `None` for units that a script runs from start to end.
    pub brain: Option<BrainId>,
    pub slots: GroupSlots,
    /// Only under `doctor`, and for a brain that has a choice to make or states to go through.
    pub chart: Option<Chart>,
}

/// Where a group's counters start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GroupSlots {
    first: u32,
    states: u32,
    statuses: u32,
    /// Only a group with a brain has counters for its options and states.
    pub counts_thinks: bool,
}

impl GroupSlots {
    #[inline]
    pub fn of(self, count: Count) -> Slot {
        self.first as usize + count as usize
    }

    /// The thinks that chose an option.
    #[inline]
    pub fn chose(self, option: usize) -> Slot {
        debug_assert!(self.counts_thinks);
        self.first as usize + PER_GROUP + option
    }

    /// The ticks spent in a state.
    pub fn in_state(self, state: StateId) -> Slot {
        debug_assert!(self.counts_thinks);
        self.states as usize + state.index()
    }

    /// The ticks spent under a status.
    #[inline]
    pub fn under(self, status: StatusId) -> Slot {
        self.statuses as usize + status.index()
    }
}

/// Which counter counts what, for one world.
#[derive(Debug)]
pub(crate) struct Layout {
    pub groups: Vec<Group>,
    /// By spawn: the index of its group. `None` for a spawn that brings nobody.
    spawn_groups: Vec<Option<usize>>,
    endings: Slot,
    signals: Slot,
    regions: Slot,
    attacks: Slot,
    len: usize,
}

impl Layout {
    pub fn new(compiled: &CompiledWorld) -> Self {
        let (defs, playbook) = (compiled.defs(), compiled.playbook());
        let endings = OVERALL + defs.teams.len();
        let signals = endings + Ending::ALL.len();
        let regions = signals + 2 * defs.signals.len();
        let attacks = regions + defs.region_names.len();
        let mut len = attacks + defs.attacks.len() * PER_ATTACK;
        let (mut groups, mut known) = (Vec::new(), BTreeMap::new());
        let mut group_of = |id: SpawnId| {
            let spawn = &defs[id];
            let brain = planned_brain(compiled, id);
            *known.entry((spawn.team, spawn.creature, brain.map(|brain| brain.0))).or_insert_with(|| {
                let mind = brain.map(|brain| &playbook.brains[brain.0 as usize]);
                let states = len + PER_GROUP + mind.map_or(0, |mind| mind.options.len());
                let statuses = states + mind.map_or(0, |mind| mind.states.len());
                let slots = GroupSlots {
                    first: len as u32,
                    states: states as u32,
                    statuses: statuses as u32,
                    counts_thinks: brain.is_some(),
                };
                len = statuses + defs.statuses.len();
                groups.push(Group { team: spawn.team, creature: spawn.creature, brain, slots, chart: None });
                groups.len() - 1
            })
        };
        let mut spawn_groups = vec![None; defs.spawns.len()];
        fielded(defs).for_each(|(id, _)| spawn_groups[id.index()] = Some(group_of(id)));
        Self { groups, spawn_groups, endings, signals, regions, attacks, len }
    }

    /// With the further counters that `doctor` reads. The others stay where they were.
    pub fn charted(compiled: &CompiledWorld) -> Self {
        let mut layout = Self::new(compiled);
        for group in &mut layout.groups {
            let brain = group.brain.map(|brain| &compiled.playbook().brains[brain.0 as usize]);
            let brain = brain.filter(|brain| !(brain.options.is_empty() && brain.states.is_empty()));
            group.chart = brain.map(|brain| Chart::new(layout.len, brain));
            layout.len = group.chart.map_or(layout.len, Chart::end);
        }
        layout
    }

    /// The group of a spawn that has brought a unit.
    pub fn group_of(&self, spawn: SpawnId) -> &Group {
        &self.groups[self.spawn_groups[spawn.index()].expect("an empty spawn has no units")]
    }

    /// Whether a counter depends only on how a battle ends.
    pub fn is_set_at_the_end(&self, slot: Slot) -> bool {
        let group =
            self.groups[..self.groups.partition_point(|group| group.slots.first as Slot <= slot)].last();
        let of_units = [Count::Survivors, Count::HealthLeft, Count::FullHealth];
        (slot < self.signals && slot != Overall::Stalls as Slot)
            || group.is_some_and(|group| of_units.into_iter().any(|count| group.slots.of(count) == slot))
    }

    pub fn wins(&self, team: TeamId) -> Slot {
        OVERALL + team.index()
    }

    pub fn ended_by(&self, ending: Ending) -> Slot {
        self.endings + ending as usize
    }

    /// 1 once anybody has raised the signal.
    pub fn raised(&self, signal: SignalId) -> Slot {
        self.signals + 2 * signal.index()
    }

    /// The tick on which it was first raised.
    pub fn first_raised(&self, signal: SignalId) -> Slot {
        self.raised(signal) + 1
    }

    #[inline]
    pub fn hits_on(&self, region: RegionId) -> Slot {
        self.regions + region.index()
    }

    #[inline]
    pub fn attack(&self, attack: AttackId, count: Count) -> Slot {
        debug_assert!((count as usize) < PER_ATTACK);
        self.attacks + attack.index() * PER_ATTACK + count as usize
    }
}

/// When, and to whom, something happened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    pub tick: Ticks,
    pub unit: Option<UnitId>,
}

/// A count, with the moment that shows it best.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counter {
    pub value: u64,
    /// The size of what happened at `moment`.
    pub size: u64,
    pub moment: Moment,
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet(Vec<Counter>);

impl Sheet {
    pub fn new(layout: &Layout) -> Self {
        Self(vec![Counter::default(); layout.len])
    }

    pub fn clear(&mut self) {
        self.0.fill(Counter::default());
    }

    pub fn counters(&self) -> &[Counter] {
        &self.0
    }

    /// The first of the largest amounts is kept as the moment to look at.
    #[inline]
    pub fn add(&mut self, slot: Slot, amount: u64, moment: Moment) {
        self.extend(slot, amount, amount, moment);
    }

    /// Adds one more piece of an episode that began at `moment` and has now reached `size`.
    #[inline]
    pub fn extend(&mut self, slot: Slot, amount: u64, size: u64, moment: Moment) {
        let counter = &mut self.0[slot];
        counter.value = counter.value.saturating_add(amount);
        if size > counter.size {
            (counter.size, counter.moment) = (size, moment);
        }
    }

    /// For a counter that holds the highest value seen.
    #[inline]
    pub fn raise(&mut self, slot: Slot, value: u64, moment: Moment) {
        self.extend(slot, value.saturating_sub(self.0[slot].value), value, moment);
    }
}
