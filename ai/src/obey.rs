//! Running a unit from orders: a script's, a player's or a host program's.

use serde::{Deserialize, Serialize};
use skirmish_sim::{
    ItemId, Sim, Ticks, UnitId, Vec2,
    intent::{Act, Aim, Face, Intent, Movement},
    observation::{Observation, PICKUP_REACH},
};

use crate::{compiled::CompiledWorld, controller::Controller, movement::Navigator, order::Order};

/// The orders of one unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OrderQueue {
    pub unit: UnitId,
    /// How many steps of its spawn's script are done. `None` once someone else has taken over.
    pub script_place: Option<usize>,
    /// Orders for the next tick.
    pub pending: Vec<Order>,
    goal: Option<Vec2>,
    /// When the unit entered, which its script counts from.
    origin: Ticks,
}

impl OrderQueue {
    pub fn new(unit: UnitId, scripted: bool, origin: Ticks) -> Self {
        Self { unit, script_place: scripted.then_some(0), pending: Vec::new(), goal: None, origin }
    }

    /// Turns the orders that are due into the unit's intent.
    pub fn carry_out(
        &mut self,
        compiled: &CompiledWorld,
        sim: &mut Sim,
        controller: &mut Controller,
        navigator: Navigator,
    ) {
        let seen = sim.observe(self.unit);
        let script =
            compiled.playbook().spawns[seen.unit.spawn.index()].script.as_deref().unwrap_or_default();
        let rest = self.script_place.and_then(|place| script.get(place..)).unwrap_or_default();
        let due = &rest[..rest.partition_point(|step| step.time <= seen.now - self.origin)];
        self.script_place = self.script_place.map(|place| place + due.len());
        let mut pending = std::mem::take(&mut self.pending);
        let orders = due.iter().map(|step| step.order).chain(pending.iter().copied());

        let mut intent = seen.unit.intent;
        let parries = orders.clone().any(|order| order == Order::Parry);
        let rethink = orders.clone().next().is_some() || seen.now.is_multiple_of(seen.book.think_period);
        for order in orders {
            if order == Order::Think {
                (controller.under_orders, self.goal) = (false, None);
                continue;
            }
            if !std::mem::replace(&mut controller.under_orders, true) {
                intent = Intent { posture: seen.body.posture, ..Default::default() };
                controller.course.take(None, false, None, seen.now);
            }
            self.obey(order, &seen, &mut intent);
        }
        pending.clear();
        self.pending = pending;
        if !controller.under_orders {
            return;
        }
        if parries {
            intent.act = Act::Parry;
        }
        if let Some(goal) = self.goal.filter(|_| rethink) {
            intent.movement =
                controller.walker.route.toward(goal, &seen, navigator, None).unwrap_or(Movement::Stay);
        }
        *sim.intent_mut(self.unit) = intent;
    }

    fn obey(&mut self, order: Order, seen: &Observation, intent: &mut Intent) {
        let once = |attack, aim| Act::Attack { attack, aim, within: f32::INFINITY, repeat: false };
        intent.abandon = order == Order::Stop;
        match order {
            Order::Stop => (intent.movement, intent.act, intent.face, self.goal) = Default::default(),
            Order::MoveTo(goal) if goal.is_finite() => self.goal = Some(goal),
            Order::Walk(way) if way.is_finite() => {
                (intent.movement, self.goal) = (Movement::Along(way.clamp_length_max(1.0)), None)
            }
            Order::Face(at) if at.is_finite() => intent.face = Face::Point(at),
            Order::Attack(attack) => intent.act = once(attack, Aim::Ahead),
            Order::AttackUnit(attack, unit, region) if seen.exists(unit) => {
                intent.act = once(attack, Aim::Unit { unit, region });
            }
            Order::AttackPoint(attack, at) if at.is_finite() => intent.act = once(attack, Aim::Point(at)),
            Order::Overwatch(attack, at) if at.is_finite() => intent.act = Act::Overwatch { attack, at },
            Order::Parry => intent.act = Act::Parry,
            Order::Guard(true) => intent.act = Act::Guard,
            Order::Guard(false) if intent.act == Act::Guard => intent.act = Act::Nothing,
            Order::Dash(direction) => intent.act = Act::Dash { direction, distance: f32::INFINITY },
            Order::Posture(posture) => intent.posture = posture,
            Order::Wield(weapon) => intent.act = Act::Wield(weapon),
            Order::Form(form) => intent.act = Act::SwitchForm(form),
            Order::PickUp => {
                let distance = |at: Vec2| at.distance(seen.body.position);
                let nearest = seen
                    .items(seen.body.radius + PICKUP_REACH)
                    .min_by(|a, b| distance(a.at).total_cmp(&distance(b.at)));
                // With nothing there, the rules refuse it and say so.
                intent.act = Act::PickUp(nearest.map_or(ItemId(u32::MAX), |item| item.id));
            }
            Order::SwapPlate => intent.act = Act::SwapPlate,
            Order::Guard(false) | Order::Think => {}
            // These name a place that is not a number, or a unit that does not exist.
            Order::MoveTo(_)
            | Order::Walk(_)
            | Order::Face(_)
            | Order::AttackUnit(..)
            | Order::AttackPoint(..)
            | Order::Overwatch(..) => {}
        }
    }
}
