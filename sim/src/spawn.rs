//! Setting a battle up: making its units and finding each a place.

use arrayvec::ArrayVec;
use glam::Vec2;
use rand::RngExt;

use crate::{
    defs::*,
    field::{Inbox, Item},
    geometry::Aabb,
    ids::*,
    inventory::first_weapon,
    measures::heading,
    modifiers,
    random::{Purpose, derive, mix, stream},
    rulebook::Rulebook,
    state::{Standing, State},
    terrain::Ground,
    unit::*,
};

/// Misses in a row after which a scatter disc grows.
const PATIENCE: u32 = 16;
/// Units are numbered along bands this many metres high, so that neighbours lie close in memory too.
const BAND: f32 = 16.0;

/// Puts `state` at the start of the battle with this seed.
pub fn begin(book: &Rulebook, state: &mut State, placer: &mut Placer, seed: u64) {
    let defs = &*book.defs;
    (state.seed, state.tick, state.outcome, state.agent_ticks, state.progress_at) = (seed, 0, None, 0, 0);
    state.clouds.clear();
    state.rounds.clear();
    state.rounds_made = 0;
    state.touched.clear();
    restore_cover(defs, state);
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
    state.units.reserve_exact(count.saturating_sub(state.units.len()));
    state.standings.clear();
    state.standings.resize(defs.teams.len(), Standing::default());
    for (index, (spawn, ordinal)) in defs.roster().enumerate() {
        let key = mix(mix(seed, book.spawn_salts[spawn.index()]), ordinal.into());
        // The last battle's lists are reused.
        let kit = state.units.get_mut(index).map(|old| std::mem::take(&mut old.kit)).unwrap_or_default();
        let mut unit = new_unit(defs, spawn, key, kit);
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
    state.inboxes.clear();
    state.inboxes.resize(count, Inbox::default());
    state.active.clear();
    state.active.extend((0..count).map(UnitId::from_index));
    state.rebuild_grid(book);
}

pub fn restore_cover(defs: &Defs, state: &mut State) {
    state.durability.clear();
    if defs.arena.obstacles.iter().any(|obstacle| obstacle.durability.is_finite()) {
        state.durability.extend(defs.arena.obstacles.iter().map(|obstacle| obstacle.durability));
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

pub fn new_unit(defs: &Defs, spawn: SpawnId, key: u64, mut kit: Kit) -> Unit {
    let creature = &defs[defs[spawn].creature];
    let mut weapons = ArrayVec::<Slot, MAX_WEAPONS>::new();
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
    (kit.armour, kit.rotation, kit.spare_plates) = ((0.0, 0), 0, creature.spare_plates);
    kit.statuses.clear();
    kit.wounds.clear();
    kit.cooldowns.clear();
    kit.plates.clear();
    kit.plates.extend(creature.plates.iter().map(|plate| plate.durability));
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
        key,
        spawn,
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

/// Finds places that overlap neither walls nor each other. It keeps its buffers between battles.
#[derive(Clone, Debug, Default)]
pub struct Placer {
    /// By unit: centre and radius.
    places: Vec<(Vec2, f32)>,
    /// A hash table of the places taken so far: the newest in each bucket, and each one's predecessor.
    newest: Vec<u32>,
    previous: Vec<u32>,
    taken: Vec<(Vec2, f32)>,
    cell: f32,
    /// Each spawn's turn, its id and its first unit.
    order: Vec<(u64, SpawnId, usize)>,
}

impl Placer {
    const NONE: u32 = u32::MAX;

    fn place_all(&mut self, book: &Rulebook, ground: Ground, seed: u64) {
        let defs = &*book.defs;
        let mut count = 0;
        self.order.clear();
        for (index, spawn) in defs.spawns.iter().enumerate() {
            // Units with an exact place go first. The rest go in a random order, so no team gets first pick.
            let exact = spawn.count == 1 && spawn.scatter == 0.0;
            let turn =
                derive(seed, Purpose::Placement, book.spawn_salts[index]) >> 1 | u64::from(!exact) << 63;
            self.order.push((turn, SpawnId::from_index(index), count));
            count += spawn.count as usize;
        }
        self.order.sort_unstable();
        self.places.resize(count, Default::default());
        self.newest.clear();
        self.newest.resize((2 * count).next_power_of_two(), Self::NONE);
        self.previous.clear();
        self.taken.clear();
        self.cell = (4.0 * book.widest_body).max(0.01);
        for turn in 0..self.order.len() {
            let (_, id, first) = self.order[turn];
            let spawn = &defs[id];
            let radius = defs[spawn.creature].forms[0].radius;
            let mut random = stream(seed, Purpose::Placement, book.spawn_salts[id.index()]);
            let mut scatter = spawn.scatter;
            let units = first..first + spawn.count as usize;
            for unit in units.clone() {
                let place = (self.find(ground, spawn.at, &mut scatter, radius, &mut random), radius);
                self.take(place);
                self.places[unit] = place;
            }
            let band =
                |place: &(Vec2, f32)| ((place.0.y / BAND) as u32, place.0.x.to_bits(), place.0.y.to_bits());
            self.places[units].sort_unstable_by_key(band);
        }
    }

    fn find(
        &self,
        ground: Ground,
        at: Vec2,
        scatter: &mut f32,
        radius: f32,
        random: &mut impl RngExt,
    ) -> Vec2 {
        let inside = ground.inside(radius);
        let centre = inside.nearest(at);
        let whole_arena = ground.terrain.size.length();
        let mut clear_of_walls = None;
        loop {
            let square = Aabb::around(centre, *scatter);
            let (low, high) = (inside.nearest(square.min), inside.nearest(square.max));
            let mut misses = 0;
            for _ in 0..4 * PATIENCE {
                let place = low + (high - low) * Vec2::new(random.random(), random.random());
                if place.distance(centre) > *scatter {
                    continue;
                }
                if ground.has_room(place, radius) {
                    if self.is_free(place, radius) {
                        return place;
                    }
                    clear_of_walls = Some(place);
                }
                misses += 1;
                if misses == PATIENCE {
                    break;
                }
            }
            if *scatter > whole_arena {
                // The arena is full. Bodies that overlap push each other apart; a wall would hold one for good.
                return clear_of_walls
                    .or_else(|| ground.room_near(centre, radius, whole_arena, false))
                    .unwrap_or(centre);
            }
            *scatter = *scatter * 1.03 + radius.max(0.01) / 4.0;
        }
    }

    fn cell_of(&self, point: Vec2) -> (u32, u32) {
        ((point.x / self.cell) as u32, (point.y / self.cell) as u32)
    }

    fn bucket(&self, (column, row): (u32, u32)) -> usize {
        (column.wrapping_add(row.wrapping_mul(0x9e37_79b1)) as usize) & (self.newest.len() - 1)
    }

    fn take(&mut self, place: (Vec2, f32)) {
        let bucket = self.bucket(self.cell_of(place.0));
        self.previous.push(std::mem::replace(&mut self.newest[bucket], self.taken.len() as u32));
        self.taken.push(place);
    }

    fn is_free(&self, at: Vec2, radius: f32) -> bool {
        let (low, high) = (self.cell_of(at - self.cell / 2.0), self.cell_of(at + self.cell / 2.0));
        (low.1..=high.1).flat_map(|row| (low.0..=high.0).map(move |column| (column, row))).all(|cell| {
            let mut next = self.newest[self.bucket(cell)];
            while next != Self::NONE {
                let (other, other_radius) = self.taken[next as usize];
                if other.distance(at) < radius + other_radius - 1e-4 {
                    return false;
                }
                next = self.previous[next as usize];
            }
            true
        })
    }
}
