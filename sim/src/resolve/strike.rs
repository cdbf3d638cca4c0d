//! A sweep as it lies on the ground in one tick, and the bodies that it touches.

use glam::Vec2;

use super::Contact;
use crate::{
    defs::*,
    geometry::{Pose, Shape, deep_enough, polygon},
    ids::UnitId,
    intent::Aim,
    random::{Purpose, derive, mix},
    state::Scene,
    unit::{Body, Swing},
};

pub struct Strike<'a> {
    pub attacker: UnitId,
    pub swing: &'a Swing,
    pub attack: &'a Attack,
    pub pose: Pose,
    /// Where the blow comes from.
    pub origin: Vec2,
    outline: Outline<'a>,
}

enum Outline<'a> {
    Shape(Shape),
    Polygon(&'a HitboxFrame),
}

/// What a sweep does to one body, in the attacker's frame.
struct Blow {
    damage: f32,
    knockback: f32,
    push: Vec2,
}

impl<'a> Strike<'a> {
    pub fn new(scene: Scene<'a>, attacker: UnitId, swing: &'a Swing, sweep: &'a Sweep) -> Self {
        let (pose, unit) = (scene.body(attacker).pose(), scene.unit(attacker));
        let (outline, origin) = match &sweep.area {
            Area::Shape(shape) => (Outline::Shape(*shape), pose.at),
            Area::Hitbox(frames) => {
                let elapsed = (scene.state.tick - unit.since) as usize;
                let frame = elapsed * frames.len() / (unit.until - unit.since).max(1) as usize;
                let frame = &frames[frame.min(frames.len() - 1)];
                (Outline::Polygon(frame), pose.to_world(frame.centre))
            }
        };
        Self { attacker, swing, attack: &scene.defs()[swing.attack], pose, origin, outline }
    }

    /// Whether the sweep overlaps another shape, such as a parry's.
    pub fn overlaps(&self, other: Shape, other_pose: Pose, epsilon: f32) -> bool {
        match self.outline {
            Outline::Shape(shape) => shape.overlaps(self.pose, other, other_pose, epsilon),
            Outline::Polygon(frame) => {
                let corners = frame.vertices.iter().map(|vertex| self.pose.to_world(vertex.at));
                polygon::contains(corners.clone(), other_pose.at)
                    || polygon::sides(corners).any(|(a, b)| other.meets_segment(other_pose, a, b))
            }
        }
    }

    /// Adds a contact, with its squared distance, for each body that the sweep overlaps and can affect.
    pub fn find_contacts(&self, scene: Scene, contacts: &mut Vec<(f32, Contact)>) {
        if self.attack.affects == Affects::Actor {
            return contacts.push((0.0, self.contact(scene, self.attacker, Vec2::ZERO, Vec2::ZERO)));
        }
        if matches!(self.outline, Outline::Shape(shape) if !shape.has_area()) {
            return;
        }
        let extent = scene.book.reach(self.swing.attack).extent + scene.book.widest_body;
        scene.state.grid.within(self.pose.at, extent, |entry, squared| {
            let centre = self.pose.to_local(entry.position);
            let nearest = match self.outline {
                Outline::Shape(shape) => shape.nearest(centre),
                Outline::Polygon(frame) => {
                    polygon::nearest(frame.vertices.iter().map(|vertex| vertex.at), centre)
                }
            };
            let depth = scene.body(entry.unit).radius - centre.distance(nearest);
            if deep_enough(depth, scene.rules().hit_epsilon)
                && scene.affects(self.attack, self.attacker, entry.unit)
            {
                contacts.push((squared, self.contact(scene, entry.unit, centre, nearest)));
            }
        });
    }

    /// `centre` is the target's, and `nearest` the point of the sweep nearest to it, in the attacker's frame.
    fn contact(&self, scene: Scene, target: UnitId, centre: Vec2, nearest: Vec2) -> Contact {
        let (body, unit) = (scene.body(target), scene.unit(self.attacker));
        let blow = match self.outline {
            Outline::Shape(_) => Blow {
                damage: self.attack.damage,
                knockback: self.attack.knockback,
                push: centre.normalize_or(Vec2::X),
            },
            Outline::Polygon(frame) => vertex_blow(frame, centre, body),
        };
        // A body whose centre is inside the sweep is struck on the side that faces the attacker.
        let at = if nearest == centre { centre - centre.clamp_length_max(body.radius) } else { nearest };
        let swing_key = derive(unit.key, Purpose::Swing, unit.swings.into());
        Contact {
            attacker: self.attacker,
            target,
            attack: self.swing.attack,
            form: scene.body(self.attacker).form,
            origin: self.origin,
            at: self.pose.to_world(at),
            region: scene.defs()[scene.book.form_of(body).silhouette].aimed_region(self.region()),
            damage: blow.damage,
            knockback: blow.knockback,
            push: self.pose.facing.rotate(blow.push),
            penetration: self.attack.penetration.unwrap_or(blow.damage),
            share: 1.0,
            round: None,
            stray: false,
            riposte: self.swing.riposte,
            chain: 1,
            key: mix(swing_key ^ scene.unit(target).key, (scene.state.tick - unit.since).into()),
        }
    }

    fn region(&self) -> Option<crate::RegionId> {
        match self.swing.aim {
            Aim::Unit { region, .. } => region.or(self.attack.region),
            Aim::Ahead | Aim::Point(_) => self.attack.region,
        }
    }
}

/// The highest damage and magnitude of the vertices inside the body, and their mean direction. With none
/// inside, the nearest decides.
fn vertex_blow(frame: &HitboxFrame, centre: Vec2, body: &Body) -> Blow {
    let distance = |vertex: &Vertex| vertex.at.distance(centre);
    let nearest = frame.vertices.iter().map(distance).fold(f32::INFINITY, f32::min);
    let counted = frame.vertices.iter().filter(|vertex| distance(vertex) <= nearest.max(body.radius));
    let counted = counted.take(if nearest > body.radius { 1 } else { usize::MAX });
    let (mut damage, mut knockback, mut direction, mut radial, mut count) =
        (0.0_f32, 0.0_f32, Vec2::ZERO, 0.0, 0.0);
    for vertex in counted {
        (damage, knockback) = (damage.max(vertex.damage), knockback.max(vertex.magnitude));
        direction += vertex.direction;
        radial += vertex.radial;
        count += 1.0;
    }
    let radial = radial / count;
    let away = (centre - frame.centre).normalize_or(Vec2::X);
    let usable = |vector: Vec2| if vector.length() > 1e-4 { Some(vector.normalize()) } else { None };
    let blend = usable(direction).unwrap_or(Vec2::ZERO) * (1.0 - radial) + away * radial;
    Blow { damage, knockback, push: usable(blend).unwrap_or(away) }
}
