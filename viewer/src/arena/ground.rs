//! The field itself: floor, pits, walls, cover, concealment, smoke and dropped weapons.

use egui::{Color32, Mesh, Pos2, Rect, StrokeKind, Vec2, vec2};
use skirmish_trace::Concealment;

use super::{
    Drawing, Overlay,
    footprint::{extent, somewhere_in},
};
use crate::{
    noise::Noise,
    theme::{self, fade, mix},
};

const MOST_ITEMS: usize = 500;
const FOLIAGE: Color32 = Color32::from_rgb(120, 170, 150);

fn density(level: Concealment) -> f32 {
    match level {
        Concealment::Clear => 0.0,
        Concealment::Light => 0.4,
        Concealment::Moderate => 0.7,
        Concealment::Heavy => 1.0,
    }
}

impl Drawing<'_> {
    pub(super) fn floor(&self) {
        let (canvas, arena) = (&self.canvas, &self.view.header.arena);
        let field = canvas.rect(self.view.field());
        let floor = if self.eyes.is_some() { mix(theme::VOID, theme::GROUND, 0.3) } else { theme::GROUND };
        canvas.painter.rect_filled(field.intersect(canvas.screen.expand(4.0)), 0.0, floor);
        if self.shows(Overlay::Grid) {
            let step = [1.0, 5.0, 25.0, 125.0, 625.0].into_iter().find(|&step| canvas.points(step) >= 14.0);
            self.grid(step.unwrap_or(f32::INFINITY), fade(theme::WHITE, 0.022));
            self.grid(step.unwrap_or(f32::INFINITY) * 5.0, fade(theme::WHITE, 0.035));
        }
        if self.shows(Overlay::Cells) {
            self.grid(arena.grid_cell, fade(theme::ACCENT, 0.3));
        }
        canvas.painter.rect_stroke(field, 0.0, (1.5, theme::LINE), StrokeKind::Outside);
    }

    pub(super) fn pits_and_zones(&self) {
        let (canvas, arena) = (&self.canvas, &self.view.header.arena);
        for pit in &arena.pits {
            canvas.footprint(pit, Color32::BLACK, (1.5, fade(theme::BAD, 0.55)));
            canvas.hatch(pit, (1.0, fade(theme::BAD, 0.12)));
        }
        for zone in &arena.concealment {
            canvas.footprint(
                &zone.bounds,
                fade(FOLIAGE, 0.17 * density(zone.level)),
                (1.0, fade(FOLIAGE, 0.3)),
            );
        }
    }

    fn grid(&self, step: f32, color: Color32) {
        let seen = self.canvas.view().intersect(self.view.field());
        if !seen.is_positive() || !(4.0..f32::INFINITY).contains(&self.canvas.points(step)) {
            return;
        }
        let lines = |low: f32, high: f32| {
            ((low / step).ceil() as i32..=(high / step) as i32).map(|line| line as f32 * step)
        };
        let upright = lines(seen.min.x, seen.max.x).map(|x| Rect::from_x_y_ranges(x..=x, seen.y_range()));
        let level = lines(seen.min.y, seen.max.y).map(|y| Rect::from_x_y_ranges(seen.x_range(), y..=y));
        let mut mesh = Mesh::default();
        upright
            .chain(level)
            .for_each(|line| mesh.add_colored_rect(self.canvas.rect(line).expand(0.5), color));
        self.canvas.painter.add(mesh);
    }

    pub(super) fn obstacles(&self) {
        let canvas = &self.canvas;
        for (index, obstacle) in self.view.header.arena.obstacles.iter().enumerate() {
            let bounds = extent(&obstacle.bounds);
            if !canvas.view().intersects(bounds) || self.view.door(index).is_some() {
                continue;
            }
            let (footprint, soundness) = (&obstacle.bounds, self.view.soundness(index));
            let color =
                if obstacle.durability.is_some() { Color32::from_rgb(138, 116, 90) } else { theme::WALL };
            if soundness > 0.0 && obstacle.height.is_some() {
                canvas.footprint(footprint, mix(theme::GROUND, color, 0.35), (1.0, color));
                canvas.hatch(footprint, (1.0, fade(color, 0.8)));
            } else if soundness > 0.0 {
                canvas.footprint(footprint, color, (1.0, color));
            }
            self.wear(index, color);
        }
    }

    /// An obstacle's cracks, or its rubble.
    pub(super) fn wear(&self, obstacle: usize, color: Color32) {
        let (soundness, mut noise) = (self.view.soundness(obstacle), Noise::new(obstacle as u64));
        let mut somewhere = || somewhere_in(&self.view.header.arena.obstacles[obstacle].bounds, &mut noise);
        if soundness <= 0.0 {
            return (0..14).for_each(|_| self.canvas.disc(somewhere(), 0.09, fade(color, 0.6)));
        }
        for _ in 0..((1.0 - soundness) * 5.0).ceil() as usize {
            self.canvas.path(&[somewhere(), somewhere(), somewhere()], (1.2, theme::VOID));
        }
    }

    pub(super) fn items(&mut self) {
        let newest_first = self.view.frame.items.iter().rev().map(|item| Pos2::from(item.at));
        for at in newest_first.filter(|&at| self.canvas.shows(at, 1.0) && self.in_sight(at)).take(MOST_ITEMS)
        {
            let (along, aside, steel) = (vec2(0.28, 0.28), vec2(0.05, -0.05), fade(theme::SILVER, 0.7));
            let hilt = at - along * 0.4;
            self.canvas.polygon(&[hilt + aside, at + along, hilt - aside], steel, (0.6, steel));
            self.canvas.line(at - along, hilt, (2.0, super::doors::BRASS));
        }
    }

    pub(super) fn smoke(&self) {
        for cloud in &self.view.frame.clouds {
            let thinning = (-self.view.age(cloud.until)).clamp(0.0, 1.0);
            let color = fade(Color32::from_gray(190), 0.13 * density(cloud.level) * thinning);
            let centre = Pos2::from(cloud.at);
            self.canvas.disc(centre, cloud.radius, color);
            for puff in 0..5 {
                let away = Vec2::angled(puff as f32 * 1.257 + cloud.at[0]) * cloud.radius * 0.42;
                self.canvas.disc(centre + away, cloud.radius * 0.56, fade(color, 0.7));
            }
        }
    }

    /// A bar of a round length, in the corner.
    pub(super) fn scale_bar(&self) {
        let canvas = &self.canvas;
        let lengths = [0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
        let Some(metres) = lengths.into_iter().find(|&metres| canvas.points(metres) >= 40.0) else { return };
        let end = canvas.screen.right_bottom() - vec2(14.0, 12.0);
        let bar = Rect::from_min_max(end - vec2(canvas.points(metres), 2.0), end);
        canvas.painter.rect_filled(bar, 0.0, theme::MUTED);
        let (anchor, text) = (egui::Align2::CENTER_BOTTOM, format!("{metres} m"));
        canvas.painter.text(
            bar.center_top() - vec2(0.0, 2.0),
            anchor,
            text,
            theme::plain(11.0),
            theme::MUTED,
        );
    }
}
