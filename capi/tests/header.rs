//! The header that is committed is the one that the source gives.

use std::{env, fs, path::Path};

#[test]
fn the_header_is_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs")).generate().unwrap();
    let (path, mut made) = (folder.join("include/skirmish.h"), Vec::new());
    bindings.write(&mut made);
    if env::var_os("SKIRMISH_WRITE_HEADER").is_some() {
        fs::write(&path, &made).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(String::from_utf8(made).unwrap().lines()), "renew it, as its opening says");
}
