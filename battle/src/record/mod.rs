//! From battles to records, and what is built on that: trace files, accounts, reruns and live battles.

mod account;
mod benchmark;
mod decisions;
mod difference;
mod events;
mod frames;
mod header;
mod host;
mod live;
mod options;
mod orders;
mod recorder;
mod rounding;
mod timeline;
mod translator;
mod verify;

pub use self::{
    account::Account,
    benchmark::RecordingCost,
    difference::{Difference, first_difference},
    host::TraceWriter,
    live::Live,
    options::{OptionsError, TraceOptions},
    recorder::{Recorder, record_battle, record_watched},
    translator::Translator,
    verify::{Mismatch, Verified, VerifyError, verify},
};
