//! What threatens a unit: blows on their way, the odds of the fight, and whether there is a way out.

use skirmish_sim::{
    AttackId, Ticks, Vec2, geometry::Pose, observation::Tell, terrain::Barriers, unit::Activity,
};

use super::Plan;
use crate::{
    arsenal::Means,
    situation::{Foe, Situation},
};

/// A wind-up that a unit stands in the way of.
#[derive(Clone, Copy, Debug)]
pub struct Danger {
    /// A place in the list of foes.
    pub foe: usize,
    pub attack: AttackId,
    pub lands_in: Ticks,
}

impl Situation<'_> {
    /// The first blow that will land on it. A shot counts only if it has a guard or a parry to meet it with.
    #[inline]
    pub fn danger(&self) -> Option<Danger> {
        *self.danger.get_or_init(|| {
            let meets_shots = self.own.means.any_of(Means::GUARD.with(Means::PARRY));
            let dangers = self.foes.iter().enumerate().filter(|(_, foe)| {
                foe.sight.is_some() && (meets_shots || (foe.distance < 8.0 && self.is_upon_me(foe, 1.5)))
            });
            let dangers = dangers.filter_map(|(index, foe)| {
                let Tell::WindingUp { attack, lands_in } = self.tell_of(foe) else { return None };
                let feared = if meets_shots { Means::WEAPON } else { Means::MELEE };
                let danger = Danger { foe: index, attack, lands_in };
                (self.compiled.arsenal.attack(attack).means.any_of(feared)
                    && self.would_hit(danger, self.here()))
                .then_some(danger)
            });
            dangers.min_by_key(|danger| danger.lands_in)
        })
    }

    /// Whether a blow would catch it at `at`, if the attacker follows it there as best it can.
    fn would_hit(&self, danger: Danger, at: Vec2) -> bool {
        let foe = &self.foes[danger.foe];
        let Some((body, _)) = foe.sight else { return false };
        let pace = self.form_of(foe).speed * self.defs()[danger.attack].mobility;
        let room = (at.distance(foe.position) - 0.8 * self.seen.book.reach(danger.attack).ahead).max(0.0);
        let advance = (at - foe.position).clamp_length_max((pace * self.seconds(danger.lands_in)).min(room));
        self.covers(
            danger.attack,
            Pose { at: foe.position + advance, facing: body.facing },
            at,
            self.seen.body.radius + 0.05,
        )
    }

    /// Whether a blow of its own would land before the one that is coming, and cancel it.
    pub fn can_preempt(&self) -> bool {
        self.danger().is_some_and(|danger| {
            let foe = &self.foes[danger.foe];
            let free = matches!(self.seen.unit.activity, Activity::Ready) || self.winding_up().is_some();
            let facing = self.seen.body.facing.dot(self.toward(foe)) > 0.9;
            self.melee(danger.foe, Default::default()).is_ok_and(|plan| {
                let first = self.time_to_release(plan.attack) < self.seconds(danger.lands_in);
                free && facing
                    && first
                    && foe.distance <= plan.within
                    && plan.damage > self.creature_of(foe).poise
            })
        })
    }

    /// Whether going in to attack foe number `index` would take it from safety into that foe's blow.
    #[inline]
    pub fn would_walk_into_blow(&self, index: usize, plan: &Plan) -> bool {
        let foe = &self.foes[index];
        let Some((attack, lands_in)) = self.blow_in_the_air(foe) else { return false };
        let danger = Danger { foe: index, attack, lands_in };
        let (time, speed) = (self.seconds(lands_in), self.seen.unit.speed);
        let walk = (foe.distance - plan.within).max(0.0) / speed.max(0.01);
        let cancels_it =
            walk + self.time_to_release(plan.attack) < time && plan.damage > self.creature_of(foe).poise;
        let lasts = self.seconds(self.seen.book.reach(attack).active);
        let step = (foe.distance - plan.hold).clamp(0.0, speed * (time + lasts));
        !cancels_it
            && self.compiled.arsenal.attack(attack).means.any_of(Means::MELEE)
            && !self.would_hit(danger, self.here())
            && self.would_hit(danger, self.here() + self.toward(foe) * step)
    }

    /// The attack that a foe is winding up or may still be swinging, and the ticks until it lands.
    #[inline]
    fn blow_in_the_air(&self, foe: &Foe) -> Option<(AttackId, Ticks)> {
        match self.tell_of(foe) {
            Tell::WindingUp { attack, lands_in } => Some((attack, lands_in)),
            Tell::Occupied { .. } => {
                let (body, _) = foe.sight?;
                let since_release = self.seen.now - body.noise.0;
                let attacks = self.defs()[body.wielded?].attacks.iter();
                let lasting =
                    attacks.copied().filter(|&id| self.seen.book.reach(id).active > since_release + 1);
                lasting.min_by_key(|&id| self.seen.book.reach(id).active).map(|attack| (attack, 0))
            }
            _ => None,
        }
    }

    /// A dash, as a direction and a distance, that gets it clear of the coming blow in time.
    pub fn dodge(&self) -> Result<(Vec2, f32), &'static str> {
        let danger = self.danger().ok_or("nothing is coming")?;
        let dash = self.ready_dash()?;
        if !self.compiled.arsenal.attack(danger.attack).means.any_of(Means::MELEE) {
            return Err("a shot follows its target");
        }
        let (away, body) = (-self.toward(&self.foes[danger.foe]), self.seen.body);
        let in_time = (dash.speed * self.seen.unit.speed * self.seconds(danger.lands_in)).min(dash.distance);
        let side = away.perp() * if self.seen.unit.key & 1 == 0 { 1.0 } else { -1.0 };
        let is_free =
            |to: Vec2| {
                let others =
                    self.foes.iter().take(4).map(|foe| foe.position).chain(
                        self.allies_within(in_time + 2.0 * body.radius).iter().map(|ally| ally.position),
                    );
                self.seen
                    .ground()
                    .sweep(body.position, to - body.position, body.radius, Barriers::Walking)
                    .is_none()
                    && others.into_iter().all(|other| other.distance(to) > 2.0 * body.radius)
            };
        // The shortest dash that works leaves it nearest for the counter.
        [0.4, 0.7, 1.0]
            .into_iter()
            .flat_map(|share| {
                [side, -side, (away + side).normalize(), (away - side).normalize(), away]
                    .map(|way| (way, in_time * share))
            })
            .find(|&(way, distance)| {
                let to = body.position + way * distance;
                distance > 0.2
                    && !self.would_hit(danger, body.position + way * (distance - 0.15))
                    && is_free(to)
            })
            .ok_or("no dash gets clear in time")
    }

    #[inline]
    pub fn ready_dash(&self) -> Result<skirmish_sim::defs::Dash, &'static str> {
        let dash = self
            .seen
            .creature
            .dash
            .filter(|dash| dash.speed * self.seen.unit.speed > 0.0)
            .ok_or("cannot dash")?;
        if self.seen.unit.dash_ready > self.seen.now + 1 {
            Err("its dash is cooling down")
        } else if matches!(self.seen.unit.activity, Activity::Ready | Activity::Guarding) {
            Ok(dash)
        } else {
            Err("in the middle of something")
        }
    }

    #[inline]
    pub fn is_upon_me(&self, foe: &Foe, slack: f32) -> bool {
        let profile = self.profile_of(foe);
        profile.means.any_of(Means::MELEE)
            && foe.distance < profile.melee_reach + self.seen.body.radius + slack
    }

    #[inline]
    pub fn has_me_in_sights(&self, foe: &Foe) -> bool {
        self.faces_me(foe) && foe.distance <= self.profile_of(foe).range
    }

    /// The enemy's strength over its own side's.
    pub fn outmatched(&self) -> f32 {
        const OTHERS: f32 = 0.25;
        const COMFORT: f32 = 0.5;
        let strength = |foe: &Foe| foe.health_share * self.defs()[self.creature_of(foe).kind].menace;
        let mut fighting =
            self.foes.iter().filter(|foe| foe.sight.is_none_or(|(body, _)| !body.disengaging)).map(strength);
        let Some(nearest) = fighting.next() else { return 0.0 };
        let theirs = nearest + OTHERS * fighting.sum::<f32>();
        let allies = self.allies().iter().map(|ally| self.seen.look(ally)).filter(|body| !body.disengaging);
        let support: f32 = allies.map(|body| body.health / body.max_health).sum();
        // Allies are a comfort in proportion to its own health: they don't make a dying unit feel safe.
        let own = self.seen.body.health / self.seen.body.max_health;
        (theirs / (own * (1.0 + COMFORT * support)).max(1e-3)).min(100.0)
    }

    /// Whether it was found to be cornered a moment ago, or is now.
    pub fn cornered(&self) -> bool {
        self.mind.cornered_until > self.seen.now || self.is_cornered_now()
    }

    /// Whether it has run for longer than it takes to escape, and still has an enemy at its heels.
    fn is_hounded(&self) -> bool {
        let rules = &self.defs().rules;
        self.seen.body.disengaging
            && self.seconds(self.seen.now - self.mind.chosen_at) > 1.5 * rules.escape_time
            && self.own.means.any_of(Means::WEAPON)
            && self.foes.first().is_some_and(|foe| {
                foe.distance < rules.escape_distance && foe.form.speed > 0.6 * self.seen.unit.speed
            })
    }

    pub fn is_cornered_now(&self) -> bool {
        let Some(foe) =
            self.foes.first().filter(|foe| self.own.means.any_of(Means::WEAPON) && self.is_upon_me(foe, 1.5))
        else {
            return self.is_hounded();
        };
        let caught = self.seen.body.disengaging
            && self.form_of(foe).speed > self.seen.unit.speed
            && self
                .seen
                .unit
                .hurt_at
                .is_some_and(|hurt| hurt > self.mind.chosen_at + self.defs().rules.ticks(1.0));
        let hemmed_in = self.mind.blocked >= 4 && self.seen.body.disengaging;
        caught
            || hemmed_in
            || self.is_hounded()
            || self.refuge().is_none_or(|place| place.at.distance(foe.position) < foe.distance + 1.5)
    }
}
