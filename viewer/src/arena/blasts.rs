//! Placed attacks: announced, landing and lingering.

use egui::{Color32, Pos2, Rect};
use skirmish_trace::{Attack, Blast, EventKind, Footprint, Name};

use super::{Drawing, Overlay, attacks::AFTERIMAGE};
use crate::{
    frame_view::words,
    theme::{self, fade, mix},
};

/// A blast that was announced for more seconds than this lands with no flash.
const LONGEST_WARNING: f32 = 10.0;
const MOST_BLASTS: usize = 150;
/// With more blasts than this, none is named.
const MOST_NAMED: usize = 12;

impl Drawing<'_> {
    pub(super) fn blasts(&mut self) {
        let view = self.view;
        if !self.shows(Overlay::Blasts) || view.header.attacks.iter().all(|attack| attack.placed.is_none()) {
            return;
        }
        // A thinned frame still lists those that have ended since.
        let present = view.frame.blasts.iter().filter(|blast| view.tick < blast.until);
        let shown = present.filter_map(|blast| {
            let attack = view.header.attack(blast.weapon, blast.attack)?;
            Some((
                blast,
                attack,
                self.blast_outline(blast.attacker, attack, blast.at.into(), blast.facing.to_radians())?,
            ))
        });
        let shown: Vec<_> = shown.take(MOST_BLASTS).collect();
        for (blast, attack, outline) in &shown {
            let color = blast_color(attack);
            let caption = self.blast(blast, outline, color);
            if shown.len() <= MOST_NAMED {
                self.caption(Rect::from_points(outline), caption, mix(color, theme::WHITE, 0.35));
            }
        }
        self.landings();
    }

    /// Draws one, and returns its caption.
    fn blast(&self, blast: &Blast, outline: &[Pos2], color: Color32) -> String {
        let (view, name, rim) = (self.view, words(&blast.attack), self.view.color_of(blast.attacker));
        if view.tick < blast.lands {
            let warning = view.header.seconds(blast.lands.saturating_sub(blast.since).max(1));
            self.filling(outline, blast.at.into(), (view.age(blast.since) / warning).clamp(0.0, 1.0), color);
            self.canvas.polygon(outline, fade(color, 0.05), (2.0, rim));
            return format!("{name} in {:.1} s", -view.age(blast.lands));
        }
        let Rect { min, max } = Rect::from_points(outline);
        let polygons = vec![outline.iter().map(|&place| place.into()).collect()];
        self.canvas.polygon(outline, fade(color, 0.16), (1.2, fade(rim, 0.7)));
        self.canvas
            .hatch(&Footprint { min: min.into(), max: max.into(), polygons }, (1.0, fade(color, 0.35)));
        if blast.until > blast.lands.saturating_add(1) {
            format!("{name} for {:.1} s", -view.age(blast.until))
        } else {
            name
        }
    }

    /// The flashes. They go by the events, because most blasts leave the frames as they land.
    fn landings(&self) {
        let view = self.view;
        let flashes = view.recent(LONGEST_WARNING + AFTERIMAGE).rev().filter_map(|(_, event)| {
            let EventKind::Placed { unit, weapon, attack, at, seconds, .. } = event.kind else { return None };
            let landed = event.tick.saturating_add((seconds * view.header.tick_rate as f32).round() as u32);
            let age = Some(view.age(landed)).filter(|age| (0.0..AFTERIMAGE).contains(age))?;
            let thrower = view.recording.unit_at(view.recording.unit_index(unit)?, event.tick)?;
            let way = Pos2::from(at) - Pos2::from(thrower.at());
            let facing = if way.length() > 0.01 { way.angle() } else { thrower.facing.to_radians() };
            let attack = view.header.attack(weapon, attack)?;
            Some((self.blast_outline(unit, attack, at.into(), facing)?, age, blast_color(attack)))
        });
        for (outline, age, color) in flashes.take(MOST_BLASTS) {
            self.flash(&outline, 1.0 - age / AFTERIMAGE, color);
        }
    }

    /// `None` for one that is not shown.
    fn blast_outline(&self, attacker: Name, attack: &Attack, at: Pos2, facing: f32) -> Option<Vec<Pos2>> {
        let outline = self.canvas.outline(&attack.area, 0.0, at, facing);
        let is_known = || self.perceives(attacker) || self.in_sight(at);
        (self.canvas.view().intersects(Rect::from_points(&outline)) && is_known()).then_some(outline)
    }
}

/// Not the attacker's, which only the rim has: a blast must stand out among the attacker's own blows.
fn blast_color(attack: &Attack) -> Color32 {
    if attack.friendly { theme::GOOD } else { theme::BAD }
}
