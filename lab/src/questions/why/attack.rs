//! What keeps a unit from one attack, besides the options that would make it.

use skirmish_battle::Battle;
use skirmish_sim::{AttackId, UnitId, intent::Act, unit::Activity};
use skirmish_trace::Decision;
use skirmish_worlds::World;

use super::{inquiry::Inquiry, reasons::Fate};
use crate::{
    figures::attack_name,
    report::{Table, numbers::number},
};

/// What became of the attack in a think. `None` if it is down to the options, or no attack was asked about.
pub(super) fn fate(inquiry: &Inquiry, battle: &Battle, id: UnitId, decision: &Decision) -> Option<Fate> {
    let (attack, unit) = (inquiry.attack?, &battle.sim().units()[id.index()]);
    let options = &inquiry.options[unit.spawn.index()];
    if inquiry.is_done_by(battle, id) {
        return Some(Fate::Used);
    }
    // One who has just died can pay for nothing, but could when it thought.
    if battle.sim().bodies()[id.index()].is_active()
        && let Err(refusal) = battle.sim().observe(id).can_attack(attack)
    {
        return Some(Fate::Impossible(refusal.reason()));
    }
    if options.is_empty() {
        return Some(Fate::Impossible("no option of its brain makes such an attack"));
    }
    decision.option.filter(|option| options.contains(option))?;
    let meant = if let Activity::Attacking(swing) = unit.activity {
        Some(swing.attack)
    } else if let Act::Attack { attack, .. } | Act::Overwatch { attack, .. } = unit.intent.act {
        Some(attack)
    } else {
        None
    };
    Some(meant.filter(|&meant| meant != attack).map_or(Fate::Pending, Fate::PassedOver))
}

pub(super) fn path_of(world: &World, attack: AttackId) -> String {
    let defs = world.compiled().defs();
    format!("weapons.{}.attacks.{}", defs[defs[attack].weapon].name, defs[attack].name)
}

/// The listed numbers of some attacks, side by side.
pub(super) fn comparison(world: &World, attacks: impl Iterator<Item = AttackId>) -> Table {
    let (defs, book) = (world.compiled().defs(), world.compiled().book());
    let mut table =
        Table::new(["attack", ">damage", ">wind-up", ">in all", ">damage a second", ">reach", "cost"]);
    for id in attacks {
        let (attack, reach) = (&defs[id], book.reach(id));
        let seconds = |ticks| f64::from(defs.rules.seconds(ticks));
        let in_all = seconds(attack.windup) + seconds(reach.active) + seconds(attack.recovery);
        let cost = attack.cost;
        let costs = [
            (cost.stamina, "stamina"),
            (cost.mana, "mana"),
            (cost.health, "health"),
            (cost.charges as f32, "charges"),
        ];
        let costs = costs.iter().filter(|cost| cost.0 > 0.0).map(|(amount, of)| format!("{amount} {of}"));
        table.row([
            attack_name(defs, id),
            number(attack.damage.into()),
            number(seconds(attack.windup)) + " s",
            number(in_all) + " s",
            number(f64::from(attack.damage) / in_all),
            number(reach.ahead.into()) + " m",
            costs.collect::<Vec<_>>().join(", "),
        ]);
    }
    table
}
