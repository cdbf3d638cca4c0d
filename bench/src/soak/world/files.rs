//! The keys that name other files, and those files: includes, stat tables and levels.

use serde_json::{Value, json};

use super::chance::Chance;

/// The name and the text of each.
pub type Files = Vec<(&'static str, String)>;

fn add(files: &mut Files, name: &'static str, text: String) -> Value {
    files.push((name, text));
    name.into()
}

/// Some of it is overridden by the world that includes it, and some not.
pub fn include(c: &mut Chance, files: &mut Files) -> Value {
    let part = json!({
        "rules": {"rebound": c.share()}, "creatures": {"creature0": {"health": 1, "bravery": c.share()}},
    });
    add(files, "part.yaml", part.to_string())
}

pub fn table(c: &mut Chance, files: &mut Files) -> Value {
    let text = format!("name,speed,poise\ncreature1,{},{}\n", c.within(1.0..8.0), c.points(30.0));
    if c.odds(0.5) {
        return add(files, "stats.csv", text);
    }
    let (of, text) = c.pick(&[
        ("creatures", text.replace("name", "Item")),
        ("weapons", "Item,extends\nrelic,sword\n".into()),
        ("attacks", "weapon,Item,damage,shape.circle.radius\nrelic,smite,12,2\n".into()),
    ]);
    json!({"file": add(files, "stats.csv", text), "of": of, "columns": {"Item": "name"}, "encoding": "utf-8"})
}

/// An `arena.map` of `side` by `side` cells, a few of them solid.
pub fn level(c: &mut Chance, files: &mut Files, side: usize, cell: f64) -> Value {
    let cells: Vec<usize> = (0..side * side).map(|_| if c.odds(0.08) { c.count(1..=2) } else { 0 }).collect();
    let grid = |letters: [char; 3]| -> String {
        cells.chunks(side).flat_map(|row| row.iter().map(move |&cell| letters[cell]).chain(['\n'])).collect()
    };
    let mut map = match c.count(0..=3) {
        0 => json!({"grid": grid(['.', '#', '#'])}),
        1 => json!({"file": add(files, "level.txt", grid(['.', 'T', '~'])), "solid": ["T"], "open": ["~"]}),
        2 => json!({
            "file": add(files, "level.tmx", tiled(&cells, side)), "shapes": true,
            "height": "tall", "protection": "thick", "durability": "hits",
        }),
        _ => {
            json!({"file": add(files, "level.ldtk", ldtk(&cells, side)), "level": "Hall", "layer": ["Walls"]})
        }
    };
    map["cell"] = cell.into();
    map
}

fn ldtk(cells: &[usize], side: usize) -> String {
    let layer = json!({
        "__identifier": "Walls", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": 8,
        "intGridCsv": cells,
    });
    let level =
        json!({"identifier": "Hall", "pxWid": side * 8, "pxHei": side * 8, "layerInstances": [layer]});
    json!({"jsonVersion": "1.5.3", "defs": {"layers": []}, "levels": [level]}).to_string()
}

/// Its first tile is a low wedge that breaks, and its second a pillar.
fn tiled(cells: &[usize], side: usize) -> String {
    let cells = cells.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
    let properties = [("tall", 1), ("thick", 20), ("hits", 2)]
        .map(|(name, value)| format!(r#"<property name="{name}" type="float" value="{value}"/>"#))
        .concat();
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="stone" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<tile id="0"><properties>{properties}</properties>
<objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,8"/></object></objectgroup></tile>
<tile id="1"><objectgroup><object x="1" y="1" width="6" height="6"><ellipse/></object></objectgroup></tile>
</tileset>
<layer name="Walls" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer></map>"#
    )
}
