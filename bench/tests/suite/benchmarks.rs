//! The benchmarks measure what they say, and `fighter` does well in them.

use skirmish_bench::benchmarks::{ResolutionCost, strength_of_fighter, worth_of_tactics};
use skirmish_worlds::World;

#[test]
fn fighter_beats_its_rivals_and_the_simple_ones_on_every_roster() {
    let report = strength_of_fighter(20).unwrap();
    let rivals = &report.json["rivals"];
    for (standing, each, overall) in
        [(&report.json, 0.7, 0.9), (&rivals["veteran"], 0.7, 0.85), (&rivals["first_fighter"], 0.0, 0.7)]
    {
        for roster in standing["rosters"].as_array().unwrap() {
            for arena in ["among_walls", "in_the_open"] {
                assert!(roster[arena].as_f64().unwrap() >= each, "{}", report.text());
            }
        }
        assert!(standing["overall"].as_f64().unwrap() >= overall, "{}", report.text());
    }
}

#[test]
fn every_tactic_in_the_table_is_a_part_of_fighter() {
    let world = World::parse("brains: {all: {extends: fighter}}").unwrap();
    let brain = world.compiled().playbook().brains.iter().find(|brain| brain.name == "all").unwrap();
    let options = brain.options.iter().map(|option| format!("options.{}", option.name));
    let parts: Vec<_> =
        options.chain(brain.targets.iter().map(|it| format!("targets.{}", it.name))).collect();
    for tactic in worth_of_tactics(1).unwrap().json["tactics"].as_array().unwrap() {
        for part in tactic["off"].as_array().unwrap() {
            assert!(parts.iter().any(|known| part == known), "{part}");
        }
    }
}

#[test]
fn the_resolution_benchmark_resolves_hits_in_both_of_its_cases() {
    assert!((10..200).contains(&ResolutionCost::spread_out().hits));
    assert!(ResolutionCost::in_one_cell().hits > 600);
}
