//! The viewer: a session, a cursor, and the panels that show one at the other.

use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, SidePanel, TopBottomPanel};
use skirmish_trace::Tick;

use crate::{
    arena::Overlay,
    breakpoints::Breakpoint,
    control::Control,
    feedback, fonts, keys,
    panels::{self, Log, Sandbox, Timeline, Toast},
    session::{Report, Session},
    share::GifJob,
    sound::Cue,
    state::{Dialog, State},
    theme,
};

/// Seconds for which the clock runs on after the end, so that the last burst plays out.
const AFTERGLOW: f64 = 1.3;
/// A slower frame than this slows the battle down, so that nothing is skipped unseen.
const LONGEST_STEP: f32 = 0.25;

pub struct Viewer {
    pub session: Session,
    pub state: State,
    pub control: Option<Control>,
    pub gif: Option<GifJob>,
    pub toast: Option<Toast>,
    pub wants_to_quit: bool,
    timeline: Timeline,
    log: Log,
    sandbox: Sandbox,
    /// Whether the fonts have the letters of this recording's names.
    lettered: bool,
    /// How many battles of the trials had ended by the last frame.
    tried: usize,
    /// The tick of the last frame.
    shown: Tick,
    cues: Vec<Cue>,
    pub camera_moving: bool,
}

impl Viewer {
    pub fn new(session: Session, state: State) -> Self {
        let shortfall = (session.live().is_none() && !session.is_being_written())
            .then(|| session.recording().shortfall())
            .flatten();
        Self {
            session,
            state,
            control: None,
            gif: None,
            toast: shortfall.map(|warning| Toast::new(Err(warning))),
            wants_to_quit: false,
            timeline: Timeline::default(),
            log: Log::default(),
            sandbox: Sandbox::default(),
            lettered: false,
            tried: 0,
            shown: 0,
            cues: Vec::new(),
            camera_moving: false,
        }
    }

    /// Shows a message for a while.
    pub fn tell(&mut self, report: Report) {
        self.toast = Some(Toast::new(report));
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// The cursor's tick, within what has been recorded.
    pub fn tick(&self) -> Tick {
        self.state.tick().min(self.session.recording().last_tick())
    }

    /// Lets some seconds pass. Returns whether there is anything new to draw.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let tick = self.tick();
        let stale = self.session.live_mut().and_then(|live| live.files_changed(seconds).then_some(live));
        let mut busy = stale.is_some() || self.state.playing || self.camera_moving || self.gif.is_some();
        if let Some(report) = stale.and_then(|live| live.reload(tick)) {
            self.tell(report);
        }
        busy |= self.toast.take_if(|toast| toast.expire(seconds.min(LONGEST_STEP))).is_some();
        self.continue_gif();
        busy |= self.keep_up_with_the_game();
        self.forget_replaced_events();
        let odds = self.session.live().and_then(|live| live.odds.as_ref());
        let tried =
            odds.map_or(0, |odds| odds.before.iter().chain([&odds.now]).map(|it| it.finished()).sum());
        busy |= std::mem::replace(&mut self.tried, tried) != tried;
        busy | self.play(seconds.min(LONGEST_STEP)) | self.follow_gauges(0)
    }

    /// Takes in what a game has written. A cursor that was keeping up with the game goes on doing so. Returns whether
    /// there was anything.
    fn keep_up_with_the_game(&mut self) -> bool {
        let Some(followed) = self.session.followed_mut() else { return false };
        let (was_with_it, revision) = (self.state.is_with_the_game(&followed.recording), followed.revision);
        let grew = followed.catch_up();
        let is_new = followed.revision != revision;
        if is_new {
            (self.state.time, self.state.range) = (0.0, None);
        }
        if is_new || (was_with_it && !self.state.is_with_the_game(&followed.recording)) {
            let passed = self.state.tick() + 1;
            self.state.join_the_game(&followed.recording);
            self.forget_replaced_events();
            if self.tick() >= passed {
                self.pass_through(passed);
            }
        }
        grew.unwrap_or_else(|error| {
            self.tell(Err(error.to_string()));
            true
        })
    }

    /// Gathers the values that plots and breakpoints need. Returns whether there are more.
    pub fn follow_gauges(&mut self, needed: Tick) -> bool {
        let watched = self.state.breakpoints.iter().filter_map(|point| point.gauge());
        self.session.follow(&watched.chain(self.state.plots.iter().copied()).collect::<Vec<_>>(), needed)
    }

    /// Moves the cursor, and runs a live battle as far as it needs. Returns whether the battle grew.
    fn play(&mut self, seconds: f32) -> bool {
        let State { time, playing, speed, .. } = self.state;
        let rate = f64::from(self.session.recording().header().tick_rate);
        let wanted = if playing { time + f64::from(seconds * speed) * rate } else { time };
        let behind = time as Tick > self.session.recording().last_tick();
        let patience = Duration::from_millis(if behind { 100 } else { 30 });
        let ahead = self.control.is_none();
        let grew = self.session.live_mut().is_some_and(|live| live.advance(wanted as Tick, patience, ahead));
        let last = f64::from(self.session.recording().last_tick());
        let limit = if self.session.is_complete() { last + AFTERGLOW * rate } else { time.max(last + 0.999) };
        self.state.time = wanted.min(limit);
        self.state.playing &= wanted < limit || !self.session.is_complete();
        if playing && self.tick() > time as Tick {
            self.pass_through(time as Tick + 1);
        }
        grew
    }

    /// Stops at a breakpoint between `first` and the cursor, and sounds what happened on the way.
    fn pass_through(&mut self, first: Tick) {
        let ticks = first..=self.tick();
        if self.state.breakpoints.iter().any(|point| point.gauge().is_some()) {
            self.follow_gauges(self.tick());
        }
        let fired = |point: &Breakpoint| Some((point.first_in(&self.session, ticks.clone())?, point.trigger));
        if let Some(((tick, unit), trigger)) =
            self.state.breakpoints.iter().filter_map(fired).min_by_key(|hit| hit.0.0)
        {
            self.state.seek(tick);
            self.state.select(unit);
            self.tell(Ok(format!("Paused: {unit} {trigger}")));
        }
        let recording = self.session.recording();
        let indices = recording.event_indices(first..=self.tick());
        if !self.state.muted && !indices.is_empty() {
            self.cues = feedback::cues(recording, indices.clone().zip(&recording.events()[indices]));
        }
    }

    /// Builds one frame.
    pub fn show(&mut self, ctx: &Context) {
        self.forget_replaced_events();
        if !std::mem::replace(&mut self.lettered, true) {
            let recording = self.session.recording();
            fonts::cover_names(ctx, recording.header_at(recording.last_tick() + 1));
        }
        fonts::cover_typing(ctx);
        // A rerun for the exact think waits a frame after a jump, so that scrubbing never pays for one.
        let (tick, rate) = (self.tick(), self.session.recording().header().tick_rate);
        let rerun = std::mem::replace(&mut self.shown, tick).abs_diff(tick) <= rate / 2;
        let Self { session, state, control, timeline, log, sandbox, .. } = self;
        // Only slow motion needs the fraction, which costs a second frame's worth of lookups.
        let time = if state.speed < 1.0 && state.playing { state.time } else { state.time.floor() };
        let (mut view, ghost) =
            session.views(time, state.selected, state.overlays.has(Overlay::Ghost), rerun);
        (view.focus, view.spot) = (state.focus, state.spot);
        view.heat = state.overlays.has(Overlay::Heat).then(|| session.heat(&view)).flatten();
        for (key, modifiers) in keys::pressed(ctx) {
            let in_dialog = !matches!(state.dialog, Dialog::None);
            if control.is_none() || !Control::claims(key) || modifiers.command || in_dialog {
                keys::obey(key, modifiers, &view, state);
            }
        }

        let frame = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        TopBottomPanel::top("menu")
            .frame(frame(10, 6))
            .show(ctx, |ui| panels::menu(ui, &view, session, state));
        let width = ctx.screen_rect().width();
        SidePanel::right("inspector")
            .frame(frame(10, 8))
            .default_width(372.0)
            .width_range(320.0..=(width * 0.6).max(320.0))
            .show(ctx, |ui| {
                panels::inspector(
                    ui,
                    &view,
                    session,
                    sandbox,
                    control.as_ref().and_then(|control| control.aiming.as_ref()),
                    state,
                )
            });
        let least = Timeline::least_height(state).min(ctx.screen_rect().height() * 0.6);
        let heights = least..=(ctx.screen_rect().height() * 0.6).max(least);
        let timeline_panel = TopBottomPanel::bottom("time").frame(frame(0, 0)).resizable(true);
        timeline_panel.default_height(212.0).height_range(heights).show(ctx, |ui| {
            let widths = 200.0..=(ui.available_width() - Timeline::ONE_ROW - 18.0).max(200.0);
            let log_panel =
                SidePanel::right("log").frame(frame(8, 6)).default_width(310.0).width_range(widths);
            log_panel.show_inside(ui, |ui| log.show(ui, &view, state));
            CentralPanel::default()
                .frame(frame(8, 6))
                .show_inside(ui, |ui| timeline.show(ui, &view, session, state));
        });
        let field = CentralPanel::default().frame(Frame::new().fill(theme::VOID)).show(ctx, |ui| {
            panels::field(ui, (&view, ghost.as_ref()), session, control.as_mut(), sandbox, state)
        });
        self.camera_moving = field.inner;
        let progress = self.gif.as_ref().map(GifJob::progress);
        if let Some((_, arena)) = state.lens.view().filter(|_| !state.posing) {
            panels::notices(ctx, arena, session, self.toast.as_ref(), progress);
        }
        panels::dialog(ctx, session, state);
        drop_button_focus(ctx);
        self.serve_requests();
    }

    fn forget_replaced_events(&mut self) {
        if self.session.forget_the_replaced() {
            self.lettered = false;
            self.timeline.forget();
            self.log.forget();
            self.state.inspected = None;
            self.control.take_if(|control| self.session.recording().unit_index(control.unit).is_none());
        }
    }
}

/// Only a text field may keep the keyboard. A focused button or slider would swallow Space and the arrows.
fn drop_button_focus(ctx: &Context) {
    let typing = ctx.output(|output| output.ime.is_some());
    let focused = ctx.memory(|memory| memory.focused().filter(|&id| memory.had_focus_last_frame(id)));
    if let Some(id) = focused.filter(|_| !typing) {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
    }
}
