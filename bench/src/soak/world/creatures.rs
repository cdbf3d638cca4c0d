//! Random creatures and silhouettes.

use serde_json::{Value, json};

use super::{
    arms::{self, DAMAGE_TYPES, STATUSES, attacks},
    brains,
    chance::Chance,
};

/// They are called `creature0` and so on.
pub const CREATURES: usize = 2;

pub fn silhouette(c: &mut Chance) -> Value {
    let region = |c: &mut Chance| {
        let structure = json!({
            "bleed": c.points(9.0), "speed": c.share(), "spread": c.number(1.0..3.0, &[0.0, 10.0]),
            "vision": c.share(), "disarm": c.odds(0.3),
        });
        json!({
            "at": [c.metres(-0.3..0.3), c.metres(0.0..2.0)], "size": [c.positive(1.5), c.positive(1.5)],
            "multiplier": c.factor(), "structures": {"organ": structure},
        })
    };
    let always = json!({"upper_torso": region(c), "head": region(c), "eyes": region(c)});
    let sometimes = json!({
        "extends": "humanoid", "height": c.number(0.5..3.0, &[0.01, 1000.0]), "aim": c.pick(&["head", "eyes"]),
    });
    c.mix(always, 0.3, sometimes)
}

/// The keys that a form can change. Every body has `weaponN`, so that scripts and decks can name its attacks.
fn body(c: &mut Chance, number: usize) -> Value {
    let mut weapons = vec![format!("weapon{number}")];
    if c.odds(0.5) {
        weapons
            .push(c.pick(&["shield", "sword", "rifle", "kick", "staff", "smoke_grenade", "knuckles"]).into());
    }
    let sometimes = json!({
        "radius": c.number(0.2..0.9, &[0.01, 3.0, 100.0]), "height": c.number(0.5..3.0, &[0.01, 1000.0]),
        "weight": c.number(0.5..6.0, &[0.0, 1e6]), "speed": c.number(2.0..8.0, &[0.0, 0.0, 1000.0]),
        "turn_rate": c.number(180.0..900.0, &[0.0, 1e6]), "silhouette": c.pick(&["beast", "odd", "humanoid"]),
        "parry": arms::parry(c), "guard": arms::guard(c), "color": c.color(),
    });
    c.mix(json!({"weapons": weapons}), 0.4, sometimes)
}

pub fn creature(c: &mut Chance, number: usize) -> Value {
    let cone = |c: &mut Chance| {
        let always = json!({"radius": c.metres(5.0..25.0), "angle": c.width(), "offset": c.bearing()});
        let sometimes = json!({"notice": c.seconds(1.5)});
        c.mix(always, 0.3, sometimes)
    };
    let aura = |c: &mut Chance| json!({"status": c.pick(&STATUSES), "radius": c.metres(0.0..8.0), "affects": c.pick(&["anyone", "enemies", "allies", "self"])});
    let plate = |c: &mut Chance, _| {
        let sides = c.pick(&[json!(["front"]), json!(["back", "side"]), json!(["front", "back", "side"])]);
        json!({
            "regions": ["head"], "sides": sides, "protection": c.points(40.0), "durability": c.points(4.0),
        })
    };
    let sometimes = json!({
        "kind": "folk", "stamina": c.points(100.0), "mana": c.points(100.0), "bravery": c.share(),
        "regen": {"health": c.points(10.0), "stamina": c.points(30.0), "mana": c.points(30.0)},
        "skill": c.number(0.5..3.0, &[0.01, 1000.0]), "perception": c.number(1.0..3.0, &[0.0, 100.0]),
        "reaction": c.seconds(0.2), "poise": c.points(30.0), "defence": c.number(10.0..80.0, &[0.1, 1e9]),
        "vision": c.list(1..=3, cone), "hearing": {"radius": c.metres(0.0..20.0)},
        "brain": brains::name_or_brain(c, number),
        "plates": c.named("plate", 2, plate), "spare_plates": c.count(0..=3),
        "resistances": {c.pick(&DAMAGE_TYPES): c.number(-1.0..1.0, &[-100.0, 1.0])},
        "dash": {
            "distance": c.positive(6.0), "speed": c.number(1.0..4.0, &[0.01, 100.0]), "cooldown": c.seconds(2.0),
            "invulnerable": c.seconds(0.4),
        },
        "auras": c.list(0..=2, aura),
    });
    let mut always = body(c, number);
    always["health"] = c.number(10.0..100.0, &[0.001, 1e9]).into();
    always["energy"] = energy(c);
    always["forms"] = json!({"first": {}, "second": body(c, number)});
    let mut creature = c.mix(always, 0.4, sometimes);
    let [sweep, shot, extra] = attacks(number);
    match c.count(0..=6) {
        0 => creature["rotation"] = json!([sweep, shot, sweep, extra]),
        1 => {
            creature["deck"] =
                json!({"cards": {sweep: 2, shot: 1, extra: c.count(0..=2)}, "hand": c.count(1..=3)})
        }
        _ => {}
    }
    let rarely = json!({
        "peaceful": true, "invulnerable": true, "vision": false, "hearing": false, "dash": false,
        "extends": c.pick(&["soldier", "rifleman"]),
    });
    c.mix(creature, 0.05, rarely)
}

fn energy(c: &mut Chance) -> Value {
    let max = c.number(20.0..100.0, &[0.0, 0.001, 1e9]);
    let always = json!({"start": max * c.share(), "max": max, "switch_cost": c.points(40.0)});
    let sometimes = json!({"per_hit": c.points(30.0), "per_kill": c.points(60.0)});
    c.mix(always, 0.4, sometimes)
}
