//! Noticing, and the brains `sentry` and `sneak`.

use skirmish_sim::{Event, Outcome, TeamId};

use super::*;

/// Seconds until a watcher that is slow to notice spots one who stands so far off.
fn spotted_after(distance: f32, script: &str) -> f32 {
    let watcher = hero().with("vision: {radius: 20, angle: 90, notice: 4}, hearing: false");
    let mark = foe("mark", distance, 0.0).with("vision: false").does(script);
    let play = blow(FAN, "").cast([watcher, mark]).play(30.0);
    seconds(when!(play, Event::Spotted { .. }))[0]
}

#[test]
fn noticing_takes_its_time_at_the_edge_less_when_near_and_more_for_one_who_is_low() {
    let (edge, near) = (spotted_after(19.9, ""), spotted_after(6.0, ""));
    assert!((3.8..=4.3).contains(&edge), "{edge}");
    assert!(near < edge / 2.0, "{near}");
    assert!(spotted_after(6.0, "{posture: prone}") > near * 1.2);
}

/// A sentry looks along +x, past the end of a wall. A second one stands out of sight.
fn watch(intruder: &str) -> String {
    format!(
        "time_limit: 90
rules: {{stalemate_time: 90}}
arena: {{size: [40, 40], walls: [[18, 22, 19, 40], [0, 10, 12, 11]]}}
creatures:
  guard: {{extends: soldier, vision: {{radius: 16, angle: 90, notice: 3}}, brain: sentry}}
  ghost: {{health: 1e5, speed: 8, brain: idle}}
teams:
  watch:
    spawn:
      - {{creature: guard, name: first, at: [6, 20], facing: 0}}
      - {{creature: guard, name: second, at: [3, 5], facing: 180}}
  others: {{spawn: [{{creature: ghost, {intruder}}}]}}"
    )
}

/// The states that a unit goes through, each with where it was when that began.
fn course(play: &mut Play, name: &str) -> Vec<(String, skirmish_sim::Vec2)> {
    let (unit, mut states) = (play.id(name), Vec::<(String, _)>::new());
    while play.battle.outcome().is_none() {
        play.step();
        if let Some(state) = play.battle.state_name(unit)
            && states.last().is_none_or(|last| last.0 != state)
        {
            states.push((state.into(), play.body(name).position));
        }
    }
    states
}

#[test]
fn a_sentry_walks_over_to_a_glimpse_finds_nothing_and_goes_back() {
    let glimpse = "at: [20, 20], script: [{time: 1.2, move_to: [20, 24]}, {time: 2, move_to: [38, 38]}]";
    on_every_seed(&watch(glimpse), |play| {
        let (names, places): (Vec<_>, Vec<_>) = course(play, "first").into_iter().unzip();
        assert_eq!(names, ["calm", "suspicious", "calm"]);
        assert!(places[2].x > 17.0, "{places:?}");
        assert!(play.body("first").position.distance([6.0, 20.0].into()) < 1.5);
        assert_eq!(count!(play, Event::Signalled { .. }), 0);
    });
}

#[test]
fn an_alarm_brings_the_others_to_search_and_they_give_up() {
    let flight = "at: [19, 20], script: [{time: 4, move_to: [39, 39]}]";
    let world = watch(flight)
        .replace("walls: [", "doors: {bolt: {at: [29.5, 30], size: [21, 1], closes: {time: 7}}}, walls: [");
    on_every_seed(&world, |play| {
        let (names, places): (Vec<_>, Vec<_>) = course(play, "second").into_iter().unzip();
        assert_eq!(names, ["calm", "searching", "calm"]);
        assert!(places[2].x > 10.0 || places[2].y > 12.0, "{places:?}");
        assert!(play.body("second").position.distance([3.0, 5.0].into()) < 1.5);
    });
}

/// Of forty crossings of a guard's beat, begun at ten times through its round, how many go unseen.
fn unseen_crossings(brain: &str) -> usize {
    let world = |start: u64| {
        parsed(&format!(
        "time_limit: 120
arena:
  size: [30, 30]
  walls: [[10, 0, 11, 13], [10, 17, 11, 30], [19, 0, 20, 13], [19, 17, 20, 30]]
  routes: {{beat: [[15, 3], [15, 27]]}}
  areas: {{goal: {{at: [26, 8], size: [3, 3]}}}}
creatures:
  guard: {{extends: soldier, speed: 2, vision: {{radius: 14, angle: 100, notice: 1}}, hearing: false, brain: sentry}}
  spy: {{vision: {{radius: 25, angle: 360}}, brain: {brain}}}
teams:
  spies:
    wins: {{inside: {{who: spy, area: goal}}}}
    loses: {{signal: alarm}}
    spawn: [{{creature: spy, at: [3, 15], scatter: 2, when: {{time: {start}}}, duty: {{reach: goal}}}}]
  watch: {{spawn: [{{creature: guard, at: [15, 8], scatter: 2, facing: 90, duty: {{patrol: beat, pause: 2}}}}]}}"
    ))
    };
    (0..40)
        .filter(|&seed| Play::new(&world(1 + seed % 10 * 2), seed).battle.finish() == Outcome::Win(TeamId(0)))
        .count()
}

#[test]
fn a_sneak_attacks_what_it_came_to_destroy() {
    let yaml = "time_limit: 30
creatures: {idol: {speed: 0, vision: {radius: 4, angle: 360}, brain: idle}}
teams:
  red: {spawn: [{creature: soldier, at: [3, 3], brain: sneak, duty: {destroy: idol}}]}
  blue: {spawn: [{creature: idol, at: [30, 20]}]}";
    assert_eq!(played(yaml).battle.outcome(), Some(Outcome::Win(TeamId(0))));
}

#[test]
fn a_sneak_waits_for_a_guard_to_pass_where_a_fighter_is_seen() {
    let [sneak, fighter] = ["sneak", "fighter"].map(unseen_crossings);
    assert!(sneak >= 28 && fighter <= 16, "{sneak} and {fighter}");
}
