//! A sweep as it lies on the ground in one tick, and the bodies that it touches.

use std::ops::Range;

use glam::Vec2;

use super::{Contact, obstruction};
use crate::{
    defs::*,
    field::Blast,
    geometry::{Pose, Shape, deep_enough, polygon},
    ids::*,
    intent::Aim,
    ledger::Ledger,
    measures::Ticks,
    random::{Purpose, derive, mix},
    state::Scene,
    unit::{Body, Swing},
};

/// Metres before a door to which the way must be clear for a blow to reach it.
const DOOR_FACE: f32 = 0.01;

/// A swing or a blast.
pub struct Strike<'a> {
    pub attacker: UnitId,
    pub id: AttackId,
    pub attack: &'a Attack,
    pub sweep: &'a Sweep,
    pub pose: Pose,
    /// Where the blow comes from.
    pub origin: Vec2,
    /// Its first tick.
    pub since: Ticks,
    outline: Outline<'a>,
    form: FormId,
    aim: Aim,
    riposte: u8,
    blast: Option<u32>,
    key: u64,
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
    #[inline]
    pub fn of_swing(scene: Scene<'a>, attacker: UnitId, swing: &Swing, sweep: &'a Sweep) -> Self {
        let (body, unit, attack) = (scene.body(attacker), scene.unit(attacker), &scene.defs()[swing.attack]);
        let (outline, origin) = lay_out(sweep, body.pose(), unit.since..unit.until, scene.state.tick);
        Self {
            attacker,
            id: swing.attack,
            attack,
            sweep,
            pose: body.pose(),
            origin,
            since: unit.since,
            outline,
            form: body.form,
            aim: swing.aim,
            riposte: swing.riposte,
            blast: None,
            key: derive(unit.key, Purpose::Swing, unit.swings.into()),
        }
    }

    pub fn of_blast(scene: Scene<'a>, blast: &Blast, sweep: &'a Sweep) -> Self {
        let Blast { id, attacker, attack, form, pose, lands_at, until, key, placed_at: _ } = *blast;
        let (outline, origin) = lay_out(sweep, pose, lands_at..until, scene.state.tick);
        Self {
            attacker,
            id: attack,
            attack: &scene.defs()[attack],
            sweep,
            pose,
            origin,
            since: lands_at,
            outline,
            form,
            aim: Aim::Point(pose.at),
            riposte: 0,
            blast: Some(id),
            key,
        }
    }

    /// Its nearest point to one in its own frame.
    #[inline]
    fn nearest(&self, point: Vec2) -> Vec2 {
        match self.outline {
            Outline::Shape(shape) => shape.nearest(point),
            Outline::Polygon(frame) => polygon::nearest(frame.vertices.iter().map(|vertex| vertex.at), point),
        }
    }

    /// Strikes the doors in its area. A blow that is meant for a unit spares them, so that defenders can fight
    /// with their backs to their own gate.
    pub fn batter_doors(&self, scene: Scene, ledger: &mut Ledger) {
        if self.aim.unit().is_some() {
            return;
        }
        let (ground, from) = (scene.ground(), self.pose.at);
        let ahead = self.pose.facing * scene.book.reach(self.id).extent;
        for (door, obstacle, Obstacle { footprint, .. }) in scene.defs().arena.breakable_doors() {
            let straight_on =
                footprint.first_passage(from, ahead, 0.0).map(|(enter, _)| from + ahead * enter);
            let is_struck = |at: &Vec2| {
                let local = self.pose.to_local(*at);
                self.nearest(local).distance(local) <= scene.rules().hit_epsilon
                    && ground
                        .blocker(from, 0.0, at.move_towards(from, DOOR_FACE), 0.0)
                        .is_none_or(|it| it == obstacle)
            };
            let at = straight_on.into_iter().chain([footprint.nearest(from)]).find(is_struck);
            if let Some(at) = at.filter(|_| ground.stands(obstacle.index())) {
                obstruction::batter(scene, (self.attacker, self.id, self.key), door, at, 1.0, ledger);
            }
        }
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
        let extent = scene.book.reach(self.id).extent + scene.book.widest_body;
        scene.state.grid.within(self.pose.at, extent, |entry, squared| {
            let centre = self.pose.to_local(entry.position);
            let nearest = self.nearest(centre);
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
        let body = scene.body(target);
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
        Contact {
            attacker: self.attacker,
            target,
            attack: self.id,
            form: self.form,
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
            blast: self.blast,
            riposte: self.riposte,
            chain: 1,
            key: mix(self.key ^ scene.unit(target).key, (scene.state.tick - self.since).into()),
        }
    }

    fn region(&self) -> Option<crate::RegionId> {
        match self.aim {
            Aim::Unit { region, .. } => region.or(self.attack.region),
            Aim::Ahead | Aim::Point(_) => self.attack.region,
        }
    }
}

/// The outline that a sweep has at one tick of its time, and where its blow then comes from.
#[inline]
fn lay_out(sweep: &Sweep, pose: Pose, time: Range<Ticks>, now: Ticks) -> (Outline<'_>, Vec2) {
    match &sweep.area {
        Area::Shape(shape) => (Outline::Shape(*shape), pose.at),
        Area::Hitbox(frames) => {
            let frame = (now - time.start) as usize * frames.len() / time.len().max(1);
            let frame = &frames[frame.min(frames.len() - 1)];
            (Outline::Polygon(frame), pose.to_world(frame.centre))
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
