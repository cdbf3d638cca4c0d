//! An answer, as blocks that can be set for a terminal or a browser, and as JSON.

mod html;
mod markup;
pub(crate) mod numbers;
mod plot;
mod text;

use serde_json::Value;

pub(crate) use self::{
    markup::Escaped,
    plot::{Line, Plot},
};
use crate::batch::Sighting;

/// What a question of the lab came to.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    blocks: Vec<Block>,
    pub json: Value,
    pub warnings: Vec<String>,
    /// False if a test or a check of behaviour failed.
    pub passed: bool,
}

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Text(String),
    /// Something to paste into a shell.
    Command(String),
    Table(Table),
    /// The rest are for the browser only.
    Plot(String, Plot),
    Folded(String, Table),
}

/// Rows of text under a header. A header that starts with `>` stands over a column that is set to the right.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<(String, bool)>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<S: AsRef<str>>(header: impl IntoIterator<Item = S>) -> Self {
        let column = |title: S| match title.as_ref().strip_prefix('>') {
            Some(title) => (title.to_owned(), true),
            None => (title.as_ref().to_owned(), false),
        };
        Self { header: header.into_iter().map(column).collect(), rows: Vec::new() }
    }

    /// With a column of names, and then a column of numbers for each of `columns`.
    pub fn grid<S: AsRef<str>>(corner: &str, columns: impl IntoIterator<Item = S>) -> Self {
        let numbers = columns.into_iter().map(|title| (title.as_ref().to_owned(), true));
        Self { header: [(corner.to_owned(), false)].into_iter().chain(numbers).collect(), rows: Vec::new() }
    }

    pub fn columns(&self) -> usize {
        self.header.len()
    }

    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.rows == other.rows
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl Report {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: Vec::new(),
            json: Value::Null,
            warnings: Vec::new(),
            passed: true,
        }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub(crate) fn command(&mut self, command: impl Into<String>) {
        self.blocks.push(Block::Command(command.into()));
    }

    /// Says something, and gives the command that shows it.
    pub(crate) fn show(&mut self, text: impl Into<String>, sighting: &Sighting) {
        self.say(text);
        self.command(&sighting.view);
    }

    /// A table with no rows is left out.
    pub fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    pub(crate) fn section(&mut self, heading: &str, table: Table) {
        if !table.rows.is_empty() {
            self.heading(heading);
            self.table(table);
        }
    }

    pub(crate) fn plot(&mut self, caption: impl Into<String>, plot: Plot) {
        if !plot.is_empty() {
            self.blocks.push(Block::Plot(caption.into(), plot));
        }
    }

    /// A long table that the page shows on request.
    pub(crate) fn folded(&mut self, summary: &str, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Folded(summary.into(), table));
        }
    }
}
