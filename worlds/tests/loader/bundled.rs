//! The worlds that ship with the program.

use skirmish_worlds::{Loader, World};

#[test]
fn every_bundled_world_loads_and_its_resolved_form_gives_the_same_definitions() {
    assert!(World::bundled().count() >= 5);
    for name in World::bundled() {
        let world = World::load(name).unwrap_or_else(|error| panic!("{error}"));
        let again = Loader::new().resolved(&world.resolved()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(format!("{:?}", world.stage().defs()), format!("{:?}", again.stage().defs()), "{name}");
        assert_eq!(world.resolved().to_string(), again.resolved().to_string(), "{name}");
    }
}
