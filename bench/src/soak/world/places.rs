//! Random place queries.

use serde_json::{Value, json};

use super::{
    chance::Chance,
    criteria::{LANDMARKS, SIGNALS, consideration, gate, place_input},
};

/// The query that any option can use.
pub const PLAIN: &str = "plain";
/// The query that is only for an option that names an attack.
pub const ARMED: &str = "armed";

pub fn places(c: &mut Chance) -> Value {
    let mut spare = query(c, false);
    spare["enabled"] = c.odds(0.5).into();
    let (always, sometimes) =
        (json!({PLAIN: query(c, false), ARMED: query(c, true)}), json!({"spare": spare}));
    c.mix(always, 0.1, sometimes)
}

fn query(c: &mut Chance, armed: bool) -> Value {
    let gate = |c: &mut Chance, _| {
        let input = place_input(c, armed);
        gate(c, input)
    };
    let consideration = |c: &mut Chance, _| {
        let input = place_input(c, armed);
        consideration(c, input)
    };
    let always = json!({"from": c.list(1..=3, generator)});
    let sometimes = json!({
        "commitment": c.factor(), "gates": c.named("gate", 1, gate),
        "considerations": c.named("consideration", 2, consideration),
    });
    c.mix(always, 0.6, sometimes)
}

/// Three of the largest are still within the limit on a query's candidates.
fn generator(c: &mut Chance) -> Value {
    match c.count(0..=9) {
        0..=2 => c.pick(&["here", "enemies", "allies", "chokes", "starts", "onward"]).into(),
        3 | 4 => {
            let (mut ring, length) = (anchor(c), c.pick(&["radius", "reach", "range"]));
            ring[length] = c.number(0.2..4.0, &[0.001, 100.0]).into();
            let sometimes = json!({"count": if c.wild() { 80 } else { c.count(1..=12) }});
            json!({"ring": c.mix(ring, 0.5, sometimes)})
        }
        5 => {
            let (step, mut grid) = (c.positive(3.0), anchor(c));
            grid["step"] = step.into();
            grid["radius"] = (step * c.count(1..=3) as f64).into();
            json!({"grid": grid})
        }
        6 => json!({"cover": c.positive(15.0)}),
        7 => json!({"points": ["landmark", [0.5, 0.5]]}),
        8 => json!({"area": "yard"}),
        _ => json!({"unseen": if c.wild() { 80 } else { c.count(1..=8) }}),
    }
}

fn anchor(c: &mut Chance) -> Value {
    match c.count(0..=5) {
        0 => json!({}),
        1 => json!({"around": c.pick(&LANDMARKS)}),
        2 => json!({"around": "signal", "of": c.pick(&SIGNALS)}),
        _ => json!({"around": c.pick(&["self", "target", "target", "signal", "suspicion"])}),
    }
}
