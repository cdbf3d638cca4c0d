//! Each team's units and health left, and how near it is to each of its objectives.

use std::sync::Arc;

use egui::{Align2, Color32, Galley, Rect, text::LayoutJob, vec2};
use skirmish_trace::{Objective, Team};

use super::{Drawing, Overlay};
use crate::{
    frame_view::words,
    theme::{self, fade},
    widgets::share_of,
};

const MOST_TEAMS: usize = 8;
const MOST_OBJECTIVES: usize = 10;
const TEAM_ROW: f32 = 27.0;
/// The width inside the margins, without objectives and with them.
const WIDTHS: [f32; 2] = [132.0, 190.0];
const MARGIN: f32 = 9.0;
/// The room to the right of an objective's text, for its percentage.
const FIGURE: f32 = 34.0;
/// The room under it, for its bar.
const UNDERLINE: f32 = 7.0;

fn objective_color(objective: &Objective) -> Color32 {
    if objective.wins { theme::GOOD } else { theme::BAD }
}

impl Drawing<'_> {
    fn listed_teams(&self) -> impl Iterator<Item = &Team> {
        self.view.header.teams.iter().take(MOST_TEAMS)
    }

    /// Each with its progress and its text.
    fn objectives_of(&self, team: &Team) -> impl Iterator<Item = (&Objective, f32, Arc<Galley>)> {
        let most = if self.shows(Overlay::Objectives) { MOST_OBJECTIVES } else { 0 };
        let objectives = self.view.header.objectives.iter().zip(&self.view.frame.progress).take(most);
        objectives.filter(|(objective, _)| objective.team == team.name).map(|(objective, &progress)| {
            let lead = if objective.wins { "Wins: " } else { "Loses: " };
            let mut job = LayoutJob::simple(
                lead.to_owned(),
                theme::plain(11.0),
                objective_color(objective),
                WIDTHS[1] - FIGURE,
            );
            job.append(
                &words(&objective.text),
                0.0,
                egui::TextFormat::simple(theme::plain(11.0), theme::TEXT),
            );
            job.wrap.max_rows = 3;
            (objective, progress, self.canvas.painter.layout_job(job))
        })
    }

    pub(super) fn scoreboard_place(&self) -> Rect {
        let objectives = self.listed_teams().flat_map(|team| self.objectives_of(team));
        let extra: f32 = objectives.map(|(_, _, text)| text.size().y + UNDERLINE).sum();
        let height = 8.0 + TEAM_ROW * self.listed_teams().count() as f32 + extra;
        let size = vec2(WIDTHS[usize::from(extra > 0.0)] + 2.0 * MARGIN, height);
        Rect::from_min_size(self.canvas.screen.min + vec2(10.0, 10.0), size)
    }

    pub(super) fn scoreboard(&self, place: Rect) {
        let painter = &self.canvas.painter;
        painter.rect_filled(place, 6.0, fade(theme::VOID, 0.88));
        let (across, mut top) = (place.x_range().shrink(MARGIN), place.top());
        for team in self.listed_teams() {
            self.team_row(team, Rect::from_x_y_ranges(across, top + 23.0..=top + 26.0));
            top += TEAM_ROW;
            for (objective, progress, text) in self.objectives_of(team) {
                let row = Rect::from_x_y_ranges(across, top + 4.0..=top + text.size().y + UNDERLINE);
                painter.galley(row.min, text, theme::TEXT);
                // Rounded down, so that only what holds reads 100%.
                let figure = format!("{}%", (progress * 100.0 + 1e-3).floor());
                painter.text(row.right_top(), Align2::RIGHT_TOP, figure, theme::plain(11.0), theme::MUTED);
                self.bar(row.with_min_y(row.bottom() - 2.0), progress, objective_color(objective));
                top = row.bottom();
            }
        }
    }

    /// Of those who have entered so far.
    fn team_row(&self, team: &Team, bar: Rect) {
        let (painter, view) = (&self.canvas.painter, self.view);
        let (mut units, mut full) = (0, f32::MIN_POSITIVE);
        for unit in view.header.units[..view.entered].iter().filter(|unit| unit.team == team.name) {
            (units, full) =
                (units + 1, full + view.header.creature(unit.creature).map_or(0.0, |it| it.health));
        }
        let members = view.actors.iter().filter(|actor| actor.team == team.name && actor.is_alive());
        let (living, health) =
            members.fold((0, 0.0), |(count, sum), actor| (count + 1, sum + actor.state.health));
        let count = if units == 0 { "none yet".to_owned() } else { format!("{living}/{units}") };
        let (lift, color) = (vec2(0.0, 2.0), view.team_color(team.name));
        let count = painter.text(
            bar.right_top() - lift,
            Align2::RIGHT_BOTTOM,
            count,
            theme::plain(12.0),
            theme::TEXT,
        );
        let room = painter.with_clip_rect(self.canvas.screen.with_max_x(count.left() - 4.0));
        room.text(bar.left_top() - lift, Align2::LEFT_BOTTOM, team.name, theme::bold(12.0), color);
        self.bar(bar, health / full, color);
    }

    pub(super) fn bar(&self, place: Rect, share: f32, color: Color32) {
        self.canvas.painter.rect_filled(place, 1.0, theme::RAISED);
        self.canvas.painter.rect_filled(share_of(place, share), 1.0, color);
    }
}
