//! Places to shoot from: behind cover, or a few steps aside.

use skirmish_sim::Vec2;

use super::place::{Place, persistence};
use crate::{
    knowledge::{Actor, Allies, Enemy, Failure, Failures, Means},
    tactics::{
        cover::{cover_at, has_line_from, standing_muzzle},
        shooting::LineOfFire,
    },
};

/// A new line of fire is this much wider than the spread, and these metres more, so that it stays clear.
const SPARE_SPREAD: [f32; 2] = [1.3, 0.2];
/// Metres that a shooter goes for cover, and the share of a score that so long a walk loses.
const COVER_SEARCH: f32 = 8.0;
const WALK_LOSS: f32 = 0.7;
/// Metres inside the end of a wall that it keeps, so that its body is hidden.
const INSIDE_THE_END: f32 = 0.4;
/// Radii between neighbouring places behind one wall, and within which an ally has taken a place.
const NEXT_PLACE: f32 = 2.4;
const TAKEN: f32 = 1.9;
/// Metres that it stands back from cover, and that a line goes on to be sure of leaving it.
const STAND_OFF: f32 = 0.1;
const WELL_PAST: f32 = 2.0;
/// The bonus for the cover that it is already going to, and the metres within which that is the same.
const SAME_COVER: [f32; 2] = [0.1, 1.0];
/// Metres to the side that it tries, and the share of that by which each place is also nearer the enemy.
const SIDESTEPS: [f32; 8] = [1.5, -1.5, 3.0, -3.0, 5.0, -5.0, 7.5, -7.5];
const FORWARD: f32 = 0.25;
/// Metres of walking that halve a sidestep's score.
const HALVING_WALK: f32 = 4.0;
/// The same as [`SAME_COVER`], for a sidestep.
const SAME_STEP: [f32; 2] = [0.3, 0.5];
/// Metres from a place at which it is there.
pub const ARRIVED: f32 = 0.2;

/// Whether it could stand at `at` and shoot at an enemy, with neither a wall nor an ally in the way.
fn is_firing_place(me: &Actor, enemy: &Enemy, allies: &Allies, at: Vec2) -> bool {
    let shot = me.usable(Means::SHOT).find_map(|attack| Some((attack, me.shot_of(attack)?)));
    has_line_from(me, enemy, at, standing_muzzle(me))
        && shot.is_none_or(|(attack, shot)| {
            let radius = at.distance(enemy.position) * shot.spread.to_radians() / 2.0;
            let spread = SPARE_SPREAD[0] * radius + SPARE_SPREAD[1];
            !LineOfFire { from: at, to: enemy.position, spread, chance: 0.0 }.endangers(
                me,
                allies,
                &me.defs()[attack],
            )
        })
}

/// Hands over each place nearby that is behind cover from an enemy and lets it shoot back.
pub fn cover_places(
    me: &Actor,
    enemy: &Enemy,
    allies: &Allies,
    failures: &Failures,
    heading: Option<Vec2>,
    mut offer: impl FnMut(Place),
) {
    let (here, radius, ground) = (me.here(), me.body.radius, me.ground());
    ground.terrain.index.each_along(here, here, COVER_SEARCH, |index, wall| {
        if !ground.stands(index) || ground.height(index).is_none_or(|height| height >= standing_muzzle(me)) {
            return;
        }
        let behind = (wall.centre() - enemy.position).normalize_or_zero();
        let along = behind.perp() * NEXT_PLACE * radius;
        for spot in [here, here + along, here - along] {
            // Straight back from the enemy's line through the cover, until the body is clear of it.
            let through = wall.core(INSIDE_THE_END).nearest(spot);
            let back = (through - enemy.position).normalize_or(behind) * (wall.span() + WELL_PAST);
            let Some((_, leave)) = wall.grown(radius + STAND_OFF).clip(through, back) else { continue };
            let at = through + back * leave;
            let walk = at.distance(here);
            if walk < COVER_SEARCH
                && !allies.all().iter().any(|ally| ally.position.distance(at) < TAKEN * radius)
                && ground.has_room(at, radius)
                && !failures.is_fresh(Failure::DeadEnd(at), me)
                && is_firing_place(me, enemy, allies, at)
            {
                let (cover, bonus) =
                    (cover_at(me, enemy, at), SAME_COVER[0] * persistence(heading, at, SAME_COVER[1]));
                if cover > 0.0 {
                    offer(Place { at, score: cover * (1.0 - WALK_LOSS * walk / COVER_SEARCH) + bonus });
                }
            }
        }
    });
}

/// Places a few steps away from which neither an ally nor a wall is in its line of fire.
pub fn sidesteps<'a>(
    me: &'a Actor,
    enemy: &'a Enemy,
    allies: &'a Allies,
    heading: Option<Vec2>,
) -> impl Iterator<Item = Place> + 'a {
    let (here, radius, ground, ahead) = (me.here(), me.body.radius, me.ground(), enemy.direction(me));
    let side = ahead.perp() * me.handedness();
    let steps = SIDESTEPS.into_iter().map(move |aside| here + side * aside + ahead * FORWARD * aside.abs());
    let is_clear = move |&at: &Vec2| {
        ground.has_room(at, radius)
            && ground.is_open(here, at, radius)
            && is_firing_place(me, enemy, allies, at)
    };
    let score = move |at: Vec2| {
        1.0 / (1.0 + at.distance(here) / HALVING_WALK) + SAME_STEP[0] * persistence(heading, at, SAME_STEP[1])
    };
    let places = heading.filter(|at| at.distance(here) > ARRIVED).into_iter().chain(steps);
    places.filter(is_clear).map(move |at| Place { at, score: score(at) })
}
