use super::*;

fn tune(sandbox: &Sandbox, options: &str) -> crate::support::Ran {
    sandbox.run(&format!("tune coin.yaml --json {options}"))
}

#[test]
fn it_finds_the_known_value_and_writes_only_that() {
    let sandbox = sandbox();
    let json =
        tune(&sandbox, &format!("--vary {CHANCE}=0..1 --target win_rate.pupil=80% --write")).ok().json();
    assert_near(&json["value"], 1.0 - 0.2f64.sqrt(), 0.03);
    assert!(number(&json["confirmation"]["seed"]) > 20_000.0, "the seeds are fresh");
    assert_eq!(
        sandbox.read("coin.yaml"),
        COIN.replace("chance: 0.3,", &format!("chance: {},", json["value"]))
    );
}

#[test]
fn a_jump_or_a_target_out_of_reach_is_said_and_nothing_is_written() {
    let sandbox = sandbox();
    let json = tune(&sandbox, "--vary creatures.dummy.health=21..39 --target win_rate.pupil=30% --write")
        .exits(1)
        .json();
    assert_eq!(json["outcome"], "jump");
    json["jumps"][0].as_array().unwrap().iter().for_each(|end| assert_near(&end["value"], 30.0, 0.02));
    let json = tune(&sandbox, &format!("--vary {CHANCE}=0..0.2 --target win_rate.pupil=80% --write"))
        .exits(1)
        .json();
    assert_eq!(json["outcome"], "out_of_reach");
    assert_eq!(sandbox.read("coin.yaml"), COIN);
}

#[test]
fn the_worlds_tests_narrow_the_answer_or_rule_it_out() {
    // Any health above 20 and up to 30 gives 51%, and the damage dealt in a win is that health.
    let sandbox = sandbox();
    let with_test = |bound: &str| {
        sandbox.write(
            "coin.yaml",
            format!("{COIN}tests: [{{name: big, set: {{{CHANCE}: 1}}, expect: {{damage: {bound}}}}}]"),
        );
        tune(&sandbox, "--vary creatures.dummy.health=5..45 --target win_rate.pupil=51% --tolerance 6%")
    };
    assert_near(&with_test("{min: 28}").ok().json()["value"], 29.0, 1.0);
    assert_near(&with_test("{max: 22}").ok().json()["value"], 21.0, 1.0);
    let json = with_test("{min: 35}").exits(1).json();
    assert_eq!(json["outcome"], "breaks_tests");
    assert!(json["rejected"][0]["failed_tests"][0].as_str().unwrap().contains("big"));
}

#[test]
fn a_test_can_be_the_target() {
    let sandbox = sandbox();
    let test =
        "{name: even, set: {creatures.dummy.health: 35}, expect: {win_rate: {pupil: {min: 15%, max: 35%}}}}";
    sandbox.write("coin.yaml", format!("{COIN}tests: [{test}]"));
    assert_near(
        &tune(&sandbox, &format!("--vary {CHANCE}=0..1 --test even")).ok().json()["value"],
        0.5,
        0.03,
    );
}

#[test]
fn a_wrong_path_figure_or_range_is_refused() {
    let sandbox = sandbox();
    for (options, help) in [
        ("--vary creatures.dummy.helth=1..9 --target seconds=1", "health"),
        ("--vary creatures.dummy.health=1..9 --target secnds=1", "`seconds`?"),
        ("--vary creatures.dummy.health=9..1 --target seconds=1", "is empty"),
        ("--vary creatures.dummy.health=1..9 --target win_rate.pupil=50", "0% to 100%"),
        ("--vary creatures.dummy.bravery=0..7 --target seconds=1", "0..1"),
    ] {
        tune(&sandbox, options).exits(2).warns(help);
    }
    sandbox.run("tune ambush --vary time_limit=1..9 --target seconds=5 --write").exits(2).warns("bundled");
}

#[test]
fn a_value_counts_only_if_its_figure_on_fresh_seeds_is_within_the_tolerance() {
    let sandbox = sandbox();
    let mut misled = 0;
    for seed in (0..12).map(|trial| trial * 100_000) {
        let ran = tune(
            &sandbox,
            &format!("--vary {CHANCE}=0..1 --target win_rate.pupil=48% --tolerance 8% --seed {seed}"),
        );
        let ran = ran.ok().warns(" left\n");
        assert_near(&ran.json()["confirmation"]["figure"]["value"], 0.48, 0.08 + 1e-9);
        misled += usize::from(ran.stderr.matches("on fresh seeds").count() > 1);
    }
    assert!(misled > 0, "no search had to be made again");
}

#[test]
fn a_figure_that_rises_and_falls_is_said_to() {
    let options = "--vary weapons.sword.attacks.slash.damage=1..40 --tolerance 0.2 --target";
    assert_eq!(tune(&sandbox(), &format!("{options} hits=1.5")).json()["monotone"], true);
    let peaked = "--vary teams.targets.spawn.0.at.0=2..18 --target hits=2";
    sandbox().run(&format!("tune coin.yaml {peaked}")).ok().says("hits is not monotone: it rises from 0 at");
}
