//! What a game is told to have a unit do.

use skirmish_sim::{
    AttackId, Event, Life, Posture, Sim, UnitId, Vec2, degrees_of,
    intent::Aim,
    unit::{self, Phase},
};

/// What one unit is to do in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// Whose it is.
    pub unit: UnitId,
    /// Metres a second, for the whole step. It goes round walls and bodies, and has any dash or knockback in it.
    pub velocity: Vec2,
    /// Degrees counter-clockwise from +x, at the end of the step. It keeps to the creature's `turn_rate`.
    pub facing: f32,
    /// The facing that it is turning to, for a game that turns its bodies in its own way.
    pub wanted_facing: f32,
    /// An attack whose wind-up begins in this step: the cue for its animation.
    pub attack: Option<Attack>,
    /// An attack that goes off in this step: the cue for a game to judge its hits. If a long step has more than one,
    /// this is the last, and the events have them all.
    pub release: Option<Attack>,
    /// What it is in the middle of, at the end of the step.
    pub activity: Activity,
    /// How low it keeps itself.
    pub posture: Posture,
    /// Points of health left.
    pub health: f32,
    /// Unless it is alive, this is its last command.
    pub life: Life,
}

/// An attack, and what it is aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// Which of the world's attacks it is.
    pub id: AttackId,
    /// `None` if it is aimed at a place, or straight ahead.
    pub target: Option<UnitId>,
    /// The place of that target, the place that it is aimed at, or the end of its reach.
    pub at: Vec2,
}

/// What a unit is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// Free to walk, or to start something.
    Ready,
    /// Preparing an attack. If it goes back to `Ready` with no release, it has thought better of it.
    WindingUp,
    /// Its attack is active.
    Striking,
    /// Its attack is over, and it cannot act yet.
    Recovering,
    /// Its parry window is open.
    Parrying,
    /// Its guard is up.
    Guarding,
    /// In a dash or a roll.
    Dashing,
    /// Helpless.
    Stunned,
    /// Drawing or picking up a weapon, swapping a plate, changing posture or recovering from a parry.
    Busy,
}

impl Activity {
    /// The word for it, such as `winding_up`.
    pub fn name(self) -> &'static str {
        [
            "ready",
            "winding_up",
            "striking",
            "recovering",
            "parrying",
            "guarding",
            "dashing",
            "stunned",
            "busy",
        ][self as usize]
    }

    fn of(activity: unit::Activity) -> Self {
        match activity {
            unit::Activity::Ready => Self::Ready,
            unit::Activity::Attacking(swing) => match swing.phase {
                Phase::Windup => Self::WindingUp,
                Phase::Active => Self::Striking,
                Phase::Recovery => Self::Recovering,
            },
            unit::Activity::Parrying { .. } => Self::Parrying,
            unit::Activity::Guarding => Self::Guarding,
            unit::Activity::Dashing { .. } => Self::Dashing,
            unit::Activity::Stunned => Self::Stunned,
            unit::Activity::Busy(_) => Self::Busy,
        }
    }
}

impl Command {
    pub(super) fn idle(unit: UnitId) -> Self {
        Self {
            unit,
            velocity: Vec2::ZERO,
            facing: 0.0,
            wanted_facing: 0.0,
            attack: None,
            release: None,
            activity: Activity::Ready,
            posture: Posture::Standing,
            health: 0.0,
            life: Life::Alive,
        }
    }

    /// Puts an event of the last tick into its unit's command, if it is the start or the release of an attack.
    pub(super) fn note(commands: &mut [Self], event: &Event, sim: &Sim) {
        let (Event::AttackStarted { unit, attack: id, .. } | Event::AttackReleased { unit, attack: id }) =
            *event
        else {
            return;
        };
        let Ok(place) = commands.binary_search_by_key(&unit, |command| command.unit) else { return };
        let (body, aim) = (&sim.bodies()[unit.index()], sim.aim_of(unit));
        let at = match aim {
            Aim::Ahead => body.position + body.facing * sim.observe(unit).book.reach(id).ahead,
            Aim::Unit { unit, .. } => sim.bodies()[unit.index()].position,
            Aim::Point(at) => at,
        };
        let command = &mut commands[place];
        let cue = if matches!(event, Event::AttackStarted { .. }) {
            &mut command.attack
        } else {
            &mut command.release
        };
        *cue = Some(Attack { id, target: aim.unit(), at });
    }

    pub(super) fn complete(&mut self, sim: &Sim, velocity: Vec2) {
        let (body, activity) = (&sim.bodies()[self.unit.index()], sim.units()[self.unit.index()].activity);
        (self.velocity, self.facing, self.activity) =
            (velocity, degrees_of(body.facing), Activity::of(activity));
        self.wanted_facing = degrees_of(sim.look_of(self.unit));
        (self.posture, self.health, self.life) = (body.posture, body.health, body.life);
    }
}
