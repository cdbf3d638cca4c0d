//! The JSON Schema that editors complete and check worlds with.

use serde_json::{Map, Value as Json, json};
use skirmish_ai::Vocabulary;

use super::{Fallback, Key, Kind, Record, Unit, world};
use crate::{scalar::json_number, tree::Node};

/// A number as text, with or without a unit.
const NUMBER_TEXT: &str =
    r"^\s*[-+−]?(0x[0-9a-fA-F]+|0o[0-7]+|[0-9._]+([eE][-+]?[0-9]+)?\s*[A-Za-z%°×/]*)\s*$";

const DICE_TEXT: &str = r"^\s*[0-9]*\s*[dD]\s*[0-9]+\s*([-+]\s*[0-9.]+)?\s*$";

/// The schema, in draft 7, which editors support best.
pub fn json_schema() -> Json {
    let mut definitions = Map::new();
    let mut schema =
        json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Skirmish world"});
    if let Some(record) = world().record() {
        join(&mut schema, object(record, &mut definitions));
    }
    schema["properties"]["$schema"] = json!({"type": "string"});
    schema["definitions"] = definitions.into();
    schema
}

fn join(schema: &mut Json, more: Json) {
    if let (Json::Object(schema), Json::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

/// No key is required, since any may be inherited, and any may be null.
fn object(record: &Record, definitions: &mut Map<String, Json>) -> Json {
    let properties: Map<_, _> =
        record.keys.iter().map(|key| (key.name.to_string(), property(key, definitions))).collect();
    let rest = record.rest.as_ref().map_or(Json::Bool(false), |kind| value(kind, definitions));
    json!({
        "type": ["object", "null"],
        "properties": properties,
        "patternProperties": {"^(x-.*|<<)$": true},
        "additionalProperties": rest,
    })
}

fn property(key: &Key, definitions: &mut Map<String, Json>) -> Json {
    let unit = match &key.kind {
        Kind::Number(bounds) if !bounds.unit.symbol().is_empty() => format!(" In {}.", bounds.unit.symbol()),
        _ => String::new(),
    };
    let fallback = match key.fallback {
        Fallback::Required => " Required.".to_string(),
        Fallback::Derived(from) => format!(" Default: {from}."),
        Fallback::Nothing
        | Fallback::Number(_)
        | Fallback::Flag(_)
        | Fallback::Text(_)
        | Fallback::Pair(_) => String::new(),
    };
    let mut schema = json!({"description": format!("{}{unit}{fallback}", key.doc)});
    if let Some(value) = key.fallback.value() {
        schema["default"] = Node::new(value, Default::default()).to_json();
    }
    // In draft 7, whatever stands beside a `$ref` is ignored.
    let value = value(&key.kind, definitions);
    join(&mut schema, if value.get("$ref").is_some() { json!({"allOf": [value]}) } else { value });
    schema
}

fn value(kind: &Kind, definitions: &mut Map<String, Json>) -> Json {
    let vocabulary = Vocabulary::default();
    // A host may add inputs and actions, so these are offered and not enforced.
    let offered = |names: Vec<&str>| json!({"type": ["string", "null"], "examples": names});
    match kind {
        Kind::Number(bounds) => json!({
            "type": [if bounds.unit == Unit::Count { "integer" } else { "number" }, "string", "null"],
            "minimum": json_number(bounds.min),
            "maximum": json_number(bounds.max),
            "pattern": if bounds.dice { format!("{NUMBER_TEXT}|{DICE_TEXT}") } else { NUMBER_TEXT.into() },
        }),
        Kind::Flag => json!({"type": ["boolean", "null"]}),
        Kind::Text | Kind::Name | Kind::Ref(_) => json!({"type": ["string", "number", "null"]}),
        Kind::Word(words) => {
            json!({"enum": words.iter().map(|word| json!(word)).chain([Json::Null]).collect::<Json>()})
        }
        Kind::Input => offered(vocabulary.all_inputs().map(|input| vocabulary.input_name(input)).collect()),
        Kind::PlaceInput => offered(skirmish_ai::PlaceInput::ALL.iter().map(|input| input.name()).collect()),
        Kind::Action => {
            offered(vocabulary.all_actions().map(|action| vocabulary.action_name(action)).collect())
        }
        Kind::Color => {
            json!({"type": ["string", "null"], "pattern": "^#?([0-9a-fA-F]{3}){1,2}$", "format": "color-hex"})
        }
        Kind::Tuple(length, item) => {
            json!({"type": ["array", "null"], "items": value(item, definitions), "minItems": length, "maxItems": length})
        }
        Kind::List(item) => {
            let item = value(item, definitions);
            json!({"anyOf": [{"type": ["array", "null"], "items": item}, item]})
        }
        Kind::Named(entry) => {
            json!({"type": ["object", "null"], "additionalProperties": value(entry, definitions)})
        }
        Kind::Record(record) => reference(record, definitions),
        Kind::Switch(record) => json!({"anyOf": [reference(record, definitions), {"type": "boolean"}]}),
        Kind::Either(kinds) => {
            json!({"anyOf": kinds.iter().map(|kind| value(kind, definitions)).collect::<Json>()})
        }
        Kind::Any => json!({}),
    }
}

fn reference(record: &Record, definitions: &mut Map<String, Json>) -> Json {
    let name = record.noun.replace(' ', "_");
    if !definitions.contains_key(&name) {
        let object = object(record, definitions);
        definitions.insert(name.clone(), object);
    }
    json!({"$ref": format!("#/definitions/{name}")})
}
