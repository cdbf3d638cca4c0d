//! The place inputs that take more than a line to work out.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use skirmish_sim::{
    Vec2,
    geometry::{Pose, nearest_on_segment},
    greater, lesser,
    terrain::Barriers,
};

use super::site::{Site, Surroundings, Taken};
use crate::{
    knowledge::{Actor, Enemy, FAR, Means, Of, TINY},
    tactics::{
        attacks::HOLD,
        cover::{has_line_from, standing_muzzle},
        danger::Journey,
        shooting::LineOfFire,
        stealth,
        swings::{covers, degrees_between},
    },
};

/// Metres beyond an enemy's reach at which it can pass unharmed.
const PASSING_ROOM: f32 = 1.0;
/// A new line of fire is this much wider than the spread, and these metres more, so that it stays clear.
const SPARE_SPREAD: f32 = 1.3;
const SPARE_WIDTH: f32 = 0.2;
/// Metres between bodies that even those with no melee weapon like to have.
const LEAST_ELBOW_ROOM: f32 = 0.6;
/// Metres to the side of an ally's line of fire that are clear of it, and behind its target that rounds fly on.
const FIRE_WIDTH: f32 = 1.5;
const FIRE_OVERSHOOT: f32 = 4.0;
/// How much having to cross a line of fire counts as standing in it.
const CROSSING: f32 = 0.7;
/// Metres off the line at which a body no longer screens anything.
const SCREEN_WIDTH: f32 = 2.0;
/// Metres onward that it looks to tell a dead end from a field.
const ONWARD: f32 = 8.0;

const COMPASS: [Vec2; 8] = {
    let (d, v) = (FRAC_1_SQRT_2, Vec2::new);
    [v(1.0, 0.0), v(d, d), v(d, -d), v(0.0, 1.0), v(0.0, -1.0), v(-d, d), v(-d, -d), v(-1.0, 0.0)]
};
/// How many of those are ahead or aside.
const NOT_BACK: usize = 5;

pub fn target<'a>(site: &Site<'a>) -> &'a Enemy<'a> {
    site.enemy.expect("a query that reads the target is run only with one")
}

pub fn journey(site: &Site, to: Vec2, with_harm: bool) -> Option<Journey> {
    match site.journey.get() {
        Some((place, had_harm, journey)) if place == to && had_harm >= with_harm => journey,
        _ => {
            // A wary way has had its danger read already, and that costs more than adding it up.
            let with_harm = with_harm || site.caution > 0.0;
            let journey = site.danger().journey(site.around.navigator, to, site.caution, with_harm);
            site.journey.set(Some((to, with_harm, journey)));
            journey
        }
    }
}

pub fn clearance(around: &Surroundings, enemies: &[Enemy], to: Vec2) -> f32 {
    let me = around.me;
    let of_leg = |from: Vec2, to: Vec2| {
        let share = |enemy: &Enemy| {
            let closest = nearest_on_segment(enemy.position, from, to).distance(enemy.position);
            closest
                / lesser(enemy.profile.melee_reach + me.body.radius + PASSING_ROOM, enemy.distance).max(TINY)
        };
        enemies.iter().map(share).fold(1.0, lesser)
    };
    let of_way = |path: &[Vec2]| {
        path.iter().rfold((me.here(), 1.0), |(from, least), &to| (to, lesser(least, of_leg(from, to)))).1
    };
    around.navigator.find(me, to, None, of_way).unwrap_or(0.0)
}

pub fn nearest_enemy(enemies: &[Enemy], at: Vec2) -> f32 {
    enemies.iter().map(|enemy| enemy.position.distance_squared(at)).fold(FAR * FAR, lesser).sqrt()
}

pub fn has_line_of_fire(site: &Site, enemy: &Enemy, at: Vec2) -> bool {
    let me = site.me;
    let shot = site
        .attack
        .into_iter()
        .chain(me.usable(Means::SHOT))
        .find_map(|attack| Some((attack, me.shot_of(attack)?)));
    has_line_from(me, enemy, at, standing_muzzle(me))
        && shot.is_none_or(|(attack, shot)| {
            let spread =
                SPARE_SPREAD * at.distance(enemy.position) * shot.spread.to_radians() / 2.0 + SPARE_WIDTH;
            !LineOfFire { from: at, to: enemy.position, spread, chance: 0.0 }.endangers(
                me,
                site.around.allies,
                &me.defs()[attack],
            )
        })
}

pub fn flank_angle(enemy: &Enemy, at: Vec2) -> f32 {
    if enemy.facing == Vec2::ZERO {
        0.0
    } else {
        degrees_between(enemy.facing, (at - enemy.position).normalize_or(enemy.facing))
    }
}

pub fn arc(enemy: &Enemy, at: Vec2) -> f32 {
    let now = -enemy.direction;
    degrees_between(now, (at - enemy.position).normalize_or(now))
}

pub fn frontage(site: &Site, at: Vec2) -> f32 {
    let (Some(enemy), me, ground) = (site.enemy, site.me, site.me.ground()) else { return 0.0 };
    let radius = enemy.form.radius;
    let ring = greater(HOLD * (enemy.profile.melee_reach + me.body.radius), me.body.radius + radius);
    let is_open = |way: &&Vec2| {
        ground.has_room(at + **way * ring, radius) && ground.is_open(at, at + **way * ring, TINY)
    };
    let round =
        COMPASS.iter().filter(is_open).count() as f32 / COMPASS.len() as f32 * TAU * ring / (2.0 * radius);
    lesser(
        round.round(),
        site.around.choke_held(at).map_or(FAR, |width| (width / (2.0 * radius)).floor().max(1.0)),
    )
}

pub fn crowding(me: &Actor, taken: &[Taken], at: Vec2) -> f32 {
    let swing = if me.rules().friendly_fire { me.profile.melee_reach } else { 0.0 };
    let room = 2.0 * me.body.radius + greater(swing, LEAST_ELBOW_ROOM);
    1.0 - taken.iter().map(|ally| ally.place.distance_squared(at)).fold(room * room, lesser).sqrt() / room
}

pub fn in_allys_fire(me: &Actor, taken: &[Taken], at: Vec2) -> f32 {
    let in_the_way = taken.iter().filter_map(|ally| {
        let way = (ally.fires_at? - ally.place).normalize_or_zero();
        let aside = nearest_on_segment(at, ally.place, ally.fires_at? + way * FIRE_OVERSHOOT).distance(at);
        let [now, then] = [me.here(), at].map(|place| way.perp_dot(place - ally.place));
        let crosses = now * then < 0.0 && now.abs() > me.body.radius;
        Some(greater(1.0 - aside / FIRE_WIDTH, if crosses { CROSSING } else { 0.0 }))
    });
    in_the_way.fold(0.0, greater)
}

/// How nearly the second of three places lies between the other two. `order` puts them in line, given where the
/// enemy is and where the named unit is.
pub fn screen(site: &Site, of: Of, order: impl Fn(Vec2, Vec2) -> [Vec2; 3]) -> f32 {
    let Some(other) = site.around.locate(of.landmark()).map(|ground| ground.centre()) else { return 0.0 };
    let enemies = site.around.enemies.iter().map(|enemy| enemy.position);
    let Some(enemy) = enemies.min_by(|a, b| a.distance_squared(other).total_cmp(&b.distance_squared(other)))
    else {
        return 0.0;
    };
    let [first, middle, last] = order(enemy, other);
    let between = (middle - first).dot(last - middle) > 0.0;
    f32::from(between)
        * greater(1.0 - nearest_on_segment(middle, first, last).distance(middle) / SCREEN_WIDTH, 0.0)
}

pub fn way_out(me: &Actor, enemy: Option<&Enemy>, at: Vec2) -> f32 {
    let away = (at - enemy.map_or(me.here(), |enemy| enemy.position)).normalize_or(me.body.facing);
    let free = |turn: &Vec2| {
        me.ground()
            .sweep(at, away.rotate(*turn) * ONWARD, me.body.radius, Barriers::Walking)
            .map_or(1.0, |touch| touch.share)
    };
    COMPASS[..NOT_BACK].iter().map(free).sum::<f32>() / NOT_BACK as f32
}

pub fn unseen_for(site: &Site, at: Vec2) -> f32 {
    let (me, chart) = (site.me, site.around.navigator.atlas.chart(site.me.ground().terrain));
    site.around
        .side
        .last_seen(chart.cell_at(at), at)
        .map_or(FAR, |tick| lesser(me.seconds(me.now - tick), FAR))
}

/// How many of these bodies, each a place and a radius, the option's attack would touch.
pub fn touched(site: &Site, at: Vec2, bodies: impl Iterator<Item = (Vec2, f32)>) -> f32 {
    let (Some(attack), me) = (site.attack, site.me) else { return 0.0 };
    let pose = if site.aims && me.defs()[attack].placed().is_some() {
        Pose { at, facing: (at - me.here()).normalize_or(me.body.facing) }
    } else if site.aims {
        let (facing, distance) = (at - me.here()).normalize_and_length();
        Pose { at: me.here() + facing * greater(distance - HOLD * me.book.reach(attack).ahead, 0.0), facing }
    } else {
        Pose {
            at,
            facing: site
                .enemy
                .map_or(me.body.facing, |enemy| (enemy.position - at).normalize_or(me.body.facing)),
        }
    };
    let cloud = me.shot_of(attack).and_then(|shot| shot.smoke);
    let is_touched = |&(body, radius): &(Vec2, f32)| match cloud {
        Some(smoke) => body.distance(at) < smoke.radius,
        None => covers(me.book, attack, pose, body, radius),
    };
    bodies.filter(is_touched).count() as f32
}

pub fn margin(me: &Actor, enemies: &[Enemy], at: Vec2) -> f32 {
    enemies
        .iter()
        .map(|enemy| enemy.position.distance(at) - enemy.profile.melee_reach - me.body.radius)
        .fold(FAR, lesser)
}

pub fn notice_risk(site: &Site, to: Vec2) -> f32 {
    let (me, around) = (site.me, site.around);
    let of_way = |path: &[Vec2]| stealth::notice_risk(me, around.enemies, path, site.height);
    if to == me.here() {
        of_way(&[])
    } else {
        site.danger().way(around.navigator, to, site.caution, of_way).unwrap_or(FAR)
    }
}
