//! SVG shapes, and the axes that place them.

use crate::report::{Escaped, numbers::tidy};

pub(super) const WIDTH: f64 = 760.0;

/// Colours that stay apart for the colour-blind (Okabe and Ito's).
pub(super) fn colour(index: usize) -> &'static str {
    const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#999999"];
    COLOURS[index % COLOURS.len()]
}

/// Maps values to places along one direction.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
    pub pixels: [f64; 2],
    fraction: bool,
}

impl Axis {
    /// An axis with round ends that holds all the finite values.
    pub fn over(values: impl IntoIterator<Item = f64>, pixels: [f64; 2], fraction: bool) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) =
            finite.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low < high { (low, high) } else { (low.min(0.0), high.max(0.0) + 1.0) };
        let rough = (high - low) / 6.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0) * power;
        Self {
            low: (low / step + 1e-9).floor() * step,
            high: (high / step - 1e-9).ceil() * step,
            step,
            pixels,
            fraction,
        }
    }

    pub fn place(self, value: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        (0..=((self.high - self.low) / self.step).round() as u32).map(move |index| {
            let value = ((self.low / self.step).round() + f64::from(index)) * self.step;
            let text =
                if self.fraction { format!("{}%", tidy(value * 100.0)) } else { tidy(value).to_string() };
            (self.place(value), text)
        })
    }
}

#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub fn finish(self, height: f64, caption: &str) -> String {
        let (caption, shapes) = (Escaped(caption), self.0);
        format!(
            "<svg viewBox=\"0 0 {WIDTH} {height:.0}\" role=\"img\" aria-label=\"{caption}\">\n{shapes}</svg>"
        )
    }

    pub fn text(&mut self, [x, y]: [f64; 2], anchor: &str, class: &str, text: &str) {
        let (y, text) = (y + 4.0, Escaped(text));
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" class=\"{class}\">{text}</text>\n"
        );
    }

    /// Text that rises to the right from a place.
    pub fn slanted(&mut self, [x, y]: [f64; 2], text: &str) {
        self.0 +=
            &format!("<text transform=\"translate({x:.1} {y:.1}) rotate(-45)\">{}</text>\n", Escaped(text));
    }

    /// `paint` is attributes. `tip` is shown under the pointer.
    pub fn rect(&mut self, [x0, y0]: [f64; 2], [x1, y1]: [f64; 2], paint: &str, tip: &str) {
        let (x, y, width, height) = (x0.min(x1), y0.min(y1), (x1 - x0).abs(), (y1 - y0).abs());
        let title = if tip.is_empty() { String::new() } else { format!("<title>{}</title>", Escaped(tip)) };
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {paint}>{title}</rect>\n"
        );
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = [f64; 2]>, paint: &str) {
        let points: Vec<_> = points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!("<polyline points=\"{}\" {paint}/>\n", points.join(" "));
    }

    pub fn dot(&mut self, [x, y]: [f64; 2], colour: &str) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"/>\n");
    }

    /// Upright rules from `top` to `bottom`, with their values beneath.
    pub fn across(&mut self, axis: Axis, top: f64, bottom: f64) {
        for (x, text) in axis.ticks() {
            self.path([[x, top], [x, bottom]], "class=\"rule\"");
            self.text([x, bottom + 12.0], "middle", "tick", &text);
        }
    }

    /// Both axes of a chart, and the name of the one along the bottom.
    pub fn frame(&mut self, x: Axis, y: Axis, name: &str) {
        self.across(x, y.pixels[1], y.pixels[0]);
        for (level, text) in y.ticks() {
            self.path(x.pixels.map(|end| [end, level]), "class=\"rule\"");
            self.text([x.pixels[0] - 8.0, level], "end", "tick", &text);
        }
        self.text([(x.pixels[0] + x.pixels[1]) / 2.0, y.pixels[0] + 32.0], "middle", "tick", name);
    }

    /// Names with their colours, in rows from `top`. Returns where the rows end.
    pub fn legend<'a>(&mut self, names: impl IntoIterator<Item = &'a str>, top: f64) -> f64 {
        let (mut x, mut y) = (56.0, top);
        for (index, name) in names.into_iter().enumerate() {
            let width = 34.0 + text_width(name);
            if x + width > WIDTH {
                (x, y) = (56.0, y + 18.0);
            }
            self.dot([x, y], colour(index));
            self.text([x + 10.0, y], "start", "", name);
            x += width;
        }
        y + 14.0
    }
}

/// Roughly, and on the wide side.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * 7.0
}
