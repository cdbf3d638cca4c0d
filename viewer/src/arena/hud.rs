//! What is fixed to the screen: the score, the kill streak, and the hit and parry indicators.

use egui::{Align2, Color32, Mesh, Pos2, Rect, Vec2, vec2};
use skirmish_trace::{Activity, EventKind, Outcome};

use super::{Drawing, canvas::flip};
use crate::{
    feedback,
    frame_view::{Actor, FrameView},
    theme::{self, fade},
};

const FLASH: f32 = 0.45;

/// How the battle ended, if it has.
pub fn verdict(recording: &skirmish_trace::Recording) -> Option<String> {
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

impl Drawing<'_> {
    pub(super) fn hud(&self) {
        self.score();
        if let Some(actor) = self.selected {
            self.streak(actor);
            self.indicators(actor);
        }
        if self.view.tick == self.view.recording.last_tick()
            && let Some(verdict) = verdict(self.view.recording)
        {
            let winner = self.view.recording.end().and_then(|end| end.winner);
            let color = winner.map_or(theme::TEXT, |team| self.view.team_color(team));
            let painter = &self.canvas.painter;
            let galley = painter.layout_no_wrap(verdict, theme::bold(19.0), color);
            let place =
                Rect::from_center_size(self.canvas.screen.center_top() + vec2(0.0, 34.0), galley.size());
            painter.rect_filled(place.expand2(vec2(16.0, 8.0)), 8.0, fade(theme::VOID, 0.85));
            painter.galley(place.min, galley, color);
        }
    }

    /// Each team's units and health left.
    fn score(&self) {
        let (painter, FrameView { header, actors, .. }) = (&self.canvas.painter, self.view);
        let teams = &header.teams[..header.teams.len().min(8)];
        let corner = self.canvas.screen.min + vec2(10.0, 10.0);
        painter.rect_filled(
            Rect::from_min_size(corner, vec2(150.0, 8.0 + 27.0 * teams.len() as f32)),
            6.0,
            fade(theme::VOID, 0.75),
        );
        for (row, team) in teams.iter().enumerate() {
            let (mut units, mut living, mut health, mut full) = (0, 0, 0.0, f32::MIN_POSITIVE);
            for actor in actors.iter().filter(|actor| actor.team == team.name) {
                (units, full) = (units + 1, full + actor.creature.health);
                if actor.is_alive() {
                    (living, health) = (living + 1, health + actor.state.health);
                }
            }
            let color = self.view.team_color(team.name);
            let bar = Rect::from_min_size(corner + vec2(9.0, 23.0 + 27.0 * row as f32), vec2(132.0, 3.0));
            let count = painter.text(
                bar.right_top() - vec2(0.0, 2.0),
                Align2::RIGHT_BOTTOM,
                format!("{living}/{units}"),
                theme::plain(12.0),
                theme::TEXT,
            );
            let room = painter.with_clip_rect(self.canvas.screen.with_max_x(count.left() - 4.0));
            room.text(
                bar.left_top() - vec2(0.0, 2.0),
                Align2::LEFT_BOTTOM,
                team.name,
                theme::bold(12.0),
                color,
            );
            painter.rect_filled(bar, 1.0, theme::RAISED);
            painter.rect_filled(
                bar.with_max_x(bar.left() + bar.width() * (health / full).clamp(0.0, 1.0)),
                1.0,
                color,
            );
        }
    }

    fn streak(&self, actor: &Actor) {
        let kills = feedback::streak(self.view, actor.state.name);
        if kills > 0 {
            let text = if kills == 1 { "1 kill".to_owned() } else { format!("{kills} kill streak") };
            let corner = self.canvas.screen.right_top() + vec2(-14.0, 46.0);
            self.canvas.painter.text(
                corner,
                Align2::RIGHT_TOP,
                text,
                theme::bold(14.0 + kills.min(6) as f32),
                theme::GOLD,
            );
        }
    }

    fn indicators(&self, actor: &Actor) {
        let (painter, centre) = (&self.canvas.painter, self.canvas.screen.center());
        let brackets = |radius: f32, width: f32, color: Color32| {
            for side in [0.0, std::f32::consts::PI] {
                let arc = (-5..=5).map(|step| centre + Vec2::angled(side + step as f32 * 0.1) * radius);
                painter.line(arc.collect(), (width, color));
            }
        };
        if actor.state.activity == Activity::Parrying {
            brackets(70.0, 2.0, fade(theme::SILVER, 0.6));
        }
        for (_, event) in self.view.recent(FLASH) {
            let left = 1.0 - self.view.age(event.tick) / FLASH;
            match &event.kind {
                EventKind::Hit(hit) if hit.target == actor.state.name && hit.damage > 0.0 => {
                    if let Some(attacker) = self.view.actor(hit.attacker).filter(|other| other.at != actor.at)
                    {
                        self.edge_glow(
                            flip(attacker.at - actor.at).normalized(),
                            fade(theme::BAD, 0.45 * left),
                        );
                    }
                }
                EventKind::Parried { unit, perfect, .. } if *unit == actor.state.name => {
                    brackets(
                        110.0 - 40.0 * left,
                        5.0,
                        fade(if *perfect { theme::GOLD } else { theme::WHITE }, left),
                    );
                }
                _ => {}
            }
        }
    }

    /// Lights the edge of the screen that lies in a direction.
    fn edge_glow(&self, direction: Vec2, color: Color32) {
        let screen = self.canvas.screen;
        let spot: Pos2 = screen.center() + direction * (screen.size() / 2.0 / direction.abs()).min_elem();
        let mut mesh = Mesh::default();
        mesh.colored_vertex(spot, color);
        for step in 0..=24 {
            let round = Vec2::angled(step as f32 * std::f32::consts::TAU / 24.0);
            mesh.colored_vertex(
                spot + direction * round.x * 60.0 + direction.rot90() * round.y * 190.0,
                Color32::TRANSPARENT,
            );
        }
        (1..=24).for_each(|index| mesh.add_triangle(0, index, index + 1));
        self.canvas.painter.add(mesh);
    }
}
