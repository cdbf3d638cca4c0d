//! The keyboard, while no unit is under control.

use egui::{Context, Event, Key, Modifiers};

use crate::{
    arena::Overlay,
    frame_view::FrameView,
    state::{Dialog, Request, State},
};

/// For the help overlay.
pub const HELP: [(&str, &[(&str, &str)]); 2] = [
    (
        "Time",
        &[
            ("Space", "Play or pause"),
            ("← →", "One tick; with Shift, one second"),
            (", .", "Previous or next change of mind"),
            ("↑ ↓", "Faster, slower"),
            ("Home  End", "Start, end"),
            ("R", "Play again from the start"),
            ("N", "Next seed"),
            ("[ ]", "Mark the start and end of a GIF"),
            ("Ctrl+wheel", "Zoom the timeline"),
        ],
    ),
    (
        "Arena",
        &[
            ("Click", "Select a unit, or inspect a hit"),
            ("Drag, wheel", "Pan, zoom"),
            ("F  A", "Follow the action, show all the arena"),
            ("U", "Select the next unit"),
            ("V", "Through its eyes"),
            ("T", "Take control of it"),
            ("P  M", "Screenshot, mute"),
            ("Ctrl+O  S  Z", "Open, save, undo"),
            ("Ctrl+=  -  0", "Size of the interface"),
            ("H  Esc", "This help; close or deselect"),
        ],
    ),
];

/// The keys that went down in this frame, unless they were typed into a field.
pub fn pressed(ctx: &Context) -> Vec<(Key, Modifiers)> {
    if ctx.wants_keyboard_input() {
        return Vec::new();
    }
    let press = |event: &Event| match event {
        Event::Key { key, pressed: true, modifiers, .. } => Some((*key, *modifiers)),
        Event::Text(text) if text == "?" => Some((Key::H, Modifiers::NONE)),
        _ => None,
    };
    ctx.input(|input| input.events.iter().filter_map(press).collect())
}

pub fn obey(key: Key, modifiers: Modifiers, view: &FrameView, state: &mut State) {
    let stride = if modifiers.shift { view.header.tick_rate } else { 1 };
    // Several presses may come in one frame, so they count from the cursor and not from the frame shown.
    let tick = state.tick().min(view.recording.end().map_or(u32::MAX, |end| end.tick));
    match (key, modifiers.command) {
        (Key::O, true) => state.dialog = Dialog::Open(String::new()),
        (Key::S, true) => state.ask(Request::Save),
        (Key::Z, true) => state.ask(Request::Undo),
        (_, true) => {}
        (Key::Space, _) => state.toggle_play(view.recording),
        (Key::ArrowLeft, _) => state.seek(tick.saturating_sub(stride)),
        (Key::ArrowRight, _) => state.seek(tick.saturating_add(stride)),
        (Key::ArrowUp, _) => state.change_speed(1),
        (Key::ArrowDown, _) => state.change_speed(-1),
        (Key::Home, _) => state.seek(0),
        (Key::End, _) => state.seek_end(view.recording),
        (Key::Comma | Key::Period, _) => change_of_mind(view, state, key == Key::Period),
        (Key::R, _) => (state.time, state.playing) = (0.0, true),
        (Key::N, _) => state.ask(Request::Restart { seed: view.header.seed.wrapping_add(1) }),
        (Key::OpenBracket, _) => {
            state.range =
                Some([tick, state.range.map_or(view.recording.last_tick(), |range| range[1]).max(tick)]);
        }
        (Key::CloseBracket, _) => {
            state.range = Some([state.range.map_or(0, |range| range[0]).min(tick), tick])
        }
        (Key::F, _) => state.lens.follow_action(),
        (Key::A, _) => state.lens.frame(view.field().expand(1.0)),
        (Key::U, _) => {
            let next = state.selected.and_then(|unit| view.actor(unit)).map_or(0, |actor| actor.index + 1);
            let mut round = view.actors.iter().filter(|actor| actor.index >= next).chain(&view.actors);
            round.find(|actor| actor.is_alive()).into_iter().for_each(|actor| state.select(actor.state.name));
        }
        (Key::V, _) => state.overlays.toggle(Overlay::Eyes),
        (Key::T, _) => state.requests.extend(state.selected.map(Request::TakeControl)),
        (Key::P, _) => state.ask(Request::Screenshot),
        (Key::M, _) => state.muted = !state.muted,
        (Key::H, _) => {
            state.dialog = if matches!(state.dialog, Dialog::Help) { Dialog::None } else { Dialog::Help }
        }
        (Key::Escape, _) if matches!(state.dialog, Dialog::None) => {
            (state.selected, state.range) = (None, None)
        }
        (Key::Escape, _) => state.dialog = Dialog::None,
        _ => {}
    }
}

/// Goes to where the selected unit next, or last, turned to another option.
pub fn change_of_mind(view: &FrameView, state: &mut State, forwards: bool) {
    let Some(actor) = state.selected.and_then(|unit| view.actor(unit)) else { return };
    let mut changes = view.recording.lane(actor.index).iter().map(|change| change.0);
    let found = if forwards {
        changes.find(|&tick| tick > view.tick)
    } else {
        changes.rfind(|&tick| tick < view.tick)
    };
    if let Some(tick) = found {
        state.seek(tick);
        state.focus = None;
    }
}
