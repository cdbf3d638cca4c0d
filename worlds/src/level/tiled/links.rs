//! Brings into a map what it keeps in other files: tilesets and templates. One that can't be read is only noted,
//! since most maps come out the same without it.

use std::collections::HashMap;

use serde::de::DeserializeOwned;

use super::{
    model::{Layer, Map, Object, Template, Tileset, unflipped},
    xml::{self, FromXml},
};
use crate::{
    level::{Damage, from_json},
    limits,
    report::shorten,
    sources::{Source, Sources},
    tree::Span,
};

/// How far past the map's own a tileset that only a template uses is numbered.
const SPARE_IDS: u32 = 1 << 20;

/// Each template that could not be read, and why.
pub type LostTemplates = HashMap<String, String>;

/// A file of Tiled's, in either form.
pub fn parse<T: FromXml + DeserializeOwned>(source: &Source) -> Result<T, Damage> {
    let is_json = source.text.trim_start().starts_with('{') || source.extension() == "tmj";
    if is_json { from_json(source) } else { xml::parse(&source.text) }
}

/// `None` if the templates come to more than a world can hold.
pub fn gather(map: &mut Map, file: Span, sources: &mut Sources) -> Option<LostTemplates> {
    let mut links = Links { sources, file, tilesets: Vec::new(), templates: HashMap::new(), copied: 0 };
    for tileset in std::mem::take(&mut map.tilesets) {
        let filled = links.filled(tileset, file);
        links.tilesets.push(filled);
    }
    links.apply_templates(&mut map.layers)?;
    map.tilesets = links.tilesets.into_iter().map(|(tileset, _)| tileset).collect();
    Some(links.templates.into_iter().filter_map(|(name, read)| Some((name, read.err()?))).collect())
}

struct Links<'a> {
    sources: &'a mut Sources,
    file: Span,
    /// Each with its own file, if it has one.
    tilesets: Vec<(Tileset, Option<Span>)>,
    /// By the name that the map gives. A template's tile is numbered as in the map.
    templates: HashMap<String, Result<Object, String>>,
    /// Points and properties that have been copied from templates.
    copied: usize,
}

impl Links<'_> {
    fn read<T: FromXml + DeserializeOwned>(&mut self, name: &str, from: Span) -> Result<(T, Span), String> {
        let origin = self.sources.beside(from, name);
        let file = self.sources.open(&origin).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => "is missing".to_string(),
            _ => format!("cannot be read: {error}"),
        })?;
        let source = self.sources.get(file);
        let damaged = |(place, cause): Damage| {
            format!("is damaged at line {}: {}", source.line_of(place.start as u32), shorten(&cause))
        };
        Ok((parse(source).map_err(damaged)?, file))
    }

    fn filled(&mut self, named: Tileset, from: Span) -> (Tileset, Option<Span>) {
        let (mut tileset, file) = if named.source.is_empty() {
            (named, None)
        } else {
            match self.read::<Tileset>(&named.source, from) {
                Ok((read, file)) => {
                    (Tileset { firstgid: named.firstgid, source: named.source, ..read }, Some(file))
                }
                Err(cause) => (Tileset { lost: Some(cause), ..named }, None),
            }
        };
        for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
            tileset.tiles.entry(id).or_default().properties = properties.0;
        }
        (tileset, file)
    }

    fn apply_templates(&mut self, layers: &mut [Layer]) -> Option<()> {
        for layer in layers {
            for object in &mut layer.objects {
                let Some(name) = &object.template else { continue };
                if !self.templates.contains_key(name) {
                    let template = self.template(name);
                    self.templates.insert(name.clone(), template);
                }
                if let Ok(template) = &self.templates[name] {
                    self.copied +=
                        template.polygon.len() + template.polyline.len() + template.properties.len();
                    (self.copied <= limits::VALUES).then(|| inherit(object, template))?;
                }
            }
            self.apply_templates(&mut layer.layers)?;
        }
        Some(())
    }

    fn template(&mut self, name: &str) -> Result<Object, String> {
        let (Template { tileset, mut object }, file) = self.read(name, self.file)?;
        if let Some((gid, tileset)) = object.gid.zip(tileset) {
            let id = unflipped(gid).saturating_sub(tileset.firstgid);
            object.gid =
                Some((gid - unflipped(gid)) | unflipped(self.first_gid(tileset, file).saturating_add(id)));
        }
        Ok(object)
    }

    /// The number that the map gives the first tile of a template's tileset.
    fn first_gid(&mut self, named: Tileset, from: Span) -> u32 {
        let (tileset, file) = self.filled(named, from);
        let is_same = |(known, its_file): &&(Tileset, Option<Span>)| match file.zip(*its_file) {
            Some((file, its_file)) => self.sources.same_file(file, its_file),
            None => known.label() == tileset.label(),
        };
        self.tilesets.iter().find(is_same).map(|known| known.0.firstgid).unwrap_or_else(|| {
            let firstgid = self.tilesets.last().map_or(1, |last| last.0.firstgid.saturating_add(SPARE_IDS));
            self.tilesets.push((Tileset { firstgid, ..tileset }, file));
            firstgid
        })
    }
}

fn inherit(object: &mut Object, template: &Object) {
    let own = std::mem::take(object);
    let has_shape =
        own.ellipse || own.capsule || own.point || !(own.polygon.is_empty() && own.polyline.is_empty());
    *object = Object {
        id: own.id,
        name: own.name.clone().or_else(|| template.name.clone()),
        class: own.class.clone().filter(|class| !class.is_empty()).or_else(|| template.class.clone()),
        x: own.x,
        y: own.y,
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        gid: own.gid.or(template.gid),
        template: None,
        // The first of a name counts.
        properties: [&own.properties[..], &template.properties].concat(),
        place: own.place.clone(),
        ..if has_shape { own } else { template.clone() }
    };
}
