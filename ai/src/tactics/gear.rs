//! What else a unit could fight with: a weapon on the ground, or another form.

use skirmish_sim::{AttackId, FormId, ItemId, Vec2};

use super::{melee::weigh_sweep, strength::ratio};
use crate::knowledge::{Actor, Allies, Enemy, Failure, Failures, Means};

/// Metres that a unit looks for a dropped weapon.
const LOOT_SEARCH: f32 = 12.0;
/// An ally within this many metres of a weapon is taken to be picking it up.
const SPOKEN_FOR: f32 = 1.0;
/// The chance that a shot of another form is taken to have, as its real odds are costly to work out.
const USUAL_HIT_CHANCE: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Loot {
    pub item: ItemId,
    pub at: Vec2,
    pub gain: f32,
}

/// The weapon on the ground that it has most to gain from, for the walk.
pub fn best_loot(me: &Actor, allies: &Allies, failures: &Failures) -> Option<Loot> {
    let items = me.items(LOOT_SEARCH).filter(|_| !me.unit.has_hands_full());
    let loot = items
        .filter(|item| !failures.is_fresh(Failure::DeadEnd(item.at), me))
        .filter(|item| allies.all().iter().all(|ally| ally.position.distance(item.at) > SPOKEN_FOR))
        .map(|item| Loot {
            item: item.id,
            at: item.at,
            gain: ratio(me.arsenal.weapon(item.weapon).rate, me.profile.rate),
        });
    let merit = |loot: &Loot| loot.gain / (LOOT_SEARCH + loot.at.distance(me.here()));
    loot.reduce(|best, loot| if merit(&loot) > merit(&best) { loot } else { best })
}

/// Its best other form against an enemy, and what that would do over what the present one does.
pub fn better_form(me: &Actor, enemy: &Enemy, enemies: &[Enemy]) -> Option<(FormId, f32)> {
    let value = |form: FormId| {
        let slots = me.unit.weapons.iter().filter(|slot| slot.suits(form));
        let attacks = slots.flat_map(|slot| &me.defs()[slot.weapon].attacks);
        attacks.map(|&attack| rough_value(me, attack, enemy, enemies)).fold(0.0, f32::max)
    };
    let others = (0..me.creature.forms.len()).map(FormId::from_index).filter(|&form| form != me.body.form);
    let (form, best) = others
        .map(|form| (form, value(form)))
        .reduce(|best, other| if other.1 > best.1 { other } else { best })?;
    Some((form, ratio(best, value(me.body.form))))
}

fn rough_value(me: &Actor, attack: AttackId, enemy: &Enemy, enemies: &[Enemy]) -> f32 {
    let worth = me.worth(attack);
    if worth.means.any_of(Means::MELEE) {
        weigh_sweep(me, attack, enemy, enemies, true).value
    } else if worth.means.any_of(Means::SHOT) && enemy.distance <= me.book.reach(attack).ahead {
        USUAL_HIT_CHANCE * worth.listed_damage() / worth.duration()
    } else {
        0.0
    }
}
