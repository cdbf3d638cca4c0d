//! Whether a condition holds, and how near it is to holding.

use crate::{
    defs::{Census, Clause, Condition, Who},
    ids::*,
    measures::Ticks,
    plot_state::Verdict,
    rulebook::Rulebook,
    state::{Scene, State},
};

/// Notes who is in the areas that clauses watch. One who steps out starts again from nothing.
pub fn time_stays(book: &Rulebook, state: &mut State) {
    let mut stays = std::mem::take(&mut state.plot.stays);
    let (scene, earlier) = (state.scene(book), stays.len());
    for (index, clause) in book.defs.clauses.iter().enumerate() {
        let Some(stay) = &clause.inside else { continue };
        let area = &book.defs.arena.areas[stay.area].1;
        for unit in scene.members(&stay.who).filter(|&unit| area.contains(scene.body(unit).position)) {
            let known = stays[..earlier].binary_search_by_key(&(index, unit), |stay| (stay.0, stay.1));
            stays.push((index, unit, known.map_or(state.tick, |known| stays[known].2)));
        }
    }
    stays.drain(..earlier);
    state.plot.stays = stays;
}

/// Brings a condition's verdicts up to date, and says whether it holds. A spawn does not wait for itself to be
/// dead, so the one whose `when` this is is given as `own`.
pub fn judge(book: &Rulebook, state: &mut State, condition: &Condition, own: Option<SpawnId>) -> bool {
    let now = state.tick;
    for index in condition.0.clone() {
        let (clause, before) = (&book.defs.clauses[index], state.plot.verdicts[index].first_held);
        let coming = before.is_some() || state.scene(book).holds_but_for_time(index, own);
        let rest = coming && now >= clause.time;
        let first_held = before.or(clause.delay.filter(|_| rest).map(|_| now));
        let holds = clause.delay.map_or(rest, |delay| first_held.is_some_and(|first| now - first >= delay));
        state.plot.verdicts[index] = Verdict { holds, coming, first_held };
    }
    state.plot.holds(condition)
}

impl Scene<'_> {
    fn holds_but_for_time(self, index: usize, own: Option<SpawnId>) -> bool {
        let Clause { dead, alive, health, inside, signal, time: _, delay: _ } = &self.defs().clauses[index];
        signal.is_none_or(|signal| self.state.plot.signals[signal.index()].is_some())
            && dead.as_ref().is_none_or(|who| self.are_dead(who, own))
            && alive.as_ref().is_none_or(|alive| alive.admits(self.members(&alive.who).count() as f32))
            && health
                .as_ref()
                .is_none_or(|health| self.health_of(&health.who).is_some_and(|it| health.admits(it)))
            && inside.as_ref().is_none_or(|stay| self.longest_stay(index).is_some_and(|it| it >= stay.time))
    }

    /// How many of a spawn's units that go by a name have entered.
    fn entered(self, who: &Who, spawn: SpawnId) -> u32 {
        let entered = self.state.plot.musters[spawn.index()].entered;
        who.ordinal.map_or(entered, |ordinal| u32::from(entered > ordinal))
    }

    /// Those who have yet to come are not dead, or a wave that waits for another would never have to.
    fn are_dead(self, who: &Who, own: Option<SpawnId>) -> bool {
        let musters = &self.state.plot.musters;
        let has_come = |&spawn: &SpawnId| match who.ordinal {
            Some(_) => self.entered(who, spawn) > 0,
            None => musters[spawn.index()].waves > 0,
        };
        let is_due = |&spawn: &SpawnId| musters[spawn.index()].due && Some(spawn) != own;
        who.spawns.iter().any(has_come)
            && (who.ordinal.is_some() || !who.spawns.iter().any(is_due))
            && self.members(who).next().is_none()
    }

    /// Their share of the health of all that have entered, if any has.
    fn health_of(self, who: &Who) -> Option<f32> {
        let full = |&spawn: &SpawnId| {
            f64::from(self.entered(who, spawn)) * f64::from(self.defs()[self.defs()[spawn].creature].health)
        };
        let whole: f64 = who.spawns.iter().map(full).sum();
        let left: f64 = self.members(who).map(|unit| f64::from(self.body(unit).health)).sum();
        (whole > 0.0).then(|| (left / whole) as f32)
    }

    fn longest_stay(self, clause: usize) -> Option<Ticks> {
        let stays = self.state.plot.stays.iter().filter(|stay| stay.0 == clause);
        stays.map(|stay| self.state.tick - stay.2).max()
    }

    /// How near a clause is to holding, from 0 to 1: the mean of its parts. It is for showing, and decides nothing.
    pub fn progress(self, index: usize) -> f32 {
        let (clause, verdict, now) =
            (&self.defs().clauses[index], self.state.plot.verdicts[index], self.state.tick);
        let share = |done: Ticks, all: Ticks| if done >= all { 1.0 } else { done as f32 / all as f32 };
        let in_all = |who: &Who| {
            let each = |&spawn: &SpawnId| self.defs()[spawn].in_all().max(self.entered(who, spawn)) as f32;
            if who.ordinal.is_some() { 1.0 } else { who.spawns.iter().map(each).sum::<f32>().max(1.0) }
        };
        let worn_down = |who: &Who| {
            let entered: u32 = who.spawns.iter().map(|&spawn| self.entered(who, spawn)).sum();
            (1.0 - self.health_of(who).unwrap_or(1.0)) * entered as f32 / in_all(who)
        };
        let toward = |census: &Census, figure: f32, whole: f32| match (census.min, census.max) {
            (Some(min), _) if figure < min => figure / min,
            (_, Some(max)) if figure > max => ((whole - figure) / (whole - max)).max(0.0),
            _ => 1.0,
        };
        let parts = [
            (clause.time > 0).then(|| share(now, clause.time)),
            clause.dead.as_ref().map(worn_down),
            clause.alive.as_ref().map(|it| toward(it, self.members(&it.who).count() as f32, in_all(&it.who))),
            clause
                .health
                .as_ref()
                .map(|it| self.health_of(&it.who).map_or(0.0, |left| toward(it, left, 1.0))),
            clause
                .inside
                .as_ref()
                .map(|it| self.longest_stay(index).map_or(0.0, |done| share(done, it.time))),
            clause.signal.map(|signal| f32::from(self.state.plot.signals[signal.index()].is_some())),
        ];
        let parts =
            parts.into_iter().flatten().map(|part| if verdict.first_held.is_some() { 1.0 } else { part });
        let wait =
            clause.delay.map(|delay| verdict.first_held.map_or(0.0, |first| share(now - first, delay)));
        let (sum, count) = parts.chain(wait).fold((0.0, 0.0), |(sum, count), part| (sum + part, count + 1.0));
        if verdict.holds || count == 0.0 { 1.0 } else { sum / count }
    }
}
