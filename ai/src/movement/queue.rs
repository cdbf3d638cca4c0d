//! Taking turns at a door. Bodies that all press toward a gap wedge one another in it, so the further ones wait.

use skirmish_sim::{Vec2, geometry::nearest_on_segment, intent::Movement};

use super::{atlas::Atlas, chokes::Choke};
use crate::knowledge::{Actor, Allies, Claim, Role, Side};

/// Metres from a door within which a crowd is a queue.
const QUEUE_LENGTH: f32 = 10.0;
/// A gap of this many bodies' widths lets a crowd through as it comes.
const WIDE_ENOUGH: f32 = 3.0;
/// A way that comes no nearer to a door's middle than its width and these metres leads somewhere else.
const THRESHOLD: f32 = 1.0;
/// Metres of air that it leaves to the one ahead.
const HEADWAY: f32 = 0.25;
/// One who draws away at this share of its own speed is not in its way.
const DRAWING_AWAY: f32 = 0.5;
/// Within this many of its radii of a door's middle it can wedge another, and then steps back by these metres.
const MOUTH: f32 = 3.5;
const STEP_BACK: f32 = 0.4;
/// Bodies with less air than this between them, in metres, are pressing on each other.
const PRESSING: f32 = 0.05;

/// A door, and an ally who comes before the unit at it.
#[derive(Clone, Copy)]
pub struct Queue {
    door: Choke,
    /// Where it must step to let that ally by, if it must.
    aside: Option<Vec2>,
}

impl Queue {
    pub fn of(me: &Actor, allies: &Allies, side: Side, atlas: &Atlas) -> Option<Self> {
        let (here, radius) = (me.here(), me.body.radius);
        let door = atlas
            .chokes(me.ground().terrain)
            .nearest(here, QUEUE_LENGTH, |_| true)
            .map(|(_, door)| *door)
            .filter(|door| (2.0 * radius..WIDE_ENOUGH * 2.0 * radius).contains(&door.width))?;
        // All measure from the same point, so no two wait for each other.
        let own = door.centre.distance(here);
        // Nor does it wait for one who is standing back to let it fight.
        let gives_way = |claim: Option<&Claim>| claim.is_some_and(|claim| claim.role == Role::GivingWay);
        let near = allies.within(3.0 * radius + HEADWAY).iter();
        let near = near.filter(|ally| gives_way(side.own_claim()) || !gives_way(side.claim_of(ally.unit())));
        let mut near = near.map(|ally| (ally.distance, me.look(ally)));
        let (distance, ahead) = near.find(|&(distance, ally)| {
            let draws_away =
                ally.velocity.dot(ally.position - here) > DRAWING_AWAY * me.unit.speed * distance;
            distance < radius + ally.radius + HEADWAY
                && door.centre.distance(ally.position) < own
                && !draws_away
        })?;
        let wedges = own < MOUTH * radius && distance < radius + ahead.radius + PRESSING;
        let back = (here - ahead.position).normalize_or_zero() - door.onward(here);
        Some(Self { door, aside: wedges.then(|| here + back.normalize_or_zero() * STEP_BACK) })
    }

    /// What to do in place of walking by `next` toward `goal`, if that leads through the door.
    pub(super) fn wait(&self, from: Vec2, next: Vec2, goal: Vec2) -> Option<Movement> {
        let Choke { centre, width, .. } = self.door;
        let goes_through = self.door.onward(from).dot(goal - centre) > 0.0
            && (next - from).dot(centre - from) > 0.0
            && nearest_on_segment(centre, from, next).distance(centre) < width + THRESHOLD;
        goes_through.then(|| self.aside.map_or(Movement::Stay, |at| Movement::To { first: at, then: at }))
    }
}
