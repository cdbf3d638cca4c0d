//! What a unit chose, and why.

use skirmish_sim::{StateId, Ticks, UnitId, Vec2, defs::Who, intent::Movement, observation::Observation};

use crate::{
    inputs::{Appraisal, Input, Origin, origins},
    knowledge::Probe,
    movement::Route,
    places::{Place, judge_all, survey},
    program::Program,
    reason::Reason,
    utility::{Choice, Hold, Reasons, Verdict},
};

/// That a unit thought in the last tick. Every think makes one, recorded or not.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub unit: UnitId,
    /// `None` if every option was closed.
    pub choice: Option<Choice>,
    pub score: f32,
    pub changed: bool,
    /// The unit is in a swing, stunned or busy, so what it chose has to wait.
    pub locked: bool,
}

impl Decision {
    /// For a turn that is dozed through. Nothing is scored.
    #[inline]
    pub(crate) fn kept(seen: &Observation, choice: Choice) -> Self {
        Self { unit: seen.id, choice: Some(choice), score: 0.0, changed: false, locked: !seen.is_free() }
    }
}

/// One think in full. Making it never changes what is chosen.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub unit: UnitId,
    pub choice: Option<Choice>,
    /// The choice that got the commitment bonus.
    pub previous: Option<Choice>,
    /// Why the choice did not have to outscore the others, if it did not.
    pub hold: Option<Hold>,
    pub state: Option<StateId>,
    pub reasons: Reasons<Probe<Input>, Reason>,
    /// The queries of the options whose gates were open.
    pub queries: Vec<QueryRun>,
    pub awareness: Awareness,
    /// Empty unless there was an [`Inquiry`].
    pub findings: Findings,
}

/// A debugger's further questions about a think. They cost too much to record for all.
#[derive(Clone, Debug, Default)]
pub struct Inquiry {
    /// Places for the query of one choice to judge, besides its own candidates.
    pub survey: Option<(Choice, Vec<Vec2>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// One for each of its readings, unless a survey was asked for.
    pub origins: Vec<(Probe<Input>, Origin)>,
    pub survey: Vec<Place>,
}

/// A place query, as one option ran it against one target.
#[derive(Clone, Debug)]
pub struct QueryRun {
    pub choice: Choice,
    /// The place that it came to, and the tick on which it did. That may be before this think.
    pub answer: Option<Vec2>,
    pub answered_at: Ticks,
    /// As they score now.
    pub places: Vec<Place>,
}

/// Makes a unit's choice again, with the recorder on.
#[inline(never)]
pub(crate) fn explain(
    it: &Appraisal,
    program: &Program,
    luck: u64,
    inquiry: Option<&Inquiry>,
) -> Explanation {
    let mut reasons = Reasons::default();
    let pick = program.scorer.choose(it, it.course, it.me.now, luck, &mut reasons).pick;
    let mut queries: Vec<QueryRun> = Vec::new();
    let mut findings = Findings::default();
    if inquiry.is_some_and(|inquiry| inquiry.survey.is_none()) {
        findings.origins = origins(it, &reasons);
    }
    for scored in reasons.options.iter().filter(|scored| !matches!(scored.verdict, Verdict::Gated(_))) {
        let Some(id) = program.scorer.option(scored.choice).behaviour.manner.place else { continue };
        let siting = &program.sitings.list[usize::from(id.0)];
        let target =
            it.enemies.iter().find(|enemy| Some(enemy.unit) == scored.choice.target).or(it.enemies.first());
        let target = target.filter(|_| siting.reads_target);
        let asked = matches!(
            scored.verdict,
            Verdict::Score(_) | Verdict::Impossible(Reason::NoPlace | Reason::AlreadyThere)
        );
        if let Some(answer) = asked.then(|| it.answer(id, target)).flatten() {
            let places = judge_all(it, siting, target, &answer);
            if let Some((_, ground)) =
                inquiry.and_then(|it| it.survey.as_ref()).filter(|it| it.0 == scored.choice)
            {
                findings.survey = survey(it, siting, target, ground);
            }
            queries.push(QueryRun {
                choice: scored.choice,
                answer: answer.place,
                answered_at: answer.at,
                places,
            });
        }
    }
    Explanation {
        unit: it.me.id,
        choice: pick.map(|pick| pick.choice),
        previous: it.course.ongoing(),
        hold: pick.and_then(|pick| pick.hold),
        state: it.course.state,
        reasons,
        queries,
        awareness: Awareness::of(it),
        findings,
    }
}

impl Explanation {
    pub(crate) fn with_path(mut self, route: &Route, movement: Movement) -> Self {
        let path = &mut self.awareness.path;
        path.extend(route.waypoints());
        if let (true, Movement::To { first, then }) = (path.is_empty(), movement) {
            path.extend([first, then]);
            path.dedup();
        }
        self
    }
}

/// What a unit had in mind when it thought: for looking through its eyes.
#[derive(Clone, Debug, Default)]
pub struct Awareness {
    /// Enemies and allies in sight.
    pub sees: Vec<UnitId>,
    /// Units heard but not seen, and where.
    pub hears: Vec<(UnitId, Vec2)>,
    /// Enemies neither seen nor heard: where they were, and on which tick.
    pub remembers: Vec<(UnitId, Vec2, Ticks)>,
    /// The waypoints ahead.
    pub path: Vec<Vec2>,
    /// The outer radii of the close and the mid range band.
    pub bands: [f32; 2],
}

impl Awareness {
    fn of(it: &Appraisal) -> Self {
        let mut awareness = Self { bands: it.me.bands(), ..Self::default() };
        for enemy in &it.memory.enemies {
            if enemy.in_sight {
                awareness.sees.push(enemy.unit);
            } else if enemy.at == it.me.now {
                awareness.hears.push((enemy.unit, enemy.position));
            } else {
                awareness.remembers.push((enemy.unit, enemy.position, enemy.at));
            }
        }
        for ally in it.allies.all() {
            if it.me.sees(ally) {
                awareness.sees.push(ally.unit());
            } else {
                awareness.hears.push((ally.unit(), ally.position));
            }
        }
        awareness
    }
}

/// Which thinks to explain in full. Explaining is slow, and costs nothing when off.
#[derive(Clone, Debug, Default)]
pub struct Explain {
    /// Every think of these units, by [`UnitId`]. Those beyond the end of the list go by `latecomers`.
    pub always: Vec<bool>,
    /// For these units: each think that changes the choice, and one in each `period`.
    pub changes: Vec<bool>,
    /// The same two lists for units that come after the start, whose ids are not known beforehand.
    pub latecomers: [Vec<Who>; 2],
    /// 0 is no periodic thinks.
    pub period: Ticks,
    /// What else to find out in each think that is explained.
    pub inquiry: Option<Box<Inquiry>>,
}

impl Explain {
    #[inline]
    pub(crate) fn wants(&self, seen: &Observation, changed: bool) -> bool {
        let listed = |list: &[bool], late: &[Who]| match list.get(seen.id.index()) {
            Some(&listed) => listed,
            None => late.iter().any(|who| who.includes(seen.unit)),
        };
        let periodic = || self.period > 0 && seen.now % self.period < seen.book.think_period;
        listed(&self.always, &self.latecomers[0])
            || (listed(&self.changes, &self.latecomers[1]) && (changed || periodic()))
    }
}
