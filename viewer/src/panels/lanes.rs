//! A lane for each unit, coloured by what it chose, with marks for what befell it.

use std::collections::BTreeMap;

use egui::{Mesh, Pos2, Rect, ScrollArea, Sense, Shape, Stroke, Ui, epaint::CircleShape, pos2, vec2};
use skirmish_trace::{EventKind, Name, Recording, Tick};

use super::axis::{Axis, NAME_WIDTH};
use crate::{
    batch::Stamp,
    frame_view::{FrameView, words},
    state::State,
    theme::{self, mix},
    widgets,
};

const HEIGHT: f32 = 15.0;

/// Where marks crowd, the greatest is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Hit,
    Parry,
    Crit,
    Signal,
    Entry,
    Escape,
    Death,
}

#[derive(Clone, Copy)]
struct Mark {
    tick: Tick,
    kind: Kind,
    event: usize,
}

#[derive(Default)]
pub struct Lanes {
    /// By unit.
    marks: Vec<Vec<Mark>>,
    /// How many events are in `marks`.
    indexed: usize,
    /// The selection that was last scrolled into view.
    revealed: Option<Name>,
}

impl Lanes {
    fn index(&mut self, recording: &Recording) {
        self.marks.resize(recording.header().units.len(), Vec::new());
        for (index, event) in recording.events().iter().enumerate().skip(self.indexed) {
            let (unit, kind) = match event.kind {
                EventKind::Hit(ref hit) => (hit.target, if hit.crit { Kind::Crit } else { Kind::Hit }),
                EventKind::Parried { unit, .. } => (unit, Kind::Parry),
                EventKind::Death { unit, .. } => (unit, Kind::Death),
                EventKind::Escaped { unit } => (unit, Kind::Escape),
                EventKind::Signal { unit, .. } => (unit, Kind::Signal),
                EventKind::Entered { unit, .. } => (unit, Kind::Entry),
                _ => continue,
            };
            if let Some(unit) = recording.unit_index(unit) {
                self.marks[unit].push(Mark { tick: event.tick, kind, event: index });
            }
        }
        self.indexed = recording.events().len();
    }

    pub fn show(&mut self, ui: &mut Ui, axis: Axis, view: &FrameView, state: &mut State) {
        self.index(view.recording);
        ui.spacing_mut().item_spacing.y = 1.0;
        let newly_selected = state
            .selected
            .filter(|_| std::mem::replace(&mut self.revealed, state.selected) != state.selected);
        let lanes = ScrollArea::vertical()
            .id_salt("lanes")
            .auto_shrink(false)
            .min_scrolled_height(HEIGHT)
            .drag_to_scroll(false)
            .animated(false);
        lanes.show_rows(ui, HEIGHT, view.header.units.len(), |ui, rows| {
            if let Some(unit) = newly_selected.and_then(|unit| view.recording.unit_index(unit)) {
                let top = ui.cursor().top() + (unit as f32 - rows.start as f32) * (HEIGHT + 1.0);
                ui.scroll_to_rect(Rect::from_x_y_ranges(axis.points, top..=top + HEIGHT), None);
            }
            let mut stamps = BTreeMap::new();
            rows.for_each(|unit| self.lane(ui, axis, view, unit, &mut stamps, state));
        });
    }

    fn lane(
        &self,
        ui: &mut Ui,
        axis: Axis,
        view: &FrameView,
        unit: usize,
        stamps: &mut BTreeMap<Kind, Stamp>,
        state: &mut State,
    ) {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let (name, track) = (view.header.units[unit].name, Rect::from_x_y_ranges(axis.points, row.y_range()));
        let selected = state.selected == Some(name);
        let tag = ui.interact(row.with_max_x(track.left()), ui.id().with(("name", name)), Sense::click());
        if selected || tag.hovered() {
            ui.painter().rect_filled(tag.rect.with_max_x(track.left() - 3.0), 3.0, theme::RAISED);
        }
        let color = if selected {
            theme::WHITE
        } else {
            let is_on_field = view.actor_at(unit).is_some_and(|actor| actor.is_alive());
            mix(view.color_of(name), theme::PANEL, if is_on_field { 0.0 } else { 0.45 })
        };
        widgets::line(
            ui,
            row.left_center() + vec2(4.0, 0.0),
            row.left() + NAME_WIDTH - 4.0,
            name.to_string(),
            theme::plain(11.0),
            color,
        );
        // To pick a unit that has yet to enter is to go to where it does.
        let select = |state: &mut State| {
            state.select(name);
            let entry = view.first_shown(unit).filter(|&entry| entry > state.tick());
            entry.into_iter().for_each(|entry| state.seek(entry));
        };
        if tag.clicked() {
            select(state);
        }

        let marks = &self.marks[unit];
        let exit = marks.iter().rev().take(4).find(|mark| mark.kind >= Kind::Escape);
        let end = exit.map_or(view.recording.last_tick(), |mark| mark.tick);
        let start = view.recording.entered_at(unit).unwrap_or(0);
        let stay = Rect::from_x_y_ranges(axis.x(start)..=axis.x(end), track.y_range()).intersect(track);
        let lane = view.recording.lane(unit);
        let shown = visible(marks, axis);
        for (piece, option) in segments(ui, stay, axis, lane, selected, state) {
            caption(ui, piece, option, shown.iter().map(|mark| axis.x(mark.tick)));
        }
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(12 * shown.len());
        mesh.reserve_triangles(18 * shown.len());
        for mark in &shown {
            let stamp =
                stamps.entry(mark.kind).or_insert_with(|| Stamp::new(ui.painter(), mark_shape(mark.kind)));
            stamp.print(&mut mesh, pos2(axis.x(mark.tick), track.center().y));
        }
        ui.painter().add(mesh);

        let response = ui.interact(track, ui.id().with(("lane", name)), Sense::click_and_drag());
        axis.scrub(&response, state);
        let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) else { return };
        let gap = |mark: &&Mark| (axis.x(mark.tick) - pointer.x).abs();
        let mark = shown.iter().filter(|mark| gap(mark) < 4.0).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        if response.clicked() {
            select(state);
            mark.into_iter().for_each(|mark| state.go_to_event(view.recording, mark.event));
        }
        let tick = axis.tick(pointer.x);
        let option =
            lane[..lane.partition_point(|change| change.0 <= tick)].last().and_then(|change| change.1);
        response.on_hover_text_at_pointer(match (mark, option.filter(|_| tick <= end)) {
            (Some(mark), _) => {
                format!("{}  {}", view.clock(mark.tick), view.recording.events()[mark.event].kind)
            }
            (None, Some(option)) => format!("{}  {name}: {}", view.clock(tick), words(&option)),
            (None, None) => view.clock(tick),
        });
    }
}

/// Colours a lane. However long the battle, it draws at most one piece for each point of width. Returns the
/// pieces that are wide enough for a word.
fn segments(
    ui: &Ui,
    track: Rect,
    axis: Axis,
    lane: &[(Tick, Option<Name>)],
    selected: bool,
    state: &mut State,
) -> Vec<(Rect, Name)> {
    let (mut mesh, mut labels, mut left) = (Mesh::default(), Vec::new(), track.left());
    let pieces = (lane.len() + 1).min(track.width() as usize);
    mesh.reserve_vertices(4 * pieces);
    mesh.reserve_triangles(2 * pieces);
    while left < track.right() {
        let next = lane.partition_point(|change| axis.x(change.0) <= left + 0.5);
        let right = lane
            .get(next)
            .map_or(f32::INFINITY, |change| axis.x(change.0))
            .max(left + 1.0)
            .min(track.right());
        let (piece, option) = (
            Rect::from_x_y_ranges(left..=right, track.y_range()),
            lane[..next].last().and_then(|change| change.1),
        );
        let color = option.map_or(theme::RAISED, |option| {
            mix(theme::PANEL, state.option_color(option), if selected { 0.72 } else { 0.56 })
        });
        mesh.add_colored_rect(piece, color);
        labels.extend(option.filter(|_| piece.width() > 24.0).map(|option| (piece, option)));
        left = right;
    }
    ui.painter().add(mesh);
    labels
}

/// Names a piece of a lane, in the first gap between its marks that has room.
fn caption(ui: &Ui, piece: Rect, option: Name, marks: impl Iterator<Item = f32>) {
    let galley =
        ui.painter().layout_no_wrap(words(&option), theme::plain(10.0), theme::fade(theme::WHITE, 0.85));
    let mut left = piece.left() + 3.0;
    for mark in marks {
        if (left - 5.0..left + galley.size().x + 4.0).contains(&mark) {
            left = mark + 6.0;
        }
    }
    if left + galley.size().x + 2.0 < piece.right() {
        ui.painter().galley(pos2(left, piece.center().y - galley.size().y / 2.0), galley, theme::WHITE);
    }
}

/// The marks on screen, no more than one to each few points.
fn visible(marks: &[Mark], axis: Axis) -> Vec<Mark> {
    let from = marks.partition_point(|mark| (mark.tick as f32) < axis.ticks.min);
    let to = marks.partition_point(|mark| mark.tick as f32 <= axis.ticks.max);
    let slot = |mark: &Mark| (axis.x(mark.tick) / 4.0) as i32;
    marks[from..to]
        .chunk_by(|a, b| slot(a) == slot(b))
        .filter_map(|crowd| crowd.iter().max_by_key(|mark| mark.kind).copied())
        .collect()
}

fn mark_shape(kind: Kind) -> Shape {
    let polygon = |corners: &[(f32, f32)], fill| {
        Shape::convex_polygon(corners.iter().map(Pos2::from).collect(), fill, Stroke::new(0.8, theme::VOID))
    };
    let circle =
        |radius, fill, stroke: Stroke| Shape::from(CircleShape { center: Pos2::ZERO, radius, fill, stroke });
    match kind {
        Kind::Hit => polygon(&[(-1.3, -5.0), (1.3, -5.0), (1.3, 5.0), (-1.3, 5.0)], theme::WHITE),
        Kind::Crit => polygon(&[(0.0, -6.0), (4.5, 0.0), (0.0, 6.0), (-4.5, 0.0)], theme::GOLD),
        Kind::Parry => circle(3.5, theme::VOID, (1.5, theme::SILVER).into()),
        Kind::Signal => polygon(&[(0.0, -6.0), (5.0, 4.5), (-5.0, 4.5)], theme::ACCENT),
        Kind::Entry => circle(3.0, theme::TEXT, (0.8, theme::VOID).into()),
        Kind::Escape => polygon(&[(-1.0, -5.0), (6.0, 0.0), (-1.0, 5.0)], theme::TEXT),
        Kind::Death => {
            let arm = |y: f32| Shape::line_segment([pos2(-3.5, -y), pos2(3.5, y)], (2.0, theme::BAD));
            Shape::Vec(vec![circle(6.5, theme::VOID, Stroke::NONE), arm(3.5), arm(-3.5)])
        }
    }
}
