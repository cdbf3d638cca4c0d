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

/// The first script under a heading of the manual.
#[cfg(unix)]
fn recipe(heading: &str) -> String {
    let manual = std::fs::read_to_string(crate::support::repository("docs/machines.md")).unwrap();
    let section = manual.split_once(heading).unwrap().1;
    section.split_once("```bash\n").unwrap().1.split_once("```").unwrap().0.into()
}

#[cfg(unix)]
fn run_script(sandbox: &Sandbox, script: &str) -> crate::support::Ran {
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_skirmish")).parent().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", script]).current_dir(sandbox.path("")).env("HOME", sandbox.path(""));
    shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    crate::support::Ran::of(&mut shell)
}

#[cfg(unix)]
#[test]
fn the_manuals_gnu_parallel_recipe_works() {
    if std::process::Command::new("parallel").arg("--version").output().is_err() {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let sandbox = Sandbox::new();
    let merged = run_script(&sandbox, &recipe("## GNU parallel")).ok().stdout;
    assert_eq!(merged, sandbox.run("run marines --runs 1000").stdout);
}

#[test]
fn a_shard_that_powershell_saved_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("coin.yaml", COIN.replace("pupil", "élève"));
    let text = sandbox.run("run coin.yaml --runs 4 --shard 1/1").ok().stdout.replace('\n', "\r\n");
    assert!(text.is_ascii());
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, format!("\u{feff}{text}").into_bytes()] {
        let merged = sandbox.write("1.json", bytes).run("merge 1.json").ok().stdout;
        assert_eq!(merged, sandbox.run("run coin.yaml --runs 4").stdout);
    }
}

/// Runs each job at once. As the real one does where there are several clusters, it names the cluster after the id.
#[cfg(unix)]
const SBATCH: &str = r#"
sbatch() {
    tasks=1
    while [ "$1" != --wrap ]; do
        case $1 in
            --parsable) echo '4711;north' ;;
            --array=1-*) tasks=${1#*1-} ;;
            --cpus-per-task=* | --dependency=afterok:4711) ;;
            *) echo "sbatch: invalid $1" >&2; return 1 ;;
        esac
        shift
    done
    for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task sh -ec "$2" >"slurm-$task.out"; done
}
"#;

#[cfg(unix)]
#[test]
fn the_manuals_slurm_recipe_takes_the_id_out_of_what_sbatch_prints() {
    let recipe = recipe("## A Slurm array").replace("20000", "32");
    let sandbox = Sandbox::new();
    run_script(sandbox.write("bestiary.yaml", BRAWL), &format!("{SBATCH}{recipe}")).ok();
    assert_eq!(sandbox.read("slurm-1.out"), sandbox.run("matrix bestiary.yaml --runs 32").stdout);
}
