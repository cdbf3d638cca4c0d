//! Actions, masks and rewards.

use crate::support::Env;

#[test]
fn an_action_replaces_the_one_before() {
    let mut env = Env::yard(&[]);
    env.act("walk north", 10);
    assert!(env.feature("self.y") > 0.57 && env.feature("self.facing_y") == 1.0);
    for still in ["turn west", "gun.fire ahead", "posture crouching", "wait"] {
        env.act("wait", 10);
        env.act("walk north", 1);
        let y = env.feature("self.y");
        env.act(still, 1);
        assert_eq!(env.feature("self.y"), y, "{still}");
    }
    env.act("turn west", 10);
    assert!(env.feature("self.facing_x") < -0.999);
    env.act("walk south", 10);
    assert!(env.feature("self.facing_y") < -0.999);
}

#[test]
fn waiting_sees_a_wind_up_through() {
    let mut env = Env::yard(&[]);
    assert_eq!(env.act("gun.fire enemy0", 1), 0.0);
    assert_eq!(env.feature("self.winding_up"), 1.0);
    assert_eq!(env.act("wait", 20), 0.5 * 10.0 / 40.0);
}

#[test]
fn a_win_pays_one_on_top_of_the_damage() {
    let mut env = Env::yard(&[]);
    assert_eq!(env.act("gun.fire enemy0", 40), 1.5);
    assert_eq!((env.last.terminated[0], env.last.truncated[0], env.last.winners[0]), (true, false, 0));
}

#[test]
fn running_out_of_time_truncates() {
    let mut env = Env::yard(&["time_limit=1"]);
    assert_eq!(env.act("wait", 9), 0.0);
    assert!(!env.is_over());
    env.act("wait", 1);
    assert_eq!((env.last.terminated[0], env.last.truncated[0], env.last.winners[0]), (false, true, -1));
}

#[test]
fn an_attack_is_masked_out_of_range_and_while_it_cools_down() {
    let mut env = Env::yard(&["teams.them.spawn.0.at=[30, 20]", "weapons.gun.attacks.fire.cooldown=2"]);
    assert!(env.feature("enemy0.seen") == 1.0 && !env.allows("gun.fire enemy0"));
    env.act("gun.fire enemy0", 1);
    assert!(env.last.refused[0] && env.feature("self.winding_up") == 0.0);
    env.act("walk east", 6);
    env.act("gun.fire enemy0", 1);
    assert!(!env.last.refused[0] && !env.allows("gun.fire enemy0") && !env.allows("gun.fire ahead"));
    env.act("wait", 20);
    assert!(env.allows("gun.fire enemy0"));
}

#[test]
fn a_healer_aims_at_allies() {
    let mut env = Env::yard(&[
        "weapons.gun.attacks.mend={shot: {spread: 0}, affects: allies, effects: [{heal: 10}]}",
        "teams.us.spawn.+={creature: foe, at: [23, 21], health_share: 50%}",
    ]);
    env.act("gun.mend ally0", 1);
    env.act("wait", 10);
    assert_eq!(env.feature("ally0.health"), 0.75);
}

#[test]
fn a_weapon_can_be_picked_up_and_used() {
    let mut env = Env::yard(&[
        "weapons.gun.droppable=true",
        "creatures.hero.weapons=[]",
        "arena.loot=[{weapon: gun, at: [22, 20]}]",
    ]);
    assert!(env.feature("item.x") == 0.2 && !env.allows("pick_up") && !env.allows("gun.fire enemy0"));
    env.act("walk east", 5);
    env.act("pick_up", 1);
    env.act("wait", 20);
    assert!(env.act("gun.fire enemy0", 10) > 0.0);
}
