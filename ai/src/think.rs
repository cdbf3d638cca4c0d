//! One think of one unit: perceive, remember, appraise, choose, act.

use std::cell::RefCell;

use skirmish_sim::{
    Event, StateId, UnitId,
    intent::Intent,
    observation::Observation,
    random::{Purpose, derive},
    unit::{Activity, Phase, Swing},
};

use crate::{
    act::{Chosen, Request, act, report},
    actions::{follow_through, progress},
    brain::Brain,
    compiled::CompiledWorld,
    controller::Controller,
    explanation::{Decision, Explain, Explanation, explain},
    inputs::{Answers, Appraisal, Memos, is_cornered_now},
    knowledge::{
        Actor, Allies, Board, Duty, Enemies, Enemy, Failure, Mark, Report, Side, perceive, remember,
    },
    movement::{Crowd, Navigator, Queue, Search},
    places::Surroundings,
    program::Program,
    tactics::{attacks::Style, doors::barrier},
    utility::{Choice, Course, Outcome, Unrecorded},
};

/// Seconds between one note of the ground that a searcher sees and the next.
const SURVEY_PERIOD: f32 = 0.5;

/// Seconds for which a unit that cannot act goes without thinking, at most.
const LONGEST_LAPSE: f32 = 0.6;

/// Seconds between one look for a door in its way and the next.
const DOOR_PERIOD: f32 = 1.0;

/// What all the thinks of one tick read.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub compiled: &'a CompiledWorld,
    pub board: &'a Board,
    pub explain: &'a Explain,
    pub spots_quietly: bool,
}

/// One thread's buffers, and the results of its share of the thinks.
#[derive(Default)]
pub struct Thinker {
    pub scratch: Scratch,
    pub results: Results,
}

#[derive(Default)]
pub struct Scratch {
    room: RefCell<Vec<u64>>,
    memos: Memos,
    answers: RefCell<Answers>,
    pub search: RefCell<Search>,
}

/// Nothing is applied until all of the tick's thinks are done.
#[derive(Default)]
pub struct Results {
    pub requests: Vec<Request>,
    /// The units that only looked round, and what each tells its side.
    pub glances: Vec<(UnitId, Option<Report>)>,
    /// The units that kept to a choice without thinking.
    pub dozers: Vec<Decision>,
    pub events: Vec<Event>,
    pub marks: Vec<Mark>,
    pub explanations: Vec<Explanation>,
}

impl Results {
    /// For a unit that has looked round and found no cause to think. It still `reports` to its side, if it does.
    #[inline]
    fn doze_on(&mut self, me: &Actor, choice: Choice, enemies: &[Enemy], reports: Option<Side>) {
        self.dozers.push(Decision::kept(me, choice));
        self.glances.push((me.id, reports.and_then(|side| report(me, side, enemies, choice.target))));
    }
}

impl Thinker {
    #[inline]
    pub fn think(&mut self, shared: Shared, seen: Observation, controller: &mut Controller) {
        let (Self { scratch, results }, (brain, program)) = (self, shared.compiled.brain(controller.brain));
        let side = Side::new(shared.board, &seen);
        controller.memory.listen(&seen, side);
        let Controller { under_orders, doze, memory, course, .. } = &*controller;
        if !under_orders && (is_absorbed(&seen) || program.habits.is_absent(&seen)) {
            return;
        }
        let dozing = course.choice.filter(|choice| !under_orders && doze.lasts(&seen, memory, choice.target));
        if let Some(choice) = dozing.filter(|_| !doze.looks_round() && brain.states.is_empty()) {
            return results.dozers.push(Decision::kept(&seen, choice));
        }
        let me = Actor::new(seen, &shared.compiled.arsenal, program.habits);
        let (mut enemies, reports) = (Enemies::new(), brain.reports.then_some(side));

        let perceived = perceive(
            &me,
            &mut controller.memory,
            reports,
            scratch.room.get_mut(),
            &mut enemies,
            (!shared.spots_quietly).then_some(&mut results.events),
        );
        remember(&me, perceived, &mut controller.memory, &mut enemies);
        if controller.under_orders {
            return;
        }
        take_stock(&me, program, controller);
        let navigator = Navigator { atlas: &shared.compiled.atlas, search: &scratch.search };
        let (allies, names) = (&Allies::new(&me, &scratch.room), &shared.compiled.playbook().names);
        let duty = controller
            .memory
            .errand
            .as_ref()
            .and_then(|_| shared.compiled.playbook().spawns[me.unit.spawn.index()].duty.as_ref());
        take_bearings(&me, (&enemies, allies), duty, navigator, controller);
        if program.needs.survey && enemies.is_empty() {
            survey(&me, navigator, &mut results.marks);
        }
        let dozing = controller
            .course
            .ongoing()
            .filter(|_| dozing.is_some() && controller.doze.finds_nothing_new(&enemies, &controller.memory));
        if let Some(choice) = dozing.filter(|_| brain.states.is_empty()) {
            return results.doze_on(&me, choice, &enemies, reports);
        }
        scratch.memos.forget(enemies.len());
        scratch.answers.get_mut().list.clear();

        let Controller { course, memory, walker, kept, style, .. } = &mut *controller;
        let around =
            &Surroundings { me: &me, enemies: &enemies, allies, side, memory, names, navigator, duty };
        let (sitings, memos, answers) = (&program.sitings, &scratch.memos, &scratch.answers);
        if !brain.states.is_empty() {
            let mut enter = |course: &mut Course, state: StateId| {
                course.enter(state, me.now);
                results.events.push(Event::StateEntered { unit: me.id, state });
            };
            let state = course.state.unwrap_or_default();
            if course.state.is_none() {
                enter(course, state);
            }
            let appraisal = Appraisal { around, walker, course, sitings, kept, memos, answers };
            match (program.scorer.next_state(&appraisal, state), dozing) {
                (Some(next), _) => enter(course, next),
                (None, Some(choice)) => return results.doze_on(&me, choice, &enemies, reports),
                (None, None) => {}
            }
        }
        let appraisal = Appraisal { around, walker, course, sitings, kept, memos, answers };

        let chosen = choose(&appraisal, brain, program, *style);
        let crowd = crowd(&appraisal, brain, &chosen);
        // Explaining asks more of the queries, and what it alone asked must not be kept.
        let asked = answers.borrow().list.len();
        let explained = shared.explain.wants(&me, chosen.choice() != course.choice);
        let explanation = explained
            .then(|| explain(&appraisal, program, luck(&me, brain), shared.explain.inquiry.as_deref()));
        answers.borrow().list[..asked].iter().for_each(|answer| kept.keep(*answer));

        let (request, walk) = act(
            &me,
            (&enemies, &crowd),
            &chosen,
            controller,
            (shared.compiled, side, navigator),
            &mut results.events,
        );

        results.requests.push(request);
        doze_off(&me, &enemies, (program, &chosen), &request.intent, controller);
        if let Some(explanation) = explanation {
            results.explanations.push(explanation.with_path(&controller.walker.route, walk));
        }
    }
}

/// Whether it is in the last moments of a recovery or a stun, and will think again before they are over. Nothing
/// could come of a think now.
#[inline]
fn is_absorbed(seen: &Observation) -> bool {
    let rules = seen.book.rules();
    let free_at = match seen.unit.activity {
        Activity::Attacking(Swing { phase: Phase::Recovery, .. }) | Activity::Stunned => seen.unit.until,
        // Less a tick, for the fractions that are carried from phase to phase.
        Activity::Attacking(Swing { phase: Phase::Active, attack, .. }) => {
            seen.unit.until.saturating_add(seen.defs()[attack].recovery).saturating_sub(1)
        }
        Activity::Ready
        | Activity::Attacking(Swing { phase: Phase::Windup, .. })
        | Activity::Parrying { .. }
        | Activity::Guarding
        | Activity::Dashing { .. }
        | Activity::Busy(_) => return false,
    };
    free_at > seen.now + seen.book.think_period && free_at <= seen.now + rules.ticks(LONGEST_LAPSE)
}

/// Now and then notes the ground that it sees.
#[inline]
fn survey(me: &Actor, navigator: Navigator, marks: &mut Vec<Mark>) {
    if me.now % me.rules().ticks(SURVEY_PERIOD) < me.book.think_period {
        navigator.atlas.chart(me.ground().terrain).look(me, marks);
    }
}

/// Notes whether it is getting anywhere, and whether its option has ended.
#[inline]
fn take_stock(me: &Actor, program: &Program, controller: &mut Controller) {
    let Controller { course, walker, swings, memory, .. } = controller;
    walker.take_stock(me);
    course.credit(memory.fruitful_at);
    if let Some(option) = course.choice.map(|choice| program.scorer.option(choice)) {
        course.update(&option.timing, progress(me, &option.behaviour, course, walker, *swings), me.now);
    }
}

/// Works out where its duty wants it, and whether a door is in its way.
#[inline]
fn take_bearings(
    me: &Actor,
    (enemies, allies): (&[Enemy], &Allies),
    duty: Option<&Duty>,
    navigator: Navigator,
    controller: &mut Controller,
) {
    let Controller { course, walker, memory, .. } = controller;
    if let Some(errand) = &mut memory.errand {
        let target = course.choice.and_then(|choice| choice.target);
        let is_taken = errand.post.is_some_and(|post| allies.stand_at(post.at));
        errand.update(duty, me, enemies, (target, walker.jammed > 0 || is_taken), &mut memory.failures);
    }
    if let Some(known) = memory.barrier.as_deref_mut().filter(|known| known.1 <= me.now) {
        let post = memory.errand.as_ref().and_then(|errand| errand.post).map(|post| post.at);
        let start = || Some(navigator.atlas.enemy_start(me.body.side, me.here())?.1);
        let goal = post.or(enemies.first().map(|enemy| enemy.position)).or_else(start);
        let found = goal.and_then(|goal| barrier(me, navigator, goal, allies.all().len()));
        *known = (found, me.now + me.rules().ticks(DOOR_PERIOD));
    }
}

/// It changes once a second, so that a random pick is not a new pick at every think.
#[inline]
fn luck(me: &Actor, brain: &Brain) -> u64 {
    if brain.randomness > 0.0 {
        derive(me.unit.key, Purpose::Choice, (me.now / me.rules().tick_rate).into())
    } else {
        0
    }
}

#[inline]
fn choose(it: &Appraisal, brain: &Brain, program: &Program, style: Style) -> Chosen {
    let me = it.me;
    let outcome = program.scorer.choose(it, it.course, me.now, luck(me, brain), &mut Unrecorded);
    let swing = follow_through(me, it.enemies, it.allies, style);
    let cornered = it.memory.routed_at.is_some()
        && !it.memory.failures.is_fresh(Failure::Cornered, me)
        && is_cornered_now(it);
    Chosen { outcome, swing, cornered }
}

/// Those whom it minds as it walks.
#[inline]
fn crowd(it: &Appraisal, brain: &Brain, Chosen { outcome, swing, .. }: &Chosen) -> Crowd {
    let me = it.me;
    let walks = outcome.pick.as_ref().filter(|pick| swing.is_none() && pick.plan.go.is_away_from(me.here()));
    match walks.map(|pick| brain.option(pick.choice).style.spare_allies) {
        Some(true) => {
            Crowd::around(me, it.enemies, it.allies, Queue::of(me, it.allies, it.side, it.navigator.atlas))
        }
        Some(false) if it.walker.jammed > 0 => Crowd::around(me, it.enemies, it.allies, None),
        Some(false) | None => Crowd::default(),
    }
}

/// Settles for how long it can leave things as they are. One who waits for a turn must be there to take it.
#[inline]
fn doze_off(
    me: &Actor,
    enemies: &[Enemy],
    (program, chosen): (&Program, &Chosen),
    intent: &Intent,
    controller: &mut Controller,
) {
    let Controller { course, memory, doze, .. } = controller;
    doze.end();
    if let Outcome { pick: Some(pick), waiting: None } = &chosen.outcome
        && let longest = program.scorer.option(pick.choice).behaviour.doze
        && longest > 0.0
    {
        doze.begin(
            me,
            enemies,
            memory,
            (&pick.plan, intent),
            longest,
            program.scorer.next_deadline(course, me.now),
        );
    }
}
