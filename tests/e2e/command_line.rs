//! What holds for every subcommand.

use crate::support::Sandbox;

#[test]
fn an_unknown_command_is_bad_input() {
    Sandbox::new().run("frobnicate").exits(2).warns("frobnicate");
}

#[test]
fn completions_and_man_pages_are_written() {
    let sandbox = Sandbox::new();
    sandbox.run("manual out").ok();
    assert!(sandbox.read("out/completions/skirmish.bash").contains("--help"));
    assert!(sandbox.read("out/man/skirmish.1").contains("combat AI sandbox"));
}
