//! The smallest change of one input that makes a losing option win.

use skirmish_trace::{Decision, Header, Measure, Name};

use super::Breakdown;

/// Values tried across an input's range, before the crossing is narrowed down.
const SAMPLES: u16 = 64;
const HALVINGS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flip {
    pub input: Name,
    /// Whom the input is about, unless it is the unit itself.
    pub target: Option<Name>,
    pub from: f32,
    /// The nearest value at which the option wins.
    pub to: f32,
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

    fn nearest_win(&self, from: f32, measure: Measure) -> Option<Flip> {
        let flip = |to: f32, size| Flip { input: self.input, target: self.target, from, to, size };
        if measure == Measure::Flag {
            let other = if from >= 0.5 { 0.0 } else { 1.0 };
            return self.wins_at(other).then(|| flip(other, 1.0));
        }
        let mut values = self.landmarks();
        let (low, high) = if measure == Measure::Share {
            (0.0, 1.0)
        } else {
            // A little beyond the last landmark, where a rival's gate has closed.
            let (low, high) =
                values.iter().fold((0.0_f32, 0.0_f32), |(a, b), &mark| (a.min(mark), b.max(mark)));
            (low * 1.05, if high > 0.0 { high * 1.05 } else { 1.0 })
        };
        values.retain(|value| (low..=high).contains(value));
        values.extend((0..=SAMPLES).map(|step| low + (high - low) * f32::from(step) / f32::from(SAMPLES)));
        let start = from.max(low).min(high);
        values.sort_by(|a, b| (a - start).abs().total_cmp(&(b - start).abs()));
        let mut wins = values.into_iter().find(|&value| self.wins_at(value))?;
        let mut loses = start;
        for _ in 0..HALVINGS {
            let middle = wins.midpoint(loses);
            *(if self.wins_at(middle) { &mut wins } else { &mut loses }) = middle;
        }
        Some(flip(wins, (wins - from).abs() / (high - low)))
    }
}

impl Flip {
    /// "below 31% health", "with distance (raider-1) above 4.2 m", "if cornered were false".
    pub fn condition(&self, header: &Header) -> String {
        let measure = measure_of(header, self.input);
        let input = self.target.map_or(self.input.to_string(), |target| format!("{} ({target})", self.input));
        let falls = self.to < self.from;
        // Rounded towards winning, so that the sentence holds; the slack forgives the search its last bits.
        let scale = if measure == Measure::Metres { 10.0 } else { 100.0 };
        let steps = if falls { (self.to * scale + 0.02).floor() } else { (self.to * scale - 0.02).ceil() };
        let value = measure.show(steps / scale);
        let at_limit = if falls { steps == 0.0 } else { measure == Measure::Share && steps >= scale };
        let side = if at_limit {
            "at"
        } else if falls {
            "below"
        } else {
            "above"
        };
        match (measure, self.target) {
            (Measure::Flag, _) => format!("if {input} were {}", self.to >= 0.5),
            (Measure::Share, None) => format!("{side} {value} {input}"),
            _ => format!("with {input} {side} {value}"),
        }
    }
}
