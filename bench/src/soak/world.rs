//! A small, short, random world that may use any mechanic, at any value that the loader takes.

use serde_json::{Value, json};

use super::{
    arms::{self, DAMAGE_TYPES, LEVELS},
    chance::Chance,
};

const WEAPONS: usize = 2;
const CREATURES: usize = 2;
/// The side of the square in which everything starts.
const FIELD: f64 = 12.0;

#[derive(Clone, Debug)]
pub struct RandomWorld(Value);

impl RandomWorld {
    pub fn new(seed: u64) -> Self {
        let c = &mut Chance::new(seed);
        let tick_rate = if c.wild() { c.pick(&[1, 2, 240, 1000]) } else { c.pick(&[10, 16, 20, 30, 60]) };
        // Single precision is coarsest at the far corner of the largest arena.
        let size = if c.wild() { c.pick(&[1.0, 3.0, 10_000.0]) } else { c.within(FIELD..20.0) };
        let site = Site { size, crammed: c.wild() };
        let teams = c.count(2..=3);
        Self(json!({
            "name": format!("Soak {seed}"),
            "time_limit": c.count(40..=140) as f64 / f64::from(tick_rate),
            "rules": rules(c, tick_rate),
            "arena": site.arena(c),
            "statuses": c.named("curse", 2, |c, _| arms::status(c)),
            "silhouettes": {"odd": silhouette(c)},
            "weapons": c.named("weapon", WEAPONS, arms::weapon),
            "creatures": c.named("creature", CREATURES, creature),
            "teams": c.named("team", teams, |c, team| site.team(c, team, teams)),
        }))
    }

    /// The same world with its teams listed last to first.
    pub fn reversed(mut self) -> Self {
        if let Value::Object(teams) = &mut self.0["teams"] {
            *teams = std::mem::take(teams).into_iter().rev().collect();
        }
        self
    }

    /// One line for each definition.
    pub fn yaml(&self) -> String {
        let section = |(key, value): (&String, &Value)| match value.as_object() {
            Some(entries) => {
                let lines: String =
                    entries.iter().map(|(name, entry)| format!("  {name}: {entry}\n")).collect();
                format!("{key}:\n{lines}")
            }
            None => format!("{key}: {value}\n"),
        };
        self.0.as_object().into_iter().flatten().map(section).collect()
    }
}

fn rules(c: &mut Chance, tick_rate: u32) -> Value {
    let sometimes = json!({
        "think_rate": c.number(2.0..20.0, &[0.01, 1000.0]), "friendly_fire": false,
        "max_attackers": c.count(1..=2), "hit_epsilon": c.number(0.0..0.01, &[0.0, 1.0]),
        "grid_cell": c.number(0.5..8.0, &[0.5, 1000.0]), "backward_speed": c.share(),
        "knockback_time": c.positive(0.6), "crit_knockback": c.factor(), "rebound": c.share(),
        "stun_falloff": c.share(), "stun_limit": c.count(1..=5), "stun_memory": c.seconds(2.0),
        "broken_protection": c.share(), "body_protection": c.points(40.0), "spread_distribution": "uniform",
        "spread_falloff": c.number(0.5..2.0, &[0.1, 4.0]),
        "spread_falloff_from": c.number(1.0..9.0, &[0.1, 1e5]),
        "max_spread": c.number(20.0..120.0, &[0.0, 170.0]), "suppression_time": c.positive(3.0),
        "suppression_radius": c.metres(0.0..3.0), "posture_time": c.seconds(0.3),
        "pickup_time": c.seconds(0.3), "plate_swap_time": c.seconds(0.5), "spare_plate_slowdown": c.share(),
        "memory": c.seconds(5.0), "call_radius": c.metres(0.0..20.0), "escape_time": c.seconds(1.0),
        "escape_distance": c.metres(0.0..4.0), "stalemate_time": c.positive(9.0),
    });
    c.mix(json!({"tick_rate": tick_rate}), 0.25, sometimes)
}

fn silhouette(c: &mut Chance) -> Value {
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
    json!({"upper_torso": region(c), "head": region(c), "eyes": region(c)})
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
        "parry": arms::parry(c), "guard": arms::guard(c),
    });
    c.mix(json!({"weapons": weapons}), 0.4, sometimes)
}

fn creature(c: &mut Chance, number: usize) -> Value {
    let cone =
        |c: &mut Chance| json!({"radius": c.metres(5.0..25.0), "angle": c.width(), "offset": c.bearing()});
    let plate = |c: &mut Chance, _| {
        let sides = c.pick(&[json!(["front"]), json!(["back", "side"]), json!(["front", "back", "side"])]);
        json!({
            "regions": ["head"], "sides": sides, "protection": c.points(40.0), "durability": c.points(4.0),
        })
    };
    let sometimes = json!({
        "kind": "folk", "stamina": c.points(100.0), "mana": c.points(100.0), "bravery": c.share(),
        "regen": {"health": c.points(10.0), "stamina": c.points(30.0)},
        "skill": c.number(0.5..3.0, &[0.01, 1000.0]), "perception": c.number(1.0..3.0, &[0.0, 100.0]),
        "reaction": c.seconds(0.2), "poise": c.points(30.0), "defence": c.number(10.0..80.0, &[0.1, 1e9]),
        "vision": c.list(1..=3, cone), "hearing": {"radius": c.metres(0.0..20.0)},
        "plates": c.named("plate", 2, plate), "spare_plates": c.count(0..=3),
        "resistances": {c.pick(&DAMAGE_TYPES): c.number(-1.0..1.0, &[-100.0, 1.0])},
        "dash": {"distance": c.positive(6.0), "speed": c.number(1.0..4.0, &[0.01, 100.0]), "cooldown": c.seconds(2.0)},
    });
    let mut always = body(c, number);
    always["health"] = c.number(10.0..100.0, &[0.001, 1e9]).into();
    always["energy"] = json!({"start": c.within(0.0..100.0), "switch_cost": c.points(40.0)});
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
    let rarely =
        json!({"peaceful": true, "invulnerable": true, "vision": false, "hearing": false, "dash": false});
    c.mix(creature, 0.05, rarely)
}

fn attacks(weapon: usize) -> [String; 3] {
    ["sweep", "shot", "extra"].map(|stem| format!("{stem}{weapon}"))
}

/// Where things go: within a [`FIELD`] of the arena's far corner.
struct Site {
    size: f64,
    /// Everybody starts on one spot.
    crammed: bool,
}

impl Site {
    fn spot(&self, c: &mut Chance) -> Value {
        let nearest = (self.size - FIELD).max(0.0);
        json!([(); 2].map(|()| c.number(nearest..self.size, &[nearest, self.size]).clamp(nearest, self.size)))
    }

    fn patch(&self, c: &mut Chance) -> Value {
        json!({"at": self.spot(c), "size": ([(); 2].map(|()| c.number(0.1..3.0, &[0.001, 30.0])))})
    }

    fn arena(&self, c: &mut Chance) -> Value {
        let obstacle = |c: &mut Chance| {
            let cover = json!({
                "height": c.metres(0.2..2.0), "protection": c.points(60.0), "durability": c.positive(3.0),
            });
            let patch = self.patch(c);
            c.mix(patch, 0.6, cover)
        };
        let zone = |c: &mut Chance| {
            let mut zone = self.patch(c);
            zone["level"] = c.pick(&LEVELS).into();
            zone
        };
        let loot = |c: &mut Chance| {
            json!({
                "weapon": c.pick(&["weapon0", "weapon1", "greataxe"]), "at": self.spot(c),
            })
        };
        let most_obstacles = c.pick(&[2, 4, 4, 16]);
        json!({
            "size": [self.size, self.size], "obstacles": c.list(0..=most_obstacles, obstacle),
            "pits": c.list(0..=2, |c| self.patch(c)), "concealment": c.list(0..=1, zone),
            "loot": c.list(0..=3, loot),
        })
    }

    fn team(&self, c: &mut Chance, team: usize, teams: usize) -> Value {
        let spawns: Value = (0..c.count(1..=2)).map(|spawn| self.spawn(c, team, spawn, teams)).collect();
        let allies = json!({"allies": [format!("team{}", (team + 1) % teams)]});
        c.mix(json!({"spawn": spawns}), if teams > 2 { 0.15 } else { 0.0 }, allies)
    }

    /// Each team's first spawn is a single unit, `unitT_0`, for scripts to aim at.
    fn spawn(&self, c: &mut Chance, team: usize, number: usize, teams: usize) -> Value {
        let creature = c.count(0..=CREATURES - 1);
        let at = if self.crammed { json!([self.size - 0.5, self.size - 0.5]) } else { self.spot(c) };
        let mut always = json!({
            "creature": format!("creature{creature}"), "name": format!("unit{team}_{number}"), "at": at,
        });
        if number > 0 {
            always["count"] = if c.wild() { c.pick(&[0, 14]) } else { c.count(1..=2) }.into();
        }
        let enemy = format!("unit{}_0", (team + c.count(1..=teams - 1)) % teams);
        match c.count(0..=9) {
            0..=2 => always["script"] = c.list(4..=12, |c| self.step(c, creature, &enemy)),
            3 => always["brain"] = c.pick(&["charger", "charger", "idle"]).into(),
            4 => {
                always["brain"] =
                    json!({"extends": "fighter", "randomness": c.share(), "commitment": c.factor()})
            }
            5 | 6 => always["creature"] = c.pick(&skirmish_worlds::World::library_creatures()).into(),
            _ => {}
        }
        let sometimes = json!({
            "scatter": c.metres(0.0..3.0), "facing": c.bearing(),
            "health_share": c.number(0.1..1.0, &[0.0001, 1.0]),
        });
        c.mix(always, 0.35, sometimes)
    }

    fn step(&self, c: &mut Chance, creature: usize, enemy: &str) -> Value {
        let attack = c.pick(&attacks(creature));
        let mut step = match c.count(0..=17) {
            0 => json!({"attack": attack}),
            1 => json!({"attack": attack, "at": self.spot(c)}),
            2 => json!({"overwatch": format!("shot{creature}"), "at": self.spot(c)}),
            3 => json!({"move_to": self.spot(c)}),
            4 => json!({"walk": c.bearing()}),
            5 => json!({"face": self.spot(c)}),
            6 => json!({"dash": c.bearing()}),
            7 => json!({"guard": c.odds(0.7)}),
            8 => json!({"posture": c.pick(&["standing", "crouching", "prone"])}),
            9 => json!({"wield": format!("weapon{creature}")}),
            10 => json!({"form": c.pick(&["first", "second"])}),
            11..=14 => json!({c.pick(&["stop", "parry", "pick_up", "swap_plate", "think"]): true}),
            _ => json!({"attack": attack, "target": enemy}),
        };
        step["time"] = c.within(0.0..3.0).into();
        step
    }
}
