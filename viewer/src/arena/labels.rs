//! Text in the arena. A label that finds no free place is left out, so a crowd never piles them up.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, vec2};

use super::canvas::length;
use crate::theme;

/// The ways from a body to its label, in order of preference for one that goes below.
const WAYS: [Vec2; 8] = {
    let slant = std::f32::consts::FRAC_1_SQRT_2;
    let [x, y] = [Vec2::X, Vec2::Y];
    [
        y,
        x,
        Vec2::LEFT,
        vec2(slant, slant),
        vec2(-slant, slant),
        vec2(slant, -slant),
        vec2(-slant, -slant),
        Vec2::UP,
    ]
};
/// Points from a body to its label: beside it, or else at the end of a leader line.
const GAPS: [f32; 4] = [1.0, 14.0, 32.0, 54.0];
/// A label with no leader line keeps this many points from other bodies, lest it be taken for theirs.
const UNMISTAKABLE: f32 = 11.0;

/// Bodies that are fewer points apart than this are in one huddle.
const HUDDLE: f32 = 60.0;

/// A body on screen: its centre and radius.
pub type Disc = (Pos2, f32);

/// The places taken so far. Add the most important labels first.
pub struct Labels {
    screen: Rect,
    taken: Vec<Rect>,
    bodies: Vec<Disc>,
    leaders: Vec<[Pos2; 2]>,
}

/// Which side of its body a label would rather be on.
#[derive(Clone, Copy, Default)]
pub struct Leaning {
    /// Or else below.
    pub above: bool,
    /// The way that the body faces, which is kept clear.
    pub nose: Vec2,
    /// Its way in the frame before. It keeps to that while it can, so as not to hop about.
    pub last: Option<Vec2>,
}

/// Where a body's label goes.
pub struct Slot {
    pub place: Rect,
    pub way: Vec2,
    /// From the body's edge to the label, unless it is plainly that body's.
    pub leader: Option<[Pos2; 2]>,
}

impl Labels {
    pub fn new(screen: Rect) -> Self {
        Self { screen, taken: Vec::new(), bodies: Vec::new(), leaders: Vec::new() }
    }

    /// Keeps labels off something else.
    pub fn reserve(&mut self, place: Rect) {
        self.taken.push(place);
    }

    pub fn reserve_body(&mut self, body: Disc) {
        self.bodies.push(body);
    }

    fn is_free(&self, place: Rect) -> bool {
        let place = place.shrink(0.5);
        self.bodies.iter().all(|&(centre, radius)| gap_squared(place, centre) >= radius * radius)
            && !self.taken.iter().any(|taken| taken.intersects(place))
            && !self.leaders.iter().any(|&leader| crosses(leader, place))
    }

    /// The first of the `centres` at which this much is free.
    fn claim(&mut self, size: Vec2, centres: impl IntoIterator<Item = Pos2>) -> Option<Rect> {
        let mut places = centres.into_iter().map(|centre| Rect::from_center_size(centre, size));
        let place = places.find(|&place| self.screen.contains_rect(place) && self.is_free(place))?;
        self.taken.push(place);
        Some(place)
    }

    /// A free place for a body's label, as near as may be.
    pub fn slot(
        &mut self,
        (centre, radius): Disc,
        size: Vec2,
        Leaning { above, nose, last }: Leaning,
    ) -> Option<Slot> {
        let around =
            Rect::from_center_size(centre, 2.0 * (size + Vec2::splat(radius + GAPS[3] + UNMISTAKABLE)));
        let others =
            self.bodies.iter().filter(|body| body.0 != centre && around.expand(body.1).contains(body.0));
        let mut nearby = Self::new(self.screen);
        nearby.taken.reserve(self.taken.len());
        nearby.taken.extend(self.taken.iter().filter(|taken| taken.intersects(around)));
        nearby.bodies.reserve(self.bodies.len());
        nearby.bodies.extend(others);
        nearby.leaders.extend(self.leaders.iter().filter(|&&leader| crosses(leader, around)));
        let mut crossing = None;
        let mut ways = WAYS.map(|way| if above { vec2(way.x, -way.y) } else { way }).to_vec();
        // In a huddle it goes outwards and away from its `nose`, which leaves the fight itself in view.
        let close = nearby.bodies.iter().filter(|body| length(body.0 - centre) < radius + body.1 + HUDDLE);
        let outwards = close
            .fold(Vec2::ZERO, |sum, body| sum + (centre - body.0) / length(centre - body.0))
            .normalized();
        let outwards = (outwards - nose * 0.9 * outwards.length()).normalized();
        ways.retain(|&way| way.dot(outwards) > if Some(way) == last { -0.6 } else { -0.2 });
        ways.sort_by_key(|&way| (Some(way) != last, way.dot(outwards) < 0.5));
        let mut ways = GAPS.iter().flat_map(|&gap| ways.iter().map(move |&way| (gap, way)));
        let clear = ways.find_map(|(gap, way)| {
            let ends = [centre + way * radius, centre + way * (radius + gap)];
            let place = Rect::from_center_size(ends[1] + way.round() * size / 2.0, size);
            if !self.screen.contains_rect(place) || !nearby.is_free(place) {
                return None;
            } else if gap == GAPS[0] {
                let is_plain = nearby
                    .bodies
                    .iter()
                    .all(|body| gap_squared(place, body.0) > (body.1 + UNMISTAKABLE).powi(2));
                return is_plain.then_some(Slot { place, way, leader: None });
            } else if nearby.taken.iter().any(|&taken| crosses(ends, taken)) {
                return None;
            }
            let slot = Slot { place, way, leader: Some(ends) };
            // Deep in a huddle, the only way out is over another body.
            if nearby.runs_over_a_body(ends) {
                crossing.get_or_insert(slot);
                return None;
            }
            Some(slot)
        });
        clear.or(crossing).inspect(|slot| {
            self.taken.push(slot.place);
            self.leaders.extend(slot.leader);
        })
    }

    fn runs_over_a_body(&self, [from, to]: [Pos2; 2]) -> bool {
        let line = to - from;
        let nearest =
            |centre: Pos2| from + line * ((centre - from).dot(line) / line.length_sq()).clamp(0.0, 1.0);
        self.bodies.iter().any(|&(centre, radius)| nearest(centre).distance_sq(centre) < radius * radius)
    }

    /// Writes below something that reaches `clearance` points from `anchor`, or else beside or above it.
    pub fn near(
        &mut self,
        painter: &Painter,
        anchor: Pos2,
        clearance: f32,
        text: String,
        font: FontId,
        color: Color32,
    ) -> Option<Rect> {
        let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        let away = galley.size() / 2.0 + Vec2::splat(clearance);
        let offsets = [vec2(0.0, away.y), vec2(away.x, 0.0), vec2(-away.x, 0.0), vec2(0.0, -away.y - 8.0)];
        self.write(painter, galley, offsets.map(|offset| anchor + offset), color)
    }

    /// Writes against a long side of a box, or else a short one. A door's short sides are in the wall.
    pub fn beside(&mut self, painter: &Painter, area: Rect, text: String, font: FontId, color: Color32) {
        let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        let away = (area.size() + galley.size()) / 2.0 + Vec2::splat(3.0);
        let mut offsets = [vec2(0.0, -away.y), vec2(0.0, away.y), vec2(away.x, 0.0), vec2(-away.x, 0.0)];
        offsets.rotate_left(if area.height() > 1.5 * area.width() { 2 } else { 0 });
        self.write(painter, galley, offsets.map(|offset| area.center() + offset), color);
    }

    fn write(
        &mut self,
        painter: &Painter,
        galley: Arc<Galley>,
        centres: [Pos2; 4],
        color: Color32,
    ) -> Option<Rect> {
        let place = self.claim(galley.size(), centres)?;
        let shadow = theme::fade(theme::VOID, f32::from(color.a()) / 255.0);
        painter.galley(place.min + Vec2::splat(1.0), galley.clone(), shadow);
        painter.galley(place.min, galley, color);
        Some(place)
    }
}

/// The square of the distance from a box to a point.
fn gap_squared(place: Rect, point: Pos2) -> f32 {
    let beyond = (point - place.center()).abs() - place.size() / 2.0;
    let outside = |along: f32| if along > 0.0 { along } else { 0.0 };
    vec2(outside(beyond.x), outside(beyond.y)).length_sq()
}

/// Whether a line touches a box: their bounds overlap, and the box is not wholly to one side of it.
fn crosses([from, to]: [Pos2; 2], place: Rect) -> bool {
    let across = (to - from).rot90();
    Rect::from_two_pos(from, to).intersects(place)
        && (place.center() - from).dot(across).abs() <= across.abs().dot(place.size() / 2.0)
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;
    use crate::noise::Noise;

    #[test]
    fn a_label_takes_the_next_free_place_or_none() {
        let mut labels = Labels::new(Rect::EVERYTHING);
        let mut claim = || labels.claim(vec2(40.0, 10.0), [pos2(0.0, 0.0), pos2(5.0, 5.0), pos2(0.0, 20.0)]);
        let centres = [claim(), claim(), claim()].map(|place| place.map(|place| place.center()));
        assert_eq!(centres, [Some(pos2(0.0, 0.0)), Some(pos2(0.0, 20.0)), None]);
    }

    #[test]
    fn in_a_huddle_each_label_is_plainly_its_own_body_s_or_has_a_line_to_it() {
        let mut labels = Labels::new(Rect::EVERYTHING);
        let huddle = (0..9).map(|index| (pos2((index % 3) as f32, (index / 3) as f32) * 25.0, 12.0));
        let bodies: Vec<Disc> = huddle.chain([(pos2(300.0, 0.0), 12.0)]).collect();
        bodies.iter().for_each(|&body| labels.reserve_body(body));
        let slots: Vec<_> = bodies
            .iter()
            .map(|&body| labels.slot(body, vec2(50.0, 24.0), Leaning::default()).unwrap())
            .collect();
        for (index, (slot, body)) in slots.iter().zip(&bodies).enumerate() {
            let gap = |other: &Disc| slot.place.distance_to_pos(other.0) - other.1;
            assert!(bodies.iter().all(|other| gap(other) > -1.0));
            assert!(slots[..index].iter().all(|other| !other.place.intersects(slot.place.shrink(1.0))));
            match slot.leader {
                Some([from, to]) => {
                    assert!(from.distance(body.0) < 12.1 && slot.place.distance_to_pos(to) < 0.1)
                }
                None => assert!(bodies.iter().all(|other| other == body || gap(other) > gap(body) + 9.0)),
            }
        }
        assert!(slots[4].leader.is_some() && slots[9].leader.is_none());
    }

    #[test]
    fn no_leader_line_crosses_a_label_whichever_came_first() {
        let (mut noise, mut lines) = (Noise::new(1), 0);
        for _ in 0..50 {
            let mut labels = Labels::new(Rect::EVERYTHING);
            let mut scattered = || pos2(noise.between(0.0, 160.0), noise.between(0.0, 160.0));
            let bodies: Vec<Disc> = (0..14).map(|_| (scattered(), 10.0)).collect();
            bodies.iter().for_each(|&body| labels.reserve_body(body));
            let slots: Vec<_> = bodies
                .iter()
                .filter_map(|&body| labels.slot(body, vec2(50.0, 14.0), Leaning::default()))
                .collect();
            assert!(slots.len() >= 12, "only {} of 14 have a label", slots.len());
            let notes = (0..10).filter_map(|_| labels.claim(vec2(20.0, 10.0), [scattered()]));
            let places: Vec<Rect> = slots.iter().map(|slot| slot.place).chain(notes).collect();
            for [from, to] in slots.iter().filter_map(|slot| slot.leader) {
                let mut points = (0..=100).map(|step| from.lerp(to, step as f32 / 100.0));
                assert!(points.all(|point| places.iter().all(|place| !place.shrink(1.0).contains(point))));
                lines += 1;
            }
        }
        assert!(lines > 200, "{lines}");
    }
}
