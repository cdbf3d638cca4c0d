//! The life of an attack: its start, wind-up, release, active time and recovery.

use glam::Vec2;

use super::blasts;
use crate::{
    Event,
    clock::{Carry, Span},
    defs::*,
    ids::*,
    intent::{Act, Aim, Refusal},
    inventory,
    ledger::Ledger,
    measures::{Ticks, degrees_of, heading},
    random::{Purpose, roll},
    resolve::authority,
    rulebook::Rulebook,
    shooting,
    state::{Scene, State},
    unit::*,
};

/// Overwatch covers enemies whose bearing has at least this cosine with the watched direction: 30° each way.
const WATCHED: f32 = 0.866;

/// The degrees by which the worst fumbler's swing can be out.
const FUMBLE: f32 = 30.0;

impl Aim {
    /// The place aimed at. `None` is straight ahead, or a unit that has left the field.
    #[inline]
    pub(crate) fn point(self, bodies: &[Body]) -> Option<Vec2> {
        match self {
            Self::Ahead => None,
            Self::Unit { unit, .. } => {
                Some(&bodies[unit.index()]).filter(|body| body.is_active()).map(|body| body.position)
            }
            Self::Point(at) => Some(at),
        }
    }
}

impl Scene<'_> {
    #[inline]
    pub(crate) fn aim_point(self, aim: Aim) -> Option<Vec2> {
        aim.point(&self.state.bodies)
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

    /// Whether the attack that a unit was waiting to start came due within the tick that has just been played.
    pub(crate) fn has_just_lined_up(self, id: UnitId) -> bool {
        let unit = self.unit(id);
        unit.lining_up_until == self.state.tick + 1
            && matches!(unit.intent.act, Act::Attack { attack, aim, within, .. }
                if self.is_lined_up(id, attack, aim, within) && self.can_attack(id, attack).is_ok())
    }

    /// The metres by which a unit came nearer to its aim in the last tick.
    fn closed_on(self, id: UnitId, aim: Aim) -> f32 {
        let (body, Some(point)) = (self.body(id), self.aim_point(aim)) else { return 0.0 };
        let approach = body.velocity - aim.unit().map_or(Vec2::ZERO, |unit| self.body(unit).velocity);
        approach.dot((point - body.position).normalize_or_zero()) * self.book.dt
    }

    /// For how much of the last tick a unit that has just come into reach, or turned far enough, has been lined up.
    fn share_lined_up(self, id: UnitId, attack: AttackId, aim: Aim, within: f32) -> f32 {
        let (body, Some(point)) = (self.body(id), self.aim_point(aim)) else { return 0.0 };
        let offset = point - body.position;
        let (inside, closed) = (within - offset.length(), self.closed_on(id, aim));
        if inside < closed {
            return inside / closed;
        }
        let aside = degrees_of(Vec2::new(body.facing.dot(offset), body.facing.perp_dot(offset))).abs();
        let spare = self.book.reach(attack).lined_up.degrees() / 2.0 - aside;
        let turned = degrees_of(self.unit(id).turn);
        if spare < turned { spare.max(0.0) / turned } else { 0.0 }
    }
}

/// Starts the intended attack if it can start now. Waiting to be in reach is no refusal.
#[inline]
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
    // Reach is judged at the moment when the unit really came free, which may lie a little off the tick.
    let within = match scene.unit(id).carry.owed() {
        Span::ZERO => within,
        owed => within + scene.closed_on(id, aim) * owed.in_ticks(),
    };
    let (ready, lined_up) = (scene.is_ready(id, def.weapon), scene.is_lined_up(id, attack, aim, within));
    if now < scene.unit(id).flinch_until {
        return Ok(());
    }
    if ready && !lined_up {
        state.units[id.index()].lining_up_until = now + 1;
        return Ok(());
    }
    begin_attack(book, state, id, (attack, aim, within, repeat), ledger)
}

/// Draws the weapon for an attack, or else pays for it and starts its wind-up.
#[inline(never)]
fn begin_attack(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    (attack, aim, within, repeat): (AttackId, Aim, f32, bool),
    ledger: &mut Ledger,
) -> Result<(), Refusal> {
    let (scene, now, def) = (state.scene(book), state.tick, &book.defs[attack]);
    match scene.can_attack(id, attack) {
        Err(Refusal::CoolingDown) if repeat => return Ok(()),
        verdict => verdict?,
    }
    if !scene.is_ready(id, def.weapon) {
        let draw_time = book.defs[def.weapon].draw_time;
        state.units[id.index()].begin(Activity::Busy(Task::Draw(def.weapon)), now, draw_time);
        return Ok(());
    }

    let waited = scene.unit(id).lining_up_until == now;
    let head_start = waited.then(|| Carry::head_start(scene.share_lined_up(id, attack, aim, within)));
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
    if unit.intent.fumbling > 0.0 && matches!(def.delivery, Delivery::Sweep(Sweep { placed: None, .. })) {
        let slip = 2.0 * roll(unit.key, Purpose::Fumble, unit.swings.into()) - 1.0;
        body.facing = body.facing.rotate(heading(FUMBLE * unit.intent.fumbling * slip));
    }
    unit.carry = head_start.unwrap_or(unit.carry);
    let windup = unit.carry.spend(def.timing.windup);
    unit.begin(Activity::Attacking(swing), now, windup);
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
        cool_down(&mut unit.kit.cooldowns, attack, def.timing.cooldown, now);
    }
    if def.cost.health > 0.0 {
        authority::change_health(state, id, -def.cost.health, None, ledger);
    }
}

fn cool_down(cooldowns: &mut Vec<Cooldown>, attack: AttackId, span: Span, now: Ticks) {
    let place = cooldowns.iter().position(|cooldown| cooldown.attack == attack).unwrap_or_else(|| {
        cooldowns.push(Cooldown { attack, ready: now, carry: Carry::default() });
        cooldowns.len() - 1
    });
    let cooldown = &mut cooldowns[place];
    cooldown.ready = now.saturating_add(cooldown.carry.spend(span));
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
        state.note_aim(id, swing.aim);
        let unit = &mut state.units[id.index()];
        let Some(holding) = holding else { return unit.begin(Activity::Ready, now, 0) };
        if holding || now < unit.until {
            unit.activity = Activity::Attacking(swing);
            return;
        }
        (swing.phase, unit.released) = (Phase::Active, (now, unit.carry));
        unit.begin(Activity::Attacking(swing), now, book.reach(swing.attack).active);
        state.bodies[id.index()].noise = (now, def.noise);
        ledger.events.push(Event::AttackReleased { unit: id, attack: swing.attack });
        inventory::spend_charges(&book.defs, state, id, def, &mut ledger.events);
    }
    match &def.delivery {
        Delivery::Sweep(Sweep { placed: None, .. }) => ledger.sweeping.push(id),
        Delivery::Sweep(Sweep { placed: Some(placed), .. }) => {
            if now == state.units[id.index()].since {
                blasts::set_down(book, state, id, &swing, placed, &mut ledger.events);
            }
        }
        Delivery::Shot(shot) => {
            let elapsed = now - state.units[id.index()].since;
            let due = rounds_before(def, shot, elapsed)..rounds_before(def, shot, elapsed + 1);
            let target_gone = swing.aim.unit().is_some_and(|unit| !state.bodies[unit.index()].is_active());
            if target_gone && (1..shot.rounds).contains(&due.start) {
                ledger.events.push(Event::resolved(id, &swing));
                return recover(&mut state.units[id.index()], swing, def.timing.recovery, now);
            }
            for number in due {
                shooting::fire(book, state, id, &swing, shot, number, &mut ledger.events);
            }
        }
    }
}

/// How many of a burst's rounds leave in its first `ticks`. Each leaves on the tick nearest to its time.
fn rounds_before(attack: &Attack, shot: &Shot, ticks: Ticks) -> u32 {
    (Span::whole(ticks) - Span::HALF_TICK).beats_before(attack.timing.gap).min(shot.rounds.into()) as u32
}

/// Begins the recovery from a swing on tick `from`.
pub fn recover(unit: &mut Unit, swing: Swing, span: Span, from: Ticks) {
    match unit.carry.spend_at_least(span, 0) {
        0 => unit.begin(Activity::Ready, from, 0),
        ticks => unit.begin(Activity::Attacking(Swing { phase: Phase::Recovery, ..swing }), from, ticks),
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
    Some(!scene.unit(id).driven && !scene.is_lined_up(id, swing.attack, swing.aim, f32::INFINITY))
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
