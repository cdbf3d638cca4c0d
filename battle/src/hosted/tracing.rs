//! Writing a game's battle as a trace, while it goes on.

use std::{
    ffi::OsString,
    fmt, fs, io,
    path::{Path, PathBuf},
};

use skirmish_sim::{Ticks, UnitId};
use skirmish_trace::{Detail, Selection, TraceError, Writer};

use super::{HostError, HostedBattle};
use crate::{
    Battle,
    record::{Recorder, Translator, default_detail},
};

/// Seconds of the battle for which records may be held back from someone who follows the file.
const LAG: f32 = 0.1;

pub(super) struct Tracing {
    path: PathBuf,
    recorder: Recorder,
    writer: Writer,
    /// The ticks until the file is next brought up to date.
    wait: Ticks,
    /// The first. A full disk must not stop the game, so it is kept for the end.
    failure: Option<TraceError>,
}

impl HostedBattle {
    /// Starts to write a trace, with every decision's reasons. `skirmish view --follow` shows it as it grows. It is
    /// compressed if its name ends in `.zst`. Any trace that is being written is finished first.
    ///
    /// A trace holds one unbroken battle, so it starts again after [`Self::restore`], and after a reload that carries
    /// only the units over. The trace until then is kept beside it, with `previous-` before its name.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<(), HostError> {
        let real = |path: &Path| path.canonicalize().ok();
        if real(path.as_ref())
            .is_some_and(|path| self.world().files().iter().any(|file| real(file) == Some(path.clone())))
        {
            let source = io::Error::other("it is one of the world's own files");
            return Err(TraceError::Write { path: path.as_ref().into(), source }.into());
        }
        self.finish_recording()?;
        let (path, writer) = (path.as_ref().to_owned(), Writer::create(path.as_ref())?);
        let detail = Detail { decisions: Selection::All, ..default_detail(self.world()) };
        let entered = self.link.arrivals.first().map_or(self.link.tracks.len(), |unit| unit.index());
        let recorder = Recorder::join(&mut self.battle, detail, (0..entered).map(UnitId::from_index));
        let mut tracing = Tracing { path, recorder, writer, wait: 0, failure: None };
        tracing.write();
        tracing.show();
        tracing.failure.take().map_or(Ok(()), Err)?;
        self.tracing = Some(tracing);
        Ok(())
    }

    /// Starts a trace in place of one that this battle's forerunner wrote.
    pub(super) fn record_anew(&mut self, path: &Path) -> Result<(), HostError> {
        let mut name = OsString::from("previous-");
        name.push(path.file_name().unwrap_or_default());
        if path.is_file() {
            let aside = path.with_file_name(name);
            fs::rename(path, &aside).map_err(|source| TraceError::Write { path: aside, source })?;
        }
        self.record(path)
    }

    /// Ends the trace, if there is one, and fails if any of it could not be written. Dropping the battle ends it too.
    pub fn finish_recording(&mut self) -> Result<(), HostError> {
        let Some(mut tracing) = self.tracing.take() else { return Ok(()) };
        tracing.recorder.cut_off(&self.battle);
        tracing.write();
        self.battle.explain(Default::default());
        Ok(tracing.failure.map_or_else(|| tracing.writer.finish(), Err)?)
    }
}

impl Drop for HostedBattle {
    fn drop(&mut self) {
        _ = self.finish_recording();
    }
}

impl Tracing {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `arrivals` is how many units the game added before the tick.
    pub fn note_tick(&mut self, battle: &Battle, arrivals: usize) {
        self.recorder.note_step(battle, arrivals);
        self.wait = self.wait.min(battle.sim().defs().rules.ticks(LAG)).saturating_sub(1);
        self.write();
    }

    /// The battle has been forked onto an edited world.
    pub fn note_edit(&mut self, battle: &mut Battle) {
        self.recorder.note_edit(battle, Translator::of_compiled(battle.world().compiled().clone()));
        self.write();
    }

    fn write(&mut self) {
        for record in self.recorder.drain() {
            self.failure = self.failure.take().or_else(|| self.writer.write(&record).err());
        }
    }

    /// Brings the file up to date, if that is due.
    pub fn show(&mut self) {
        if self.wait == 0 {
            self.failure = self.failure.take().or_else(|| self.writer.flush().err());
            self.wait = Ticks::MAX;
        }
    }
}

impl fmt::Debug for Tracing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tracing").field("path", &self.path).finish_non_exhaustive()
    }
}
