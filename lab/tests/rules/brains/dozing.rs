//! A brain with `doze` thinks less while nothing happens, and no later than any other when something does.

use skirmish_sim::{Event, Ticks};

use super::minds::*;
use crate::support::*;

/// It waits until a gate opens, and would doze for longer than any test lasts.
fn sleeper(gate: &str) -> Actor {
    let options = format!("rest: {{action: wait, weight: 0.1}}, stir: {{action: wait, gates: {{{gate}}}}}");
    thinking(hero(), &format!("doze: 20, options: {{{options}}}"))
}

#[track_caller]
fn stirred_at(minds: &Minds) -> Ticks {
    assert_eq!(minds.options("hero"), ["rest", "stir"]);
    minds.course("hero")[1].1
}

#[test]
fn it_thinks_once_in_each_doze_and_an_option_may_have_its_own() {
    let thinks = |brain: &str, option: &str| {
        let hero = thinking(hero(), &format!("{brain} options: {{wait: {{{option}}}}}"));
        Minds::of(blow(FAN, "").cast([hero]), 4.0).thinks("hero").count()
    };
    assert_eq!(
        [thinks("", ""), thinks("doze: 0.5,", ""), thinks("doze: 0.5,", "doze: 0"), thinks("", "doze: 1")],
        [40, 8, 40, 4]
    );
}

#[test]
fn being_hurt_wakes_it() {
    let archer = foe("archer", 12.0, 0.0).does("{time: 1, attack: blow, target: hero}");
    let minds = Minds::of(blow(BEAM, "damage: 5").cast([sleeper("since_hurt: {max: 9}"), archer]), 3.0);
    assert_prompt(stirred_at(&minds), minds.play.ticks_of(|event| matches!(event, Event::Hit(_)))[0]);
}

#[test]
fn a_wind_up_wakes_it_as_soon_as_it_could_notice() {
    let noticed = |doze: &str| {
        let options = "rest: {action: wait, weight: 0.1}, stir: {action: wait, gates: {impact_in: {max: 9}}}";
        let hero = thinking(hero(), &format!("doze: {doze}, options: {{{options}}}"));
        // Each start falls differently among its turns.
        [1.0, 1.1, 1.15].map(|time| {
            let thug = foe("thug", 1.5, 0.0)
                .facing(180.0)
                .does(&format!("{{time: {time}, attack: blow, target: hero}}"));
            stirred_at(&Minds::of(blow(FAN, "windup: 2").cast([hero.clone(), thug]), 2.0))
        })
    };
    assert_eq!(noticed("20"), noticed("0"));
}

#[test]
fn an_enemy_who_comes_into_view_wakes_it() {
    let walker = foe("walker", 12.0, 0.0).does("{time: 1, move_to: [42, 42]}");
    let scenario = blow(FAN, "").obstacle([5.0, 0.0], [0.5, 4.0], "");
    let minds = Minds::of(scenario.cast([sleeper("enemies: {min: 1}"), walker]), 5.0);
    let spotted = minds
        .play
        .ticks_of(|event| matches!(event, Event::Spotted { unit, .. } if *unit == minds.play.id("hero")));
    assert!(spotted[0] > 60 && stirred_at(&minds) == spotted[0], "{spotted:?} {:?}", minds.course("hero"));
}

#[test]
fn its_timing_and_its_states_are_kept_to_the_think() {
    let brain = "doze: 20, states: {early: {to: {late: {since_state: {min: 3}}}}, late: {}}, options: {\
                 rest: {action: wait, weight: 0.1}, \
                 fidget: {action: wait, max_time: 0.5, cooldown: 1}, \
                 leave: {action: wait, weight: 2, states: [late]}}";
    let course = |brain: &str| Minds::of(blow(FAN, "").cast([thinking(hero(), brain)]), 4.0).course("hero");
    assert!(course(brain).len() >= 5);
    assert_eq!(course(brain), course(&brain.replace("doze: 20", "doze: 0")));
}
