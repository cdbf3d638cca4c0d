//! What the keys of `map:` pick out of a Tiled map, and what they make of each wall.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::model::{Layer, Map, Object, Property, Tile, Tileset, unflipped};
use crate::{
    level::{
        Request,
        figure::{TRAITS, Traits},
    },
    limits,
    report::shorten,
    scalar::{folded, same_name},
    tree::Span,
};

/// What `solid` or `open` lists. Names are folded.
#[derive(Default)]
struct Picks {
    /// By their numbers in the map.
    tiles: Vec<RangeInclusive<u32>>,
    /// Classes, and the names of objects.
    labels: BTreeSet<String>,
    /// Each with the value that it must have.
    properties: BTreeSet<(String, String)>,
    /// Whether any of those is about the tiles of a tileset, and whether any is about objects.
    names_tiles: bool,
    names_objects: bool,
}

/// All that a map has to pick by.
#[derive(Default)]
struct Stock<'a> {
    /// Each of these is for tiles, and then for objects.
    labels: [BTreeSet<&'a str>; 2],
    properties: [BTreeSet<&'a str>; 2],
    /// The names of the properties of layers and collision shapes.
    other_properties: BTreeSet<&'a str>,
    /// What could not be read, each as a clause.
    lost: Vec<String>,
}

pub struct Selection {
    solid: Picks,
    open: Picks,
    /// With no `layer`, `solid` and `open` apply to every layer.
    names_layers: bool,
    /// With neither `layer` nor `solid`, every tile is solid, or with `shapes` every one that has any.
    is_by_exception: bool,
    pub wants_shapes: bool,
    /// The property that gives each of [`TRAITS`].
    traits: [Option<String>; 3],
}

impl Selection {
    pub fn new<'a>(map: &'a Map, layers: &[&'a Layer], lost: Vec<String>, request: &Request) -> Option<Self> {
        let stock = Stock::of(map, layers, lost);
        let [solid, open] = ["solid", "open"].map(|key| Picks::new(key, map, &stock, request));
        let [height, protection, durability] = TRAITS.map(|(key, _)| stock.property_under(key, request));
        Some(Self {
            solid: solid?,
            open: open?,
            names_layers: request.map.get("layer").is_some(),
            is_by_exception: request.map.get("layer").or(request.map.get("solid")).is_none(),
            wants_shapes: request.wants_shapes(),
            traits: [height?, protection?, durability?],
        })
    }

    pub fn looks_in(&self, is_named: bool) -> bool {
        is_named || !self.names_layers
    }

    /// Whether what a tileset says of a tile could decide whether that is solid.
    pub fn asks_tilesets(&self) -> bool {
        let by_name = |picks: &Picks| !(picks.labels.is_empty() && picks.properties.is_empty());
        by_name(&self.solid) || by_name(&self.open) || (self.wants_shapes && self.is_by_exception)
    }

    /// Whether what a tileset says of a solid tile could change its wall.
    pub fn shapes_by_tilesets(&self) -> bool {
        self.wants_shapes || self.traits.iter().any(Option::is_some)
    }

    fn has_shapes(&self, tile: Option<&Tile>) -> bool {
        self.wants_shapes && tile.is_some_and(|tile| !tile.shapes().is_empty())
    }

    pub fn has_tile(&self, map: &Map, gid: u32, is_named: bool) -> bool {
        let is_picked = if self.solid.names_tiles {
            self.solid.has_tile(map, gid)
        } else {
            is_named || (self.is_by_exception && (!self.wants_shapes || self.has_shapes(map.tile(gid))))
        };
        self.looks_in(is_named) && is_picked && !self.open.has_tile(map, gid)
    }

    pub fn has_object(&self, map: &Map, object: &Object, is_named: bool) -> bool {
        let is_picked = self.solid.has_object(map, object)
            || (is_named && !self.solid.names_objects)
            || (self.is_by_exception && self.has_shapes(object.gid.and_then(|gid| map.tile(gid))));
        self.looks_in(is_named) && is_picked && !self.open.has_object(map, object)
    }

    /// Each trait, from the first of `properties` that gives it. `whose` names the wall, which is drawn at `span`.
    pub fn traits<'a>(
        &self,
        properties: impl Iterator<Item = &'a Property> + Clone,
        (whose, span): (&dyn Fn() -> String, Span),
        request: &Request,
    ) -> Option<Traits> {
        let mut traits = Traits::default();
        for (((key, [least, most]), name), value) in TRAITS.iter().zip(&self.traits).zip(&mut traits) {
            let found =
                name.as_ref().and_then(|name| properties.clone().find(|it| same_name(&it.name, name)));
            // An empty text takes back what would be inherited.
            let Some((property, text)) =
                found.map(|it| (it, it.text())).filter(|(_, text)| !text.trim().is_empty())
            else {
                continue;
            };
            *value = text.trim().parse().ok().filter(|number| (*least..=*most).contains(number));
            if value.is_none() {
                let message = format!(
                    "the property `{}` of {} is `{}`",
                    shorten(&property.name),
                    whose(),
                    shorten(&text)
                );
                return request.refuse(
                    span,
                    message,
                    format!("as a wall's {key}, it must be a number from {least} to {most}"),
                );
            }
        }
        Some(traits)
    }
}

impl<'a> Stock<'a> {
    fn of(map: &'a Map, layers: &[&'a Layer], lost: Vec<String>) -> Self {
        let mut stock = Self { lost, ..Self::default() };
        let names = |properties: &'a [Property]| properties.iter().map(|property| property.name.as_str());
        for tile in map.tilesets.iter().flat_map(|tileset| tileset.tiles.values()) {
            stock.labels[0].insert(&tile.class);
            stock.properties[0].extend(names(&tile.properties));
            stock.other_properties.extend(tile.shapes().iter().flat_map(|shape| names(&shape.properties)));
        }
        for layer in layers {
            stock.other_properties.extend(names(&layer.properties));
            for object in &layer.objects {
                stock.labels[1].extend([map.class_of(object), object.name.as_deref().unwrap_or_default()]);
                stock.properties[1].extend(properties_of(map, object).map(|property| property.name.as_str()));
            }
        }
        stock.labels.iter_mut().for_each(|labels| _ = labels.remove(""));
        stock
    }

    /// The property that `key` names, if it is given. `None` if the map has no such property.
    fn property_under(&self, key: &str, request: &Request) -> Option<Option<String>> {
        let Some((name, span)) = request.map.get(key).and_then(|node| Some((node.text()?.trim(), node.span)))
        else {
            return Some(None);
        };
        let known = self.properties.iter().flatten().chain(&self.other_properties);
        if known.clone().any(|known| same_name(known, name)) {
            return Some(Some(name.into()));
        }
        self.refuse(span, "property", name, known, request)
    }

    fn refuse<T>(
        &self,
        span: Span,
        what: &str,
        given: &str,
        known: impl Iterator<Item = impl AsRef<str>>,
        request: &Request,
    ) -> Option<T> {
        if let Some(lost) = self.lost.first() {
            let message = format!("`{}` is not in this map, but {lost}", shorten(given));
            return request.refuse(span, message, super::EMBED);
        }
        request.report.unknown(span, what, given, known);
        None
    }
}

/// An object's own, and then its tile's.
pub fn properties_of<'a>(map: &'a Map, object: &'a Object) -> impl Iterator<Item = &'a Property> + Clone {
    let tile = object.gid.and_then(|gid| map.tile(gid));
    object.properties.iter().chain(tile.into_iter().flat_map(|tile| &tile.properties))
}

impl Picks {
    fn new(key: &str, map: &Map, stock: &Stock, request: &Request) -> Option<Self> {
        let (mut picks, items) = (Self::default(), request.names(key));
        if let Some((_, span)) = items.get(limits::PICKS) {
            return request.refuse(
                *span,
                format!("`{key}` is limited to {} items", limits::PICKS),
                "use ranges such as 8-15",
            );
        }
        for (item, span) in items {
            let (tileset, ids) =
                item.rsplit_once(':').map_or((None, item), |(tileset, ids)| (Some(tileset), ids));
            let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
            let (property, value) = item.split_once('=').unwrap_or((item, "true"));
            let holds = |names: &[BTreeSet<&str>; 2], name: &str| {
                names.each_ref().map(|names| names.iter().any(|known| same_name(known, name.trim())))
            };
            let [tiles, objects] = if let (Ok(first), Ok(last)) = (first.trim().parse(), last.trim().parse())
            {
                picks.tiles.push(numbers(map, find_tileset(tileset, map, span, request)?, first, last));
                [true, false]
            } else if holds(&stock.labels, item).contains(&true) {
                picks.labels.insert(folded(item));
                holds(&stock.labels, item)
            } else if holds(&stock.properties, property).contains(&true) {
                picks.properties.insert((folded(property.trim()), folded(value.trim())));
                holds(&stock.properties, property)
            } else {
                let known = stock.labels.iter().chain(&stock.properties).flatten().collect::<BTreeSet<_>>();
                return stock.refuse(
                    span,
                    "tile id, class, name or property",
                    item,
                    known.into_iter(),
                    request,
                );
            };
            picks.names_tiles |= tiles;
            picks.names_objects |= objects;
        }
        Some(picks)
    }

    fn has_number(&self, gid: u32) -> bool {
        self.tiles.iter().any(|range| range.contains(&unflipped(gid)))
    }

    fn has_property<'a>(&self, properties: impl Iterator<Item = &'a Property> + Clone) -> bool {
        self.properties.iter().any(|(name, value)| {
            let first = properties.clone().find(|property| folded(&property.name) == *name);
            first.is_some_and(|property| folded(property.text().trim()) == *value)
        })
    }

    fn has_tile(&self, map: &Map, gid: u32) -> bool {
        let is_named = |tile: &Tile| {
            self.labels.contains(&folded(&tile.class)) || self.has_property(tile.properties.iter())
        };
        self.has_number(gid) || map.tile(gid).is_some_and(is_named)
    }

    fn has_object(&self, map: &Map, object: &Object) -> bool {
        let labels = [map.class_of(object), object.name.as_deref().unwrap_or_default()];
        labels.iter().any(|label| self.labels.contains(&folded(label)))
            || object.gid.is_some_and(|gid| self.has_number(gid))
            || self.has_property(properties_of(map, object))
    }
}

/// The numbers in the map of a tileset's tiles from one id to another.
fn numbers(map: &Map, tileset: &Tileset, first: u32, last: u32) -> RangeInclusive<u32> {
    let start = tileset.firstgid;
    let later = map.tilesets.iter().map(|next| next.firstgid).filter(|next| *next > start);
    let end = later.min().map_or(u32::MAX, |next| next - 1);
    start.saturating_add(first.min(last))..=start.saturating_add(first.max(last)).min(end)
}

fn find_tileset<'a>(name: Option<&str>, map: &'a Map, span: Span, request: &Request) -> Option<&'a Tileset> {
    let labels = map.tilesets.iter().map(Tileset::label);
    match (name, &map.tilesets[..]) {
        (None, [only]) => Some(only),
        (None, all) => {
            let suggestion =
                format!("write `TILESET:ID` with one of {}", labels.take(20).collect::<Vec<_>>().join(", "));
            request.refuse(
                span,
                format!("this map has {} tilesets, so an id alone is ambiguous", all.len()),
                suggestion,
            )
        }
        (Some(name), all) => {
            let by = |label: fn(&Tileset) -> &str| {
                all.iter().find(|tileset| same_name(label(tileset), name.trim()))
            };
            by(Tileset::label).or_else(|| by(|tileset| &tileset.name)).or_else(|| {
                request.report.unknown(span, "tileset", name, labels);
                None
            })
        }
    }
}
