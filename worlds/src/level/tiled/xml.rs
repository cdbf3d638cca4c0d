//! Reads Tiled's XML files: maps (`.tmx`), tilesets (`.tsx`) and templates (`.tx`).

use std::{ops::Range, str::FromStr};

use quick_xml::events::{BytesStart, Event};

use super::model::{Chunk, Data, Layer, Map, Object, Point, Property, Template, Tile, Tileset};
use crate::{level::Damage, limits};

pub struct Element<'a> {
    tag: BytesStart<'a>,
    /// The bytes of its opening tag.
    place: Range<usize>,
    children: Vec<Element<'a>>,
    text: String,
}

/// What an XML file of Tiled's can hold.
pub trait FromXml: Sized {
    const ROOT: &str;

    fn from_xml(element: &Element) -> Result<Self, Damage>;
}

pub fn parse<T: FromXml>(text: &str) -> Result<T, Damage> {
    let mut xml = quick_xml::Reader::from_str(text);
    xml.expand_empty_elements(true);
    let mut open = Vec::<Element>::new();
    loop {
        let start = xml.buffer_position();
        let event = xml.read_event();
        let place = start..xml.buffer_position();
        match event {
            Ok(Event::Start(tag)) if open.is_empty() && tag.name().as_ref() != T::ROOT.as_bytes() => {
                return Err((place, format!("it does not start with <{}>", T::ROOT)));
            }
            Ok(Event::Start(_)) if open.len() >= limits::NESTING => {
                return Err((place, format!("it is nested more than {} deep", limits::NESTING)));
            }
            Ok(Event::Start(tag)) => {
                open.push(Element { tag, place, children: Vec::new(), text: String::new() })
            }
            Ok(Event::Text(content)) => {
                open.last_mut()
                    .into_iter()
                    .for_each(|element| element.text += &String::from_utf8_lossy(&content));
            }
            Ok(Event::End(_)) => match (open.pop(), open.last_mut()) {
                (Some(root), None) => return T::from_xml(&root),
                (done, parent) => {
                    parent.into_iter().zip(done).for_each(|(parent, done)| parent.children.push(done))
                }
            },
            Ok(Event::Eof) => return Err((place, "it is cut short".into())),
            Ok(_) => {}
            Err(error) => return Err((place, error.to_string())),
        }
    }
}

impl Element<'_> {
    fn damage(&self, cause: impl ToString) -> Damage {
        (self.place.clone(), cause.to_string())
    }

    fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, Damage> {
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.damage(error))?;
            if attribute.key.as_ref() == name.as_bytes() {
                let text = attribute.unescape_value().map_err(|error| self.damage(error))?;
                return text
                    .trim()
                    .parse()
                    .map(Some)
                    .map_err(|_| self.damage(format!("`{name}` is `{text}`")));
            }
        }
        Ok(None)
    }

    fn get<T: FromStr + Default>(&self, name: &str) -> Result<T, Damage> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    fn all(&self, names: &[&str]) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter(|child| names.iter().any(|name| child.tag.name().as_ref() == name.as_bytes()))
    }

    fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag.name().as_ref() == name.as_bytes())
    }

    fn each<T>(&self, names: &[&str], read: impl Fn(&Self) -> Result<T, Damage>) -> Result<Vec<T>, Damage> {
        self.all(names).map(read).collect()
    }

    /// Tiled 1.9 alone calls it `class`.
    fn class(&self) -> Result<Option<String>, Damage> {
        Ok(self.optional("class")?.or(self.optional("type")?))
    }

    fn properties(&self) -> Result<Vec<Property>, Damage> {
        let property = |it: &Self| {
            let value = it.optional("value")?.unwrap_or_else(|| it.text.trim().to_string());
            Ok(Property { name: it.get("name")?, value: value.into() })
        };
        self.child("properties").map_or(Ok(Vec::new()), |list| list.each(&["property"], property))
    }

    fn points(&self, name: &str) -> Result<Vec<Point>, Damage> {
        let Some(shape) = self.child(name) else { return Ok(Vec::new()) };
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
        };
        let points: Option<_> = shape.get::<String>("points")?.split_whitespace().map(point).collect();
        points.ok_or_else(|| shape.damage("bad `points`"))
    }
}

const LAYERS: &[&str] = &["layer", "objectgroup", "group"];

impl FromXml for Map {
    const ROOT: &str = "map";

    fn from_xml(it: &Element) -> Result<Self, Damage> {
        let infinite = it.get::<u8>("infinite")? != 0;
        Ok(Self {
            orientation: it.get("orientation")?,
            width: it.get("width")?,
            height: it.get("height")?,
            tilewidth: it.get("tilewidth")?,
            tileheight: it.get("tileheight")?,
            infinite,
            tilesets: it.each(&["tileset"], Tileset::from_xml)?,
            layers: it.each(LAYERS, |it| layer(it, infinite))?,
        })
    }
}

impl FromXml for Tileset {
    const ROOT: &str = "tileset";

    fn from_xml(it: &Element) -> Result<Self, Damage> {
        let offset = |it: &Element| Ok(Point { x: it.get("x")?, y: it.get("y")? });
        Ok(Self {
            firstgid: it.get("firstgid")?,
            name: it.get("name")?,
            source: it.get("source")?,
            objectalignment: it.get("objectalignment")?,
            tilewidth: it.get("tilewidth")?,
            tileheight: it.get("tileheight")?,
            tilerendersize: it.get("tilerendersize")?,
            fillmode: it.get("fillmode")?,
            tileoffset: it.child("tileoffset").map_or(Ok(Point::default()), offset)?,
            tiles: it.each(&["tile"], |it| Ok((it.get("id")?, tile(it)?)))?.into_iter().collect(),
            ..Self::default()
        })
    }
}

impl FromXml for Template {
    const ROOT: &str = "template";

    fn from_xml(it: &Element) -> Result<Self, Damage> {
        Ok(Self {
            tileset: it.child("tileset").map(Tileset::from_xml).transpose()?,
            object: object(it.child("object").ok_or_else(|| it.damage("it has no object"))?)?,
        })
    }
}

fn tile(it: &Element) -> Result<Tile, Damage> {
    // A tile may be only a part of its picture.
    let side = |name| {
        it.optional(name)?
            .map_or(it.child("image").map_or(Ok(None), |image| image.optional(name)), |side| Ok(Some(side)))
    };
    Ok(Tile {
        class: it.class()?.unwrap_or_default(),
        width: side("width")?,
        height: side("height")?,
        properties: it.properties()?,
        objectgroup: it.child("objectgroup").map(|it| layer(it, false)).transpose()?,
        ..Tile::default()
    })
}

fn layer(it: &Element, infinite: bool) -> Result<Layer, Damage> {
    let mut layer = Layer {
        name: it.get("name")?,
        offsetx: it.get("offsetx")?,
        offsety: it.get("offsety")?,
        width: it.get("width")?,
        height: it.get("height")?,
        properties: it.properties()?,
        objects: it.each(&["object"], object)?,
        layers: it.each(LAYERS, |it| layer(it, infinite))?,
        ..Layer::default()
    };
    if let Some(tiles) = it.child("data") {
        let is_base64 = match tiles.get::<String>("encoding")?.as_str() {
            "" | "csv" => false,
            "base64" => true,
            other => return Err(tiles.damage(format!("the encoding `{other}` is not supported"))),
        };
        layer.compression = tiles.get("compression")?;
        layer.data = (!infinite).then(|| data(tiles, is_base64)).transpose()?;
        layer.chunks = tiles.each(&["chunk"], |it| {
            let (x, y, width, height) = (it.get("x")?, it.get("y")?, it.get("width")?, it.get("height")?);
            Ok(Chunk { x, y, width, height, data: data(it, is_base64)? })
        })?;
    }
    Ok(layer)
}

fn data(it: &Element, is_base64: bool) -> Result<Data, Damage> {
    if is_base64 {
        return Ok(Data::Base64(it.text.clone()));
    }
    let listed = it.text.split(',').map(str::trim).filter(|gid| !gid.is_empty());
    let listed = listed.map(|gid| gid.parse().map_err(|_| it.damage(format!("`{gid}` is not a tile"))));
    listed.chain(it.all(&["tile"]).map(|tile| tile.get("gid"))).collect::<Result<_, _>>().map(Data::Gids)
}

fn object(it: &Element) -> Result<Object, Damage> {
    Ok(Object {
        id: it.get("id")?,
        name: it.optional("name")?,
        class: it.class()?,
        x: it.get("x")?,
        y: it.get("y")?,
        width: it.optional("width")?,
        height: it.optional("height")?,
        rotation: it.optional("rotation")?,
        gid: it.optional("gid")?,
        template: it.optional("template")?,
        ellipse: it.child("ellipse").is_some(),
        capsule: it.child("capsule").is_some(),
        point: it.child("point").is_some(),
        text: it.child("text").map(|_| serde::de::IgnoredAny),
        polygon: it.points("polygon")?,
        polyline: it.points("polyline")?,
        properties: it.properties()?,
        place: Some(it.place.clone()),
    })
}
