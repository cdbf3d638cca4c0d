//! `skirmish soak`.

use crate::support::Sandbox;

#[test]
fn a_soak_reports_and_saves_a_world_that_runs_but_never_over_a_file() {
    let sandbox = Sandbox::new();
    sandbox.run("soak --runs 4 --seed 9 --jobs 2 --save w.yaml").ok().says("worlds: 4").says("failed: 0");
    sandbox.run("run w.yaml --seed 9").ok().says("Soak 9");
    let saved = sandbox.read("w.yaml");
    sandbox.run("soak --runs 1 --save w.yaml").exits(2).warns("already exists");
    assert_eq!(sandbox.read("w.yaml"), saved);
}
