//! Runs the viewer's frames with no window: for screenshots, GIFs, tests and the benchmark.

mod picture;
mod raster;

use egui::{ClippedPrimitive, Context, Event, Pos2, RawInput, Rect, Vec2, vec2};

pub use self::picture::Picture;
use self::raster::Raster;
use crate::theme;

pub struct Offscreen {
    ctx: Context,
    raster: Raster,
    size: Vec2,
    scale: f32,
    seconds: f64,
    primitives: Vec<ClippedPrimitive>,
}

impl Offscreen {
    /// A screen of this many points, with `scale` pixels to each.
    pub fn new([width, height]: [u16; 2], scale: f32) -> Self {
        let ctx = Context::default();
        theme::install(&ctx);
        let size = vec2(width.into(), height.into());
        Self { ctx, raster: Raster::default(), size, scale, seconds: 0.0, primitives: Vec::new() }
    }

    /// All of one sixtieth of a second's frame, short of rasterising.
    pub fn frame(&mut self, events: Vec<Event>, show: impl FnMut(&Context)) {
        self.seconds += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let mut input = RawInput { screen_rect, time: Some(self.seconds), events, ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.scale);
        let output = self.ctx.run(input, show);
        self.raster.update(&output.textures_delta);
        self.primitives = self.ctx.tessellate(output.shapes, output.pixels_per_point);
    }

    /// Runs the few frames that egui needs to learn the sizes of its panels and tables.
    pub fn settle(&mut self, mut show: impl FnMut(&Context)) {
        for _ in 0..3 {
            self.frame(Vec::new(), &mut show);
        }
    }

    /// The last frame, in pixels.
    pub fn picture(&self) -> Picture {
        let size = (self.size * self.scale).round();
        let mut picture = Picture::filled(size.x as usize, size.y as usize, theme::VOID);
        self.raster.paint(&self.primitives, self.scale, &mut picture);
        picture
    }
}
