//! The events that a game acts on, in one flat form. A trace has them all.

use skirmish_sim::{Event, UnitId, Vec2};

use crate::types::{SKIRMISH_NONE, SkirmishVec2, unit_or_none};

/// What happened. Later releases may add kinds.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishEventKind {
    /// `unit` came onto the field. If `other` summoned it, the game must give it a body.
    Entered = 0,
    /// `unit` saw `other`.
    Spotted = 1,
    /// `unit` began attack `id`, at `other`.
    AttackStarted = 2,
    /// `unit`'s attack `id` went off.
    AttackReleased = 3,
    /// `unit`'s wind-up of attack `id` was cancelled by a hit.
    Interrupted = 4,
    /// `unit` hit `other` with attack `id`, `at` a place, for `amount`.
    Hit = 5,
    /// `unit` parried `other`'s attack `id`, `at` a place.
    Parried = 6,
    /// `unit` blocked `other`'s attack `id`, `at` a place.
    Blocked = 7,
    /// A round of `unit`'s attack `id` came to its end `at` a place.
    Landed = 8,
    /// `unit` set attack `id` down `at` a place, where it will strike in `amount` seconds.
    Placed = 9,
    /// `unit` made a cloud of smoke `at` a place, with a radius of `amount`.
    Smoke = 10,
    /// `other`'s status `id`, or with none a wound, took `amount` from `unit`. If negative, it healed.
    Suffered = 11,
    /// `unit`'s brain entered a state.
    StateEntered = 12,
    /// `unit` raised signal `id` about the place `at`.
    Signalled = 13,
    /// Door `id` opened, if `amount` is 1, or closed.
    Door = 14,
    /// `unit` died, and `other` killed it.
    Death = 15,
    /// `unit` ran away for good.
    Escaped = 16,
}

/// What its kind does not name is SKIRMISH_NONE, or zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SkirmishEvent {
    pub kind: SkirmishEventKind,
    pub unit: u32,
    pub other: u32,
    pub id: u32,
    pub amount: f32,
    pub at: SkirmishVec2,
}

impl SkirmishEvent {
    #[rustfmt::skip]
    pub fn of(event: &Event, tick_rate: u32) -> Option<Self> {
        use SkirmishEventKind as Kind;
        const NOWHERE: Vec2 = Vec2::ZERO;
        let flat = |kind, unit: UnitId, other, id: Option<u16>, amount, at: Vec2| Self {
            kind, unit: unit.0, other: unit_or_none(other), id: id.map_or(SKIRMISH_NONE, u32::from), amount, at: at.into(),
        };
        Some(match *event {
            Event::Entered { unit, summoner } => flat(Kind::Entered, unit, summoner, None, 0.0, NOWHERE),
            Event::Spotted { unit, target } => flat(Kind::Spotted, unit, Some(target), None, 0.0, NOWHERE),
            Event::AttackStarted { unit, attack, target } => flat(Kind::AttackStarted, unit, target, Some(attack.0), 0.0, NOWHERE),
            Event::AttackReleased { unit, attack } => flat(Kind::AttackReleased, unit, None, Some(attack.0), 0.0, NOWHERE),
            Event::Interrupted { unit, attack } => flat(Kind::Interrupted, unit, None, Some(attack.0), 0.0, NOWHERE),
            Event::Hit(hit) => flat(Kind::Hit, hit.attacker, Some(hit.target), Some(hit.attack.0), hit.damage, hit.at),
            Event::Parried { unit, attacker, attack, at, .. } => flat(Kind::Parried, unit, Some(attacker), Some(attack.0), 0.0, at),
            Event::Guarded { unit, attacker, attack, at, broken: false } => flat(Kind::Blocked, unit, Some(attacker), Some(attack.0), 0.0, at),
            Event::Landed { attacker, attack, to, .. } => flat(Kind::Landed, attacker, None, Some(attack.0), 0.0, to),
            Event::Placed { unit, attack, at, delay, .. } => flat(Kind::Placed, unit, None, Some(attack.0), delay as f32 / tick_rate as f32, at),
            Event::Smoke { unit, at, radius } => flat(Kind::Smoke, unit, None, None, radius, at),
            Event::Suffered { unit, source, status, damage } => flat(Kind::Suffered, unit, Some(source), status.map(|it| it.0), damage, NOWHERE),
            Event::Mended { unit, source, status, amount } => flat(Kind::Suffered, unit, Some(source), Some(status.0), -amount, NOWHERE),
            Event::StateEntered { unit, .. } => flat(Kind::StateEntered, unit, None, None, 0.0, NOWHERE),
            Event::Signalled { unit, signal, at } => flat(Kind::Signalled, unit, None, Some(signal.0), 0.0, at),
            Event::Door { door, open } => flat(Kind::Door, UnitId::new(SKIRMISH_NONE), None, Some(door.0), open.into(), NOWHERE),
            Event::Death { unit, killer, .. } => flat(Kind::Death, unit, killer, None, 0.0, NOWHERE),
            Event::Escaped { unit } => flat(Kind::Escaped, unit, None, None, 0.0, NOWHERE),
            // Only some are passed on, and a new one is not until it is given a kind.
            _ => return None,
        })
    }
}
