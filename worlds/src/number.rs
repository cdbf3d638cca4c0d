//! The numbers of a world, as the lab and the viewer list them.

/// A number of a world that can be changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub path: String,
    pub value: f64,
    /// The least and the most that load.
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// `m`, `s`, `deg`, `m/s`, `deg/s`, `Hz` or nothing.
    pub unit: &'static str,
    pub doc: &'static str,
    /// Whether some file or override gives it. If not, it is a default.
    pub written: bool,
}
