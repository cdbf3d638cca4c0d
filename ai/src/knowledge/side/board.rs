//! The board, and one unit's view of it.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, UnitId, Vec2, defs::Rules, observation::Observation};

use super::{
    channel::{Channel, Origin},
    claims::{Claim, Claims, Role},
    flights::Flights,
    sightings::{Report, Sightings},
    signals::{Signal, Signals},
    survey::Survey,
    turns::{Post, TurnId, Turns},
};

/// A part that no brain of the world uses is left empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    pub claims: Claims,
    pub turns: Turns,
    pub sightings: Sightings,
    pub signals: Signals,
    pub flights: Flights,
    pub survey: Survey,
}

impl Board {
    /// Empties the parts that need no room for each unit.
    pub fn clear_news(&mut self) {
        self.signals.0.clear();
        self.flights.0.clear();
        self.survey.clear();
    }

    /// Takes down what has landed, and what everybody has had time to hear.
    #[inline]
    pub fn tidy(&mut self, rules: &Rules, now: Ticks) {
        if self.flights.0.is_empty() && self.signals.0.is_empty() {
            return;
        }
        self.flights.0.retain(|flight| flight.lands_at > now);
        self.signals
            .0
            .retain(|signal| now - signal.origin.at <= rules.ticks(rules.call_delay) + rules.think_period());
    }

    /// Takes down all that a unit has posted about itself.
    pub fn withdraw(&mut self, unit: UnitId) {
        self.claims.declare(unit, None);
        self.turns.update(unit, None, None, 0);
    }
}

/// What allies are doing about one enemy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Engagement {
    pub focus: u16,
    pub shooters: u16,
    /// Those in melee who were there first.
    pub engaged: u16,
    /// The same, whether or not word of them has come: the world's limit on attackers is a turn like any other.
    pub turns_taken: u16,
    /// The damage lined up by those who were there first, and that of the side's shots in the air.
    pub damage: f32,
}

/// What one unit has been told by its side.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    board: &'a Board,
    channel: Channel,
    unit: UnitId,
}

impl<'a> Side<'a> {
    #[inline]
    pub fn new(board: &'a Board, seen: &Observation) -> Self {
        Self { board, channel: Channel::of(seen), unit: seen.id }
    }

    /// What to sign a post with.
    #[inline]
    pub fn origin(&self) -> Origin {
        self.channel.listener
    }

    /// What it told its allies at its last think.
    #[inline]
    pub fn own_claim(&self) -> Option<&'a Claim> {
        self.board.claims.of(self.unit)
    }

    #[inline]
    pub fn claim_of(&self, ally: UnitId) -> Option<&'a Claim> {
        self.board.claims.of(ally).filter(|claim| self.channel.carries(&claim.origin))
    }

    #[inline]
    pub fn claims_on(&self, enemy: UnitId) -> impl Iterator<Item = (UnitId, &'a Claim)> {
        self.board
            .claims
            .on(enemy)
            .filter(|(unit, claim)| *unit != self.unit && self.channel.carries(&claim.origin))
    }

    #[inline]
    pub fn engagement(&self, enemy: UnitId) -> Engagement {
        let own = self.own_claim().filter(|claim| {
            claim.target == Some(enemy) && matches!(claim.role, Role::Melee | Role::Shooting)
        });
        let mut sum = Engagement::default();
        let allied =
            |(unit, claim): &(UnitId, &Claim)| *unit != self.unit && claim.origin.side == self.origin().side;
        for (_, claim) in self.board.claims.on(enemy).filter(allied) {
            let first = own.is_none_or(|own| claim.precedes(own));
            let in_melee = u16::from(first && claim.role == Role::Melee);
            sum.turns_taken = sum.turns_taken.saturating_add(in_melee);
            if self.channel.carries(&claim.origin) {
                sum.focus = sum.focus.saturating_add(1);
                sum.shooters = sum.shooters.saturating_add(u16::from(claim.role == Role::Shooting));
                sum.engaged = sum.engaged.saturating_add(in_melee);
                sum.damage += if first { claim.damage } else { 0.0 };
            }
        }
        for flight in self.board.flights.at(enemy) {
            if flight.shooter == self.unit || self.channel.carries(&flight.origin) {
                sum.damage += flight.damage;
            }
        }
        sum
    }

    pub fn post(&self, option: TurnId, target: Option<UnitId>) -> Post {
        Post { side: self.origin().side, option, target }
    }

    /// With `again`, any turn that it holds is over.
    pub fn has_turn(&self, post: Post, slots: u32, again: bool) -> bool {
        self.board.turns.is_free(post, slots, self.unit, again)
    }

    pub fn sightings(&self) -> impl Iterator<Item = &'a Report> + use<'a> {
        self.board.sightings.heard(self.channel)
    }

    /// Its allies' signals that have arrived since it thought, `period` ago.
    #[inline]
    pub fn new_signals(&self, period: Ticks) -> impl Iterator<Item = &'a Signal> {
        // One raised on the tick of its last think was posted after that think.
        let is_new =
            move |signal: &Signal| self.origin().at - signal.origin.at < self.channel.delay.max(1) + period;
        let heard = self
            .board
            .signals
            .0
            .iter()
            .filter(|signal| signal.unit != self.unit && self.channel.carries(&signal.origin));
        heard.filter(move |signal| is_new(signal))
    }

    /// When a cell of the chart, whose spot this is, was last seen: by itself, or by an ally if it is within call.
    #[inline]
    pub fn last_seen(&self, cell: usize, spot: Vec2) -> Option<Ticks> {
        let side = self.origin().side;
        let look = self.board.survey.look(side, cell)?;
        (look.was_by(self.unit) || self.channel.carries(&Origin { side, from: spot, at: look.first }))
            .then_some(look.last)
    }
}
