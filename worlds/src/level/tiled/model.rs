//! What is used of a Tiled map. The fields are named as in its JSON form.

use std::{collections::BTreeMap, io::Read, ops::Range};

use base64::Engine;
use serde::{Deserialize, Deserializer, de::IgnoredAny};

#[derive(Default, Deserialize)]
pub struct Map {
    pub orientation: String,
    pub width: usize,
    pub height: usize,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub name: String,
    pub source: String,
    pub objectalignment: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tilerendersize: String,
    pub fillmode: String,
    pub tileoffset: Point,
    /// Those of which it says anything, by id.
    #[serde(deserialize_with = "tiles")]
    pub tiles: BTreeMap<u32, Tile>,
    /// Where Tiled kept them before 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
    /// Why its file could not be read.
    #[serde(skip)]
    pub lost: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    pub value: serde_json::Value,
}

#[derive(Deserialize)]
pub struct Properties(#[serde(deserialize_with = "properties")] pub Vec<Property>);

/// Before 1.2, Tiled wrote some lists as maps.
#[derive(Deserialize)]
#[serde(untagged)]
enum Listed<T, V> {
    List(Vec<T>),
    Map(BTreeMap<String, V>),
}

fn properties<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Property>, D::Error> {
    Ok(match Option::<Listed<_, _>>::deserialize(json)? {
        Some(Listed::List(list)) => list,
        Some(Listed::Map(map)) => map.into_iter().map(|(name, value)| Property { name, value }).collect(),
        None => Vec::new(),
    })
}

fn tiles<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    Ok(match Option::<Listed<Tile, Tile>>::deserialize(json)? {
        Some(Listed::List(list)) => list.into_iter().map(|tile| (tile.id, tile)).collect(),
        Some(Listed::Map(map)) => {
            map.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
        }
        None => BTreeMap::new(),
    })
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: usize,
    pub height: usize,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Data {
    Gids(Vec<u32>),
    Base64(String),
}

/// What it leaves out, it takes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u64,
    pub name: Option<String>,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(rename = "type", alias = "class")]
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Degrees clockwise about `x` and `y`.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    /// It is taken off once it has been applied.
    pub template: Option<String>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    /// Its bytes in an XML file.
    #[serde(skip)]
    pub place: Option<Range<usize>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// The top bits of a tile's number say how it is flipped.
pub fn unflipped(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

impl Map {
    pub fn tileset(&self, gid: u32) -> Option<&Tileset> {
        self.tilesets.iter().rfind(|tileset| tileset.firstgid <= unflipped(gid))
    }

    /// What its tileset says of a tile, if anything.
    pub fn tile(&self, gid: u32) -> Option<&Tile> {
        self.tileset(gid).and_then(|tileset| tileset.tiles.get(&(unflipped(gid) - tileset.firstgid)))
    }

    /// An object's own class, or else its tile's.
    pub fn class_of<'a>(&'a self, object: &'a Object) -> &'a str {
        let own = object.class.as_deref().filter(|class| !class.is_empty());
        own.or_else(|| Some(&self.tile(object.gid?)?.class)).unwrap_or_default()
    }
}

impl Tile {
    pub fn shapes(&self) -> &[Object] {
        self.objectgroup.as_ref().map_or(&[], |group| &group.objects)
    }
}

impl Property {
    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_string)
    }
}

impl Tileset {
    /// An external tileset goes by the name of its file.
    pub fn label(&self) -> &str {
        let file = self.source.rsplit(['/', '\\']).next().unwrap_or_default();
        if file.is_empty() { &self.name } else { file.rsplit_once('.').map_or(file, |(stem, _)| stem) }
    }
}

impl Data {
    /// Exactly `cells` tiles. No more than that is ever decompressed.
    pub fn gids(&self, compression: &str, cells: usize) -> Result<Vec<u32>, String> {
        let gids: Vec<u32> = match self {
            Self::Gids(gids) => gids.clone(),
            Self::Base64(text) => {
                let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
                let packed = base64::engine::general_purpose::STANDARD
                    .decode(text)
                    .map_err(|_| "its base64 is damaged")?;
                let damaged = |_| format!("its {compression} data is damaged");
                let reader: Box<dyn Read> = match compression {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    #[cfg(feature = "zstd")]
                    "zstd" => Box::new(zstd::Decoder::new(&packed[..]).map_err(damaged)?),
                    #[cfg(not(feature = "zstd"))]
                    "zstd" => {
                        return Err(
                            "it is compressed with zstd, and this build lacks the `zstd` feature".into()
                        );
                    }
                    other => return Err(format!("the compression `{other}` is not supported")),
                };
                let mut bytes = Vec::new();
                reader.take(4 * (cells as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
                bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect()
            }
        };
        match gids.len() {
            found if found < cells => Err(format!("it has {found} tiles, and should have {cells}")),
            found if found > cells => Err(format!("it has more than its {cells} tiles")),
            _ => Ok(gids),
        }
    }
}
