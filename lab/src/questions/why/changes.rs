//! The keys of a brain that stand between an option and its being chosen, with values that might do.

use serde_json::{Value, json};
use skirmish_battle::explain::{Breakdown, Placing, WhyNot};
use skirmish_trace::{Brain, BrainOption, Cause, Gate, Header};

use super::reasons::Miss;
use crate::report::numbers::tidy;

/// What a `cooldown` is cut to, as shares of it.
const COOLDOWN_SHARES: [f64; 4] = [0.75, 0.5, 0.25, 0.0];

pub(super) struct Change {
    /// The path from the brain.
    pub keys: Vec<&'static str>,
    pub was: Value,
    /// As YAML.
    pub value: String,
    /// As a share of what it was. One that is no number counts as 1.
    pub size: f64,
}

impl Change {
    fn number(keys: Vec<&'static str>, was: f64, value: f64) -> Self {
        let (was, value) = (tidy(was), tidy(value));
        Self {
            keys,
            was: was.into(),
            value: value.to_string(),
            size: (value - was).abs() / was.abs().max(0.01),
        }
    }

    /// Moves a bound of the gate, which is under `owner`, so that it admits an input.
    fn bound(owner: [&'static str; 2], gate: &Gate, input: f32) -> Option<Self> {
        let (key, bound, sign) = match gate.min.filter(|min| input <= *min) {
            Some(min) => ("min", min, -1.0),
            None => ("max", gate.max?, 1.0),
        };
        let keys = [&owner[..], &["gates", gate.name.as_str(), key]].concat();
        Some(Self::number(keys, bound.into(), beyond(input, sign)))
    }
}

/// Recorded numbers are rounded, so each change goes a little further than they say is needed.
fn beyond(value: f32, sign: f64) -> f64 {
    (f64::from(value) * 100.0 * sign + 0.1).ceil() * sign / 100.0 + 0.0
}

fn key_of(option: &BrainOption, key: &'static str) -> Vec<&'static str> {
    vec!["options", option.name.as_str(), key]
}

pub(super) fn changes(header: &Header, brain: &Brain, miss: &Miss, answer: &WhyNot) -> Vec<Change> {
    let Some(breakdown) = Breakdown::new(brain, &miss.decision, &miss.scored) else { return Vec::new() };
    let option = breakdown.option;
    let seconds = |ticks| f64::from(header.seconds(ticks));
    let number = |key, was, value| Change::number(key_of(option, key), was, value);
    let flip = |key, was: bool| Change {
        keys: key_of(option, key),
        was: was.into(),
        value: (!was).to_string(),
        size: 1.0,
    };
    Vec::from_iter(match (miss.scored.cause, breakdown.closed_by()) {
        (None, Some(check)) => Change::bound(["options", option.name.as_str()], &check.gate, check.input),
        (None, None) => {
            answer.weight.map(|weight| number("weight", option.weight.into(), beyond(weight, 1.0)))
        }
        (Some(Cause::Cooldown), _) => {
            let was = seconds(option.cooldown);
            return COOLDOWN_SHARES.map(|share| number("cooldown", was, was * share)).into();
        }
        (Some(Cause::Once), _) => Some(flip("once", true)),
        (Some(Cause::Held), _) => Some(flip("urgent", false)),
        (Some(Cause::MaxTime), _) => {
            option.max_time.map(seconds).map(|was| number("max_time", was, was * 2.0))
        }
        (Some(Cause::Slots), _) => option.slots.map(f64::from).map(|was| number("slots", was, was + 1.0)),
        (Some(Cause::State), _) => option.states.as_ref().map(|states| {
            let wider: Vec<_> =
                states.iter().chain(&miss.decision.state).map(|state| scalar(state)).collect();
            Change {
                keys: key_of(option, "states"),
                was: json!(states),
                value: format!("[{}]", wider.join(", ")),
                size: 1.0,
            }
        }),
        (Some(Cause::Place), _) => {
            Placing::of(brain, &miss.decision, miss.scored.choice()).and_then(|placing| {
                let (gate, _) = placing.strictest_gate()?;
                Change::bound(["places", placing.query.name.as_str()], gate, placing.nearest_reading(gate)?)
            })
        }
    })
}

/// A name as YAML, in quotes only if it needs them.
pub(super) fn scalar(name: &str) -> String {
    let plain = name.chars().all(|c| c.is_ascii_lowercase() || c == '_') && name.parse::<Value>().is_err();
    if plain { name.into() } else { json!(name).to_string() }
}
