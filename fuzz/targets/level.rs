//! The keys of a `map:` on the first line, and a level in any format after it.
#![no_main]

use skirmish_worlds::Loader;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (keys, level) = input.split_at(input.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
    let Ok(loader) = Loader::new().file("level", level) else { return };
    let yaml = format!("arena: {{map: {{file: level, {} }}}}", String::from_utf8_lossy(keys).trim());
    match loader.parse("world.yaml", yaml) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(world) => {
            let walls = &world.compiled().defs().arena.obstacles;
            assert!(walls.iter().all(|wall| wall.footprint.extent().iter().all(|corner| corner.is_finite())));
        }
    }
});
