//! A build without the default features fights battles, and says which feature anything else needs.
//! `scripts/test small` runs this; in the full build there is nothing to test.

#![cfg(not(any(feature = "files", feature = "zstd")))]

use std::path::Path;

use skirmish_battle::Battle;
use skirmish_trace::{Reader, Writer};
use skirmish_worlds::{Loader, World};

#[track_caller]
fn assert_needs<T>(feature: &str, result: Result<T, impl ToString>) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(&format!("this build lacks the `{feature}` feature")), "{message}");
}

#[test]
fn a_bundled_battle_is_fought_to_its_end() {
    let mut battle = Battle::new(&World::load("marines").unwrap(), 1);
    battle.finish();
    assert!(battle.sim().bodies().iter().any(|body| body.health == 0.0));
}

#[test]
fn the_disk_needs_files() {
    let trace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("small.jsonl");
    assert_needs("files", World::load("../worlds/marines.yaml"));
    assert_needs("files", Writer::create(&trace));
    assert_needs("files", Reader::open(&trace));
}

#[test]
fn a_compressed_trace_needs_zstd() {
    let path = Path::new("battle.jsonl.zst");
    assert_needs("zstd", Writer::new(Vec::new(), path));
    assert_needs(
        "zstd",
        Reader::new(&include_bytes!("../../tests/fixtures/trace-1/shapes.jsonl.zst")[..], path),
    );
}

#[test]
fn a_compressed_tiled_layer_needs_zstd() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <layer name="Walls" width="1" height="1"><data encoding="base64" compression="zstd">KLUv/Q==</data></layer>
    </map>"#;
    let loader = Loader::new().file("keep.tmx", map).unwrap();
    assert_needs("zstd", loader.parse("keep.yaml", "arena: {map: {file: keep.tmx, layer: Walls}}"));
}
