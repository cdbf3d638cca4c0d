//! How a command ends.

use std::process::ExitCode;

use super::{BadInput, print};

/// What a command that could do its work found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exit 0.
    Passed,
    /// Exit 1: a test or a check of behaviour failed, and the command has said which.
    Failed,
    /// Ctrl-C cut the work short, and the command has reported the part that was done.
    Interrupted,
}

impl Verdict {
    /// What a shell gives for a program that Ctrl-C ended.
    pub const INTERRUPTED: u8 = 130;

    pub fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

pub type CommandResult = Result<Verdict, BadInput>;

pub fn exit_code(result: CommandResult) -> ExitCode {
    match result.and_then(|verdict| print::finish().map(|()| verdict)) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Ok(Verdict::Interrupted) => ExitCode::from(Verdict::INTERRUPTED),
        Err(error) => {
            note!("error: {}", error.to_string().trim_end());
            ExitCode::from(2)
        }
    }
}
