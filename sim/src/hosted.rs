//! A battle whose bodies are a game's: what the game reports, and where in a tick that takes effect.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    Event, Sim,
    clock::Carry,
    defs::Defs,
    ids::*,
    intent::Aim,
    ledger::Ledger,
    resolve::{self, authority},
    rulebook::Rulebook,
    spawn,
    state::State,
    tick::publish,
    unit::*,
};

/// The part of a battle's state that only a game's has. With it, the battle never ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Host {
    /// Attacks touch nobody until the game says so, and nothing but the game changes health.
    judges_hits: bool,
    /// For the next tick.
    reports: Vec<Report>,
    /// By unit: what its last attack was aimed at. An attack can begin and end within a tick.
    aims: Vec<Option<Aim>>,
}

/// Something that has happened in the game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Report {
    /// A wind-up has begun, whatever the rules would have said.
    Attack {
        unit: UnitId,
        attack: AttackId,
        aim: Aim,
    },
    Hit {
        attacker: UnitId,
        target: UnitId,
        attack: AttackId,
        damage: f32,
    },
    /// A change and not a level, so that a game which repeats what it was told undoes no hit.
    Health {
        unit: UnitId,
        by: f32,
    },
    Door {
        door: DoorId,
        open: bool,
    },
    Gone {
        unit: UnitId,
    },
}

impl State {
    #[inline]
    pub fn host_judges_hits(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.judges_hits)
    }

    #[inline]
    pub fn note_aim(&mut self, unit: UnitId, aim: Aim) {
        if let Some(host) = &mut self.host {
            host.aims.resize(self.units.len(), None);
            host.aims[unit.index()] = Some(aim);
        }
    }
}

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

    /// A unit's health can be reported many times before a tick. The last counts.
    pub fn report(&mut self, report: Report) {
        let reports = &mut self.state.host.get_or_insert_default().reports;
        if let Report::Health { unit, by } = report {
            reports.retain(|old| !matches!(old, Report::Health { unit: same, .. } if *same == unit));
            if by == 0.0 {
                return;
            }
        }
        reports.push(report);
    }

    /// What a unit's last attack was aimed at.
    pub fn aim_of(&self, unit: UnitId) -> Aim {
        self.state.host.as_ref().and_then(|host| *host.aims.get(unit.index())?).unwrap_or(Aim::Ahead)
    }

    /// What the game has reported since the last tick.
    pub fn reports(&self) -> &[Report] {
        self.state.host.as_ref().map_or(&[], |host| &host.reports)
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

/// Before the input phase: attacks begin, hits land and doors move.
pub fn open_tick(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    for place in 0..state.host.as_ref().map_or(0, |host| host.reports.len()) {
        match state.host.as_ref().map(|host| host.reports[place]) {
            Some(Report::Attack { unit, attack, aim }) => wind_up(book, state, unit, (attack, aim), ledger),
            Some(Report::Hit { attacker, target, attack, damage }) => {
                resolve::reported(state.scene(book), [attacker, target], attack, damage, ledger);
                if damage > 0.0 {
                    state.units[target.index()].hurt_at = Some(state.tick);
                }
            }
            Some(Report::Door { door, open }) => {
                // One that is broken stays open.
                let left = &mut state.durability[book.defs[door].obstacle.index()];
                if *left != 0.0 && (*left < 0.0) != open {
                    *left = -*left;
                    ledger.events.push(Event::Door { door, open });
                }
            }
            Some(Report::Health { .. } | Report::Gone { .. }) | None => {}
        }
    }
}

fn wind_up(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    (attack, aim): (AttackId, Aim),
    ledger: &mut Ledger,
) {
    if !state.bodies[id.index()].is_active() {
        return;
    }
    authority::break_off(state, id, &mut ledger.events);
    let (now, weapon) = (state.tick, book.defs[attack].weapon);
    if state.scene(book).slots(id).any(|slot| slot.weapon == weapon) {
        state.bodies[id.index()].wielded = Some(weapon);
    }
    let unit = &mut state.units[id.index()];
    (unit.intent.abandon, unit.carry) = (false, Carry::default());
    unit.swings += 1;
    let swing = Swing { attack, phase: Phase::Windup, aim, riposte: 0, hits: 0 };
    unit.begin(Activity::Attacking(swing), now, book.defs[attack].windup);
    ledger.events.push(Event::AttackStarted { unit: id, attack, target: aim.unit() });
}

/// Before deaths are settled: health changes, and units leave.
pub fn close_tick(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    let Some(mut reports) = state.host.as_mut().map(|host| std::mem::take(&mut host.reports)) else { return };
    for report in &reports {
        if let Report::Health { unit, by } = *report
            && state.bodies[unit.index()].is_active()
        {
            let last_hit = reports.iter().rev().find_map(|report| match *report {
                Report::Hit { attacker, target, .. } => (target == unit).then_some(attacker),
                Report::Attack { .. } | Report::Health { .. } | Report::Door { .. } | Report::Gone { .. } => {
                    None
                }
            });
            authority::adjust_health(state, unit, by, last_hit, ledger);
        }
    }
    let before = state.active.len();
    for report in reports.drain(..) {
        if let Report::Gone { unit } = report
            && state.bodies[unit.index()].is_active()
            && state.bodies[unit.index()].health > 0.0
        {
            publish::leave(state, unit, Life::Escaped);
            state.active.retain(|&id| id != unit);
            ledger.events.push(Event::Escaped { unit });
        }
    }
    if state.active.len() < before {
        state.rebuild_grid(book);
    }
    state.host.iter_mut().for_each(|host| std::mem::swap(&mut host.reports, &mut reports));
}
