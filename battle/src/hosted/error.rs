//! Why a call from a game was refused.

use skirmish_trace::TraceError;

/// Why a call to a [`HostedBattle`](super::HostedBattle) failed. Its text says what was wrong, for a log.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// The world cannot be loaded, or not with the game's walls in it.
    #[error(transparent)]
    World(#[from] skirmish_worlds::Error),
    /// The unit was never added, or has been removed.
    #[error("{0}")]
    NoSuchUnit(String),
    /// The world has no such team, creature, attack or door.
    #[error("{0}")]
    NoSuchName(String),
    /// A number is not finite, or is out of its range.
    #[error("{0}")]
    BadNumber(String),
    /// The bytes are not a saved battle that can be restored.
    #[error("{0}")]
    BadSave(String),
    /// The trace cannot be written.
    #[error(transparent)]
    Trace(#[from] TraceError),
}

impl HostError {
    pub(super) fn unknown<S: AsRef<str>>(
        what: &str,
        given: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let help = skirmish_worlds::suggest_name(given, known).map(|help| format!("; {help}"));
        Self::NoSuchName(format!("the world has no {what} `{given}`{}", help.unwrap_or_default()))
    }
}

pub(super) fn finite(what: &str, number: f32) -> Result<f32, HostError> {
    if number.is_finite() {
        Ok(number)
    } else {
        Err(HostError::BadNumber(format!("{what} cannot be {number}")))
    }
}
