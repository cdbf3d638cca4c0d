//! Carrying out what the panels asked for.

use std::{fs::File, io::BufWriter, path::PathBuf, time::Duration};

use skirmish_ai::Order;
use skirmish_sim::UnitId;
use skirmish_trace::Name;

use crate::{
    app::Viewer,
    control::Control,
    session::{Report, Session},
    share::{GifJob, Picture},
    state::{Dialog, Request, State, Tab},
};

const GIF_SIZE: [u16; 2] = [720, 450];

impl Viewer {
    pub fn serve_requests(&mut self) {
        for request in std::mem::take(&mut self.state.requests) {
            let unsaved = self.session.bench().is_some_and(|bench| bench.unsaved_gestures() > 0);
            if unsaved && matches!(request, Request::Open(_) | Request::Quit) {
                self.state.dialog = Dialog::Confirm(request);
            } else {
                let report = self.serve(request);
                self.tell(report);
            }
        }
    }

    fn serve(&mut self, request: Request) -> Report {
        match request {
            Request::Open(path) => {
                let session = Session::open(&path, self.session.recording().header().seed)?;
                let mut state = State::new();
                (state.playing, state.overlays, state.muted) = (true, self.state.overlays, self.state.muted);
                *self = Self::new(session, state);
            }
            Request::Quit => self.wants_to_quit = true,
            Request::Screenshot => self.wants_screenshot = true,
            Request::Gif => {
                let five_seconds = 5 * self.session.recording().header().tick_rate;
                let range = self.state.range.unwrap_or([self.tick(), self.tick() + five_seconds]);
                self.state.playing = false;
                self.gif = Some(
                    GifJob::new(&mut self.session, &self.state, range, GIF_SIZE)
                        .map_err(|error| error.to_string())?,
                );
            }
            request => return self.change_battle(request),
        }
        Ok(String::new())
    }

    fn change_battle(&mut self, request: Request) -> Report {
        let (tick, trace_path) =
            (self.tick(), matches!(request, Request::SaveTrace).then(|| self.unused_path("jsonl.zst")));
        let Self { session, state, control, .. } = self;
        let bench = session.bench_mut().ok_or("A trace cannot be changed. Open a world for that.")?;
        match request {
            Request::Edit(changes) => return bench.edit(changes, tick),
            Request::Undo => return bench.undo(1, tick),
            Request::Revert => return bench.undo(bench.unsaved_gestures(), tick),
            Request::Save if bench.saved.files().is_empty() => {
                state.dialog = Dialog::SaveAs(format!("my-{}.yaml", slug(bench.saved.name())))
            }
            Request::Save => return bench.save(),
            Request::SaveAs(path) => return bench.save_as(&path),
            Request::ApplyFromCursor(from_cursor) => bench.from_cursor = from_cursor,
            Request::ClearGhost => bench.live.clear_ghost(),
            Request::Restart { seed } => {
                bench.restart(seed);
                (state.time, state.playing, *control) = (0.0, state.tab != Tab::Sandbox, None);
            }
            Request::TakeControl(unit) => {
                let recording = bench.live.recording();
                let now = recording.unit_index(unit).and_then(|index| recording.unit_at(index, tick));
                if now.is_none_or(|now| now.life != skirmish_trace::Life::Alive)
                    || recording.end().is_some_and(|end| end.tick <= tick)
                {
                    return Err(format!("The fight is over for {unit}. Scrub back to take control."));
                }
                let former = control.replace(Control::new(unit));
                former.into_iter().for_each(|former| self.order(former.unit, Order::Think));
                self.order(unit, Order::Stop);
                (self.state.playing, self.state.speed, self.state.tab) =
                    (true, self.state.speed.min(1.0), Tab::Why);
            }
            Request::Order(order) => {
                let unit = control.as_ref().map(|control| control.unit);
                unit.into_iter().for_each(|unit| self.order(unit, order));
            }
            Request::Release => {
                // It is given back at the end of what was played, wherever the cursor is.
                let unit = control.take().and_then(|control| bench.live.recording().unit_index(control.unit));
                unit.into_iter().for_each(|unit| bench.live.order(UnitId::from_index(unit), Order::Think));
            }
            _ => {
                if let Some(path) = trace_path {
                    bench.live.save(&path).map_err(|error| error.to_string())?;
                    return Ok(format!("Saved {}", path.display()));
                }
            }
        }
        Ok(String::new())
    }

    /// Gives an order at the cursor, in place of whatever came after.
    fn order(&mut self, unit: Name, order: Order) {
        let (tick, index) = (self.tick(), self.session.recording().unit_index(unit));
        if let (Some(bench), Some(index)) = (self.session.bench_mut(), index) {
            bench.rewind(tick);
            bench.live.order(UnitId::from_index(index), order);
        }
    }

    pub fn save_screenshot(&mut self, picture: &Picture) {
        let path = self.unused_path("png");
        let written = File::create_new(&path).and_then(|file| picture.write_png(BufWriter::new(file)));
        self.tell(saved(path, written));
    }

    /// Draws a little more of the GIF that is being made, and saves it once it is whole.
    pub fn continue_gif(&mut self) {
        let Some(mut job) = self.gif.take() else { return };
        match job.work(&self.session, Duration::from_millis(40)) {
            Ok(false) => self.gif = Some(job),
            done => {
                let path = self.unused_path("gif");
                let written = done.and_then(|_| job.finish()).and_then(|bytes| std::fs::write(&path, bytes));
                self.tell(saved(path, written));
            }
        }
    }

    /// A name in the working folder that no file has yet.
    fn unused_path(&self, extension: &str) -> PathBuf {
        let header = self.session.recording().header();
        let path = |number: u32| {
            PathBuf::from(format!("{}-seed{}-{number}.{extension}", slug(&header.name), header.seed))
        };
        (1..u32::MAX).map(path).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }
}

fn saved(path: PathBuf, written: std::io::Result<()>) -> Report {
    let path = path.display();
    written.map(|()| format!("Saved {path}")).map_err(|error| format!("Cannot write {path}: {error}"))
}

/// A world's name, made safe for a file's.
fn slug(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "battle".to_owned()
    } else {
        words.join("-").to_lowercase().chars().take(40).collect()
    }
}
