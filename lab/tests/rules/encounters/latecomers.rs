//! Waves and summons: their names and limits, and that a battle with them is as repeatable as any.

use skirmish_lab::Battle;
use skirmish_sim::{Event, Refusal};
use skirmish_worlds::Override;

use super::*;

/// A `slime` splits whenever it can. Its foe is out of reach.
fn slimes(rules: &str) -> Play {
    played(&format!(
        "time_limit: 30
rules: {{{rules}}}
arena: {{size: [80, 80]}}
weapons: {{ooze: {{attacks: {{split: {{affects: self, windup: 0.2, cooldown: 2, effects: [{{summon: slime}}]}}}}}}}}
brains: {{slime: {{options: {{split: {{action: use, attack: split}}}}}}}}
creatures: {{slime: {{weapons: [ooze], brain: slime}}, post: {{brain: idle}}}}
teams:
  red: {{spawn: [{{creature: slime, at: [30, 30]}}]}}
  blue: {{spawn: [{{creature: post, at: [78, 78]}}]}}"
    ))
}

#[test]
fn a_summoner_of_its_own_kind_meets_the_limit_on_nested_summons() {
    let play = slimes("");
    let nested = count!(play, Event::Entered { summoner: Some(summoner), .. } if summoner.0 >= 2);
    assert_eq!(nested, 100);
    assert!(play.refusals().contains(&Refusal::TooManyNestedSummons));
    let names: std::collections::BTreeSet<_> =
        play.battle.units().map(|unit| play.battle.unit_name(unit)).collect();
    assert_eq!(names.len(), play.battle.units().len());
}

#[test]
fn all_summons_together_meet_their_limit() {
    let play = slimes("max_summons: 7");
    assert_eq!(count!(play, Event::Entered { .. }), 7);
    assert!(play.refusals().contains(&Refusal::TooManySummons));
}

#[test]
fn a_battle_that_is_reset_or_copied_goes_on_as_a_fresh_one() {
    for name in ["dragon", "heist", "siege"] {
        let world = World::load(name).unwrap();
        let (mut fresh, mut reused) = (Battle::new(&world, 2), Battle::new(&world, 1));
        reused.finish();
        reused.reset(2);
        (0..900).for_each(|_| reused.step());
        let mut fork = reused.fork(&world).unwrap();
        let ends = [&mut fresh, &mut reused, &mut fork].map(|battle| (battle.finish(), battle.hash()));
        assert_eq!(ends, [ends[0]; 3], "{name}");
        assert_eq!(fresh.state_digest(), reused.state_digest(), "{name}");
    }
}

#[test]
fn large_waves_are_the_same_on_any_number_of_threads() {
    let sets = ["red", "blue"].into_iter().flat_map(|team| {
        [("count", "500"), ("scatter", "70"), ("repeat", "{every: 0.4, times: 3}")]
            .map(|(key, value)| Override::new(format!("teams.{team}.spawn.0.{key}"), value))
    });
    let sets: Vec<_> = sets.chain([Override::new("time_limit", 1.5)]).collect();
    let world = World::load("armies").unwrap().with(&sets).unwrap();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut battle = Battle::new(&world, 1);
            battle.finish();
            (battle.units().len(), battle.hash(), battle.state_digest())
        })
    };
    let alone = on(1);
    assert_eq!((alone.0, on(3)), (3000, alone));
}
