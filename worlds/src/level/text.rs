//! Levels drawn with characters: plain ASCII grids, and the Moving AI benchmark format.

use std::collections::{HashMap, HashSet};

use super::{Plan, Request};
use crate::tree::Span;

/// Each line without its trailing spaces, and its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(end).map(move |line| (line.as_ptr().addr() - text.as_ptr().addr(), line.trim_end()))
}

/// The characters that the map declares solid or open.
struct Legend {
    solid: HashSet<char>,
    open: HashSet<char>,
}

impl Legend {
    fn new(request: &Request, format: &str) -> Option<Self> {
        request.lacks("layer", format)?;
        request.lacks("level", format)?;
        let characters =
            |key| request.names(key).iter().flat_map(|name| name.0.chars()).filter(|c| *c != ' ').collect();
        Some(Self { solid: characters("solid"), open: characters("open") })
    }

    fn is_solid(&self, c: char) -> Option<bool> {
        if self.open.contains(&c) { Some(false) } else { self.solid.contains(&c).then_some(true) }
    }
}

/// `#` is solid, `.` and space are open, and a letter or digit that stands once is a point.
pub fn ascii(text: &str, is_file: bool, request: &Request) -> Option<Plan> {
    let legend = Legend::new(request, "an ASCII grid")?;
    let span = |at: usize| if is_file { request.file.to(at..at + 1) } else { request.file };
    let rows = lines(text).skip_while(|(_, row)| row.is_empty());
    let width = rows.clone().map(|(_, row)| row.chars().count()).max().unwrap_or(0);
    let mut grid = request.grid(width, rows.clone().count())?;
    let mut marks: HashMap<char, (usize, [f64; 2])> = HashMap::new();
    for (y, (start, row)) in rows.clone().enumerate() {
        for (x, (offset, c)) in row.char_indices().enumerate() {
            match legend.is_solid(c) {
                Some(true) => grid.fill(x, y),
                Some(false) => {}
                None if c == '#' => grid.fill(x, y),
                None if c == '.' || c == ' ' => {}
                None if c.is_alphanumeric()
                    && marks.insert(c, (start + offset, [x as f64 + 0.5, y as f64 + 0.5])).is_none() => {}
                None => return unknown(c, y, span(start + offset), request),
            }
        }
    }
    // Where the floor is dots, a short row is a slip. Where it is spaces, an editor has trimmed it.
    if let Some((start, row)) =
        rows.clone().find(|(_, row)| row.chars().count() < width).filter(|_| text.contains('.'))
    {
        let message = format!("a row has {} cells, and the longest {width}", row.chars().count());
        request.report.warn(span(start), message, "the rest of it is open ground");
    }
    let mut marks: Vec<_> = marks.into_iter().collect();
    marks.sort_by_key(|(_, (offset, _))| *offset);
    Some(Plan {
        pieces: Vec::new(),
        size: [grid.width as f64, grid.height as f64],
        walls: grid.walls([0.0; 2], [1.0; 2]).collect(),
        points: marks.into_iter().map(|(c, (_, at))| (c.to_string(), at)).collect(),
    })
}

fn unknown<T>(c: char, row: usize, span: Span, request: &Request) -> Option<T> {
    let row = row + 1;
    if c == '\t' {
        return request.refuse(
            span,
            format!("row {row} of the grid has a tab"),
            "write one character for each cell",
        );
    }
    let fault = if c.is_alphanumeric() {
        "stands more than once, so it is no point"
    } else {
        "is neither wall nor floor"
    };
    let suggestion = format!("add `solid: \"{c}\"` or `open: \"{c}\"` to the map");
    request.refuse(span, format!("`{c}` in row {row} of the grid {fault}"), suggestion)
}

/// A header of `type`, `height`, `width` and `map`, then the rows. `.`, `G` and `S` are open.
pub fn moving_ai(text: &str, request: &Request) -> Option<Plan> {
    let legend = Legend::new(request, "a Moving AI map")?;
    let span = |start: usize, line: &str| request.file.to(start..start + line.len());
    let mut rows = lines(text).filter(|(_, row)| !row.is_empty());
    let (mut width, mut height) = (0, 0);
    for (start, line) in rows.by_ref() {
        let folded = line.to_lowercase();
        match folded.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", "octile" | "tile"] => {}
            ["type", other] => {
                return request.refuse(
                    span(start, line),
                    format!("maps of type `{other}` are not supported"),
                    "use an octile map",
                );
            }
            [side @ ("width" | "height"), number] if let Ok(number) = number.parse() => {
                *(if side == "width" { &mut width } else { &mut height }) = number;
            }
            _ => {
                let suggestion = "it has the lines `type octile`, `height N`, `width N` and `map`";
                return request.refuse(
                    span(start, line),
                    "this is not a line of a Moving AI header",
                    suggestion,
                );
            }
        }
    }
    let mut grid = request.grid(width, height)?;
    let found = rows.clone().count();
    if found != height {
        return request.refuse(
            request.file,
            format!("the header promises {height} rows, and there are {found}"),
            "the file may be cut short",
        );
    }
    for (y, (start, row)) in rows.enumerate() {
        if row.chars().count() != width {
            let message =
                format!("this row has {} cells, and the header promises {width}", row.chars().count());
            return request.refuse(span(start, row), message, "the file may be damaged");
        }
        let is_solid = |c| legend.is_solid(c).unwrap_or(!matches!(c, '.' | 'G' | 'S'));
        row.chars().enumerate().filter(|(_, c)| is_solid(*c)).for_each(|(x, _)| grid.fill(x, y));
    }
    Some(Plan {
        pieces: Vec::new(),
        size: [width as f64, height as f64],
        walls: grid.walls([0.0; 2], [1.0; 2]).collect(),
        points: Vec::new(),
    })
}
