//! How a battle ended, and why.

use egui::{Rect, vec2};
use skirmish_trace::{Name, Objective, Outcome, Recording};

use super::Drawing;
use crate::{
    frame_view::{FrameView, words},
    theme::{self, fade},
};

/// How the battle ended, if it has.
pub fn verdict(recording: &Recording) -> Option<String> {
    let end = recording.end()?;
    let result = match (end.outcome, end.winner) {
        (Outcome::Win, Some(winner)) => format!("Victory for {winner}"),
        (Outcome::Win | Outcome::Draw, _) => "A draw".to_owned(),
        (Outcome::Timeout, _) if end.stalemate => "A stalemate".to_owned(),
        (Outcome::Timeout, _) => "Out of time".to_owned(),
        (Outcome::Stopped, _) => "Stopped".to_owned(),
    };
    Some(format!("{result} at {:.1} s", recording.header().seconds(end.tick)))
}

/// Why, given the last frame. A battle with no objectives can end only as its verdict says.
fn reason(view: &FrameView) -> Option<String> {
    let end = view.recording.end().filter(|_| !view.header.objectives.is_empty())?;
    let side = |team: Name| view.header.team(team).map(|team| team.side);
    let met = |wins: bool, verb: &str| {
        let decides = |objective: &Objective| {
            objective.wins == wins
                && end.winner.is_none_or(|winner| (side(winner) == side(objective.team)) == wins)
        };
        let objectives = view.header.objectives.iter().zip(&view.frame.progress);
        let met = objectives.filter(|&(objective, &progress)| progress >= 1.0 && decides(objective));
        let lines: Vec<_> =
            met.map(|(it, _)| format!("{} {verb}: {}", it.team, words(&it.text))).take(3).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    };
    match end.reason?.as_str() {
        "wins" => met(true, "won"),
        "loses" => met(false, "lost"),
        "elimination" if end.winner.is_some() => Some("No enemy is left".to_owned()),
        "elimination" => Some("Nobody is left".to_owned()),
        "time_limit" | "stalemate" => Some("No objective decided it".to_owned()),
        _ => None,
    }
}

impl Drawing<'_> {
    /// The verdict, at the top.
    pub(super) fn banner(&self) {
        let (view, painter, screen) = (self.view, &self.canvas.painter, self.canvas.screen);
        let Some(verdict) = verdict(view.recording).filter(|_| view.tick == view.recording.last_tick())
        else {
            return;
        };
        let winner = view.recording.end().and_then(|end| end.winner);
        let color = winner.map_or(theme::TEXT, |team| view.team_color(team));
        let title = painter.layout_no_wrap(verdict, theme::bold(19.0), color);
        let wrap = title.size().x.max(screen.width() - 70.0);
        let why = reason(view).map(|reason| painter.layout(reason, theme::plain(13.0), theme::TEXT, wrap));
        let below = why.as_ref().map_or(vec2(0.0, 0.0), |why| why.size() + vec2(0.0, 2.0));
        let size = vec2(title.size().x.max(below.x), title.size().y + below.y);
        let left = screen.center().x - size.x / 2.0;
        let place = Rect::from_min_size((left, screen.top() + 22.0).into(), size);
        painter.rect_filled(place.expand2(vec2(16.0, 8.0)), 8.0, fade(theme::VOID, 0.85));
        painter.galley(place.center_top() - vec2(title.size().x / 2.0, 0.0), title, color);
        if let Some(why) = why {
            painter.galley(place.center_bottom() - why.size() * vec2(0.5, 1.0), why, theme::TEXT);
        }
    }
}
