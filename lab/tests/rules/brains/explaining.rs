//! An explanation is the choice itself, made with a recorder on.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use serde_json::{Map, Value, json};
use skirmish_ai::{Action, Explain, Reason, Subject, Verdict, Vocabulary};
use skirmish_battle::Battle;
use skirmish_worlds::{Loader, Override, World};

fn explained(world: &World, seed: u64) -> Battle {
    let mut battle = Battle::new(world, seed);
    battle.explain(Explain { always: vec![true; world.units().len()], ..Default::default() });
    battle
}

/// An option for a random action, with a gate and considerations on inputs that any option can read.
fn option() -> impl Strategy<Value = Value> {
    let vocabulary = Vocabulary::default();
    let actions = Action::BUILT_IN
        .iter()
        .filter(|action| ![Action::Go, Action::Use].contains(action))
        .map(|&action| vocabulary.action_name(action).to_owned());
    let input = || select(vec!["health", "stamina", "fear", "since_choice", "attackers", "since_hurt"]);
    let curve = (input(), select(vec!["linear", "logistic", "bell"]), 0.0..1.0, 0.0..1.0)
        .prop_map(|(input, curve, a, b)| json!({"input": input, "curve": curve, "output": [a, b]}));
    // Few weights, so that ties are common.
    (select(actions.collect::<Vec<_>>()), 1..6, input(), 0.0..3.0, prop::collection::vec(curve, 0..4)).prop_map(
        |(action, weight, gated, most, curves)| {
            let curves: Map<_, _> = curves.into_iter().zip('a'..).map(|(curve, name)| (name.into(), curve)).collect();
            json!({"action": action, "weight": f64::from(weight) / 2.0, "gates": {gated: {"max": most}}, "considerations": curves})
        },
    )
}

fn brain() -> impl Strategy<Value = Value> {
    (prop::collection::vec(option(), 1..8), select(vec![0.0, 0.15, 2.0]), select(vec![0.0, 0.3]), 1..5, any::<bool>())
        .prop_map(|(options, commitment, randomness, candidates, compensation)| {
            let options: Map<_, _> = options.into_iter().zip('a'..).map(|(option, name)| (name.into(), option)).collect();
            json!({"extends": "fighter", "options": options, "commitment": commitment, "randomness": randomness,
                   "candidates": candidates, "compensation": compensation})
        })
}

#[test]
fn the_explanations_winner_and_score_are_the_choices() {
    let config = Config { cases: 24, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let worlds = ["ambush", "brawl", "cards", "mixed"].map(|name| World::load(name).unwrap());
    let contested = std::cell::Cell::new(0);
    let property = |(world, brain, seed): (usize, Value, u64)| {
        let sets = [Override::new("brains.fighter", brain), Override::new("time_limit", 8)];
        let world = worlds[world].with(&sets).unwrap();
        let (mut battle, mut unexplained) = (explained(&world, seed), Battle::new(&world, seed));
        while battle.outcome().is_none() {
            battle.step();
            prop_assert_eq!(battle.decisions().len(), battle.explanations().len());
            for (decision, explanation) in battle.decisions().iter().zip(battle.explanations()) {
                prop_assert_eq!(explanation.choice, decision.choice);
                let options = &explanation.reasons.options;
                let winner = options.iter().find(|scored| Some(scored.choice) == decision.choice);
                prop_assert_eq!(
                    winner.map(|scored| scored.verdict),
                    decision.choice.map(|_| Verdict::Score(decision.score))
                );
                let open = options.iter().filter(|scored| matches!(scored.verdict, Verdict::Score(_)));
                contested.set(contested.get() + usize::from(open.count() > 2));
            }
        }
        unexplained.finish();
        prop_assert_eq!(battle.state_digest(), unexplained.state_digest());
        Ok(())
    };
    runner.run(&(0..worlds.len(), brain(), any::<u64>()), property).unwrap();
    assert!(contested.get() > 5000, "only {} thinks had a real choice", contested.get());
}

#[test]
fn a_brain_with_more_options_and_inputs_than_a_word_has_bits_chooses_as_it_explains() {
    let inputs = ["health", "gap", "distance", "closing", "target_health", "engaged", "rank", "since_choice"];
    let option = |index: usize| {
        let gates = json!({
            inputs[index % inputs.len()]: {"max": (index % 7) as f32 / 2.0},
            "since_option": {"of": format!("o{index}"), "min": 100, "stay": {"min": 0}},
            "in_vain": {"of": format!("o{}", (index + 1) % 150), "max": 1},
        });
        let (action, weight) = (["strike", "approach", "hold"][index % 3], 2.0 - index as f32 / 100.0);
        let option = json!({"action": action, "weight": weight, "max_time": 0.1, "gates": gates, "considerations": {"priority": {}}});
        (format!("o{index}"), option)
    };
    let brain = json!({"extends": "fighter", "options": (0..150).map(option).collect::<Map<_, _>>()});
    let sets = [Override::new("brains.fighter", brain), Override::new("time_limit", 40)];
    let (mut battle, mut chosen) =
        (explained(&World::load("ambush").unwrap().with(&sets).unwrap(), 1), Vec::new());
    while battle.outcome().is_none() {
        battle.step();
        let explained = battle.explanations().iter().map(|explanation| explanation.choice);
        assert!(explained.eq(battle.decisions().iter().map(|decision| decision.choice)));
        chosen.extend(battle.decisions().iter().filter_map(|decision| Some(decision.choice?.option)));
    }
    let brains = &battle.world().compiled().playbook().brains;
    let options = &brains.iter().find(|brain| brain.name == "fighter").unwrap().options;
    let heavier =
        |&chosen: &u16| options.iter().filter(|it| it.weight > options[usize::from(chosen)].weight).count();
    let pages: std::collections::BTreeSet<_> = chosen.iter().map(|chosen| heavier(chosen) / 64).collect();
    assert!(pages.len() >= 3, "the choices came only from {pages:?}");
}

#[test]
fn explaining_the_cookbooks_brains_changes_no_battle() {
    for name in World::bundled().filter(|name| name.starts_with("cookbook/")) {
        let world = World::load(name).unwrap().with(&[Override::new("time_limit", 20)]).unwrap();
        let (mut battle, mut unexplained) = (explained(&world, 1), Battle::new(&world, 1));
        while battle.outcome().is_none() {
            battle.step();
            let explained = battle.explanations().iter().map(|explanation| explanation.choice);
            assert!(explained.eq(battle.decisions().iter().map(|decision| decision.choice)), "{name}");
        }
        unexplained.finish();
        assert_eq!(battle.state_digest(), unexplained.state_digest(), "{name}");
    }
}

#[test]
fn in_a_battle_a_hosts_input_closes_its_options_and_says_so() {
    let yaml = "
creatures:
  vampire:
    brain:
      targets: {thirst: {}, distance: {range: [0, 20], output: [1, 0]}}
      options:
        sated: {action: wait, weight: 2, gates: {thirst: {max: 0.5}}}
        hold: {considerations: {priority: {}}}
teams:
  night: {spawn: [{creature: vampire, at: [10, 15], facing: 0}]}
  day: {spawn: [{creature: soldier, at: [15, 15], brain: idle}]}";
    let loader = Loader::new().vocabulary(Vocabulary::default().input("thirst", Subject::Own));
    let world = loader.parse("vampire.yaml", yaml).unwrap();
    let warnings: Vec<_> = world.warnings().iter().map(ToString::to_string).collect();
    assert!(
        warnings.iter().any(|text| text.contains("`thirst`, which a battle cannot give")),
        "{warnings:?}"
    );

    let mut battle = explained(&world, 1);
    let vampire = world.unit("vampire-1").unwrap();
    let explanation = loop {
        battle.step();
        if let Some(found) = battle.explanations().iter().find(|explanation| explanation.unit == vampire) {
            break found.reasons.clone();
        }
    };
    let verdicts: Vec<_> = explanation.options.iter().map(|scored| scored.verdict).collect();
    assert_eq!(verdicts, [Verdict::Impossible(Reason::HostInput), Verdict::Score(1.0)]);
    assert_eq!(explanation.priorities[0].1, 0.75);
    assert!(explanation.inputs.iter().all(|reading| reading.value.is_finite()));
}
