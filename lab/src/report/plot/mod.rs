//! The plots of an HTML report.

mod canvas;
mod heat;

use self::canvas::{Axis, Canvas, WIDTH, colour, text_width};
pub(crate) use self::heat::Heat;
use super::numbers::{number, percent, plural};
use crate::stats::Estimate;

/// A named curve through estimates.
pub(crate) type Line = (String, Vec<(f64, Estimate)>);

/// `fraction` says that values are shown as percentages, and `mark` is a value to draw a dashed line at.
#[derive(Clone, Debug)]
pub(crate) enum Plot {
    Intervals {
        rows: Vec<(String, Estimate)>,
        fraction: bool,
        mark: Option<f64>,
    },
    /// For each ending, how many battles lasted how many seconds; and the seconds in the widest bin.
    Durations(Vec<(String, Vec<(f64, u64)>)>, f64),
    Curves {
        along: String,
        lines: Vec<Line>,
        fraction: bool,
        mark: Option<f64>,
    },
    Grid {
        rows: Vec<String>,
        columns: Vec<String>,
        cells: Vec<Vec<Option<f64>>>,
        fraction: bool,
    },
    Heat(Box<Heat>),
}

const CHART_BOTTOM: f64 = 250.0;
const CHART_SIDES: [f64; 2] = [56.0, WIDTH - 24.0];

impl Plot {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Intervals { rows, .. } => rows.is_empty(),
            Self::Durations(endings, _) => endings.is_empty(),
            Self::Curves { lines, .. } => lines.iter().all(|line| line.1.is_empty()),
            Self::Grid { cells, .. } => cells.is_empty(),
            Self::Heat(heat) => heat.is_empty(),
        }
    }

    pub fn svg(&self, caption: &str) -> String {
        let mut canvas = Canvas::default();
        let height = match self {
            Self::Intervals { rows, fraction, mark } => intervals(&mut canvas, rows, *fraction, *mark),
            Self::Durations(endings, grain) => durations(&mut canvas, endings, *grain),
            Self::Curves { along, lines, fraction, mark } => {
                curves(&mut canvas, along, lines, *fraction, *mark)
            }
            Self::Grid { rows, columns, cells, fraction } => {
                grid(&mut canvas, rows, columns, cells, *fraction)
            }
            Self::Heat(heat) => heat.draw(&mut canvas),
        };
        canvas.finish(height, caption)
    }
}

fn widest<'a>(names: impl IntoIterator<Item = &'a String>) -> f64 {
    names.into_iter().map(|name| text_width(name)).fold(0.0, f64::max).min(WIDTH / 2.0)
}

fn intervals(canvas: &mut Canvas, rows: &[(String, Estimate)], fraction: bool, mark: Option<f64>) -> f64 {
    let (left, bottom) = (widest(rows.iter().map(|row| &row.0)) + 20.0, 12.0 + 24.0 * rows.len() as f64);
    let ends = rows.iter().flat_map(|(_, estimate)| [estimate.low, estimate.value, estimate.high]);
    let axis = Axis::over(ends.chain([mark.unwrap_or(0.0)]), [left, CHART_SIDES[1]], fraction);
    canvas.across(axis, 8.0, bottom);
    if let Some(mark) = mark {
        canvas.path([8.0, bottom].map(|y| [axis.place(mark), y]), "class=\"mark\"");
    }
    for (index, (name, estimate)) in rows.iter().enumerate() {
        let y = 22.0 + 24.0 * index as f64;
        let colour = colour(if mark.is_some_and(|mark| estimate.holds(mark)) { 6 } else { 0 });
        canvas.text([left - 12.0, y], "end", "", name);
        let ends = [estimate.low, estimate.high].map(|end| [axis.place(end), y]);
        canvas.path(ends, &format!("stroke=\"{colour}\" stroke-width=\"3\""));
        canvas.dot([axis.place(estimate.value), y], colour);
    }
    bottom + 24.0
}

fn durations(canvas: &mut Canvas, endings: &[(String, Vec<(f64, u64)>)], grain: f64) -> f64 {
    const BARS: usize = 48;
    let lengths = || endings.iter().flat_map(|ending| &ending.1).map(|bin| bin.0);
    let (shortest, longest) = (lengths().fold(f64::MAX, f64::min), lengths().fold(0.0, f64::max));
    // Bars are a whole number of bins wide, or their heights would ripple with the number that each holds.
    let width = (((longest - shortest) / BARS as f64 / grain).floor() + 1.0) * grain;
    let start = (shortest / grain).floor() * grain - 1e-6;
    let mut totals = [0; BARS + 1];
    let mut bars = Vec::new();
    for (ending, (name, bins)) in endings.iter().enumerate() {
        let below = totals;
        bins.iter().for_each(|(seconds, battles)| {
            totals[(((seconds - start) / width) as usize).min(BARS)] += battles
        });
        bars.extend(
            (0..=BARS)
                .filter(|&bar| totals[bar] > below[bar])
                .map(|bar| (ending, name, bar, below[bar], totals[bar])),
        );
    }
    let x = Axis::over([0.0, longest + width], CHART_SIDES, false);
    let y =
        Axis::over(totals.iter().map(|&total| total as f64).chain([0.0, 5.0]), [CHART_BOTTOM, 10.0], false);
    canvas.frame(x, y, "seconds");
    for (ending, name, bar, from, to) in bars {
        let left = start + bar as f64 * width;
        let tip = format!("{name}: {} from {} s", plural((to - from) as usize, "battle"), number(left));
        let right = x.place(left + width).max(x.place(left) + 1.0);
        canvas.rect(
            [x.place(left), y.place(from as f64)],
            [right, y.place(to as f64)],
            &format!("fill=\"{}\"", colour(ending)),
            &tip,
        );
    }
    canvas.legend(endings.iter().map(|ending| &*ending.0), CHART_BOTTOM + 52.0)
}

fn curves(canvas: &mut Canvas, along: &str, lines: &[Line], fraction: bool, mark: Option<f64>) -> f64 {
    let points = || lines.iter().flat_map(|line| &line.1);
    let x = Axis::over(points().map(|point| point.0), CHART_SIDES, false);
    let heights = points().flat_map(|(_, estimate)| [estimate.low, estimate.value, estimate.high]);
    let y = Axis::over(heights.chain(mark), [CHART_BOTTOM, 10.0], fraction);
    canvas.frame(x, y, along);
    if let Some(mark) = mark {
        canvas.path(x.pixels.map(|end| [end, y.place(mark)]), "class=\"mark\"");
    }
    for (index, (_, points)) in lines.iter().enumerate() {
        let trace = |height: fn(&Estimate) -> f64| {
            points.iter().map(move |(at, estimate)| [x.place(*at), y.place(height(estimate))])
        };
        let colour = colour(index);
        canvas.path(
            trace(|it| it.low).chain(trace(|it| it.high).rev()),
            &format!("fill=\"{colour}\" opacity=\".18\""),
        );
        canvas.path(trace(|it| it.value), &format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\""));
        trace(|it| it.value).for_each(|at| canvas.dot(at, colour));
    }
    canvas.legend(lines.iter().map(|line| &*line.0), CHART_BOTTOM + 52.0)
}

fn grid(
    canvas: &mut Canvas,
    rows: &[String],
    columns: &[String],
    cells: &[Vec<Option<f64>>],
    fraction: bool,
) -> f64 {
    let (left, slant) = (widest(rows) + 16.0, widest(columns) * 0.72);
    let (width, top, height) =
        (((WIDTH - left - slant) / columns.len() as f64).min(72.0), slant + 20.0, 28.0);
    let values = || cells.iter().flatten().flatten().copied();
    let (low, high) = if fraction {
        (0.0, 1.0)
    } else {
        (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max))
    };
    for (column, name) in columns.iter().enumerate() {
        canvas.slanted([left + (column as f64 + 0.5) * width, top - 6.0], name);
    }
    for (row, (name, cells)) in rows.iter().zip(cells).enumerate() {
        let y = top + row as f64 * height;
        canvas.text([left - 8.0, y + height / 2.0], "end", "", name);
        for (column, value) in cells.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?)))
        {
            let x = left + column as f64 * width;
            let lean = if high > low { (value - low) / (high - low) * 2.0 - 1.0 } else { 0.0 };
            let paint = format!(
                "fill=\"hsl({} 75% {:.0}%)\"",
                if lean < 0.0 { 24 } else { 205 },
                95.0 - 35.0 * lean.abs()
            );
            let text = if fraction { percent(value) } else { number(value) };
            let tip = format!("{name}, {}: {text}", columns[column]);
            canvas.rect([x, y], [x + width - 2.0, y + height - 2.0], &paint, &tip);
            if width >= text_width(&text) {
                canvas.text([x + width / 2.0 - 1.0, y + height / 2.0 - 1.0], "middle", "cell", &text);
            }
        }
    }
    top + rows.len() as f64 * height + 4.0
}
