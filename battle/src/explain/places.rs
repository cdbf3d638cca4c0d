//! What became of the candidates of a place query.

use std::cmp::Reverse;

use skirmish_trace::{Brain, Choice, Decision, Gate, Header, Measure, Query, QueryRun, Spot};

use super::breakdown::{Factor, GateCheck};

/// A query, with one run of it.
#[derive(Clone, Copy, Debug)]
pub struct Placing<'a> {
    pub query: &'a Query,
    pub run: &'a QueryRun,
}

impl<'a> Placing<'a> {
    /// `None` if the option has no query, or was closed before it asked.
    pub fn of(brain: &'a Brain, decision: &'a Decision, choice: Choice) -> Option<Self> {
        Some(Self { query: brain.query_of(choice.option)?, run: decision.query(choice)? })
    }

    /// The answer, the other open candidates by falling score, then the closed ones.
    pub fn ranked(self) -> Vec<&'a Spot> {
        let mut spots: Vec<_> = self.run.places.iter().collect();
        let rank = |spot: &Spot| {
            if self.run.at == Some(spot.at) { f32::INFINITY } else { spot.score.unwrap_or(-1.0) }
        };
        spots.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        spots
    }

    /// The gate that closed most candidates, and how many.
    pub fn strictest_gate(self) -> Option<(&'a Gate, usize)> {
        let counts = self.query.gates.iter().map(|gate| (gate, self.closed_by(gate).count()));
        counts.filter(|count| count.1 > 0).min_by_key(|count| Reverse(count.1))
    }

    fn closed_by(self, gate: &Gate) -> impl Iterator<Item = &'a Spot> {
        self.run.places.iter().filter(move |spot| spot.gate == Some(gate.name))
    }

    /// What a gate read at one candidate.
    pub fn reading(self, gate: &Gate, spot: &Spot) -> Option<f32> {
        spot.inputs.get(self.query.gates.iter().position(|own| own.name == gate.name)?).copied()
    }

    /// Of the candidates that this gate alone closed, the reading that came nearest to its bounds.
    pub fn nearest_reading(self, gate: &Gate) -> Option<f32> {
        let passes_the_rest = |spot: &&Spot| {
            let mut gates = self.query.gates.iter().zip(&spot.inputs);
            gates.all(|(other, &input)| other.name == gate.name || other.admits(input))
        };
        let readings =
            self.closed_by(gate).filter(passes_the_rest).filter_map(|spot| self.reading(gate, spot));
        readings.min_by(|&a, &b| gate.shortfall(a).total_cmp(&gate.shortfall(b)))
    }

    /// A candidate's gates and considerations, as for an option. One that can't be stood on has none.
    pub fn break_down(self, spot: &Spot) -> (Vec<GateCheck>, Vec<Factor<'a>>) {
        let check = |(gate, &input): (&Gate, &f32)| {
            let gate = gate.applied(self.run.at == Some(spot.at));
            let open = spot.score.is_some() || (spot.gate != Some(gate.name) && gate.admits(input));
            GateCheck { gate, input, open }
        };
        let inputs = spot.inputs.iter().skip(self.query.gates.len());
        let factors =
            self.query.considerations.iter().zip(inputs).map(|(each, &input)| Factor::of(each, input));
        (self.query.gates.iter().zip(&spot.inputs).map(check).collect(), factors.collect())
    }

    /// A candidate's score, or what closed it: "0.82", "gate `away`: 1.2 m".
    pub fn verdict(self, header: &Header, spot: &Spot) -> String {
        if let Some(score) = spot.score {
            return format!("{score:.2}");
        }
        let Some(gate) = self.query.gates.iter().find(|gate| spot.gate == Some(gate.name)) else {
            return spot.impossible.map(|reason| reason.to_string()).unwrap_or_default();
        };
        let measure = header.place_input(gate.input).map_or(Measure::Number, |input| input.measure);
        let reading =
            self.reading(gate, spot).map(|input| format!(": {}", gate.show_reading(measure, input, false)));
        format!("gate `{}`{}", gate.name, reading.unwrap_or_default())
    }

    /// Why it came to no place.
    pub fn obstacle(self) -> String {
        let (name, all) = (self.query.name, self.run.places.len());
        match self.strictest_gate() {
            Some((gate, closed)) => {
                format!("the gate `{}` of `{name}` closed {closed} of its {all} candidates", gate.name)
            }
            None if all == 0 => format!("the `from` of `{name}` gave no candidates"),
            None => format!("each of the {all} candidates of `{name}` scored 0 or was out of reach"),
        }
    }
}
