//! The hit inspector for an attack that did no harm: a parry, a block or a miss.

use egui::{Color32, Pos2, Sense, Ui, Vec2, vec2};
use skirmish_trace::{Activity, Area, EventKind, Recording, Tick};

use super::arithmetic::{stage, times};
use crate::{
    arena::{Camera, Canvas},
    frame_view::{Actor, FrameView, percent, tenths, words},
    misses::{self, Whiff},
    theme::{self, fade},
    widgets, written,
};

/// An attack as it met its target, or failed to.
struct Meeting<'a> {
    /// The field just before.
    view: &'a FrameView<'a>,
    tick: Tick,
    attacker: &'a Actor<'a>,
    target: Option<&'a Actor<'a>>,
    attack: &'a skirmish_trace::Attack,
}

pub fn show(ui: &mut Ui, recording: &Recording, index: usize) {
    let (event, whiff) = (&recording.events()[index], misses::whiff(recording, index));
    let (tick, attacker, target, weapon, attack) = match (&event.kind, whiff) {
        (
            &(EventKind::Parried { unit: target, attacker, weapon, attack, .. }
            | EventKind::Guarded { unit: target, attacker, weapon, attack, .. }
            | EventKind::Missed { target, attacker, weapon, attack, .. }
            | EventKind::Obstructed { target, attacker, weapon, attack, .. }),
            _,
        ) => (event.tick, attacker, Some(target), weapon, attack),
        (_, Some(it)) => (it.released, it.attacker, it.target, it.weapon, it.attack),
        _ => return,
    };
    // A catch ends the parry and the swing, so those are read before it. A whiff is judged where it struck.
    let view = &FrameView::new(recording, tick.saturating_sub(whiff.is_none().into()).into(), None);
    let (Some(attacker), Some(attack)) = (view.actor(attacker), view.header.attack(weapon, attack)) else {
        return;
    };
    let meeting = Meeting { view, tick, attacker, target: target.and_then(|name| view.actor(name)), attack };
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let name = words(&format!("{weapon}: {}", attack.name));
        stage(ui, "Attack", name, String::new(), tenths(attack.damage), theme::TEXT);
        match (&event.kind, meeting.target) {
            (&EventKind::Parried { perfect, .. }, Some(target)) => meeting.parry(ui, target, perfect),
            (&EventKind::Guarded { broken, .. }, Some(target)) => meeting.block(ui, target, broken),
            (EventKind::Missed { .. }, _) => {
                let chance = written::hit_chance(view.header, weapon, attack.name).map(percent);
                let odds = chance.map(|chance| format!(" of {chance}")).unwrap_or_default();
                fact(ui, "Roll", format!("it touched, and failed its hit chance{odds}"))
            }
            (EventKind::Obstructed { .. }, _) => {
                fact(ui, "Obstruction", "a wall stood between them".to_owned())
            }
            _ => whiff.into_iter().for_each(|whiff| meeting.whiff(ui, whiff)),
        }
        ui.separator();
        match event.kind {
            EventKind::Guarded { broken: true, .. } => fact(ui, "Result", "the hit goes through".to_owned()),
            _ => stage(ui, "Result", "no damage".to_owned(), times(0.0), "0".to_owned(), theme::ACCENT),
        }
    });
    widgets::heading(ui, "From above");
    meeting.diagram(ui);
}

fn fact(ui: &mut Ui, name: &str, text: String) {
    stage(ui, name, text, String::new(), String::new(), theme::TEXT);
}

/// Degrees between where a unit faces and where another stands.
fn off_facing(from: &Actor, to: &Actor) -> f32 {
    Vec2::angled(from.facing).dot((to.at - from.at).normalized()).clamp(-1.0, 1.0).acos().to_degrees()
}

impl Meeting<'_> {
    fn arc(&self, ui: &mut Ui, defender: &Actor, width: f32) {
        let off = off_facing(defender, self.attacker);
        fact(
            ui,
            "Arc",
            format!("it came from {off:.0}° off the facing; the arc covers {:.0}° each way", width / 2.0),
        );
    }

    fn parry(&self, ui: &mut Ui, defender: &Actor, perfect: bool) {
        let (view, arc) = (self.view, defender.condition.and_then(|it| it.parry));
        let span = defender.state.span.filter(|_| defender.state.activity == Activity::Parrying);
        let window = span.map_or("caught as it opened".to_owned(), |[since, until]| {
            format!(
                "caught {} into {}",
                view.clock(self.tick.saturating_sub(since)),
                view.clock(until - since)
            )
        });
        fact(ui, "Window", window);
        let limit = arc.and_then(|arc| arc.perfect).map(|ticks| format!(" the first {}", view.clock(ticks)));
        let limit = limit.unwrap_or(" its first moments".to_owned());
        fact(ui, "Perfect", format!("{}{limit}", if perfect { "yes, within" } else { "no, after" }));
        arc.into_iter().for_each(|arc| self.arc(ui, defender, arc.angle));
        for event in view.recording.events_in(self.tick..=self.tick) {
            if let EventKind::Stunned { unit, seconds } = event.kind
                && unit == self.attacker.state.name
            {
                fact(ui, "Stagger", format!("{unit} is stunned for {seconds:.2} s"));
            }
        }
    }

    fn block(&self, ui: &mut Ui, defender: &Actor, broken: bool) {
        let Some(condition) = defender.condition else { return };
        condition.guard.into_iter().for_each(|width| self.arc(ui, defender, width));
        if let Some(rate) = condition.guard_stamina {
            let cost = tenths(rate * self.attack.damage);
            stage(ui, "Cost", "stamina for each point of damage".to_owned(), times(rate), cost, theme::TEXT);
        }
        let stamina =
            |tick| self.view.recording.resources_at(defender.index, tick).map_or(0.0, |it| it.stamina);
        let verdict = if broken { "too little, so the guard broke" } else { "enough" };
        let had = format!("had {:.0}: {verdict}", stamina(self.view.tick));
        stage(ui, "Stamina", had, String::new(), format!("{:.0}", stamina(self.tick)), theme::TEXT);
    }

    fn whiff(&self, ui: &mut Ui, whiff: Whiff) {
        let Some(target) = self.target else {
            return fact(ui, "Aim", "at nobody, and nobody was there".to_owned());
        };
        let (name, gap) = (target.state.name, target.at.distance(self.attacker.at) - target.form.radius);
        let off = off_facing(self.attacker, target);
        let reach = match self.attack.area {
            Area::Circle { radius } | Area::Sector { radius, .. } => format!("; it reaches {radius} m"),
            Area::Rect { length, .. } => format!("; it reaches {length} m"),
            Area::Hitbox { .. } | Area::Shot { .. } => String::new(),
        };
        let width = match self.attack.area {
            Area::Sector { angle, .. } => format!("; it covers {:.0}° each way", angle / 2.0),
            Area::Rect { width, .. } => format!("; it is {width} m wide"),
            Area::Circle { .. } | Area::Hitbox { .. } | Area::Shot { .. } => String::new(),
        };
        fact(ui, "Reach", format!("{name} was {gap:.2} m away{reach}"));
        fact(ui, "Angle", format!("{off:.0}° off the swing{width}"));
        if let Some(then) = self.view.recording.unit_at(target.index, whiff.started) {
            let (moved, time) =
                (target.at.distance(then.at().into()), self.view.clock(whiff.released - whiff.started));
            fact(ui, "Wind-up", format!("{name} moved {moved:.2} m in its {time}"));
        }
        if !target.is_alive() {
            fact(ui, "Too late", format!("{name} was out of the fight"));
        } else if target.condition.is_some_and(|it| it.invulnerable) {
            fact(ui, "Untouchable", format!("attacks passed through {name} just then"));
        }
    }

    /// The attack's shape, the two bodies, and the arc that met it.
    fn diagram(&self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 190.0), Sense::hover());
        let (screen, attacker) = (response.rect, self.attacker);
        painter.rect_filled(screen, 6.0, theme::VOID);
        let arc = self.target.and_then(|target| {
            let (radius, angle) = match target.state.activity {
                Activity::Parrying => target.condition?.parry.map(|arc| (arc.radius, arc.angle))?,
                Activity::Guarding => (target.form.radius + 0.5, target.condition?.guard?),
                _ => return None,
            };
            Some((target, radius, angle.to_radians()))
        });
        let places: Vec<Pos2> = [attacker].into_iter().chain(self.target).map(|actor| actor.at).collect();
        let mut bounds = egui::Rect::from_points(&places).expand(2.0);
        if let Some((target, radius, _)) = arc {
            bounds = bounds.union(egui::Rect::from_pos(target.at).expand(radius));
        }
        let canvas = Canvas { painter, camera: Camera::framing(bounds, screen), screen };
        let shape =
            |outline: &[Pos2], color: Color32| canvas.polygon(outline, fade(color, 0.16), (1.2, color));
        if self.attack.placed.is_none() {
            shape(&canvas.outline(&self.attack.area, 0.0, attacker.at, attacker.facing), attacker.color);
        }
        if let Some((target, radius, angle)) = arc {
            shape(&canvas.sector(target.at, radius, target.facing, angle), theme::SILVER);
        }
        for actor in [attacker].into_iter().chain(self.target) {
            canvas.disc(actor.at, actor.form.radius, actor.color);
            canvas.arrow(actor.at, actor.ahead(actor.form.radius), (1.5, theme::VOID));
            let (below, name) = (canvas.at(actor.at - Vec2::Y * actor.form.radius), actor.state.name);
            canvas.painter.text(below, egui::Align2::CENTER_TOP, name, theme::plain(11.0), theme::TEXT);
        }
    }
}
