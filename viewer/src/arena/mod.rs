//! Draws a frame from above, one layer at a time.

mod attacks;
mod bodies;
mod bursts;
mod canvas;
pub mod footprint;
mod ground;
mod hud;
mod labels;
mod lens;
mod overlays;
mod places;
mod senses;

use egui::{Color32, Pos2, Rect};
use skirmish_trace::{Life, Name};

use self::labels::Labels;
pub use self::{
    canvas::{Camera, Canvas},
    hud::verdict,
    lens::{Lens, action_area},
    overlays::{OVERLAYS, Overlay, OverlayInfo, Overlays},
};
use crate::{
    frame_view::{Actor, FrameView},
    theme,
};

/// With more units than this on screen, or with them smaller than this many points a metre, each is a dot.
const MOST_DETAILED: usize = 250;
const LEAST_DETAILED_ZOOM: f32 = 5.0;

/// Something in the arena that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Unit(usize),
    /// An index in the recording's events.
    Event(usize),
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
    detailed: bool,
    labels: Labels,
    notes: Vec<(Pos2, f32, String, Color32)>,
    targets: Vec<(Rect, Pick)>,
}

/// Draws the frame, and returns what is under the pointer.
pub fn draw(
    canvas: &Canvas,
    view: &FrameView,
    ghost: Option<&FrameView>,
    overlays: Overlays,
    selected: Option<usize>,
    pointer: Option<Pos2>,
) -> Option<Pick> {
    let selected = selected.and_then(|unit| view.actors.get(unit));
    let mut drawing = Drawing {
        canvas: canvas.clone(),
        view,
        overlays,
        selected,
        eyes: selected.filter(|_| overlays.has(Overlay::Eyes)),
        visible: Vec::new(),
        detailed: false,
        labels: Labels::default(),
        notes: Vec::new(),
        targets: Vec::new(),
    };
    let on_screen =
        |actor: &&Actor| actor.state.life != Life::Escaped && canvas.shows(actor.at, actor.form.radius + 4.0);
    drawing.visible =
        view.actors.iter().filter(on_screen).filter(|actor| drawing.perceives(actor.state.name)).collect();
    drawing.detailed = drawing.visible.len() <= MOST_DETAILED && canvas.camera.zoom >= LEAST_DETAILED_ZOOM;
    if drawing.detailed && overlays.has(Overlay::Shake) {
        drawing.canvas.camera.pan(bursts::shake(view, |place| canvas.shows(place, 0.0)));
    }
    drawing.layers(ghost);
    pointer.and_then(|pointer| drawing.pick(pointer))
}

impl Drawing<'_> {
    fn layers(&mut self, ghost: Option<&FrameView>) {
        self.floor();
        self.cones();
        self.pits_and_zones();
        self.obstacles();
        self.fallen();
        self.items();
        self.noise();
        self.target_lines();
        self.mind();
        self.skids();
        if let Some(ghost) = ghost.filter(|_| self.eyes.is_none()) {
            self.ghosts(ghost);
        }
        self.attacks();
        self.bodies();
        self.rounds();
        self.smoke();
        self.bursts();
        self.health_bars();
        self.numbers();
        self.names();
        self.remarks();
        for (anchor, clearance, text, color) in std::mem::take(&mut self.notes) {
            self.labels.near(&self.canvas.painter, anchor, clearance, text, theme::plain(10.5), color);
        }
        self.scale_bar();
        self.hud();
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
        let marked = self.targets.iter().rfind(|(place, _)| place.contains(pointer)).map(|target| target.1);
        let unit = nearest.map(|actor| Pick::Unit(actor.index));
        let pick = if nearest.is_some_and(|actor| actor.is_alive() && gap(actor) < 0.0) {
            unit
        } else {
            marked.or(unit)
        };
        if let Some(Pick::Unit(index)) = pick {
            let actor = &self.view.actors[index];
            let stroke = (1.0, theme::fade(theme::WHITE, 0.6));
            self.canvas.painter.circle_stroke(self.canvas.at(actor.at), self.radius(actor) + 3.5, stroke);
        }
        pick
    }
}
