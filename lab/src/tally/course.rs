//! Counting the course of an encounter: time in states and under statuses, first signals, and refused summons.

use skirmish_sim::{SignalId, Sim, StateId, Ticks, UnitId};

use super::{Denial, Moment, Tally};

impl Tally {
    /// Statuses wear off with no event, so those who have one are looked at in every tick.
    #[inline]
    pub(super) fn count_statuses(&mut self, sim: &Sim) {
        self.afflicted.retain(|&unit| {
            let (watch, statuses) = (&mut self.units[unit.index()], &sim.units()[unit.index()].kit.statuses);
            watch.is_afflicted = watch.gone_at.is_none() && !statuses.is_empty();
            for affliction in statuses.iter().filter(|_| watch.is_afflicted) {
                self.sheet.add(
                    watch.slots.under(affliction.status),
                    1,
                    Moment { tick: sim.tick(), unit: Some(unit) },
                );
            }
            watch.is_afflicted
        });
    }

    pub(super) fn enter_state(&mut self, sim: &Sim, unit: UnitId, state: StateId) {
        let (now, watch) = (sim.tick(), self.units[unit.index()]);
        if watch.slots.counts_thinks {
            // The wait for a unit's first think belongs to its first state, so that the shares add up.
            let is_first = watch.state.is_none() && now - watch.entered_at <= sim.defs().rules.think_period();
            self.leave_state(unit, now);
            self.units[unit.index()].state = Some((state, if is_first { watch.entered_at } else { now }));
        }
    }

    pub(super) fn leave_state(&mut self, unit: UnitId, now: Ticks) {
        let watch = &mut self.units[unit.index()];
        if let Some((state, since)) = watch.state.take() {
            self.sheet.add(
                watch.slots.in_state(state),
                (now - since).into(),
                Moment { tick: since, unit: Some(unit) },
            );
        }
    }

    pub(super) fn signalled(&mut self, unit: UnitId, signal: SignalId, now: Ticks) {
        if self.sheet.counters()[self.layout.raised(signal)].value == 0 {
            let moment = Moment { tick: now, unit: Some(unit) };
            self.sheet.add(self.layout.raised(signal), 1, moment);
            self.sheet.add(self.layout.first_raised(signal), now.into(), moment);
        }
    }

    pub(super) fn denied(&mut self, sim: &Sim, unit: UnitId, rule: &'static str) {
        let creature = sim.bodies()[unit.index()].creature;
        if !self.denials.iter().any(|denial| (denial.rule, denial.creature) == (rule, creature)) {
            self.denials.push(Denial { rule, creature, unit, tick: sim.tick() });
        }
    }
}
