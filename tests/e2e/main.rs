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
mod world_files;
mod view;
mod window;
