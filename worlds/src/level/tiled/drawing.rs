//! Where Tiled draws an object or a tile, and what shape that is. All is in pixels, with y down.

use std::f64::consts::TAU;

use super::model::{Map, Object, Point, Tileset};
use crate::level::figure::{Figure, Spot};

/// The thickness of a line, in cells.
const LINE: f64 = 0.25;
/// No point of an ellipse of this many sides is further from the true one than 0.22% of its longer radius.
const ELLIPSE_SIDES: u32 = 48;
/// Pixels within which two numbers are the same, but for rounding.
const SAME: f64 = 1e-6;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// A shift, turn, flip or stretch: where the origin goes, and the two axes.
#[derive(Clone, Copy)]
pub struct Frame {
    origin: Spot,
    axes: [Spot; 2],
}

impl Frame {
    pub fn at(origin: Spot) -> Self {
        Self { origin, axes: [[1.0, 0.0], [0.0, 1.0]] }
    }

    fn place(self, [x, y]: Spot) -> Spot {
        [0, 1].map(|axis| self.origin[axis] + x * self.axes[0][axis] + y * self.axes[1][axis])
    }

    /// The frame that lies so within this one.
    fn within(self, origin: Spot, axes: [Spot; 2]) -> Self {
        Self {
            origin: self.place(origin),
            axes: axes.map(|axis| Self { origin: [0.0; 2], ..self }.place(axis)),
        }
    }

    fn of(self, object: &Object) -> Self {
        let (sin, cos) = libm::sincos(object.rotation.unwrap_or(0.0).to_radians());
        self.within([object.x, object.y], [[cos, sin], [-sin, cos]])
    }

    /// By how much it magnifies, if it keeps circles round.
    fn even_scale(self) -> Option<f64> {
        let [across, down] = self.axes.map(|[x, y]| libm::hypot(x, y));
        let skew = self.axes[0][0] * self.axes[1][0] + self.axes[0][1] * self.axes[1][1];
        ((across - down).abs() < SAME && skew.abs() < SAME).then_some(across)
    }

    fn rectangle(self, [width, height]: Spot, map: &Map) -> Figure {
        let corners =
            [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| self.place(corner));
        let polygon = Figure::Polygon(corners.to_vec());
        if width == 0.0 || height == 0.0 {
            Figure::Line(vec![corners[0], corners[2]], LINE * map.tilewidth / 2.0)
        } else if self.axes.iter().all(|axis| axis.iter().any(|part| part.abs() < SAME)) {
            Figure::Box(polygon.bounds())
        } else {
            polygon
        }
    }
}

/// A tile's picture where it is drawn.
pub struct Picture {
    /// From the picture's own pixels.
    frame: Frame,
    size: Spot,
}

impl Picture {
    /// A tile in the cell whose top left corner is `corner`. It stands on the cell's lower left corner.
    pub fn in_cell(map: &Map, gid: u32, corner: Spot) -> Self {
        let own = own_size(map, gid, [map.tilewidth, map.tileheight]);
        let fits_cell = map.tileset(gid).is_some_and(|tileset| tileset.tilerendersize == "grid");
        let size = match (fits_cell, gid & FLIPPED_DIAGONALLY != 0) {
            (true, _) => [map.tilewidth, map.tileheight],
            (false, true) => [own[1], own[0]],
            (false, false) => own,
        };
        Self::filling(map, gid, Frame::at([corner[0], corner[1] + map.tileheight - size[1]]), size)
    }

    pub fn of_object(map: &Map, object: &Object, layer: Frame) -> Option<Self> {
        let gid = object.gid?;
        let stated = [object.width, object.height].map(|side| side.filter(|&side| side != 0.0));
        let own = own_size(map, gid, [map.tilewidth, map.tileheight]);
        let size = [0, 1].map(|axis| stated[axis].unwrap_or(own[axis]));
        let anchor = map.tileset(gid).map_or([0.0, 1.0], anchor);
        let corner = [0, 1].map(|axis| -anchor[axis] * size[axis]);
        Some(Self::filling(map, gid, layer.of(object).within(corner, Frame::at(corner).axes), size))
    }

    /// `room` is the frame of a rectangle of `size`, which the tile is flipped and stretched to fill.
    fn filling(map: &Map, gid: u32, room: Frame, size: Spot) -> Self {
        let (own, tileset) = (own_size(map, gid, size), map.tileset(gid));
        let is_turned = gid & FLIPPED_DIAGONALLY != 0;
        let turned = if is_turned { [own[1], own[0]] } else { own };
        let mut scale = [0, 1].map(|axis| size[axis] / turned[axis]);
        if tileset.is_some_and(|tileset| tileset.fillmode == "preserve-aspect-fit") {
            scale = [scale[0].min(scale[1]); 2];
        }
        let Point { x, y } = tileset.map(|tileset| tileset.tileoffset).unwrap_or_default();
        let [across, down] =
            [FLIPPED_ACROSS, FLIPPED_DOWN].map(|flag| if gid & flag == 0 { 1.0 } else { -1.0 });
        let middle = [size[0] / 2.0 + x * scale[0], size[1] / 2.0 + y * scale[1]];
        let mut axes = [[across * scale[0], 0.0], [0.0, down * scale[1]]];
        if is_turned {
            axes.reverse();
        }
        let corner = own.map(|side| -side / 2.0);
        Self { frame: room.within(middle, axes).within(corner, Frame::at(corner).axes), size: own }
    }

    pub fn whole(&self, map: &Map) -> Figure {
        self.frame.rectangle(self.size, map)
    }

    /// One of its tile's collision shapes.
    pub fn shape(&self, map: &Map, shape: &Object) -> Option<Figure> {
        figure(map, shape, self.frame)
    }
}

/// The size of a tile's picture, or `otherwise` if its tileset does not say.
fn own_size(map: &Map, gid: u32, otherwise: Spot) -> Spot {
    let of_tile = map
        .tile(gid)
        .and_then(|tile| Some([tile.width.or(tile.imagewidth)?, tile.height.or(tile.imageheight)?]));
    let of_tileset = map.tileset(gid).map(|tileset| [tileset.tilewidth, tileset.tileheight]);
    [of_tile, of_tileset]
        .into_iter()
        .flatten()
        .find(|size| size.iter().all(|&side| side > 0.0))
        .unwrap_or(otherwise)
}

/// Where in its rectangle a tile object's `x` and `y` are, as shares from the top left.
fn anchor(tileset: &Tileset) -> Spot {
    match tileset.objectalignment.as_str() {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

/// The shape of an object that lies in the frame `layer`. A point and a text have none.
pub fn figure(map: &Map, object: &Object, layer: Frame) -> Option<Figure> {
    if let Some(picture) = Picture::of_object(map, object, layer) {
        return Some(picture.whole(map));
    }
    let (frame, size) = (layer.of(object), size_of(object));
    let placed = |points: &[Point]| points.iter().map(|point| frame.place([point.x, point.y])).collect();
    if !object.polyline.is_empty() {
        Some(Figure::Line(placed(&object.polyline), LINE * map.tilewidth / 2.0))
    } else if !object.polygon.is_empty() {
        Some(Figure::Polygon(placed(&object.polygon)))
    } else if object.point || object.text.is_some() || size == [0.0; 2] {
        None
    } else if size.contains(&0.0) || !(object.ellipse || object.capsule) {
        Some(frame.rectangle(size, map))
    } else {
        let least = size[0].abs().min(size[1].abs());
        Some(rounded_rectangle(
            frame,
            size,
            size.map(|side| if object.capsule { least } else { side.abs() } / 2.0),
        ))
    }
}

fn size_of(object: &Object) -> Spot {
    [object.width, object.height].map(Option::unwrap_or_default)
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
fn rounded_rectangle(frame: Frame, size: Spot, radii: Spot) -> Figure {
    let middle = size.map(|side| side / 2.0);
    let straight = [0, 1].map(|axis| middle[axis].abs() - radii[axis]);
    if let Some(scale) = frame.even_scale().filter(|_| radii[0] == radii[1]) {
        let end = |side: f64| frame.place([0, 1].map(|axis| middle[axis] + side * straight[axis]));
        return Figure::Line(vec![end(-1.0), end(1.0)], radii[0] * scale);
    }
    let quarter = ELLIPSE_SIDES / 4;
    let quarters = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().zip(0..);
    let corners = quarters.flat_map(|(side, number)| {
        (number * quarter..=(number + 1) * quarter).map(move |step| {
            let (sin, cos) = libm::sincos(f64::from(step) / f64::from(ELLIPSE_SIDES) * TAU);
            frame.place(
                [0, 1]
                    .map(|axis| middle[axis] + side[axis] * straight[axis] + radii[axis] * [cos, sin][axis]),
            )
        })
    });
    Figure::Polygon(corners.collect())
}

/// The place that an object marks: the start of a polyline, or the middle of anything else.
pub fn spot(map: &Map, object: &Object, layer: Frame) -> Spot {
    match (object.polyline.first(), figure(map, object, layer)) {
        (Some(start), _) => layer.of(object).place([start.x, start.y]),
        (None, Some(figure)) => {
            let [left, top, right, bottom] = figure.bounds();
            [left.midpoint(right), top.midpoint(bottom)]
        }
        (None, None) => layer.of(object).place(size_of(object).map(|side| side / 2.0)),
    }
}
