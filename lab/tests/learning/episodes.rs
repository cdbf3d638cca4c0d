//! Whole episodes: who takes part, batches, traces and mistakes.

use std::path::{Path, PathBuf};

use skirmish_lab::{
    learning::{AtEnd, Episodes},
    traces::verify,
};
use skirmish_trace::Reader;
use skirmish_worlds::{Override, World};

use crate::support::{Env, setup, yard};

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("learning-{}.jsonl", name.replace('/', "-")))
}

/// Returns the tick on which the trace ends.
fn save_and_verify(env: &Env, battle: usize, finished: bool, name: &str) -> u32 {
    let path = scratch(name);
    env.episodes.save_trace(battle, finished, &path).unwrap();
    let verified = verify(Reader::open(&path).unwrap()).unwrap();
    assert!(verified.complete && verified.mismatch.is_none(), "{name}: {verified:?}");
    std::fs::remove_file(path).unwrap();
    verified.tick
}

#[test]
fn every_team_of_every_bundled_world_can_learn_and_be_recorded() {
    for name in World::bundled() {
        let world = World::load(name).unwrap();
        let defs = world.compiled().defs();
        let steps = if defs.listed_units() > 100 { 1 } else { 30 };
        for team in &defs.teams {
            let mut env = Env::new(setup(&world, &[&team.name], Some(0.2)).unwrap(), 1, AtEnd::Stay, 1);
            for _ in 0..steps {
                let step = env.act_at_random();
                assert!(step.observations.iter().chain(&step.rewards).all(|it| it.is_finite()), "{name}");
                assert!(!step.refused.contains(&true), "{name}");
            }
            // This fails unless the orders in the trace give the battle that was played.
            env.episodes.save_trace(0, false, &scratch("bundled")).unwrap();
        }
    }
}

#[test]
fn a_trace_holds_the_episode_and_reruns() {
    for (name, team) in [("mixed", 0), ("siege", 1), ("dragon", 0), ("dragon", 1)] {
        let world = World::load(name).unwrap().with(&[Override::new("time_limit", 30)]).unwrap();
        let team = &world.compiled().defs().teams[team].name;
        let mut env = Env::new(setup(&world, &[team], Some(0.25)).unwrap(), 1, AtEnd::Stay, 3);
        env.act_at_random();
        let early = save_and_verify(&env, 0, false, name);
        while !env.is_over() {
            env.act_at_random();
        }
        assert!(save_and_verify(&env, 0, false, name) > early);
    }
}

#[test]
fn a_batch_keeps_the_episode_that_has_just_finished() {
    let mut env = Env::new(setup(&yard(&[]), &["us"], Some(1.0 / 60.0)).unwrap(), 2, AtEnd::Restart, 7);
    assert!(env.episodes.save_trace(1, true, &scratch("none")).unwrap_err().to_string().contains("finished"));
    let mut ticks = 0;
    while !env.is_over() {
        env.act("gun.fire enemy0", 1);
        ticks += 1;
    }
    assert_eq!((env.last.winners[1], env.feature("enemy0.health")), (0, 1.0));
    assert_eq!(env.episodes.seeds().collect::<Vec<_>>(), [9, 10]);
    assert_eq!(save_and_verify(&env, 1, true, "finished"), ticks);
    assert_eq!(save_and_verify(&env, 1, false, "begun"), 0);
}

#[test]
fn a_restarted_battle_is_the_same_as_a_new_one() {
    let marines = || setup(&World::load("marines").unwrap(), &["left"], None).unwrap();
    let mut used = Env::new(marines(), 1, AtEnd::Restart, 1);
    while !used.is_over() {
        used.act_at_random();
    }
    let mut new = Env::new(marines(), 1, AtEnd::Restart, 2);
    assert_eq!(used.last.observations, new.last.observations);
    for action in ["walk east", "rifle.fire enemy0"].repeat(15) {
        used.act(action, 1);
        new.act(action, 1);
        assert_eq!(used.last, new.last);
    }
}

#[test]
fn threads_make_no_difference() {
    let play = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let setup = setup(&World::load("marines").unwrap(), &["left", "right"], Some(2.0)).unwrap();
            let mut env = Env::new(setup, 9, AtEnd::Restart, 1);
            (0..40).map(|_| env.act_at_random().clone()).collect::<Vec<_>>()
        })
    };
    assert_eq!(play(1), play(3));
}

#[test]
fn a_wave_takes_its_seats_as_it_comes() {
    let mut env = Env::yard(&[
        "teams.us.spawn=[{creature: hero, at: [20, 20], when: {time: 2}, repeat: {every: 1.05, times: 2}}]",
    ]);
    assert_eq!(env.episodes.setup().agents().collect::<Vec<_>>(), [("hero-1", "us"), ("hero-2", "us")]);
    assert_eq!((&env.last.alive[..], env.feature("self.time")), (&[true, false][..], 0.1));
    // With its own brain, the second would shoot before its first action.
    assert_eq!(env.act("wait", 30), 0.0);
    assert_eq!(env.last.alive, [true, true]);
}

#[test]
fn what_learners_summon_keeps_its_brain() {
    let mut env = Env::yard(&[
        "creatures.imp={weapons: [gun], brain: charger}",
        "weapons.horn={attacks: {call: {affects: self, effects: [{summon: imp, on: self}]}}}",
        "creatures.hero.weapons=[horn]",
    ]);
    env.act("horn.call ahead", 1);
    assert_eq!(env.act("wait", 100), 1.5);
    assert_eq!(env.episodes.setup().agents().len(), 1);
}

#[test]
fn an_episode_that_no_learner_enters_ends_at_its_first_step() {
    let world = yard(&["teams.us.spawn.0.when={time: 30}"]);
    let mut env = Env::new(setup(&world, &["us"], None).unwrap(), 1, AtEnd::Restart, 1);
    assert_eq!(env.last.alive, [false]);
    env.act("wait", 1);
    assert!(env.is_over());
}

#[test]
fn mistakes_are_named() {
    let world = yard(&[]);
    let refusal = |teams: &[&str], step| setup(&world, teams, step).err().unwrap();
    assert!(refusal(&[], None).contains("us, them"));
    assert!(refusal(&["then"], None).contains("did you mean `them`"));
    assert!(refusal(&["us", "us"], None).contains("twice"));
    for step in [0.0, -1.0, 0.001, f64::NAN, f64::INFINITY] {
        assert!(refusal(&["us"], Some(step)).contains("one tick or more"));
    }
    let batch = |battles| Episodes::new(setup(&world, &["us"], None).unwrap(), battles, AtEnd::Stay);
    for battles in [0, usize::MAX] {
        assert!(batch(battles).err().unwrap().to_string().contains("from 1 to"));
    }
    let mut episodes = batch(2).unwrap();
    assert!(episodes.step(&[0, 0]).unwrap_err().to_string().contains("`reset`"));
    episodes.reset(1);
    assert!(episodes.step(&[0]).unwrap_err().to_string().contains("expected 2 actions"));
    assert!(
        episodes.step(&[0, -1]).unwrap_err().to_string().contains("hero in battle 1 was given action -1")
    );
}
