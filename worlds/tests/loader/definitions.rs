//! Each key ends up in the right field, in the right unit.

use serde_json::json;
use skirmish_ai::{Action, Choose, CurveShape, Input, Order, Subject, Vocabulary};
use skirmish_sim::{FormId, TeamId, UnitId, Vec2, defs::*, geometry::Footprint};
use skirmish_worlds::{Loader, World};

use crate::support::*;

pub const EVERYTHING: &str = include_str!("everything.yaml");

#[test]
fn what_is_left_out_has_its_documented_default() {
    let world = world(
        "{weapons: {w: {attacks: {cut: {shape: {circle: {radius: 1}}}, pop: {shot: {}}}}}, creatures: {c: }}",
    );
    let defs = world.compiled().defs();
    assert_eq!(format!("{:?}", defs.rules), format!("{:?}", Rules::default()));
    assert_eq!(
        (defs.name.as_str(), defs.time_limit, defs.arena.size),
        ("world", 7200, Vec2::new(40.0, 30.0))
    );
    let (cut, pop) = (attack(&world, "cut"), attack(&world, "pop"));
    assert_eq!((cut.windup, cut.active, cut.recovery, cut.penetration), (18, 1, 18, None));
    assert_eq!((cut.crit.chance, cut.crit.flank_bonus, cut.mobility, cut.parryable), (0.05, 0.3, 1.0, true));
    assert_eq!((pop.crit.chance, pop.crit.flank_bonus, pop.mobility, pop.parryable), (0.0, 0.0, 0.0, false));
    let c = creature(&world, "c");
    assert_eq!((c.health, c.regen.stamina, c.hearing, c.reaction, c.bravery), (100.0, 10.0, 8.0, 12, 0.7));
    assert_eq!((c.vision.len(), c.vision[0].radius, c.dash.unwrap().cooldown), (1, 20.0, 180));
    assert_eq!((c.forms[0].speed, defs[c.forms[0].silhouette].name.as_str()), (3.5, "humanoid"));
    assert_eq!(world.get("creatures.c.brain").unwrap(), "fighter");
}

#[test]
fn rules_and_ground() {
    let world = world(EVERYTHING);
    let Defs { rules, arena, time_limit, .. } = world.compiled().defs();
    assert_eq!(
        (*time_limit, rules.max_attackers, rules.rebound, rules.friendly_fire),
        (3000, Some(3), 0.5, false)
    );
    assert_eq!((rules.armour[2].damage, rules.armour[2].ratio, rules.concealment[3].sight), (0.3, 0.8, 0.2));
    assert_eq!((rules.postures[2].speed, rules.spread_distribution), (0.1, Distribution::Uniform));
    let between = |a: [f32; 2], b: [f32; 2]| Footprint::spanning(a.into(), b.into());
    let [cover, wall] = &arena.obstacles[..] else { panic!() };
    assert_eq!(
        (cover.footprint.clone(), cover.height, cover.durability),
        (between([24.0, 3.0], [26.0, 7.0]), 1.0, 6.0)
    );
    assert_eq!((wall.footprint.clone(), wall.height), (between([1.0, 1.0], [3.0, 2.0]), f32::INFINITY));
    assert_eq!(
        (arena.concealment[0].footprint.centre(), arena.concealment[0].level),
        (Vec2::new(10.0, 20.0), Concealment::Light)
    );
    assert_eq!((arena.pits.len(), arena.loot[0].1), (1, Vec2::splat(5.0)));
}

#[test]
fn weapons_and_effects() {
    let world = world(EVERYTHING);
    let defs = world.compiled().defs();
    let (burst, rake) = (attack(&world, "burst"), attack(&world, "rake"));
    let Delivery::Shot(shot) = burst.delivery else { panic!() };
    assert_eq!((shot.rounds, shot.interval, shot.pellets, shot.speed), (3, 5, 2, Some(90.0)));
    assert_eq!((defs[burst.region.unwrap()].as_str(), defs[burst.weapon].draw_time), ("head", 40));
    assert_eq!((defs[rake.weapon].parry.unwrap().window, defs[rake.weapon].draw_time), (12, 0));
    let Delivery::Sweep(Sweep { area: Area::Hitbox(frames), max_targets: Some(2), .. }) = &rake.delivery
    else {
        panic!()
    };
    let corners = frames[0].vertices.iter().map(|vertex| (vertex.damage, vertex.magnitude, vertex.direction));
    assert_eq!(corners.collect::<Vec<_>>(), [(4.0, 3.0, Vec2::X), (9.0, 3.0, Vec2::Y), (4.0, 3.0, Vec2::X)]);
    assert_eq!((rake.crit.front.degrees(), rake.crit.chain), (120.0, Some(3)));
    let expected = [
        Verb::Damage { amount: 2.0, damage_type: defs.statuses[0].damage_type },
        Verb::Leech { share: 0.5 },
        Verb::Push { force: -3.0 },
        Verb::Armour { amount: 5.0, duration: 200 },
        Verb::Drain { resource: Resource::Mana, amount: 4.0 },
        Verb::Status { status: Default::default(), stacks: 2 },
    ];
    assert_eq!(rake.effects.iter().map(|effect| effect.verb).collect::<Vec<_>>(), expected);
    assert_eq!((rake.effects[1].on, rake.effects[1].below_health), (Recipient::Actor, Some(0.5)));
    assert_eq!(
        (attack(&world, "mend").affects, defs.statuses[0].color),
        (Affects::Actor, Some([16, 32, 48]))
    );
}

#[test]
fn creatures_and_forms() {
    let world = world(EVERYTHING);
    let (defs, shifter) = (world.compiled().defs(), creature(&world, "shifter"));
    let forms = shifter
        .forms
        .iter()
        .map(|form| (form.speed, defs[form.weapons[0]].name.as_str(), form.guard.is_some()));
    assert_eq!(forms.collect::<Vec<_>>(), [(4.0, "rifle", true), (1.0, "claw", false)]);
    assert_eq!((defs[shifter.kind].menace, shifter.regen.stamina, shifter.hearing), (2.0, 5.0, 0.0));
    assert_eq!((shifter.vision[1].offset, shifter.dash.is_none()), (Vec2::NEG_X, true));
    assert_eq!(shifter.resistances, [(attack(&world, "rake").damage_type, -0.5)]);
    assert_eq!((shifter.plates[0].sides, defs[shifter.forms[1].silhouette].aim), ([true, false, true], 1));
    let Moves::Deck { cards, hand: 2 } = &shifter.moves else { panic!() };
    assert_eq!(cards.iter().map(|card| &defs[*card].name).collect::<Vec<_>>(), ["burst", "burst", "rake"]);
    assert!(matches!(&creature(&world, "drone").moves, Moves::Rotation(attacks) if attacks.len() == 3));
}

#[test]
fn brains_know_their_lines() {
    let world = world(EVERYTHING);
    let playbook = world.compiled().playbook();
    let [timid, inline] =
        [0, 1].map(|creature| &playbook.brains[usize::from(playbook.creature_brains[creature].0)]);
    let [strike, run] = &timid.options[..] else { panic!() };
    assert_eq!(
        (strike.style.choose, strike.style.anticipate, run.action),
        (Choose::Strongest, false, Action::Disengage)
    );
    assert_eq!(
        (run.gates[0].input.input, run.gates[0].min, run.gates[0].max),
        (Input::Cornered, f32::NEG_INFINITY, 0.0)
    );
    assert_eq!(run.considerations[0].curve.shape, CurveShape::Logistic { midpoint: 0.4, steepness: 10.0 });
    assert_eq!((run.considerations[1].curve.range, timid.targets[0].curve.output), ([0.2, 0.8], [1.0, 0.2]));
    assert_eq!(EVERYTHING.lines().nth(run.source.line as usize - 1).unwrap().trim(), "run:");
    assert_eq!((inline.name.as_str(), inline.candidates, inline.options.len()), ("drone", 1, 2));
}

#[test]
fn units_are_numbered_across_teams_and_scripts_find_them() {
    let world = world(EVERYTHING);
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    assert_eq!(defs.unit_names(), ["drone-1", "drone-2", "boss", "drone-3", "pet-1", "pet-2"]);
    assert_eq!(defs.teams.iter().map(|team| team.side).collect::<Vec<_>>(), [0, 1, 0].map(TeamId));
    let script = playbook.spawns[1].script.as_ref().unwrap();
    assert_eq!((script[0].time, script[0].order), (100, Order::Form(FormId(1))));
    assert!(matches!(script[1].order, Order::AttackUnit(_, UnitId(3), Some(_))));
    assert_eq!(script[2].order, Order::MoveTo(Vec2::new(10.0, 20.0)));
}

#[test]
fn teams_with_no_place_face_each_other_across_the_middle() {
    let world = world("{creatures: {c: }, teams: {a: {spawn: {creature: c}}, b: {spawn: {creature: c}}}}");
    let places: Vec<_> = world.compiled().defs().spawns.iter().map(|spawn| spawn.at.to_array()).collect();
    assert_eq!(places, [[12.0, 15.0], [28.0, 15.0]]);
}

#[test]
fn tests_arrive_with_their_figures_and_survive_being_resolved() {
    let original = world(EVERYTHING);
    let again = loaded(Loader::new().resolved(&original.resolved()));
    assert_eq!(battle(&original), battle(&again));
    for world in [original, again] {
        let [test] = world.tests() else { panic!() };
        assert_eq!(
            (test.name.as_str(), test.runs, test.max_runs, test.seed),
            ("test 1", Some(10), Some(20), Some(7))
        );
        assert_eq!(creature(&loaded(world.with(&test.set)), "drone").health, 5.0);
        let expected = &test.expect[0];
        assert_eq!(expected.figure.iter().map(|word| &word.text).collect::<Vec<_>>(), ["win_rate", "red"]);
        assert_eq!((expected.min, expected.max), (Some(0.4), Some(0.6)));
        let rule = &test.events[0];
        assert_eq!((rule.always, rule.kind.text.as_str(), rule.within), (false, "hit", Some(2.0)));
        let values: Vec<_> = rule.fields.iter().map(|field| field.1.clone()).collect();
        assert_eq!(values, [json!("boss"), json!(true), json!({"min": 3.0}), json!({"outcome": "partial"})]);
        assert_eq!(world.expected_findings()[0].text, "stalemate");
    }
}

#[test]
fn extreme_but_meaningful_values_load() {
    let changes = ["creatures.guard.speed=0", "weapons.axe.attacks.chop={knockback: 1000, damage: 0}"];
    let world = loaded(Loader::new().set(set(&changes)).load("ambush"));
    assert_eq!((creature(&world, "archer").forms[0].speed, attack(&world, "chop").knockback), (0.0, 1000.0));
}

#[test]
fn a_hosts_own_words_load_only_with_its_vocabulary() {
    let yaml = "brains: {b: {options: {wait: {considerations: {moonlight: }}}}}";
    refused(World::parse(yaml), &["`moonlight` is no input"]);
    let vocabulary = Vocabulary::default().input("moonlight", Subject::Own);
    let world = loaded(Loader::new().vocabulary(vocabulary).parse("w", yaml));
    assert_eq!(
        world.compiled().playbook().brains[0].options[0].considerations[0].input.input,
        Input::Custom(0)
    );
}
