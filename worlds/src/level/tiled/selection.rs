//! What `layer`, `solid` and `open` pick out of a Tiled map.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::model::{Map, Object, Tileset, unflipped};
use crate::{level::Request, scalar::same_name, tree::Span};

const MOST_ITEMS: usize = 1_000;

/// Tiles by their numbers in the map, and objects by class or name in lower case.
#[derive(Default)]
struct Picks {
    tiles: Vec<RangeInclusive<u32>>,
    objects: BTreeSet<String>,
}

pub struct Selection {
    solid: Picks,
    open: Picks,
    /// With no `layer`, `solid` and `open` apply to every layer.
    names_layers: bool,
    /// `open` with nothing else says that every other tile is solid.
    is_by_exception: bool,
}

impl Selection {
    pub fn new<'a>(map: &Map, objects: impl Iterator<Item = &'a Object>, request: &Request) -> Option<Self> {
        let labels =
            objects.flat_map(|object| [&object.class, &object.name]).filter(|label| !label.is_empty());
        let labels: BTreeSet<&str> = labels.map(String::as_str).collect();
        let [solid, open] = ["solid", "open"].map(|key| Picks::new(key, map, &labels, request));
        Some(Self {
            solid: solid?,
            open: open?,
            names_layers: request.map.get("layer").is_some(),
            is_by_exception: request.map.get("layer").or(request.map.get("solid")).is_none(),
        })
    }

    pub fn looks_in(&self, is_named: bool) -> bool {
        is_named || !self.names_layers
    }

    pub fn has_tile(&self, gid: u32, is_named: bool) -> bool {
        let is_picked = if self.solid.tiles.is_empty() {
            is_named || self.is_by_exception
        } else {
            self.solid.has_tile(gid)
        };
        self.looks_in(is_named) && is_picked && !self.open.has_tile(gid)
    }

    pub fn has_object(&self, object: &Object, is_named: bool) -> bool {
        let is_picked = self.solid.has_object(object) || (is_named && self.solid.objects.is_empty());
        self.looks_in(is_named) && is_picked && !self.open.has_object(object)
    }
}

impl Picks {
    fn new(key: &str, map: &Map, labels: &BTreeSet<&str>, request: &Request) -> Option<Self> {
        let (mut picks, items) = (Self::default(), request.names(key));
        if let Some((_, span)) = items.get(MOST_ITEMS) {
            return request.refuse(
                *span,
                format!("`{key}` is limited to {MOST_ITEMS} items"),
                "use ranges such as 8-15",
            );
        }
        for (item, span) in items {
            let (tileset, ids) =
                item.rsplit_once(':').map_or((None, item), |(tileset, ids)| (Some(tileset), ids));
            let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
            if let (Ok(first), Ok(last)) = (first.trim().parse::<u32>(), last.trim().parse::<u32>()) {
                let start = find_tileset(tileset, map, span, request)?.firstgid;
                let end = map
                    .tilesets
                    .iter()
                    .map(|next| next.firstgid)
                    .filter(|next| *next > start)
                    .min()
                    .map_or(u32::MAX, |next| next - 1);
                picks.tiles.push(
                    start.saturating_add(first.min(last))..=start.saturating_add(first.max(last)).min(end),
                );
            } else if labels.iter().any(|label| same_name(label, item)) {
                picks.objects.insert(item.to_lowercase());
            } else {
                request.report.unknown(span, "tile id, object class or object name", item, labels);
                return None;
            }
        }
        Some(picks)
    }

    fn has_tile(&self, gid: u32) -> bool {
        self.tiles.iter().any(|range| range.contains(&gid))
    }

    fn has_object(&self, object: &Object) -> bool {
        [&object.class, &object.name].iter().any(|label| self.objects.contains(&label.to_lowercase()))
            || object.gid.is_some_and(|gid| self.has_tile(unflipped(gid)))
    }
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
            all.iter().find(|tileset| same_name(tileset.label(), name.trim())).or_else(|| {
                request.report.unknown(span, "tileset", name, labels);
                None
            })
        }
    }
}
