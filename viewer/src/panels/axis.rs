//! The time axis that the timeline, its lanes and the chart of scores share.

use egui::{Rangef, Response};
use skirmish_trace::Tick;

use crate::state::State;

pub const NAME_WIDTH: f32 = 84.0;

/// Between ticks and places along the timeline.
#[derive(Clone, Copy)]
pub struct Axis {
    pub ticks: Rangef,
    pub points: Rangef,
}

impl Axis {
    pub fn x(self, tick: Tick) -> f32 {
        egui::remap(tick as f32, self.ticks, self.points)
    }

    pub fn tick(self, x: f32) -> Tick {
        egui::remap_clamp(x, self.points, self.ticks).round() as Tick
    }

    /// A press or a drag moves the cursor; with Shift, it marks a range.
    pub fn scrub(self, response: &Response, state: &mut State) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let (shift, origin) =
            response.ctx.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
        let tick = self.tick(pointer.x);
        state.seek(tick);
        if let Some(origin) = origin.filter(|_| shift).map(|origin| self.tick(origin.x)) {
            state.range = (origin != tick).then(|| [origin.min(tick), origin.max(tick)]);
        }
    }
}
