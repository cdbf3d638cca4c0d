//! The keys of `arena:`.

use skirmish_sim::defs::Arena;

use super::*;

/// A piece of ground of any shape.
fn shaped(noun: &'static str, more: Vec<Key>) -> Kind {
    let shape = vec![
        key(
            "at",
            spot(),
            "The centre of a box or a disc. The points of a polygon or a line are measured from it.",
        ),
        key("size", pair(SOME_METRES), "Makes it a box, of this extent along x and y."),
        key("radius", SOME_METRES, "Makes it a disc. For a line, half of its thickness."),
        key("polygon", list(spot()), "Makes it a polygon with these corners, in order. It may be concave."),
        key("line", list(spot()), "Makes it a line through these points, with round ends."),
        key("angle", BEARING, "Turns it counter-clockwise about `at`.").derived("0"),
    ];
    record(noun, [shape, more].concat())
}

pub fn arena() -> Kind {
    let size = Arena::default().size;
    let obstacle = vec![
        key("height", METRES, "Sight, sweeps and rays pass over it. Any height blocks walking.")
            .derived("no top"),
        key("protection", POINTS, "What a round's penetration is measured against.")
            .derived("stops everything"),
        key("durability", SOME_POINTS, "The wear that turns it to rubble.").derived("never breaks"),
    ];
    let door = vec![
        key(
            "opens",
            encounter::condition(),
            "It starts closed, and opens each time that this comes to hold.",
        ),
        key(
            "closes",
            encounter::condition(),
            "It closes each time that this comes to hold, once nobody is in it. With no `opens`, it starts open.",
        ),
        key("health", SOME_POINTS, "The damage that breaks it open for good.").derived("it can't be broken"),
    ];
    let level = key("level", CONCEALMENT, "How thick it is.").or_text("moderate");
    let loot = vec![
        key("weapon", Kind::Ref(Section::Weapons), "Which weapon.").required(),
        key("at", spot(), "Where it lies.").required(),
    ];
    record(
        "arena",
        vec![
            key(
                "size",
                pair(number(Unit::Metres, 1.0, limits::ARENA_METRES as f64)),
                "Its extent along x and y.",
            )
            .or_pair(size.x.into(), size.y.into()),
            key(
                "map",
                Kind::Either(vec![Kind::Text, map()]),
                "A level file that gives the size, walls and points.",
            ),
            key(
                "obstacles",
                list(shaped("obstacle", obstacle)),
                "Walls and cover. A level's other walls are added here.",
            ),
            key(
                "walls",
                list(Kind::Tuple(4, Box::new(COORDINATE))),
                "Plain walls by their corners, `[x0, y0, x1, y1]`. A level's plain walls are added here.",
            ),
            key("points", named(pair(COORDINATE)), "Named places, for use wherever a place is wanted."),
            key(
                "areas",
                named(shaped("area", vec![])),
                "Named ground, for brains, duties and conditions to refer to.",
            ),
            key("routes", named(list(spot())), "Named loops of places, for patrols."),
            key("doors", named(shaped("door", door)), "Walls that open, close or break."),
            key(
                "pits",
                list(shaped("pit", vec![])),
                "Nobody walks into one, and a unit pushed over one dies.",
            ),
            key("concealment", list(shaped("zone", vec![level])), "Fog, foliage or darkness."),
            key("loot", list(record("loot", loot)), "Weapons on the ground at the start."),
        ],
    )
}

fn map() -> Kind {
    Record {
        one_of: &["file", "grid"],
        ..keys(
            "map",
            vec![
                key("file", Kind::Text, "An ASCII grid, or a Tiled, LDtk or Moving AI file."),
                key("grid", Kind::Text, "An ASCII grid written in place."),
                key("cell", number(Unit::Metres, 0.05, 1000.0), "The width of a cell.").or(1),
                key("level", Kind::Text, "Which level of an LDtk project.").derived("the only one"),
                key(
                    "layer",
                    list(Kind::Text),
                    "The layers that are solid: Tiled's tile or object layers, or LDtk's IntGrid layers.",
                ),
                key(
                    "solid",
                    list(Kind::Text),
                    "What is solid: characters; Tiled's tile ids, classes, names or properties; or IntGrid values or groups.",
                )
                .derived("`#`, or all of `layer`"),
                key("open", list(Kind::Text), "Those that are not solid."),
                key("shapes", Kind::Flag, "Gives a Tiled tile the collision shapes that are drawn on it."),
                key("height", Kind::Text, "The Tiled property that holds a wall's height, in metres."),
                key("protection", Kind::Text, "The Tiled property that holds its protection."),
                key("durability", Kind::Text, "The Tiled property that holds its durability."),
            ],
        )
    }
    .into()
}
