//! One choice in the making: options are entered one by one, and the best so far is kept.

use skirmish_sim::{Ticks, UnitId, random::mix};

use super::{
    course::{Course, Timing},
    criteria::Criteria,
    facts::{Candidate, Facts, Subject},
    reasons::{Bar, Choice, Hold, Recorder, Verdict},
    shortlist::Shortlist,
};

/// One option, as the scorer needs it.
#[derive(Clone, Debug)]
pub struct Alternative<I, B> {
    pub behaviour: B,
    pub subject: Subject,
    pub weight: f32,
    pub timing: Timing,
    pub criteria: Criteria<I>,
    /// Options that need the same means have the same number. `None` if nobody could ever take it.
    pub needs: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Listed<I, B> {
    pub option: Alternative<I, B>,
    pub index: u16,
}

/// The winner of a think.
#[derive(Clone, Copy, Debug)]
pub struct Pick<P> {
    pub choice: Choice,
    pub score: f32,
    /// Why it did not have to outscore the others, if it did not.
    pub hold: Option<Hold>,
    pub plan: P,
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome<P> {
    /// `None` if no option scored above zero.
    pub pick: Option<Pick<P>>,
    /// What would have won, had there been a turn free.
    pub waiting: Option<Choice>,
}

pub(super) struct Contest<'a, F: Facts, R> {
    pub facts: &'a F,
    pub course: &'a Course,
    pub shortlist: &'a Shortlist,
    pub recorder: &'a mut R,
    pub now: Ticks,
    /// What commitment multiplies the present choice by.
    pub bonus: f32,
    /// The brain's randomness, and the luck that settles it.
    pub chance: (f32, u64),
    pub to_beat: f32,
    pub best: Option<Pick<F::Plan>>,
    /// The rank of its target among the candidates.
    pub best_rank: usize,
    pub waiting: Option<(Choice, f32)>,
}

impl<F: Facts, R: Recorder<F::Input, F::Reason>> Contest<'_, F, R> {
    /// Scores an option against each of its candidates. One that is `held` back is scored only for the record.
    pub fn enter(&mut self, listed: &Listed<F::Input, F::Behaviour>, held: Option<Bar>) {
        let (option, facts, untargeted) =
            (&listed.option, self.facts, Choice { option: listed.index, target: None });
        let candidates = self.shortlist.count(option.subject, facts);
        let bar = self.course.bar(listed.index, &option.timing, self.now);
        if let Some(bar) = bar.or((candidates == 0).then_some(Bar::NoTarget)) {
            return self.recorder.verdict(untargeted, Verdict::Barred(bar));
        }
        for rank in 0..candidates {
            let candidate = self.shortlist.candidate(option.subject, rank);
            let choice = Choice { target: facts.unit(candidate.target), ..untargeted };
            let staying = self.course.ongoing() == Some(choice);
            match option.criteria.closed_gate(staying, |input| facts.input(input, candidate)) {
                Some(gate) => self.recorder.verdict(choice, Verdict::Gated(gate as u16)),
                None => {
                    let score = self.score(option, candidate, choice);
                    self.compete(option, (rank, candidate), choice, score, held)
                }
            }
        }
    }

    /// Makes an option whose gates are open the best so far, if it has the score for that and can be carried out.
    #[inline]
    pub fn compete(
        &mut self,
        option: &Alternative<F::Input, F::Behaviour>,
        (rank, candidate): (usize, Candidate),
        choice: Choice,
        score: f32,
        held: Option<Bar>,
    ) {
        let drawn = score * self.handicap(choice);
        let comes_first = self.best.as_ref().is_some_and(|best| {
            best.hold.is_none() && (choice.option, rank) < (best.choice.option, self.best_rank)
        });
        let wins = held.is_none() && (drawn > self.to_beat || (drawn == self.to_beat && comes_first));
        if !wins && !R::ON {
            return;
        }
        let verdict = match self.facts.plan(&option.behaviour, candidate.target) {
            Err(reason) => Verdict::Impossible(reason),
            Ok(_) if !self.facts.has_turn(&option.behaviour, choice.target) => {
                if wins && self.waiting.is_none_or(|waiting| drawn > waiting.1) {
                    self.waiting = Some((choice, drawn));
                }
                Verdict::Barred(Bar::NoTurn)
            }
            Ok(plan) => {
                if wins {
                    (self.to_beat, self.best_rank) = (drawn, rank);
                    self.best = Some(Pick { choice, score, hold: None, plan });
                }
                held.map_or(Verdict::Score(score), Verdict::Barred)
            }
        };
        self.recorder.verdict(choice, verdict);
    }

    /// Makes an option the best so far, whatever its score, if it can be carried out. It is tried on `target`,
    /// and then if `any_target` on the other candidates. Says whether it could be.
    #[inline(never)]
    pub fn impose(
        &mut self,
        listed: &Listed<F::Input, F::Behaviour>,
        hold: Hold,
        target: Option<UnitId>,
        any_target: bool,
    ) -> bool {
        let (option, facts, shortlist) = (&listed.option, self.facts, self.shortlist);
        let begun = hold == Hold::UnderWay;
        if !begun
            && (facts.equipped(&option.behaviour).is_err()
                || self.course.bar(listed.index, &option.timing, self.now).is_some())
        {
            return false;
        }
        let all =
            (0..shortlist.count(option.subject, facts)).map(|rank| shortlist.candidate(option.subject, rank));
        let is_it = |candidate: &Candidate| facts.unit(candidate.target) == target;
        for candidate in all.clone().filter(is_it).chain(all.filter(|other| any_target && !is_it(other))) {
            let choice = Choice { option: listed.index, target: facts.unit(candidate.target) };
            let staying = self.course.ongoing() == Some(choice);
            let plan = if begun {
                facts.carry_on(&option.behaviour, candidate.target)
            } else if option.criteria.closed_gate(staying, |input| facts.input(input, candidate)).is_some() {
                continue;
            } else {
                match facts.plan(&option.behaviour, candidate.target) {
                    Ok(plan) if facts.has_turn(&option.behaviour, choice.target) => plan,
                    Ok(_) | Err(_) => continue,
                }
            };
            let score = self.score(option, candidate, choice);
            self.recorder.verdict(choice, Verdict::Score(score));
            (self.to_beat, self.best) = (score, Some(Pick { choice, score, hold: Some(hold), plan }));
            return true;
        }
        false
    }

    /// Whether the gates of the present choice have closed on it.
    pub fn is_gated(&self, listed: &Listed<F::Input, F::Behaviour>, target: Option<UnitId>) -> bool {
        let (option, facts) = (&listed.option, self.facts);
        let mut all = (0..self.shortlist.count(option.subject, facts))
            .map(|rank| self.shortlist.candidate(option.subject, rank));
        all.find(|candidate| facts.unit(candidate.target) == target).is_some_and(|candidate| {
            option.criteria.closed_gate(true, |input| facts.input(input, candidate)).is_some()
        })
    }

    #[inline(always)]
    fn score(
        &self,
        option: &Alternative<F::Input, F::Behaviour>,
        candidate: Candidate,
        choice: Choice,
    ) -> f32 {
        let weight = option.weight * if self.course.ongoing() == Some(choice) { self.bonus } else { 1.0 };
        option.criteria.score(weight, 0.0, |input| self.facts.input(input, candidate))
    }

    /// What `randomness` multiplies a score by: only a score within that share of the best can overtake it.
    #[inline]
    fn handicap(&self, choice: Choice) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        let (randomness, luck) = self.chance;
        if randomness == 0.0 {
            return 1.0;
        }
        let draw = mix(mix(luck, choice.option.into()), choice.target.map_or(u64::MAX, |unit| unit.0.into()));
        1.0 - randomness * (draw >> (u64::BITS - BITS)) as f32 / (1 << BITS) as f32
    }
}
