//! The lines of a worked sum, for hits and shots.

use egui::{Color32, Label, RichText, Ui, vec2};
use skirmish_trace::{Layer, Measure};

use crate::{frame_view::tenths, theme};

/// One line of a sum: what it is, why, what it does and the result so far.
pub fn stage(ui: &mut Ui, name: &str, reason: String, step: String, total: String, color: Color32) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal_top(|ui| {
        // A line with no figures has their room for its words.
        let has_figures = !(step.is_empty() && total.is_empty());
        let figures = [(42.0, RichText::new(step).color(color)), (36.0, theme::strong(total))];
        let (figures, gap) =
            (if has_figures { figures.into() } else { Vec::new() }, ui.spacing().item_spacing.x);
        let taken: f32 = figures.iter().map(|figure| figure.0 + gap).sum();
        let reason_width = ui.available_width() - 72.0 - gap - taken;
        let cells = [(72.0, theme::muted(name)), (reason_width, RichText::new(reason).color(color))];
        for (column, (width, text)) in cells.into_iter().chain(figures).enumerate() {
            let align = if column < 2 { egui::Align::Min } else { egui::Align::Max };
            ui.allocate_ui_with_layout(vec2(width, 14.0), egui::Layout::top_down(align), |ui| {
                ui.set_width(width.max(0.0));
                ui.add(Label::new(text.size(12.0)).wrap());
            });
        }
    });
}

pub fn times(factor: f32) -> String {
    format!("×{}", Measure::Number.show(factor))
}

pub fn layer(layer: Layer) -> String {
    let against = layer.protection.map_or("solid".to_owned(), tenths);
    format!("{}, penetration {} against {against}", layer.outcome, tenths(layer.penetration))
}
