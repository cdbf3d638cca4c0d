//! Random brains. Their inputs and actions are the vocabulary's, so a new one needs nothing here.

use serde_json::{Value, json};
use skirmish_ai::{Subject, Vocabulary};

use super::chance::Chance;

/// The brain that every random world defines.
pub const OWN_BRAIN: &str = "whim";

pub fn name_or_brain(c: &mut Chance) -> Value {
    if c.odds(0.4) { brain(c) } else { c.pick(&["charger", "charger", "idle", OWN_BRAIN, OWN_BRAIN]).into() }
}

pub fn brain(c: &mut Chance) -> Value {
    let options = c.count(1..=6);
    let always = json!({"options": c.named("option", options, |c, _| option(c))});
    // Options drawn at random seldom make a fight, so most are added to a brain that does.
    let parent = json!({"extends": c.pick(&["fighter", "fighter", "charger"])});
    let sometimes = json!({
        "commitment": c.factor(), "compensation": c.odds(0.5), "randomness": c.share(),
        "candidates": c.count(1..=skirmish_ai::MAX_CANDIDATES),
        "targets": c.named("priority", 2, |c, _| consideration(c, Subject::Enemy)),
    });
    let brain = c.mix(always, 0.8, parent);
    c.mix(brain, 0.4, sometimes)
}

fn option(c: &mut Chance) -> Value {
    let vocabulary = Vocabulary::default();
    let action = c.pick(&vocabulary.all_actions().collect::<Vec<_>>());
    let subject = vocabulary.action_subject(action);
    let considerations = c.count(1..=3);
    let sometimes = json!({
        "enabled": c.odds(0.8), "weight": c.number(0.1..2.0, &[0.0, 1e6]),
        "gates": c.named("gate", 1, |c, _| gate(c, subject)),
        "considerations": c.named("consideration", considerations, |c, _| consideration(c, subject)),
        "choose": c.pick(&["best", "strongest", "random"]), "anticipate": c.odds(0.5), "spare_allies": c.odds(0.5),
    });
    c.mix(json!({"action": vocabulary.action_name(action)}), 0.5, sometimes)
}

/// One that an action about this subject can read.
fn input(c: &mut Chance, subject: Subject) -> String {
    let vocabulary = Vocabulary::default();
    let readable = vocabulary.all_inputs().filter(|&input| subject.can_read(vocabulary.input_subject(input)));
    vocabulary.input_name(c.pick(&readable.collect::<Vec<_>>())).to_owned()
}

/// Two values of an input, the lower first.
fn span(c: &mut Chance) -> [f64; 2] {
    if c.wild() {
        return c.pick(&[[-1e9, 1e9], [0.0, 0.00001], [-1.0, 0.0]]);
    }
    let low = c.within(0.0..0.6);
    [low, low + c.pick(&[0.1, 0.5, 1.0, 10.0])]
}

fn gate(c: &mut Chance, subject: Subject) -> Value {
    let [min, max] = span(c);
    let mut gate = c.pick(&[json!({"min": min}), json!({"max": max}), json!({"min": min, "max": max})]);
    gate["input"] = input(c, subject).into();
    let sometimes = json!({"enabled": c.odds(0.5)});
    c.mix(gate, 0.2, sometimes)
}

fn consideration(c: &mut Chance, subject: Subject) -> Value {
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
    curve["input"] = input(c, subject).into();
    curve["range"] = json!([low, high]);
    let sometimes = json!({"enabled": c.odds(0.8), "output": [c.share(), c.share()]});
    c.mix(curve, 0.4, sometimes)
}
