//! An order, from the keyword arguments that spell it.

use pyo3::prelude::*;
use skirmish_ai::Order;
use skirmish_battle::HostedBattle;
use skirmish_sim::{FormId, Posture, RegionId, UnitId, WeaponId};
use skirmish_worlds::suggest_name;

use super::{Point, attack_id, refuse, unit_id};
use crate::errors::raise;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GivenOrder {
    stop: bool,
    move_to: Option<Point>,
    walk: Option<Point>,
    face: Option<Point>,
    attack: Option<String>,
    overwatch: Option<String>,
    target: Option<i128>,
    aim: Option<String>,
    at: Option<Point>,
    parry: bool,
    guard: Option<bool>,
    dash: Option<Point>,
    posture: Option<String>,
    wield: Option<String>,
    form: Option<String>,
    pick_up: bool,
    swap_plate: bool,
    think: bool,
}

/// The place of a name among those that are known.
fn find<'a>(what: &str, given: &str, known: impl Iterator<Item = &'a str> + Clone) -> PyResult<usize> {
    known.clone().position(|name| name == given).ok_or_else(|| {
        let help = suggest_name(given, known).map(|help| format!("; {help}")).unwrap_or_default();
        raise(format!("there is no {what} `{given}`{help}"))
    })
}

impl GivenOrder {
    pub fn read(&self, battle: &HostedBattle, unit: UnitId) -> PyResult<Order> {
        let defs = battle.world().compiled().defs();
        let forms = &defs[battle.unit(unit).map_err(refuse)?.creature].forms;
        let postures = [Posture::Standing, Posture::Crouching, Posture::Prone];
        let posture = |name| find("posture", name, postures.iter().map(|it| it.name()));
        let weapon = |name| find("weapon", name, defs.weapons.iter().map(|it| &*it.name));
        let form = |name| find("form", name, forms.iter().map(|it| &*it.name));
        let given = [
            self.stop.then_some(Order::Stop),
            self.move_to.map(|at| Order::MoveTo(at.into())),
            self.walk.map(|way| Order::Walk(way.into())),
            self.face.map(|at| Order::Face(at.into())),
            self.aimed(battle)?,
            self.parry.then_some(Order::Parry),
            self.guard.map(Order::Guard),
            self.dash.map(|way| Order::Dash(way.into())),
            self.posture.as_deref().map(posture).transpose()?.map(|place| Order::Posture(postures[place])),
            self.wield.as_deref().map(weapon).transpose()?.map(WeaponId::from_index).map(Order::Wield),
            self.form.as_deref().map(form).transpose()?.map(FormId::from_index).map(Order::Form),
            self.pick_up.then_some(Order::PickUp),
            self.swap_plate.then_some(Order::SwapPlate),
            self.think.then_some(Order::Think),
        ];
        match given.into_iter().flatten().collect::<Vec<_>>()[..] {
            [order] => Ok(order),
            ref orders => Err(raise(format!("give one order in a call, not {}", orders.len()))),
        }
    }

    /// An attack or an overwatch, with what it is aimed at.
    fn aimed(&self, battle: &HostedBattle) -> PyResult<Option<Order>> {
        let regions = battle.world().compiled().defs().region_names.iter().map(String::as_str);
        let id = |name: &str| attack_id(battle, name);
        Ok(Some(match (&self.attack, &self.overwatch, self.target, &self.aim, self.at) {
            (None, None, None, None, None) => return Ok(None),
            (Some(attack), None, None, None, None) => Order::Attack(id(attack)?),
            (Some(attack), None, None, None, Some(at)) => Order::AttackPoint(id(attack)?, at.into()),
            (Some(attack), None, Some(target), aim, None) => {
                let region = aim.as_deref().map(|name| find("region", name, regions)).transpose()?;
                Order::AttackUnit(id(attack)?, unit_id(target)?, region.map(RegionId::from_index))
            }
            (None, Some(attack), None, None, Some(at)) => Order::Overwatch(id(attack)?, at.into()),
            _ => {
                return Err(raise(
                    "`attack` goes alone, with `at`, or with a `target` and perhaps an `aim`; `overwatch` goes with `at`",
                ));
            }
        }))
    }
}
