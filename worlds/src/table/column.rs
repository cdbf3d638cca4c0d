//! What a column is for, and how its cells become values.

use super::rows::Cell;
use crate::{
    report::{Report, shorten},
    scalar::{self, Unit},
    schema::{Bounds, Kind, Section, Shape},
    tree::{Node, Span, Value},
    yaml,
};

/// What each row of a table is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Creatures,
    Weapons,
    Attacks,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Creatures, Self::Weapons, Self::Attacks];

    pub fn noun(self) -> &'static str {
        ["creature", "weapon", "attack"][self as usize]
    }

    pub fn one(self) -> &'static str {
        ["a creature", "a weapon", "an attack"][self as usize]
    }

    fn kind(self) -> &'static Kind {
        match self {
            Self::Creatures => Section::Creatures.entry_kind(),
            Self::Weapons => Section::Weapons.entry_kind(),
            Self::Attacks => {
                Self::Weapons.kind().child("attacks").and_then(|all| all.child("")).unwrap_or(&Kind::Any)
            }
        }
    }

    /// Advice for a heading that is an attack's key in a table of weapons, or the other way round.
    pub fn misplaced(self, heading: &str) -> Option<String> {
        let key_of = |other| Key::parse(heading, other).ok().map(|key| key.path.join("."));
        match self {
            Self::Creatures => None,
            Self::Weapons => key_of(Self::Attacks).map(|key| {
                format!(
                    "it is a key of an attack: make it `attacks.NAME.{key}`, or give the table `of: attacks`"
                )
            }),
            Self::Attacks => key_of(Self::Weapons)
                .map(|_| "it is a key of a weapon: give it in the world, or in a table `of: weapons`".into()),
        }
    }
}

#[derive(Clone)]
pub enum Purpose {
    Name,
    /// The weapon that has the row's attack.
    Weapon,
    Key(Key),
    LeftOut,
    /// The index that pandas and R write.
    RowNumber,
    Unheaded,
}

/// A column's path of keys, what it holds, and the unit that its heading names, as in `speed (m/s)`.
#[derive(Clone)]
pub struct Key {
    pub path: Vec<String>,
    pub kind: &'static Kind,
    pub unit: Option<String>,
}

/// A word of a heading that is none of the keys that could stand there.
pub struct Unknown<'a> {
    pub word: &'a str,
    pub known: Vec<&'static str>,
}

/// `speed (m/s)` is `speed` and `m/s`.
pub fn split_unit(heading: &str) -> (&str, Option<&str>) {
    match heading.split_once(['(', '[']) {
        Some((words, unit)) => (words, Some(unit.trim_end_matches([')', ']']))),
        None => (heading, None),
    }
}

impl Key {
    pub fn parse(heading: &str, subject: Subject) -> Result<Self, Unknown<'_>> {
        let (words, unit) = split_unit(heading);
        let mut key = Self { path: Vec::new(), kind: subject.kind(), unit: unit.map(str::to_string) };
        for word in words.split('.').map(str::trim) {
            let record = key.kind.record();
            let name = record.and_then(|record| record.typed_key(word)).map_or(word, |key| key.name);
            let Some(kind) = key.kind.child(name) else {
                return Err(Unknown {
                    word,
                    known: record.into_iter().flat_map(|record| record.names()).collect(),
                });
            };
            key.path.push(name.to_string());
            key.kind = kind;
        }
        Ok(key)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.path.starts_with(&other.path) || other.path.starts_with(&self.path)
    }

    pub fn value(&self, cell: &Cell, delimiter: u8, report: &Report) -> Node {
        let plain = |text: &str| Node::new(Value::Plain(text.trim().into()), cell.span);
        let text = cell.text.as_str();
        let value = if text.starts_with(['[', '{']) || text == "null" {
            yaml::parse(text, cell.span, report)
        } else if let Kind::Number(bounds) = self.kind {
            with_decimal_point(text, delimiter, cell.span, report)
                .map(|text| plain(&self.with_unit(text, *bounds)))
        } else if self.kind.shape() == Shape::List {
            let items = text.split([',', ';', '|']).filter(|item| !item.trim().is_empty());
            Some(Node::list(items.map(plain).collect(), cell.span))
        } else {
            Some(plain(text))
        };
        value.unwrap_or(Node::new(Value::Bad, cell.span))
    }

    fn with_unit(&self, number: String, bounds: Bounds) -> String {
        let Some(unit) = &self.unit else { return number };
        let number = scalar::hex_or_octal(&number).map_or(number, |integer| integer.to_string());
        let is_bare = number.parse::<f64>().is_ok();
        let is_label =
            bounds.unit == Unit::Points && scalar::number(&format!("1{unit}"), Unit::Share).is_err();
        if is_bare && !is_label { format!("{number}{unit}") } else { number }
    }
}

/// `3,5` is 3.5. `1,200` is 1.2 in one country and 1200 in another, and is refused.
fn with_decimal_point(text: &str, delimiter: u8, span: Span, report: &Report) -> Option<String> {
    let parts = if delimiter == b';' {
        // A spreadsheet separates with semicolons because its decimals have commas, so `1.200` is in doubt too.
        text.split_once([',', '.']).map(|(whole, rest)| (whole, whole, rest))
    } else {
        let parts = text.split_once(',').filter(|(_, rest)| rest.starts_with(char::is_numeric));
        parts.map(|(whole, rest)| (whole, whole.trim_start_matches(['+', '-', '−', '–']), rest))
    };
    let Some((whole, leading, rest)) = parts else { return Some(text.to_string()) };
    let decimals = rest.bytes().take_while(u8::is_ascii_digit).count();
    if decimals == 3 && (1..=3).contains(&leading.len()) && !leading.starts_with('0') {
        let message = format!("`{}` may have a decimal mark or a thousands separator", shorten(text));
        report.error_with(span, message, "write thousands with no separator, or add a fourth decimal");
        return None;
    }
    // With a second mark it is no number, and should be refused as it was typed.
    let has_more_marks = whole.contains('.') || rest.contains([',', '.']);
    Some(if has_more_marks { text.to_string() } else { format!("{whole}.{rest}") })
}
