//! Draws egui's triangles without a GPU, blending as its OpenGL painter does: premultiplied, in gamma space.

use egui::{
    ClippedPrimitive, Color32, ImageData, Pos2, Rect, TextureId, TexturesDelta,
    epaint::{Primitive, Vertex},
};

use super::Picture;

/// Holds the font atlas, which is the only texture that the viewer uses.
#[derive(Default)]
pub struct Raster {
    atlas: Vec<u8>,
    size: [usize; 2],
}

impl Raster {
    pub fn update(&mut self, textures: &TexturesDelta) {
        for (id, delta) in &textures.set {
            let (ImageData::Font(patch), true) = (&delta.image, *id == TextureId::default()) else {
                continue;
            };
            let [left, top] = delta.pos.unwrap_or_else(|| {
                self.size = patch.size;
                self.atlas = vec![0; patch.pixels.len()];
                [0, 0]
            });
            for (index, texel) in patch.srgba_pixels(None).enumerate() {
                let (x, y) = (left + index % patch.width(), top + index / patch.width());
                self.atlas[y * self.size[0] + x] = texel.a();
            }
        }
    }

    pub fn paint(&self, primitives: &[ClippedPrimitive], scale: f32, picture: &mut Picture) {
        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(picture.width as f32, picture.height as f32));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let clip = (*clip_rect * scale).intersect(whole);
            for corners in mesh.indices.chunks_exact(3) {
                let corner = |index: usize| {
                    let vertex = mesh.vertices[corners[index] as usize];
                    Vertex { pos: vertex.pos * scale, ..vertex }
                };
                self.triangle([corner(0), corner(1), corner(2)], clip, picture);
            }
        }
    }

    /// Fills the pixels whose centres are inside. Spans are half open, so that a shared edge is drawn once.
    fn triangle(&self, mut corners: [Vertex; 3], clip: Rect, picture: &mut Picture) {
        corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let [a, b, c] = corners;
        let (ab, ac) = (b.pos - a.pos, c.pos - a.pos);
        let area = ab.x * ac.y - ab.y * ac.x;
        if !area.is_normal() {
            return;
        }
        let textured = a.uv != b.uv || a.uv != c.uv;
        let flat = !textured && a.color == b.color && a.color == c.color;
        let edge = |from: Pos2, to: Pos2, y: f32| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        let pixel = |coordinate: f32| (coordinate - 0.5).ceil().max(0.0) as usize;
        for row in pixel(a.pos.y.max(clip.top()))..pixel(c.pos.y.min(clip.bottom())) {
            let y = row as f32 + 0.5;
            let long = edge(a.pos, c.pos, y);
            let short = if y < b.pos.y { edge(a.pos, b.pos, y) } else { edge(b.pos, c.pos, y) };
            let start = pixel(long.min(short).max(clip.left()));
            let end = pixel(long.max(short).min(clip.right()));
            if start >= end {
                continue;
            }
            let span = &mut picture.pixels[row * picture.width..][start..end];
            if flat && a.color.is_opaque() {
                span.fill([a.color.r(), a.color.g(), a.color.b()]);
                continue;
            }
            for (column, below) in (start..).zip(span) {
                let mut color = a.color;
                if !flat {
                    let (dx, dy) = (column as f32 + 0.5 - a.pos.x, y - a.pos.y);
                    let (to_b, to_c) = ((dx * ac.y - dy * ac.x) / area, (dy * ab.x - dx * ab.y) / area);
                    let coverage = if textured {
                        self.sample(a.uv + (b.uv - a.uv) * to_b + (c.uv - a.uv) * to_c)
                    } else {
                        1.0
                    };
                    let (weight_a, weight_b, weight_c) =
                        ((1.0 - to_b - to_c) * coverage, to_b * coverage, to_c * coverage);
                    let channel = |index: usize| {
                        (a.color[index] as f32 * weight_a
                            + b.color[index] as f32 * weight_b
                            + c.color[index] as f32 * weight_c
                            + 0.5) as u8
                    };
                    color = Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3));
                }
                let [red, green, blue, alpha] = color.to_array();
                let over = |top: u8, bottom: u8| {
                    top.saturating_add(((bottom as u32 * (255 - alpha as u32) + 127) / 255) as u8)
                };
                *below = [over(red, below[0]), over(green, below[1]), over(blue, below[2])];
            }
        }
    }

    /// The atlas's coverage at `uv`, filtered bilinearly.
    fn sample(&self, uv: Pos2) -> f32 {
        let [width, height] = self.size;
        let (x, y) = ((uv.x * width as f32 - 0.5).max(0.0), (uv.y * height as f32 - 0.5).max(0.0));
        let texel = |x: usize, y: usize| self.atlas[y.min(height - 1) * width + x.min(width - 1)] as f32;
        let row = |y: usize| egui::lerp(texel(x as usize, y)..=texel(x as usize + 1, y), x.fract());
        egui::lerp(row(y as usize)..=row(y as usize + 1), y.fract()) / 255.0
    }
}

#[cfg(test)]
mod tests {
    use egui::{Mesh, pos2};

    use super::*;

    #[test]
    fn a_translucent_square_covers_each_of_its_pixels_once_and_stays_in_its_clip() {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(
            Rect::from_min_max(pos2(1.0, 1.0), pos2(9.0, 9.0)),
            Color32::from_rgba_premultiplied(100, 0, 0, 100),
        );
        let clip_rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(6.0, 99.0));
        let mut picture = Picture::filled(8, 8, Color32::BLACK);
        Raster::default().paint(
            &[ClippedPrimitive { clip_rect, primitive: Primitive::Mesh(mesh) }],
            1.0,
            &mut picture,
        );
        for (index, pixel) in picture.pixels.iter().enumerate() {
            let inside = (1..6).contains(&(index % 8)) && index / 8 >= 1;
            assert_eq!(*pixel, [if inside { 100 } else { 0 }, 0, 0], "pixel {index}");
        }
    }
}
