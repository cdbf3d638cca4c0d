//! Things that lie at points of an arena, filed so that the nearest are soon found among thousands.

use skirmish_sim::{Vec2, geometry::Footprint, terrain::FootprintIndex};

/// Metres within which the nearest are looked for first.
const FIRST_LOOK: f32 = 16.0;
/// With this few, one look takes in all.
const FEW: usize = 32;

#[derive(Debug)]
pub struct Dotted<T> {
    items: Vec<T>,
    places: FootprintIndex,
    /// No two places in or about the arena are further apart.
    span: f32,
}

impl<T> Dotted<T> {
    pub fn new(items: Vec<T>, place: impl Fn(&T) -> Vec2, arena: Vec2) -> Self {
        let span = 2.0 * items.iter().map(|item| place(item).length()).fold(arena.length(), f32::max);
        let places = items.iter().map(|item| Footprint::point(place(item))).collect();
        Self { places: FootprintIndex::new(places, arena), items, span }
    }

    /// Visits each that is within `reach` of a place, with its distance.
    #[inline]
    pub fn near<'a>(&'a self, at: Vec2, reach: f32, mut visit: impl FnMut(f32, &'a T)) {
        self.places.each_along(at, at, reach, |index, place| {
            let distance = place.centre().distance(at);
            if distance < reach {
                visit(distance, &self.items[index]);
            }
        });
    }

    /// The nearest within `reach` that is wanted, with its distance.
    #[inline]
    pub fn nearest(&self, at: Vec2, reach: f32, is_wanted: impl Fn(&T) -> bool) -> Option<(f32, &T)> {
        let mut nearest = None::<(f32, &T)>;
        self.widening(at, reach, |distance, item| {
            if nearest.is_none_or(|nearest| distance < nearest.0) && is_wanted(item) {
                nearest = Some((distance, item));
            }
            nearest.is_some()
        });
        nearest
    }

    /// Visits those in ever wider circles, the nearer again each time, until `visit` says that it has enough.
    #[inline]
    pub fn widening<'a>(&'a self, at: Vec2, reach: f32, mut visit: impl FnMut(f32, &'a T) -> bool) {
        let reach = reach.min(self.span + at.length());
        let (mut radius, mut enough) = (if self.items.len() <= FEW { reach } else { FIRST_LOOK }, false);
        loop {
            self.near(at, radius.min(reach), |distance, item| enough = visit(distance, item));
            if enough || radius >= reach {
                return;
            }
            radius *= 2.0;
        }
    }
}
