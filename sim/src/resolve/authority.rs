//! The one authority: the only code that commits what hits ask for, and the only code that changes health.

use crate::{
    Event,
    clock::{Carry, Span},
    defs::*,
    ids::*,
    inventory,
    ledger::{Change, Ledger},
    measures::Ticks,
    modifiers,
    rulebook::Rulebook,
    state::State,
    unit::*,
};

/// How far a weapon flies when it is knocked from a hand.
const DISARM_DISTANCE: f32 = 2.0;

/// Seconds from a cancelled wind-up to the next: one tick at 20 a second. Were it one tick at any rate, the rate
/// would decide whether a unit that is knocked back is still in reach, and so swings again at nothing.
const FLINCH: f32 = 0.05;

/// All that one tick's hits do to one unit and that must be settled together.
#[derive(Default)]
struct Total {
    damage: f32,
    absorbed: f32,
    healing: f32,
    /// The damage, key and attacker of the largest hit.
    largest: Option<(f32, u64, UnitId)>,
    stun: Ticks,
    stagger: Option<Ticks>,
    disarm: bool,
}

/// Sums damage and pushes, takes the longest stun, spends temporary armour once and clamps once.
pub fn commit(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    let mut changes = std::mem::take(&mut ledger.changes);
    changes.sort_unstable_by_key(|&(unit, number, _)| (unit, number));
    for group in changes.chunk_by(|a, b| a.0 == b.0) {
        let id = group[0].0;
        let mut total = Total::default();
        for &(_, _, change) in group {
            gather(book, state, id, change, &mut total, &mut ledger.events);
        }
        // A round can land after its shooter has left the field.
        if state.bodies[id.index()].is_active() {
            settle(book, state, id, &total, ledger);
        }
    }
    ledger.changes = changes;
}

fn gather(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    change: Change,
    total: &mut Total,
    events: &mut Vec<Event>,
) {
    let now = state.tick;
    let (body, unit) = (&mut state.bodies[id.index()], &mut state.units[id.index()]);
    match change {
        Change::Damage { through, absorbed, source, hit_total } => {
            total.damage += through;
            total.absorbed += absorbed;
            let hit = (hit_total, state.units[source.index()].key, source);
            total.largest = total.largest.filter(|largest| *largest > hit).or(Some(hit));
        }
        Change::Heal { amount } => total.healing += amount,
        Change::Armour { amount, duration } => {
            unit.kit.armour =
                (unit.kit.armour.0 + amount, unit.kit.armour.1.max(now.saturating_add(duration)));
            unit.needs_upkeep = true;
        }
        Change::Push { by, source } => {
            let (remaining, ends) =
                (unit.push.remaining + by, book.push_time + moment_of_blow(state, source).owed());
            let ticks = ends.ceil().max(1);
            state.units[id.index()].push = Push {
                remaining,
                ticks,
                time_left: book.push_time.in_ticks(),
                spare: (Span::whole(ticks) - ends).in_ticks(),
                by: Some(source),
            };
        }
        Change::Stun { ticks } => total.stun = total.stun.max(ticks),
        Change::Drain { resource, amount } => {
            let pool = match resource {
                Resource::Stamina => &mut unit.stamina,
                Resource::Mana => &mut unit.mana,
                Resource::Energy => &mut unit.energy,
            };
            *pool = (*pool - amount).max(0.0);
            unit.needs_upkeep = true;
        }
        Change::Disarm => total.disarm = true,
        Change::Status { status, stacks, source } => {
            afflict(
                &book.defs[status],
                &mut unit.kit.statuses,
                Affliction { status, stacks, until: now, next_dose: now, source },
            );
            unit.needs_upkeep = true;
            modifiers::refresh(book, body, unit);
        }
        Change::Sustain { status, source } => {
            let def = &book.defs[status];
            match unit.kit.statuses.iter_mut().find(|had| had.status == status) {
                Some(had) => had.until = had.until.max(now.saturating_add(def.duration)),
                None => gather(book, state, id, Change::Status { status, stacks: 1, source }, total, events),
            }
        }
        Change::Cleanse { status } => {
            unit.kit.statuses.retain(|had| had.status != status);
            modifiers::refresh(book, body, unit);
        }
        Change::Taunt { source, duration } => unit.kit.taunt = Some((source, now.saturating_add(duration))),
        Change::Batter { door, damage } => {
            let left = &mut state.durability[book.defs[door].obstacle.index()];
            events.extend((*left > 0.0 && *left <= damage).then_some(Event::Door { door, open: true }));
            (*left, state.progress_at) = ((*left - damage).max(0.0), now);
        }
        Change::Wound(wound) => {
            total.disarm |= wound.structure(&book.defs).disarm;
            if !unit.kit.wounds.iter().any(|had| Wound { source: wound.source, ..*had } == wound) {
                unit.kit.wounds.push(wound);
                unit.needs_upkeep = true;
                modifiers::refresh(book, body, unit);
            }
        }
        Change::WearPlate { plate, wear } => {
            unit.kit.plates[plate.index()] = (unit.kit.plates[plate.index()] - wear).max(0.0);
        }
        Change::WearCover { obstacle, wear, event } => {
            let left = &mut state.durability[obstacle.index()];
            if let Event::CoverHit { destroyed, .. } = &mut events[event] {
                *destroyed = *left > 0.0 && *left <= wear;
            }
            *left = (*left - wear).max(0.0);
        }
        Change::Suppress { amount } => {
            (unit.suppression, unit.needs_upkeep) = ((unit.suppression + amount).min(1.0), true)
        }
        Change::Landed { attack, earns_energy } => {
            if let Activity::Attacking(swing) = &mut unit.activity
                && (swing.attack, swing.phase) == (attack, Phase::Active)
            {
                swing.hits = swing.hits.saturating_add(1);
            }
            if earns_energy {
                let energy = book.defs[body.creature].energy;
                unit.energy = (unit.energy + energy.per_hit).min(energy.max);
            }
        }
        Change::Parried { stagger } => total.stagger = Some(stagger),
        Change::Caught { perfect, riposte } => {
            unit.activity = Activity::Parrying { caught: true };
            unit.riposte = Some(Riposte { until: now.saturating_add(riposte), perfect });
        }
    }
}

/// How far off this tick an attacker's blow really fell. What it does to the victim counts from then.
fn moment_of_blow(state: &State, attacker: UnitId) -> Carry {
    let (tick, moment) = state.units[attacker.index()].released;
    if tick == state.tick { moment } else { Carry::default() }
}

/// `new` starts and ends now; this gives it its time.
fn afflict(status: &Status, afflictions: &mut Vec<Affliction>, new: Affliction) {
    let now = new.until;
    let place = afflictions.iter().position(|had| had.status == new.status).unwrap_or_else(|| {
        afflictions.push(Affliction {
            stacks: 0,
            next_dose: now.saturating_add(status.interval.max(1)),
            ..new
        });
        afflictions.len() - 1
    });
    let had = &mut afflictions[place];
    (had.stacks, had.source) = (status.stacks_after(had.stacks, new.stacks), new.source);
    had.until = match status.stacking {
        Stacking::Refresh | Stacking::Stack => now.saturating_add(status.duration),
        Stacking::Extend => {
            let longest = status.duration.saturating_mul(status.max_stacks.max(1).into());
            had.until.saturating_add(status.duration).min(now.saturating_add(longest))
        }
    };
}

fn settle(book: &Rulebook, state: &mut State, id: UnitId, total: &Total, ledger: &mut Ledger) {
    // Each hit saw all of the armour. What it could not soak for all of them goes to health.
    let kit = &mut state.units[id.index()].kit;
    let damage = total.damage + (total.absorbed - kit.armour.0).max(0.0);
    if let Some(Kit { armour: (left, _), .. }) = kit.if_used() {
        *left = (*left - total.absorbed).max(0.0);
    }
    if damage > 0.0 || total.healing > 0.0 {
        change_health(state, id, total.healing - damage, total.largest.map(|hit| hit.2), ledger);
    }
    let body = state.bodies[id.index()];
    if body.health <= 0.0 {
        return;
    }
    if total.disarm
        && let Some(weapon) = body.wielded.filter(|&weapon| book.defs[weapon].droppable)
    {
        inventory::drop_weapon(book, state, id, weapon, DISARM_DISTANCE, &mut ledger.events);
        if matches!(state.units[id.index()].activity, Activity::Attacking(swing) if book.defs[swing.attack].weapon == weapon)
        {
            break_off(state, id, &mut ledger.events);
        }
    }
    if total.stagger.is_some() {
        break_off(state, id, &mut ledger.events);
    }
    let winding_up =
        matches!(state.units[id.index()].activity, Activity::Attacking(Swing { phase: Phase::Windup, .. }));
    let flinches = winding_up && damage > book.defs[body.creature].poise;
    let stun = total.stun.max(total.stagger.unwrap_or(0));
    if flinches || stun > 0 {
        let moment = total.largest.map_or(Carry::default(), |hit| moment_of_blow(state, hit.2));
        disable(book, state, id, stun, moment, &mut ledger.events);
    }
}

/// Cancels what a unit is doing and stuns it for `ticks`, less for each time that this happened lately.
fn disable(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    ticks: Ticks,
    moment: Carry,
    events: &mut Vec<Event>,
) {
    let (rules, now) = (book.rules(), state.tick);
    let (count, ended) = state.units[id.index()].recent_stuns;
    let count = if now.saturating_sub(ended) >= rules.ticks(rules.stun_memory) { 0 } else { count };
    if u32::from(count) >= rules.stun_limit {
        return;
    }
    break_off(state, id, events);
    let unit = &mut state.units[id.index()];
    let diminished = (0..count).fold(ticks as f32, |ticks, _| ticks * rules.stun_falloff);
    let ticks = if ticks > 0 { ((diminished + 0.5) as Ticks).max(1) } else { 0 };
    let ends = now.saturating_add(ticks);
    unit.recent_stuns = (count.saturating_add(1), ended.max(ends));
    if ticks > 0 && !(unit.activity == Activity::Stunned && unit.until > ends) {
        // The stun counts from the end of the blow.
        unit.carry = moment;
        let lasts = unit.carry.spend_at_least(book.instant + Span::whole(ticks), 1);
        unit.begin(Activity::Stunned, now, lasts);
        events.push(Event::Stunned { unit: id, ticks });
    } else if ticks == 0 {
        unit.carry = moment;
        unit.flinch_until = now.saturating_add(unit.carry.spend_at_least(rules.span(FLINCH), 1));
    }
}

/// Ends whatever attack a unit is making, before its time.
pub fn break_off(state: &mut State, id: UnitId, events: &mut Vec<Event>) {
    let Activity::Attacking(swing) = state.units[id.index()].activity else { return };
    match swing.phase {
        Phase::Windup => events.push(Event::Interrupted { unit: id, attack: swing.attack }),
        Phase::Active => events.push(Event::resolved(id, &swing)),
        Phase::Recovery => {}
    }
    state.units[id.index()].begin(Activity::Ready, state.tick + 1, 0);
}

/// A change of health that the rules ask for. They have no say in a game that judges its own hits.
#[inline]
pub fn change_health(state: &mut State, id: UnitId, by: f32, source: Option<UnitId>, ledger: &mut Ledger) {
    if !state.host_judges_hits() {
        adjust_health(state, id, by, source, ledger);
    }
}

/// Every change of health goes through here. A unit that reaches zero is listed as dying, once.
pub fn adjust_health(state: &mut State, id: UnitId, by: f32, source: Option<UnitId>, ledger: &mut Ledger) {
    let (body, unit) = (&mut state.bodies[id.index()], &mut state.units[id.index()]);
    let before = body.health;
    if before <= 0.0 {
        return;
    }
    body.health = (before + by).max(0.0).min(body.max_health);
    state.standings[body.team.index()].health += f64::from(body.health) - f64::from(before);
    unit.needs_upkeep = true;
    if by < 0.0 && source.is_some() {
        unit.hurt_at = Some(state.tick);
    }
    if body.health == 0.0 {
        ledger.dying.push((id, source, false));
    }
}

/// Kills a unit that was pushed into a pit.
pub fn fall(state: &mut State, id: UnitId, ledger: &mut Ledger) {
    let listed = ledger.dying.len();
    change_health(state, id, f32::NEG_INFINITY, state.units[id.index()].push.by, ledger);
    if let Some((_, _, fell)) = ledger.dying.get_mut(listed) {
        *fell = true;
    }
}
