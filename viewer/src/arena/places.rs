//! The candidates of the place query that the selected unit's choice goes by.

use egui::{Pos2, vec2};
use skirmish_trace::{Decision, Spot};

use super::Drawing;
use crate::{
    frame_view::words,
    theme::{self, fade, mix},
};

/// With more closed candidates than this, the gates that closed them are not written out.
const MOST_EXCUSES: usize = 12;

impl Drawing<'_> {
    pub(super) fn places(&mut self, think: &Decision) {
        let Some(run) = think.choice().and_then(|choice| think.query(choice)) else {
            // A trace of the first release has only the scores.
            let spot = |&[x, y, score]: &[f32; 3]| Spot { at: [x, y], score: Some(score), ..Spot::default() };
            return self.open_places(&think.mind.places.iter().map(spot).collect::<Vec<_>>());
        };
        self.open_places(&run.places);
        let closed: Vec<_> = run.places.iter().filter(|spot| spot.score.is_none()).collect();
        for spot in &closed {
            let centre = self.canvas.at(spot.at.into());
            for arm in [vec2(3.0, 3.0), vec2(3.0, -3.0)] {
                self.canvas.painter.line_segment([centre - arm, centre + arm], (1.3, fade(theme::BAD, 0.8)));
            }
            if let Some(excuse) = spot.gate.or(spot.impossible).filter(|_| closed.len() <= MOST_EXCUSES) {
                self.note(spot.at.into(), 4.0, words(&excuse), mix(theme::MUTED, theme::BAD, 0.5));
            }
        }
        if let Some(answer) = run.at {
            self.canvas.painter.circle_stroke(self.canvas.at(answer.into()), 8.0, (1.5, theme::GOOD));
        }
    }

    fn open_places(&mut self, spots: &[Spot]) {
        let mut open: Vec<_> =
            spots.iter().filter_map(|spot| Some((Pos2::from(spot.at), spot.score?))).collect();
        open.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (rank, (at, score)) in open.into_iter().enumerate() {
            let (radius, color) =
                if rank == 0 { (4.5, theme::GOOD) } else { (2.5, mix(theme::MUTED, theme::GOOD, 0.3)) };
            self.canvas.painter.circle_filled(self.canvas.at(at), radius, fade(color, 0.8));
            self.note(at, radius + 2.0, format!("{score:.2}"), color);
        }
    }
}
