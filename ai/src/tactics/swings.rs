//! The ground that an attack covers.

use skirmish_sim::{
    AttackId, Rulebook, Vec2,
    defs::{Area, Attack, Delivery},
    geometry::{Pose, Shape, polygon},
};

/// How far to the side of a shooter's facing a shot may go, for each metre of range: about 3°.
const SHOT_FAN: f32 = 0.05;

/// Whether an attack from `pose` would touch a body. For a placed attack, `pose` is where it is set down.
#[inline]
pub fn covers(book: &Rulebook, attack: AttackId, pose: Pose, at: Vec2, radius: f32) -> bool {
    let furthest = book.reach(attack).extent + radius;
    at.distance_squared(pose.at) < furthest * furthest
        && shape_covers(&book.defs[attack], pose.to_local(at), radius)
}

fn shape_covers(attack: &Attack, centre: Vec2, radius: f32) -> bool {
    match &attack.delivery {
        Delivery::Sweep(sweep) => squared_distance(&sweep.area, centre) < radius * radius,
        Delivery::Shot(_) => centre.x > 0.0 && centre.y.abs() < radius + SHOT_FAN * centre.x,
    }
}

/// How far a point is from the ground that a sweep from `pose` covers.
pub fn clearance(book: &Rulebook, attack: AttackId, pose: Pose, at: Vec2) -> f32 {
    match &book.defs[attack].delivery {
        Delivery::Sweep(sweep) => squared_distance(&sweep.area, pose.to_local(at)).sqrt(),
        Delivery::Shot(_) => 0.0,
    }
}

#[inline]
fn squared_distance(area: &Area, point: Vec2) -> f32 {
    match area {
        Area::Shape(shape) => shape.nearest(point).distance_squared(point),
        Area::Hitbox(frames) => {
            let nearest = frames
                .iter()
                .map(|frame| polygon::nearest(frame.vertices.iter().map(|vertex| vertex.at), point));
            nearest.map(|at| at.distance_squared(point)).fold(f32::INFINITY, f32::min)
        }
    }
}

/// How far to either side a sweep reaches at a distance ahead.
pub(super) fn half_width(attack: &Attack, ahead: f32) -> f32 {
    let Delivery::Sweep(sweep) = &attack.delivery else { return ahead };
    match &sweep.area {
        Area::Shape(Shape::Rect { width, .. }) => width / 2.0,
        Area::Shape(Shape::Sector { angle, .. }) if angle.edge().x > 0.0 => ahead * angle.edge().y,
        Area::Shape(Shape::Sector { .. } | Shape::Circle { .. }) => ahead,
        Area::Hitbox(_) => ahead / 2.0,
    }
}

/// The angle between two unit vectors to within a few degrees, with no arc cosine.
#[inline(always)]
pub fn degrees_between(a: Vec2, b: Vec2) -> f32 {
    /// A fit of the angle to the chord c: c × (the first + the second × c²), which is exact at 90°.
    const FIT: [f32; 2] = [56.5, 3.57];
    // Past a right angle the chord hardly grows, so it is measured from the other side.
    let obtuse = a.dot(b) < 0.0;
    let chord = if obtuse { a + b } else { a - b }.length();
    let degrees = chord * (FIT[0] + FIT[1] * chord * chord);
    if obtuse { 180.0 - degrees } else { degrees }
}
