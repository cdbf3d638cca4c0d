//! End-to-end tests through the `skirmish` binary and the public API: one module a topic.

mod support;

mod command_line;
mod embedding;
mod fixtures;
mod lab;
mod live;
mod manual;
mod soak;
mod traces;
mod view;
mod window;
mod world_files;
