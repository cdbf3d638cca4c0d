//! Carrying a battle's state over to an edited world.

use crate::{
    defs::*, ids::UnitId, ledger::Ledger, modifiers, resolve::authority, rulebook::Rulebook, spawn,
    state::State,
};

/// Whether every id and index in a battle of `old` means the same in `new`.
pub fn check(old: &Defs, new: &Defs) -> Result<(), &'static str> {
    fn same<T>(old: &[T], new: &[T], equal: impl Fn(&T, &T) -> bool) -> bool {
        old.len() == new.len() && old.iter().zip(new).all(|(a, b)| equal(a, b))
    }
    let variant = std::mem::discriminant::<Moves>;
    let same_creature = |a: &Creature, b: &Creature| {
        a.name == b.name
            && same(&a.forms, &b.forms, |a, b| a.weapons == b.weapons)
            && a.plates.len() == b.plates.len()
            && variant(&a.moves) == variant(&b.moves)
    };
    let same_attack = |a: &Attack, b: &Attack| {
        (&a.name, a.weapon, std::mem::discriminant(&a.delivery), a.placed().is_some())
            == (&b.name, b.weapon, std::mem::discriminant(&b.delivery), b.placed().is_some())
    };
    let same_silhouette = |a: &Silhouette, b: &Silhouette| {
        same(&a.regions, &b.regions, |a, b| a.structures.len() == b.structures.len())
    };
    let same_spawn = |a: &Spawn, b: &Spawn| {
        (a.team, a.creature, a.count, &a.arrival.when, a.arrival.times, a.first_number)
            == (b.team, b.creature, b.count, &b.arrival.when, b.arrival.times, b.first_number)
    };
    let same_door = |a: &Door, b: &Door| (&a.name, &a.opens, &a.closes) == (&b.name, &b.opens, &b.closes);
    let same_aims = |a: &Team, b: &Team| (&a.wins, &a.loses) == (&b.wins, &b.loses);
    [
        (old.rules.tick_rate == new.rules.tick_rate, "the tick rate changed"),
        (same(&old.teams, &new.teams, |a, b| a.side == b.side), "the teams or their alliances changed"),
        (same(&old.spawns, &new.spawns, same_spawn), "units were added, removed or replaced"),
        (
            same(&old.creatures, &new.creatures, same_creature),
            "creatures, or their forms, weapons or plates, changed",
        ),
        (
            same(&old.arena.doors, &new.arena.doors, same_door),
            "doors, or their conditions, were added or removed",
        ),
        (same(&old.teams, &new.teams, same_aims), "objectives were added or removed"),
        (same(&old.weapons, &new.weapons, |a, b| a.name == b.name), "weapons were added or removed"),
        (same(&old.attacks, &new.attacks, same_attack), "attacks were added, removed or replaced"),
        (same(&old.statuses, &new.statuses, |a, b| a.name == b.name), "statuses were added or removed"),
        (same(&old.silhouettes, &new.silhouettes, same_silhouette), "a silhouette's regions changed"),
    ]
    .into_iter()
    .try_for_each(|(unchanged, reason)| if unchanged { Ok(()) } else { Err(reason) })
}

/// Gives every unit its edited figures. Each keeps its share of health, and steps out of any new wall.
pub fn adopt(old: &Defs, book: &Rulebook, state: &mut State) {
    let durabilities =
        |defs: &Defs| defs.arena.obstacles.iter().map(|obstacle| obstacle.durability).collect::<Vec<_>>();
    if durabilities(old) != durabilities(&book.defs) {
        let open: Vec<_> =
            old.arena.doors.iter().map(|door| state.durability[door.obstacle.index()] <= 0.0).collect();
        spawn::restore_cover(&book.defs, state, |door| open[door.index()]);
    }
    if book.plotted {
        let raised = |name| state.plot.signals[old.signals.iter().position(|known| known == name)?];
        state.plot.signals = book.defs.signals.iter().map(raised).collect();
    }
    for id in (0..state.bodies.len()).map(UnitId::from_index) {
        let (body, unit) = state.both_mut(id);
        let (creature, before) = (&book.defs[body.creature], &old[body.creature]);
        body.in_combat |= !creature.peaceful;
        modifiers::refresh(book, body, unit);
        unit.needs_upkeep |= (creature.stamina, creature.mana, creature.regen.health)
            != (before.stamina, before.mana, before.regen.health);
        let (at, radius, active) = (body.position, body.radius, body.is_active());
        if creature.health != before.health {
            let gain = body.health * (creature.health / body.max_health - 1.0);
            body.max_health = creature.health;
            authority::adjust_health(state, id, gain, None, &mut Ledger::default());
        }
        let ground = state.scene(book).ground();
        let in_wall = ground.terrain.index.any_along(at, at, radius, |index, footprint| {
            ground.height(index).is_some()
                && ground.stands(index)
                && footprint.nearest(at).distance(at) < radius - 0.01
        });
        if active && (in_wall || !ground.inside(radius - 0.01).contains(at)) {
            let place = ground.room_near(
                ground.inside(radius).nearest(at),
                radius,
                book.terrain.size.length(),
                false,
            );
            state.bodies[id.index()].position = place.unwrap_or(at);
        }
    }
    state.rebuild_grid(book);
}
