//! The way that pushed and dashing bodies have really gone, rebounds and all.

use egui::Pos2;
use skirmish_trace::{Activity, EventKind, Life};

use super::Drawing;
use crate::{
    frame_view::Actor,
    theme::{self, fade},
};

/// Seconds for which one shows.
const SKID: f32 = 1.1;
const MOST_SKIDS: usize = 30;
/// A push of fewer points than this has no arrow, and one of fewer metres no figure.
const LEAST_ARROWED: f32 = 5.0;
const LEAST_MEASURED: f32 = 0.75;

pub(super) struct Skid<'a> {
    actor: &'a Actor<'a>,
    path: Vec<Pos2>,
    pushed: bool,
    opacity: f32,
}

impl<'a> Drawing<'a> {
    pub(super) fn skids(&self) -> Vec<Skid<'a>> {
        let view = self.view;
        let starts = view.recent(SKID).rev().take_while(|_| self.detailed).filter_map(|(_, event)| {
            match &event.kind {
                EventKind::Hit(hit) if hit.knockback > 0.05 => Some((hit.target, event.tick, true)),
                EventKind::Effect { unit, effect, .. } if *effect == "push" || *effect == "pull" => {
                    Some((*unit, event.tick, true))
                }
                EventKind::Dashed { unit } => Some((*unit, event.tick, false)),
                _ => None,
            }
        });
        let seen = starts
            .filter(|start| self.perceives(start.0))
            .filter_map(|(name, tick, pushed)| Some((view.actor(name)?, tick, pushed)));
        let mut skids: Vec<Skid> = Vec::new();
        for (actor, start, pushed) in seen.filter(|skid| self.canvas.shows(skid.0.at, 3.0)).take(MOST_SKIDS) {
            // A later push takes the place of an earlier one.
            if skids.iter().any(|later| later.actor.index == actor.index) {
                continue;
            }
            let ticks = (start.saturating_sub(1)..=view.tick).step_by(view.ticks(0.03).max(1) as usize);
            let mut path: Vec<Pos2> = Vec::new();
            let states = ticks.filter_map(|tick| Some((tick, view.recording.unit_at(actor.index, tick)?)));
            for (tick, state) in states.filter(|(_, state)| state.life != Life::Waiting) {
                path.push(state.at().into());
                if tick > start && !state.pushed && state.activity != Activity::Dashing {
                    break;
                }
            }
            path.dedup();
            skids.push(Skid { actor, path, pushed, opacity: (2.0 - 2.0 * view.age(start) / SKID).min(1.0) });
        }
        skids
    }

    /// A streak as wide as the body, from an empty ring where it stood.
    pub(super) fn wakes(&self, skids: &[Skid]) {
        for Skid { actor, path, pushed, opacity } in skids {
            let width = self.canvas.points(actor.form.radius * 1.6);
            path.windows(2)
                .for_each(|leg| self.canvas.line(leg[0], leg[1], (width, fade(actor.color, 0.2 * opacity))));
            if *pushed && let Some(&first) = path.first() {
                self.canvas.ring(first, actor.form.radius, (1.2, fade(actor.color, 0.6 * opacity)));
            }
        }
    }

    /// An arrow as long as the push, up to the back of the body.
    pub(super) fn knockbacks(&mut self, skids: &[Skid]) {
        for Skid { actor, path, opacity, .. } in
            skids.iter().filter(|skid| skid.pushed && skid.actor.is_alive())
        {
            let [first, .., last] = path[..] else { continue };
            let metres: f32 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            if self.canvas.points(first.distance(last)) < LEAST_ARROWED {
                continue;
            }
            let back = (first - last).normalized() * actor.form.radius;
            self.canvas.arrow(first + back, last + back, (2.5, fade(theme::WHITE, 0.9 * opacity)));
            for share in [0.1, 0.5, 0.9] {
                self.labels.reserve_body((self.canvas.at(first.lerp(last, share) + back), 4.0));
            }
            if metres >= LEAST_MEASURED {
                self.note(
                    first.lerp(last, 0.4) + back,
                    6.0,
                    format!("{metres:.1} m"),
                    fade(theme::WHITE, *opacity),
                );
            }
        }
    }
}
