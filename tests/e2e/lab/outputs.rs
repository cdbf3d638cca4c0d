//! What the lab writes, and what it must not write over.

use super::*;

#[test]
fn no_output_flag_replaces_a_world_a_table_or_a_level() {
    let sandbox = sandbox();
    sandbox.write("coin.yaml", format!("{COIN}tests: [{{runs: 2, expect: {{hits: {{min: 2}}}}}}]"));
    let files = [
        ("other.yaml", BRAWL),
        ("stats.csv", "name,health\nimp,5\n"),
        ("keep.txt", "###\n#.#\n###\n"),
        ("keep.xml", "<?xml version=\"1.0\"?>\n<map/>\n"),
        ("keep.json", "{\"type\":\"map\"}"),
    ];
    let flags = [
        "test coin.yaml --junit",
        "test coin.yaml --html",
        "run coin.yaml --trace",
        "run coin.yaml --rows",
        "run coin.yaml --html",
        "view coin.yaml --screenshot",
        "view coin.yaml --gif",
        "worth brawl.yaml --html",
        "shrink coin.yaml --finding stuck --out",
        "train coin.yaml --vary creatures.dummy.health --maximise seconds --out",
        "soak --runs 1 --save",
    ];
    for (name, text) in files {
        for flag in flags {
            sandbox.write(name, text).run(&format!("{flag} {name}")).exits(2).warns(name);
            assert_eq!(sandbox.read(name), text, "{flag}");
        }
    }
    sandbox.write("patch.html", "time_limit: 2");
    sandbox
        .run("doctor coin.yaml --with patch.html --html patch.html")
        .exits(2)
        .warns("the input patch.html");
}

#[test]
fn an_earlier_output_is_replaced_whatever_its_name() {
    let sandbox = sandbox();
    sandbox.write("coin.yaml", format!("{COIN}tests: [{{runs: 2, expect: {{hits: {{min: 2}}}}}}]"));
    for _ in 0..2 {
        sandbox.run("test coin.yaml --junit results --html page").ok();
        sandbox.run("run coin.yaml --trace trace.json --rows rows.csv").ok();
    }
}

#[test]
fn only_leaves_just_the_figures_asked_for() {
    let json = |options: &str| {
        sandbox().run(&format!("run coin.yaml --runs 5 --json --figure hits {options}")).ok().json()
    };
    let (usual, narrow) = (json(""), json("--only"));
    assert!(usual["wins"].is_object() && usual["figures"]["win_rate.pupil"].is_object());
    assert_eq!(
        narrow,
        serde_json::json!({"runs": 5, "seed": 1, "figures": {"hits": usual["figures"]["hits"]}})
    );
}

/// A walker whose way east ends at the arena's edge, and a post that stands still.
const RUT: &str = "\
time_limit: 10
arena: {size: [32, 16]}
creatures: {post: {brain: idle}}
teams:
  walkers: {spawn: [{creature: post, at: [30, 4.2], script: [{walk: 0}]}]}
  posts: {spawn: [{creature: post, at: [8.2, 12.2]}]}
";

#[test]
fn the_page_maps_where_units_die_stand_and_get_stuck() {
    let sandbox = sandbox();
    let json = sandbox.write("rut.yaml", RUT).run("run rut.yaml --runs 2 --json --html rut.html").ok().json();
    let page = sandbox.read("rut.html");
    // The middle of each square in metres, and its seconds.
    let squares = |caption: &str| -> Vec<[f64; 3]> {
        let figure = page.split_once(caption).unwrap().1.split_once("</figure>").unwrap().0;
        let square = |line: &str| {
            let between = |from, to| line.split_once(from)?.1.split_once(to)?.0.parse::<f64>().ok();
            let [x, y] = [between("x=\"", "\"")? - 2.0, between("y=\"", "\"")? - 8.0]
                .map(|at| at * 32.0 / 756.0 + 0.25);
            Some([x, 16.0 - y, between("<title>", " s a battle")?])
        };
        figure.lines().filter_map(square).collect()
    };
    let is_at = |square: &[f64; 3], [x, y]: [f64; 2]| (square[0] - x).hypot(square[1] - y) < 0.6;
    let (stood, stuck) = (squares("Where units stood"), squares("Where units got stuck"));
    assert!(stood.iter().any(|square| is_at(square, [8.2, 12.2]) && square[2] == 10.0), "{stood:?}");
    assert!(stuck.len() == 1 && is_at(&stuck[0], [31.5, 4.2]), "{stuck:?}");
    assert_near(&json["figures"]["stuck_share"]["value"], stuck[0][2] / 20.0, 1e-3);
    assert!(!page.contains("Where units died"));
    sandbox.run("run coin.yaml --runs 9 --html coin.html").ok();
    assert!(sandbox.read("coin.html").contains("Where units died"));
}

#[test]
fn no_more_health_is_counted_than_was_there_to_lose_or_regain() {
    let figure = |attack: &str, target: &str, name: &str| {
        let user = |y| format!("{{creature: user, at: [10, {y}], script: [{{time: 1, attack: go}}]}}");
        let world = format!(
            "time_limit: 4
statuses: {{venom: {{damage: 2000}}}}
weapons:
  tool: {{attacks: {{go: {{shape: {{circle: {{radius: 2.5}}}}, crit: {{chance: 0, flank_bonus: 0}}, {attack}}}}}}}
  ward: {{attacks: {{raise: {{affects: self, effects: [{{armour: 30, duration: 9}}]}}}}}}
creatures: {{user: {{weapons: [tool]}}, mark: {{brain: idle, weapons: [ward]}}}}
teams:
  a: {{spawn: [{}, {}]}}
  b: {{spawn: [{{creature: mark, at: [10, 10], {target}}}]{}}}
  c: {{spawn: [{{creature: mark, at: [30, 20]}}]}}",
            user(8),
            user(12),
            if attack.contains("allies") { ", allies: [a]" } else { "" }
        );
        let json = Sandbox::new().write("w.yaml", world).run("run w.yaml --json").ok().json();
        number(&json["figures"][name]["value"])
    };
    for name in ["damage.a", "damage_taken.b"] {
        assert_eq!(figure("damage: 1, effects: [{status: venom}]", "", name), 100.0);
        // Each blow alone would be soaked up whole.
        assert_eq!(figure("damage: 25", "script: [{attack: raise}]", name), 20.0);
    }
    assert_eq!(
        figure("affects: allies, effects: [{heal: 50}]", "health_share: 70%", "healing_taken.b"),
        30.0
    );
}
