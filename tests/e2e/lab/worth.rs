use serde_json::json;

use super::*;

/// Everybody strikes every enemy at once, for 10 a blow, wherever it is. So a side of n lasts for health / 10n blows of
/// a side of one, and a creature is worth as many of another as it has times the health.
const TIERS: &str = "\
time_limit: 60
rules: {tick_rate: 10, think_rate: 10, friendly_fire: false}
weapons:
  aura: {attacks: {pulse: {shape: {circle: {radius: 50}}, windup: 0.1, recovery: 0.1, damage: 10, crit: {chance: 0.3, flank_bonus: 0}}}}
creatures:
  imp: {health: 400, poise: 999, vision: {radius: 50, angle: 360}, weapons: [aura], brain: charger}
  orc: {extends: imp, health: 800}
  troll: {extends: imp, health: 1600}
";

fn worth(options: &str) -> crate::support::Ran {
    Sandbox::new().write("tiers.yaml", TIERS).run(&format!("worth tiers.yaml --runs 16 --json {options}"))
}

#[test]
fn known_rates_and_costs_are_found_within_their_intervals() {
    let ran = worth("--count 2 --base imp=5 --jobs 1").ok();
    assert_eq!((&ran.stdout, &*ran.stderr), (&worth("--count 2 --base imp=5 --jobs 3").stdout, ""));
    let holds = |estimate: &Value, truth: f64| {
        let [low, high] = ["low", "high"].map(|end| number(&estimate[end]));
        assert!(low <= truth && truth <= high && high <= low * 1.5, "{estimate} for {truth}");
    };
    let json = ran.json();
    for (index, (name, points)) in [("troll", 20.0), ("orc", 10.0), ("imp", 5.0)].into_iter().enumerate() {
        assert_eq!(json["creatures"][index]["name"], name);
        holds(&json["creatures"][index]["points"], points);
    }
    let pairing = &json["pairings"][1];
    assert_eq!((&pairing["a"], &pairing["b"]), (&json!("troll"), &json!("imp")));
    holds(&pairing["worth"], 4.0);
}

#[test]
fn a_creature_beyond_the_largest_crowd_is_priced_by_way_of_another() {
    let json = worth("--count 1 --most 3").ok().json();
    let pairing = &json["pairings"][1];
    assert_eq!(
        (&pairing["outcome"], &pairing["over"], &json["base"]),
        (&json!("beyond"), &json!(3.0), &json!("imp"))
    );
    assert_near(&json["creatures"][0]["points"]["value"], 40.0, 12.0);
}

#[test]
fn those_who_cannot_hurt_each_other_get_no_price() {
    let json = worth("--creatures imp,orc --most 4 --set time_limit=1").ok().json();
    assert_eq!(
        (&json["pairings"][0]["outcome"], &json["creatures"][1]["points"]),
        (&json!("undecided"), &Value::Null)
    );
    worth("--creatures imp,ork").exits(2).warns("`orc`?");
    worth("--creatures imp").exits(2).warns("two armed creatures");
    worth("--count 5 --most 5").exits(2).warns("--most");
}

#[cfg(unix)]
#[test]
fn the_even_fight_can_be_viewed() {
    let sandbox = Sandbox::new();
    let line = "worth tiers.yaml --creatures imp,troll --count 1 --runs 8 --json";
    let json = sandbox.write("tiers.yaml", TIERS).run(line).ok().json();
    assert_eq!(
        records_shown(&sandbox, &json["pairings"][0]["example"])[0]["units"].as_array().unwrap().len(),
        5
    );
}
