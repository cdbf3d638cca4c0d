//! What each shot is worth against a foe, from the same odds that the rules use.

use skirmish_sim::{
    AttackId, PlateId, RegionId, Vec2,
    defs::{Affects, Attack, Delivery, Shot},
    observation,
    shots::{Mark, ShotGeometry},
};

use super::Plan;
use crate::{
    Style,
    arsenal::Means,
    situation::{Foe, Situation},
};

/// A shot with less chance than this is not worth taking.
const HOPELESS: f32 = 0.04;
/// How far to the side of a line of fire an ally must be, beyond the spread: half a body, and a step.
const ALLY_ROOM: f32 = 0.7;

impl<'a> Situation<'a> {
    /// The best shot at foe number `index`, or why there is none.
    #[inline]
    pub fn shot(&self, index: usize, style: Style) -> Result<Plan, &'static str> {
        let work_out = || self.plan_shot(&self.foes[index], style, Means::SHOT);
        if style == Style::default() {
            *self.scratch.studies[index].shot.get_or_init(work_out)
        } else {
            work_out()
        }
    }

    pub fn plan_shot(&self, foe: &Foe, style: Style, purpose: Means) -> Result<Plan, &'static str> {
        let (body, _) = foe.sight.ok_or("cannot see the target")?;
        let mut reason = "no usable shot";
        let plans = self.usable(purpose).filter_map(|id| {
            let shot = self.shot_of(id)?;
            let mut refuse = |why| {
                reason = why;
                None
            };
            if foe.distance > shot.range {
                return refuse("out of range");
            }
            let aim_at = |region| {
                let mark = Mark::Body { at: foe.position, outline: self.seen.book.outline(body), region };
                // The middle round stands for a whole burst.
                let geometry = self.seen.shot_geometry(shot, mark, shot.rounds / 2);
                (self.weigh_shot(id, foe, region, &geometry), geometry.radius)
            };
            let (mut plan, spread) = aim_at(self.defs()[id].region);
            for region in self.other_aims(foe, plan.chance, spread) {
                let other = aim_at(Some(region)).0;
                plan = if other.value > plan.value * 1.05 { other } else { plan };
            }
            if plan.chance < HOPELESS && purpose == Means::SHOT {
                return refuse("no chance of a hit");
            }
            if style.spare_allies
                && self.ally_in_line(&self.defs()[id], self.here(), foe.position, spread, plan.chance)
            {
                return refuse("an ally is in the line of fire");
            }
            Some(plan)
        });
        self.pick(style.choose, plans).ok_or(reason)
    }

    #[inline]
    pub fn shot_of(&self, attack: AttackId) -> Option<&'a Shot> {
        match &self.defs()[attack].delivery {
            Delivery::Shot(shot) => Some(shot),
            Delivery::Sweep(_) => None,
        }
    }

    /// Regions that may be better to aim at than the usual one: a weak plate, the largest of the regions that
    /// take the most damage, and the largest that no plate covers.
    fn other_aims(&self, foe: &Foe, chance: f32, spread: f32) -> impl Iterator<Item = RegionId> {
        let (regions, plates) =
            (&self.defs()[self.form_of(foe).silhouette].regions, &self.creature_of(foe).plates);
        let weak = self.weak_plate(foe).and_then(|(plate, _)| plates[plate.index()].regions.first().copied());
        let area = |index: &usize| regions[*index].bounds.size().element_product();
        let best_by = |merit: &dyn Fn(&usize) -> f32| {
            (0..regions.len()).max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|index| regions[index].name)
        };
        // A wide cone lands where it will, and only a hidden chest makes another aim worth the arithmetic.
        let vital = (spread < 0.5 || chance < 0.3)
            .then(|| best_by(&|index| (regions[*index].multiplier - 1.0) * area(index)))
            .flatten();
        let is_bare =
            |index: &usize| plates.iter().all(|plate| !plate.regions.contains(&regions[*index].name));
        let bare = (!plates.is_empty())
            .then(|| best_by(&|index| f32::from(is_bare(index)) * regions[*index].multiplier * area(index)))
            .flatten();
        [weak, vital, bare].into_iter().flatten()
    }

    fn weigh_shot(&self, id: AttackId, foe: &Foe, region: Option<RegionId>, geometry: &ShotGeometry) -> Plan {
        let (attack, worth) = (&self.defs()[id], self.compiled.arsenal.attack(id));
        let regions = &self.defs()[self.form_of(foe).silhouette].regions;
        let (mut chance, mut through) = (0.0, 0.0);
        self.seen.odds(geometry, |index, open, _| {
            chance += open;
            if open > 1e-4 {
                through +=
                    open * regions[index].multiplier * self.through_plates(attack, foe, regions[index].name);
            }
        });
        let resisted = observation::resistance(self.creature_of(foe), attack.damage_type);
        let crit = 1.0 + attack.crit.chance.min(1.0) * (attack.crit.multiplier - 1.0);
        // One round can do no more than kill, however hard it hits.
        let health = 1.1 * self.health_of(foe);
        let each = (worth.damage * through * resisted * crit + worth.extras * chance).min(health * chance);
        let damage = (each * worth.blows).min(health);
        let release = self.time_to_release(id);
        // A blow that lands first cancels the shot, unless it is meant for another or poise absorbs it.
        let in_time = match release < self.blow_lands_in(foe) {
            true => 1.0,
            false if self.faces_me(foe) && self.seen.creature.poise == 0.0 => 0.15,
            false => 0.4,
        };
        let ammunition = self.defs()[attack.weapon]
            .charges
            .map_or(0.0, |most| 5.0 * attack.cost.charges as f32 / most.max(1) as f32);
        let value = in_time * damage.max(1e-3 * chance)
            / (release + worth.follow_through + self.cost_in_time(attack) + ammunition);
        let range = self.seen.book.reach(id).ahead;
        Plan { attack: id, region, damage, value, chance, within: range, hold: range }
    }

    /// The plate of a foe's that it knows to be weak, with the share of durability that it takes to be left.
    pub fn weak_plate(&self, foe: &Foe) -> Option<(PlateId, f32)> {
        let by_eye = foe.sight.and_then(|(_, noticed)| self.seen.weak_plate(&noticed));
        by_eye.or_else(|| self.called_out(foe).map(|plate| (plate, 0.0)))
    }

    #[inline]
    pub fn called_out(&self, foe: &Foe) -> Option<PlateId> {
        self.mind
            .weak_plate
            .filter(|&(unit, _, until)| unit == foe.unit && until > self.seen.now)
            .map(|called| called.1)
    }

    /// The share of an attack's damage that it expects to get through the plate over a region.
    #[inline]
    pub(super) fn through_plates(&self, attack: &Attack, foe: &Foe, region: RegionId) -> f32 {
        let plates = &self.creature_of(foe).plates;
        if plates.is_empty() {
            return 1.0;
        }
        let facing = foe.sight.map_or(-self.toward(foe), |(body, _)| body.facing);
        let Some(index) = observation::covering(plates, region, observation::side(facing, -self.toward(foe)))
        else {
            return 1.0;
        };
        // A plate that is nearly gone is as good as gone: the next rounds finish it.
        let failing = self.weak_plate(foe).is_some_and(|(plate, left)| plate.index() == index && left < 0.5);
        let penetration = attack.penetration.unwrap_or(attack.damage);
        observation::layer(&self.defs().rules, penetration, plates[index].protection, f32::from(!failing))
            .share
    }

    /// Whether an ally stands, or is about to, where a round from `from` to `to` could hit it.
    pub fn ally_in_line(&self, attack: &Attack, from: Vec2, to: Vec2, spread: f32, chance: f32) -> bool {
        let rules = &self.defs().rules;
        if !rules.friendly_fire || attack.affects != Affects::Anyone {
            return false;
        }
        let range = from.distance(to).max(0.1);
        let axis = (to - from) / range;
        let flies_on = chance < 0.9 || attack.penetration.unwrap_or(attack.damage) > rules.body_protection;
        let end = range + if flies_on { 6.0 } else { 0.3 };
        self.allies().iter().any(|ally| {
            let soon = ally.position + self.seen.look(ally).velocity * 0.2;
            [ally.position, soon].into_iter().any(|at| {
                let along = axis.dot(at - from);
                along > 0.2
                    && along < end
                    && axis.perp_dot(at - from).abs()
                        < ALLY_ROOM * (along / 2.0).clamp(0.7, 1.0) + 0.8 * spread * along / range
            })
        })
    }
}
