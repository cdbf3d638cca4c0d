//! Accuracy, silhouettes, plates, cover, flight, smoke and wounds.

use skirmish_sim::{Event, Penetration::*, Refusal, shots::Accuracy};

use super::support::*;

const VEST: &str = "plates: {chest: {regions: [upper_torso], protection: 20, durability: 3}}";

fn shooter() -> Actor {
    hero().does("{time: 0.5, attack: blow, target: mark}")
}

fn volley(times: usize) -> Actor {
    hero().does(&repeated("attack: blow, target: mark", times, 0.1))
}

fn mark() -> Actor {
    foe("mark", 10.0, 0.0)
}

fn regions(play: &Play) -> Vec<&str> {
    play.hits().iter().map(|hit| play.defs()[hit.region].as_str()).collect()
}

/// A stage on which every hit wounds a body of one region with this structure.
fn wounding(structure: &str, victim: Actor) -> Scenario {
    let body = format!("all: {{at: [0, 0.9], size: [1, 1.8], structures: {{organ: {{{structure}}}}}}}");
    let stage = blow(BEAM, "damage: 1, wound_chance: 1").top(&format!("silhouettes: {{block: {{{body}}}}}"));
    stage.cast([volley(2), victim])
}

#[test]
fn every_factor_is_one_for_a_calm_still_shooter_in_clear_air() {
    let geometry = blow("shot: {spread: 4}", "").cast([shooter(), mark()]).play(1.0).fired()[0].geometry;
    let Accuracy { weapon, skill, attack, movement, visibility, suppression, wounds } = geometry.accuracy;
    assert_eq!((weapon, [skill, attack, movement, visibility, suppression, wounds]), (4.0, [1.0; 6]));
    assert_near(geometry.radius, 10.0 * 2_f32.to_radians().tan());
    assert_near(geometry.muzzle_height, 1.5);
}

#[test]
fn the_accuracy_angle_is_the_product_of_seven_factors() {
    let body = "all: {at: [0, 0.9], size: [1, 1.8], structures: {arm: {spread: 1.5}}}";
    let script = "{walk: 0}, {time: 0.5, attack: blow, target: mark}";
    let play = blow("shot: {spread: 2, spread_factor: 0.5}", "mobility: 1")
        .attack("pin", "shot: {spread: 0, suppression: 1}", "damage: 1, wound_chance: 1")
        .top(&format!("silhouettes: {{block: {{{body}}}}}"))
        .arena("concealment: [{at: [36, 30], size: [1, 9], level: light}]")
        .cast([
            hero().with("skill: 4, silhouette: block").does(script),
            mark().does("{attack: pin, target: hero}"),
        ])
        .play(1.0);
    let geometry = play.fired()[1].geometry;
    let Accuracy { weapon, skill, attack, movement, visibility, suppression, wounds } = geometry.accuracy;
    let expected = [2.0, 0.25, 0.5, 2.0, 1.3, 1.0 + 2.0 * (1.0 - 0.5 / 3.0), 1.5];
    for (actual, expected) in
        [weapon, skill, attack, movement, visibility, suppression, wounds].into_iter().zip(expected)
    {
        assert_near(actual, expected);
    }
    assert_near(geometry.angle, expected.iter().product());
}

#[test]
fn the_angle_is_capped_and_spread_can_outgrow_the_cone() {
    let geometry =
        |shot, rules| blow(shot, "").top(rules).cast([shooter(), mark()]).play(1.0).fired()[0].geometry;
    assert_eq!(geometry("shot: {spread: 170, spread_factor: 9}", "").angle, 90.0);
    assert_near(
        geometry("shot: {spread: 90}", "rules: {spread_falloff: 2, spread_falloff_from: 5}").radius,
        20.0,
    );
}

#[test]
fn every_region_of_the_humanoid_and_the_beast_can_be_aimed_at_at_any_size() {
    for (keys, count) in [("height: 1.8", 20), ("height: 4", 20), ("silhouette: beast, height: 0.9", 5)] {
        let stage = |aim: &str| {
            let script = format!("{{attack: blow, target: mark, aim: {aim}}}");
            blow(BEAM, "damage: 10").cast([hero().does(&script), mark().with(keys)])
        };
        let world = stage("head").world();
        let defs = world.compiled().defs();
        let silhouette = &defs[defs[defs.spawns[1].creature].forms[0].silhouette];
        assert_eq!(silhouette.regions.len(), count);
        for region in &silhouette.regions {
            let name = defs[region.name].as_str();
            let play = stage(name).play(0.1);
            assert_eq!(regions(&play), [name], "{keys}");
            assert_near(play.hit().damage, 10.0 * region.multiplier);
        }
    }
}

#[test]
fn shots_and_sweeps_go_for_the_upper_torso_unless_they_name_a_region() {
    for delivery in [BEAM, FAN] {
        let stage = |keys| blow(delivery, keys).cast([shooter(), foe("mark", 2.0, 0.0)]);
        assert_eq!(regions(&stage("").play(1.0)), ["upper_torso"]);
        assert_eq!(stage("damage: 10, region: left_shin").play(1.0).damages(), [5.0]);
    }
}

#[test]
fn shots_have_no_crit_chance_of_their_own_even_from_behind() {
    let cast = [shooter(), mark().facing(0.0)];
    let hit = blow(BEAM, "damage: 10, crit: {}").cast(cast).rolling(0.0).play(1.0).hit();
    assert_eq!((hit.crit.reason, hit.crit.chance), (None, 0.0));
}

#[test]
fn a_posture_lowers_the_body_so_that_cover_hides_it() {
    for (posture, height, hits) in [("standing", 1.8, 1), ("crouching", 1.08, 0), ("prone", 0.45, 0)] {
        let cast = [shooter(), mark().does(&format!("{{posture: {posture}}}"))];
        let play =
            blow(BEAM, "damage: 999").obstacle([9.0, 0.0], [0.4, 2.0], "height: 1.1").cast(cast).play(1.0);
        assert_near(play.body("mark").height, height);
        assert_eq!((play.hits().len(), count!(play, Event::CoverHit { .. })), (hits, 1 - hits));
    }
}

#[test]
fn a_pillar_hides_only_the_side_that_is_behind_it() {
    // The mark faces the shooter, so its left is towards -y.
    for (aim, hits) in [("left_arm", 1), ("right_arm", 0)] {
        let cast = [hero().does(&format!("{{attack: blow, target: mark, aim: {aim}}}")), mark()];
        assert_eq!(
            blow(BEAM, "").obstacle([9.0, 0.5], [0.4, 1.0], "").cast(cast).play(0.1).hits().len(),
            hits
        );
    }
}

#[test]
fn penetration_over_protection_gives_five_outcomes() {
    let table = [
        (40.0, Full, 10.0, 2.0),
        (39.9, Penetrated, 7.5, 1.5),
        (24.0, Penetrated, 7.5, 1.5),
        (23.9, Partial, 4.0, 1.0),
        (16.0, Partial, 4.0, 1.0),
        (15.9, Stopped, 1.0, 0.5),
        (10.0, Stopped, 1.0, 0.5),
        (9.9, Deflected, 0.0, 0.1),
    ];
    for (penetration, outcome, damage, wear) in table {
        // A sword cracks a plate just as a bullet does.
        for delivery in [BEAM, FAN] {
            let stage = blow(delivery, &format!("damage: 10, penetration: {penetration}"));
            let play = stage.cast([shooter(), foe("mark", 2.0, 0.0).with(VEST)]).play(1.0);
            assert_eq!(play.hit().plate.unwrap().1.outcome, outcome);
            assert_near(play.hit().damage, damage);
            assert_near(play.unit("mark").kit.plates[0], 3.0 - wear);
        }
    }
}

#[test]
fn a_plate_covers_its_own_regions_from_its_own_sides() {
    let plate = |side| format!("{side}: {{regions: [upper_torso], sides: [{side}], protection: 20}}");
    let plates = format!("plates: {{{}}}", ["front", "side", "back"].map(plate).join(", "));
    for (facing, keys, plate) in [
        (180.0, "", Some(0)),
        (90.0, "", Some(1)),
        (-90.0, "", Some(1)),
        (0.0, "", Some(2)),
        (180.0, "region: head", None),
    ] {
        let hit = blow(BEAM, keys).cast([shooter(), mark().facing(facing).with(&plates)]).play(1.0).hit();
        assert_eq!(hit.plate.map(|(plate, _)| plate.0), plate);
    }
}

#[test]
fn a_worn_out_plate_keeps_a_tenth_of_its_protection() {
    let play = blow(BEAM, "damage: 20").cast([volley(4), mark().with(VEST)]).play(1.0);
    assert_eq!(play.damages(), [8.0, 8.0, 8.0, 20.0]);
    assert_near(play.hits()[3].plate.unwrap().1.protection, 2.0);
}

#[test]
fn a_spare_plate_slows_its_bearer_until_it_replaces_a_worn_one() {
    let script = "{time: 1, swap_plate: true}, {time: 4, swap_plate: true}";
    let bearer = mark().with(&format!("{VEST}, spare_plates: 1")).does(script);
    let mut play = blow(BEAM, "damage: 20").cast([volley(2), bearer]).play(2.9);
    assert_eq!(play.unit("mark").kit.plates, [1.0]);
    assert_near(play.unit("mark").speed, 3.5 * 0.95);
    play.until(5.0);
    assert_eq!((play.unit("mark").kit.plates[0], play.unit("mark").speed), (3.0, 3.5));
    assert_eq!(play.refusals(), [Refusal::NoSparePlate]);
}

#[test]
fn each_round_of_a_burst_is_sampled_alone_from_a_wider_cone() {
    let play =
        blow("shot: {spread: 2, rounds: 3, recoil: 0.5, pellets: 2}", "").cast([volley(1), mark()]).play(1.0);
    let fired = play.fired();
    assert_eq!(when!(play, Event::Fired(_)), [1, 1, 7, 7, 13, 13]);
    assert_eq!(
        fired.iter().map(|fired| fired.geometry.angle).collect::<Vec<_>>(),
        [2.0, 2.0, 3.0, 3.0, 4.0, 4.0]
    );
    assert!(fired.windows(2).all(|pair| pair[0].sample != pair[1].sample));
}

#[test]
fn most_pellets_hit_close_up_and_few_far_off() {
    let hits = |x| {
        blow("shot: {spread: 8, pellets: 50, range: 28}", "")
            .cast([volley(1), foe("mark", x, 0.0)])
            .play(0.1)
            .hits()
            .len()
    };
    assert!(hits(2.0) >= 48 && hits(25.0) <= 20);
}

#[test]
fn a_round_suppresses_enemies_near_its_path_once_and_that_wears_off() {
    let cast = [volley(1), mark(), foe("near", 5.0, 1.4), foe("far", 7.0, 1.7), friend("ally", 3.0, 1.0)];
    let stage = blow("shot: {spread: 0, speed: 20, suppression: 0.5}", "").cast(cast);
    let mut play = stage.play(0.3);
    assert!((0.45..0.5).contains(&play.unit("near").suppression));
    play.until(0.6);
    assert_eq!(["far", "ally"].map(|name| play.unit(name).suppression), [0.0; 2]);
    assert_eq!(play.until(2.0).unit("near").suppression, 0.0);
}

#[test]
fn a_shot_with_a_speed_takes_time_and_can_be_dodged() {
    let arrow = || blow("shot: {spread: 0, speed: 20}", "damage: 5");
    assert_eq!(when!(arrow().cast([volley(1), foe("mark", 10.1, 0.0)]).play(1.0), Event::Hit(_)), [31]);
    assert!(arrow().cast([volley(1), mark().does("{time: 0.1, dash: 90}")]).play(2.0).hits().is_empty());
    assert_eq!(when!(blow(BEAM, "").cast([volley(1), mark()]).play(1.0), Event::Hit(_)), [1]);
}

#[test]
fn nobody_steps_over_a_round_by_running_at_it() {
    for step in 0..20 {
        let runner = foe("mark", 12.0 + step as f32 * 0.03, 0.0).with("speed: 9").does("{walk: 180}");
        assert_eq!(
            blow("shot: {spread: 0, speed: 15}", "").cast([volley(1), runner]).play(1.0).hits().len(),
            1
        );
    }
}

#[test]
fn range_runs_from_centre_to_centre() {
    for (x, hits) in [(10.0, 1), (10.2, 0)] {
        let play = blow("shot: {spread: 0, range: 10}", "").cast([volley(1), foe("mark", x, 0.0)]).play(0.1);
        assert_eq!(play.hits().len(), hits);
    }
}

#[test]
fn each_layer_takes_its_protection_and_what_is_left_flies_on() {
    for (penetration, victims) in [(60, 1), (61, 2), (91, 3)] {
        let cast = [volley(1), mark().with(VEST), friend("ally", 11.5, 0.0), foe("third", 13.0, 0.0)];
        let stage = blow(BEAM, &format!("damage: 10, penetration: {penetration}"));
        let play = stage.obstacle([5.0, 0.0], [0.2, 2.0], "protection: 10").cast(cast).play(0.1);
        assert_eq!(play.victims(), ["mark", "ally", "third"][..victims]);
        assert!(play.hits().iter().enumerate().all(|(place, hit)| hit.stray == (place > 0)));
    }
}

#[test]
fn a_plain_miss_can_hit_a_bystander() {
    let cast = [volley(1), mark().does("{time: 0.1, dash: 90}"), foe("bystander", 13.0, 0.0)];
    let play = blow("shot: {spread: 0, speed: 20}", "damage: 5").cast(cast).play(2.0);
    assert!(play.victims() == ["bystander"] && play.hit().stray);
}

#[test]
fn cover_weakens_rounds_and_wears_away_and_a_plain_wall_stops_everything() {
    let stage = |cover| blow(BEAM, "damage: 20, penetration: 30").obstacle([5.0, 0.0], [0.2, 2.0], cover);
    let play = stage("protection: 20, durability: 3").cast([volley(3), mark()]).play(1.0);
    assert_eq!(play.damages(), [15.0, 15.0, 20.0]);
    assert_eq!(when!(play, Event::CoverHit { destroyed: true, .. }), [7]);
    assert!(stage("").cast([volley(3), mark()]).play(1.0).hits().is_empty());
}

#[test]
fn smoke_widens_the_cone_for_a_while_and_stops_no_round() {
    let script = "{attack: throw, at: [35, 30]}, {time: 2, attack: blow, target: mark}, {time: 9, attack: blow, target: mark}";
    let cast = [hero().with("weapons: [arms, smoke_grenade]").does(script), mark()];
    let play = blow("shot: {spread: 0.1}", "").cast(cast).play(10.0);
    let visibility: Vec<_> = play.fired().iter().map(|fired| fired.geometry.accuracy.visibility).collect();
    assert_eq!((visibility, play.hits().len()), (vec![1.0, 4.0, 1.0], 2));
    assert_eq!(count!(play, Event::Smoke { at, .. } if (at - MIDDLE).distance([5.0, 0.0].into()) < 0.5), 1);
}

#[test]
fn blind_fire_has_the_widest_cone_and_hits_whoever_is_there() {
    let play =
        blow("shot: {spread: 0.1}", "").cast([hero().does("{attack: blow, at: [41, 30]}"), mark()]).play(0.1);
    let geometry = play.fired()[0].geometry;
    assert_eq!((geometry.outline, geometry.accuracy.visibility, play.hit().stray), (None, 4.0, true));
}

#[test]
fn overwatch_fires_as_soon_as_an_enemy_comes_into_view() {
    let cast =
        [hero().does("{overwatch: blow, at: [40, 30]}"), mark().facing(90.0).does("{time: 2, walk: 90}")];
    let play = blow(BEAM, "windup: 1, recovery: 9").obstacle([9.0, 0.0], [0.2, 1.0], "").cast(cast).play(3.0);
    assert!(matches!(when!(play, Event::Fired(_))[..], [125..=135]));
}

#[test]
fn a_wound_lasts_and_the_same_structure_counts_once() {
    let victim = || mark().with("silhouette: block, weapons: [sword]");
    let play = wounding("bleed: 2, speed: 0.5, vision: 0.25", victim()).play(10.0);
    assert_eq!((play.health("mark"), play.unit("mark").speed), (78.0, 1.75));
    assert_eq!(play.battle.sim().vision_factor(play.id("mark")), 0.25);
    assert_eq!(count!(play, Event::Dropped { .. }), 0);
    assert_eq!(count!(wounding("disarm: true", victim()).play(1.0), Event::Dropped { .. }), 1);
}

#[test]
fn attacks_wound_and_suppress_only_if_they_say_so() {
    let play = blow(BEAM, "damage: 1").cast([volley(9), mark()]).play(1.0);
    assert_eq!((play.unit("mark").kit.wounds.len(), play.unit("mark").suppression), (0, 0.0));
}
