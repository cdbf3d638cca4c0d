//! The manual stays true: its commands run, its worlds load and its links lead somewhere.
//!
//! Each page gets an empty folder. A `yaml` block must load, and is saved there if its first line is
//! `# NAME.yaml`. In an `sh` block, the lines that start with one of `PROGRAMS` are run, in order.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use rayon::prelude::*;
use skirmish_worlds::World;

use crate::support::{Ran, Sandbox, repository};

const PROGRAMS: [&str; 3] = ["skirmish", "jq", "zstdcat"];

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([repository("README.md")])
        .collect()
}

/// A page's fenced blocks with their languages, and its prose.
fn split(page: &str) -> (Vec<(&str, String)>, String) {
    let (mut blocks, mut prose) = (Vec::new(), String::new());
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        let Some(language) = line.trim_start().strip_prefix("```") else {
            prose.extend([line, "\n"]);
            continue;
        };
        let indent = line.len() - line.trim_start().len();
        let inside = lines.by_ref().take_while(|line| line.trim() != "```");
        blocks.push((language, inside.flat_map(|line| [line.get(indent..).unwrap_or(""), "\n"]).collect()));
    }
    (blocks, prose)
}

fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// Follows a page, and returns how many commands it ran and worlds it loaded.
fn follow(page: &Path) -> usize {
    let sandbox = Sandbox::new();
    let binaries = Path::new(env!("CARGO_BIN_EXE_skirmish")).parent().unwrap().to_owned();
    let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&env::var("PATH").unwrap())));
    let programs =
        if PROGRAMS[1..].iter().copied().all(is_installed) { &PROGRAMS[..] } else { &PROGRAMS[..1] };
    let mut done = 0;
    for (language, block) in split(&fs::read_to_string(page).unwrap()).0 {
        if language == "yaml" {
            let title = block.lines().next().and_then(|line| line.strip_prefix("# "));
            let name =
                title.filter(|name| name.ends_with(".yaml") && !name.contains(' ')).unwrap_or("block.yaml");
            if let Err(error) = World::load(sandbox.write(name, &block).path(name)) {
                panic!("a world in {} does not load:\n{block}\n{error}", page.display());
            }
            done += 1;
        } else if language == "sh" {
            let block = block.replace("\\\n", " ");
            let runnable =
                |line: &&str| line.split_once(' ').is_some_and(|(first, _)| programs.contains(&first));
            for line in block.lines().filter(runnable) {
                let mut shell = Command::new("bash");
                shell.args(["-o", "pipefail", "-c", line]).current_dir(sandbox.path("")).stdin(Stdio::null());
                shell.env("PATH", path.as_ref().unwrap()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
                Ran::of(&mut shell).ok();
                done += 1;
            }
        }
    }
    done
}

#[test]
#[cfg(unix)]
fn the_commands_run_and_the_worlds_load() {
    assert!(pages().par_iter().map(|page| follow(page)).sum::<usize>() > 0);
}

#[test]
fn the_duckdb_queries_run_and_find_something() {
    if !is_installed("duckdb") {
        return eprintln!("skipped: DuckDB is not installed");
    }
    let (sandbox, page) = (Sandbox::new(), fs::read_to_string(repository("docs/traces.md")).unwrap());
    sandbox.run("run ambush --set time_limit=6 --trace ambush.jsonl.zst").ok();
    let script: String =
        split(&page).0.into_iter().filter(|block| block.0 == "sql").map(|block| block.1).collect();
    let mut duckdb = Command::new("duckdb");
    let ran = Ran::of(duckdb.args(["-bail", "-json", "-c", &script]).current_dir(sandbox.path(""))).ok();
    let answers = serde_json::Deserializer::from_str(&ran.stdout).into_iter::<Vec<serde_json::Value>>();
    let rows: Vec<_> = answers.map(|rows| rows.unwrap().len()).collect();
    assert!(rows.len() == script.matches("\nSELECT").count() && !rows.contains(&0), "{rows:?}");
}

#[test]
fn the_manual_and_the_workflows_use_one_version_of_each_action() {
    let workflows = fs::read_dir(repository(".github/workflows")).unwrap().map(|entry| entry.unwrap().path());
    let text: String =
        pages().into_iter().chain(workflows).map(|path| fs::read_to_string(path).unwrap()).collect();
    let used: Vec<_> =
        text.lines().filter_map(|line| line.split_once("uses: actions/")?.1.split_once("@v")).collect();
    // Those before these run on Node.js 20, which GitHub has deprecated.
    let oldest = [("checkout", 5), ("upload-artifact", 6), ("download-artifact", 7)];
    for (action, oldest) in oldest {
        let mut versions: Vec<u32> =
            used.iter().filter(|it| it.0 == action).map(|it| it.1.parse().unwrap()).collect();
        versions.dedup();
        assert!(versions.len() == 1 && versions[0] >= oldest, "{action}: {versions:?}");
    }
}

#[test]
fn the_links_lead_to_files_and_headings_that_exist() {
    let anchors = |page: &Path| -> Vec<String> {
        let prose = split(&fs::read_to_string(page).unwrap()).1;
        let anchor = |heading: &str| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
        };
        prose.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
    };
    let mut broken = Vec::new();
    for page in pages() {
        let prose = split(&fs::read_to_string(&page).unwrap()).1;
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists()
                || !(anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_trace_page_lists_every_event_with_its_fields() {
    let page = fs::read_to_string(repository("docs/traces.md")).unwrap();
    for (event, fields) in skirmish_trace::EVENT_TYPES {
        let row = format!("| `{event}` | `{}` |", fields.join("`, `"));
        assert!(page.contains(&row), "missing: {row}");
    }
}
