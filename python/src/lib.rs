//! `skirmish._native`: the Rust half of the Python package. It only translates; `skirmish/_native.pyi` has its types.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod arguments;
mod episodes;
mod errors;
mod hosted;
mod inquiries;
mod job;
mod report;
mod searches;
mod studies;
mod threads;
mod world;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        episodes::Episodes,
        errors::{Error, WorldError},
        hosted::HostedBattle,
        inquiries::{battles, test, why, why_at, why_in_trace, worth},
        job::Job,
        report::Report,
        searches::{shrink, train, tune},
        studies::{Study, compare, doctor, matrix, merge, rank, run, sweep},
        world::{World, bundled_worlds},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
