//! Past a limit comes a refusal that names it; up to it, a world loads.

use skirmish_worlds::{Loader, Problem, World};

use crate::support::*;

#[test]
fn nesting_aliases_and_inheritance_cannot_grow_without_bound() {
    for depth in [100, 100_000] {
        refused(
            World::parse(&format!("name: {}{}", "[".repeat(depth), "]".repeat(depth))),
            &["nested more than 64"],
        );
    }
    let deep_by_alias: String = (1..99).map(|n| format!("x-{n}: &a{n} [*a{}]\n", n - 1)).collect();
    refused(World::parse(&format!("x-0: &a0 1\n{deep_by_alias}")), &["nested more than 64"]);
    let doubling: String = (1..40).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    refused(World::parse(&format!("x-0: &a0 1\n{doubling}")), &["aliases expanded"]);
    let growing = |n| format!("c{n}: {{extends: c{}, resistances: {{r{n}: 0.5}}}}", n - 1);
    let [_, children_first] = in_both_orders("c0: {}", (1..20_000).map(growing));
    refused(World::parse(&children_first), &["the world has over 4000000 values"]);
}

/// The creatures with parents first, and with children first.
fn in_both_orders(first: &str, rest: impl Iterator<Item = String>) -> [String; 2] {
    let parents_first: Vec<_> = [first.to_string()].into_iter().chain(rest).collect();
    let children_first = parents_first.iter().rev().cloned().collect();
    [parents_first, children_first].map(|lines| format!("creatures:\n  {}", lines.join("\n  ")))
}

#[test]
fn extends_goes_to_any_depth_in_either_order() {
    for depth in [40, 10_000] {
        let heirs = || (1..=depth).map(|n| format!("c{n}: {{extends: c{}}}", n - 1));
        for yaml in in_both_orders("c0: {health: 7}", heirs()) {
            assert_eq!(creature(&world(&yaml), &format!("c{depth}")).health, 7.0);
        }
        for yaml in in_both_orders(&format!("c0: {{extends: c{depth}}}"), heirs()) {
            refused(World::parse(&yaml), &["a cycle of `extends`", "→ … →"]);
        }
    }
}

#[test]
fn includes_go_only_so_deep() {
    let with_next =
        |loader: Loader, n: usize| loader.file(&format!("{n}.yaml"), format!("include: {}.yaml", n + 1));
    let loader = (1..30).try_fold(Loader::new(), with_next).unwrap();
    refused(loader.parse("0.yaml", "include: 1.yaml"), &["more than 16 files deep"]);
}

#[test]
fn a_million_units_load_and_one_more_does_not() {
    let armies =
        |red: u32| Loader::new().set(set(&[&format!("teams.red.spawn.0.count={red}")])).load("armies");
    assert_eq!(loaded(armies(995_000)).compiled().defs().unit_count(), 1_000_000);
    refused(armies(995_001), &["1000001 units"]);
}

#[test]
fn sizes_that_would_exhaust_memory_are_refused() {
    refused(Loader::new().parse("big.yaml", vec![b' '; (32 << 20) + 1]), &["32 MiB"]);
    refused(World::parse("weapons: {w: {attacks: {a: {shot: {rounds: 1001}}}}}"), &["from 1 to 1000"]);
    let map = "type octile\nheight 99999\nwidth 99999\nmap\n";
    refused(with_files("arena: {map: m.map}", &[("m.map", map)]), &["99999 by 99999"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let error = World::parse(&(0..5000).map(|n| format!("key{n}: 1\n")).collect::<String>()).unwrap_err();
    assert_eq!(
        (error.problems().len(), error.problems()[100].message.as_str()),
        (101, "stopped after 100 errors")
    );
    assert_eq!(Problem::count(error.problems()), 100);
}

#[test]
fn the_reference_gives_the_limits_that_are_enforced() {
    let named = |count: usize, body: &str| (0..count).map(|n| format!("n{n}: {body}, ")).collect::<String>();
    let cases = [
        ("Options in a brain", 250, "brains: {b: {options: {ALL}}}", "{action: wait}"),
        ("Attacks of a weapon", 64, "weapons: {w: {attacks: {ALL}}}", "{shot: {}}"),
        ("Forms of a creature", 8, "creatures: {c: {forms: {ALL}}}", "{}"),
        (
            "Plates on a creature",
            32,
            "creatures: {c: {plates: {ALL}}}",
            "{regions: upper_torso, protection: 1}",
        ),
        ("Regions in a silhouette", 64, "silhouettes: {s: {ALL}}", "{at: [0, 1], size: [1, 1]}"),
    ];
    let page = skirmish_worlds::reference();
    for (what, most, yaml, body) in cases {
        assert!(page.contains(&format!("| {what} | {most} |")), "{what}");
        world(&yaml.replace("ALL", &named(most, body)));
        refused(
            World::parse(&yaml.replace("ALL", &named(most + 1, body))),
            &[&format!("the limit is {most}")],
        );
    }
}
