//! The smallest change of one input that makes a losing option win.

use skirmish_trace::{Decision, Header, Measure, Name};

use super::Breakdown;

/// Values tried across an input's range, before the crossing is narrowed down.
const SAMPLES: u16 = 64;
/// The share of a step by which "above" and "below" go past the value that they name.
const HAIR: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flip {
    pub input: Name,
    /// Whom the input is about, unless it is the unit itself.
    pub target: Option<Name>,
    pub from: f32,
    /// The nearest value at which the option wins, of those that are shown differently from `from`.
    pub to: f32,
    /// The furthest at which it still does, if it loses again beyond that.
    pub until: Option<f32>,
    /// The change as a share of the input's range.
    pub size: f32,
}

pub(super) fn measure_of(header: &Header, input: Name) -> Measure {
    header.input(input).map_or(Measure::Number, |input| input.measure)
}

/// `loser` is an index in `all`, whose first is the option to beat. Both their inputs are tried.
pub(super) fn smallest_flip(
    header: &Header,
    decision: &Decision,
    all: &[Breakdown],
    loser: usize,
) -> Option<Flip> {
    let mut tried = Vec::new();
    let mut best: Option<Flip> = None;
    for owner in [&all[loser], &all[0]] {
        for (input, from) in owner.inputs() {
            let target =
                owner.scored.target.filter(|&target| decision.target_input(input, Some(target)).is_some());
            if tried.contains(&(input, target)) {
                continue;
            }
            tried.push((input, target));
            let flip = Trial::new(all, loser, input, target).nearest_win(from, measure_of(header, input));
            best = best.into_iter().chain(flip).min_by(|a, b| a.size.total_cmp(&b.size));
        }
    }
    best
}

/// A decision with one input left free.
struct Trial<'a> {
    input: Name,
    target: Option<Name>,
    loser: &'a Breakdown<'a>,
    /// The other options that read the input, and the best score among those that don't.
    rivals: Vec<&'a Breakdown<'a>>,
    floor: f32,
}

impl<'a> Trial<'a> {
    fn new(all: &'a [Breakdown], loser: usize, input: Name, target: Option<Name>) -> Self {
        let mut trial = Self { input, target, loser: &all[loser], rivals: Vec::new(), floor: 0.0 };
        for (_, other) in all.iter().enumerate().filter(|(index, _)| *index != loser) {
            if trial.moves(other) {
                trial.rivals.push(other);
            } else {
                trial.floor = trial.floor.max(other.score_with(None).unwrap_or(0.0));
            }
        }
        trial
    }

    fn moves(&self, option: &Breakdown) -> bool {
        option.reads(self.input) && self.target.is_none_or(|target| option.scored.target == Some(target))
    }

    fn wins_at(&self, value: f32) -> bool {
        let score = |option: &Breakdown| {
            option.score_with(self.moves(option).then_some((self.input, value))).unwrap_or(0.0)
        };
        let own = score(self.loser);
        own > self.floor && self.rivals.iter().all(|rival| own > score(rival))
    }

    /// The values at which a gate or curve on the input begins or ends.
    fn landmarks(&self) -> Vec<f32> {
        let mut marks = Vec::new();
        for option in self.rivals.iter().chain([&self.loser]).map(|breakdown| breakdown.option) {
            for gate in option.gates.iter().filter(|gate| gate.input == self.input) {
                marks.extend(gate.min.into_iter().chain(gate.max));
            }
            for consideration in option.considerations.iter().filter(|one| one.input == self.input) {
                marks.extend(consideration.curve.range);
            }
        }
        marks
    }

    /// It goes in the steps in which the input is shown, so that what is said is what was tried.
    fn nearest_win(&self, from: f32, measure: Measure) -> Option<Flip> {
        let flip = |to, until, size| Flip { input: self.input, target: self.target, from, to, until, size };
        if measure == Measure::Flag {
            let other = if from >= 0.5 { 0.0 } else { 1.0 };
            return self.wins_at(other).then(|| flip(other, None, 1.0));
        }
        let marks = self.landmarks();
        let (low, high) = if measure == Measure::Share {
            (0.0, 1.0)
        } else {
            // A little beyond the last landmark, where a rival's gate has closed.
            let (low, high) =
                marks.iter().fold((0.0_f32, 0.0_f32), |(a, b), &mark| (a.min(mark), b.max(mark)));
            (low * 1.05, if high > 0.0 { high * 1.05 } else { 1.0 })
        };
        let scale = if measure == Measure::Metres { 10.0 } else { 100.0 };
        let step_of = |value: f32| i64::from((value * scale).round() as i32);
        let (ends, value_of) = (step_of(low)..=step_of(high), |step: i64| step as f32 / scale);
        let present = step_of(from).clamp(ends.start() - 1, ends.end() + 1);
        let samples = (0..=SAMPLES).map(|step| low + (high - low) * f32::from(step) / f32::from(SAMPLES));
        let round_marks = marks.iter().flat_map(|&mark| [-1, 0, 1].map(|aside| step_of(mark) + aside));
        let mut steps: Vec<_> = samples.map(step_of).chain(round_marks).collect();
        steps.retain(|step| *step != present && ends.contains(step));
        steps.sort_by_key(|step| (step - present).abs());

        let win_by = |step: i64| {
            let past = (value_of(step) + (step - present).signum() as f32 * HAIR / scale).clamp(low, high);
            [past, value_of(step)].into_iter().find(|&value| self.wins_at(value))
        };
        let wins = *steps.iter().find(|&&step| win_by(step).is_some())?;
        let first = last_that(|step| win_by(step).is_some(), wins, present);
        let holds = |step| self.wins_at(value_of(step));
        let mut beyond = steps.iter().filter(|&&step| (step - wins).signum() == (wins - present).signum());
        let until = beyond.find(|&&step| !holds(step)).map(|&loses| value_of(last_that(holds, wins, loses)));
        let to = win_by(first)?;
        Some(flip(to, until, (to - from).abs() / (high - low)))
    }
}

/// Of the steps from one for which something holds to one for which it does not, the last for which it does.
fn last_that(holds: impl Fn(i64) -> bool, mut yes: i64, mut no: i64) -> i64 {
    while (yes - no).abs() > 1 {
        let middle = yes.midpoint(no);
        *(if holds(middle) { &mut yes } else { &mut no }) = middle;
    }
    yes
}

impl Flip {
    /// "below 31% health", "with distance (raider-1) between 4.2 m and 6 m", "if cornered were false".
    pub fn condition(&self, header: &Header) -> String {
        let measure = measure_of(header, self.input);
        let input = self.target.map_or(self.input.to_string(), |target| format!("{} ({target})", self.input));
        let (to, falls) = (measure.show(self.to), self.to < self.from);
        let at_limit = if falls { self.to == 0.0 } else { measure == Measure::Share && self.to >= 1.0 };
        let values = match self.until.map(|until| measure.show(until)) {
            Some(until) if until != to && falls => format!("between {until} and {to}"),
            Some(until) if until != to => format!("between {to} and {until}"),
            Some(_) => format!("at {to}"),
            None if at_limit => format!("at {to}"),
            None => format!("{} {to}", if falls { "below" } else { "above" }),
        };
        match (measure, self.target) {
            (Measure::Flag, _) => format!("if {input} were {}", self.to >= 0.5),
            (Measure::Share, None) => format!("{values} {input}"),
            _ => format!("with {input} {values}"),
        }
    }
}
