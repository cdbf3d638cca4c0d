//! A key to the colours that are on screen, so that a screenshot explains itself.

use egui::{Align2, Color32, Rect, vec2};

use super::{Drawing, health::health_color, places::heat_color, sight::Alertness};
use crate::{
    frame_view::significant,
    theme::{self, fade},
};

enum Key {
    Line(Color32),
    Ring(Color32),
    Dot,
    Ramp,
}

impl Drawing<'_> {
    /// Along the foot of the arena, as far as there is room.
    pub(super) fn legend(&mut self, has_watchers: bool, has_ghost: bool) {
        let mut keys: Vec<(Key, String)> = Vec::new();
        if let Some([least, most]) = self.view.heat.as_ref().and_then(|heat| heat.range()) {
            keys.push((
                Key::Ramp,
                format!("scores from {} to {}", significant(least, 2), significant(most, 2)),
            ));
        }
        let cones = Alertness::LEGEND
            .map(|(it, text)| (has_watchers && self.shows_cones(), Key::Line(it.color()), text));
        let others = [
            (has_watchers && self.shows(super::Overlay::Sight), Key::Dot, "seen from there"),
            (self.detailed, Key::Ring(health_color(1.0)), "health left"),
        ];
        let all =
            [(has_ghost, Key::Ring(theme::GHOST), "the earlier run")].into_iter().chain(cones).chain(others);
        keys.extend(all.filter(|key| key.0).map(|(_, key, text)| (key, text.to_owned())));

        let (painter, screen) = (&self.canvas.painter, self.canvas.screen);
        let (backing, start) = (painter.add(egui::Shape::Noop), screen.left_bottom() + vec2(12.0, -13.0));
        let mut left = start;
        for (key, text) in keys {
            let galley = painter.layout_no_wrap(text, theme::plain(10.5), theme::MUTED);
            let width = if matches!(key, Key::Ramp) { 40.0 } else { 12.0 };
            if left.x + width + galley.size().x > screen.right() - 130.0 {
                break;
            }
            let middle = left + vec2(width / 2.0, 0.0);
            match key {
                Key::Line(color) => drop(painter.hline(left.x..=left.x + width, left.y, (1.8, color))),
                Key::Ring(color) => drop(painter.circle_stroke(middle, 4.0, (1.8, color))),
                Key::Dot => drop(painter.circle_filled(middle, 2.2, theme::TEXT)),
                Key::Ramp => (0..10).for_each(|step| {
                    let x = left.x + 4.0 * step as f32;
                    painter.hline(x..=x + 4.0, left.y, (8.0, heat_color(step as f32 / 9.0)));
                }),
            }
            let place = Align2::LEFT_CENTER.anchor_size(left + vec2(width + 4.0, 0.0), galley.size());
            painter.galley(place.min, galley, theme::MUTED);
            left.x = place.right() + 12.0;
        }
        if left != start {
            let place = Rect::from_two_pos(start, left).expand2(vec2(5.0, 9.0)).with_max_x(left.x - 6.0);
            painter.set(backing, egui::Shape::rect_filled(place, 4.0, fade(theme::VOID, 0.75)));
            self.labels.reserve(place);
        }
    }
}
