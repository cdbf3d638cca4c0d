//! The layers that can be switched on and off.

pub struct OverlayInfo {
    pub overlay: Overlay,
    /// For `--show` and `--hide`.
    pub name: &'static str,
    on_at_first: bool,
    /// Its entry in the menu.
    pub label: &'static str,
    pub help: &'static str,
}

macro_rules! overlays {
    ($($overlay:ident: $name:literal, $on_at_first:ident, $label:literal, $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Overlay {
            $($overlay,)*
        }

        pub const OVERLAYS: &[OverlayInfo] = &[$(
            OverlayInfo { overlay: Overlay::$overlay, name: $name, on_at_first: $on_at_first, label: $label, help: $help },
        )*];
    };
}

const ON: bool = true;
const OFF: bool = false;

overlays! {
    Cones: "cones", ON, "Vision cones", "What each unit can see, clipped by walls. The outline's colour is how alert it is";
    Sight: "sight", ON, "Who sees whom", "A dot by a unit for each enemy that sees it, and a line from that enemy";
    Intents: "intents", ON, "Intents and roles", "What each unit has chosen, in the colour of its role in its group";
    Noise: "noise", OFF, "Noise", "Ripples from attacks, and how far the selected unit hears";
    Bands: "bands", OFF, "Range bands", "The selected unit's close and mid range";
    Targets: "targets", ON, "Target lines", "Whom each unit is after";
    Places: "places", ON, "Candidate places", "The places that the selected unit weighed: dots with scores, hollow if closed, and a ring round the answer";
    Heat: "heat", OFF, "Heat map", "How the selected unit's place query would score all the ground round it";
    Paths: "paths", ON, "Paths", "The selected unit's way ahead";
    Hitboxes: "hitboxes", ON, "Hitbox vertices", "Each vertex of a hitbox, with its push";
    Areas: "areas", ON, "Named areas", "The areas that conditions and duties name";
    Routes: "routes", ON, "Patrol routes", "Each route's stops, and the way round";
    Suspicion: "suspicion", ON, "Suspicion", "A ring that fills as a unit comes near to spotting an enemy";
    Signals: "signals", ON, "Signals", "Ripples from a unit that raises a signal, and the place that it is about";
    Blasts: "blasts", ON, "Blasts", "Placed attacks: they fill until they land, and are hatched while they last";
    Auras: "auras", ON, "Auras and taunts", "How far each aura reaches, and an arrow from each taunted unit to its taunter";
    Objectives: "objectives", ON, "Objectives", "How each team wins and loses, and how near it is";
    Guards: "guards", OFF, "Guard arcs", "The arc that each unit could guard, even when it is lowered";
    Grid: "grid", ON, "Metre grid", "Lines on the ground, for judging distance";
    Cells: "cells", OFF, "Neighbour grid", "The cells in which the simulation looks for neighbours";
    Names: "names", ON, "Names", "The units' names, where there is room";
    Numbers: "numbers", ON, "Damage numbers", "Gold is a crit, and ◆ marks one that was earned by position";
    Shake: "shake", ON, "Shake on crits", "A small jolt of the view";
    Ghost: "ghost", ON, "Ghost of the earlier run", "After an edit: where each unit was at this moment before it";
    Eyes: "eyes", OFF, "Through its eyes", "Only what the selected unit sees, hears and remembers";
}

/// Which are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlays([bool; OVERLAYS.len()]);

impl Default for Overlays {
    fn default() -> Self {
        Self(std::array::from_fn(|index| OVERLAYS[index].on_at_first))
    }
}

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.0[overlay as usize]
    }

    pub fn set(&mut self, overlay: Overlay, on: bool) {
        self.0[overlay as usize] = on;
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.set(overlay, !self.has(overlay));
    }
}
