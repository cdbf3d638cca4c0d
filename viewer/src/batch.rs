//! Small shapes that a frame has by the hundred, gathered into one mesh. Tessellating each costs several times more.

use egui::{
    Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2,
    emath::GuiRounding,
    epaint::{TessellationOptions, Tessellator, Vertex},
    layers::ShapeIdx,
    pos2,
};

/// Points from the middle of the box that every other is stretched from to its sides.
const HALF_BOX: f32 = 8.0;

/// A shape round the origin, tessellated once.
pub struct Stamp(Mesh);

impl Stamp {
    pub fn new(painter: &Painter, shape: Shape) -> Self {
        let mut mesh = Mesh::default();
        Tessellator::new(painter.pixels_per_point(), TessellationOptions::default(), [1, 1], Vec::new())
            .tessellate_shape(shape, &mut mesh);
        Self(mesh)
    }

    pub fn print(&self, mesh: &mut Mesh, at: Pos2) {
        self.print_as(mesh, |vertex| Vertex { pos: vertex.pos + at.to_vec2(), ..vertex });
    }

    fn print_as(&self, mesh: &mut Mesh, change: impl Fn(Vertex) -> Vertex) {
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(self.0.indices.iter().map(|index| first + index));
        mesh.vertices.extend(self.0.vertices.iter().copied().map(change));
    }
}

/// Boxes with round corners. They lie under whatever is painted after they are begun.
pub struct Boxes {
    painter: Painter,
    depth: ShapeIdx,
    radius: f32,
    stamp: Stamp,
    mesh: Mesh,
}

impl Boxes {
    /// With room for about `count`.
    pub fn begin(painter: &Painter, radius: f32, count: usize) -> Self {
        let model = Rect::from_pos(Pos2::ZERO).expand(HALF_BOX);
        let (stamp, mut mesh) =
            (Stamp::new(painter, Shape::rect_filled(model, radius, Color32::WHITE)), Mesh::default());
        mesh.vertices.reserve(count * stamp.0.vertices.len());
        mesh.indices.reserve(count * stamp.0.indices.len());
        Self { painter: painter.clone(), depth: painter.add(Shape::Noop), radius, stamp, mesh }
    }

    pub fn add(&mut self, place: Rect, color: Color32) {
        if place.size().min_elem() < 2.0 * self.radius {
            // Its corners would pass through each other.
            self.painter.rect_filled(place, self.radius, color);
            return;
        }
        let Rect { min, max } = place.round_to_pixels(self.painter.pixels_per_point()).shrink(HALF_BOX);
        self.stamp.print_as(&mut self.mesh, |vertex| {
            let Vec2 { x, y } = vertex.pos.to_vec2();
            Vertex {
                pos: pos2(x + if x < 0.0 { min.x } else { max.x }, y + if y < 0.0 { min.y } else { max.y }),
                color: if vertex.color.a() == 0 { vertex.color } else { color },
                ..vertex
            }
        });
    }

    pub fn finish(self) {
        self.painter.set(self.depth, self.mesh);
    }
}

#[cfg(test)]
mod tests {
    use egui::{LayerId, vec2};

    use super::*;
    use crate::offscreen::Offscreen;

    #[test]
    fn boxes_look_as_egui_s_own_do() {
        let sizes = [vec2(70.0, 5.0), vec2(41.3, 26.0), vec2(2.0, 5.0)];
        let places = [0, 1, 2].map(|row| Rect::from_min_size(pos2(3.4, 2.0 + 30.0 * row as f32), sizes[row]));
        let picture = |is_batched: bool| {
            let mut screen = Offscreen::new([80, 80], 2.0);
            screen.settle(|ctx| {
                let painter = ctx.layer_painter(LayerId::background());
                let mut boxes = Boxes::begin(&painter, 2.0, 3);
                for place in places {
                    match is_batched {
                        true => boxes.add(place, Color32::GOLD),
                        false => _ = painter.rect_filled(place, 2.0, Color32::GOLD),
                    }
                }
                boxes.finish();
            });
            screen.picture().pixels
        };
        let (ours, theirs) = (picture(true), picture(false));
        assert!(ours.iter().filter(|pixel| pixel[0] == 255).count() > 4000);
        assert!(ours.as_flattened().iter().zip(theirs.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2));
    }
}
