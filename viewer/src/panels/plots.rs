//! Inputs, scores and resources over time, on the timeline's axis.

use egui::{Align2, Color32, Pos2, Rangef, Rect, Sense, Shape, Ui, UiBuilder, pos2, vec2};
use skirmish_trace::{Measure, Tick};

use super::{axis::Axis, breaks};
use crate::{
    breakpoints::Trigger,
    frame_view::FrameView,
    gauges::{Gauge, Sample},
    session::Session,
    state::State,
    theme::{self, fade},
    widgets,
};

pub const HEIGHT: f32 = 46.0;
/// An input reads this for "none" or "never". It is drawn at the top, and left out of the scale.
const FAR: f32 = 1000.0;

fn value_at(samples: &[Sample], tick: Tick) -> Option<f32> {
    samples[..samples.partition_point(|sample| sample.0 <= tick)].last()?.1
}

/// One above the other, filling `area`.
pub fn show(ui: &mut Ui, area: Rect, axis: Axis, view: &FrameView, session: &Session, state: &mut State) {
    let height = area.height() / state.plots.len().max(1) as f32;
    for (index, gauge) in state.plots.clone().into_iter().enumerate() {
        let top = area.top() + height * index as f32;
        let row = Rect::from_x_y_ranges(area.x_range(), top + 3.0..=top + height);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(("plot", index)).max_rect(row));
        let (samples, until) = session.history(gauge);
        let track = Rect::from_x_y_ranges(axis.points, row.y_range());
        let levels =
            state.breakpoints.iter().filter(|it| it.gauge() == Some(gauge)).filter_map(|it| {
                match it.trigger {
                    Trigger::Crosses { level, .. } => Some(level),
                    _ => None,
                }
            });
        let plot = Plot { gauge, samples, until, axis, color: theme::series_color(index + 1) };
        plot.draw(ui, track, &levels.collect::<Vec<_>>());
        plot.caption(ui, row.with_max_x(track.left()), track, view, state);
    }
}

struct Plot<'a> {
    gauge: Gauge,
    samples: &'a [Sample],
    until: Tick,
    axis: Axis,
    color: Color32,
}

impl Plot<'_> {
    fn show_value(&self, tick: Tick) -> String {
        value_at(self.samples, tick)
            .map_or("none".to_owned(), |value| self.gauge.quantity.measure().show(value))
    }

    fn draw(&self, ui: &Ui, track: Rect, levels: &[f32]) {
        let (painter, measure, axis) = (ui.painter_at(track), self.gauge.quantity.measure(), self.axis);
        painter.rect_filled(track, 3.0, theme::VOID);
        let values =
            self.samples.iter().filter_map(|it| it.1).filter(|&it| it != FAR).chain(levels.iter().copied());
        let most = if matches!(measure, Measure::Share | Measure::Flag) { 1.0 } else { 0.01 };
        let range = values
            .fold(Rangef::new(0.0, most), |range, it| Rangef::new(range.min.min(it), range.max.max(it)));
        let y = |value: f32| {
            egui::remap_clamp(value, range, Rangef::new(track.bottom() - 3.0, track.top() + 5.0))
        };
        let ends = self.samples.iter().skip(1).map(|next| next.0).chain([self.until]);
        // However many samples fall on one point of the screen, it gets one upright stroke and one level one.
        let mut pen: Option<(Pos2, Rangef)> = None;
        for (&(tick, value), end) in self.samples.iter().zip(ends) {
            let (left, right) = (axis.x(tick), axis.x(end));
            let Some(y) = value.map(y).filter(|_| right >= track.left() && left <= track.right()) else {
                pen = None;
                continue;
            };
            let (from, span) = pen.unwrap_or((pos2(left, y), Rangef::point(y)));
            let span = Rangef::new(span.min.min(y), span.max.max(y));
            pen = Some((from, span));
            if right - from.x >= 1.0 {
                let under = Rect::from_x_y_ranges(from.x..=right, y..=track.bottom());
                let mut fill = egui::Mesh::default();
                fill.add_colored_rect(under, fade(self.color, 0.14));
                painter.add(fill);
                painter.vline(from.x, span.expand(0.6), (1.3, self.color));
                painter.hline(from.x..=right, y, (1.3, self.color));
                pen = Some((pos2(right, y), Rangef::point(y)));
            }
        }
        for &level in levels {
            let ends = [track.left(), track.right()].map(|x| pos2(x, y(level)));
            painter.extend(Shape::dashed_line(&ends, (1.0, theme::BAD), 4.0, 3.0));
        }
        let corner = track.right_top() + vec2(-4.0, 2.0);
        widgets::scale_top(&painter, corner, Align2::RIGHT_TOP, measure.show(range.max));
    }

    /// Its name and present value, and what the pointer can do with it.
    fn caption(&self, ui: &mut Ui, margin: Rect, track: Rect, view: &FrameView, state: &mut State) {
        let Gauge { unit, quantity } = self.gauge;
        let title = format!("{unit}: {quantity}");
        let title = ui.painter().layout_no_wrap(title, theme::plain(10.5), theme::TEXT);
        let (place, painter) =
            (Rect::from_min_size(track.min + vec2(4.0, 1.0), title.size()), ui.painter_at(track));
        painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 3.0, fade(theme::VOID, 0.85));
        painter.galley(place.min, title, theme::TEXT);
        let (left, right) = (margin.left_top() + vec2(4.0, 9.0), margin.right() - 4.0);
        widgets::line(ui, left, right, self.show_value(view.tick), theme::bold(12.5), self.color);
        let response = ui.interact(track, ui.id().with("track"), Sense::click_and_drag());
        self.axis.scrub(&response, state);
        if let Some(tick) = response.hover_pos().map(|pointer| self.axis.tick(pointer.x)) {
            response.on_hover_text_at_pointer(format!("{}  {}", view.clock(tick), self.show_value(tick)));
        }
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(margin.with_min_y(margin.top() + 20.0)));
        ui.spacing_mut().interact_size.y = 16.0;
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) = (vec2(4.0, 1.0), 3.0);
        ui.horizontal(|ui| {
            let now = value_at(self.samples, view.tick).unwrap_or(0.0);
            ui.menu_button(theme::small("Break").size(10.5), |ui| {
                breaks::crossing(ui, self.gauge, now, state)
            });
            if ui.button(theme::small("Hide").size(10.5)).clicked() {
                state.toggle_plot(self.gauge);
            }
        });
    }
}
