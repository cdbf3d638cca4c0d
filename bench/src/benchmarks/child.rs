//! Running a program to see what it costs.

use std::{
    ffi::OsStr,
    io::Read,
    process::{Command, Stdio},
    time::Instant,
};

use serde_json::Value;
use skirmish_lab::questions::Mistake;
use wait4::Wait4;

/// What a program printed as JSON, and what running it took.
pub(super) struct Cost {
    pub json: Value,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: f64,
}

impl Cost {
    pub fn of(
        program: &OsStr,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Self, Mistake> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let start = Instant::now();
        let mut child =
            command.spawn().map_err(|error| format!("cannot run {}: {error}", program.display()))?;
        let mut printed = String::new();
        child.stdout.take().map(|mut stdout| stdout.read_to_string(&mut printed)).transpose()?;
        let used = child.wait4()?;
        let json = printed.lines().last().and_then(|line| serde_json::from_str::<Printed>(line).ok());
        Ok(Self {
            json: json
                .map(|printed| printed.rest.into())
                .filter(|_| used.status.success())
                .ok_or_else(|| format!("{command:?} failed; run it to see why"))?,
            cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            wall_seconds: start.elapsed().as_secs_f64(),
            peak_bytes: used.rusage.maxrss as f64,
        })
    }

    /// A number in what it printed, by JSON pointer.
    pub fn number(&self, pointer: &str) -> Result<f64, Mistake> {
        Ok(self
            .json
            .pointer(pointer)
            .and_then(Value::as_f64)
            .ok_or_else(|| format!("no number at {pointer}"))?)
    }

    /// The seconds of processor time for each of what one of its counts counts.
    pub fn each(&self, key: &str) -> Result<f64, Mistake> {
        Ok(self.cpu_seconds / self.number(&format!("/{key}"))?)
    }
}

/// A world of many teams prints a gigabyte of figures, which no benchmark reads.
#[derive(serde::Deserialize)]
struct Printed {
    #[serde(default, rename = "figures")]
    _figures: serde::de::IgnoredAny,
    #[serde(flatten)]
    rest: serde_json::Map<String, Value>,
}
