//! The candidates of a query: its `from`.

use arrayvec::ArrayVec;
use skirmish_sim::{
    SignalId, Vec2,
    geometry::Footprint,
    heading,
    observation::ATTENTION,
    random::{Purpose, derive, mix},
};

use super::site::Site;
use crate::knowledge::{LandmarkId, MOST_ENEMIES};

/// The most candidates that one query may make.
pub const MOST_PLACES: usize = 256;
/// How many of the nearest obstacles `cover` tries, and the steps along each to either side.
const COVERS: usize = 6;
const COVER_STEPS: [f32; 5] = [0.0, 1.0, -1.0, 2.0, -2.0];
/// Radii from one place behind a wall to the next.
const SHOULDER_TO_SHOULDER: f32 = 2.6;
/// Metres inside the end of a wall that it keeps, so that its body is hidden.
const INSIDE_THE_END: f32 = 0.5;
/// Metres that it stands back from a wall.
const STAND_OFF: f32 = 0.15;
/// How many of the nearest chokes are tried.
const CHOKES: usize = 6;
/// Radii beyond a choke at which one defender faces it, and two more stand to either side.
const CHOKE_POSTS: [f32; 3] = [3.6, 1.2, 1.2];
/// At a narrow choke those two stand this many radii aside, so that all three strike whoever comes out.
const BEHIND_THE_WALL: f32 = 2.6;
/// A choke of this many radii lets enemies out faster than that kills them. The two then stand in its mouth, each
/// this share of its width from the middle.
const WIDE_CHOKE: f32 = 3.2;
const IN_THE_MOUTH: f32 = 0.34;
/// The most places along each side of an `area`.
const AREA_SIDE: usize = 8;
/// How many of the nearest enemy spawns `starts` gives.
const STARTS: usize = 4;
/// How many places `onward` gives, and the metres from each to the next.
const ONWARD: usize = 16;
const ONWARD_STEP: f32 = 1.5;
/// Seconds for which a cell that has been seen is of no interest to `unseen`, and after which it is as good as new.
const FRESHLY_SEEN: f32 = 2.0;
const AS_NEW: f32 = 120.0;

/// What a ring or a grid lies round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Itself,
    Target,
    /// The place that the last signal heard was about: a given signal, or any.
    Signal(Option<SignalId>),
    /// Where it last saw, glimpsed or heard something, or was signalled to.
    Suspicion,
    Landmark(LandmarkId),
}

/// The sum of these three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radius {
    pub metres: f32,
    /// A multiple of the distance from which its melee attacks touch the target.
    pub reach: f32,
    /// A multiple of the range of its shots.
    pub range: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Generator {
    Here,
    Enemies,
    Allies,
    Chokes,
    Starts,
    Onward,
    /// `turn` is the rotation from one place to the next.
    Ring {
        around: Anchor,
        radius: Radius,
        count: usize,
        turn: Vec2,
    },
    Grid {
        around: Anchor,
        radius: f32,
        step: f32,
    },
    Cover(f32),
    Points(Vec<Vec2>),
    Area(Footprint),
    Unseen(usize),
}

impl Generator {
    pub fn ring(around: Anchor, radius: Radius, count: usize) -> Self {
        Self::Ring { around, radius, count, turn: heading(360.0 / count as f32) }
    }

    /// The most candidates that it makes.
    pub fn most(&self) -> usize {
        match self {
            Self::Here => 1,
            Self::Enemies => MOST_ENEMIES,
            Self::Allies => ATTENTION,
            Self::Chokes => CHOKES * CHOKE_POSTS.len(),
            Self::Starts => STARTS,
            Self::Onward => ONWARD,
            Self::Ring { count, .. } | Self::Unseen(count) => *count,
            Self::Grid { radius, step, .. } => lattice(radius / step).count(),
            Self::Cover(_) => COVERS * COVER_STEPS.len(),
            Self::Points(points) => points.len(),
            Self::Area(_) => AREA_SIDE * AREA_SIDE,
        }
    }

    pub fn anchor(&self) -> Option<Anchor> {
        if let Self::Ring { around, .. } | Self::Grid { around, .. } = self { Some(*around) } else { None }
    }

    /// Whether it is tried only when no other place will do, as it takes a search of the chart.
    pub(super) fn is_last_resort(&self) -> bool {
        matches!(self, Self::Unseen(_))
    }

    /// Whether what it makes depends on where other units are.
    pub(super) fn is_restless(&self) -> bool {
        match self {
            Self::Starts | Self::Points(_) | Self::Area(_) | Self::Unseen(_) | Self::Here => false,
            Self::Enemies | Self::Allies | Self::Chokes | Self::Cover(_) | Self::Onward => true,
            Self::Ring { around, .. } | Self::Grid { around, .. } => *around != Anchor::Itself,
        }
    }

    pub(super) fn make(&self, site: &Site, mut offer: impl FnMut(Vec2)) {
        let (me, around) = (site.me, site.around);
        match self {
            Self::Here => offer(me.here()),
            Self::Enemies => around.enemies.iter().for_each(|enemy| offer(enemy.position)),
            Self::Allies => around.allies.all().iter().for_each(|ally| offer(ally.position)),
            Self::Chokes => beyond_chokes(site, offer),
            Self::Onward => onward(site, offer),
            Self::Starts => {
                let mut nearest = ArrayVec::<_, STARTS>::new();
                around.navigator.atlas.starts.widening(me.here(), f32::INFINITY, |distance, &(side, at)| {
                    if side != me.body.side {
                        insert_least(&mut nearest, (distance, at), STARTS);
                    }
                    nearest.is_full()
                });
                nearest.into_iter().for_each(|(_, at)| offer(at));
            }
            Self::Ring { around, radius, count, turn } => {
                let Some(centre) = around.find(site) else { return };
                // It starts with the place nearest the unit or, round itself, the one away from the enemy.
                let away = site.enemy.map_or(me.body.facing, |enemy| -enemy.direction);
                let mut spoke = (me.here() - centre).normalize_or(away) * radius.of(site);
                for _ in 0..*count {
                    offer(centre + spoke);
                    spoke = spoke.rotate(Vec2::new(turn.x, turn.y * me.handedness()));
                }
            }
            Self::Grid { around, radius, step } => {
                // On whole steps, so that the places stay put as the centre moves.
                let Some(centre) = around.find(site).map(|centre| (centre / step).round()) else { return };
                lattice(radius / step).for_each(|offset| offer((centre + offset) * step));
            }
            Self::Cover(radius) => behind_cover(site, *radius, offer),
            Self::Points(points) => points.iter().copied().for_each(offer),
            Self::Area(area) => {
                let [least, most] = area.extent();
                let counts = (most - least).ceil().clamp(Vec2::ONE, Vec2::splat(AREA_SIDE as f32));
                let cells = (0..counts.x as u8)
                    .flat_map(|x| (0..counts.y as u8).map(move |y| Vec2::new(x.into(), y.into())));
                let places = cells.map(|cell| least + (cell + 0.5) / counts * (most - least));
                places.filter(|&at| area.contains(at)).for_each(offer);
            }
            Self::Unseen(count) => unseen(site, *count, offer),
        }
    }
}

impl Anchor {
    pub(super) fn find(self, site: &Site) -> Option<Vec2> {
        match self {
            Self::Itself => Some(site.me.here()),
            Self::Target => site.enemy.map(|enemy| enemy.position),
            Self::Signal(signal) => site.around.memory.signal(signal).map(|heard| heard.about),
            Self::Suspicion => site.around.memory.suspicion.as_ref()?.place,
            Self::Landmark(landmark) => site.around.locate(landmark).map(|ground| ground.centre()),
        }
    }
}

impl Radius {
    fn of(self, site: &Site) -> f32 {
        let (me, other) = (site.me, site.enemy.map_or(site.me.body.radius, |enemy| enemy.form.radius));
        let reach = if self.reach > 0.0 {
            (self.reach * (me.profile.melee_reach + other)).max(me.body.radius + other)
        } else {
            0.0
        };
        self.metres + reach + self.range * me.profile.range
    }
}

/// The points with whole coordinates within `radius` of the origin, or too many of them if that is large.
fn lattice(radius: f32) -> impl Iterator<Item = Vec2> {
    let most = radius.min(MOST_PLACES as f32) as i16;
    let square = (-most..=most).flat_map(move |x| (-most..=most).map(move |y| Vec2::new(x.into(), y.into())));
    square.filter(move |point| point.length() <= radius)
}

/// Keeps the `room` items with the least keys, least first. An item that comes again is taken once.
#[inline]
fn insert_least<T: PartialEq, const N: usize>(list: &mut ArrayVec<(f32, T), N>, item: (f32, T), room: usize) {
    if list.len() == room && list.last().is_none_or(|last| last.0 <= item.0) || list.contains(&item) {
        return;
    }
    list.truncate(room - 1);
    list.insert(list.partition_point(|other| other.0 <= item.0), item);
}

/// Places along the first of its way to where its duty wants it.
fn onward(site: &Site, mut offer: impl FnMut(Vec2)) {
    let Some(goal) = site.around.duty_goal() else { return };
    site.danger().way(site.around.navigator, goal, site.caution, |path| {
        let (mut at, mut corners) = (site.me.here(), path.iter().rev().peekable());
        for _ in 0..ONWARD {
            let mut left = ONWARD_STEP;
            while let Some(&corner) = corners.next_if(|corner| corner.distance(at) <= left) {
                (left, at) = (left - corner.distance(at), corner);
            }
            let Some(&&corner) = corners.peek() else { return offer(at) };
            at = at.move_towards(corner, left);
            offer(at);
        }
    });
}

/// Places right behind the nearest obstacles, as seen by the enemy.
fn behind_cover(site: &Site, radius: f32, mut offer: impl FnMut(Vec2)) {
    let (Some(enemy), here, ground, body) =
        (site.enemy, site.me.here(), site.me.ground(), site.me.body.radius)
    else {
        return;
    };
    let mut nearest = ArrayVec::<_, COVERS>::new();
    ground.terrain.index.each_along(here, here, radius, |index, wall| {
        if ground.stands(index) && ground.height(index).is_some() {
            insert_least(&mut nearest, (wall.nearest(here).distance(here), index), COVERS);
        }
    });
    for wall in nearest.iter().map(|&(_, index)| &ground.terrain.index.footprints()[index]) {
        let (start, margin) = (wall.inward(here, INSIDE_THE_END), body + STAND_OFF);
        let along = (start - enemy.position).normalize_or_zero().perp() * SHOULDER_TO_SHOULDER * body;
        let mut made = ArrayVec::<Vec2, { COVER_STEPS.len() }>::new();
        for through in COVER_STEPS.map(|step| wall.inward(start + along * step, INSIDE_THE_END)) {
            // Straight back from the enemy's line through the cover, until the body is clear of it.
            let back = (through - enemy.position).normalize_or(Vec2::X) * wall.span(margin);
            let at = wall.first_passage(through, back, margin).map(|(_, leave)| through + back * leave);
            made.extend(at.filter(|at| {
                at.distance(here) <= radius && made.iter().all(|other| other.distance(*at) > body)
            }));
        }
        made.into_iter().for_each(&mut offer);
    }
}

/// Places on the side of the nearest chokes that the enemy would come out on.
fn beyond_chokes(site: &Site, mut offer: impl FnMut(Vec2)) {
    let (me, radius) = (site.me, site.me.body.radius);
    let chokes = site.around.navigator.atlas.chokes(me.ground().terrain);
    let mut nearest = ArrayVec::<_, CHOKES>::new();
    chokes.widening(me.here(), f32::INFINITY, |distance, choke| {
        insert_least(&mut nearest, (distance, choke), CHOKES);
        nearest.is_full()
    });
    for (_, choke) in nearest {
        let onward = site.around.throng().map_or(-choke.onward(me.here()), |throng| choke.onward(throng));
        let posts = |aside: f32| {
            let post = |(ahead, aside)| choke.centre + onward * ahead * radius + onward.perp() * aside;
            CHOKE_POSTS.into_iter().zip([0.0, aside, -aside]).map(post)
        };
        let behind_the_wall = (choke.width / 2.0).max(BEHIND_THE_WALL * radius);
        // Inside a corridor the defenders would be in single file too. Its other end is the place to hold.
        if posts(behind_the_wall).skip(1).any(|beside| me.ground().has_room(beside, radius)) {
            let is_wide = choke.width >= WIDE_CHOKE * radius;
            posts(if is_wide { IN_THE_MOUTH * choke.width } else { behind_the_wall }).for_each(&mut offer);
        }
    }
}

/// Spots that its side has not seen for longest: half of them the nearest such, and half from all over, in case
/// those can't be reached.
fn unseen(site: &Site, count: usize, mut offer: impl FnMut(Vec2)) {
    let (me, chart) = (site.me, site.around.navigator.atlas.chart(site.me.ground().terrain));
    let (span, luck) =
        (me.ground().terrain.size.length(), derive(me.unit.key, Purpose::Wander, me.now.into()));
    let age = |cell, spot| {
        site.around.side.last_seen(cell, spot).map_or(AS_NEW, |tick| me.seconds(me.now - tick).min(AS_NEW))
    };
    let (mut nearest, near) = (ArrayVec::<_, MOST_PLACES>::new(), count.div_ceil(2));
    // The search widens until it has enough that are as good as new, which is soon in a large arena.
    let mut radius = chart.cell_width() * near as f32;
    loop {
        nearest.clear();
        let mut worst = f32::INFINITY;
        for (cell, spot) in
            chart.around(me.here(), radius).flatten().filter_map(|cell| Some((cell, chart.spot(cell)?)))
        {
            let squared = spot.distance_squared(me.here());
            let age = if squared < worst * worst { age(cell, spot) } else { 0.0 };
            if age > FRESHLY_SEEN {
                insert_least(&mut nearest, (squared.sqrt() + span * (1.0 - age / AS_NEW), spot), near);
                worst = nearest.get(near - 1).map_or(worst, |last| last.0);
            }
        }
        if radius >= span || (nearest.len() == near && nearest[near - 1].0 <= radius) {
            break;
        }
        radius *= 3.0;
    }
    nearest.into_iter().for_each(|(_, spot)| offer(spot));
    /// Draws for each place that is wanted, as some land on walls or on ground just seen.
    const DRAWS: usize = 8;
    let drawn =
        (0..DRAWS * (count - near)).map(|draw| (mix(luck, draw as u64) % chart.cells() as u64) as usize);
    let stale = drawn.filter_map(|cell| chart.spot(cell).filter(|&spot| age(cell, spot) > FRESHLY_SEEN));
    stale.take(count - near).for_each(offer);
}
