//! What the command line can ask for: a window, a screenshot or a GIF.

use std::{io, time::Duration};

use skirmish_trace::{EventKind, Name, Tick};

use crate::{
    app::Viewer,
    arena::{OVERLAYS, Overlay, OverlayInfo},
    offscreen::Offscreen,
    session::{Session, suggest_name},
    share::{Animation, GifJob, frame_times},
    state::{State, TABS, Tab},
    window,
};

/// How the viewer starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Start paused here.
    pub tick: Option<Tick>,
    /// A unit's name.
    pub select: Option<String>,
    /// One of [`panel_names`].
    pub panel: Option<String>,
    /// Some of [`overlay_names`], to switch on.
    pub show: Vec<String>,
    /// And to switch off.
    pub hide: Vec<String>,
    pub muted: bool,
}

pub fn overlay_names() -> Vec<&'static str> {
    OVERLAYS.iter().map(|info| info.name).collect()
}

pub fn panel_names() -> Vec<&'static str> {
    TABS.iter().map(|tab| tab.1).collect()
}

/// A viewer that is ready to be shown.
pub struct Launch(pub(crate) Viewer);

impl Launch {
    /// Fails if the options name a unit or a tick that the battle does not have.
    pub fn new(mut session: Session, options: &Options) -> Result<Self, String> {
        let mut state = State::new();
        (state.playing, state.muted) = (options.tick.is_none(), options.muted);
        for &OverlayInfo { overlay, name, .. } in OVERLAYS {
            let among = |names: &[String]| names.iter().any(|given| given == name);
            state
                .overlays
                .set(overlay, (state.overlays.has(overlay) || among(&options.show)) && !among(&options.hide));
        }
        if let Some(unit) = options.select.as_ref().filter(|_| session.is_being_written()) {
            // The game may not have added it yet.
            state.select(Name::new(unit));
        } else if let Some(unit) = &options.select {
            // One that enters later is known only once it has.
            if session.recording().unit_index(Name::new(unit)).is_none() {
                session.run_to(options.tick.unwrap_or(0));
                session.run_ahead();
            }
            let names = session.recording().header().units.iter().map(|unit| unit.name.as_str());
            if !names.clone().any(|name| name == unit) {
                let hint = suggest_name(unit, names).map_or(String::new(), |hint| format!("; {hint}"));
                return Err(format!("--select: no unit is called `{unit}`{hint}"));
            }
            state.select(Name::new(unit));
        } else if state.overlays.has(Overlay::Eyes) {
            return Err("--show eyes needs a unit to look through; name one with --select".to_owned());
        }
        let tick = options.tick.unwrap_or(0);
        session.run_to(tick);
        let recording = session.recording();
        if tick > recording.last_tick() {
            return Err(format!(
                "--tick {tick} is past the end of the battle, at tick {}",
                recording.last_tick()
            ));
        }
        state.time = tick.into();
        state.tab =
            TABS.iter().find(|tab| options.panel.as_deref() == Some(tab.1)).map_or(Tab::Why, |tab| tab.0);
        state.inspected = recording.event_indices(0..=tick).rfind(|&index| {
            let kind = &recording.events()[index].kind;
            state.tab == Tab::Hit
                && matches!(kind, EventKind::Hit(_))
                && state.selected.is_none_or(|unit| kind.involves(unit))
        });
        if state.tab == Tab::Sandbox && tick == 0 {
            state.start_building(recording.header());
        }
        Ok(Self(Viewer::new(session, state)))
    }

    /// Opens the window, and returns when it is closed. Fails, with the reason, if there is no display.
    pub fn window(self, size: [u16; 2]) -> Result<(), String> {
        window::open_window(self.0, size)
    }

    /// The whole window as a PNG, with `scale` pixels to a point. It needs no display.
    pub fn screenshot(mut self, size: [u16; 2], scale: f32) -> io::Result<Vec<u8>> {
        (self.0.state.playing, self.0.state.posing) = (false, true);
        self.0.session.run_ahead();
        let mut screen = Offscreen::new(size, scale);
        screen.settle(|ctx| self.0.show(ctx));
        let mut png = Vec::new();
        screen.picture().write_png(&mut png)?;
        Ok(png)
    }

    /// A GIF from the starting tick to `until`, of the arena or of the whole window. It needs no display.
    pub fn gif(mut self, until: Tick, size: [u16; 2], with_panels: bool) -> io::Result<Vec<u8>> {
        let range = [self.0.tick(), until];
        if !with_panels {
            let mut job = GifJob::new(&mut self.0.session, &self.0.state, range, size)?;
            job.work(&self.0.session, Duration::MAX)?;
            return job.finish();
        }
        self.0.session.run_to(until);
        self.0.session.run_ahead();
        let Self(mut viewer) = self;
        let times = frame_times(viewer.session.recording(), range, 1.0);
        viewer.state.lens.frame(GifJob::area(viewer.session.recording(), &times, viewer.state.selected));
        viewer.state.overlays.set(Overlay::Shake, false);
        (viewer.state.playing, viewer.state.posing) = (true, true);
        let (mut screen, mut animation) = (Offscreen::new(size, 1.0), Animation::new(size[0], size[1])?);
        for time in times {
            viewer.state.time = time;
            screen.settle(|ctx| viewer.show(ctx));
            animation.push(screen.picture(), GifJob::CENTISECONDS)?;
        }
        animation.finish()
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.session.recording().header().tick_rate
    }
}
