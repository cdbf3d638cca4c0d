//! The units, their health bars and their names, and the ghost of an earlier run.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};
use skirmish_trace::{Activity, EventKind, Life, NameMap, Posture};

use super::{Drawing, Overlay, canvas::flip};
use crate::{
    frame_view::{Actor, FrameView, words},
    theme::{self, fade, mix},
};

/// Seconds for which lost health stays on the bar: it holds for the first half, then drains.
const TRAIL: f32 = 1.2;
/// With more units than this on screen, only the selected one is named.
const MOST_NAMES: usize = 60;

/// Of the health bar of a unit of this radius, in points.
pub(super) fn bar_width(radius: f32) -> f32 {
    (radius * 1.8).clamp(16.0, 44.0)
}

impl Drawing<'_> {
    /// In screen points. However far out the view is, a unit stays a visible dot.
    pub(super) fn radius(&self, actor: &Actor) -> f32 {
        self.canvas.points(actor.form.radius).max(1.6)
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
                self.radius(actor) + 3.5,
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
            [centre + forward * (radius * 1.5 + 1.0), base + side, base - side],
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
        if radius >= 7.0
            && let Some(initial) = actor.form.name.chars().next()
        {
            let font = theme::bold((radius * 1.05).min(28.0).round());
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                initial.to_uppercase(),
                font,
                fade(theme::VOID, 0.85),
            );
        }
        if actor.condition.is_some_and(|condition| condition.armour > 0.0) {
            painter.circle_stroke(centre, radius + 1.0, (2.0, theme::SILVER));
        }
        match actor.state.activity {
            Activity::Stunned => {
                for star in 0..3 {
                    let angle = self.view.age(0) * 7.0 + star as f32 * TAU / 3.0;
                    painter.circle_filled(centre + Vec2::angled(angle) * (radius + 3.0), 2.2, theme::GOLD);
                }
            }
            Activity::Busy => self.closing_ring(actor, fade(theme::TEXT, 0.7)),
            _ => {}
        }
    }

    /// How far a unit is through what it is doing.
    pub(super) fn closing_ring(&self, actor: &Actor, color: Color32) {
        let done = actor.state.progress(self.view.tick) * TAU;
        let arc = self.canvas.arc(actor.at, actor.form.radius + 0.15, TAU / 4.0 - done / 2.0, done);
        self.canvas.path(&arc, (1.5, color));
    }

    pub(super) fn health_bars(&mut self) {
        let trails = trails(self.view);
        let mut mesh = Mesh::default();
        for &actor in self.visible.iter().filter(|actor| actor.is_alive()) {
            let (centre, radius) = (self.canvas.at(actor.at), self.radius(actor));
            if !self.detailed && (radius < 3.0 || actor.health_share() >= 1.0) {
                continue;
            }
            let size = if self.detailed { vec2(bar_width(radius), 3.5) } else { vec2(radius * 2.4, 1.5) };
            let bar = Rect::from_center_size(centre - vec2(0.0, radius + size.y * 1.7), size);
            let part = |share: f32| bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0));
            let trail = trails.get(&actor.state.name).map_or(0.0, |lost| lost / actor.creature.health);
            mesh.add_colored_rect(bar.expand(1.0), Color32::BLACK);
            mesh.add_colored_rect(bar, theme::RAISED);
            mesh.add_colored_rect(part(actor.health_share() + trail), theme::WHITE);
            mesh.add_colored_rect(part(actor.health_share()), mix(actor.color, theme::VOID, 0.12));
            if !self.detailed {
                continue;
            }
            if self.crowd <= MOST_NAMES {
                self.labels.reserve(bar.union(Rect::from_center_size(centre, Vec2::splat(radius * 1.8))));
            }
            for (place, color) in afflictions(self.view, actor).enumerate() {
                self.canvas.painter.circle(
                    bar.left_top() + vec2(2.5 + 6.5 * place as f32, -5.0),
                    2.6,
                    color,
                    (0.8, theme::VOID),
                );
            }
        }
        self.canvas.painter.add(mesh);
    }

    pub(super) fn names(&mut self) {
        let everyone = self.shows(Overlay::Names) && self.detailed && self.crowd <= MOST_NAMES;
        let others = self
            .visible
            .iter()
            .copied()
            .filter(|actor| everyone && actor.is_alive() && !self.is_selected(actor));
        for actor in self.selected.into_iter().chain(others).collect::<Vec<_>>() {
            let state =
                self.view.recording.state_at(actor.index, self.view.tick).filter(|_| actor.is_alive());
            let state = state.map(|state| format!(" ({})", words(&state))).unwrap_or_default();
            let (name, centre) = (format!("{}{state}", actor.state.name), self.canvas.at(actor.at));
            let (text, font, color) =
                match (self.is_selected(actor), actor.state.option.filter(|_| actor.is_alive())) {
                    (true, Some(option)) => {
                        (format!("{name}: {}", words(&option)), theme::bold(12.0), theme::WHITE)
                    }
                    (true, None) => (name, theme::bold(12.0), theme::WHITE),
                    (false, _) => (name, theme::plain(11.0), mix(actor.color, theme::TEXT, 0.55)),
                };
            let clearance = self.radius(actor) + 4.0;
            if let Some(place) = self.labels.near(&self.canvas.painter, centre, clearance, text, font, color)
            {
                self.targets.push((place, super::Pick::Unit(actor.state.name)));
            }
        }
    }

    /// Where each unit was at this moment of the earlier run, if that is somewhere else.
    pub(super) fn ghosts(&self, ghost: &FrameView) {
        for then in ghost.actors.iter().filter(|then| then.is_alive() && self.canvas.shows(then.at, 1.0)) {
            let now = self.view.actor(then.state.name).filter(|now| now.is_alive());
            if now.is_some_and(|now| now.at.distance(then.at) < 0.05) {
                continue;
            }
            let (centre, radius) = (self.canvas.at(then.at), self.radius(then));
            if !self.detailed {
                self.canvas.painter.circle_filled(centre, radius, fade(theme::GHOST, 0.25));
                continue;
            }
            let stroke = Stroke::new(1.2, fade(theme::GHOST, 0.7));
            self.canvas.painter.circle(centre, radius, fade(then.color, 0.16), stroke);
            self.canvas.line(then.ahead(then.form.radius * 0.4), then.ahead(then.form.radius * 1.4), stroke);
            if let Some(now) = now.filter(|now| self.is_selected(now)) {
                self.canvas.dashed(&[now.at, then.at], stroke);
            }
        }
    }

    /// Small text beside a place. It is written after the names, where there is still room.
    pub(super) fn note(&mut self, place: Pos2, clearance: f32, text: String, color: Color32) {
        self.notes.push((self.canvas.at(place), clearance, text, color));
    }
}

/// A colour for each status, and one for any wounds.
fn afflictions<'a>(view: &'a FrameView, actor: &'a Actor) -> impl Iterator<Item = Color32> + 'a {
    actor.condition.into_iter().flat_map(|condition| {
        let statuses = condition.statuses.iter().map(|status| view.status_color(status.name));
        statuses.chain((!condition.wounds.is_empty()).then_some(theme::BAD))
    })
}

/// How much recently lost health each unit's bar still shows.
fn trails(view: &FrameView) -> NameMap<f32> {
    let mut trails = NameMap::default();
    for (_, event) in view.recent(TRAIL) {
        let (unit, damage) = match &event.kind {
            EventKind::Hit(hit) => (hit.target, hit.damage),
            EventKind::Suffered { unit, damage, .. } => (*unit, *damage),
            _ => continue,
        };
        *trails.entry(unit).or_default() +=
            damage * (2.0 - 2.0 * view.age(event.tick) / TRAIL).clamp(0.0, 1.0);
    }
    trails
}
