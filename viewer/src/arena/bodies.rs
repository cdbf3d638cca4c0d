//! The units: living, dead and escaped.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Pos2, Vec2, vec2};
use skirmish_trace::{Activity, Life, Posture};

use super::{Drawing, canvas::flip, health::RING, labels::Disc};
use crate::{
    frame_view::{Actor, ESCAPE_SECONDS, FrameView},
    monograms::ordinal,
    theme::{self, fade, mix},
};

/// The smallest letters that are written on a body, in points.
const LEAST_LETTERS: f32 = 7.0;

/// The way that a unit went under its last choice. By the time that it escapes, it may be looking back.
fn way_of_flight(view: &FrameView, actor: &Actor) -> Vec2 {
    let chosen = view.recording.lane(actor.index).iter().rfind(|(_, option)| option.is_some());
    let from = chosen.and_then(|&(tick, _)| view.recording.unit_at(actor.index, tick));
    let run =
        from.map(|from| actor.at - Pos2::from(from.at())).filter(|run| run.length() > actor.form.radius);
    run.map_or(Vec2::angled(actor.facing), Vec2::normalized)
}

impl Drawing<'_> {
    /// In screen points. However far out the view is, a unit stays a visible dot.
    pub(super) fn radius(&self, actor: &Actor) -> f32 {
        self.canvas.points(actor.form.radius).max(1.6)
    }

    /// The room that it takes on screen, with its ring of health.
    pub(super) fn disc(&self, actor: &Actor) -> Disc {
        (
            self.canvas.at(actor.at),
            self.radius(actor) + RING + if self.is_selected(actor) { 4.0 } else { 1.0 },
        )
    }

    /// Points from its centre to that of the nearest other living unit on screen.
    pub(super) fn elbow_room(&self, actor: &Actor) -> f32 {
        let others = self.visible.iter().filter(|other| other.index != actor.index && other.is_alive());
        self.canvas
            .points(others.map(|other| other.at.distance_sq(actor.at)).fold(f32::INFINITY, f32::min).sqrt())
    }

    /// It runs on as it fades, and leaves an arrow where it got away.
    pub(super) fn escaped(&mut self) {
        let view = self.view;
        let gone =
            view.actors.iter().filter(|it| it.state.life == Life::Escaped && self.canvas.shows(it.at, 1.0));
        let gone = gone.filter(|_| self.detailed && self.eyes.is_none()).take(super::tags::MOST_TAGS);
        for actor in gone.collect::<Vec<_>>() {
            let (color, size) = (fade(actor.color, 0.7), actor.form.radius);
            self.canvas.dashed_ring(actor.at, size, (1.2, color));
            let way = way_of_flight(view, actor);
            self.canvas.arrow(
                actor.at,
                actor.at + way * (size + 16.0 / self.canvas.camera.zoom),
                (2.0, color),
            );
            // Time stops at the end of a battle, so there the body would never fade.
            let is_over = view.recording.end().is_some_and(|end| end.tick <= view.tick);
            if let Some(age) = view.since_escape(actor).filter(|_| !is_over) {
                let at = actor.at + way * actor.form.speed * age * (1.0 - 0.5 * age / ESCAPE_SECONDS) * 0.5;
                self.canvas.disc(at, size, fade(actor.color, 1.0 - age / ESCAPE_SECONDS));
            }
            let text = format!("{} escaped", actor.state.name);
            self.note(actor.at, self.radius(actor) + 3.0, text, mix(actor.color, theme::TEXT, 0.45));
        }
    }

    pub(super) fn fallen(&self) {
        for actor in self.visible.iter().filter(|actor| actor.state.life == Life::Dead) {
            let (centre, radius) = (self.canvas.at(actor.at), self.radius(actor));
            if !self.detailed || self.visible.len() > super::MOST_DETAILED {
                self.canvas.painter.circle_filled(centre, radius * 0.7, fade(actor.color, 0.18));
                continue;
            }
            for arm in [vec2(0.5, 0.5), vec2(0.5, -0.5)] {
                let ends = [centre - arm * radius, centre + arm * radius];
                self.canvas.painter.line_segment(ends, (2.0, fade(actor.color, 0.45)));
            }
        }
    }

    pub(super) fn bodies(&self) {
        let living = self.visible.iter().filter(|actor| actor.is_alive());
        if self.detailed {
            living.for_each(|actor| self.body(actor));
        } else {
            living.for_each(|actor| self.dot(actor));
        }
        if let Some(actor) = self.selected {
            self.canvas.painter.circle_stroke(
                self.canvas.at(actor.at),
                self.radius(actor) + RING + 3.0,
                (1.8, theme::WHITE),
            );
        }
    }

    /// A unit in a crowd: it darkens as it is hurt, and flashes as it strikes.
    fn dot(&self, actor: &Actor) {
        let (centre, radius) = (self.canvas.at(actor.at), self.radius(actor));
        let color = match actor.state.activity {
            Activity::Active => theme::WHITE,
            _ => mix(theme::GROUND, actor.color, 0.4 + 0.6 * actor.health_share()),
        };
        self.canvas.painter.circle_filled(centre, radius, color);
        if radius > 3.0 {
            self.canvas.painter.circle_filled(
                centre + flip(Vec2::angled(actor.facing)) * radius * 0.6,
                radius * 0.3,
                theme::VOID,
            );
        }
    }

    fn body(&self, actor: &Actor) {
        let painter = &self.canvas.painter;
        let (centre, radius) = (self.canvas.at(actor.at), self.radius(actor));
        let forward = flip(Vec2::angled(actor.facing));
        let calm = actor.condition.is_some_and(|condition| condition.calm);
        let color = if calm { mix(actor.color, theme::MUTED, 0.6) } else { actor.color };
        let (base, side) = (centre + forward * radius * 0.62, forward.rot90() * radius * 0.72);
        self.canvas.triangle(
            [centre + forward * (radius * 1.35 + RING + 2.5), base + side, base - side],
            mix(color, theme::WHITE, 0.45),
        );
        if actor.state.posture == Posture::Prone {
            let (feet, legs) = (centre - forward * radius * 1.7, mix(theme::GROUND, color, 0.6));
            painter.line_segment([centre, feet], (radius * 1.1, legs));
            painter.circle_filled(feet, radius * 0.55, legs);
        }
        painter.circle_filled(centre, radius + 1.0, theme::VOID);
        painter.circle_filled(centre, radius, color);
        if actor.state.posture != Posture::Standing {
            painter.circle_stroke(centre, radius * 0.8, (radius * 0.16, fade(theme::VOID, 0.7)));
        }
        if let Some(form) = actor.form.color {
            painter.circle(centre, radius * 0.68, theme::rgb(form), (1.0, fade(theme::VOID, 0.6)));
        }
        self.letters(actor, centre, fade(theme::VOID, 0.9));
        if actor.condition.is_some_and(|condition| condition.armour > 0.0) {
            painter.circle_stroke(centre, radius - 1.0, (2.0, theme::SILVER));
        }
        match actor.state.activity {
            Activity::Stunned => {
                for star in 0..3 {
                    let angle = self.view.age(0) * 7.0 + star as f32 * TAU / 3.0;
                    painter.circle_filled(
                        centre + Vec2::angled(angle) * (radius + RING + 3.0),
                        2.2,
                        theme::GOLD,
                    );
                }
            }
            Activity::Busy => self.closing_ring(actor, fade(theme::TEXT, 0.7)),
            _ => {}
        }
    }

    /// How far a unit is through what it is doing.
    pub(super) fn closing_ring(&self, actor: &Actor, color: Color32) {
        let done = actor.state.progress(self.view.tick) * TAU;
        let arc = self.canvas.arc(
            actor.at,
            actor.form.radius + (RING + 2.5) / self.canvas.camera.zoom,
            TAU / 4.0 - done / 2.0,
            done,
        );
        self.canvas.path(&arc, (1.5, color));
    }

    /// Its creature's monogram, and its number if there is room.
    pub(super) fn letters(&self, actor: &Actor, centre: Pos2, color: Color32) {
        let (radius, monogram) = (self.radius(actor), self.view.monogram(actor));
        // A Chinese or Japanese character is as wide as it is high, and a Latin one less.
        let width =
            |text: &str| text.chars().map(|it| if it.len_utf8() > 2 { 1.0 } else { 0.63 }).sum::<f32>();
        let size = |text: &str| (1.75 * radius / width(text)).min(radius * 1.05).min(26.0).round();
        let numbered = format!("{monogram}{}", ordinal(actor.state.name));
        if let Some(text) = [&numbered, monogram].into_iter().find(|text| size(text) >= LEAST_LETTERS) {
            self.canvas.painter.text(centre, Align2::CENTER_CENTER, text, theme::bold(size(text)), color);
        }
    }

    /// Small text beside a place. It is written after the names, where there is still room.
    pub(super) fn note(&mut self, place: Pos2, clearance: f32, text: String, color: Color32) {
        self.notes.push((self.canvas.at(place), clearance, text, color));
    }
}
