//! What a unit perceives, as a row of numbers. A world has only the features that can vary in it.

use skirmish_sim::{
    CreatureId, Vec2,
    defs::Defs,
    observation::{Noticed, Observation, Tell},
    terrain::Barriers,
    unit::{Activity, Affliction, Phase, Swing},
};

use super::{
    actions::loose_weapons,
    seats::Seats,
    sight::{COMPASS, Sight},
};

/// Lengths and speeds count in this many metres, so that most lie between -1 and 1. Walls are felt this far off.
const SCALE: f32 = 10.0;
const PER_METRE: f32 = 1.0 / SCALE;

const OWN: [&str; 17] = [
    "x",
    "y",
    "facing_x",
    "facing_y",
    "velocity_x",
    "velocity_y",
    "health",
    "stamina",
    "mana",
    "energy",
    "charges",
    "suppression",
    "height",
    "form",
    "winding_up",
    "busy",
    "time",
];
const WHEREABOUTS: [&str; 4] = ["present", "x", "y", "distance"];
const LOOKS: [&str; 5] = ["facing_x", "facing_y", "velocity_x", "velocity_y", "health"];
const TELLS: [&str; 4] = ["seen", "winding_up", "busy", "defending"];
const BLAST: [&str; 2] = ["radius", "lands_in"];

pub(super) struct Features {
    pub names: Vec<String>,
    /// Empty if there is only one.
    creatures: Vec<CreatureId>,
    statuses: usize,
    enemies: usize,
    allies: usize,
    has_walls: bool,
    has_blasts: bool,
    has_items: bool,
}

/// The part of a row of zeros that is still to be written.
struct Row<'a>(&'a mut [f32]);

impl<'a> Row<'a> {
    #[inline]
    fn take(&mut self, count: usize) -> Row<'a> {
        let (taken, rest) = std::mem::take(&mut self.0).split_at_mut(count);
        self.0 = rest;
        Row(taken)
    }

    /// The names are there so that the build fails unless each has a value.
    #[inline]
    fn put<const N: usize>(&mut self, _names: &[&str; N], values: [f32; N]) {
        self.take(N).0.copy_from_slice(&values);
    }

    #[inline]
    fn put_whereabouts(&mut self, offset: Vec2, distance: f32) {
        self.put(&WHEREABOUTS, [1.0, offset.x * PER_METRE, offset.y * PER_METRE, distance * PER_METRE]);
    }
}

impl Features {
    pub fn new(defs: &Defs, seats: &Seats) -> Self {
        let mut creatures: Vec<_> = defs.spawns.iter().map(|spawn| spawn.creature).collect();
        creatures.sort_unstable();
        creatures.dedup();
        let mut features = Self {
            names: Vec::new(),
            creatures: if creatures.len() > 1 { creatures } else { Vec::new() },
            statuses: defs.statuses.len(),
            enemies: seats.most_enemies(defs),
            allies: seats.most_allies(defs),
            has_walls: !(defs.arena.obstacles.is_empty() && defs.arena.pits.is_empty()),
            has_blasts: defs.attacks.iter().any(|attack| attack.placed().is_some()),
            has_items: !loose_weapons(defs).is_empty(),
        };
        features.names = features.list_names(defs);
        features
    }

    /// In the order of [`Self::write`].
    fn list_names(&self, defs: &Defs) -> Vec<String> {
        let creatures = self.creatures.iter().map(|&creature| format!("is.{}", defs[creature].name));
        let statuses = defs.statuses.iter().map(|status| format!("has.{}", status.name));
        let nature: Vec<String> = creatures.chain(statuses).collect();
        let nature: Vec<&str> = nature.iter().map(String::as_str).collect();
        let mut names = Vec::new();
        let mut add = |whose: &str, parts: &[&[&str]]| {
            names.extend(parts.concat().iter().map(|part| format!("{whose}.{part}")));
        };
        add("self", &[&OWN, &nature]);
        (0..self.enemies).for_each(|n| add(&format!("enemy{n}"), &[&WHEREABOUTS, &LOOKS, &nature, &TELLS]));
        (0..self.allies).for_each(|n| add(&format!("ally{n}"), &[&WHEREABOUTS, &LOOKS, &nature]));
        if self.has_walls {
            add("room", &[&COMPASS.map(|(name, _)| name)]);
        }
        if self.has_blasts {
            add("blast", &[&WHEREABOUTS, &BLAST]);
        }
        if self.has_items {
            add("item", &[&WHEREABOUTS]);
        }
        names
    }

    /// `row` must hold zeros, which is what stays for all that the unit does not perceive.
    pub fn write(&self, seen: &Observation, sight: &Sight, row: &mut [f32]) {
        let (mut row, here) = (Row(row), seen.body.position);
        row.put(&OWN, own(seen));
        self.put_nature(&mut row, seen.body.creature, &seen.unit.kit.statuses);

        let ally_size = WHEREABOUTS.len() + LOOKS.len() + self.creatures.len() + self.statuses;
        let enemy_size = ally_size + TELLS.len();
        let (mut enemies, mut allies) =
            (row.take(self.enemies * enemy_size), row.take(self.allies * ally_size));
        for enemy in &sight.enemies {
            let mut slot = enemies.take(enemy_size);
            slot.put_whereabouts(enemy.position - here, enemy.distance);
            // A noise tells where it is, and no more.
            if enemy.seen {
                self.put_looks(&mut slot, seen, enemy);
                slot.put(&TELLS, tells(seen, enemy));
            }
        }
        for ally in &sight.allies {
            allies.put_whereabouts(ally.position - here, ally.distance);
            self.put_looks(&mut allies, seen, ally);
        }

        if self.has_walls {
            let touch =
                |way: Vec2| seen.ground().sweep(here, way * SCALE, seen.body.radius, Barriers::Walking);
            let room = COMPASS.map(|(_, way)| touch(way).map_or(1.0, |touch| touch.share));
            row.put(&COMPASS.map(|(name, _)| name), room);
        }
        if self.has_blasts {
            put_nearest_blast(row.take(WHEREABOUTS.len() + BLAST.len()), seen);
        }
        if self.has_items {
            put_nearest_item(row.take(WHEREABOUTS.len()), seen);
        }
        debug_assert!(row.0.is_empty());
    }

    #[inline]
    fn put_looks(&self, row: &mut Row, seen: &Observation, other: &Noticed) {
        let body = seen.look(other);
        let (facing, velocity) = (body.facing, body.velocity * PER_METRE);
        row.put(&LOOKS, [facing.x, facing.y, velocity.x, velocity.y, body.health / body.max_health]);
        if self.creatures.len() + self.statuses > 0 {
            self.put_nature(row, body.creature, seen.statuses(other));
        }
    }

    #[inline]
    fn put_nature(&self, row: &mut Row, creature: CreatureId, afflictions: &[Affliction]) {
        let (Row(creatures), Row(statuses)) = (row.take(self.creatures.len()), row.take(self.statuses));
        if let Ok(place) = self.creatures.binary_search(&creature) {
            creatures[place] = 1.0;
        }
        afflictions.iter().for_each(|it| statuses[it.status.index()] = it.stacks.into());
    }
}

fn own(seen: &Observation) -> [f32; OWN.len()] {
    let Observation { body, unit, creature, .. } = *seen;
    let share = |part: f32, whole: f32| if whole > 0.0 { part / whole } else { 0.0 };
    let (place, velocity) = (body.position / seen.defs().arena.size, body.velocity * PER_METRE);
    let in_hand = seen.slots().find(|slot| Some(slot.weapon) == body.wielded);
    let charges = in_hand.map_or(0.0, |slot| {
        seen.defs()[slot.weapon].charges.map_or(1.0, |full| share(slot.charges as f32, full as f32))
    });
    let is_winding_up = matches!(unit.activity, Activity::Attacking(Swing { phase: Phase::Windup, .. }));
    let busy = if seen.is_free() { 0 } else { unit.until.saturating_sub(seen.now) };
    [
        place.x,
        place.y,
        body.facing.x,
        body.facing.y,
        velocity.x,
        velocity.y,
        body.health / body.max_health,
        share(unit.stamina, creature.stamina),
        share(unit.mana, creature.mana),
        share(unit.energy, creature.energy.max),
        charges,
        unit.suppression,
        body.height / seen.form.height,
        body.form.index() as f32,
        is_winding_up.into(),
        busy as f32 * seen.book.dt,
        share(seen.now as f32, seen.defs().time_limit as f32),
    ]
}

/// Times are seconds, and count the tick on which they end, so that none is zero.
#[inline]
fn tells(seen: &Observation, enemy: &Noticed) -> [f32; TELLS.len()] {
    let seconds = |ticks| (ticks as f32 + 1.0) * seen.book.dt;
    match seen.tell(enemy) {
        Tell::Nothing => [1.0, 0.0, 0.0, 0.0],
        Tell::WindingUp { lands_in, .. } => [1.0, seconds(lands_in), 0.0, 0.0],
        Tell::Occupied { free_in } => [1.0, 0.0, seconds(free_in), 0.0],
        Tell::Defending => [1.0, 0.0, 0.0, 1.0],
    }
}

/// Blasts are marked on the ground for all to see.
fn put_nearest_blast(mut row: Row, seen: &Observation) {
    let blasts = seen.blasts().iter().map(|blast| (blast, blast.pose.at - seen.body.position));
    if let Some((blast, offset)) = blasts.min_by(|a, b| a.1.length().total_cmp(&b.1.length())) {
        row.put_whereabouts(offset, offset.length());
        let lands_in = blast.lands_at.saturating_sub(seen.now) as f32 * seen.book.dt;
        row.put(&BLAST, [seen.book.reach(blast.attack).extent * PER_METRE, lands_in]);
    }
}

fn put_nearest_item(mut row: Row, seen: &Observation) {
    let sight = seen.creature.vision.iter().map(|cone| cone.radius).fold(0.0, f32::max);
    let offsets = seen.items(sight.min(SCALE)).map(|item| item.at - seen.body.position);
    if let Some(offset) = offsets.min_by(|a, b| a.length().total_cmp(&b.length())) {
        row.put_whereabouts(offset, offset.length());
    }
}
