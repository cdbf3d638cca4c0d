//! How the built-in brains behave. Most scenarios are the `tests:` of the worlds beside this file, which
//! `skirmish test` also runs.

mod armies;
mod dozing;
mod estimates;
mod explaining;
mod inputs;
mod manners;
mod minds;
mod navigation;
mod options;
mod places;
mod sharing;
mod standards;
mod states;

use std::fs;

use skirmish_lab::questions::{
    Progress,
    test::{Test, report},
};
use skirmish_worlds::{Override, World};

/// Runs a world's tests. The error is their report.
fn verdict(world: &World) -> Result<(), String> {
    let tests = Test::all(world).unwrap();
    assert!(!tests.is_empty(), "{} has no tests", world.origin());
    let verdicts: Vec<_> = tests.iter().map(|test| test.run(&Progress::new()).unwrap()).collect();
    let report = report(&verdicts);
    if report.passed { Ok(()) } else { Err(report.text()) }
}

macro_rules! scenarios {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/brains/", stringify!($name), ".yaml");
            verdict(&World::load(path).unwrap()).unwrap_or_else(|report| panic!("{report}"));
        }
    )*};
}

scenarios!(senses entering targets cooperation disengaging melee shooting);

#[test]
fn each_classic_fault_is_absent_and_its_tests_fail_when_it_is_put_back() {
    let names: Vec<_> = World::bundled().filter(|name| name.starts_with("faults/")).collect();
    assert_eq!(names.len(), 12);
    for name in names {
        let world = World::load(name).unwrap();
        verdict(&world).unwrap_or_else(|report| panic!("{report}"));
        // The comment at the top of each world says how to bring its fault back.
        let recipe = world.text().lines().filter_map(|line| line.strip_prefix("#   --set "));
        let recipe: Vec<Override> = recipe.map(|set| set.parse().unwrap()).collect();
        let fails = |test: &Test| !report(&[test.run(&Progress::new()).unwrap()]).passed;
        let tests = Test::all(&world.with(&recipe).unwrap()).unwrap();
        assert!(tests.iter().any(fails), "{name} passes with its fault put back");
    }
}

#[test]
fn each_recipe_of_the_cookbook_is_short_and_passes_its_tests() {
    let names: Vec<_> = World::bundled().filter(|name| name.starts_with("cookbook/")).collect();
    assert_eq!(names.len(), 8);
    for name in names {
        let world = World::load(name).unwrap();
        assert!(world.text().lines().count() < 40, "{name} is too long for a recipe");
        verdict(&world).unwrap_or_else(|report| panic!("{report}"));
    }
}

#[test]
fn fighter_solves_each_puzzle() {
    let names: Vec<_> = World::bundled().filter(|name| name.starts_with("puzzles/")).collect();
    assert!(names.len() >= 12);
    let failures: Vec<_> =
        names.iter().filter_map(|name| verdict(&World::load(name).unwrap()).err()).collect();
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn fighter_notices_when_what_it_does_achieves_nothing() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/brains/conduct");
    let worlds: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| World::load(file.unwrap().path()).unwrap()).collect();
    assert_eq!(worlds.len(), 18);
    let failures: Vec<_> = worlds.iter().filter_map(|world| verdict(world).err()).collect();
    assert!(failures.is_empty(), "{}", failures.concat());
}
