//! Carrying out what the panels asked for.

use std::{fs::File, io::BufWriter, path::PathBuf, time::Duration};

use skirmish_trace::{Life, Name, OrderKind};

use crate::{
    app::Viewer,
    control::Control,
    offscreen::Picture,
    session::{LiveBattle, Report, Session},
    share::GifJob,
    state::{Dialog, Request, State, Tab},
};

const GIF_SIZE: [u16; 2] = [720, 450];

impl Viewer {
    pub fn serve_requests(&mut self) {
        for request in std::mem::take(&mut self.state.requests) {
            let unsaved = self.session.live().is_some_and(|live| live.unsaved_gestures() > 0);
            if unsaved && matches!(request, Request::Open(_) | Request::New | Request::Quit) {
                match &mut self.state.dialog {
                    Dialog::SaveAs(_, waiting) => *waiting = Some(request),
                    dialog => *dialog = Dialog::Confirm(request),
                }
            } else {
                let report = self.serve(request).transpose();
                report.into_iter().for_each(|report| self.tell(report));
            }
        }
    }

    /// Gives what there is to tell the user, if anything.
    fn serve(&mut self, request: Request) -> Result<Option<String>, String> {
        let (tick, seed) = (self.tick(), self.session.recording().header().seed);
        match request {
            Request::Open(path) => {
                self.switch_to(Session::open(&path, seed)?);
                self.state.playing = true;
            }
            Request::New => {
                self.switch_to(Session::blank(seed));
                self.state.start_building(self.session.recording().header());
            }
            Request::RunTrial => {
                self.live()?.run_trial();
                self.state.tab = Tab::Odds;
            }
            Request::OpenTrialSeed(seed) => {
                self.live()?.open_trial_seed(seed)?;
                (self.state.time, self.state.playing, self.control) = (0.0, true, None);
                self.state.lens.follow_action();
            }
            Request::Quit => self.wants_to_quit = true,
            Request::Screenshot => self.state.posing = true,
            Request::Gif => {
                let five_seconds = 5 * self.session.recording().header().tick_rate;
                let range = self.state.range.unwrap_or([tick, tick + five_seconds]);
                self.state.playing = false;
                let job = GifJob::new(&mut self.session, &self.state, range, GIF_SIZE);
                self.gif = Some(job.map_err(|error| error.to_string())?);
            }
            Request::Edit(changes) => return self.live()?.edit(changes, tick).map(Some),
            Request::Undo => return self.live()?.undo(1, tick).map(Some),
            Request::Revert => {
                let live = self.live()?;
                return live.undo(live.unsaved_gestures(), tick).map(Some);
            }
            Request::Save => {
                let live = self.live()?;
                if !live.saved.files().is_empty() {
                    return live.save().map(Some);
                }
                self.state.dialog = Dialog::SaveAs(format!("my-{}.yaml", slug(live.saved.name())), None);
            }
            Request::SaveAs(path) => return self.live()?.save_as(&path).map(Some),
            Request::SaveTrace => {
                let path = self.unused_path("jsonl.zst");
                return self.live()?.save_trace(&path).map(Some);
            }
            Request::ApplyFromCursor(from_cursor) => self.live()?.from_cursor = from_cursor,
            Request::ClearGhost => self.live()?.clear_ghost(),
            Request::Restart { seed } => {
                self.live()?.restart(seed);
                (self.state.time, self.state.playing) = (0.0, self.state.tab != Tab::Sandbox);
                self.control = None;
            }
            Request::TakeControl(unit) => self.take_control(unit)?,
            Request::Order(order) => {
                if let Some(control) = &self.control {
                    self.order(control.unit, order)?;
                }
            }
            Request::Release => {
                // It is given back at the end of what was played, wherever the cursor is.
                if let Some(control) = self.control.take() {
                    self.live()?.order(control.unit, OrderKind::Think);
                }
            }
        }
        Ok(None)
    }

    fn switch_to(&mut self, session: Session) {
        let mut state = State::new();
        (state.overlays, state.muted) = (self.state.overlays, self.state.muted);
        *self = Self::new(session, state);
    }

    fn live(&mut self) -> Result<&mut LiveBattle, &'static str> {
        self.session.live_mut().ok_or("A trace cannot be changed. Open a world for that.")
    }

    fn take_control(&mut self, unit: Name) -> Result<(), String> {
        let tick = self.tick();
        let recording = self.live()?.recording();
        let now = recording.unit_index(unit).and_then(|index| recording.unit_at(index, tick));
        if now.is_none_or(|now| now.life == Life::Waiting) {
            return Err(format!("{unit} has not entered. Scrub on to take control."));
        } else if now.is_some_and(|now| now.life != Life::Alive)
            || recording.end().is_some_and(|end| end.tick <= tick)
        {
            return Err(format!("The fight is over for {unit}. Scrub back to take control."));
        }
        if let Some(former) = self.control.replace(Control::new(unit)) {
            self.order(former.unit, OrderKind::Think)?;
        }
        self.order(unit, OrderKind::Stop)?;
        (self.state.speed, self.state.tab) = (self.state.speed.min(1.0), Tab::Why);
        Ok(())
    }

    /// Gives an order at the cursor, in place of whatever came after.
    fn order(&mut self, unit: Name, order: OrderKind) -> Result<(), String> {
        let tick = self.tick();
        let live = self.live()?;
        live.rewind(tick);
        live.order(unit, order);
        Ok(())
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
