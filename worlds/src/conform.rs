//! Holds one file's tree against the schema: keys get their proper spelling, and values their type.
//!
//! This comes before merging, so that `Health: "80"` overrides `health: 100`. What needs the whole world,
//! such as required keys and names, is checked later.

use crate::{
    dice, limits,
    problem::near_names,
    report::{Report, shorten},
    scalar::{self, DECIMAL_COMMA, NumberError, Unit},
    schema::{Bounds, Key, Kind, Record, Shape},
    tree::{Entry, Node, Value},
};

/// `label` is the key that the value stands under.
pub fn conform(node: &Node, kind: &Kind, label: &str, report: &Report) -> Node {
    let check = Check { node, label, report };
    Node::new(check.value(kind).unwrap_or(Value::Bad), node.span)
}

struct Check<'a> {
    node: &'a Node,
    label: &'a str,
    report: &'a Report,
}

impl Check<'_> {
    fn value(&self, declared: &Kind) -> Option<Value> {
        let node = self.node;
        let kind = match (declared, node.text()) {
            // `at: 3, 4` is a mistake, not the name of a point.
            (Kind::Either(kinds), Some(text)) if text.contains(',') => &kinds[0],
            _ => declared.taking(Shape::of(node)),
        };
        match (kind, &node.value) {
            (Kind::Any, value) | (_, value @ (Value::Null | Value::Bad)) => Some(value.clone()),
            (Kind::Switch(_), Value::Plain(text) | Value::Text(text)) => match scalar::flag(text) {
                Some(true) => Some(Value::Map(Default::default())),
                Some(false) => Some(Value::Flag(false)),
                None => self.mismatch(declared),
            },
            (Kind::Record(record) | Kind::Switch(record), Value::Map(_) | Value::Empty) => {
                Some(self.record(record))
            }
            (Kind::Named(kind), Value::Map(_) | Value::Empty) => Some(Value::Map(
                node.entries().iter().filter_map(|entry| self.named(entry, kind)).collect::<Vec<_>>().into(),
            )),
            (Kind::Tuple(length, kind), Value::List(items)) if items.len() == *length => {
                Some(self.list(items, kind))
            }
            (Kind::List(kind), Value::List(_) | Value::Empty) => Some(self.list(node.items(), kind)),
            (Kind::List(kind), _)
                if [&**kind, kind.taking(Shape::of(node))].map(Kind::shape).contains(&Shape::of(node)) =>
            {
                Some(self.list(std::slice::from_ref(node), kind))
            }
            (_, Value::Plain(text) | Value::Text(text)) if kind.shape() == Shape::Scalar => {
                self.scalar(text, kind)
            }
            _ => self.mismatch(declared),
        }
    }

    fn fail(&self, message: String, suggestion: impl Into<String>) -> Option<Value> {
        self.report.error_with(self.node.span, message, suggestion);
        None
    }

    fn mismatch(&self, kind: &Kind) -> Option<Value> {
        let found = match &self.node.value {
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a map".to_string(),
            _ => self.node.text().map_or("nothing".to_string(), |text| format!("`{}`", shorten(text))),
        };
        let message = format!("`{}` takes {}, but has {found}", self.label, kind.describe());
        let first = if let Kind::Either(kinds) = kind { &kinds[0] } else { kind };
        match (first, &self.node.value) {
            (Kind::Color, Value::Empty) => self.fail(message, "an unquoted `#` starts a comment"),
            (_, Value::Empty) => self.fail(message, "give it a value, or remove the key"),
            (Kind::Tuple(length, _), Value::List(items)) if items.len() > *length => {
                self.fail(message, format!("a decimal comma splits a number in two: {DECIMAL_COMMA}"))
            }
            (Kind::Tuple(2, _), _) => self.fail(message, "write it as `[3, 4.5]`"),
            (Kind::Named(_), Value::List(_)) => {
                self.fail(message, "write `NAME: …` for each, with no dashes")
            }
            (Kind::Record(record), _) if record.key(self.label).is_some() => self.fail(
                message,
                format!("`{}` stands where a {}'s name does: indent it further", self.label, record.noun),
            ),
            (Kind::Record(record), _)
                if record.key("enabled").is_some() && self.node.text() == Some("false") =>
            {
                self.fail(message, "write `{enabled: false}` to switch it off")
            }
            (Kind::Record(record) | Kind::Switch(record), _) => {
                self.fail(message, format!("its keys are {}", record.names().collect::<Vec<_>>().join(", ")))
            }
            (Kind::List(item), _) => self.fail(message, format!("each item is {}", item.describe())),
            _ => {
                self.report.error(self.node.span, message);
                None
            }
        }
    }

    fn scalar(&self, text: &str, kind: &Kind) -> Option<Value> {
        let word = |word: &str| Some(Value::Text(word.into()));
        match kind {
            Kind::Number(bounds) => match (dice::parse(text), bounds.dice) {
                (Some(Ok(_)), true) => word(text.trim()),
                (Some(Err(fault)), true) => {
                    self.fail(format!("`{}` {fault}", shorten(text)), "dice are written as `2d6+3`")
                }
                (Some(Ok(_)), false) => self.fail(
                    format!("`{}` takes no dice", self.label),
                    "only an attack's or an effect's `damage` and `heal` do",
                ),
                (None | Some(Err(_)), _) => self.number(text, *bounds).map(Value::Number),
            },
            Kind::Flag => match (scalar::flag(text), text) {
                (Some(flag), _) => Some(Value::Flag(flag)),
                (None, "0" | "1") => Some(Value::Flag(text == "1")),
                _ => self.mismatch(kind),
            },
            Kind::Word(words) => match words.iter().find(|word| scalar::is_keyword(text, word)) {
                Some(found) => word(found),
                None => {
                    self.report.unknown(self.node.span, self.label, text, *words);
                    None
                }
            },
            Kind::Color => match scalar::color(text) {
                Some([r, g, b]) => word(&format!("#{r:02x}{g:02x}{b:02x}")),
                None => self.mismatch(kind),
            },
            Kind::Text => word(text),
            _ => word(name(text, self.node, self.report)?),
        }
    }

    fn number(&self, text: &str, bounds: Bounds) -> Option<f64> {
        let (label, shown) = (self.label, shorten(text));
        // A tick rate is a count that people write with a unit.
        let unit = if bounds.unit == Unit::Count { Unit::Hertz } else { bounds.unit };
        let (message, suggestion) = match scalar::number(text, unit) {
            Ok(number) if !(bounds.min..=bounds.max).contains(&number) => {
                let is_percent = bounds.unit == Unit::Share && !text.contains('%') && bounds.max == 1.0;
                let suggestion = if is_percent && (2.0..=100.0).contains(&number) {
                    format!("it is a share: write `{number}%` or `{}`", number / 100.0)
                } else {
                    format!("the nearest that it takes is {}", number.clamp(bounds.min, bounds.max))
                };
                (format!("`{label}` must be from {}, but is {shown}", bounds.describe()), suggestion)
            }
            Ok(number) if bounds.unit == Unit::Count && number.fract() != 0.0 => (
                format!("`{label}` takes a whole number, but is {shown}"),
                format!("write {}", number.round()),
            ),
            Ok(number) => return Some(number),
            Err(NumberError::Comma) => {
                (format!("`{shown}` has a decimal comma or a thousands separator"), DECIMAL_COMMA.into())
            }
            Err(NumberError::WrongUnit) => (
                format!("`{shown}` has a unit that `{label}` does not take"),
                match bounds.unit.symbol() {
                    "" => "write the number alone".into(),
                    symbol => format!("it is measured in {symbol}"),
                },
            ),
            Err(NumberError::NotANumber) => (
                format!("`{label}` takes a number, but has `{shown}`"),
                format!("it goes from {}", bounds.describe()),
            ),
        };
        self.report.error_with(self.node.span, message, suggestion);
        None
    }

    fn list(&self, items: &[Node], kind: &Kind) -> Value {
        let item = |item: &Node| {
            if item.is_null() || matches!(item.value, Value::Empty) {
                self.report.error_with(item.span, format!("`{}` has an empty item", self.label), "remove it");
                return Node::new(Value::Bad, item.span);
            }
            conform(item, kind, self.label, self.report)
        };
        Value::List(items.iter().map(item).collect::<Vec<_>>().into())
    }

    fn named(&self, entry: &Entry, kind: &Kind) -> Option<Entry> {
        if self.is_split_decimal(entry) && kind.shape() == Shape::Scalar {
            return None;
        }
        let key = name(&entry.key, &Node::new(Value::Null, entry.span), self.report)?;
        if key.len() != entry.key.len() {
            self.report.error_with(
                entry.span,
                format!("the name `{}` starts or ends with a space", entry.key),
                "remove it",
            );
        }
        Some(Entry { node: conform(&entry.node, kind, key, self.report), ..entry.clone() })
    }

    /// In `{speed: 3,5}` YAML sees a key `5`. Reports that.
    fn is_split_decimal(&self, entry: &Entry) -> bool {
        let follows_digit = |other: &Entry| other.node.span.end + 1 == entry.span.start;
        let is_split = matches!(entry.node.value, Value::Empty)
            && entry.key.starts_with(|c: char| c.is_ascii_digit())
            && !self.report.is_full()
            && self.node.is_map()
            && self.node.entries().iter().take(limits::PROBLEMS).any(follows_digit);
        if is_split {
            let message =
                format!("a decimal comma or a thousands separator comes before `{}`", shorten(&entry.key));
            self.report.error_with(entry.span, message, DECIMAL_COMMA);
        }
        is_split
    }

    fn record(&self, record: &Record) -> Value {
        let mut entries: Vec<Entry> = Vec::with_capacity(self.node.entries().len());
        let mut misspelt = Vec::new();
        for entry in self.node.entries() {
            let Some(key) = record.typed_key(&entry.key) else {
                match &record.rest {
                    _ if entry.key.starts_with("x-") || &*entry.key == "$schema" => {}
                    Some(kind) => entries.extend(self.named(entry, kind)),
                    None => misspelt.extend(self.unknown_key(entry, record)),
                }
                continue;
            };
            let is_given = |entry: &Entry| !entry.node.is_null();
            let is_rival = |other: &&Entry| {
                record.are_rivals(&other.key, key.name) && is_given(other) && is_given(entry)
            };
            if entries.iter().any(|other| *other.key == *key.name) {
                let message = format!("duplicate key `{}`", key.name);
                self.report.error_with(
                    entry.span,
                    message,
                    "it is given earlier in another spelling: keep one",
                );
            } else if let Some(rival) = entries.iter().find(is_rival) {
                let message = format!("`{}` and `{}` cannot be in one {}", rival.key, key.name, record.noun);
                self.report.error_with(
                    entry.span,
                    message,
                    format!("keep one, or make a second {}", record.noun),
                );
            } else {
                let name = if *entry.key == *key.name { entry.key.clone() } else { key.name.into() };
                let node = conform(&entry.node, &key.kind, key.name, self.report);
                entries.push(Entry { key: name, span: entry.span, node });
            }
        }
        // A misspelt key is not reported a second time as a missing one.
        for entry in misspelt {
            if !entries
                .iter()
                .any(|other| other.key == entry.key || record.are_rivals(&other.key, &entry.key))
            {
                entries.push(entry);
            }
        }
        Value::Map(entries.into())
    }

    /// Reports the key, and returns a bad entry for the key that was most likely meant.
    fn unknown_key(&self, entry: &Entry, record: &Record) -> Option<Entry> {
        if self.report.is_full() || self.is_split_decimal(entry) {
            return None;
        }
        let message = || format!("unknown {} key `{}`", record.noun, shorten(&entry.key));
        let near = near_names(&entry.key, record.names());
        let holds_it = |kind: &Kind| kind.record().is_some_and(|inner| inner.key(&entry.key).is_some());
        let holder = record.keys.iter().find(|key| holds_it(&key.kind)).or_else(|| {
            let has_such_items = |key: &&Key| key.kind.item().or(key.kind.child("")).is_some_and(holds_it);
            record.keys.iter().find(has_such_items).filter(|_| near.is_empty())
        });
        if entry.key.contains(':') {
            self.report.error_with(entry.span, message(), "put a space after the colon");
        } else if entry.key.contains('\u{a0}') {
            self.report.error_with(entry.span, message(), "it holds non-breaking spaces: use plain ones");
        } else if let Some(holder) = holder {
            self.report.error_with(entry.span, message(), format!("it belongs under `{}`", holder.name));
        } else {
            self.report.unknown(entry.span, &format!("{} key", record.noun), &entry.key, record.names());
        }
        Some(Entry::new(near.first()?, Node::new(Value::Bad, entry.span)))
    }
}

/// `text` without the spaces round it, if it can be a name.
fn name<'a>(text: &'a str, node: &Node, report: &Report) -> Option<&'a str> {
    let name = text.trim();
    let fault = match name {
        "" => "a name cannot be empty".to_string(),
        _ if name.len() > limits::NAME_BYTES => format!("a name is limited to {} bytes", limits::NAME_BYTES),
        _ if name.contains(char::is_control) => "a name cannot hold control characters".to_string(),
        _ => return Some(name),
    };
    report.error(node.span, fault);
    None
}
