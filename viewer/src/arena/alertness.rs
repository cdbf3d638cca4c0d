//! How the alarm spreads: suspicion, and signals.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use skirmish_trace::EventKind;

use super::{Drawing, Overlay};
use crate::{
    frame_view::words,
    theme::{self, fade},
};

/// The radius of the dial of suspicion, in points.
const DIAL: f32 = 7.5;
/// Seconds for which a signal shows.
const SIGNAL: f32 = 2.5;
const MOST_SIGNALS: usize = 8;

impl Drawing<'_> {
    /// A dial beside each suspicious unit, which fills clockwise.
    pub(super) fn suspicion(&mut self) {
        if !self.detailed || !self.shows(Overlay::Suspicion) {
            return;
        }
        let (view, painter) = (self.view, &self.canvas.painter);
        for &actor in self.visible.iter().filter(|actor| actor.is_alive()) {
            let level = view.recording.resources_at(actor.index, view.tick).map_or(0.0, |now| now.suspicion);
            if level <= 0.0 {
                continue;
            }
            let (body, radius) = self.disc(actor);
            let centre = body + vec2(0.7, -0.7) * (radius + DIAL + 2.0);
            let (mark, color) = if level < 1.0 { ("?", theme::GOLD) } else { ("!", theme::BAD) };
            let along = |step: u8| Vec2::angled(TAU * (level.min(1.0) * f32::from(step) / 24.0 - 0.25));
            painter.circle(centre, DIAL - 1.0, theme::VOID, (2.0, theme::RAISED));
            painter.line((0..=24).map(|step| centre + along(step) * DIAL).collect(), (2.2, color));
            painter.text(centre, Align2::CENTER_CENTER, mark, theme::bold(10.5), color);
            self.labels.reserve(Rect::from_center_size(centre, Vec2::splat(2.0 * DIAL)));
        }
    }

    /// Ripples from where each was raised, and a line to the place that it is about.
    pub(super) fn signals(&mut self) {
        if !self.shows(Overlay::Signals) {
            return;
        }
        let view = self.view;
        let raised = view.recent(SIGNAL).rev().filter_map(|(_, event)| match event.kind {
            EventKind::Signal { unit, signal, at } if self.perceives(unit) => {
                Some((view.actor(unit)?, signal, Pos2::from(at), view.age(event.tick) / SIGNAL))
            }
            _ => None,
        });
        for (actor, signal, about, share) in raised.take(MOST_SIGNALS).collect::<Vec<_>>() {
            let (color, edge) = (fade(actor.color, 2.0 * (1.0 - share)), actor.form.radius);
            for ripple in [0.4, 0.7, 1.0] {
                self.canvas.ring(
                    actor.at,
                    edge + (1.0 + 3.0 * share) * ripple,
                    (1.3, fade(color, 1.1 - 0.8 * ripple)),
                );
            }
            if about.distance(actor.at) > edge + 1.0 {
                self.canvas.dashed(&[actor.at, about], (1.3, fade(color, 0.7)));
                self.canvas.dashed_ring(about, 0.9, (1.3, color));
            }
            let around =
                Rect::from_center_size(actor.at, Vec2::splat(2.0 * edge + 70.0 / self.canvas.camera.zoom));
            self.caption(around, format!("“{}!”", words(&signal)), fade(theme::WHITE, 4.0 * (1.0 - share)));
        }
    }
}
