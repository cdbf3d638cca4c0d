//! A report for the terminal.

use comfy_table::{CellAlignment, presets};

use super::{Block, Report, Table, table::Content};

impl Report {
    pub fn text(&self) -> String {
        let mut lines = vec![self.title.clone()];
        let mut last = None;
        for block in &self.blocks {
            let runs_on = matches!(
                (last, block),
                (Some(&Block::Heading(_)), Block::Text(_) | Block::Table(_) | Block::Command(_))
                    | (Some(&Block::Text(_) | &Block::Command(_)), Block::Text(_) | Block::Command(_))
            );
            let own = match block {
                Block::Heading(text) | Block::Text(text) => vec![text.clone()],
                Block::Command(command) => vec![format!("    {command}")],
                Block::Table(table) => table.lines(),
                Block::Plot(..) | Block::Folded(..) | Block::Listing(..) => continue,
            };
            lines.extend((!runs_on).then(String::new));
            lines.extend(own);
            last = Some(block);
        }
        lines.iter().map(|line| printable(line.trim_end())).collect::<Vec<_>>().join("\n")
    }
}

impl Table {
    /// Each column is as wide as a terminal shows its widest cell, and has two spaces before it.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .add_row(self.columns.iter().map(|column| printable(&column.title)));
        for row in &self.rows {
            table.add_row(row.iter().take(self.columns.len()).map(|cell| printable(cell)));
        }
        for (layout, column) in table.column_iter_mut().zip(&self.columns) {
            layout.set_padding((2, 0)).set_cell_alignment(match column.content {
                Content::Numbers => CellAlignment::Right,
                Content::Text | Content::Commands => CellAlignment::Left,
            });
        }
        table.lines().collect()
    }
}

/// Names from a file must not be able to drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_under_wide_and_combining_characters() {
        let mut table = Table::new(["team", ">wins", "note"]);
        for row in [["近衛兵", "7", "a\nb"], ["e\u{301}lite", "12345", ""], ["red", "十", "last"]] {
            table.row(row.map(String::from));
        }
        let mut report = Report::new("Title");
        report.table(table);
        let expected = [
            "Title",
            "",
            "  team     wins  note",
            "  近衛兵      7  a b",
            "  e\u{301}lite   12345",
            "  red        十  last",
        ];
        assert_eq!(report.text(), expected.join("\n"));
    }
}
