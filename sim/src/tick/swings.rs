//! The life of an attack: its start, wind-up, release, active time and recovery.

use glam::Vec2;

use crate::{
    Event,
    defs::*,
    ids::*,
    intent::{Act, Aim, Refusal},
    inventory,
    ledger::Ledger,
    measures::Ticks,
    resolve::authority,
    rulebook::Rulebook,
    shooting,
    state::{Scene, State},
    unit::*,
};

/// Overwatch covers enemies whose bearing has at least this cosine with the watched direction: 30° each way.
const WATCHED: f32 = 0.866;

impl Scene<'_> {
    /// The place aimed at. `None` is straight ahead, or a unit that has left the field.
    #[inline]
    pub(crate) fn aim_point(self, aim: Aim) -> Option<Vec2> {
        match aim {
            Aim::Ahead => None,
            Aim::Unit { unit, .. } => {
                Some(self.body(unit)).filter(|body| body.is_active()).map(|body| body.position)
            }
            Aim::Point(at) => Some(at),
        }
    }

    /// Whether a unit faces what it aims at, and that is within `within`.
    #[inline]
    fn is_lined_up(self, id: UnitId, attack: AttackId, aim: Aim, within: f32) -> bool {
        let body = self.body(id);
        self.aim_point(aim).map_or(aim == Aim::Ahead, |point| {
            let offset = point - body.position;
            let distance = offset.length();
            distance <= within && self.book.reach(attack).lined_up.holds_at(body.facing, offset, distance)
        })
    }
}

/// Starts the intended attack if it can start now. Waiting to be in reach is no refusal.
pub fn try_start(book: &Rulebook, state: &mut State, id: UnitId, ledger: &mut Ledger) -> Result<(), Refusal> {
    let (scene, now) = (state.scene(book), state.tick);
    let (attack, aim, within, repeat) = match scene.unit(id).intent.act {
        Act::Attack { attack, aim, within, repeat } => (attack, aim, within, repeat),
        Act::Overwatch { attack, at } => (attack, Aim::Point(at), f32::INFINITY, true),
        Act::Nothing
        | Act::Parry
        | Act::Guard
        | Act::Dash { .. }
        | Act::Wield(_)
        | Act::SwitchForm(_)
        | Act::PickUp(_)
        | Act::SwapPlate
        | Act::CallOut { .. } => return Ok(()),
    };
    let def = book.defs.attacks.get(attack.index()).ok_or(Refusal::NoWeapon)?;
    let (ready, lined_up) = (scene.is_ready(id, def.weapon), scene.is_lined_up(id, attack, aim, within));
    if ready && !lined_up {
        return Ok(());
    }
    match scene.can_attack(id, attack) {
        Err(Refusal::CoolingDown) if repeat => return Ok(()),
        verdict => verdict?,
    }
    if !ready {
        let draw_time = book.defs[def.weapon].draw_time;
        state.units[id.index()].begin(Activity::Busy(Task::Draw(def.weapon)), now, draw_time);
        return Ok(());
    }

    pay(book, state, id, attack, ledger);
    let (body, unit) = state.both_mut(id);
    body.wielded = body.wielded.or(Some(def.weapon));
    if !repeat {
        unit.intent.act = Act::Nothing;
    }
    let riposte = unit.riposte.take().filter(|riposte| now <= riposte.until);
    let riposte = riposte.map_or(0, |riposte| 1 + u8::from(riposte.perfect));
    let swing = Swing { attack, phase: Phase::Windup, aim, riposte, hits: 0 };
    unit.swings += 1;
    unit.begin(Activity::Attacking(swing), now, def.windup);
    ledger.events.push(Event::AttackStarted { unit: id, attack, target: aim.unit() });
    carry_on(book, state, id, swing, ledger);
    Ok(())
}

fn pay(book: &Rulebook, state: &mut State, id: UnitId, attack: AttackId, ledger: &mut Ledger) {
    let (def, now) = (&book.defs[attack], state.tick);
    match &book.defs[state.bodies[id.index()].creature].moves {
        Moves::Free => {}
        Moves::Rotation(order) => {
            let place = state.scene(book).rotation_place(id, order).unwrap_or(0);
            state.units[id.index()].kit.rotation = (place + 1) % order.len();
        }
        Moves::Deck { .. } => {
            let unit = &mut state.units[id.index()];
            if unit.kit.deck.play(attack, unit.key) {
                ledger.events.push(Event::Reshuffled { unit: id });
            }
        }
    }
    let unit = &mut state.units[id.index()];
    unit.stamina -= def.cost.stamina;
    unit.mana -= def.cost.mana;
    unit.needs_upkeep |= def.cost.stamina + def.cost.mana > 0.0;
    if def.cooldown > 0 {
        unit.kit.cooldowns.retain(|&(_, ready)| ready > now);
        unit.kit.cooldowns.push((attack, now.saturating_add(def.cooldown)));
    }
    if def.cost.health > 0.0 {
        authority::change_health(state, id, -def.cost.health, None, ledger);
    }
}

/// The input phase of a unit that is winding up or active.
pub fn carry_on(book: &Rulebook, state: &mut State, id: UnitId, mut swing: Swing, ledger: &mut Ledger) {
    let (def, now) = (&book.defs[swing.attack], state.tick);
    if swing.phase == Phase::Windup {
        let holding = match def.delivery {
            Delivery::Sweep(_) => {
                let intent = &state.units[id.index()].intent;
                (!intent.abandon || intent.act != Act::Nothing).then_some(false)
            }
            Delivery::Shot(_) => keep_aiming(state.scene(book), id, &mut swing),
        };
        let unit = &mut state.units[id.index()];
        let Some(holding) = holding else { return unit.begin(Activity::Ready, now, 0) };
        if holding || now < unit.until {
            unit.activity = Activity::Attacking(swing);
            return;
        }
        swing.phase = Phase::Active;
        unit.begin(Activity::Attacking(swing), now, book.reach(swing.attack).active);
        state.bodies[id.index()].noise = (now, def.noise);
        ledger.events.push(Event::AttackReleased { unit: id, attack: swing.attack });
        inventory::spend_charges(&book.defs, state, id, def, &mut ledger.events);
    }
    match &def.delivery {
        Delivery::Sweep(_) => ledger.sweeping.push(id),
        Delivery::Shot(shot) => {
            for number in rounds_due(shot, now - state.units[id.index()].since) {
                shooting::fire(book, state, id, &swing, shot, number, &mut ledger.events);
            }
        }
    }
}

fn rounds_due(shot: &Shot, elapsed: Ticks) -> std::ops::Range<u32> {
    match elapsed.checked_div(shot.interval) {
        None if elapsed == 0 => 0..shot.rounds,
        Some(number) if elapsed.is_multiple_of(shot.interval) => number..(number + 1).min(shot.rounds),
        _ => 0..0,
    }
}

/// Unlike a sweep, a shot follows its owner's intent while it winds up. Returns whether it must be held
/// back for now, or `None` if the unit lowers its weapon.
fn keep_aiming(scene: Scene, id: UnitId, swing: &mut Swing) -> Option<bool> {
    let intent = &scene.unit(id).intent;
    match intent.act {
        Act::Attack { attack, aim, repeat: true, within } if attack == swing.attack => {
            swing.aim = aim;
            return Some(!scene.is_lined_up(id, attack, aim, within));
        }
        Act::Overwatch { attack, at } if attack == swing.attack => {
            let seen = watched_enemy(scene, id, at, scene.book.reach(attack).ahead);
            swing.aim = seen.map_or(Aim::Point(at), |unit| Aim::Unit { unit, region: None });
            if seen.is_none() {
                return Some(true);
            }
        }
        // A single order is carried through, whatever is queued behind it.
        Act::Attack { repeat: false, .. } => {}
        Act::Nothing if !intent.abandon => {}
        Act::Nothing
        | Act::Attack { .. }
        | Act::Overwatch { .. }
        | Act::Parry
        | Act::Guard
        | Act::Dash { .. }
        | Act::Wield(_)
        | Act::SwitchForm(_)
        | Act::PickUp(_)
        | Act::SwapPlate
        | Act::CallOut { .. } => return None,
    }
    if swing.aim != Aim::Ahead {
        scene.aim_point(swing.aim)?;
    }
    Some(!scene.is_lined_up(id, swing.attack, swing.aim, f32::INFINITY))
}

/// The nearest enemy that a unit on overwatch sees in the direction that it watches.
fn watched_enemy(scene: Scene, id: UnitId, at: Vec2, range: f32) -> Option<UnitId> {
    let body = scene.body(id);
    let axis = (at - body.position).normalize_or(body.facing);
    let mut nearest = None;
    scene.state.grid.within(body.position, range, |entry, squared| {
        let closer = nearest.is_none_or(|nearest| (squared, entry.unit) < nearest);
        let watched = axis.dot(entry.position - body.position) >= WATCHED * squared.sqrt();
        if entry.side != body.side && closer && watched && scene.sees(id, entry.unit, false) {
            nearest = Some((squared, entry.unit));
        }
    });
    nearest.map(|(_, unit)| unit)
}
