//! A player's orders as records, and back again for a rerun.

use skirmish_ai::Order;
use skirmish_sim::{AttackId, FormId, Posture, RegionId, UnitId, Vec2, WeaponId};
use skirmish_trace::{self as trace, OrderKind, Tick};

use super::{Cast, frames::posture};

impl Cast<'_> {
    pub(super) fn order(&self, tick: Tick, unit: UnitId, order: Order) -> trace::Order {
        let attack =
            |attack: AttackId, target: Option<UnitId>, region: Option<RegionId>, at: Option<Vec2>| {
                OrderKind::Attack {
                    weapon: self.weapon_of(attack),
                    attack: self[attack],
                    target: target.map(|unit| self.name(unit)),
                    region: region.map(|region| self[region]),
                    at: at.map(Into::into),
                }
            };
        let kind = match order {
            Order::Stop => OrderKind::Stop,
            Order::MoveTo(at) => OrderKind::MoveTo { at: at.into() },
            Order::Walk(direction) => OrderKind::Walk { direction: direction.into() },
            Order::Face(at) => OrderKind::Face { at: at.into() },
            Order::Attack(id) => attack(id, None, None, None),
            Order::AttackUnit(id, target, region) => attack(id, Some(target), region, None),
            Order::AttackPoint(id, at) => attack(id, None, None, Some(at)),
            Order::Overwatch(id, at) => {
                OrderKind::Overwatch { weapon: self.weapon_of(id), attack: self[id], at: at.into() }
            }
            Order::Parry => OrderKind::Parry,
            Order::Guard(raised) => OrderKind::Guard { raised },
            Order::Dash(direction) => OrderKind::Dash { direction: direction.into() },
            Order::Posture(taken) => OrderKind::Posture { posture: posture(taken) },
            Order::Wield(weapon) => OrderKind::Wield { weapon: self[weapon] },
            Order::Form(form) => OrderKind::Form { form: self.form(unit, form) },
            Order::PickUp => OrderKind::PickUp,
            Order::SwapPlate => OrderKind::SwapPlate,
            Order::Think => OrderKind::Think,
            _ => unreachable!("{order:?} has no record"),
        };
        trace::Order { tick, unit: self.name(unit), kind }
    }

    /// `None` if the order names something that this world does not have.
    pub fn read_order(&self, order: &trace::Order) -> Option<(UnitId, Order)> {
        let defs = self.defs();
        let unit = self.find_unit(order.unit)?;
        let find_weapon =
            |name| (0..defs.weapons.len()).map(WeaponId::from_index).find(|&id| self[id] == name);
        let find_region =
            |name| (0..defs.region_names.len()).map(RegionId::from_index).find(|&id| self[id] == name);
        let find_attack =
            |weapon, name| defs[find_weapon(weapon)?].attacks.iter().copied().find(|&id| self[id] == name);
        let order = match order.kind {
            OrderKind::Stop => Order::Stop,
            OrderKind::MoveTo { at } => Order::MoveTo(at.into()),
            OrderKind::Walk { direction } => Order::Walk(direction.into()),
            OrderKind::Face { at } => Order::Face(at.into()),
            OrderKind::Attack { weapon, attack, target, region, at } => {
                let attack = find_attack(weapon, attack)?;
                match (target, at) {
                    (Some(target), _) => {
                        Order::AttackUnit(attack, self.find_unit(target)?, region.and_then(find_region))
                    }
                    (None, Some(at)) => Order::AttackPoint(attack, at.into()),
                    (None, None) => Order::Attack(attack),
                }
            }
            OrderKind::Overwatch { weapon, attack, at } => {
                Order::Overwatch(find_attack(weapon, attack)?, at.into())
            }
            OrderKind::Parry => Order::Parry,
            OrderKind::Guard { raised } => Order::Guard(raised),
            OrderKind::Dash { direction } => Order::Dash(direction.into()),
            OrderKind::Posture { posture } => Order::Posture(match posture {
                trace::Posture::Standing => Posture::Standing,
                trace::Posture::Crouching => Posture::Crouching,
                trace::Posture::Prone => Posture::Prone,
            }),
            OrderKind::Wield { weapon } => Order::Wield(find_weapon(weapon)?),
            OrderKind::Form { form } => {
                // A form that it does not have is refused by the rules, as it was the first time.
                let forms = self.forms_of(unit);
                Order::Form(FormId::from_index(forms.iter().position(|&f| f == form).unwrap_or(forms.len())))
            }
            OrderKind::PickUp => Order::PickUp,
            OrderKind::SwapPlate => Order::SwapPlate,
            OrderKind::Think => Order::Think,
            OrderKind::Unknown => return None,
        };
        Some((unit, order))
    }
}
