//! What the user is looking at, shared by all panels, and what they ask of the session.

use std::path::PathBuf;

use egui::{Color32, Pos2, Rect};
use skirmish_trace::{Choice, Header, Name, OrderKind, Point, Recording, Tick};

use crate::{
    arena::{Lens, Overlays},
    breakpoints::Breakpoint,
    gauges::Gauge,
    misses,
    session::Override,
    theme,
};

/// These have the same colours in every battle: warm for attacks, cool for movement, grey for waiting.
#[rustfmt::skip]
const USUAL_OPTIONS: [&str; 14] = [
    "strike", "approach", "shoot", "flank", "dash_in", "guard", "disengage", "take_cover", "keep_running", "attack",
    "find_room", "search", "advance", "wait",
];

pub const SPEEDS: [f32; 8] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Why,
    Hit,
    Edit,
    Sandbox,
    Odds,
}

/// Each tab's name on the command line, its label and what it is for.
pub const TABS: [(Tab, &str, &str, &str); 5] = [
    (Tab::Why, "why", "Why", "The selected unit's options, and why it chose as it did"),
    (Tab::Hit, "hit", "Hit", "The stages and arithmetic of one hit, shot, parry, block or miss"),
    (Tab::Edit, "edit", "Edit", "Change a number and see the other future"),
    (Tab::Sandbox, "sandbox", "Sandbox", "Build the encounter: teams, units, walls, routes, areas and doors"),
    (Tab::Odds, "odds", "Odds", "Who wins how often over 200 seeds, and what an edit did to that"),
];

/// Panels only read the session. What would change it waits until the frame is drawn.
#[derive(Clone, Debug)]
pub enum Request {
    Open(PathBuf),
    New,
    Quit,
    RunTrial,
    OpenTrialSeed(u64),
    Restart {
        seed: u64,
    },
    Edit(Vec<Override>),
    ApplyFromCursor(bool),
    Undo,
    Revert,
    Save,
    SaveAs(PathBuf),
    ClearGhost,
    TakeControl(Name),
    Release,
    /// For the unit under control.
    Order(OrderKind),
    Screenshot,
    Gif,
    SaveTrace,
}

#[derive(Clone, Debug, Default)]
pub enum Dialog {
    #[default]
    None,
    Help,
    /// The path that has been typed.
    Open(String),
    /// And what was waiting for the save.
    SaveAs(String, Option<Request>),
    /// This would lose unsaved changes.
    Confirm(Request),
}

#[derive(Default)]
pub struct State {
    /// The cursor, in ticks.
    pub time: f64,
    pub playing: bool,
    pub speed: f32,
    pub selected: Option<Name>,
    /// The option whose reasons are open. `None` is the chosen one.
    pub focus: Option<Choice>,
    /// The place whose gates and curves are open, in the query of that option.
    pub spot: Option<Point>,
    /// The hit or shot in the inspector: an index in the recording's events.
    pub inspected: Option<usize>,
    /// The creature whose numbers are edited while no unit is selected.
    pub edited: Option<Name>,
    pub tab: Tab,
    pub dialog: Dialog,
    pub overlays: Overlays,
    pub lens: Lens,
    pub breakpoints: Vec<Breakpoint>,
    pub plots: Vec<Gauge>,
    /// The frame is for a picture, so it has no hints, messages or marks of the pointer.
    pub posing: bool,
    /// The ticks that a GIF covers.
    pub range: Option<[Tick; 2]>,
    pub muted: bool,
    pub requests: Vec<Request>,
    /// The options seen so far. Each keeps its colour through forks and reloads.
    options: Vec<Name>,
}

impl State {
    pub fn new() -> Self {
        Self { speed: 1.0, options: USUAL_OPTIONS.map(Name::new).to_vec(), ..Self::default() }
    }

    pub fn tick(&self) -> Tick {
        self.time as Tick
    }

    /// Pauses at a tick.
    pub fn seek(&mut self, tick: Tick) {
        (self.time, self.playing) = (tick.into(), false);
    }

    /// Pauses at the last tick. If the battle is over, that is once its last burst has settled.
    pub fn seek_end(&mut self, recording: &Recording) {
        let settling = recording.end().map_or(0, |_| 2 * recording.header().tick_rate);
        self.seek(recording.last_tick().saturating_add(settling));
    }

    /// Whether it is playing at full speed, hardly behind the last that a game has written.
    pub fn is_with_the_game(&self, recording: &Recording) -> bool {
        /// Seconds.
        const NEAR: f64 = 1.2;
        let behind = f64::from(recording.last_tick()) - self.time;
        self.playing && self.speed >= 1.0 && behind <= NEAR * f64::from(recording.header().tick_rate)
    }

    /// Plays on from just before the last that a game has written, so as not to stall until it writes more.
    pub fn join_the_game(&mut self, recording: &Recording) {
        let tick = recording.last_tick().saturating_sub(recording.header().tick_rate / 10);
        (self.time, self.playing, self.speed) = (tick.into(), true, 1.0);
    }

    /// Plays or pauses. From the end of a battle, it plays from the start.
    pub fn toggle_play(&mut self, recording: &Recording) {
        self.playing = !self.playing;
        if self.playing && recording.end().is_some_and(|end| self.tick() >= end.tick) {
            self.time = 0.0;
        }
    }

    pub fn change_speed(&mut self, steps: isize) {
        let now = SPEEDS.iter().position(|&speed| speed >= self.speed).unwrap_or(0);
        self.speed = SPEEDS[now.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    pub fn select(&mut self, unit: Name) {
        (self.selected, self.focus, self.spot) = (Some(unit), None, None);
        if self.tab == Tab::Hit {
            self.tab = Tab::Why;
        }
    }

    /// Jumps to an event, and opens it in the hit inspector if that can.
    pub fn go_to_event(&mut self, recording: &Recording, index: usize) {
        let Some(event) = recording.events().get(index) else { return };
        self.seek(event.tick);
        if let Some(index) = misses::to_inspect(recording, index) {
            (self.inspected, self.tab) = (Some(index), Tab::Hit);
        }
    }

    /// Opens the sandbox, at the start and with all of the arena in view.
    pub fn start_building(&mut self, header: &Header) {
        self.tab = Tab::Sandbox;
        self.seek(0);
        self.lens.frame(Rect::from_min_size(Pos2::ZERO, header.arena.size.into()).expand(1.0));
    }

    pub fn toggle_plot(&mut self, gauge: Gauge) {
        match self.plots.iter().position(|plotted| *plotted == gauge) {
            Some(index) => drop(self.plots.remove(index)),
            None => self.plots.push(gauge),
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn option_color(&mut self, option: Name) -> Color32 {
        let index = self.options.iter().position(|&known| known == option).unwrap_or_else(|| {
            self.options.push(option);
            self.options.len() - 1
        });
        theme::series_color(index)
    }
}
