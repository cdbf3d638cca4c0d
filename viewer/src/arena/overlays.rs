//! The layers that can be switched on and off.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Cones,
    Noise,
    Bands,
    Targets,
    Places,
    Paths,
    Hitboxes,
    Guards,
    Grid,
    Cells,
    Names,
    Numbers,
    Shake,
    Ghost,
    Eyes,
}

/// Each overlay's name on the command line, its label and what it shows.
#[rustfmt::skip]
pub const OVERLAYS: [(Overlay, &str, &str, &str); 15] = [
    (Overlay::Cones, "cones", "Vision cones", "What each unit can see, clipped by walls"),
    (Overlay::Noise, "noise", "Noise", "Ripples from attacks, and how far the selected unit hears"),
    (Overlay::Bands, "bands", "Range bands", "The selected unit's close and mid range"),
    (Overlay::Targets, "targets", "Target lines", "Whom each unit is after"),
    (Overlay::Places, "places", "Flank and cover places", "The places that the selected unit weighed, with their scores"),
    (Overlay::Paths, "paths", "Paths", "The selected unit's way ahead"),
    (Overlay::Hitboxes, "hitboxes", "Hitbox vertices", "Each vertex of a hitbox, with its push"),
    (Overlay::Guards, "guards", "Guard arcs", "The arc that each unit could guard, even when it is lowered"),
    (Overlay::Grid, "grid", "Metre grid", "Lines on the ground, for judging distance"),
    (Overlay::Cells, "cells", "Neighbour grid", "The cells in which the simulation looks for neighbours"),
    (Overlay::Names, "names", "Names", "The units' names, where there is room"),
    (Overlay::Numbers, "numbers", "Damage numbers", "Gold is a crit, and ◆ marks one that was earned by position"),
    (Overlay::Shake, "shake", "Shake on crits", "A small jolt of the view"),
    (Overlay::Ghost, "ghost", "Ghost of the earlier run", "After an edit: where each unit was at this moment before it"),
    (Overlay::Eyes, "eyes", "Through its eyes", "Only what the selected unit sees, hears and remembers"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlays(u16);

impl Default for Overlays {
    fn default() -> Self {
        use Overlay::*;
        let on = [Cones, Targets, Places, Paths, Hitboxes, Grid, Names, Numbers, Shake, Ghost];
        Self(on.into_iter().map(|overlay| 1 << overlay as u16).sum())
    }
}

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.0 & (1 << overlay as u16) != 0
    }

    pub fn set(&mut self, overlay: Overlay, on: bool) {
        self.0 = self.0 & !(1 << overlay as u16) | u16::from(on) << overlay as u16;
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.set(overlay, !self.has(overlay));
    }
}
