//! The inputs that take a name, and those about who is going for whom.

use super::minds::*;
use crate::support::*;

/// A brain that reads these inputs, each of which is `{input, of}`, and besides has these options.
fn reading(inputs: &[&str], options: &str) -> String {
    let curves: Vec<_> =
        inputs.iter().enumerate().map(|(n, input)| format!("c{n}: {{{input}, output: [1, 1]}}")).collect();
    format!(
        "candidates: 3, options: {{hold: {{weight: 0.1, considerations: {{{}}}}}, {options}}}",
        curves.join(", ")
    )
}

#[test]
fn statuses_cooldowns_and_past_options_are_read_by_name() {
    let inputs = [
        "input: has_status, of: glow",
        "input: has_status, of: mark",
        "input: target_has_status, of: glow",
        "input: target_has_status, of: mark",
        "input: ready_in, of: blow",
        "input: ready_in, of: arms.other",
        "input: since_option, of: hit",
        "input: since_option, of: never",
        "input: since_option, of: hold",
    ];
    let options = "hit: {action: use, attack: blow, once: true}, never: {action: wait, weight: 0}";
    let scenario = blow(FAN, "active: 0.1, cooldown: 5, effects: [{status: mark}, {status: glow, on: self}]")
        .attack("other", FAN, "damage: 1")
        .top("statuses: {glow: {duration: 9}, mark: {duration: 9}}");
    let minds = Minds::of(scenario.cast([thinking(hero(), &reading(&inputs, options)), post(1.5, 0.0)]), 2.0);
    let read = |input| minds.input("hero", input, Some("post"));
    let flags =
        ["has_status(glow)", "has_status(mark)", "target_has_status(glow)", "target_has_status(mark)"];
    assert_eq!(flags.map(read), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(
        ["ready_in(arms.other)", "since_option(never)", "since_option(hold)"].map(read),
        [0.0, 1000.0, 0.0]
    );
    let struck = when!(minds.play, skirmish_sim::Event::AttackStarted { .. })[0];
    let since = (minds.last("hero").tick - struck) as f32 / 60.0;
    assert!((read("ready_in(blow)") - (5.0 - since)).abs() <= 0.11, "{}", read("ready_in(blow)"));
    assert!((read("since_option(hit)") - (since - 0.1)).abs() <= 0.11, "{}", read("since_option(hit)"));
}

#[test]
fn distance_to_is_to_a_point_the_edge_of_an_area_or_a_unit_that_it_knows_of() {
    let names = ["well", "yard", "post", "hidden"];
    let inputs = names.map(|name| format!("input: distance_to, of: {name}"));
    let scenario = blow(FAN, "")
        .arena("points: {well: [33, 34]}, areas: {yard: {at: [20, 30], size: [4, 4]}}")
        .obstacle([0.0, -10.0], [10.0, 1.0], "")
        .cast([
            thinking(hero(), &reading(&inputs.each_ref().map(String::as_str), "")),
            post(9.0, 0.0),
            foe("hidden", 0.0, -25.0),
        ]);
    let minds = Minds::of(scenario, 1.0);
    assert_eq!(
        names.map(|name| minds.input("hero", &format!("distance_to({name})"), None)),
        [5.0, 8.0, 9.0, 1000.0]
    );
}

#[test]
fn faced_is_true_only_for_the_one_that_an_enemy_looks_at_most_squarely() {
    let brain = reading(&["input: faced"], "");
    let faced = |facing: f32| {
        let cast = [
            thinking(hero(), &brain),
            thinking(friend("ally", 0.0, 3.0), &brain),
            post(8.0, 0.0).facing(facing),
        ];
        let minds = Minds::of(blow(FAN, "").cast(cast), 1.0);
        ["hero", "ally"].map(|unit| minds.input(unit, "faced", Some("post")))
    };
    assert_eq!([faced(180.0), faced(160.0), faced(0.0)], [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]);
}

#[test]
fn provoked_is_each_enemys_share_of_the_harm_with_half_of_its_healing() {
    let scenario = blow(BEAM, "damage: 30")
        .attack("jab", BEAM, "damage: 10")
        .attack("mend", "affects: self", "effects: [{heal: 20}]")
        .cast([
            thinking(hero(), &reading(&["input: provoked"], "")),
            foe("heavy", 8.0, 0.0).does("{time: 0.5, attack: blow, target: hero}"),
            foe("light", 0.0, 8.0).does("{time: 0.5, attack: jab, target: hero}"),
            foe("medic", -8.0, 0.0).hurt_to(0.5).does("{time: 0.5, attack: mend}"),
        ]);
    let minds = Minds::of(scenario, 1.0);
    for (enemy, share) in [("heavy", 0.6), ("light", 0.2), ("medic", 0.2)] {
        assert_near(minds.input("hero", "provoked", Some(enemy)), share);
    }
}
