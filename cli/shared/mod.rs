//! What all subcommands have in common.

#[macro_use]
pub mod print;

mod exit;
mod files;
mod lab;
mod trace;
mod wildcards;
mod world;

pub use self::{
    exit::{CommandResult, Verdict, exit_code},
    files::{Output, refuse_overwrite, write_file},
    lab::{JobArgs, OutputArgs, PROGRESS, SeedArgs, StudyArgs, parse_fraction, parse_positive},
    trace::TraceArgs,
    wildcards::expand_wildcards,
    world::{SetArgs, WorldArgs},
};

/// Exit 2: why a command could not do its work. Any error or string converts to it with `?`.
pub type BadInput = Box<dyn std::error::Error + Send + Sync>;
