//! What else a unit could fight with: a weapon on the ground, another form, or a pit.

use skirmish_sim::{AttackId, FormId, ItemId, Vec2};

use super::Plan;
use crate::{
    arsenal::Means,
    situation::{Foe, Situation},
};

/// How far a unit looks for a dropped weapon.
const LOOT_SEARCH: f32 = 12.0;
/// How far from a foe a pit is still of interest.
const PIT_SEARCH: f32 = 8.0;
/// Ratios stop here.
pub const MOST_GAIN: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Loot {
    pub item: ItemId,
    pub at: Vec2,
    pub gain: f32,
}

/// A way to put a foe in a pit.
#[derive(Clone, Copy, Debug)]
pub struct Shove {
    pub plan: Plan,
    pub pushes: f32,
    /// Where to push from.
    pub from: Vec2,
    /// Whether a push from where it stands now goes toward the pit.
    pub lined_up: bool,
}

fn ratio(new: f32, old: f32) -> f32 {
    if new > 0.0 { (new / old).min(MOST_GAIN) } else { 0.0 }
}

impl Situation<'_> {
    /// The weapon on the ground that it has most to gain from, for the walk.
    pub fn loot(&self) -> Option<Loot> {
        *self.loot.get_or_init(|| {
            let carried = &self.seen.unit.weapons;
            let items = self.seen.items(LOOT_SEARCH).filter(|_| !carried.is_full());
            let loot = items
                .filter(|item| !self.is_dead_end(item.at))
                .filter(|item| self.allies().iter().all(|ally| ally.position.distance(item.at) > 1.0))
                .map(|item| Loot {
                    item: item.id,
                    at: item.at,
                    gain: ratio(self.compiled.arsenal.weapon(item.weapon).rate, self.own.rate),
                });
            let merit = |loot: &Loot| loot.gain / (LOOT_SEARCH + loot.at.distance(self.here()));
            loot.reduce(|best, loot| if merit(&loot) > merit(&best) { loot } else { best })
        })
    }

    /// Its best other form against a foe, and what that would do over what the present one does.
    pub fn better_form(&self, foe: &Foe) -> Option<(FormId, f32)> {
        let value = |form: FormId| {
            let slots = self.seen.unit.weapons.iter().filter(|slot| slot.suits(form));
            let attacks = slots.flat_map(|slot| &self.defs()[slot.weapon].attacks);
            attacks.map(|&attack| self.rough_value(attack, foe)).fold(0.0, f32::max)
        };
        let present = self.seen.body.form;
        let others =
            (0..self.seen.creature.forms.len()).map(FormId::from_index).filter(|&form| form != present);
        let (form, best) = others
            .map(|form| (form, value(form)))
            .reduce(|best, other| if other.1 > best.1 { other } else { best })?;
        Some((form, ratio(best, value(present))))
    }

    fn rough_value(&self, attack: AttackId, foe: &Foe) -> f32 {
        let worth = self.compiled.arsenal.attack(attack);
        if worth.means.any_of(Means::MELEE) {
            self.weigh_sweep(attack, foe, true).value
        } else if worth.means.any_of(Means::SHOT) && foe.distance <= self.seen.book.reach(attack).ahead {
            0.6 * self.listed_damage(attack) / (worth.windup + worth.follow_through)
        } else {
            0.0
        }
    }

    /// How to push a foe into the nearest pit.
    pub fn shove(&self, foe: &Foe) -> Option<Shove> {
        let (ground, radius) = (self.seen.ground(), self.seen.body.radius);
        let brinks = ground.terrain.pits().iter().map(|pit| (pit, pit.core(0.2).nearest(foe.position)));
        let (pit, brink) = brinks.min_by(|a, b| {
            a.1.distance_squared(foe.position).total_cmp(&b.1.distance_squared(foe.position))
        })?;
        let needed = brink.distance(foe.position);
        let knockback = |attack: &AttackId| self.compiled.arsenal.attack(*attack).knockback;
        let attack = self
            .usable(Means::SHOVE)
            .filter(|_| needed < PIT_SEARCH)
            .max_by(|a, b| knockback(a).total_cmp(&knockback(b)))?;
        let (form, creature) = (self.form_of(foe), self.creature_of(foe));
        let fragility =
            creature.defence.map_or(0.0, |defence| (1.0 - foe.health_share) * creature.health / defence);
        let push = knockback(&attack) / form.weight.max(1.0) * (1.0 + fragility);

        let plan = self.weigh_sweep(attack, foe, false);
        let toward_pit = (brink - foe.position).normalize_or(self.toward(foe));
        let from = foe.position - toward_pit * plan.hold;
        let open = ground.has_room(from, radius)
            && ground
                .sweep(
                    foe.position,
                    toward_pit * needed,
                    form.radius,
                    skirmish_sim::terrain::Barriers::Pushed,
                )
                .is_none();
        let lined_up = if push >= needed {
            pit.clip(foe.position, self.toward(foe) * push * 0.95).is_some()
        } else {
            self.toward(foe).dot(toward_pit) > 0.75
        };
        (open || lined_up).then_some(Shove { plan, pushes: needed / push.max(1e-3), from, lined_up })
    }
}
