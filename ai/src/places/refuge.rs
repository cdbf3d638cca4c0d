//! Places to run to. A good one is far from enemies, reached without passing one, roomy, hidden, and near allies.

use skirmish_sim::{Vec2, geometry::nearest_on_segment, terrain::Barriers};

use super::place::{COMPASS, Place, persistence};
use crate::knowledge::{Actor, Allies, Enemy};

/// Metres ahead that a running unit looks, and under which a run is not worth starting.
const RUN: f32 = 9.0;
const LEAST_RUN: f32 = 1.0;
/// Metres short of a wall that it stops.
const WALL_ROOM: f32 = 0.3;
/// How many of the nearest enemies it runs from.
const PURSUERS: usize = 5;
/// Metres beyond an enemy's reach at which it can pass unharmed.
const PASSING_ROOM: f32 = 1.0;
/// Stands in for a distance of zero that is to be divided by.
const TOUCHING: f32 = 0.01;
/// Metres that it looks onward from a place, to tell a corner from open ground.
const ONWARD: f32 = 4.0;
/// Metres within which an ally is company.
const COMPANY: f32 = 5.0;
/// What each thing adds to or takes from a score.
const DISTANCE_WEIGHT: f32 = 0.55;
const ROOM_WEIGHT: f32 = 0.25;
const HIDDEN_WEIGHT: f32 = 0.1;
const COMPANY_WEIGHT: f32 = 0.1;
const PASSING_WEIGHT: f32 = 0.8;
const PERSISTENCE_WEIGHT: f32 = 0.15;

pub fn refuges<'a>(
    me: &'a Actor,
    enemies: &'a [Enemy],
    allies: &'a Allies,
    heading: Option<Vec2>,
) -> impl Iterator<Item = Place> + 'a {
    let (body, ground) = (me.body, me.ground());
    let away = enemies.first().map_or(body.facing, |enemy| -enemy.direction(me));
    let free = move |from: Vec2, step: Vec2| {
        ground.sweep(from, step, body.radius, Barriers::Walking).map_or(1.0, |touch| touch.share)
    };
    COMPASS.into_iter().filter_map(move |turn| {
        let nearest = enemies.first()?;
        let way = away.rotate(turn);
        let length = RUN * free(body.position, way * RUN) - WALL_ROOM;
        let at = body.position + way * length;
        let (mut clear, mut passes) = (f32::INFINITY, f32::INFINITY);
        for enemy in enemies.iter().take(PURSUERS) {
            clear = clear.min(enemy.position.distance(at));
            let closest = nearest_on_segment(enemy.position, body.position, at).distance(enemy.position);
            let reach = enemy.profile(me).melee_reach + body.radius + PASSING_ROOM;
            passes = passes.min(closest / reach.min(enemy.distance).max(TOUCHING));
        }
        let onward = [way.perp(), -way.perp(), way];
        let room = onward.into_iter().map(|on| free(at, on * ONWARD)).sum::<f32>() / onward.len() as f32;
        let hidden = ground.blocker(nearest.position, body.height, at, body.height).is_some();
        let company = allies.all().iter().any(|ally| {
            ally.position.distance(at) < COMPANY
                && ally.position.distance(nearest.position) > nearest.distance
        });
        let score = DISTANCE_WEIGHT * (clear - nearest.distance) / RUN
            + ROOM_WEIGHT * room
            + HIDDEN_WEIGHT * f32::from(hidden)
            + COMPANY_WEIGHT * f32::from(company)
            - PASSING_WEIGHT * (1.0 - passes.min(1.0))
            + PERSISTENCE_WEIGHT * persistence(heading, at, RUN / 2.0);
        (length > LEAST_RUN).then_some(Place { at, score })
    })
}
