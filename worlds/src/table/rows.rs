//! A CSV file's cells, each with its place and the state of its quotes.

use crate::{
    limits,
    tree::{Entry, Node, Span},
};

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub span: Span,
    pub quoting: Quoting,
    /// All of it as it is written, with its quotes and spaces.
    pub written: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Closed,
    /// More of the cell follows the closing quote.
    ClosedEarly,
    Unclosed,
}

impl Cell {
    /// The entry that has this cell for its name.
    pub fn naming(&self, node: Node) -> Entry {
        Entry { key: self.text.as_str().into(), span: self.span, node }
    }
}

pub fn rows(text: &str, delimiter: u8, file: Span) -> impl Iterator<Item = Vec<Cell>> {
    let text = text.trim_end_matches('\u{1a}');
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(move |record| {
        let start =
            text.floor_char_boundary(record.position().map_or(0, |position| position.byte() as usize));
        let rest = text.strip_prefix('\u{feff}').filter(|_| start == 0).unwrap_or(&text[start..]);
        let mut at = text.len() - rest.trim_start_matches(LINE_ENDS).len();
        let cell = |field: &str| {
            let (written, quoting) = first_cell(&text[at..], delimiter);
            let inside = written.strip_prefix('"').unwrap_or(written);
            let (field, end) = (field.trim(), at + written.len());
            let start = end - inside.trim_start().len();
            let span = file.to(start..text.ceil_char_boundary(start + field.len()));
            let cell = Cell { text: field.to_string(), span, quoting, written: file.to(at..end) };
            at = text.ceil_char_boundary(end + 1);
            cell
        };
        record.iter().take(limits::NAMES).map(cell).collect()
    })
}

/// The cell that `text` starts with. The reader gives no place for a cell, and forgives any quoting.
fn first_cell(text: &str, delimiter: u8) -> (&str, Quoting) {
    let end_from =
        |from: usize| text[from..].find([delimiter.into(), '\r', '\n']).map_or(text.len(), |at| from + at);
    if !text.starts_with('"') {
        return (&text[..end_from(0)], Quoting::Bare);
    }
    let mut after = 1;
    while let Some(quote) = text[after..].find('"') {
        after += quote + 1;
        if !text[after..].starts_with('"') {
            let end = end_from(after);
            let quoting =
                if text[after..end].trim().is_empty() { Quoting::Closed } else { Quoting::ClosedEarly };
            return (&text[..end], quoting);
        }
        after += 1;
    }
    (text, Quoting::Unclosed)
}
