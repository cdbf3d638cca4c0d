//! Screenshots and GIFs.

mod animation;
mod gif_job;
mod picture;

pub use self::{
    animation::Animation,
    gif_job::{GifJob, frame_times},
    picture::Picture,
};
