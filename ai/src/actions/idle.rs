//! Standing still, and looking for a fight.

use skirmish_sim::intent::Face;

use super::plan::{Manner, Plan, Planned};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Failure},
    movement::Destination,
};

const FULL_TURN: f32 = 360.0;
/// The most seconds that a unit spends looking round at the end of a trail.
const LOOK_ROUND: f32 = 2.0;

pub fn wait(it: &Appraisal, _: &Manner) -> Planned {
    Ok(Plan::waiting(it.enemies))
}

pub fn hold(_: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    Ok(Plan::facing(enemy))
}

pub fn advance(it: &Appraisal, manner: &Manner) -> Planned {
    let me = it.me;
    let full_turn = (FULL_TURN / me.form.turn_rate).min(LOOK_ROUND);
    Ok(if it.memory.failures.age(Failure::LostTrail, me.now).is_some_and(|age| me.seconds(age) < full_turn) {
        Plan { face: Face::Point(me.here() + me.body.facing.perp()), ..Default::default() }
    } else {
        Plan { go: Destination::Place(manner.place(it, None)?), ..Default::default() }
    })
}
