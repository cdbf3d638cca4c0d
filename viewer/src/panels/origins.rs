//! What an input was made from, down to the units behind it.

use egui::{Label, Ui, vec2};
use skirmish_trace::{Decision, InputInfo, Name};

use super::breaks;
use crate::{
    frame_view::{FrameView, words},
    gauges::{Gauge, Quantity},
    session::{Origin, Session},
    state::State,
    theme, widgets,
};

pub fn definition(ui: &mut Ui, info: InputInfo) {
    explain(ui, &format!("{}: {}", info.name, info.doc));
}

fn explain(ui: &mut Ui, text: &str) {
    ui.add(Label::new(theme::small(words(text).replace('`', ""))).wrap());
}

pub fn show(
    ui: &mut Ui,
    (view, session): (&FrameView, &Session),
    think: &Decision,
    (info, target, value): (InputInfo, Option<Name>, f32),
    state: &mut State,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    definition(ui, info);
    let found = session.origins(think);
    let origin =
        found.iter().flat_map(|it| &it.origins).find(|it| (it.info.name, it.unit) == (info.name, target));
    match origin {
        Some(origin) => parts(ui, view, origin, state),
        None if found.is_some() => drop(ui.label(theme::small("This think did not read it."))),
        None => drop(ui.label(theme::small(
            "To see what it was made from, open the world: this trace can't be run again.",
        ))),
    }
    let gauge = Gauge {
        unit: think.unit,
        quantity: Quantity::Input { name: info.name, target, measure: info.measure },
    };
    ui.horizontal(|ui| {
        if widgets::toggle(ui, state.plots.contains(&gauge), "Plot it", "Over time, under the timeline") {
            state.toggle_plot(gauge);
        }
        ui.menu_button("Break on it…", |ui| breaks::crossing(ui, gauge, value, state));
    });
}

fn parts(ui: &mut Ui, view: &FrameView, origin: &Origin, state: &mut State) {
    match origin.parts.as_deref() {
        None => explain(ui, "It is read directly, and made from nothing else."),
        Some([]) => explain(ui, "Nothing counts toward it just now."),
        Some(_) => {}
    }
    for (index, part) in origin.parts.iter().flatten().enumerate() {
        let (row, is_input) = (widgets::row(ui, 18.0, false), !part.info.doc.is_empty());
        let (painter, font) = (ui.painter(), theme::plain(12.0));
        let (anchor, figure) = (egui::Align2::RIGHT_CENTER, part.info.measure.show(part.value));
        let right =
            painter.text(row.rect.right_center(), anchor, figure, font.clone(), theme::WHITE).left() - 4.0;
        let mut left = row.rect.left_center() + vec2(2.0, 0.0);
        if let Some(unit) = part.unit.filter(|_| !is_input) {
            left.x =
                widgets::line(ui, left, right, unit.to_string(), font.clone(), view.color_of(unit)) + 5.0;
            if row.clicked() {
                state.select(unit);
            }
        }
        widgets::line(
            ui,
            left,
            right,
            words(&part.info.name),
            font,
            if is_input { theme::ACCENT } else { theme::MUTED },
        );
        let id = ui.id().with((origin.info.name, index));
        if is_input && widgets::opens(ui, id, &row) {
            ui.indent(id, |ui| {
                explain(ui, &part.info.doc);
                parts(ui, view, part, state);
            });
        }
    }
}
