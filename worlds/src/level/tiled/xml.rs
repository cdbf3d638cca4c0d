//! Reads Tiled's `.tmx` form.

use std::{collections::HashMap, str::FromStr};

use quick_xml::events::{BytesStart, Event};

use super::model::{Chunk, Data, Layer, Map, Object, Point, Tileset};
use crate::{level::Request, limits, report::shorten};

pub fn from_xml(text: &str, request: &Request) -> Option<Map> {
    let mut xml = quick_xml::Reader::from_str(text);
    xml.expand_empty_elements(true);
    let mut reader = Reader::default();
    loop {
        let start = xml.buffer_position();
        let outcome = match xml.read_event() {
            Ok(Event::Start(element)) => reader.start(&element),
            Ok(Event::Text(content)) => reader.text(&String::from_utf8_lossy(&content)),
            Ok(Event::End(_)) if reader.open.len() == 1 => return Some(reader.map),
            Ok(Event::End(_)) => {
                reader.end();
                Ok(())
            }
            Ok(Event::Eof) => Err("it is cut short".to_string()),
            Ok(_) => Ok(()),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = outcome {
            let message = format!("not a valid Tiled file: {}", shorten(&cause));
            return request.refuse(
                request.file.to(start..xml.buffer_position()),
                message,
                "save it again from the editor",
            );
        }
    }
}

struct Attributes(HashMap<String, String>);

impl Attributes {
    fn of(element: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut attributes = element.attributes();
        let pairs = attributes.with_checks(false).map(|attribute| {
            let attribute = attribute?;
            Ok((
                String::from_utf8_lossy(attribute.key.as_ref()).into_owned(),
                attribute.unescape_value()?.into_owned(),
            ))
        });
        pairs.collect::<Result<_, _>>().map(Self)
    }

    fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        self.0
            .get(name)
            .map(|text| text.trim().parse().map_err(|_| format!("`{name}` is `{text}`")))
            .transpose()
    }

    fn get<T: FromStr + Default>(&self, name: &str) -> Result<T, String> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    fn points(&self) -> Result<Vec<Point>, String> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
        };
        self.get::<String>("points")?
            .split_whitespace()
            .map(point)
            .collect::<Option<_>>()
            .ok_or("bad `points`".into())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Map,
    Layer,
    Data,
    Object,
    /// It and all in it are of no use here. A tileset, for one, has object layers of its own.
    Other,
}

#[derive(Default)]
struct Reader {
    map: Map,
    open: Vec<Element>,
    layers: Vec<Layer>,
    is_base64: bool,
}

impl Reader {
    fn start(&mut self, element: &BytesStart) -> Result<(), String> {
        if self.open.len() >= limits::NESTING {
            return Err(format!("it is nested more than {} deep", limits::NESTING));
        }
        let name = element.name();
        let with = || Attributes::of(element).map_err(|error| error.to_string());
        let opened = match (self.open.last(), name.as_ref()) {
            (None, b"map") => self.start_map(&with()?)?,
            (None, _) => return Err("it does not start with <map>".into()),
            (Some(Element::Map), b"tileset") => self.add_tileset(&with()?)?,
            (Some(Element::Map | Element::Layer), b"layer" | b"objectgroup" | b"group") => {
                self.start_layer(&with()?)?
            }
            (Some(&parent @ (Element::Layer | Element::Data | Element::Object)), name) => {
                self.start_in_layer(parent, name, &with()?)?
            }
            _ => Element::Other,
        };
        self.open.push(opened);
        Ok(())
    }

    fn start_map(&mut self, with: &Attributes) -> Result<Element, String> {
        self.map = Map {
            orientation: with.get("orientation")?,
            width: with.get("width")?,
            height: with.get("height")?,
            tilewidth: with.get("tilewidth")?,
            tileheight: with.get("tileheight")?,
            infinite: with.get::<u8>("infinite")? != 0,
            ..Map::default()
        };
        Ok(Element::Map)
    }

    fn add_tileset(&mut self, with: &Attributes) -> Result<Element, String> {
        self.map.tilesets.push(Tileset {
            firstgid: with.get("firstgid")?,
            name: with.get("name")?,
            source: with.get("source")?,
            objectalignment: with.get("objectalignment")?,
        });
        Ok(Element::Other)
    }

    fn start_layer(&mut self, with: &Attributes) -> Result<Element, String> {
        self.layers.push(Layer {
            name: with.get("name")?,
            offsetx: with.get("offsetx")?,
            offsety: with.get("offsety")?,
            width: with.get("width")?,
            height: with.get("height")?,
            ..Layer::default()
        });
        Ok(Element::Layer)
    }

    fn start_in_layer(&mut self, parent: Element, name: &[u8], with: &Attributes) -> Result<Element, String> {
        let Some(layer) = self.layers.last_mut() else { return Ok(Element::Other) };
        match (parent, name, layer.objects.last_mut()) {
            (Element::Layer, b"data", _) => {
                self.is_base64 = match with.get::<String>("encoding")?.as_str() {
                    "" | "csv" => false,
                    "base64" => true,
                    other => return Err(format!("the encoding `{other}` is not supported")),
                };
                layer.compression = with.get("compression")?;
                layer.data = (!self.map.infinite).then(|| no_data(self.is_base64));
                return Ok(Element::Data);
            }
            (Element::Data, b"chunk", _) => {
                let (x, y, data) = (with.get("x")?, with.get("y")?, no_data(self.is_base64));
                layer.chunks.push(Chunk {
                    x,
                    y,
                    width: with.get("width")?,
                    height: with.get("height")?,
                    data,
                });
                return Ok(Element::Data);
            }
            (Element::Data, b"tile", _) => {
                if let Some(Data::Gids(gids)) = self.data() {
                    gids.push(with.get("gid")?);
                }
            }
            (Element::Layer, b"object", _) => {
                layer.objects.push(object(with)?);
                return Ok(Element::Object);
            }
            (Element::Object, b"ellipse", Some(object)) => object.ellipse = true,
            (Element::Object, b"polygon", Some(object)) => object.polygon = with.points()?,
            (Element::Object, b"polyline", Some(object)) => object.polyline = with.points()?,
            _ => {}
        }
        Ok(Element::Other)
    }

    fn data(&mut self) -> Option<&mut Data> {
        let layer = self.layers.last_mut()?;
        layer.chunks.last_mut().map(|chunk| &mut chunk.data).or(layer.data.as_mut())
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        let is_data = self.open.last() == Some(&Element::Data);
        match self.data().filter(|_| is_data) {
            Some(Data::Base64(all)) => all.push_str(text),
            Some(Data::Gids(gids)) => {
                for gid in text.split(',').map(str::trim).filter(|gid| !gid.is_empty()) {
                    gids.push(gid.parse().map_err(|_| format!("`{gid}` is not a tile"))?);
                }
            }
            None => {}
        }
        Ok(())
    }

    fn end(&mut self) {
        if self.open.pop() == Some(Element::Layer) {
            let done = self.layers.pop();
            self.layers.last_mut().map_or(&mut self.map.layers, |group| &mut group.layers).extend(done);
        }
    }
}

fn no_data(is_base64: bool) -> Data {
    if is_base64 { Data::Base64(String::new()) } else { Data::Gids(Vec::new()) }
}

fn object(with: &Attributes) -> Result<Object, String> {
    Ok(Object {
        name: with.get("name")?,
        class: with.optional("class")?.unwrap_or(with.get("type")?),
        x: with.get("x")?,
        y: with.get("y")?,
        width: with.get("width")?,
        height: with.get("height")?,
        rotation: with.get("rotation")?,
        gid: with.optional("gid")?,
        template: with.optional("template")?,
        ..Object::default()
    })
}
