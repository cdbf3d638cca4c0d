//! What units hear, remember and plan: noise, memory, range bands, target lines and paths.

use egui::{Pos2, Vec2};
use skirmish_trace::{EventKind, Sighting};

use super::{Drawing, Overlay};
use crate::{
    frame_view::Actor,
    theme::{self, fade},
};

/// With more units than this on screen, only the selected one shows its cones and target.
const MOST_CONES: usize = 40;

impl<'a> Drawing<'a> {
    /// The living units whose senses are drawn.
    pub(super) fn subjects(&self) -> impl Iterator<Item = &'a Actor<'a>> {
        let everyone = self.eyes.is_none() && self.crowd <= MOST_CONES;
        let others = self.visible.iter().copied().filter(move |actor| everyone && !self.is_selected(actor));
        others.chain(self.selected).filter(|actor| actor.is_alive())
    }

    pub(super) fn target_lines(&self) {
        for actor in self.subjects().filter(|_| self.shows(Overlay::Targets)) {
            let Some(target) = actor.state.target.and_then(|name| self.view.actor(name)) else { continue };
            if self.perceives(target.state.name) && target.index != actor.index {
                let opacity =
                    if self.is_selected(actor) { 0.9 } else { (4.0 / self.crowd as f32).clamp(0.2, 0.4) };
                self.canvas.dashed(&[actor.at, target.at], (1.3, fade(actor.color, opacity)));
            }
        }
    }

    pub(super) fn noise(&self) {
        if !self.shows(Overlay::Noise) {
            return;
        }
        if let Some(actor) = self.selected.filter(|actor| actor.is_alive() && actor.creature.hearing > 0.0) {
            self.canvas.dashed_ring(actor.at, actor.creature.hearing, (1.0, fade(theme::GOOD, 0.6)));
        }
        let releases = self
            .view
            .recent(0.6)
            .rev()
            .filter(|(_, event)| matches!(event.kind, EventKind::AttackReleased { .. }));
        for (_, event) in releases.take(MOST_CONES) {
            let name = event.kind.units().0;
            if let Some(actor) = self.view.actor(name).filter(|_| self.perceives(name)) {
                let share = self.view.age(event.tick) / 0.6;
                for ripple in [0.6, 1.0] {
                    self.canvas.ring(
                        actor.at,
                        0.5 + 4.0 * share * ripple,
                        (1.0, fade(theme::GOOD, 0.5 * (1.0 - share))),
                    );
                }
            }
        }
    }

    /// The selected unit's latest think.
    pub(super) fn mind(&mut self) {
        let (Some(actor), Some(think)) = (self.selected.filter(|actor| actor.is_alive()), &self.view.think)
        else {
            return;
        };
        let mind = &think.mind;
        if self.shows(Overlay::Bands) {
            for (radius, name) in mind.bands.into_iter().zip(["close", "mid"]).filter(|band| band.0 > 0.0) {
                self.canvas.dashed_ring(actor.at, radius, (1.0, fade(theme::TEXT, 0.45)));
                self.note(actor.at + Vec2::Y * radius, 1.0, name.to_owned(), theme::MUTED);
            }
        }
        if self.shows(Overlay::Paths)
            && let Some(&goal) = mind.path.last()
        {
            let path: Vec<Pos2> = std::iter::once(actor.at).chain(mind.path.iter().map(Pos2::from)).collect();
            path.windows(2).for_each(|leg| self.canvas.line(leg[0], leg[1], (1.5, fade(theme::WHITE, 0.4))));
            self.canvas.painter.circle_stroke(
                self.canvas.at(goal.into()),
                3.5,
                (1.5, fade(theme::WHITE, 0.7)),
            );
        }
        if self.shows(Overlay::Places) {
            self.places(think);
        }
        if self.eyes.is_some() {
            for heard in &mind.hears {
                self.sighting(heard, "heard".to_owned());
                [0.8, 1.1].into_iter().for_each(|radius| {
                    self.canvas.ring(heard.at.into(), radius, (1.0, fade(theme::GOOD, 0.5)))
                });
            }
            for memory in &mind.remembers {
                self.sighting(memory, format!("{:.1} s ago", self.view.age(memory.tick).max(0.0)));
            }
        }
    }

    fn sighting(&mut self, sighting: &Sighting, how: String) {
        let (at, color) = (Pos2::from(sighting.at), self.view.color_of(sighting.name));
        self.canvas.disc(at, 0.5, fade(color, 0.18));
        self.canvas.dashed_ring(at, 0.5, (1.5, color));
        self.note(at, self.canvas.points(0.6), format!("{}, {how}", sighting.name), color);
    }
}
