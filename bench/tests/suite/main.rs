//! The benchmarks and the soak.

mod benchmarks;
mod soak;
