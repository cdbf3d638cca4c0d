//! A consideration's curve.

use skirmish_ai::{Curve, CurveShape};
use skirmish_sim::Vec2;

use crate::{build::At, limits};

/// A narrower range would make a curve's slope overflow.
const LEAST_SPAN: f32 = 1e-6;

pub fn curve(at: &At) -> Curve {
    let listed = at.get("points");
    let name = at.get("curve").text().unwrap_or(if listed.exists() { "points" } else { "linear" });
    let points = if name == "points" { points(&listed) } else { Vec::new() };
    let covered =
        points.first().zip(points.last()).map_or(Vec2::Y, |(first, last)| Vec2::new(first[0], last[0]));
    let range = at.get("range");
    let [low, high] = range.pair_or(covered).to_array();
    if high - low < LEAST_SPAN && range.exists() {
        range.error("`range` must go from low to high", "turn a curve over with `output: [1, 0]`");
    }
    let midpoint = || at.get("midpoint").number_or((low + high) / 2.0);
    let (shape, used): (_, &[&str]) = match name {
        "power" => (CurveShape::Power { exponent: at.get("exponent").number() }, &["exponent"]),
        "logistic" => {
            let steepness = at.get("steepness").number();
            (CurveShape::Logistic { midpoint: midpoint(), steepness }, &["midpoint", "steepness"])
        }
        "step" => (CurveShape::Step { midpoint: midpoint() }, &["midpoint"]),
        "bell" => {
            let width = at.get("width").number_or((high - low) / 6.0);
            (CurveShape::Bell { midpoint: midpoint(), width }, &["midpoint", "width"])
        }
        "points" => (CurveShape::Points(points), &["points"]),
        "linear" => (CurveShape::Linear, &[]),
        other => unreachable!("the schema's curve `{other}` is not built"),
    };
    for key in
        ["exponent", "midpoint", "steepness", "width", "points"].into_iter().filter(|key| !used.contains(key))
    {
        at.get(key).warn_unused(&format!("the curve is `{name}`"));
    }
    if used.contains(&"midpoint")
        && at
            .get("midpoint")
            .node
            .and_then(|node| node.number())
            .is_some_and(|midpoint| !(low..=high).contains(&(midpoint as f32)))
    {
        at.get("midpoint").warn(
            format!("`midpoint` is outside the range [{low}, {high}]"),
            "the input is clamped to `range`: widen it",
        );
    }
    Curve { shape, range: [low, high], output: at.get("output").pair().to_array() }
}

fn points(at: &At) -> Vec<[f32; 2]> {
    let points: Vec<_> = at.items().map(|point| point.pair().to_array()).collect();
    at.limit(points.len(), limits::BRAIN_PARTS, "points");
    if points.len() < 2 || points.windows(2).any(|pair| pair[1][0] - pair[0][0] < LEAST_SPAN) {
        at.error(
            "a curve needs two or more `points`, by rising input",
            "write `points: [[0, 1], [10, 0.2]]`",
        );
    } else if points.iter().any(|point| !(0.0..=1.0).contains(&point[1])) {
        at.error("a point's score must be from 0 to 1", "each point is `[input, score]`");
    }
    points
}
