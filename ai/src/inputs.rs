//! The value of each input. A new input is a line in `words.rs` and an arm here.

use std::ops::Range;

use skirmish_sim::{UnitId, Vec2, greater, lesser};

use crate::{
    Action, BrainOption, Input, actions,
    arsenal::Means,
    judge::MOST_GAIN,
    scoring::{Facts, LANES, Target, column},
    situation::{FAR, Situation},
};

impl Facts for &Situation<'_> {
    #[inline]
    fn enemies(&mut self) -> usize {
        self.foes_worth_weighing()
    }

    #[inline]
    fn column(&mut self, input: Input, enemies: Range<usize>) -> [f32; LANES] {
        // Naming an input here lets the compiler settle `about_foe`'s match once, outside the loop.
        macro_rules! settled {
            ($($name:ident)*) => {
                match input {
                    $(Input::$name => column(enemies, |enemy| self.about_foe(Input::$name, enemy)),)*
                    _ => column(enemies, |enemy| self.about_any_foe(input, enemy)),
                }
            };
        }
        if matches!(input, Input::CalledOut) && self.mind.weak_plate.is_none() {
            return [0.0; LANES];
        }
        settled!(
            Distance Visible Staleness IsCurrent KeptInReach ReachTime TurnTime KillTime Threat Engaged Doomed
            TargetRunning CalledOut
        )
    }

    #[inline]
    fn repertoire(&self) -> u64 {
        self.mind.repertoire.1
    }

    fn allies(&mut self) -> usize {
        Situation::allies(self).len() + 1
    }

    #[inline]
    fn unit(&mut self, target: Target) -> Option<UnitId> {
        match target {
            Target::Nobody => None,
            Target::Enemy(index) => Some(self.foes[index].unit),
            Target::Ally(index) => Some(self.patients()[index].unit),
        }
    }

    #[inline]
    fn input(&mut self, input: Input, target: Target) -> f32 {
        match target {
            Target::Enemy(index) => self.about_any_foe(input, index),
            Target::Ally(index) => self.about_ally(input, index),
            Target::Nobody => self.about_itself(input),
        }
    }

    #[inline]
    fn equipped(&self, action: Action) -> Result<(), &'static str> {
        self.own.means.allow(action)
    }

    #[inline]
    fn possible(&mut self, option: &BrainOption, target: Target) -> Result<(), &'static str> {
        actions::intend(self, option, target).map(|deed| self.prepared.set(Some(deed)))
    }
}

fn share(left: f32, most: f32) -> f32 {
    if most > 0.0 { left / most } else { 1.0 }
}

fn ratio(a: f32, b: f32) -> f32 {
    if a > 0.0 { lesser(a / b, MOST_GAIN) } else { 0.0 }
}

impl Situation<'_> {
    fn about_itself(&self, input: Input) -> f32 {
        let (seen, mind) = (&self.seen, self.mind);
        let (body, unit, creature) = (seen.body, seen.unit, seen.creature);
        let count = |test: &dyn Fn(&crate::situation::Foe) -> bool| {
            self.foes.iter().filter(|foe| test(foe)).count() as f32
        };
        match input {
            Input::Health => body.health / body.max_health,
            Input::Stamina => share(unit.stamina, creature.stamina),
            Input::Mana => share(unit.mana, creature.mana),
            Input::Charges => {
                let held = seen.slots().find(|slot| Some(slot.weapon) == body.wielded);
                held.and_then(|slot| {
                    Some(share(slot.charges as f32, self.defs()[slot.weapon].charges? as f32).min(1.0))
                })
                .unwrap_or(1.0)
            }
            Input::Suppression => unit.suppression,
            Input::Bravery => creature.bravery,
            Input::InCombat => body.in_combat.into(),
            Input::Armed => self.own.means.any_of(Means::WEAPON).into(),
            Input::HasShot => self.own.means.any_of(Means::SHOT).into(),
            Input::CanAttack => self.usable(Means::WEAPON).next().is_some().into(),
            Input::Enemies => self.foes.len() as f32,
            Input::Allies => self.allies().len() as f32,
            Input::Attackers => count(&|foe| self.faces_me(foe) && self.is_upon_me(foe, 1.0)),
            Input::NearestEnemy => self.foes.first().map_or(FAR, |foe| foe.distance),
            Input::SinceHurt => unit.hurt_at.map_or(FAR, |hurt| self.seconds(seen.now - hurt)),
            Input::SinceChoice => self.seconds(seen.now - mind.chosen_at),
            Input::UnderFire => count(&|foe| self.has_me_in_sights(foe)),
            Input::Outmatched => self.outmatched(),
            Input::Fear if creature.bravery >= 1.0 => 0.0,
            Input::Fear => self.outmatched() * (1.0 - creature.bravery),
            Input::Routed => mind.routed_at.is_some().into(),
            Input::Cornered => self.cornered().into(),
            Input::Incoming => self.danger().map_or(0.0, |danger| {
                (self.compiled.arsenal.attack(danger.attack).damage / body.health).clamp(0.01, 1.0)
            }),
            Input::ImpactIn => self.danger().map_or(FAR, |danger| self.seconds(danger.lands_in)),
            Input::CanPreempt => self.can_preempt().into(),
            Input::WorstPlate => seen.most_worn_plate().map_or(1.0, |(_, left)| left),
            Input::LootGain => self.loot().map_or(0.0, |loot| loot.gain),
            Input::LootDistance => self.loot().map_or(FAR, |loot| loot.at.distance(self.here())),
            // The loader lets no option name an input about a target that it lacks, and only a host can
            // answer for a custom one.
            _ => 0.0,
        }
    }

    #[inline]
    fn is_current(&self, unit: UnitId) -> f32 {
        self.mind.choice.is_some_and(|choice| choice.target == Some(unit)).into()
    }

    #[inline(always)]
    fn turn_time(&self, toward: Vec2) -> f32 {
        // The chord between two unit vectors gives their angle to within a few degrees, with no arc cosine.
        let chord = (toward - self.seen.body.facing).length();
        let degrees = chord * (55.0 + 8.75 * chord * chord);
        lesser(degrees / greater(self.seen.form.turn_rate, 1e-3), FAR)
    }

    fn about_ally(&self, input: Input, index: usize) -> f32 {
        let ally = self.patients()[index];
        match input {
            Input::Distance => ally.position.distance(self.here()),
            Input::TargetHealth => ally.health_share,
            Input::IsCurrent => self.is_current(ally.unit),
            Input::TurnTime => {
                self.turn_time((ally.position - self.here()).normalize_or(self.seen.body.facing))
            }
            _ => self.about_itself(input),
        }
    }

    #[inline(never)]
    fn about_any_foe(&self, input: Input, index: usize) -> f32 {
        self.about_foe(input, index)
    }

    #[inline(always)]
    fn about_foe(&self, input: Input, index: usize) -> f32 {
        let foe = &self.foes[index];
        let speed = self.seen.unit.speed;
        let shot = || {
            self.own.means.any_of(Means::SHOT).then(|| self.shot(index, Default::default()).ok()).flatten()
        };
        match input {
            Input::Distance => foe.distance,
            Input::TargetHealth => foe.health_share,
            Input::IsCurrent => self.is_current(foe.unit),
            Input::TurnTime => self.turn_time(self.toward(foe)),
            Input::Visible => foe.sight.is_some().into(),
            Input::Staleness => self.seconds(self.seen.now - foe.at),
            Input::Band => self
                .bands()
                .into_iter()
                .filter(|&band| foe.distance - self.form_of(foe).radius > band)
                .count() as f32,
            Input::Gap => self.gap(foe),
            Input::ReachTime => lesser(
                greater(lesser(self.gap(foe), foe.distance - self.own.range), 0.0) / greater(speed, 1e-3),
                FAR,
            ),
            Input::KeptInReach => {
                self.is_current(foe.unit) * f32::from(foe.distance <= self.own.range || self.gap(foe) <= 0.0)
            }
            Input::Evasive => {
                (self.profile_of(foe).means.any_of(Means::SHOT) || self.closing(foe) < -1.0).into()
            }
            Input::ContactTime => self.blow_lands_in(foe),
            Input::ShotMargin => {
                let soonest =
                    self.usable(Means::SHOT).map(|attack| self.time_to_release(attack)).fold(FAR, f32::min);
                self.blow_lands_in(foe) - soonest
            }
            Input::Closing => self.closing(foe),
            Input::SpeedRatio => ratio(speed, self.form_of(foe).speed),
            Input::Threat => ratio(self.profile_of(foe).rate, self.own.rate),
            Input::KillTime => lesser(self.health_of(foe) / greater(self.own.rate, 1e-3), FAR),
            Input::FacesMe => self.faces_me(foe).into(),
            Input::TargetRanged => self.profile_of(foe).means.any_of(Means::SHOT).into(),
            Input::TargetRunning => foe.sight.is_some_and(|(body, _)| body.disengaging).into(),
            Input::Engaged => self.standing(foe).engaged.into(),
            Input::Shooters => self.standing(foe).shooters.into(),
            Input::Hampered => self.is_hampered(index).into(),
            Input::Focus => self.standing(foe).focus.into(),
            Input::Doomed => lesser(self.standing(foe).damage / greater(self.health_of(foe), 1e-3), 1.0),
            Input::Lead => self.lead(foe),
            Input::HitChance => shot().map_or(0.0, |plan| plan.chance.min(1.0)),
            Input::ShotShare => shot().map_or(0.0, |shot| {
                let melee = self.melee(index, Default::default()).map_or(0.0, |plan| plan.value);
                share(shot.value, shot.value + melee)
            }),
            Input::FlankGain => self.flank(index).map_or(0.0, |(_, gain)| gain),
            Input::CoverTime => self
                .cover_place(foe)
                .map_or(FAR, |place| (place.at.distance(self.here()) / speed.max(1e-3)).min(FAR)),
            Input::Cover => self.cover_at(foe, self.here()),
            Input::Concealment => (self.hiding_place(foe).1 as u8).into(),
            Input::WeakPlate => self.weak_plate(foe).map_or(0.0, |(_, left)| 1.0 - left),
            Input::CalledOut => self.called_out(foe).is_some().into(),
            Input::PitPushes => self.shove(foe).map_or(FAR, |shove| shove.pushes),
            Input::FormGain => self.better_form(foe).map_or(0.0, |(_, gain)| gain),
            _ => self.about_itself(input),
        }
    }
}
