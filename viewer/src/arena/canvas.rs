//! Drawing in metres. Places in the arena are `Pos2` with y up; angles are radians, counter-clockwise.

use std::f32::consts::TAU;

use egui::{
    Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2,
    epaint::{Vertex, WHITE_UV},
    vec2,
};

/// What part of the arena is on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Pos2,
    /// Points to a metre.
    pub zoom: f32,
}

impl Camera {
    pub fn framing(area: Rect, screen: Rect) -> Self {
        let zoom = (screen.size() / area.size().max(Vec2::splat(1.0))).min_elem();
        Self { centre: area.center(), zoom: zoom.clamp(0.05, 90.0) }
    }

    pub fn to_screen(self, place: Pos2, screen: Rect) -> Pos2 {
        screen.center() + flip(place - self.centre) * self.zoom
    }

    pub fn to_arena(self, point: Pos2, screen: Rect) -> Pos2 {
        self.centre + flip(point - screen.center()) / self.zoom
    }

    pub fn pan(&mut self, points: Vec2) {
        self.centre -= flip(points) / self.zoom;
    }

    /// Zooms, keeping the place under `point` where it is.
    pub fn zoom_at(&mut self, factor: f32, point: Pos2, screen: Rect) {
        let anchor = self.to_arena(point, screen);
        self.zoom = (self.zoom * factor).clamp(0.05, 400.0);
        self.centre += anchor - self.to_arena(point, screen);
    }
}

/// Between the arena's directions and the screen's, whose y runs down.
pub fn flip(direction: Vec2) -> Vec2 {
    vec2(direction.x, -direction.y)
}

/// egui's own `length` goes through `hypot`, which is too slow for a frame's thousands of them.
pub fn length(offset: Vec2) -> f32 {
    offset.length_sq().sqrt()
}

/// `local`, which is x forward and y to the left, for something that faces `facing`.
pub fn turned(local: Vec2, facing: f32) -> Vec2 {
    egui::emath::Rot2::from_angle(facing) * local
}

/// Adds a line with soft edges, whose colour runs from one end's to the other's. In screen points.
pub fn soft_line(mesh: &mut Mesh, ends: [(Pos2, Color32); 2], width: f32) {
    let (along, first) = (ends[1].0 - ends[0].0, mesh.vertices.len() as u32);
    let aside = along.rot90() * (width / length(along).max(f32::EPSILON));
    let ([(from, start), (to, end)], clear) = (ends, Color32::TRANSPARENT);
    let vertex = |pos, color| Vertex { pos, uv: WHITE_UV, color };
    mesh.vertices.extend_from_slice(&[
        vertex(from - aside, clear),
        vertex(from, start),
        vertex(from + aside, clear),
        vertex(to - aside, clear),
        vertex(to, end),
        vertex(to + aside, clear),
    ]);
    let (a, b, c, d, e, f) = (first, first + 1, first + 2, first + 3, first + 4, first + 5);
    mesh.indices.extend_from_slice(&[a, b, d, b, d, e, b, c, e, c, e, f]);
}

#[derive(Clone)]
pub struct Canvas {
    pub painter: Painter,
    pub camera: Camera,
    pub screen: Rect,
}

impl Canvas {
    pub fn at(&self, place: Pos2) -> Pos2 {
        self.camera.to_screen(place, self.screen)
    }

    pub fn points(&self, metres: f32) -> f32 {
        metres * self.camera.zoom
    }

    pub fn rect(&self, area: Rect) -> Rect {
        Rect::from_two_pos(self.at(area.min), self.at(area.max))
    }

    /// The part of the arena on screen.
    pub fn view(&self) -> Rect {
        Rect::from_center_size(self.camera.centre, self.screen.size() / self.camera.zoom)
    }

    /// Whether anything within `reach` metres of `place` can be on screen.
    pub fn shows(&self, place: Pos2, reach: f32) -> bool {
        self.view().expand(reach).contains(place)
    }

    pub fn line(&self, from: Pos2, to: Pos2, stroke: impl Into<Stroke>) {
        self.painter.line_segment([self.at(from), self.at(to)], stroke.into());
    }

    pub fn path(&self, places: &[Pos2], stroke: impl Into<Stroke>) {
        self.painter.add(Shape::line(self.project(places), stroke.into()));
    }

    pub fn dashed(&self, places: &[Pos2], stroke: impl Into<Stroke>) {
        let points = self.project(places);
        // Zoomed far in, a line is mostly off screen: longer dashes keep their number down.
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dash = (length / 600.0).max(5.0);
        if length.is_finite() {
            self.painter.extend(Shape::dashed_line(&points, stroke, dash, dash * 0.8));
        }
    }

    pub fn arrow(&self, from: Pos2, to: Pos2, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        let (tail, tip) = (self.at(from), self.at(to));
        let back = (tail - tip).normalized() * (4.0 + 2.0 * stroke.width).min(tail.distance(tip));
        self.painter.line_segment([tail, tip + back * 0.8], stroke);
        self.triangle([tip, tip + back + back.rot90() * 0.5, tip + back - back.rot90() * 0.5], stroke.color);
    }

    /// In screen points.
    pub fn triangle(&self, corners: [Pos2; 3], fill: Color32) {
        self.painter.add(Shape::convex_polygon(corners.to_vec(), fill, Stroke::NONE));
    }

    pub fn disc(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.painter.circle_filled(self.at(centre), self.points(radius), fill);
    }

    pub fn ring(&self, centre: Pos2, radius: f32, stroke: impl Into<Stroke>) {
        self.painter.circle_stroke(self.at(centre), self.points(radius), stroke);
    }

    pub fn dashed_ring(&self, centre: Pos2, radius: f32, stroke: impl Into<Stroke>) {
        self.dashed(&self.arc(centre, radius, 0.0, TAU), stroke);
    }

    /// Places along an arc of this full `width` about `facing`, as many as look smooth at this zoom.
    pub fn arc(&self, centre: Pos2, radius: f32, facing: f32, width: f32) -> Vec<Pos2> {
        let steps = (width * self.points(radius).sqrt()).clamp(2.0, 120.0) as usize;
        let angle = |step: usize| facing + width * (step as f32 / steps as f32 - 0.5);
        (0..=steps).map(|step| centre + Vec2::angled(angle(step)) * radius).collect()
    }

    /// The outline of a sector.
    pub fn sector(&self, centre: Pos2, radius: f32, facing: f32, width: f32) -> Vec<Pos2> {
        let mut outline = self.arc(centre, radius, facing, width);
        if width < TAU - 1e-3 {
            outline.insert(0, centre);
        } else {
            outline.pop();
        }
        outline
    }

    /// Fills between `centre` and `rim`, with each place's own colour.
    pub fn fan(&self, centre: Pos2, rim: &[Pos2], color: impl Fn(Pos2) -> Color32) {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(rim.len() + 1);
        mesh.reserve_triangles(rim.len());
        for &place in std::iter::once(&centre).chain(rim) {
            mesh.colored_vertex(self.at(place), color(place));
        }
        (1..rim.len() as u32).for_each(|index| mesh.add_triangle(0, index, index + 1));
        self.painter.add(mesh);
    }

    /// Any simple polygon, convex or not.
    pub fn polygon(&self, outline: &[Pos2], fill: Color32, stroke: impl Into<Stroke>) {
        let points = self.project(outline);
        if fill != Color32::TRANSPARENT {
            let mut mesh = Mesh::default();
            points.iter().for_each(|&point| mesh.colored_vertex(point, fill));
            mesh.indices = triangulate(&points);
            self.painter.add(mesh);
        }
        self.painter.add(Shape::closed_line(points, stroke.into()));
    }

    fn project(&self, places: &[Pos2]) -> Vec<Pos2> {
        places.iter().map(|&place| self.at(place)).collect()
    }
}

/// A fan from the first corner, or where that would spill outside, as for a concave hitbox, ear clipping.
fn triangulate(points: &[Pos2]) -> Vec<u32> {
    let turn = |a: usize, b: usize, c: usize| (points[b] - points[a]).rot90().dot(points[c] - points[a]);
    let fan: Vec<f32> = (2..points.len()).map(|index| turn(0, index - 1, index)).collect();
    let winding = fan.iter().sum::<f32>().signum();
    if fan.iter().all(|turn| turn * winding >= 0.0) {
        return (2..points.len() as u32).flat_map(|index| [0, index - 1, index]).collect();
    }
    let mut left: Vec<usize> = (0..points.len()).collect();
    let mut indices = Vec::new();
    while left.len() >= 3 {
        let corner = |at: usize| [0, 1, 2].map(|step| left[(at + step) % left.len()]);
        let is_ear = |[a, b, c]: [usize; 3]| {
            let holds = |point| {
                [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| turn(from, to, point) * winding > 0.0)
            };
            turn(a, b, c) * winding >= 0.0
                && !left.iter().any(|&point| ![a, b, c].contains(&point) && holds(point))
        };
        let Some(ear) = (0..left.len()).find(|&at| is_ear(corner(at))) else { break };
        indices.extend(corner(ear).map(|index| index as u32));
        left.remove((ear + 1) % left.len());
    }
    indices
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn zooming_keeps_the_place_under_the_pointer_and_north_is_up() {
        let screen = Rect::from_min_size(pos2(10.0, 20.0), vec2(800.0, 600.0));
        let mut camera = Camera::framing(Rect::from_min_size(Pos2::ZERO, vec2(40.0, 30.0)), screen);
        assert_eq!(camera.to_screen(Pos2::ZERO, screen), screen.left_bottom());
        let place = camera.to_arena(pos2(100.0, 100.0), screen);
        camera.zoom_at(3.0, pos2(100.0, 100.0), screen);
        assert!(camera.to_screen(place, screen).distance(pos2(100.0, 100.0)) < 1e-3);
    }

    #[test]
    fn a_concave_polygon_is_filled_with_exactly_its_own_area() {
        let mut hook = [(0, 0), (4, 0), (4, 4), (3, 4), (3, 1), (1, 1), (1, 3), (0, 3)]
            .map(|(x, y)| pos2(x as f32, y as f32));
        for _ in 0..2 {
            let area = |corners: &[u32]| {
                let [a, b, c] = [0, 1, 2].map(|index| hook[corners[index] as usize]);
                (b - a).rot90().dot(c - a).abs() / 2.0
            };
            assert_eq!(triangulate(&hook).chunks(3).map(area).sum::<f32>(), 9.0);
            hook.reverse();
        }
    }
}
