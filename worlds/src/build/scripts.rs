//! A spawn's `script:`

use skirmish_ai::{Order, ScriptStep};
use skirmish_sim::{AttackId, CreatureId, FormId, Posture, UnitId, WeaponId, defs::Delivery, heading};

use super::{At, Builder, creatures::carried, teams::Roll};
use crate::{bundled::LIBRARY_FOLDER, scalar::same_name};

impl Builder<'_> {
    /// There is no `roll` if some spawn could not be read.
    pub(super) fn script(&self, at: &At, creature: CreatureId, roll: Option<&Roll>) -> Vec<ScriptStep> {
        let step = |step: At| {
            let time = self.ticks(&step.get("time"));
            if time >= self.defs.time_limit && self.defs.time_limit > 0 {
                step.get("time").warn("this step comes after the battle has ended", "raise `time_limit`");
            }
            Some(ScriptStep { time, order: self.order(&step, creature, roll)? })
        };
        let mut steps: Vec<_> = at.items().filter_map(step).collect();
        steps.sort_by_key(|step| step.time);
        steps
    }

    fn order(&self, at: &At, creature: CreatureId, roll: Option<&Roll>) -> Option<Order> {
        let chosen = at.choice()?;
        let (target, place) = (at.get("target"), at.get("at"));
        let extras = [
            ("target", chosen.name == "attack", "`attack`"),
            ("aim", target.exists(), "`target`"),
            (
                "at",
                chosen.name == "overwatch" || (chosen.name == "attack" && !target.exists()),
                "`overwatch`, or `attack` with no `target`",
            ),
        ];
        for (key, _, owner) in extras.into_iter().filter(|(key, fits, _)| !fits && at.get(key).exists()) {
            at.get(key).on_key().error(format!("`{key}` goes only with {owner}"), "remove it");
        }
        let if_true = |order| chosen.flag().then_some(order);
        match chosen.name {
            "attack" => {
                let attack = self.scripted_attack(&chosen, creature);
                if target.exists() {
                    let (unit, aim) = (self.unit(&target, roll?), self.region(&at.get("aim")));
                    return Some(Order::AttackUnit(attack?, unit?, aim));
                }
                Some(if place.exists() {
                    Order::AttackPoint(attack?, self.spot(&place))
                } else {
                    Order::Attack(attack?)
                })
            }
            "overwatch" => {
                let attack = self.scripted_attack(&chosen, creature)?;
                if !place.exists() {
                    at.error("`overwatch` needs a place to watch", "add `at: [x, y]`");
                } else if !matches!(self.defs[attack].delivery, Delivery::Shot(_)) {
                    chosen.error("`overwatch` needs an attack with a `shot`", "use `attack` for a sweep");
                }
                Some(Order::Overwatch(attack, self.spot(&place)))
            }
            "move_to" => Some(Order::MoveTo(self.spot_inside(&chosen))),
            "walk" => Some(Order::Walk(heading(chosen.number()))),
            "face" => Some(Order::Face(self.spot(&chosen))),
            "dash" => Some(Order::Dash(heading(chosen.number()))),
            "guard" => Some(Order::Guard(chosen.flag())),
            "posture" => Some(Order::Posture(chosen.keyword(&[
                ("standing", Posture::Standing),
                ("crouching", Posture::Crouching),
                ("prone", Posture::Prone),
            ]))),
            "wield" => {
                let weapons = self.within_reach(creature);
                let names = weapons.iter().map(|id| self.defs[*id].name.trim_start_matches(LIBRARY_FOLDER));
                position(&chosen, "weapon", names).map(|index| Order::Wield(weapons[index]))
            }
            "form" => {
                let names = self.defs[creature].forms.iter().map(|form| form.name.as_str());
                position(&chosen, "form", names).map(|index| Order::Form(FormId::from_index(index)))
            }
            "stop" => if_true(Order::Stop),
            "parry" => if_true(Order::Parry),
            "pick_up" => if_true(Order::PickUp),
            "swap_plate" => if_true(Order::SwapPlate),
            "think" => if_true(Order::Think),
            other => unreachable!("the schema's order `{other}` is not built"),
        }
    }

    /// The weapons that a creature carries, and then those that it might pick up.
    fn within_reach(&self, creature: CreatureId) -> Vec<WeaponId> {
        let own = carried(&self.defs[creature].forms);
        let is_loose = |id: &WeaponId| self.defs[*id].droppable && !own.contains(id);
        let loose = (0..self.defs.weapons.len()).map(WeaponId::from_index).filter(is_loose);
        let loot = self
            .defs
            .arena
            .loot
            .iter()
            .map(|loot| loot.0)
            .filter(|id| !self.defs[*id].droppable && !own.contains(id));
        let mut others: Vec<_> = loose.chain(loot).collect();
        others.sort();
        others.dedup();
        [own, others].concat()
    }

    fn scripted_attack(&self, at: &At, creature: CreatureId) -> Option<AttackId> {
        let (name, own) = (at.text()?, carried(&self.defs[creature].forms));
        let is_own = !self.attacks_called(name, &own).is_empty();
        self.attack_named(name, at, &if is_own { own } else { self.within_reach(creature) })
    }

    fn unit(&self, at: &At, roll: &Roll) -> Option<UnitId> {
        const SUGGESTED: usize = 1_000;
        let name = at.text()?;
        if roll.find(name) == Some(None) {
            at.error(
                format!("`{name}` enters after the start"),
                "a script can name only a unit that is there from the start",
            );
            return None;
        }
        roll.find(name).flatten().or_else(|| {
            let names = self
                .defs
                .roster()
                .take(SUGGESTED)
                .map(|(spawn, ordinal)| self.defs[spawn].unit_name(ordinal));
            at.unknown("unit", name, names);
            None
        })
    }
}

fn position<'a>(at: &At, what: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let name = at.text()?;
    names.clone().position(|known| same_name(known, name)).or_else(|| {
        at.unknown(what, name, names);
        None
    })
}
