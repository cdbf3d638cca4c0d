//! Seeing, entering combat and leaving it.

use skirmish_sim::{Event, Life, Outcome, TeamId, heading};

use super::support::*;

fn spots(stage: Scenario, watcher: &str, bearing: f32, distance: f32, mark: &str) -> bool {
    let at = heading(bearing) * distance;
    let play = stage.cast([hero().with(watcher), foe("mark", at.x, at.y).with(mark)]).play(0.5);
    count!(play, Event::Spotted { unit, .. } if unit == play.id("hero")) > 0
}

#[test]
fn a_vision_cone_has_a_radius_and_a_full_width() {
    let heads = "vision: [{radius: 9, angle: 60}, {radius: 9, angle: 60, offset: 120}]";
    for (watcher, bearing, distance, seen) in [
        ("vision: {radius: 9, angle: 100}", 49.0, 8.9, true),
        ("vision: {radius: 9, angle: 100}", -51.0, 5.0, false),
        ("vision: {radius: 9, angle: 100}", 0.0, 9.1, false),
        ("vision: {radius: 9, angle: 360}", 180.0, 5.0, true),
        (heads, 120.0, 5.0, true),
        (heads, -120.0, 5.0, false),
        ("vision: false", 0.0, 2.0, false),
    ] {
        assert_eq!(spots(blow(FAN, ""), watcher, bearing, distance, ""), seen, "{watcher} at {bearing}");
    }
}

#[test]
fn sight_passes_over_what_is_lower_than_it() {
    for (wall, mark, seen) in
        [("", "", false), ("height: 1.2", "", true), ("height: 1.2", "height: 0.9", false)]
    {
        assert_eq!(spots(blow(FAN, "").obstacle([9.0, 0.0], [0.1, 4.0], wall), "", 0.0, 10.0, mark), seen);
    }
}

#[test]
fn concealment_shortens_sight() {
    let fog = || blow(FAN, "").arena("concealment: [{at: [35, 30], size: [1, 9], level: moderate}]");
    assert!(spots(fog(), "", 0.0, 9.9, "") && !spots(fog(), "", 0.0, 10.1, ""));
}

#[test]
fn a_blind_creature_hunts_by_ear_and_a_deaf_one_does_not_turn() {
    let noisy = foe("noisy", -6.0, 0.0).facing(180.0).does(&repeated("attack: blow", 20, 0.25));
    for (senses, finds) in [("vision: false", true), ("hearing: false, vision: {radius: 1}", false)] {
        let hunter = hero().with(&format!("brain: charger, weapons: [claws], {senses}"));
        let play = blow(FAN, "").cast([hunter, noisy.clone()]).play(5.0);
        assert_eq!(play.health("noisy") < 100.0, finds, "{senses}");
    }
}

#[test]
fn the_peaceful_are_provoked_by_attacks_on_themselves_their_team_or_their_kind() {
    for (attacker, provoked) in
        [("kind: orc", vec!["victim", "teammate", "kin"]), ("kind: elf", vec!["victim", "teammate"])]
    {
        let cast = [
            hero().with(attacker).strikes(),
            foe("victim", 2.0, 0.0).with("peaceful: true, kind: elf"),
            foe("teammate", 9.0, 0.0).with("peaceful: true, kind: dwarf"),
            foe("distant", 25.0, 0.0).with("peaceful: true, kind: elf"),
            foe("kin", 0.0, 9.0).with("peaceful: true, kind: elf").team("others"),
            foe("stranger", 0.0, -9.0).with("peaceful: true, kind: dwarf").team("others"),
        ];
        let play = blow(FAN, "damage: 1").cast(cast).play(0.5);
        let joined =
            play.each(|event| if let Event::Provoked { unit, .. } = event { Some(unit) } else { None });
        assert_eq!(joined, provoked.iter().map(|name| play.id(name)).collect::<Vec<_>>());
    }
}

#[test]
fn a_peaceful_fighter_strikes_only_once_it_is_provoked() {
    let villager = foe("villager", 2.0, 0.0).with("peaceful: true, brain: fighter, bravery: 1");
    let mut play = blow(FAN, "damage: 1").cast([hero().does("{time: 2, attack: blow}"), villager]).play(2.0);
    assert_eq!(play.health("hero"), 100.0);
    assert!(play.until(4.0).health("hero") < 100.0);
}

#[test]
fn a_unit_that_runs_for_eight_seconds_unpressed_escapes_and_is_no_survivor() {
    let runner = foe("runner", 9.0, 0.0).with("brain: {options: {disengage: {}}}");
    let play = blow(FAN, "").cast([hero(), runner]).play(20.0);
    assert_eq!(
        (play.body("runner").life, play.battle.outcome()),
        (Life::Escaped, Some(Outcome::Win(TeamId(0))))
    );
    assert!((480..=500).contains(&when!(play, Event::Escaped { .. })[0]));
}

#[test]
fn nobody_escapes_with_an_enemy_at_hand() {
    let rooted = foe("runner", 4.0, 0.0).with("speed: 0, brain: {options: {disengage: {}}}");
    let play = blow(FAN, "").cast([hero(), rooted]).play(20.0);
    assert!(play.body("runner").disengaging && play.body("runner").is_active());
}
