//! The scorer's view of a unit in a battle.

use std::ops::Range;

use skirmish_sim::UnitId;

use super::{plan::Plan, table::Action};
use crate::{
    inputs::{Appraisal, Input},
    knowledge::Means,
    places::{Place, firing, refuge::refuges},
    reason::Reason,
    tactics::attacks::Style,
    utility::{Candidate, Facts, LANES, Target},
};

/// With only a melee weapon, a unit weighs this many of the nearest enemies.
const NEAREST_FEW: usize = 4;

/// What an option does, and how.
#[derive(Clone, Copy, Debug)]
pub struct Behaviour {
    pub action: Action,
    pub style: Style,
    needs: Option<(Means, Reason)>,
}

impl Behaviour {
    /// `inputs` are those that the option reads. In a battle, nobody has the means for one that reads a host's.
    pub fn new(action: Action, style: Style, mut inputs: impl Iterator<Item = Input>) -> Self {
        let hosted = inputs.any(|input| matches!(input, Input::Custom(_)));
        Self {
            action,
            style,
            needs: if hosted { Some((Means::default(), Reason::HostInput)) } else { action.needs() },
        }
    }
}

impl Facts for Appraisal<'_> {
    type Input = Input;
    type Behaviour = Behaviour;
    type Plan = Plan;
    type Reason = Reason;

    /// Those that are worth weighing as targets: for a melee fighter the nearest few, its present target, and
    /// at least one that it can see.
    #[inline]
    fn enemies(&self) -> usize {
        if self.me.profile.range > 0.0 || self.enemies.len() <= NEAREST_FEW {
            return self.enemies.len();
        }
        let current = self.enemies.iter().position(|enemy| self.is_current(enemy.unit));
        let visible = self.enemies.iter().position(|enemy| enemy.sight.is_some());
        NEAREST_FEW.max(current.max(visible).map_or(0, |index| index + 1))
    }

    fn allies(&self) -> usize {
        self.allies.all().len() + 1
    }

    #[inline]
    fn unit(&self, target: Target) -> Option<UnitId> {
        (target != Target::Nobody).then(|| self.person(target).unit)
    }

    #[inline]
    fn knows(&self, input: Input) -> bool {
        !matches!(input, Input::Custom(_))
    }

    #[inline]
    fn input(&self, input: Input, candidate: Candidate) -> f32 {
        input.read(self, candidate)
    }

    #[inline]
    fn inputs(&self, input: Input, enemies: Range<usize>) -> [f32; LANES] {
        input.read_lanes(self, enemies)
    }

    #[inline]
    fn equipped(&self, behaviour: &Behaviour) -> Result<(), Reason> {
        behaviour.needs.filter(|needs| !self.me.has(needs.0)).map_or(Ok(()), |needs| Err(needs.1))
    }

    #[inline]
    fn plan(&self, behaviour: &Behaviour, target: Target) -> Result<Plan, Reason> {
        behaviour.action.plan(self, target, behaviour.style)
    }
}

/// The places that an action weighs, for showing.
pub fn places_weighed(it: &Appraisal, action: Action, target: Target) -> Vec<Place> {
    let (me, heading, mut places) = (it.me, it.walker.heading, Vec::new());
    if matches!(action, Action::Disengage | Action::Kite) {
        places.extend(refuges(me, it.enemies, &it.allies, heading));
    } else if action == Action::Flank {
        places.extend(it.ring(it.enemy(target)).places(me, it.enemy(target)));
    } else if action == Action::Reposition {
        places.extend(firing::sidesteps(me, it.enemy(target), &it.allies, heading));
    } else if action == Action::TakeCover {
        let offer = |place| places.push(place);
        firing::cover_places(me, it.enemy(target), &it.allies, &it.memory.failures, heading, offer);
    }
    places
}
