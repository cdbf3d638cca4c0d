//! Walls of a level that are more than plain boxes, and the obstacles that they become.

use skirmish_sim::{Vec2, geometry::polygon};

use super::Rect;
use crate::{
    limits,
    tree::{Entry, Node, Span, Value},
};

pub type Spot = [f64; 2];

/// The keys of an obstacle that a level can give, each with its least and greatest value.
pub const TRAITS: [(&str, [f64; 2]); 3] =
    [("height", [0.0, FAR]), ("protection", [0.0, 1e9]), ("durability", [0.001, 1e9])];
/// A value for each of [`TRAITS`].
pub type Traits = [Option<f64>; 3];

/// Metres from the origin beyond which a world has no coordinates.
const FAR: f64 = limits::ARENA_METRES as f64;
/// The least size or radius that a world can state, in metres.
const THINNEST: f64 = 0.001;
/// Pairs of sides that may be compared in one level.
const EFFORT: usize = 1_000_000_000;

#[derive(Clone, Debug)]
pub enum Figure {
    Box(Rect),
    Polygon(Vec<Spot>),
    /// All that lies within a radius of a path. With one point it is a disc.
    Line(Vec<Spot>, f64),
}

impl Figure {
    pub fn bounds(&self) -> Rect {
        let (points, margin) = match self {
            Self::Box(rect) => return *rect,
            Self::Polygon(points) => (points, 0.0),
            Self::Line(points, radius) => (points, *radius),
        };
        let nothing = [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY];
        points.iter().fold(nothing, |[left, top, right, bottom], [x, y]| {
            [left.min(x - margin), top.min(y - margin), right.max(x + margin), bottom.max(y + margin)]
        })
    }

    pub fn corners(&self) -> usize {
        match self {
            Self::Box(_) => 1,
            Self::Polygon(points) | Self::Line(points, _) => points.len(),
        }
    }

    /// The same with each point moved by `place`, which may turn it over, and each length changed by `length`.
    pub fn mapped(&self, place: impl Fn(Spot) -> Spot, length: impl Fn(f64) -> f64) -> Self {
        let all = |points: &[Spot]| points.iter().copied().map(&place).collect();
        match self {
            &Self::Box([left, top, right, bottom]) => {
                Self::Box(Self::Polygon(all(&[[left, top], [right, bottom]])).bounds())
            }
            Self::Polygon(points) => Self::Polygon(all(points)),
            Self::Line(points, radius) => Self::Line(all(points), length(*radius)),
        }
    }
}

/// A wall of any shape, and where it is drawn in the level's file.
pub struct Piece {
    pub figure: Figure,
    pub traits: Traits,
    pub span: Span,
}

pub enum Trouble {
    TooLarge,
    TooMany,
}

/// Writes figures, in metres, as the entries of `arena.obstacles`.
pub struct Obstacles {
    pub nodes: Vec<Node>,
    size: Spot,
    span: Span,
    effort: usize,
    corners: usize,
}

impl Obstacles {
    pub fn new(size: Spot, span: Span) -> Self {
        Self { nodes: Vec::new(), size, span, effort: 0, corners: 0 }
    }

    /// Says whether the figure was a polygon that meets itself.
    pub fn add(&mut self, figure: Figure, traits: Traits) -> Result<bool, Trouble> {
        let bounds = figure.bounds();
        if bounds[0] >= self.size[0] || bounds[1] >= self.size[1] || bounds[2] <= 0.0 || bounds[3] <= 0.0 {
            return Ok(false);
        }
        let is_finite = |points: &[Spot]| points.as_flattened().iter().all(|number| number.abs() <= FAR);
        match figure {
            Figure::Box(_) => {
                let [low, high] =
                    [0, 2].map(|side| [0, 1].map(|axis| bounds[side + axis].clamp(0.0, self.size[axis])));
                let size = [0, 1].map(|axis| rounded(high[axis] - low[axis]));
                if size.iter().all(|&side| side >= THINNEST) {
                    let at = [0, 1].map(|axis| low[axis] + size[axis] / 2.0);
                    self.push(vec![("at", self.pair(&at)), ("size", self.pair(&size))], traits, 1)?;
                }
            }
            Figure::Polygon(corners) if is_finite(&corners) => return self.add_polygon(corners, traits),
            Figure::Line(points, radius) if is_finite(&points) && radius <= FAR => {
                self.add_line(points, radius, traits)?
            }
            Figure::Polygon(_) | Figure::Line(..) => return Err(Trouble::TooLarge),
        }
        Ok(false)
    }

    fn add_line(&mut self, points: Vec<Spot>, radius: f64, traits: Traits) -> Result<(), Trouble> {
        let (points, radius) = (distinct(points), Node::new(Value::Number(radius.max(THINNEST)), self.span));
        if let [centre] = &points[..] {
            return self.push(vec![("at", self.pair(centre)), ("radius", radius)], traits, 1);
        }
        (0..points.len().saturating_sub(1)).step_by(limits::CORNERS - 1).try_for_each(|first| {
            let part = &points[first..points.len().min(first + limits::CORNERS)];
            self.push(vec![("line", self.list(part)), ("radius", radius.clone())], traits, part.len())
        })
    }

    fn add_polygon(&mut self, corners: Vec<Spot>, traits: Traits) -> Result<bool, Trouble> {
        let corners = ring(corners);
        self.spend(corners.len().saturating_mul(corners.len()))?;
        let meets_itself = !is_simple(&corners);
        if !meets_itself && corners.len() <= limits::CORNERS {
            return self.push(vec![("polygon", self.list(&corners))], traits, corners.len()).map(|()| false);
        }
        let before = self.nodes.len();
        for band in levels(&corners)?.windows(2) {
            self.spend(20 * corners.len())?;
            for part in trapezoids(&corners, band[0], band[1]).map(ring).filter(|part| is_simple(part)) {
                self.push(vec![("polygon", self.list(&part))], traits, part.len())?;
            }
        }
        if self.nodes.len() == before {
            // It has no inside, but it is drawn.
            return self.add_line(corners, THINNEST, traits).map(|()| false);
        }
        Ok(meets_itself)
    }

    fn spend(&mut self, effort: usize) -> Result<(), Trouble> {
        self.effort = self.effort.saturating_add(effort);
        if self.effort > EFFORT { Err(Trouble::TooMany) } else { Ok(()) }
    }

    fn push(&mut self, mut keys: Vec<(&str, Node)>, traits: Traits, corners: usize) -> Result<(), Trouble> {
        let given = TRAITS.iter().zip(traits).filter_map(|((key, _), value)| Some((*key, value?)));
        keys.extend(given.map(|(key, value)| (key, Node::new(Value::Number(value), self.span))));
        self.nodes
            .push(Node::map(keys.into_iter().map(|(key, node)| Entry::new(key, node)).collect(), self.span));
        self.corners += corners;
        if self.corners > limits::LEVEL_CORNERS { Err(Trouble::TooMany) } else { Ok(()) }
    }

    fn pair(&self, spot: &Spot) -> Node {
        Node::numbers(spot, self.span)
    }

    fn list(&self, points: &[Spot]) -> Node {
        Node::list(points.iter().map(|point| self.pair(point)).collect(), self.span)
    }
}

/// To a tenth of a millimetre.
pub fn rounded(metres: f64) -> f64 {
    (metres * 1e4).round() / 1e4 + 0.0
}

/// As a battle will hold it.
fn single(spot: &Spot) -> Vec2 {
    spot.map(|number| number as f32).into()
}

fn distinct(mut points: Vec<Spot>) -> Vec<Spot> {
    points.dedup_by_key(|point| single(point));
    points
}

fn ring(corners: Vec<Spot>) -> Vec<Spot> {
    let mut corners = distinct(corners);
    if corners.len() > 1 && corners.first().map(single) == corners.last().map(single) {
        corners.pop();
    }
    corners
}

fn is_simple(corners: &[Spot]) -> bool {
    corners.len() >= 3 && polygon::fault(&corners.iter().map(single).collect::<Vec<_>>()).is_none()
}

fn sides(corners: &[Spot]) -> impl Iterator<Item = (Spot, Spot)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Each y at which a polygon has a corner or two of its sides cross, in order.
fn levels(corners: &[Spot]) -> Result<Vec<f64>, Trouble> {
    let mut levels: Vec<_> = corners.iter().map(|corner| corner[1]).collect();
    for (index, (a, b)) in sides(corners).enumerate() {
        levels.extend(sides(corners).take(index).filter_map(|(c, d)| {
            let cross = |from: Spot, to: Spot, p: Spot, q: Spot| {
                (to[0] - from[0]) * (q[1] - p[1]) - (to[1] - from[1]) * (q[0] - p[0])
            };
            let shares = [cross(a, c, c, d), cross(a, c, a, b)].map(|part| part / cross(a, b, c, d));
            shares
                .iter()
                .all(|share| (0.0..1.0).contains(share))
                .then(|| rounded(a[1] + (b[1] - a[1]) * shares[0]))
        }));
        if levels.len() > limits::LEVEL_CORNERS {
            return Err(Trouble::TooMany);
        }
    }
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    Ok(levels)
}

/// What a polygon covers between two of its [`levels`]: every other gap between its sides, as editors draw it.
fn trapezoids(corners: &[Spot], low: f64, high: f64) -> impl Iterator<Item = Vec<Spot>> + use<> {
    let middle = low.midpoint(high);
    let through = sides(corners).filter(|(a, b)| (a[1] > middle) != (b[1] > middle));
    let x_at = |(a, b): (Spot, Spot), y: f64| rounded(a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]));
    let mut ends: Vec<_> = through.map(|side| [x_at(side, low), x_at(side, high)]).collect();
    ends.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
    (0..ends.len() / 2).map(move |gap| {
        let (left, right) = (ends[2 * gap], ends[2 * gap + 1]);
        vec![[left[0], low], [right[0].max(left[0]), low], [right[1].max(left[1]), high], [left[1], high]]
    })
}
