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
    add(files, "stats.csv", text)
}

/// An `arena.map` of `side` by `side` cells, a few of them solid.
pub fn level(c: &mut Chance, files: &mut Files, side: usize, cell: f64) -> Value {
    let cells: Vec<usize> = (0..side * side).map(|_| if c.odds(0.08) { c.count(1..=2) } else { 0 }).collect();
    let grid = |letters: [char; 3]| -> String {
        cells.chunks(side).flat_map(|row| row.iter().map(move |&cell| letters[cell]).chain(['\n'])).collect()
    };
    let mut map = match c.count(0..=2) {
        0 => json!({"grid": grid(['.', '#', '#'])}),
        1 => json!({"file": add(files, "level.txt", grid(['.', 'T', '~'])), "solid": ["T"], "open": ["~"]}),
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
