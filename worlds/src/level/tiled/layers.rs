//! A map's layers as a flat list, and the tiles in them.

use super::model::{Layer, Map, Property, unflipped};
use crate::{level::Request, limits, report::shorten};

/// A layer with what it takes from the groups round it.
pub struct Placed<'a> {
    pub layer: &'a Layer,
    /// In pixels.
    pub offset: [f64; 2],
    /// Whether `layer:` names it, or a group that it is in.
    pub is_named: bool,
    /// It and its groups, the innermost first.
    lineage: Vec<&'a Layer>,
}

impl<'a> Placed<'a> {
    pub fn all(map: &'a Map, wants: &dyn Fn(&str) -> bool) -> Vec<Self> {
        let mut all = Vec::new();
        Self::flatten(&map.layers, &[], wants, &mut all);
        all
    }

    fn flatten(layers: &'a [Layer], groups: &[&'a Layer], wants: &dyn Fn(&str) -> bool, all: &mut Vec<Self>) {
        for layer in layers {
            let lineage = [&[layer], groups].concat();
            let offset = lineage.iter().rfold([0.0; 2], |[x, y], it| [x + it.offsetx, y + it.offsety]);
            let is_named = lineage.iter().any(|it| wants(&it.name));
            all.push(Self { layer, offset, is_named, lineage: lineage.clone() });
            Self::flatten(&layer.layers, &lineage, wants, all);
        }
    }

    pub fn properties(&self) -> impl Iterator<Item = &Property> + Clone {
        self.lineage.iter().flat_map(|layer| &layer.properties)
    }
}

/// A rectangle of tiles.
pub struct Patch<'a> {
    pub placed: &'a Placed<'a>,
    corner: [i64; 2],
    width: usize,
    gids: Vec<u32>,
}

impl<'a> Patch<'a> {
    pub fn all(layers: impl Iterator<Item = &'a Placed<'a>>, request: &Request) -> Option<Vec<Self>> {
        let (mut patches, mut total) = (Vec::new(), 0_usize);
        for placed in layers {
            let layer = placed.layer;
            let whole = layer.data.iter().map(|data| ([0, 0], layer.width, layer.height, data));
            let chunks =
                layer.chunks.iter().map(|chunk| ([chunk.x, chunk.y], chunk.width, chunk.height, &chunk.data));
            for (corner, width, height, data) in whole.chain(chunks) {
                total = total.saturating_add(width.saturating_mul(height));
                let gids = match total {
                    0..=limits::LEVEL_CELLS => data.gids(&layer.compression, width * height),
                    _ => Err(format!("the layers have more than {} cells in all", limits::LEVEL_CELLS)),
                };
                match gids {
                    Ok(gids) => patches.push(Self { placed, corner: corner.map(i64::from), width, gids }),
                    Err(cause) => {
                        let message =
                            format!("layer `{}` cannot be read: {}", shorten(&layer.name), shorten(&cause));
                        return request.refuse(request.file, message, "save it again from the editor");
                    }
                }
            }
        }
        Some(patches)
    }

    /// The place and number, with its flips, of each tile that is not empty.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let tiles = self.gids.iter().copied().enumerate().filter(|(_, gid)| unflipped(*gid) != 0);
        tiles.map(|(at, gid)| {
            ([self.corner[0] + (at % self.width) as i64, self.corner[1] + (at / self.width) as i64], gid)
        })
    }
}
