//! A brain's options compiled to find the winner with the least reading, for a choice that nobody records.
//!
//! Options share most of their gates' inputs, so each of those is read once and closes all the options that it
//! can. What is left is taken best first: an option gets its costly inputs and its plan only while it could still
//! score the most.

use arrayvec::ArrayVec;

use super::{
    contest::{Contest, Listed},
    criteria::Criteria,
    facts::{Candidate, Cost, Facts, Subject, Target},
    reasons::{Choice, Recorder},
    shortlist::MAX_CANDIDATES,
};

/// A bit for each option of a page, or for each of its tests.
type Bits = u64;
/// With this many entrants waiting, the best is settled to make room.
const QUEUE: usize = 16;

/// One input, and the options whose gates read it.
#[derive(Clone, Debug)]
struct Test<I> {
    input: I,
    /// Each pair of bounds, with the options that are closed outside it.
    bounds: Vec<([f32; 2], Bits)>,
}

#[derive(Clone, Debug)]
struct Row<I> {
    /// Its index among all of the options, heaviest first.
    listed: usize,
    /// Its tests about the unit itself, and about an enemy.
    tests: [Bits; 2],
    /// The options that need the same means.
    alike: Bits,
    /// The gates that no test stands for, and the considerations that are not costly.
    rest: Criteria<I>,
}

/// As many options as there are bits, heaviest first.
#[derive(Clone, Debug)]
struct Page<I> {
    rows: Vec<Row<I>>,
    /// The cheapest first and, of those, the one that most options read.
    tests: Vec<Test<I>>,
    urgent: Bits,
    about_enemies: Bits,
}

#[derive(Clone, Debug)]
pub(super) struct Screen<I> {
    pages: Vec<Page<I>>,
}

/// An option and a candidate that have got past the tests.
struct Entrant<'a, I, B> {
    listed: &'a Listed<I, B>,
    /// What has the gates that are still to be tried.
    gates: &'a Criteria<I>,
    rank: usize,
    staying: bool,
    /// Its score or, until it is `scored`, the most that this can be.
    bound: f32,
    scored: bool,
}

impl<I: Copy + Ord> Page<I> {
    fn new<B>(options: &[(usize, &Listed<I, B>)], nature: &impl Fn(I) -> (Subject, Cost)) -> Self {
        let with = |is: &dyn Fn(&Listed<I, B>) -> bool| -> Bits {
            options.iter().zip(0..).map(|(each, bit)| Bits::from(is(each.1)) << bit).sum()
        };
        let is_shared = |listed: &Listed<I, B>, input| {
            let (subject, cost) = nature(input);
            cost < Cost::Costly && (subject == Subject::Own || listed.option.subject == Subject::Enemy)
        };
        let mut tests: Vec<Test<I>> = Vec::new();
        for (&(_, listed), bit) in options.iter().zip(0..) {
            for &(input, [bounds, _]) in listed.option.criteria.gates() {
                if !is_shared(listed, input) {
                    continue;
                }
                let known = tests.iter().position(|test| test.input == input).unwrap_or(tests.len());
                tests.resize_with(tests.len().max(known + 1), || Test { input, bounds: Vec::new() });
                match tests[known].bounds.iter_mut().find(|each| each.0 == bounds) {
                    Some(same) => same.1 |= 1 << bit,
                    None => tests[known].bounds.push((bounds, 1 << bit)),
                }
            }
        }
        let readers = |test: &Test<I>| test.bounds.iter().fold(0, |all, each| all | each.1);
        tests.sort_by_key(|test| (nature(test.input).1, readers(test).count_zeros()));
        tests.truncate(Bits::BITS as usize);
        let row = |(&(index, listed), bit): (&(usize, &Listed<I, B>), u32)| {
            let own_tests = || tests.iter().zip(0..).filter(|(test, _)| readers(test) >> bit & 1 == 1);
            let about =
                |own| own_tests().filter(move |(test, _)| (nature(test.input).0 == Subject::Own) == own);
            let is_left = |input| own_tests().all(|(test, _)| test.input != input);
            Row {
                listed: index,
                tests: [true, false].map(|own| about(own).map(|(_, bit)| 1 << bit).sum()),
                alike: with(&|other| other.option.needs == listed.option.needs),
                rest: listed.option.criteria.only(is_left, |input| nature(input).1 < Cost::Costly),
            }
        };
        Self {
            rows: options.iter().zip(0..).map(row).collect(),
            urgent: with(&|listed| listed.option.timing.urgent),
            about_enemies: with(&|listed| listed.option.subject == Subject::Enemy),
            tests,
        }
    }
}

/// What the tests have found about the unit itself, or about one enemy.
#[derive(Clone, Copy, Default)]
struct Findings {
    done: Bits,
    closed: Bits,
}

impl Findings {
    /// Whether an option passes these tests. It makes those that are not done, until one closes it.
    #[inline(always)]
    fn pass<I: Copy>(&mut self, option: Bits, tests: Bits, page: &Page<I>, read: impl Fn(I) -> f32) -> bool {
        while self.closed & option == 0 {
            let next = (tests & !self.done).trailing_zeros();
            let Some(test) = page.tests.get(next as usize) else { return true };
            let value = read(test.input);
            for &([min, max], options) in &test.bounds {
                self.closed |= options & Bits::from((min <= value) & (value <= max)).wrapping_sub(1);
            }
            self.done |= 1 << next;
        }
        false
    }
}

impl<I: Copy + Ord> Screen<I> {
    /// `options` are in order of weight.
    pub fn new<B>(options: &[Listed<I, B>], nature: &impl Fn(I) -> (Subject, Cost)) -> Self {
        let can_win = |(_, listed): &(usize, &Listed<I, B>)| {
            listed.option.weight > 0.0 && listed.option.needs.is_some()
        };
        let options: Vec<_> = options.iter().enumerate().filter(can_win).collect();
        Self { pages: options.chunks(Bits::BITS as usize).map(|page| Page::new(page, nature)).collect() }
    }

    /// Leaves the contest with the winner that entering every option would. `present` is the ongoing option, and
    /// `held` the one that only an urgent option may break in on.
    #[inline]
    pub fn run<'a, F: Facts<Input = I>, R: Recorder<I, F::Reason>>(
        &'a self,
        contest: &mut Contest<F, R>,
        options: &'a [Listed<I, F::Behaviour>],
        present: Option<&'a Listed<I, F::Behaviour>>,
        held: Option<u16>,
    ) {
        let (facts, shortlist, course) = (contest.facts, contest.shortlist, contest.course);
        let (mut queue, now) = (Queue(ArrayVec::new()), contest.now);
        // The present choice has a bonus and looser gates, so it goes past the tests.
        let staying = present.and_then(|listed| {
            let (subject, target) = (listed.option.subject, course.choice?.target);
            let mut ranks = 0..shortlist.count(subject, facts);
            Some((
                listed,
                ranks.find(|&rank| facts.unit(shortlist.candidate(subject, rank).target) == target)?,
            ))
        });
        if let Some((listed @ Listed { option, index }, rank)) = staying
            && held.is_none_or(|held| held != *index && option.timing.urgent)
            && facts.equipped(&option.behaviour).is_ok()
            && course.bar(*index, &option.timing, now).is_none()
        {
            let (gates, bound) = (&option.criteria, option.weight * contest.bonus);
            queue.0.push(Entrant { listed, gates, rank, staying: true, bound, scored: false });
        }
        let staying = staying.map(|(listed, rank)| (listed.index, rank));

        let enemies = shortlist.count(Subject::Enemy, facts);
        'pages: for page in &self.pages {
            let mut left = if held.is_some() {
                page.urgent
            } else {
                Bits::MAX >> (Bits::BITS as usize - page.rows.len())
            };
            let (mut own, mut others) = (Findings::default(), [Findings::default(); MAX_CANDIDATES + 1]);
            let others = &mut others[..enemies];
            left &= if enemies == 0 { !page.about_enemies } else { Bits::MAX };
            while let Some(row) = page.rows.get((left & !own.closed).trailing_zeros() as usize) {
                left &= !own.closed;
                let (bit, listed @ Listed { option, index }) =
                    (left & left.wrapping_neg(), &options[row.listed]);
                left ^= bit;
                queue.settle_down_to(option.weight, contest);
                if option.weight < contest.to_beat {
                    break 'pages;
                }
                if facts.equipped(&option.behaviour).is_err() {
                    left &= !row.alike;
                    continue;
                }
                if held == Some(*index)
                    || course.bar(*index, &option.timing, now).is_some()
                    || !own.pass(bit, row.tests[0], page, |input| {
                        facts.input(input, Candidate::unranked(Target::Nobody))
                    })
                {
                    continue;
                }
                let mut findings = others.iter_mut().filter(|_| option.subject == Subject::Enemy);
                for rank in 0..shortlist.count(option.subject, facts) {
                    let (candidate, findings) = (shortlist.candidate(option.subject, rank), findings.next());
                    let read = |input| facts.input(input, candidate);
                    if staying == Some((*index, rank))
                        || findings.is_some_and(|it| !it.pass(bit, row.tests[1], page, read))
                    {
                        continue;
                    }
                    let (bound, gates) = (row.rest.score(option.weight, contest.to_beat, read), &row.rest);
                    let scored = row.rest.curves().len() == option.criteria.curves().len();
                    queue.add(Entrant { listed, gates, rank, staying: false, bound, scored }, contest);
                }
                left &= !others.iter().fold(page.about_enemies, |all, other| all & other.closed);
            }
        }
        queue.settle_down_to(0.0, contest);
    }
}

/// The highest bound last.
struct Queue<'a, I, B>(ArrayVec<Entrant<'a, I, B>, QUEUE>);

impl<'a, I: Copy, B> Queue<'a, I, B> {
    fn add<F, R>(&mut self, entrant: Entrant<'a, I, B>, contest: &mut Contest<F, R>)
    where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        if entrant.bound <= 0.0 || entrant.bound < contest.to_beat {
            return;
        }
        while self.0.is_full() {
            self.advance_the_best(contest);
        }
        let mut place = self.0.len();
        self.0.push(entrant);
        while place > 0 && self.0[place - 1].bound >= self.0[place].bound {
            self.0.swap(place - 1, place);
            place -= 1;
        }
    }

    /// Settles those that could score more than any option of this weight.
    #[inline(always)]
    fn settle_down_to<F, R>(&mut self, weight: f32, contest: &mut Contest<F, R>)
    where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        while self.0.last().is_some_and(|best| best.bound >= weight) {
            self.advance_the_best(contest);
        }
    }

    /// Takes it one step on: to its score, or through its last gates to the contest.
    #[inline(never)]
    fn advance_the_best<F, R>(&mut self, contest: &mut Contest<F, R>)
    where
        F: Facts<Input = I, Behaviour = B>,
        R: Recorder<I, F::Reason>,
    {
        let Some(entrant) = self.0.pop().filter(|best| best.bound >= contest.to_beat) else {
            return self.0.clear();
        };
        let (Entrant { listed: Listed { option, index }, gates, rank, staying, bound, scored }, facts) =
            (&entrant, contest.facts);
        let candidate = contest.shortlist.candidate(option.subject, *rank);
        let read = |input| facts.input(input, candidate);
        if !scored {
            let weight = option.weight * if *staying { contest.bonus } else { 1.0 };
            let bound = option.criteria.score(weight, contest.to_beat, read);
            self.add(Entrant { bound, scored: true, ..entrant }, contest);
        } else if gates.closed_gate(*staying, read).is_none() {
            let choice = Choice { option: *index, target: facts.unit(candidate.target) };
            contest.compete(option, (*rank, candidate), choice, *bound, None);
        }
    }
}
