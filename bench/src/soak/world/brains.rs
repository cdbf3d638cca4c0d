//! Random brains. Their actions are the vocabulary's, so a new one needs nothing here.

use serde_json::{Value, json};
use skirmish_ai::{Action, Subject, Vocabulary};

use super::{
    arms::{self, COMMON_ATTACK},
    chance::Chance,
    criteria::{self, SIGNALS},
    places::{self, ARMED, PLAIN},
};

/// The brain that every random world defines.
pub const OWN_BRAIN: &str = "whim";

const STATES: [&str; 2] = ["state0", "state1"];

/// What the options of one brain can name.
#[derive(Clone, Copy)]
struct Scope {
    /// The number of the only creature that has the brain, if there is just one.
    owner: Option<usize>,
    options: usize,
    has_states: bool,
}

pub fn name_or_brain(c: &mut Chance, creature: usize) -> Value {
    if c.odds(0.4) {
        brain(c, Some(creature))
    } else {
        c.pick(&["charger", "charger", "idle", OWN_BRAIN, OWN_BRAIN, OWN_BRAIN, "sentry", "sneak", "novice"])
            .into()
    }
}

pub fn brain(c: &mut Chance, owner: Option<usize>) -> Value {
    let scope = Scope { owner, options: c.count(1..=6), has_states: c.odds(0.4) };
    let options = c.named("option", scope.options, |c, number| option(c, number, scope));
    let mut always = json!({"options": options, "places": places::places(c)});
    if scope.has_states {
        always["states"] = states(c);
    }
    // Options drawn at random seldom make a fight, so most are added to a brain that does.
    let parent = json!({"extends": c.pick(&["fighter", "fighter", "charger"])});
    let sometimes = json!({
        "commitment": c.factor(), "compensation": c.odds(0.5), "randomness": c.share(),
        "candidates": c.count(1..=skirmish_ai::MAX_CANDIDATES), "caution": c.factor(), "doze": c.seconds(1.0), "reports": c.odds(0.7),
        "targets": c.named("priority", 2, |c, _| consideration(c, Subject::Enemy)),
        "proficiency": c.share(),
    });
    let brain = c.mix(always, 0.8, parent);
    c.mix(brain, 0.4, sometimes)
}

fn states(c: &mut Chance) -> Value {
    let mut states = c.named("state", STATES.len(), |c, _| state(c));
    if c.odds(0.1) {
        states["spare"] = json!({"enabled": c.odds(0.5)});
    }
    states
}

fn state(c: &mut Chance) -> Value {
    let gates = |c: &mut Chance| {
        let count = c.count(0..=2);
        c.named("gate", count, |c, _| gate(c, Subject::Enemy))
    };
    let way = |c: &mut Chance, _| if c.odds(0.3) { c.list(1..=2, gates) } else { gates(c) };
    let sometimes = json!({
        "to": c.named("state", STATES.len(), way), "signal": c.pick(&SIGNALS),
        "effects": c.list(1..=2, |c| arms::effect(c, "self")),
    });
    c.mix(json!({}), 0.6, sometimes)
}

fn option(c: &mut Chance, number: usize, scope: Scope) -> Value {
    let (mut always, subject) = deed(c, scope);
    let gate = |c: &mut Chance, _| {
        let (gate, sometimes) = (gate(c, subject), json!({"stay": criteria::bounds(c)}));
        c.mix(gate, 0.3, sometimes)
    };
    let considerations = c.count(1..=3);
    let sometimes = json!({
        // Inputs are `of` the first.
        "enabled": number == 0 || c.odds(0.8),
        "weight": c.number(0.1..2.0, &[0.0, 1e6]), "gates": c.named("gate", 1, gate),
        "considerations": c.named("consideration", considerations, |c, _| consideration(c, subject)),
        "choose": c.pick(&["best", "strongest", "random"]), "anticipate": c.odds(0.5), "weave": c.odds(0.5), "spare_allies": c.odds(0.5),
    });
    if scope.has_states && c.odds(0.4) {
        always["states"] = json!([c.pick(&STATES)]);
    }
    let max_time = c.positive(2.0);
    let rarely = json!({
        "cooldown": c.seconds(2.0), "once": c.odds(0.5), "then": format!("option{}", c.count(0..=scope.options - 1)),
        "min_time": max_time * c.share(), "max_time": max_time, "urgent": c.odds(0.7), "slots": c.count(1..=2),
        "signal": c.pick(&SIGNALS), "caution": c.factor(), "doze": c.seconds(1.0), "face": c.pick(&["auto", "target", "travel"]),
        "posture": c.pick(&["standing", "crouching", "prone"]),
    });
    let option = c.mix(always, 0.5, sometimes);
    c.mix(option, 0.2, rarely)
}

/// An option's `action`, `attack` and `place`, and whom its inputs can then be about.
fn deed(c: &mut Chance, scope: Scope) -> (Value, Subject) {
    let vocabulary = Vocabulary::default();
    let open_ended = [Action::Go, Action::Use];
    let action =
        if c.odds(0.3) { c.pick(&open_ended) } else { c.pick(&vocabulary.all_actions().collect::<Vec<_>>()) };
    let mut deed = json!({"action": vocabulary.action_name(action)});
    let armed = action == Action::Use || ((action.attacks() || action == Action::Go) && c.odds(0.3));
    if armed {
        let own = scope.owner.into_iter().flat_map(arms::attacks);
        deed["attack"] = c.pick(&own.chain([COMMON_ATTACK.into()]).collect::<Vec<_>>()).into();
    }
    let placed = action == Action::Go || ((action.place().is_some() || action == Action::Use) && c.odds(0.3));
    if placed {
        deed["place"] = if armed { ARMED } else { PLAIN }.into();
    }
    let subject = if !open_ended.contains(&action) {
        vocabulary.action_subject(action)
    } else if placed || deed["attack"] == COMMON_ATTACK {
        c.pick(&[Subject::Own, Subject::Enemy])
    } else {
        // The attack may be for anybody.
        Subject::Own
    };
    (deed, subject)
}

fn gate(c: &mut Chance, subject: Subject) -> Value {
    let input = criteria::input(c, subject);
    criteria::gate(c, input)
}

fn consideration(c: &mut Chance, subject: Subject) -> Value {
    let input = criteria::input(c, subject);
    criteria::consideration(c, input)
}
