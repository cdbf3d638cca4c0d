//! Mistakes in objectives, duties and dice.

use skirmish_worlds::World;

use crate::support::*;

const RAID: &str = "\
time_limit: 60
arena:
  size: [30, 20]
  areas: {vault: {at: [25, 10], size: [4, 4]}}
  routes: {beat: [[15, 3], [15, 17]]}
  doors: {gate: {at: [20, 2], size: [1, 4], opens: {signal: alarm}}}
weapons:
  club: {attacks: {bash: {shape: {circle: {radius: 2}}, damage: 2d6+3}}}
creatures:
  thief: {weapons: [club]}
teams:
  thieves:
    wins: {inside: {who: thief, area: vault}}
    spawn: [{creature: thief, at: [3, 10], duty: {reach: vault}}]
  watch:
    loses: {dead: soldier}
    spawn: [{creature: soldier, at: [15, 10], brain: sentry, duty: {patrol: beat}}]
";

#[track_caller]
fn changed(from: &str, to: &str) -> Result<World, skirmish_worlds::Error> {
    assert!(RAID.contains(from), "{from}");
    World::parse(&RAID.replacen(from, to, 1))
}

#[test]
fn each_mistake_is_one_error_with_its_line() {
    for (from, to, line, cause) in [
        ("dead: soldier", "dead: soldeir", 16, "did you mean `soldier`?"),
        ("dead: soldier", "dead: soldier-2", 16, "`soldier-2`"),
        ("{dead: soldier}", "{}", 16, "this condition is empty"),
        ("dead: soldier", "alive: {who: soldier}", 16, "give `min`, `max` or both"),
        ("area: vault", "area: valut", 13, "did you mean `vault`?"),
        ("reach: vault", "reach: cellar", 14, "unknown point or area `cellar`"),
        ("reach: vault", "escort: soldier", 14, "`soldier` is an enemy"),
        ("reach: vault", "reach: vault, guard: vault", 14, "guard"),
        ("reach: vault", "reach: beat", 14, "`{reach: PLACE, via: beat}`"),
        ("patrol: beat", "patrol: beat, via: beat", 17, "`via` goes only with `reach`"),
        ("patrol: beat", "patrol: baet", 17, "did you mean `beat`?"),
        ("2d6+3", "2d", 8, "a whole number of sides"),
        ("2d6+3", "0d6", 8, "a whole number of dice"),
        ("2d6+3", "2d6+", 8, "needs one number after"),
        ("2d6+3", "2d6+1d4", 8, "two sorts of dice"),
    ] {
        refused(changed(from, to), &[&format!("world.yaml:{line}:"), cause]);
    }
}

#[test]
fn what_can_never_come_about_gets_a_warning_with_its_line() {
    assert_eq!(world(RAID).warnings().len(), 0);
    for (from, to, line, cause) in [
        ("signal: alarm", "signal: alarum", 6, "nothing raises the signal `alarum`"),
        ("brain: sentry, ", "", 6, "nothing raises the signal `alarm`"),
        ("area: vault}", "area: vault}, time: 90", 13, "longer than the battle lasts"),
        ("  areas:", "  walls: [[10, 0, 11, 20]]\n  areas:", 14, "`thief` has no way to `vault`"),
        (", duty: {reach: vault}", "", 13, "nothing sends `thief` to `vault`"),
        ("  areas:", "  walls: [[22, 7, 28, 13]]\n  areas:", 5, "the area `vault` lies inside a wall"),
        ("  areas:", "  walls: [[14, 16, 16, 18]]\n  areas:", 6, "of `beat` lies inside a wall"),
        ("dead: soldier", "alive: {who: thief, min: 2}", 16, "never more than 1"),
        ("duty: {reach", "brain: charger, duty: {reach", 14, "does no duty"),
        ("damage: 2d6+3", "effects: [{summon: thief}]", 8, "summons its own kind"),
    ] {
        let warnings = warnings_in(&loaded(changed(from, to)), "world.yaml");
        let is_it = |warning: &String| warning.contains(cause) && warning.contains(&format!("yaml:{line}:"));
        assert!(warnings.iter().any(is_it), "{to}: {warnings:#?}");
    }
}

#[test]
fn dice_are_read_however_they_are_spaced_or_cased() {
    let plain = battle(&world(RAID));
    for dice in ["2D6+3", "2d6 + 3", "\"2 d6 +3\""] {
        assert_eq!(battle(&loaded(changed("2d6+3", dice))), plain, "{dice}");
    }
    assert_ne!(battle(&loaded(changed("2d6+3", "10"))), plain);
}
