//! Weapons: drawing, costs, charges, drops and picking up.

use skirmish_sim::{Event, Refusal};

use super::support::*;

fn weapons_of(play: &Play, name: &str) -> Vec<String> {
    play.unit(name).weapons.iter().map(|slot| play.defs()[slot.weapon].name.clone()).collect()
}

#[test]
fn another_weapon_takes_time_to_draw_and_a_natural_one_none() {
    let script = "{attack: stab}, {time: 1, attack: blow}, {time: 2, wield: sword}";
    let play = blow(FAN, "").cast([hero().with("weapons: [sword, dagger, arms]").does(script)]).play(3.0);
    assert_eq!(when!(play, Event::Wielded { .. }), [12, 144]);
    assert_eq!(when!(play, Event::AttackStarted { .. }), [13, 61]);
}

#[test]
fn an_attack_is_paid_for_or_refused() {
    for (resource, refusal) in
        [("stamina", Refusal::NoStamina), ("mana", Refusal::NoMana), ("health", Refusal::NoHealth)]
    {
        let spender = hero().with("regen: {stamina: 0, mana: 0}").does(&repeated("attack: blow", 3, 0.1));
        let play = blow(FAN, &format!("cost: {{{resource}: 40}}")).cast([spender]).play(1.0);
        assert_eq!((count!(play, Event::AttackStarted { .. }), play.refusals()), (2, vec![refusal]));
        assert_eq!(play.unit("hero").stamina + play.unit("hero").mana + play.health("hero"), 220.0);
    }
}

#[test]
fn a_cost_in_health_never_kills() {
    let play = blow(FAN, "cost: {health: 100}").cast([hero().strikes()]).play(0.1);
    assert_eq!(play.refusals(), [Refusal::NoHealth]);
}

#[test]
fn stamina_and_mana_come_back_at_a_tenth_a_second_and_health_does_not() {
    let cast = [hero().with("stamina: 60").strikes()];
    let play = blow(FAN, "cost: {stamina: 50, mana: 50, health: 50}").cast(cast).play(2.0);
    assert_near(play.unit("hero").stamina, 22.0);
    assert_near(play.unit("hero").mana, 70.0);
    assert_eq!(play.health("hero"), 50.0);
}

#[test]
fn the_last_charge_destroys_the_weapon_and_still_strikes() {
    let thrower = hero().with("weapons: [javelins]").does(&repeated("attack: hurl, target: mark", 4, 1.0));
    let play = blow(FAN, "").cast([thrower, foe("mark", 2.0, 0.0)]).play(5.0);
    assert_eq!((play.hits().len(), play.refusals()), (3, vec![Refusal::NoWeapon]));
    assert_eq!((count!(play, Event::WeaponDestroyed { .. }), weapons_of(&play, "hero").len()), (1, 0));
}

#[test]
fn too_few_charges_are_refused() {
    let stage = blow(FAN, "").weapon("rifle: {extends: rifle, charges: 5}");
    let play =
        stage.cast([hero().with("weapons: [rifle]").does(&repeated("attack: burst", 2, 2.0))]).play(4.0);
    assert_eq!((play.fired().len(), play.refusals()), (3, vec![Refusal::NoCharges]));
}

#[test]
fn the_dead_drop_all_but_natural_weapons_and_others_can_use_them() {
    let script = "{attack: blow}, {time: 0.1, pick_up: true}, {time: 1, attack: loose, target: other}";
    let armed = foe("armed", 1.05, 0.0).with("weapons: [bow, jaws, dagger]");
    let play = blow(FAN, "damage: 100").cast([hero().does(script), armed, foe("other", 5.0, 0.0)]).play(3.0);
    assert_eq!(
        (count!(play, Event::Dropped { .. }), weapons_of(&play, "armed")),
        (2, vec!["jaws".to_owned()])
    );
    assert_eq!(when!(play, Event::PickedUp { .. }), [36]);
    assert_eq!((play.unit("hero").weapons[1].charges, play.battle.sim().items().len()), (23, 1));
    assert_eq!(play.victims(), ["armed", "other"]);
}

#[test]
fn a_disarm_takes_the_weapon_in_hand_and_its_swing_but_never_a_natural_one() {
    for (weapons, attack, left) in [("sword, dagger", "slash", "dagger"), ("claws", "rake", "claws")] {
        let mark = foe("mark", 1.5, 0.0)
            .with(&format!("weapons: [{weapons}]"))
            .does(&format!("{{attack: {attack}}}"));
        let play = blow(FAN, "effects: [{disarm: true}]").cast([hero().strikes(), mark]).play(1.0);
        assert_eq!(weapons_of(&play, "mark"), [left]);
        assert_eq!(play.health("hero") == 100.0, attack == "slash");
    }
}

#[test]
fn nothing_is_picked_up_from_afar_or_through_a_wall() {
    let stage = |x| blow(FAN, "").arena(&format!("loot: [{{weapon: sword, at: [{x}, 30]}}]"));
    for stage in [stage(32.0), stage(31.0).obstacle([0.7, 0.0], [0.1, 4.0], "")] {
        assert_eq!(
            stage.cast([hero().does("{pick_up: true}")]).play(1.0).refusals(),
            [Refusal::NothingToPickUp]
        );
    }
}

#[test]
fn of_two_who_reach_for_one_weapon_the_nearer_gets_it_whoever_is_listed_first() {
    let [near, far] = [hero(), foe("rival", 1.7, 0.0)].map(|actor| actor.does("{pick_up: true}"));
    for cast in [[near.clone(), far.clone()], [far, near]] {
        let play = blow(FAN, "").arena("loot: [{weapon: sword, at: [30.8, 30]}]").cast(cast).play(1.0);
        assert_eq!((weapons_of(&play, "hero").len(), weapons_of(&play, "rival").len()), (2, 1));
    }
}

#[test]
fn what_falls_into_a_pit_is_lost() {
    let cast = [hero().strikes(), foe("mark", 2.0, 0.0).with("weapons: [sword]")];
    let play = blow(FAN, "knockback: 9").arena("pits: [{at: [36, 30], size: [2, 2]}]").cast(cast).play(1.0);
    assert_eq!((count!(play, Event::Death { fell: true, .. }), play.battle.sim().items().len()), (1, 0));
}
