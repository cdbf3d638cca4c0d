//! Passing what has happened on to the side's board and to memories.

use skirmish_sim::{
    AttackId, Event, Sim, UnitId,
    defs::{Delivery, Verb},
};

use crate::{
    compiled::CompiledWorld,
    controller::Controller,
    knowledge::{Board, Flight, HEALING_OFFENCE, Origin, Signal},
    roll::Roll,
};

/// Takes in the events of the last tick.
#[inline]
pub fn digest(compiled: &CompiledWorld, sim: &Sim, board: &mut Board, controllers: &mut Roll) {
    board.tidy(&compiled.defs().rules, sim.tick());
    if !compiled.defs().arena.doors.is_empty() {
        heed_doors(sim, controllers);
    }
    let needs = compiled.needs;
    if !(needs.claims || needs.turns || needs.grievances || needs.rousing) {
        return;
    }
    let (now, dt) = (sim.tick(), compiled.book().dt);
    let holds_grudges = |controller: &Controller| compiled.brain(controller.brain).1.needs.grievances;
    for event in sim.events() {
        if let Event::Death { unit, .. } | Event::Escaped { unit } = *event {
            board.withdraw(unit);
        } else if let Event::AttackStarted { attack, target: Some(target), .. } = *event {
            alert(compiled, sim, attack, target, controllers);
        } else if let Event::AttackReleased { unit, attack } = *event
            && let Delivery::Shot(shot) = &compiled.defs()[attack].delivery
            && let Some(flight) = shot.speed.and_then(|speed| flight(compiled, sim, board, unit, speed))
        {
            board.flights.add(flight);
        } else if let Some((victim, offender, damage)) = harm(event) {
            if damage > 0.0 && sim.bodies()[victim.index()].side != sim.bodies()[offender.index()].side {
                controllers.get_mut(offender).into_iter().for_each(|it| it.memory.fruitful_at = now);
                if needs.grievances
                    && let Some(controller) = controllers.get_mut(victim).filter(|it| holds_grudges(it))
                {
                    controller.memory.dealings.grievances.add(offender, damage, now, dt);
                }
            }
        } else if let Event::Effect { source, verb: Verb::Heal { .. }, amount, .. } = *event
            && needs.grievances
        {
            let sees_it = |watcher: &Controller| {
                watcher.memory.enemies.iter().any(|enemy| enemy.unit == source && enemy.in_sight)
            };
            for watcher in controllers.iter_mut().filter(|watcher| holds_grudges(watcher) && sees_it(watcher))
            {
                watcher.memory.dealings.grievances.add(source, HEALING_OFFENCE * amount, now, dt);
            }
        }
    }
}

/// Everybody knows the ground, so a door that moves has them all look for their ways again.
fn heed_doors(sim: &Sim, controllers: &mut Roll) {
    if sim.events().iter().any(|event| matches!(event, Event::Door { .. })) {
        for controller in controllers.iter_mut() {
            controller.memory.failures.reconsider_ways();
            controller.memory.barrier.iter_mut().for_each(|known| **known = Default::default());
            controller.walker.route.reconsider();
            controller.kept.clear();
            controller.doze.end();
        }
    }
}

/// Keeps the target of an attack awake until it has had time to notice, unless that is a shot that it can't meet.
fn alert(compiled: &CompiledWorld, sim: &Sim, attack: AttackId, target: UnitId, controllers: &mut Roll) {
    let creature = &compiled.defs()[sim.bodies()[target.index()].creature];
    let rolls = creature.dash.is_some_and(|dash| dash.invulnerable > 0);
    let is_shot = matches!(compiled.defs()[attack].delivery, Delivery::Shot(_));
    if compiled.needs.rousing
        && (!is_shot || rolls || sim.guard_of(target).is_some() || sim.parry_of(target).is_some())
        && let Some(controller) = controllers.get_mut(target)
    {
        controller
            .doze
            .stay_alert((sim.tick() + compiled.book().think_period).saturating_add(creature.reaction));
    }
}

/// Who was hurt, by whom, and how much.
fn harm(event: &Event) -> Option<(UnitId, UnitId, f32)> {
    if let Event::Hit(hit) = event {
        Some((hit.target, hit.attacker, hit.damage))
    } else if let Event::Suffered { unit, source, damage, .. } = *event {
        Some((unit, source, damage))
    } else {
        None
    }
}

/// The shot that a unit has just loosed, as it had told its side to expect.
fn flight(compiled: &CompiledWorld, sim: &Sim, board: &Board, shooter: UnitId, speed: f32) -> Option<Flight> {
    let (claim, origin) = (board.claims.of(shooter)?, Origin::of(&sim.observe(shooter)));
    let target = claim.target?;
    let time = sim.bodies()[target.index()].position.distance(origin.from) / speed;
    let lands_at = sim.tick().saturating_add(compiled.defs().rules.ticks(time));
    Some(Flight { origin, shooter, target, damage: claim.damage, lands_at })
}

/// Carries out what this tick's thinks announced: the signals and effects of states, and the signals of options.
#[inline]
pub fn announce(compiled: &CompiledWorld, sim: &mut Sim, board: &mut Board, events: &mut Vec<Event>) {
    let mut next = 0;
    while let Some(&event) = events.get(next) {
        next += 1;
        if let Event::StateEntered { unit, state } = event {
            let brain = compiled.playbook().brain_of(compiled.defs(), sim.units()[unit.index()].spawn);
            let state = &compiled.brain(brain).0.states[state.index()];
            sim.affect(unit, &state.effects);
            let at = sim.bodies()[unit.index()].position;
            events.extend(state.signal.map(|signal| Event::Signalled { unit, signal, at }));
        } else if let Event::Signalled { unit, signal, at } = event {
            board.signals.raise(Signal {
                origin: Origin::of(&sim.observe(unit)),
                unit,
                id: signal,
                about: at,
            });
        }
    }
}
