//! The accuracy cone, and the rounds that are sampled from it.

use glam::Vec2;
use rand::RngExt;
use rand_distr::{Distribution as _, StandardNormal, UnitDisc};

use crate::{
    Event, Fired,
    defs::*,
    field::Round,
    ids::*,
    intent::Aim,
    modifiers::MOST_FACTOR,
    random::{Purpose, derive, mix, stream},
    rulebook::Rulebook,
    shots::{Accuracy, Mark, Outline, ShotGeometry},
    state::{Scene, State},
    unit::{Body, Swing},
};

/// With no silhouette to aim at, rounds go at the height of a chest.
const BLIND_HEIGHT: f32 = 1.2;

/// How many times its own width the worst fumbler adds to an accuracy cone.
const FUMBLE: f32 = 0.7;

impl Rulebook {
    #[inline]
    pub fn outline(&self, body: &Body) -> Outline {
        let form = self.form_of(body);
        let size = self.defs[form.silhouette].scale_for(form.height);
        let posture = self.rules().postures[body.posture as usize].height;
        Outline { silhouette: form.silhouette, scale: Vec2::new(size, size * posture) }
    }
}

impl Scene<'_> {
    /// The cone of round `number` of a shot. `speed` is how fast the shooter moves as it fires.
    pub fn shot_geometry(self, id: UnitId, shot: &Shot, mark: Mark, number: u32, speed: f32) -> ShotGeometry {
        let (body, rules) = (self.body(id), self.rules());
        let (to, outline, aim, concealment) = match mark {
            Mark::Body { at, outline, region } => {
                let silhouette = &self.defs()[outline.silhouette];
                let aim = silhouette.regions[silhouette.aimed_region(region)].bounds.centre() * outline.scale;
                (at, Some(outline), aim, self.concealment(body.position, at))
            }
            Mark::Blind(at) => (at, None, Vec2::new(0.0, BLIND_HEIGHT), Concealment::Heavy),
            Mark::Place(at) => (at, None, Vec2::new(0.0, BLIND_HEIGHT), self.concealment(body.position, at)),
        };
        let top_speed = self.book.form_of(body).speed;
        let pace = if top_speed > 0.0 { (speed / top_speed).min(3.0) } else { 0.0 };
        let accuracy = Accuracy {
            weapon: shot.spread,
            skill: (1.0 + FUMBLE * self.unit(id).intent.fumbling) / self.creature(id).skill.max(1e-3),
            attack: shot.spread_factor * (1.0 + shot.recoil * number as f32),
            movement: (1.0 + (rules.moving_spread - 1.0) * pace).max(0.0),
            visibility: rules.concealment[concealment as usize].spread,
            suppression: 1.0 + (rules.suppressed_spread - 1.0) * self.unit(id).suppression,
            wounds: self.wound_factor(id, |structure| structure.spread).min(MOST_FACTOR),
        };
        let Accuracy { weapon, skill, attack, movement, visibility, suppression, wounds } = accuracy;
        let angle =
            (weapon * skill * attack * movement * visibility * suppression * wounds).min(rules.max_spread);
        // A target on the very same spot is taken to be a hand's breadth ahead.
        let to =
            if to.distance_squared(body.position) < 1e-6 { body.position + body.facing * 0.1 } else { to };
        let range = to.distance(body.position);
        let mut radius = if angle > 0.0 { range * libm::tanf(angle.to_radians() / 2.0) } else { 0.0 };
        if rules.spread_falloff != 1.0 && range > rules.spread_falloff_from {
            let beyond = range / rules.spread_falloff_from.max(0.01);
            radius *= libm::powf(beyond, rules.spread_falloff - 1.0).min(MOST_FACTOR);
        }
        ShotGeometry {
            from: body.position,
            muzzle_height: body.eye_height(),
            to,
            outline,
            aim,
            accuracy,
            angle,
            radius,
        }
    }

    /// The cone of round `number`, if it were fired now.
    pub fn aimed(self, id: UnitId, attack: &Attack, shot: &Shot, aim: Aim, number: u32) -> ShotGeometry {
        let body = self.body(id);
        let mark = match aim {
            Aim::Unit { unit, region } => {
                let target = self.body(unit);
                // A slow round is aimed where the target will be if it keeps going.
                let flight = shot
                    .speed
                    .map_or(0.0, |speed| (target.position.distance(body.position) / speed).min(2.0));
                let at = target.position + target.velocity * flight;
                Mark::Body { at, outline: self.book.outline(target), region: region.or(attack.region) }
            }
            Aim::Point(at) if shot.smoke.is_none() => Mark::Blind(at),
            Aim::Point(at) => Mark::Place(at),
            Aim::Ahead => Mark::Place(body.position + body.facing * shot.range),
        };
        self.shot_geometry(id, shot, mark, number, body.velocity.length())
    }
}

/// Sends off round `number` of a swing: one ray for each pellet.
pub fn fire(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    swing: &Swing,
    shot: &Shot,
    number: u32,
    events: &mut Vec<Event>,
) {
    let scene = state.scene(book);
    let (body, unit, attack) = (*scene.body(id), scene.unit(id), &book.defs[swing.attack]);
    let geometry = scene.aimed(id, attack, shot, swing.aim, number);
    let round_key = mix(derive(unit.key, Purpose::Swing, unit.swings.into()), number.into());
    let axis = (geometry.to - geometry.from).normalize_or(body.facing);
    for pellet in 0..shot.pellets {
        let key = mix(round_key, pellet.into());
        let sample = geometry.aim + scatter(book.rules(), key, geometry.radius);
        let reach = geometry.to - geometry.from - axis.perp() * sample.x;
        let distance = reach.length().max(1e-3);
        let target = swing.aim.unit();
        state.rounds.push(Round {
            id: state.rounds_made,
            attacker: id,
            attack: swing.attack,
            form: body.form,
            target,
            origin: geometry.from,
            muzzle_height: geometry.muzzle_height,
            direction: reach.normalize_or(axis),
            climb: if shot.smoke.is_some() { 0.0 } else { (sample.y - geometry.muzzle_height) / distance },
            travelled: 0.0,
            range: if shot.smoke.is_some() { distance.min(shot.range) } else { shot.range },
            penetration: attack.penetration.unwrap_or(attack.damage),
            share: 1.0,
            riposte: swing.riposte,
            key,
            passed: None,
        });
        let round = state.rounds_made;
        events.push(Event::Fired(Fired {
            attacker: id,
            attack: swing.attack,
            target,
            round,
            geometry,
            sample,
        }));
        state.rounds_made = round.wrapping_add(1);
    }
}

fn scatter(rules: &Rules, key: u64, radius: f32) -> Vec2 {
    if radius == 0.0 {
        return Vec2::ZERO;
    }
    let mut random = stream(key, Purpose::Spread, 0);
    match rules.spread_distribution {
        Distribution::Gaussian => {
            Vec2::new(random.sample(StandardNormal), random.sample(StandardNormal)) * radius / 2.0
        }
        Distribution::Uniform => Vec2::from_array(UnitDisc.sample(&mut random)) * radius,
    }
}
