//! What is used of a Tiled map. The fields are named as in its JSON form.

use std::io::Read;

use base64::Engine;
use serde::Deserialize;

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

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise about `x` and `y`.
    pub rotation: f64,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub ellipse: bool,
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// The top bits of a tile's number say how it is flipped.
pub fn unflipped(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

impl Tileset {
    /// An external tileset goes by the name of its file.
    pub fn label(&self) -> &str {
        let file = self.source.rsplit(['/', '\\']).next().unwrap_or_default();
        if self.name.is_empty() { file.rsplit_once('.').map_or(file, |(stem, _)| stem) } else { &self.name }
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
