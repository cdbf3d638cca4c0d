//! Tells a comment from a row whose first value starts with `#`.

use super::{column::Purpose, header::Header, rows::Cell};
use crate::{
    report::{Report, shorten},
    scalar,
    schema::Kind,
};

/// What a spreadsheet shows for a formula that has failed.
const FORMULA_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];

/// Warns about a comment that may have been meant as data.
pub fn is_comment(row: &[Cell], header: &Header, report: &Report) -> bool {
    let first = row[0].text.as_str();
    let Some(rest) = first.strip_prefix(['#', '`']) else { return false };
    if rest.chars().next().is_none_or(|next| next.is_whitespace() || matches!(next, '#' | '`')) {
        return true;
    }
    let fields: Vec<_> = row.iter().map(|cell| cell.text.as_str()).collect();
    let (is_named, could_be_data) = (header.is_named(&fields), header.could_be_data(&fields));
    let is_color = scalar::color(first).is_some();
    // `#add` and `#bad` are words as well as colours.
    let is_long_color = is_color && rest.len() == 6;
    let (is_data, is_doubtful) = match &header.purposes[0] {
        Purpose::Key(key) if matches!(key.kind, Kind::Color) => (
            (is_long_color && is_named) || (is_color && could_be_data),
            could_be_data || (is_color && header.filled(row).count() > 1),
        ),
        // `#100200` may be a row that is switched off at its id.
        Purpose::LeftOut => (is_long_color && rest.parse::<u32>().is_err() && could_be_data, could_be_data),
        // `#orc,80` is how a row is switched off.
        Purpose::Name | Purpose::Weapon => {
            let is_switched_off = first.starts_with('#')
                && rest.starts_with(char::is_alphabetic)
                && !FORMULA_ERRORS.contains(&first);
            (false, could_be_data && !is_switched_off)
        }
        Purpose::Key(_) | Purpose::RowNumber | Purpose::Unheaded => (false, could_be_data),
    };
    if is_doubtful && !is_data {
        report.warn(
            row[0].span,
            format!("this row starts with `{}`, so it is taken for a comment and left out", shorten(first)),
            "if it is one, start it with `#` and a space; if not, change this cell or put another column first",
        );
    }
    !is_data
}
