//! Stray quotes, which make one cell of the cells and rows that follow them.

use super::rows::{Cell, LINE_ENDS, Quoting};
use crate::{report::Report, tree::Span};

const ADVICE: &str = "close it, or remove it; a quote inside a quoted cell is written twice";

/// `None` if a quote has swallowed something.
pub fn check(row: &[Cell], text: &str, delimiter: u8, report: &Report) -> Option<()> {
    for cell in row {
        let has_lines = || text[cell.written.range()].trim_end().contains(LINE_ENDS);
        let has_cells = || cell.text.contains(char::from(delimiter));
        let (message, is_error) = match cell.quoting {
            Quoting::Unclosed => ("this quote is never closed", has_lines() || has_cells()),
            Quoting::ClosedEarly if has_lines() => {
                ("this quote is never closed: it runs into a quote on a later line", true)
            }
            Quoting::ClosedEarly if has_cells() => {
                ("this quote runs into a later one, and makes one cell of all that is between them", false)
            }
            Quoting::Bare | Quoting::Closed | Quoting::ClosedEarly => continue,
        };
        if is_error {
            report.error_with(opening(cell), message, ADVICE);
            return None;
        }
        report.warn(opening(cell), message, ADVICE);
    }
    Some(())
}

/// Two stray quotes can make a well-formed cell of several lines. So can a long note, hence only a warning.
pub fn warn_of_rows_inside(
    row: &[Cell],
    text: &str,
    delimiter: u8,
    could_be_data: impl Fn(&[&str]) -> bool,
    report: &Report,
) {
    let delimiter = char::from(delimiter);
    for (index, cell) in row.iter().enumerate().filter(|(_, cell)| cell.quoting == Quoting::Closed) {
        let (written, rest) = (&text[cell.written.range()], &text[cell.written.start as usize..]);
        if !written.contains(LINE_ENDS) || cell.text.starts_with(['[', '{']) {
            continue;
        }
        let is_row = |(inside, line): (&str, &str)| {
            let fields: Vec<_> = line.split(delimiter).map(|field| field.trim().trim_matches('"')).collect();
            inside.contains(delimiter) && could_be_data(&fields)
        };
        // The first line is a whole row only if the cell starts it.
        if written.split(LINE_ENDS).zip(rest.split(LINE_ENDS)).skip(usize::from(index > 0)).any(is_row) {
            report.warn(
                opening(cell),
                "this quote closes on a later line, and makes one cell of what look like rows",
                "if they are rows, remove both quotes",
            );
        }
    }
}

fn opening(cell: &Cell) -> Span {
    Span { end: cell.written.start + 1, ..cell.written }
}
