//! One think of one unit: perceive, remember, appraise, choose, act.

use std::cell::RefCell;

use skirmish_sim::{
    Event, Posture, UnitId,
    intent::{Act, Intent, Movement},
    observation::Observation,
    random::{Purpose, derive},
    unit::Activity,
};

use crate::{
    actions::{Action, FollowThrough, Plan, follow_through, places_weighed},
    compiled::CompiledWorld,
    controller::Controller,
    explanation::{Awareness, Decision, Explain, Explanation},
    inputs::{Appraisal, Memos, is_cornered_now},
    knowledge::{Actor, Allies, Claim, Enemies, Enemy, Failure, Role, Squad, Squads, perceive, remember},
    movement::{Crowd, Destination, Search},
    utility::{Choice, Reasons, Unrecorded},
};

/// What all the thinks of one tick read.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub compiled: &'a CompiledWorld,
    pub squads: &'a Squads,
    pub explain: &'a Explain,
}

/// What a think asks for. Nothing is applied until all of the tick's thinks are done.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub decision: Decision,
    pub intent: Intent,
    pub claim: Option<(UnitId, Claim)>,
}

/// One thread's buffers, and the results of its share of the thinks.
#[derive(Default)]
pub struct Thinker {
    room: RefCell<Vec<u64>>,
    memos: Memos,
    pub search: Search,
    pub requests: Vec<Request>,
    pub events: Vec<Event>,
    pub explanations: Vec<Explanation>,
}

/// A choice, with all that acting on it needs to know of the unit's surroundings.
struct Chosen {
    choice: Option<Choice>,
    score: f32,
    plan: Plan,
    swing: Option<FollowThrough>,
    crowd: Crowd,
    cornered: bool,
}

impl Thinker {
    #[inline]
    pub fn think(&mut self, shared: Shared, seen: Observation, controller: &mut Controller) {
        let (me, mut enemies) = (Actor::new(seen, &shared.compiled.arsenal), Enemies::new());
        let perceived =
            perceive(&me, &controller.memory, self.room.get_mut(), &mut enemies, &mut self.events);
        remember(&me, perceived, &mut controller.memory, &mut enemies);
        if controller.under_orders {
            return;
        }
        controller.walker.take_stock(&me);
        let appraisal = appraise(&me, &enemies, controller, shared.squads, &self.room, &mut self.memos);
        let chosen = choose(&appraisal, controller, shared, &mut self.explanations);
        let (request, walk) = act(&me, &chosen, controller, shared, &mut self.search);

        if let Some(explanation) = self.explanations.last_mut().filter(|last| last.unit == me.id) {
            explanation.awareness.note_path(&controller.walker.route, walk);
        }
        self.requests.push(request);
    }
}

#[inline]
fn appraise<'a>(
    me: &'a Actor,
    enemies: &'a [Enemy],
    controller: &'a Controller,
    squads: &'a Squads,
    room: &'a RefCell<Vec<u64>>,
    memos: &'a mut Memos,
) -> Appraisal<'a> {
    Appraisal {
        me,
        enemies,
        allies: Allies::new(me, room),
        squad: Squad::new(squads, me.id, me.body.side, controller.membership),
        memory: &controller.memory,
        walker: &controller.walker,
        course: &controller.course,
        memos: memos.fresh(enemies.len()),
    }
}

#[inline]
fn choose(
    it: &Appraisal,
    controller: &Controller,
    shared: Shared,
    explanations: &mut Vec<Explanation>,
) -> Chosen {
    let (me, (brain, scorer)) = (it.me, shared.compiled.brain(controller.brain));
    // The luck changes once a second, so that a random pick is not a new pick at every think.
    let second = || (me.now / me.rules().tick_rate).into();
    let luck = if brain.randomness > 0.0 { derive(me.unit.key, Purpose::Choice, second()) } else { 0 };
    let pick = scorer.choose(it, it.course, luck, &mut Unrecorded);
    let choice = pick.as_ref().map(|pick| pick.choice);
    let option = choice.map(|choice| brain.option(choice));

    if shared.explain.wants(me, choice != it.course.choice) {
        let mut reasons = Reasons::default();
        let recorded = scorer.choose(it, it.course, luck, &mut reasons);
        let places = recorded.map(|pick| places_weighed(it, brain.option(pick.choice).action, pick.target));
        explanations.push(Explanation {
            unit: me.id,
            choice: recorded.map(|pick| pick.choice),
            previous: it.course.choice,
            reasons,
            awareness: Awareness::of(it, places.unwrap_or_default()),
        });
    }

    let (plan, score) = pick.map_or_else(Default::default, |pick| (pick.plan, pick.score));
    let swing = follow_through(me, it.enemies, &it.allies, controller.spares_allies);
    let minds_bodies = it.walker.jammed > 0 || option.is_some_and(|option| option.style.spare_allies);
    let steers = swing.is_none() && minds_bodies && plan.go.is_away_from(me.here());
    Chosen {
        choice,
        score,
        plan,
        swing,
        crowd: if steers { Crowd::around(me, it.enemies, &it.allies) } else { Crowd::default() },
        cornered: it.memory.routed_at.is_some()
            && !it.memory.failures.is_fresh(Failure::Cornered, me)
            && is_cornered_now(it),
    }
}

/// Also returns the walk that the choice asks for, which a swing under way may keep out of the intent.
#[inline]
fn act(
    me: &Actor,
    chosen: &Chosen,
    controller: &mut Controller,
    shared: Shared,
    search: &mut Search,
) -> (Request, Movement) {
    let Controller { course, memory, walker, .. } = controller;
    let (Chosen { choice, score, plan, .. }, (brain, _)) = (chosen, shared.compiled.brain(controller.brain));
    let action_of = |choice: Option<Choice>| choice.map(|choice| brain.option(choice).action);
    let changed = *choice != course.choice;
    if changed {
        let left = action_of(course.choice).filter(|&left| action_of(*choice) != Some(left));
        for (action, failure) in [(Action::TakeCover, Failure::LeftCover), (Action::Hold, Failure::LeftPost)]
        {
            if left == Some(action) && plan.go.is_away_from(me.here()) {
                memory.failures.note(failure, me.now);
            }
        }
        (course.choice, course.chosen_at) = (*choice, me.now);
    }
    if chosen.cornered {
        memory.failures.note(Failure::Cornered, me.now);
    }
    if plan.disengaging {
        memory.routed_at.get_or_insert(me.health_share());
    }
    if let (Some(choice), Act::Attack { .. }) = (*choice, plan.act) {
        controller.spares_allies = brain.option(choice).style.spare_allies;
    }
    let movement =
        walker.walk(plan.go, me, &chosen.crowd, (&shared.compiled.atlas, search), &mut memory.failures);
    walker.stance =
        plan.stance.unwrap_or(if movement == Movement::Stay { walker.stance } else { Posture::Standing });

    let squad = Squad::new(shared.squads, me.id, me.body.side, controller.membership);
    let target = choice.and_then(|choice| choice.target).filter(|_| shared.compiled.cooperative);
    let request = Request {
        decision: Decision { unit: me.id, choice: *choice, score: *score, changed, locked: !me.is_free() },
        intent: intent(me, plan, movement, walker.stance, chosen.swing),
        claim: turn_in_use(me, squad).or_else(|| claim(me, squad, target?, plan)),
    };
    (request, movement)
}

#[inline]
fn intent(
    me: &Actor,
    plan: &Plan,
    movement: Movement,
    posture: Posture,
    swing: Option<FollowThrough>,
) -> Intent {
    let Plan { face, act, disengaging, urgent, .. } = *plan;
    let intent = Intent { movement, face, act, posture, disengaging, abandon: urgent };
    match swing {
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
            Intent { abandon: urgent || shooting, ..intent }
        }
    }
}

/// Under a limit on attackers, a unit keeps its turn until its swing is over, whatever it means to do next.
#[inline]
fn turn_in_use(me: &Actor, squad: Squad) -> Option<(UnitId, Claim)> {
    me.rules().max_attackers?;
    let Activity::Attacking(swing) = me.unit.activity else { return None };
    let (target, claim) = squad.own?;
    (swing.aim.unit() == Some(target) && claim.role == Role::Melee).then_some((target, *claim))
}

#[inline]
fn claim(me: &Actor, squad: Squad, target: UnitId, plan: &Plan) -> Option<(UnitId, Claim)> {
    let (role, damage) = plan.claim?;
    let held = squad.own.filter(|&(old, claim)| old == target && claim.role == role);
    let rank = held.map_or((me.now, me.unit.key as u32), |(_, claim)| claim.rank);
    let place = if let Destination::Round { to, .. } = plan.go { to } else { me.here() };
    Some((target, Claim { side: me.body.side, place, role, damage, rank }))
}
