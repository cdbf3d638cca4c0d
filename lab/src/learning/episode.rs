//! One battle, a step at a time.

use skirmish_battle::Battle;
use skirmish_sim::UnitId;

use super::{
    actions::{ActionId, Allowed, Effect},
    log::Log,
    setup::Setup,
    sight::Sight,
};

pub(super) struct Episode {
    pub battle: Battle,
    pub log: Log,
    /// By seat: its unit, from when that enters until it is seen to have left.
    units: Vec<Option<UnitId>>,
    /// By seat: what its unit last perceived, and what it may do next.
    sights: Vec<(Sight, Allowed)>,
    /// How many of the battle's units have been looked at for a seat.
    greeted: usize,
    /// By team.
    earned: Vec<f32>,
    room: Vec<u64>,
}

impl Episode {
    pub fn new(setup: &Setup, seed: u64) -> Self {
        let (battle, seats) = (Battle::new(&setup.world, seed), setup.seats.all.len());
        let mut episode = Self {
            log: Log::default(),
            units: vec![None; seats],
            sights: vec![Default::default(); seats],
            greeted: 0,
            earned: vec![0.0; battle.sim().defs().teams.len()],
            room: Vec::new(),
            battle,
        };
        episode.battle.spot_quietly();
        episode.log.begin(&episode.battle);
        episode.come_to_a_decision(setup);
        episode
    }

    /// Starts again on another seed, reusing the buffers.
    pub fn reset(&mut self, setup: &Setup, seed: u64) {
        self.battle.reset(seed);
        self.log.begin(&self.battle);
        self.units.fill(None);
        self.sights.iter_mut().for_each(|(sight, _)| sight.enemies.clear());
        self.earned.fill(0.0);
        self.greeted = 0;
        self.come_to_a_decision(setup);
    }

    /// Carries out an action for each seat, and notes which of them were masked. Those of empty seats are not read.
    pub fn step(&mut self, setup: &Setup, actions: &[ActionId], refused: &mut [bool]) {
        if self.battle.outcome().is_some() {
            return;
        }
        for (seat, (&action, refused)) in actions.iter().zip(refused).enumerate() {
            let Some(unit) = self.units[seat] else { continue };
            let (seen, (sight, allowed)) = (self.battle.sim().observe(unit), &self.sights[seat]);
            let effect = setup.actions.effect(action, allowed, &seen, sight);
            *refused = effect.is_none();
            self.carry_out(unit, effect.unwrap_or_else(|| Effect::waiting(&seen)));
        }
        for _ in 0..setup.step {
            self.battle.step();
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
            self.battle.step();
            is_attended = self.seat_newcomers(setup);
        }
        for (unit, (sight, allowed)) in self.units.iter().zip(&mut self.sights) {
            let Some(seen) = unit.map(|unit| self.battle.sim().observe(unit)) else { continue };
            sight.renew(&self.battle, &seen, &mut self.room);
            setup.actions.allow(&seen, sight, allowed);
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
                self.carry_out(unit, Effect::waiting(&self.battle.sim().observe(unit)));
            }
        }
        if any {
            self.battle.take_over(|unit| setup.seats.of(unit).is_some());
        }
        any
    }

    #[inline]
    fn carry_out(&mut self, unit: UnitId, Effect { intent, order }: Effect) {
        self.log.note(&self.battle, unit, order);
        let sim = self.battle.sim_mut();
        *sim.intent_mut(unit) = intent;
        sim.mark_read(unit);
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
                let (seen, (sight, allowed)) = (self.battle.sim().observe(unit), &self.sights[seat]);
                setup.features.write(&seen, sight, row);
                allowed.write(mask);
                *alive = true;
            }
        }
    }
}
