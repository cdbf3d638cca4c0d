//! The benchmarks and the soak.

mod benchmarks;
mod coverage;
mod soak;
