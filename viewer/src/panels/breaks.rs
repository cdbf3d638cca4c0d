//! Setting breakpoints.

use egui::{DragValue, ScrollArea, Ui};
use skirmish_trace::{Header, Measure, Name};

use crate::{
    breakpoints::{Breakpoint, Trigger},
    frame_view::FrameView,
    gauges::{Gauge, Quantity},
    state::State,
    theme,
};

fn toggle(ui: &mut Ui, point: Breakpoint, state: &mut State) {
    let mut on = state.breakpoints.contains(&point);
    if ui.checkbox(&mut on, point.to_string()).changed() {
        state.breakpoints.retain(|other| *other != point);
        state.breakpoints.extend(on.then_some(point));
    }
}

fn submenu(ui: &mut Ui, title: String, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| {
        ui.set_min_width(200.0);
        ScrollArea::vertical().max_height(400.0).show(ui, contents)
    });
}

pub fn menu(ui: &mut Ui, view: &FrameView, state: &mut State) {
    ui.set_min_width(220.0);
    let (brains, selected) = (&view.header.brains, state.selected);
    let starts = brains.iter().flat_map(|brain| &brain.options).map(|option| Trigger::Starts(option.name));
    let states = brains.iter().flat_map(|brain| &brain.states).map(|it| Trigger::EntersState(it.name));
    let lists = [("starts", distinct(starts)), ("becomes", distinct(states))];
    ui.label(theme::small("Pause when"));
    for unit in selected.map(Some).into_iter().chain([None]) {
        Trigger::EVENTS.into_iter().for_each(|trigger| toggle(ui, Breakpoint { unit, trigger }, state));
        for (verb, triggers) in lists.iter().filter(|list| !list.1.is_empty()) {
            submenu(ui, format!("{} {verb}…", unit.map_or("anyone", Name::as_str)), |ui| {
                triggers.iter().for_each(|&trigger| toggle(ui, Breakpoint { unit, trigger }, state));
            });
        }
    }
    let is_above = |point: &Breakpoint| {
        Trigger::EVENTS.contains(&point.trigger) && (point.unit.is_none() || point.unit == selected)
    };
    for point in state.breakpoints.clone().into_iter().filter(|point| !is_above(point)) {
        toggle(ui, point, state);
    }
    ui.label(theme::small("To pause when a number crosses a value, plot it or click it in Why."));
}

fn distinct(triggers: impl Iterator<Item = Trigger>) -> Vec<Trigger> {
    let mut distinct = Vec::new();
    triggers.for_each(|trigger| distinct.extend((!distinct.contains(&trigger)).then_some(trigger)));
    distinct
}

/// A list of all that can be plotted of the unit at this index.
pub fn plottable(ui: &mut Ui, header: &Header, unit: usize, state: &mut State) {
    for (kind, quantities) in Quantity::all(header, unit).into_iter().filter(|list| !list.1.is_empty()) {
        submenu(ui, kind.to_owned(), |ui| {
            for gauge in
                quantities.into_iter().map(|quantity| Gauge { unit: header.units[unit].name, quantity })
            {
                if ui.checkbox(&mut state.plots.contains(&gauge), gauge.quantity.to_string()).changed() {
                    state.toggle_plot(gauge);
                    ui.close_menu();
                }
            }
        });
    }
}

/// Asks for a level, starting from the gauge's value `now`, and for the way in which it is to be crossed.
pub fn crossing(ui: &mut Ui, gauge: Gauge, now: f32, state: &mut State) {
    ui.set_min_width(190.0);
    let (Gauge { unit, quantity }, id) = (gauge, ui.id().with(format!("{gauge:?}")));
    let (scale, suffix) = match quantity.measure() {
        Measure::Share => (100.0, "%"),
        Measure::Metres => (1.0, " m"),
        Measure::Seconds => (1.0, " s"),
        Measure::Number | Measure::Flag => (1.0, ""),
    };
    let mut level = ui.data(|data| data.get_temp(id)).unwrap_or((now * 100.0).round() / 100.0 * scale);
    let ways = if quantity.measure() == Measure::Flag {
        level = 0.5;
        ["Pause when it turns to yes", "Pause when it turns to no"]
    } else {
        ui.horizontal(|ui| {
            ui.label("Level");
            ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::RAISED;
            if ui
                .add(
                    DragValue::new(&mut level)
                        .speed(0.01 * scale)
                        .custom_formatter(|it, _| ((it * 1e3).round() / 1e3).to_string())
                        .suffix(suffix),
                )
                .changed()
            {
                ui.data_mut(|data| data.insert_temp(id, level));
            }
        });
        ["Pause when it rises above", "Pause when it falls below"]
    };
    for (label, rising) in ways.into_iter().zip([true, false]) {
        if ui.button(label).clicked() {
            let point = Breakpoint {
                unit: Some(unit),
                trigger: Trigger::Crosses { quantity, level: level / scale, rising },
            };
            state.breakpoints.extend((!state.breakpoints.contains(&point)).then_some(point));
            ui.close_menu();
        }
    }
}
