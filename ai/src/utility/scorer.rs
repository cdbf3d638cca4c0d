//! Choosing among a brain's options. Explaining a choice is the same code with a recorder on.

use skirmish_sim::{Ticks, random::mix};

use super::{
    criteria::Criteria,
    facts::{Facts, Subject, Target},
    reasons::{Choice, Reading, Recorder, Verdict},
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

/// One option, as the scorer needs it.
#[derive(Clone, Debug)]
pub struct Alternative<I, B> {
    pub behaviour: B,
    pub subject: Subject,
    pub weight: f32,
    pub criteria: Criteria<I>,
}

/// What a unit is set on, carried from one choice to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    pub choice: Option<Choice>,
    pub chosen_at: Ticks,
}

/// The winner of a think.
#[derive(Clone, Copy, Debug)]
pub struct Pick<P> {
    pub choice: Choice,
    pub target: Target,
    pub score: f32,
    pub plan: P,
}

/// A brain, made ready to score.
#[derive(Clone, Debug)]
pub struct Scorer<I, B> {
    temperament: Temperament,
    ranking: Criteria<I>,
    /// Heaviest first, so that scoring can stop at the first option whose weight can't win.
    by_weight: Vec<Listed<I, B>>,
    /// Each input that the brain names, once, with its subject.
    named: Vec<(I, Subject)>,
}

#[derive(Clone, Debug)]
struct Listed<I, B> {
    option: Alternative<I, B>,
    index: u16,
    /// A bit for each of the first gates that is about the unit itself.
    own_gates: u64,
}

impl<I, B> Listed<I, B> {
    /// Whether a gate is closed whoever the target is.
    #[inline]
    fn is_own_gate(&self, gate: usize) -> bool {
        self.own_gates.checked_shr(gate as u32).is_some_and(|bits| bits & 1 == 1)
    }
}

impl<I: Copy + Ord, B> Scorer<I, B> {
    /// The product of `ranking` is an enemy's priority. Of two options with equal scores, the earlier wins.
    pub fn new(
        temperament: Temperament,
        ranking: Criteria<I>,
        options: Vec<Alternative<I, B>>,
        subject_of: impl Fn(I) -> Subject,
    ) -> Self {
        let mut named: Vec<I> =
            options.iter().flat_map(|option| option.criteria.inputs()).chain(ranking.inputs()).collect();
        named.sort();
        named.dedup();
        let list = |(option, index): (Alternative<I, B>, u16)| {
            let gates = option.criteria.gate_inputs().zip(0..u64::BITS);
            let own_gates =
                gates.map(|(input, bit)| u64::from(subject_of(input) == Subject::Own) << bit).sum();
            Listed { option, index, own_gates }
        };
        let mut by_weight: Vec<_> = options.into_iter().zip(0..).map(list).collect();
        by_weight.sort_by(|a, b| b.option.weight.total_cmp(&a.option.weight));
        let named = named.into_iter().map(|input| (input, subject_of(input))).collect();
        Self { temperament, ranking, by_weight, named }
    }

    /// The best option and target, if any scores above zero. `luck` settles a brain's `randomness`.
    #[inline]
    pub fn choose<F, R>(
        &self,
        facts: &F,
        course: &Course,
        luck: u64,
        recorder: &mut R,
    ) -> Option<Pick<F::Plan>>
    where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        let shortlist = Shortlist::of(facts, &self.ranking, self.temperament.candidates.into(), recorder);
        if R::ON {
            self.record_inputs(facts, &shortlist, recorder);
        }
        let bonus = 1.0 + self.temperament.commitment;
        let (mut to_beat, mut best) = (0.0_f32, None::<Pick<F::Plan>>);
        for listed in &self.by_weight {
            let (option, untargeted) = (&listed.option, Choice { option: listed.index, target: None });
            if let Err(reason) = facts.equipped(&option.behaviour) {
                recorder.verdict(untargeted, Verdict::Impossible(reason));
                continue;
            }
            if !R::ON && option.weight < to_beat {
                if option.weight * bonus < to_beat {
                    break;
                } else if course.choice.is_none_or(|previous| previous.option != listed.index) {
                    continue;
                }
            }
            let candidates = shortlist.count(option.subject, facts);
            if candidates == 0 {
                recorder.verdict(untargeted, Verdict::NoTarget);
            }
            for candidate in (0..candidates).map(|rank| shortlist.candidate(option.subject, rank)) {
                let (target, read) = (candidate.target, |input| facts.input(input, candidate));
                let choice = || Choice { target: facts.unit(target), ..untargeted };
                match option.criteria.closed_gate(read) {
                    Some(gate) if R::ON => recorder.verdict(choice(), Verdict::Gated(gate as u16)),
                    Some(gate) if listed.is_own_gate(gate) => break,
                    Some(_) => {}
                    None => {
                        let choice = choice();
                        let weight = option.weight * if course.choice == Some(choice) { bonus } else { 1.0 };
                        let score = option.criteria.score(weight, if R::ON { 0.0 } else { to_beat }, read);
                        let drawn = score * self.handicap(luck, choice);
                        let comes_first = best.as_ref().is_some_and(|best| listed.index < best.choice.option);
                        let wins = drawn > to_beat || (drawn == to_beat && comes_first);
                        if !wins && !R::ON {
                            continue;
                        }
                        match facts.plan(&option.behaviour, target) {
                            Ok(plan) => {
                                recorder.verdict(choice, Verdict::Score(score));
                                if wins {
                                    (to_beat, best) = (drawn, Some(Pick { choice, target, score, plan }));
                                }
                            }
                            Err(reason) => recorder.verdict(choice, Verdict::Impossible(reason)),
                        }
                    }
                }
            }
        }
        best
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
            let about_it = |&&(input, about): &&(I, Subject)| {
                (about == Subject::Own) == (subject == Subject::Own)
                    && subject.can_read(about)
                    && facts.knows(input)
            };
            for candidate in
                (0..shortlist.count(subject, facts)).map(|rank| shortlist.candidate(subject, rank))
            {
                for &(input, _) in self.named.iter().filter(about_it) {
                    let (target, value) = (facts.unit(candidate.target), facts.input(input, candidate));
                    recorder.reading(Reading { input, target, value });
                }
            }
        }
    }

    /// What `randomness` multiplies a score by: only a score within that share of the best can overtake it.
    #[inline]
    fn handicap(&self, luck: u64, choice: Choice) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        if self.temperament.randomness == 0.0 {
            return 1.0;
        }
        let draw = mix(mix(luck, choice.option.into()), choice.target.map_or(u64::MAX, |unit| unit.0.into()));
        1.0 - self.temperament.randomness * (draw >> (u64::BITS - BITS)) as f32 / (1 << BITS) as f32
    }
}
