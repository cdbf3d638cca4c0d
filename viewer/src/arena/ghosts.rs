//! The run before the last edit, drawn over the present one.

use egui::Pos2;
use skirmish_trace::Life;

use super::Drawing;
use crate::{
    frame_view::{Actor, FrameView, words},
    theme::{self, fade},
};

/// Metres within which a ghost is where its unit is.
const SAME_PLACE: f32 = 0.15;
/// With more ghosts than this, only the selected unit's has a thread and a note.
const MOST_NOTED: usize = 12;

impl Drawing<'_> {
    /// Where each unit was at this moment of the earlier run, if that is somewhere else.
    pub(super) fn ghosts(&mut self, ghost: &FrameView) {
        let view = self.view;
        let pairs = ghost.actors.iter().filter(|then| self.canvas.shows(then.at, 1.0));
        let pairs = pairs.map(|then| (then, view.actor(then.state.name).filter(|now| now.is_alive())));
        let differs = |(then, now): &(&Actor, Option<&Actor>)| match now {
            Some(now) => !then.is_alive() || now.at.distance(then.at) > SAME_PLACE,
            None => then.is_alive(),
        };
        let pairs: Vec<_> = pairs.filter(differs).collect();
        for &(then, now) in &pairs {
            if !self.detailed {
                self.canvas.painter.circle_filled(
                    self.canvas.at(then.at),
                    self.radius(then),
                    fade(theme::GHOST, 0.25),
                );
                continue;
            }
            if pairs.len() <= MOST_NOTED || now.is_some_and(|now| self.is_selected(now)) {
                self.tell_ghost(then, now);
            }
            self.ghost_body(then);
        }
    }

    fn ghost_body(&mut self, then: &Actor) {
        let (centre, radius) = (self.canvas.at(then.at), self.radius(then));
        let opacity = if then.is_alive() { 1.0 } else { 0.5 };
        let (color, fill) =
            (fade(theme::GHOST, opacity), theme::mix(theme::GROUND, theme::GHOST, 0.2 * opacity));
        self.canvas.painter.circle(centre, radius, fill, (1.6, color));
        if then.is_alive() {
            self.canvas.line(then.ahead(then.form.radius), then.ahead(then.form.radius * 1.5), (2.0, color));
        }
        self.letters(then, centre, color);
        self.labels.reserve_body((centre, radius));
    }

    /// A thread to its unit, and a note of what was different.
    fn tell_ghost(&mut self, then: &Actor, now: Option<&Actor>) {
        let ends: Vec<Pos2> = now.iter().map(|now| now.at).chain([then.at]).collect();
        self.canvas.dashed(&ends, (1.2, fade(theme::GHOST, 0.55)));
        let was = match (then.state.life, now) {
            (Life::Dead, _) => Some("dead".to_owned()),
            (Life::Escaped, _) => Some("escaped".to_owned()),
            (_, None) => Some("alive".to_owned()),
            (_, Some(now)) => {
                then.state.option.filter(|&was| now.state.option != Some(was)).map(|it| words(&it))
            }
        };
        if let Some(was) = was {
            self.note(then.at, self.radius(then) + 2.0, format!("before: {was}"), theme::GHOST);
        }
    }
}
