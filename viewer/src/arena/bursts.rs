//! Particles, numbers and shake. All are functions of an event's age, so they rewind with everything else.

use std::f32::consts::TAU;

use egui::{Color32, FontId, Mesh, Pos2, Rect, Vec2};
use skirmish_trace::{Event, EventKind, Name};

use super::{Drawing, Overlay, Pick, doors::BRASS, tags::Tag};
use crate::{
    batch::Boxes,
    feedback::{self, Numbered},
    frame_view::{Actor, FrameView, tenths, words},
    misses,
    noise::Noise,
    theme::{self, fade, mix},
};

const BURST: f32 = 0.7;
const NUMBER: f32 = 1.0;
const SHAKE: f32 = 0.16;
/// The most remarks, such as "parry" and "disarmed", on screen at once.
const MOST_REMARKS: usize = 12;
/// With more units than this on screen, an interruption is remarked on only for the selected one.
const FEW: usize = 6;
/// Healing, armour or a drain of less than this would read as 0, and is not remarked on.
const LEAST_AMOUNT: f32 = 0.05;

/// Fragments that fly from a place and slow down.
struct Spray {
    at: Pos2,
    /// Zero sprays evenly all round.
    drift: Vec2,
    count: usize,
    reach: f32,
    size: f32,
    seconds: f32,
    color: Color32,
}

/// How far a crit throws the view, in points.
pub fn shake(view: &FrameView, on_screen: impl Fn(Pos2) -> bool) -> Vec2 {
    let mut crits = view.recent(SHAKE).rev();
    let crit = crits.find(
        |(_, event)| matches!(&event.kind, EventKind::Hit(hit) if hit.crit && on_screen(hit.at.into())),
    );
    crit.map_or(Vec2::ZERO, |(_, event)| {
        let age = view.age(event.tick);
        Vec2::angled(age * 130.0) * 3.0 * (1.0 - age / SHAKE).max(0.0)
    })
}

impl<'a> Drawing<'a> {
    /// The recent events that happened on screen, to someone who is shown.
    fn witnessed(&self, seconds: f32) -> impl DoubleEndedIterator<Item = Numbered<'a>> {
        self.view.recent(seconds).filter(|(_, event)| {
            let (unit, other) = event.kind.units();
            let shown = self.perceives(unit) || other.is_some_and(|other| self.perceives(other));
            shown && self.place_of(event).is_some_and(|at| self.canvas.shows(at, 2.0))
        })
    }

    fn place_of(&self, event: &Event) -> Option<Pos2> {
        match &event.kind {
            EventKind::Hit(hit) => Some(hit.at.into()),
            EventKind::Parried { at, .. }
            | EventKind::Guarded { at, .. }
            | EventKind::CoverHit { at, .. }
            | EventKind::DoorHit { at, .. }
            | EventKind::Missed { at, .. }
            | EventKind::Rebounded { at, .. } => Some(at.into()),
            EventKind::Door { door, .. } => self.door_place(*door),
            kind => self.view.actor(kind.units().0).map(|actor| actor.at),
        }
    }

    pub(super) fn bursts(&mut self) {
        let mut mesh = Mesh::default();
        for (index, event) in feedback::bursts(self.witnessed(BURST)) {
            let (Some(at), age) = (self.place_of(event), self.view.age(event.tick)) else { continue };
            if let EventKind::Door { .. } = event.kind {
                self.shock(at, 3.0, age / BURST, BRASS);
            }
            let Some(actor) = self.view.actor(event.kind.units().0) else { continue };
            let small = Spray {
                at,
                drift: Vec2::ZERO,
                count: 6,
                reach: 0.7,
                size: 0.07,
                seconds: 0.35,
                color: theme::SILVER,
            };
            let spray = match &event.kind {
                EventKind::Hit(hit) => {
                    self.targets.push((
                        Rect::from_center_size(self.canvas.at(at), Vec2::splat(14.0)),
                        Pick::Event(index),
                    ));
                    let drift = Vec2::from(hit.push) * 0.7;
                    if hit.crit {
                        self.shock(at, 1.3, age / 0.3, theme::GOLD);
                        Spray {
                            drift,
                            count: 18,
                            reach: 1.7,
                            size: 0.13,
                            seconds: 0.55,
                            color: theme::GOLD,
                            ..small
                        }
                    } else {
                        let weight = self.weight(hit.target, hit.damage);
                        Spray {
                            drift,
                            count: 5 + (12.0 * weight) as usize,
                            reach: 0.6 + 1.2 * weight,
                            size: 0.07 + 0.08 * weight,
                            color: mix(actor.color_as(hit.form), theme::WHITE, 0.25),
                            ..small
                        }
                    }
                }
                EventKind::Death { .. } => {
                    let (radius, color) = (actor.form.radius, actor.color_as(actor.form.name));
                    Spray {
                        count: 16,
                        reach: 1.0 + 2.0 * radius,
                        size: 0.45 * radius,
                        seconds: BURST,
                        color,
                        ..small
                    }
                }
                EventKind::Parried { perfect, .. } => {
                    self.shock(at, 1.4, age / 0.35, theme::WHITE);
                    if *perfect {
                        self.shock(at, 2.0, age / 0.45, theme::GOLD);
                    }
                    Spray { count: 12, reach: 1.5, ..small }
                }
                EventKind::FormChanged { form, .. } => {
                    self.shock(at, 1.6, age / 0.5, actor.color_as(*form));
                    Spray { count: 12, reach: 1.4, color: actor.color_as(*form), ..small }
                }
                EventKind::CoverHit { destroyed: true, .. } => {
                    Spray { count: 16, reach: 1.6, size: 0.16, seconds: BURST, color: theme::MUTED, ..small }
                }
                EventKind::DoorHit { .. } => Spray { color: BRASS, ..small },
                EventKind::Entered { summoner, .. } => {
                    self.arrival(actor, summoner.and_then(|name| self.view.actor(name)), age / BURST);
                    continue;
                }
                _ => small,
            };
            self.spray(&mut mesh, &spray, age, Noise::new(index as u64));
        }
        self.canvas.painter.add(mesh);
    }

    /// A ring that closes on a unit as `share` goes from 0 to 1, and a thread from whoever called it in.
    fn arrival(&self, actor: &Actor, summoner: Option<&Actor>, share: f32) {
        let (color, left) =
            (fade(mix(actor.color, theme::WHITE, 0.4), 1.0 - share), 1.0 - ease(share.min(1.0)));
        self.canvas.ring(actor.at, actor.form.radius + 0.2 + 1.2 * left, (2.0, color));
        if let Some(summoner) = summoner.filter(|summoner| self.perceives(summoner.state.name)) {
            self.canvas.line(summoner.at, actor.at, (1.2, fade(color, 0.6)));
        }
    }

    /// A ring that races outwards as `share` goes from 0 to 1.
    fn shock(&self, at: Pos2, reach: f32, share: f32, color: Color32) {
        if share < 1.0 {
            self.canvas.ring(
                at,
                reach * (0.2 + 0.8 * ease(share)),
                (0.5 + 2.5 * (1.0 - share), fade(color, 1.0 - share)),
            );
        }
    }

    fn spray(&self, mesh: &mut Mesh, spray: &Spray, age: f32, mut noise: Noise) {
        let share = age / spray.seconds;
        if share >= 1.0 {
            return;
        }
        let color = fade(spray.color, 2.0 * (1.0 - share));
        for _ in 0..spray.count {
            let flight = (Vec2::angled(noise.between(0.0, TAU)) + spray.drift) * noise.between(0.3, 1.0);
            let centre = self.canvas.at(spray.at + flight * spray.reach * (0.12 + 0.88 * ease(share)));
            let size =
                self.canvas.points(spray.size * noise.between(0.6, 1.4) * (1.0 - 0.6 * share)).max(1.0);
            let spin = noise.between(0.0, TAU) + noise.between(-9.0, 9.0) * share;
            let first = mesh.vertices.len() as u32;
            for corner in [0.0, 2.3, 3.9] {
                mesh.colored_vertex(centre + Vec2::angled(spin + corner) * size, color);
            }
            mesh.add_triangle(first, first + 1, first + 2);
        }
    }

    /// From 0 to 1, by the share of a victim's health that some damage is. Half of that is the heaviest.
    fn weight(&self, victim: Name, damage: f32) -> f32 {
        self.view.actor(victim).map_or(0.0, |victim| (2.0 * damage / victim.creature.health).min(1.0))
    }

    pub(super) fn numbers(&mut self, plates: &mut Boxes) {
        if !self.shows(Overlay::Numbers) || !self.detailed {
            return;
        }
        let mut hits: Vec<_> =
            feedback::numbers(self.witnessed(NUMBER))
                .into_iter()
                .filter_map(|(index, event)| {
                    if let EventKind::Hit(hit) = &event.kind { Some((index, event, hit)) } else { None }
                })
                .collect();
        hits.sort_by_key(|(index, _, hit)| (self.view.recording.unit_index(hit.target), *index));
        // One number for each victim, which is the white part of its ring.
        for hits in hits.chunk_by(|a, b| a.2.target == b.2.target) {
            let (index, event, last) = hits[hits.len() - 1];
            let damage: f32 = hits.iter().map(|it| it.2.damage).sum();
            let color = if hits.iter().any(|it| it.2.crit) { theme::GOLD } else { theme::WHITE };
            let mark = if hits.iter().any(|it| feedback::is_positional(it.2)) { "◆" } else { "" };
            let amount = if damage < LEAST_AMOUNT { "<0.1".to_owned() } else { tenths(damage) };
            let size = 12.0 + 2.0 * (4.0 * self.weight(last.target, damage)).round();
            let mut lines = vec![(format!("{mark}{amount}"), theme::bold(size), color)];
            lines
                .extend((hits.len() > 1).then(|| (format!("{} hits", hits.len()), theme::plain(9.5), color)));
            let place = self.float(plates, event, last.target, Tag::Damage, lines);
            self.targets.extend(place.map(|place| (place, Pick::Event(index))));
        }
    }

    /// A word for each thing that has no shape of its own.
    pub(super) fn remarks(&mut self, plates: &mut Boxes) {
        if !self.detailed {
            return;
        }
        let recording = self.view.recording;
        let is_in_focus = |unit| self.crowd <= FEW || self.selected.is_some_and(|it| it.state.name == unit);
        let is_worth_a_word = |&(index, event): &Numbered| match event.kind {
            EventKind::State { unit, state } => {
                recording.unit_index(unit).and_then(|unit| recording.state_at(unit, self.view.tick))
                    == Some(state)
            }
            EventKind::AttackResolved { .. } => {
                self.crowd <= MOST_REMARKS && misses::whiff(recording, index).is_some()
            }
            EventKind::Interrupted { unit, .. } => is_in_focus(unit),
            _ => true,
        };
        let events = self.witnessed(NUMBER).rev().filter(is_worth_a_word);
        let remarks = events.filter_map(|(index, event)| Some((index, event, remark(&event.kind)?)));
        let mut remarked = Vec::new();
        for (index, event, (text, color)) in remarks.take(MOST_REMARKS).collect::<Vec<_>>() {
            let unit = if let EventKind::Hit(hit) = &event.kind { hit.target } else { event.kind.units().0 };
            // Each unit has only its latest.
            if !remarked.contains(&unit) {
                remarked.push(unit);
                let place =
                    self.float(plates, event, unit, Tag::Remark, vec![(text, theme::bold(11.0), color)]);
                self.targets.extend(place.map(|place| (place, Pick::Event(index))));
            }
        }
    }

    /// Words about an event, by the unit that it befell.
    fn float(
        &mut self,
        plates: &mut Boxes,
        event: &Event,
        unit: Name,
        kind: Tag,
        lines: Vec<(String, FontId, Color32)>,
    ) -> Option<Rect> {
        let opacity = (3.0 * (1.0 - self.view.age(event.tick) / NUMBER)).min(1.0);
        self.tag(plates, self.view.actor(unit)?, lines, opacity, kind)
    }
}

#[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
fn remark(kind: &EventKind) -> Option<(String, Color32)> {
    let (text, color) = match kind {
        EventKind::Parried { perfect: true, .. } => ("perfect parry", theme::GOLD),
        EventKind::Parried { .. } => ("parry", theme::SILVER),
        EventKind::Guarded { broken: true, .. } => ("guard broken", theme::BAD),
        EventKind::Guarded { .. } => ("blocked", theme::SILVER),
        EventKind::Interrupted { .. } => ("interrupted", theme::MUTED),
        EventKind::Obstructed { .. } => ("obstructed", theme::MUTED),
        EventKind::Missed { .. } | EventKind::AttackResolved { .. } => ("miss", theme::MUTED),
        EventKind::Provoked { .. } => ("!", theme::BAD),
        EventKind::State { state, .. } => return Some((words(state), theme::ACCENT)),
        EventKind::Death { fell: true, .. } => ("fell", theme::BAD),
        EventKind::Reshuffled { .. } => ("reshuffle", theme::MUTED),
        EventKind::PlateSwapped { .. } => ("new plate", theme::SILVER),
        EventKind::CalledOut { plate, .. } => {
            return Some((format!("“weak {}!”", words(plate)), theme::TEXT));
        }
        EventKind::Wounded { structure, .. } => return Some((words(structure), theme::BAD)),
        EventKind::WeaponDestroyed { weapon, .. } => {
            return Some((format!("{} spent", words(weapon)), theme::MUTED));
        }
        EventKind::Wielded { weapon, .. } | EventKind::PickedUp { weapon, .. } => {
            return Some((words(weapon), theme::MUTED));
        }
        EventKind::Hit(hit) => {
            (hit.armour.filter(|layer| layer.share < 0.5)?.outcome.as_str(), theme::SILVER)
        }
        EventKind::Effect { effect, detail, amount, .. } => match effect.as_str() {
            "heal" | "leech" | "armour" | "drain" if *amount < LEAST_AMOUNT => return None,
            "heal" | "leech" => return Some((format!("+{}", tenths(*amount)), theme::GOOD)),
            "armour" => return Some((format!("+{} armour", tenths(*amount)), theme::SILVER)),
            "drain" => return Some((format!("−{} {}", tenths(*amount), (*detail)?), theme::ACCENT)),
            "cleanse" => ("cleansed", theme::GOOD),
            "disarm" => ("disarmed", theme::BAD),
            "status" => ((*detail)?.as_str(), theme::GHOST),
            _ => return None,
        },
        EventKind::Spotted { .. }
        | EventKind::Signal { .. }
        | EventKind::Refused { .. }
        | EventKind::AttackStarted { .. }
        | EventKind::AttackReleased { .. }
        | EventKind::Fired(_)
        | EventKind::Landed { .. }
        | EventKind::CoverHit { .. }
        | EventKind::Suffered { .. }
        | EventKind::Stunned { .. }
        | EventKind::Rebounded { .. }
        | EventKind::Dashed { .. }
        | EventKind::Dropped { .. }
        | EventKind::FormChanged { .. }
        | EventKind::Smoke { .. }
        | EventKind::Entered { .. }
        | EventKind::Door { .. }
        | EventKind::DoorHit { .. }
        | EventKind::Placed { .. }
        | EventKind::Mended { .. }
        | EventKind::Escaped { .. }
        | EventKind::Death { .. } => return None,
    };
    Some((text.to_owned(), color))
}

fn ease(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(3)
}
