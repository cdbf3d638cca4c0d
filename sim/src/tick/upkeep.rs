//! What grows back, wears off and bleeds.

use crate::{
    Event,
    ids::*,
    ledger::Ledger,
    modifiers,
    resolve::{authority, resistance},
    rulebook::Rulebook,
    state::State,
};

pub fn run(book: &Rulebook, state: &mut State, id: UnitId, ledger: &mut Ledger) {
    let now = state.tick;
    let (body, unit) = state.both_mut(id);
    if body.health <= 0.0 {
        return;
    }
    let creature = &book.defs[body.creature];
    let regen = creature.regen;
    unit.stamina = (unit.stamina + regen.stamina * book.dt).min(creature.stamina);
    unit.mana = (unit.mana + regen.mana * book.dt).min(creature.mana);
    if unit.suppression > 0.0 {
        unit.suppression = (unit.suppression - book.dt / book.rules().suppression_time.max(book.dt)).max(0.0);
    }
    if unit.kit.armour.0 != 0.0 && unit.kit.armour.1 <= now {
        unit.kit.armour.0 = 0.0;
    }
    if (1..=now + 1).contains(&unit.kit.rolling_until) {
        unit.kit.rolling_until = 0;
        modifiers::refresh(book, body, unit);
    }
    let afflicted = !unit.kit.statuses.is_empty() || !unit.kit.wounds.is_empty();
    let healing = regen.health > 0.0 && body.health < body.max_health;
    unit.needs_upkeep = afflicted
        || healing
        || unit.kit.rolling_until > 0
        || unit.stamina < creature.stamina
        || unit.mana < creature.mana
        || unit.suppression > 0.0
        || unit.kit.armour.0 > 0.0;
    if healing {
        authority::change_health(state, id, regen.health * book.dt, None, ledger);
    }
    if afflicted {
        suffer_statuses(book, state, id, ledger);
        bleed(book, state, id, ledger);
    }
}

fn suffer_statuses(book: &Rulebook, state: &mut State, id: UnitId, ledger: &mut Ledger) {
    let now = state.tick;
    let creature = &book.defs[state.bodies[id.index()].creature];
    for place in 0..state.units[id.index()].kit.statuses.len() {
        let affliction = &mut state.units[id.index()].kit.statuses[place];
        let status = &book.defs[affliction.status];
        // The last dose is for whatever part of an interval is left, so the total is rate × duration.
        let interval = status.interval.max(1);
        if affliction.next_dose <= now || affliction.until <= now {
            let seconds =
                book.rules().seconds(interval.saturating_sub(affliction.next_dose.saturating_sub(now)));
            affliction.next_dose = now.saturating_add(interval);
            let damage = status.damage * f32::from(affliction.stacks) * seconds;
            let (source, which) = (affliction.source, Some(affliction.status));
            let (mending, by) = (status.heal * f32::from(affliction.stacks) * seconds, affliction.status);
            suffer(state, id, source, which, damage * resistance::of(creature, status.damage_type), ledger);
            let body = &state.bodies[id.index()];
            let amount = mending.min(body.max_health - body.health);
            if amount > 0.0 && body.health > 0.0 {
                ledger.events.push(Event::Mended { unit: id, source, status: by, amount });
                authority::change_health(state, id, amount, None, ledger);
            }
        }
    }
    let (body, unit) = state.both_mut(id);
    let before = unit.kit.statuses.len();
    unit.kit.statuses.retain(|affliction| affliction.until > now);
    if unit.kit.statuses.len() < before {
        modifiers::refresh(book, body, unit);
    }
}

/// Wounds bleed once a second.
fn bleed(book: &Rulebook, state: &mut State, id: UnitId, ledger: &mut Ledger) {
    if !state.tick.is_multiple_of(book.rules().tick_rate) {
        return;
    }
    for place in 0..state.units[id.index()].kit.wounds.len() {
        let wound = state.units[id.index()].kit.wounds[place];
        suffer(state, id, wound.source, None, wound.structure(&book.defs).bleed, ledger);
    }
}

fn suffer(
    state: &mut State,
    id: UnitId,
    source: UnitId,
    status: Option<StatusId>,
    damage: f32,
    ledger: &mut Ledger,
) {
    let body = &state.bodies[id.index()];
    if damage > 0.0 && body.health > 0.0 && !body.invulnerable {
        let damage = damage.min(body.health);
        ledger.events.push(Event::Suffered { unit: id, source, status, damage });
        authority::change_health(state, id, -damage, Some(source), ledger);
    }
}
