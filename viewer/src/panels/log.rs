//! The event log. A click on a line jumps there.

use egui::{Align2, Color32, ScrollArea, TextEdit, Ui, vec2};
use skirmish_trace::{Event, EventKind, Name, Recording, Tick};

use crate::{frame_view::FrameView, misses, state::State, theme, widgets};

const LINE: f32 = 16.0;
/// A search of a long battle is spread over frames, this many events in each.
const SEARCHED_AT_ONCE: usize = 20_000;
const TOPICS: [&str; 8] = [
    "Hits",
    "Entries and deaths",
    "Parries, blocks and misses",
    "Shots and blasts",
    "Effects",
    "States, signals and doors",
    "Sightings",
    "All the rest",
];

#[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
fn topic(recording: &Recording, index: usize) -> usize {
    use EventKind::*;
    match recording.events()[index].kind {
        AttackResolved { .. } if misses::whiff(recording, index).is_some() => 2,
        Effect { effect, amount, .. } if amount == 0.0 && (effect == "heal" || effect == "leech") => 7,
        Hit(_) | DoorHit { .. } => 0,
        Death { .. } | Escaped { .. } | Entered { .. } => 1,
        Parried { .. } | Guarded { .. } | Interrupted { .. } | Missed { .. } | Obstructed { .. } => 2,
        Fired(_) | CoverHit { .. } | Smoke { .. } | Placed { .. } => 3,
        Effect { .. }
        | Wounded { .. }
        | Stunned { .. }
        | FormChanged { .. }
        | WeaponDestroyed { .. }
        | PickedUp { .. } => 4,
        State { .. } | Signal { .. } | Door { .. } => 5,
        Spotted { .. } | Provoked { .. } | CalledOut { .. } => 6,
        Refused { .. }
        | AttackStarted { .. }
        | AttackReleased { .. }
        | AttackResolved { .. }
        | Landed { .. }
        | Suffered { .. }
        | Rebounded { .. }
        | Dashed { .. }
        | Wielded { .. }
        | Dropped { .. }
        | Reshuffled { .. }
        | Mended { .. }
        | PlateSwapped { .. } => 7,
    }
}

/// The pellets of one shot get one line.
fn is_same_volley(first: &Event, second: &Event) -> bool {
    matches!((&first.kind, &second.kind), (EventKind::Fired(a), EventKind::Fired(b)) if a.attacker == b.attacker && first.tick == second.tick)
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    text: String,
    /// The topics that differ from the default, which shows all but the last two.
    flipped: [bool; TOPICS.len()],
    unit: Option<Name>,
}

impl Filter {
    fn shows(&self, topic: usize) -> bool {
        (topic < TOPICS.len() - 2) != self.flipped[topic]
    }

    /// A search looks through every topic.
    fn admits(&self, recording: &Recording, index: usize) -> bool {
        let kind = &recording.events()[index].kind;
        let matches = || {
            let line = format!("{kind} {}", kind.name()).to_lowercase();
            self.text.to_lowercase().split_whitespace().all(|word| line.contains(word))
        };
        self.unit.is_none_or(|unit| kind.involves(unit))
            && if self.text.trim().is_empty() { self.shows(topic(recording, index)) } else { matches() }
    }
}

#[derive(Default)]
pub struct Log {
    filter: Filter,
    only_selected: bool,
    /// The indices of the events that pass the filter, among the first `searched`.
    lines: Vec<usize>,
    searched: usize,
    /// The tick that the list was last scrolled to.
    followed: Option<Tick>,
}

impl Log {
    pub fn forget(&mut self) {
        (self.lines, self.searched, self.followed) = (Vec::new(), 0, None);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &FrameView, state: &mut State) {
        let before = self.filter.clone();
        ui.horizontal(|ui| self.controls(ui));
        self.filter.unit = state.selected.filter(|_| self.only_selected);
        if self.filter != before {
            self.forget();
        }
        let events = view.recording.events();
        let until = events.len().min(self.searched.saturating_add(if self.filter.text.is_empty() {
            usize::MAX
        } else {
            SEARCHED_AT_ONCE
        }));
        let is_new = |&index: &usize| index == 0 || !is_same_volley(&events[index - 1], &events[index]);
        self.lines.extend(
            (self.searched..until).filter(|&index| self.filter.admits(view.recording, index)).filter(is_new),
        );
        self.searched = until;
        if until < events.len() {
            self.followed = None;
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().id_salt("log").auto_shrink(false);
        if self.followed.replace(view.tick) != Some(view.tick) || ui.ctx().cumulative_pass_nr() < 3 {
            let past = self.lines.partition_point(|&index| events[index].tick <= view.tick);
            list = list.vertical_scroll_offset(
                ((past as f32 - (ui.available_height() / LINE * 0.7).floor()) * LINE).max(0.0),
            );
        }
        list.show_rows(ui, LINE, self.lines.len(), |ui, rows| {
            for &index in &self.lines[rows] {
                if line(ui, view, index, state.inspected == Some(index)) {
                    state.go_to_event(view.recording, index);
                    // The line stays under the pointer.
                    self.followed = Some(events[index].tick);
                }
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        ui.menu_button("Events ⏷", |ui| {
            ui.set_min_width(170.0);
            for (topic, label) in TOPICS.into_iter().enumerate() {
                self.filter.flipped[topic] ^= ui.checkbox(&mut self.filter.shows(topic), label).changed();
            }
            ui.separator();
            ui.checkbox(&mut self.only_selected, "Only the selected unit's");
        });
        ui.add(TextEdit::singleline(&mut self.filter.text).hint_text("Search").desired_width(f32::INFINITY))
            .on_hover_text("Shows the events of any kind that hold all of these words");
    }
}

/// Returns whether it was clicked.
fn line(ui: &mut Ui, view: &FrameView, index: usize, inspected: bool) -> bool {
    let event = &view.recording.events()[index];
    let row = widgets::row(ui, LINE, inspected || event.tick == view.tick);
    let dim =
        |color: Color32| if event.tick > view.tick { theme::mix(color, theme::PANEL, 0.55) } else { color };
    let color = match &event.kind {
        EventKind::Hit(hit) if hit.crit => theme::GOLD,
        EventKind::Death { .. } => theme::BAD,
        EventKind::Signal { .. } | EventKind::Door { .. } => theme::ACCENT,
        EventKind::Hit(_) | EventKind::Parried { .. } => theme::TEXT,
        _ => theme::MUTED,
    };
    let (left, text) = (row.rect.left_center(), event.kind.to_string());
    let seconds = format!("{:.1}", view.header.seconds(event.tick));
    ui.painter().text(
        left + vec2(30.0, 0.0),
        Align2::RIGHT_CENTER,
        seconds,
        theme::plain(10.5),
        dim(theme::MUTED),
    );
    ui.painter().circle_filled(left + vec2(37.0, 0.0), 2.5, dim(view.color_of(event.kind.units().0)));
    widgets::line(
        ui,
        left + vec2(44.0, 0.0),
        row.rect.right() - 4.0,
        text.clone(),
        theme::plain(11.5),
        dim(color),
    );
    row.on_hover_text(text).clicked()
}
