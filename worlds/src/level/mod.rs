//! `arena.map`: a level file becomes the arena's size, walls and points.

mod figure;
mod grid;
mod ldtk;
mod text;
mod tiled;

use std::{collections::HashMap, ops::Range, sync::Arc};

use serde::de::DeserializeOwned;

use self::figure::{Figure, Obstacles, Piece, TRAITS, Trouble, rounded};
use crate::{
    gather, limits,
    merge::merge,
    report::{Report, shorten},
    schema::Kind,
    sources::{Origin, Source, Sources},
    tree::{Entry, Layer, Node, Span, Value},
};

/// A level that has been read, kept so that a changed world need not read it again.
pub struct Level {
    /// The `map:` that it was read for.
    request: serde_json::Value,
    size: Node,
    walls: Vec<Node>,
    obstacles: Vec<Node>,
    points: Vec<Entry>,
}

impl Level {
    /// How many of the arena's obstacles, from the last, are the level's.
    pub fn obstacles(&self) -> usize {
        self.obstacles.len()
    }
}

/// Where a file goes wrong, and how.
type Damage = (Range<usize>, String);

/// Left, top, right and bottom.
type Rect = [f64; 4];

/// A level in its own terms: lengths are cell widths, and y runs down from the top.
#[derive(Default)]
struct Plan {
    size: [f64; 2],
    /// Boxes with no top that never break.
    walls: Vec<Rect>,
    pieces: Vec<Piece>,
    points: Vec<(String, [f64; 2])>,
}

/// What a reader needs: the `map:` that asks for the level, and where to complain.
struct Request<'a> {
    map: &'a Node,
    /// The start of the level's text.
    file: Span,
    report: &'a Report,
}

impl Request<'_> {
    /// The items of one of the map's lists.
    fn names(&self, key: &str) -> Vec<(&str, Span)> {
        let items = self.map.get(key).map_or(&[][..], Node::items);
        items.iter().filter_map(|item| Some((item.text()?.trim(), item.span))).collect()
    }

    fn refuse<T>(&self, span: Span, message: impl Into<String>, suggestion: impl Into<String>) -> Option<T> {
        self.report.error_with(span, message, suggestion);
        None
    }

    /// Refuses a key that this format has no use for.
    fn lacks(&self, key: &str, format: &str) -> Option<()> {
        match self.map.entry(key) {
            Some(entry) => {
                self.refuse(entry.span, format!("`{key}` means nothing for {format}"), "remove it")
            }
            None => Some(()),
        }
    }

    fn grid(&self, width: usize, height: usize) -> Option<grid::Grid> {
        match width.checked_mul(height) {
            Some(1..=limits::LEVEL_CELLS) => Some(grid::Grid::new(width, height)),
            _ => {
                let suggestion = format!("a level has from 1 to {} cells", limits::LEVEL_CELLS);
                self.refuse(self.file, format!("this level is {width} by {height} cells"), suggestion)
            }
        }
    }

    fn wants_shapes(&self) -> bool {
        self.map.get("shapes").is_some_and(|flag| matches!(flag.value, Value::Flag(true)))
    }

    fn lacks_tileds_keys(&self, format: &str) -> Option<()> {
        TRAITS.iter().map(|(key, _)| key).chain(&["shapes"]).try_for_each(|key| self.lacks(key, format))
    }

    fn valid<T>(&self, read: Result<T, Damage>, file: Span, format: &str) -> Option<T> {
        read.map_or_else(
            |(place, cause)| {
                let message = format!("not a valid {format} file: {}", shorten(&cause));
                self.refuse(file.to(place), message, "save it again from the editor")
            },
            Some,
        )
    }
}

fn from_json<T: DeserializeOwned>(source: &Source) -> Result<T, Damage> {
    serde_json::from_str(&source.text).map_err(|error| {
        let at = source.offset_of(error.line(), error.column());
        (at..at + 1, error.to_string().split(" at line ").next().unwrap_or_default().into())
    })
}

/// Replaces the tree's `arena.map` with what it stands for. It stays only if it cannot be read.
pub fn bake(
    tree: &mut Node,
    known: Option<Arc<Level>>,
    sources: &mut Sources,
    root: Span,
    report: &Report,
) -> Option<Arc<Level>> {
    let mut arena = tree.get("arena")?.clone();
    let map = arena.take("map")?;
    let level = match known.filter(|level| level.request == map.to_json()) {
        Some(level) => level,
        None => Arc::new(read(&map, sources, root, report)?),
    };
    if let Some(size) = arena.get("size").filter(|size| size.to_json() != level.size.to_json()) {
        report.warn(size.span, "`size` does nothing here", "the map gives the size; `map.cell` scales it");
    }
    arena.set("size", level.size.clone());
    let own_walls = arena.get("walls").map_or(&[][..], Node::items);
    arena.set("walls", Node::list([own_walls, &level.walls].concat(), map.span));
    if !level.obstacles.is_empty() {
        let own = arena.get("obstacles").map_or(&[][..], Node::items);
        arena.set("obstacles", Node::list([own, &level.obstacles].concat(), map.span));
    }
    let points = Node::map(level.points.clone(), map.span);
    let points = arena.get("points").map_or(points.clone(), |own| merge(&points, own, &Kind::Any));
    if !points.entries().is_empty() {
        arena.set("points", points);
    }
    tree.set("arena", arena);
    Some(level)
}

fn read(map: &Node, sources: &mut Sources, root: Span, report: &Report) -> Option<Level> {
    if map.is_bad() || map.entries().iter().any(|entry| entry.node.is_bad()) {
        return None;
    }
    let plan = if let Some(grid) = map.get("grid") {
        let request = Request { map, file: grid.span, report };
        request.lacks_tileds_keys("a grid")?;
        text::ascii(grid.text()?, false, &request)?
    } else {
        let Some(name) = map.get("file").or(map.text().map(|_| map)) else {
            report.error_with(map.span, "this map is incomplete", "give one of file, grid");
            return None;
        };
        // A file named on the command line is looked for beside the world.
        let from = if name.span.layer == Layer::Override { root } else { name.span };
        let file = open(sources, name, from, report)?;
        read_file(sources, &Request { map, file, report })?
    };
    plan.scaled(map, report)
}

/// A bundled world has no folder, so a level given for it on the command line is in the current one.
fn open(sources: &mut Sources, name: &Node, from: Span, report: &Report) -> Option<Span> {
    if name.span != from && matches!(sources.get(from).origin, Origin::Bundled(_)) {
        let origin = Origin::Disk(name.text()?.into());
        if let Ok(file) = sources.open(&origin) {
            return Some(file);
        }
    }
    gather::open(sources, name, from, report)
}

/// The format is told by the content, since `.json`, `.map` and `.txt` each stand for several.
fn read_file(sources: &mut Sources, request: &Request) -> Option<Plan> {
    let source = sources.get(request.file).clone();
    let start = source.text.trim_start();
    let (extension, is_json) = (source.extension(), start.starts_with('{'));
    let is_xml = start.starts_with("<?xml") || start.starts_with("<map") || extension == "tmx";
    let is_ldtk = matches!(&*extension, "ldtk" | "ldtkl")
        || (is_json && (start.contains("\"jsonVersion\"") || start.contains("\"layerInstances\"")));
    if is_xml || (!is_ldtk && (is_json || extension == "tmj")) {
        return tiled::plan(sources, request);
    }
    request.lacks_tileds_keys("anything but a Tiled map")?;
    if is_ldtk {
        ldtk::plan(sources, request)
    } else if start.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("type ")) {
        text::moving_ai(&source.text, request)
    } else {
        text::ascii(&source.text, true, request)
    }
}

impl Plan {
    fn add(&mut self, piece: Piece) {
        match (&piece.figure, piece.traits) {
            (Figure::Box(rect), [None, None, None]) => self.walls.push(*rect),
            _ => self.pieces.push(piece),
        }
    }

    fn scaled(self, map: &Node, report: &Report) -> Option<Level> {
        let (cell, span) = (map.get("cell").and_then(Node::number).unwrap_or(1.0), map.span);
        let metres = |cells: f64| rounded(cells * cell);
        let size = self.size.map(metres);
        if !size.iter().all(|side| (1.0..=limits::ARENA_METRES as f64).contains(side)) {
            let suggestion = format!("a side is from 1 to {} m: change `cell`", limits::ARENA_METRES);
            report.error_with(span, format!("this level is {} by {} m", size[0], size[1]), suggestion);
            return None;
        }
        if self.walls.len() + self.pieces.len() > limits::WALLS {
            report.error(span, format!("this level makes more than {} walls", limits::WALLS));
            return None;
        }
        let (place, mut obstacles) =
            (|[x, y]: [f64; 2]| [metres(x), metres(self.size[1] - y)], Obstacles::new(size, span));
        for piece in &self.pieces {
            let (message, suggestion) = match obstacles.add(piece.figure.mapped(place, metres), piece.traits)
            {
                Ok(false) => continue,
                Ok(true) => {
                    let message = format!(
                        "a polygon near {:?} crosses or touches itself",
                        place([piece.figure.bounds()[0], piece.figure.bounds()[1]])
                    );
                    report.warn(piece.span, message, "it is filled as it is drawn, but as several walls");
                    continue;
                }
                Err(Trouble::TooLarge) => ("a solid shape reaches too far", "keep it near the map"),
                Err(Trouble::TooMany) => (
                    "the solid shapes have too many corners",
                    "simplify them, or draw large walls with tiles",
                ),
            };
            report.error_with(piece.span, message, suggestion);
            return None;
        }
        let is_outside =
            |at: &[f64; 2]| !place(*at).iter().zip(size).all(|(at, side)| (0.0..=side).contains(at));
        if let Some((name, _)) = self.points.iter().find(|(_, at)| is_outside(at)) {
            let more = self.points.iter().filter(|(_, at)| is_outside(at)).count() - 1;
            let others = if more > 0 { format!(", as do {more} more") } else { String::new() };
            let message = format!("the point `{}` lies outside the level{others}", shorten(name));
            report.warn(span, message, "such a point is moved to the nearest edge");
        }
        let x = |cells: f64| metres(cells).max(0.0).min(size[0]);
        let y = |cells: f64| metres(self.size[1] - cells).max(0.0).min(size[1]);
        let walls =
            self.walls.iter().map(|&[left, top, right, bottom]| [x(left), y(bottom), x(right), y(top)]);
        let walls = walls.filter(|wall| wall[0] < wall[2] && wall[1] < wall[3]);
        let points = unique(self.points)
            .map(|(name, at)| Entry::new(&name, Node::numbers(&[x(at[0]), y(at[1])], span)));
        Some(Level {
            request: map.to_json(),
            size: Node::numbers(&size, span),
            walls: walls.map(|wall| Node::numbers(&wall, span)).collect(),
            obstacles: obstacles.nodes,
            points: points.collect(),
        })
    }
}

/// Points that share a name are numbered as units are: `door-1`, `door-2`.
fn unique(points: Vec<(String, [f64; 2])>) -> impl Iterator<Item = (String, [f64; 2])> {
    let clean = |name: &str| {
        let name: String = name.chars().map(|c| if c.is_control() || c == ',' { ' ' } else { c }).collect();
        name[..name.floor_char_boundary(limits::NAME_BYTES - 10)].trim().to_string()
    };
    let points: Vec<_> =
        points.into_iter().map(|(name, at)| (clean(&name), at)).filter(|point| !point.0.is_empty()).collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    points.iter().for_each(|point| *uses.entry(point.0.clone()).or_default() += 1);
    let mut numbers: HashMap<String, usize> = HashMap::new();
    points.into_iter().take(limits::NAMES).map(move |(name, at)| {
        if uses[&name] == 1 {
            return (name, at);
        }
        let number = numbers.entry(name.clone()).or_default();
        loop {
            *number += 1;
            let numbered = format!("{name}-{number}");
            if !uses.contains_key(&numbered) {
                return (numbered, at);
            }
        }
    })
}

/// Advice to name one of `names` under `key`.
fn choose(key: &str, names: &[&str]) -> String {
    const LISTED: usize = 20;
    match names {
        [] => "add one in the editor".to_string(),
        _ => format!(
            "write `map: {{file: …, {key}: NAME}}` with one of {}",
            names[..names.len().min(LISTED)].join(", ")
        ),
    }
}
