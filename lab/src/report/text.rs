//! A report for the terminal.

use super::{Block, Report, Table};

impl Report {
    pub fn text(&self) -> String {
        let mut lines = vec![self.title.clone()];
        let mut last = None;
        for block in &self.blocks {
            let runs_on = matches!(
                (last, block),
                (Some(&Block::Heading(_)), Block::Text(_) | Block::Table(_))
                    | (Some(&Block::Text(_) | &Block::Command(_)), Block::Text(_) | Block::Command(_))
            );
            let own = match block {
                Block::Heading(text) | Block::Text(text) => vec![text.clone()],
                Block::Command(command) => vec![format!("    {command}")],
                Block::Table(table) => table.lines(),
                Block::Plot(..) | Block::Folded(..) => continue,
            };
            lines.extend((!runs_on).then(String::new));
            lines.extend(own);
            last = Some(block);
        }
        // Names from a file must not be able to drive the terminal.
        let printable = |line: &String| line.trim_end().replace(char::is_control, " ");
        lines.iter().map(printable).collect::<Vec<_>>().join("\n")
    }
}

impl Table {
    fn lines(&self) -> Vec<String> {
        let titles: Vec<_> = self.header.iter().map(|(title, _)| title.clone()).collect();
        let rows = || [&titles].into_iter().chain(&self.rows);
        let width =
            |column| rows().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
        let widths: Vec<usize> = (0..titles.len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(&self.header);
            let pad = |((cell, &width), &(_, right))| {
                if right { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
            };
            cells.map(pad).collect()
        };
        rows().map(line).collect()
    }
}
