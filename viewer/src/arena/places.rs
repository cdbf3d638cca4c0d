//! The place query that the selected unit's choice goes by: its candidates, and its heat map.

use egui::{Color32, Mesh, Pos2, Rect, Vec2};
use skirmish_trace::{Decision, Spot};

use super::{Drawing, Pick};
use crate::{
    frame_view::{Heat, significant, words},
    theme::{self, fade, mix},
};

/// How many of the best candidates have their scores written out.
const MOST_SCORES: usize = 5;
/// With more closed candidates than this, the gates that closed them are not written out.
const MOST_EXCUSES: usize = 6;

/// From the worst to the best: viridis, which reads in order under any colour blindness.
pub(super) fn heat_color(share: f32) -> Color32 {
    const RAMP: [[u8; 3]; 5] = [[68, 30, 104], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
    let along = share.clamp(0.0, 1.0) * 4.0;
    let below = (along as usize).min(3);
    mix(theme::rgb(RAMP[below]), theme::rgb(RAMP[below + 1]), along - below as f32)
}

fn best(spots: &[Spot]) -> f32 {
    spots.iter().filter_map(|spot| spot.score).fold(f32::MIN_POSITIVE, f32::max)
}

impl Heat {
    /// The lowest and the highest score, which are the ends of its colours.
    pub(super) fn range(&self) -> Option<[f32; 2]> {
        let least = self.spots.iter().filter_map(|spot| spot.score).reduce(f32::min)?;
        Some([least, best(&self.spots)])
    }
}

impl Drawing<'_> {
    pub(super) fn heat(&self) {
        let Some((heat, [least, most])) = self.view.heat.as_ref().and_then(|it| Some((it, it.range()?)))
        else {
            return;
        };
        let mut mesh = Mesh::default();
        for (spot, score) in heat.spots.iter().filter_map(|spot| Some((spot, spot.score?))) {
            let share = if most > least { (score - least) / (most - least) } else { 1.0 };
            let cell = Rect::from_center_size(spot.at.into(), Vec2::splat(heat.cell));
            mesh.add_colored_rect(self.canvas.rect(cell), fade(heat_color(share), 0.36 + 0.2 * share));
        }
        self.canvas.painter.add(mesh);
    }

    /// The cell of the heat map at a point of the screen.
    pub(super) fn heat_at(&self, point: Pos2) -> Option<Pick> {
        let (heat, place) =
            (self.view.heat.as_ref()?, self.canvas.camera.to_arena(point, self.canvas.screen));
        let holds = |spot: &&Spot| (Pos2::from(spot.at) - place).abs().max_elem() <= heat.cell / 2.0;
        heat.spots.iter().find(holds).map(|spot| Pick::Place(spot.at))
    }

    pub(super) fn places(&mut self, think: &Decision) {
        let Some(run) = self.view.query() else {
            // A trace of the first release has only the scores.
            let spot = |&[x, y, score]: &[f32; 3]| Spot { at: [x, y], score: Some(score), ..Spot::default() };
            let spots = think.mind.places.iter().filter(|_| self.view.focus.is_none()).map(spot);
            return self.open_places(&spots.collect::<Vec<_>>());
        };
        self.open_places(&run.places);
        let closed: Vec<_> = run.places.iter().filter(|spot| spot.score.is_none()).collect();
        for spot in &closed {
            self.canvas.painter.circle_stroke(
                self.canvas.at(spot.at.into()),
                2.6,
                (1.1, fade(theme::MUTED, 0.8)),
            );
            if let Some(excuse) = spot.gate.or(spot.impossible).filter(|_| closed.len() <= MOST_EXCUSES) {
                self.note(spot.at.into(), 5.0, words(&excuse), theme::MUTED);
            }
        }
        for spot in &run.places {
            let around = Rect::from_center_size(self.canvas.at(spot.at.into()), Vec2::splat(12.0));
            self.targets.push((around, Pick::Place(spot.at)));
        }
        for (at, radius, color) in [(run.at, 8.0, theme::GOOD), (self.view.spot, 11.0, theme::WHITE)] {
            if let Some(at) = at {
                self.canvas.painter.circle_stroke(self.canvas.at(at.into()), radius, (1.8, color));
                self.labels.reserve_body((self.canvas.at(at.into()), radius));
            }
        }
    }

    fn open_places(&mut self, spots: &[Spot]) {
        let mut open: Vec<_> =
            spots.iter().filter_map(|spot| Some((Pos2::from(spot.at), spot.score?))).collect();
        open.sort_by(|a, b| b.1.total_cmp(&a.1));
        let top = best(spots);
        for (rank, (at, score)) in open.into_iter().enumerate() {
            let color = mix(heat_color(score / top), theme::WHITE, 0.15);
            self.canvas.painter.circle(self.canvas.at(at), 3.5, color, (1.0, theme::VOID));
            if rank < MOST_SCORES {
                self.note(
                    at,
                    if rank == 0 { 12.0 } else { 5.0 },
                    significant(score, 2),
                    mix(color, theme::WHITE, 0.5),
                );
            }
        }
    }
}
