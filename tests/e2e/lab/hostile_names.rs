//! A user's names stay text in every format.

use super::*;

const NAME: &str = "<b>=1+1";

fn hostile() -> Sandbox {
    let sandbox = Sandbox::new();
    let world = BRAWL
        .replace("thug", &format!("\"{NAME}\""))
        .replace("red:", "\"=2+2\":")
        .replace("Brawl", "</title><b>");
    let tests =
        format!("tests: [{{name: '\"{NAME}&', runs: 4, expect: {{kills: {{\"{NAME}\": {{min: 9}}}}}}}}]");
    sandbox.write("w.yaml", world + &tests);
    sandbox
}

#[test]
fn in_html() {
    let sandbox = hostile();
    let health = format!("creatures.{NAME}.health");
    for command in [
        "run w.yaml --runs 4".to_owned(),
        "test w.yaml".into(),
        "doctor w.yaml --runs 4 --set brains.simple.options.flee.weight=0.001".into(),
        "matrix w.yaml --runs 4".into(),
        "worth w.yaml --runs 2 --count 1 --most 2".into(),
        "shrink w.yaml --finding unused_option --runs 1".into(),
        format!("why w.yaml --creature {NAME} --attack bash --runs 1"),
        "compare w.yaml --set creatures.brute.health=9 --runs 4".into(),
        format!("why w.yaml --creature {NAME} --action flee --runs 2"),
        format!("sweep w.yaml --vary {health}=10..90:2 --runs 4"),
        format!(
            "train w.yaml --vary {health}=10..90 --minimise hits.{NAME} --runs 2 --generations 1 --confirm 2"
        ),
        format!("tune w.yaml --vary {health}=10..90 --target seconds=1 --runs 2"),
    ] {
        sandbox.write("page.html", "").run(&format!("{command} --html page.html"));
        let page = sandbox.read("page.html");
        assert!(page.contains("&lt;b&gt;=1+1") && !page.contains("<b>"), "{command}");
        assert!(
            !["<script", "src=", "href=", "url(", "NaN"].iter().any(|outside| page.contains(outside)),
            "{command}"
        );
    }
}

#[test]
fn in_xml() {
    let sandbox = hostile();
    sandbox.run("test w.yaml --junit out.xml").exits(1);
    let xml = sandbox.read("out.xml");
    assert!(xml.contains("name=\"&quot;&lt;b&gt;=1+1&amp;\"") && !xml.contains("<b>"), "{xml}");
}

#[test]
fn in_csv() {
    let sandbox = hostile();
    sandbox.run("run w.yaml --runs 10 --rows out.csv").ok();
    let csv = sandbox.read("out.csv");
    assert!(csv.contains(",kills.<b>=1+1,") && csv.contains(",win,'=2+2,"), "{csv}");
    assert!(
        !csv.split([',', '\n']).any(|cell| cell.trim_start_matches('"').starts_with(['=', '+', '-', '@']))
    );
}

#[test]
fn on_a_terminal() {
    let sandbox = Sandbox::new();
    let name = r#""a\e[31m\u009b\nforged""#;
    let world = BRAWL.replace("Brawl", name)
        + &format!("tests: [{{name: {name}, runs: 2, expect: {{hits: {{max: 0}}}}}}]");
    sandbox.write("w.yaml", world);
    for command in [
        "run w.yaml --trace t.jsonl",
        "replay t.jsonl",
        "replay t.jsonl --json",
        "test w.yaml",
        "check w.yaml --print",
        "tune w.yaml --vary time_limit=1..2 --test x",
    ] {
        let ran = sandbox.run(command);
        let shown = ran.stdout + &ran.stderr;
        assert!(shown.contains("forged") && !shown.contains(['\u{1b}', '\u{9b}']), "{command}: {shown:?}");
        assert!(!shown.contains("\nforged"), "{command}: {shown:?}");
    }
    assert_eq!(sandbox.run("replay t.jsonl --json").json()["world"], "a\u{1b}[31m\u{9b}\nforged");
}

#[cfg(unix)]
#[test]
fn in_a_command_to_paste() {
    for name in ["-boss", "lvl=2", "lvl = 2", "a  = b =c", "it's $1"] {
        let sandbox = Sandbox::new();
        let world = BRAWL.replace("thug", &format!("\"{name}\"")).replace(": 30\n", ": 8\n");
        let creature = format!("--creature={name}");
        let why = ["why", "--action=flee", "--runs=2", "--json", &creature, "--", "-w.yaml"];
        let json = sandbox.write("-w.yaml", world).run_args(&why).ok().json();
        let view = &json["smallest_change"]["example"]["view"];
        assert!(
            view.as_str().unwrap().contains("--set") && view.as_str().unwrap().contains("--select"),
            "{view}"
        );
        paste(&sandbox, view, "--size 200x200 --screenshot shot.png").ok();
    }
}
