//! Rows of text under a header.

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub title: String,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    /// Set to the right.
    Numbers,
    /// To paste into a shell.
    Commands,
}

impl Table {
    /// A `>` before a title marks a column of numbers, and a `$` one of commands.
    pub fn new<S: AsRef<str>>(header: impl IntoIterator<Item = S>) -> Self {
        let column = |title: S| {
            let title = title.as_ref();
            let marks = [('>', Content::Numbers), ('$', Content::Commands)];
            let marked =
                marks.into_iter().find_map(|(mark, content)| Some((title.strip_prefix(mark)?, content)));
            let (title, content) = marked.unwrap_or((title, Content::Text));
            Column { title: title.to_owned(), content }
        };
        Self { columns: header.into_iter().map(column).collect(), rows: Vec::new() }
    }

    /// With a column of names, and then a column of numbers for each of `columns`.
    pub fn grid<S: AsRef<str>>(corner: &str, columns: impl IntoIterator<Item = S>) -> Self {
        let names = Column { title: corner.to_owned(), content: Content::Text };
        let numbers = |title: S| Column { title: title.as_ref().to_owned(), content: Content::Numbers };
        Self {
            columns: [names].into_iter().chain(columns.into_iter().map(numbers)).collect(),
            rows: Vec::new(),
        }
    }

    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.rows == other.rows
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}
