//! Whole battles: the bundled worlds, determinism and fairness.

use rayon::prelude::*;
use skirmish_battle::{Battle, record::record_battle};
use skirmish_lab::{
    questions::{Progress, test::Test},
    traces::TraceOptions,
};
use skirmish_sim::{Outcome, TeamId};
use skirmish_trace::{EventKind, Record};
use skirmish_worlds::World;

use super::support::*;

const FIGHTS: [&str; 7] = ["ambush", "shapes", "brawl", "cards", "village", "firefight", "mixed"];

#[test]
fn the_drill_holds_one_hit_of_18_that_pushes_5_metres() {
    let mut play = Play::new(&World::load("drill").unwrap(), 1);
    let start = play.place("post");
    let hit = play.until(3.0).hit();
    assert_eq!((hit.damage, hit.crit.reason, hit.knockback), (18.0, None, 5.0));
    assert_near(play.place("post").distance(start), 5.0);
}

#[test]
fn every_bundled_battle_passes_its_own_tests() {
    let mut failures = Vec::new();
    // The worlds in folders are recipes and examples of faults.
    for name in World::bundled().filter(|name| !name.contains('/')) {
        let world = World::load(name).unwrap();
        let tests = Test::all(&world).unwrap();
        assert!(!FIGHTS.contains(&name) || !tests.is_empty(), "{name} has no tests");
        let verdicts = tests.iter().map(|test| serde_json::json!(test.run(&Progress::new()).unwrap()));
        failures.extend(verdicts.filter(|verdict| verdict["passed"] != true));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_creature_of_the_bestiary_can_hurt_an_enemy() {
    for creature in World::library_creatures() {
        let spawn = |creature, x, facing| {
            format!("{{spawn: [{{creature: {creature}, at: [{x}, 15], facing: {facing}}}]}}")
        };
        let yaml = format!("teams: {{a: {}, b: {}}}", spawn(creature, 14, 0), spawn("thug", 26, 180));
        let world = World::parse(&yaml).unwrap();
        let hurts = |seed| {
            Play::new(&world, seed)
                .until(30.0)
                .hits()
                .iter()
                .any(|hit| hit.attacker.0 == 0 && hit.damage > 0.0)
        };
        assert!((0..10).any(hurts), "{creature}");
    }
}

#[test]
fn a_clone_or_a_reset_battle_ends_in_the_same_state() {
    let ending = |mut battle: Battle| {
        battle.finish();
        (battle.hash(), battle.state_digest())
    };
    for name in FIGHTS {
        let world = World::load(name).unwrap();
        let mut battle = Battle::new(&world, 7);
        let expected = ending(battle.clone());
        while battle.outcome().is_none() {
            battle.step();
            if [30, 150, 400].contains(&battle.tick()) {
                assert_eq!(ending(battle.clone()), expected, "{name} from tick {}", battle.tick());
            }
        }
        assert_eq!(ending(battle.clone()), expected, "{name}");
        battle.reset(8);
        assert_eq!(battle.state_digest(), Battle::new(&world, 8).state_digest(), "{name}");
        assert_ne!(ending(battle.clone()).0, expected.0, "{name}");
        assert_eq!(ending(battle), ending(Battle::new(&world, 8)), "{name}");
    }
}

#[test]
fn a_mirror_match_is_even_whichever_team_is_listed_first() {
    const SEEDS: u64 = 400;
    for creature in ["soldier", "archer"] {
        let team = |name, x| {
            format!("{name}: {{spawn: [{{creature: {creature}, count: 2, at: [{x}, 15], scatter: 2}}]}}")
        };
        let (west, east) = (team("west", 14), team("east", 26));
        for teams in [format!("{west}, {east}"), format!("{east}, {west}")] {
            let world = World::parse(&format!("teams: {{{teams}}}")).unwrap();
            let outcomes: Vec<_> =
                (0..SEEDS).into_par_iter().map(|seed| Battle::new(&world, seed).finish()).collect();
            let wins = |team| {
                outcomes.iter().filter(|&&outcome| outcome == Outcome::Win(TeamId(team))).count() as f32
            };
            let (first, second) = (wins(0), wins(1));
            assert!(first + second > SEEDS as f32 / 2.0);
            assert!((first - second).abs() < 4.0 * (first + second).sqrt(), "{teams}: {first} to {second}");
        }
    }
}

#[test]
fn a_trace_of_the_ambush_has_shots_melee_flanking_and_disengaging() {
    let world = World::load("ambush").unwrap();
    let has_all = |seed| {
        let mut found = [false; 4];
        let detail = TraceOptions::default().detail(&world).unwrap();
        let note = |record| {
            match record {
                Record::Event(event) => {
                    if let EventKind::Hit(hit) = event.kind {
                        found[usize::from(hit.round.is_none())] = true;
                    }
                }
                Record::Decision(decision) => {
                    let json = serde_json::to_value(decision).unwrap();
                    found[2] |= json["action"] == "flank";
                    found[3] |= json["action"] == "disengage";
                }
                _ => {}
            }
            Ok::<(), ()>(())
        };
        record_battle(&mut Battle::new(&world, seed), detail, note).unwrap();
        found == [true; 4]
    };
    assert!((1..=10).filter(|&seed| has_all(seed)).count() >= 6);
}

#[test]
fn changing_one_number_leaves_unrelated_rolls_alone() {
    let samples = |rounds: u32| {
        let cast = [foe("noisy", 9.0, 9.0).does("{attack: spray}"), hero().does("{time: 1, attack: blow}")];
        let stage =
            blow("shot: {pellets: 5}", "").attack("spray", &format!("shot: {{rounds: {rounds}}}"), "");
        let play = stage.cast(cast).play(2.0);
        let own = play.fired().into_iter().filter(|fired| fired.attacker == play.id("hero"));
        own.map(|fired| fired.sample).collect::<Vec<_>>()
    };
    assert_eq!((samples(1).len(), samples(1)), (5, samples(4)));
}
