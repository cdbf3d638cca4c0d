//! A live battle, with the world that it came from and the changes that are not saved yet.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use skirmish_battle::live::{Difference, Live};
use skirmish_trace::{Recording, Tick};
use skirmish_worlds::{Override, World};

use super::{trial::Trial, watch::Watch};

/// A battle of up to this many units at a time is run to its end at once, so that the whole timeline is there to scrub.
const MOST_RUN_AHEAD: usize = 300;

/// A seed of a trial opens with a ghost, which is run at once, in a battle of up to this many units.
const MOST_GHOSTED: usize = 50;

/// What to tell the user, of a success or a failure.
pub type Report = Result<String, String>;

/// The results of **Run 200**.
pub struct Odds {
    pub now: Trial,
    /// What it is set against: the run before it, or with none, the world before the last edit.
    pub before: Option<Trial>,
    /// The world has been edited since.
    pub is_stale: bool,
}

pub struct LiveBattle {
    pub(super) run: Live,
    /// The world as it is on disk, with the command line's overrides.
    pub saved: World,
    /// That with the unsaved changes. It makes the same battles as the run's, and is written as the file now is.
    world: World,
    /// What that was before the last edit.
    earlier: Option<World>,
    pub odds: Option<Odds>,
    /// The unsaved changes, a gesture at a time.
    gestures: Vec<Vec<Override>>,
    /// Whether changes apply from the cursor, and not from the start.
    pub from_cursor: bool,
    /// Why the files on disk do not load.
    pub broken: Option<String>,
    /// Goes up whenever what was recorded is replaced.
    pub revision: u64,
    watch: Watch,
}

impl LiveBattle {
    pub fn new(world: World, seed: u64) -> Self {
        let mut watch = Watch::default();
        watch.add(world.files().iter().cloned());
        let run = Live::new(&world, seed);
        Self {
            run,
            saved: world.clone(),
            world,
            earlier: None,
            odds: None,
            gestures: Vec::new(),
            from_cursor: false,
            broken: None,
            revision: 0,
            watch,
        }
    }

    pub fn recording(&self) -> &Recording {
        self.run.recording()
    }

    /// With the unsaved changes.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How far it has been run.
    pub fn tick(&self) -> Tick {
        self.run.tick()
    }

    pub fn is_over(&self) -> bool {
        self.run.is_over()
    }

    /// The run before the last change.
    pub fn ghost(&self) -> Option<&Recording> {
        self.run.ghost()
    }

    pub fn clear_ghost(&mut self) {
        self.run.clear_ghost();
    }

    /// The first decision that differs from the ghost's.
    pub fn difference(&self) -> Option<&Difference> {
        self.run.difference()
    }

    pub fn save_trace(&self, path: &Path) -> Report {
        self.run.save(path).map_err(|error| error.to_string())?;
        Ok(format!("Saved {}", path.display()))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Override> {
        self.gestures.iter().flatten()
    }

    pub fn unsaved_gestures(&self) -> usize {
        self.gestures.len()
    }

    /// Steps towards `tick`, and then on if the battle may run ahead. Returns whether it stepped.
    pub fn advance(&mut self, tick: Tick, patience: Duration, ahead: bool) -> bool {
        let (started, from) = (Instant::now(), self.run.tick());
        let ahead = ahead && self.world().compiled().defs().unit_count() <= MOST_RUN_AHEAD;
        let is_small = |run: &Live| run.battle().sim().active().len() <= MOST_RUN_AHEAD;
        let allowance = |run: &Live| match (run.tick() < tick, ahead && is_small(run)) {
            (true, _) => patience,
            (false, true) => Duration::from_millis(6),
            (false, false) => Duration::ZERO,
        };
        while !self.run.is_over() && started.elapsed() < allowance(&self.run) {
            self.run.step();
        }
        self.run.tick() != from
    }

    pub fn rewind(&mut self, tick: Tick) {
        if tick < self.run.tick() {
            self.run.rewind(tick);
            self.revision += 1;
        }
    }

    pub fn restart(&mut self, seed: u64) {
        self.run = Live::new(&self.world, seed);
        self.revision += 1;
    }

    /// Starts the trial of the present world, unless it has had one.
    pub fn run_trial(&mut self) {
        if self.odds.as_ref().is_none_or(|odds| odds.is_stale) {
            let before =
                self.odds.take().map(|odds| odds.now).or_else(|| self.earlier.clone().map(Trial::start));
            self.odds = Some(Odds { now: Trial::start(self.world.clone()), before, is_stale: false });
        }
    }

    /// Opens a seed of the trial. The same seed of the world that it was set against becomes the ghost.
    pub fn open_trial_seed(&mut self, seed: u64) -> Result<(), &'static str> {
        self.restart(seed);
        let before = self.odds.as_ref().and_then(|odds| odds.before.as_ref()).map(Trial::world);
        let Some(before) = before.filter(|it| it.compiled().defs().unit_count() <= MOST_GHOSTED) else {
            return Ok(());
        };
        self.run = Live::new(before, seed);
        self.run.run_to(Tick::MAX);
        self.run.fork(&self.world, 0)
    }

    /// Takes in that the file is laid out anew, though it means the same.
    fn relocate(&mut self) {
        self.world = self.saved.with(&self.gestures.concat()).unwrap_or_else(|_| self.world.clone());
        self.run.take_sources(&self.world);
    }

    /// Goes on under `world`. The run so far becomes the ghost.
    fn fork(&mut self, world: &World, cursor: Tick) -> Report {
        self.revision += 1;
        self.earlier = Some(std::mem::replace(&mut self.world, world.clone()));
        self.odds.iter_mut().for_each(|odds| odds.is_stale = true);
        let tick = if self.from_cursor { cursor } else { 0 };
        let refusal = self.run.fork(world, tick).err();
        if let Some(reason) = refusal {
            self.run.fork(world, 0)?;
            return Ok(format!("Applied from the start, because {reason}"));
        }
        Ok(match tick {
            0 => "Applied from the start".to_owned(),
            tick => format!("Applied from {:.2} s", self.run.recording().header().seconds(tick)),
        })
    }

    fn replace_gestures(&mut self, gestures: Vec<Vec<Override>>, cursor: Tick) -> Report {
        let world = self.saved.with(&gestures.concat()).map_err(|error| first_problem(&error))?;
        self.gestures = gestures;
        self.fork(&world, cursor)
    }

    pub fn edit(&mut self, changes: Vec<Override>, cursor: Tick) -> Report {
        if changes.is_empty() {
            return Err("That is part of the level file, and can be changed only there".to_owned());
        }
        self.replace_gestures([self.gestures.clone(), vec![changes]].concat(), cursor)
    }

    /// Takes back the last so many gestures.
    pub fn undo(&mut self, count: usize, cursor: Tick) -> Report {
        let kept = self.gestures.len().checked_sub(count).ok_or("There is nothing to undo")?;
        self.replace_gestures(self.gestures[..kept].to_vec(), cursor)
    }

    pub fn save(&mut self) -> Report {
        self.saved = self.saved.write_back(&self.gestures.concat()).map_err(|error| error.to_string())?;
        self.gestures.clear();
        self.relocate();
        Ok(format!("Saved {}", self.saved.origin()))
    }

    /// Writes the world as it now is to a new file, and goes on with that file.
    pub fn save_as(&mut self, path: &Path) -> Report {
        let failed = |error: std::io::Error| format!("Cannot write {}: {error}", path.display());
        let world = &self.world;
        File::create_new(path)
            .and_then(|mut file| file.write_all(world.text().as_bytes()))
            .map_err(failed)?;
        // A copy keeps the comments. If it can't stand alone where it is put, the world is written out in full.
        let copy = World::load(path).and_then(|copy| copy.write_back(world.overrides()).map(|_| ()));
        let is_faithful =
            || World::load(path).is_ok_and(|copy| copy.get("teams").ok() == world.get("teams").ok());
        if world.files().len() > 1 || copy.is_err() || !is_faithful() {
            fs::write(path, world.to_yaml()).map_err(failed)?;
        }
        self.saved = World::load(path).map_err(|error| error.to_string())?;
        (self.gestures, self.broken, self.watch) = (Vec::new(), None, Watch::default());
        self.watch.add(self.saved.files().iter().cloned());
        self.relocate();
        Ok(format!("Saved {}", path.display()))
    }

    /// Lets some seconds pass, and says whether it is time to [`Self::reload`].
    pub fn files_changed(&mut self, seconds: f32) -> bool {
        self.watch.changed(seconds)
    }

    /// Takes in the files as they now are, and tells of any news. A broken one leaves the battle as it is.
    pub fn reload(&mut self, cursor: Tick) -> Option<Report> {
        let fresh = match self.saved.reload() {
            Ok(fresh) => fresh,
            Err(error) => {
                // The fault may be in a file that the last good world did not include.
                self.watch.add(error.problems().iter().map(|problem| PathBuf::from(&*problem.location.file)));
                self.broken = Some(error.to_string());
                return None;
            }
        };
        self.watch.add(fresh.files().iter().cloned());
        let (older, was_broken) = (std::mem::replace(&mut self.saved, fresh), self.broken.take().is_some());
        if older.resolved() == self.saved.resolved() {
            self.relocate();
            return was_broken.then(|| Ok(format!("Reloaded {}", self.saved.origin())));
        }
        // Where the file and an unsaved change disagree the file wins, or saving would undo the newer edit.
        let untouched = |change: &Override| {
            let path = guarded_path(change.path());
            older.get(path).ok() == self.saved.get(path).ok()
        };
        let before = self.gestures.len();
        let kept = self.gestures.iter().filter(|gesture| gesture.iter().all(untouched)).cloned().collect();
        let applied =
            self.replace_gestures(kept, cursor).or_else(|_| self.replace_gestures(Vec::new(), cursor));
        let dropped = match before - self.gestures.len() {
            0 => String::new(),
            count => format!(". The file replaced {count} of the unsaved changes"),
        };
        Some(applied.map(|applied| format!("Reloaded {}. {applied}{dropped}", self.saved.origin())))
    }
}

/// What must be unchanged on disk for a change at `path` to mean the same: the first list on the way, since
/// an index names another item once its list has been edited.
fn guarded_path(path: &str) -> &str {
    let is_index = |step: &str| step == "+" || step.parse::<usize>().is_ok();
    let length: usize = path.split('.').take_while(|step| !is_index(step)).map(|step| step.len() + 1).sum();
    &path[..length.saturating_sub(1)]
}

fn first_problem(error: &skirmish_worlds::Error) -> String {
    error.problems().first().map_or_else(String::new, |problem| format!("Not applied: {}", problem.message))
}
