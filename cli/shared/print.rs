//! Printing that never panics. Results go to stdout, progress and warnings to stderr.

use std::{
    fmt::Arguments,
    io::{self, ErrorKind, IsTerminal, Write},
    sync::OnceLock,
};

use super::BadInput;

/// `println!` for results.
macro_rules! say {
    () => { say!("") };
    ($($text:tt)*) => { $crate::shared::print::to_stdout(format_args!("{}\n", format_args!($($text)*))) };
}

/// `eprintln!` for progress and warnings.
macro_rules! note {
    ($($text:tt)*) => { $crate::shared::print::to_stderr(format_args!("{}\n", format_args!($($text)*))) };
}

static STDOUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Once stdout has failed, the rest is dropped and the command goes on: its files and exit code still count.
pub fn to_stdout(text: Arguments) {
    if STDOUT_ERROR.get().is_none()
        && let Err(error) = io::stdout().lock().write_all(harmless(text).as_bytes())
    {
        STDOUT_ERROR.get_or_init(|| error);
    }
}

pub fn to_stderr(text: Arguments) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().lock().write_all(harmless(text).as_bytes());
}

/// A line of news during work. On a terminal it takes the place of the progress bar, which is then drawn again
/// below it.
pub fn tell(line: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(b"\r\x1b[K");
    }
    note!("{line}");
}

/// Text from a file must not be able to drive the terminal. JSON and YAML read these escapes as what they stand for.
fn harmless(text: Arguments) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Fails if results were lost, unless it was because their reader had seen enough.
pub fn finish() -> Result<(), BadInput> {
    let flushed = io::stdout().flush();
    match STDOUT_ERROR.get().or(flushed.as_ref().err()) {
        Some(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}
