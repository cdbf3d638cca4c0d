//! Battles in which a game owns the bodies, and Skirmish does the thinking.

mod carrying;
mod command;
mod error;
mod reports;
mod setup;
mod tracing;
mod track;

use serde::{Deserialize, Serialize};
use skirmish_sim::{Event, UnitId};
use skirmish_worlds::World;

pub use self::{
    carrying::Carried,
    command::{Activity, Attack, Command},
    error::HostError,
    setup::{Hits, Setup},
};
use self::{tracing::Tracing, track::Track};
use crate::{Battle, UnitView};

/// Seconds. Anything longer is taken for a mistake, such as a step in milliseconds.
const LONGEST_STEP: f32 = 5.0;
/// The share of a tick that is put down to rounding, so that a step of one tick runs one.
const SLACK: f64 = 1e-3;

/// The brains and rules of a world, running beside a game.
///
/// In each frame, tell it where the bodies are and what has happened to them, call [`Self::step`], and carry out
/// the [`Command`] that it gives for each unit. A call that fails changes nothing.
#[derive(Debug)]
pub struct HostedBattle {
    /// The world as the game gave it, without the setup.
    source: World,
    setup: Setup,
    battle: Battle,
    link: Link,
    commands: Vec<Command>,
    events: Vec<Event>,
    tracing: Option<Tracing>,
}

/// What ties the game's frames to the battle's ticks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Link {
    /// The ticks, less than one, by which the battle is ahead of the game.
    lead: f64,
    /// Seconds.
    last_step: f32,
    /// By unit.
    tracks: Vec<Track>,
    /// The units that the game has added since the last tick.
    arrivals: Vec<UnitId>,
}

impl HostedBattle {
    /// A battle with no units yet, which never ends. The world gives the teams, creatures, brains and rules.
    pub fn new(world: &World, setup: Setup) -> Result<Self, HostError> {
        Ok(Self::empty([world, &setup.apply(world)?], setup))
    }

    /// `world` is `source` with the setup applied.
    fn empty([source, world]: [&World; 2], setup: Setup) -> Self {
        let mut battle = Battle::new(world, setup.seed);
        battle.sim.hand_over(setup.hits == Hits::Host);
        Self {
            source: source.clone(),
            setup,
            battle,
            link: Link::default(),
            commands: Vec::new(),
            events: Vec::new(),
            tracing: None,
        }
    }

    /// Lets `seconds` of the game's time pass, and says what each unit is to do in them.
    ///
    /// The step may be of any length up to 5 s, and may vary. The brains and rules keep to the world's own rates.
    /// There is a command for each unit that was on the field when the step began or has entered in it, by id.
    pub fn step(&mut self, seconds: f32) -> Result<&[Command], HostError> {
        if !(0.0..=LONGEST_STEP).contains(&seconds) {
            let what = format!("a step takes from 0 to {LONGEST_STEP} seconds, not {seconds}");
            return Err(HostError::BadNumber(what));
        }
        self.events.clear();
        self.commands.clear();
        let present =
            self.battle.sim.active().iter().filter(|unit| !self.link.tracks[unit.index()].is_removed);
        self.commands.extend(present.map(|&unit| Command::idle(unit)));
        let rate = f64::from(self.world().tick_rate());
        self.link.lead -= f64::from(seconds) * rate;
        if self.link.lead < -SLACK {
            self.battle.sim.survey_bodies();
        }
        while self.link.lead < -SLACK {
            self.link.lead += 1.0;
            self.tick();
        }
        if seconds > 0.0 {
            self.link.last_step = seconds;
        }
        let lead = (self.link.lead / rate) as f32;
        for command in &mut self.commands {
            let (track, sim) = (&mut self.link.tracks[command.unit.index()], &self.battle.sim);
            command.complete(sim, track.advance(sim, command.unit, lead, seconds));
        }
        self.tracing.iter_mut().for_each(Tracing::show);
        Ok(&self.commands)
    }

    fn tick(&mut self) {
        let arrivals = self.link.arrivals.len();
        let entries = self.link.arrivals.drain(..).map(|unit| Event::Entered { unit, summoner: None });
        self.battle.step_after(entries);
        let sim = &self.battle.sim;
        for summoned in (self.link.tracks.len()..sim.units().len()).map(UnitId::from_index) {
            self.link.tracks.push(Track::at(sim.bodies()[summoned.index()].position));
            self.commands.push(Command::idle(summoned));
        }
        for command in &self.commands {
            self.link.tracks[command.unit.index()].note_tick(sim, command.unit);
        }
        sim.events().iter().for_each(|event| Command::note(&mut self.commands, event, sim));
        // The game knows whom it has removed.
        let is_removed = |unit: &UnitId| self.link.tracks[unit.index()].is_removed;
        let is_news = |event: &&Event| !matches!(event, Event::Escaped { unit } if is_removed(unit));
        self.events.extend(sim.events().iter().filter(is_news));
        self.tracing.iter_mut().for_each(|tracing| tracing.note_tick(&self.battle, arrivals));
    }

    /// What the last step gave.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The world in force, with the game's walls in it. It turns names into ids and back.
    pub fn world(&self) -> &World {
        self.battle.world()
    }

    /// The units that the game has not removed, the dead included.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.battle.units().filter(|unit| !self.link.tracks[unit.index()].is_removed)
    }

    /// The state of a unit. Its place is where the game last put it, or was last told to.
    pub fn unit(&self, unit: UnitId) -> Result<UnitView, HostError> {
        Ok(UnitView { position: self.track(unit)?.shown, ..self.battle.unit(unit) })
    }

    /// A unit's name in traces, such as `guard-2`. One that has been removed keeps it, as its arrows may still land.
    pub fn unit_name(&self, unit: UnitId) -> Result<String, HostError> {
        self.check_added(unit).map(|()| self.battle.unit_name(unit))
    }

    /// The name of the option that a unit's brain has chosen, if it has.
    pub fn option(&self, unit: UnitId) -> Result<Option<&str>, HostError> {
        self.track(unit).map(|_| self.battle.option_name(unit))
    }

    /// The unit that this option is about, if any.
    pub fn target(&self, unit: UnitId) -> Result<Option<UnitId>, HostError> {
        Ok(self.option(unit)?.and(self.battle.choice(unit)).and_then(|choice| choice.target))
    }

    /// The name of the state that a unit's brain is in, if it has states and has thought.
    pub fn state(&self, unit: UnitId) -> Result<Option<&str>, HostError> {
        self.track(unit).map(|_| self.battle.state_name(unit))
    }

    #[doc(hidden)]
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// How near a unit is to spotting an enemy, from 0 to 1. `None` unless its vision has a `notice` time, or its brain
    /// asks.
    pub fn suspicion(&self, unit: UnitId) -> Result<Option<f32>, HostError> {
        self.track(unit).map(|_| self.battle.suspicion(unit))
    }

    fn check_added(&self, unit: UnitId) -> Result<(), HostError> {
        let missing = || HostError::NoSuchUnit(format!("there is no unit {}", unit.0));
        self.link.tracks.get(unit.index()).map(drop).ok_or_else(missing)
    }

    fn track(&self, unit: UnitId) -> Result<&Track, HostError> {
        self.check_added(unit)?;
        let removed = || format!("unit {}, `{}`, has been removed", unit.0, self.battle.unit_name(unit));
        Some(&self.link.tracks[unit.index()])
            .filter(|it| !it.is_removed)
            .ok_or_else(|| HostError::NoSuchUnit(removed()))
    }
}
