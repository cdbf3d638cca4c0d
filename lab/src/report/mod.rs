//! An answer, as blocks that can be set for a terminal or a browser, and as JSON.

mod html;
mod json;
mod markup;
pub(crate) mod numbers;
mod plot;
mod table;
mod text;

use serde_json::Value;

use self::plot::Heat;
pub use self::table::Table;
pub(crate) use self::{
    markup::Escaped,
    plot::{Line, Plot},
    text::printable,
};
use crate::batch::{Batch, Sighting};

/// What a question of the lab came to.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    blocks: Vec<Block>,
    /// All of it but any figures below. [`Self::into_json`] gives the whole.
    pub json: Value,
    /// Its figures go into the JSON too, a few at a time as that is written.
    figures: Option<Batch>,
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
    /// A file's name and text.
    Listing(String, String),
}

impl Report {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: Vec::new(),
            json: Value::Null,
            figures: None,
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

    /// Where units died, stood and got stuck. `whose` ends each caption.
    pub(crate) fn heat_maps(&mut self, batch: &Batch, whose: &str) {
        for (deed, heat) in Heat::all(batch) {
            self.plot(format!("Where units {deed}{whose}"), Plot::Heat(heat.into()));
        }
    }

    pub(crate) fn listing(&mut self, name: &str, text: &str) {
        self.blocks.push(Block::Listing(name.into(), text.into()));
    }

    /// A long table that the page shows on request.
    pub(crate) fn folded(&mut self, summary: &str, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Folded(summary.into(), table));
        }
    }
}
