//! The shapes of obstacles, pits, zones and areas.

use skirmish_sim::Vec2;
use skirmish_worlds::World;

use crate::support::*;

fn obstacle(keys: &str) -> String {
    format!("arena:\n  points: {{gate: [20, 10]}}\n  obstacles:\n    - {{{keys}}}")
}

#[test]
fn each_shape_covers_what_it_should() {
    for (keys, inside, outside) in [
        ("at: gate, size: [6, 1], angle: 30", [22.4, 11.4], [22.4, 10.0]),
        ("at: gate, size: [6, 1], angle: -90", [20.0, 12.9], [21.0, 10.0]),
        ("at: gate, radius: 2", [21.4, 11.4], [21.5, 11.5]),
        ("polygon: [[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]]", [3.5, 3.0], [2.0, 2.0]),
        ("polygon: [[0, 0], [0, 4], [0, 4], [4, 0], [0, 0]]", [1.0, 1.0], [2.1, 2.1]),
        ("polygon: [gate, [25, 10], [25, 15]]", [24.0, 11.0], [21.0, 12.0]),
        ("at: gate, angle: 90, polygon: [[0, 0], [4, 0], [4, 1]]", [19.5, 13.5], [23.5, 10.5]),
        ("line: [[1, 1], [9, 1], [9, 9]], radius: 0.5", [0.6, 1.0], [7.0, 3.0]),
    ] {
        let world = world(&obstacle(keys));
        let footprint = &world.compiled().defs().arena.obstacles[0].footprint;
        assert_eq!([inside, outside].map(|at| footprint.contains(Vec2::from(at))), [true, false], "{keys}");
    }
}

#[test]
fn a_shape_that_makes_no_sense_is_refused_at_its_line() {
    let many = format!("radius: 1, line: [{}]", "[1, 1], ".repeat(1001));
    for (keys, message) in [
        (
            "polygon: [[0, 0], [4, 4], [4, 0], [0, 4]]",
            "the side from [0, 0] to [4, 4] meets the side from [4, 0] to [0, 4]",
        ),
        ("polygon: [[0, 0], [2, 2], [4, 4], [4, 0], [2, 2], [0, 4]]", "crosses or touches itself"),
        ("polygon: [[0, 0], [1, 1], [2, 2]]", "crosses or touches itself"),
        ("polygon: [[0, 0], [1, 1], [0, 0]]", "three different corners"),
        ("polygon: []", "three different corners"),
        ("polygon: [[0, 0], [4, 0], [4, 4]], angle: 20", "with `angle`, this needs `at`"),
        ("polygon: [[0, 0], [4, 0], [4, 4]], radius: 1", "`polygon` and `radius` are two shapes"),
        ("polygon: [gaet, [4, 0], [4, 4]]", "did you mean `gate`?"),
        ("at: gate, size: [1, 1], radius: 1", "`size` and `radius` are two shapes"),
        ("at: gate", "needs `size`"),
        ("radius: 1", "needs `at`"),
        ("line: [[0, 0], [4, 0]]", "needs `radius`"),
        ("line: [[4, 0], [4, 0]], radius: 1", "two different points"),
        (&many, "the limit is 1000"),
    ] {
        refused(World::parse(&obstacle(keys)), &[":4:", message]);
    }
}
