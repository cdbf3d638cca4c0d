//! A report as JSON. A world of thousands of teams has more figures than fit in memory as one value.

use serde_json::Value;

use super::Report;
use crate::batch::{Batch, Reading};

const FIGURES: &str = "figures";

impl Report {
    /// Has every figure of a batch follow the keys that the JSON has so far.
    pub(crate) fn list_figures(&mut self, batch: &Batch) {
        self.json[FIGURES] = Value::Null;
        self.figures = Some(batch.clone());
    }

    /// Gives the text of the whole JSON to `write`, piece by piece.
    pub fn write_json(&self, mut write: impl FnMut(&str)) {
        /// Bytes.
        const PIECE: usize = 1 << 16;
        let (Some(batch), Some(keys)) = (&self.figures, self.json.as_object()) else {
            return write(&self.json.to_string());
        };
        let entry = |first: bool, key: &str| format!("{}{}:", if first { "" } else { "," }, Value::from(key));
        let mut text = String::from("{");
        for (index, (key, value)) in keys.iter().enumerate() {
            text += &entry(index == 0, key);
            if key != FIGURES {
                text += &value.to_string();
                continue;
            }
            text.push('{');
            for (index, reading) in batch.readings().enumerate() {
                text += &entry(index == 0, &reading.label.name);
                text += &reading.json().to_string();
                if text.len() >= PIECE {
                    write(&std::mem::take(&mut text));
                }
            }
            text.push('}');
        }
        write(&(text + "}"));
    }

    /// The whole JSON, as one value.
    pub fn into_json(mut self) -> Value {
        if let Some(batch) = &self.figures {
            self.json[FIGURES] = Reading::by_name(batch.readings());
        }
        self.json
    }
}
