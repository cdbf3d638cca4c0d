//! Conditions, and the endings, waves and doors that follow from them.

use skirmish_sim::{Ending, Event, Outcome, TeamId};

use super::*;

const RED: Outcome = Outcome::Win(TeamId(0));
const BLUE: Outcome = Outcome::Win(TeamId(1));

/// Red's killer slays `near` at 2 s. `far` stands out of its reach.
fn ending(red: &str, blue: &str) -> (Outcome, Ending, f32) {
    let play = played(&format!(
        "{PROPS}time_limit: 10
arena: {{areas: {{home: {{at: [10, 10], size: [2, 2]}}}}}}
teams:
  red:
    {red}
    spawn: [{{creature: killer, at: [10, 10], script: [{{time: 2, attack: slay}}]}}]
  blue:
    {blue}
    spawn: [{{creature: post, name: near, at: [12, 10]}}, {{creature: post, name: far, at: [20, 10]}}]"
    ));
    (play.battle.outcome().unwrap(), play.battle.ending().unwrap(), seconds(vec![play.battle.tick()])[0])
}

#[test]
fn each_kind_of_condition_holds_when_it_says() {
    for (condition, when) in [
        ("{time: 3}", 3.0),
        ("{dead: near}", 2.0),
        ("{dead: near, delay: 1.5}", 3.5),
        ("{dead: near, time: 4}", 4.0),
        ("[{dead: far}, {time: 5}]", 5.0),
        ("{alive: {who: blue, max: 1}}", 2.0),
        ("{alive: {who: post, min: 2}, delay: 6}", 6.0),
        ("{health: {who: blue, max: 50%}}", 2.0),
        ("{inside: {who: killer, area: home, for: 1}}", 1.0),
    ] {
        assert_eq!(ending(&format!("wins: {condition}"), ""), (RED, Ending::Wins, when), "{condition}");
    }
    for condition in [
        "{dead: post}",
        "{dead: blue}",
        "{health: {who: blue, max: 49%}}",
        "{alive: {who: post, min: 2}, time: 3}",
        "{inside: {who: far, area: home}}",
    ] {
        let timed_out = (Outcome::Timeout, Ending::TimeLimit, 10.0);
        assert_eq!(ending(&format!("wins: {condition}"), ""), timed_out, "{condition}");
    }
}

#[test]
fn a_team_that_loses_leaves_the_win_to_the_last_side() {
    assert_eq!(ending("wins: {time: 9}", "loses: {dead: near}"), (RED, Ending::Loses, 2.0));
    assert_eq!(ending("loses: {time: 1}", ""), (BLUE, Ending::Loses, 1.0));
    assert_eq!(ending("wins: {time: 1}", "wins: {time: 1}"), (Outcome::Draw, Ending::Wins, 1.0));
}

/// Red's killer slays at 2 s and at 6 s, and blue has this one spawn.
fn waves(red: &str, spawn: &str) -> Play {
    played(&format!(
        "{PROPS}time_limit: 20
teams:
  red:
    {red}
    spawn: [{{creature: killer, at: [10, 10], script: [{{time: 2, attack: slay}}, {{time: 6, attack: slay}}]}}]
  blue: {{spawn: [{{creature: post, at: [12, 10], {spawn}}}]}}"
    ))
}

#[test]
fn a_side_is_not_out_while_time_will_bring_more_of_it() {
    let play = waves("", "when: {time: 1}, repeat: {every: 4, times: 2}");
    assert_eq!(seconds(when!(play, Event::Entered { .. })), [1.0, 5.0]);
    assert_eq!((play.battle.outcome(), seconds(vec![play.battle.tick()])), (Some(RED), vec![6.0]));
    assert_eq!(play.victims(), ["post-1", "post-2"]);
}

#[test]
fn a_team_with_an_objective_does_not_win_by_killing() {
    let play = waves("wins: {time: 15}", "count: 1");
    assert_eq!((play.battle.outcome(), play.battle.tick()), (Some(RED), 15 * 60));
}

#[test]
fn waves_with_no_count_go_on_to_the_time_limit() {
    let play = waves("", "count: 2, repeat: {every: 7}");
    assert_eq!(seconds(when!(play, Event::Entered { .. })), [7.0, 7.0, 14.0, 14.0]);
}

/// A walker makes for the far side of a wall whose only gap is a door.
fn doorway(door: &str) -> Play {
    played(&format!(
        "{PROPS}time_limit: 12
arena:
  size: [20, 10]
  walls: [[10, 0, 11, 4], [10, 6, 11, 10]]
  doors: {{gate: {{at: [10.5, 5], size: [1, 2], {door}}}}}
  areas: {{yard: {{at: [15, 5], size: [2, 2]}}}}
teams:
  red:
    wins: {{inside: {{who: red, area: yard}}}}
    spawn: [{{creature: soldier, at: [2, 5], duty: {{reach: yard}}}}]"
    ))
}

#[test]
fn a_closed_door_is_a_wall_until_it_opens() {
    let play = doorway("opens: {time: 6}");
    assert_eq!(seconds(when!(play, Event::Door { open: true, .. })), [6.0]);
    assert_eq!(play.battle.outcome(), Some(RED));
    assert!((6 * 60..10 * 60).contains(&play.battle.tick()), "{}", play.battle.tick());
}

#[test]
fn a_door_that_only_closes_starts_open() {
    assert_eq!(doorway("closes: {time: 8}").battle.outcome(), Some(RED));
    let late = doorway("closes: {time: 0.5}");
    assert_eq!(seconds(when!(late, Event::Door { open: false, .. })), [0.5]);
    assert!(late.body("soldier-1").position.x < 10.0);
}

#[test]
fn a_door_waits_for_whoever_stands_in_it() {
    let play = played(&format!(
        "{PROPS}time_limit: 6
arena: {{doors: {{gate: {{at: [10, 10], size: [1, 2], closes: {{time: 1}}}}}}}}
teams: {{red: {{spawn: [{{creature: post, at: [10, 10], script: [{{time: 3, move_to: [15, 10]}}]}}]}}}}"
    ));
    let closed = seconds(when!(play, Event::Door { open: false, .. }));
    assert!(matches!(closed[..], [3.1..=4.0]), "{closed:?}");
}

#[test]
fn a_fighter_breaks_a_door_that_is_in_its_way() {
    let play = doorway("health: 40");
    let dealt: f32 = play
        .each(|event| if let Event::DoorHit { damage, .. } = event { Some(damage) } else { None })
        .iter()
        .sum();
    assert!(dealt >= 40.0, "{dealt}");
    assert_eq!((count!(play, Event::Door { open: true, .. }), play.battle.outcome()), (1, Some(RED)));
}
