//! Random gates and considerations. Their inputs are the brains' own lists, so a new one needs nothing here.

use serde_json::{Value, json};
use skirmish_ai::{PlaceInput, Subject, Takes, Vocabulary};

use super::{arms::COMMON_ATTACK, chance::Chance};

pub const SIGNALS: [&str; 2] = ["alarm", "rally"];
/// A point, an area, a unit, a creature and a team that every random world has.
pub const LANDMARKS: [&str; 5] = ["landmark", "yard", "unit0_0", "creature1", "team1"];

/// One that an option about this subject can read.
pub fn input(c: &mut Chance, subject: Subject) -> Value {
    let vocabulary = Vocabulary::default();
    let readable = vocabulary.all_inputs().filter(|&input| subject.can_read(vocabulary.input_subject(input)));
    let input = c.pick(&readable.collect::<Vec<_>>());
    reading(c, vocabulary.input_name(input), input.takes())
}

/// `armed` says whether every option that uses its query names an attack.
pub fn place_input(c: &mut Chance, armed: bool) -> Value {
    let readable = PlaceInput::ALL.iter().filter(|input| armed || !input.needs_attack());
    let input = c.pick(&readable.collect::<Vec<_>>());
    reading(c, input.name(), input.takes())
}

fn reading(c: &mut Chance, input: &str, takes: Option<Takes>) -> Value {
    let Some(takes) = takes else { return json!({"input": input}) };
    let names: &[&str] = match takes {
        Takes::Status => &["curse0", "curse1"],
        Takes::Attack => &[COMMON_ATTACK],
        Takes::Signal => &SIGNALS,
        Takes::Option => &["option0"],
        Takes::Landmark => &LANDMARKS,
    };
    json!({"input": input, "of": c.pick(names)})
}

/// Two values of an input, the lower first.
fn span(c: &mut Chance) -> [f64; 2] {
    if c.wild() {
        return c.pick(&[[-1e9, 1e9], [0.0, 0.00001], [-1.0, 0.0]]);
    }
    let low = c.within(0.0..0.6);
    [low, low + c.pick(&[0.1, 0.5, 1.0, 10.0])]
}

pub fn bounds(c: &mut Chance) -> Value {
    let [min, max] = span(c);
    c.pick(&[json!({"min": min}), json!({"max": max}), json!({"min": min, "max": max})])
}

/// `reading` is its `input`, with any `of`.
pub fn gate(c: &mut Chance, reading: Value) -> Value {
    let bounds = bounds(c);
    let gate = c.mix(reading, 1.0, bounds);
    let sometimes = json!({"enabled": c.odds(0.5)});
    c.mix(gate, 0.2, sometimes)
}

pub fn consideration(c: &mut Chance, reading: Value) -> Value {
    let [low, high] = span(c);
    let midpoint = low + (high - low) * c.share();
    let mut curve = match c.count(0..=5) {
        0 => json!({"curve": "linear"}),
        1 => json!({"curve": "power", "exponent": c.number(0.3..4.0, &[0.001, 100.0])}),
        2 => {
            json!({"curve": "logistic", "midpoint": midpoint, "steepness": c.number(-20.0..20.0, &[0.0, -1000.0, 1000.0])})
        }
        3 => json!({"curve": "step", "midpoint": midpoint}),
        4 => json!({"curve": "bell", "midpoint": midpoint, "width": c.number(0.05..3.0, &[1e-6, 1e9])}),
        _ => json!({"curve": "points", "points": [[low, c.share()], [high, c.share()]]}),
    };
    curve = c.mix(reading, 1.0, curve);
    curve["range"] = json!([low, high]);
    let sometimes = json!({"enabled": c.odds(0.8), "output": [c.share(), c.share()]});
    c.mix(curve, 0.4, sometimes)
}
