//! Creatures from a CSV file as a spreadsheet saves it: a row a creature, a column a key.

use std::collections::HashSet;

use crate::{
    conform::conform,
    limits,
    problem::near_names,
    report::{Report, shorten},
    scalar::{self, Unit, is_keyword},
    schema::{self, Kind, Section, Shape},
    tree::{Entry, Node, Span, Value},
    yaml,
};

const NAME_COLUMNS: [&str; 3] = ["name", "creature", "id"];
const NOTE_COLUMNS: [&str; 4] = ["note", "notes", "comment", "comments"];
const SUMMARY_ROWS: [&str; 6] = ["total", "totals", "grand total", "sum", "average", "median"];
const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down the header may be.
const TITLE_ROWS: usize = 50;

struct Cell {
    text: String,
    span: Span,
}

/// A column's path of keys, what it holds, and the unit that its heading names, as in `speed (m/s)`.
struct Column {
    keys: Vec<String>,
    kind: &'static Kind,
    unit: String,
}

/// Returns a world that has only `creatures:`.
pub fn read(text: &str, file: Span, report: &Report) -> Option<Node> {
    // The header is the row that names the most keys, under whichever delimiter splits it best.
    let header_under = |delimiter| {
        let scored = rows(text, delimiter, file).take(TITLE_ROWS).enumerate().filter_map(|(index, row)| {
            let named = NAME_COLUMNS
                .iter()
                .find_map(|name| row.iter().position(|cell| is_keyword(&cell.text, name)))?;
            let known = row.iter().filter(|cell| column(cell).is_ok()).count();
            Some((known, std::cmp::Reverse(index), row.len(), delimiter, named))
        });
        scored.max()
    };
    let Some((_, std::cmp::Reverse(index), _, delimiter, name_column)) =
        DELIMITERS.into_iter().filter_map(header_under).max()
    else {
        report.error_with(
            file,
            "this table has no header with a `name` column",
            "start it with a row such as `name,health,speed`",
        );
        return None;
    };
    let sample = rows(text, delimiter, file)
        .skip(index + 1)
        .take(TITLE_ROWS)
        .flat_map(|row| row.into_iter().enumerate());
    let numeric: HashSet<_> = sample
        .filter(|(_, cell)| cell.text.starts_with(|c: char| c.is_ascii_digit()))
        .map(|(at, _)| at)
        .collect();
    let mut rows = rows(text, delimiter, file).skip(index);
    let header = rows.next()?;
    let columns = columns(&header, name_column, &numeric, report);
    let (mut creatures, mut names, mut cells) = (Vec::new(), HashSet::new(), 0);
    for row in rows.filter(|row| !is_filler(row, &header)) {
        cells += row.len();
        if cells > limits::VALUES || creatures.len() > limits::NAMES {
            report.error(
                row[0].span,
                format!("a table is limited to {} creatures and {} cells", limits::NAMES, limits::VALUES),
            );
            return None;
        }
        let Some(name) = row.get(name_column).filter(|name| !name.text.is_empty()) else {
            report.error_with(
                row[0].span,
                "this row has no name",
                "name its creature, or start the row with `#`",
            );
            continue;
        };
        if SUMMARY_ROWS.iter().any(|word| is_keyword(&name.text, word)) {
            report.warn(
                name.span,
                format!("`{}` is taken for a summary, and left out", name.text),
                "start the row with `#` to say so",
            );
            continue;
        }
        if row.iter().filter(|cell| !cell.text.is_empty()).count() == 1
            && columns.iter().flatten().count() > 1
        {
            report.warn(
                name.span,
                "this row makes a creature with nothing but a name",
                "if it is a heading or a note, start it with `#`",
            );
        }
        if !names.insert(name.text.clone()) {
            report.error_with(name.span, format!("a second row for `{}`", shorten(&name.text)), "keep one");
            continue;
        }
        let node = creature(&row, &header, &columns, delimiter, name.span, report);
        creatures.push(Entry { key: name.text.as_str().into(), span: name.span, node });
    }
    if creatures.is_empty() {
        report.warn(
            header[name_column].span,
            "this table has no creatures",
            "add a row for each under the header",
        );
    }
    let world = Node::map(vec![Entry::new(Section::Creatures.key(), Node::map(creatures, file))], file);
    Some(conform(&world, schema::world(), "the table", report))
}

fn rows(text: &str, delimiter: u8, file: Span) -> impl Iterator<Item = Vec<Cell>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.trim_end_matches('\u{1a}').as_bytes());
    reader.into_records().map_while(Result::ok).map(move |record| {
        let mut at =
            text.floor_char_boundary(record.position().map_or(0, |position| position.byte() as usize));
        let cell = |field: &str| {
            // The reader gives no place for a field, but it lies within a few quotes and line ends of the last.
            let field = field.trim();
            let window = &text[at..text.ceil_char_boundary(at + field.len() + 64)];
            let start = at + window.find(field).unwrap_or(0);
            at = text.ceil_char_boundary(start + field.len());
            Cell { text: field.to_string(), span: file.to(start..at) }
        };
        record.iter().take(limits::NAMES).map(cell).collect()
    })
}

/// An empty row, a comment, or the header again.
fn is_filler(row: &[Cell], header: &[Cell]) -> bool {
    row.iter().find(|cell| !cell.text.is_empty()).is_none_or(|_| row[0].text.starts_with(['#', '`']))
        || row.iter().map(|cell| &cell.text).eq(header.iter().map(|cell| &cell.text))
}

/// `numeric` are the columns that hold numbers.
fn columns(
    header: &[Cell],
    name_column: usize,
    numeric: &HashSet<usize>,
    report: &Report,
) -> Vec<Option<Column>> {
    let mut columns: Vec<Option<Column>> = Vec::new();
    for (index, cell) in header.iter().enumerate() {
        let is_note = cell.text.starts_with('#')
            || cell.text.starts_with("x-")
            || NOTE_COLUMNS.iter().any(|note| is_keyword(&cell.text, note));
        let is_read = index != name_column && !cell.text.is_empty() && !is_note && !report.is_full();
        let new = match is_read.then(|| column(cell)) {
            Some(Err(Unknown { word, known })) => {
                let near = near_names(word, known.iter().copied());
                // A column of words is someone's remarks. One of numbers is a stat that would be lost.
                match near.first() {
                    Some(near) => report.unknown(cell.span, "column", word, [near]),
                    None if numeric.contains(&index) || cell.text.contains('.') => {
                        let suggestion = format!(
                            "start it with `#` to leave it out; the choices are {}",
                            known.join(", ")
                        );
                        report.error_with(
                            cell.span,
                            format!("unknown column `{}`", shorten(word)),
                            suggestion,
                        );
                    }
                    None => report.warn(
                        cell.span,
                        format!("the column `{}` is no key, and is left out", shorten(word)),
                        "start it with `#` to say so",
                    ),
                }
                None
            }
            other => other.and_then(Result::ok),
        };
        let overlaps = |new: &Column| {
            columns
                .iter()
                .flatten()
                .any(|old| old.keys.starts_with(&new.keys) || new.keys.starts_with(&old.keys))
        };
        if new.as_ref().is_some_and(overlaps) {
            report.error_with(
                cell.span,
                format!("a second column for `{}`", shorten(&cell.text)),
                "keep one",
            );
        }
        columns.push(new);
    }
    columns
}

/// A word of a heading that is none of the keys that could stand there.
struct Unknown<'a> {
    word: &'a str,
    known: Vec<&'static str>,
}

fn column(heading: &Cell) -> Result<Column, Unknown<'_>> {
    let (path, unit) = heading.text.split_once(['(', '[']).unwrap_or((&heading.text, ""));
    let unit = unit.trim_end_matches([')', ']']).to_string();
    let mut column = Column { keys: Vec::new(), kind: Section::Creatures.entry_kind(), unit };
    for word in path.split('.').map(str::trim) {
        let record = column.kind.record();
        let name = record.and_then(|record| record.typed_key(word)).map_or(word, |key| key.name);
        let Some(kind) = column.kind.child(name) else {
            return Err(Unknown {
                word,
                known: record.into_iter().flat_map(|record| record.names()).collect(),
            });
        };
        column.keys.push(name.to_string());
        column.kind = kind;
    }
    Ok(column)
}

fn creature(
    row: &[Cell],
    header: &[Cell],
    columns: &[Option<Column>],
    delimiter: u8,
    span: Span,
    report: &Report,
) -> Node {
    let mut creature = Node::map(Vec::new(), span);
    for (index, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
        if header.get(index).is_none_or(|heading| heading.text.is_empty()) {
            report.error_with(
                cell.span,
                "this cell has no heading",
                "name its column, or quote a cell that holds the delimiter",
            );
        } else if let Some(column) = &columns[index] {
            insert(&mut creature, &column.keys, value(cell, column, delimiter, report));
        }
    }
    creature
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

fn value(cell: &Cell, column: &Column, delimiter: u8, report: &Report) -> Node {
    let plain = |text: &str| Node::new(Value::Plain(text.trim().into()), cell.span);
    let text = cell.text.as_str();
    if text.starts_with(['[', '{']) || text == "null" {
        return yaml::parse(text, cell.span, report).unwrap_or(Node::new(Value::Bad, cell.span));
    }
    match column.kind {
        Kind::Number(bounds) => {
            // A spreadsheet that separates with semicolons does so because its decimals have commas.
            let text = if delimiter == b';' {
                with_decimal_point(text, cell.span, report)
            } else {
                text.to_string()
            };
            let is_bare = text.parse::<f64>().is_ok();
            let is_label = bounds.unit == Unit::Points
                && scalar::number(&format!("1{}", column.unit), Unit::Share).is_err();
            plain(&if is_bare && !is_label { format!("{text}{}", column.unit) } else { text })
        }
        kind if kind.shape() == Shape::List => Node::list(
            text.split([',', ';', '|']).filter(|item| !item.trim().is_empty()).map(plain).collect(),
            cell.span,
        ),
        _ => plain(text),
    }
}

/// `3,5` is 3.5. `1,200` and `1.200` are each 1.2 in one country and 1200 in another, and are refused.
fn with_decimal_point(text: &str, span: Span, report: &Report) -> String {
    let Some((whole, rest)) = text.split_once([',', '.']) else { return text.to_string() };
    let decimals = rest.bytes().take_while(u8::is_ascii_digit).count();
    if decimals == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
        let message = format!("`{}` may have a decimal mark or a thousands separator", shorten(text));
        report.error_with(span, message, "write thousands with no separator, or add a fourth decimal");
    }
    format!("{whole}.{rest}")
}
