//! Finds a table's header, and gives each column its purpose.

use std::{cmp::Reverse, collections::HashSet};

use super::{
    column::{Key, Purpose, Subject, Unknown},
    quotes,
    request::{Lookup, Request},
    rows::{Cell, rows},
};
use crate::{
    problem::{near_names, suggest_name},
    report::{Report, shorten},
    scalar::{self, is_keyword},
    schema::Kind,
    sources::Source,
    tree::Span,
};

const NOTE_COLUMNS: [&str; 4] = ["note", "notes", "comment", "comments"];
const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down the header may be.
const TITLE_ROWS: usize = 50;

pub struct Header {
    pub delimiter: u8,
    /// How many rows come before it.
    pub row: usize,
    pub cells: Vec<Cell>,
    pub purposes: Vec<Purpose>,
    /// The column of names.
    pub name: usize,
    /// The column of weapons, in a table of attacks.
    pub weapon: Option<usize>,
}

impl Header {
    pub fn find(source: &Source, file: Span, request: &Request, report: &Report) -> Option<Self> {
        let (text, subject) = (source.text.as_str(), request.subject);
        let reader = Reader { subject, lookup: Lookup::new(&request.mappings), report };
        let (row, delimiter) = reader.likeliest_row(text, file);
        let mut rows = rows(text, delimiter, file);
        let mut cells = Vec::new();
        for title_or_header in rows.by_ref().take(row + 1) {
            quotes::check(&title_or_header, text, delimiter, report)?;
            cells = title_or_header;
        }
        reader.check_mappings(&cells, source, request)?;
        let Some(name) = reader.name_column(&cells) else {
            let example =
                ["name,health,speed", "name,droppable,charges", "weapon,name,damage"][subject as usize];
            let suggestion = format!(
                "start it with a row such as `{example}`, or map a heading to `name` under `columns`"
            );
            report.error_with(file, "this table has no header with a `name` column", suggestion);
            return None;
        };
        let weapon = reader.weapon_column(&cells);
        if subject == Subject::Attacks && weapon.is_none() {
            let suggestion = "add one, or map a heading to `weapon` under `columns`";
            report.error_with(cells[0].span, "this table of attacks has no `weapon` column", suggestion);
            return None;
        }
        let sample = rows.take(TITLE_ROWS).flat_map(|row| row.into_iter().enumerate());
        let numeric: HashSet<_> = sample
            .filter(|(_, cell)| cell.text.starts_with(|c: char| c.is_ascii_digit()))
            .map(|(at, _)| at)
            .collect();
        let mut header = Self { delimiter, row, cells, purposes: Vec::new(), name, weapon };
        for index in 0..header.cells.len() {
            header.purposes.push(reader.purpose(&header, index, numeric.contains(&index)));
        }
        Some(header)
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.purposes
            .iter()
            .filter_map(|purpose| if let Purpose::Key(key) = purpose { Some(key) } else { None })
    }

    /// The cells of a row that hold more than its number.
    pub fn filled<'a>(&'a self, row: &'a [Cell]) -> impl Iterator<Item = (&'a Cell, &'a Purpose)> {
        let purposes = self.purposes.iter().chain(std::iter::repeat(&Purpose::Unheaded));
        row.iter().zip(purposes).filter(|(cell, purpose)| {
            let is_row_number = matches!(purpose, Purpose::RowNumber) && cell.text.parse::<u64>().is_ok();
            !cell.text.is_empty() && !is_row_number
        })
    }

    pub fn is_blank_or_repeated(&self, row: &[Cell]) -> bool {
        self.filled(row).next().is_none()
            || row.iter().map(|cell| &cell.text).eq(self.cells.iter().map(|cell| &cell.text))
    }

    pub fn is_named(&self, fields: &[&str]) -> bool {
        fields.get(self.name).is_some_and(|name| !name.is_empty())
    }

    /// Whether a line looks like a row and not like prose: it has a name, and numbers where numbers belong.
    pub fn could_be_data(&self, fields: &[&str]) -> bool {
        let is_number = |(field, purpose): (&&str, &Purpose)| {
            let Purpose::Key(Key { kind: Kind::Number(bounds), .. }) = purpose else { return None };
            let field = field.trim_start_matches('#').replace(',', ".");
            (!field.is_empty()).then(|| scalar::number(&field, bounds.unit).is_ok())
        };
        let numbers: Vec<_> = fields.iter().zip(&self.purposes).filter_map(is_number).collect();
        let is_as_wide = fields.len() == self.cells.len();
        let has_values = fields.iter().filter(|field| !field.is_empty()).count() > 1;
        self.is_named(fields) && (numbers.contains(&true) || (numbers.is_empty() && is_as_wide && has_values))
    }
}

/// Reads headings, by the world's `columns:` and else by their own words.
struct Reader<'a> {
    subject: Subject,
    lookup: Lookup<'a>,
    report: &'a Report,
}

impl Reader<'_> {
    /// The row that has a name column and the most keys, and the delimiter that splits it best.
    fn likeliest_row(&self, text: &str, file: Span) -> (usize, u8) {
        let is_known = |cell: &&Cell| {
            self.lookup.get(&cell.text).is_some() || Key::parse(&cell.text, self.subject).is_ok()
        };
        let scored = DELIMITERS.into_iter().flat_map(|delimiter| {
            rows(text, delimiter, file).take(TITLE_ROWS).enumerate().map(move |(index, row)| {
                let known = row.iter().filter(is_known).count();
                (self.name_column(&row).is_some(), known, Reverse(index), row.len(), delimiter)
            })
        });
        scored.max().map_or((0, b','), |(_, _, Reverse(index), _, delimiter)| (index, delimiter))
    }

    fn mapped(&self, heading: &Cell) -> Option<Purpose> {
        self.lookup.get(&heading.text).map(|mapping| mapping.purpose(&heading.text))
    }

    fn name_column(&self, row: &[Cell]) -> Option<usize> {
        let mapped = row.iter().position(|cell| matches!(self.mapped(cell), Some(Purpose::Name)));
        mapped.or_else(|| {
            ["name", self.subject.noun(), "id"].into_iter().find_map(|word| self.headed(row, word))
        })
    }

    fn weapon_column(&self, row: &[Cell]) -> Option<usize> {
        let mapped = row.iter().position(|cell| matches!(self.mapped(cell), Some(Purpose::Weapon)));
        mapped.or_else(|| self.headed(row, "weapon")).filter(|_| self.subject == Subject::Attacks)
    }

    fn headed(&self, row: &[Cell], word: &str) -> Option<usize> {
        row.iter().position(|cell| is_keyword(&cell.text, word) && self.mapped(cell).is_none())
    }

    /// `None` if the world maps a heading that the sheet lacks.
    fn check_mappings(&self, cells: &[Cell], source: &Source, request: &Request) -> Option<()> {
        let used: HashSet<_> =
            cells.iter().filter_map(|cell| Some(self.lookup.get(&cell.text)?.heading)).collect();
        let line = cells.first().map_or(1, |cell| source.line_of(cell.span.start));
        let missing = request.mappings.iter().filter(|mapping| !used.contains(mapping.heading));
        for mapping in missing.take_while(|_| !self.report.is_full()) {
            let spare = cells.iter().filter(|cell| !cell.text.is_empty() && self.mapped(cell).is_none());
            self.report.error_with(
                mapping.span,
                format!("the header at {}:{line} has no column `{}`", source.name, mapping.heading),
                suggest_name(mapping.heading, spare.map(|cell| shorten(&cell.text)))
                    .unwrap_or("remove it from `columns`".into()),
            );
        }
        (used.len() == request.mappings.len()).then_some(())
    }

    /// `header` has the purposes of the columns before this one.
    fn purpose(&self, header: &Header, index: usize, is_numeric: bool) -> Purpose {
        if index == header.name {
            return Purpose::Name;
        } else if Some(index) == header.weapon {
            return Purpose::Weapon;
        }
        let cell = &header.cells[index];
        let is_leading = header.purposes.last().is_none_or(|last| matches!(last, Purpose::RowNumber));
        let purpose = self.mapped(cell).unwrap_or_else(|| self.unmapped(cell, is_leading, is_numeric));
        let repeated = match &purpose {
            Purpose::Name => Some("name".to_string()),
            Purpose::Weapon => Some("weapon".to_string()),
            Purpose::Key(key) => (!self.report.is_full() && header.keys().any(|old| old.overlaps(key)))
                .then(|| key.path.join(".")),
            Purpose::LeftOut | Purpose::RowNumber | Purpose::Unheaded => None,
        };
        if let Some(key) = repeated {
            self.report.error_with(cell.span, format!("a second column for `{}`", shorten(&key)), "keep one");
        }
        purpose
    }

    fn unmapped(&self, cell: &Cell, is_leading: bool, is_numeric: bool) -> Purpose {
        let text = cell.text.as_str();
        let is_note = text.starts_with('#')
            || text.starts_with("x-")
            || NOTE_COLUMNS.iter().any(|note| is_keyword(text, note));
        // pandas gives an empty heading this name when it reads its own file.
        let is_unnamed = text.strip_prefix("Unnamed: ").is_some_and(|number| number.parse::<f64>().is_ok());
        if is_leading && (text.is_empty() || (is_unnamed && is_numeric)) {
            Purpose::RowNumber
        } else if text.is_empty() {
            Purpose::Unheaded
        } else if is_note || self.report.is_full() {
            Purpose::LeftOut
        } else {
            let key =
                Key::parse(text, self.subject).map_err(|unknown| self.unknown(cell, unknown, is_numeric));
            key.map_or(Purpose::LeftOut, Purpose::Key)
        }
    }

    /// A column of words is someone's remarks. One of numbers is a stat that would be lost.
    fn unknown(&self, cell: &Cell, Unknown { word, known }: Unknown, is_numeric: bool) {
        let refuse =
            |advice| self.report.error_with(cell.span, format!("unknown column `{}`", shorten(word)), advice);
        if let Some(advice) = self.subject.misplaced(&cell.text) {
            refuse(advice);
        } else if let Some(near) = near_names(word, known.iter().copied()).first() {
            self.report.unknown(cell.span, "column", word, [near]);
        } else if is_numeric || cell.text.contains('.') {
            refuse(format!(
                "map it to a key under `columns`, or to `null` to leave it out; the keys are {}",
                known.join(", ")
            ));
        } else {
            let message = format!("the column `{}` is no key, and is left out", shorten(word));
            self.report.warn(
                cell.span,
                message,
                "to say so, start it with `#`, or map it to `null` under `columns`",
            );
        }
    }
}
