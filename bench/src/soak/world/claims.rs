//! Random `tests:` and `doctor:`. They need not hold; they must only be judged.

use serde_json::{Value, json};

use super::chance::Chance;

pub fn test(c: &mut Chance) -> Value {
    let figure = c.pick(&["seconds", "hit_rate", "most_attackers", "timeout_rate", "healing"]);
    let always = json!({"runs": 1, "max_runs": c.count(1..=2), "expect": {figure: {"max": c.share()}}});
    let sometimes = json!({
        "name": "a claim", "seed": c.count(0..=1000), "set": {"rules.rebound": c.share()},
        "events": c.list(1..=2, event_rule),
    });
    c.mix(always, 0.5, sometimes)
}

fn event_rule(c: &mut Chance) -> Value {
    let event = c.pick(&[
        json!({"type": "hit", "damage": {"min": 5}}),
        json!({"type": "death", "unit": "unit0_0"}),
        json!({"type": "entered", "team": "team0"}),
        json!({"type": "end", "reason": "wins"}),
    ]);
    let always = json!({c.pick(&["always", "never"]): event});
    let sometimes = json!({"within": c.positive(3.0)});
    c.mix(always, 0.5, sometimes)
}

pub fn doctor(c: &mut Chance) -> Value {
    json!({"expect": [c.pick(&["stalemate", "stuck", "dithering"])]})
}
