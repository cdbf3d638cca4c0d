//! One battle, a step at a time.

use std::path::Path;

use skirmish_ai::Order;
use skirmish_battle::{
    Battle,
    record::{Recorder, default_detail},
};
use skirmish_sim::{
    UnitId, Vec2,
    intent::{Act, Face, Intent, Movement},
};
use skirmish_trace::{TraceError, Writer};

use super::{
    actions::{ActionId, WAITING},
    setup::Setup,
    sight::Sight,
};

/// All that it takes to play an episode again. Recording one then is far cheaper than recording them all.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub seed: u64,
    /// By step, and then by seat.
    actions: Vec<ActionId>,
}

pub(super) struct Episode {
    pub battle: Battle,
    pub log: Log,
    /// By seat: its unit, from when that enters until it is seen to have left.
    units: Vec<Option<UnitId>>,
    sights: Vec<Sight>,
    /// How many of the battle's units have been looked at for a seat.
    greeted: usize,
    /// By team.
    earned: Vec<f32>,
    room: Vec<u64>,
    /// Only while it is played again for a trace.
    recorder: Option<Box<Recorder>>,
}

impl Episode {
    pub fn new(setup: &Setup, seed: u64) -> Self {
        Self::of(setup, Battle::new(&setup.world, seed), None)
    }

    fn of(setup: &Setup, battle: Battle, recorder: Option<Box<Recorder>>) -> Self {
        let seats = setup.seats.all.len();
        let mut episode = Self {
            log: Log { seed: battle.sim().seed(), actions: Vec::new() },
            units: vec![None; seats],
            sights: vec![Sight::default(); seats],
            greeted: 0,
            earned: vec![0.0; battle.sim().defs().teams.len()],
            room: Vec::new(),
            battle,
            recorder,
        };
        episode.come_to_a_decision(setup);
        episode
    }

    /// Starts again on another seed, reusing the buffers.
    pub fn reset(&mut self, setup: &Setup, seed: u64) {
        self.battle.reset(seed);
        self.log.actions.clear();
        self.units.fill(None);
        self.sights.iter_mut().for_each(|sight| sight.enemies.clear());
        self.earned.fill(0.0);
        (self.log.seed, self.greeted) = (seed, 0);
        self.come_to_a_decision(setup);
    }

    /// Carries out an action for each seat, and notes which of them were masked. Those of empty seats are not read.
    pub fn step(&mut self, setup: &Setup, actions: &[ActionId], refused: &mut [bool]) {
        if self.battle.outcome().is_some() {
            return;
        }
        self.log.actions.extend_from_slice(actions);
        for (seat, (&action, refused)) in actions.iter().zip(refused).enumerate() {
            let Some(unit) = self.units[seat] else { continue };
            let seen = self.battle.sim().observe(unit);
            let order = setup.actions.order(action, &seen, &self.sights[seat]);
            *refused = order.is_none();
            let order = order.unwrap_or(WAITING);
            if would_outlast(&seen.unit.intent, order) {
                self.order(unit, Order::Stop);
            }
            self.order(unit, order);
        }
        for _ in 0..setup.step {
            self.tick();
            self.seat_newcomers(setup);
            if self.battle.outcome().is_some() {
                break;
            }
        }
        self.come_to_a_decision(setup);
    }

    /// Plays on for as long as no learner is on the field, and then has those who are look round.
    fn come_to_a_decision(&mut self, setup: &Setup) {
        self.seat_newcomers(setup);
        let bodies = self.battle.sim().bodies();
        self.units.iter_mut().for_each(|seat| *seat = seat.filter(|unit| bodies[unit.index()].is_active()));
        let mut is_attended = self.units.iter().any(Option::is_some);
        while !is_attended && self.battle.outcome().is_none() {
            self.tick();
            is_attended = self.seat_newcomers(setup);
        }
        for (unit, sight) in self.units.iter().zip(&mut self.sights) {
            unit.inspect(|&unit| sight.renew(&self.battle, unit, &mut self.room));
        }
    }

    /// Takes the learners' units that have just entered from their brains, and says whether there were any.
    #[inline]
    fn seat_newcomers(&mut self, setup: &Setup) -> bool {
        let (units, mut any) = (self.battle.sim().units().len(), false);
        for index in std::mem::replace(&mut self.greeted, units)..units {
            if let Some(seat) = setup.seats.of(&self.battle.sim().units()[index]) {
                let unit = UnitId::from_index(index);
                (self.units[seat], any) = (Some(unit), true);
                self.order(unit, WAITING);
            }
        }
        any
    }

    #[inline]
    fn order(&mut self, unit: UnitId, order: Order) {
        match &mut self.recorder {
            Some(recorder) => recorder.order(&mut self.battle, unit, order),
            None => self.battle.order(unit, order),
        }
    }

    #[inline]
    fn tick(&mut self) {
        match &mut self.recorder {
            Some(recorder) => recorder.step(&mut self.battle),
            None => self.battle.step(),
        }
    }

    /// Gives each seat what its team has earned since the last call, even if its own unit has fallen.
    pub fn pay(&mut self, setup: &Setup, mut rewards: &mut [f32]) {
        // A team's seats are side by side.
        for seats in setup.seats.all.chunk_by(|a, b| a.team == b.team) {
            let (team, (own, rest)) = (seats[0].team, rewards.split_at_mut(seats.len()));
            let earned = setup.reward.earned(self.battle.sim(), team);
            own.fill(earned - std::mem::replace(&mut self.earned[team.index()], earned));
            rewards = rest;
        }
    }

    /// Each slice is by seat, and must hold zeros. An empty seat perceives nothing, and may only wait.
    pub fn observe(&self, setup: &Setup, features: &mut [f32], masks: &mut [bool], alive: &mut [bool]) {
        let rows = features.chunks_exact_mut(setup.features.names.len());
        let masks = masks.chunks_exact_mut(setup.actions.names.len());
        for (seat, ((row, mask), alive)) in rows.zip(masks).zip(alive).enumerate() {
            mask[ActionId::WAIT.0 as usize] = true;
            if let Some(unit) = self.units[seat] {
                let (seen, sight) = (self.battle.sim().observe(unit), &self.sights[seat]);
                setup.features.write(&seen, sight, row);
                setup.actions.write_mask(&seen, sight, mask);
                *alive = true;
            }
        }
    }
}

/// An action replaces the last one whole, but an order changes only its own part of an intent. This is whether
/// another part would be left standing.
fn would_outlast(intent: &Intent, order: Order) -> bool {
    let moves = ![Movement::Stay, Movement::Along(Vec2::ZERO)].contains(&intent.movement);
    let acts = intent.act != Act::Nothing;
    (moves && !matches!(order, Order::Walk(_)))
        || (acts && !matches!(order, Order::Attack(_) | Order::AttackUnit(..) | Order::Guard(true)))
        || (intent.face != Face::Travel && !matches!(order, Order::Face(_)))
}

impl Log {
    /// Plays the episode again, as far as it has got, into a trace.
    pub fn save_trace(&self, setup: &Setup, path: &Path) -> Result<(), TraceError> {
        let (mut writer, mut battle) = (Writer::create(path)?, Battle::new(&setup.world, self.seed));
        let recorder = Recorder::start(&mut battle, default_detail(&setup.world));
        let mut episode = Episode::of(setup, battle, Some(recorder.into()));
        let mut write =
            |recorder: &mut Recorder| recorder.drain().try_for_each(|record| writer.write(&record));
        let mut refused = vec![false; setup.seats.all.len()];
        for actions in self.actions.chunks(refused.len()) {
            episode.step(setup, actions, &mut refused);
            episode.recorder.as_deref_mut().map_or(Ok(()), &mut write)?;
        }
        if let Some(recorder) = &mut episode.recorder {
            recorder.stop(&episode.battle);
            write(recorder)?;
        }
        writer.finish()
    }
}
