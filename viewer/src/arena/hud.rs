//! What is fixed to the screen for the selected unit: the kill streak, and the hit and parry indicators.

use egui::{Align2, Color32, Mesh, Pos2, Vec2, vec2};
use skirmish_trace::{Activity, EventKind};

use super::{Drawing, canvas::flip};
use crate::{
    feedback,
    frame_view::Actor,
    theme::{self, fade},
};

const FLASH: f32 = 0.45;

impl Drawing<'_> {
    pub(super) fn hud(&self) {
        if let Some(actor) = self.selected {
            self.streak(actor);
            self.indicators(actor);
        }
    }

    fn streak(&self, actor: &Actor) {
        let kills = feedback::streak(self.view, actor.state.name);
        if kills > 0 {
            let text = if kills == 1 { "1 kill".to_owned() } else { format!("{kills} kill streak") };
            let corner = self.canvas.screen.right_top() + vec2(-14.0, 48.0);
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
