//! Help, opening and saving.

use std::{
    fs,
    path::{MAIN_SEPARATOR, Path},
};

use egui::{Context, Grid, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use crate::{
    control, fonts, keys,
    session::Session,
    state::{Dialog, Request, State},
    theme, widgets,
};

const OPENABLE: [&str; 5] = ["yaml", "yml", "jsonl", "ndjson", "zst"];

pub fn dialog(ctx: &Context, session: &Session, state: &mut State) {
    let State { dialog, requests, .. } = state;
    if matches!(dialog, Dialog::None) {
        return;
    }
    let modal =
        Modal::new(egui::Id::new(std::mem::discriminant(dialog))).frame(egui::Frame::window(&ctx.style()));
    let shown = modal.show(ctx, |ui| {
        let answer = match dialog {
            Dialog::None | Dialog::Help => help(ui),
            Dialog::Open(path) => open(ui, path),
            Dialog::SaveAs(path, waiting) => save_as(ui, path, waiting.clone()),
            Dialog::Confirm(request) => confirm(ui, session, request),
        };
        answer.map(|asked| requests.extend(asked)).is_some()
    });
    if shown.inner || shown.should_close() {
        *dialog = Dialog::None;
    }
}

/// What a dialog asks for, once it is done.
type Answer = Option<Vec<Request>>;

fn help(ui: &mut Ui) -> Answer {
    ui.heading("Keys");
    let list = |ui: &mut Ui, (title, keys): (&str, &[(&str, &str)])| {
        widgets::heading(ui, title);
        Grid::new(title).spacing([14.0, 4.0]).show(ui, |ui| {
            for &(key, purpose) in keys {
                ui.label(theme::strong(key).color(theme::ACCENT));
                ui.label(purpose);
                ui.end_row();
            }
        });
    };
    ui.set_width(760.0);
    ui.columns(2, |columns| {
        list(&mut columns[0], keys::HELP[0]);
        list(&mut columns[1], keys::HELP[1]);
        list(&mut columns[0], control::HELP);
        let marks = [
            ("|", "A hit taken"),
            ("◆", "A crit taken"),
            ("○", "A parry"),
            ("×", "A death"),
            ("▼", "The first decision that an edit changed"),
        ];
        list(&mut columns[1], ("Marks on the timeline", &marks));
    });
    ui.add_space(6.0);
    ui.button("Close").clicked().then(Vec::new)
}

/// A field for a path. Returns whether Enter was pressed.
fn path_field(ui: &mut Ui, title: &str, path: &mut String) -> bool {
    ui.set_width(460.0);
    ui.heading(title);
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    let mut field = TextEdit::singleline(path).hint_text("Type a path").desired_width(f32::INFINITY).show(ui);
    if !field.response.has_focus() {
        field.response.request_focus();
        let end = egui::text::CCursor::new(path.chars().count());
        field.state.cursor.set_char_range(Some(egui::text::CCursorRange::one(end)));
        field.state.store(ui.ctx(), field.response.id);
    }
    entered
}

fn buttons(ui: &mut Ui, label: &str, entered: bool, requests: Vec<Request>) -> Answer {
    let row = ui.horizontal(|ui| {
        let (agreed, cancelled) = (ui.button(label).clicked() || entered, ui.button("Cancel").clicked());
        if agreed { Some(requests) } else { cancelled.then(Vec::new) }
    });
    row.inner
}

fn open(ui: &mut Ui, path: &mut String) -> Answer {
    let mut entered = path_field(ui, "Open a world or a trace", path);
    let (folder, start) = path.split_at(path.rfind(['/', MAIN_SEPARATOR]).map_or(0, |at| at + 1));
    let mut chosen = None;
    ScrollArea::vertical().min_scrolled_height(260.0).max_height(260.0).auto_shrink(false).show(ui, |ui| {
        for name in entries(folder).into_iter().filter(|name| name.starts_with(start)) {
            fonts::cover(ui.ctx(), [name.as_str()]);
            let color = if name.ends_with('/') { theme::MUTED } else { theme::TEXT };
            if ui.selectable_label(false, RichText::new(&name).color(color)).clicked() {
                chosen = Some(format!("{folder}{name}"));
            }
        }
    });
    if let Some(chosen) = chosen {
        (entered, *path) = (!chosen.ends_with('/'), chosen);
    }
    buttons(ui, "Open", entered, vec![Request::Open(path.as_str().into())])
}

/// The folders, each with a slash, and then the worlds and traces.
fn entries(folder: &str) -> Vec<String> {
    let listing = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let shown = listing.filter_map(|entry| {
        let (name, path) =
            (entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?, entry.path());
        let openable =
            path.extension().is_some_and(|extension| OPENABLE.iter().any(|known| extension == *known));
        if path.is_dir() { Some(name + "/") } else { openable.then_some(name) }
    });
    let mut names: Vec<String> = shown.chain(["../".to_owned()]).collect();
    names.sort_by_key(|name| (!name.ends_with('/'), name.clone()));
    names
}

fn save_as(ui: &mut Ui, path: &mut String, waiting: Option<Request>) -> Answer {
    let entered = path_field(ui, "Save the world as", path);
    let taken = Path::new(path).exists();
    if taken {
        ui.colored_label(theme::BAD, "That file exists. Choose another name.");
    }
    buttons(
        ui,
        "Save file",
        entered,
        [Request::SaveAs(path.as_str().into())].into_iter().chain(waiting).collect(),
    )
    .filter(|asked| asked.is_empty() || !taken)
}

fn confirm(ui: &mut Ui, session: &Session, request: &Request) -> Answer {
    ui.set_width(420.0);
    ui.heading("These changes are not saved");
    for change in session.live().iter().flat_map(|live| live.unsaved()).take(8) {
        ui.add(egui::Label::new(RichText::new(change.to_string()).monospace()).truncate());
    }
    let row = ui.horizontal(|ui| {
        let saved = ui.button("Save them").clicked().then(|| vec![Request::Save, request.clone()]);
        saved.or(buttons(ui, "Discard them", false, vec![Request::Revert, request.clone()]))
    });
    row.inner
}
