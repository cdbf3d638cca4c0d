//! Learners get what their units perceive, and nothing else.

use skirmish_lab::learning::Step;

use crate::support::Env;

/// All that a learner is given while it walks a little, turns a little and tries to shoot.
fn experience(overrides: &[&str]) -> Vec<Step> {
    let mut env = Env::yard(overrides);
    let mut steps = vec![env.last.clone()];
    for action in ["wait", "walk east", "gun.fire enemy0", "turn east", "wait"] {
        env.act(action, 1);
        steps.push(env.last.clone());
    }
    steps
}

#[test]
fn an_unseen_enemy_leaks_nothing() {
    let wall = "arena.walls=[[23, 10, 24, 30]]";
    let hidden = ["[26, 20]", "[27, 22]", "[17, 20]", "[20, 24]", "[38, 20]"];
    let doings = ["facing=90", "facing=0", "health_share=50%", "script=[{posture: prone}]"];
    let usual = experience(&[wall]);
    for (at, doing) in hidden.into_iter().flat_map(|at| doings.map(|doing| (at, doing))) {
        let changes = [format!("teams.them.spawn.0.at={at}"), format!("teams.them.spawn.0.{doing}")];
        assert_eq!(experience(&[wall, &changes[0], &changes[1]]), usual, "{changes:?}");
    }
    assert_ne!(experience(&[wall, "teams.them.spawn.0.at=[22, 20]"]), usual);
}

#[test]
fn an_enemy_in_sight_is_described() {
    let env = Env::yard(&["teams.them.spawn.0.at=[24, 23]", "teams.them.spawn.0.health_share=25%"]);
    let expected = [
        ("self.x", 0.5),
        ("self.facing_x", 1.0),
        ("self.health", 1.0),
        ("self.is.hero", 1.0),
        ("enemy0.present", 1.0),
        ("enemy0.seen", 1.0),
        ("enemy0.x", 0.4),
        ("enemy0.y", 0.3),
        ("enemy0.distance", 0.5),
        ("enemy0.facing_x", -1.0),
        ("enemy0.health", 0.25),
        ("enemy0.is.foe", 1.0),
        ("enemy0.is.hero", 0.0),
    ];
    for (name, value) in expected {
        assert!((env.feature(name) - value).abs() < 1e-5, "{name} is {}", env.feature(name));
    }
}

#[test]
fn an_enemy_that_is_only_heard_gives_away_its_place_alone() {
    let mut env = Env::yard(&[
        "creatures.foe.weapons=[gun]",
        "teams.them.spawn.0={at: [17, 20], script: [{attack: fire}]}",
    ]);
    assert_eq!(env.feature("enemy0.present"), 0.0);
    env.act("wait", 4);
    let names = env.episodes.setup().feature_names().iter().filter(|name| name.starts_with("enemy0."));
    let told: Vec<_> = names.filter(|name| env.feature(name) != 0.0).collect();
    assert_eq!(told, ["enemy0.present", "enemy0.x", "enemy0.distance"]);
    assert!(!env.allows("gun.fire enemy0"));
}

#[test]
fn a_unit_that_is_slow_to_notice_is_as_slow_for_a_learner() {
    // At half of its range of sight, that is a second.
    let mut env = Env::yard(&["creatures.hero.vision.notice=2"]);
    env.act("wait", 7);
    assert!(env.feature("enemy0.present") == 0.0 && !env.allows("gun.fire enemy0"));
    env.act("wait", 7);
    assert!(env.feature("enemy0.seen") == 1.0 && env.allows("gun.fire enemy0"));
}

#[test]
fn it_feels_walls_and_knows_its_allies() {
    let env =
        Env::yard(&["arena.walls=[[10, 24.5, 30, 26]]", "teams.us.spawn.+={creature: foe, at: [18, 20]}"]);
    assert!((env.feature("room.north") - 0.4).abs() < 0.01);
    assert_eq!(env.feature("room.south"), 1.0);
    assert_eq!([env.feature("ally0.x"), env.feature("ally0.is.foe")], [-0.2, 1.0]);
}
