//! What `fighter` does unprompted with duties, blasts, buffs and taunts.

use skirmish_sim::{Event, Outcome, TeamId, Vec2, defs::Verb};

use super::*;

/// The most that some figure comes to, until a time.
fn highest(play: &mut Play, seconds: f32, figure: impl Fn(&Play) -> f32) -> f32 {
    (0..(seconds * 10.0) as u32).map(|tenth| figure(play.until(tenth as f32 / 10.0))).fold(0.0, f32::max)
}

#[test]
fn a_guard_chases_to_the_end_of_its_leash_and_goes_back() {
    let yaml = "time_limit: 30
arena: {size: [60, 20]}
creatures: {bait: {health: 1e5, speed: 3, brain: idle}}
teams:
  red: {spawn: [{creature: soldier, at: [5, 10], facing: 0, duty: {guard: [5, 10], leash: 12}}]}
  blue: {spawn: [{creature: bait, at: [12, 10], script: [{time: 1, move_to: [55, 10]}]}]}";
    on_every_seed(yaml, |play| {
        let away = |play: &Play| play.body("soldier-1").position.distance(Vec2::new(5.0, 10.0));
        let furthest = highest(play, 25.0, away);
        assert!((6.0..14.0).contains(&furthest) && away(play) < 2.0, "{furthest} and {}", away(play));
    });
}

#[test]
fn a_patrol_goes_round_its_stops_in_order() {
    let stops = [[5.0, 5.0], [15.0, 5.0], [15.0, 15.0]].map(Vec2::from);
    let mut play = Play::new(
        &parsed(
            "time_limit: 40
arena: {routes: {beat: [[5, 5], [15, 5], [15, 15]]}}
teams: {red: {spawn: [{creature: soldier, at: [14, 4], duty: {patrol: beat, pause: 1}}]}}",
        ),
        1,
    );
    let mut visits: Vec<_> = (0..400)
        .filter_map(|tenth| {
            let at = play.until(tenth as f32 / 10.0).body("soldier-1").position;
            stops.iter().position(|stop| stop.distance(at) < 0.8)
        })
        .collect();
    visits.dedup();
    assert_eq!(visits[..7], [1, 2, 0, 1, 2, 0, 1]);
}

#[test]
fn an_escort_keeps_up_and_kills_what_waylays_its_charge() {
    let yaml = "time_limit: 60
arena: {size: [60, 30], areas: {town: {at: [56, 15], size: [4, 4]}}}
creatures: {merchant: {speed: 2, health: 80}, bandit: {extends: thug, health: 30}}
teams:
  caravan:
    wins: {inside: {who: merchant, area: town}}
    loses: {dead: merchant}
    spawn:
      - {creature: merchant, at: [4, 15], duty: {reach: town}}
      - {creature: soldier, at: [4, 12], duty: {escort: merchant}}
  bandits: {spawn: [{creature: bandit, at: [30, 28], when: {time: 9}, duty: {destroy: merchant}}]}";
    on_every_seed(yaml, |play| {
        let gap = highest(play, 9.0, |play| play.place("soldier-1").distance(play.place("merchant-1")));
        assert!(gap < 6.0, "{gap}");
        assert_eq!(play.until(60.0).battle.outcome(), Some(Outcome::Win(TeamId(0))));
        assert!(play.victims().contains(&"bandit-1".to_owned()));
    });
    for lair in ["[27, 28]", "[33, 28]", "[27, 2]", "[30, 2]"] {
        on_every_seed(&yaml.replace("[30, 28]", lair), |play| {
            assert_eq!(play.until(60.0).battle.outcome(), Some(Outcome::Win(TeamId(0))), "{lair}");
        });
    }
}

#[test]
fn a_traveller_follows_its_road_once_past_a_stop_that_is_taken_and_a_weapon_on_the_ground() {
    let yaml = "time_limit: 40
arena:
  areas: {town: {at: [5, 25], size: [2, 2]}}
  routes: {road: [[20, 5], [20, 15], [20, 25]]}
  loot: [{weapon: sword, at: [12, 6]}]
creatures: {merchant: {speed: 3}, post: {brain: idle, weight: 1000}}
teams:
  caravan:
    wins: {inside: {who: merchant, area: town}}
    spawn: [{creature: merchant, at: [5, 5], duty: {reach: town, via: road}}, {creature: post, at: [20, 15]}]";
    on_every_seed(yaml, |play| {
        assert!(highest(play, 40.0, |play| play.body("merchant-1").position.x) > 19.0);
        assert_eq!(
            (play.battle.outcome(), count!(play, Event::PickedUp { .. })),
            (Some(Outcome::Win(TeamId(0))), 0)
        );
    });
}

#[test]
fn a_patrol_that_is_carried_past_a_stop_does_not_go_back_for_it() {
    let yaml = "time_limit: 20
arena: {routes: {beat: [[5, 5], [30, 5], [30, 25], [5, 25]]}}
teams:
  red:
    spawn:
      - {creature: soldier, at: [5, 5], duty: {patrol: beat},
         script: [{think: true}, {time: 2, move_to: [30, 15]}, {time: 10, think: true}]}";
    let mut play = Play::new(&parsed(yaml), 1);
    assert!(play.until(12.0).body("soldier-1").position.y > 19.0);
}

#[test]
fn a_hunter_finds_a_quarry_that_has_moved_on() {
    let yaml = "time_limit: 40
arena: {size: [60, 40], walls: [[20, 0, 21, 30]]}
creatures: {hare: {health: 10, brain: idle}, hound: {extends: thug, vision: {radius: 5}, hearing: false}}
teams:
  red: {spawn: [{creature: hound, at: [5, 35], when: {time: 6}, duty: {destroy: hare}}]}
  blue: {spawn: [{creature: hare, at: [5, 5], script: [{move_to: [55, 3]}]}]}";
    on_every_seed(yaml, |play| assert_eq!(play.battle.finish(), Outcome::Win(TeamId(0))));
}

fn fighter() -> Actor {
    hero().with("brain: fighter, weapons: [sword], vision: {radius: 30, angle: 360}")
}

#[test]
fn a_fighter_steps_out_of_an_announced_blast() {
    let bomber = foe("bomber", 2.0, 0.0).with("invulnerable: true").does(&repeated(
        "attack: blow, target: hero",
        5,
        3.0,
    ));
    let play = blow("shape: {circle: {radius: 3}}", "damage: 10, affects: enemies, placed: {delay: 1.5}")
        .cast([fighter(), bomber])
        .play(15.0);
    assert_eq!((count!(play, Event::Placed { .. }), play.health("hero")), (5, 100.0));
}

#[test]
fn a_fighter_leaves_a_fire_and_goes_round_it() {
    let bomber = foe("bomber", 14.0, 0.0).with("health: 1e5").does("{attack: blow, at: [37, 30]}");
    let fire = blow("shape: {circle: {radius: 3}}", "damage: 5, rehit: 0.5, placed: {lasts: 20}");
    let play = fire.clone().cast([fighter(), bomber.clone()]).play(10.0);
    assert_eq!(play.health("hero"), 100.0);
    assert!(play.victims().contains(&"bomber".to_owned()));
    let play = fire.cast([fighter(), bomber.does("{attack: blow, target: hero}")]).play(10.0);
    assert!((85.0..100.0).contains(&play.health("hero")), "{}", play.health("hero"));
}

#[test]
fn a_fighter_aims_its_blast_at_the_cluster_and_spares_its_friend() {
    let mage = hero().with("brain: fighter, vision: {radius: 30, angle: 360}");
    let cast = [
        mage,
        foe("lone", 7.0, 0.0),
        foe("a", 0.0, 11.0),
        foe("b", 3.0, 11.0),
        foe("c", 1.5, 13.0),
        foe("d", -10.0, 0.0),
        foe("e", -10.0, 1.2),
        foe("f", -10.0, -1.2),
        friend("friend", -11.0, 0.0),
    ];
    let play = blow("shape: {circle: {radius: 2.2}}", "damage: 10, cooldown: 9, placed: {range: 15}")
        .cast(cast)
        .play(3.0);
    let mut victims = play.victims();
    victims.sort();
    assert_eq!(victims, ["a", "b", "c"]);
}

#[test]
fn a_fighter_buffs_before_contact_and_not_while_nobody_is_near() {
    let yaml = "time_limit: 20
arena: {size: [60, 20]}
statuses: {keen: {duration: 8, damage_dealt: 1.5}}
weapons: {horn: {attacks: {rouse: {affects: self, windup: 0.5, cooldown: 30, effects: [{status: keen}]}}}}
creatures: {hero: {extends: soldier, weapons: [sword, horn]}}
teams:
  red: {spawn: [{creature: hero, at: [5, 10], facing: 0, duty: {guard: [5, 10]}}]}
  blue: {spawn: [{creature: thug, at: [30, 10], when: {time: 6}, duty: {destroy: hero}}]}";
    on_every_seed(yaml, |play| {
        play.until(20.0);
        let buffed = when!(play, Event::Effect { verb: Verb::Status { .. }, .. })[0];
        assert!((6 * 60..when!(play, Event::Hit(hit) if hit.damage > 0.0)[0]).contains(&buffed), "{buffed}");
        assert!(play.hits().iter().any(|hit| hit.buff == 1.5));
    });
}

#[test]
fn a_fighter_taunts_what_is_on_its_healer_and_not_what_is_on_itself() {
    let taunts = |victim: &str, medic_at: &str| {
        let play = played(&format!(
            "time_limit: 5
weapons: {{shout: {{attacks: {{jeer: {{affects: enemies, shape: {{circle: {{radius: 6}}}}, effects: [{{taunt: 4}}], cooldown: 8}}}}}}}}
creatures:
  tank: {{extends: soldier, health: 300, weapons: [sword, shout]}}
  medic: {{extends: healer, speed: 0}}
  brute: {{extends: thug, health: 500, bravery: 1}}
teams:
  red: {{spawn: [{{creature: tank, at: [10, 10], facing: 0}}, {{creature: medic, at: [{medic_at}], facing: 180}}]}}
  blue: {{spawn: [{{creature: brute, at: [14, 10], facing: 0, duty: {{destroy: {victim}}}}}]}}"
        ));
        count!(play, Event::Effect { verb: Verb::Taunt { .. }, .. })
    };
    assert_eq!([taunts("medic", "15.5, 10"), taunts("tank", "2, 30")], [1, 0]);
}
