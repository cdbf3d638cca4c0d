//! What `fighter` must achieve over many battles.

use std::collections::BTreeSet;

use skirmish_lab::{
    Battle,
    questions::{Progress, Sampling, run},
};
use skirmish_sim::Event;
use skirmish_worlds::World;

#[test]
fn the_bundled_battles_end_and_nobody_in_them_looks_stupid() {
    let limits =
        [("timeout_rate", 0.01), ("stuck_share", 0.01), ("dither_share", 0.01), ("friendly_fire", 0.03)];
    let figures = limits.map(|(name, _)| name.to_owned());
    for name in ["ambush", "brawl", "cards", "firefight", "marines", "mixed", "ruins", "shapes", "village"] {
        let sampling = Sampling { seed: 1, runs: Some(120), shard: None, maps: false };
        let options = run::Options { sampling, precision: None, figures: &figures, rows: None, player: None };
        let json =
            run::ask(&World::load(name).unwrap(), options, &Progress::new()).unwrap().report().into_json();
        for (figure, limit) in limits {
            let found = &json["figures"][figure];
            assert!(found["value"].as_f64().unwrap() < limit, "{name}: {figure} is {found}");
        }
    }
}

#[test]
fn an_ambush_has_shots_blows_flanking_and_flight_and_the_wargs_fight_first() {
    const SEEDS: u64 = 20;
    let world = World::load("ambush").unwrap();
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let (mut seen, mut bites) = (BTreeSet::new(), 0);
    for seed in 0..SEEDS {
        let mut battle = Battle::new(&world, seed);
        while battle.outcome().is_none() {
            battle.step();
            for event in battle.events() {
                if let Event::Hit(hit) = event {
                    seen.insert(defs[hit.attack].name.as_str());
                    bites += u64::from(defs[hit.attack].name == "bite");
                }
            }
            for decision in battle.decisions() {
                let brain = playbook.brain_of(defs, battle.sim().units()[decision.unit.index()].spawn);
                let options = &playbook.brains[brain.0 as usize].options;
                seen.extend(decision.choice.map(|choice| options[choice.option as usize].name.as_str()));
            }
        }
    }
    for expected in ["loose", "slash", "chop", "flank", "disengage"] {
        assert!(seen.contains(expected), "no {expected} among {seen:?}");
    }
    assert!(bites >= 3 * SEEDS, "{bites} bites");
}

#[test]
fn the_viewers_first_battle_shows_seeing_flanking_and_fleeing_within_twenty_seconds() {
    let world = World::load("ruins").unwrap();
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let shows_all = |seed: &u64| {
        let (mut battle, mut seen) = (Battle::new(&world, *seed), BTreeSet::new());
        while battle.outcome().is_none() && battle.tick() < defs.rules.ticks(20.0) {
            battle.step();
            if battle.events().iter().any(|event| matches!(event, Event::Spotted { .. })) {
                seen.insert("spotted");
            }
            for decision in battle.decisions() {
                let brain = playbook.brain_of(defs, battle.sim().units()[decision.unit.index()].spawn);
                let options = &playbook.brains[brain.0 as usize].options;
                seen.extend(decision.choice.map(|choice| options[choice.option as usize].name.as_str()));
            }
        }
        ["spotted", "flank", "disengage"].iter().all(|each| seen.contains(each))
    };
    // The viewer opens on the first of these.
    assert_eq!((1..=20).find(|seed| !shows_all(seed)), None);
}

#[test]
fn six_on_one_enemy_neither_dither_nor_jam_wherever_it_stands() {
    let figures = ["dither_share", "stuck_share"].map(str::to_owned);
    // Against a wall, in a corner and in the open. One that hits back makes the front rank dodge.
    for at in ["[23, 8]", "[23, 15]", "[14, 8]"] {
        for (weapon, brain) in
            [("dagger", "idle"), ("dagger", "charger"), ("spear", "idle"), ("greataxe", "charger")]
        {
            let yaml = format!(
                "arena: {{size: [24, 16]}}
time_limit: 60
creatures:
  man: {{health: 100, bravery: 1, weapons: [{weapon}]}}
  ogre: {{health: 900, radius: 0.8, weight: 8, speed: 0, poise: 200, bravery: 1, weapons: [sword], brain: {brain}}}
teams:
  men: {{spawn: [{{creature: man, count: 6, at: [11, 8], scatter: 2, facing: 0}}]}}
  ogres: {{spawn: [{{creature: ogre, at: {at}, facing: 180}}]}}"
            );
            let sampling = Sampling { seed: 1, runs: Some(60), shard: None, maps: false };
            let options =
                run::Options { sampling, precision: None, figures: &figures, rows: None, player: None };
            let json = run::ask(&World::parse(&yaml).unwrap(), options, &Progress::new())
                .unwrap()
                .report()
                .into_json();
            for figure in &figures {
                let found = &json["figures"][figure];
                assert!(
                    found["value"].as_f64().unwrap() < 0.01,
                    "{weapon}, {brain} at {at}: {figure} is {found}"
                );
            }
        }
    }
}
