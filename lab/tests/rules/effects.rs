//! Ordered effects, statuses, rotations and decks.

use skirmish_ai::Order;
use skirmish_sim::{AttackId, Event, Refusal};

use super::support::*;

const SELF: &str = "affects: self";

fn duel(keys: &str, hero: Actor, mark: Actor) -> Scenario {
    blow(FAN, keys).cast([hero.strikes(), mark])
}

fn mark() -> Actor {
    foe("mark", 2.0, 0.0)
}

/// The damage that a status does in all, when it is given `times` times, a second apart.
fn total_of(status: &str, times: usize) -> f32 {
    let cast = [hero().does(&repeated("attack: blow", times, 1.0)), mark()];
    let stage = blow(FAN, "effects: [{status: curse}]").top(&format!("statuses: {{curse: {{{status}}}}}"));
    100.0 - stage.cast(cast).play(15.0).health("mark")
}

#[test]
fn each_type_of_damage_meets_its_own_resistance() {
    let keys =
        "damage: 10, type: fire, effects: [{damage: 10, type: cold}, {damage: 10, type: acid}, {damage: 4}]";
    let play = duel(keys, hero(), mark().with("resistances: {fire: 0.5, cold: -1, acid: 1}")).play(0.1);
    assert_eq!((play.hit().damage, play.health("mark")), (27.0, 73.0));
}

#[test]
fn later_effects_see_earlier_ones() {
    for (effects, health) in [
        ("{status: exposed}, {damage: 10}", 85.0),
        ("{damage: 10}, {status: exposed}", 90.0),
        ("{armour: 6}, {damage: 10}", 96.0),
        ("{damage: 10}, {armour: 6}", 90.0),
        ("{damage: 10}, {heal: 20}", 100.0),
        ("{heal: 20}, {damage: 10}", 90.0),
        ("{damage: 60}, {damage: 5, below_health: 50%}", 35.0),
        ("{damage: 5, below_health: 50%}, {damage: 60}", 40.0),
    ] {
        assert_eq!(
            duel(&format!("effects: [{effects}]"), hero(), mark()).play(0.1).health("mark"),
            health,
            "{effects}"
        );
    }
}

#[test]
fn a_hit_does_not_see_the_effects_of_another_in_the_same_tick() {
    for (time, health) in [(0.0, 90.0), (0.016, 85.0)] {
        let second = foe("b", -2.5, 0.0).does(&format!("{{time: {time}, attack: blow}}"));
        let stage = blow(FAN, "damage: 10").attack("hex", FAN, "effects: [{status: exposed}]");
        let play = stage.cast([hero(), foe("a", 2.5, 0.0).does("{attack: hex}"), second]).play(0.1);
        assert_eq!(play.health("hero"), health);
    }
}

#[test]
fn effects_can_fall_on_the_attacker() {
    for (effect, health) in
        [("heal: 7", 57.0), ("damage: 7", 43.0), ("leech: 50%", 60.0), ("heal: 500", 100.0)]
    {
        let play =
            duel(&format!("damage: 20, effects: [{{{effect}, on: self}}]"), hero().hurt_to(0.5), mark())
                .play(0.1);
        assert_eq!((play.health("hero"), play.health("mark")), (health, 80.0), "{effect}");
    }
}

#[test]
fn a_heal_for_allies_touches_no_enemy_and_is_not_guarded_against() {
    let ally = friend("ally", 0.0, 2.0).hurt_to(0.5).with("guard: true").does("{guard: true}");
    let cast = [hero().hurt_to(0.5).strikes(), ally, mark().hurt_to(0.5)];
    let play = blow(RING, "affects: allies, effects: [{heal: 20}]").top("rules: {friendly_fire: false}");
    let play = play.cast(cast).play(0.1);
    assert_eq!(["hero", "ally", "mark"].map(|name| play.health(name)), [50.0, 70.0, 50.0]);
}

#[test]
fn health_is_clamped_once_after_a_ticks_damage_and_healing() {
    let cast = [hero().hurt_to(0.1).does("{attack: mend}"), mark().strikes()];
    let play = blow(FAN, "damage: 25").attack("mend", SELF, "effects: [{heal: 20}]").cast(cast).play(0.1);
    assert_near(play.health("hero"), 5.0);
    assert_eq!(count!(play, Event::Death { .. }), 0);
}

#[test]
fn temporary_armour_is_spent_once_and_wears_off() {
    for (time, health) in [(0.5, 92.0), (1.5, 80.0)] {
        let script = format!("{{time: {time}, attack: blow}}");
        let cast = [
            hero().does("{attack: brace}"),
            foe("a", 2.5, 0.0).does(&script),
            foe("b", -2.5, 0.0).does(&script),
        ];
        let stage = blow(FAN, "damage: 10").attack("brace", SELF, "effects: [{armour: 12, duration: 1}]");
        let play = stage.cast(cast).play(2.0);
        assert_eq!((play.health("hero"), play.unit("hero").kit.armour.0), (health, 0.0));
    }
}

#[test]
fn a_push_and_a_pull_go_along_the_blow_and_a_pull_stops_at_the_attacker() {
    for (effect, hero_x, mark_x) in [
        ("push: 3", 0.0, 5.0),
        ("pull: 0.5", 0.0, 1.5),
        ("pull: 9", 0.0, 1.0),
        ("push: 3, on: self", -3.0, 2.0),
    ] {
        let play = duel(&format!("effects: [{{{effect}}}]"), hero(), mark()).play(1.0);
        assert_near(play.place("hero").x, hero_x);
        assert_near(play.place("mark").x, mark_x);
    }
}

#[test]
fn a_drain_takes_one_resource_and_stops_at_zero() {
    let keys = "effects: [{drain: 30}, {drain: 500, resource: mana}, {drain: 5, resource: energy}]";
    let play = duel(keys, hero(), mark().with("regen: {stamina: 0, mana: 0}, energy: {start: 20}")).play(0.1);
    let unit = play.unit("mark");
    assert_eq!([unit.stamina, unit.mana, unit.energy], [70.0, 0.0, 15.0]);
}

#[test]
fn a_status_does_its_rate_times_its_duration() {
    assert_near(total_of("damage: 4, duration: 2", 1), 8.0);
    assert_near(total_of("damage: 4, duration: 2.25, interval: 1", 1), 9.0);
}

#[test]
fn a_status_given_again_refreshes_stacks_or_extends() {
    assert_near(total_of("damage: 2, duration: 3", 3), 10.0);
    assert_near(total_of("damage: 2, duration: 3, stacking: extend", 3), 18.0);
    assert_near(total_of("damage: 2, duration: 3, stacking: extend, max_stacks: 1", 3), 10.0);
    // A dose counts the stacks that there are when it falls due.
    assert_near(
        total_of("damage: 2, duration: 3, stacking: stack, interval: 0.01", 3),
        2.0 + 4.0 + 18.0 + 4.0 / 60.0,
    );
    assert_near(total_of("damage: 2, duration: 3, stacking: stack, max_stacks: 1", 3), 10.0);
}

#[test]
fn the_library_has_bleed_poison_burn_and_slow() {
    for (status, health) in [("bleed", 92.0), ("poison", 82.0), ("burn", 91.0)] {
        let stage = duel(
            &format!("effects: [{{status: {status}}}]"),
            hero(),
            mark().with("resistances: {fire: 0.5}"),
        );
        assert_near(stage.play(8.0).health("mark"), health);
    }
    let play = duel("effects: [{status: slow}]", hero(), mark().facing(90.0).does("{walk: 90}")).play(3.0);
    assert!((play.place("mark").y - 7.0).abs() < 0.05);
}

#[test]
fn a_death_by_poison_is_credited_to_the_poisoner() {
    let play = duel("effects: [{status: poison}]", hero(), mark().with("health: 5")).play(8.0);
    assert_eq!(when!(play, Event::Death { killer, .. } if killer == Some(play.id("hero"))), [121]);
}

#[test]
fn a_bolt_carries_poison_and_knockback() {
    let cast = [hero().does("{attack: blow, target: mark}"), foe("mark", 9.0, 0.0)];
    let play = blow(BEAM, "damage: 5, knockback: 2, effects: [{status: poison}]").cast(cast).play(8.0);
    assert_near(play.health("mark"), 77.0);
    assert_near(play.place("mark").x, 11.0);
}

#[test]
fn a_rotation_allows_only_its_next_move() {
    let orders = ["slam", "blow", "blow", "blow", "slam", "blow"].into_iter().enumerate();
    let script: Vec<_> = orders.map(|(time, attack)| format!("{{time: {time}, attack: {attack}}}")).collect();
    let golem = hero().with("rotation: [blow, blow, slam]").does(&script.join(", "));
    let play = blow(FAN, "damage: 1").attack("slam", FAN, "damage: 9").cast([golem, mark()]).play(6.0);
    assert_eq!(play.damages(), [1.0, 1.0, 9.0, 1.0]);
    assert_eq!(play.refusals(), [Refusal::OutOfTurn; 2]);
}

#[test]
fn cards_go_from_pile_to_hand_to_discards_and_are_reshuffled() {
    let stage = ["a", "b", "c", "d", "e"]
        .into_iter()
        .fold(Scenario::default(), |stage, card| stage.attack(card, FAN, ""));
    let world = stage.cast([hero().with("deck: {cards: {a: 1, b: 1, c: 1, d: 1, e: 1}, hand: 2}")]).world();
    let mut first_hands = Vec::new();
    for seed in 0..10 {
        let mut play = Play::new(&world, seed);
        let hero = play.id("hero");
        first_hands.push(play.unit("hero").kit.deck.hand().to_vec());
        play.battle.order(hero, Order::Attack(play.unit("hero").kit.deck.draw_pile()[0]));
        play.step();
        assert_eq!(play.refusals(), [Refusal::NotInHand]);
        for discards in [1, 2, 3, 0, 1, 2, 3, 0] {
            let before = play.unit("hero").kit.deck.clone();
            play.battle.order(hero, Order::Attack(before.hand()[0]));
            play.step();
            let deck = &play.unit("hero").kit.deck;
            assert_eq!((deck.hand().len(), deck.discards().len()), (2, discards));
            if discards > 0 {
                assert_eq!(deck.hand(), [before.hand()[1], before.draw_pile()[0]]);
                assert_eq!(deck.discards().last(), before.hand().first());
            }
            let mut all: Vec<AttackId> = [deck.hand(), deck.draw_pile(), deck.discards()].concat();
            all.sort();
            all.dedup();
            assert_eq!(all.len(), 5);
        }
        assert_eq!(count!(play, Event::Reshuffled { .. }), 2);
    }
    assert!(first_hands.iter().any(|hand| *hand != first_hands[0]));
}
