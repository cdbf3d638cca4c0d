//! Reads back the text of a frame, so that tests can find a control by its label and check what a user reads.

use egui::{Context, LayerId, Rect, Shape};

/// Every piece of text that is visible in the frame being built, with its place in points.
pub fn texts(ctx: &Context) -> Vec<(String, Rect)> {
    let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.retain(|layer| *layer != LayerId::background());
    layers.insert(0, LayerId::background());
    let mut found = Vec::new();
    ctx.graphics(|graphics| {
        for clipped in
            layers.iter().filter_map(|layer| graphics.get(*layer)).flat_map(|list| list.all_entries())
        {
            collect(&clipped.shape, clipped.clip_rect, &mut found);
        }
    });
    found
}

fn collect(shape: &Shape, clip: Rect, found: &mut Vec<(String, Rect)>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, clip, found)),
        Shape::Text(text) => {
            let place = text.galley.rect.translate(text.pos.to_vec2()).intersect(clip);
            if place.is_positive() {
                found.push((text.galley.text().to_owned(), place));
            }
        }
        _ => {}
    }
}
