//! The visual debugger of Skirmish.
//!
//! What it shows is a function of a recording and a cursor; a live battle is a recording that is still
//! growing. Everything is drawn as egui shapes, so one frame can go to a window or to a file.
//!
//! The `skirmish view` command is the stable interface. The items here serve it, and may change in any release.

mod app;
mod arena;
mod batch;
mod benchmark;
mod breakpoints;
mod control;
mod feedback;
mod fonts;
mod frame_view;
mod gauges;
mod keys;
mod launch;
mod misses;
mod monograms;
mod noise;
mod offscreen;
mod panels;
mod requests;
mod session;
mod share;
mod sound;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;
mod written;

#[doc(hidden)]
pub use crate::{
    benchmark::benchmark,
    launch::{Launch, Options, overlay_names, panel_names},
    session::Session,
    window::why_no_display,
};
