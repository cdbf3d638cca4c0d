//! Going without thinking while nothing happens.
//!
//! Away from the enemy, a unit that dozes still looks and listens, and any change in what it finds wakes it. At close
//! quarters it has eyes only for the fight, and dozes for a moment at most. Either way it wakes when it is hurt,
//! attacked, jostled or signalled to, and when its target or what it was doing comes to an end.

use serde::{Deserialize, Serialize};
use skirmish_sim::{
    Ticks, UnitId,
    defs::Delivery,
    greater,
    intent::{Act, Face, Intent, Movement},
    lesser,
    observation::Observation,
    random::mix,
    unit::Activity,
};

use crate::{
    actions::Plan,
    knowledge::{Actor, Enemy, Memory, TINY},
    movement::Destination,
    tactics::swings::degrees_between,
};

/// Metres beyond either's melee reach within which two units are at close quarters.
const CLOSE_QUARTERS: f32 = 2.0;
/// Seconds for which it may doze there while it waits, goes round or runs.
const MOMENT: f32 = 0.2;
/// The same while it strikes, sidesteps or is about to be struck. Any longer loses fights, so it matters only above
/// 20 thinks a second.
const INSTANT: f32 = 0.05;
/// Metres beyond its reach from which an enemy is about to strike.
const A_STEP: f32 = 1.0;
/// The share of their speeds by which two units may start to close faster than they are.
const SURPRISE: f32 = 0.5;
/// Degrees within which it faces a way already.
const FACING_IT: f32 = 1.0;
/// The metres by which its post must move, and the share by which its suspicion must change, to wake it.
const POST_STEP: f32 = 0.5;
const SUSPICION_STEP: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Doze {
    /// It thinks on the last of its turns before this tick.
    until: Ticks,
    /// It thinks on every turn before this tick, as an attack on it has begun.
    alert_until: Ticks,
    /// Stands for how it was itself.
    own: u32,
    /// Stands for what it found round it. `None` at close quarters.
    scene: Option<u32>,
}

impl Doze {
    /// For a unit that has just set out on a plan. `longest` is in seconds, and its brain has something to decide on
    /// tick `due`.
    #[inline]
    pub fn begin(
        &mut self,
        me: &Actor,
        enemies: &[Enemy],
        memory: &Memory,
        (plan, intent): (&Plan, &Intent),
        longest: f32,
        due: Ticks,
    ) {
        let (speed, period) = (greater(me.unit.speed, TINY), me.book.think_period);
        let near = enemies.first().filter(|enemy| enemy.sight.is_some() && room(me, enemy) <= 0.0);
        let is_fencing = !me.is_free()
            || matches!(plan.act, Act::Attack { .. })
            || matches!(plan.go, Destination::Step(_))
            || near.is_some_and(|enemy| enemy.faces() && enemy.is_upon(me, A_STEP));
        let moment = if is_fencing { INSTANT } else { me.seconds(2 * period).clamp(INSTANT, MOMENT) };
        let calm = enemies.iter().map(|enemy| {
            let to_a_threshold = lesser(room(me, enemy), (enemy.distance - me.profile.range).abs());
            let closing = enemy.closing() + me.body.velocity.dot(enemy.direction);
            to_a_threshold / (greater(closing, 0.0) + SURPRISE * (speed + enemy.form.speed))
        });
        let seconds = if near.is_some() {
            moment
        } else {
            greater(calm.fold(time_to_finish(me, intent), lesser), moment)
        };
        let end = (me.now + 1).saturating_add(me.rules().ticks(lesser(seconds, longest)));
        self.until = end.min(due.saturating_add(period));
        if me.now + period < self.until {
            (self.own, self.scene) = (own_state(me, memory), near.is_none().then(|| scene(enemies, memory)));
        }
    }

    /// Has it think on its next turn.
    #[inline]
    pub fn end(&mut self) {
        self.until = 0;
    }

    /// Has it think on every turn before this tick.
    #[inline]
    pub fn stay_alert(&mut self, until: Ticks) {
        self.alert_until = self.alert_until.max(until);
    }

    /// Whether all is well with the unit itself until its next turn.
    #[inline]
    pub fn lasts(self, seen: &Observation, memory: &Memory, target: Option<UnitId>) -> bool {
        let next_turn = seen.now + seen.book.think_period;
        // What it is in the middle of gets a last thought.
        next_turn < self.until
            && !(seen.now + 1..=next_turn).contains(&seen.unit.until)
            && seen.now >= self.alert_until
            && self.own == own_state(seen, memory)
            && target.is_none_or(|target| seen.is_in_fight(target))
    }

    pub fn looks_round(self) -> bool {
        self.scene.is_some()
    }

    #[inline]
    pub fn finds_nothing_new(self, enemies: &[Enemy], memory: &Memory) -> bool {
        self.scene == Some(scene(enemies, memory))
    }
}

/// The metres before it is at close quarters with an enemy.
#[inline]
fn room(me: &Actor, enemy: &Enemy) -> f32 {
    let reach =
        greater(enemy.profile.melee_reach + me.body.radius, me.profile.melee_reach + enemy.form.radius);
    enemy.distance - reach - CLOSE_QUARTERS
}

/// The seconds until it has walked or turned as far as it means to.
#[inline]
fn time_to_finish(me: &Actor, intent: &Intent) -> f32 {
    match (intent.movement, intent.face) {
        (Movement::To { then, .. }, _) => then.distance(me.here()) / greater(me.unit.speed, TINY),
        (Movement::Stay, Face::Point(at)) => {
            let degrees = degrees_between(me.body.facing, (at - me.here()).normalize_or(me.body.facing));
            if degrees > FACING_IT { degrees / greater(me.form.turn_rate, TINY) } else { f32::INFINITY }
        }
        (Movement::Stay | Movement::Along(_) | Movement::Follow { .. }, _) => f32::INFINITY,
    }
}

fn digest(parts: impl IntoIterator<Item = u32>) -> u32 {
    /// The multiplier of the FNV hash.
    const PRIME: u32 = 0x0100_0193;
    parts.into_iter().fold(0, |digest, part| (digest ^ part).wrapping_mul(PRIME))
}

/// It is the same whatever the order of the enemies.
#[inline]
fn scene(enemies: &[Enemy], memory: &Memory) -> u32 {
    let each = enemies.iter().map(|enemy| mix(enemy.sight.is_some().into(), enemy.unit.0.into()) as u32);
    let post = memory.errand.as_ref().and_then(|errand| errand.post);
    let [x, y] = post.map_or([0; 2], |post| (post.at / POST_STEP).to_array().map(|steps| steps as u32));
    let suspicion =
        memory.suspicion.as_ref().map_or(0, |suspicion| (suspicion.level() / SUSPICION_STEP) as u32);
    digest([each.fold(0, u32::wrapping_add), x, y, suspicion])
}

#[inline]
fn own_state(seen: &Observation, memory: &Memory) -> u32 {
    let unit = seen.unit;
    // One shot follows another with no more thought than the last of each.
    let is_shooting = matches!(unit.activity, Activity::Attacking(swing) if matches!(seen.defs()[swing.attack].delivery, Delivery::Shot(_)));
    let flags = [
        seen.body.in_combat,
        unit.crowded,
        matches!(unit.activity, Activity::Ready),
        unit.kit.taunt.is_some(),
    ];
    digest([
        u32::from_le_bytes(flags.map(u8::from)),
        if is_shooting { 0 } else { unit.since },
        unit.hurt_at.unwrap_or(0),
        unit.kit.statuses.len() as u32,
        seen.clouds() as u32,
        seen.blasts().last().map_or(0, |blast| blast.id + 1),
        memory.signal(None).map_or(0, |heard| heard.at),
    ])
}
