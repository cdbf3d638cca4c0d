//! A short soak, and proof that each of its checks can fail.

use skirmish_ai::Order;
use skirmish_battle::Battle;
use skirmish_bench::soak::{self, Findings, Invariants, RandomWorld};
use skirmish_lab::questions::{Progress, Seeds};
use skirmish_sim::{DoorId, Event, Life, UnitId, Vec2, unit::Body};
use skirmish_worlds::World;

/// The hero, with a wall behind it, kills one of two foes on the first tick.
const ONE_BLOW: &str = "
arena: {size: [60, 60], obstacles: [{at: [25, 30], size: [1, 1]}]}
weapons: {arms: {attacks: {blow: {shape: {sector: {radius: 3, angle: 100}}, windup: 0, damage: 100}}}}
creatures: {extra: {weapons: [arms], brain: idle}}
teams:
  heroes: {spawn: [{creature: extra, name: hero, at: [30, 30], facing: 0, script: [{attack: blow}]}]}
  foes: {spawn: [{creature: extra, name: corpse, at: [32, 30]}, {creature: extra, name: other, at: [39, 39]}]}
";

fn seeds(count: u64) -> Seeds {
    Seeds { first: 1, count }
}

#[test]
fn random_worlds_keep_every_invariant_and_use_nearly_every_mechanic() {
    let findings = soak::run(seeds(100), &Progress::new());
    assert!(findings.passed() && findings.worlds == 100 && findings.unseen().len() <= 6, "{findings}");
    for event in ["entered", "door", "door_hit", "placed", "missed", "mended"] {
        assert!(findings.seen.contains(event), "{findings}");
    }
}

#[test]
fn a_battle_that_parts_from_its_clone_or_panics_is_caught() {
    let faults = |meddle| soak::run_meddled(seeds(8), &Progress::new(), meddle).to_string();
    assert!(
        faults(|battle| battle.order(UnitId(0), Order::Walk(Vec2::NEG_X))).contains("a clone taken at tick")
    );
    assert!(faults(|_| panic!("on purpose")).contains("panic: on purpose"));
}

#[test]
fn a_lead_for_the_first_team_beyond_chance_fails_the_soak() {
    let passed =
        |better_first, better_last| Findings { better_first, better_last, ..Default::default() }.passed();
    assert!(passed(0, 0) && passed(520, 480) && !passed(600, 400) && !passed(0, 30));
}

#[test]
fn each_invariant_fires_when_it_is_broken() {
    let mut battle = Battle::new(&World::parse(ONE_BLOW).unwrap(), 1);
    (0..6).for_each(|_| battle.step());
    let invariants = Invariants::new(battle.sim());
    battle.step();
    let sim = battle.sim();
    assert_eq!(invariants.clone().check(sim, sim.bodies(), sim.events()), Ok(()));

    type Breakage = fn(&mut [Body], &mut Vec<Event>);
    let breakages: [(Breakage, &str); 9] = [
        (|bodies, _| bodies[0].velocity.x = f32::NAN, "hero has a number that is not finite"),
        (|bodies, _| bodies[0].position.x -= 4.1, "hero is in a wall"),
        (|bodies, _| bodies[0].position.x = -3.0, "hero is in a wall"),
        (|bodies, _| bodies[0].health = 101.0, "hero has health out of bounds"),
        (|bodies, _| bodies[0].health = 0.0, "alive with none"),
        (
            |bodies, _| (bodies[0].health, bodies[0].life) = (0.0, Life::Dead),
            "hero does not die exactly once",
        ),
        (
            |_, events| events.push(Event::Death { unit: UnitId(1), killer: None, fell: false }),
            "corpse does not die",
        ),
        (|bodies, _| bodies[1].position.y += 1.0, "corpse changes"),
        (|_, events| events.push(Event::Dashed { unit: UnitId(1) }), "corpse acts"),
    ];
    for (breakage, expected) in breakages {
        let (mut bodies, mut events) = (sim.bodies().to_vec(), sim.events().to_vec());
        breakage(&mut bodies, &mut events);
        let fault = invariants.clone().check(sim, &bodies, &events).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}

/// On the tenth tick a wave comes, a door closes and a blast strikes.
const ALL_AT_ONCE: &str = "
rules: {tick_rate: 10}
arena: {size: [60, 60], doors: {gate: {at: [10, 10], size: [1, 4], closes: {time: 1}}}}
weapons: {arms: {attacks: {bolt: {shape: {circle: {radius: 1}}, placed: {delay: 0.8}, windup: 0.1, damage: 1}}}}
creatures: {extra: {weapons: [arms], brain: idle}}
teams:
  heroes: {spawn: [{creature: extra, name: hero, at: [30, 30], facing: 0, script: [{attack: bolt, target: foe}]}]}
  foes: {spawn: [{creature: extra, name: foe, at: [35, 30]}, {creature: extra, name: late, at: [50, 50], when: {time: 1}}]}
";

#[test]
fn each_invariant_of_latecomers_doors_and_blasts_fires_when_it_is_broken() {
    let mut battle = Battle::new(&World::parse(ALL_AT_ONCE).unwrap(), 1);
    (0..9).for_each(|_| battle.step());
    let invariants = Invariants::new(battle.sim());
    battle.step();
    let sim = battle.sim();
    assert_eq!(invariants.clone().check(sim, sim.bodies(), sim.events()), Ok(()));

    const LATE: UnitId = UnitId(2);
    type Breakage = fn(&mut [Body], &mut Vec<Event>);
    let breakages: [(Breakage, &str); 7] = [
        (|_, events| events.retain(|it| !matches!(it, Event::Entered { .. })), "late appears with no event"),
        (|_, events| events.push(Event::Entered { unit: LATE, summoner: None }), "late enters twice"),
        (
            |_, events| events.insert(0, Event::Entered { unit: LATE, summoner: Some(UnitId(1)) }),
            "late has a summoner",
        ),
        (|_, events| events.retain(|it| !matches!(it, Event::Door { .. })), "gate is not as its events say"),
        (|_, events| events.push(Event::Door { door: DoorId(0), open: false }), "closes while closed"),
        (|bodies, _| bodies[0].position = Vec2::splat(10.0), "hero is in a wall"),
        (
            |_, events| {
                for event in events {
                    if let Event::Hit(hit) = event {
                        hit.blast = Some(7);
                    }
                }
            },
            "a blast of hero strikes out of its time",
        ),
    ];
    for (breakage, expected) in breakages {
        let (mut bodies, mut events) = (sim.bodies().to_vec(), sim.events().to_vec());
        breakage(&mut bodies, &mut events);
        let fault = invariants.clone().check(sim, &bodies, &events).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn worlds_that_once_failed_the_soak_pass() {
    for (yaml, seed) in [(include_str!("wide_form.yaml"), 56_654), (include_str!("provoked.yaml"), 69_546)] {
        let world: serde_json::Value = serde_yaml::from_str(yaml).unwrap();
        let findings = soak::retry(&world.into(), seed);
        assert_eq!((findings.worlds, findings.failures), (1, vec![]));
    }
}

#[test]
fn a_saved_world_stands_alone_and_gives_the_same_battle() {
    let names_files = |world: &RandomWorld| {
        ["/include", "/tables", "/arena/map/file"].iter().any(|key| world.document().pointer(key).is_some())
    };
    for random in (1..).map(RandomWorld::new).filter(names_files).take(10) {
        let [made, saved] = [random.load(), World::parse(&random.yaml())].map(|world| {
            let mut battle = Battle::new(&world.unwrap(), 1);
            (battle.finish(), battle.hash())
        });
        assert_eq!(made, saved);
    }
}

#[track_caller]
fn finish_keeping_every_invariant(yaml: &str, seed: u64) -> Battle {
    let mut battle = Battle::new(&World::parse(yaml).unwrap(), seed);
    let mut invariants = Invariants::new(battle.sim());
    while battle.outcome().is_none() {
        battle.step();
        let verdict = invariants.check(battle.sim(), battle.sim().bodies(), battle.events());
        assert_eq!(verdict, Ok(()), "at tick {} of\n{yaml}", battle.tick());
    }
    battle
}

#[test]
fn the_world_that_once_left_a_body_in_a_wall_keeps_every_invariant() {
    assert!(finish_keeping_every_invariant(include_str!("far_corner.yaml"), 78996).tick() > 70);
}

/// Out there a place is exact to a millimetre, and a slow slide rounds the same way on tick after tick.
#[test]
fn rounding_neither_sinks_nor_stops_a_body_that_slides_round_a_far_corner() {
    for heading in (5..85).step_by(2).map(|degrees| degrees as f32) {
        // The body starts 4 m from the wall's lower left corner, and walks at a point 0.5 m to one side of it.
        let (corner, way) = (Vec2::splat(9970.0), skirmish_sim::heading(heading));
        let start = corner - way * 4.0 + way.perp() * if heading < 45.0 { -0.5 } else { 0.5 };
        let yaml = format!(
            "time_limit: 40
arena: {{size: [10000, 10000], obstacles: [{{at: [9971, 9971], size: [2, 2]}}]}}
creatures: {{giant: {{radius: 3, speed: 1, brain: idle}}}}
teams: {{a: {{spawn: [{{creature: giant, at: {start}, facing: {heading}, script: [{{walk: {heading}}}]}}]}}}}"
        );
        let end = finish_keeping_every_invariant(&yaml, 1).sim().bodies()[0].position;
        assert!((end - corner).dot(way) > 0.0, "it is stuck at {end} in\n{yaml}");
    }
}
