//! The keys of `arena:`.

use skirmish_sim::defs::Arena;

use super::*;

/// `[x, y]`, or the name of one of the arena's points.
pub fn spot() -> Kind {
    Kind::Either(vec![pair(COORDINATE), Kind::Name])
}

fn extent() -> Vec<Key> {
    vec![
        key("at", spot(), "Its centre.").required(),
        key("size", pair(SOME_METRES), "Its extent along x and y.").required(),
    ]
}

fn boxed(noun: &'static str, more: Vec<Key>) -> Kind {
    list(record(noun, [extent(), more].concat()))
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
            key("obstacles", boxed("obstacle", obstacle), "Walls and cover."),
            key(
                "walls",
                list(Kind::Tuple(4, Box::new(COORDINATE))),
                "Plain walls by their corners, `[x0, y0, x1, y1]`. A level's walls are added here.",
            ),
            key("points", named(pair(COORDINATE)), "Named places, for use wherever a place is wanted."),
            key("areas", named(record("area", extent())), "Named ground, for brains to refer to."),
            key("pits", boxed("pit", vec![]), "Nobody walks into one, and a unit pushed over one dies."),
            key("concealment", boxed("zone", vec![level]), "Fog, foliage or darkness."),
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
                    "The characters, Tiled tile ids or IntGrid values that are solid.",
                )
                .derived("`#`, or all of `layer`"),
                key("open", list(Kind::Text), "Those that are not solid."),
            ],
        )
    }
    .into()
}
