//! Whether a closed door is in a unit's way, and whether breaking it beats going round.

use skirmish_sim::{DoorId, Vec2, defs::Door, terrain::Ground};

use crate::{
    knowledge::{Actor, Barrier, FAR, TINY},
    movement::Navigator,
};

/// Metres before a door at which it stands.
const STAND_OFF: f32 = 0.3;
/// What each ally at hand is taken to add to the work, and the most that find room.
const HELP: f32 = 0.7;
const MOST_HELPERS: usize = 3;

pub fn barrier(me: &Actor, navigator: Navigator, goal: Vec2, helpers: usize) -> Option<Barrier> {
    let (ground, arena) = (me.ground(), &me.defs().arena);
    let is_shut = |door: &&Door| ground.stands(door.obstacle.index());
    if !arena.doors.iter().any(|door| is_shut(&door)) || ground.is_open(me.here(), goal, me.body.radius) {
        return None;
    }
    let legs = |path: &[Vec2]| {
        path.iter().rfold((me.here(), 0.0), |(from, sum), &to| (to, sum + from.distance(to))).1
    };
    let round = navigator.find(me, goal, None, legs);
    let through = |up_to: f32| {
        let mut durability = ground.durability.to_vec();
        for door in arena.doors.iter().filter(is_shut) {
            let left = &mut durability[door.obstacle.index()];
            *left = if *left <= up_to { -*left } else { *left };
        }
        let opened = Ground { durability: &durability, ..ground };
        navigator
            .find_over(opened, me, goal, None, |path| Some((first_door(me, path)?, legs(path))))
            .flatten()
    };
    let breakable = (me.profile.rate > 0.0).then(|| through(Door::UNBREAKABLE.next_down())).flatten();
    let ((door, threshold), length) =
        breakable.or_else(|| round.is_none().then(|| through(f32::MAX)).flatten())?;
    let rate = me.profile.rate * (1.0 + HELP * helpers.min(MOST_HELPERS) as f32);
    let work = ground.durability[me.defs()[door].obstacle.index()] / rate.max(TINY);
    let saved = round.map_or(FAR, |round| (round - length) / me.form.speed.max(TINY) - work);
    let gain = if breakable.is_some() { saved.clamp(0.0, FAR) } else { 0.0 };
    Some(Barrier { door, threshold, gain, is_only_way: round.is_none() })
}

/// The first closed door on a way, and a place just before it.
fn first_door(me: &Actor, path: &[Vec2]) -> Option<(DoorId, Vec2)> {
    let (ground, mut from) = (me.ground(), me.here());
    path.iter().rev().find_map(|&to| {
        let start = std::mem::replace(&mut from, to);
        let leg = to - start;
        let shut =
            me.defs().arena.doors.iter().enumerate().filter(|(_, door)| ground.stands(door.obstacle.index()));
        let touches = shut.filter_map(|(id, door)| {
            let touch = ground.terrain.obstacles[door.obstacle.index()].footprint.sweep(
                start,
                leg,
                me.body.radius,
            )?;
            Some((touch.share, DoorId::from_index(id), start + leg * touch.share + touch.normal * STAND_OFF))
        });
        touches.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, door, at)| (door, at))
    })
}
