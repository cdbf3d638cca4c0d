//! Creatures, weapons or attacks from a CSV file as a spreadsheet saves it: a row for each, a column a key.

mod column;
mod comments;
mod header;
mod quotes;
mod request;
mod rows;

use std::collections::{HashMap, HashSet};

pub use self::request::Request;
use self::{
    column::{Purpose, Subject},
    header::Header,
    rows::{Cell, rows},
};
use crate::{
    conform::conform,
    limits,
    report::{Report, shorten},
    scalar::{folded, is_keyword},
    schema::{self, Section},
    sources::Source,
    tree::{Entry, Node, Span},
};

const SUMMARY_ROWS: [&str; 6] = ["total", "totals", "grand total", "sum", "average", "median"];

/// Returns a world that has only `creatures:` or only `weapons:`.
pub fn read(source: &Source, file: Span, request: &Request, report: &Report) -> Option<Node> {
    let (text, subject) = (source.text.as_str(), request.subject);
    let header = Header::find(source, file, request, report)?;
    let (mut found, mut names, mut cells) = (Vec::new(), HashSet::new(), 0);
    for row in rows(text, header.delimiter, file).skip(header.row + 1) {
        quotes::check(&row, text, header.delimiter, report)?;
        quotes::warn_of_rows_inside(
            &row,
            text,
            header.delimiter,
            |fields| header.could_be_data(fields),
            report,
        );
        if header.is_blank_or_repeated(&row) || comments::is_comment(&row, &header, report) {
            continue;
        }
        cells += row.len();
        if cells > limits::VALUES || found.len() > limits::NAMES {
            let (most, noun) = (limits::NAMES, subject.noun());
            report.error(
                row[0].span,
                format!("a table is limited to {most} {noun}s and {} cells", limits::VALUES),
            );
            return None;
        }
        let Some((weapon, name)) = identify(&row, &header, subject, report) else { continue };
        if !names.insert((weapon.map(|weapon| folded(&weapon.text)), name.text.clone())) {
            report.error_with(name.span, format!("a second row for `{}`", shorten(&name.text)), "keep one");
            continue;
        }
        found.push((weapon.cloned(), name.naming(values(&row, &header, name.span, report))));
    }
    if found.is_empty() {
        report.warn(
            header.cells[header.name].span,
            format!("this table has no {}s", subject.noun()),
            "add a row for each under the header",
        );
    }
    let (section, entries) = match subject {
        Subject::Creatures => (Section::Creatures, found.into_iter().map(|(_, entry)| entry).collect()),
        Subject::Weapons => (Section::Weapons, found.into_iter().map(|(_, entry)| entry).collect()),
        Subject::Attacks => (Section::Weapons, by_weapon(found)),
    };
    let world = Node::map(vec![Entry::new(section.key(), Node::map(entries, file))], file);
    Some(conform(&world, schema::world(), "the table", report))
}

/// The cells with a row's weapon, if it is an attack, and its name. `None` if it makes no entry.
fn identify<'a>(
    row: &'a [Cell],
    header: &Header,
    subject: Subject,
    report: &Report,
) -> Option<(Option<&'a Cell>, &'a Cell)> {
    let filled = |column: usize| row.get(column).filter(|cell| !cell.text.is_empty());
    let (weapon, name) = (header.weapon.and_then(filled), filled(header.name));
    let is_summary = |cell: &&Cell| SUMMARY_ROWS.iter().any(|word| is_keyword(&cell.text, word));
    if let Some(summary) = weapon.into_iter().chain(name).find(is_summary) {
        report.warn(
            summary.span,
            format!("`{}` is taken for a summary, and left out", summary.text),
            "start the row with `# ` to say so",
        );
        return None;
    }
    let lacks = |what: &str, noun: &str| {
        let suggestion = format!("name its {noun}, or start the row with `# `");
        report.error_with(row[0].span, format!("this row has no {what}"), suggestion);
        None
    };
    let Some(name) = name else { return lacks("name", subject.noun()) };
    if header.weapon.is_some() && weapon.is_none() {
        return lacks("weapon", "weapon");
    }
    if header.filled(row).count() == 1 + usize::from(weapon.is_some()) && header.keys().count() > 1 {
        report.warn(
            name.span,
            format!("this row makes {} with nothing but a name", subject.one()),
            "if it is a heading or a note, start it with `# `",
        );
    }
    Some((weapon, name))
}

fn values(row: &[Cell], header: &Header, span: Span, report: &Report) -> Node {
    let mut values = Node::map(Vec::new(), span);
    for (cell, purpose) in header.filled(row) {
        match purpose {
            Purpose::Key(key) => insert(&mut values, &key.path, key.value(cell, header.delimiter, report)),
            Purpose::Unheaded | Purpose::RowNumber => report.error_with(
                cell.span,
                "this cell has no heading",
                "name its column, or quote a cell that holds the delimiter",
            ),
            Purpose::Name | Purpose::Weapon | Purpose::LeftOut => {}
        }
    }
    values
}

fn insert(map: &mut Node, keys: &[String], value: Node) {
    match keys {
        [] => *map = value,
        [key, rest @ ..] => {
            let mut child = map.get(key).cloned().unwrap_or(Node::map(Vec::new(), value.span));
            insert(&mut child, rest, value);
            map.set(key, child);
        }
    }
}

/// The weapons that hold these attacks, in the order in which they are first named.
fn by_weapon(attacks: Vec<(Option<Cell>, Entry)>) -> Vec<Entry> {
    let (mut weapons, mut positions) = (Vec::new(), HashMap::new());
    for (weapon, attack) in attacks.into_iter().filter_map(|(weapon, attack)| Some((weapon?, attack))) {
        let position = *positions.entry(folded(&weapon.text)).or_insert(weapons.len());
        if position == weapons.len() {
            weapons.push((weapon, Vec::new()));
        }
        weapons[position].1.push(attack);
    }
    let entry = |(weapon, attacks): (Cell, _)| {
        weapon.naming(Node::map(vec![Entry::new("attacks", Node::map(attacks, weapon.span))], weapon.span))
    };
    weapons.into_iter().map(entry).collect()
}
