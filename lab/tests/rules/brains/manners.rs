//! Where units put themselves.

use skirmish_lab::Battle;
use skirmish_sim::Vec2;
use skirmish_worlds::World;

/// Where everybody is after each tick.
pub fn tracks(yaml: &str, seed: u64) -> Vec<Vec<Vec2>> {
    let mut battle = Battle::new(&World::parse(yaml).unwrap(), seed);
    let step = || {
        battle.outcome().is_none().then(|| {
            battle.step();
            battle.sim().bodies().iter().map(|body| body.position).collect()
        })
    };
    std::iter::from_fn(step).collect()
}

#[test]
fn attackers_share_out_the_places_round_their_target() {
    let yaml = "
        time_limit: 8
        creatures: {post: {health: 1000, weight: 100, brain: idle}}
        teams:
          a: {spawn: [{creature: post, at: [20, 15], facing: 180}]}
          b: {spawn: [{creature: thug, count: 3, at: [12, 15], scatter: 1.5, facing: 0}]}";
    for seed in 0..10 {
        let last = tracks(yaml, seed).pop().unwrap();
        let ways: Vec<Vec2> = last[1..].iter().map(|at| *at - last[0]).collect();
        for (index, way) in ways.iter().enumerate() {
            assert!(way.length() < 2.0, "seed {seed}: {ways:?}");
            assert!(way.angle_to(ways[(index + 1) % 3]).abs().to_degrees() > 50.0, "seed {seed}: {ways:?}");
        }
    }
}

#[test]
fn a_unit_walks_round_an_ally_and_not_through_it() {
    let yaml = "
        time_limit: 5
        teams:
          a:
            spawn:
              - {creature: thug, at: [10, 15], facing: 0}
              - {creature: thug, at: [14, 15], brain: idle}
          b: {spawn: [{creature: ogre, at: [20, 15], brain: idle}]}";
    for seed in 0..5 {
        let last = tracks(yaml, seed).pop().unwrap();
        assert!(last[0].x > 17.0, "{last:?}");
        assert!(last[1].distance(Vec2::new(14.0, 15.0)) < 0.1, "the ally was shoved: {last:?}");
    }
}

#[test]
fn a_unit_runs_toward_its_friends() {
    for (friends, side) in [(22, 1.0), (8, -1.0)] {
        let yaml = format!(
            "
            time_limit: 1.5
            creatures: {{runner: {{extends: coward, hearing: {{radius: 20}}}}}}
            teams:
              a:
                spawn:
                  - {{creature: runner, at: [20, 15], facing: 0, health_share: 0.1}}
                  - {{creature: soldier, at: [12, {friends}], brain: idle}}
              b: {{spawn: [{{creature: soldier, at: [24, 15], facing: 180, brain: idle}}]}}"
        );
        let end = tracks(&yaml, 1).pop().unwrap()[0];
        assert!(end.x < 17.0 && (end.y - 15.0) * side > 1.0, "{end}");
    }
}

#[test]
fn a_unit_gives_up_on_a_weapon_that_it_cannot_get_to() {
    let yaml = "
        time_limit: 3
        arena: {pits: [{at: [10, 15], size: [2, 30]}], loot: [{weapon: greataxe, at: [8, 15]}]}
        teams:
          a: {spawn: [{creature: coward, at: [13, 15], facing: 0}]}
          b: {spawn: [{creature: ogre, at: [25, 15], brain: idle}]}
        creatures: {coward: {extends: coward, bravery: 1}}";
    assert!(tracks(yaml, 1).pop().unwrap()[0].x > 20.0);
}
