//! Choosing among a brain's options. Explaining a choice is the same code with a recorder on.

use skirmish_sim::{StateId, Ticks};

use super::{
    contest::{Alternative, Contest, Listed, Outcome},
    course::{Course, Progress},
    criteria::Criteria,
    facts::{Candidate, Cost, Facts, Subject, Target},
    reasons::{Bar, Choice, Hold, Reading, Recorder, Unrecorded, Verdict},
    screen::Screen,
    shortlist::Shortlist,
};

/// How a brain settles a close contest.
#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    /// The option and target already chosen score this share more.
    pub commitment: f32,
    /// Options within this share of the best score are picked among at random.
    pub randomness: f32,
    /// How many enemies or allies each option is scored against.
    pub candidates: u8,
}

/// A way from one state to another, which is taken when all its gates are open.
#[derive(Clone, Debug)]
pub struct Transition<I> {
    pub from: StateId,
    pub to: StateId,
    pub gates: Criteria<I>,
    /// Whether a gate is about an enemy. Then any of the candidates will do.
    pub needs_enemy: bool,
}

/// A brain, made ready to score.
#[derive(Clone, Debug)]
pub struct Scorer<I, B> {
    temperament: Temperament,
    ranking: Criteria<I>,
    /// Heaviest first, so that scoring can stop at the first option whose weight can't win.
    by_weight: Vec<Listed<I, B>>,
    /// By option: its index in `by_weight`.
    ranks: Vec<usize>,
    screen: Screen<I>,
    /// Whether an option about an enemy may break in on one that is under way.
    turns_on_others: bool,
    transitions: Vec<Transition<I>>,
    /// Each input that the brain names, once, with its subject.
    named: Vec<(I, Subject)>,
}

impl<I: Copy + Ord, B> Scorer<I, B> {
    /// The product of `ranking` is an enemy's priority. Of two options with equal scores the earlier wins, and of
    /// two open transitions the earlier is taken.
    pub fn new(
        temperament: Temperament,
        ranking: Criteria<I>,
        options: Vec<Alternative<I, B>>,
        transitions: Vec<Transition<I>>,
        nature: impl Fn(I) -> (Subject, Cost),
    ) -> Self {
        let criteria =
            options.iter().map(|option| &option.criteria).chain(transitions.iter().map(|each| &each.gates));
        let mut named: Vec<I> = criteria.chain([&ranking]).flat_map(Criteria::inputs).collect();
        named.sort();
        named.dedup();
        let list = |(option, index)| Listed { option, index };
        let mut by_weight: Vec<_> = options.into_iter().zip(0..).map(list).collect();
        by_weight.sort_by(|a, b| b.option.weight.total_cmp(&a.option.weight));
        let mut ranks: Vec<usize> = (0..by_weight.len()).collect();
        ranks.sort_by_key(|&rank| by_weight[rank].index);
        let named = named.into_iter().map(|input| (input, nature(input).0)).collect();
        let screen = Screen::new(&by_weight, &nature);
        let turns_on_others =
            by_weight.iter().any(|it| it.option.timing.urgent && it.option.subject == Subject::Enemy);
        Self { temperament, ranking, by_weight, ranks, screen, turns_on_others, transitions, named }
    }

    #[inline]
    fn listed(&self, option: u16) -> &Listed<I, B> {
        &self.by_weight[self.ranks[usize::from(option)]]
    }

    #[inline]
    pub fn option(&self, choice: Choice) -> &Alternative<I, B> {
        &self.listed(choice.option).option
    }

    /// The next tick on which the timing of an option changes what a unit may choose.
    #[inline]
    pub fn next_deadline(&self, course: &Course, now: Ticks) -> Ticks {
        course.next_deadline(|option| &self.listed(option).option.timing, now)
    }

    /// The state that a unit should step to from the one that it is in, if any.
    pub fn next_state<F: Facts<Input = I>>(&self, facts: &F, state: StateId) -> Option<StateId> {
        let mut shortlist = None;
        let is_open = |transition: &&Transition<I>| {
            let admits = |candidate| {
                transition.gates.closed_gate(false, |input| facts.input(input, candidate)).is_none()
            };
            if !transition.needs_enemy {
                return admits(Candidate::unranked(Target::Nobody));
            }
            let room = self.temperament.candidates.into();
            let list = shortlist.get_or_insert_with(|| {
                Shortlist::of(facts, &self.ranking, room, None, facts.forced(), &mut Unrecorded)
            });
            (0..list.count(Subject::Enemy, facts)).any(|rank| admits(list.candidate(Subject::Enemy, rank)))
        };
        self.transitions
            .iter()
            .filter(|transition| transition.from == state)
            .find(is_open)
            .map(|taken| taken.to)
    }

    /// The best option and target. `luck` settles a brain's `randomness`.
    #[inline]
    pub fn choose<F, R>(
        &self,
        facts: &F,
        course: &Course,
        now: Ticks,
        luck: u64,
        recorder: &mut R,
    ) -> Outcome<F::Plan>
    where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        let present = course.choice.map(|choice| (choice, self.listed(choice.option)));
        let hold = present
            .filter(|_| course.ongoing().is_some())
            .and_then(|(_, listed)| course.hold(&listed.option.timing, listed.option.weight, now));
        let bound = present.filter(|(_, listed)| hold.is_some() || listed.option.timing.then.is_some());
        let keep = bound.and_then(|(choice, _)| choice.target);
        // In the middle of a swing there is no other enemy to weigh.
        let is_set = hold == Some(Hold::UnderWay) && keep.is_some() && !self.turns_on_others;
        let aim = || (0..facts.enemies()).find(|&enemy| facts.unit(Target::Enemy(enemy)) == keep);
        let forced = facts.forced().or_else(|| is_set.then(aim).flatten());
        let shortlist =
            Shortlist::of(facts, &self.ranking, self.temperament.candidates.into(), keep, forced, recorder);
        if R::ON {
            self.record_inputs(facts, &shortlist, recorder);
        }
        let (bonus, chance) = (1.0 + self.temperament.commitment, (self.temperament.randomness, luck));
        let mut contest = Contest {
            facts,
            course,
            shortlist: &shortlist,
            recorder,
            now,
            bonus,
            chance,
            to_beat: 0.0,
            best: None,
            best_rank: 0,
            waiting: None,
        };
        if let Some((choice, listed)) = bound {
            self.follow_course(&mut contest, choice, listed, hold);
        }
        let held = contest.best.as_ref().and_then(|best| Some((best.choice.option, best.hold?)));

        if R::ON {
            self.enter_all(&mut contest, held);
        } else {
            let ongoing = present.filter(|_| course.ongoing().is_some()).map(|present| present.1);
            self.screen.run(&mut contest, &self.by_weight, ongoing, held.map(|held| held.0));
        }
        let waiting = contest.waiting.filter(|waiting| waiting.1 > contest.to_beat).map(|waiting| waiting.0);
        Outcome { pick: contest.best, waiting }
    }

    /// Gives every option its verdict. `held` is the one that it keeps to, and why.
    fn enter_all<F, R>(&self, contest: &mut Contest<F, R>, held: Option<(u16, Hold)>)
    where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        for listed in self.by_weight.iter().filter(|listed| held.is_none_or(|held| held.0 != listed.index)) {
            let bar =
                held.filter(|_| !listed.option.timing.urgent).map(|(option, hold)| Bar::Held(option, hold));
            match contest.facts.equipped(&listed.option.behaviour) {
                Ok(()) => contest.enter(listed, bar),
                Err(reason) => contest
                    .recorder
                    .verdict(Choice { option: listed.index, target: None }, Verdict::Impossible(reason)),
            }
        }
    }

    /// Keeps to the present option if it is held, and goes on to its `then` if it has run its course.
    #[inline(never)]
    fn follow_course<F, R>(
        &self,
        contest: &mut Contest<F, R>,
        choice: Choice,
        listed: &Listed<I, B>,
        hold: Option<Hold>,
    ) where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        if hold.is_some_and(|hold| contest.impose(listed, hold, choice.target, false)) {
            return;
        }
        let Some(next) = listed.option.timing.then else { return };
        let run_its_course = match contest.course.progress {
            Progress::Over { completed, .. } => completed,
            Progress::Going => contest.is_gated(listed, choice.target),
            Progress::Preparing | Progress::UnderWay | Progress::Done(_) | Progress::Failed => false,
        };
        if run_its_course {
            contest.impose(self.listed(next), Hold::Chained, choice.target, true);
        }
    }

    /// Reads every input for every candidate, so that the record can say what would have changed the choice.
    fn record_inputs<F>(&self, facts: &F, shortlist: &Shortlist, recorder: &mut impl Recorder<I, F::Reason>)
    where
        F: Facts<Input = I, Behaviour = B>,
    {
        let mut options = self.by_weight.iter().map(|listed| &listed.option);
        let helps = options
            .any(|option| option.subject == Subject::Ally && facts.equipped(&option.behaviour).is_ok());
        for subject in [Subject::Own, Subject::Enemy].into_iter().chain(helps.then_some(Subject::Ally)) {
            let about_it = |&&(_, about): &&(I, Subject)| {
                (about == Subject::Own) == (subject == Subject::Own) && subject.can_read(about)
            };
            for candidate in
                (0..shortlist.count(subject, facts)).map(|rank| shortlist.candidate(subject, rank))
            {
                for &(input, _) in self.named.iter().filter(about_it) {
                    let (target, value) = (facts.unit(candidate.target), facts.input(input, candidate));
                    if !value.is_nan() {
                        recorder.reading(Reading { input, target, value });
                    }
                }
            }
        }
    }
}
