//! A question's answer.

use pyo3::prelude::*;
use skirmish_lab::questions;

#[pyclass(frozen, module = "skirmish._native")]
pub struct Report {
    report: questions::Report,
    /// The file that `train` or `shrink` came to.
    #[pyo3(get)]
    yaml: Option<String>,
}

impl Report {
    pub fn with_yaml(report: questions::Report, yaml: Option<String>) -> Self {
        Self { report, yaml }
    }
}

impl From<questions::Report> for Report {
    fn from(report: questions::Report) -> Self {
        Self::with_yaml(report, None)
    }
}

#[pymethods]
impl Report {
    fn json(&self) -> String {
        let mut text = String::new();
        self.report.write_json(|piece| text.push_str(piece));
        text
    }

    fn text(&self) -> String {
        self.report.text()
    }

    fn html(&self) -> String {
        self.report.html()
    }

    fn warnings(&self) -> Vec<String> {
        self.report.warnings.clone()
    }

    fn passed(&self) -> bool {
        self.report.passed
    }
}
