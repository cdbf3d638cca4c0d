//! Draws a frame from above, one layer at a time.

mod alertness;
mod attacks;
mod blasts;
mod bodies;
mod bursts;
mod canvas;
mod doors;
pub mod footprint;
mod gaze;
mod ghosts;
mod ground;
mod health;
mod hud;
mod influences;
mod labels;
mod landmarks;
mod legend;
mod lens;
mod overlays;
mod places;
mod roles;
mod scoreboard;
mod senses;
mod sight;
mod skids;
mod tags;
mod verdict;

use egui::{Color32, Pos2, Rect};
use skirmish_trace::{Life, Name, Point};

pub use self::{
    canvas::{Camera, Canvas},
    labels::Labels,
    lens::{Lens, action_area},
    overlays::{OVERLAYS, Overlay, OverlayInfo, Overlays},
    scoreboard::scoreboard,
    verdict::verdict,
};
use crate::{
    batch::Boxes,
    frame_view::{Actor, FrameView},
    theme,
};

/// With more living units than this on screen, or with them smaller than this many points a metre, each is a dot.
const MOST_DETAILED: usize = 250;
const LEAST_DETAILED_ZOOM: f32 = 5.0;
const MOST_CAPTIONS: usize = 60;

/// Something in the arena that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Unit(Name),
    /// An index in the recording's events.
    Event(usize),
    /// A candidate of a place query, or a cell of its heat map.
    Place(Point),
}

struct Drawing<'a> {
    canvas: Canvas,
    view: &'a FrameView<'a>,
    overlays: Overlays,
    selected: Option<&'a Actor<'a>>,
    /// The unit through whose eyes the field is seen.
    eyes: Option<&'a Actor<'a>>,
    /// The units on screen.
    visible: Vec<&'a Actor<'a>>,
    /// How many of those are alive.
    crowd: usize,
    detailed: bool,
    labels: Labels,
    notes: Vec<(Pos2, f32, String, Color32)>,
    captions: Vec<(Rect, String, Color32)>,
    targets: Vec<(Rect, Pick)>,
}

/// Draws the frame, and returns what is under the pointer.
pub fn draw(
    canvas: &Canvas,
    view: &FrameView,
    ghost: Option<&FrameView>,
    overlays: Overlays,
    selected: Option<Name>,
    pointer: Option<Pos2>,
) -> Option<Pick> {
    let selected = selected.and_then(|unit| view.actor(unit));
    let mut drawing = Drawing {
        canvas: canvas.clone(),
        view,
        overlays,
        selected,
        eyes: selected.filter(|_| overlays.has(Overlay::Eyes)),
        visible: Vec::new(),
        crowd: 0,
        detailed: false,
        labels: Labels::new(canvas.screen),
        notes: Vec::new(),
        captions: Vec::new(),
        targets: Vec::new(),
    };
    let on_screen =
        |actor: &&Actor| actor.state.life != Life::Escaped && canvas.shows(actor.at, actor.form.radius + 4.0);
    drawing.visible =
        view.actors.iter().filter(on_screen).filter(|actor| drawing.perceives(actor.state.name)).collect();
    drawing.crowd = drawing.visible.iter().filter(|actor| actor.is_alive()).count();
    drawing.detailed = drawing.crowd <= MOST_DETAILED && canvas.camera.zoom >= LEAST_DETAILED_ZOOM;
    if drawing.detailed && overlays.has(Overlay::Shake) {
        drawing.canvas.camera.pan(bursts::shake(view, |place| canvas.shows(place, 0.0)));
    }
    drawing.layers(ghost);
    pointer.and_then(|pointer| drawing.pick(pointer))
}

impl Drawing<'_> {
    fn layers(&mut self, ghost: Option<&FrameView>) {
        let (watchers, ghost) = (self.watchers(), ghost.filter(|_| self.eyes.is_none()));
        for actor in self.visible.iter().filter(|actor| actor.is_alive()) {
            self.labels.reserve_body(self.disc(actor));
        }
        self.floor();
        self.cones(&watchers);
        self.heat();
        self.pits_and_zones();
        self.areas();
        self.routes();
        self.auras();
        self.obstacles();
        self.doors();
        self.fallen();
        self.escaped();
        self.items();
        self.noise();
        self.sight_lines(&watchers);
        self.target_lines();
        self.taunts();
        self.signals();
        self.mind();
        let skids = self.skids();
        self.wakes(&skids);
        if let Some(ghost) = ghost {
            self.ghosts(ghost);
        }
        self.attacks();
        self.blasts();
        self.sight_dots(&watchers);
        self.knockbacks(&skids);
        self.bodies();
        self.health();
        self.shields();
        self.rounds();
        self.smoke();
        self.bursts();
        self.mending();
        self.suspicion();
        self.legend(!watchers.is_empty(), ghost.is_some());
        for (place, text, color) in std::mem::take(&mut self.captions) {
            self.labels.beside(&self.canvas.painter, place, text, theme::bold(11.0), color);
        }
        let mut plates = Boxes::begin(&self.canvas.painter, 3.0, 2 * self.crowd.min(tags::MOST_TAGS));
        self.tags(&mut plates);
        self.numbers(&mut plates);
        self.remarks(&mut plates);
        plates.finish();
        for (anchor, clearance, text, color) in std::mem::take(&mut self.notes) {
            self.labels.near(&self.canvas.painter, anchor, clearance, text, theme::plain(10.5), color);
        }
        self.scale_bar();
        self.hud();
        self.banner();
    }

    /// The name of something that covers an area. It is written before the units' names, where there is room.
    fn caption(&mut self, area: Rect, text: String, color: Color32) {
        if self.canvas.view().intersects(area) && self.captions.len() < MOST_CAPTIONS {
            self.captions.push((self.canvas.rect(area), text, color));
        }
    }

    fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.has(overlay)
    }

    fn is_selected(&self, actor: &Actor) -> bool {
        self.selected.is_some_and(|selected| selected.index == actor.index)
    }

    /// Whether a unit is shown: always, unless the view is through the eyes of one that does not see it.
    fn perceives(&self, unit: Name) -> bool {
        self.eyes.is_none_or(|eyes| {
            eyes.state.name == unit
                || (eyes.is_alive()
                    && self.view.think.as_ref().is_some_and(|think| think.mind.sees.contains(&unit)))
        })
    }

    /// A living body under the pointer, or else a label or a hit, or else a body nearby.
    fn pick(&self, pointer: Pos2) -> Option<Pick> {
        let gap = |actor: &Actor| self.canvas.at(actor.at).distance(pointer) - self.radius(actor);
        let near = self.visible.iter().filter(|actor| gap(actor) < 8.0);
        let nearest = near.min_by(|a, b| b.is_alive().cmp(&a.is_alive()).then(gap(a).total_cmp(&gap(b))));
        // A candidate place is small, and may lie under a tag.
        let marks = self.targets.iter().filter(|(place, _)| place.contains(pointer)).map(|target| target.1);
        let marked = marks.max_by_key(|pick| matches!(pick, Pick::Place(_)));
        let unit = nearest.map(|actor| Pick::Unit(actor.state.name));
        let pick = if nearest.is_some_and(|actor| actor.is_alive() && gap(actor) < 0.0) {
            unit
        } else {
            marked.or(unit).or_else(|| self.heat_at(pointer))
        };
        if let Some(Pick::Unit(unit)) = pick
            && let Some(actor) = self.view.actor(unit)
        {
            let stroke = (1.0, theme::fade(theme::WHITE, 0.6));
            self.canvas.painter.circle_stroke(self.canvas.at(actor.at), self.disc(actor).1 + 2.0, stroke);
        }
        pick
    }
}
