//! Random weapons, attacks, effects and statuses.

use serde_json::{Value, json};
use skirmish_sim::heading;

use super::chance::Chance;

pub const DAMAGE_TYPES: [&str; 3] = ["physical", "fire", "poison"];
pub const STATUSES: [&str; 4] = ["curse0", "curse1", "bleed", "slow"];
pub const LEVELS: [&str; 3] = ["light", "moderate", "heavy"];
/// Every weapon has an attack on enemies of this name, for a brain that several creatures share.
pub const COMMON_ATTACK: &str = "trick";

pub fn attacks(weapon: usize) -> [String; 3] {
    ["sweep", "shot", "extra"].map(|stem| format!("{stem}{weapon}"))
}

/// Weapon `number` has a sweep `sweepN`, a shot `shotN` and an attack `extraN` that may be for allies.
pub fn weapon(c: &mut Chance, number: usize) -> Value {
    let common = if c.odds(0.5) { sweep(c) } else { shot(c) };
    let (sweep, shot) = (sweep(c), shot(c));
    let extra = match c.pick(&["self", "allies", "enemies", "anyone"]) {
        "self" => json!({"affects": "self", "effects": c.list(1..=2, |c| effect(c, "self"))}),
        whom => {
            json!({"affects": whom, "shape": shape(c), "effects": c.list(1..=3, |c| effect(c, "opponent"))})
        }
    };
    let attacks = json!({
        format!("sweep{number}"): sweep, format!("shot{number}"): shot, format!("extra{number}"): extra,
        COMMON_ATTACK: common,
    });
    let sometimes = json!({
        "charges": c.count(1..=6), "draw_time": c.seconds(0.4), "parry": parry(c), "guard": guard(c),
        "extends": c.pick(&["sword", "rifle"]),
    });
    let always = json!({"droppable": c.odds(0.7), "attacks": attacks});
    c.mix(always, 0.4, sometimes)
}

pub fn parry(c: &mut Chance) -> Value {
    let sometimes = json!({
        "radius": c.metres(1.0..4.0), "angle": c.width(), "perfect": c.seconds(0.05),
        "stagger": c.seconds(0.6), "riposte": c.seconds(1.0), "recovery": c.seconds(0.3),
    });
    let always = json!({"window": c.positive(0.6)});
    c.mix(always, 0.3, sometimes)
}

pub fn guard(c: &mut Chance) -> Value {
    json!({"angle": c.width(), "stamina": c.factor(), "speed": c.share()})
}

pub fn status(c: &mut Chance) -> Value {
    // The loader refuses a factor that comes to over 10,000 at full stacks.
    let (max_stacks, most) = c.pick(&[(1, 100.0), (2, 99.0), (5, 6.0), (5, 6.0), (255, 1.03)]);
    let stacking = c.pick(&["refresh", "stack", "extend"]);
    let always = json!({"duration": c.positive(2.0), "stacking": stacking, "max_stacks": max_stacks});
    let sometimes = json!({
        "damage": c.points(30.0), "type": c.pick(&DAMAGE_TYPES), "interval": c.positive(0.6),
        "speed": c.factor().min(most), "damage_taken": c.factor().min(most), "color": c.color(),
        "damage_dealt": c.factor().min(most), "heal": c.points(30.0), "invulnerable": c.odds(0.2),
    });
    let status = c.mix(always, 0.6, sometimes);
    c.mix(status, 0.1, json!({"extends": "bleed"}))
}

fn sweep(c: &mut Chance) -> Value {
    let always = json!({"shape": shape(c), "active": c.seconds(0.3)});
    let sometimes =
        json!({"max_targets": c.count(1..=3), "rehit": c.positive(0.2), "lunge": c.metres(0.0..5.0)});
    let mut delivery = c.mix(always, 0.25, sometimes);
    if delivery.get("lunge").is_none() && c.odds(0.3) {
        delivery["placed"] = placed(c);
    }
    attack(c, delivery)
}

fn placed(c: &mut Chance) -> Value {
    let sometimes = json!({
        "range": c.number(2.0..15.0, &[0.001, 1e5]), "delay": c.seconds(1.0), "lasts": c.seconds(2.0), "lobbed": c.odds(0.5),
    });
    if c.odds(0.1) { true.into() } else { c.mix(json!({}), 0.6, sometimes) }
}

/// A number of points, or dice.
fn amount(c: &mut Chance, most: f64) -> Value {
    if c.odds(0.8) {
        return c.points(most).into();
    }
    format!("{}d{}{}", c.count(1..=3), c.pick(&[2, 6, 20]), c.pick(&["", "+3", "-4"])).into()
}

fn shot(c: &mut Chance) -> Value {
    let always =
        json!({"spread": c.number(0.0..12.0, &[0.0, 179.0]), "range": c.number(4.0..25.0, &[0.001, 1e5])});
    let sometimes = json!({
        "spread_factor": c.factor(), "rounds": c.count(1..=4), "interval": c.number(0.0..0.2, &[0.0, 60.0]),
        "recoil": c.factor(), "pellets": c.count(1..=4), "speed": c.number(5.0..60.0, &[0.1, 1e6]),
        "suppression": c.share(),
    });
    let shot = c.mix(always, 0.35, sometimes);
    let smoke =
        json!({"smoke": {"radius": c.positive(4.0), "duration": c.positive(3.0), "level": c.pick(&LEVELS)}});
    let delivery = json!({"shot": c.mix(shot, 0.12, smoke)});
    attack(c, delivery)
}

fn attack(c: &mut Chance, delivery: Value) -> Value {
    let core = json!({"windup": c.seconds(0.5), "recovery": c.seconds(0.4), "damage": amount(c, 50.0)});
    let always = c.mix(delivery, 1.0, core);
    let cost = json!({
        "charges": c.count(1..=2), "stamina": c.points(30.0), "mana": c.points(30.0),
        "health": c.points(10.0),
    });
    let crit = json!({
        "chance": c.share(), "multiplier": c.factor(), "flank_bonus": c.share(),
        "flank_angle": c.width() / 2.0, "chain": c.count(1..=3), "inner_radius": c.metres(0.0..2.0),
    });
    let sometimes = json!({
        "cooldown": c.seconds(1.5), "cost": c.mix(json!({}), 0.5, cost), "type": c.pick(&DAMAGE_TYPES),
        "knockback": c.metres(0.0..12.0), "tumble": c.seconds(0.6), "penetration": c.points(120.0),
        "crit": c.mix(json!({}), 0.5, crit), "region": c.pick(&["head", "eyes", "right_hand", "left_thigh"]),
        "effects": c.list(1..=3, |c| { let on = c.pick(&["opponent", "opponent", "self"]); effect(c, on) }),
        "wound_chance": c.share(), "mobility": c.share(), "noise": c.factor(), "parryable": c.odds(0.5),
        "hit_chance": c.share(),
    });
    c.mix(always, 0.35, sometimes)
}

fn shape(c: &mut Chance) -> Value {
    match c.count(0..=4) {
        0 => json!({"circle": {"radius": c.metres(1.0..4.0)}}),
        1 => json!({"rect": {"length": c.metres(1.0..5.0), "width": c.metres(0.2..2.0)}}),
        2 => json!({"sector": {"radius": c.metres(1.0..4.0), "angle": c.width()}}),
        3 => json!({"hitbox": frame(c)}),
        _ => json!({"hitbox": {"frames": c.list(1..=3, frame)}}),
    }
}

/// Corners in order round a point make a simple polygon, whatever their distances from it.
fn frame(c: &mut Chance) -> Value {
    let (corners, ahead) = (c.count(3..=6), c.within(0.0..2.0));
    let vertex = |corner: usize| {
        let at = heading(360.0 * corner as f32 / corners as f32) * c.number(0.3..1.5, &[0.05, 1000.0]) as f32;
        let sometimes = json!({
            "damage": c.points(50.0), "magnitude": c.metres(0.0..8.0), "direction": c.bearing(),
            "radial": c.share(),
        });
        c.mix(
            json!({
                "at": ([f64::from(at.x) + ahead, at.y.into()].map(|metres| (metres * 100.0).round() / 100.0)),
            }),
            0.6,
            sometimes,
        )
    };
    let vertices: Value = (0..corners).map(vertex).collect();
    json!({"vertices": vertices, "centre": [c.metres(-1.0..2.0), c.within(-1.0..1.0)]})
}

pub fn effect(c: &mut Chance, on: &str) -> Value {
    let mut effect = match c.count(0..=13) {
        0 => json!({"damage": amount(c, 20.0), "type": c.pick(&DAMAGE_TYPES)}),
        1 => json!({"heal": amount(c, 30.0)}),
        2 => json!({"leech": c.factor()}),
        3 => json!({"armour": c.points(30.0), "duration": c.positive(3.0)}),
        4 => json!({"push": c.metres(0.0..10.0)}),
        5 => json!({"pull": c.metres(0.0..10.0)}),
        6 => json!({"stun": c.seconds(0.8)}),
        7 => json!({"drain": c.points(60.0), "resource": c.pick(&["stamina", "mana", "energy"])}),
        8 => json!({"disarm": true}),
        9 => json!({"cleanse": c.pick(&STATUSES)}),
        10 => json!({"taunt": c.positive(2.0)}),
        11 => json!({"summon": c.pick(&["creature0", "creature1", "thug"]), "count": c.count(1..=3)}),
        _ => json!({"status": c.pick(&STATUSES), "stacks": c.count(1..=2)}),
    };
    effect["on"] = on.into();
    let condition = json!({"below_health": c.share()});
    c.mix(effect, 0.15, condition)
}
