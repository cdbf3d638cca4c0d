//! A world's brains as a trace's header holds them.

use std::collections::BTreeMap;

use skirmish_ai::{self as ai, CompiledWorld, Input, PlaceInput, Probe};
use skirmish_trace::*;

use super::rounding::limit;

/// One brain in the trace's terms, with the names of what it reads.
#[derive(Clone, Debug)]
pub struct RecordedBrain {
    pub brain: Brain,
    pub inputs: BTreeMap<Probe<Input>, InputInfo>,
    pub place_inputs: BTreeMap<Probe<PlaceInput>, InputInfo>,
}

impl RecordedBrain {
    pub fn new(compiled: &CompiledWorld, brain: &ai::Brain) -> Self {
        let (defs, playbook) = (compiled.defs(), compiled.playbook());
        let queries = || {
            (0..)
                .zip(&brain.places)
                .filter(|(index, _)| brain.options.iter().any(|option| option.place == Some(*index)))
        };
        let input = |probe: Probe<Input>| {
            (probe, info(&playbook.input_name(defs, brain, probe), probe.input.measure(), probe.input.doc()))
        };
        let place_input = |probe @ Probe { input, of }: Probe<PlaceInput>| {
            (probe, info(&playbook.reading_name(defs, brain, input.name(), of), input.measure(), input.doc()))
        };
        let inputs: BTreeMap<_, _> = brain.inputs().map(input).collect();
        let place_inputs: BTreeMap<_, _> =
            queries().flat_map(|(_, query)| query.inputs()).map(place_input).collect();

        let signal =
            |signal: Option<_>| signal.map(|signal: skirmish_sim::SignalId| Name::new(&defs[signal]));
        let states_in = |bits: u64| {
            (0..)
                .zip(&brain.states)
                .filter(|(index, _)| bits >> index & 1 == 1)
                .map(|(_, state)| Name::new(&state.name))
                .collect()
        };
        let option = |option: &ai::BrainOption| {
            let ai::Timing { states, cooldown, once, then, min_time, max_time, urgent, .. } = option.timing;
            BrainOption {
                name: Name::new(&option.name),
                action: Name::new(playbook.vocabulary.action_name(option.action)),
                weight: option.weight,
                attack: option.attack.map(|name| Name::new(&playbook.names.attacks[usize::from(name.0)].0)),
                place: option.place.map(|index| Name::new(&brain.places[usize::from(index)].name)),
                states: (states != u64::MAX).then(|| states_in(states)),
                cooldown,
                once,
                then: then.map(|index| Name::new(&brain.options[usize::from(index)].name)),
                min_time,
                max_time,
                urgent,
                slots: option.slots.map(|slots| slots.1),
                signal: signal(option.signal),
                gates: gates(&option.gates, &inputs),
                considerations: considerations(&option.considerations, &inputs),
                source: source(&option.source),
            }
        };
        let exit = |exit: &ai::Exit| Exit {
            to: Name::new(&brain.states[exit.to.index()].name),
            gates: gates(&exit.gates, &inputs),
            source: source(&exit.source),
        };
        let state = |state: &ai::State| State {
            name: Name::new(&state.name),
            exits: state.exits.iter().map(exit).collect(),
            signal: signal(state.signal),
            source: source(&state.source),
        };
        let query = |(_, query): (u16, &ai::Query)| Query {
            name: Name::new(&query.name),
            commitment: query.commitment,
            gates: gates(&query.gates, &place_inputs),
            considerations: considerations(&query.considerations, &place_inputs),
            source: source(&query.source),
        };
        let brain = Brain {
            name: Name::new(&brain.name),
            commitment: brain.commitment,
            compensation: brain.compensation,
            randomness: brain.randomness,
            targets: considerations(&brain.targets, &inputs),
            options: brain.options.iter().map(option).collect(),
            states: brain.states.iter().map(state).collect(),
            places: queries().map(query).collect(),
            source: source(&brain.source),
        };
        Self { brain, inputs, place_inputs }
    }
}

pub(crate) fn info(name: &str, measure: ai::Measure, doc: &str) -> InputInfo {
    let measure = match measure {
        ai::Measure::Share => Measure::Share,
        ai::Measure::Flag => Measure::Flag,
        ai::Measure::Metres => Measure::Metres,
        ai::Measure::Seconds => Measure::Seconds,
        ai::Measure::Number => Measure::Number,
    };
    InputInfo { name: Name::new(name), measure, doc: Name::new(doc) }
}

fn gates<I: Ord>(list: &[ai::Gate<I>], inputs: &BTreeMap<I, InputInfo>) -> Vec<Gate> {
    let gate = |gate: &ai::Gate<I>| Gate {
        name: Name::new(&gate.name),
        input: inputs[&gate.input].name,
        min: limit(gate.min),
        max: limit(gate.max),
        stay: (gate.stay != [gate.min, gate.max]).then(|| gate.stay.map(limit)),
        source: source(&gate.source),
    };
    list.iter().map(gate).collect()
}

fn considerations<I: Ord>(
    list: &[ai::Consideration<I>],
    inputs: &BTreeMap<I, InputInfo>,
) -> Vec<Consideration> {
    let consideration = |each: &ai::Consideration<I>| Consideration {
        name: Name::new(&each.name),
        input: inputs[&each.input].name,
        curve: curve(&each.curve),
        source: source(&each.source),
    };
    list.iter().map(consideration).collect()
}

fn curve(curve: &ai::Curve) -> Curve {
    let shape = match curve.shape.clone() {
        ai::CurveShape::Linear => CurveShape::Linear,
        ai::CurveShape::Power { exponent } => CurveShape::Power { exponent },
        ai::CurveShape::Logistic { midpoint, steepness } => CurveShape::Logistic { midpoint, steepness },
        ai::CurveShape::Step { midpoint } => CurveShape::Step { midpoint },
        ai::CurveShape::Bell { midpoint, width } => CurveShape::Bell { midpoint, width },
        ai::CurveShape::Points(points) => CurveShape::Points { points },
    };
    Curve { shape, range: curve.range, output: curve.output }
}

fn source(source: &ai::Source) -> Source {
    Source { file: Name::new(&source.file), line: source.line }
}
