//! The last step of a think: from a choice to an intent, and what the unit tells its side.

use std::cell::{Cell, LazyCell};

use skirmish_sim::{
    Event, Posture, UnitId,
    intent::{Act, Intent, Movement},
    unit::Activity,
};

use crate::{
    actions::{Action, FollowThrough, Plan},
    compiled::CompiledWorld,
    controller::Controller,
    explanation::Decision,
    knowledge::{Actor, Claim, Enemy, Failure, Origin, Post, Report, Role, Side},
    movement::{Crowd, Destination, Navigator, Toll, Walker},
    tactics::{danger::Danger, hazards::skirt, ranks::LONGEST_QUEUE},
    utility::{Choice, Hold, Outcome},
};

/// A choice, and the plight in which the unit makes it.
pub struct Chosen {
    pub outcome: Outcome<Plan>,
    pub swing: Option<FollowThrough>,
    pub cornered: bool,
}

impl Chosen {
    #[inline]
    pub fn choice(&self) -> Option<Choice> {
        self.outcome.pick.as_ref().map(|pick| pick.choice)
    }
}

/// What a think asks for.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub decision: Decision,
    pub intent: Intent,
    pub claim: Option<Claim>,
    /// The turn that it holds, and the one that it waits for.
    pub turns: [Option<Post>; 2],
    pub report: Option<Report>,
}

/// Also returns how it walks, which a swing under way may keep it from.
#[inline]
pub fn act(
    me: &Actor,
    (enemies, crowd): (&[Enemy], &Crowd),
    chosen: &Chosen,
    controller: &mut Controller,
    (compiled, side, navigator): (&CompiledWorld, Side, Navigator),
    events: &mut Vec<Event>,
) -> (Request, Movement) {
    let Controller { course, memory, walker, .. } = controller;
    let ((brain, program), pick, choice) =
        (compiled.brain(controller.brain), chosen.outcome.pick.as_ref(), chosen.choice());
    let (plan, option) =
        (&pick.map_or_else(Plan::default, |pick| pick.plan), choice.map(|choice| brain.option(choice)));
    let (changed, left) =
        (choice != course.choice, course.choice.map(|choice| &program.scorer.option(choice).timing));
    let starts = course.take(choice, pick.is_some_and(|pick| pick.hold == Some(Hold::Chained)), left, me.now);
    if chosen.cornered {
        memory.failures.note(Failure::Cornered, me.now);
    }
    if plan.disengaging {
        memory.routed_at.get_or_insert(me.health_share());
    }
    if let (Some(option), Act::Attack { .. }) = (option, plan.act) {
        controller.style = option.style;
    }

    let (caution, danger) =
        (option.map_or(0.0, |option| option.caution), LazyCell::new(|| Danger::new(me, enemies)));
    let (at, search) = (&|at| danger.toll(at, caution), &Cell::new(None));
    let toll = (caution > 0.0 && !enemies.is_empty()).then_some(Toll { at, search });
    let walk = walker.walk(plan.go, me, crowd, (navigator, toll), &mut memory.failures);
    walker.stance =
        plan.stance.unwrap_or(if walk == Movement::Stay { walker.stance } else { Posture::Standing });

    let target = choice.and_then(|choice| choice.target);
    memory.stalking = target.filter(|_| option.is_some_and(|option| option.action == Action::Go));
    if starts {
        controller.swings = me.unit.swings;
        if let Some(signal) = option.and_then(|option| option.signal) {
            let enemy = enemies.iter().find(|enemy| Some(enemy.unit) == target).map(|enemy| enemy.position);
            events.push(Event::Signalled {
                unit: me.id,
                signal,
                at: walker.heading.or(enemy).unwrap_or(me.here()),
            });
        }
    }
    let post = |choice: Option<Choice>| {
        choice.and_then(|choice| Some(side.post(brain.option(choice).slots?.0, choice.target)))
    };
    let score = pick.map_or(0.0, |pick| pick.score);
    let request = Request {
        decision: Decision { unit: me.id, choice, score, changed, locked: !me.is_free() },
        intent: clear_of_blasts(me, intent(me, plan, walk, walker.stance, chosen.swing), plan, enemies),
        claim: compiled
            .needs
            .claims
            .then(|| turn_in_use(me, side).or_else(|| claim(me, side, (enemies, target), plan, walker)))
            .flatten(),
        turns: [post(choice), post(chosen.outcome.waiting)],
        report: brain.reports.then(|| report(me, side, enemies, target)).flatten(),
    };
    (request, walk)
}

#[inline]
fn intent(
    me: &Actor,
    plan: &Plan,
    movement: Movement,
    posture: Posture,
    swing: Option<FollowThrough>,
) -> Intent {
    let Plan { face, act, disengaging, urgent, carries_on, .. } = *plan;
    // The rules clear a single attack's order as it starts, and would then take `abandon` to mean that attack.
    let single = carries_on || matches!(act, Act::Attack { repeat: false, .. });
    let intent = Intent {
        movement,
        face,
        act,
        posture,
        disengaging,
        abandon: urgent && !single,
        fumbling: me.habits.clumsiness,
    };
    match swing.filter(|_| !plan.evading) {
        // A swing that has begun is seen through, whatever the unit means to do next.
        Some(FollowThrough::Move(movement)) => Intent { movement, abandon: false, ..intent },
        Some(FollowThrough::PullTheBlow) => Intent { act: Act::Nothing, abandon: true, ..intent },
        // Acting would close the window early.
        None if me.unit.activity == Activity::Parrying { caught: false } => {
            Intent { act: Act::Nothing, ..intent }
        }
        // A shot at someone who is no longer worth it is lowered, not loosed. A throw is not.
        None => {
            let shooting = matches!(me.unit.activity, Activity::Attacking(shot) if !me.defs()[shot.attack].delivery.is_throw());
            Intent { abandon: (urgent || shooting) && !single, ..intent }
        }
    }
}

/// Whatever it is doing, it does not walk into a blast that it has noticed.
#[inline]
fn clear_of_blasts(me: &Actor, intent: Intent, plan: &Plan, enemies: &[Enemy]) -> Intent {
    if me.blasts().is_empty() || !me.habits.minds_blasts {
        return intent;
    }
    let goal = match intent.movement {
        Movement::Stay | Movement::Along(_) => None,
        Movement::To { first, .. } => Some(first),
        Movement::Follow { unit, distance } => {
            let planned = if let Destination::Unit { at, .. } = plan.go { Some(at) } else { None };
            let at = enemies.iter().find(|enemy| enemy.unit == unit).map(|enemy| enemy.position).or(planned);
            at.map(|at| at.move_towards(me.here(), distance))
        }
    };
    goal.map_or(intent, |goal| Intent { movement: skirt(me, intent.movement, goal), ..intent })
}

/// Under a limit on attackers, a unit keeps its turn until its swing is over, whatever it means to do next.
#[inline]
fn turn_in_use(me: &Actor, side: Side) -> Option<Claim> {
    me.rules().max_attackers?;
    let Activity::Attacking(swing) = me.unit.activity else { return None };
    side.own_claim().copied().filter(|claim| claim.target == swing.aim.unit() && claim.role == Role::Melee)
}

#[inline]
fn claim(
    me: &Actor,
    side: Side,
    (enemies, target): (&[Enemy], Option<UnitId>),
    plan: &Plan,
    walker: &Walker,
) -> Option<Claim> {
    let defending = plan.urgent && !plan.disengaging && target.is_none();
    let (target, (role, damage)) = match (side.own_claim().filter(|_| defending), plan.claim) {
        // It keeps its place before its enemy, though not its turn, or those behind would start forward at each dodge.
        (Some(&Claim { target, role: Role::Melee | Role::Coming, .. }), _) => (target, (Role::Coming, 0.0)),
        (Some(&Claim { target, role: Role::GivingWay, .. }), _) => (target, (Role::GivingWay, 0.0)),
        (_, Some(claim)) => (target, claim),
        (_, None) => (None, walker.heading.map(|_| (Role::Coming, 0.0))?),
    };
    let held = side.own_claim().filter(|claim| claim.target == target && claim.role == role);
    let origin = Origin { at: held.map_or(me.now, |claim| claim.origin.at), ..side.origin() };
    Some(Claim {
        origin,
        target,
        place: walker.heading.unwrap_or(me.here()),
        role,
        is_distant: enemies.iter().any(|enemy| Some(enemy.unit) == target && enemy.gap(me) > LONGEST_QUEUE),
        damage,
        lot: me.unit.key as u32,
    })
}

/// It tells of its target if that is in sight, and else of the nearest enemy that is.
#[inline]
pub fn report(me: &Actor, side: Side, enemies: &[Enemy], target: Option<UnitId>) -> Option<Report> {
    let in_sight = || enemies.iter().filter(|enemy| enemy.sight.is_some());
    let Enemy { unit, position, facing, health_share, .. } =
        *in_sight().find(|enemy| Some(enemy.unit) == target).or(in_sight().next())?;
    Some(Report { origin: side.origin(), enemy: unit, position, facing, health_share, seen_at: me.now })
}
