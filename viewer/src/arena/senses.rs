//! What units perceive and plan: cones, noise, memory, range bands, target lines and paths.

use std::f32::consts::{PI, TAU};

use egui::{Pos2, Rect, Vec2};
use skirmish_trace::{EventKind, Footprint, Sighting};

use super::{
    Drawing, Overlay,
    footprint::{corners, crossing, extent, ray_length, shadow_corners},
};
use crate::{
    frame_view::{Actor, FrameView},
    theme::{self, fade},
    written,
};

/// With more units than this on screen, only the selected one shows its cones and target.
const MOST_CONES: usize = 40;

/// A vision cone where it stands.
struct Gaze<'a> {
    from: Pos2,
    radius: f32,
    facing: f32,
    width: f32,
    walls: Vec<&'a Footprint>,
}

fn gazes<'a>(view: &'a FrameView, actor: &'a Actor) -> impl Iterator<Item = Gaze<'a>> + 'a {
    actor.creature.vision.iter().map(|cone| {
        let radius = cone.radius * actor.condition.map_or(1.0, |condition| condition.vision);
        let walls =
            view.blinds(actor).filter(|wall| extent(wall).distance_to_pos(actor.at) < radius).collect();
        let (facing, width) = (actor.facing + cone.offset.to_radians(), cone.angle.to_radians());
        Gaze { from: actor.at, radius, facing, width, walls }
    })
}

impl Gaze<'_> {
    fn bearing(&self, place: Pos2) -> f32 {
        ((place - self.from).angle() - self.facing + PI).rem_euclid(TAU) - PI
    }

    fn reach(&self, direction: Vec2) -> f32 {
        self.walls.iter().fold(self.radius, |reach, wall| ray_length(self.from, direction, reach, wall))
    }

    fn holds(&self, place: Pos2) -> bool {
        let offset = place - self.from;
        self.bearing(place).abs() <= self.width / 2.0 && offset.length() <= self.reach(offset.normalized())
    }

    /// The far edge of what is seen. Rays just either side of each corner keep the shadows' edges sharp.
    fn rim(&self, field: Rect) -> Vec<Pos2> {
        let steps = (self.width * 16.0).ceil().clamp(2.0, 101.0);
        let even = (0..=steps as u32).map(|step| self.width * (step as f32 / steps - 0.5));
        let corners =
            self.walls.iter().flat_map(|wall| shadow_corners(wall, self.from)).chain(corners(field));
        let grazing = corners.flat_map(|corner| [-1e-3, 1e-3].map(|aside| self.bearing(corner) + aside));
        let mut bearings: Vec<f32> =
            even.chain(grazing.filter(|angle| angle.abs() < self.width / 2.0)).collect();
        bearings.sort_by(f32::total_cmp);
        let directions = bearings.into_iter().map(|bearing| Vec2::angled(self.facing + bearing));
        directions
            .map(|ray| self.from + ray * self.reach(ray).min(crossing(self.from, ray, field).1.max(0.0)))
            .collect()
    }
}

impl Drawing<'_> {
    /// Whether a place is shown: always, unless the view is through one unit's eyes.
    pub(super) fn in_sight(&self, place: Pos2) -> bool {
        self.eyes.is_none_or(|actor| gazes(self.view, actor).any(|gaze| gaze.holds(place)))
    }

    /// The living units whose senses are drawn under this overlay.
    fn subjects(&self, overlay: Overlay) -> impl Iterator<Item = &Actor<'_>> {
        let everyone = self.eyes.is_none() && self.crowd <= MOST_CONES;
        let others = self.visible.iter().copied().filter(move |actor| everyone && !self.is_selected(actor));
        let shown = self.shows(overlay) || (overlay == Overlay::Cones && self.eyes.is_some());
        others.chain(self.selected).filter(move |actor| shown && actor.is_alive())
    }

    pub(super) fn cones(&self) {
        let crowding = (6.0 / self.crowd.max(6) as f32).sqrt();
        for actor in self.subjects(Overlay::Cones) {
            // To creep past a unit is to keep out of its cone, so the whole of that matters.
            let is_watchful = written::is_slow_to_notice(self.view.header, actor.creature.name);
            // Many full cones would wash the field in mud, so all but the selected unit's glow only near the eyes.
            let (even, glow) = match self.selected {
                _ if self.eyes.is_some() => (0.11, 0.1),
                Some(_) if self.is_selected(actor) => (0.06, 0.12),
                _ if is_watchful => (0.07 * crowding, 0.12 * crowding),
                Some(_) => (0.0, 0.06 * crowding),
                None => (0.012 * crowding, 0.12 * crowding),
            };
            for gaze in gazes(self.view, actor) {
                let mut rim = gaze.rim(self.view.field());
                if even > 0.0 {
                    self.canvas.fan(gaze.from, &rim, |_| fade(actor.color, even));
                }
                let reach = (gaze.radius * if self.is_selected(actor) { 0.7 } else { 0.3 }).clamp(0.01, 12.0);
                let within =
                    |&place: &Pos2| gaze.from.lerp(place, (reach / place.distance(gaze.from)).min(1.0));
                let near: Vec<Pos2> = rim.iter().map(within).collect();
                self.canvas.fan(gaze.from, &near, |place| {
                    fade(actor.color, glow * (1.0 - place.distance(gaze.from) / reach))
                });
                if self.is_selected(actor) || is_watchful {
                    if gaze.width < TAU - 1e-3 {
                        rim.insert(0, gaze.from);
                        rim.push(gaze.from);
                    }
                    // One by one, because a joined line spikes at a shadow's sharp corners.
                    rim.windows(2)
                        .for_each(|edge| self.canvas.line(edge[0], edge[1], (1.0, fade(actor.color, 0.25))));
                }
            }
        }
    }

    pub(super) fn target_lines(&self) {
        for actor in self.subjects(Overlay::Targets) {
            let Some(target) = actor.state.target.and_then(|name| self.view.actor(name)) else { continue };
            if self.perceives(target.state.name) && target.index != actor.index {
                let opacity = if self.is_selected(actor) { 0.85 } else { 0.3 };
                self.canvas.dashed(&[actor.at, target.at], (1.0, fade(actor.color, opacity)));
            }
        }
    }

    pub(super) fn noise(&self) {
        if !self.shows(Overlay::Noise) {
            return;
        }
        if let Some(actor) = self.selected.filter(|actor| actor.is_alive() && actor.creature.hearing > 0.0) {
            self.canvas.dashed_ring(actor.at, actor.creature.hearing, (1.0, fade(theme::GOOD, 0.6)));
        }
        let releases = self
            .view
            .recent(0.6)
            .rev()
            .filter(|(_, event)| matches!(event.kind, EventKind::AttackReleased { .. }));
        for (_, event) in releases.take(MOST_CONES) {
            let name = event.kind.units().0;
            if let Some(actor) = self.view.actor(name).filter(|_| self.perceives(name)) {
                let share = self.view.age(event.tick) / 0.6;
                for ripple in [0.6, 1.0] {
                    self.canvas.ring(
                        actor.at,
                        0.5 + 4.0 * share * ripple,
                        (1.0, fade(theme::GOOD, 0.5 * (1.0 - share))),
                    );
                }
            }
        }
    }

    /// The selected unit's latest think.
    pub(super) fn mind(&mut self) {
        let (Some(actor), Some(think)) = (self.selected.filter(|actor| actor.is_alive()), &self.view.think)
        else {
            return;
        };
        let mind = &think.mind;
        if self.shows(Overlay::Bands) {
            for (radius, name) in mind.bands.into_iter().zip(["close", "mid"]).filter(|band| band.0 > 0.0) {
                self.canvas.dashed_ring(actor.at, radius, (1.0, fade(theme::TEXT, 0.45)));
                self.note(actor.at + Vec2::Y * radius, 1.0, name.to_owned(), theme::MUTED);
            }
        }
        if self.shows(Overlay::Paths)
            && let Some(&goal) = mind.path.last()
        {
            let path: Vec<Pos2> = std::iter::once(actor.at).chain(mind.path.iter().map(Pos2::from)).collect();
            path.windows(2).for_each(|leg| self.canvas.line(leg[0], leg[1], (1.5, fade(theme::WHITE, 0.4))));
            self.canvas.painter.circle_stroke(
                self.canvas.at(goal.into()),
                3.5,
                (1.5, fade(theme::WHITE, 0.7)),
            );
        }
        if self.shows(Overlay::Places) {
            self.places(think);
        }
        if self.eyes.is_some() {
            for heard in &mind.hears {
                self.sighting(heard, "heard".to_owned());
                [0.8, 1.1].into_iter().for_each(|radius| {
                    self.canvas.ring(heard.at.into(), radius, (1.0, fade(theme::GOOD, 0.5)))
                });
            }
            for memory in &mind.remembers {
                self.sighting(memory, format!("{:.1} s ago", self.view.age(memory.tick).max(0.0)));
            }
        }
    }

    fn sighting(&mut self, sighting: &Sighting, how: String) {
        let (at, color) = (Pos2::from(sighting.at), self.view.color_of(sighting.name));
        self.canvas.disc(at, 0.5, fade(color, 0.18));
        self.canvas.dashed_ring(at, 0.5, (1.5, color));
        self.note(at, self.canvas.points(0.6), format!("{}, {how}", sighting.name), color);
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_wall_casts_a_shadow_in_a_cone_that_straddles_the_seam() {
        let wall = &Footprint { min: [15.0, 19.0], max: [16.0, 21.0], polygons: Vec::new() };
        let gaze =
            Gaze { from: pos2(20.0, 20.0), radius: 10.0, facing: PI, width: PI / 2.0, walls: vec![wall] };
        let seen = [(17.0, 20.0), (13.0, 20.0), (13.0, 24.0), (13.0, 16.0), (19.0, 24.0), (9.0, 25.0)];
        assert_eq!(seen.map(|place| gaze.holds(place.into())), [true, false, true, true, false, false]);
        for place in gaze.rim(Rect::from_min_max(Pos2::ZERO, pos2(40.0, 40.0))) {
            let shadowed = gaze.bearing(place).abs() < 0.25f32.atan();
            let error = if shadowed { place.x - 16.0 } else { place.distance(gaze.from) - 10.0 };
            assert!(error.abs() < 1e-3, "{place}");
        }
    }
}
