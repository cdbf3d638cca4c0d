//! Small pieces that several panels use.

use egui::{
    Align, Align2, Area, Color32, Context, FontId, Frame, Label, Layout, Margin, Order, Pos2, Rect, Response,
    RichText, Sense, Ui, WidgetText, text::LayoutJob, text::TextWrapping, vec2,
};

use crate::theme::{self, fade};

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(theme::bold(10.5))
            .color(theme::MUTED)
            .extra_letter_spacing(0.7),
    );
}

/// The figure at the top of a plot's scale, on a patch so that no line runs through it.
pub fn scale_top(painter: &egui::Painter, corner: Pos2, anchor: Align2, figure: String) {
    let galley = painter.layout_no_wrap(figure, theme::plain(10.0), theme::MUTED);
    let place = anchor.anchor_size(corner, galley.size());
    painter.rect_filled(place.expand(1.0), 2.0, fade(theme::VOID, 0.9));
    painter.galley(place.min, galley, theme::MUTED);
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(theme::CARD).corner_radius(6).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

/// A card over the arena, against one of its edges.
pub fn floating(ctx: &Context, id: &str, anchor: Align2, arena: Rect, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(id.to_owned().into()).order(Order::Middle).fade_in(false).pivot(anchor);
    area.fixed_pos(anchor.pos_in_rect(&arena.shrink(10.0))).show(ctx, |ui| {
        let frame = Frame::new().fill(fade(theme::CARD, 0.96)).stroke((1.0, theme::LINE)).corner_radius(7);
        frame.inner_margin(Margin::symmetric(11, 7)).show(ui, |ui| {
            ui.set_max_width((arena.width() - 60.0).max(100.0));
            contents(ui);
        });
    });
}

/// One line with something at each end. The left is cut short if the two would meet.
pub fn spread(ui: &mut Ui, left: impl Into<WidgetText>, right: impl FnOnce(&mut Ui)) -> Response {
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(left).truncate()))
                .inner
        })
    });
    row.inner.inner
}

/// A button that stays lit while something is on. Returns whether it was clicked.
pub fn toggle(ui: &mut Ui, on: bool, label: &str, tip: &str) -> bool {
    ui.add(egui::Button::new(label).selected(on)).on_hover_text(tip).clicked()
}

/// Whether the thing that a click opens and closes is open.
pub fn opens(ui: &Ui, id: egui::Id, handle: &Response) -> bool {
    if handle.hovered() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    let clicked = handle.clicked();
    ui.data_mut(|data| {
        let open = data.get_temp_mut_or_default::<bool>(id);
        *open ^= clicked;
        *open
    })
}

pub fn chip(ui: &mut Ui, text: String, color: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(text, theme::plain(11.5), color);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(12.0, 4.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, fade(color, 0.13));
    ui.painter().galley(rect.min + vec2(6.0, 2.0), galley, color);
    response
}

/// The left part of a bar.
pub fn share_of(bar: Rect, share: f32) -> Rect {
    bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0))
}

pub fn bar(painter: &egui::Painter, place: Rect, share: f32, color: Color32) {
    painter.rect_filled(place, 2.0, theme::RAISED);
    painter.rect_filled(share_of(place, share), 2.0, color);
}

/// A bar with its name and figure written on it.
pub fn meter(ui: &mut Ui, width: f32, name: &str, figure: String, share: f32, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 18.0), Sense::hover());
    ui.painter().rect_filled(rect, 3.0, theme::CARD);
    ui.painter().rect_filled(share_of(rect, share), 3.0, fade(color, 0.38));
    let figure = ui.painter().text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        figure,
        theme::plain(11.5),
        theme::TEXT,
    );
    line(
        ui,
        rect.left_center() + vec2(6.0, 0.0),
        figure.left() - 3.0,
        name.to_owned(),
        theme::plain(11.5),
        theme::TEXT,
    );
    response
}

/// Paints one line of text from `left`, cut short at `right`. Returns where it ends.
pub fn line(ui: &Ui, left: Pos2, right: f32, text: String, font: FontId, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = TextWrapping::truncate_at_width((right - left.x).max(0.0).round());
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    let end = left.x + galley.size().x;
    ui.painter().galley(left - vec2(0.0, galley.size().y / 2.0), galley, color);
    end
}

/// A full-width row that can be clicked, with its background painted.
pub fn row(ui: &mut Ui, height: f32, selected: bool) -> Response {
    let response = ui.allocate_response(vec2(ui.available_width(), height), Sense::click());
    if selected || response.hovered() {
        ui.painter().rect_filled(response.rect, 3.0, if selected { theme::RAISED } else { theme::CARD });
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
