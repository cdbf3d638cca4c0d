//! `extends`, `include` and the library.

use serde_json::json;
use skirmish_worlds::World;

use crate::support::*;

#[test]
fn maps_merge_lists_replace_and_null_removes() {
    let world = world(
        "weapons: {a: {}, b: {}}
creatures:
  child: {extends: parent, vision: {angle: 90}, weapons: [b], defence: null, resistances: {fire: null}}
  parent: {vision: {radius: 7}, weapons: [a, b], defence: 50, resistances: {fire: 1, ice: 0.5}}",
    );
    let get = |key: &str| world.get(&format!("creatures.child.{key}")).unwrap();
    let expected = [json!({"radius": 7, "angle": 90}), json!(["b"]), json!(null), json!({"ice": 0.5})];
    assert_eq!(["vision", "weapons", "defence", "resistances"].map(get), expected);
}

#[test]
fn a_key_ousts_the_rival_that_it_would_inherit() {
    let world = world(
        "weapons:
  a: {attacks: {hit: {shape: {sector: {radius: 2, angle: 90}}, damage: 3}}}
  b: {extends: a, attacks: {hit: {shape: {circle: {radius: 1}}}}}
  c: {extends: a, attacks: {hit: {shot: {}}}}",
    );
    assert_eq!(world.get("weapons.b.attacks.hit.shape").unwrap(), json!({"circle": {"radius": 1}}));
    assert_eq!(world.get("weapons.c.attacks.hit").unwrap(), json!({"damage": 3, "shot": {}}));
}

#[test]
fn only_what_is_used_of_the_library_comes_in() {
    let names = |world: &World| {
        world.compiled().defs().statuses.iter().map(|status| status.name.clone()).collect::<Vec<_>>()
    };
    assert!(names(&world("creatures: {c: }")).is_empty());
    let user = "weapons: {w: {attacks: {a: {shot: {}, effects: [{status: slow}, {status: burn}]}}}}";
    assert_eq!(names(&world(user)), ["burn", "slow"]);
    let replaced = world(&format!("{user}\nstatuses: {{slow: {{duration: 9}}}}"));
    assert_eq!(replaced.get("statuses.slow.speed").unwrap(), 1);
    let adjusted = world(&format!("{user}\nstatuses: {{slow: {{extends: slow, duration: 9}}}}"));
    assert_eq!(
        (names(&adjusted), adjusted.get("statuses.slow.speed").unwrap()),
        (names(&world(user)), json!(0.5))
    );
}

#[test]
fn library_creatures_still_load_when_a_world_replaces_all_that_they_use() {
    let blank = |keys: &serde_json::Value, with| {
        keys.as_object().into_iter().flatten().map(|(name, _)| (name.clone(), json!(with))).collect()
    };
    for name in World::library_creatures() {
        let teams = json!({"a": {"spawn": [{"creature": name}]}});
        let usual = world(&json!({"teams": teams}).to_string());
        let weapons: serde_json::Value = blank(&usual.resolved()["weapons"], json!({}));
        let silhouettes: serde_json::Value =
            blank(&usual.resolved()["silhouettes"], json!({"dot": {"at": [0, 1], "size": [1, 1]}}));
        let replaced =
            world(&json!({"teams": teams, "weapons": weapons, "silhouettes": silhouettes}).to_string());
        assert_eq!(replaced.compiled().defs().attacks.len(), usual.compiled().defs().attacks.len(), "{name}");
        assert_eq!(battle(&replaced), battle(&world(&replaced.to_yaml())), "{name}");
    }
}

#[test]
fn later_includes_win_and_the_world_wins_over_all() {
    let files = [
        ("parts/base.yaml", "creatures: {c: {health: 1, speed: 1, weight: 1}}"),
        ("parts/a.yaml", "{include: base.yaml, creatures: {c: {speed: 2, weight: 2}}}"),
        ("b.yaml", "{include: parts\\base.yaml, time_limit: 9}"),
    ];
    let world = loaded(with_files("{include: [parts/a.yaml, b.yaml], creatures: {c: {weight: 3}}}", &files));
    let get = |path: &str| world.get(path).unwrap();
    assert_eq!(
        ["creatures.c.health", "creatures.c.speed", "creatures.c.weight", "time_limit"].map(get),
        [1, 2, 3, 9]
    );
    assert_eq!(&*world.locate("creatures.c.speed").unwrap().file, "parts/a.yaml");
}

#[test]
fn a_bundled_world_can_be_included_by_name() {
    let world = world("{include: ambush, creatures: {guard: {speed: 1}}}");
    assert_eq!((creature(&world, "archer").forms[0].speed, world.compiled().defs().unit_count()), (1.0, 9));
}

#[test]
fn a_cycle_of_includes_is_named_however_its_paths_are_spelt() {
    let folder = Folder::new();
    folder.write("sub dir/b.yml", "include: ../a.yaml");
    refused(
        World::load(folder.write("a.yaml", "include: sub dir/b.yml")),
        &["b.yml:1:10", "cycle of `include`"],
    );
    refused(
        World::load(folder.write("c.yaml", "include: sub dir/d.yml")),
        &["c.yaml:1:10", "did you mean `b.yml`?"],
    );
}
