use serde_json::json;

use super::*;

/// Each of three is immune to the next one's damage. The fourth is merely feeble.
const HANDS: &str = "\
time_limit: 20
arena: {size: [12, 10]}
weapons:
  stone: {attacks: {hit: {shape: {circle: {radius: 2}}, damage: 30, type: blunt}}}
  sheet: {attacks: {hit: {shape: {circle: {radius: 2}}, damage: 30, type: wrapping}}}
  blade: {attacks: {hit: {shape: {circle: {radius: 2}}, damage: 30, type: cutting}}}
  straw: {attacks: {hit: {shape: {circle: {radius: 2}}, damage: 1}}}
creatures:
  twig: {brain: charger, poise: 100, weapons: [straw]}
  rock: {extends: twig, weapons: [stone], resistances: {cutting: 1}}
  paper: {extends: twig, weapons: [sheet], resistances: {blunt: 1}}
  scissors: {extends: twig, weapons: [blade], resistances: {wrapping: 1}}
";

#[test]
fn it_finds_the_cycle_and_the_dominated_creature() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("hands.yaml", HANDS).run("matrix hands.yaml --runs 20 --json").ok();
    assert_eq!(ran.stderr, "", "a roster needs no units");
    let json = ran.json();
    let twig = &sandbox.run("matrix hands.yaml --runs 60 --json").json()["creatures"][3];
    assert_eq!(twig["rating"], json["creatures"][3]["rating"]);
    assert!(number(&twig["high"]) < number(&json["creatures"][3]["high"]));
    assert_eq!(json["cycles"], json!([["rock", "scissors", "paper"]]));
    let creatures = json["creatures"].as_array().unwrap();
    assert_eq!(
        (&creatures[3]["name"], &creatures[3]["dominated_by"]),
        (&json!("twig"), &json!(["rock", "paper", "scissors"]))
    );
    assert!(
        creatures[..3]
            .iter()
            .all(|it| it["dominated_by"] == json!([]) && it["rating"] == creatures[0]["rating"])
    );
    #[cfg(unix)]
    assert_eq!(records_shown(&sandbox, &json["pairings"][0]["example"]).last().unwrap()["winner"], "away");
    sandbox.run("matrix hands.yaml --creatures rock,papr").exits(2).warns("`paper`?");
}

#[test]
fn swapping_sides_cancels_the_better_ground() {
    let sandbox = sandbox();
    let ground = ["arena.pits=[{at: [18, 10], size: [4, 20]}]", "weapons.club.attacks.bash.knockback=8"];
    let json = sandbox
        .run_args(&[
            "matrix",
            "brawl.yaml",
            "--runs",
            "200",
            "--json",
            "--set",
            ground[0],
            "--set",
            ground[1],
        ])
        .ok()
        .json();
    assert_near(&json["pairings"][0]["score"]["value"], 0.5, 0.1);
}
