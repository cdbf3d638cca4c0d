//! A world as a tree of values, each of which knows where it was written.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::{limits, scalar};

/// Who wrote a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    #[default]
    World,
    Override,
    Library,
}

/// A range of bytes in one of a world's [`crate::sources::Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub layer: Layer,
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Another range of the same file.
    pub fn to(self, range: std::ops::Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// Removes what would be inherited.
    Null,
    /// A key with nothing after it.
    Empty,
    /// Unquoted text, whose type its key will decide.
    Plain(Arc<str>),
    /// A value that has been reported, and must cause no further errors.
    Bad,
    Flag(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<Vec<Node>>),
    Map(Arc<Vec<Entry>>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Arc<str>,
    pub span: Span,
    pub node: Node,
}

impl Entry {
    pub fn new(key: &str, node: Node) -> Self {
        Self { key: key.into(), span: node.span, node }
    }
}

impl Node {
    pub fn new(value: Value, span: Span) -> Self {
        Self { value, span }
    }

    pub fn map(entries: Vec<Entry>, span: Span) -> Self {
        Self::new(Value::Map(Arc::new(entries)), span)
    }

    pub fn list(items: Vec<Node>, span: Span) -> Self {
        Self::new(Value::List(Arc::new(items)), span)
    }

    pub fn string(text: &str, span: Span) -> Self {
        Self::new(Value::Text(text.into()), span)
    }

    pub fn numbers(numbers: &[f64], span: Span) -> Self {
        Self::list(numbers.iter().map(|&number| Self::new(Value::Number(number), span)).collect(), span)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_bad(&self) -> bool {
        matches!(self.value, Value::Bad)
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| *entry.key == *key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) | Value::Plain(text) = &self.value { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    /// The entries of this map, which it becomes if it is anything else.
    pub fn entries_mut(&mut self) -> &mut Vec<Entry> {
        if !self.is_map() {
            self.value = Value::Map(Arc::default());
        }
        let Value::Map(entries) = &mut self.value else { unreachable!("it was just made a map") };
        Arc::make_mut(entries)
    }

    pub fn set(&mut self, key: &str, node: Node) {
        let entries = self.entries_mut();
        match entries.iter_mut().find(|entry| *entry.key == *key) {
            Some(entry) => entry.node = node,
            None => entries.push(Entry::new(key, node)),
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        let index = self.entries().iter().position(|entry| *entry.key == *key)?;
        Some(self.entries_mut().remove(index).node)
    }

    /// What this value alone counts towards [`limits::VALUES`].
    pub fn own_weight(&self) -> usize {
        let keys: usize = self.entries().iter().map(|entry| entry.key.len()).sum();
        1 + (keys + self.text().map_or(0, str::len)) / limits::BYTES_A_VALUE
    }

    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Null | Value::Bad => Json::Null,
            Value::Empty => Json::Object(Default::default()),
            Value::Plain(text) => scalar::guess(text),
            Value::Flag(flag) => Json::Bool(*flag),
            Value::Number(number) => scalar::json_number(*number),
            Value::Text(text) => Json::String(text.to_string()),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(entries) => {
                entries.iter().map(|entry| (entry.key.to_string(), entry.node.to_json())).collect()
            }
        }
    }
}

/// The `f64` that reads the same as `number`: 0.3, not 0.30000001192.
pub fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::from(number))
}
