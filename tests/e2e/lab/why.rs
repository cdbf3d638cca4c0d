use super::*;

fn line_of(text: &str) -> String {
    format!("brawl.yaml:{}", BRAWL.lines().position(|line| line.contains(text)).unwrap() + 1)
}

#[test]
fn it_says_what_stopped_an_action_and_the_change_that_it_names_makes_it_common() {
    let sandbox = sandbox();
    let why = |options: &str| {
        sandbox.run(&format!("why brawl.yaml --action disengage --runs 8 --json {options}")).ok().json()
    };
    let json = why("--jobs 1");
    assert_eq!(json, why("--jobs 3"));
    let fate =
        |word: &str| json["fates"].as_array().unwrap().iter().find(|fate| fate["fate"] == word).unwrap();
    assert_eq!(json["battles_chosen"], 0);
    assert_eq!(fate("gated")["place"], line_of("hurt:"));
    assert_eq!(fate("outscored")["by"], "attack");
    assert_eq!(json["costliest"][0]["place"], line_of("health: {output"));
    assert_eq!(
        json["totals"].as_object().unwrap().values().map(number).sum::<f64>(),
        number(&json["thinks"])
    );

    let change = json["smallest_change"]["set"].as_str().unwrap();
    let (path, weight) = change.split_once('=').unwrap();
    assert_eq!(path, "brains.simple.options.flee.weight");
    let is_common = |json: Value| number(&json["share"]) >= 0.05 && number(&json["battles_chosen"]) >= 4.0;
    assert!(is_common(why(&format!("--set {change}"))));
    assert!(!is_common(why(&format!("--set {path}={}", weight.parse::<f64>().unwrap() * 0.75))));
}

#[test]
fn a_change_to_a_shared_brain_is_made_for_the_creature_asked_about_and_bravery_is_tried_too() {
    let sandbox = sandbox();
    let change = |options: &str| {
        sandbox
            .run(&format!("why brawl.yaml --creature brute --action disengage --runs 8 --json {options}"))
            .ok()
            .json()["smallest_change"]
            .clone()
    };
    let shared = change("");
    assert!(
        shared["set"].as_str().unwrap().starts_with("creatures.brute.brain={extends: simple,"),
        "{shared}"
    );
    assert!(shared["example"]["unit"].as_str().unwrap().starts_with("brute"), "{shared}");
    let fearless = change(
        "--set creatures.brute.brain=fighter --set creatures.brute.bravery=1 --set teams.red.spawn.0.count=4",
    );
    assert!(fearless["set"].as_str().unwrap().starts_with("creatures.brute.bravery=0"), "{fearless}");
}

#[test]
fn a_gate_that_never_opens_gets_a_new_bound() {
    let options =
        "--set brains.simple.options.flee.weight=2 --set brains.simple.options.flee.gates.hurt.max=0.01";
    let ran = sandbox().run(&format!("why brawl.yaml --action flee --runs 4 {options}")).ok();
    ran.says("gated by `hurt`")
        .says("The nearest miss")
        .says("--set brains.simple.options.flee.gates.hurt.max=");
}

#[test]
fn a_think_that_a_trace_left_out_is_explained_as_the_battle_had_it() {
    let sandbox = sandbox();
    sandbox.run("run brawl.yaml --seed 3 --trace thin.jsonl --decisions none").ok();
    sandbox.run("run brawl.yaml --seed 3 --trace full.jsonl --decisions all").ok();
    let [thin, full, live] = ["thin.jsonl", "full.jsonl", "brawl.yaml --seed 3"].map(|source| {
        let json =
            sandbox.run(&format!("why {source} --unit thug-1 --tick 100 --action flee --json")).ok().json();
        (json["tick"].clone(), json["answer"].clone(), json["option"].clone())
    });
    assert!(thin == full && live == full, "{thin:?} {full:?} {live:?}");
    assert!(number(&full.0) > 94.0 && full.1[0].as_str().unwrap().starts_with("flee"), "{full:?}");
    sandbox.run("why full.jsonl --unit thug-1 --tick 99999").exits(2).warns("no tick 99999");
    sandbox.run("why full.jsonl --action flee").exits(2).warns("--unit and --tick");
}

#[test]
fn wrong_names_are_refused_with_the_nearest() {
    let sandbox = sandbox();
    sandbox.run("why brawl.yaml --creature thugg --action flee").exits(2).warns("`thug`?");
    sandbox.run("why brawl.yaml --action disengag").exits(2).warns("`disengage`?");
    sandbox.run("why brawl.yaml --unit thug-9 --tick 5").exits(2).warns("`thug-1`");
    sandbox.run("why coin.yaml --unit hero --action strike").exits(2).warns("script");
}

#[test]
fn it_says_what_keeps_an_attack_unused_and_its_advice_gets_it_used() {
    let sandbox = sandbox();
    let why = |sets: &[&str]| {
        let line = "why brawl.yaml --creature thug --attack poke --runs 3 --json --set time_limit=8";
        let args = line.split(' ').chain(sets.iter().flat_map(|&set| ["--set", set]));
        sandbox.run_args(&args.collect::<Vec<_>>()).ok().json()
    };
    let melee = "shape: {sector: {radius: 1.5, angle: 40}}";
    for (keys, cause) in [
        (format!("{melee}, damage: 9"), "passed over for `club.bash`"),
        (format!("{melee}, damage: 40, cost: {{mana: 5000}}"), "impossible: not enough mana"),
        (
            "affects: self, effects: [{armour: 5}]".into(),
            "impossible: no option of its brain makes such an attack",
        ),
    ] {
        let poke = format!("weapons.club.attacks.poke={{{keys}}}");
        let before = why(&[&poke]);
        assert_eq!(
            (&before["battles_chosen"], before["fates"][0]["text"].as_str()),
            (&0.into(), Some(cause))
        );
        let after = why(&[&poke, before["smallest_change"]["set"].as_str().unwrap()]);
        assert!(number(&after["share"]) >= 0.05 && after["fates"][0]["text"] == "in use", "{after}");
    }
    sandbox.run("why brawl.yaml --attack bsh").exits(2).warns("`bash`?");
}

#[test]
fn one_think_leaves_out_what_the_unit_has_no_means_for_unless_it_is_asked() {
    let why =
        |options: &str| Sandbox::new().run(&format!("why ambush --unit guard-1 --tick 100 {options}")).ok();
    let text = why("").says("for want of the means").says("by a gate").stdout;
    assert!(text.lines().count() < 30 && !text.contains("throw_smoke"), "{text}");
    why("--action throw_smoke").says("has no smoke");
    assert!(why("--json").json()["options"].as_array().unwrap().len() > 60);
}
