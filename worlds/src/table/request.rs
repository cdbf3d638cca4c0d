//! What a world says about one of its tables: an item of `tables:`.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::column::{Key, Purpose, Subject, Unknown, split_unit};
use crate::{
    report::{Report, shorten},
    scalar::{folded, is_keyword},
    tree::{Entry, Node, Span},
};

pub struct Request<'a> {
    pub file: &'a Node,
    pub encoding: Option<&'static Encoding>,
    pub(super) subject: Subject,
    pub(super) mappings: Vec<Mapping<'a>>,
}

/// An entry of `columns:`.
pub(super) struct Mapping<'a> {
    pub heading: &'a str,
    pub span: Span,
    /// The heading as it is compared.
    loose: String,
    purpose: Purpose,
}

impl<'a> Request<'a> {
    /// `None` if it has a mistake, which is in the report.
    pub fn new(item: &'a Node, report: &Report) -> Option<Self> {
        if !item.is_map() {
            return Some(Self {
                file: item,
                encoding: None,
                subject: Subject::Creatures,
                mappings: Vec::new(),
            });
        }
        if item.entries().iter().any(|entry| entry.node.is_bad()) {
            return None;
        }
        let given = |key| item.get(key).filter(|node| !node.is_null());
        let Some(file) = given("file") else {
            report.error_with(item.span, "this stat table needs `file`", "it takes the path of a CSV file");
            return None;
        };
        let of = given("of").and_then(Node::text).and_then(|plural| plural.strip_suffix('s'));
        let subject =
            Subject::ALL.into_iter().find(|one| Some(one.noun()) == of).unwrap_or(Subject::Creatures);
        let columns = given("columns").map_or(&[][..], Node::entries);
        let mappings: Vec<_> = columns.iter().map(|entry| Mapping::new(entry, subject, report)).collect();
        let encoding = match given("encoding") {
            Some(label) => Some(encoding(label, report)?),
            None => None,
        };
        Some(Self { file, encoding, subject, mappings: mappings.into_iter().collect::<Option<_>>()? })
    }
}

fn encoding(label: &Node, report: &Report) -> Option<&'static Encoding> {
    let text = label.text()?;
    let encoding = Encoding::for_label(text.as_bytes());
    if encoding.is_none() {
        report.error_with(
            label.span,
            format!("unknown encoding `{}`", shorten(text)),
            "use a name that browsers know, such as utf-8, windows-1251, shift_jis, gbk, big5 or euc-kr",
        );
    }
    encoding
}

impl<'a> Mapping<'a> {
    fn new(entry: &'a Entry, subject: Subject, report: &Report) -> Option<Self> {
        let purpose =
            if entry.node.is_null() { Purpose::LeftOut } else { purpose(&entry.node, subject, report)? };
        Some(Self { heading: &entry.key, span: entry.span, loose: loose(&entry.key), purpose })
    }

    /// What it makes of the column under `heading`, whose unit holds unless it has its own.
    pub fn purpose(&self, heading: &str) -> Purpose {
        let mut purpose = self.purpose.clone();
        if let Purpose::Key(Key { unit: unit @ None, .. }) = &mut purpose {
            *unit = split_unit(heading).1.map(str::to_string);
        }
        purpose
    }
}

fn purpose(target: &Node, subject: Subject, report: &Report) -> Option<Purpose> {
    let text = target.text()?;
    if is_keyword(text, "name") || is_keyword(text, subject.noun()) {
        return Some(Purpose::Name);
    }
    let is_of_attacks = subject == Subject::Attacks;
    if is_of_attacks && is_keyword(text, "weapon") {
        return Some(Purpose::Weapon);
    }
    let refuse = |Unknown { word, mut known }: Unknown| {
        let what = format!("{} key", subject.noun());
        if !text.contains('.') {
            known.extend(["name", "null"].into_iter().chain(is_of_attacks.then_some("weapon")));
        }
        match subject.misplaced(text) {
            Some(advice) => {
                report.error_with(target.span, format!("unknown {what} `{}`", shorten(word)), advice)
            }
            None => report.unknown(target.span, &what, word, known),
        }
    };
    Key::parse(text, subject).map(Purpose::Key).map_err(refuse).ok()
}

/// A heading without letter case, and with a line break in it as good as a space.
fn loose(heading: &str) -> String {
    folded(heading).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Finds the mapping for a heading.
pub(super) struct Lookup<'a> {
    exact: HashMap<&'a str, &'a Mapping<'a>>,
    alike: HashMap<&'a str, &'a Mapping<'a>>,
}

impl<'a> Lookup<'a> {
    pub fn new(mappings: &'a [Mapping<'a>]) -> Self {
        let exact = mappings.iter().map(|mapping| (mapping.heading, mapping)).collect();
        Self { exact, alike: mappings.iter().map(|mapping| (mapping.loose.as_str(), mapping)).collect() }
    }

    /// The one that is spelt most like it. `Range` stands for `Range (m)` too.
    pub fn get(&self, heading: &str) -> Option<&'a Mapping<'a>> {
        let like = |heading| self.alike.get(loose(heading).as_str());
        self.exact.get(heading).or_else(|| like(heading)).or_else(|| like(split_unit(heading).0)).copied()
    }
}
