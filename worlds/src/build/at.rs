//! A cursor on a resolved tree, which takes defaults from the schema and can list the numbers that it reads.

use std::cell::RefCell;

use skirmish_sim::{
    Vec2,
    defs::{Color, Roll},
};

use crate::{
    Number,
    report::Report,
    scalar::{self, Unit},
    schema::{self, Fallback, Key, Kind, Shape},
    tree::{Layer, Node, Span, Value, widen},
};

pub struct Context<'a> {
    pub report: &'a Report,
    /// Every number read, if anybody wants them.
    pub numbers: Option<RefCell<Vec<Number>>>,
}

#[derive(Clone)]
pub struct At<'a> {
    context: &'a Context<'a>,
    pub node: Option<&'a Node>,
    kind: &'static Kind,
    /// The nearest key of the schema at or above this value.
    key: Option<&'static Key>,
    /// The last key of the path.
    pub name: &'a str,
    /// That of the key, or of the nearest thing round it that is written.
    pub span: Span,
    /// Empty unless numbers are being listed.
    path: String,
}

impl<'a> At<'a> {
    pub fn root(world: &'a Node, context: &'a Context<'a>) -> Self {
        let span = Span { end: world.span.start, ..world.span };
        Self {
            context,
            node: Some(world),
            kind: schema::world(),
            key: None,
            name: "",
            span,
            path: String::new(),
        }
    }

    fn child(
        &self,
        step: impl std::fmt::Display,
        node: Option<&'a Node>,
        kind: &'static Kind,
        span: Span,
    ) -> Self {
        let path = match (&self.context.numbers, self.path.is_empty()) {
            (None, _) => String::new(),
            (_, true) => step.to_string(),
            _ => format!("{}.{step}", self.path),
        };
        Self { context: self.context, node, kind, key: self.key, name: self.name, span, path }
    }

    pub fn get(&self, name: &'static str) -> Self {
        let key = self.kind.record().and_then(|record| record.key(name));
        debug_assert!(key.is_some(), "the schema has no `{name}` under `{}`", self.name);
        let entry = self.node.and_then(|node| node.entry(name));
        let span = entry.map_or(self.span, |entry| entry.span);
        let kind = key.map_or(&Kind::Any, |key| &key.kind);
        // What is inside a bad value is bad too, and not missing.
        let node = entry.map(|entry| &entry.node).or(self.node.filter(|node| node.is_bad()));
        Self { key, name, ..self.child(name, node, kind, span) }
    }

    /// The entries that the user names.
    pub fn entries(&self) -> impl Iterator<Item = At<'a>> + use<'a> {
        let this = self.clone();
        self.node.into_iter().flat_map(Node::entries).filter_map(move |entry| {
            let is_named = this.kind.record().is_none_or(|record| record.key(&entry.key).is_none());
            let kind = this.kind.child(&entry.key).filter(|_| is_named)?;
            Some(Self { name: &entry.key, ..this.child(&entry.key, Some(&entry.node), kind, entry.span) })
        })
    }

    pub fn items(&self) -> impl ExactSizeIterator<Item = At<'a>> + use<'a> {
        let this = self.clone();
        let kind = self.kind.item().unwrap_or(&Kind::Any);
        let items = self.node.map_or(&[][..], Node::items).iter().enumerate();
        items.map(move |(index, item)| this.child(index, Some(item), kind, item.span))
    }

    pub fn exists(&self) -> bool {
        self.node.is_some()
    }

    pub fn given(self) -> Option<Self> {
        self.exists().then_some(self)
    }

    /// Whether it, or anything in it, has been reported already.
    pub fn is_bad(&self) -> bool {
        fn holds_bad(node: &Node) -> bool {
            node.is_bad()
                || node.items().iter().any(holds_bad)
                || node.entries().iter().any(|entry| holds_bad(&entry.node))
        }
        self.context.report.has_errors() && self.node.is_some_and(holds_bad)
    }

    /// Whether anything at all has been reported so far.
    pub fn has_errors(&self) -> bool {
        self.context.report.has_errors()
    }

    pub fn is(&self, shape: Shape) -> bool {
        self.node.is_some_and(|node| Shape::of(node) == shape)
    }

    fn fallback(&self) -> &'static Fallback {
        self.key.map_or(&Fallback::Nothing, |key| &key.fallback)
    }

    /// Which of the record's rival keys is given. It is an error if none is.
    pub fn choice(&self) -> Option<Self> {
        let record = self.kind.record()?;
        let chosen = record.one_of.iter().find_map(|name| self.get(name).given());
        if chosen.is_none() {
            self.error(
                format!("this {} is incomplete", record.noun),
                format!("give one of {}", record.one_of.join(", ")),
            );
        }
        chosen.filter(|chosen| !chosen.node.is_some_and(Node::is_bad))
    }

    pub fn exact(&self) -> Option<f64> {
        let fixed = if let Fallback::Number(number) = self.fallback() { Some(*number) } else { None };
        self.node.and_then(Node::number).or(fixed).inspect(|number| self.note(*number))
    }

    pub fn optional(&self) -> Option<f32> {
        self.exact().map(|number| number as f32)
    }

    /// A number that is missing has been reported, so any will do.
    pub fn number(&self) -> f32 {
        self.optional().unwrap_or(1.0)
    }

    pub fn number_or(&self, derived: f32) -> f32 {
        self.optional().unwrap_or_else(|| {
            if self.context.numbers.is_some() {
                self.note(widen(derived));
            }
            derived
        })
    }

    /// A number, or the mean of dice with those dice.
    pub fn number_or_dice(&self) -> (f32, Option<Roll>) {
        let roll = self.node.and_then(Node::text).and_then(crate::dice::parse).and_then(Result::ok);
        (roll.map_or_else(|| self.number(), Roll::mean), roll)
    }

    pub fn count(&self) -> Option<u32> {
        self.exact().map(|number| number as u32)
    }

    pub fn whole(&self) -> u32 {
        self.count().unwrap_or(1)
    }

    pub fn pair(&self) -> Vec2 {
        self.pair_or(if let Fallback::Pair(pair) = self.fallback() {
            pair.map(|n| n as f32).into()
        } else {
            Vec2::ONE
        })
    }

    pub fn pair_or(&self, derived: Vec2) -> Vec2 {
        let is_settable = self.exists() || matches!(self.fallback(), Fallback::Pair(_));
        let half = |index: usize| {
            let node = self.node.and_then(|node| node.items().get(index));
            self.child(index, node, self.kind.item().unwrap_or(&Kind::Any), self.span)
                .number_or(derived[index])
        };
        if is_settable { Vec2::new(half(0), half(1)) } else { derived }
    }

    pub fn flag_or(&self, derived: bool) -> bool {
        match self.node.map(|node| &node.value) {
            Some(Value::Flag(flag)) => *flag,
            Some(Value::Map(_)) => true,
            _ => derived,
        }
    }

    /// Also whether a switch is on.
    pub fn flag(&self) -> bool {
        self.flag_or(matches!(self.fallback(), Fallback::Flag(true)))
    }

    pub fn if_on(self) -> Option<Self> {
        self.flag().then_some(self)
    }

    pub fn text(&self) -> Option<&'a str> {
        let fixed = if let Fallback::Text(text) = self.fallback() { Some(*text) } else { None };
        self.node.map_or(fixed, Node::text)
    }

    /// What the keyword here means. A word that is not in the schema has been reported, so any meaning will do.
    pub fn keyword<T: Copy>(&self, meanings: &[(&str, T)]) -> T {
        debug_assert!(
            matches!(self.kind, Kind::Word(words) if words.iter().eq(meanings.iter().map(|meaning| &meaning.0))),
            "the schema has other words for `{}`",
            self.name
        );
        meanings.iter().find(|meaning| Some(meaning.0) == self.text()).unwrap_or(&meanings[0]).1
    }

    pub fn color(&self) -> Option<Color> {
        self.text().and_then(scalar::color)
    }

    /// Where a message about this value points.
    pub fn mark(&self) -> Span {
        self.node.filter(|node| !node.is_map()).map_or(self.span, |node| node.span)
    }

    pub fn error(&self, message: impl Into<String>, suggestion: impl Into<String>) {
        if !self.is_bad() {
            self.context.report.error_with(self.mark(), message, suggestion);
        }
    }

    pub fn unknown<S: AsRef<str>>(&self, what: &str, given: &str, names: impl IntoIterator<Item = S>) {
        self.context.report.unknown(self.mark(), what, given, names);
    }

    /// A cursor whose messages point at the key.
    pub fn on_key(&self) -> Self {
        Self { node: None, ..self.clone() }
    }

    pub fn warn(&self, message: impl Into<String>, suggestion: impl Into<String>) {
        self.context.report.warn(self.mark(), message, suggestion);
    }

    /// Whether it is written, and not by the library.
    pub fn is_users(&self) -> bool {
        self.node.is_some_and(|node| node.span.layer != Layer::Library)
    }

    /// Warns if it is written, though it does nothing `because` of other keys.
    pub fn warn_unused(&self, because: &str) {
        if self.is_users() {
            self.on_key().warn(format!("`{}` does nothing here", self.name), because);
        }
    }

    /// Refuses more than `most` of something.
    pub fn limit(&self, count: usize, most: usize, what: &str) {
        if count > most {
            self.on_key().error(format!("there are {count} {what}"), format!("the limit is {most}"));
        }
    }

    fn note(&self, value: f64) {
        let (Kind::Number(bounds), Some(key)) = (self.kind, self.key) else { return };
        // A chance of 0 or a multiplier of 1 switches a rule off on purpose.
        let is_off = value == 0.0 || (key.name == "multiplier" && value == 1.0);
        if let Some([min, max]) =
            key.safe.filter(|[min, max]| self.exists() && !is_off && !(*min..=*max).contains(&value))
        {
            self.warn(
                format!("`{}` is {value}, outside the safe range", key.name),
                format!("{min} to {max} plays well"),
            );
        }
        if let Some(numbers) = &self.context.numbers {
            numbers.borrow_mut().push(Number {
                path: self.path.clone(),
                value,
                min: bounds.min,
                max: bounds.max,
                whole: bounds.unit == Unit::Count,
                unit: bounds.unit.symbol(),
                doc: key.doc,
                written: self.exists(),
            });
        }
    }
}
