//! Looking at the units of a battle from outside.

use skirmish_ai::Brain;
use skirmish_sim::{CreatureId, Life, Posture, TeamId, UnitId, Vec2, WeaponId, degrees_of, unit::Activity};

use crate::Battle;

/// A unit as it is at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitView {
    /// Its team.
    pub team: TeamId,
    /// What it is.
    pub creature: CreatureId,
    /// Whether it is still in the fight.
    pub life: Life,
    /// Metres from the arena's lower-left corner.
    pub position: Vec2,
    /// Metres a second.
    pub velocity: Vec2,
    /// Degrees counter-clockwise from +x.
    pub facing: f32,
    /// The radius of its body.
    pub radius: f32,
    /// How low it keeps itself.
    pub posture: Posture,
    /// Points of health left.
    pub health: f32,
    /// The most health that it can have.
    pub max_health: f32,
    /// Points of stamina left.
    pub stamina: f32,
    /// Points of mana left.
    pub mana: f32,
    /// The weapon in hand.
    pub wielded: Option<WeaponId>,
    /// Whether it could start something now: it is not attacking, parrying, dashing, stunned or busy.
    pub ready: bool,
}

impl Battle {
    /// Every unit that it has had so far: those of [`World::units`](skirmish_worlds::World::units), then those who have entered.
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + use<> {
        (0..self.sim().units().len()).map(UnitId::from_index)
    }

    /// The name of one of those. Panics if it is not one.
    pub fn unit_name(&self, unit: UnitId) -> String {
        self.sim().unit_name(unit)
    }

    /// The name of the state that a unit's brain is in, if it has states and has thought.
    pub fn state_name(&self, unit: UnitId) -> Option<&str> {
        let state = self.state(unit)?;
        Some(&self.brain(unit).states[state.index()].name)
    }

    pub(crate) fn option_name(&self, unit: UnitId) -> Option<&str> {
        let choice = self.choice(unit).filter(|_| self.sim().bodies()[unit.index()].is_active())?;
        Some(&self.brain(unit).options[usize::from(choice.option)].name)
    }

    fn brain(&self, unit: UnitId) -> &Brain {
        let (defs, playbook) = (self.world().compiled().defs(), self.world().compiled().playbook());
        &playbook.brains[usize::from(playbook.brain_of(defs, self.sim().units()[unit.index()].spawn).0)]
    }

    /// The state of a unit. Panics if it is not one of this battle's.
    pub fn unit(&self, unit: UnitId) -> UnitView {
        let (body, state) = (&self.sim().bodies()[unit.index()], &self.sim().units()[unit.index()]);
        UnitView {
            team: body.team,
            creature: body.creature,
            life: body.life,
            position: body.position,
            velocity: body.velocity,
            facing: degrees_of(body.facing),
            radius: body.radius,
            posture: body.posture,
            health: body.health,
            max_health: body.max_health,
            stamina: state.stamina,
            mana: state.mana,
            wielded: body.wielded,
            ready: body.is_active() && matches!(state.activity, Activity::Ready | Activity::Guarding),
        }
    }
}
