//! Films the arena over a range of ticks, a few frames at a time.

use std::{
    io,
    time::{Duration, Instant},
};

use egui::{CentralPanel, Frame, Pos2, Rect};
use skirmish_trace::{EventKind, Life, Name, Recording, Tick};

use super::Animation;
use crate::{
    arena::{self, Camera, Canvas, Overlay, Overlays},
    fonts,
    offscreen::Offscreen,
    session::Session,
    state::State,
    theme,
};

const FRAMES_A_SECOND: u16 = 20;

pub struct GifJob {
    screen: Offscreen,
    animation: Animation,
    times: Vec<f64>,
    done: usize,
    area: Rect,
    overlays: Overlays,
    selected: Option<Name>,
}

/// The cursor for each frame of a GIF, in ticks.
pub fn frame_times(recording: &Recording, [from, to]: [Tick; 2], speed: f32) -> Vec<f64> {
    let step = f64::from(speed) * f64::from(recording.header().tick_rate.max(1)) / f64::from(FRAMES_A_SECOND);
    let to = f64::from(to.min(recording.last_tick()));
    (0..)
        .map(|frame| f64::from(from).min(to) + f64::from(frame) * step)
        .take_while(|&time| time <= to)
        .collect()
}

impl GifJob {
    pub const CENTISECONDS: u16 = 100 / FRAMES_A_SECOND;

    pub fn new(session: &mut Session, state: &State, range: [Tick; 2], size: [u16; 2]) -> io::Result<Self> {
        session.run_to(range[1]);
        let times = frame_times(session.recording(), range, state.speed);
        let area = state
            .lens
            .chosen_area()
            .unwrap_or_else(|| Self::area(session.recording(), &times, state.selected));
        // A jolt changes every pixel, which would double the size of the file.
        let mut overlays = state.overlays;
        overlays.set(Overlay::Shake, false);
        let (mut screen, animation) = (Offscreen::new(size, 1.0), Animation::new(size[0], size[1])?);
        screen.frame(Vec::new(), |ctx| fonts::cover_names(ctx, session.recording().header()));
        Ok(Self { screen, animation, times, done: 0, area, overlays, selected: state.selected })
    }

    /// One still view that holds every blow and the selected unit. With no blows, it holds the living throughout.
    pub fn area(recording: &Recording, times: &[f64], selected: Option<Name>) -> Rect {
        let ticks = || times.iter().map(|&time| time as Tick);
        let state = |unit: Name, tick: Tick| {
            recording.unit_at(recording.unit_index(unit)?, tick).filter(|state| state.life != Life::Waiting)
        };
        let mut states = Vec::new();
        for event in recording.events_in(ticks().next().unwrap_or(0)..=ticks().next_back().unwrap_or(0)) {
            if let EventKind::Hit(hit) = &event.kind {
                states.extend(
                    [hit.attacker, hit.target].into_iter().filter_map(|unit| state(unit, event.tick)),
                );
            }
        }
        if states.is_empty() {
            states.extend(
                ticks()
                    .step_by(4)
                    .flat_map(|tick| recording.frame_at(tick).units)
                    .filter(|state| state.life == Life::Alive),
            );
        }
        states.extend(ticks().filter_map(|tick| state(selected?, tick)));
        let field = Rect::from_min_size(Pos2::ZERO, recording.header().arena.size.into());
        arena::action_area(states.iter().map(|state| state.at().into()), field)
    }

    pub fn progress(&self) -> f32 {
        self.done as f32 / self.times.len().max(1) as f32
    }

    /// Draws frames for about this long. Returns whether all are done.
    pub fn work(&mut self, session: &Session, allowance: Duration) -> io::Result<bool> {
        let started = Instant::now();
        while let Some(&time) = self.times.get(self.done).filter(|_| started.elapsed() < allowance) {
            let (mut view, ghost) =
                session.views(time, self.selected, self.overlays.has(Overlay::Ghost), true);
            view.heat = self.overlays.has(Overlay::Heat).then(|| session.heat(&view)).flatten();
            self.screen.frame(Vec::new(), |ctx| {
                CentralPanel::default().frame(Frame::new().fill(theme::VOID)).show(ctx, |ui| {
                    let screen = arena::scoreboard(ui.painter(), ui.max_rect(), &view, self.overlays);
                    let canvas = Canvas {
                        painter: ui.painter_at(screen),
                        camera: Camera::framing(self.area, screen),
                        screen,
                    };
                    arena::draw(&canvas, &view, ghost.as_ref(), self.overlays, self.selected, None);
                });
            });
            self.animation.push(self.screen.picture(), Self::CENTISECONDS)?;
            self.done += 1;
        }
        Ok(self.done == self.times.len())
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.animation.finish()
    }
}
