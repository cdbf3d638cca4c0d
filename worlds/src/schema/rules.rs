//! The keys of `rules:`. Their defaults are those of [`Rules::default`].

use skirmish_sim::defs::{Distribution, Rules};

use super::*;
use crate::tree::widen;

/// A rule that is one `f32`: its key, and the way to its field.
pub type Constant = (Key, fn(&mut Rules) -> &mut f32);

macro_rules! constants {
    ($($field:ident: $kind:expr, $doc:literal $(, safe $min:literal to $max:literal)?;)*) => {
        vec![$((
            key(stringify!($field), $kind, $doc).or(widen(Rules::default().$field))$(.safe($min, $max))?,
            |rules| &mut rules.$field,
        )),*]
    };
}

const WIDENING: Kind = number(Unit::Share, 1.0, 100.0);

pub static CONSTANTS: LazyLock<Vec<Constant>> = LazyLock::new(|| {
    constants! {
        think_rate: number(Unit::Hertz, 0.01, 1000.0), "Thinks a second, at most one a tick.";
        hit_epsilon: number(Unit::Metres, 0.0, 1.0), "The least overlap that is a hit.", safe 0.0005 to 0.005;
        grid_cell: number(Unit::Metres, 0.5, 1000.0), "The smallest cell of the neighbour grid. It changes speed only.", safe 3.0 to 10.0;
        backward_speed: SHARE, "The share of its speed that a unit keeps when it walks straight backwards.";
        knockback_time: SOME_SECONDS, "The time that a push takes to play out.";
        crit_knockback: FACTOR, "What a crit multiplies knockback by.";
        rebound: SHARE, "The share of the rest of a push that a wall throws back.";
        tumble_cap: WIDENING, "The most that missing health can multiply a tumble by.";
        stun_falloff: SHARE, "What each recent stun multiplies the next by.";
        stun_memory: SECONDS, "The time without a stun or interrupt after which they count from zero again.";
        broken_protection: SHARE, "The share of its protection that a plate or cover keeps at zero durability.";
        body_protection: POINTS, "The penetration that a round loses in a body.";
        spread_falloff: number(Unit::Share, 0.1, 4.0), "Spread grows as range to this power beyond `spread_falloff_from`. 1 is a straight cone.";
        spread_falloff_from: number(Unit::Metres, 0.1, FAR), "Where `spread_falloff` sets in.";
        max_spread: number(Unit::Degrees, 0.0, 170.0), "The widest that an accuracy cone gets.";
        moving_spread: WIDENING, "What moving at full speed multiplies the accuracy angle by.";
        suppressed_spread: WIDENING, "What full suppression multiplies the accuracy angle by.";
        suppression_time: SOME_SECONDS, "The time in which full suppression wears off.";
        suppression_radius: METRES, "How near a round must pass to suppress.";
        posture_time: SECONDS, "The time to change posture.";
        pickup_time: SECONDS, "The time to pick a weapon up.";
        plate_swap_time: SECONDS, "The time to put a spare plate in.";
        spare_plate_slowdown: SHARE, "The share of its speed that a unit loses for each spare plate.";
        plate_perception: FACTOR, "The `perception` that it takes to judge an enemy's plates by eye.";
        lose_sight: WIDENING, "A unit in sight stays in sight up to this multiple of the vision radius.";
        memory: SECONDS, "How long a unit remembers where an enemy was.";
        step_noise: FACTOR, "The share of a listener's hearing radius within which steps at full speed are heard.";
        call_radius: METRES, "How far a call for help, a call-out, a signal or any other word between allies carries.";
        call_delay: SECONDS, "How long a claim, a sighting or a signal takes to reach allies. At 0, it is there on the next tick.";
        escape_time: CLOCK, "A disengaging unit escapes after this long unhurt and `escape_distance` from every enemy.";
        escape_distance: METRES, "See `escape_time`.";
        stalemate_time: number(Unit::Seconds, 0.001, 86_400.0), "The time without a new low in any team's health that ends a battle.";
        suspicion_time: SOME_SECONDS, "The time in which full suspicion drains away.";
    }
});

/// The rows of [`Rules::armour`].
pub const ARMOUR_TIERS: [&str; 5] = ["full", "penetrated", "partial", "stopped", "deflected"];
/// The rows of [`Rules::concealment`] and [`Rules::postures`], but for the first of each, which is fixed.
pub const HAZE_TIERS: [&str; 3] = ["light", "moderate", "heavy"];
pub const POSTURE_TIERS: [&str; 2] = ["crouching", "prone"];

pub fn rules() -> Kind {
    let usual = Rules::default();
    let distribution =
        if usual.spread_distribution == Distribution::Gaussian { "gaussian" } else { "uniform" };
    let mut all = vec![
        key("tick_rate", count(1, 1000), "Ticks a second.").or(usual.tick_rate),
        key("friendly_fire", Kind::Flag, "Whether attacks hit allies. If not, they pass through them.")
            .or_flag(usual.friendly_fire),
        key(
            "max_attackers",
            count(1, 1000),
            "The most units of one side that attack one target in melee at once.",
        )
        .derived("no limit"),
        key("stun_limit", count(1, 100), "How many stuns or interrupts in a row make a unit immune to both.")
            .or(usual.stun_limit),
        key("max_summons", count(0, limits::UNITS), "The most units that are summoned in one battle.")
            .or(usual.max_summons),
        key(
            "max_nested_summons",
            count(0, limits::UNITS),
            "The most of those whose summoner was itself summoned.",
        )
        .or(usual.max_nested_summons),
        key(
            "spread_distribution",
            Kind::Word(&["gaussian", "uniform"]),
            "How rounds fall in the accuracy cone.",
        )
        .or_text(distribution),
    ];
    all.extend(CONSTANTS.iter().map(|(key, _)| key.clone()));
    let armour = tiers("armour tiers", &ARMOUR_TIERS, |row| {
        let tier = usual.armour[row];
        let ratio = key("ratio", FACTOR, "The least penetration ÷ protection that gives this outcome.");
        let mut keys = vec![
            key("damage", SHARE, "The share of damage that gets through.").or(widen(tier.damage)),
            key("wear", POINTS, "Durability lost.").or(widen(tier.wear)),
        ];
        if row + 1 < ARMOUR_TIERS.len() {
            keys.insert(0, ratio.or(widen(tier.ratio)));
        }
        keys
    });
    let haze = tiers("concealment tiers", &HAZE_TIERS, |row| {
        let tier = usual.concealment[row + 1];
        vec![
            key("spread", WIDENING, "Multiplies the accuracy angle.").or(widen(tier.spread)),
            key("sight", SHARE, "Multiplies the vision radius.").or(widen(tier.sight)),
        ]
    });
    let postures = tiers("posture tiers", &POSTURE_TIERS, |row| {
        let tier = usual.postures[row + 1];
        vec![
            key("height", number(Unit::Share, 0.01, 1.0), "The share of the standing height.")
                .or(widen(tier.height)),
            key("speed", SHARE, "The share of the standing speed.").or(widen(tier.speed)),
        ]
    });
    all.extend([
        key(
            "armour",
            armour,
            "What plates and cover do to a hit, from the attacker's best outcome to its worst.",
        ),
        key("concealment", haze, "What fog, foliage and smoke do."),
        key("postures", postures, "What crouching and lying down do."),
    ]);
    record("rules", all)
}

fn tiers(noun: &'static str, names: &[&'static str], keys: impl Fn(usize) -> Vec<Key>) -> Kind {
    let tier = |(row, &name)| key(name, record(name, keys(row)), "One row of the table.");
    record(noun, names.iter().enumerate().map(tier).collect())
}
