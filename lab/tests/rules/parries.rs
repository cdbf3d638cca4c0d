//! Parries, ripostes and forms, with their acceptance criteria (`c`) and edge cases (`e`).

use skirmish_sim::{CritReason::*, Event, FormId, Refusal};
use skirmish_worlds::World;

use super::support::*;

fn fencer(script: &str) -> Actor {
    hero().with("parry: true").does(script)
}

fn brute(name: &str, x: f32, y: f32, time: f32) -> Actor {
    foe(name, x, y).does(&format!("{{time: {time}, attack: blow}}"))
}

/// The hero opens its window at once and a blow comes at `time`. `then` is the rest of the hero's script.
fn parry_at(time: f32, then: &str, crit: &str) -> Play {
    let cast = [fencer(&format!("{{parry: true}}, {then}")), brute("brute", 2.0, 0.0, time)];
    blow(FAN, &format!("damage: 18, crit: {{chance: 0, {crit}}}")).cast(cast).rolling(0.0).play(2.0)
}

#[test]
fn c16_a_parry_nullifies_the_attack_and_staggers_the_attacker() {
    let play = parry_at(0.1, "", "");
    assert_eq!(when!(play, Event::Parried { perfect: false, .. }), [7]);
    assert_eq!((play.health("hero"), play.stuns()), (100.0, vec![27]));
    assert_eq!(count!(play, Event::Stunned { unit, .. } if unit == play.id("brute")), 1);
}

#[test]
fn the_window_is_open_for_nine_ticks_and_perfect_for_five() {
    for tick in 0..11 {
        let play = parry_at(tick as f32 / 60.0, "", "");
        let parries =
            play.each(|event| if let Event::Parried { perfect, .. } = event { Some(perfect) } else { None });
        assert_eq!(parries.first().copied(), (tick < 9).then_some(tick < 5), "tick {tick}");
        assert_eq!(play.hits().len(), usize::from(tick >= 9));
    }
}

#[test]
fn c17_c17a_e11_e11b_an_empty_window_ends_in_recovery() {
    let elsewhere = brute("brute", 9.0, 0.0, 0.1);
    let chasing = foe("brute", 3.0, 0.0).does("{walk: 180}");
    for brute in [elsewhere, chasing] {
        let play = blow(FAN, "").cast([fencer("{parry: true}, {time: 0.16, attack: blow}"), brute]).play(1.0);
        assert_eq!(count!(play, Event::Parried { .. }), 0);
        assert_eq!(when!(play, Event::AttackResolved { attack: None, hits: 0, .. }), [9]);
        assert_eq!(when!(play, Event::AttackStarted { unit, .. } if unit == play.id("hero")), [1 + 9 + 12]);
    }
}

#[test]
fn c21_a_riposte_follows_at_once_and_crits_without_a_roll() {
    for time in [0.117, 0.55] {
        let play = parry_at(0.1, &format!("{{time: {time}, attack: blow}}"), "");
        let hit = play.hit();
        assert_eq!((hit.crit.reason, hit.crit.roll, hit.damage), (Some(Riposte), None, 27.0));
        assert_eq!(when!(play, Event::Hit(_)), [play.defs().rules.ticks(time) + 1]);
    }
}

#[test]
fn c22_the_riposte_runs_out_after_half_a_second() {
    assert_eq!(parry_at(0.1, "{time: 0.65, attack: blow}", "").crits(), [None]);
}

#[test]
fn c24_e11a_one_window_catches_every_attack_and_earns_one_riposte() {
    let brutes = [brute("a", 2.0, 0.0, 0.1), brute("b", 2.0, 1.2, 0.1), brute("c", 2.0, -1.2, 0.13)];
    let script = "{parry: true}, {time: 0.2, attack: blow}, {time: 0.3, attack: blow}";
    let play = blow(FAN, "damage: 18, max_targets: 1").cast([fencer(script)]).cast(brutes).play(1.0);
    assert_eq!(when!(play, Event::Parried { .. }), [7, 7, 9]);
    assert_eq!((play.health("hero"), play.stuns()), (100.0, vec![27; 3]));
    assert_eq!(play.crits(), [Some(Riposte), None]);
}

#[test]
fn c25_a_riposte_uses_the_attacks_multiplier() {
    assert_eq!(parry_at(0.1, "{time: 0.2, attack: blow}", "multiplier: 2").damages(), [36.0]);
}

#[test]
fn a_perfect_parry_doubles_the_multiplier() {
    let hit = parry_at(0.05, "{time: 0.2, attack: blow}", "").hit();
    assert_eq!((hit.crit.reason, hit.damage), (Some(PerfectRiposte), 54.0));
}

/// A parry is a sector by its type, so another shape gets no further than the loader.
#[test]
fn c32_a_parry_of_another_shape_is_refused() {
    let yaml = blow(FAN, "").cast([hero().with("parry: {circle: {radius: 3}}")]).yaml();
    assert!(World::parse(&yaml).unwrap_err().to_string().contains("circle"));
}

#[test]
fn e11c_a_change_of_form_closes_the_window() {
    let shifter = hero().with("energy: {start: 40}, forms: {human: {parry: true}, wolf: {parry: true}}");
    let cast = [shifter.does("{parry: true}, {time: 0.05, form: wolf}"), brute("brute", 2.0, 0.0, 0.1)];
    let play = blow(FAN, "damage: 18").cast(cast).play(1.0);
    assert_eq!((count!(play, Event::Parried { .. }), play.health("hero")), (0, 82.0));
}

#[test]
fn e11d_a_parry_beats_an_attack_ordered_with_it() {
    for script in ["{parry: true}, {attack: blow}", "{attack: blow}, {parry: true}"] {
        let play = blow(FAN, "damage: 18").cast([fencer(script), brute("brute", 2.0, 0.0, 0.1)]).play(1.0);
        assert_eq!((count!(play, Event::Parried { .. }), play.hits().len()), (1, 0));
    }
}

#[test]
fn acting_closes_the_window() {
    let cast = [fencer("{parry: true}, {time: 0.05, attack: slow}"), brute("brute", 2.0, 0.0, 0.1)];
    let play = blow(FAN, "damage: 18").attack("slow", FAN, "windup: 1").cast(cast).play(0.5);
    assert_eq!(play.health("hero"), 82.0);
}

#[test]
fn asking_again_does_not_hold_the_window_open() {
    let cast = [fencer(&repeated("parry: true", 3, 0.05)), brute("brute", 2.0, 0.0, 0.17)];
    assert_eq!(blow(FAN, "damage: 18").cast(cast).play(0.5).health("hero"), 82.0);
}

#[test]
fn a_parry_misses_what_starts_outside_its_arc_or_is_still_winding_up() {
    for (keys, x) in
        [("damage: 18", -2.0), ("damage: 18, windup: 0.3", 2.0), ("damage: 18, parryable: false", 2.0)]
    {
        let play = blow(RING, keys).cast([fencer("{parry: true}"), brute("brute", x, 0.0, 0.05)]).play(1.0);
        assert_eq!(play.health("hero"), 82.0, "{keys}");
    }
}

#[test]
fn a_parried_sweep_hits_nobody_else_even_if_it_would_have_missed_the_defender() {
    let cast = [fencer("{parry: true}"), friend("ward", 3.0, 1.0), brute("brute", 5.0, 0.0, 0.1)];
    let play = blow(FAN, "damage: 18, active: 0.3").cast(cast).play(1.0);
    assert_eq!((count!(play, Event::Parried { .. }), play.hits().len()), (1, 0));
}

#[test]
fn a_shot_is_parried_only_if_it_says_so() {
    for (keys, health) in [("damage: 18", 82.0), ("damage: 18, parryable: true", 100.0)] {
        let archer = foe("archer", 9.0, 0.0).does("{time: 0.1, attack: blow, target: hero}");
        let play = blow(BEAM, keys).cast([fencer("{parry: true}"), archer]).play(1.0);
        assert_eq!((play.health("hero"), play.stuns()), (health, vec![]));
    }
}

#[test]
fn a_parry_and_a_guard_need_a_weapon_or_form_that_has_them() {
    let play = blow(FAN, "").cast([hero().does("{parry: true}, {time: 0.1, guard: true}")]).play(1.0);
    assert_eq!(play.refusals(), [Refusal::CannotParry, Refusal::CannotGuard]);
}

#[test]
fn eight_hits_pay_for_a_form_with_its_own_body_and_attacks() {
    let script = format!(
        "{}, {{time: 0.65, form: wolf}}, {{time: 0.7, attack: blow}}, {{time: 0.8, form: wolf}}, \
         {{time: 0.9, attack: blow}}, {{time: 1, attack: bite}}",
        repeated("attack: blow", 7, 0.1)
    );
    let shifter = hero().with("forms: {human: {}, wolf: {weapons: [jaws], radius: 0.7}}").does(&script);
    let play = blow(FAN, "damage: 1").cast([shifter, foe("mark", 1.4, 0.0)]).play(2.0);
    assert_eq!(play.refusals(), [Refusal::NoEnergy, Refusal::NoWeapon]);
    assert_eq!(when!(play, Event::FormChanged { form: FormId(1), .. }), [49]);
    assert_eq!((play.body("hero").radius, play.unit("hero").energy), (0.7, 5.0));
    assert_eq!(play.hits().last().unwrap().form, FormId(1));
}

#[test]
fn a_kill_earns_more_energy_and_a_hit_on_an_ally_earns_none() {
    let cast = [hero().strikes(), foe("frail", 2.0, 0.0).with("health: 1"), friend("ally", 0.0, 2.0)];
    assert_eq!(blow(RING, "damage: 5").cast(cast).play(0.1).unit("hero").energy, 15.0);
}

#[test]
fn a_larger_form_needs_room() {
    let shifter =
        hero().with("energy: {start: 40}, forms: {small: {}, large: {radius: 2}}").does("{form: large}");
    let stage = blow(FAN, "").cast([shifter]).obstacle([0.0, 1.0], [30.0, 0.2], "");
    assert!(stage.play(0.1).place("hero").y <= -1.09);
    assert_eq!(stage.obstacle([0.0, -1.0], [30.0, 0.2], "").play(0.1).refusals(), [Refusal::NoRoom]);
}
