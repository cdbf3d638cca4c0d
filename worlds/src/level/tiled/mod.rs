//! Tiled maps. The user says which layers, tiles or objects are solid; other objects are points.
//!
//! The `tiled` crate is of no help here: it reads no JSON map and no `objectalignment`, and refuses a map whose
//! tileset is missing.

mod drawing;
mod layers;
mod links;
mod model;
mod selection;
mod survey;
mod xml;

use self::{
    layers::{Patch, Placed},
    model::Map,
    selection::Selection,
    survey::Survey,
};
use super::{
    Plan, Request, choose,
    figure::{Figure, Piece, Spot},
    grid::Grid,
};
use crate::{limits, report::shorten, scalar::same_name, sources::Sources};

const EMBED: &str =
    "put the file where the map says, or export the map with tilesets embedded and templates detached";

/// A clause about a file that could not be read.
fn lost(kind: &str, name: &str, cause: &str) -> String {
    format!("the {kind} `{}` {cause}", shorten(name))
}

pub fn plan(sources: &mut Sources, request: &Request) -> Option<Plan> {
    let mut map: Map = request.valid(links::parse(sources.get(request.file)), request.file, "Tiled")?;
    check(&map, request)?;
    let Some(lost_templates) = links::gather(&mut map, request.file, sources) else {
        return request.refuse(
            request.file,
            "this map's templates come to too much",
            "use fewer or simpler ones",
        );
    };
    let (map, layers) = (&map, chosen_layers(&map, request)?);
    let lost_tilesets =
        map.tilesets.iter().filter_map(|it| Some(lost("tileset", &it.source, it.lost.as_ref()?)));
    let mut all_lost: Vec<_> = lost_tilesets
        .chain(lost_templates.iter().map(|(name, cause)| lost("template", name, cause)))
        .collect();
    all_lost.sort();
    let selection =
        Selection::new(map, &layers.iter().map(|it| it.layer).collect::<Vec<_>>(), all_lost, request)?;

    // An infinite map is as large as all that is drawn in it.
    let patches =
        Patch::all(layers.iter().filter(|it| map.infinite || selection.looks_in(it.is_named)), request)?;
    let mut survey = Survey::new(map, &selection, request);
    patches
        .chunk_by(|a, b| std::ptr::eq(a.placed, b.placed))
        .try_for_each(|layer| survey.add_tiles(layer))?;
    for placed in &layers {
        placed
            .layer
            .objects
            .iter()
            .try_for_each(|object| survey.add_object(object, placed, &lost_templates))?;
    }
    for (lost, at_stake) in &survey.missed {
        request.report.warn(request.map.span, format!("{lost}, so {at_stake}"), EMBED);
    }

    let plan = in_cells(map, extent(map, &patches, &survey), survey, request)?;
    let is_empty = plan.walls.is_empty() && plan.pieces.is_empty();
    if is_empty
        && (selection.wants_shapes
            || request.map.entries().iter().any(|entry| !entry.node.items().is_empty()))
    {
        request.report.warn(
            request.map.span,
            "nothing in this map is solid",
            "a tile's id is the one that Tiled shows for it",
        );
    }
    Some(plan)
}

fn check(map: &Map, request: &Request) -> Option<()> {
    request.lacks("level", "a Tiled map")?;
    let aspect = map.tileheight / map.tilewidth;
    if map.orientation != "orthogonal" {
        let message = format!("{} maps are not supported", shorten(&map.orientation));
        request.refuse(request.file, message, "only orthogonal maps can be read")
    } else if !(map.tilewidth > 0.0 && aspect.is_normal() && aspect > 0.0) {
        request.refuse(request.file, "this map's tiles have no size", "save it again from the editor")
    } else {
        Some(())
    }
}

fn chosen_layers<'a>(map: &'a Map, request: &Request) -> Option<Vec<Placed<'a>>> {
    let wanted = request.names("layer");
    let layers = Placed::all(map, &|name| wanted.iter().any(|other| same_name(other.0, name)));
    let names: Vec<_> = layers.iter().map(|placed| placed.layer.name.as_str()).collect();
    if let Some((name, span)) = wanted.iter().find(|name| !names.iter().any(|known| same_name(known, name.0)))
    {
        request.report.unknown(*span, "layer", name, &names);
        return None;
    }
    if ["layer", "solid", "open"].iter().all(|key| request.map.get(key).is_none()) && !request.wants_shapes()
    {
        let suggestion = format!(
            "{}; or list tile ids, classes or properties under `solid`; or write `shapes: true`",
            choose("layer", &names)
        );
        return request.refuse(request.map.span, "a Tiled map does not say what is solid", suggestion);
    }
    Some(layers)
}

/// The top left cell, and the one past the bottom right.
fn extent(map: &Map, patches: &[Patch], survey: &Survey) -> [Spot; 2] {
    let whole = [[0.0; 2], [map.width as f64, map.height as f64]];
    if !map.infinite {
        return whole;
    }
    let cell = [map.tilewidth, map.tileheight];
    let union = |[low, high]: [Spot; 2], [least, most]: [Spot; 2]| {
        [[0, 1].map(|axis| low[axis].min(least[axis])), [0, 1].map(|axis| high[axis].max(most[axis]))]
    };
    let tiles = patches
        .iter()
        .flat_map(Patch::tiles)
        .map(|(at, _)| [0, 1].map(|end| at.map(|index| (index + end) as f64)));
    let drawn = survey.pieces.iter().fold(tiles.reduce(union).unwrap_or(whole), |all, piece| {
        let [left, top, right, bottom] = piece.figure.bounds();
        let ends = [[left, top], [right, bottom]].map(|end| [0, 1].map(|axis| end[axis] / cell[axis]));
        union(all, [ends[0].map(|at| (at + 1e-6).floor()), ends[1].map(|at| (at - 1e-6).ceil())])
    });
    // A point outside gets room round it, for whoever starts there.
    survey.points.iter().fold(drawn, |all, (_, at)| {
        let at = [0, 1].map(|axis| at[axis] / cell[axis]);
        let low = [0, 1].map(|axis| if at[axis] < drawn[0][axis] { at[axis].ceil() - 1.0 } else { at[axis] });
        let high =
            [0, 1].map(|axis| if at[axis] > drawn[1][axis] { at[axis].floor() + 1.0 } else { at[axis] });
        union(all, [low, high])
    })
}

fn in_cells(map: &Map, [corner, end]: [Spot; 2], survey: Survey, request: &Request) -> Option<Plan> {
    let [width, height] = [0, 1].map(|axis| (end[axis] - corner[axis]) as usize);
    request.grid(width, height)?;
    let aspect = map.tileheight / map.tilewidth;
    let mut plan = Plan { size: [width as f64, height as f64 * aspect], ..Plan::default() };
    request.grid(width, height * survey.cells.len().max(1))?;
    for ((offset, traits), cells) in survey.cells {
        let mut grid = Grid::new(width, height);
        for [x, y] in cells.into_iter().map(|at| [0, 1].map(|axis| f64::from(at[axis]) - corner[axis])) {
            if x >= 0.0 && y >= 0.0 {
                grid.fill(x as usize, y as usize);
            }
        }
        let traits = traits.map(|bits| bits.map(f64::from_bits));
        let walls = grid.walls(offset.map(|bits| f64::from_bits(bits) / map.tilewidth), [1.0, aspect]);
        let room = (limits::WALLS + 1).saturating_sub(plan.walls.len() + plan.pieces.len());
        walls
            .take(room)
            .for_each(|rect| plan.add(Piece { figure: Figure::Box(rect), traits, span: request.file }));
    }
    let length = |pixels: f64| pixels / map.tilewidth;
    let place = |[x, y]: Spot| [length(x) - corner[0], length(y) - corner[1] * aspect];
    for piece in survey.pieces {
        plan.add(Piece { figure: piece.figure.mapped(place, length), ..piece });
    }
    plan.points = survey.points.into_iter().map(|(name, at)| (name, place(at))).collect();
    Some(plan)
}
