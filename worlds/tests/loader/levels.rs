//! `arena.map`. Most tests draw the same small room in another format.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use skirmish_sim::Vec2;
use skirmish_worlds::{Error, Loader, World};

use crate::support::*;

const ROOM: &str = "##..\n#...\n..##\n";
/// Wall is tile 4, once flipped, and floor tile 0.
const GIDS: [u32; 12] = [5, 5, 1, 1, 0x8000_0005, 1, 1, 1, 1, 1, 5, 5];

fn level(map: &str, text: &str) -> Result<World, Error> {
    with_files(&format!("arena: {{map: {{file: level, {map}}}}}"), &[("level", text)])
}

fn is_wall(world: &World, x: f32, y: f32) -> bool {
    world.compiled().defs().arena.obstacles.iter().any(|wall| wall.footprint.contains(Vec2::new(x, y)))
}

/// The arena drawn again, top row first.
fn drawn(world: &World) -> String {
    let size = world.compiled().defs().arena.size;
    let row = |y| {
        (0..size.x as u32)
            .map(move |x| if is_wall(world, x as f32 + 0.5, y as f32 + 0.5) { '#' } else { '.' })
    };
    (0..size.y as u32).rev().flat_map(|y| row(y).chain(['\n'])).collect()
}

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10" {attributes}>
<tileset firstgid="1" source="../art/stone.tsx"/>{layers}</map>"#
    )
}

fn tmj(layer: Value) -> String {
    let tilesets = json!([{"firstgid": 1, "name": "stone"}]);
    json!({"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "tilesets": tilesets, "layers": [layer]})
        .to_string()
}

fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => out = zstd::encode_all(&bytes[..], 1).unwrap(),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

fn tile_layer(data: &str) -> String {
    format!(r#"<layer name="Ground" width="4" height="3">{data}</layer>"#)
}

fn csv() -> String {
    GIDS.map(|gid| gid.to_string()).join(",\n")
}

#[test]
fn an_ascii_grid_gives_size_walls_and_points() {
    let yaml = "arena:\n  map:\n    cell: 2\n    grid: |\n      ##A.\n      ##..\ncreatures: {c: }\nteams: {t: {spawn: {creature: c, at: A}}}";
    let world = world(yaml);
    assert_eq!(
        world.resolved()["arena"],
        json!({"size": [8, 4], "walls": [[0, 0, 4, 4]], "points": {"A": [5, 3]}})
    );
    assert_eq!(world.compiled().defs().spawns[0].at, Vec2::new(5.0, 3.0));
    assert_eq!(battle(&loaded(Loader::new().resolved(&world.resolved()))), battle(&world));
    assert_eq!(drawn(&loaded(level("", "\r\n##  \r\n#\r\n  ##\r\n\r\n"))), ROOM);
    assert_eq!(drawn(&loaded(level("solid: X█, open: '~'", "XX~.\n█.~.\n..##"))), ROOM);
    refused(level("", "#..\n.XX"), &["level:2:3", "solid: \"X\""]);
    refused(level("layer: a", ROOM), &["`layer` means nothing"]);
}

#[test]
fn random_grids_keep_every_cell_and_leak_at_no_corner() {
    let mut state = 1_u32;
    for _ in 0..30 {
        let mut cell = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            if state >> 31 == 0 { '#' } else { '.' }
        };
        let rows: Vec<Vec<char>> = (0..7).map(|_| (0..9).map(|_| cell()).collect()).collect();
        let text: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let world = loaded(level("", &text));
        assert_eq!(drawn(&world), text);
        for (x, y) in (1..9).flat_map(|x| (1..7).map(move |y| (x, y))) {
            let is_pinch = rows[y][x] == rows[y - 1][x - 1]
                && rows[y][x - 1] == rows[y - 1][x]
                && rows[y][x] != rows[y][x - 1];
            let is_sealed = |(dx, dy)| is_wall(&world, x as f32 + dx, (7 - y) as f32 + dy);
            assert!(
                !is_pinch
                    || [(0.01, 0.01), (0.01, -0.01), (-0.01, 0.01), (-0.01, -0.01)]
                        .into_iter()
                        .all(is_sealed)
            );
        }
    }
}

#[test]
fn a_moving_ai_map_is_open_at_dots_ground_and_swamp() {
    let header = "type octile\nheight 3\nwidth 4\nmap\n";
    assert_eq!(drawn(&loaded(level("", &format!("{header}@T.G\nWS..\n..O@\n")))), ROOM);
    refused(level("", &format!("{header}@T.G\nWS..\n")), &["promises 3 rows"]);
    refused(level("", &format!("{header}@T.G\nWS.\n..O@\n")), &["level:6:1", "3 cells"]);
}

#[test]
fn every_tiled_encoding_gives_the_same_room() {
    let mut files = vec![
        tmx("", &tile_layer(&format!(r#"<data encoding="csv">{}</data>"#, csv()))),
        tmx(
            "",
            &tile_layer(&format!(
                "<data>{}</data>",
                GIDS.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()
            )),
        ),
        tmx(
            r#"infinite="1""#,
            &tile_layer(&format!(
                r#"<data encoding="csv"><chunk x="-16" y="32" width="4" height="3">{}</chunk></data>"#,
                csv()
            )),
        ),
        tmj(json!({"name": "Ground", "width": 4, "height": 3, "data": GIDS})),
        tmj(json!({"name": "Group", "layers": [{"name": "Ground", "width": 4, "height": 3, "data": GIDS}]})),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&GIDS, compression);
        files.push(tmx(
            "",
            &tile_layer(&format!(
                "<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"
            )),
        ));
        files.push(tmj(
            json!({"name": "Ground", "width": 4, "height": 3, "compression": compression, "data": data}),
        ));
    }
    for file in files {
        for map in ["solid: 4", "solid: ['stone:2-9']", "layer: ground, open: 0"] {
            assert_eq!(drawn(&loaded(level(map, &file))), ROOM, "{map} in {file}");
        }
    }
}

#[test]
fn tiled_objects_become_walls_and_points() {
    let objects = r#"<objectgroup name="Things" offsetx="10">
<object type="Rock" x="-10" y="0" width="20" height="10"/>
<object class="Rock" x="0" y="10" width="10" height="10" rotation="90"/>
<object type="Rock" gid="3" x="10" y="30" width="10" height="10"/>
<object type="Rock" x="20" y="20" width="10" height="10"><ellipse/></object>
<object name="start" x="15" y="5"><point/></object>
<object type="Door" x="0" y="0" width="10" height="20"/><object type="Door" x="0" y="20"/>
</objectgroup>"#;
    let world = loaded(level("solid: rock", &tmx("", objects)));
    assert_eq!(drawn(&world), ROOM);
    assert_eq!(
        world.get("arena.points").unwrap(),
        json!({"start": [2.5, 2.5], "Door-1": [1.5, 2], "Door-2": [1, 1]})
    );
    assert_eq!(world.get("arena.walls.1").unwrap(), json!([0, 1, 1, 2]));

    let slope = r#"<objectgroup name="S"><object x="0" y="0"><polygon points="0,0 30,30 0,30"/></object>
<object x="10" y="0"><polyline points="0,0 30,10"/></object></objectgroup>"#;
    let world = loaded(level("layer: S", &tmx("", slope)));
    assert!(is_wall(&world, 1.0, 1.9) && !is_wall(&world, 1.8, 1.8));
    assert!((0..30).all(|step| is_wall(&world, 1.0 + step as f32 / 10.0, 3.0 - step as f32 / 30.0)));
}

#[test]
fn what_tiled_leaves_open_or_we_cannot_read_is_refused_by_name() {
    let room = tmx("", &tile_layer(&format!(r#"<data encoding="csv">{}</data>"#, csv())));
    refused(level("", &room), &["what is solid", "Ground"]);
    refused(level("layer: Gruond", &room), &["did you mean `Ground`?"]);
    refused(
        level("solid: 4", &room.replace("<layer", r#"<tileset firstgid="9" name="b"/><layer"#)),
        &["ambiguous", "stone, b"],
    );
    refused(level("solid: 4", &room[..room.len() - 9]), &["not a valid Tiled file"]);
    for orientation in ["isometric", "hexagonal", "staggered"] {
        refused(
            level("solid: 4", &room.replace("orthogonal", orientation)),
            &[&format!("{orientation} maps are not supported")],
        );
    }
    let swollen = tmj(
        json!({"width": 4, "height": 3, "compression": "zstd", "data": packed(&vec![0; 1 << 20], "zstd")}),
    );
    refused(level("solid: 4", &swollen), &["more than its 12 tiles"]);
}

#[test]
fn an_ldtk_level_gives_its_intgrid_and_entities() {
    let layer = |name: &str, kind: &str| json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 3, "__gridSize": 8});
    let (mut cells, mut things) = (layer("Collisions", "IntGrid"), layer("Things", "Entities"));
    cells["intGridCsv"] = json!([1, 1, 0, 2, 1, 0, 0, 0, 0, 0, 1, 1]);
    things["entityInstances"] =
        json!([{"__identifier": "Player", "__pivot": [0.5, 1], "px": [12, 16], "width": 8, "height": 8}]);
    let hall = json!({"identifier": "Hall", "pxWid": 32, "pxHei": 24, "layerInstances": [things, cells]});
    let cellar = json!({"identifier": "Cellar", "pxWid": 32, "pxHei": 24, "layerInstances": null, "externalRelPath": "p/c.ldtkl"});
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]);
    let defs = json!({"layers": [{"identifier": "Collisions", "intGridValues": values}]});
    let project = json!({"jsonVersion": "1.5.3", "defs": defs, "levels": [hall, cellar]}).to_string();

    let world = loaded(level("level: Hall, solid: wall", &project));
    assert_eq!(
        (drawn(&world).as_str(), world.get("arena.points.Player").unwrap()),
        (ROOM, json!([1.5, 1.5]))
    );
    assert!(drawn(&loaded(level("level: Hall, layer: Collisions", &project))).starts_with("##.#"));
    let files = [("p.ldtk", project.as_str()), ("p/c.ldtkl", &hall.to_string())];
    assert_eq!(
        drawn(&loaded(with_files("arena: {map: {file: p.ldtk, level: Cellar, open: 2}}", &files))),
        ROOM
    );
    refused(level("", &project), &["2 levels", "Hall, Cellar"]);
    refused(level("level: Hall, layer: Things", &project), &["unknown IntGrid layer"]);
}

#[test]
fn ldtk_values_go_by_group_and_an_unknown_one_is_named() {
    let cells = json!({"__identifier": "Ground", "__type": "IntGrid", "__cWid": 4, "__cHei": 3, "__gridSize": 8,
        "intGridCsv": [1, 2, 0, 3, 1, 0, 0, 0, 0, 0, 2, 1]});
    let yard = json!({"identifier": "Yard", "pxWid": 32, "pxHei": 24, "layerInstances": [cells]});
    let values = json!([{"value": 1, "groupUid": 7}, {"value": 2, "groupUid": 7}, {"value": 3, "groupUid": 0}, {"value": 4}]);
    let layer = json!({"identifier": "Ground", "intGridValues": values, "intGridValuesGroups": [{"uid": 7, "identifier": "Blocking"}]});
    let project = json!({"jsonVersion": "1.5.3", "defs": {"layers": [layer]}, "levels": [yard]}).to_string();
    assert_eq!(drawn(&loaded(level("solid: blocking", &project))), ROOM);
    let is_warned_of = |solid: &str| {
        let world = loaded(level(&format!("solid: [1, {solid}]"), &project));
        world.warnings().iter().any(|warning| warning.to_string().contains(&format!("`{solid}`")))
    };
    assert!(is_warned_of("37") && !is_warned_of("4"));
    refused(level("solid: Bloking", &project), &["did you mean `Blocking`?"]);
    refused(level("solid: 37", &project), &["unknown IntGrid value `37`", "1, 2, 3, 4"]);

    assert_eq!(drawn(&loaded(level("open: 3", &yard.to_string()))), ROOM);
    refused(level("solid: Blocking", &yard.to_string()), &["only the project names"]);
}
