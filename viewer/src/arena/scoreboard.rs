//! The strip above the arena: each team's units and health, its roles, and how near it is to its objectives.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Painter, Rect, TextFormat, text::LayoutJob, text::TextWrapping, vec2};
use skirmish_trace::{Life, Objective, Team};

use super::{Overlay, Overlays, roles, tags::MOST_TAGS};
use crate::{
    frame_view::{Actor, FrameView, words},
    monograms::ordinal,
    theme,
    widgets::bar,
};

const MOST_TEAMS: usize = 8;
/// For each team.
const MOST_OBJECTIVES: usize = 4;
/// A larger team's roles are counted, and a smaller one's are listed.
const MOST_LISTED: usize = 7;
const ROW: f32 = 17.0;
const MARGIN: f32 = 10.0;

struct Scoreboard<'a> {
    painter: &'a Painter,
    view: &'a FrameView<'a>,
    overlays: Overlays,
}

/// Draws it along the top of `screen`, and returns the rest. Its height stays the same throughout a battle.
pub fn scoreboard(painter: &Painter, screen: Rect, view: &FrameView, overlays: Overlays) -> Rect {
    let (board, teams) = (Scoreboard { painter, view, overlays }, &view.header.teams);
    let teams = &teams[..teams.len().min(MOST_TEAMS)];
    let objectives = teams.iter().map(|team| board.objectives_of(team).count()).max().unwrap_or(0);
    let rows = 1 + usize::from(overlays.has(Overlay::Intents)) + objectives;
    let (strip, rest) =
        screen.split_top_bottom_at_y(screen.top() + (ROW * rows as f32 + 9.0).min(screen.height() / 2.0));
    painter.rect_filled(strip, 0.0, theme::PANEL);
    painter.hline(strip.x_range(), strip.bottom() - 0.5, (1.0, theme::LINE));
    let width = strip.width() / teams.len().max(1) as f32;
    for (index, team) in teams.iter().enumerate() {
        let corner = strip.min + vec2(width * index as f32 + MARGIN, 4.0);
        let painter = &painter.with_clip_rect(strip);
        Scoreboard { painter, ..board }
            .team(team, Rect::from_min_size(corner, vec2(width - 2.0 * MARGIN, ROW)));
    }
    rest
}

fn span(job: &mut LayoutJob, text: &str, font: egui::FontId, color: Color32) {
    job.append(text, 0.0, TextFormat::simple(font, color));
}

impl Scoreboard<'_> {
    fn objectives_of(&self, team: &Team) -> impl Iterator<Item = (&Objective, &f32)> {
        let most = if self.overlays.has(Overlay::Objectives) { MOST_OBJECTIVES } else { 0 };
        let objectives = self.view.header.objectives.iter().zip(&self.view.frame.progress);
        objectives.filter(|(objective, _)| objective.team == team.name).take(most)
    }

    fn team(&self, team: &Team, mut row: Rect) {
        let view = self.view;
        let members: Vec<&Actor> = view.actors.iter().filter(|actor| actor.team == team.name).collect();
        // Of those who have entered so far.
        let (mut units, mut full) = (0, f32::MIN_POSITIVE);
        for unit in view.header.units[..view.entered].iter().filter(|unit| unit.team == team.name) {
            (units, full) =
                (units + 1, full + view.header.creature(unit.creature).map_or(0.0, |it| it.health));
        }
        let living = members.iter().filter(|actor| actor.is_alive());
        let (count, health) =
            living.fold((0, 0.0), |(count, sum), actor| (count + 1, sum + actor.state.health));
        let count = if units == 0 { "none yet".to_owned() } else { format!("{count}/{units}") };
        let color = view.team_color(team.name);
        let name = LayoutJob::simple_singleline(team.name.to_string(), theme::bold(12.5), color);
        self.measured(row, name, count, health / full, color);
        if self.overlays.has(Overlay::Intents) {
            row = row.translate(vec2(0.0, ROW));
            self.write(row, self.roles(&members));
        }
        for (objective, &progress) in self.objectives_of(team) {
            row = row.translate(vec2(0.0, ROW));
            let (lead, color) =
                if objective.wins { ("Wins: ", theme::GOOD) } else { ("Loses: ", theme::BAD) };
            let mut job = LayoutJob::default();
            span(&mut job, lead, theme::plain(11.0), color);
            span(&mut job, &words(&objective.text), theme::plain(11.0), theme::TEXT);
            // Rounded down, so that only what holds reads 100%.
            self.measured(row, job, format!("{}%", (progress * 100.0 + 1e-3).floor()), progress, color);
        }
    }

    /// Some words, a figure after them, and a bar in the room that is left.
    fn measured(&self, row: Rect, words: LayoutJob, figure: String, share: f32, color: Color32) {
        let font =
            words.sections.first().map_or(theme::plain(11.0), |it| theme::plain(it.format.font_id.size));
        let figure = self.painter.layout_no_wrap(figure, font, theme::TEXT);
        let end = self.write(row.with_max_x(row.right() - figure.size().x - 7.0), words);
        let place = Align2::LEFT_CENTER.anchor_size((end + 7.0, row.center().y).into(), figure.size());
        self.painter.galley(place.min, figure, theme::TEXT);
        let room =
            row.with_min_x(place.right().max(place.left() + 32.0) + 7.0).shrink2(vec2(0.0, ROW / 2.0 - 2.0));
        if room.width() > 12.0 {
            bar(self.painter, room.with_max_x(room.right().min(room.left() + 150.0)), share, color);
        }
    }

    /// Returns where it ends.
    fn write(&self, row: Rect, mut job: LayoutJob) -> f32 {
        job.wrap = TextWrapping::truncate_at_width(row.width().max(0.0).round());
        let galley = self.painter.layout_job(job);
        let place = Align2::LEFT_CENTER.anchor_size(row.left_center(), galley.size());
        self.painter.galley(place.min, galley, theme::TEXT);
        place.right()
    }

    fn roles(&self, members: &[&Actor]) -> LayoutJob {
        let (mut job, mut groups) = (LayoutJob::default(), BTreeMap::<_, Vec<&Actor>>::new());
        let living: Vec<&Actor> = members.iter().copied().filter(|actor| actor.is_alive()).collect();
        for &actor in living.iter().filter(|_| living.len() <= MOST_TAGS) {
            roles::of(self.view, actor)
                .into_iter()
                .for_each(|role| groups.entry(role).or_default().push(actor));
        }
        let escaped: Vec<_> =
            members.iter().copied().filter(|actor| actor.state.life == Life::Escaped).collect();
        let groups = groups.into_iter().map(|(role, group)| (roles::name(role), roles::color(role), group));
        for (name, color, group) in
            groups.chain([("escaped", theme::MUTED, escaped)]).filter(|it| !it.2.is_empty())
        {
            let letters = |actor: &&Actor| match ordinal(actor.state.name) {
                "" => actor.state.name.to_string(),
                number => format!("{}{number}", self.view.monogram(actor)),
            };
            let who = match members.len() <= MOST_LISTED {
                true => group.iter().map(letters).collect::<Vec<_>>().join(" "),
                false => format!("×{}", group.len()),
            };
            span(&mut job, name, theme::bold(10.5), color);
            span(&mut job, &format!(" {who}    "), theme::plain(10.5), theme::MUTED);
        }
        job
    }
}
