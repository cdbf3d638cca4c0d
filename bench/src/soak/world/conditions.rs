//! Random conditions, for objectives, waves and doors.

use serde_json::{Value, json};

use super::{chance::Chance, criteria::SIGNALS};

/// Units and teams that every random world has.
const WHO: [&str; 4] = ["unit0_0", "unit1_0", "team0", "team1"];

pub fn condition(c: &mut Chance) -> Value {
    if c.odds(0.25) { c.list(1..=3, clause) } else { clause(c) }
}

fn clause(c: &mut Chance) -> Value {
    let (first, second) = (demand(c), demand(c));
    let (clause, delay) = (c.mix(first, 0.2, second), json!({"delay": c.seconds(1.0)}));
    c.mix(clause, 0.25, delay)
}

/// One key of a condition.
fn demand(c: &mut Chance) -> Value {
    let who = c.pick(&WHO);
    let census = |c: &mut Chance, min: Value, max: Value| {
        c.pick(&[
            json!({"who": who, "min": min}),
            json!({"who": who, "max": max}),
            json!({"who": who, "min": min, "max": max}),
        ])
    };
    match c.count(0..=7) {
        0..=2 => json!({"time": c.seconds(3.0)}),
        3 => json!({"dead": who}),
        4 => {
            let min = c.count(0..=3);
            let max = min + c.count(0..=2);
            json!({"alive": census(c, min.into(), max.into())})
        }
        5 => {
            let [a, b] = [c.share(), c.share()];
            json!({"health": census(c, a.min(b).into(), a.max(b).into())})
        }
        6 => {
            let time = json!({"for": c.seconds(1.0)});
            json!({"inside": c.mix(json!({"who": who, "area": "yard"}), 0.5, time)})
        }
        _ => json!({"signal": c.pick(&SIGNALS)}),
    }
}
