//! From battles to the records of a trace.

// A new variant must fail the build wherever it is not handled, even that of a `non_exhaustive` enum.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod brains;
mod decisions;
mod detail;
mod events;
mod frames;
mod header;
mod host;
mod orders;
mod recorder;
mod rounding;
mod translator;

pub use self::{
    detail::default_detail,
    header::planned_brain,
    host::TraceWriter,
    recorder::{Recorder, record_battle, record_watched},
    translator::Translator,
};
