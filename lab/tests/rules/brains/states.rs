//! A brain's states, and the ways between them.

use skirmish_sim::{Event, Ticks};
use skirmish_trace::Cause;

use super::minds::*;
use crate::support::*;

fn staged(health: f32, brain: &str, seconds: f32) -> Minds {
    Minds::of(blow(FAN, "").cast([thinking(hero(), brain).hurt_to(health), post(9.0, 0.0)]), seconds)
}

/// The index of each state that was entered, and when.
fn entered(minds: &Minds) -> Vec<(usize, Ticks)> {
    let entry = |&(tick, event): &(Ticks, Event)| {
        let Event::StateEntered { state, .. } = event else { return None };
        Some((state.index(), tick))
    };
    minds.play.log.iter().filter_map(entry).collect()
}

#[test]
fn an_option_is_open_only_in_its_states() {
    let brain = "states: {calm: {to: {angry: {since_state: {min: 1}}}}, angry: {}}, \
                 options: {rage: {action: wait, weight: 2, states: [angry]}, wait: {}}";
    let minds = staged(1.0, brain, 2.0);
    let first = minds.course("hero")[0].1;
    assert_eq!(entered(&minds), [(0, first), (1, first + 60)]);
    assert_eq!(minds.course("hero"), [("wait", first), ("rage", first + 60)]);
    assert_eq!(minds.causes("hero", "rage"), [Cause::State]);
}

#[test]
fn every_gate_of_a_map_must_hold_and_any_map_of_a_list() {
    let ends_in = |health: f32, way: &str| {
        let minds = staged(
            health,
            &format!("states: {{a: {{to: {{b: {way}}}}}, b: {{}}}}, options: {{wait: {{}}}}"),
            1.0,
        );
        minds.last("hero").state.unwrap().as_str()
    };
    let (hurt, near, far) = ("health: {max: 50%}", "distance: {max: 5}", "distance: {min: 5}");
    assert_eq!(ends_in(0.4, &format!("{{{hurt}, {near}}}")), "a");
    assert_eq!(ends_in(0.4, &format!("{{{hurt}, {far}}}")), "b");
    assert_eq!(ends_in(0.4, &format!("[{{{near}}}, {{{hurt}}}]")), "b");
    assert_eq!(ends_in(0.9, &format!("[{{{near}}}, {{{hurt}}}]")), "a");
}

#[test]
fn effects_and_the_signal_come_once_on_entering() {
    let brain = "states: {a: {to: {b: {since_state: {min: 0.5}}}}, b: {signal: roar, effects: [{heal: 100}]}}, \
                 options: {wait: {}}";
    let minds = staged(0.5, brain, 2.0);
    assert_eq!(minds.play.health("hero"), 600.0);
    assert_eq!(when!(minds.play, Event::Signalled { .. }), [entered(&minds)[1].1]);
}

#[test]
fn transitions_that_loop_take_one_step_a_think() {
    let minds = staged(
        1.0,
        "states: {a: {to: {b: {}}}, b: {to: {c: {}}}, c: {to: {a: {}}}}, options: {wait: {}}",
        1.0,
    );
    let first = minds.course("hero")[0].1;
    let steps = (0..10).map(|think| ((think as usize + 1) % 3, first + think * THINK));
    assert_eq!(entered(&minds), [(0, first)].into_iter().chain(steps).collect::<Vec<_>>());
}
