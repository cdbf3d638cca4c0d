//! What must hold after every tick of any battle.

use skirmish_sim::{DoorId, Event, Life, ObstacleId, Sim, UnitId, Vec2, intent::Refusal, unit::Body};

use super::plot::Plot;

/// How far rounding may leave a body in a wall, at the far corner of the largest arena.
const SLACK: f32 = 0.01;

/// Follows one battle from tick to tick.
#[derive(Clone, Debug)]
pub struct Invariants {
    before: Vec<Body>,
    /// By unit: whether it was in a wall, as the doors stood then.
    buried: Vec<bool>,
    plot: Plot,
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Invariants {
    pub fn new(sim: &Sim) -> Self {
        Self { before: sim.bodies().to_vec(), buried: buried(sim, sim.bodies()), plot: Plot::new(sim) }
    }

    /// Checks the tick that `sim` has just done. Its bodies and events are given apart, so that a test can
    /// break them.
    pub fn check(&mut self, sim: &Sim, bodies: &[Body], events: &[Event]) -> Result<(), String> {
        let buried = buried(sim, bodies);
        for (index, body) in bodies.iter().enumerate() {
            // One who has only just entered is held against itself.
            let (id, before) = (UnitId::from_index(index), self.before.get(index).unwrap_or(body));
            numbers(sim, id, body)
                .and_then(|()| life(id, before, body, events))
                // A body that is too large for its arena starts in a wall, and has nowhere to go.
                .and_then(|()| {
                    require(!buried[index] || self.buried.get(index) != Some(&false), "is in a wall")
                })
                .map_err(|fault| format!("{} {fault}", sim.unit_name(id)))?;
        }
        if let Some(event) = events.iter().find(|event| !is_finite(event)) {
            return Err(format!("an event has a number that is not finite: {event:?}"));
        }
        let mut places = (sim.rounds().iter().map(|round| round.position()))
            .chain(sim.items().iter().map(|item| item.at))
            .chain(sim.clouds().iter().map(|cloud| cloud.at))
            .chain(sim.blasts().iter().map(|blast| blast.pose.at));
        require(places.all(Vec2::is_finite), "a round, item, cloud or blast has a place that is not finite")?;
        self.plot.check(sim, bodies, events)?;
        self.buried = buried;
        bodies.clone_into(&mut self.before);
        Ok(())
    }
}

fn buried(sim: &Sim, bodies: &[Body]) -> Vec<bool> {
    bodies.iter().map(|body| !is_clear(sim, body, SLACK)).collect()
}

fn numbers(sim: &Sim, id: UnitId, body: &Body) -> Result<(), &'static str> {
    let (unit, creature) = (&sim.units()[id.index()], &sim.defs()[body.creature]);
    let vectors =
        [body.position, body.velocity, unit.push.remaining, Vec2::new(unit.speed, unit.kit.armour.0)];
    require(vectors.into_iter().all(Vec2::is_finite), "has a number that is not finite")?;
    require(body.facing.is_normalized(), "has a facing that is not a direction")?;
    require((0.0..=body.max_health).contains(&body.health), "has health out of bounds")?;
    let pools = [
        (unit.stamina, creature.stamina),
        (unit.mana, creature.mana),
        (unit.energy, creature.energy.max),
        (unit.suppression, 1.0),
    ];
    let plates = unit.kit.plates.iter().zip(&creature.plates).map(|(&left, plate)| (left, plate.durability));
    let bounded = pools.into_iter().chain(plates).all(|(amount, most)| (0.0..=most).contains(&amount));
    require(bounded, "has a resource or a plate out of bounds")
}

fn life(id: UnitId, before: &Body, body: &Body, events: &[Event]) -> Result<(), &'static str> {
    let dead = body.life == Life::Dead;
    require(dead == (body.health == 0.0), "is dead with health left, or alive with none")?;
    let deaths = events.iter().filter(|event| matches!(event, Event::Death { unit, .. } if *unit == id));
    require(deaths.count() == usize::from(dead && before.is_active()), "does not die exactly once")?;
    if !before.is_active() {
        let state = |body: &Body| (body.life, body.pose(), body.health);
        require(state(body) == state(before), "changes after it has left the fight")?;
        require(
            !events.iter().any(|event| takes_part(id, event)),
            "acts or is hit after it has left the fight",
        )?;
    }
    Ok(())
}

/// Whether an event needs the unit to be on the field. Its rounds, blasts and poison outlive it.
fn takes_part(id: UnitId, event: &Event) -> bool {
    use Event::*;
    match *event {
        Hit(hit) => hit.target == id || (hit.attacker == id && hit.round.is_none() && hit.blast.is_none()),
        Missed { target, .. } => target == id,
        Refused { reason: Refusal::TooManySummons | Refusal::TooManyNestedSummons, .. } => false,
        Fired(fired) => fired.attacker == id,
        Spotted { unit, target } => unit == id || target == id,
        Provoked { unit, .. }
        | StateEntered { unit, .. }
        | Signalled { unit, .. }
        | Refused { unit, .. }
        | AttackStarted { unit, .. }
        | AttackReleased { unit, .. }
        | AttackResolved { unit, .. }
        | Interrupted { unit, .. }
        | Parried { unit, .. }
        | Guarded { unit, .. }
        | Suffered { unit, .. }
        | Stunned { unit, .. }
        | Rebounded { unit, .. }
        | Dashed { unit }
        | Wielded { unit, .. }
        | Dropped { unit, .. }
        | PickedUp { unit, .. }
        | FormChanged { unit, .. }
        | PlateSwapped { unit, .. }
        | CalledOut { unit, .. }
        | Entered { unit, .. }
        | Placed { unit, .. }
        | Mended { unit, .. }
        | Escaped { unit } => unit == id,
        Landed { .. }
        | Obstructed { .. }
        | CoverHit { .. }
        | Effect { .. }
        | Wounded { .. }
        | WeaponDestroyed { .. }
        | Reshuffled { .. }
        | Smoke { .. }
        | Door { .. }
        | DoorHit { .. }
        | Death { .. } => false,
        _ => unreachable!("{event:?} is not handled"),
    }
}

/// Whether a body is inside the arena and outside every obstacle that still stands.
fn is_clear(sim: &Sim, body: &Body, slack: f32) -> bool {
    let (arena, at) = (&sim.defs().arena, body.position);
    let radius = (body.radius - slack).max(body.radius / 2.0);
    let mut obstacles = arena.obstacles.iter().enumerate();
    // A door may close on the dead.
    let is_door_it_may_be_in = |obstacle| {
        let door = arena.doors.iter().position(|door| door.obstacle == obstacle);
        door.is_some_and(|door| !body.is_active() || sim.is_open(DoorId::from_index(door)))
    };
    at.min(arena.size - at).min_element() >= radius
        && obstacles.all(|(index, obstacle)| {
            obstacle.footprint.nearest(at).distance(at) >= radius
                || sim.durability(ObstacleId::from_index(index)) <= 0.0
                || is_door_it_may_be_in(ObstacleId::from_index(index))
        })
}

fn is_finite(event: &Event) -> bool {
    match *event {
        Event::Hit(hit) => {
            [hit.damage, hit.absorbed, hit.knockback, hit.resistance, hit.buff]
                .into_iter()
                .all(f32::is_finite)
                && hit.at.is_finite()
                && hit.push.is_finite()
        }
        Event::Fired(fired) => fired.sample.is_finite() && fired.geometry.to.is_finite(),
        Event::Landed { to: at, .. }
        | Event::Rebounded { at, .. }
        | Event::CoverHit { at, .. }
        | Event::Placed { at, .. }
        | Event::Missed { at, .. } => at.is_finite(),
        Event::Effect { amount, .. }
        | Event::Suffered { damage: amount, .. }
        | Event::Mended { amount, .. } => amount.is_finite(),
        Event::DoorHit { at, damage, .. } => at.is_finite() && damage.is_finite(),
        Event::Spotted { .. }
        | Event::Provoked { .. }
        | Event::StateEntered { .. }
        | Event::Signalled { .. }
        | Event::Refused { .. }
        | Event::AttackStarted { .. }
        | Event::AttackReleased { .. }
        | Event::AttackResolved { .. }
        | Event::Interrupted { .. }
        | Event::Obstructed { .. }
        | Event::Parried { .. }
        | Event::Guarded { .. }
        | Event::Wounded { .. }
        | Event::Stunned { .. }
        | Event::Dashed { .. }
        | Event::Wielded { .. }
        | Event::WeaponDestroyed { .. }
        | Event::Dropped { .. }
        | Event::PickedUp { .. }
        | Event::FormChanged { .. }
        | Event::Reshuffled { .. }
        | Event::PlateSwapped { .. }
        | Event::CalledOut { .. }
        | Event::Smoke { .. }
        | Event::Death { .. }
        | Event::Entered { .. }
        | Event::Door { .. }
        | Event::Escaped { .. } => true,
        _ => unreachable!("{event:?} is not handled"),
    }
}
