//! A round on its way: the cover and the bodies that it meets, nearest first.

use glam::Vec2;

use crate::{
    defs::Shot,
    field::Round,
    geometry::{Aabb, nearest_on_segment},
    ids::*,
    ledger::{Change, Ledger},
    random::mix,
    resolve::{Contact, Resolution, obstruction},
    state::Scene,
    terrain::SEAL,
};

/// Something in a round's way, at a distance from the muzzle.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    distance: f32,
    what: Struck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Struck {
    Cover(ObstacleId),
    /// With the unit's key first, so that a tie favours no team, and the index of the region.
    Body(u64, UnitId, usize),
}

/// Flies a round for one tick, handing each body that it touches to `strike`. Returns whether it flies on.
pub fn fly(
    scene: Scene,
    round: &mut Round,
    shot: &Shot,
    crossings: &mut Vec<Crossing>,
    ledger: &mut Ledger,
    strike: impl Fn(&Contact, &mut Ledger) -> Resolution,
) -> bool {
    // A target is in range if its centre is, so the ray goes a little further, to the edge of its plane.
    let to_ground = if round.climb < 0.0 { round.muzzle_height / -round.climb } else { f32::INFINITY };
    let arena = Aabb::spanning(Vec2::ZERO, scene.book.terrain.size).grown(scene.book.widest_outline);
    let ray = round.range + if shot.smoke.is_some() { 0.0 } else { 0.05 };
    let to_edge = arena.clip(round.origin, round.direction * ray).map_or(0.0, |(_, leave)| leave * ray);
    let last = to_edge.min(to_ground);
    let start = round.travelled;
    let end = shot.speed.map_or(last, |speed| (start + speed * scene.book.dt).min(last));

    crossings.clear();
    find_cover(scene, round, shot, start, end, crossings);
    if shot.smoke.is_none() {
        find_bodies(scene, round, start, end, crossings);
    }
    crossings.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.what.cmp(&b.what)));
    // A wall that bends may be gone through twice.
    crossings.dedup_by(|a, b| {
        a.what == b.what && (a.distance == b.distance || matches!(a.what, Struck::Body(..)))
    });
    let flies_on = crossings.iter().all(|crossing| {
        round.travelled = crossing.distance;
        match crossing.what {
            Struck::Cover(_) if shot.smoke.is_some() => false,
            Struck::Cover(obstacle) => obstruction::pierce(scene, round, obstacle, ledger),
            Struck::Body(_, target, region) => match strike(&contact(scene, round, target, region), ledger) {
                Resolution::Missed => {
                    round.passed = Some(target);
                    true
                }
                Resolution::Blocked => false,
                Resolution::Landed { protection, share } => {
                    round.penetration -= protection + scene.rules().body_protection;
                    round.share *= share;
                    round.passed = Some(target);
                    round.penetration > 0.0
                }
            },
        }
    });
    if flies_on {
        round.travelled = end;
    }
    if shot.suppression > 0.0 {
        suppress(scene, round, start, shot.suppression, ledger);
    }
    flies_on && end < last
}

fn find_cover(scene: Scene, round: &Round, shot: &Shot, start: f32, end: f32, crossings: &mut Vec<Crossing>) {
    let ground = scene.ground();
    let at = |distance: f32| round.origin + round.direction * distance;
    let whole = round.range + 1.0;
    ground.terrain.index.each_along(at(start), at(end), SEAL, |index, footprint| {
        let Some(height) = ground.height(index) else { return };
        for (enter, leave) in footprint.passages(round.origin, round.direction * whole, SEAL) {
            let (enter, leave) = (enter * whole, leave * whole);
            let distance = if shot.smoke.is_some() {
                // A lob clears anything but a wall.
                height.is_infinite().then_some(enter)
            } else if round.muzzle_height + round.climb * enter <= height {
                Some(enter)
            } else {
                // A falling round can still come down on top of it.
                Some((height - round.muzzle_height) / round.climb)
                    .filter(|&on_top| round.climb < 0.0 && on_top <= leave)
            };
            if let Some(distance) = distance.filter(|&distance| distance >= start && distance < end) {
                crossings.push(Crossing { distance, what: Struck::Cover(ObstacleId::from_index(index)) });
            }
        }
    });
}

fn find_bodies(scene: Scene, round: &Round, start: f32, end: f32, crossings: &mut Vec<Crossing>) {
    let (attack, widest) = (&scene.defs()[round.attack], scene.book.widest_outline);
    let at = |distance: f32| round.origin + round.direction * distance;
    scene.state.grid.inside(Aabb::spanning(at(start), at(end)).grown(widest + 1.0), |entry| {
        let offset = entry.position - round.origin;
        let (along, across) = (round.direction.dot(offset), round.direction.perp_dot(offset));
        if across.abs() > widest || along <= 0.0 || round.passed == Some(entry.unit) {
            return;
        }
        // The silhouette stands through the body's centre, square to the line from the muzzle.
        let range = offset.length();
        let distance = range * range / along;
        let body = scene.body(entry.unit);
        // A body that runs at the round must not step over it between two ticks.
        let closed = (-body.velocity.dot(round.direction)).max(0.0) * scene.book.dt;
        if distance > end || distance < start - closed || !scene.affects(attack, round.attacker, entry.unit) {
            return;
        }
        let outline = scene.book.outline(body);
        let point = Vec2::new(across * range / along, round.muzzle_height + round.climb * distance);
        if let Some(region) = scene.defs()[outline.silhouette].region_at(point / outline.scale) {
            crossings.push(Crossing {
                distance,
                what: Struck::Body(scene.unit(entry.unit).key, entry.unit, region),
            });
        }
    });
}

fn contact(scene: Scene, round: &Round, target: UnitId, region: usize) -> Contact {
    let attack = &scene.defs()[round.attack];
    Contact {
        attacker: round.attacker,
        target,
        attack: round.attack,
        form: round.form,
        origin: round.origin,
        at: round.position(),
        region,
        damage: attack.damage,
        knockback: attack.knockback,
        push: round.direction,
        penetration: round.penetration,
        share: round.share,
        round: Some(round.id),
        blast: None,
        stray: round.target != Some(target),
        riposte: round.riposte,
        chain: 1,
        key: mix(round.key, scene.unit(target).key),
    }
}

/// Suppresses the enemies that a round has passed near since `start`, or has stopped just short of.
fn suppress(scene: Scene, round: &Round, start: f32, amount: f32, ledger: &mut Ledger) {
    let (radius, side) = (scene.rules().suppression_radius, scene.body(round.attacker).side);
    let (from, to) = (round.origin + round.direction * start, round.position());
    let near = |point: Vec2, a, b| nearest_on_segment(point, a, b).distance(point) <= radius;
    scene.state.grid.inside(Aabb::spanning(from, to).grown(radius), |entry| {
        // Once for each round, however many ticks it takes to pass.
        let first_time = start == 0.0 || !near(entry.position, round.origin, from);
        if entry.side != side && near(entry.position, from, to) && first_time {
            ledger.request(entry.unit, Change::Suppress { amount });
        }
    });
}
