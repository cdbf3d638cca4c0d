//! The soak writes every key of the world format, and every word that a key offers.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use skirmish_bench::soak::RandomWorld;

/// Enough for the rarest word, an input that only one kind of action can read, to be sure to come up.
const MOST_WORLDS: u64 = 10_000;

/// Keys as `record.key`, and words as `record.key: word`.
#[derive(Default)]
struct Entries(BTreeSet<String>);

impl Entries {
    /// Adds what `value` uses of the part of the schema that is called `name`. With no value, adds all of it.
    fn add(&mut self, root: &Value, schema: &Value, name: &str, value: Option<&Value>) {
        if let Some(pointer) = schema["$ref"].as_str() {
            let record = pointer.rsplit('/').next().unwrap();
            return self.add(root, &root["definitions"][record], record, value);
        }
        for alternative in list(&schema["anyOf"]).iter().chain(list(&schema["allOf"])) {
            self.add(root, alternative, name, value);
        }
        for word in list(&schema["enum"]).iter().chain(list(&schema["examples"])) {
            if let Some(text) = word.as_str().filter(|_| value.is_none_or(|value| value == word)) {
                self.0.insert(format!("{name}: {text}"));
            }
        }
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            if value.is_none_or(|value| value.get(key).is_some()) {
                let path = format!("{name}.{key}");
                // The schema alone is walked once through each key, since a record may hold itself.
                if self.0.insert(path.clone()) || value.is_some() {
                    self.add(root, inner, &path, value.map(|value| &value[key]));
                }
            }
        }
        let (item, entry) = (&schema["items"], &schema["additionalProperties"]);
        let Some(value) = value else {
            let inner = [item, entry].into_iter().filter(|inner| inner.is_object());
            return inner.for_each(|inner| self.add(root, inner, name, None));
        };
        for element in list(value).iter().filter(|_| item.is_object()) {
            self.add(root, item, name, Some(element));
        }
        for (key, element) in value.as_object().filter(|_| entry.is_object()).into_iter().flatten() {
            if schema["properties"].get(key).is_none() {
                self.add(root, entry, name, Some(element));
            }
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn never_written(schema: &Value, worlds: impl Iterator<Item = Value>) -> Vec<String> {
    let (mut all, mut written) = (Entries::default(), Entries::default());
    all.add(schema, schema, "world", None);
    for world in worlds {
        written.add(schema, schema, "world", Some(&world));
        if written.0.len() == all.0.len() {
            break;
        }
    }
    all.0.difference(&written.0).cloned().collect()
}

#[test]
fn every_key_and_word_of_the_schema_is_generated() {
    let worlds = (1..=MOST_WORLDS).map(|seed| RandomWorld::new(seed).document().clone());
    let missing = never_written(&skirmish_worlds::json_schema(), worlds);
    assert!(missing.is_empty(), "add these to bench/src/soak/world/: {missing:#?}");
}

#[test]
fn a_key_or_word_that_is_left_out_is_named_however_deep_it_lies() {
    let script = json!({"teams": {"red": {"spawn": [{"script": [{"think": true, "posture": "prone"}]}]}}});
    let missing = never_written(&skirmish_worlds::json_schema(), [script].into_iter());
    let is_missing = |entry: &str| missing.iter().any(|missing| missing == entry);
    for entry in
        ["script_step.stop", "script_step.posture: standing", "structure.bleed", "gate.input: health"]
    {
        assert!(is_missing(entry), "{entry}");
    }
    for entry in ["world.teams", "script_step.think", "script_step.posture: prone"] {
        assert!(!is_missing(entry), "{entry}");
    }
}
