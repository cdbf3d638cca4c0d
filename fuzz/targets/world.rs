//! A world, then a stat table for it, then overrides one to a line, each after a line of `%%`.
#![no_main]

use skirmish_worlds::{Loader, Override};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let parts: Vec<&str> = text.splitn(3, "\n%%\n").collect();
    let Ok(loader) = Loader::new().file("stats.csv", parts.get(1).unwrap_or(&"")) else { return };
    let overrides = parts.get(2).into_iter().flat_map(|lines| lines.lines()).take(4);
    let loader = loader.set(overrides.filter_map(|line| line.parse::<Override>().ok()));
    // With no other parts the bytes go in as they are, so that the encodings are tried too.
    match loader.parse("world.yaml", if parts.len() == 1 { input } else { parts[0].as_bytes() }) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(world) => {
            world.warnings().iter().for_each(|warning| drop(warning.to_string()));
            let again = Loader::new().resolved(&world.resolved()).expect("a resolved world loads");
            assert_eq!(format!("{:?}", world.compiled().defs()), format!("{:?}", again.compiled().defs()));
        }
    }
});
