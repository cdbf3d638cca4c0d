//! The constants under `rules:`. Times here stay in seconds, because the tick rate is one of them.

use crate::{clock::Span, measures::Ticks};

/// Seconds that a blow takes if it names no active time: one tick at the usual rate, and as long at any other.
const INSTANT: f32 = 1.0 / 60.0;

#[derive(Clone, Debug)]
pub struct Rules {
    /// Ticks a second.
    pub tick_rate: u32,
    /// Thinks a second, at most one a tick.
    pub think_rate: f32,
    /// Whether attacks hit allies. If not, they pass through them.
    pub friendly_fire: bool,
    /// The least overlap, in metres, that is a hit.
    pub hit_epsilon: f32,
    /// The smallest side of a cell of the neighbour grid. It changes speed only.
    pub grid_cell: f32,
    /// The most units of one side that attack one target in melee at once. `None` is no limit.
    pub max_attackers: Option<u32>,
    /// The share of its speed that a unit keeps when it walks straight backwards.
    pub backward_speed: f32,
    /// Seconds that a push takes to play out.
    pub knockback_time: f32,
    /// What a crit multiplies knockback by.
    pub crit_knockback: f32,
    /// The share of the rest of a push that a wall throws back.
    pub rebound: f32,
    /// The most that missing health can multiply a tumble by.
    pub tumble_cap: f32,
    /// What each recent stun multiplies the next by.
    pub stun_falloff: f32,
    /// How many stuns or interrupts in a row make a unit immune to both.
    pub stun_limit: u32,
    /// Seconds without a stun or interrupt after which they count from zero again.
    pub stun_memory: f32,
    /// From the best outcome for the attacker to the worst. YAML: `armour: {full: {ratio, damage, wear},
    /// penetrated: …, partial: …, stopped: …, deflected: {damage, wear}}`.
    pub armour: [ArmourTier; 5],
    /// The share of its protection that a plate or cover keeps at zero durability.
    pub broken_protection: f32,
    /// The penetration that a round loses in a body.
    pub body_protection: f32,
    /// YAML: `gaussian` or `uniform`.
    pub spread_distribution: Distribution,
    /// Spread radius grows as range to this power beyond `spread_falloff_from` metres. 1 is a straight cone.
    pub spread_falloff: f32,
    pub spread_falloff_from: f32,
    /// The widest that an accuracy cone gets, in degrees.
    pub max_spread: f32,
    /// What moving at full speed multiplies the accuracy angle by; slower and faster scale with it.
    pub moving_spread: f32,
    /// What full suppression multiplies the accuracy angle by.
    pub suppressed_spread: f32,
    /// Seconds in which full suppression wears off.
    pub suppression_time: f32,
    /// How near, in metres, a round must pass to suppress.
    pub suppression_radius: f32,
    /// By level. YAML: `concealment: {light: {spread, sight}, moderate: …, heavy: …}`; clear air is fixed.
    pub concealment: [ConcealmentTier; 4],
    /// By posture. YAML: `postures: {crouching: {height, speed}, prone: …}`; standing is fixed.
    pub postures: [PostureTier; 3],
    /// Seconds to change posture.
    pub posture_time: f32,
    /// Seconds to pick a weapon up.
    pub pickup_time: f32,
    /// Seconds to put a spare plate in.
    pub plate_swap_time: f32,
    /// The share of its speed that a unit loses for each spare plate.
    pub spare_plate_slowdown: f32,
    /// The `perception` that it takes to judge an enemy's plates by eye.
    pub plate_perception: f32,
    /// A unit in sight stays in sight up to this multiple of the vision radius.
    pub lose_sight: f32,
    /// Seconds for which a unit remembers where an enemy was.
    pub memory: f32,
    /// The share of a listener's hearing radius within which steps at full speed are heard.
    pub step_noise: f32,
    /// Metres that a call for help, a call-out, a signal or any other word between allies carries.
    pub call_radius: f32,
    /// Seconds that a claim, a sighting or a signal takes to reach allies.
    pub call_delay: f32,
    /// A disengaging unit escapes after this many seconds unhurt and `escape_distance` from every enemy.
    pub escape_time: f32,
    pub escape_distance: f32,
    /// Seconds without a new low in any team's health that end a battle between two sides.
    pub stalemate_time: f32,
    /// Seconds in which full suspicion drains away.
    pub suspicion_time: f32,
    /// The most units that are summoned in one battle, and the most of those whose summoner was itself summoned.
    pub max_summons: u32,
    pub max_nested_summons: u32,
}

/// One row of the penetration table.
#[derive(Clone, Copy, Debug)]
pub struct ArmourTier {
    /// The least penetration ÷ protection that gives this outcome.
    pub ratio: f32,
    /// The share of damage that gets through.
    pub damage: f32,
    /// Durability lost.
    pub wear: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct ConcealmentTier {
    /// Multiplies the accuracy angle.
    pub spread: f32,
    /// Multiplies the vision radius.
    pub sight: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct PostureTier {
    /// Share of the standing height.
    pub height: f32,
    /// Share of the standing speed.
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distribution {
    Gaussian,
    Uniform,
}

impl Default for Rules {
    fn default() -> Self {
        let tier = |ratio, damage, wear| ArmourTier { ratio, damage, wear };
        let haze = |spread, sight| ConcealmentTier { spread, sight };
        let posture = |height, speed| PostureTier { height, speed };
        Self {
            tick_rate: 60,
            think_rate: 10.0,
            friendly_fire: true,
            hit_epsilon: 0.001,
            grid_cell: 5.0,
            max_attackers: None,
            backward_speed: 0.7,
            knockback_time: 0.25,
            crit_knockback: 1.5,
            rebound: 0.3,
            tumble_cap: 3.0,
            stun_falloff: 0.5,
            stun_limit: 3,
            stun_memory: 3.0,
            armour: [
                tier(2.0, 1.0, 2.0),
                tier(1.2, 0.75, 1.5),
                tier(0.8, 0.4, 1.0),
                tier(0.5, 0.1, 0.5),
                tier(0.0, 0.0, 0.1),
            ],
            broken_protection: 0.1,
            body_protection: 30.0,
            spread_distribution: Distribution::Gaussian,
            spread_falloff: 1.0,
            spread_falloff_from: 10.0,
            max_spread: 90.0,
            moving_spread: 2.0,
            suppressed_spread: 3.0,
            suppression_time: 3.0,
            suppression_radius: 1.5,
            concealment: [haze(1.0, 1.0), haze(1.3, 0.8), haze(2.0, 0.5), haze(4.0, 0.08)],
            postures: [posture(1.0, 1.0), posture(0.6, 0.5), posture(0.25, 0.2)],
            posture_time: 0.25,
            pickup_time: 0.5,
            plate_swap_time: 2.0,
            spare_plate_slowdown: 0.05,
            plate_perception: 1.5,
            lose_sight: 1.2,
            memory: 10.0,
            step_noise: 0.5,
            call_radius: 20.0,
            call_delay: 0.0,
            escape_time: 8.0,
            escape_distance: 5.0,
            stalemate_time: 60.0,
            suspicion_time: 8.0,
            max_summons: 100_000,
            max_nested_summons: 100,
        }
    }
}

impl Rules {
    /// Rounds to the nearest tick. A duration that is not zero lasts at least one.
    #[inline]
    pub fn ticks(&self, seconds: f32) -> Ticks {
        if seconds > 0.0 {
            ((f64::from(seconds) * f64::from(self.tick_rate) + 0.5) as Ticks).max(1)
        } else {
            0
        }
    }

    #[inline]
    pub fn seconds(&self, ticks: Ticks) -> f32 {
        ticks as f32 / self.tick_rate as f32
    }

    /// A duration with its fraction of a tick.
    #[inline]
    pub fn span(&self, seconds: f32) -> Span {
        Span::fractional(f64::from(seconds) * f64::from(self.tick_rate))
    }

    /// The time that a blow takes if it names no active time.
    pub fn instant(&self) -> Span {
        self.span(INSTANT)
    }

    /// The most ticks from one think to the next.
    pub fn think_period(&self) -> Ticks {
        self.think_span().ceil()
    }

    /// How many groups the units think in, each on a tick of its own.
    pub fn think_turns(&self) -> Ticks {
        self.think_span().floor()
    }

    #[inline]
    pub(crate) fn think_span(&self) -> Span {
        Span::fractional(f64::from(self.tick_rate) / f64::from(self.think_rate)).max(Span::TICK)
    }
}
