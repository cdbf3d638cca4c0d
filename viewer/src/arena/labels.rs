//! Text in the arena. A label that finds no free place is left out, so a crowd never piles them up.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, vec2};

use crate::theme;

/// The places taken so far. Add the most important labels first.
#[derive(Default)]
pub struct Labels {
    taken: Vec<Rect>,
}

impl Labels {
    /// Keeps labels off something else.
    pub fn reserve(&mut self, place: Rect) {
        self.taken.push(place);
    }

    /// The first of the `centres` at which this much is free.
    fn claim(&mut self, size: Vec2, centres: impl IntoIterator<Item = Pos2>) -> Option<Rect> {
        let mut places = centres.into_iter().map(|centre| Rect::from_center_size(centre, size));
        let place =
            places.find(|place| !self.taken.iter().any(|taken| taken.intersects(place.shrink(0.5))))?;
        self.taken.push(place);
        Some(place)
    }

    /// Writes below something that reaches `clearance` points from `anchor`, or else beside or above it.
    pub fn near(
        &mut self,
        painter: &Painter,
        anchor: Pos2,
        clearance: f32,
        text: String,
        font: FontId,
        color: Color32,
    ) -> Option<Rect> {
        let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        let away = galley.size() / 2.0 + Vec2::splat(clearance);
        let offsets = [vec2(0.0, away.y), vec2(away.x, 0.0), vec2(-away.x, 0.0), vec2(0.0, -away.y - 8.0)];
        self.write(painter, galley, offsets.map(|offset| anchor + offset), color)
    }

    /// Writes against a long side of a box, or else a short one. A door's short sides are in the wall.
    pub fn beside(&mut self, painter: &Painter, area: Rect, text: String, font: FontId, color: Color32) {
        let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        let away = (area.size() + galley.size()) / 2.0 + Vec2::splat(3.0);
        let mut offsets = [vec2(0.0, -away.y), vec2(0.0, away.y), vec2(away.x, 0.0), vec2(-away.x, 0.0)];
        offsets.rotate_left(if area.height() > 1.5 * area.width() { 2 } else { 0 });
        self.write(painter, galley, offsets.map(|offset| area.center() + offset), color);
    }

    /// Writes at `centre`, or else a line or two higher.
    pub fn over(
        &mut self,
        painter: &Painter,
        centre: Pos2,
        text: String,
        font: FontId,
        color: Color32,
    ) -> Option<Rect> {
        let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        self.write(painter, galley, [0.0, 9.0, 18.0, 30.0].map(|rise| centre - vec2(0.0, rise)), color)
    }

    fn write(
        &mut self,
        painter: &Painter,
        galley: Arc<Galley>,
        centres: [Pos2; 4],
        color: Color32,
    ) -> Option<Rect> {
        let place = self.claim(galley.size(), centres)?;
        let shadow = theme::fade(theme::VOID, f32::from(color.a()) / 255.0);
        painter.galley(place.min + Vec2::splat(1.0), galley.clone(), shadow);
        painter.galley(place.min, galley, color);
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_label_takes_the_next_free_place_or_none() {
        let mut labels = Labels::default();
        let mut claim = || labels.claim(vec2(40.0, 10.0), [pos2(0.0, 0.0), pos2(5.0, 5.0), pos2(0.0, 20.0)]);
        let centres = [claim(), claim(), claim()].map(|place| place.map(|place| place.center()));
        assert_eq!(centres, [Some(pos2(0.0, 0.0)), Some(pos2(0.0, 20.0)), None]);
    }
}
