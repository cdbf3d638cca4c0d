//! The scorer's view of a unit in a battle.

use std::ops::Range;

use skirmish_sim::{
    Refusal, UnitId,
    intent::{Act, Face},
};

use super::{
    plan::{Facing, Manner, Plan, Planned, face},
    table::Action,
};
use crate::{
    inputs::{Appraisal, Input, Memos},
    knowledge::{AttackName, Means, Probe, TurnId},
    places::Surroundings,
    reason::Reason,
    utility::{Candidate, Facts, LANES, Progress, Target},
};

/// With only a melee weapon, a unit weighs this many of the nearest enemies.
const NEAREST_FEW: usize = 4;

/// What an option does, and how.
#[derive(Clone, Copy, Debug)]
pub struct Behaviour {
    pub action: Action,
    pub manner: Manner,
    /// The only attack that it may use.
    pub attack: Option<AttackName>,
    /// What it takes turns at, and how many may at once.
    pub slots: Option<(TurnId, u32)>,
    pub ending: Ending,
    /// The most seconds for which it goes on without thinking.
    pub doze: f32,
    /// See [`Action::needs`].
    pub needs: Option<(Means, Reason)>,
}

/// When an option is over of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Never,
    OnArrival,
    /// With the recovery of the one attack that it makes.
    WithAttack,
}

impl Behaviour {
    /// Plans as if the unit had only the named attack.
    #[inline(never)]
    fn plan_limited(&self, it: &Appraisal, target: Target, name: AttackName) -> Planned {
        let me = &it.me.limited_to(it.names.attacks(name));
        let attack = me.carried().next().ok_or(Reason::NoSuchAttack)?;
        if me.usable(Means::ATTACK).next().is_none() && me.can_attack(attack) == Err(Refusal::CoolingDown) {
            return Err(Reason::AttackCoolingDown);
        }
        // Its query is asked of the whole unit, so that the answer is the same whoever asks first.
        self.manner.place.and_then(|siting| it.answer(siting, it.enemy_if_any(target)));
        let (around, memos) = (&Surroundings { me, ..*it.around }, &Memos::default());
        self.action.plan(&Appraisal { around, memos, ..*it }, target, &self.manner)
    }

    /// Lays what the option says of facing, posture and repeating over its action's plan.
    #[inline]
    fn adjust(&self, it: &Appraisal, target: Target, mut plan: Plan) -> Plan {
        plan.stance = self.manner.posture.or(plan.stance);
        plan.face = match self.manner.facing {
            Facing::Auto => plan.face,
            Facing::Target => it.enemy_if_any(target).or(it.enemies.first()).map_or(plan.face, face),
            Facing::Travel => Face::Travel,
        };
        if let (Ending::WithAttack, Act::Attack { repeat, .. }) = (self.ending, &mut plan.act) {
            *repeat = false;
        }
        plan
    }
}

impl Appraisal<'_> {
    /// The index of the enemy whose taunt is on it, if it knows where that is.
    #[inline]
    fn taunter(&self) -> Option<usize> {
        let taunter = self.me.taunter_of(self.me.id)?;
        self.enemies.iter().position(|enemy| enemy.unit == taunter)
    }
}

impl Facts for Appraisal<'_> {
    type Input = Probe<Input>;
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
        NEAREST_FEW.max(current.max(visible).max(self.taunter()).map_or(0, |index| index + 1))
    }

    #[inline]
    fn forced(&self) -> Option<usize> {
        self.taunter().filter(|_| self.me.habits.obeys_taunts)
    }

    fn allies(&self) -> usize {
        self.allies.all().len() + 1
    }

    #[inline]
    fn unit(&self, target: Target) -> Option<UnitId> {
        match target {
            Target::Nobody => None,
            Target::Enemy(index) => Some(self.enemies[index].unit),
            Target::Ally(_) => Some(self.person(target).unit),
        }
    }

    #[inline]
    fn input(&self, probe: Probe<Input>, candidate: Candidate) -> f32 {
        probe.input.read(self, candidate, probe.of)
    }

    #[inline]
    fn inputs(&self, probe: Probe<Input>, enemies: Range<usize>, values: &mut [f32; LANES]) {
        probe.input.read_lanes(self, enemies, probe.of, values)
    }

    #[inline]
    fn equipped(&self, behaviour: &Behaviour) -> Result<(), Reason> {
        behaviour.needs.filter(|needs| !self.me.has(needs.0)).map_or(Ok(()), |needs| Err(needs.1))
    }

    #[inline]
    fn plan(&self, behaviour: &Behaviour, target: Target) -> Planned {
        let plan = match behaviour.attack.filter(|_| behaviour.action != Action::Go) {
            Some(name) => behaviour.plan_limited(self, target, name),
            None => behaviour.action.plan(self, target, &behaviour.manner),
        };
        plan.map(|plan| behaviour.adjust(self, target, plan))
    }

    fn carry_on(&self, behaviour: &Behaviour, _: Target) -> Plan {
        let claim = self.side.own_claim().map(|claim| (claim.role, claim.damage));
        Plan {
            face: self.me.unit.intent.face,
            stance: behaviour.manner.posture,
            disengaging: self.me.unit.intent.disengaging,
            carries_on: true,
            claim,
            ..Default::default()
        }
    }

    #[inline]
    fn has_turn(&self, behaviour: &Behaviour, target: Option<UnitId>) -> bool {
        behaviour.slots.is_none_or(|(option, slots)| {
            self.side.has_turn(
                self.side.post(option, target),
                slots,
                matches!(self.course.progress, Progress::Over { .. }),
            )
        })
    }
}
