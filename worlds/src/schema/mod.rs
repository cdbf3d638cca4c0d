//! The one description of every key. Loading, defaults, suggestions, the JSON Schema and the reference page
//! all come from it.

mod arena;
mod brain;
mod creature;
mod encounter;
pub mod json;
pub mod reference;
pub mod rules;
mod team;
mod weapon;
mod world;

use std::sync::{Arc, LazyLock};

use crate::{
    limits,
    scalar::{self, Unit},
    tree::{Node, Value},
};

/// The newest `format:` that this release reads.
pub const FORMAT: u32 = 1;
pub const EXTENDS: &str = "extends";

pub fn world() -> &'static Kind {
    static WORLD: LazyLock<Kind> = LazyLock::new(world::world);
    &WORLD
}

/// What a key holds.
#[derive(Clone, Debug)]
pub enum Kind {
    Number(Bounds),
    Flag,
    Text,
    /// A name of the user's choosing.
    Name,
    /// The name of an entry of a section, the world's or the library's.
    Ref(Section),
    Word(&'static [&'static str]),
    Input,
    PlaceInput,
    Action,
    Color,
    /// A list of exactly so many numbers.
    Tuple(usize, Box<Kind>),
    /// One item may stand for a list of one.
    List(Box<Kind>),
    /// A map from the user's names.
    Named(Box<Kind>),
    Record(Arc<Record>),
    /// A record, `true` for all its defaults, or `false`.
    Switch(Arc<Record>),
    /// The first that fits the value's shape: a list, a map or neither.
    Either(Vec<Kind>),
    /// Read by whoever uses it.
    Any,
}

/// A top-level map whose entries the library also has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Statuses,
    Silhouettes,
    Weapons,
    Brains,
    Creatures,
}

impl Section {
    pub const ALL: [Self; 5] =
        [Self::Statuses, Self::Silhouettes, Self::Weapons, Self::Brains, Self::Creatures];

    pub fn key(self) -> &'static str {
        ["statuses", "silhouettes", "weapons", "brains", "creatures"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["status", "silhouette", "weapon", "brain", "creature"][self as usize]
    }

    /// What each of its entries holds.
    pub fn entry_kind(self) -> &'static Kind {
        world().child(self.key()).and_then(|section| section.child("")).unwrap_or(&Kind::Any)
    }
}

#[derive(Debug)]
pub struct Record {
    /// What one is called in messages and headings.
    pub noun: &'static str,
    pub keys: Vec<Key>,
    /// What any other key holds, where other keys are the user's names.
    pub rest: Option<Kind>,
    /// Keys that rule each other out. Giving one drops any other that would be inherited.
    pub one_of: &'static [&'static str],
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub fallback: Fallback,
    /// `check` warns about a number outside this range.
    pub safe: Option<[f64; 2]>,
    pub doc: &'static str,
}

/// What holds when a key is left out.
#[derive(Clone, Debug)]
pub enum Fallback {
    Nothing,
    Required,
    Number(f64),
    Flag(bool),
    Text(&'static str),
    Pair([f64; 2]),
    /// It depends on other keys, as described.
    Derived(&'static str),
}

/// The numbers that load. They keep every sum and product in the rules finite, and every tick count in 32 bits.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub unit: Unit,
    pub min: f64,
    pub max: f64,
    /// Dice may stand for it.
    pub dice: bool,
}

impl Bounds {
    pub fn describe(self) -> String {
        format!("{} to {} {}", self.min, self.max, self.unit.symbol()).trim_end().to_string()
    }
}

const fn number(unit: Unit, min: f64, max: f64) -> Kind {
    Kind::Number(Bounds { unit, min, max, dice: false })
}

const fn count(min: usize, max: usize) -> Kind {
    number(Unit::Count, min as f64, max as f64)
}

const FAR: f64 = 10.0 * limits::ARENA_METRES as f64;
const POINTS: Kind = number(Unit::Points, 0.0, 1e9);
const POINTS_OR_DICE: Kind = Kind::Number(Bounds { unit: Unit::Points, min: 0.0, max: 1e9, dice: true });
const SOME_POINTS: Kind = number(Unit::Points, 0.001, 1e9);
const SHARE: Kind = number(Unit::Share, 0.0, 1.0);
const FACTOR: Kind = number(Unit::Share, 0.0, 100.0);
const METRES: Kind = number(Unit::Metres, 0.0, FAR);
const SOME_METRES: Kind = number(Unit::Metres, 0.001, FAR);
const COORDINATE: Kind = number(Unit::Metres, -FAR, FAR);
const SECONDS: Kind = number(Unit::Seconds, 0.0, 10_000.0);
const SOME_SECONDS: Kind = number(Unit::Seconds, 0.001, 10_000.0);
const CLOCK: Kind = number(Unit::Seconds, 0.0, 86_400.0);
const WIDTH: Kind = number(Unit::Degrees, 0.0, 360.0);
const BEARING: Kind = number(Unit::Degrees, -720.0, 720.0);
const CONCEALMENT: Kind = Kind::Word(&["light", "moderate", "heavy"]);

fn key(name: &'static str, kind: Kind, doc: &'static str) -> Key {
    Key { name, kind, fallback: Fallback::Nothing, safe: None, doc }
}

fn extends(section: Section) -> Key {
    let doc = "The entry to inherit from. Maps merge, lists replace and `null` removes. An entry that extends \
               its own name adjusts the library's.";
    key(EXTENDS, Kind::Ref(section), doc)
}

fn keys(noun: &'static str, keys: Vec<Key>) -> Record {
    Record { noun, keys, rest: None, one_of: &[] }
}

fn record(noun: &'static str, list: Vec<Key>) -> Kind {
    keys(noun, list).into()
}

fn switch(noun: &'static str, list: Vec<Key>) -> Kind {
    Kind::Switch(Arc::new(keys(noun, list)))
}

fn list(kind: Kind) -> Kind {
    Kind::List(Box::new(kind))
}

fn named(kind: Kind) -> Kind {
    Kind::Named(Box::new(kind))
}

fn pair(kind: Kind) -> Kind {
    Kind::Tuple(2, Box::new(kind))
}

impl From<Record> for Kind {
    fn from(record: Record) -> Self {
        Self::Record(Arc::new(record))
    }
}

impl Key {
    fn falling_to(self, fallback: Fallback) -> Self {
        Self { fallback, ..self }
    }

    fn or(self, number: impl Into<f64>) -> Self {
        self.falling_to(Fallback::Number(number.into()))
    }

    fn or_flag(self, flag: bool) -> Self {
        self.falling_to(Fallback::Flag(flag))
    }

    fn or_text(self, text: &'static str) -> Self {
        self.falling_to(Fallback::Text(text))
    }

    fn or_pair(self, x: f64, y: f64) -> Self {
        self.falling_to(Fallback::Pair([x, y]))
    }

    fn derived(self, from: &'static str) -> Self {
        self.falling_to(Fallback::Derived(from))
    }

    fn required(self) -> Self {
        self.falling_to(Fallback::Required)
    }

    fn safe(self, min: f64, max: f64) -> Self {
        Self { safe: Some([min, max]), ..self }
    }
}

impl Fallback {
    /// The default, if it is a fixed value.
    pub fn value(&self) -> Option<Value> {
        match *self {
            Self::Number(number) => Some(Value::Number(number)),
            Self::Flag(flag) => Some(Value::Flag(flag)),
            Self::Text(text) => Some(Value::Text(text.into())),
            Self::Pair(pair) => Some(Node::numbers(&pair, Default::default()).value),
            Self::Nothing | Self::Required | Self::Derived(_) => None,
        }
    }
}

impl Record {
    /// The key of exactly this name.
    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// The key that a user means by `typed`.
    pub fn typed_key(&self, typed: &str) -> Option<&Key> {
        self.key(typed).or_else(|| self.keys.iter().find(|key| scalar::is_keyword(typed, key.name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|key| key.name)
    }

    /// Whether the two keys rule each other out.
    pub fn are_rivals(&self, a: &str, b: &str) -> bool {
        a != b && self.one_of.contains(&a) && self.one_of.contains(&b)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Scalar,
    List,
    Map,
}

impl Shape {
    pub fn of(node: &Node) -> Self {
        match node.value {
            Value::List(_) => Self::List,
            Value::Map(_) => Self::Map,
            Value::Null
            | Value::Empty
            | Value::Plain(_)
            | Value::Bad
            | Value::Flag(_)
            | Value::Number(_)
            | Value::Text(_) => Self::Scalar,
        }
    }
}

impl Kind {
    pub fn shape(&self) -> Shape {
        match self {
            Self::Tuple(..) | Self::List(_) => Shape::List,
            Self::Named(_) | Self::Record(_) | Self::Switch(_) => Shape::Map,
            Self::Number(_)
            | Self::Flag
            | Self::Text
            | Self::Name
            | Self::Ref(_)
            | Self::Word(_)
            | Self::Input
            | Self::PlaceInput
            | Self::Action
            | Self::Color
            | Self::Either(_)
            | Self::Any => Shape::Scalar,
        }
    }

    /// This kind, or the alternative of it that a value of `shape` is.
    pub fn taking(&self, shape: Shape) -> &Self {
        match self {
            Self::Either(kinds) => kinds.iter().find(|kind| kind.shape() == shape).unwrap_or(&kinds[0]),
            kind => kind,
        }
    }

    pub fn record(&self) -> Option<&Record> {
        if let Self::Record(record) | Self::Switch(record) = self.taking(Shape::Map) {
            Some(record)
        } else {
            None
        }
    }

    /// What the map holds under exactly `key`.
    pub fn child(&self, key: &str) -> Option<&Self> {
        match self.taking(Shape::Map) {
            Self::Named(kind) => Some(kind),
            Self::Record(record) | Self::Switch(record) => {
                record.key(key).map(|key| &key.kind).or(record.rest.as_ref())
            }
            Self::Any => Some(&Self::Any),
            _ => None,
        }
    }

    /// What the list holds.
    pub fn item(&self) -> Option<&Self> {
        match self.taking(Shape::List) {
            Self::List(kind) | Self::Tuple(_, kind) => Some(kind),
            Self::Any => Some(&Self::Any),
            _ => None,
        }
    }

    /// What is expected, for a message.
    pub fn describe(&self) -> String {
        match self {
            Self::Number(bounds) if bounds.unit == Unit::Count => "a whole number".into(),
            Self::Number(bounds) if bounds.dice => "a number, or dice such as `2d6+3`".into(),
            Self::Number(_) => "a number".into(),
            Self::Flag => "`true` or `false`".into(),
            Self::Text => "text".into(),
            Self::Name | Self::Input | Self::PlaceInput | Self::Action => "a name".into(),
            Self::Ref(section) => format!("the name of a {}", section.noun()),
            Self::Word(words) => format!("one of {}", words.join(", ")),
            Self::Color => "a colour in quotes, such as \"#3080ff\"".into(),
            Self::Tuple(length, _) => format!("a list of {length} numbers"),
            Self::List(_) => "a list".into(),
            Self::Named(_) => "a map of names".into(),
            Self::Record(_) => "a map".into(),
            Self::Switch(_) => "a map, `true` or `false`".into(),
            Self::Either(kinds) => kinds.iter().map(Self::describe).collect::<Vec<_>>().join(", or "),
            Self::Any => "a value".into(),
        }
    }
}

/// `[x, y]`, or the name of one of the arena's points.
fn spot() -> Kind {
    Kind::Either(vec![pair(COORDINATE), Kind::Name])
}
