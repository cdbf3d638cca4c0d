//! Telling how far an option has got, from what the unit's body has done.

use skirmish_sim::unit::{Activity, Phase, Swing};

use super::{
    behaviour::{Behaviour, Ending},
    footwork::ARRIVED,
};
use crate::{
    knowledge::{Actor, Means},
    movement::Walker,
    utility::{Course, Progress},
};

/// `swings` is how many attacks the unit had started when the option did.
#[inline]
pub fn progress(
    me: &Actor,
    behaviour: &Behaviour,
    course: &Course,
    walker: &Walker,
    swings: u32,
) -> Progress {
    match behaviour.ending {
        Ending::Never | Ending::OnArrival if is_swinging_past_next_think(me) => Progress::UnderWay,
        Ending::Never => Progress::Going,
        Ending::OnArrival if walker.heading.is_some_and(|at| at.distance(me.here()) < ARRIVED) => {
            Progress::Done(me.now)
        }
        Ending::OnArrival => Progress::Going,
        Ending::WithAttack if me.unit.swings == swings => Progress::Preparing,
        Ending::WithAttack => match me.unit.activity {
            // What comes next is chosen in time to follow with no gap.
            Activity::Attacking(Swing { phase: Phase::Recovery, .. })
                if me.unit.until <= me.now + me.book.think_period =>
            {
                Progress::Done(me.unit.until)
            }
            Activity::Attacking(_) => Progress::UnderWay,
            _ if me.body.noise.0 > course.started_at => Progress::Done(me.now),
            _ => Progress::Failed,
        },
    }
}

/// Whether its attack is going to be seen through until it thinks again, so that there is little to decide now.
#[inline]
fn is_swinging_past_next_think(me: &Actor) -> bool {
    let Activity::Attacking(Swing { attack, phase, .. }) = me.unit.activity else { return false };
    let to_come = match phase {
        // A shot can still be lowered, or turned on another.
        Phase::Windup if me.shot_of(attack).is_some() || !me.worth(attack).means.any_of(Means::MELEE) => {
            return false;
        }
        Phase::Windup | Phase::Active => me.defs()[attack].recovery,
        Phase::Recovery => 0,
    };
    // A tick is spare for the fractions that are carried from phase to phase.
    me.unit.until.saturating_add(to_come) > me.now + me.book.think_period + u32::from(to_come > 0)
}
