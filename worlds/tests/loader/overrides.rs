//! `--set`, and reading values back.

use serde_json::json;
use skirmish_worlds::{Loader, Override, World};

use crate::support::*;

fn ambush(changes: &[&str]) -> Result<World, skirmish_worlds::Error> {
    Loader::new().set(set(changes)).load("ambush")
}

#[test]
fn an_override_acts_as_an_edit_of_the_file_would() {
    let world =
        loaded(ambush(&["creatures.guard.speed=2", "creatures.archer.weight=9", "Rules.Rebound=10%"]));
    let body = |name| (creature(&world, name).forms[0].speed, creature(&world, name).forms[0].weight);
    assert_eq!((body("guard"), body("archer")), ((2.0, 2.0), (2.0, 9.0)));
    assert_eq!(world.compiled().defs().rules.rebound, 0.1);
}

#[test]
fn lists_are_changed_by_index_even_when_inherited_or_left_out() {
    let base = world("{weapons: {a: , b: }, creatures: {p: {weapons: [a, a]}, c: {extends: p}}}");
    let weapons = |changes: &[Override]| loaded(base.with(changes)).get("creatures.c.weapons").unwrap();
    assert_eq!(weapons(&[Override::new("creatures.c.weapons.1", "b")]), json!(["a", "b"]));
    assert_eq!(weapons(&[Override::push("creatures.c.weapons", "b")]), json!(["a", "a", "b"]));
    assert_eq!(weapons(&[Override::remove("creatures.c.weapons.0")]), json!(["a"]));
    assert_eq!(loaded(base.with(&set(&["arena.size.1=9"]))).get("arena.size").unwrap(), json!([40, 9]));
}

#[test]
fn a_library_brain_is_adjusted_in_place_and_keeps_its_ids_and_lines() {
    let usual = loaded(ambush(&[]));
    let fighter = |world: &World| {
        let playbook = world.compiled().playbook();
        (
            playbook.creature_brains.clone(),
            playbook.brains[usize::from(playbook.creature_brains[0].0)].options.clone(),
        )
    };
    let (ids, options) = fighter(&usual);
    let path = format!("brains.fighter.options.{}", options[0].name);
    let (new_ids, heavier) = fighter(&loaded(usual.with(&[Override::new(format!("{path}.weight"), 7)])));
    assert_eq!((new_ids, heavier[0].weight, &heavier[0].source), (ids, 7.0, &options[0].source));
    let (_, fewer) = fighter(&loaded(usual.with(&[Override::new(format!("{path}.enabled"), false)])));
    assert_eq!(fewer.len(), options.len() - 1);
}

#[test]
fn a_map_merges_unless_it_is_removed_first() {
    let teams = |changes: &[&str]| loaded(ambush(changes)).compiled().defs().teams.len();
    let solo = "teams={solo: {spawn: [{creature: warg}]}}";
    assert_eq!((teams(&[solo]), teams(&["teams=null", solo])), (3, 1));
}

#[test]
fn a_wrong_path_or_value_is_refused_with_the_nearest_names() {
    let cases = [
        ("creatures.gaurd.health=1", "did you mean `guard`?"),
        ("creatures.gaurd=1", "did you mean `guard`?"),
        ("creatures.guard.helth=1", "did you mean `health`?"),
        ("creatures.guard.helth=null", "did you mean `health`?"),
        ("brains.chargr.commitment=1", "did you mean `charger`?"),
        ("weapons.axe.attacks.chpo.damage=1", "did you mean `chop`?"),
        ("teams.watch.spawn.2.count=1", "from 0 to 1"),
        ("teams.watch.spawn.count=1", "from 0 to 1"),
        ("creatures.guard.health.max=1", "end the path"),
        ("creatures.guard.brain.commitment=1", "`brains.fighter.commitment`"),
        ("creatures.guard.health=-5", "must be from"),
        ("creatures.guard.health=", "no value"),
        ("creatures.guard.weapons=[swrod]", "did you mean `sword`?"),
        ("arena.size=[3,", "not valid YAML"),
        ("arena.size.0=null", "cannot be removed"),
        ("include=drill", "cannot be overridden"),
    ];
    for (change, cause) in cases {
        refused(ambush(&[change]), &["--set:1:", cause]);
    }
    assert!("health".parse::<Override>().unwrap_err().to_string().contains("PATH=VALUE"));
}

#[test]
fn names_may_hold_dots() {
    let world = loaded(world("creatures: {Mk.II: , Mk: }").with(&set(&["creatures.Mk.II.health=5"])));
    assert_eq!((creature(&world, "Mk.II").health, creature(&world, "Mk").health), (5.0, 100.0));
}

#[test]
fn a_tests_wrong_override_points_at_its_line() {
    let world = world("tests:\n  - set: {time_limt: 3}\n    expect: {seconds: {max: 9}}");
    refused(world.with(&world.tests()[0].set), &["world.yaml:2:", "`time_limit`"]);
}

#[test]
fn values_in_effect_include_inherited_ones_and_defaults() {
    let world = loaded(ambush(&[]));
    let get = |path: &str| world.get(path).unwrap();
    assert_eq!(get("creatures.archer.radius"), 0.45);
    assert_eq!(get("creatures.archer.regen.stamina"), 6);
    assert_eq!(get("weapons.bow.attacks.loose.crit.chance"), 0);
    assert_eq!(get("rules.friendly_fire"), true);
    let number = world.number("weapons.sword.attacks.slash.windup").unwrap();
    assert_eq!(
        (number.value, number.min, number.unit, number.whole, number.written),
        (0.3, 0.0, "s", false, true)
    );
    assert!(world.number("creatures.guard.vision").unwrap_err().to_string().contains("vision.radius"));
}

#[test]
fn changing_a_world_reads_no_file_and_reloading_does() {
    let folder = Folder::new();
    let level = folder.write("room.txt", "#..\n...");
    let path = folder.write("w.yaml", "{time_limit: 5, arena: {map: room.txt}}");
    let world = loaded(Loader::new().set(set(&["name=Kept"])).load(&path));
    assert_eq!(world.files(), [path, level]);
    folder.write("room.txt", "#...\n....");
    assert_eq!(loaded(world.with(&set(&["arena.map.cell=2"]))).get("arena.size").unwrap(), json!([6, 4]));
    let again = loaded(world.reload());
    assert_eq!((again.get("arena.size").unwrap(), again.name()), (json!([4, 2]), "Kept"));
}
