//! What Tiled draws: objects, tilesets, templates, collision shapes and properties. A cell is 10 pixels and a metre.

use serde_json::json;
use skirmish_sim::Vec2;
use skirmish_worlds::{Error, Loader, World};

use crate::support::*;

fn tmx(inside: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"10\" height=\"10\" tilewidth=\"10\" tileheight=\"10\">\n{inside}</map>"
    )
}

fn objects(list: &str) -> String {
    format!("<objectgroup name=\"Things\">{list}</objectgroup>")
}

/// The top row of the map.
fn row(gids: &[u32]) -> String {
    let cells: Vec<_> = gids.iter().map(u32::to_string).collect();
    format!(
        r#"<layer name="Tiles" width="{}" height="1"><data encoding="csv">{}</data></layer>"#,
        gids.len(),
        cells.join(",")
    )
}

fn level(keys: &str, map: &str, beside: &[(&str, &str)]) -> Result<World, Error> {
    with_files(
        &format!("arena: {{map: {{file: maps/level, {keys}}}}}"),
        &[&[("maps/level", map)], beside].concat(),
    )
}

/// Whether each of these pixels is solid, as `#` and `.`.
fn probe(world: &World, pixels: &[[f32; 2]]) -> String {
    let arena = &world.compiled().defs().arena;
    let is_solid = |[x, y]: [f32; 2]| {
        arena
            .obstacles
            .iter()
            .any(|wall| wall.footprint.contains(Vec2::new(x / 10.0, arena.size.y - y / 10.0)))
    };
    pixels.iter().map(|&at| if is_solid(at) { '#' } else { '.' }).collect()
}

fn top_row(world: &World, cells: u8) -> String {
    probe(world, &(0..cells).map(|x| [10.0 * f32::from(x) + 5.0, 5.0]).collect::<Vec<_>>())
}

fn warnings(world: &World) -> String {
    world.warnings().iter().map(ToString::to_string).filter(|text| !text.contains("has no units")).collect()
}

#[test]
fn each_object_has_its_true_outline() {
    for (object, just_inside, just_outside) in [
        (r#"x="20" y="10" width="40" height="10" rotation="45">"#, [34.0, 24.2], [34.2, 24.0]),
        (r#"x="10" y="20" width="40" height="20"><ellipse/>"#, [44.0, 37.0], [44.3, 37.2]),
        (r#"x="10" y="20" width="40" height="40" rotation="90"><ellipse/>"#, [9.9, 40.0], [4.3, 54.3]),
        (r#"x="10" y="20" width="80" height="40"><capsule/>"#, [84.0, 26.0], [84.3, 25.7]),
        (r#"x="10" y="10" width="20" height="60"><capsule/>"#, [29.9, 21.0], [27.2, 12.8]),
        (r#"x="10" y="10"><polygon points="0,0 40,0 40,40 20,10 0,40"/>"#, [30.0, 19.8], [30.0, 20.2]),
        (r#"x="10" y="10"><polyline points="0,0 40,40 80,0"/>"#, [30.0, 31.7], [30.0, 31.9]),
        (r#"x="10" y="10" width="40" height="0">"#, [30.0, 11.2], [30.0, 11.3]),
    ] {
        let world =
            loaded(level("layer: Things", &tmx(&objects(&format!("<object {object}</object>"))), &[]));
        assert_eq!(probe(&world, &[just_inside, just_outside]), "#.", "{object}");
        assert_eq!((world.compiled().defs().arena.obstacles.len(), warnings(&world)), (1, String::new()));
        assert_eq!(battle(&loaded(Loader::new().resolved(&world.resolved()))), battle(&world));
        assert!(world.numbers().iter().all(|number| !number.path.starts_with("arena.obstacles")));
    }
}

#[test]
fn a_text_is_no_wall_and_a_polygon_that_crosses_itself_is_filled_as_drawn() {
    let drawn = r#"<object name="note" x="60" y="60" width="20" height="20"><text>Mind the gap</text></object>
<object x="10" y="10"><polygon points="0,0 40,40 40,0 0,40"/></object>"#;
    let world = loaded(level("layer: Things", &tmx(&objects(drawn)), &[]));
    assert_eq!(
        probe(&world, &[[12.0, 20.0], [48.0, 40.0], [30.0, 25.0], [30.0, 35.0], [70.0, 70.0]]),
        "##..."
    );
    assert_eq!(world.get("arena.points.note").unwrap(), json!([7, 3]));
    assert!(
        warnings(&world).contains("maps/level:3:1") && warnings(&world).contains("crosses"),
        "{}",
        warnings(&world)
    );
}

#[test]
fn a_polygon_of_very_many_corners_is_cut_up_and_one_of_absurd_size_is_refused() {
    let corner = |step: u16| (f32::from(step) / 1500.0 * std::f32::consts::TAU).sin_cos();
    let points: String = (0..1500).map(corner).map(|(y, x)| format!("{},{} ", 40.0 * x, 40.0 * y)).collect();
    let drawn = |points: &str| {
        tmx(&objects(&format!(r#"<object x="50" y="50"><polygon points="{points}"/></object>"#)))
    };
    let world = loaded(level("layer: Things", &drawn(&points), &[]));
    assert_eq!(
        (probe(&world, &[[78.0, 78.0], [78.6, 78.6]]), warnings(&world)),
        ("#.".into(), String::new())
    );
    for points in ["0,0 1e30,0 0,9", "0,0 NaN,0 0,9 9,9"] {
        refused(level("layer: Things", &drawn(points), &[]), &["maps/level:2", "too far"]);
    }
}

const TILES: &str = r#"<tileset name="props" tilewidth="10" tileheight="10">
<tile id="0" type="Rock"><properties><property name="tall" type="float" value="1.5"/></properties></tile>
<tile id="1"><properties><property name="collides" type="bool" value="true"/><property name="hp" value="4"/></properties></tile>
<tile id="2"><properties><property name="collides" type="bool" value="false"/><property name="kind" value="Fence"/></properties></tile>
<tile id="3"><objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile>
</tileset>"#;
const TILESET: &str = r#"<tileset firstgid="1" source="../art/tiles.tsx"/>"#;

fn tiles_in_json() -> String {
    let property = |name: &str, value| json!({"name": name, "value": value});
    let tiles = json!([
        {"id": 0, "type": "Rock", "properties": [property("tall", json!(1.5))]},
        {"id": 1, "properties": [property("collides", json!(true)), property("hp", json!(4))]},
        {"id": 2, "properties": [property("collides", json!(false)), property("kind", json!("Fence"))]},
        {"id": 3, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 4, "height": 2}]}},
    ]);
    json!({"name": "props", "tilewidth": 10, "tileheight": 10, "tiles": tiles}).to_string()
}

#[test]
fn tiles_are_solid_by_class_or_property_wherever_their_tileset_is_kept() {
    let embedded = TILES.replace("<tileset", "<tileset firstgid=\"1\"");
    for (tileset, file) in [(TILESET, TILES), (TILESET, &tiles_in_json()), (&embedded, "")] {
        let map = tmx(&format!("{tileset}{}", row(&[1, 2, 3, 4, 5])));
        for (keys, expected) in [
            ("solid: rock", "#...."),
            ("solid: collides", ".#..."),
            ("solid: [kind=fence, 'props:4']", "..#.#"),
            ("layer: Tiles, open: [Rock, collides=false]", ".#.##"),
        ] {
            let world = loaded(level(keys, &map, &[("art/tiles.tsx", file)]));
            assert_eq!((&*top_row(&world, 5), &*warnings(&world)), (expected, ""), "{keys}");
        }
        refused(level("solid: colides", &map, &[("art/tiles.tsx", file)]), &["did you mean `collides`?"]);
    }
}

#[test]
fn tiles_are_solid_by_the_properties_of_old_json_maps() {
    let tileset =
        json!({"firstgid": 1, "tiles": {"0": {"type": "Rock"}}, "tileproperties": {"1": {"collides": true}}});
    let layer = json!({"width": 3, "height": 1, "data": [1, 2, 3], "properties": {"tall": 2}});
    let map = json!({"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 10, "tileheight": 10, "tilesets": [tileset], "layers": [layer]});
    let world = loaded(level("solid: [Rock, collides], height: tall", &map.to_string(), &[]));
    assert_eq!(world.get("arena.obstacles").unwrap(), json!([{"at": [1, 0.5], "size": [2, 1], "height": 2}]));
}

#[test]
fn a_collision_shape_is_flipped_and_stretched_with_its_tile() {
    let (across, down, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    // The shape lies along the top of the tile, from its left corner.
    for (flips, inside) in [
        (0, [3.0, 1.0]),
        (across, [7.0, 1.0]),
        (down, [3.0, 9.0]),
        (diagonal, [1.0, 3.0]),
        (diagonal | across, [9.0, 3.0]),
        (diagonal | down, [1.0, 7.0]),
    ] {
        let map = tmx(&format!("{TILESET}{}", row(&[4 | flips, 1])));
        let world = loaded(level("shapes: true", &map, &[("art/tiles.tsx", TILES)]));
        assert_eq!(probe(&world, &[inside, [5.0, 5.0], [15.0, 5.0]]), "#..", "{flips:x}");
        let world = loaded(level("shapes: true, layer: Tiles", &map, &[("art/tiles.tsx", TILES)]));
        assert_eq!(probe(&world, &[inside, [5.0, 5.0], [15.0, 5.0]]), "#.#", "{flips:x}");
    }
    let stretched = format!(r#"<object gid="{}" x="10" y="60" width="50" height="20"/>"#, 4 | across);
    let world = loaded(level(
        "shapes: true",
        &tmx(&format!("{TILESET}{}", objects(&stretched))),
        &[("art/tiles.tsx", TILES)],
    ));
    assert_eq!(world.get("arena.walls").unwrap(), json!([[4, 5.6, 6, 6]]));

    // A tile that is taller than its cell stands on the cell's lower edge.
    let tall = TILES.replace("tileheight=\"10\">", "tileheight=\"14\"><tileoffset x=\"1\" y=\"6\"/>");
    let world =
        loaded(level("shapes: true", &tmx(&format!("{TILESET}{}", row(&[4]))), &[("art/tiles.tsx", &tall)]));
    assert_eq!(world.get("arena.walls").unwrap(), json!([[0.1, 9.6, 0.5, 9.8]]));
}

#[test]
fn properties_give_height_protection_and_durability_and_the_nearest_counts() {
    let tall = |value: &str| format!(r#"<properties><property name="tall" value="{value}"/></properties>"#);
    let map = |value: &str| {
        let things =
            objects(&format!("<object id=\"7\" gid=\"1\" x=\"0\" y=\"50\">{}</object>", tall(value)));
        tmx(&format!(
            "{TILESET}<group name=\"All\">{}{}\n{things}</group>",
            tall("0.5"),
            row(&[1, 1, 2, 2, 5])
        ))
    };
    let (keys, beside) =
        ("layer: All, height: tall, protection: hp, durability: hp", [("art/tiles.tsx", TILES)]);
    let world = loaded(level(keys, &map("3"), &beside));
    let walls = world.compiled().defs().arena.obstacles.iter();
    let mut walls: Vec<_> =
        walls.map(|it| (it.footprint.centre().x, it.height, it.protection, it.durability)).collect();
    walls.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lasting = |x, height| (x, height, f32::INFINITY, f32::INFINITY);
    assert_eq!(
        walls,
        [lasting(0.5, 3.0), lasting(1.0, 1.5), (2.5, 0.5, 4.0, 4.0), (3.5, 0.5, 4.0, 4.0), lasting(4.5, 0.5)]
    );

    assert!(
        loaded(level("layer: All", &map("3"), &beside)).compiled().defs().arena.obstacles[0]
            .height
            .is_infinite()
    );
    refused(level(keys, &map("waist"), &beside), &["maps/level:3", "`tall` of object 7", "`waist`"]);
    refused(level("layer: All, height: tal", &map("3"), &beside), &["did you mean `tall`?"]);
    refused(level("height: tall", "#.", &[]), &["`height` means nothing"]);
}

#[test]
fn a_tile_object_takes_its_class_size_alignment_and_offset_from_its_tileset() {
    let map = tmx(&format!(
        "{TILESET}{}",
        objects(
            r#"<object gid="1" x="50" y="50"/><object name="well" gid="2" x="50" y="50" width="20" height="40"/>"#
        )
    ));
    let centred = TILES.replace(
        "tileheight=\"10\">",
        "tileheight=\"10\" objectalignment=\"center\"><tileoffset x=\"2\" y=\"-3\"/>",
    );
    for (tileset, wall, well) in [
        (TILES, json!([5, 5, 6, 6]), json!([6, 7])),
        (&centred, json!([4.7, 4.8, 5.7, 5.8]), json!([5.4, 6.2])),
    ] {
        let world = loaded(level("solid: Rock", &map, &[("art/tiles.tsx", tileset)]));
        assert_eq!(
            [world.get("arena.walls.0").unwrap(), world.get("arena.points.well").unwrap()],
            [wall, well]
        );
    }
    let hanging = TILES.replace("tileheight=\"10\">", "tileheight=\"10\" objectalignment=\"topright\">");
    let world = loaded(level("solid: Rock", &map, &[("art/tiles.tsx", &hanging)]));
    assert_eq!(world.get("arena.walls.0").unwrap(), json!([4, 4, 5, 5]));
}

#[test]
fn an_object_takes_from_its_template_what_it_does_not_say() {
    let pillar = r#"<template><object type="Rock" width="20" height="20"><properties><property name="tall" value="2"/></properties><ellipse/></object></template>"#;
    // It numbers its tiles in its own way, and names its tileset from its own folder.
    let boulder = json!({"tileset": {"firstgid": 50, "source": "../../art/tiles.tsx"}, "object": {"gid": 50, "width": 10, "height": 10}});
    let beside = [
        ("maps/kit/pillar.tx", pillar),
        ("maps/kit/boulder.tj", &boulder.to_string()),
        ("art/tiles.tsx", TILES),
    ];
    let things = objects(
        r#"<object template="kit/pillar.tx" x="0" y="0"/><object template="kit/pillar.tx" x="40" y="0" width="40" height="40">
<properties><property name="tall" value="1"/></properties></object><object template="kit/pillar.tx" type="Well" x="0" y="60"/>
<object template="kit/boulder.tj" x="80" y="90"/>"#,
    );
    for tilesets in [TILESET, ""] {
        let world = loaded(level("solid: Rock, height: tall", &tmx(&format!("{tilesets}{things}")), &beside));
        let expected = json!([
            {"at": [1, 9], "radius": 1, "height": 2},
            {"at": [6, 8], "radius": 2, "height": 1},
            {"at": [8.5, 1.5], "size": [1, 1], "height": 1.5},
        ]);
        assert_eq!(
            [world.get("arena.obstacles").unwrap(), world.get("arena.points").unwrap()],
            [expected, json!({"Well": [1, 3]})]
        );
    }
}

#[test]
fn a_file_that_is_missing_or_damaged_is_named_only_where_it_matters() {
    let tiles = tmx(&format!("{TILESET}{}", row(&[1])));
    assert_eq!(warnings(&loaded(level("solid: 0", &tiles, &[]))), "");
    refused(level("solid: Rock", &tiles, &[]), &["the tileset `../art/tiles.tsx` is missing"]);
    refused(
        level("solid: Rock", &tiles, &[("art/tiles.tsx", "<tileset>\n<tile id=\"x\"/></tileset>")]),
        &["damaged at line 2"],
    );
    assert!(
        warnings(&loaded(level("layer: Tiles, shapes: true", &tiles, &[])))
            .contains("tiles.tsx` is missing, so")
    );

    let well = tmx(&format!("{TILESET}{}", objects(r#"<object name="well" gid="1" x="10" y="20"/>"#)));
    assert!(warnings(&loaded(level("solid: []", &well, &[]))).contains("alignment"));
    let instance = tmx(&objects(r#"<object template="gone.tx" x="10" y="20"/>"#));
    assert!(
        warnings(&loaded(level("solid: []", &instance, &[]))).contains("the template `gone.tx` is missing")
    );
    refused(level("layer: Things", &instance, &[]), &["maps/level:2", "`gone.tx` is missing"]);
}

#[test]
fn an_infinite_map_holds_its_objects_and_a_finite_one_says_that_it_does_not() {
    let things = objects(
        r#"<object type="Rock" x="-25" y="0" width="10" height="10"/><object name="far" x="150" y="5"/>"#,
    );
    let chunk = r#"<layer name="Tiles"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk></data></layer>"#;
    let world = loaded(level(
        "solid: Rock",
        &tmx(&format!("{chunk}{things}")).replace("<map", "<map infinite=\"1\""),
        &[],
    ));
    assert_eq!(
        world.resolved()["arena"],
        json!({"size": [19, 1], "walls": [[0.5, 0, 1.5, 1]], "points": {"far": [18, 0.5]}})
    );
    assert!(warnings(&loaded(level("solid: Rock", &tmx(&things), &[]))).contains("`far` lies outside"));
}
