//! Which events get a burst, a number or a sound when there are too many for all.

use std::cmp::Reverse;

use skirmish_trace::{Event, EventKind, Hit, Name, Recording};

use crate::{frame_view::FrameView, sound::Cue};

const MOST_BURSTS: usize = 200;
const MOST_NUMBERS: usize = 50;
const MOST_SOUNDS: usize = 20;
/// A kill this soon after the last one adds to a streak.
const STREAK_SECONDS: f32 = 6.0;

/// An event with its index in the recording.
pub type Numbered<'a> = (usize, &'a Event);

/// The `most` events of lowest rank; of equals, the newest.
fn foremost<'a, R: Ord>(
    events: impl Iterator<Item = Numbered<'a>>,
    most: usize,
    rank: impl Fn(&EventKind) -> Option<R>,
) -> Vec<Numbered<'a>> {
    let mut ranked: Vec<_> =
        events.filter_map(|(index, event)| Some((rank(&event.kind)?, index, event))).collect();
    ranked.sort_unstable_by(|a, b| (&a.0, Reverse(a.1)).cmp(&(&b.0, Reverse(b.1))));
    ranked.into_iter().take(most).map(|(_, index, event)| (index, event)).collect()
}

/// Crits, then kills, then parries, then hits, then the small things.
#[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
pub fn bursts<'a>(events: impl Iterator<Item = Numbered<'a>>) -> Vec<Numbered<'a>> {
    foremost(events, MOST_BURSTS, |kind| match kind {
        EventKind::Hit(hit) if hit.crit => Some(0),
        EventKind::Death { .. } => Some(1),
        EventKind::Parried { .. } => Some(2),
        EventKind::Hit(_) => Some(3),
        EventKind::Guarded { .. }
        | EventKind::CoverHit { .. }
        | EventKind::Rebounded { .. }
        | EventKind::Entered { .. }
        | EventKind::Door { .. }
        | EventKind::DoorHit { .. }
        | EventKind::FormChanged { .. } => Some(4),
        EventKind::Spotted { .. }
        | EventKind::Provoked { .. }
        | EventKind::State { .. }
        | EventKind::Signal { .. }
        | EventKind::Refused { .. }
        | EventKind::AttackStarted { .. }
        | EventKind::AttackReleased { .. }
        | EventKind::AttackResolved { .. }
        | EventKind::Interrupted { .. }
        | EventKind::Fired(_)
        | EventKind::Landed { .. }
        | EventKind::Obstructed { .. }
        | EventKind::Effect { .. }
        | EventKind::Wounded { .. }
        | EventKind::Suffered { .. }
        | EventKind::Stunned { .. }
        | EventKind::Dashed { .. }
        | EventKind::Wielded { .. }
        | EventKind::WeaponDestroyed { .. }
        | EventKind::Dropped { .. }
        | EventKind::PickedUp { .. }
        | EventKind::Reshuffled { .. }
        | EventKind::PlateSwapped { .. }
        | EventKind::CalledOut { .. }
        | EventKind::Smoke { .. }
        | EventKind::Placed { .. }
        | EventKind::Missed { .. }
        | EventKind::Mended { .. }
        | EventKind::Escaped { .. } => None,
    })
}

/// The hits with the most damage.
pub fn numbers<'a>(events: impl Iterator<Item = Numbered<'a>>) -> Vec<Numbered<'a>> {
    foremost(events, MOST_NUMBERS, |kind| match kind {
        // Positive floats are in the same order as their bits.
        EventKind::Hit(hit) if hit.damage > 0.0 => Some(Reverse(hit.damage.to_bits())),
        _ => None,
    })
}

/// Kills, then crits, then parries, then hits.
fn audible<'a>(events: impl Iterator<Item = Numbered<'a>>) -> Vec<Numbered<'a>> {
    foremost(events, MOST_SOUNDS, |kind| match kind {
        EventKind::Death { .. } => Some(0),
        EventKind::Hit(hit) if hit.crit => Some(1),
        EventKind::Parried { .. } => Some(2),
        EventKind::Hit(hit) if hit.damage > 0.0 => Some(3),
        _ => None,
    })
}

pub fn cues<'a>(recording: &Recording, events: impl Iterator<Item = Numbered<'a>>) -> Vec<Cue> {
    let cue = |(_, event): Numbered| {
        let (header, unit) = (recording.header_at(event.tick), recording.unit_index(event.kind.units().0)?);
        let forms = &header.creature(header.units.get(unit)?.creature)?.forms;
        Some(match &event.kind {
            EventKind::Hit(hit) if hit.crit => Cue::Crit,
            EventKind::Hit(hit) => {
                Cue::Hit { form: forms.iter().position(|form| form.name == hit.form).unwrap_or(0) as u8 }
            }
            EventKind::Parried { .. } => Cue::Parry,
            EventKind::Death { .. } => Cue::Kill { radius_decimetres: (forms.first()?.radius * 10.0) as u8 },
            _ => unreachable!("{:?} is audible, and needs a cue", event.kind),
        })
    };
    audible(events).into_iter().filter_map(cue).collect()
}

/// Whether a crit was earned by where the attacker stood, not by luck or timing.
pub fn is_positional(hit: &Hit) -> bool {
    hit.crit_reason.is_some_and(|reason| ["flank", "chain", "inner_radius"].contains(&reason.as_str()))
}

/// How many kills a unit has made in quick succession, up to now.
pub fn streak(view: &FrameView, unit: Name) -> usize {
    let gap = view.ticks(STREAK_SECONDS);
    let events = &view.recording.events()[view.recording.event_indices(0..=view.tick)];
    let (mut kills, mut latest) = (0, view.tick);
    for event in events.iter().rev() {
        if latest - event.tick > gap {
            break;
        }
        if matches!(event.kind, EventKind::Death { killer, .. } if killer == Some(unit)) {
            (kills, latest) = (kills + 1, event.tick);
        }
    }
    kills
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 15 kills, 15 crits and then 300 plain hits, whose damage is their index.
    fn flood() -> Vec<Event> {
        let kind = |index: usize| match index {
            0..15 => EventKind::Death { unit: "a".into(), killer: None, fell: false },
            _ => EventKind::Hit(Box::new(Hit { damage: index as f32, crit: index < 30, ..Hit::default() })),
        };
        (0..330).map(|index| Event { tick: 1, kind: kind(index) }).collect()
    }

    fn indices(chosen: Vec<Numbered>) -> Vec<usize> {
        chosen.into_iter().map(|(index, _)| index).collect()
    }

    #[test]
    fn bursts_go_to_crits_then_kills_then_the_newest_hits() {
        let expected: Vec<usize> = (0..30).rev().chain((160..330).rev()).collect();
        assert_eq!(indices(bursts(flood().iter().enumerate())), expected);
    }

    #[test]
    fn sounds_go_to_kills_then_crits() {
        let expected: Vec<usize> = (0..15).rev().chain((25..30).rev()).collect();
        assert_eq!(indices(audible(flood().iter().enumerate())), expected);
    }

    #[test]
    fn numbers_go_to_the_heaviest_hits() {
        let events: Vec<Event> = flood().into_iter().rev().collect();
        assert_eq!(indices(numbers(events.iter().enumerate())), (0..50).collect::<Vec<_>>());
    }
}
