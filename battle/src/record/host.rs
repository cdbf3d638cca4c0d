//! Traces of battles that a game runs itself.

use std::{fmt, path::Path, sync::Arc};

use skirmish_ai::{CompiledWorld, Intent, Playbook, SpawnPlan};
use skirmish_sim::{
    CreatureId, Event, TeamId, UnitId, Vec2,
    defs::{Defs, Spawn, Team},
    degrees_of, heading,
};
use skirmish_trace::{self as trace, EventKind, Life, Name, Record, TraceError, UnitState, Writer};
use skirmish_worlds::World;

use super::{
    Translator,
    rounding::{fine, point, tenths},
};

/// Writes a game's own battle as a trace that `skirmish view`, `why` and `replay` open.
///
/// Tell it what happened in a tick, in any order, then call [`Self::end_tick`]. The first tick is 0.
///
/// # Panics
///
/// Its methods panic on a unit that it was not given, and on ids and intents from another world.
pub struct TraceWriter {
    translator: Translator,
    writer: Writer,
    frame: trace::Frame,
    decisions: Vec<Record>,
    events: Vec<EventKind>,
    /// By unit: who last hit it, and whether its death is in the trace.
    fates: Vec<(Option<Name>, bool)>,
}

impl TraceWriter {
    /// Starts a trace, compressed if its name ends in `.zst`. The world gives the arena, tick rate, creatures
    /// and brains. `units` are the name, team and creature of each unit, by rising [`UnitId`] from zero.
    ///
    /// # Panics
    ///
    /// If two units have the same name.
    pub fn create<'a>(
        path: impl AsRef<Path>,
        world: &World,
        units: impl IntoIterator<Item = (&'a str, &'a str, CreatureId)>,
    ) -> Result<Self, TraceError> {
        let translator = Translator::of_compiled(Arc::new(compiled_with(world, units)));
        let distinct: trace::NameMap<()> = translator.units.iter().map(|&name| (name, ())).collect();
        assert!(distinct.len() == translator.units.len(), "each unit of a trace needs a name of its own");
        let detail = trace::Detail { frames: 1, every_think: trace::Selection::All, ..Default::default() };
        let header = Arc::new(translator.header(0, detail));
        let mut writer = Writer::create(path.as_ref())?;
        writer.write(&Record::Header(header.clone()))?;
        let absent = |&name| UnitState { life: Life::Escaped, ..UnitState::new(name, [0.0; 2], 0.0, 0.0) };
        Ok(Self {
            frame: trace::Frame {
                units: translator.units.iter().map(absent).collect(),
                ..Default::default()
            },
            fates: vec![(None, false); translator.units.len()],
            decisions: Vec::new(),
            events: Vec::new(),
            translator,
            writer,
        })
    }

    /// Says where a unit is, which way it faces in degrees, and its health; at zero it is dead. This holds
    /// until it is said again. A unit is off the field until it is first placed.
    pub fn place(&mut self, unit: UnitId, at: Vec2, facing: f32, health: f32) {
        let state = &mut self.frame.units[unit.index()];
        [state.x, state.y] = point(at);
        (state.facing, state.health) = (tenths(degrees_of(heading(facing))), fine(health.max(0.0)));
        state.life = if health > 0.0 { Life::Alive } else { Life::Dead };
    }

    /// Records a think, with all of its reasons.
    pub fn decision(&mut self, intent: &Intent) {
        let decision = self.translator.starters().decision_at(self.frame.tick, intent.explanation());
        let state = &mut self.frame.units[intent.explanation().unit.index()];
        (state.option, state.target) = (decision.option, decision.target);
        let (unit, name) = (intent.explanation().unit, decision.unit);
        self.events.extend(intent.entered().iter().map(|&entered| EventKind::State {
            unit: name,
            state: self.translator.starters().state(unit, entered),
        }));
        self.events.extend(intent.signals().map(|signal| EventKind::Signal {
            unit: name,
            signal: Name::new(signal),
            at: state.at(),
        }));
        self.decisions.push(Record::Decision(Box::new(decision)));
    }

    /// Records what a [`Resolver`](skirmish_sim::Resolver) of the same world, with the same units, decided.
    pub fn events(&mut self, events: &[Event]) {
        self.events.extend(events.iter().map(|event| self.translator.starters().event(event, None)));
    }

    /// Records a hit that the game resolved itself. Call it before placing the target with its new health.
    pub fn hit(&mut self, attacker: UnitId, target: UnitId, attack: &str, damage: f32) {
        let victim = self.frame.units[target.index()];
        self.events.push(EventKind::Hit(Box::new(trace::Hit {
            attacker: self.translator.starters().name(attacker),
            target: victim.name,
            attack: attack.into(),
            damage: fine(damage),
            at: victim.at(),
            base_damage: fine(damage),
            cover_share: 1.0,
            crit_multiplier: 1.0,
            region_multiplier: 1.0,
            resistance: 1.0,
            health_before: victim.health,
            killing_blow: damage >= victim.health,
            ..Default::default()
        })));
    }

    /// Writes this tick, and begins the next.
    pub fn end_tick(&mut self) -> Result<(), TraceError> {
        self.note_deaths();
        let tick = self.frame.tick;
        let events = self.events.drain(..).map(|kind| Record::Event(trace::Event { tick, kind }));
        let mut records = self.decisions.drain(..).chain(events).chain([Record::Frame(self.frame.clone())]);
        self.frame.tick += 1;
        records.try_for_each(|record| self.writer.write(&record))
    }

    /// Ends the trace at the last tick that was ended. The outcome goes by which teams are alive then.
    /// Without this call, the trace reads as cut short.
    pub fn finish(mut self) -> Result<(), TraceError> {
        let defs = self.translator.defs();
        let alive = defs.spawns.iter().zip(&self.frame.units).filter(|(_, unit)| unit.life == Life::Alive);
        let mut teams = alive.map(|(spawn, _)| spawn.team);
        let outcome = match teams.next() {
            None => Some(skirmish_sim::Outcome::Draw),
            Some(first) => {
                let won = defs.teams.len() > 1 && teams.all(|team| team == first);
                won.then_some(skirmish_sim::Outcome::Win(first))
            }
        };
        self.writer.write(&Record::End(self.translator.end_at(
            self.frame.tick.saturating_sub(1),
            outcome,
            0,
        )))?;
        self.writer.finish()
    }

    /// Gives a `death` event to each unit that has died without one.
    fn note_deaths(&mut self) {
        for event in &self.events {
            let fate = |name| {
                self.translator
                    .starters()
                    .find_unit(name)
                    .map(UnitId::index)
                    .expect("the translator named it")
            };
            if let EventKind::Hit(hit) = event {
                self.fates[fate(hit.target)].0 = Some(hit.attacker);
            } else if let EventKind::Death { unit, .. } = event {
                self.fates[fate(*unit)].1 = true;
            }
        }
        for (state, (killer, told)) in self.frame.units.iter_mut().zip(&mut self.fates) {
            if state.life == Life::Dead {
                (state.option, state.target) = (None, None);
                if !std::mem::replace(told, true) {
                    self.events.push(EventKind::Death { unit: state.name, killer: *killer, fell: false });
                }
            }
        }
    }
}

impl fmt::Debug for TraceWriter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("TraceWriter").field("tick", &self.frame.tick).finish_non_exhaustive()
    }
}

/// The world, with the game's units in place of its own teams.
fn compiled_with<'a>(
    world: &World,
    units: impl IntoIterator<Item = (&'a str, &'a str, CreatureId)>,
) -> CompiledWorld {
    let mut defs = Defs {
        teams: Vec::new(),
        spawns: Vec::new(),
        clauses: Vec::new(),
        ..world.compiled().defs().clone()
    };
    for (name, team, creature) in units {
        let known = defs.teams.iter().position(|known| known.name == team);
        let id = TeamId::from_index(known.unwrap_or(defs.teams.len()));
        if known.is_none() {
            defs.teams.push(Team::plain(team.to_owned(), id));
        }
        defs.spawns.push(Spawn { name: name.to_owned(), count: 1, ..Spawn::of_nobody(id, creature) });
    }
    let spawns = vec![SpawnPlan::default(); defs.spawns.len()];
    CompiledWorld::new(defs, Playbook { spawns, ..world.compiled().playbook().clone() })
}
