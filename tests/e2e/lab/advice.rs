//! Following the advice of `why` does what it says.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use serde_json::json;
use skirmish_battle::{
    explain::{break_down, why_not},
    live::Live,
};
use skirmish_lab::questions::{
    Progress, Sampling,
    why::{self, Topic, Who},
};
use skirmish_trace::Measure;
use skirmish_worlds::{Override, World};

use super::*;

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// The brawl, with an option `odd` that has a random weight, gate, curve and rule.
fn odd_brawl() -> impl Strategy<Value = World> {
    let input = || select(vec!["health", "distance", "target_health", "enemies", "since_choice"]);
    let bound = (select(vec!["min", "max"]), select(vec![0.0, 0.1, 0.5, 0.95, 1.0, 3.0]));
    let curve = (
        input(),
        select(vec!["linear", "logistic", "bell"]),
        select(vec![[0.0, 1.0], [1.0, 0.0], [0.3, 1.0]]),
    );
    let rule = select(vec![("cooldown", json!(0)), ("cooldown", json!(4)), ("slots", json!(1))]);
    (select(vec![0.0, 0.1, 0.5, 0.6]), input(), bound, curve, rule).prop_map(
        |(weight, gated, (side, bound), (input, curve, output), (rule, setting))| {
            let option = json!({
                "action": "hold", "weight": weight, rule: setting, "gates": {"shut": {"input": gated, side: bound}},
                "considerations": {"taste": {"input": input, "curve": curve, "output": output}},
            });
            let sets = [Override::new("brains.simple.options.odd", option), Override::new("time_limit", 6)];
            World::parse(BRAWL).unwrap().with(&sets).unwrap()
        },
    )
}

#[test]
fn a_rerun_with_the_change_gives_the_promised_share_and_win_rate() {
    let ask = |world: &World, who| {
        let sampling = Sampling { seed: 1, runs: Some(3), shard: None, maps: false };
        why::ask(world, who, Topic::Action("odd"), sampling, &Progress::new()).unwrap().json
    };
    let (advised, combined) = (Cell::new(0), Cell::new(0));
    let property = |(world, is_of_all): (World, bool)| {
        let who = if is_of_all { Who::Everyone } else { Who::Creature("brute") };
        let before = ask(&world, who);
        let change = &before["smallest_change"];
        let Some(set) = change["set"].as_str() else {
            prop_assert!(number(&before["share"]) > 0.3, "no advice for what is rare: {before}");
            return Ok(());
        };
        let after = ask(&world.with(&[set.parse().unwrap()]).unwrap(), who);
        for key in ["share", "battles_chosen", "win_rate"] {
            prop_assert_eq!(&after[key], &change[key], "{} with {}", key, set);
        }
        let [chosen, locked] = ["chosen", "locked"].map(|fate| number(&after["totals"][fate]));
        let share = (chosen + locked) / number(&after["thinks"]);
        prop_assert!(share > number(&before["share"]) && number(&after["battles_chosen"]) >= 2.0, "{change}");
        prop_assert!(share >= 0.05 || change["common"] == false, "{change}");
        let changes = change["changes"].as_array().unwrap();
        prop_assert!(changes.iter().all(|it| it["was"] != it["value"]), "{change}");
        advised.set(advised.get() + 1);
        combined.set(combined.get() + usize::from(changes.len() > 1));
        Ok(())
    };
    runner(16).run(&(odd_brawl(), any::<bool>()), property).unwrap();
    assert!(advised.get() >= 12 && combined.get() >= 2, "{advised:?} {combined:?}");
}

#[test]
fn an_option_wins_at_every_value_at_which_it_is_said_to() {
    let said = Cell::new(0);
    let property = |world: World| {
        let mut live = Live::new(&world, 1);
        live.run_to(360);
        let header = live.recording().header().clone();
        let thinks = (1..=live.tick()).step_by(40).flat_map(|tick| [(0, tick), (3, tick)]);
        for (unit, decision) in thinks.filter_map(|(unit, tick)| Some((unit, live.think_at(unit, tick)?))) {
            let brain = header.brain_of(unit).unwrap();
            let all = break_down(brain, &decision);
            for loser in &all {
                let answer = why_not(&header, brain, &decision, loser.scored);
                let Some(flip) = answer.flip else { continue };
                let measure = header.input(flip.input).map_or(Measure::Number, |input| input.measure);
                prop_assert_ne!(measure.show(flip.to), measure.show(flip.from), "{}", answer.sentence);
                // A sentence that names no end holds for as far as the input goes.
                let limit = if measure == Measure::Share { 1.0 } else { flip.to + 50.0 };
                let end = flip.until.unwrap_or(if flip.to < flip.from { 0.0 } else { limit });
                for value in [flip.to, flip.to.midpoint(end), end] {
                    let score = |option: &skirmish_battle::explain::Breakdown| {
                        let is_about = flip.target.is_none_or(|target| option.scored.target == Some(target));
                        option.score_with(is_about.then_some((flip.input, value))).unwrap_or(0.0)
                    };
                    let mut others = all.iter().filter(|other| other.scored != loser.scored);
                    prop_assert!(
                        others.all(|other| score(loser) > score(other)),
                        "{} at {value}",
                        answer.sentence
                    );
                }
                said.set(said.get() + 1);
            }
        }
        Ok(())
    };
    runner(100).run(&odd_brawl(), property).unwrap();
    assert!(said.get() > 100, "{said:?}");
}
