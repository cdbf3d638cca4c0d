//! Attacks that came to nothing.

use skirmish_trace::{Area, EventKind, Name, Recording, Tick};

/// A sweep that touched nobody.
#[derive(Clone, Copy)]
pub struct Whiff {
    pub attacker: Name,
    pub weapon: Name,
    pub attack: Name,
    pub target: Option<Name>,
    pub started: Tick,
    pub released: Tick,
}

/// The whiff that the event at this index ends, if it is the end of one.
pub fn whiff(recording: &Recording, index: usize) -> Option<Whiff> {
    let (earlier, end) = (&recording.events()[..index], recording.events().get(index)?);
    let EventKind::AttackResolved { unit, weapon: Some(weapon), attack: Some(attack), hits: 0 } = end.kind
    else {
        return None;
    };
    let known = recording.header_at(end.tick).attack(weapon, attack)?;
    if known.friendly || known.placed.is_some() || matches!(known.area, Area::Shot { .. }) {
        return None;
    }
    let mut released = end.tick;
    for event in earlier.iter().rev() {
        match event.kind {
            EventKind::AttackReleased { unit: attacker, .. } if attacker == unit => released = event.tick,
            EventKind::AttackStarted { unit: attacker, target, .. } if attacker == unit => {
                return Some(Whiff { attacker, weapon, attack, target, started: event.tick, released });
            }
            EventKind::Parried { attacker, .. }
            | EventKind::Guarded { attacker, .. }
            | EventKind::Missed { attacker, .. }
            | EventKind::Obstructed { attacker, .. }
            | EventKind::DoorHit { attacker, .. }
                if attacker == unit =>
            {
                return None;
            }
            _ => {}
        }
    }
    None
}

/// The event that the hit inspector opens for the one at this index: itself, or for the end of a shot that hit
/// nobody, its firing.
pub fn to_inspect(recording: &Recording, index: usize) -> Option<usize> {
    use EventKind::*;
    let events = &recording.events()[..=index];
    match events[index].kind {
        Hit(_) | Fired(_) | Parried { .. } | Guarded { .. } | Missed { .. } | Obstructed { .. } => {
            Some(index)
        }
        Landed { round, .. } | CoverHit { round, .. } => recording.fired(round).map(|fired| fired.0),
        AttackResolved { .. } if whiff(recording, index).is_some() => Some(index),
        AttackResolved { unit, attack: Some(_), hits: 0, .. } => {
            let is_start = |kind: &EventKind| matches!(kind, AttackStarted { unit: it, .. } if *it == unit);
            let mut since = (0..index).rev().take_while(|&at| !is_start(&events[at].kind));
            since.find(|&at| matches!(&events[at].kind, Fired(fired) if fired.attacker == unit))
        }
        _ => None,
    }
}
