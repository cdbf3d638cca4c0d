//! A slider for every number of the world.

use egui::{CollapsingHeader, ComboBox, DragValue, RichText, Slider, SliderClamping, TextEdit, Ui};
use skirmish_trace::Name;

use crate::{
    frame_view::{FrameView, words},
    session::{LiveBattle, Number, Override, edits},
    state::{Request, State},
    theme, widgets,
};

const MOST_FOUND: usize = 80;

pub fn show(ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
    ui.horizontal(|ui| {
        ui.label("Apply changes from");
        for (from_cursor, label, tip) in [
            (false, "the start", "Rerun the whole battle on the same seed"),
            (true, "this tick", "Keep the past, and fork at the cursor"),
        ] {
            if ui.selectable_label(live.from_cursor == from_cursor, label).on_hover_text(tip).clicked() {
                state.ask(Request::ApplyFromCursor(from_cursor));
            }
        }
    });
    ui.label(theme::small("The run before a change stays as a ghost. Drag curves in the Why tab."));
    let selected = state.selected.and_then(|unit| view.unit(unit));
    let listed = |name: &Name| view.header.creature(*name).is_some();
    let first = view.header.units.first().map(|unit| unit.creature);
    let first = first.or(view.header.creatures.first().map(|creature| creature.name));
    let Some(edited) = selected.map(|unit| unit.creature).or(state.edited.filter(listed)).or(first) else {
        return;
    };
    let one_of = |creature: Name| view.actors.iter().find(|actor| actor.creature.name == creature);
    let search_id = ui.id().with("search");
    let mut search: String = ui.data(|data| data.get_temp(search_id)).unwrap_or_default();
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("creature").selected_text(edited.as_str()).show_ui(ui, |ui| {
            for name in view.header.creatures.iter().map(|creature| creature.name) {
                if ui.selectable_label(name == edited, name.as_str()).clicked() {
                    (state.edited, state.selected) = (Some(name), None);
                    one_of(name).into_iter().for_each(|actor| state.select(actor.state.name));
                }
            }
        });
        ui.add(TextEdit::singleline(&mut search).hint_text("Find any number").desired_width(f32::INFINITY));
    });
    ui.data_mut(|data| data.insert_temp(search_id, search.clone()));

    ui.spacing_mut().interact_size.y = 17.0;
    ui.spacing_mut().button_padding.y = 1.0;
    let world = live.world();
    if !search.trim().is_empty() {
        let found = world
            .numbers()
            .iter()
            .filter(|number| search.split_whitespace().all(|word| number.path.contains(word)));
        for number in found.take(MOST_FOUND) {
            ui.add(egui::Label::new(theme::small(&number.path)).truncate());
            slider(ui, live, number, number.path.rsplit('.').next().unwrap_or_default(), state);
        }
        return;
    }
    let actor = selected.map_or_else(|| one_of(edited), |unit| view.actor(unit.name));
    let weapons = match actor.and_then(|actor| actor.condition) {
        Some(condition) => condition.weapons.iter().map(|weapon| weapon.name.as_str()).collect(),
        None => edits::first_weapons(world, &edited),
    };
    let groups = [format!("creatures.{edited}")]
        .into_iter()
        .chain(weapons.into_iter().map(|weapon| format!("weapons.{weapon}")));
    for (index, group) in groups.enumerate() {
        let numbers = under(world.numbers(), &group).filter(|(name, _)| !name.starts_with("brain."));
        let (written, defaults): (Vec<_>, Vec<_>) =
            numbers.partition(|(_, number)| saved(live, number).written);
        CollapsingHeader::new(theme::strong(group.replace('.', " · ")))
            .default_open(index < 2)
            .show_unindented(ui, |ui| {
                written.iter().for_each(|(name, number)| slider(ui, live, number, name, state));
                CollapsingHeader::new(theme::small(format!("{} left at their defaults", defaults.len())))
                    .id_salt((&group, "defaults"))
                    .show_unindented(ui, |ui| {
                        defaults.iter().for_each(|(name, number)| slider(ui, live, number, name, state));
                    });
            });
    }
    let brain = edits::brain_path(live, edited, actor.map(|actor| actor.index));
    CollapsingHeader::new(theme::strong(brain.replace('.', " · "))).show_unindented(ui, |ui| {
        let numbers = under(world.numbers(), &brain)
            .filter(|(name, _)| !name.contains('.') || name.ends_with(".weight"));
        numbers.for_each(|(name, number)| slider(ui, live, number, name, state));
    });
    widgets::heading(ui, "Warnings");
    let warnings = live.saved.warnings();
    warnings.iter().take(10).for_each(|problem| {
        drop(ui.label(theme::small(format!("{}: {}", problem.location, problem.message))))
    });
    if warnings.is_empty() {
        ui.label(theme::small("None"));
    }
}

/// The numbers beneath a path, each with the rest of its own.
fn under<'a>(numbers: &'a [Number], path: &'a str) -> impl Iterator<Item = (&'a str, &'a Number)> {
    numbers
        .iter()
        .filter_map(move |number| Some((number.path.strip_prefix(path)?.strip_prefix('.')?, number)))
}

/// A number as it is on disk.
fn saved<'a>(live: &'a LiveBattle, number: &'a Number) -> &'a Number {
    live.saved.numbers().iter().find(|saved| saved.path == number.path).unwrap_or(number)
}

fn slider(ui: &mut Ui, live: &LiveBattle, number: &Number, name: &str, state: &mut State) {
    // The battle is rerun when the slider is let go. Until then the value lives here.
    let id = ui.id().with(&number.path);
    let mut value = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(number.value);
    let on_disk = saved(live, number).value;
    let reach = if on_disk == 0.0 { 10.0 } else { on_disk.abs() * 3.0 }.max(1.0);
    let range =
        number.min.max(if on_disk < 0.0 { -reach } else { 0.0 })..=number.max.min(reach).max(number.min);
    let decimals = if number.whole || reach >= 100.0 { 0 } else { 2 };
    let name = ["attacks.", "options.", "shape.", "shot.", "forms."]
        .iter()
        .fold(name.to_owned(), |name, noise| name.replace(noise, ""));
    let name = RichText::new(words(&name).replace('.', " ")).color(if on_disk == number.value {
        theme::TEXT
    } else {
        theme::GOLD
    });
    let mut busy = false;
    let label = widgets::spread(ui, name, |ui| {
        let field = DragValue::new(&mut value)
            .range(number.min..=number.max)
            .speed(reach / 300.0)
            .update_while_editing(false);
        let field = field
            .clamp_existing_to_range(false)
            .max_decimals(if number.whole { 0 } else { 3 })
            .custom_formatter(|value, _| ((value * 1000.0).round() / 1000.0).to_string());
        let field = ui.add_sized([72.0, 18.0], field.suffix(format!(" {}", number.unit).trim_end()));
        ui.spacing_mut().slider_width = (ui.available_width() * 0.45).min(220.0);
        let mut slid = value;
        let slider = ui.add(
            Slider::new(&mut slid, range)
                .show_value(false)
                .clamping(SliderClamping::Never)
                .max_decimals(decimals),
        );
        if slider.is_pointer_button_down_on() || slider.drag_stopped() || slider.clicked() {
            value = slid.clamp(number.min, number.max);
        }
        busy = slider.is_pointer_button_down_on() || field.dragged();
    });
    label.on_hover_text(format!("{}\n{}", number.path, number.doc));
    if busy {
        ui.data_mut(|data| data.insert_temp(id, value));
    } else if value != number.value {
        state.ask(Request::Edit(vec![Override::new(&number.path, value)]));
    }
}
