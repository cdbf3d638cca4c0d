//! A scripted unit that is given back to its brain.

use skirmish_ai::Order;
use skirmish_battle::{Battle, live::Live};
use skirmish_lab::questions::{Progress, Sampling, run};
use skirmish_worlds::World;

use super::*;

/// Each brain has one option that it can choose, so the shares of the actions are known. All think on every tick.
const WAKING: &str = "\
time_limit: 4
rules: {tick_rate: 10, think_rate: 10}
brains:
  still: {options: {rest: {action: wait}}}
  sleepy: {options: {never: {action: wait, weight: 0}, doze: {action: wait}}}
creatures:
  post: {brain: still}
  sleeper: {brain: sleepy}
teams:
  red: {spawn: [{creature: sleeper, name: waker, at: [5, 5], script: [{time: 3, think: true}]}]}
  blue: {spawn: [{creature: post, at: [25, 25]}]}
";

fn share(json: &Value, name: &str) -> f64 {
    number(&json["figures"][format!("action_share.{name}")]["value"])
}

fn only_scripted() -> World {
    World::parse(&WAKING.replace("think: true", "stop: true")).unwrap()
}

#[test]
fn its_thinks_count_for_its_own_options_wherever_it_is_listed() {
    let (red, blue) = WAKING.split_at(WAKING.find("  blue:").unwrap());
    for world in [WAKING.to_owned(), red.replace("teams:\n", &format!("teams:\n{blue}"))] {
        let json = Sandbox::new().write("w.yaml", world).run("run w.yaml --runs 2 --json").ok().json();
        // Ten thinks of the sleeper's, and forty of the post's.
        assert_eq!(["never", "doze", "rest"].map(|name| share(&json, name)), [0.0, 0.2, 0.8]);
        assert_eq!(["red.doze", "blue.rest"].map(|name| share(&json, name)), [1.0, 1.0]);
        assert_eq!(json["figures"]["attacks"]["value"], 0.0);
    }
}

#[test]
fn why_explains_it_from_the_world_and_from_a_trace() {
    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", WAKING).run("run w.yaml --trace t.jsonl").ok();
    for source in ["w.yaml", "t.jsonl"] {
        sandbox.run(&format!("why {source} --unit waker --tick 35")).ok().says("waker chose doze");
        sandbox.run(&format!("why {source} --unit waker --tick 5")).exits(2).warns("no think to explain");
    }
    sandbox.run("why w.yaml --unit waker --action doze --runs 1").ok().says("100%");
}

#[test]
fn one_that_a_game_wakes_leaves_the_figures_of_the_others_alone() {
    let world = only_scripted();
    let mut play = |seed, observe: &mut dyn FnMut(&Battle)| {
        let mut battle = Battle::new(&world, seed);
        battle.order(world.unit("waker").unwrap(), Order::Think);
        while battle.outcome().is_none() {
            battle.step();
            observe(&battle);
        }
        Ok(battle)
    };
    let sampling = Sampling { seed: 1, runs: Some(1), shard: None, maps: false };
    let options =
        run::Options { sampling, precision: None, figures: &[], rows: None, player: Some(&mut play) };
    let json = run::ask(&world, options, &Progress::new()).unwrap().report().into_json();
    assert_eq!(["rest", "blue.rest"].map(|name| share(&json, name)), [1.0, 1.0]);
    assert_eq!(json["figures"]["attacks"]["value"], 0.0);
    assert_eq!(json["figures"]["hit_rate"]["value"], Value::Null);
}

#[test]
fn one_that_a_player_wakes_is_explained_from_the_trace() {
    let (sandbox, world) = (Sandbox::new(), only_scripted());
    let mut live = Live::new(&world, 1);
    live.run_to(10);
    live.order(world.unit("waker").unwrap(), Order::Think);
    live.run_to(20);
    live.save(&sandbox.path("t.jsonl")).unwrap();
    sandbox
        .run("why t.jsonl --unit waker --tick 15 --action never")
        .ok()
        .says("waker chose doze")
        .says("never scored 0");
    sandbox.run("replay t.jsonl --verify").ok();
}
