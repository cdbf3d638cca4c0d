//! Running the binary in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// A path in the source tree.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder to run commands in. It is removed when dropped.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, set to run here with no display and no input.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `skirmish` with arguments that are separated by spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_args(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    command: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            command: format!("{command:?}"),
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    fn check(self, holds: impl FnOnce(&Self) -> bool, expected: &str) -> Self {
        let Self { command, code, stdout, stderr } = &self;
        assert!(holds(&self), "expected {expected}\n{command}: exit {code:?}\n{stdout}\n{stderr}");
        self
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        self.check(|ran| ran.code == Some(code), &format!("exit {code}"))
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        self.check(|ran| ran.stdout.contains(text), &format!("{text:?} on stdout"))
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        self.check(|ran| ran.stderr.contains(text), &format!("{text:?} on stderr"))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:#?}"))
    }
}
