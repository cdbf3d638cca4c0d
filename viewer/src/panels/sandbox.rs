//! Building a battle by hand: dropping in, dragging and deleting units and walls.

use egui::{ComboBox, CursorIcon, Key, PointerButton, Pos2, Rect, Response, StrokeKind, Ui, Vec2};

use crate::{
    arena::{
        Canvas, Labels,
        footprint::{extent, is_near},
    },
    frame_view::FrameView,
    session::{LiveBattle, Override, World, edits},
    state::{Request, State},
    theme::{self, fade},
    widgets,
};

const OBSTACLES: &str = "arena.obstacles";
const PITS: &str = "arena.pits";
const ZONES: &str = "arena.concealment";
const AREAS: &str = "arena.areas";

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Move,
    Unit,
    /// Draws a box: its list, and its further keys.
    Box(&'static str, &'static str),
    Delete,
}

const TOOLS: [(Tool, &str, &str); 7] = [
    (Tool::Move, "Move", "Drag a unit or a wall. Drag the cross of a group to move all of it."),
    (Tool::Unit, "Unit", "Click to drop in a unit."),
    (Tool::Box(OBSTACLES, ""), "Wall", "Drag out a wall, which blocks everything."),
    (Tool::Box(OBSTACLES, ", height: 1"), "Cover", "Drag out cover, one metre high."),
    (Tool::Box(PITS, ""), "Pit", "Drag out a pit, which kills whoever is pushed in."),
    (Tool::Box(ZONES, ""), "Fog", "Drag out concealment, which hides but stops nothing."),
    (Tool::Delete, "Delete", "Click a unit or a wall to delete it."),
];

#[derive(Clone, Copy)]
enum Thing {
    Unit(usize),
    /// An index among the spawns.
    Group(usize),
    Box(&'static str, usize),
}

#[derive(Default)]
pub struct Sandbox {
    tool: Tool,
    creature: String,
    team: String,
    /// Where the button went down, and on what.
    grip: Option<(Pos2, Option<(Thing, Rect)>)>,
}

/// To the quarter metre.
fn snap(vector: Vec2) -> Vec2 {
    (vector * 4.0).round() / 4.0
}

impl Sandbox {
    /// Whether a drag is the tool's, and does not pan.
    pub fn uses_drag(&self) -> bool {
        matches!(self.tool, Tool::Box(..)) || matches!(self.grip, Some((_, Some(_))))
    }

    pub fn show(&mut self, ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
        if view.tick > 0 {
            ui.label("The sandbox edits how the battle starts.");
            if ui.button("Back to the start").clicked() {
                state.seek(0);
            }
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tool, label, tip) in TOOLS {
                ui.selectable_value(&mut self.tool, tool, label).on_hover_text(tip);
            }
        });
        widgets::card(ui, |ui| {
            TOOLS.iter().filter(|tool| tool.0 == self.tool).for_each(|tool| drop(ui.label(tool.2)))
        });
        let (teams, own) = (&view.header.teams, edits::creature_names(live.world()));
        if teams.iter().all(|team| *team.name != self.team) {
            self.team = teams.first().map_or("blue", |team| team.name.as_str()).to_owned();
        }
        if self.creature.is_empty() {
            self.creature = own.first().copied().unwrap_or_default().to_owned();
        }
        ui.horizontal(|ui| {
            ui.label("New units join");
            ComboBox::from_id_salt("team").selected_text(&self.team).show_ui(ui, |ui| {
                for team in teams {
                    ui.selectable_value(&mut self.team, team.name.to_string(), team.name.as_str());
                }
            });
        });
        let library = World::library_creatures().into_iter().filter(|name| !own.contains(name)).collect();
        for (title, names) in [("This world's creatures", own), ("The bestiary", library)] {
            widgets::heading(ui, title);
            ui.horizontal_wrapped(|ui| {
                for name in names {
                    if ui
                        .add(
                            egui::Button::new(name)
                                .selected(self.tool == Tool::Unit && self.creature == name),
                        )
                        .clicked()
                    {
                        (self.tool, self.creature) = (Tool::Unit, name.to_owned());
                    }
                }
            });
        }
        ui.add_space(8.0);
        ui.label(theme::small(
            "Right click deletes with any tool. Space plays the result, and Ctrl+S saves it.",
        ));
    }

    pub fn interact(
        &mut self,
        response: &Response,
        canvas: &Canvas,
        view: &FrameView,
        live: &LiveBattle,
        state: &mut State,
    ) {
        let world = live.world();
        let things = things(view, world, canvas);
        let under = |place: Pos2| {
            let slack = 2.0 / canvas.camera.zoom;
            let is_there =
                |thing| footprint_of(view, thing).is_none_or(|footprint| is_near(footprint, place, slack));
            things
                .iter()
                .find(|(thing, bounds)| bounds.expand(slack).contains(place) && is_there(*thing))
                .copied()
        };
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let place = canvas.camera.to_arena(pointer, canvas.screen);
        let (pressed, released, delete_key) = response.ctx.input(|input| {
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_released(),
                input.key_pressed(Key::Delete),
            )
        });
        if pressed {
            let origin = response
                .ctx
                .input(|input| input.pointer.press_origin())
                .map_or(place, |origin| canvas.camera.to_arena(origin, canvas.screen));
            self.grip = Some((origin, under(origin).filter(|_| self.tool == Tool::Move)));
        }
        let outline = |bounds: Rect, color| {
            canvas.painter.rect(
                canvas.rect(bounds),
                2.0,
                fade(color, 0.15),
                (1.5, color),
                StrokeKind::Outside,
            );
        };
        let deleting = delete_key
            || response.clicked_by(PointerButton::Secondary)
            || (self.tool == Tool::Delete && response.clicked());
        let mut changes = None;
        match (self.tool, self.grip) {
            _ if deleting => changes = under(place).map(|(thing, _)| relocate(world, view, thing, None)),
            (Tool::Unit, _) => {
                let at = snap(place.to_vec2()).to_pos2();
                canvas.disc(at, 0.5, fade(view.team_color(self.team.as_str().into()), 0.5));
                changes = response.clicked().then(|| edits::add_unit(&self.team, &self.creature, at));
            }
            (Tool::Box(list, more), Some((origin, _))) => {
                let drawn =
                    Rect::from_two_pos(snap(origin.to_vec2()).to_pos2(), snap(place.to_vec2()).to_pos2());
                let drawn = Rect::from_center_size(drawn.center(), drawn.size().max(Vec2::splat(0.5)));
                outline(drawn, theme::ACCENT);
                changes = (released && !response.clicked()).then(|| edits::add_box(list, drawn, more));
            }
            (_, Some((origin, Some((thing, bounds))))) => {
                let moved = bounds.translate(snap(place - origin));
                outline(moved, theme::ACCENT);
                changes = (released && moved != bounds).then(|| relocate(world, view, thing, Some(moved)));
            }
            (Tool::Move | Tool::Delete, _) => {
                if let Some((_, bounds)) = under(place) {
                    outline(bounds, if self.tool == Tool::Move { theme::ACCENT } else { theme::BAD });
                    response.ctx.set_cursor_icon(CursorIcon::PointingHand);
                }
            }
            _ => {}
        }
        self.grip.take_if(|_| released);
        state.requests.extend(changes.map(Request::Edit));
    }
}

/// All that can be taken hold of, topmost first. It draws the groups' crosses.
fn things(view: &FrameView, world: &World, canvas: &Canvas) -> Vec<(Thing, Rect)> {
    let (mut things, mut labels) = (Vec::new(), Labels::default());
    for edits::Group { spawn, centre, scatter, latecomers } in edits::groups(world) {
        let arm = 5.0 / canvas.camera.zoom;
        canvas.dashed_ring(centre, scatter, (1.0, fade(theme::WHITE, 0.35)));
        [Vec2::X, Vec2::Y]
            .into_iter()
            .for_each(|axis| canvas.line(centre - axis * arm, centre + axis * arm, (1.5, theme::WHITE)));
        if let Some(text) = latecomers {
            labels.near(&canvas.painter, canvas.at(centre), 8.0, text, theme::plain(11.0), theme::TEXT);
        }
        things.push((Thing::Group(spawn), Rect::from_center_size(centre, Vec2::splat(arm * 1.4))));
    }
    let units = view.actors.iter().map(|actor| {
        (Thing::Unit(actor.index), Rect::from_center_size(actor.at, Vec2::splat(actor.form.radius * 2.0)))
    });
    let arena = &view.header.arena;
    let obstacles = arena
        .obstacles
        .iter()
        .enumerate()
        .map(|(index, wall)| (Thing::Box(OBSTACLES, index), extent(&wall.bounds)));
    let pits = arena.pits.iter().enumerate().map(|(index, pit)| (Thing::Box(PITS, index), extent(pit)));
    let zones = arena
        .concealment
        .iter()
        .enumerate()
        .map(|(index, zone)| (Thing::Box(ZONES, index), extent(&zone.bounds)));
    let areas =
        arena.areas.iter().enumerate().map(|(index, area)| (Thing::Box(AREAS, index), extent(&area.bounds)));
    things.extend(units.chain(obstacles).chain(pits).chain(zones).chain(areas));
    things
}

fn footprint_of<'a>(view: &'a FrameView, thing: Thing) -> Option<&'a skirmish_trace::Footprint> {
    let (arena, Thing::Box(list, index)) = (&view.header.arena, thing) else { return None };
    match list {
        PITS => arena.pits.get(index),
        ZONES => Some(&arena.concealment.get(index)?.bounds),
        AREAS => Some(&arena.areas.get(index)?.bounds),
        _ => Some(&arena.obstacles.get(index)?.bounds),
    }
}

/// Moves a thing, or with no place deletes it.
fn relocate(world: &World, view: &FrameView, thing: Thing, to: Option<Rect>) -> Vec<Override> {
    match thing {
        Thing::Unit(unit) => edits::place_unit(world, view, unit, to.map(|to| to.center())),
        Thing::Group(spawn) => edits::place_spawn(world, spawn, to.map(|to| to.center())),
        Thing::Box(list, index) => {
            let from = footprint_of(view, thing).map_or(Rect::ZERO, extent);
            match named_path(view, list, index) {
                Some(path) => edits::place_shape(world, &path, from, to),
                None => edits::place_box(world, list, index, from, to),
            }
        }
    }
}

/// Doors and areas are written under their names.
fn named_path(view: &FrameView, list: &str, index: usize) -> Option<String> {
    let arena = &view.header.arena;
    match list {
        AREAS => Some(format!("{AREAS}.{}", arena.areas.get(index)?.name)),
        OBSTACLES => Some(format!("arena.doors.{}", view.door(index)?.name)),
        _ => None,
    }
}
