//! Everything that changes in a battle, and the read-only view of it that the rules work from.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    clock::Span,
    defs::*,
    field::*,
    geometry::nearest_on_segment,
    grid::Grid,
    host_state::Host,
    ids::*,
    intent::Aim,
    measures::Ticks,
    plot_state::Plot,
    prefetch::{WORTH_IT_FROM, prefetch},
    rulebook::Rulebook,
    terrain::Ground,
    unit::*,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub seed: u64,
    pub tick: Ticks,
    pub outcome: Option<(Outcome, Ending)>,
    pub agent_ticks: u64,
    pub bodies: Vec<Body>,
    pub units: Vec<Unit>,
    pub inboxes: Vec<Inbox>,
    pub active: Vec<UnitId>,
    #[serde(skip)]
    pub grid: Grid,
    /// See [`Ground::durability`].
    pub durability: Vec<f32>,
    pub items: Vec<Item>,
    pub items_made: u32,
    pub clouds: Vec<Cloud>,
    pub rounds: Vec<Round>,
    pub rounds_made: u32,
    /// Whom the sweeps that are still active have touched, and when: sorted by attacker, then target.
    pub touched: Vec<Touch>,
    /// In order of id.
    pub blasts: Vec<Blast>,
    pub blasts_made: u32,
    /// As `touched`, for the blasts.
    pub scorched: Vec<Touch>,
    /// Effects that units have brought on themselves, for the next tick to resolve.
    pub own_effects: Vec<(UnitId, Effect)>,
    /// By team.
    pub standings: Vec<Standing>,
    /// The last tick on which a team's health reached a new low.
    pub progress_at: Ticks,
    pub plot: Plot,
    pub host: Option<Host>,
}

/// The number of an attacker or a blast, a unit that it has touched, and when.
pub type Touch = (u32, UnitId, Span);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    pub units: u32,
    pub health: f64,
    pub lowest: f64,
    /// Time alone will bring it more units.
    pub due: bool,
    /// Its `loses` has held.
    pub lost: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub book: &'a Rulebook,
    pub state: &'a State,
}

impl State {
    /// For a loop over the active units that has got to `place`: starts to fetch what a later one is doing.
    #[inline(always)]
    pub fn read_ahead(&self, place: usize) {
        const LEAD: usize = 12;
        if self.active.len() >= WORTH_IT_FROM
            && let Some(later) = self.active.get(place + LEAD)
        {
            let unit = &self.units[later.index()];
            prefetch(&unit.intent);
            prefetch(&unit.needs_upkeep);
        }
    }

    #[inline]
    pub fn scene<'a>(&'a self, book: &'a Rulebook) -> Scene<'a> {
        Scene { book, state: self }
    }

    #[inline]
    pub fn both_mut(&mut self, id: UnitId) -> (&mut Body, &mut Unit) {
        (&mut self.bodies[id.index()], &mut self.units[id.index()])
    }

    #[inline]
    pub fn host_judges_hits(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.judges_hits)
    }

    #[inline]
    pub fn note_look(&mut self, unit: UnitId, direction: Vec2) {
        if let Some(host) = &mut self.host {
            host.looks.resize(self.units.len(), Default::default());
            host.looks[unit.index()] = (self.tick, direction);
        }
    }

    #[inline]
    pub fn note_aim(&mut self, unit: UnitId, aim: Aim) {
        if let Some(host) = &mut self.host {
            host.aims.resize(self.units.len(), None);
            host.aims[unit.index()] = Some(aim);
        }
    }

    pub fn rebuild_grid(&mut self, book: &Rulebook) {
        self.grid.rebuild(&self.bodies, &self.active, book.rules().grid_cell, book.keenest_sense);
    }
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn defs(self) -> &'a Defs {
        &self.book.defs
    }

    #[inline]
    pub fn rules(self) -> &'a Rules {
        self.book.rules()
    }

    #[inline]
    pub fn body(self, id: UnitId) -> &'a Body {
        &self.state.bodies[id.index()]
    }

    #[inline]
    pub fn unit(self, id: UnitId) -> &'a Unit {
        &self.state.units[id.index()]
    }

    #[inline]
    pub fn creature(self, id: UnitId) -> &'a Creature {
        &self.defs()[self.body(id).creature]
    }

    #[inline]
    pub fn ground(self) -> Ground<'a> {
        Ground { terrain: &self.book.terrain, durability: &self.state.durability }
    }

    /// The units of a name that are on the field.
    pub fn members(self, who: &'a Who) -> impl Iterator<Item = UnitId> {
        let active = &self.state.active[..];
        let between = move |first: u32, end: u32| {
            &active[active.partition_point(|id| id.0 < first)..active.partition_point(|id| id.0 < end)]
        };
        let firsts = &self.book.first_units;
        let starters =
            who.spawns.iter().flat_map(move |id| between(firsts[id.index()], firsts[id.index() + 1]));
        let late = who.spawns.iter().any(|&id| self.defs()[id].has_latecomers());
        let latecomers = if late { between(self.book.starters(), u32::MAX) } else { &[] };
        starters.chain(latecomers).copied().filter(move |&id| who.includes(self.unit(id)))
    }

    /// Whether an attack by `attacker` can touch `target` at all.
    #[inline]
    pub fn affects(self, attack: &Attack, attacker: UnitId, target: UnitId) -> bool {
        let body = self.body(target);
        let allied = body.side == self.body(attacker).side;
        match attack.affects {
            Affects::Actor => target == attacker,
            _ if target == attacker => false,
            Affects::Allies => allied,
            _ if body.invulnerable => false,
            Affects::Enemies => !allied,
            Affects::Anyone => !allied || self.rules().friendly_fire,
        }
    }

    /// The thickest concealment between two places.
    #[inline]
    pub fn concealment(self, from: Vec2, to: Vec2) -> Concealment {
        let is_clear = self.defs().arena.concealment.is_empty() && self.state.clouds.is_empty();
        if is_clear { Concealment::default() } else { self.thickest_between(from, to) }
    }

    fn thickest_between(self, from: Vec2, to: Vec2) -> Concealment {
        let mut thickest = Concealment::default();
        self.book.haze.each_along(from, to, 0.0, |index, zone| {
            if zone.first_passage(from, to - from, 0.0).is_some() {
                thickest = thickest.max(self.defs().arena.concealment[index].level);
            }
        });
        let clouds = self
            .state
            .clouds
            .iter()
            .filter(|cloud| nearest_on_segment(cloud.at, from, to).distance(cloud.at) < cloud.radius);
        clouds.map(|cloud| cloud.level).fold(thickest, Ord::max)
    }

    /// The product of one figure over a unit's wounds.
    #[inline]
    pub fn wound_factor(self, id: UnitId, figure: impl Fn(&Structure) -> f32) -> f32 {
        self.unit(id).kit.wounds.iter().map(|wound| figure(wound.structure(self.defs()))).product()
    }
}
