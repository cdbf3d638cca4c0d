//! Blows and defences: shapes that fill and flash, hitboxes, aim, rounds, parry and guard arcs, knockback.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Stroke, Vec2, vec2};
use skirmish_trace::{Activity, Area, Attack, EventKind, HitboxFrame, Life, Tick};

use super::{Canvas, Drawing, Overlay, canvas::turned};
use crate::{
    frame_view::{Actor, tenths},
    theme::{self, fade, mix},
};

/// Seconds for which a blow stays visible once it is over. Most are active for a single tick.
pub(super) const AFTERIMAGE: f32 = 0.18;
const TRACER: f32 = 0.3;
/// The most rounds that are drawn at once.
const MOST_TRAILS: usize = 150;

impl Drawing<'_> {
    pub(super) fn attacks(&mut self) {
        if !self.detailed {
            return;
        }
        for index in 0..self.visible.len() {
            let actor = self.visible[index];
            if actor.is_alive() {
                self.defence(actor);
                if let Some(attack) = self.view.attack_of(actor) {
                    self.attack(actor, attack);
                }
            }
        }
    }

    fn attack(&mut self, actor: &Actor, attack: &Attack) {
        let color = if attack.friendly { theme::GOOD } else { actor.color_as(actor.form.name) };
        let (state, progress) = (actor.state, actor.state.progress(self.view.tick));
        let since = state.span.map_or(self.view.tick, |span| span[0]);
        if let Area::Shot { range, spread, smoke, .. } = attack.area {
            if state.activity == Activity::Windup {
                self.aim(actor, range, spread, smoke.is_some(), color);
            }
            return;
        }
        // Its shape is drawn where it is set down, once it is.
        if attack.placed.is_some() {
            if state.activity == Activity::Windup {
                self.closing_ring(actor, mix(color, theme::WHITE, 0.4));
            }
            return;
        }
        let (stage, flash) = match state.activity {
            Activity::Windup => (0.0, None),
            Activity::Active => (progress, Some(1.0)),
            Activity::Recovery if self.view.age(since) < AFTERIMAGE => {
                (1.0, Some(0.7 - 0.7 * self.view.age(since) / AFTERIMAGE))
            }
            _ => return,
        };
        // A lunge is judged where it starts, so its corridor stays there while the body flies along it.
        let launch = match state.activity {
            Activity::Active if attack.lunge > 0.0 => Some(since),
            Activity::Recovery if attack.lunge > 0.0 => Some(since.saturating_sub(attack.active)),
            _ => None,
        };
        let origin = launch.and_then(|tick| self.place_at(actor, tick.saturating_sub(1))).unwrap_or(actor.at);
        let outline = self.canvas.outline(&attack.area, stage, origin, actor.facing);
        match flash {
            Some(flash) => self.flash(&outline, flash, color),
            None => self.filling(&outline, origin, progress, color),
        }
        if attack.inner_radius > 0.0 {
            self.canvas.ring(origin, attack.inner_radius, (1.5, fade(theme::GOLD, flash.unwrap_or(0.7))));
        }
        if let (Area::Hitbox { frames }, true) = (&attack.area, self.shows(Overlay::Hitboxes))
            && let Some(frame) = frame_at(frames, stage)
        {
            self.vertices(frame, origin, actor);
        }
    }

    /// A blow to come: its shape fills from `origin` outwards.
    pub(super) fn filling(&self, outline: &[Pos2], origin: Pos2, progress: f32, color: Color32) {
        let filled: Vec<Pos2> = outline.iter().map(|&place| origin.lerp(place, progress)).collect();
        self.canvas.polygon(outline, fade(color, 0.07), (1.0, fade(color, 0.6)));
        self.canvas.polygon(&filled, fade(color, 0.28), Stroke::NONE);
    }

    pub(super) fn flash(&self, outline: &[Pos2], strength: f32, color: Color32) {
        let bright = mix(color, theme::WHITE, 0.55);
        self.canvas.polygon(outline, fade(bright, 0.55 * strength), (1.5, fade(bright, strength)));
    }

    fn place_at(&self, actor: &Actor, tick: Tick) -> Option<Pos2> {
        let state = self.view.recording.unit_at(actor.index, tick);
        state.filter(|state| state.life != Life::Waiting).map(|state| state.at().into())
    }

    /// Each vertex of a hitbox, with the way and the strength of its push.
    fn vertices(&mut self, frame: &HitboxFrame, origin: Pos2, actor: &Actor) {
        let strongest =
            frame.vertices.iter().map(|vertex| vertex.magnitude).fold(f32::MIN_POSITIVE, f32::max);
        for vertex in &frame.vertices {
            let outward = (Pos2::from(vertex.at) - Pos2::from(frame.centre)).normalized();
            let push = (Vec2::angled(vertex.direction.to_radians()) * (1.0 - vertex.radial)
                + outward * vertex.radial)
                .normalized();
            let at = origin + turned(vertex.at.into(), actor.facing);
            self.canvas.arrow(
                at,
                at + turned(push, actor.facing) * vertex.magnitude / strongest,
                (1.2, fade(theme::WHITE, 0.8)),
            );
            self.canvas.painter.circle_filled(self.canvas.at(at), 2.5, theme::WHITE);
            if self.is_selected(actor) {
                self.note(at, 3.0, tenths(vertex.damage), theme::TEXT);
            }
        }
    }

    /// The accuracy cone of a shot that is being wound up.
    fn aim(&self, actor: &Actor, range: f32, spread: f32, lobbed: bool, color: Color32) {
        let target = actor.state.target.and_then(|name| self.view.actor(name)).filter(|_| !lobbed);
        let reach = target.map_or(range.min(4.0), |target| target.at.distance(actor.at).min(range));
        let progress = actor.state.progress(self.view.tick);
        let rim = self.canvas.arc(actor.at, reach, actor.facing, spread.to_radians());
        self.canvas.fan(actor.at, &rim, |_| fade(color, 0.05 + 0.12 * progress));
        self.canvas.line(actor.at, actor.ahead(reach * progress), (1.0, fade(color, 0.5)));
    }

    fn defence(&self, actor: &Actor) {
        let (canvas, Some(condition)) = (&self.canvas, actor.condition) else { return };
        if let (Activity::Parrying, Some(parry)) = (actor.state.activity, condition.parry) {
            let outline = canvas.sector(actor.at, parry.radius, actor.facing, parry.angle.to_radians());
            canvas.polygon(&outline, fade(theme::SILVER, 0.16), (1.2, fade(theme::SILVER, 0.8)));
        }
        let raised = actor.state.activity == Activity::Guarding;
        if let Some(angle) = condition.guard.filter(|_| raised || self.shows(Overlay::Guards)) {
            let arc = canvas.arc(actor.at, actor.form.radius + 0.28, actor.facing, angle.to_radians());
            canvas.path(&arc, if raised { (3.5, theme::SILVER) } else { (1.2, fade(theme::SILVER, 0.5)) });
        }
    }

    pub(super) fn rounds(&self) {
        let (canvas, view) = (&self.canvas, self.view);
        let flying = view
            .frame
            .rounds
            .iter()
            .filter(|round| self.perceives(round.attacker) || self.in_sight(round.at.into()));
        for round in flying.take(MOST_TRAILS * 4) {
            let (at, color) = (Pos2::from(round.at), mix(view.color_of(round.attacker), theme::WHITE, 0.5));
            let behind = Pos2::from(round.from) - at;
            canvas.line(at + behind.normalized() * behind.length().min(3.0), at, (1.0, fade(color, 0.3)));
            canvas.line(at + behind.normalized() * behind.length().min(0.7), at, (2.0, color));
        }
        let landed = view.recent(TRACER).rev().filter_map(|(_, event)| match event.kind {
            EventKind::Landed { attacker, weapon, attack, from, to, .. } if self.perceives(attacker) => {
                let flew =
                    matches!(view.header.attack(weapon, attack)?.area, Area::Shot { speed: Some(_), .. });
                Some((attacker, Pos2::from(from), Pos2::from(to), flew, view.age(event.tick)))
            }
            _ => None,
        });
        for (attacker, from, to, flew, age) in landed.take(MOST_TRAILS) {
            let color = fade(mix(view.color_of(attacker), theme::WHITE, 0.5), 1.0 - age / TRACER);
            canvas.line(from, to, (1.3, fade(color, if flew { 0.2 } else { 0.8 })));
            canvas.painter.circle_filled(canvas.at(to), 2.0, color);
        }
    }
}

impl Canvas {
    /// Of an attack's area, at a share of its active time.
    pub fn outline(&self, area: &Area, stage: f32, origin: Pos2, facing: f32) -> Vec<Pos2> {
        let place = |local: Vec2| origin + turned(local, facing);
        match *area {
            Area::Circle { radius } => self.sector(origin, radius, facing, TAU),
            Area::Sector { radius, angle } => self.sector(origin, radius, facing, angle.to_radians()),
            Area::Rect { length, width } => {
                let half = width / 2.0;
                [vec2(0.0, -half), vec2(length, -half), vec2(length, half), vec2(0.0, half)]
                    .map(place)
                    .to_vec()
            }
            Area::Hitbox { ref frames } => frame_at(frames, stage)
                .iter()
                .flat_map(|frame| &frame.vertices)
                .map(|vertex| place(vertex.at.into()))
                .collect(),
            Area::Shot { .. } => Vec::new(),
        }
    }
}

fn frame_at(frames: &[HitboxFrame], stage: f32) -> Option<&HitboxFrame> {
    frames.get((stage * frames.len() as f32) as usize).or(frames.last())
}
