//! Choosing among a brain's options. It knows nothing of combat: all that it asks goes through [`Facts`].

use std::ops::Range;

use arrayvec::ArrayVec;
use skirmish_sim::{UnitId, random::mix};
use wide::f32x4;

use crate::{
    Action, Brain, BrainOption, Choice, Consideration, Explanation, Input, MAX_CANDIDATES, Reading, Scored,
    Subject, Verdict, Vocabulary, compensated, curve::QuickCurve,
};

/// Whom an option is scored against: a place in the list of enemies, or of allies, that [`Facts`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Nobody,
    Enemy(usize),
    Ally(usize),
}

/// What one unit knows as it thinks. Asking must not change any answer.
pub trait Facts {
    /// How many enemies it knows of. They are listed nearest first.
    fn enemies(&mut self) -> usize;
    /// How many allies could be helped. They are listed neediest first.
    fn allies(&mut self) -> usize;
    fn unit(&mut self, target: Target) -> Option<UnitId>;
    /// Never asked for [`Input::Priority`], which the scorer works out.
    fn input(&mut self, input: Input, target: Target) -> f32;
    /// One input about each of up to `LANES` enemies that follow each other in the list.
    #[inline]
    fn column(&mut self, input: Input, enemies: Range<usize>) -> [f32; LANES] {
        column(enemies, |enemy| self.input(input, Target::Enemy(enemy)))
    }
    /// [`Self::equipped`] for all actions at once: see `repertoire`.
    fn repertoire(&self) -> u64 {
        repertoire(|action| self.equipped(action).is_ok())
    }
    /// A quick test of whether the unit has the means for an action at all, or else why not.
    fn equipped(&self, action: Action) -> Result<(), &'static str>;
    /// Whether the option can be carried out now, or else why not. It may be slow: it is asked last.
    fn possible(&mut self, option: &BrainOption, target: Target) -> Result<(), &'static str>;
}

/// Priorities are worked out for this many enemies side by side.
pub const LANES: usize = 4;

#[inline(always)]
pub fn column(enemies: Range<usize>, mut value: impl FnMut(usize) -> f32) -> [f32; LANES] {
    let mut values = [0.0; LANES];
    for (lane, enemy) in values.iter_mut().zip(enemies) {
        *lane = value(enemy);
    }
    values
}

/// The top bit of a repertoire stands for every custom action.
fn bit_of(action: Action) -> u64 {
    1 << if matches!(action, Action::Custom(_)) { 63 } else { action.index() }
}

/// A bit for each built-in action that passes a test.
pub fn repertoire(test: impl Fn(Action) -> bool) -> u64 {
    Action::BUILT_IN.iter().filter(|&&action| test(action)).fold(0, |bits, &action| bits | bit_of(action))
}

/// The winner of a think.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub choice: Choice,
    pub target: Target,
}

/// A brain, made ready to score.
#[derive(Clone, Debug)]
pub struct Scorer {
    pub brain: Brain,
    /// Heaviest first, so that scoring can stop at the first option whose weight can't win.
    by_weight: Vec<Listed>,
    targets: Vec<(Input, QuickCurve)>,
    /// Each input that the brain names, once, with its subject.
    named: Vec<(Input, Subject)>,
}

#[derive(Clone, Debug)]
struct Listed {
    /// Its action's bit in a repertoire.
    bit: u64,
    gates: Vec<(Input, f32, f32)>,
    /// A bit for each of the first gates that is about the unit itself.
    own_gates: u64,
    curves: Vec<(Input, QuickCurve)>,
    weight: f32,
    index: u16,
    action: Action,
    subject: Subject,
}

/// The enemies with the highest priority, highest first.
type Shortlist = ArrayVec<(usize, f32), MAX_CANDIDATES>;

impl Scorer {
    pub fn new(brain: Brain, vocabulary: &Vocabulary) -> Self {
        let quick = |curves: &[Consideration]| {
            curves.iter().map(|each| (each.input, QuickCurve::new(&each.curve))).collect()
        };
        let list = |(index, option): (usize, &BrainOption)| Listed {
            bit: bit_of(option.action),
            gates: option.gates.iter().map(|gate| (gate.input, gate.min, gate.max)).collect(),
            own_gates: (option.gates.iter().zip(0..63))
                .map(|(gate, place)| u64::from(vocabulary.input_subject(gate.input) == Subject::Own) << place)
                .sum(),
            curves: quick(&option.considerations),
            weight: option.weight,
            index: index as u16,
            action: option.action,
            subject: vocabulary.action_subject(option.action),
        };
        let mut by_weight: Vec<Listed> = brain.options.iter().enumerate().map(list).collect();
        by_weight.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let gates = brain.options.iter().flat_map(|option| &option.gates).map(|gate| gate.input);
        let curves = brain.options.iter().flat_map(|option| &option.considerations).chain(&brain.targets);
        let mut named: Vec<Input> = gates.chain(curves.map(|consideration| consideration.input)).collect();
        named.sort_by_key(|input| input.index());
        named.dedup();
        let named = named.into_iter().map(|input| (input, vocabulary.input_subject(input))).collect();
        Self { targets: quick(&brain.targets), brain, by_weight, named }
    }

    pub fn names(&self, input: Input) -> bool {
        self.named.iter().any(|named| named.0 == input)
    }

    /// The best option and target, if any scores above zero. `luck` settles a brain's `randomness`.
    #[inline]
    pub fn choose(&self, facts: &mut impl Facts, previous: Option<Choice>, luck: u64) -> Option<Pick> {
        let brain = &self.brain;
        let shortlist = self.shortlist(facts);
        let (mut best, mut pick) = (0.0_f32, None::<Pick>);
        let repertoire = facts.repertoire() | bit_of(Action::Custom(0));
        for listed in self.by_weight.iter().filter(|listed| listed.bit & repertoire != 0) {
            if listed.weight < best {
                if listed.weight * (1.0 + brain.commitment) < best {
                    break;
                } else if previous.is_none_or(|previous| previous.option != listed.index) {
                    continue;
                }
            }
            if matches!(listed.action, Action::Custom(_)) && facts.equipped(listed.action).is_err() {
                continue;
            }
            for place in 0..self.candidates(facts, listed.subject, &shortlist) {
                let (target, priority) = candidate(listed.subject, place, &shortlist);
                match closed_gate(listed, facts, target, priority) {
                    // What is true of the unit itself is true whoever the target is.
                    Some(gate) if listed.own_gates >> gate.min(63) & 1 == 1 => break,
                    Some(_) => continue,
                    None => {}
                }
                let option = &brain.options[listed.index as usize];
                let choice = Choice { option: listed.index, target: facts.unit(target) };
                let score = self.score(listed, facts, (target, priority), previous == Some(choice), best);
                let score = score * self.handicap(luck, choice);
                let wins = score > best
                    || (score == best && pick.is_some_and(|pick| listed.index < pick.choice.option));
                if wins && facts.possible(option, target).is_ok() {
                    (best, pick) = (score, Some(Pick { choice, target }));
                }
            }
        }
        pick
    }

    /// Fills in every input, priority and score behind [`Self::choose`], with no short cuts.
    pub fn explain(&self, facts: &mut impl Facts, previous: Option<Choice>, thought: &mut Explanation) {
        let shortlist = self.shortlist(facts);
        thought.previous = previous;
        for enemy in 0..facts.enemies() {
            let priority = self.priorities(facts, enemy..enemy + 1)[0];
            thought.priorities.extend(facts.unit(Target::Enemy(enemy)).map(|unit| (unit, priority)));
        }
        thought.priorities.sort_by(|a, b| b.1.total_cmp(&a.1));

        let helps = self
            .by_weight
            .iter()
            .any(|listed| listed.subject == Subject::Ally && facts.equipped(listed.action).is_ok());
        for subject in [Subject::Own, Subject::Enemy, Subject::Ally].into_iter().take(2 + usize::from(helps))
        {
            for place in 0..self.candidates(facts, subject, &shortlist) {
                let (target, priority) = candidate(subject, place, &shortlist);
                let about_it = |named: &&(Input, Subject)| {
                    (named.1 == Subject::Own) == (subject == Subject::Own) && subject.can_read(named.1)
                };
                for &(input, _) in self.named.iter().filter(about_it) {
                    thought.inputs.push(Reading {
                        input,
                        target: facts.unit(target),
                        value: read(facts, input, target, priority),
                    });
                }
            }
        }

        for listed in &self.by_weight {
            let option = &self.brain.options[listed.index as usize];
            let count = facts.equipped(listed.action).and_then(|()| {
                match self.candidates(facts, listed.subject, &shortlist) {
                    0 => Err("no target"),
                    count => Ok(count),
                }
            });
            if let Err(reason) = count {
                let choice = Choice { option: listed.index, target: None };
                thought.options.push(Scored { choice, verdict: Verdict::Impossible(reason) });
            }
            for place in 0..count.unwrap_or(0) {
                let (target, priority) = candidate(listed.subject, place, &shortlist);
                let choice = Choice { option: listed.index, target: facts.unit(target) };
                let verdict = if let Some(gate) = closed_gate(listed, facts, target, priority) {
                    Verdict::Gated(gate as u16)
                } else if let Err(reason) = facts.possible(option, target) {
                    Verdict::Impossible(reason)
                } else {
                    Verdict::Score(self.score(
                        listed,
                        facts,
                        (target, priority),
                        previous == Some(choice),
                        0.0,
                    ))
                };
                thought.options.push(Scored { choice, verdict });
            }
        }
        thought.options.sort_by_key(|scored| scored.choice.option);
    }

    #[inline]
    fn candidates(&self, facts: &mut impl Facts, subject: Subject, shortlist: &Shortlist) -> usize {
        match subject {
            Subject::Enemy => shortlist.len(),
            Subject::Ally => facts.allies().min(self.brain.candidates.into()),
            Subject::Own | Subject::Target => 1,
        }
    }

    /// An option's score, or something under `to_beat` as soon as it is sure to be.
    #[inline]
    fn score(
        &self,
        option: &Listed,
        facts: &mut impl Facts,
        about: (Target, f32),
        committed: bool,
        to_beat: f32,
    ) -> f32 {
        let mut score = option.weight * if committed { 1.0 + self.brain.commitment } else { 1.0 };
        let count = if self.brain.compensation { option.curves.len() } else { 1 };
        for (input, curve) in &option.curves {
            if score < to_beat {
                break;
            }
            score *= compensated(curve.score(read(facts, *input, about.0, about.1)), count);
        }
        score
    }

    /// What `randomness` multiplies a score by: only a score within that share of the best can overtake it.
    #[inline]
    fn handicap(&self, luck: u64, choice: Choice) -> f32 {
        if self.brain.randomness == 0.0 {
            return 1.0;
        }
        let draw = mix(mix(luck, choice.option.into()), choice.target.map_or(u64::MAX, |unit| unit.0.into()));
        1.0 - self.brain.randomness * (draw >> 40) as f32 / (1 << 24) as f32
    }

    #[inline]
    fn priorities(&self, facts: &mut impl Facts, enemies: Range<usize>) -> [f32; LANES] {
        let mut priorities = f32x4::ONE;
        for (input, curve) in &self.targets {
            let inputs = if matches!(input, Input::Priority) {
                [1.0; LANES]
            } else {
                facts.column(*input, enemies.clone())
            };
            priorities *= curve.scores(f32x4::from_array(inputs));
        }
        priorities.to_array()
    }

    #[inline]
    fn shortlist(&self, facts: &mut impl Facts) -> Shortlist {
        let mut shortlist = Shortlist::new();
        let (room, enemies) = (usize::from(self.brain.candidates).clamp(1, MAX_CANDIDATES), facts.enemies());
        for first in (0..enemies).step_by(LANES) {
            let lanes = first..enemies.min(first + LANES);
            let priorities = if enemies == 1 { [1.0; LANES] } else { self.priorities(facts, lanes.clone()) };
            for (enemy, priority) in lanes.zip(priorities) {
                if shortlist.len() < room {
                    shortlist.push((enemy, priority));
                } else if priority > shortlist[room - 1].1 {
                    shortlist[room - 1] = (enemy, priority);
                }
                let mut place = shortlist.len() - 1;
                while place > 0 && shortlist[place].1 > shortlist[place - 1].1 {
                    shortlist.swap(place, place - 1);
                    place -= 1;
                }
            }
        }
        shortlist
    }
}

/// The target at a place among an option's candidates, with its priority relative to the first.
#[inline]
fn candidate(subject: Subject, place: usize, shortlist: &Shortlist) -> (Target, f32) {
    match subject {
        Subject::Enemy if place == 0 || shortlist[0].1 == 0.0 => (Target::Enemy(shortlist[place].0), 1.0),
        Subject::Enemy => (Target::Enemy(shortlist[place].0), shortlist[place].1 / shortlist[0].1),
        Subject::Ally => (Target::Ally(place), 1.0),
        Subject::Own | Subject::Target => (Target::Nobody, 1.0),
    }
}

#[inline(always)]
fn read(facts: &mut impl Facts, input: Input, target: Target, priority: f32) -> f32 {
    if matches!(input, Input::Priority) { priority } else { facts.input(input, target) }
}

#[inline(always)]
fn closed_gate(option: &Listed, facts: &mut impl Facts, target: Target, priority: f32) -> Option<usize> {
    option
        .gates
        .iter()
        .position(|&(input, min, max)| !(min..=max).contains(&read(facts, input, target, priority)))
}
