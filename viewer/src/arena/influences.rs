//! What works on a unit for a while: auras, taunts, invulnerability and healing.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Vec2, vec2};
use skirmish_trace::{EventKind, NameMap};

use super::{Drawing, Overlay};
use crate::{
    frame_view::{Actor, words},
    theme::{self, fade},
};

/// With more auras than this on screen, only the selected unit's are drawn.
const MOST_AURAS: usize = 12;
/// Seconds for which a dose of healing shows.
const MENDING: f32 = 1.0;

impl<'a> Drawing<'a> {
    /// The living on screen, unless they are only dots.
    fn detailed_living(&self) -> impl Iterator<Item = &'a Actor<'a>> {
        self.visible.iter().copied().filter(|actor| self.detailed && actor.is_alive())
    }

    pub(super) fn auras(&mut self) {
        let view = self.view;
        if !self.shows(Overlay::Auras) {
            return;
        }
        let bearers = view.actors.iter().filter(|actor| actor.is_alive());
        let mut auras: Vec<_> = bearers
            .flat_map(|actor| actor.creature.auras.iter().map(move |aura| (actor, aura)))
            .filter(|(actor, aura)| {
                self.canvas.shows(actor.at, aura.radius) && self.perceives(actor.state.name)
            })
            .collect();
        if auras.len() > MOST_AURAS {
            auras.retain(|(actor, _)| self.is_selected(actor));
        }
        for (actor, aura) in auras {
            let color = view.status_color(aura.status);
            self.canvas.disc(actor.at, aura.radius, fade(color, 0.03));
            self.canvas.ring(actor.at, aura.radius, (1.0, fade(color, 0.35)));
            self.note(actor.at - Vec2::Y * aura.radius, 1.0, words(&aura.status), fade(color, 0.8));
        }
    }

    /// An arrow from each taunted unit to its taunter.
    pub(super) fn taunts(&self) {
        for actor in self.detailed_living().filter(|_| self.shows(Overlay::Auras)) {
            let taunter = actor.condition.and_then(|condition| self.view.actor(condition.taunted_by?));
            let Some(taunter) = taunter.filter(|taunter| self.perceives(taunter.state.name)) else {
                continue;
            };
            let tip = taunter.at + (actor.at - taunter.at).normalized() * taunter.form.radius;
            self.canvas.arrow(actor.at, tip, (1.5, fade(theme::BAD, 0.8)));
            self.canvas.painter.circle_stroke(
                self.canvas.at(actor.at),
                self.radius(actor) - 1.0,
                (2.0, theme::BAD),
            );
        }
    }

    /// A hexagon round each unit that attacks pass through.
    pub(super) fn shields(&self) {
        for actor in self.detailed_living().filter(|actor| actor.condition.is_some_and(|it| it.invulnerable))
        {
            let reach = actor.form.radius * 1.2 + 4.0 / self.canvas.camera.zoom;
            let corners: Vec<Pos2> =
                (0..6).map(|corner| actor.at + Vec2::angled(corner as f32 * TAU / 6.0) * reach).collect();
            self.canvas.polygon(&corners, fade(theme::WHITE, 0.3), (1.5, theme::SILVER));
        }
    }

    /// Green chevrons that rise beside each unit that is regaining health.
    pub(super) fn mending(&self) {
        let doses = self.view.recent(MENDING).filter_map(|(_, event)| match event.kind {
            EventKind::Mended { unit, .. } => Some((unit, event.tick)),
            _ => None,
        });
        let latest: NameMap<_> = doses.collect();
        for actor in self.detailed_living() {
            let Some(&tick) = latest.get(&actor.state.name) else { continue };
            let (share, radius) = (self.view.age(tick) / MENDING, self.radius(actor));
            let centre = self.canvas.at(actor.at) + vec2(-radius - 10.0, -radius * 0.4 - 6.0 * share);
            for (width, color) in [(4.5, Color32::BLACK), (2.5, theme::GOOD)] {
                for tip in [centre, centre - vec2(0.0, 5.5)] {
                    let chevron = vec![tip + vec2(-4.0, 4.0), tip, tip + vec2(4.0, 4.0)];
                    self.canvas.painter.line(chevron, (width, fade(color, 1.5 - share)));
                }
            }
        }
    }
}
