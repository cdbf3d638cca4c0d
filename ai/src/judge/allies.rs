//! How a unit stands with its allies: who else fights a foe, and who needs help.

use arrayvec::ArrayVec;
use skirmish_sim::{UnitId, Vec2, observation::ATTENTION};

use crate::{
    situation::{Foe, Situation},
    squads::{Claim, Role},
};

/// What allies are doing about one foe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub focus: u16,
    pub shooters: u16,
    /// Those in melee who were there first.
    pub engaged: u16,
    /// The damage lined up by those who were there first.
    pub damage: f32,
}

/// An ally, or the unit itself, that could be helped.
#[derive(Clone, Copy, Debug)]
pub struct Patient {
    pub unit: UnitId,
    pub position: Vec2,
    pub radius: f32,
    pub health_share: f32,
}

impl<'a> Situation<'a> {
    /// The claims of its living allies on a foe.
    #[inline]
    pub fn squad(&self, foe: &Foe) -> impl Iterator<Item = &'a Claim> + use<'a> {
        let own = self.seen.id;
        self.squads
            .against(foe.unit, self.seen.body.side)
            .filter(move |&(unit, _)| unit != own)
            .map(|(_, claim)| claim)
    }

    #[inline]
    pub fn standing(&self, foe: &Foe) -> Standing {
        *self.study(foe).standing.get_or_init(|| {
            let own = self.claim.filter(|&(target, claim)| target == foe.unit && claim.role != Role::Coming);
            let mut standing = Standing::default();
            for claim in self.squad(foe) {
                standing.focus = standing.focus.saturating_add(1);
                standing.shooters = standing.shooters.saturating_add(u16::from(claim.role == Role::Shooting));
                if own.is_none_or(|(_, own)| claim.rank < own.rank) {
                    standing.engaged = standing.engaged.saturating_add(u16::from(claim.role == Role::Melee));
                    standing.damage += claim.damage;
                }
            }
            standing
        })
    }

    /// Whether the world's limit on attackers leaves room for it.
    #[inline]
    pub fn has_turn(&self, foe: &Foe) -> bool {
        self.defs().rules.max_attackers.is_none_or(|most| u32::from(self.standing(foe).engaged) < most)
    }

    /// Whether its allies have had time to hear that it has taken a turn. Two may take the last one at once.
    #[inline]
    pub fn turn_is_settled(&self, foe: &Foe) -> bool {
        self.defs().rules.max_attackers.is_none()
            || self.claim.is_some_and(|(target, claim)| target == foe.unit && claim.role == Role::Melee)
    }

    /// How much nearer a foe it is than the middle one of the allies who are on their way there.
    pub fn lead(&self, foe: &Foe) -> f32 {
        let coming = self.allies().iter().filter(|ally| {
            let body = self.seen.look(ally);
            !body.disengaging && body.velocity.dot((foe.position - ally.position).normalize_or_zero()) > 0.5
        });
        let (sum, count) = coming
            .fold((0.0, 0.0), |(sum, count), ally| (sum + ally.position.distance(foe.position), count + 1.0));
        if count > 0.0 { sum / count - foe.distance } else { 0.0 }
    }

    /// Itself and the allies that it knows of, the most hurt first.
    pub fn patients(&self) -> ArrayVec<Patient, { ATTENTION + 1 }> {
        let allies = self.allies().iter().map(|ally| (ally.unit(), self.seen.look(ally)));
        let mut patients: ArrayVec<_, { ATTENTION + 1 }> = std::iter::once((self.seen.id, self.seen.body))
            .chain(allies)
            .map(|(unit, body)| Patient {
                unit,
                position: body.position,
                radius: body.radius,
                health_share: body.health / body.max_health,
            })
            .collect();
        patients.sort_unstable_by(|a, b| a.health_share.total_cmp(&b.health_share).then(a.unit.cmp(&b.unit)));
        patients
    }
}
