//! Tiled maps. The user says which layers, tiles or objects are solid; other objects are points.

mod model;
mod objects;
mod selection;
mod xml;

use std::collections::BTreeMap;

pub use self::xml::from_xml;
use self::{
    model::{Layer, Map, unflipped},
    objects::Outline,
    selection::Selection,
};
use super::{Plan, Request, choose, grid::Grid};
use crate::{limits, report::shorten, scalar::same_name};

/// A layer with what it takes from the groups round it.
struct Placed<'a> {
    layer: &'a Layer,
    /// In pixels.
    offset: [f64; 2],
    /// Whether `layer:` names it, or a group that it is in.
    is_named: bool,
}

/// A rectangle of tiles.
struct Patch<'a> {
    placed: &'a Placed<'a>,
    corner: [i64; 2],
    width: usize,
    gids: Vec<u32>,
}

impl Patch<'_> {
    /// The place and number of each tile that is not empty.
    fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let tiles = self.gids.iter().map(|gid| unflipped(*gid)).enumerate().filter(|(_, gid)| *gid != 0);
        tiles.map(|(at, gid)| {
            ([self.corner[0] + (at % self.width) as i64, self.corner[1] + (at / self.width) as i64], gid)
        })
    }
}

pub fn plan(map: &Map, request: &Request) -> Option<Plan> {
    request.lacks("level", "a Tiled map")?;
    if map.orientation != "orthogonal" {
        let message = format!("{} maps are not supported", shorten(&map.orientation));
        return request.refuse(request.file, message, "only orthogonal maps can be read");
    }
    let aspect = map.tileheight / map.tilewidth;
    if !(map.tilewidth > 0.0 && aspect.is_normal() && aspect > 0.0) {
        return request.refuse(
            request.file,
            "this map's tiles have no size",
            "save it again from the editor",
        );
    }
    let (wanted, mut layers) = (request.names("layer"), Vec::new());
    flatten(
        &map.layers,
        [0.0; 2],
        false,
        &|name| wanted.iter().any(|other| same_name(other.0, name)),
        &mut layers,
    );
    let names: Vec<_> = layers.iter().map(|placed| placed.layer.name.as_str()).collect();
    if let Some((name, span)) = wanted.iter().find(|name| !names.iter().any(|known| same_name(known, name.0)))
    {
        request.report.unknown(*span, "layer", name, &names);
        return None;
    }
    if ["layer", "solid", "open"].iter().all(|key| request.map.get(key).is_none()) {
        let suggestion = format!("{}; or list tile ids under `solid`", choose("layer", &names));
        return request.refuse(request.map.span, "a Tiled map does not say what is solid", suggestion);
    }
    let selection = Selection::new(map, layers.iter().flat_map(|placed| &placed.layer.objects), request)?;
    let patches = patches(map, &layers, &selection, request)?;
    let (corner, [width, height]) = extent(map, &patches);
    request.grid(width, height)?;
    let mut plan = Plan { size: [width as f64, height as f64 * aspect], ..Plan::default() };

    // Layers that lie true to each other share a grid, so that their cells merge.
    let mut grids: BTreeMap<[u64; 2], Grid> = BTreeMap::new();
    for patch in &patches {
        for ([x, y], _) in patch.tiles().filter(|(_, gid)| selection.has_tile(*gid, patch.placed.is_named)) {
            let key = patch.placed.offset.map(f64::to_bits);
            if !grids.contains_key(&key) {
                request.grid(width, height * (grids.len() + 1))?;
            }
            let grid = grids.entry(key).or_insert_with(|| Grid::new(width, height));
            grid.fill((x - corner[0]) as usize, (y - corner[1]) as usize);
        }
    }
    for (offset, grid) in grids {
        let room = (limits::WALLS + 1).saturating_sub(plan.walls.len());
        plan.walls.extend(
            grid.walls(offset.map(|bits| f64::from_bits(bits) / map.tilewidth), [1.0, aspect]).take(room),
        );
    }
    let shift = [corner[0] as f64 * map.tilewidth, corner[1] as f64 * map.tileheight];
    add_objects(&mut plan, map, &layers, shift, &selection, request)?;
    if plan.walls.is_empty() && !request.map.entries().iter().all(|entry| entry.node.items().is_empty()) {
        request.report.warn(
            request.map.span,
            "nothing in this map is solid",
            "a tile's id is the one that Tiled shows for it",
        );
    }
    Some(plan)
}

fn flatten<'a>(
    layers: &'a [Layer],
    offset: [f64; 2],
    is_named: bool,
    wants: &dyn Fn(&str) -> bool,
    out: &mut Vec<Placed<'a>>,
) {
    for layer in layers {
        let (offset, is_named) =
            ([offset[0] + layer.offsetx, offset[1] + layer.offsety], is_named || wants(&layer.name));
        out.push(Placed { layer, offset, is_named });
        flatten(&layer.layers, offset, is_named, wants, out);
    }
}

fn patches<'a>(
    map: &Map,
    layers: &'a [Placed<'a>],
    selection: &Selection,
    request: &Request,
) -> Option<Vec<Patch<'a>>> {
    let (mut patches, mut total) = (Vec::new(), 0_usize);
    // An infinite map is as large as all that is drawn in it.
    for placed in layers.iter().filter(|placed| map.infinite || selection.looks_in(placed.is_named)) {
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
                Ok(gids) => patches.push(Patch { placed, corner: corner.map(i64::from), width, gids }),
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

/// The top left cell, and the size in cells.
fn extent(map: &Map, patches: &[Patch]) -> ([i64; 2], [usize; 2]) {
    let drawn = patches.iter().filter(|_| map.infinite).flat_map(Patch::tiles).map(|(at, _)| (at, at));
    let corners = drawn.reduce(|(low, high), (at, _)| {
        ([low[0].min(at[0]), low[1].min(at[1])], [high[0].max(at[0]), high[1].max(at[1])])
    });
    corners.map_or(([0, 0], [map.width, map.height]), |(low, high)| {
        (low, [0, 1].map(|axis| (high[axis] - low[axis] + 1) as usize))
    })
}

fn add_objects(
    plan: &mut Plan,
    map: &Map,
    layers: &[Placed],
    shift: [f64; 2],
    selection: &Selection,
    request: &Request,
) -> Option<()> {
    let mut effort = 0.0;
    for placed in layers {
        for object in &placed.layer.objects {
            let outline =
                Outline::of(object, [placed.offset[0] - shift[0], placed.offset[1] - shift[1]], map);
            let is_solid = selection.has_object(object, placed.is_named);
            if let Some(template) = object.template.as_ref().filter(|_| is_solid) {
                let message = format!(
                    "object templates are not supported, and a solid object uses `{}`",
                    shorten(template)
                );
                return request.refuse(request.file, message, "export the map with \"Detach templates\" on");
            }
            if !is_solid || outline.is_point() {
                let name = if object.name.is_empty() { &object.class } else { &object.name };
                plan.points.push((name.clone(), outline.spot()));
                continue;
            }
            effort += outline.effort();
            if effort.is_nan() || effort > 8.0 * limits::WALLS as f64 {
                return request.refuse(
                    request.file,
                    "the solid objects are too large or too many",
                    "draw large walls with tiles",
                );
            }
            outline.add_walls(&mut plan.walls);
        }
    }
    Some(())
}
