//! Setting a placed attack down.

use glam::Vec2;

use crate::{
    Event,
    defs::Placed,
    field::Blast,
    geometry::{Aabb, Pose},
    ids::UnitId,
    measures::heading,
    random::{Purpose, derive, roll},
    rulebook::Rulebook,
    state::State,
    terrain::Ground,
    unit::{Body, Swing},
};

/// Metres short of a wall at which a blast that meets one comes down.
const SHORT_OF_WALL: f32 = 0.05;
/// The share of the way by which the worst fumbler can be out.
const FUMBLE: f32 = 0.35;

impl Placed {
    /// Where it comes down if a body aims it at a place: within its range and, unless lobbed, short of any wall.
    pub fn landing(&self, ground: Ground, body: &Body, aim: Vec2) -> Vec2 {
        let (from, eye) = (body.position, body.eye_height());
        let to = Aabb::spanning(Vec2::ZERO, ground.terrain.size)
            .nearest(from + (aim - from).clamp_length_max(self.range));
        let mut free = 1.0_f32;
        ground.terrain.index.each_along(from, to, 0.0, |index, wall| {
            if !self.lobbed
                && ground.height(index).is_some_and(|height| height >= eye)
                && let Some((enter, _)) = wall.first_passage(from, to - from, 0.0)
            {
                free = free.min((enter - SHORT_OF_WALL / from.distance(to)).max(0.0));
            }
        });
        from.lerp(to, free)
    }
}

pub fn set_down(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    swing: &Swing,
    placed: &Placed,
    events: &mut Vec<Event>,
) {
    let (scene, now) = (state.scene(book), state.tick);
    let (body, unit) = (scene.body(id), scene.unit(id));
    let key = derive(unit.key, Purpose::Swing, unit.swings.into());
    // What was aimed at a unit that has since fallen comes down where that lies.
    let fallen = || swing.aim.unit().map(|target| scene.body(target).position);
    let aim =
        scene.aim_point(swing.aim).or_else(fallen).unwrap_or(body.position + body.facing * placed.range);
    let slip = unit.intent.fumbling * FUMBLE * aim.distance(body.position) * roll(key, Purpose::Fumble, 0);
    let at =
        placed.landing(scene.ground(), body, aim + heading(360.0 * roll(key, Purpose::Fumble, 1)) * slip);
    let (blast, lands_at) = (state.blasts_made, now.saturating_add(placed.delay));
    state.blasts.push(Blast {
        id: blast,
        attacker: id,
        attack: swing.attack,
        form: body.form,
        pose: Pose { at, facing: (at - body.position).normalize_or(body.facing) },
        placed_at: now,
        lands_at,
        until: lands_at.saturating_add(placed.lasts.max(1)),
        key,
    });
    state.blasts_made += 1;
    events.push(Event::Placed { unit: id, attack: swing.attack, blast, at, delay: placed.delay });
}
