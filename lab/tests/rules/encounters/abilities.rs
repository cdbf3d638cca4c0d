//! Placed attacks, taunts, buffs, auras, rolls, dice and hit chance.

use std::collections::BTreeSet;

use skirmish_sim::Event;

use super::*;

const DISC: &str = "shape: {circle: {radius: 2}}";

fn mark() -> Actor {
    foe("mark", 2.0, 0.0)
}

fn caster() -> Actor {
    hero().does("{attack: blow, target: mark}")
}

#[test]
fn a_blast_strikes_whoever_is_under_it_when_it_lands() {
    let cast = [
        caster(),
        foe("mark", 10.0, 0.0).does("{move_to: [40, 40]}"),
        foe("bystander", 11.5, -1.0),
        foe("between", 5.0, 1.5),
    ];
    let play = blow(DISC, "damage: 10, placed: {range: 15, delay: 2}").cast(cast).play(3.0);
    assert_eq!(play.victims(), ["bystander"]);
    assert_eq!(when!(play, Event::Hit(_))[0] - when!(play, Event::Placed { .. })[0], 120);
}

#[test]
fn a_blast_goes_no_further_than_its_range_or_a_wall_unless_lobbed() {
    for (placed, wall, victims) in [
        ("range: 5", 20.0, vec!["short"]),
        ("range: 15", 5.5, vec!["short"]),
        ("range: 15, lobbed: true", 5.5, vec!["mark"]),
    ] {
        let cast =
            [hero().does("{attack: blow, at: [40, 30]}"), foe("mark", 10.0, 0.0), foe("short", 4.0, 1.0)];
        let stage =
            blow(DISC, &format!("damage: 10, placed: {{{placed}}}")).obstacle([wall, 0.0], [1.0, 8.0], "");
        assert_eq!(stage.cast(cast).play(1.0).victims(), victims, "{placed}");
    }
}

#[test]
fn a_lasting_blast_strikes_again_and_outlives_its_caster() {
    let stage =
        blow(DISC, "damage: 5, rehit: 0.5, placed: {range: 15, lasts: 2}").attack("kill", FAN, "damage: 500");
    let killer = foe("killer", -2.0, 0.0).does("{time: 0.3, attack: kill}");
    let play = stage.cast([caster(), friend("rear", 0.0, 20.0), killer, foe("mark", 10.0, 0.0)]).play(4.0);
    assert_eq!((play.health("hero"), play.health("mark")), (0.0, 80.0));
}

#[test]
fn dice_give_every_total_and_their_mean() {
    let cast = [hero().does(&repeated("attack: blow", 600, 0.05)), mark().with("health: 100000")];
    let damages = blow(FAN, "damage: 2d6+3").cast(cast).play(31.0).damages();
    assert_eq!(damages.iter().map(|&damage| damage as u32).collect::<BTreeSet<_>>(), (5..=15).collect());
    assert!((damages.iter().sum::<f32>() / damages.len() as f32 - 10.0).abs() < 0.3);
}

#[test]
fn hit_chance_is_rolled_for_each_swing() {
    let cast = [hero().does(&repeated("attack: blow", 600, 0.05)), mark().with("health: 100000")];
    let play = blow(FAN, "damage: 1, hit_chance: 65%").cast(cast).play(31.0);
    let (hits, misses) = (play.hits().len(), count!(play, Event::Missed { .. }));
    assert_eq!(hits + misses, 600);
    assert!((355..=425).contains(&hits), "{hits}");
}

/// The hero gives itself `boon` and strikes at 0.5 s, when the mark strikes too.
fn with_boon(keys: &str) -> Play {
    let hero = hero().hurt_to(0.5).does("{attack: pray}, {time: 0.5, attack: blow}");
    blow(FAN, "damage: 10")
        .attack("pray", "affects: self", "effects: [{status: boon}]")
        .top(&format!("statuses: {{boon: {{duration: 2, {keys}}}}}"))
        .cast([hero, mark().does("{time: 0.5, attack: blow}")])
        .play(4.0)
}

#[test]
fn statuses_strengthen_heal_and_shield() {
    for (keys, healths) in
        [("damage_dealt: 1.5", (40.0, 85.0)), ("heal: 3", (46.0, 90.0)), ("invulnerable: true", (50.0, 90.0))]
    {
        let play = with_boon(keys);
        assert_eq!((play.health("hero"), play.health("mark")), healths, "{keys}");
    }
}

#[test]
fn cleansing_ends_a_status() {
    let hero = hero().does("{attack: blow}, {time: 1.1, attack: cure}");
    let play = blow(FAN, "effects: [{status: curse}]")
        .attack("cure", FAN, "effects: [{cleanse: curse}]")
        .top("statuses: {curse: {duration: 10, damage: 4}}")
        .cast([hero, mark()])
        .play(5.0);
    assert_eq!(play.health("mark"), 96.0);
}

#[test]
fn an_aura_reaches_those_it_affects_within_its_radius() {
    let bearer = hero().with("auras: [{status: burn, radius: 4, affects: enemies}]");
    let cast = [bearer, friend("friend", 0.0, 2.0), mark(), foe("far", 6.0, 0.0)];
    let play = blow(FAN, "").top("statuses: {burn: {duration: 1, damage: 2}}").cast(cast).play(5.1);
    assert_eq!(["hero", "friend", "mark", "far"].map(|name| play.health(name)), [100.0, 100.0, 90.0, 100.0]);
}

#[test]
fn a_roll_passes_through_a_blow_only_while_it_lasts() {
    for (time, health) in [(0.1, 100.0), (0.3, 90.0)] {
        let roller = hero().with("dash: {invulnerable: 0.2}").does("{dash: 90}");
        let striker = mark().does(&format!("{{time: {time}, attack: blow}}"));
        let play = blow("shape: {circle: {radius: 12}}", "damage: 10").cast([roller, striker]).play(1.0);
        assert_eq!(play.health("hero"), health, "{time}");
    }
}

#[test]
fn a_taunt_turns_a_fighter_from_the_easier_target() {
    let first_victim = |script: &str| {
        let brute = foe("brute", 0.0, -5.0)
            .with("brain: fighter, weapons: [sword], vision: {radius: 20, angle: 360}");
        let cast = [hero().does(script), friend("weakling", 2.5, -5.0).hurt_to(0.3), brute];
        let play = blow("shape: {circle: {radius: 8}}", "effects: [{taunt: 5}], affects: enemies")
            .cast(cast)
            .play(4.0);
        play.victims().into_iter().find(|victim| victim != "brute")
    };
    assert_eq!(first_victim("{time: 9, attack: blow}").unwrap(), "weakling");
    assert_eq!(first_victim("{attack: blow}").unwrap(), "hero");
}
