//! Health: a ring round each unit that has been hurt, on which a fresh loss stands out.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Pos2, Rect, Vec2, vec2};
use skirmish_trace::{EventKind, NameMap};

use super::Drawing;
use crate::{
    frame_view::{Actor, FrameView},
    theme::{self, mix},
    widgets::share_of,
};

/// Seconds for which lost health stays in view: it holds for the first half, then drains.
const TRAIL: f32 = 1.2;
/// The widths, in points, of the ring and of the part that was just lost.
pub(super) const RING: f32 = 3.0;
const LOSS: f32 = 7.0;

pub(super) fn health_color(share: f32) -> Color32 {
    let [full, half, low] = [[125, 215, 120], [235, 215, 95], [255, 90, 80]].map(theme::rgb);
    if share > 0.5 { mix(half, full, 4.0 * share - 2.0) } else { mix(low, half, 4.0 * share - 1.0) }
}

impl Drawing<'_> {
    pub(super) fn health(&self) {
        let (trails, mut mesh) = (trails(self.view), Mesh::default());
        for &actor in self.visible.iter().filter(|actor| actor.is_alive()) {
            let (centre, radius, left) = (self.canvas.at(actor.at), self.radius(actor), actor.health_share());
            let had = trails
                .get(&actor.state.name)
                .map_or(left, |lost| (left + lost / actor.creature.health).min(1.0));
            if self.detailed {
                if left < 1.0 {
                    band(&mut mesh, centre, radius, [0.0, left], RING, health_color(left));
                    band(&mut mesh, centre, radius, [had, 1.0], RING, theme::RAISED);
                    band(&mut mesh, centre, radius, [left, had], LOSS, theme::WHITE);
                }
                for (place, color) in afflictions(self.view, actor).enumerate() {
                    let way = Vec2::angled(-2.2 - place as f32 * 6.5 / (radius + 6.0));
                    self.canvas.painter.circle(centre + way * (radius + 6.5), 2.6, color, (0.8, theme::VOID));
                }
            } else if radius >= 3.0 && left < 1.0 {
                let bar = Rect::from_center_size(centre - vec2(0.0, radius + 2.5), vec2(radius * 2.4, 1.5));
                for (share, color) in [(1.0, theme::RAISED), (had, theme::WHITE), (left, health_color(left))]
                {
                    mesh.add_colored_rect(share_of(bar, share), color);
                }
            }
        }
        self.canvas.painter.add(mesh);
    }
}

/// Adds part of a ring outside `radius`, with soft edges. Shares run clockwise from the top.
fn band(mesh: &mut Mesh, centre: Pos2, radius: f32, [from, to]: [f32; 2], width: f32, color: Color32) {
    if to <= from {
        return;
    }
    let steps = ((to - from) * (12.0 + radius / 2.0).min(48.0)).ceil() as u32;
    let layers =
        [(0.0, Color32::TRANSPARENT), (1.0, color), (width, color), (width + 1.0, Color32::TRANSPARENT)];
    mesh.reserve_vertices(layers.len() * (steps as usize + 1));
    mesh.reserve_triangles(6 * steps as usize);
    for step in 0..=steps {
        let way = Vec2::angled(TAU * (from + (to - from) * step as f32 / steps as f32 - 0.25));
        let first = mesh.vertices.len() as u32;
        for (out, color) in layers {
            mesh.colored_vertex(centre + way * (radius + out), color);
        }
        for at in (first..first + 3).filter(|_| step > 0) {
            mesh.indices.extend_from_slice(&[at - 4, at - 3, at, at - 3, at, at + 1]);
        }
    }
}

/// A colour for each status, and one for any wounds.
fn afflictions<'a>(view: &'a FrameView, actor: &'a Actor) -> impl Iterator<Item = Color32> + 'a {
    actor.condition.into_iter().flat_map(|condition| {
        let statuses = condition.statuses.iter().map(|status| view.status_color(status.name));
        statuses.chain((!condition.wounds.is_empty()).then_some(theme::BAD))
    })
}

/// How much recently lost health each unit's ring still shows.
fn trails(view: &FrameView) -> NameMap<f32> {
    let mut trails = NameMap::default();
    for (_, event) in view.recent(TRAIL) {
        let (unit, damage) = match &event.kind {
            EventKind::Hit(hit) => (hit.target, hit.damage),
            EventKind::Suffered { unit, damage, .. } => (*unit, *damage),
            _ => continue,
        };
        *trails.entry(unit).or_default() +=
            damage * (2.0 - 2.0 * view.age(event.tick) / TRAIL).clamp(0.0, 1.0);
    }
    trails
}
