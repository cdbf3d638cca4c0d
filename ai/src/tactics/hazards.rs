//! Blasts that would harm a unit: where they are, and keeping out of them.

use skirmish_sim::{Vec2, defs::Affects, field::Blast, heading, intent::Movement, observation};

use super::swings::clearance;
use crate::knowledge::Actor;

/// Metres from a blast's edge within which it counts itself inside, walks no nearer, and picks no place to stand.
pub const INSIDE: f32 = 0.05;
const SKIRTING: f32 = 0.25;
pub const STANDING: f32 = 0.45;
/// The metres ahead at which it looks as it walks.
const PROBES: [f32; 3] = [0.3, 0.7, 1.2];
/// The degrees by which it bends its way at a time, and the most times: to get past a blast, and to get at
/// something in one. With more, it would go to and fro at the edge.
const BEND: f32 = 20.0;
const BENDS: [u8; 2] = [5, 3];

/// The blasts that it has noticed and that could harm it, each with about what standing in it would cost.
#[inline]
pub fn hazards<'a>(me: &'a Actor) -> impl Iterator<Item = (&'a Blast, f32)> {
    me.blasts().iter().filter_map(|blast| {
        let (attack, worth) = (&me.defs()[blast.attack], me.worth(blast.attack));
        let is_friendly = me.side_of(blast.attacker) == me.body.side;
        let touches_it = attack.is_hostile()
            && blast.attacker != me.id
            && !me.creature.invulnerable
            && (!is_friendly || (attack.affects == Affects::Anyone && me.rules().friendly_fire));
        // One who has missed the warning still feels the fire.
        let noticed_at = match me.habits.reaction(me, u64::MAX - u64::from(blast.id)) {
            Some(reaction) => blast.placed_at.saturating_add(reaction),
            None => blast.lands_at.saturating_add(me.rules().tick_rate),
        };
        let harm = (worth.damage * observation::resistance(me.creature, attack.damage_type)
            + worth.extras.max(0.0))
            * worth.blows
            + worth.knockback;
        (touches_it && harm > 0.0 && noticed_at <= me.now && blast.until > me.now + 1)
            .then_some((blast, harm))
    })
}

/// Those that would catch it at a place, or come within `margin` metres of that.
#[inline]
pub fn hazards_at<'a>(me: &'a Actor, at: Vec2, margin: f32) -> impl Iterator<Item = (&'a Blast, f32)> {
    hazards(me).filter(move |(blast, _)| gap(me, blast, at) < margin)
}

#[inline]
pub fn harm_at(me: &Actor, at: Vec2, margin: f32) -> f32 {
    hazards_at(me, at, margin).fold(0.0, |sum, (_, harm)| sum + harm)
}

/// Whether it would keep away from a place on account of a blast.
#[inline]
pub fn shuns(me: &Actor, at: Vec2) -> bool {
    !me.blasts().is_empty() && me.habits.minds_blasts && hazards_at(me, at, STANDING).next().is_some()
}

/// The seconds until the first blast that it stands in strikes.
pub fn lands_in(me: &Actor) -> Option<f32> {
    let first = hazards_at(me, me.here(), INSIDE).map(|(blast, _)| blast.lands_at).min();
    first.map(|tick| me.seconds(tick.saturating_sub(me.now + 1)))
}

fn gap(me: &Actor, blast: &Blast, at: Vec2) -> f32 {
    clearance(me.book, blast.attack, blast.pose, at) - me.body.radius
}

/// Bends a walk toward `goal` round the blasts that the unit is not in, or stops it at their edge.
pub fn skirt(me: &Actor, walk: Movement, goal: Vec2) -> Movement {
    let (here, (way, length)) = (me.here(), (goal - me.here()).normalize_and_length());
    let barring = |way: Vec2, length: f32| {
        hazards(me).map(|(blast, _)| blast).find(|blast| {
            let now = gap(me, blast, here);
            now >= INSIDE
                && PROBES
                    .iter()
                    .any(|probe| gap(me, blast, here + way * probe.min(length)) < SKIRTING.min(now))
        })
    };
    let Some(blast) = (length > 0.0).then(|| barring(way, length)).flatten() else { return walk };
    let aside = way.perp_dot(blast.pose.at - here);
    let side = if aside == 0.0 { me.handedness() } else { -aside.signum() };
    let (stride, bends) = (PROBES[PROBES.len() - 1], BENDS[usize::from(gap(me, blast, goal) < SKIRTING)]);
    let mut ways = (1..=bends).map(|bends| way.rotate(heading(side * BEND * f32::from(bends))));
    let is_free = |way: &Vec2| {
        barring(*way, stride).is_none() && me.ground().is_open(here, here + *way * stride, me.body.radius)
    };
    ways.find(is_free)
        .map_or(Movement::Stay, |way| Movement::To { first: here + way * stride, then: here + way * stride })
}
