//! What a game that owns the bodies can do to its battle between ticks.

use glam::Vec2;

use crate::{
    Sim, defs::Defs, host_state::Report, ids::*, intent::Aim, ledger::Ledger, resolve::authority, spawn,
    state::State, tick::publish, unit::*,
};

impl Sim {
    /// Hands the bodies of a battle to a game. Its world must be one that is made for that.
    pub fn hand_over(&mut self, judges_hits: bool) {
        self.state.host.get_or_insert_default().judges_hits = judges_hits;
    }

    /// Adds a unit at once. [`Self::survey_bodies`] must follow before the next think.
    pub fn admit(&mut self, spawn: SpawnId, position: Vec2, facing: Vec2) -> UnitId {
        let (book, state) = (&*self.book, &mut self.state);
        let ordinal = next_ordinal(&book.defs, state, spawn);
        let muster = &mut state.plot.musters[spawn.index()];
        (muster.waves, muster.entered) = (1, muster.entered + 1);
        let key = spawn::key_of(book, state.seed, spawn, ordinal);
        let mut unit = spawn::new_unit(&book.defs, (spawn, ordinal), key, Default::default());
        (unit.since, unit.until) = (state.tick, state.tick);
        let body = Body { facing, ..spawn::new_body(&book.defs, &book.defs[spawn], position, &unit) };
        spawn::enlist(book, state, body, unit)
    }

    /// Whether a spawn has had as many units as its world lists.
    pub fn is_mustered(&self, spawn: SpawnId) -> bool {
        self.state.plot.musters[spawn.index()].entered >= self.defs()[spawn].in_all()
    }

    /// Gives a unit that has just been admitted the share of health and the fate that it had in another battle.
    pub fn take_up(&mut self, unit: UnitId, [health, max_health]: [f32; 2], life: Life) {
        let body = self.state.bodies[unit.index()];
        let by = health * (body.max_health / max_health) - body.health;
        authority::adjust_health(&mut self.state, unit, by, None, &mut Ledger::default());
        if life != Life::Alive {
            publish::leave(&mut self.state, unit, life);
            self.state.active.pop();
        }
    }

    /// Moves a body. [`Self::survey_bodies`] must follow before the next think.
    pub fn put(&mut self, unit: UnitId, position: Vec2, velocity: Vec2, facing: Vec2) {
        let body = &mut self.state.bodies[unit.index()];
        (body.position, body.velocity, body.facing) = (position, velocity, facing);
    }

    pub fn survey_bodies(&mut self) {
        self.state.rebuild_grid(&self.book);
    }

    /// See [`Unit::driven`].
    pub fn set_driven(&mut self, unit: UnitId, driven: bool) {
        self.state.units[unit.index()].driven = driven;
    }

    pub fn report(&mut self, report: Report) {
        self.state.host.get_or_insert_default().reports.push(report);
    }

    /// A change in a unit's health can be reported many times before a tick. The last counts.
    pub fn report_health(&mut self, unit: UnitId, by: f32) {
        let changes = &mut self.state.host.get_or_insert_default().health_changes;
        if by == 0.0 {
            changes.remove(&unit);
        } else {
            changes.insert(unit, by);
        }
    }

    /// The direction that a unit is turning to, or else the one that it faces.
    pub fn look_of(&self, unit: UnitId) -> Vec2 {
        let look = self.state.host.as_ref().and_then(|host| host.looks.get(unit.index()));
        let look = look.filter(|look| look.0 == self.state.tick).and_then(|look| look.1.try_normalize());
        look.unwrap_or(self.state.bodies[unit.index()].facing)
    }

    /// What a unit's last attack was aimed at.
    pub fn aim_of(&self, unit: UnitId) -> Aim {
        self.state.host.as_ref().and_then(|host| *host.aims.get(unit.index())?).unwrap_or(Aim::Ahead)
    }

    /// What the game has reported since the last tick.
    pub fn reports(&self) -> &[Report] {
        self.state.host.as_ref().map_or(&[], |host| &host.reports)
    }

    /// The same for health.
    pub fn health_changes(&self) -> impl Iterator<Item = (UnitId, f32)> {
        self.state.host.iter().flat_map(|host| &host.health_changes).map(|(&unit, &by)| (unit, by))
    }
}

/// A unit's place in its spawn. Beyond those that the world lists, it is one that gives a name that is free.
fn next_ordinal(defs: &Defs, state: &mut State, id: SpawnId) -> u32 {
    let (spawn, entered) = (&defs[id], state.plot.musters[id.index()].entered);
    if entered < spawn.in_all() {
        return entered;
    }
    let namesakes = || defs.spawns.iter().filter(|other| other.name == spawn.name);
    let listed = namesakes().map(|other| other.first_number.unwrap_or(1) + other.in_all());
    let number_in = |name: &str| name.strip_prefix(&spawn.name)?.strip_prefix('-')?.parse::<u16>().ok();
    let given = defs.spawns.iter().filter_map(|other| Some(u32::from(number_in(&other.name)?) + 1));
    let first_free = listed.chain(given).max().unwrap_or(1);
    // Summoned units take their numbers from the same count.
    let counter = (defs.creatures.iter().position(|creature| creature.name == spawn.name))
        .unwrap_or(namesakes().next().unwrap_or(spawn).creature.index());
    state.plot.summoned[counter] += 1;
    first_free + state.plot.summoned[counter] - 1 - spawn.first_number.unwrap_or(1)
}
