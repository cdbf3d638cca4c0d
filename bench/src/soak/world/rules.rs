//! Random constants of combat.

use serde_json::{Value, json};

use super::chance::Chance;

pub fn rules(c: &mut Chance, tick_rate: u32) -> Value {
    let sometimes = json!({
        "think_rate": c.number(2.0..20.0, &[0.01, 1000.0]), "friendly_fire": false,
        "max_attackers": c.count(1..=2), "hit_epsilon": c.number(0.0..0.01, &[0.0, 1.0]),
        "grid_cell": c.number(0.5..8.0, &[0.5, 1000.0]), "backward_speed": c.share(),
        "knockback_time": c.positive(0.6), "crit_knockback": c.factor(), "rebound": c.share(),
        "stun_falloff": c.share(), "stun_limit": c.count(1..=5), "stun_memory": c.seconds(2.0),
        "broken_protection": c.share(), "body_protection": c.points(40.0),
        "spread_distribution": c.pick(&["gaussian", "uniform"]),
        "spread_falloff": c.number(0.5..2.0, &[0.1, 4.0]),
        "spread_falloff_from": c.number(1.0..9.0, &[0.1, 1e5]),
        "max_spread": c.number(20.0..120.0, &[0.0, 170.0]), "suppression_time": c.positive(3.0),
        "suppression_radius": c.metres(0.0..3.0), "posture_time": c.seconds(0.3),
        "pickup_time": c.seconds(0.3), "plate_swap_time": c.seconds(0.5), "spare_plate_slowdown": c.share(),
        "memory": c.seconds(5.0), "call_radius": c.metres(0.0..20.0), "escape_time": c.seconds(1.0),
        "call_delay": c.seconds(1.0),
        "escape_distance": c.metres(0.0..4.0), "stalemate_time": c.positive(9.0),
        "tumble_cap": widening(c), "moving_spread": widening(c), "suppressed_spread": widening(c),
        "lose_sight": widening(c), "plate_perception": c.factor(), "step_noise": c.factor(),
        "armour": armour(c), "concealment": concealment(c), "postures": postures(c),
        "suspicion_time": c.positive(3.0),
    });
    // Summoners that summon their own kind would fill the usual limits, and make a world slow.
    let always = json!({"tick_rate": tick_rate, "max_summons": c.pick(&[0, 3, 12, 12, 40]), "max_nested_summons": c.count(0..=8)});
    c.mix(always, 0.25, sometimes)
}

fn widening(c: &mut Chance) -> f64 {
    c.number(1.0..4.0, &[1.0, 100.0])
}

fn armour(c: &mut Chance) -> Value {
    let mut ratios = [(); 4].map(|()| c.factor());
    ratios.sort_by(|a, b| b.total_cmp(a));
    let [full, penetrated, partial, stopped] =
        ratios.map(|ratio| json!({"ratio": ratio, "damage": c.share(), "wear": c.points(3.0)}));
    json!({
        "full": full, "penetrated": penetrated, "partial": partial, "stopped": stopped,
        "deflected": {"damage": c.share(), "wear": c.points(3.0)},
    })
}

fn concealment(c: &mut Chance) -> Value {
    let [light, moderate, heavy] = [(); 3].map(|()| json!({"spread": widening(c), "sight": c.share()}));
    json!({"light": light, "moderate": moderate, "heavy": heavy})
}

fn postures(c: &mut Chance) -> Value {
    let [crouching, prone] = [(); 2].map(|()| json!({"height": c.share().max(0.01), "speed": c.share()}));
    json!({"crouching": crouching, "prone": prone})
}
