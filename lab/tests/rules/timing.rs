//! Phases, trades, interrupts, stuns, deaths and the end of a battle.

use skirmish_sim::{Event, Life, Outcome, Refusal, TeamId, defs::Rules};

use super::support::*;

#[test]
fn durations_round_to_the_nearest_tick_and_last_at_least_one() {
    assert_eq!([0.0, 0.001, 0.024, 0.026, 0.15].map(|time| Rules::default().ticks(time)), [0, 1, 1, 2, 9]);
}

#[test]
fn an_attack_winds_up_strikes_and_recovers_before_the_next() {
    let cast = [hero().does(&repeated("attack: blow", 2, 0.1)), foe("mark", 2.0, 0.0)];
    let play = blow(FAN, "windup: 0.2, active: 0.1, recovery: 0.3, damage: 1").cast(cast).play(2.0);
    assert_eq!(when!(play, Event::AttackStarted { .. }), [1, 37]);
    assert_eq!(when!(play, Event::Hit(_)), [13, 49]);
    assert_eq!(when!(play, Event::AttackResolved { hits: 1, .. }), [18, 54]);
}

#[test]
fn a_swing_hits_each_target_once_unless_it_has_a_rehit_interval() {
    let walker = foe("late", 4.0, 0.8).does("{walk: 180}, {time: 0.4, stop: true}");
    let stage = |keys| blow(FAN, keys).cast([hero().strikes(), foe("mark", 1.5, -0.5)]);
    assert_eq!(stage("active: 0.5").cast([walker]).play(1.0).victims(), ["mark", "late"]);
    assert_eq!(when!(stage("active: 0.5, rehit: 0.2").play(1.0), Event::Hit(_)), [1, 13, 25]);
}

#[test]
fn attacks_on_the_same_tick_trade_even_lethally() {
    for delivery in [FAN, BEAM] {
        let cast = [hero().strikes(), foe("rival", 2.0, 0.0).strikes()];
        let play = blow(delivery, "damage: 200, windup: 0.2, tumble: 1").cast(cast).play(1.0);
        assert_eq!(when!(play, Event::Death { killer: Some(_), .. }), [13, 13]);
        assert_eq!(play.battle.outcome(), Some(Outcome::Draw));
    }
}

#[test]
fn an_earlier_hit_cancels_a_wind_up_unless_poise_absorbs_it() {
    for (poise, health) in [(0, 100.0), (9, 100.0), (10, 90.0)] {
        let late = foe("late", 2.0, 0.0).with(&format!("poise: {poise}")).does("{time: 0.016, attack: blow}");
        let play = blow(FAN, "damage: 10, windup: 0.2").cast([hero().strikes(), late]).play(1.0);
        assert_eq!(play.health("hero"), health);
        assert_eq!(count!(play, Event::Interrupted { .. }), usize::from(poise < 10));
    }
}

#[test]
fn hits_that_kill_only_together_give_one_death_credited_to_the_largest() {
    let cast = [
        hero(),
        foe("a", 2.5, 0.0).strikes(),
        foe("b", -2.0, 2.0).does("{attack: heavy}"),
        foe("c", -2.0, -2.0).strikes(),
    ];
    let play = blow(FAN, "damage: 35").attack("heavy", FAN, "damage: 40").cast(cast).play(1.0);
    assert!(play.hits().iter().all(|hit| !hit.killing_blow));
    assert_eq!(when!(play, Event::Death { .. }), [1]);
    assert_eq!(count!(play, Event::Death { killer, .. } if killer == Some(play.id("b"))), 1);
    assert_eq!((play.health("hero"), play.battle.outcome()), (0.0, Some(Outcome::Win(TeamId(1)))));
}

#[test]
fn the_dead_finish_nothing_and_block_nobody() {
    let cast = [
        hero().does("{attack: blow}, {time: 0.1, walk: 0}"),
        foe("doomed", 2.0, 0.0).with("poise: 999").does("{attack: slow}, {time: 0.5, walk: 90}"),
        foe("other", 20.0, 20.0),
    ];
    let play = blow(FAN, "damage: 100").attack("slow", FAN, "damage: 5, windup: 0.05").cast(cast).play(1.1);
    assert_eq!((play.health("hero"), play.body("doomed").life), (100.0, Life::Dead));
    assert_eq!(play.place("doomed").to_array(), [2.0, 0.0]);
    assert_near(play.place("hero").x, 3.5);
}

#[test]
fn geometry_hits_allies_unless_friendly_fire_is_off() {
    for delivery in [FAN, BEAM] {
        let cast = [hero().strikes(), friend("ally", 1.2, 0.0), foe("mark", 2.5, 0.0)];
        let stage = blow(delivery, "damage: 50").cast(cast);
        assert_eq!(stage.play(0.1).victims(), ["ally", "mark"]);
        assert_eq!(stage.top("rules: {friendly_fire: false}").play(0.1).victims(), ["mark"]);
    }
}

#[test]
fn a_wall_blocks_a_sweep_and_low_cover_does_not() {
    for (keys, hits) in [("", 0), ("height: 2", 0), ("height: 1", 1)] {
        let cast = [hero().strikes(), foe("mark", 2.0, 0.0)];
        let play = blow(FAN, "active: 0.2").obstacle([1.0, 0.0], [0.01, 4.0], keys).cast(cast).play(0.5);
        assert_eq!((play.hits().len(), count!(play, Event::Obstructed { .. })), (hits, 1 - hits));
    }
}

#[test]
fn a_stunned_unit_neither_moves_nor_acts() {
    let mark = foe("mark", 2.0, 0.0).does("{time: 0.1, walk: 90}, {time: 0.1, attack: blow}");
    let mut play = blow(FAN, "tumble: 0.5").cast([hero().strikes(), mark]).play(0.51);
    assert_eq!(play.place("mark").y, 0.0);
    assert_eq!(when!(play.until(1.0), Event::AttackStarted { .. }), [1, 32]);
}

#[test]
fn repeated_stuns_diminish_and_then_stop_until_the_victim_has_had_a_rest() {
    let script = repeated("attack: blow", 5, 0.5) + ", {time: 5, attack: blow}";
    let play = blow(FAN, "tumble: 0.4").cast([hero().does(&script), foe("mark", 2.0, 0.0)]).play(6.0);
    assert_eq!(play.stuns(), [24, 12, 6, 24]);
}

#[test]
fn of_stuns_in_one_tick_the_longest_counts() {
    let cast = [hero(), foe("a", 2.5, 0.0).does("{attack: long}"), foe("b", -2.5, 0.0).strikes()];
    let play = blow(FAN, "tumble: 0.2").attack("long", FAN, "effects: [{stun: 0.5}]").cast(cast).play(1.0);
    assert_eq!(play.stuns(), [30]);
}

#[test]
fn a_cooldown_runs_from_one_start_to_the_next() {
    let play = blow(FAN, "cooldown: 1").cast([hero().does(&repeated("attack: blow", 3, 0.5))]).play(2.0);
    assert_eq!(when!(play, Event::AttackStarted { .. }), [1, 61]);
    assert_eq!(play.refusals(), [Refusal::CoolingDown]);
}

#[test]
fn a_battle_times_out_at_its_limit_or_after_a_minute_without_progress() {
    let stage = blow(FAN, "damage: 1").top("rules: {tick_rate: 10}");
    let end = |stage: Scenario| {
        let battle = stage.play(200.0).battle;
        (battle.outcome().unwrap(), battle.tick())
    };
    let two = stage.clone().cast([hero().does("{time: 10, attack: blow}"), foe("mark", 2.0, 0.0)]);
    assert_eq!(end(two.clone()), (Outcome::Stalemate, 701));
    assert_eq!(end(two.clone().top("time_limit: 30")), (Outcome::Timeout, 300));
    assert_eq!(end(two.cast([foe("third", 9.0, 9.0).team("others")])), (Outcome::Timeout, 1200));
    assert_eq!(end(stage.cast([hero()])), (Outcome::Timeout, 1200));
}
