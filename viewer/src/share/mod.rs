//! Animated GIFs.

mod animation;
mod gif_job;

pub use self::{
    animation::Animation,
    gif_job::{GifJob, frame_times},
};
