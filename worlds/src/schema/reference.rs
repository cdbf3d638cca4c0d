//! The reference page of the manual.

use skirmish_ai::{PlaceInput, Subject, Vocabulary};

use super::{Fallback, Key, Kind, Record, Unit, world};
use crate::{limits, tree::Node, yaml};

/// A map with no more keys than this is listed in the table of the map that holds it.
const FOLDED_KEYS: usize = 5;

const INTRODUCTION: &str = "# Reference

Use this page to look up a key while you write a world file: what it takes, its default and what it means. The
inputs and actions that a brain can use are at the end, with the limits on a world's size.

If the format is new to you, read [Worlds](worlds.md) first, which shows how the keys fit together. The
[glossary](glossary.md) explains the terms. `skirmish schema --markdown` prints this page from the tables that the
loader uses.
";

/// The page, in Markdown.
pub fn reference() -> String {
    let mut page = INTRODUCTION.to_string();
    sections(world(), &mut Vec::new(), &mut page);
    let vocabulary = Vocabulary::default();
    page += "\n## Inputs\n\nAn option can read the inputs that are about the unit itself or about its action's target.\n\n";
    page += "| Input | About | Meaning |\n|---|---|---|\n";
    for input in vocabulary.all_inputs() {
        page += &row(&[
            &code(vocabulary.input_name(input)),
            subject(vocabulary.input_subject(input)),
            input.doc(),
        ]);
    }
    page += "\n## Place inputs\n\nThe gates and considerations of a place query read these, about each candidate.\n\n";
    page += "| Input | Meaning |\n|---|---|\n";
    for input in PlaceInput::ALL {
        page += &row(&[&code(input.name()), input.doc()]);
    }
    page += "\n## Actions\n\n| Action | Target | Meaning |\n|---|---|---|\n";
    for action in vocabulary.all_actions() {
        page += &row(&[
            &code(vocabulary.action_name(action)),
            subject(vocabulary.action_subject(action)),
            action.doc(),
        ]);
    }
    page += "\n## Limits\n\nA world past one of these is refused.\n\n| What | At most |\n|---|---|\n";
    for &(what, most) in limits::TABLE {
        page += &row(&[what, &grouped(most)]);
    }
    page
}

fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

fn brief(number: f64) -> String {
    if number.abs() >= 1e5 { format!("{number:e}") } else { number.to_string() }
}

fn subject(subject: Subject) -> &'static str {
    match subject {
        Subject::Own => "itself",
        Subject::Enemy => "an enemy",
        Subject::Ally => "an ally",
        _ => "an enemy or ally",
    }
}

fn folded(kind: &Kind) -> Option<&Record> {
    if let Kind::Record(record) = kind {
        Some(&**record).filter(|record| record.keys.len() <= FOLDED_KEYS)
    } else {
        None
    }
}

/// Writes a section for each map in `kind` that has none yet.
fn sections(kind: &'static Kind, done: &mut Vec<&'static str>, page: &mut String) {
    match kind {
        Kind::List(inner) | Kind::Named(inner) => sections(inner, done, page),
        Kind::Either(kinds) => kinds.iter().for_each(|kind| sections(kind, done, page)),
        Kind::Record(record) | Kind::Switch(record) if !done.contains(&record.noun) => {
            done.push(record.noun);
            *page += &format!("\n## {}{}\n\n", record.noun[..1].to_uppercase(), &record.noun[1..]);
            if !record.one_of.is_empty() {
                *page += &format!(
                    "Only one of {} can be given.\n\n",
                    record.one_of.iter().map(|name| code(name)).collect::<Vec<_>>().join(", ")
                );
            }
            *page += "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
            let mut inner = Vec::new();
            rows(record, "", &mut inner, page);
            if let Some(rest) = &record.rest {
                *page += &row(&["any other", &takes(rest), "", "By its name."]);
            }
            inner.into_iter().chain(&record.rest).for_each(|kind| sections(kind, done, page));
        }
        Kind::Number(_)
        | Kind::Flag
        | Kind::Text
        | Kind::Name
        | Kind::Ref(_)
        | Kind::Word(_)
        | Kind::Input
        | Kind::PlaceInput
        | Kind::Action
        | Kind::Color
        | Kind::Any
        | Kind::Tuple(..)
        | Kind::Record(_)
        | Kind::Switch(_) => {}
    }
}

fn rows(record: &'static Record, prefix: &str, inner: &mut Vec<&'static Kind>, page: &mut String) {
    for key in &record.keys {
        let name = format!("{prefix}{}", key.name);
        let safe =
            key.safe.map_or(String::new(), |[min, max]| format!(" `check` warns outside {min} to {max}."));
        let meaning = format!("{}{safe}", key.doc);
        match folded(&key.kind) {
            Some(record) => {
                let choice = if record.one_of.is_empty() {
                    "map".to_string()
                } else {
                    format!("map with one of {}", record.one_of.join(", "))
                };
                *page += &row(&[&code(&name), &choice, "", &meaning]);
                rows(record, &format!("{name}."), inner, page);
            }
            None => {
                *page += &row(&[&code(&name), &takes(&key.kind), &fallback(key), &meaning]);
                inner.push(&key.kind);
            }
        }
    }
}

fn fallback(key: &Key) -> String {
    match (&key.fallback, key.fallback.value()) {
        (Fallback::Required, _) => "required".to_string(),
        (Fallback::Derived(from), _) => from.to_string(),
        (_, value) => value.map_or(String::new(), |value| {
            code(&yaml::flow(&Node::new(value, Default::default()).to_json()))
        }),
    }
}

fn takes(kind: &Kind) -> String {
    let link = |noun: &str| format!("[{noun}](#{})", noun.replace(' ', "-"));
    match kind {
        Kind::Number(bounds) => {
            let range = format!("{} to {} {}", brief(bounds.min), brief(bounds.max), bounds.unit.symbol())
                .trim_end()
                .to_string();
            if bounds.unit == Unit::Count { format!("whole number, {range}") } else { range }
        }
        Kind::Flag => "`true` or `false`".into(),
        Kind::Text => "text".into(),
        Kind::Name => "name".into(),
        Kind::Ref(section) => format!("name of a {}", link(section.noun())),
        Kind::Word(words) => words.iter().map(|word| code(word)).collect::<Vec<_>>().join(", "),
        Kind::Input => "[input](#inputs)".into(),
        Kind::PlaceInput => "[place input](#place-inputs)".into(),
        Kind::Action => "[action](#actions)".into(),
        Kind::Color => "`\"#rrggbb\"`".into(),
        Kind::Tuple(length, item) => format!("{length} numbers ({})", takes(item)),
        Kind::List(item) => format!("list: {}", takes(item)),
        Kind::Named(entry) => format!("by name: {}", takes(entry)),
        Kind::Record(record) => link(record.noun),
        Kind::Switch(record) => format!("{}, `true` or `false`", link(record.noun)),
        Kind::Either(kinds) => kinds.iter().map(takes).collect::<Vec<_>>().join("; or "),
        Kind::Any => "any value".into(),
    }
}
