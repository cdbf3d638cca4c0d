//! What each action does. A new action is a line in `words.rs` and an arm in [`intend`].

mod follow_through;
mod footwork;
mod own;
mod versus;

use skirmish_sim::{
    Posture, UnitId, Vec2,
    intent::{Act, Aim, Face},
    observation::Observation,
};

pub use self::{
    follow_through::{FollowThrough, follow_through},
    footwork::{Footing, walk},
};
use crate::{
    Action, BrainOption,
    judge::{Place, Plan},
    mind::Mind,
    scoring::Target,
    situation::Situation,
    squads::Role,
};

/// What an action comes to, before a way is found for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deed {
    pub go: Go,
    pub face: Face,
    pub act: Act,
    /// `None` keeps its stance if it stays put, and stands up if it moves.
    pub stance: Option<Posture>,
    pub disengaging: bool,
    /// It would rather do this than finish a shot.
    pub urgent: bool,
    /// What it tells its allies: its role, and the damage that it has lined up.
    pub claim: Option<(Role, f32)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Go {
    #[default]
    Nowhere,
    /// To a place that it has weighed, and will prefer next time.
    To(Vec2),
    /// The same, keeping clear of a body at `centre` on the way.
    Round { centre: Vec2, to: Vec2 },
    /// To within `hold` of a unit that is, or was, at `at`.
    Close { unit: UnitId, at: Vec2, hold: f32, in_sight: bool },
    /// To the next place where an enemy might be.
    Search,
}

/// Actions whose gates open again as soon as a unit takes a step away, so that it would flip in and out of
/// them. Each has the seconds for which it is then left alone.
const NO_SECOND_THOUGHTS: [(Action, f32); 2] = [(Action::TakeCover, 4.0), (Action::Hold, 2.5)];

/// Notes that a unit has given up an action to walk somewhere else.
pub fn walk_away_from(action: Action, seen: &Observation, mind: &mut Mind) {
    for (until, (listed, seconds)) in mind.done_with.iter_mut().zip(NO_SECOND_THOUGHTS) {
        if listed == action {
            *until = seen.now + seen.book.rules().ticks(seconds);
        }
    }
}

fn is_done_with(situation: &Situation, action: Action) -> bool {
    let mut rests = situation.mind.done_with.into_iter().zip(NO_SECOND_THOUGHTS);
    rests.any(|(until, (listed, _))| listed == action && until > situation.seen.now)
}

/// What an option would have the unit do, or why it can't be done now.
#[inline]
pub fn intend(situation: &Situation, option: &BrainOption, target: Target) -> Result<Deed, &'static str> {
    use Action::*;
    let style = option.style;
    match (option.action, target) {
        (TakeCover | Hold, _) if is_done_with(situation, option.action) => Err("has just given that up"),
        (Wait, _) => Ok(own::wait(situation)),
        (Advance, _) => Ok(own::advance(situation)),
        (Disengage, _) => Ok(own::disengage(situation)),
        (Dodge, _) => own::dodge(situation),
        (Parry, _) => own::parry(situation),
        (Guard, _) => own::guard(situation),
        (Brace, _) => own::brace(situation),
        (Loot, _) => own::loot(situation),
        (SwapPlate, _) => own::swap_plate(situation),
        (Heal, Target::Ally(index)) => own::heal(situation, index),
        (Attack, Target::Enemy(index)) => versus::attack(situation, index, style),
        (Strike, Target::Enemy(index)) => versus::strike(situation, index, style),
        (Shoot, Target::Enemy(index)) => versus::shoot(situation, index, style),
        (Approach, Target::Enemy(index)) => versus::approach(situation, index),
        (DashIn, Target::Enemy(index)) => versus::dash_in(situation, index),
        (Flank, Target::Enemy(index)) => versus::flank(situation, index),
        (StepBack, Target::Enemy(index)) => versus::step_back(situation, index),
        (Hold, Target::Enemy(index)) => Ok(versus::hold(situation, index)),
        (Kite, Target::Enemy(index)) => versus::kite(situation, index),
        (Reposition, Target::Enemy(index)) => versus::reposition(situation, index),
        (TakeCover, Target::Enemy(index)) => versus::take_cover(situation, index),
        (Crouch, Target::Enemy(index)) => versus::get_low(situation, index, Posture::Crouching),
        (GoProne, Target::Enemy(index)) => versus::get_low(situation, index, Posture::Prone),
        (Overwatch, Target::Enemy(index)) => versus::overwatch(situation, index),
        (Suppress, Target::Enemy(index)) => versus::suppress(situation, index, style),
        (BlindFire, Target::Enemy(index)) => versus::blind_fire(situation, index, style),
        (ThrowSmoke, Target::Enemy(index)) => versus::throw_smoke(situation, index),
        (CallOut, Target::Enemy(index)) => versus::call_out(situation, index),
        (Shove, Target::Enemy(index)) => versus::shove(situation, index),
        (SwitchForm, Target::Enemy(index)) => versus::switch_form(situation, index),
        _ => Err("no target"),
    }
}

/// The places that an action weighs, for showing.
pub fn places(situation: &Situation, action: Action, target: Target, list: &mut Vec<(Vec2, f32)>) {
    let mut add = |place: Place| list.push((place.at, place.score));
    match (action, target) {
        (Action::Disengage | Action::Kite, _) => situation.refuges().for_each(add),
        (Action::Flank, Target::Enemy(index)) => situation.places_round(&situation.foes[index]).for_each(add),
        (Action::Reposition, Target::Enemy(index)) => {
            situation.firing_places(&situation.foes[index]).for_each(add)
        }
        (Action::TakeCover, Target::Enemy(index)) => situation.cover_places(&situation.foes[index], &mut add),
        _ => {}
    }
}

impl Plan {
    /// The standing order to keep making this attack on a unit.
    fn act(&self, unit: UnitId) -> Act {
        Act::Attack {
            attack: self.attack,
            aim: Aim::Unit { unit, region: self.region },
            within: self.within,
            repeat: true,
        }
    }
}
