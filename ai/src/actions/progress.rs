//! Telling how far an option has got, from what the unit's body has done.

use skirmish_sim::unit::{Activity, Phase, Swing};

use super::{
    behaviour::{Behaviour, Ending},
    footwork::ARRIVED,
};
use crate::{
    knowledge::Actor,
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
        Ending::Never => Progress::Going,
        Ending::OnArrival if walker.heading.is_some_and(|at| at.distance(me.here()) < ARRIVED) => {
            Progress::Done(me.now)
        }
        Ending::OnArrival => Progress::Going,
        Ending::WithAttack if me.unit.swings == swings => Progress::Preparing,
        Ending::WithAttack => match me.unit.activity {
            // What comes next is chosen in time to follow with no gap.
            Activity::Attacking(Swing { phase: Phase::Recovery, .. })
                if me.unit.until <= me.now + me.rules().think_period() =>
            {
                Progress::Done(me.unit.until)
            }
            Activity::Attacking(_) => Progress::UnderWay,
            _ if me.body.noise.0 > course.started_at => Progress::Done(me.now),
            _ => Progress::Failed,
        },
    }
}
