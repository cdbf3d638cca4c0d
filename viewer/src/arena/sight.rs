//! Vision: each unit's cones, how alert it is, and whom it sees.

use egui::{Color32, Mesh, Pos2, Rect};
use skirmish_trace::{EventKind, Name, Tick};

use super::{
    Drawing, Overlay,
    canvas::{length, soft_line},
    gaze::{Gaze, gazes},
};
use crate::{
    frame_view::Actor,
    theme::{self, fade, mix},
};

/// Seconds for which a kept think tells whom a unit sees. One is kept at least once a second.
const FRESH: f32 = 1.7;
/// Points from the eye over which a cone's beam fades: least in a melee, and most for a unit that stands alone.
const BEAM: [f32; 2] = [34.0, 180.0];
/// A fainter fill than this has too few bits to keep its hue.
const LEAST_FILL: f32 = 0.016;
/// Points along an outline from one look at its strength to the next.
const STRIDE: f32 = 30.0;
/// About how many of those are drawn of an outline in a melee.
const USUAL_STRIDES: usize = 24;
/// With more sight lines than this, a unit has one only to the nearest enemy that it sees.
const MOST_LINES: usize = 16;
/// Points. A shorter line would only clutter a melee, where the beams tell as much.
const LEAST_LINE: f32 = 75.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alertness {
    Unaware,
    /// It suspects, hears or remembers an enemy.
    Wary,
    Alert,
}

impl Alertness {
    pub const LEGEND: [(Self, &str); 3] =
        [(Self::Unaware, "unaware"), (Self::Wary, "wary"), (Self::Alert, "sees an enemy")];

    pub fn color(self) -> Color32 {
        match self {
            Self::Unaware => Color32::from_rgb(150, 205, 200),
            Self::Wary => Color32::from_rgb(245, 225, 95),
            Self::Alert => Color32::from_rgb(255, 115, 135),
        }
    }
}

/// How an outline is drawn: the length of its beam in points, and its opacity beyond that.
#[derive(Clone, Copy)]
struct Look {
    color: Color32,
    beam: f32,
    far: f32,
}

/// A unit whose sight is shown.
pub(super) struct Watcher<'a> {
    actor: &'a Actor<'a>,
    gazes: Vec<Gaze<'a>>,
    /// The enemies in its sight.
    sees: Vec<&'a Actor<'a>>,
    alertness: Alertness,
}

impl<'a> Drawing<'a> {
    /// Whether a place is shown: always, unless the view is through one unit's eyes.
    pub(super) fn in_sight(&self, place: Pos2) -> bool {
        self.eyes.is_none_or(|actor| gazes(self.view, actor).any(|gaze| gaze.holds(place)))
    }

    pub(super) fn watchers(&self) -> Vec<Watcher<'a>> {
        let subjects: Vec<_> = self.subjects().collect();
        if subjects.is_empty() {
            return Vec::new();
        }
        let spotted = self.view.recent(FRESH).filter_map(|(_, event)| match event.kind {
            EventKind::Spotted { unit, target } => Some((event.tick, unit, target)),
            _ => None,
        });
        let spotted: Vec<_> = spotted.collect();
        subjects.into_iter().map(|actor| self.watcher(actor, &spotted)).collect()
    }

    /// It sees those in its cones whom its last kept think had in sight, or whom it has spotted since. The cones
    /// alone know nothing of fog, crouching or the time that it takes to notice.
    fn watcher(&self, actor: &'a Actor<'a>, spotted: &[(Tick, Name, Name)]) -> Watcher<'a> {
        let (view, gazes) = (self.view, gazes(self.view, actor).collect::<Vec<_>>());
        let exact = view.think.as_ref().filter(|_| self.is_selected(actor));
        let think = exact.or_else(|| view.recording.decision_at(actor.index, view.tick));
        let think = think.filter(|think| think.tick + view.ticks(FRESH) > view.tick);
        let suspicion = view.recording.resources_at(actor.index, view.tick).map_or(0.0, |now| now.suspicion);
        let since = think.map_or(view.tick, |think| think.tick);
        let later = spotted[spotted.partition_point(|it| it.0 < since)..].iter();
        let spotted: Vec<Name> = later.filter(|it| it.1 == actor.state.name).map(|it| it.2).collect();
        let has_noticed = |other: Name| match think {
            Some(think) => think.mind.sees.contains(&other) || spotted.contains(&other),
            // A script or a player leaves no thinks.
            None => view.tick > 0 && (suspicion == 0.0 || suspicion >= 1.0),
        };
        let enemies = view.actors.iter().filter(|other| other.side != actor.side && other.is_alive());
        let sees: Vec<_> = enemies
            .filter(|other| has_noticed(other.state.name) && gazes.iter().any(|gaze| gaze.holds(other.at)))
            .collect();
        let knows_of_one = think.is_some_and(|think| think.candidates.iter().any(|it| it.priority.is_some()));
        let alertness = match sees.is_empty() {
            false => Alertness::Alert,
            true if knows_of_one || suspicion > 0.0 => Alertness::Wary,
            true => Alertness::Unaware,
        };
        Watcher { actor, gazes, sees, alertness }
    }

    pub(super) fn shows_cones(&self) -> bool {
        self.shows(Overlay::Cones) || self.eyes.is_some()
    }

    /// The fill is the team's colour and the outline is the alertness. Twenty whole outlines would be a tangle, so
    /// each is drawn as a beam from the eye, and beyond that only where it bounds what its side can see.
    pub(super) fn cones(&self, watchers: &[Watcher]) {
        let mut outlines = Mesh::default();
        outlines.reserve_vertices(6 * USUAL_STRIDES * watchers.len());
        outlines.reserve_triangles(4 * USUAL_STRIDES * watchers.len());
        let fighters = watchers.iter().filter(|watcher| watcher.alertness == Alertness::Alert).count();
        for watcher in watchers.iter().filter(|_| self.shows_cones()) {
            let (actor, is_selected) = (watcher.actor, self.is_selected(watcher.actor));
            let allies =
                watchers.iter().filter(|it| it.actor.side == actor.side && it.actor.index != actor.index);
            let allies: Vec<&Gaze> = allies.flat_map(|ally| &ally.gazes).filter(|_| !is_selected).collect();
            // Where a cone ends matters until the fight is on.
            let calm = if is_selected { 1.0 } else { (2.5 / fighters.max(1) as f32).clamp(0.3, 1.0) };
            let strength = if is_selected || self.selected.is_none() { 1.0 } else { 0.55 };
            let fill = if self.eyes.is_some() { 0.13 } else { 0.085 * calm / (1 + allies.len()) as f32 };
            let room = (2.4 * self.elbow_room(actor) - 70.0).clamp(BEAM[0], BEAM[1]);
            let beam = room + self.radius(actor);
            let opacity = if is_selected { 0.9 } else { egui::remap(room, BEAM[0]..=BEAM[1], 0.62..=0.9) };
            let look =
                Look { color: fade(watcher.alertness.color(), opacity * strength), beam, far: 0.7 * calm };
            for gaze in &watcher.gazes {
                let mut rim = gaze.rim(self.view.field());
                if fill * strength >= LEAST_FILL {
                    self.canvas.fan(gaze.from, &rim, |_| fade(actor.color, fill * strength));
                }
                let reach = beam / self.canvas.camera.zoom;
                let within =
                    |&place: &Pos2| gaze.from.lerp(place, (reach / length(place - gaze.from)).min(1.0));
                self.canvas.fan(gaze.from, &rim.iter().map(within).collect::<Vec<_>>(), |place| {
                    fade(actor.color, 0.2 * strength * (1.0 - length(place - gaze.from) / reach))
                });
                if !gaze.is_all_round() {
                    rim.insert(0, gaze.from);
                    rim.push(gaze.from);
                }
                self.outline_cone(&mut outlines, gaze.from, &rim, &allies, look);
            }
        }
        self.canvas.painter.add(outlines);
    }

    fn outline_cone(&self, mesh: &mut Mesh, eye: Pos2, rim: &[Pos2], allies: &[&Gaze], look: Look) {
        let (canvas, shown, Look { color, beam, far }) = (&self.canvas, self.canvas.view(), look);
        let (inside, reach) = (self.view.field().shrink(0.01), (beam / canvas.camera.zoom).powi(2));
        // The ally who saw the last place most likely sees the next.
        let mut seer = 0;
        let mut is_shared = |place: Pos2| {
            let mut order = (seer..allies.len()).chain(0..seer);
            order.find(|&ally| allies[ally].holds(place)).inspect(|&ally| seer = ally).is_some()
        };
        let mut point = |place: Pos2| {
            let nearness = 1.0 - place.distance_sq(eye) / reach;
            let opacity =
                if nearness < far && inside.contains(place) && !is_shared(place) { far } else { nearness };
            (canvas.at(place), if opacity > 0.0 { fade(color, opacity) } else { Color32::TRANSPARENT })
        };
        let mut pen = None;
        for edge in rim.windows(2) {
            if !shown.intersects(Rect::from_two_pos(edge[0], edge[1])) {
                pen = None;
                continue;
            }
            let steps = (canvas.points(length(edge[1] - edge[0])) / STRIDE).round().clamp(1.0, 80.0);
            let mut last = pen.unwrap_or_else(|| point(edge[0]));
            for step in 1..=steps as u32 {
                let next = point(edge[0].lerp(edge[1], step as f32 / steps));
                if last.1.a() > 0 || next.1.a() > 0 {
                    soft_line(mesh, [last, next], 1.3);
                }
                last = next;
            }
            pen = Some(last);
        }
    }

    /// A line that grows brighter from each unit to an enemy that it sees.
    pub(super) fn sight_lines(&self, watchers: &[Watcher]) {
        let few = watchers.iter().map(|watcher| watcher.sees.len()).sum::<usize>() <= MOST_LINES;
        let mut mesh = Mesh::default();
        for Watcher { actor, sees, .. } in watchers.iter().filter(|_| self.shows(Overlay::Sight)) {
            let away = |other: &&&Actor| other.at.distance_sq(actor.at);
            let nearest = sees.iter().min_by(|a, b| away(a).total_cmp(&away(b))).map(|it| it.index);
            for other in
                sees.iter().filter(|other| self.canvas.points(length(other.at - actor.at)) > LEAST_LINE)
            {
                let opacity = match self.selected {
                    Some(_) if self.is_selected(actor) || self.is_selected(other) => 0.5,
                    None if few || nearest == Some(other.index) => 0.4,
                    _ => continue,
                };
                let color = mix(actor.color, theme::WHITE, 0.35);
                let ends = [(actor.at, 0.25), (other.at, 1.0)];
                soft_line(
                    &mut mesh,
                    ends.map(|(at, share)| (self.canvas.at(at), fade(color, opacity * share))),
                    1.0,
                );
            }
        }
        self.canvas.painter.add(mesh);
    }

    /// A dot beside a unit for each enemy that sees it, in that enemy's colour and on its side.
    pub(super) fn sight_dots(&self, watchers: &[Watcher]) {
        let mut dots: Vec<Pos2> = Vec::new();
        for Watcher { actor, sees, .. } in
            watchers.iter().filter(|_| self.shows(Overlay::Sight) && self.detailed)
        {
            for other in sees {
                let (centre, out) = (self.canvas.at(other.at), self.radius(other) + 7.0);
                let toward = self.canvas.at(actor.at) - centre;
                let dot = centre + toward * (out / length(toward));
                // Those who stand together share one, and one that is face to face needs none.
                if length(toward) > 2.0 * out + self.radius(actor)
                    && dots.iter().all(|it| it.distance_sq(dot) > 64.0)
                {
                    self.canvas.painter.circle_filled(dot, 2.2, mix(actor.color, theme::WHITE, 0.2));
                    dots.push(dot);
                }
            }
        }
    }
}
