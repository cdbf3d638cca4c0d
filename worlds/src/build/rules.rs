//! `rules:`

use skirmish_sim::defs::{ArmourTier, ConcealmentTier, Distribution, PostureTier, Rules};

use super::At;
use crate::schema::rules::{ARMOUR_TIERS, CONSTANTS, HAZE_TIERS, POSTURE_TIERS};

pub fn rules(at: &At) -> Rules {
    let mut rules = Rules {
        tick_rate: at.get("tick_rate").whole(),
        friendly_fire: at.get("friendly_fire").flag(),
        max_attackers: at.get("max_attackers").count(),
        stun_limit: at.get("stun_limit").whole(),
        max_summons: at.get("max_summons").whole(),
        max_nested_summons: at.get("max_nested_summons").whole(),
        spread_distribution: at
            .get("spread_distribution")
            .keyword(&[("gaussian", Distribution::Gaussian), ("uniform", Distribution::Uniform)]),
        ..Rules::default()
    };
    for (key, field) in CONSTANTS.iter() {
        *field(&mut rules) = at.get(key.name).number();
    }
    for (row, name) in ARMOUR_TIERS.into_iter().enumerate() {
        let tier = at.get("armour").get(name);
        let ratio = if row + 1 < ARMOUR_TIERS.len() { tier.get("ratio").number() } else { 0.0 };
        if row > 0 && ratio > rules.armour[row - 1].ratio && !at.is_bad() {
            let message = format!("`{name}` needs a higher ratio than `{}`", ARMOUR_TIERS[row - 1]);
            tier.error(message, "the ratios must fall from `full` to `stopped`");
        }
        rules.armour[row] =
            ArmourTier { ratio, damage: tier.get("damage").number(), wear: tier.get("wear").number() };
    }
    for (name, row) in HAZE_TIERS.into_iter().zip(&mut rules.concealment[1..]) {
        let tier = at.get("concealment").get(name);
        *row = ConcealmentTier { spread: tier.get("spread").number(), sight: tier.get("sight").number() };
    }
    for (name, row) in POSTURE_TIERS.into_iter().zip(&mut rules.postures[1..]) {
        let tier = at.get("postures").get(name);
        *row = PostureTier { height: tier.get("height").number(), speed: tier.get("speed").number() };
    }
    rules
}
