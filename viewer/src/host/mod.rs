//! Where frames go: a real window, or memory.

mod drawn;
mod offscreen;
mod raster;
mod window;

pub use self::{
    drawn::texts,
    offscreen::Offscreen,
    window::{open_window, why_no_display},
};
