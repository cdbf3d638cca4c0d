//! What each melee attack is worth against a foe, and when to start it.

use skirmish_sim::{
    AttackId, Vec2,
    defs::{Affects, Area, Attack, Delivery, Sweep},
    geometry::{Pose, Shape},
    observation::{self, Tell},
};

use super::Plan;
use crate::{
    Style,
    arsenal::Means,
    situation::{FAR, Foe, Situation},
};

/// A blow is meant to land at least this far inside its reach.
pub const MARGIN: f32 = 0.08;
/// The share of its reach that an attacker closes to.
pub const HOLD: f32 = 0.85;
/// How much clear air a swing leaves round an ally.
const ALLY_ROOM: f32 = 0.2;
const HAMPERED: &str = "an ally is in the way";

impl Situation<'_> {
    /// The best melee attack on foe number `index`, or why there is none.
    #[inline]
    pub fn melee(&self, index: usize, style: Style) -> Result<Plan, &'static str> {
        let work_out = || self.plan_melee(&self.foes[index], style);
        if style == Style::default() {
            *self.scratch.studies[index].melee.get_or_init(work_out)
        } else {
            work_out()
        }
    }

    /// Whether only its allies keep it from swinging at foe number `index`.
    pub fn is_hampered(&self, index: usize) -> bool {
        self.has_turn(&self.foes[index])
            && self.melee(index, Style::default()).is_err_and(|reason| reason == HAMPERED)
    }

    fn plan_melee(&self, foe: &Foe, style: Style) -> Result<Plan, &'static str> {
        let mut reason = "no usable attack";
        let plans = self
            .usable(Means::MELEE)
            .map(|attack| self.weigh_sweep(attack, foe, style.anticipate))
            .filter(|plan| {
                let soon = foe.distance < plan.within + 0.8;
                let endangers = style.spare_allies && soon && self.endangers_ally(plan, foe);
                if endangers {
                    reason = HAMPERED;
                }
                !endangers
            });
        self.pick(style.choose, plans).ok_or(reason)
    }

    pub(super) fn weigh_sweep(&self, id: AttackId, foe: &Foe, anticipate: bool) -> Plan {
        let (attack, worth) = (&self.defs()[id], self.compiled.arsenal.attack(id));
        let radius = self.form_of(foe).radius;
        let reach = self.seen.book.reach(id).ahead + radius - MARGIN;
        let (own_pace, closing) = (self.seen.unit.speed * attack.mobility, self.closing(foe));
        let within = if anticipate {
            // A foe that comes on stops at its own reach, and may think better of it sooner.
            let its_stop = (self.profile_of(foe).melee_reach + self.seen.body.radius) * HOLD;
            let own_advance = own_pace * worth.windup * 0.9;
            let its_advance = (closing * worth.windup * if closing > 0.0 { 0.9 } else { 1.0 })
                .min((reach + own_advance - its_stop).max(0.0));
            (reach + own_advance + its_advance).max(self.seen.body.radius + radius + 0.05)
        } else {
            reach
        };
        let walk = (foe.distance - within).max(0.0) / (self.seen.unit.speed + closing).max(0.5);
        let lands_in = walk + self.time_to_release(id);

        // Facing is locked in a swing, so a foe that crosses in front can walk out of a narrow one.
        let drift =
            foe.sight.map_or(0.0, |(body, _)| body.velocity.perp_dot(self.toward(foe)).abs()) * worth.windup;
        let tolerance = half_width(attack, foe.distance.min(reach)) + radius;
        let chance = (1.5 - drift / tolerance).clamp(0.2, 1.0);
        let hit = self.expected_blow(id, foe);
        let mut damage = (hit * worth.blows).min(1.1 * self.health_of(foe)) * chance;
        if self.foes.get(1).is_some_and(|second| second.distance < within + 1.0) {
            damage += self.bystander_damage(id, foe, reach * HOLD, hit);
        }

        // The first blow to land cancels the other.
        let race = match self.blow_lands_in(foe) {
            theirs if theirs >= FAR || !self.faces_me(foe) => 1.0,
            theirs if lands_in < theirs => 1.25,
            _ => 0.7,
        };
        let value = race * damage.max(0.01) / (lands_in + worth.follow_through + self.cost_in_time(attack));
        Plan {
            attack: id,
            region: None,
            damage,
            value,
            chance,
            within,
            // It must keep gaining on a runner until the blow can start.
            hold: (reach * HOLD).min(within - 0.1).max(self.seen.body.radius + radius + 0.02),
        }
    }

    /// The mean damage of one hit, after crits, plates and resistance.
    fn expected_blow(&self, id: AttackId, foe: &Foe) -> f32 {
        let (attack, worth) = (&self.defs()[id], self.compiled.arsenal.attack(id));
        let crit = &attack.crit;
        let flanked =
            foe.sight.is_some_and(|(body, _)| !crit.front.holds_at(body.facing, -self.toward(foe), 1.0));
        let certain = self.seen.unit.riposte.is_some_and(|riposte| riposte.until > self.seen.now)
            || foe.distance <= crit.inner_radius;
        let chance =
            if certain { 1.0 } else { (crit.chance + if flanked { crit.flank_bonus } else { 0.0 }).min(1.0) };
        let silhouette = &self.defs()[self.form_of(foe).silhouette];
        let region = &silhouette.regions[silhouette.aimed_region(attack.region)];
        let through = self.through_plates(attack, foe, region.name) * region.multiplier;
        let resisted = observation::resistance(self.creature_of(foe), attack.damage_type);
        worth.damage * (1.0 + chance * (crit.multiplier - 1.0)) * through * resisted + worth.extras
    }

    /// What a sweep at one foe adds by catching others, a chain's crits included.
    fn bystander_damage(&self, id: AttackId, foe: &Foe, hold: f32, hit: f32) -> f32 {
        let attack = &self.defs()[id];
        let Delivery::Sweep(sweep) = &attack.delivery else { return 0.0 };
        let pose = self.swing_pose(foe, hold);
        let caught = |other: &&Foe| {
            other.unit != foe.unit
                && other.sight.is_some_and(|(body, _)| self.covers(id, pose, other.position, body.radius))
        };
        let others = (self.foes.iter().take(6).filter(caught).count() as u32)
            .min(sweep.max_targets.map_or(u32::MAX, |most| most.saturating_sub(1)));
        let chained = attack.crit.chain.is_some_and(|needed| others + 1 >= needed);
        hit * ((others + 1) as f32 * if chained { attack.crit.multiplier } else { 1.0 } - 1.0)
    }

    /// Where it will stand, facing a foe, when a swing lands.
    fn swing_pose(&self, foe: &Foe, hold: f32) -> Pose {
        let facing = self.toward(foe);
        let share = self.seen.unit.speed / (self.seen.unit.speed + self.closing(foe).max(0.0)).max(0.01);
        Pose { at: self.here() + facing * (foe.distance - hold).max(0.0) * share, facing }
    }

    /// Whether a sweep from `pose` would touch a body.
    #[inline]
    pub fn covers(&self, id: AttackId, pose: Pose, at: Vec2, radius: f32) -> bool {
        let furthest = self.seen.book.reach(id).extent + radius;
        at.distance_squared(pose.at) < furthest * furthest && self.shape_covers(id, pose.to_local(at), radius)
    }

    fn shape_covers(&self, id: AttackId, centre: Vec2, radius: f32) -> bool {
        match &self.defs()[id].delivery {
            Delivery::Sweep(Sweep { area: Area::Shape(shape), .. }) => {
                shape.nearest(centre).distance_squared(centre) < radius * radius
            }
            Delivery::Sweep(Sweep { area: Area::Hitbox(frames), .. }) => frames.iter().any(|frame| {
                let corners = frame.vertices.iter().map(|vertex| vertex.at);
                skirmish_sim::geometry::polygon::nearest(corners, centre).distance(centre) < radius
            }),
            Delivery::Shot(_) => centre.x > 0.0 && centre.y.abs() < radius + 0.05 * centre.x,
        }
    }

    /// Whether an ally is in a swing now, or is about to walk into it.
    pub fn endangers_ally(&self, plan: &Plan, foe: &Foe) -> bool {
        if !self.defs().rules.friendly_fire || self.defs()[plan.attack].affects != Affects::Anyone {
            return false;
        }
        let (pose, windup) =
            (self.swing_pose(foe, plan.hold), self.compiled.arsenal.attack(plan.attack).windup);
        let near = pose.at.distance(self.here()) + self.seen.book.reach(plan.attack).extent + 1.7;
        self.allies_within(near).iter().any(|ally| {
            let body = self.seen.look(ally);
            let covered = |at| self.covers(plan.attack, pose, at, body.radius + ALLY_ROOM);
            covered(ally.position + body.velocity * windup * 0.5)
                || covered(ally.position + body.velocity * windup)
        })
    }

    /// How soon a foe could land a melee blow on it.
    #[inline]
    pub fn blow_lands_in(&self, foe: &Foe) -> f32 {
        let profile = self.profile_of(foe);
        let busy = match self.tell_of(foe) {
            Tell::Occupied { free_in } => self.seconds(free_in),
            Tell::WindingUp { attack, lands_in }
                if self.compiled.arsenal.attack(attack).means.any_of(Means::MELEE) =>
            {
                let near = foe.distance < profile.melee_reach + self.seen.body.radius + 1.5;
                if near {
                    return self.seconds(lands_in);
                }
                self.seconds(lands_in)
            }
            _ => 0.0,
        };
        if !profile.means.any_of(Means::MELEE) {
            return FAR;
        }
        let gap = (foe.distance - profile.melee_reach - self.seen.body.radius).max(0.0);
        (busy + gap / self.form_of(foe).speed.max(1e-3) + profile.windup).min(FAR)
    }
}

/// How far to either side a sweep reaches at a distance ahead.
fn half_width(attack: &Attack, ahead: f32) -> f32 {
    match &attack.delivery {
        Delivery::Sweep(Sweep { area: Area::Shape(Shape::Rect { width, .. }), .. }) => width / 2.0,
        Delivery::Sweep(Sweep { area: Area::Shape(Shape::Sector { angle, .. }), .. })
            if angle.edge().x > 0.0 =>
        {
            ahead * angle.edge().y
        }
        Delivery::Sweep(Sweep { area: Area::Hitbox(_), .. }) => ahead / 2.0,
        _ => ahead,
    }
}
