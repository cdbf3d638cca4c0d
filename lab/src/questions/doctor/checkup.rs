//! The outcome of looking for one finding.

use serde::Serialize;

use crate::{batch::Sighting, stats::Estimate};

#[derive(Default, Serialize)]
pub(super) struct Checkup {
    pub finding: &'static str,
    pub found: bool,
    pub expected: bool,
    #[serde(flatten)]
    pub estimate: Option<Estimate>,
    pub limit: Option<f64>,
    /// Why it could not be looked for.
    pub skipped: Option<String>,
    pub cases: Vec<Case>,
}

#[derive(Serialize)]
pub(crate) struct Case {
    /// The creature or the ware that it is about, if it is about one.
    #[serde(skip)]
    pub subject: Option<String>,
    pub message: String,
    pub example: Option<Sighting>,
    /// The command that shows or explains it.
    pub command: Option<String>,
    /// The options that it mostly comes of.
    pub options: Vec<String>,
}

impl Case {
    pub fn shown(message: String, example: Option<Sighting>) -> Self {
        Self {
            subject: None,
            message,
            command: example.as_ref().map(|example| example.view.clone()),
            example,
            options: Vec::new(),
        }
    }
}
