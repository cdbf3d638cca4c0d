//! From battles to the records of a trace.

mod brains;
mod cast;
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

pub(crate) use self::brains::info;
pub use self::{
    cast::Cast,
    detail::default_detail,
    header::planned_brain,
    host::TraceWriter,
    recorder::{Recorder, record_battle, record_watched},
    translator::Translator,
};
