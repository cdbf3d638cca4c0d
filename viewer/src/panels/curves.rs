//! A response curve with its input on it, and handles to reshape it by.

use egui::{Align2, CursorIcon, Id, Mesh, Pos2, Rect, Sense, Ui, Vec2, emath::RectTransform, pos2, vec2};
use skirmish_trace::{Curve, CurveShape, Measure};

use crate::{
    session::explain,
    theme::{self, fade},
};

const SIZE: Vec2 = vec2(176.0, 66.0);
const SAMPLES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Handle {
    /// The low (0) or high (1) end: a range and an output.
    End(usize),
    /// The midpoint, or a power curve's bend.
    Middle,
    /// A bell's width, or a logistic curve's steepness.
    Shoulder,
    Point(usize),
}

/// Each handle, at its input and score.
fn handles(curve: &Curve) -> Vec<(Handle, Pos2)> {
    let [low, high] = curve.range;
    let on_curve = |input: f32| pos2(input, explain::curve(curve).score(input));
    let halfway = |input: f32| pos2(input, curve.output[0].midpoint(curve.output[1]));
    let inner = match curve.shape {
        CurveShape::Points { ref points } => {
            return points
                .iter()
                .enumerate()
                .map(|(index, point)| (Handle::Point(index), point.into()))
                .collect();
        }
        CurveShape::Linear => vec![],
        CurveShape::Power { .. } => vec![on_curve(low.midpoint(high))],
        CurveShape::Step { midpoint } => vec![halfway(midpoint)],
        CurveShape::Logistic { midpoint, steepness } => {
            vec![halfway(midpoint), on_curve(midpoint + 2.0 * (high - low) / steepness)]
        }
        CurveShape::Bell { midpoint, width } => vec![on_curve(midpoint), on_curve(midpoint + width)],
    };
    let ends = [0, 1].map(|end| (Handle::End(end), pos2(curve.range[end], curve.output[end])));
    ends.into_iter().chain([Handle::Middle, Handle::Shoulder].into_iter().zip(inner)).collect()
}

/// The curve with one handle moved, in round numbers that read well in YAML.
fn dragged(curve: &Curve, handle: Handle, to: Pos2) -> Curve {
    let span = curve.range[1] - curve.range[0];
    let per_unit = 10f32.powf(-(span / 50.0).log10().floor());
    let hundredths = |value: f32| (value * 100.0).round() / 100.0;
    let (round, grain) = (|value: f32| (value * per_unit).round() / per_unit, 1.0 / per_unit);
    let (input, score) = (round(to.x), hundredths(to.y.clamp(0.0, 1.0)));
    let mut new = curve.clone();
    match (handle, &mut new.shape) {
        (Handle::End(end), _) => {
            new.range[end] = if end == 0 {
                input.min(round(curve.range[1] - grain))
            } else {
                input.max(round(curve.range[0] + grain))
            };
            new.output[end] = score;
        }
        (Handle::Point(index), CurveShape::Points { points }) => {
            let fits = |other: Option<&[f32; 2]>, side: f32| {
                other.is_none_or(|other| (input - other[0]) * side > 0.0)
            };
            let in_order = fits(points[..index].last(), 1.0) && fits(points.get(index + 1), -1.0);
            points[index] = [if in_order { input } else { points[index][0] }, score];
            new.range = [points[0][0].min(curve.range[0]), points[points.len() - 1][0].max(curve.range[1])];
        }
        (Handle::Middle, CurveShape::Power { exponent }) if curve.output[0] != curve.output[1] => {
            let height = (score - curve.output[0]) / (curve.output[1] - curve.output[0]);
            *exponent = hundredths(-height.clamp(0.01, 0.95).log2());
        }
        (
            Handle::Middle,
            CurveShape::Step { midpoint }
            | CurveShape::Logistic { midpoint, .. }
            | CurveShape::Bell { midpoint, .. },
        ) => {
            *midpoint = input.max(curve.range[0]).min(curve.range[1]);
        }
        (Handle::Shoulder, CurveShape::Bell { midpoint, width }) => {
            *width = round((input - *midpoint).abs()).max(grain)
        }
        (Handle::Shoulder, CurveShape::Logistic { midpoint, steepness }) => {
            *steepness =
                (2.0 * span / (input - *midpoint).abs().max(grain)).round().max(1.0).copysign(*steepness);
        }
        _ => {}
    }
    new
}

/// Returns the new curve once a handle has been dragged and let go.
pub fn plot(
    ui: &mut Ui,
    id: Id,
    curve: &Curve,
    input: f32,
    measure: Measure,
    editable: bool,
) -> Option<Curve> {
    let (frame, _) = ui.allocate_exact_size(SIZE, Sense::hover());
    let margin = (curve.range[1] - curve.range[0]) * 0.1;
    let domain = Rect::from_min_max(pos2(curve.range[0] - margin, 1.0), pos2(curve.range[1] + margin, 0.0));
    let inside = Rect::from_min_max(frame.min + vec2(0.0, 7.0), frame.max - vec2(0.0, 16.0));
    let to_screen = RectTransform::from_to(domain, inside);
    let (mut shown, mut released, mut held) = (curve.clone(), false, None);
    for (handle, place) in handles(curve).into_iter().filter(|_| editable) {
        let response = ui.interact(
            Rect::from_center_size(to_screen * place, Vec2::splat(13.0)),
            id.with(handle),
            Sense::drag(),
        );
        let moved = response.drag_stopped() || ui.input(|input| input.pointer.is_decidedly_dragging());
        let clicked = ui.input(|input| input.pointer.any_click());
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| moved && !clicked) {
            let to = to_screen.inverse() * pointer;
            (shown, released, held) = (dragged(curve, handle, to), response.drag_stopped(), Some(handle));
        }
        response
            .on_hover_cursor(CursorIcon::Move)
            .on_hover_text("Drag to reshape the curve and see the other future");
    }

    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 4.0, theme::VOID);
    let function = explain::curve(&shown);
    let at = |input: f32| to_screen * pos2(input, function.score(input));
    let line: Vec<Pos2> =
        (0..=SAMPLES).map(|step| at(egui::lerp(domain.x_range(), step as f32 / SAMPLES as f32))).collect();
    let mut fill = Mesh::default();
    for (index, &point) in (0..).step_by(2).zip(&line) {
        fill.colored_vertex(point, fade(theme::ACCENT, 0.16));
        fill.colored_vertex(pos2(point.x, inside.bottom()), fade(theme::ACCENT, 0.05));
        if index > 0 {
            fill.add_triangle(index - 2, index - 1, index);
            fill.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(fill);
    for pair in line.windows(2) {
        painter.line_segment([pair[0], pair[1]], (1.5, theme::ACCENT));
    }
    let mut captions = [
        (frame.left() + 4.0, Align2::LEFT_BOTTOM, shown.range[0]),
        (frame.right() - 4.0, Align2::RIGHT_BOTTOM, shown.range[1]),
    ]
    .to_vec();
    for (handle, place) in handles(&shown).into_iter().filter(|_| editable) {
        painter.circle(to_screen * place, 3.0, theme::VOID, (1.2, theme::ACCENT));
        captions.extend((held == Some(handle)).then_some((frame.center().x, Align2::CENTER_BOTTOM, place.x)));
    }
    for (x, anchor, value) in captions {
        painter.text(
            pos2(x, frame.bottom() - 1.0),
            anchor,
            measure.show(value),
            theme::plain(10.0),
            theme::MUTED,
        );
    }
    let point = at(input.max(domain.min.x + margin * 0.3).min(domain.max.x - margin * 0.3));
    painter.vline(point.x, point.y..=inside.bottom(), (1.0, fade(theme::WHITE, 0.5)));
    painter.circle_filled(point, 3.5, theme::WHITE);
    (released && shown != *curve).then_some(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_handle_ends_under_the_pointer() {
        let shapes = [
            (CurveShape::Linear, Handle::End(1), pos2(8.0, 0.7)),
            (CurveShape::Power { exponent: 2.0 }, Handle::Middle, pos2(5.0, 0.7)),
            (CurveShape::Step { midpoint: 5.0 }, Handle::Middle, pos2(3.0, 0.5)),
            (CurveShape::Logistic { midpoint: 5.0, steepness: 10.0 }, Handle::Shoulder, pos2(6.0, 0.88)),
            (CurveShape::Bell { midpoint: 5.0, width: 1.0 }, Handle::Shoulder, pos2(7.5, 0.61)),
            (
                CurveShape::Points { points: vec![[0.0, 0.0], [4.0, 1.0], [10.0, 0.0]] },
                Handle::Point(1),
                pos2(6.5, 0.4),
            ),
        ];
        for (shape, handle, to) in shapes {
            let curve = dragged(&Curve { shape, range: [0.0, 10.0], output: [0.0, 1.0] }, handle, to);
            let (_, place) = handles(&curve).into_iter().find(|found| found.0 == handle).unwrap();
            assert!(place.distance(to) < 0.01, "{curve:?} has it at {place}");
        }
    }

    #[test]
    fn ends_and_points_cannot_cross() {
        let line = Curve { shape: CurveShape::Linear, range: [0.0, 10.0], output: [0.0, 1.0] };
        assert_eq!(dragged(&line, Handle::End(0), pos2(50.0, 0.0)).range, [9.9, 10.0]);
        let points = Curve { shape: CurveShape::Points { points: vec![[0.0, 0.0], [10.0, 1.0]] }, ..line };
        assert_eq!(dragged(&points, Handle::Point(0), pos2(50.0, -3.0)), points);
    }
}
