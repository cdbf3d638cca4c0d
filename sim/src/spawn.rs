//! Setting a battle up, and making its units.

use std::mem::take;

use glam::Vec2;
use smallvec::SmallVec;

use crate::{
    defs::*,
    field::{Inbox, Item},
    ids::*,
    inventory::first_weapon,
    measures::heading,
    modifiers,
    on_demand::OnDemand,
    placer::Placer,
    random::mix,
    rulebook::Rulebook,
    state::{Standing, State},
    unit::*,
};

/// Puts `state` at the start of the battle with this seed.
pub fn begin(book: &Rulebook, state: &mut State, placer: &mut Placer, seed: u64) {
    let defs = &*book.defs;
    (state.seed, state.tick, state.outcome, state.agent_ticks, state.progress_at) = (seed, 0, None, 0, 0);
    state.clouds.clear();
    state.rounds.clear();
    state.rounds_made = 0;
    state.touched.clear();
    state.blasts.clear();
    state.blasts_made = 0;
    state.scorched.clear();
    state.plot.begin(book);
    restore_cover(defs, state, |door| defs[door].starts_open());
    state.items.clear();
    state.items.extend(defs.arena.loot.iter().enumerate().map(|(id, &(weapon, at))| Item {
        id: ItemId::from_index(id),
        weapon,
        charges: defs[weapon].charges.unwrap_or(0),
        at,
    }));
    state.items_made = state.items.len() as u32;

    placer.place_all(book, state.scene(book).ground(), seed);
    let count = placer.places.len();
    state.bodies.clear();
    state.bodies.reserve_exact(count);
    state.units.truncate(count);
    state.units.reserve_exact(count.saturating_sub(state.units.len()));
    state.standings.clear();
    state.standings.resize(defs.teams.len(), Standing::default());
    for (index, (spawn, ordinal)) in defs.roster().enumerate() {
        let key = key_of(book, seed, spawn, ordinal);
        // The last battle's lists are reused.
        let lists = state.units.get_mut(index).map(|old| (take(&mut old.weapons), take(&mut old.kit)));
        let mut unit = new_unit(defs, (spawn, ordinal), key, lists.unwrap_or_default());
        let mut body = new_body(defs, &defs[spawn], placer.places[index].0, &unit);
        modifiers::refresh(book, &mut body, &mut unit);
        let standing = &mut state.standings[body.team.index()];
        standing.units += 1;
        standing.health += f64::from(body.health);
        standing.lowest = standing.health;
        state.bodies.push(body);
        match state.units.get_mut(index) {
            Some(old) => *old = unit,
            None => state.units.push(unit),
        }
    }
    placer.shed();
    state.inboxes.clear();
    state.inboxes.resize(count, Inbox::default());
    state.active.clear();
    state.active.extend((0..count).map(UnitId::from_index));
    state.rebuild_grid(book);
}

/// See [`Unit::key`].
pub fn key_of(book: &Rulebook, seed: u64, spawn: SpawnId, ordinal: u32) -> u64 {
    mix(mix(seed, book.spawn_salts[spawn.index()]), ordinal.into())
}

/// Adds a unit to a battle that has begun. The grid does not have it until that is rebuilt.
pub fn enlist(book: &Rulebook, state: &mut State, mut body: Body, mut unit: Unit) -> UnitId {
    let id = UnitId::from_index(state.bodies.len());
    modifiers::refresh(book, &mut body, &mut unit);
    let standing = &mut state.standings[body.team.index()];
    standing.units += 1;
    standing.health += f64::from(body.health);
    standing.lowest += f64::from(body.health);
    state.bodies.push(body);
    state.units.push(unit);
    state.inboxes.push(Inbox::default());
    state.active.push(id);
    id
}

/// Makes all cover and every door whole.
pub fn restore_cover(defs: &Defs, state: &mut State, is_open: impl Fn(DoorId) -> bool) {
    state.durability.clear();
    if defs.arena.obstacles.iter().any(|obstacle| obstacle.durability.is_finite()) {
        state.durability.extend(defs.arena.obstacles.iter().map(|obstacle| obstacle.durability));
    }
    for door in (0..defs.arena.doors.len()).map(DoorId::from_index).filter(|&door| is_open(door)) {
        state.durability[defs[door].obstacle.index()] *= -1.0;
    }
}

pub fn new_body(defs: &Defs, spawn: &Spawn, position: Vec2, unit: &Unit) -> Body {
    let creature = &defs[spawn.creature];
    Body {
        position,
        velocity: Vec2::ZERO,
        facing: spawn
            .facing
            .map_or_else(|| (defs.arena.size / 2.0 - spawn.at).normalize_or(Vec2::X), heading),
        radius: 0.0,
        height: 0.0,
        health: creature.health * spawn.health_share,
        max_health: creature.health,
        noise: (0, 0.0),
        team: spawn.team,
        side: defs[spawn.team].side,
        creature: spawn.creature,
        wielded: first_weapon(defs, &unit.weapons, FormId(0)),
        form: FormId(0),
        posture: Default::default(),
        life: Life::Alive,
        in_combat: !creature.peaceful,
        disengaging: false,
        invulnerable: creature.invulnerable,
    }
}

pub fn new_unit(
    defs: &Defs,
    (spawn, ordinal): (SpawnId, u32),
    key: u64,
    (mut weapons, mut kit): (SmallVec<[Slot; 2]>, OnDemand<Kit>),
) -> Unit {
    let creature = &defs[defs[spawn].creature];
    weapons.clear();
    for (index, form) in creature.forms.iter().enumerate() {
        for &weapon in &form.weapons {
            match weapons.iter_mut().find(|slot| slot.weapon == weapon) {
                Some(slot) => slot.forms |= 1 << index,
                None => weapons.push(Slot {
                    weapon,
                    forms: 1 << index,
                    charges: defs[weapon].charges.unwrap_or(0),
                }),
            }
        }
    }
    if let Some(kit) = kit.if_used() {
        (kit.armour, kit.rotation, kit.spare_plates) = ((0.0, 0), 0, 0);
        (kit.taunt, kit.rolling_until, kit.summoned) = (None, 0, 0);
        kit.statuses.clear();
        kit.wounds.clear();
        kit.cooldowns.clear();
        kit.plates.clear();
    }
    if !creature.plates.is_empty() || creature.spare_plates > 0 {
        kit.plates.extend(creature.plates.iter().map(|plate| plate.durability));
        kit.spare_plates = creature.spare_plates;
    }
    if let Moves::Deck { cards, hand } = &creature.moves {
        kit.deck.deal(cards, *hand, key);
    }
    Unit {
        intent: Default::default(),
        activity: Activity::Ready,
        carry: Default::default(),
        lining_up_until: 0,
        flinch_until: 0,
        released: Default::default(),
        since: 0,
        until: 0,
        push: Push::default(),
        speed: 0.0,
        turn: Vec2::X,
        stamina: creature.stamina,
        mana: creature.mana,
        energy: creature.energy.start.min(creature.energy.max),
        suppression: 0.0,
        needs_upkeep: true,
        crowded: true,
        driven: false,
        key,
        spawn,
        ordinal,
        swings: 0,
        dash_ready: 0,
        riposte: None,
        recent_stuns: (0, 0),
        hurt_at: None,
        pressed_at: 0,
        weapons,
        kit,
    }
}
