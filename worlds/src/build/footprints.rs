//! The shape of an obstacle, pit, zone or area.

use skirmish_sim::{
    Vec2,
    geometry::{Footprint, polygon},
    heading,
};

use super::{At, Builder};
use crate::limits;

const SHAPES: &str = "give `at` and `size`, `at` and `radius`, `polygon`, or `line` and `radius`";

impl Builder<'_> {
    pub(super) fn footprint(&self, at: &At) -> Footprint {
        // What is wrong has been reported, so any shape will do.
        let Some(footprint) = self.shape(at) else { return Footprint::point(Vec2::ONE) };
        if !footprint.is_near(&self.ground()) {
            let mark = at.get("at").given().unwrap_or_else(|| at.clone());
            mark.warn("this lies wholly outside the arena", self.extent());
        }
        footprint
    }

    fn shape(&self, at: &At) -> Option<Footprint> {
        let [centre, size, radius, corners, line, angle] =
            ["at", "size", "radius", "polygon", "line", "angle"].map(|key| at.get(key));
        let refuse = |at: &At, message: String, suggestion: &str| {
            at.on_key().error(message, suggestion);
            None
        };
        let mut given = [&size, &corners, if line.exists() { &line } else { &radius }]
            .into_iter()
            .filter(|it| it.exists());
        let kind = match (given.next(), given.next()) {
            _ if at.is_bad() => return None,
            (Some(kind), None) => kind,
            (Some(first), Some(second)) => {
                return refuse(
                    second,
                    format!("`{}` and `{}` are two shapes", first.name, second.name),
                    SHAPES,
                );
            }
            (None, _) => return refuse(at, "this needs `size`, or another shape".into(), SHAPES),
        };
        let has_points = corners.exists() || line.exists();
        if !centre.exists() && (!has_points || angle.exists()) {
            let key = if has_points { &angle } else { kind };
            return refuse(
                at,
                format!("with `{}`, this needs `at`", key.name),
                "`at` is its centre, as `[x, y]` or a point's name",
            );
        }
        let origin = centre.given().map_or(Vec2::ZERO, |centre| self.spot(&centre));
        let degrees = angle.given().map_or(0.0, |angle| angle.number());
        if size.exists() {
            return Some(Footprint::turned_rectangle(origin, size.pair(), degrees));
        } else if !has_points {
            return Some(Footprint::line(vec![origin], radius.number()));
        } else if kind.items().len() > limits::CORNERS {
            kind.limit(kind.items().len(), limits::CORNERS, "points in this shape");
            return None;
        }
        // A named point is a place in the arena, wherever `at` is.
        let place = |point: At| match point.text() {
            Some(_) => self.spot(&point),
            None => origin + point.pair().rotate(heading(degrees)),
        };
        let mut points: Vec<_> = kind.items().map(place).collect();
        points.dedup();
        if corners.exists() {
            return simple_polygon(kind, points);
        } else if !radius.exists() {
            return refuse(kind, "a line needs `radius`".into(), "that is half of its thickness");
        } else if points.len() < 2 {
            return refuse(kind, "a line needs two different points".into(), "write `[[x, y], [x, y]]`");
        }
        Some(Footprint::line(points, radius.number()))
    }
}

fn simple_polygon(at: &At, mut corners: Vec<Vec2>) -> Option<Footprint> {
    // Many tools write the first corner again at the end.
    if corners.first() == corners.last() {
        corners.pop();
    }
    if corners.len() < 3 {
        at.error("a polygon needs three different corners", "for a thin wall, write `line` and `radius`");
    } else if let Some(sides) = polygon::fault(&corners) {
        let [first, second] =
            sides.map(|side| format!("from {} to {}", corners[side], corners[(side + 1) % corners.len()]));
        at.error(
            format!("this polygon crosses or touches itself: the side {first} meets the side {second}"),
            "list its corners in order round the outline, or split it in two",
        );
    } else {
        return Some(Footprint::polygon(corners));
    }
    None
}
