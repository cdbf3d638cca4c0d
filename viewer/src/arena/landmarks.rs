//! What a designer has marked on the ground: named areas and patrol routes.

use egui::{Pos2, Rect, Vec2};

use super::{Drawing, Overlay, footprint::extent};
use crate::{
    frame_view::words,
    theme::{self, fade},
};

/// A leg of a route that is shorter than this many points has no arrow.
const LEAST_ARROWED: f32 = 40.0;

impl Drawing<'_> {
    pub(super) fn areas(&mut self) {
        if !self.shows(Overlay::Areas) {
            return;
        }
        for area in &self.view.header.arena.areas {
            self.canvas.dashed_footprint(
                &area.bounds,
                fade(theme::GOOD, 0.07),
                (1.2, fade(theme::GOOD, 0.7)),
            );
            self.caption(extent(&area.bounds), words(&area.name), theme::GOOD);
        }
    }

    pub(super) fn routes(&mut self) {
        if !self.shows(Overlay::Routes) {
            return;
        }
        let (canvas, color) = (self.canvas.clone(), fade(theme::MUTED, 0.55));
        for route in &self.view.header.arena.routes {
            let stops = route.stops.iter().map(Pos2::from);
            for (from, to) in stops.clone().zip(stops.clone().cycle().skip(1)) {
                canvas.line(from, to, (1.0, fade(color, 0.5)));
                canvas.painter.circle(canvas.at(from), 3.0, theme::GROUND, (1.2, color));
                if canvas.points(from.distance(to)) > LEAST_ARROWED {
                    let tail = from.lerp(to, 0.4);
                    canvas.arrow(
                        tail,
                        tail + (to - from).normalized() * 8.0 / canvas.camera.zoom,
                        (1.5, color),
                    );
                }
            }
            // Patrols start and pause at the stops, so the name goes between two.
            if let [first, second, ..] | [first @ second] = route.stops[..] {
                let place = Pos2::from(first).lerp(second.into(), 0.6);
                let around = Rect::from_center_size(place, Vec2::splat(8.0 / canvas.camera.zoom));
                self.caption(around, words(&route.name), theme::MUTED);
            }
        }
    }
}
