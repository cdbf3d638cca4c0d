//! Building an encounter by hand: its teams, units, walls, routes, areas and doors.

mod gestures;
mod settings;
mod things;

use egui::{DragValue, Pos2, TextEdit, Ui};
use skirmish_trace::Name;

use self::things::{Layer, Thing};
use crate::{
    frame_view::FrameView,
    session::{LiveBattle, Override, World, edits},
    state::{Request, State},
    theme, widgets,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Move,
    Unit,
    Face,
    /// Draws a box or a polygon, with some further keys.
    Shape(Layer, &'static str),
    Route,
    Delete,
}

const TOOLS: [(Tool, &str, &str); 11] = [
    (
        Tool::Move,
        "Move",
        "Drag anything, or a group by its diamond. Click a unit or a door for its settings.",
    ),
    (Tool::Unit, "Unit", "Click to drop in a unit, or drag the way that it is to face."),
    (Tool::Face, "Face", "Drag from a unit the way that it is to face. A group turns as one."),
    (Tool::Delete, "Delete", "Click anything to delete it. So does a right click, with any tool."),
    (Tool::Shape(Layer::Obstacles, ""), "Wall", "A wall blocks everything."),
    (Tool::Shape(Layer::Obstacles, ", height: 1"), "Cover", "Cover is one metre high."),
    (Tool::Shape(Layer::Pits, ""), "Pit", "A pit kills whoever is pushed in."),
    (Tool::Shape(Layer::Zones, ""), "Fog", "Fog hides, but stops nothing."),
    (Tool::Shape(Layer::Areas, ""), "Area", "An area is ground to guard, to reach or to win by."),
    (Tool::Shape(Layer::Doors, ", health: 100"), "Door", "A door is a wall that opens or breaks."),
    (Tool::Route, "Route", "Click each stop of a patrol's loop, and then the first again, or press Enter."),
];
/// How many of those are in the first row.
const HANDLING: usize = 4;

/// What has its settings shown.
#[derive(Clone, Copy)]
enum Chosen {
    /// By its index among the spawns.
    Spawn(usize),
    Door(Name),
}

#[derive(Default)]
pub struct Sandbox {
    tool: Tool,
    creature: String,
    team: String,
    /// What has been typed for the next team, and for the next area, door or route.
    team_name: String,
    name: String,
    chosen: Option<Chosen>,
    /// Where the button went down, and on what.
    grip: Option<(Pos2, Option<Thing>)>,
    /// The corners or stops so far.
    draft: Vec<Pos2>,
}

/// What was typed, or else `stem`, as a name that a path can hold and that is not taken.
fn unused_name(typed: &str, stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let words: Vec<&str> =
        typed.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { stem.to_owned() } else { words.join("_") };
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

impl Sandbox {
    pub fn show(&mut self, ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
        if view.tick > 0 {
            ui.label("The sandbox edits how the battle starts.");
            if ui.button("Back to the start").clicked() {
                state.seek(0);
            }
            return;
        }
        self.tools(ui);
        self.chosen.into_iter().for_each(|chosen| settings::of_chosen(ui, view, live.world(), chosen, state));
        self.teams(ui, view, state);
        self.creatures(ui, live.world());
        widgets::heading(ui, "Arena");
        arena_size(ui, view, state);
    }

    fn tools(&mut self, ui: &mut Ui) {
        for row in [&TOOLS[..HANDLING], &TOOLS[HANDLING..]] {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for &(tool, label, tip) in row {
                    if widgets::toggle(ui, self.tool == tool, label, tip) {
                        (self.tool, self.draft) = (tool, Vec::new());
                    }
                }
            });
        }
        widgets::card(ui, |ui| {
            let how = match self.tool {
                Tool::Shape(..) => {
                    " Drag out a box, or click each corner of a polygon and then the first again."
                }
                _ => "",
            };
            TOOLS
                .iter()
                .filter(|it| it.0 == self.tool)
                .for_each(|it| drop(ui.label(theme::muted(format!("{}{how}", it.2)))));
            if matches!(self.tool, Tool::Route | Tool::Shape(Layer::Areas | Layer::Doors, _)) {
                ui.add(
                    TextEdit::singleline(&mut self.name).hint_text("Its name").desired_width(f32::INFINITY),
                );
            }
        });
    }

    fn teams(&mut self, ui: &mut Ui, view: &FrameView, state: &mut State) {
        let teams = &view.header.teams;
        if teams.iter().all(|team| *team.name != self.team) {
            self.team = teams.first().map_or("blue", |team| team.name.as_str()).to_owned();
        }
        widgets::heading(ui, "New units join");
        ui.horizontal_wrapped(|ui| {
            for team in teams {
                let name = theme::strong(team.name.as_str()).color(view.team_color(team.name));
                ui.selectable_value(&mut self.team, team.name.to_string(), name);
            }
        });
        settings::of_team(ui, view, &self.team, state);
        ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.team_name)
                    .hint_text("Another team's name")
                    .desired_width(150.0),
            );
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.button("Add team").clicked() || entered {
                let is_taken = |name: &str| teams.iter().any(|team| team.name.eq_ignore_ascii_case(name));
                self.team = unused_name(&std::mem::take(&mut self.team_name), "team", is_taken);
                state.ask(Request::Edit(edits::add_team(&self.team)));
            } else if teams.len() > 1
                && ui.button("Remove").on_hover_text("The chosen team, with its units").clicked()
            {
                self.chosen = None;
                state.ask(Request::Edit(vec![Override::remove(format!("teams.{}", self.team))]));
            }
        });
    }

    fn creatures(&mut self, ui: &mut Ui, world: &World) {
        let own = edits::creature_names(world);
        let library: Vec<_> =
            World::library_creatures().into_iter().filter(|name| !own.contains(name)).collect();
        if !own.iter().chain(&library).any(|name| *name == self.creature) {
            self.creature = own.first().or(library.first()).copied().unwrap_or_default().to_owned();
        }
        for (title, names) in [("This world's creatures", own), ("The bestiary", library)] {
            if names.is_empty() {
                continue;
            }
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
                        (self.tool, self.creature, self.draft) = (Tool::Unit, name.to_owned(), Vec::new());
                    }
                }
            });
        }
    }
}

fn arena_size(ui: &mut Ui, view: &FrameView, state: &mut State) {
    // While a field is being dragged, the size lives here.
    let id = ui.id().with("size");
    let mut size = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(view.header.arena.size);
    let mut is_held = false;
    ui.horizontal(|ui| {
        for (side, name) in size.iter_mut().zip(["wide", "deep"]) {
            let field = DragValue::new(side)
                .range(1.0..=f32::MAX)
                .speed(0.2)
                .max_decimals(0)
                .update_while_editing(false);
            is_held |= ui.add(field.suffix(format!(" m {name}"))).dragged();
        }
    });
    if is_held {
        ui.data_mut(|data| data.insert_temp(id, size));
    } else if size != view.header.arena.size {
        state.ask(Request::Edit(vec![Override::new("arena.size", format!("{size:?}"))]));
        state.lens.frame(egui::Rect::from_min_size(Pos2::ZERO, size.into()).expand(1.0));
    }
}
