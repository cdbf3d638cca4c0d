//! The resolution core alone, for a game that moves its own bodies and times its own attacks.

use std::sync::Arc;

use glam::Vec2;

use crate::{
    Event,
    clock::Span,
    defs::{Arrival, Defs, Spawn, Team},
    heading,
    ids::*,
    intent::{Act, Aim},
    ledger::Ledger,
    placer::Placer,
    random::mix,
    resolve::{Dice, authority},
    rulebook::Rulebook,
    spawn,
    state::State,
    tick::{detection, input, publish, terrain::Moves, update},
    unit::*,
};

impl UnitId {
    /// An id for one of a game's own units. A [`Resolver`] and a trace both count from zero.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }
}

impl Spawn {
    /// A spawn of no units, for a game that brings its own.
    pub fn of_nobody(team: TeamId, creature: CreatureId) -> Self {
        Self {
            team,
            creature,
            count: 0,
            at: Vec2::ZERO,
            scatter: 0.0,
            facing: Some(0.0),
            health_share: 1.0,
            name: String::new(),
            first_number: None,
            arrival: Arrival::AT_START,
        }
    }
}

/// Judges a game's attacks by a world's weapons, creatures, obstacles and rules. `World::resolver` makes one.
///
/// The game owns movement, wind-ups and costs. The resolver owns what hits change: health, plates, wounds,
/// statuses and rounds in flight. It moves nobody; a [`Hit`](crate::Hit) says how far and which way to.
/// It has no objectives, its doors stay as they start until they are broken, and a summons is only reported.
///
/// # Panics
///
/// Its methods panic on an id from another resolver or world, and on a number that is not finite.
#[derive(Clone, Debug)]
pub struct Resolver {
    book: Arc<Rulebook>,
    state: State,
    ledger: Ledger,
    detection: detection::Scratch,
    moves: Moves,
}

impl Resolver {
    #[doc(hidden)]
    pub fn new(mut defs: Defs, seed: u64) -> Self {
        // The world's teams give way to an empty spawn of each creature, which bodies are made from.
        defs.teams = vec![Team::plain(String::new(), TeamId(0))];
        defs.clauses.clear();
        let empty_spawn = |creature| Spawn::of_nobody(TeamId(0), CreatureId::from_index(creature));
        defs.spawns = (0..defs.creatures.len()).map(empty_spawn).collect();
        for attack in &mut defs.attacks {
            (attack.recovery, attack.timing.recovery) = (0, Span::ZERO);
            attack.timing.active = Span::whole(attack.active);
        }
        let book = Arc::new(Rulebook::new(defs));
        let (mut state, ledger, detection, moves) = Default::default();
        spawn::begin(&book, &mut state, &mut Placer::default(), seed);
        Self { book, state, ledger, detection, moves }
    }

    /// Adds a body at the origin, at full health. Bodies with the same `side` are allies.
    pub fn add(&mut self, creature: CreatureId, side: u16) -> UnitId {
        let (defs, state) = (&self.book.defs, &mut self.state);
        let (id, spawn) = (UnitId::from_index(state.bodies.len()), SpawnId::from_index(creature.index()));
        let unit = spawn::new_unit(defs, (spawn, id.0), mix(state.seed, id.0.into()), Default::default());
        let body = Body { side: TeamId(side), ..spawn::new_body(defs, &defs[spawn], Vec2::ZERO, &unit) };
        spawn::enlist(&self.book, state, body, unit)
    }

    /// Says where a body is, and which way it faces in degrees.
    pub fn place(&mut self, unit: UnitId, at: Vec2, facing: f32) {
        assert!(at.is_finite() && facing.is_finite(), "a body cannot be at {at}, facing {facing}");
        let body = &mut self.state.bodies[unit.index()];
        (body.position, body.facing) = (at, heading(facing));
    }

    /// Makes an attack go off in the next tick, for its active time. A shot or a placed attack is aimed at `target`, or with none
    /// straight ahead; a sweep always goes the way that the body faces.
    pub fn attack(&mut self, unit: UnitId, attack: AttackId, target: Option<UnitId>) {
        let aim = target.map_or(Aim::Ahead, |unit| Aim::Unit { unit, region: None });
        let now = self.state.tick + 1;
        let attacker = &mut self.state.units[unit.index()];
        let riposte = attacker.riposte.take().filter(|riposte| now <= riposte.until);
        let riposte = riposte.map_or(0, |riposte| 1 + u8::from(riposte.perfect));
        let swing = Swing { attack, phase: Phase::Active, aim, riposte, hits: 0 };
        attacker.swings += 1;
        attacker.begin(Activity::Attacking(swing), now, self.book.reach(attack).active);
    }

    /// Opens a parry window as soon as the body is free. One that cannot parry gets an [`Event::Refused`].
    pub fn parry(&mut self, unit: UnitId) {
        self.state.units[unit.index()].intent.act = Act::Parry;
    }

    /// Raises or lowers a body's guard.
    pub fn guard(&mut self, unit: UnitId, raised: bool) {
        self.state.units[unit.index()].intent.act = if raised { Act::Guard } else { Act::Nothing };
    }

    /// What a body has left. At zero it is dead, and is no longer hit.
    pub fn health(&self, unit: UnitId) -> f32 {
        self.state.bodies[unit.index()].health
    }

    /// Heals or, if negative, hurts a living body for a reason of the game's own.
    pub fn change_health(&mut self, unit: UnitId, by: f32) {
        assert!(by.is_finite(), "health cannot change by {by}");
        authority::change_health(&mut self.state, unit, by, None, &mut self.ledger);
    }

    /// Runs one tick, and returns what happened in it. All of its attacks are judged against the same state.
    pub fn step(&mut self) -> &[Event] {
        let Self { book, state, ledger, detection, moves } = self;
        let dying = std::mem::take(&mut ledger.dying);
        ledger.clear();
        ledger.dying = dying;
        state.tick += 1;
        state.rebuild_grid(book);

        input::run(book, state, ledger);
        detection::run(book, state, Dice::default(), detection, ledger);
        update::run(book, state, moves, ledger);
        publish::run(book, state, &mut Placer::default(), ledger);

        ledger.dying.clear();
        &ledger.events
    }
}
