//! The transport, and the ruler over the lanes and the plots.

use egui::{Align2, Button, ComboBox, Rangef, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};
use skirmish_trace::Tick;

use super::{
    axis::{Axis, NAME_WIDTH},
    breaks,
    lanes::Lanes,
    plots,
};
use crate::{
    frame_view::FrameView,
    session::Session,
    state::{SPEEDS, State},
    theme::{self, fade},
    widgets,
};

#[derive(Default)]
pub struct Timeline {
    lanes: Lanes,
    /// The ticks on screen, if the user has zoomed in.
    window: Option<Rangef>,
}

/// Points for the transport, the ruler and a few lanes.
const LEAST_HEIGHT: f32 = 110.0;

impl Timeline {
    /// With fewer points across than this, its controls have two rows.
    pub const ONE_ROW: f32 = 530.0;

    pub fn least_height(state: &State) -> f32 {
        LEAST_HEIGHT + plots::HEIGHT * (state.plots.len() + usize::from(!state.plots.is_empty())) as f32
    }

    pub fn forget(&mut self) {
        self.lanes = Lanes::default();
    }

    pub fn show(&mut self, ui: &mut Ui, view: &FrameView, session: &Session, state: &mut State) {
        let is_narrow = ui.available_width() < Self::ONE_ROW;
        ui.horizontal(|ui| {
            transport(ui, view, state);
            if session.is_being_written() {
                let live = ui.selectable_label(state.is_with_the_game(view.recording), "Live");
                if live.on_hover_text("Keep up with the game").clicked() {
                    state.join_the_game(view.recording);
                }
            }
            if !is_narrow {
                watches(ui, view, state);
            }
        });
        if is_narrow {
            ui.horizontal(|ui| watches(ui, view, state));
        }
        let area = ui.available_rect_before_wrap();
        let track = area.with_min_x(area.left() + NAME_WIDTH).with_max_x(area.right() - 10.0);
        if !track.is_positive() {
            return;
        }
        let axis = self.axis(ui, track, view, session.is_complete(), state);
        let ruler = ui.allocate_response(vec2(area.width(), 17.0), Sense::click_and_drag());
        axis.scrub(&ruler, state);
        draw_ruler(ui, ruler.rect.intersect(track), axis, view);
        ruler.on_hover_text("Drag to scrub. Shift-drag marks a range for a GIF. Ctrl+wheel zooms.");
        let rest = ui.available_rect_before_wrap();
        let plotted = (plots::HEIGHT * state.plots.len() as f32).min(rest.height() - 20.0).max(0.0);
        let (above, below) = rest.split_top_bottom_at_y(rest.bottom() - plotted);
        ui.scope_builder(UiBuilder::new().max_rect(above), |ui| {
            ui.shrink_clip_rect(above);
            self.lanes.show(ui, axis, view, state);
        });
        plots::show(ui, below, axis, view, session, state);

        let painter = ui.painter_at(track.expand2(vec2(6.0, 0.0)));
        if let Some([from, to]) = state.range {
            painter.rect_filled(
                Rect::from_x_y_ranges(axis.x(from)..=axis.x(to), track.y_range()),
                0.0,
                fade(theme::ACCENT, 0.16),
            );
        }
        let pin = |tick: Tick, color| {
            let top = pos2(axis.x(tick), track.top());
            painter.vline(top.x, track.y_range(), (1.5, color));
            painter.add(egui::Shape::convex_polygon(
                vec![top + vec2(-5.0, 0.0), top + vec2(5.0, 0.0), top + vec2(0.0, 7.0)],
                color,
                egui::Stroke::NONE,
            ));
        };
        for edit in view.recording.edits() {
            painter.vline(axis.x(edit.tick), track.y_range(), (1.0, theme::GOLD));
        }
        if let Some(difference) = session.live().and_then(|live| live.difference()) {
            pin(difference.tick, theme::GHOST);
        }
        pin(view.tick, theme::WHITE);
    }

    fn axis(&mut self, ui: &Ui, track: Rect, view: &FrameView, complete: bool, state: &State) -> Axis {
        // While a battle grows, the axis grows in steps, so that the lanes hold still.
        let (last, step) = (view.recording.last_tick(), view.ticks(15.0).max(1));
        let end = if complete {
            last
        } else {
            (last + step / 5).next_multiple_of(step).min(view.header.time_limit).max(last)
        };
        let end = end.max(1) as f32;
        let mut ticks = self.window.unwrap_or(Rangef::new(0.0, end));
        let mut shift = 0.0;
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(track)) {
            let (zoom, slide) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.x));
            let (anchor, zoom) =
                (egui::remap(pointer.x, track.x_range(), ticks), zoom.min((ticks.span() / 20.0).max(1.0)));
            ticks = Rangef::new(anchor + (ticks.min - anchor) / zoom, anchor + (ticks.max - anchor) / zoom);
            shift = -slide * ticks.span() / track.width();
        }
        if state.playing && !ticks.contains(view.tick as f32) {
            shift = view.tick as f32 - ticks.min;
        }
        let span = ticks.span().min(end);
        let start = (ticks.min + shift).clamp(0.0, end - span);
        self.window = (span < end - 0.5).then(|| Rangef::new(start, start + span));
        Axis { ticks: Rangef::new(start, start + span), points: track.x_range() }
    }
}

fn draw_ruler(ui: &Ui, rect: Rect, axis: Axis, view: &FrameView) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, theme::CARD);
    let rate = view.header.tick_rate.max(1) as f32;
    let steps = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 900.0, 3600.0, 14_400.0];
    let Some(step) = steps.into_iter().find(|step| step * rate / axis.ticks.span() * rect.width() > 52.0)
    else {
        return;
    };
    for mark in (axis.ticks.min / rate / step) as u32..=(axis.ticks.max / rate / step) as u32 {
        let seconds = mark as f32 * step;
        let x = axis.x((seconds * rate).round() as Tick);
        painter.vline(x, rect.y_range(), (1.0, theme::LINE));
        if x + 30.0 > rect.right() {
            break;
        }
        let text = format!("{} s", crate::frame_view::tenths(seconds));
        painter.text(
            pos2(x + 4.0, rect.center().y),
            Align2::LEFT_CENTER,
            text,
            theme::plain(10.5),
            theme::MUTED,
        );
    }
}

fn transport(ui: &mut Ui, view: &FrameView, state: &mut State) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut press = |symbol: &str, tip: &str, width: f32| {
        ui.add_sized([width, 22.0], Button::new(symbol)).on_hover_text(tip).clicked()
    };
    if press("⏮", "To the start (Home)", 26.0) {
        state.seek(0);
    }
    if press("−1", "One tick back (←)", 26.0) {
        state.seek(view.tick.saturating_sub(1));
    }
    if press(if state.playing { "Pause" } else { "Play" }, "Space", 56.0) {
        state.toggle_play(view.recording);
    }
    if press("+1", "One tick on (→)", 26.0) {
        state.seek(view.tick + 1);
    }
    if press("⏭", "To the end (End)", 26.0) {
        state.seek_end(view.recording);
    }
    let speeds = ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{}×", state.speed));
    let speeds = speeds.show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut state.speed, speed, format!("{speed}×"));
        }
    });
    speeds.response.on_hover_text("Speed (↑ ↓)");
    ui.add_space(6.0);
}

/// The clock, and the menus of plots and breakpoints.
fn watches(ui: &mut Ui, view: &FrameView, state: &mut State) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.label(theme::strong(view.clock(view.tick)));
    widgets::spread(ui, theme::muted(format!("  tick {}", view.tick)), |ui| {
        let label = match state.breakpoints.len() {
            0 => RichText::new("Breakpoints"),
            count => RichText::new(format!("Breakpoints: {count}")).color(theme::BAD),
        };
        ui.menu_button(label, |ui| breaks::menu(ui, view, state))
            .response
            .on_hover_text("Pause when something happens");
        let plot = ui.menu_button("Plot", |ui| {
            match state.selected.and_then(|unit| view.recording.unit_index(unit)) {
                Some(unit) => breaks::plottable(ui, view.header, unit, state),
                None => drop(ui.label("Select a unit first.")),
            }
        });
        plot.response.on_hover_text("An input, a score or a resource of the selected unit, over time");
    });
}
