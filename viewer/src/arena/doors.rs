//! Doors: closed, open, damaged or broken, each with its name.

use egui::{Color32, Pos2, Rect, Vec2};
use skirmish_trace::{Door, Name};

use super::{Drawing, footprint::extent};
use crate::{
    frame_view::{tenths, words},
    theme::{self, fade, mix},
    widgets,
};

pub(super) const BRASS: Color32 = Color32::from_rgb(205, 170, 110);

impl Drawing<'_> {
    pub(super) fn doors(&mut self) {
        for door in &self.view.header.arena.doors {
            self.door(door);
        }
    }

    fn door(&mut self, door: &Door) {
        let (canvas, index) = (&self.canvas, door.obstacle as usize);
        let obstacle = &self.view.header.arena.obstacles[index];
        let (bounds, soundness) = (extent(&obstacle.bounds), self.view.soundness(index));
        let how = if soundness <= 0.0 {
            canvas.dashed_footprint(&obstacle.bounds, Color32::TRANSPARENT, (1.0, fade(BRASS, 0.3)));
            self.wear(index, BRASS);
            " (broken)".to_owned()
        } else if self.view.is_open(index) {
            canvas.dashed_footprint(&obstacle.bounds, fade(BRASS, 0.06), (1.2, fade(BRASS, 0.8)));
            " (open)".to_owned()
        } else {
            canvas.footprint(&obstacle.bounds, mix(theme::GROUND, BRASS, 0.55), (1.5, BRASS));
            self.wear(index, BRASS);
            if soundness < 1.0 {
                let centre = canvas.at(bounds.center());
                let bar =
                    Rect::from_center_size(centre, Vec2::new(canvas.points(2.0).clamp(16.0, 44.0), 3.5));
                canvas.painter.rect_filled(bar.expand(1.0), 0.0, Color32::BLACK);
                widgets::bar(&canvas.painter, bar, soundness, theme::TEXT);
            }
            // Rounded up, or one that still stands could read 0.
            let health =
                |full: f32| format!(" {}/{}", (full * soundness - 1e-3).ceil().max(1.0), tenths(full));
            obstacle.durability.map(health).unwrap_or_default()
        };
        let room = if soundness < 1.0 { Vec2::X * 0.6 } else { Vec2::ZERO };
        self.caption(bounds.expand2(room), format!("{}{how}", words(&door.name)), BRASS);
    }

    pub(super) fn door_place(&self, name: Name) -> Option<Pos2> {
        let arena = &self.view.header.arena;
        let door = arena.doors.iter().find(|door| door.name == name)?;
        Some(extent(&arena.obstacles[door.obstacle as usize].bounds).center())
    }
}
