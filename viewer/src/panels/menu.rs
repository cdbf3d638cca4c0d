//! The bar along the top.

use egui::{Align, Label, Layout, RichText, TextEdit, Ui};

use crate::{
    arena::{OVERLAYS, OverlayInfo},
    frame_view::FrameView,
    session::{RUNS, Session, World},
    state::{Dialog, Request, State},
    theme, widgets,
};

/// Points across the column for one folder of bundled worlds.
const SHELF_WIDTH: f32 = 115.0;

/// With fewer points across than this, the bar has two rows.
const ONE_ROW: f32 = 1000.0;

pub fn menu(ui: &mut Ui, view: &FrameView, session: &Session, state: &mut State) {
    let is_narrow = ui.available_width() < ONE_ROW;
    ui.horizontal(|ui| {
        ui.label(RichText::new("Skirmish").font(theme::bold(15.0)).color(theme::ACCENT));
        ui.add_space(6.0);
        let name: String = view.header.name.chars().take(32).collect();
        ui.menu_button(theme::strong(format!("{name}  ⏷")), |ui| worlds(ui, session, state))
            .response
            .on_hover_text("Open another battle");
        seed(ui, view.header.seed, session.live().is_some(), state);
        if !is_narrow {
            view_controls(ui, view, session, state);
        }
    });
    if is_narrow {
        ui.horizontal(|ui| view_controls(ui, view, session, state));
    }
}

fn view_controls(ui: &mut Ui, view: &FrameView, session: &Session, state: &mut State) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Help").on_hover_text("Every key (H)").clicked() {
            state.dialog = Dialog::Help;
        }
        state.muted ^= widgets::toggle(ui, state.muted, "Mute", "Switch the sound off (M)");
        ui.menu_button("Share ⏷", |ui| share(ui, view, session, state));
        ui.menu_button("Overlays ⏷", |ui| overlays(ui, state));
        if ui.button("Whole arena").on_hover_text("Zoom out to its edges (A)").clicked() {
            state.lens.frame(view.field().expand(1.0));
        }
        let following = state.lens.follows_action();
        match widgets::toggle(ui, following, "Follow", "Keep the living in view (F)") {
            true if following => state.lens.hold(),
            true => state.lens.follow_action(),
            false => {}
        }
        let source = match session.live() {
            Some(live) if live.saved.files().is_empty() => {
                let is_bundled = World::bundled().any(|name| name == live.saved.origin());
                if is_bundled { "bundled world" } else { "not saved yet" }.to_owned()
            }
            Some(live) => format!("{} · reloads when saved", live.saved.origin()),
            None => "trace".to_owned(),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(theme::small(source)).truncate())
        });
    });
}

fn item(ui: &mut Ui, enabled: bool, label: &str, tip: &str) -> bool {
    let clicked = ui.add_enabled(enabled, egui::Button::new(label)).on_hover_text(tip).clicked();
    if clicked {
        ui.close_menu();
    }
    clicked
}

fn worlds(ui: &mut Ui, session: &Session, state: &mut State) {
    if item(ui, true, "New world", "An empty arena, to build an encounter in") {
        state.ask(Request::New);
    }
    if item(ui, true, "Open a file…", "A world or a trace. Dropping one on the window works too (Ctrl+O)") {
        state.dialog = Dialog::Open(String::new());
    }
    if item(ui, session.live().is_some(), "Save the world as…", "A new file, with every change") {
        state.dialog = Dialog::SaveAs("world.yaml".to_owned(), None);
    }
    let shelf = |name: &'static str| name.split_once('/').unwrap_or(("bundled", name));
    let names: Vec<_> = World::bundled().collect();
    ui.horizontal_top(|ui| {
        for column in names.chunk_by(|a, b| shelf(a).0 == shelf(b).0) {
            ui.vertical(|ui| {
                ui.set_width(SHELF_WIDTH);
                widgets::heading(ui, shelf(column[0]).0);
                for &name in column {
                    if item(ui, true, shelf(name).1, &format!("skirmish view {name}")) {
                        state.ask(Request::Open(name.into()));
                    }
                }
            });
        }
    });
}

fn seed(ui: &mut Ui, seed: u64, live: bool, state: &mut State) {
    if !live {
        ui.label(theme::muted(format!("seed {seed}")));
        return;
    }
    ui.label(theme::muted("seed"));
    // A text field, because a drag value is a float and would round a large seed.
    let id = ui.id().with("seed");
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| seed.to_string());
    let field = ui
        .add(TextEdit::singleline(&mut text).desired_width(48.0))
        .on_hover_text("Type a seed and press Enter");
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    } else if let Some(seed) = text.trim().parse().ok().filter(|&typed| typed != seed) {
        state.ask(Request::Restart { seed });
    }
    if ui.button("Next seed").on_hover_text("The same world with other luck (N)").clicked() {
        state.ask(Request::Restart { seed: seed.wrapping_add(1) });
    }
    if ui.button("Restart").on_hover_text("This seed afresh, without your orders or the ghost").clicked() {
        state.ask(Request::Restart { seed });
    }
    let tip = "The win rates over that many seeds, set against those before the edit";
    if ui.button(format!("Run {RUNS}")).on_hover_text(tip).clicked() {
        state.ask(Request::RunTrial);
    }
}

fn overlays(ui: &mut Ui, state: &mut State) {
    ui.set_min_width(190.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for &OverlayInfo { overlay, label, help: tip, .. } in OVERLAYS {
        let mut on = state.overlays.has(overlay);
        ui.checkbox(&mut on, label).on_hover_text(tip);
        state.overlays.set(overlay, on);
    }
}

fn share(ui: &mut Ui, view: &FrameView, session: &Session, state: &mut State) {
    ui.set_min_width(210.0);
    if item(ui, true, "Screenshot", "The window, as a PNG in the working folder (P)") {
        state.ask(Request::Screenshot);
    }
    let span = state.range.map_or("the next 5 s".to_owned(), |[from, to]| {
        format!("{} to {}", view.clock(from), view.clock(to))
    });
    if item(
        ui,
        true,
        &format!("GIF of {span}"),
        "The arena, at the present speed. Shift-drag the timeline to choose the range",
    ) {
        state.ask(Request::Gif);
    }
    if item(
        ui,
        session.live().is_some(),
        "Save the trace",
        "The battle with your orders and edits, for `skirmish replay` and `view`",
    ) {
        state.ask(Request::SaveTrace);
    }
}
