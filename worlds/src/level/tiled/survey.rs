//! Goes through a map's tiles and objects, and notes the walls and points that they make. All is in pixels.

use std::collections::{BTreeMap, HashMap};

use super::{
    drawing::{self, Frame, Picture},
    layers::{Patch, Placed},
    links::LostTemplates,
    model::{Map, Object, Property, unflipped},
    selection::{Selection, properties_of},
};
use crate::{
    level::{
        Request,
        figure::{Figure, Piece, Spot, Traits},
    },
    limits,
    report::shorten,
    tree::Span,
};

/// The offset of a layer, and the traits of a wall in it, as bits. Cells with the same of both can be merged.
pub type Sort = ([u64; 2], [Option<u64>; 3]);

pub struct Survey<'a> {
    map: &'a Map,
    selection: &'a Selection,
    request: &'a Request<'a>,
    /// Solid tiles that fill their cells.
    pub cells: BTreeMap<Sort, Vec<[i32; 2]>>,
    pub pieces: Vec<Piece>,
    pub points: Vec<(String, Spot)>,
    /// For each file that could not be read and could have changed the result: what it is, and what is at stake.
    pub missed: BTreeMap<String, &'static str>,
    corners: usize,
}

/// What one tile makes, in a cell at the origin.
#[derive(Default)]
struct Stamp {
    cell: Option<Traits>,
    pieces: Vec<(Figure, Traits)>,
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map, selection: &'a Selection, request: &'a Request<'a>) -> Self {
        let (cells, pieces, points, missed, corners) = Default::default();
        Self { map, selection, request, cells, pieces, points, missed, corners }
    }

    /// `patches` are all of one layer.
    pub fn add_tiles(&mut self, patches: &[Patch]) -> Option<()> {
        let (placed, mut stamps) = (patches.first()?.placed, HashMap::new());
        let cell = [self.map.tilewidth, self.map.tileheight];
        for (at, gid) in patches.iter().flat_map(Patch::tiles) {
            let stamp: &Stamp = match stamps.get(&gid) {
                Some(stamp) => stamp,
                None => stamps.entry(gid).or_insert(self.stamp(gid, placed)?),
            };
            if let Some(traits) = stamp.cell {
                let sort = (placed.offset.map(f64::to_bits), traits.map(|value| value.map(f64::to_bits)));
                self.cells.entry(sort).or_default().push(at.map(|index| index as i32));
            }
            let shift = |spot: Spot| {
                [0, 1].map(|axis| spot[axis] + placed.offset[axis] + at[axis] as f64 * cell[axis])
            };
            for (figure, traits) in &stamp.pieces {
                self.add(figure.mapped(shift, |length| length), *traits, self.request.file)?;
            }
        }
        Some(())
    }

    fn stamp(&mut self, gid: u32, placed: &Placed) -> Option<Stamp> {
        let (map, selection) = (self.map, self.selection);
        let is_solid = selection.has_tile(map, gid, placed.is_named);
        if selection.looks_in(placed.is_named)
            && (selection.asks_tilesets() || (is_solid && selection.shapes_by_tilesets()))
        {
            self.miss_tileset(gid, "the classes, properties and shapes of its tiles are not known");
        }
        if !is_solid {
            return Some(Stamp::default());
        }
        let whose = || {
            let (name, first) =
                map.tileset(gid).map_or(("", 0), |tileset| (tileset.label(), tileset.firstgid));
            format!(
                "the tile `{}:{}` in layer `{}`",
                shorten(name),
                unflipped(gid) - first,
                shorten(&placed.layer.name)
            )
        };
        let properties =
            map.tile(gid).into_iter().flat_map(|tile| &tile.properties).chain(placed.properties());
        let whole = Figure::Box([0.0, 0.0, map.tilewidth, map.tileheight]);
        let picture = Picture::in_cell(map, gid, [0.0; 2]);
        let pieces =
            self.parts(whole.clone(), Some((gid, picture)), properties, (&whose, self.request.file))?;
        // Each cell that can break is a wall of its own, or one hole would bring down the whole row.
        Some(match &pieces[..] {
            [(Figure::Box(rect), traits @ [_, _, None])] if *rect == whole.bounds() => {
                Stamp { cell: Some(*traits), pieces: Vec::new() }
            }
            _ => Stamp { cell: None, pieces },
        })
    }

    /// A solid thing's collision shapes, if it has any and they are wanted, or else the whole of it.
    fn parts<'p>(
        &self,
        whole: Figure,
        tile: Option<(u32, Picture)>,
        properties: impl Iterator<Item = &'p Property> + Clone,
        culprit: (&dyn Fn() -> String, Span),
    ) -> Option<Vec<(Figure, Traits)>> {
        let (map, inherited) = (self.map, self.selection.traits(properties, culprit, self.request)?);
        let mut parts = Vec::new();
        if let Some((gid, picture)) = tile.filter(|_| self.selection.wants_shapes) {
            for shape in map.tile(gid).map_or(&[][..], |tile| tile.shapes()) {
                let own = self.selection.traits(shape.properties.iter(), culprit, self.request)?;
                let traits = std::array::from_fn(|index| own[index].or(inherited[index]));
                parts.extend(picture.shape(map, shape).map(|figure| (figure, traits)));
            }
        }
        Some(if parts.is_empty() { vec![(whole, inherited)] } else { parts })
    }

    pub fn add_object(&mut self, object: &Object, placed: &Placed, lost: &LostTemplates) -> Option<()> {
        let (map, request, layer) = (self.map, self.request, Frame::at(placed.offset));
        let span = object.place.clone().map_or(request.file, |place| request.file.to(place));
        let is_solid = self.selection.has_object(map, object, placed.is_named);
        if let Some((template, cause)) = object.template.as_ref().and_then(|name| lost.get_key_value(name)) {
            let lost = super::lost("template", template, cause);
            if is_solid {
                return request.refuse(span, format!("a solid object has no shape, as {lost}"), super::EMBED);
            }
            self.missed.insert(lost, "the names, classes and shapes of its objects are not known");
        }
        let name = object.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(map.class_of(object));
        let could_be_picked = self.selection.looks_in(placed.is_named) && self.selection.asks_tilesets();
        if let Some(gid) = object.gid.filter(|_| is_solid || !name.is_empty() || could_be_picked) {
            self.miss_tileset(gid, "the classes and alignment of its objects are not known");
        }
        match drawing::figure(map, object, layer).filter(|_| is_solid) {
            Some(whole) => {
                let whose = || format!("object {} in layer `{}`", object.id, shorten(&placed.layer.name));
                let tile = object.gid.zip(Picture::of_object(map, object, layer));
                let properties = properties_of(map, object).chain(placed.properties());
                let parts = self.parts(whole, tile, properties, (&whose, span))?;
                parts.into_iter().try_for_each(|(figure, traits)| self.add(figure, traits, span))
            }
            None => {
                self.points
                    .extend((!name.is_empty()).then(|| (name.into(), drawing::spot(map, object, layer))));
                Some(())
            }
        }
    }

    fn add(&mut self, figure: Figure, traits: Traits, span: Span) -> Option<()> {
        self.corners += figure.corners();
        if self.corners > limits::VALUES || self.pieces.len() >= limits::WALLS {
            return self.request.refuse(
                span,
                "the solid shapes are too many",
                "draw large walls with whole tiles",
            );
        }
        self.pieces.push(Piece { figure, traits, span });
        Some(())
    }

    fn miss_tileset(&mut self, gid: u32, at_stake: &'static str) {
        if let Some((tileset, cause)) = self.map.tileset(gid).and_then(|it| Some((it, it.lost.as_ref()?))) {
            self.missed.insert(super::lost("tileset", &tileset.source, cause), at_stake);
        }
    }
}
