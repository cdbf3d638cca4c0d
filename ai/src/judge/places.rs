//! Where to stand: round a foe, behind cover, in the clear, or far away.

use skirmish_sim::{
    Vec2,
    defs::Concealment,
    geometry::{Footprint, nearest_on_segment},
    greater, lesser,
    terrain::Barriers,
};

use super::{Place, melee::HOLD};
use crate::{
    arsenal::Means,
    situation::{Foe, Situation},
    squads::Role,
};

/// Twelve directions, from +x round.
const COMPASS: [Vec2; 12] = {
    const C: f32 = 0.866_025_4;
    let v = Vec2::new;
    [
        v(1.0, 0.0),
        v(C, 0.5),
        v(0.5, C),
        v(0.0, 1.0),
        v(-0.5, C),
        v(-C, 0.5),
        v(-1.0, 0.0),
        v(-C, -0.5),
        v(-0.5, -C),
        v(0.0, -1.0),
        v(0.5, -C),
        v(C, -0.5),
    ]
};
/// How far ahead a running unit looks.
const RUN: f32 = 9.0;
/// How far a shooter goes for cover.
const COVER_SEARCH: f32 = 8.0;

fn best(places: impl Iterator<Item = Place>) -> Option<Place> {
    places.reduce(|best, place| if place.score > best.score { place } else { best })
}

impl Situation<'_> {
    /// A small bonus for the place that it is already going to.
    fn persistence(&self, at: Vec2, within: f32) -> f32 {
        self.mind.heading.map_or(0.0, |heading| (1.0 - heading.distance(at) / within).max(0.0))
    }

    /// Whether it has lately found that there is no way to a place.
    pub fn is_dead_end(&self, at: Vec2) -> bool {
        self.mind.dead_end.is_some_and(|(place, until)| until > self.seen.now && place.distance(at) < 1.5)
    }

    /// Where a foe most likely is, and what is in the way of seeing it there. One that has vanished beside
    /// smoke is taken to be in it.
    pub fn hiding_place(&self, foe: &Foe) -> (Vec2, Concealment) {
        let (ahead, step) = (self.toward(foe), f32::from(foe.sight.is_none()));
        let nearby = [ahead, ahead.perp(), -ahead.perp()].map(|way| foe.position + way * step);
        let look = |at| (at, self.seen.concealment(at));
        nearby
            .into_iter()
            .map(look)
            .fold(look(foe.position), |best, other| if other.1 > best.1 { other } else { best })
    }

    /// The best place to fight foe number `index` from, and how much better it is than straight ahead.
    pub fn flank(&self, index: usize) -> Option<(Place, f32)> {
        *self.scratch.studies[index].flank.get_or_init(|| {
            let foe = &self.foes[index];
            let mut places = self.ring_of_places(foe);
            let straight = if self.can_fight_from(places[0].at, foe) { places[0].score } else { 0.0 };
            // Walls are looked for only at the place that would win.
            loop {
                let best = places
                    .iter_mut()
                    .reduce(|best, place| if place.score > best.score { place } else { best })?;
                if best.score == 0.0 {
                    return None;
                } else if self.can_fight_from(best.at, foe) {
                    return Some((*best, best.score - straight));
                }
                best.score = 0.0;
            }
        })
    }

    /// The places that [`Self::flank`] weighs. One with no room scores zero.
    pub fn places_round<'s>(&'s self, foe: &'s Foe) -> impl Iterator<Item = Place> + 's {
        let places = self.ring_of_places(foe).into_iter();
        places.map(
            |place| if self.can_fight_from(place.at, foe) { place } else { Place { score: 0.0, ..place } },
        )
    }

    fn can_fight_from(&self, at: Vec2, foe: &Foe) -> bool {
        let ground = self.seen.ground();
        let in_the_way = |index, footprint: &Footprint| {
            ground.stands(index) && footprint.clip(at, foe.position - at).is_some()
        };
        ground.has_room(at, self.seen.body.radius)
            && !ground.terrain.index.any_along(at, foe.position, 0.0, in_the_way)
    }

    /// Places at striking distance from a foe, starting with the one straight ahead. A good one is away from
    /// allies' swings and lines of fire, behind the foe, and not far to walk.
    fn ring_of_places(&self, foe: &Foe) -> [Place; 12] {
        let waiting = if self.has_turn(foe) { 0.0 } else { 2.0 };
        let ring = ((self.own.melee_reach + foe.form.radius) * HOLD)
            .max(self.seen.body.radius + foe.form.radius)
            + waiting;
        let from_foe = -self.toward(foe);
        // Each unit tries its own side first, so that two who are level don't both go left.
        let side = from_foe.perp() * if self.seen.unit.key & 1 == 0 { 1.0 } else { -1.0 };
        // How nearly each place lies in a direction from the foe. Whole rows of numbers are quick to work on.
        let cosines = |way: Vec2| {
            let (ahead, aside) = (way.dot(from_foe), way.dot(side));
            COMPASS.map(|turn| turn.x * ahead + turn.y * aside)
        };
        let mut crowding = [0.0; 12];
        for claim in self.squad(foe).take(8) {
            let (way, distance) = (claim.place - foe.position).normalize_and_length();
            let row = crowding.iter_mut().zip(cosines(way));
            match claim.role {
                Role::Shooting => row.for_each(|(worst, cosine)| {
                    *worst = greater(*worst, (cosine.abs() - 0.85) * (0.7 / 0.15))
                }),
                _ if distance < ring + 3.0 => {
                    row.for_each(|(worst, cosine)| *worst = greater(*worst, (cosine + 0.2) * (1.0 / 1.2)))
                }
                _ => {}
            }
        }
        let behind = cosines(foe.sight.map_or(Vec2::ZERO, |(body, _)| -body.facing));
        let as_before = cosines(
            self.mind.heading.map_or(Vec2::ZERO, |heading| (heading - foe.position).normalize_or_zero()),
        );
        std::array::from_fn(|place| {
            // The flank begins at 120°, a cosine of 0.5, and a place just short of it is worth nothing more.
            let (turn, behind) = (COMPASS[place], lesser(greater(4.0 * (behind[place] - 0.47), 0.0), 0.6));
            let score = 0.8 - 0.55 * crowding[place] + 0.25 * behind - 0.15 * (1.0 - turn.x)
                + 0.1 * greater(as_before[place] - 0.5, 0.0);
            Place {
                at: foe.position + (from_foe * turn.x + side * turn.y) * ring,
                score: greater(score, 0.01),
            }
        })
    }

    /// The best place to run to.
    pub fn refuge(&self) -> Option<Place> {
        *self.refuge.get_or_init(|| best(self.refuges()))
    }

    /// A good refuge is far from enemies, reached without passing one, roomy, hidden, and near allies.
    pub fn refuges(&self) -> impl Iterator<Item = Place> {
        let (body, ground) = (self.seen.body, self.seen.ground());
        let away = self.foes.first().map_or(body.facing, |foe| -self.toward(foe));
        let free = move |from: Vec2, step: Vec2| {
            ground.sweep(from, step, body.radius, Barriers::Walking).map_or(1.0, |touch| touch.share)
        };
        COMPASS.into_iter().filter_map(move |turn| {
            let nearest = self.foes.first()?;
            let way = away.rotate(turn);
            let length = RUN * free(body.position, way * RUN) - 0.3;
            let at = body.position + way * length;
            let (mut clear, mut passes) = (f32::INFINITY, f32::INFINITY);
            for foe in self.foes.iter().take(5) {
                clear = clear.min(foe.position.distance(at));
                let closest = nearest_on_segment(foe.position, body.position, at).distance(foe.position);
                let reach = self.profile_of(foe).melee_reach + body.radius + 1.0;
                passes = passes.min(closest / reach.min(foe.distance).max(0.01));
            }
            // How much of the way on to either side is open: a corner has none.
            let room =
                [way.perp(), -way.perp(), way].into_iter().map(|on| free(at, on * 4.0)).sum::<f32>() / 3.0;
            let hidden = ground.blocker(nearest.position, body.height, at, body.height).is_some();
            let company = self.allies().iter().any(|ally| {
                ally.position.distance(at) < 5.0
                    && ally.position.distance(nearest.position) > nearest.distance
            });
            let score = 0.55 * (clear - nearest.distance) / RUN
                + 0.25 * room
                + 0.1 * f32::from(hidden)
                + 0.1 * f32::from(company)
                - 0.8 * (1.0 - passes.min(1.0))
                + 0.15 * self.persistence(at, RUN / 2.0);
            (length > 1.0).then_some(Place { at, score })
        })
    }

    /// The share of its height that cover would hide from a foe at `at`.
    pub fn cover_at(&self, foe: &Foe, at: Vec2) -> f32 {
        let (ground, height) = (self.seen.ground(), self.seen.body.height);
        let eye = foe.sight.map_or(self.form_of(foe).height * 0.83, |(body, _)| body.eye_height());
        let hidden = [0.1, 0.3, 0.5, 0.7, 0.9]
            .into_iter()
            .take_while(|share| ground.blocker(foe.position, eye, at, height * share).is_some());
        hidden.count() as f32 / 5.0
    }

    /// Whether it could shoot at a foe's upper body from `at` with its muzzle at this height.
    pub fn has_line_from(&self, foe: &Foe, at: Vec2, muzzle: f32) -> bool {
        let height = foe.sight.map_or(self.form_of(foe).height, |(body, _)| body.height);
        at.distance(foe.position) <= self.own.range
            && self.seen.ground().blocker(at, muzzle - 0.05, foe.position, 0.8 * height).is_none()
    }

    /// Whether it could stand at `at` and shoot at a foe, with neither a wall nor an ally in the way.
    fn is_firing_place(&self, foe: &Foe, at: Vec2) -> bool {
        let shot = self.usable(Means::SHOT).find_map(|attack| Some((attack, self.shot_of(attack)?)));
        self.has_line_from(foe, at, self.standing_muzzle())
            && shot.is_none_or(|(attack, shot)| {
                let spread = at.distance(foe.position) * shot.spread.to_radians() / 2.0;
                !self.ally_in_line(&self.defs()[attack], at, foe.position, 1.3 * spread + 0.2, 0.0)
            })
    }

    fn standing_muzzle(&self) -> f32 {
        self.seen.book.form_of(self.seen.body).height * 0.83
    }

    /// Hands over each place nearby that is behind cover from a foe and lets it shoot back.
    pub fn cover_places(&self, foe: &Foe, mut offer: impl FnMut(Place)) {
        let (body, ground) = (self.seen.body, self.seen.ground());
        ground.terrain.index.each_along(body.position, body.position, COVER_SEARCH, |index, footprint| {
            if !ground.stands(index)
                || ground.height(index).is_none_or(|height| height >= self.standing_muzzle())
            {
                return;
            }
            let behind = (footprint.centre() - foe.position).normalize_or_zero();
            let core = footprint.core(0.4);
            let along = behind.perp() * 2.4 * body.radius;
            for spot in [body.position, body.position + along, body.position - along] {
                // Straight back from the foe's line through the cover, until the body is clear of it.
                let through = core.nearest(spot);
                let back = (through - foe.position).normalize_or(behind) * (footprint.span() + 2.0);
                let Some((_, leave)) = footprint.grown(body.radius + 0.1).clip(through, back) else {
                    continue;
                };
                let at = through + back * leave;
                let taken = self.allies().iter().any(|ally| ally.position.distance(at) < 1.9 * body.radius);
                let walk = at.distance(body.position);
                if walk < COVER_SEARCH
                    && !taken
                    && ground.has_room(at, body.radius)
                    && !self.is_dead_end(at)
                    && self.is_firing_place(foe, at)
                {
                    let cover = self.cover_at(foe, at);
                    if cover > 0.0 {
                        offer(Place {
                            at,
                            score: cover * (1.0 - 0.7 * walk / COVER_SEARCH)
                                + 0.1 * self.persistence(at, 1.0),
                        });
                    }
                }
            }
        });
    }

    pub fn cover_place(&self, foe: &Foe) -> Option<Place> {
        let mut found = None;
        self.cover_places(foe, |place| found = best(found.into_iter().chain([place])));
        found
    }

    /// Places a few steps away from which neither an ally nor a wall is in its line of fire.
    pub fn firing_places<'s>(&'s self, foe: &'s Foe) -> impl Iterator<Item = Place> + 's {
        let (body, ground, ahead) = (self.seen.body, self.seen.ground(), self.toward(foe));
        let side = ahead.perp() * if self.seen.unit.key & 1 == 0 { 1.0 } else { -1.0 };
        let steps = [1.5, -1.5, 3.0, -3.0, 5.0, -5.0, 7.5, -7.5_f32]
            .into_iter()
            .map(move |aside| body.position + side * aside + ahead * 0.25 * aside.abs());
        self.mind.heading.into_iter().filter(|at| at.distance(body.position) > 0.2).chain(steps).filter_map(
            move |at| {
                let clear = ground.has_room(at, body.radius)
                    && ground.is_open(body.position, at, body.radius)
                    && self.is_firing_place(foe, at);
                clear.then(|| Place {
                    at,
                    score: 1.0 / (1.0 + at.distance(body.position) / 4.0) + 0.3 * self.persistence(at, 0.5),
                })
            },
        )
    }

    pub fn firing_place(&self, foe: &Foe) -> Option<Place> {
        best(self.firing_places(foe))
    }
}
