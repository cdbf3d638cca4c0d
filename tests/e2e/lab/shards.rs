use super::*;

fn shard(sandbox: &Sandbox, job: &str, part: &str, file: &str) {
    sandbox.write(file, sandbox.run(&format!("{job} --shard {part}")).ok().stdout);
}

#[test]
fn merged_shards_are_exactly_the_unsharded_result() {
    let sandbox = sandbox();
    for job in [
        "run brawl.yaml --seed 9 --runs 20",
        "run coin.yaml --runs 2",
        "compare brawl.yaml --set brains.simple.options.flee.weight=2 --runs 10",
        "doctor brawl.yaml --runs 10",
        "sweep coin.yaml --vary creatures.dummy.health=15,25 --runs 20",
        "sweep coin.yaml --runs 20",
        "matrix brawl.yaml --runs 10",
    ] {
        (1..=3).for_each(|part| shard(&sandbox, job, &format!("{part}/3"), &format!("{part}.json")));
        for format in ["", "--json"] {
            let whole = sandbox.run(&format!("{job} {format} --html whole.html"));
            let merged = sandbox.run(&format!("merge 3.json 1.json 2.json {format} --html merged.html"));
            assert_eq!(
                (merged.code, merged.stdout, merged.stderr),
                (whole.code, whole.stdout, whole.stderr),
                "{job}"
            );
            assert!(sandbox.read("merged.html") == sandbox.read("whole.html"), "{job}");
        }
    }
}

#[test]
fn missing_repeated_mismatched_and_damaged_shards_are_refused() {
    let sandbox = sandbox();
    shard(&sandbox, "run coin.yaml --runs 10", "1/2", "a.json");
    sandbox.run("merge a.json").exits(2).warns("missing 1 of 2 shards: 2/2");
    sandbox.run("merge a.json a.json").exits(2).warns("1/2 is repeated");
    for (job, part, reason) in [
        ("run coin.yaml --runs 10", "2/3", "split into 2"),
        ("run coin.yaml --runs 10 --seed 2", "2/2", "seeds 2 to 11"),
        ("run coin.yaml --runs 10 --set creatures.dummy.health=26", "2/2", "worlds"),
        ("run coin.yaml --runs 10 --figure hits", "2/2", "options differ"),
        ("doctor coin.yaml --runs 10", "2/2", "different commands"),
    ] {
        shard(&sandbox, job, part, "b.json");
        sandbox.run("merge a.json b.json").exits(2).warns(reason);
    }
    shard(&sandbox, "run coin.yaml --runs 10", "2/2", "b.json");
    let sound = sandbox.read("b.json");
    for (text, reason) in [
        (sound.replace("\"runs\":5", "\"runs\":6"), "has changed"),
        (sound.replace("\"rules\":", "\"rules\":9"), "was made by"),
        (sound[..sound.len() / 2].to_owned(), "not a whole shard"),
    ] {
        sandbox.write("b.json", text).run("merge a.json b.json").exits(2).warns("b.json").warns(reason);
    }
    sandbox.run("run coin.yaml --shard 3/2").exits(2).warns("K from 1 to N");
}

#[cfg(unix)]
#[test]
fn the_manuals_gnu_parallel_recipe_works() {
    use std::{path::Path, process::Command};

    use crate::support::{Ran, repository};

    if Command::new("parallel").arg("--version").output().is_err() {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let manual = std::fs::read_to_string(repository("docs/machines.md")).unwrap();
    let recipe = manual.split_once("```bash\n").unwrap().1.split_once("```").unwrap().0;
    let (sandbox, programs) = (Sandbox::new(), Path::new(env!("CARGO_BIN_EXE_skirmish")).parent().unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", recipe]).current_dir(sandbox.path("")).env("HOME", sandbox.path(""));
    shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    assert_eq!(Ran::of(&mut shell).ok().stdout, sandbox.run("run marines --runs 1000").stdout);
}
