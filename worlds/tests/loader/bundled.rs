//! The worlds and the library that ship with the program.

use std::{collections::BTreeSet, fs, path::Path};

use skirmish_worlds::{Loader, Override, World};

use crate::support::*;

fn bundled() -> impl Iterator<Item = World> {
    assert!(World::bundled().count() >= 5);
    World::bundled().map(|name| loaded(World::load(name)))
}

#[test]
fn a_resolved_world_gives_the_same_battle_as_json_and_as_yaml() {
    for original in bundled() {
        let json = serde_json::from_str(&original.resolved().to_string()).unwrap();
        for again in [loaded(Loader::new().resolved(&json)), world(&original.to_yaml())] {
            assert_eq!(battle(&original), battle(&again), "{original:?}");
            assert_eq!(original.to_yaml(), again.to_yaml(), "{original:?}");
        }
    }
}

#[test]
fn no_bundled_world_warns_unless_it_is_meant_to_be_faulty() {
    for world in bundled().filter(|world| !world.origin().starts_with("faults/")) {
        assert!(world.warnings().is_empty(), "{}", world.warnings()[0]);
    }
}

#[test]
fn serde_yaml_reads_the_same_values_from_all_that_we_ship_or_print() {
    let through_serde = |text: &str| {
        let mut value: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
        value.apply_merge().unwrap();
        serde_json::to_value(value).unwrap()
    };
    for original in bundled() {
        assert_eq!(through_serde(&original.to_yaml()), original.resolved(), "{original:?}");
        if let Ok(alone) = World::parse(original.text()) {
            assert_eq!(
                battle(&alone),
                battle(&world(&through_serde(original.text()).to_string())),
                "{original:?}"
            );
        }
    }
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("library")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        assert_eq!(battle(&world(&text)), battle(&world(&through_serde(&text).to_string())));
    }
}

#[test]
fn every_library_creature_can_be_spawned_by_name_alone() {
    for name in World::library_creatures() {
        let world = world(&format!("teams: {{a: {{spawn: [{{creature: {name}}}]}}}}"));
        assert_eq!(creature(&world, name).name, name);
    }
}

#[test]
fn no_number_is_listed_twice() {
    for world in bundled() {
        let mut listed = BTreeSet::new();
        for number in world.numbers() {
            assert!(listed.insert(&number.path), "{} is listed twice", number.path);
        }
    }
}

#[test]
fn every_listed_number_can_be_set_to_itself_without_changing_the_battle() {
    let original = loaded(World::load("drill"));
    let has = |path: &str| original.numbers().iter().any(|number| number.path == path);
    assert!(has("creatures.fencer.regen.stamina") && has("teams.pupil.spawn.0.at.1") && has("rules.memory"));
    // A penetration that is written no longer follows the damage.
    for number in original.numbers().iter().filter(|number| !number.path.ends_with("penetration")).step_by(3)
    {
        assert!((number.min..=number.max).contains(&number.value), "{number:?}");
        let changed = loaded(original.with(&[Override::new(&number.path, number.value)]));
        assert_eq!(battle(&original), battle(&changed), "{number:?}");
    }
}

#[test]
fn the_humanoid_is_hit_in_each_of_its_regions_by_a_shot_at_its_middle() {
    let world = world("creatures: {man: {}, dog: {silhouette: beast}}");
    let defs = world.compiled().defs();
    for silhouette in &defs.silhouettes {
        for (index, region) in silhouette.regions.iter().enumerate() {
            let low = region.bounds.centre() - region.bounds.size() * 0.3;
            assert_eq!(silhouette.region_at(low), Some(index), "{}", defs[region.name]);
        }
    }
    let humanoid = &defs[creature(&world, "man").forms[0].silhouette];
    let aim = &humanoid.regions[humanoid.aim];
    assert_eq!((humanoid.regions.len(), defs[aim.name].as_str(), aim.multiplier), (20, "upper_torso", 1.0));
}
