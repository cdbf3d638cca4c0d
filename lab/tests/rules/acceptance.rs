//! The acceptance criteria (`c`) and edge cases (`e`) of sweeps and crits. Those of parries are in
//! [`super::parries`].

use std::sync::Arc;

use skirmish_sim::{
    AttackId,
    CritReason::*,
    Dice, Event, FormId, Hit, Rulebook, Sim, UnitId, Wedge,
    defs::{Area, Defs, Delivery},
    geometry::Shape,
    heading,
    intent::{Act, Aim},
};
use skirmish_worlds::World;

use super::support::*;

const CORRIDOR: &str = "shape: {rect: {length: 5, width: 1}}";

/// One hit of 18 with these crit keys, on a foe that faces the hero or has its back turned.
fn crit_hit(crit: &str, from_behind: bool, roll: f32) -> Hit {
    let mark = foe("mark", 2.0, 0.0).facing(if from_behind { 0.0 } else { 180.0 });
    let stage = blow(FAN, &format!("damage: 18, crit: {{{crit}}}"));
    stage.cast([hero().strikes(), mark]).rolling(roll).play(0.1).hit()
}

/// The events of a blow under definitions that the loader would refuse.
fn on_the_core(edit: impl Fn(&mut Defs), roll: f32) -> Vec<Event> {
    let world = blow(FAN, "damage: 18").cast([hero(), foe("mark", 2.0, 0.0)]).world();
    let mut defs = world.compiled().defs().clone();
    edit(&mut defs);
    let attack = AttackId::from_index(defs.attacks.iter().position(|attack| attack.name == "blow").unwrap());
    let mut sim = Sim::new(Arc::new(Rulebook::new(defs)), 1);
    sim.set_dice(Dice::Loaded(roll));
    sim.intent_mut(UnitId(0)).act = Act::Attack { attack, aim: Aim::Ahead, within: 9.0, repeat: false };
    sim.step([]);
    sim.events().to_vec()
}

fn pounce_through(count: usize) -> Play {
    let row = (1..=count).map(|place| foe(&format!("e{place}"), 1.1 * place as f32, 0.0));
    let stage = blow(CORRIDOR, "damage: 22, lunge: 5, active: 0.2, crit: {chance: 0.05, chain: 3}");
    stage.cast([hero().strikes()]).cast(row).rolling(0.5).play(1.0)
}

fn mist_at(distance: f32) -> Hit {
    let stage = blow(RING, "damage: 8, crit: {inner_radius: 1.52}").rolling(0.5);
    stage.cast([hero().strikes(), foe("mark", 0.0, distance)]).play(0.1).hit()
}

#[test]
fn c01_a_flanking_cut_that_fails_its_roll_does_plain_damage() {
    let mark = foe("mark", 2.0, 0.5).facing(0.0).with("health: 20, weight: 2");
    let play =
        blow(FAN, "damage: 18, crit: {chance: 0}").cast([hero().strikes(), mark]).rolling(0.5).play(0.1);
    let hit = play.hit();
    assert_eq!(
        (hit.target, hit.damage, hit.form, hit.killing_blow),
        (play.id("mark"), 18.0, FormId(0), false)
    );
    assert_eq!((hit.crit.flanked, hit.crit.chance, hit.crit.reason), (true, 0.3, None));
    assert_eq!((play.health("mark"), play.tallies()), (2.0, vec![1]));
}

#[test]
fn c02_a_rect_runs_forward_from_the_attacker_and_no_further() {
    let marks = [foe("side", 0.0, 5.5), foe("beyond", 5.5, 0.0), foe("behind", -1.0, 0.0)];
    let stage = blow(CORRIDOR, "damage: 22").cast([hero().strikes()]).cast(marks);
    assert_eq!(stage.play(0.1).tallies(), [0]);
    let stage = blow(CORRIDOR, "damage: 22").cast([hero().strikes(), foe("far", 5.4, 0.0)]);
    assert_eq!(stage.play(0.1).victims(), ["far"]);
}

#[test]
fn c03_mist_hits_all_round_and_crits_at_its_heart() {
    // Bodies are small enough that the nearest can stand half a metre off.
    let places = [(0.5, 0.0), (-2.0, 0.0), (0.0, 2.5), (0.0, -3.0), (2.3, 2.3)].into_iter().enumerate();
    let marks = places.map(|(number, (x, y))| foe(&format!("e{number}"), x, y).with("radius: 0.2"));
    let shifter = hero().with("radius: 0.2, forms: {human: {}, mist: {}}, energy: {start: 40}");
    let play = blow(RING, "damage: 8, crit: {inner_radius: 1.52}")
        .cast([shifter.does("{form: mist}, {time: 0.1, attack: blow}")])
        .cast(marks)
        .rolling(0.5)
        .play(0.5);
    assert_eq!(play.victims(), ["e0", "e1", "e2", "e3", "e4"]);
    assert_eq!(play.crits(), [Some(InnerRadius), None, None, None, None]);
    assert!(play.hits().iter().all(|hit| hit.form == FormId(1)));
    assert_eq!(play.tallies(), [5]);
}

#[test]
fn c04a_c04b_e10_a_tangent_misses_and_an_overlap_of_the_epsilon_hits() {
    for (distance, hits) in [(5.5, 0), (5.4995, 0), (5.499, 1)] {
        let stage =
            blow("shape: {circle: {radius: 5}}", "").cast([hero().strikes(), foe("mark", distance, 0.0)]);
        assert_eq!(stage.play(0.1).tallies(), [hits], "at {distance}");
    }
}

#[test]
fn c05a_c05b_the_stat_alone_crits_under_its_chance() {
    assert_eq!(crit_hit("chance: 0.3", false, 0.29).crit.reason, Some(Chance));
    assert_eq!(crit_hit("chance: 0.3", false, 0.31).crit.reason, None);
}

#[test]
fn c05c_the_flank_bonus_adds_to_the_stat() {
    assert_eq!(crit_hit("chance: 0.05", true, 0.34).crit.reason, Some(Flank));
    assert_eq!(crit_hit("chance: 0.05", true, 0.36).crit.reason, None);
}

#[test]
fn c06_c07_a_killing_blow_takes_all_the_health_that_is_left() {
    for (damage, kills) in [(15.0, true), (10.0, true), (5.0, false)] {
        let cast = [hero().strikes(), foe("mark", 2.0, 0.0).with("health: 10")];
        let play = blow(FAN, &format!("damage: {damage}")).cast(cast).play(0.1);
        assert_eq!((play.hit().damage, play.hit().killing_blow), (damage, kills));
        assert_eq!(count!(play, Event::Death { .. }), usize::from(kills));
    }
}

#[test]
fn c08a_c08b_c18_e07_e12_knockback_is_force_over_weight_and_half_again_on_a_crit() {
    // The crit multiplier is not 1.5, to show that knockback does not use it.
    for (force, weight, inner, distance) in
        [(10, 2, 0, 5.0), (10, 2, 3, 7.5), (10, 0, 0, 10.0), (0, 2, 3, 0.0)]
    {
        let keys = format!("damage: 1, knockback: {force}, crit: {{inner_radius: {inner}, multiplier: 2}}");
        let cast = [hero().strikes(), foe("mark", 2.0, 0.0).with(&format!("weight: {weight}"))];
        let play = blow(FAN, &keys).cast(cast).rolling(0.5).play(1.0);
        assert_eq!(play.hit().knockback, distance);
        assert_near(play.place("mark").x, 2.0 + distance);
    }
}

#[test]
fn c09_the_dead_are_passed_over() {
    let marks = [foe("frail", 2.0, 0.6).with("health: 1"), foe("sturdy", 2.5, -0.6)];
    let play =
        blow(FAN, "damage: 5").cast([hero().does(&repeated("attack: blow", 2, 0.5))]).cast(marks).play(1.0);
    assert_eq!(play.victims(), ["frail", "sturdy", "sturdy"]);
    assert_eq!(play.tallies(), [2, 1]);
}

#[test]
fn c10_e04_a_chance_above_one_is_clamped() {
    let events =
        on_the_core(|defs| defs.attacks.iter_mut().for_each(|attack| attack.crit.chance = 1.2), 0.99);
    let sure = |hit: &Hit| hit.crit.chance == 1.0 && hit.crit.reason == Some(Chance);
    assert!(events.iter().any(|event| matches!(event, Event::Hit(hit) if sure(hit))));
}

#[test]
fn c11_e06_hits_of_one_tick_all_see_the_health_at_its_start() {
    let attackers = [foe("a", 2.5, 0.0), foe("b", -2.0, 2.0), foe("c", -2.0, -2.0)].map(Actor::strikes);
    let play = blow(FAN, "damage: 10").cast([hero()]).cast(attackers).play(0.1);
    let hits: Vec<_> = play.hits().iter().map(|hit| (hit.attacker, hit.health_before)).collect();
    assert_eq!(hits, ["a", "b", "c"].map(|name| (play.id(name), 100.0)));
    assert_eq!(play.health("hero"), 70.0);
}

#[test]
fn c12_a_miss_is_reported_with_no_hits() {
    let play = blow(FAN, "damage: 18").cast([hero().strikes(), foe("mark", 9.0, 0.0)]).play(0.5);
    assert_eq!((play.tallies(), play.hits().len(), play.health("mark")), (vec![0], 0, 100.0));
}

/// A tick has a fixed length, so there is no step of zero time. A step of a finished battle is the nearest.
#[test]
fn c13_e08_a_step_in_which_no_time_passes_does_nothing() {
    let cast = [hero().strikes(), foe("mark", 2.0, 0.0)];
    let mut play = blow(FAN, "damage: 1, active: 1, rehit: 0.01").top("time_limit: 0.1").cast(cast).play(1.0);
    let before = (play.battle.tick(), play.battle.hash(), play.log.len());
    play.step();
    assert_eq!((play.battle.tick(), play.battle.hash(), play.log.len()), before);
}

/// A body is filed in one cell, so a pair cannot be found twice. One that spans many cells is the nearest.
#[test]
fn c14_e03_a_body_is_hit_once_in_a_tick() {
    let cast = [hero().strikes(), foe("giant", 3.0, 0.0).with("radius: 2.4")];
    let play = blow(RING, "damage: 1").top("rules: {grid_cell: 0.5}").cast(cast).play(0.1);
    assert_eq!(play.victims(), ["giant"]);
}

#[test]
fn c15_a_crit_is_reported_on_its_hit() {
    let hit = crit_hit("chance: 0.3", false, 0.1);
    assert_eq!((hit.crit.reason, hit.crit.roll, hit.crit.multiplier), (Some(Chance), Some(0.1), 1.5));
    assert_eq!((hit.base_damage, hit.damage), (18.0, 27.0));
}

#[test]
fn c19_e01_a_shape_without_area_hits_nothing() {
    let flat = [
        Shape::Circle { radius: 0.0 },
        Shape::Rect { length: 5.0, width: 0.0 },
        Shape::Sector { radius: 3.0, angle: Wedge::new(0.0) },
    ];
    for shape in flat {
        let flatten = |defs: &mut Defs| {
            for attack in &mut defs.attacks {
                if let Delivery::Sweep(sweep) = &mut attack.delivery {
                    sweep.area = Area::Shape(shape);
                }
            }
        };
        let events = on_the_core(flatten, 0.5);
        assert!(matches!(events[..], [_, _, Event::AttackResolved { hits: 0, .. }]), "{events:?}");
    }
}

#[test]
fn c20_e09_an_attack_with_nobody_to_hit_is_still_reported() {
    assert_eq!(blow(FAN, "damage: 18").cast([hero().strikes()]).play(0.5).tallies(), [0]);
}

#[test]
fn c23a_c23b_c23c_a_dash_through_three_or_more_crits_them_all() {
    assert_eq!(pounce_through(3).crits(), [Some(Chain); 3]);
    assert_eq!(pounce_through(2).crits(), [None; 2]);
    let play = pounce_through(4);
    assert_eq!(play.crits(), [Some(Chain); 4]);
    assert!(play.hits().iter().all(|hit| hit.crit.roll.is_none() && hit.damage == 33.0));
    assert!(play.place("hero").x > 4.5);
}

#[test]
fn c26_a_roll_of_zero_does_not_beat_a_chance_of_zero() {
    assert_eq!(crit_hit("chance: 0", false, 0.0).crit.reason, None);
}

#[test]
fn c27_the_flank_starts_strictly_past_its_angle() {
    for (limit, bearing, flanked) in
        [(120, 120.0, false), (120, 120.1, true), (60, 60.0, false), (60, 61.0, true)]
    {
        for side in [1.0, -1.0] {
            let at = heading(bearing * side) * 2.0;
            let stage = blow(FAN, &format!("damage: 1, crit: {{flank_angle: {limit}}}"));
            let play = stage.cast([hero(), foe("stalker", at.x, at.y).strikes()]).play(0.1);
            assert_eq!(play.hit().crit.flanked, flanked, "{bearing} against {limit}");
        }
    }
}

#[test]
fn c28_a_roll_equal_to_the_chance_does_not_crit() {
    assert_eq!(crit_hit("chance: 0.3", true, 0.3).crit.reason, Some(Flank));
    assert_eq!(crit_hit("chance: 0.3", true, 0.6).crit.reason, None);
}

#[test]
fn c29a_c29b_the_inner_radius_is_measured_to_the_centre() {
    assert_eq!(mist_at(1.0).crit.reason, Some(InnerRadius));
    assert_eq!(mist_at(1.52).crit.reason, Some(InnerRadius));
    assert_eq!(mist_at(2.0).crit.reason, None);
}

#[test]
fn c30_the_sum_of_stat_and_bonus_is_clamped() {
    let hit = crit_hit("chance: 0.8", true, 0.99);
    assert_eq!((hit.crit.chance, hit.crit.reason), (1.0, Some(Flank)));
    assert_eq!(crit_hit("chance: 0.8", true, 1.0).crit.reason, None);
}

/// The loader is the factory of attacks.
#[test]
fn c31_the_shapeshifter_has_the_figures_of_its_three_forms() {
    let world = World::parse("teams: {a: {spawn: [{creature: shapeshifter}]}}").unwrap();
    let defs = world.compiled().defs();
    let expected = [
        ("human", Shape::Sector { radius: 3.0, angle: Wedge::new(100.0) }, [18.0, 5.0, 240.0, 0.0]),
        ("wolf", Shape::Rect { length: 5.0, width: 1.0 }, [22.0, 8.0, 120.0, 0.0]),
        ("mist", Shape::Circle { radius: 3.8 }, [8.0, 3.0, 240.0, 1.52]),
    ];
    let forms = &defs[defs.spawns[0].creature].forms;
    assert_eq!(forms.len(), expected.len());
    for (form, (name, shape, figures)) in forms.iter().zip(expected) {
        let attack = &defs[defs[form.weapons[0]].attacks[0]];
        let Delivery::Sweep(sweep) = &attack.delivery else { panic!("{name} shoots") };
        let crit = attack.crit;
        assert!(form.name == name && matches!(sweep.area, Area::Shape(area) if area == shape));
        assert_eq!([attack.damage, attack.knockback, crit.front.degrees(), crit.inner_radius], figures);
        assert_eq!([crit.chance, crit.multiplier, crit.flank_bonus], [0.05, 1.5, 0.3]);
        assert_eq!((form.parry.is_some(), crit.chain), (name == "human", (name == "wolf").then_some(3)));
        if name == "human" {
            assert_eq!(
                (sweep.max_targets, attack.windup + attack.recovery),
                (Some(1), defs.rules.ticks(0.4))
            );
        }
    }
}

#[test]
fn c33_a_later_tick_can_hit_the_same_target_again() {
    let cast = [hero().strikes(), foe("mark", 2.0, 0.0)];
    let play = blow(FAN, "damage: 1, active: 0.033, rehit: 0.016").cast(cast).play(0.5);
    assert_eq!(when!(play, Event::Hit(_)), [1, 2]);
}

/// The loader gives every body a radius.
#[test]
fn e02_a_target_without_a_body_is_skipped() {
    let shrink =
        |defs: &mut Defs| defs.creatures.iter_mut().for_each(|creature| creature.forms[0].radius = 0.0);
    assert!(matches!(on_the_core(shrink, 0.5)[..], [_, _, Event::AttackResolved { hits: 0, .. }]));
}

#[test]
fn e05_a_hit_without_damage_still_crits_and_pushes() {
    let cast = [hero().strikes(), foe("mark", 1.2, 0.0)];
    let hit = blow(RING, "knockback: 2, crit: {inner_radius: 1.52}").cast(cast).play(0.1).hit();
    assert_eq!((hit.damage, hit.crit.reason, hit.knockback), (0.0, Some(InnerRadius), 3.0));
}

#[test]
fn e13_directions_are_degrees() {
    for (facing, victim) in [(90.0, "north"), (std::f32::consts::FRAC_PI_2, "east")] {
        let cast = [hero().facing(facing).strikes(), foe("north", 0.0, 3.0), foe("east", 3.0, 0.0)];
        assert_eq!(blow(CORRIDOR, "").cast(cast).play(0.1).victims(), [victim]);
    }
}

#[test]
fn a_flanking_hit_rolls_once_and_crits_35_times_in_100() {
    let cast = [hero().strikes(), foe("mark", 2.0, 0.0).facing(0.0)];
    let play = blow(FAN, "active: 100, rehit: 0.01, crit: {chance: 0.05}").top("rules: {tick_rate: 100}");
    let crits = play.top("time_limit: 100").cast(cast).play(59.0).crits();
    let share = crits.iter().flatten().count() as f32 / crits.len() as f32;
    // A second roll would give 38.25%, five standard errors away.
    assert!(crits.len() > 5000 && (share - 0.35).abs() < 0.02, "{share}");
}

#[test]
fn a_hit_lands_on_the_body_and_inside_the_shape() {
    for (x, y) in [(2.0, 0.0), (3.3, 0.0), (1.0, 1.6)] {
        let play = blow(FAN, "").cast([hero().strikes(), foe("mark", x, y)]).play(0.1);
        let at = play.hit().at - MIDDLE;
        assert!(at.distance(play.place("mark")) <= 0.501, "{at}");
        assert!(at.length() <= 3.001 && at.y.atan2(at.x).to_degrees().abs() <= 50.01, "{at}");
    }
}

#[test]
fn a_target_limit_takes_the_nearest() {
    let marks = [foe("far", 3.0, 0.0), foe("near", 0.0, 1.5), foe("middle", -2.0, 0.0)];
    let stage = |keys| blow(RING, keys).cast([hero().strikes()]).cast(marks.clone());
    assert_eq!(stage("max_targets: 2, active: 0.2").play(0.5).victims(), ["near", "middle"]);
    assert_eq!(stage("").play(0.5).victims(), ["near", "middle", "far"]);
}

#[test]
fn attacks_pass_through_the_invulnerable() {
    for delivery in [FAN, BEAM] {
        let cast =
            [hero().strikes(), foe("ghost", 1.2, 0.0).with("invulnerable: true"), foe("mark", 2.5, 0.0)];
        assert_eq!(blow(delivery, "damage: 5").cast(cast).play(0.1).victims(), ["mark"]);
    }
}
