//! Stage 3: whether a hit is critical.

use super::Contact;
use crate::{
    CritReason, CritVerdict,
    defs::Crit,
    random::{Purpose, roll},
    unit::Body,
};

/// Where crit rolls come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dice {
    /// The contact's own stream.
    #[default]
    Seeded,
    /// Always this number, for tests of the boundaries.
    Loaded(f32),
}

pub const PLAIN: CritVerdict =
    CritVerdict { reason: None, flanked: false, chance: 0.0, roll: None, multiplier: 1.0 };

/// Guarantees come first and roll nothing. Otherwise there is one roll, against chance plus flank bonus.
#[inline]
pub fn judge(target: &Body, contact: &Contact, crit: Option<&Crit>, dice: Dice) -> CritVerdict {
    let Some(crit) = crit else { return PLAIN };
    let to_origin = contact.origin - target.position;
    let distance = to_origin.length();
    let flanked = !crit.front.holds_at(target.facing, to_origin, distance);
    let guarantee = match contact.riposte {
        2 => Some(CritReason::PerfectRiposte),
        1 => Some(CritReason::Riposte),
        _ if crit.chain.is_some_and(|needed| contact.chain >= needed) => Some(CritReason::Chain),
        _ if crit.inner_radius > 0.0 && distance <= crit.inner_radius + 1e-5 => Some(CritReason::InnerRadius),
        _ => None,
    };
    if guarantee.is_some() {
        let multiplier = crit.multiplier * f32::from(contact.riposte.max(1));
        return CritVerdict { reason: guarantee, flanked, chance: 1.0, roll: None, multiplier };
    }
    let chance = (crit.chance + if flanked { crit.flank_bonus } else { 0.0 }).clamp(0.0, 1.0);
    if chance == 0.0 {
        return CritVerdict { flanked, ..PLAIN };
    }
    let rolled = match dice {
        Dice::Seeded => roll(contact.key, Purpose::Crit, 0),
        Dice::Loaded(number) => number,
    };
    let lucky = if flanked && crit.flank_bonus > 0.0 { CritReason::Flank } else { CritReason::Chance };
    let reason = (rolled < chance).then_some(lucky);
    CritVerdict {
        reason,
        flanked,
        chance,
        roll: Some(rolled),
        multiplier: reason.map_or(1.0, |_| crit.multiplier),
    }
}
