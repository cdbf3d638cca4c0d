//! Printing that never panics. Results go to stdout, progress and warnings to stderr.

use std::{
    fmt::Arguments,
    io::{self, ErrorKind, Write},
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
        && let Err(error) = io::stdout().lock().write_fmt(text)
    {
        STDOUT_ERROR.get_or_init(|| error);
    }
}

pub fn to_stderr(text: Arguments) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().lock().write_fmt(text);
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
