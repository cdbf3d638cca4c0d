//! Random teams, spawns and scripts.

use serde_json::{Value, json};

use super::{
    arena::Site, arms::attacks, brains, chance::Chance, conditions::condition, creatures::CREATURES,
};

pub fn team(c: &mut Chance, site: &Site, team: usize, teams: usize) -> Value {
    let spawns: Value = (0..c.count(1..=2)).map(|number| spawn(c, site, team, number, teams)).collect();
    let allies = json!({"allies": [format!("team{}", (team + 1) % teams)]});
    let color = json!({"color": c.color()});
    let objectives = json!({"wins": condition(c), "loses": condition(c)});
    let team = c.mix(json!({"spawn": spawns}), 0.2, color);
    let team = c.mix(team, 0.08, objectives);
    c.mix(team, if teams > 2 { 0.15 } else { 0.0 }, allies)
}

/// Each team's first spawn is a single unit, `unitT_0`, for scripts to aim at.
fn spawn(c: &mut Chance, site: &Site, team: usize, number: usize, teams: usize) -> Value {
    let creature = c.count(0..=CREATURES - 1);
    let at = site.start(c);
    let mut always = json!({
        "creature": format!("creature{creature}"), "name": format!("unit{team}_{number}"), "at": at,
    });
    if number > 0 {
        always["count"] = if c.wild() { c.pick(&[0, 14]) } else { c.count(1..=2) }.into();
    }
    if number > 0 {
        let mut repeat = json!({"every": c.positive(1.5), "times": c.count(1..=4)});
        // With no `times` they come until the time limit, which must not be on every tick.
        if c.odds(0.2) {
            repeat = json!({"every": c.within(2.0..4.0)});
            always["count"] = 1.into();
        }
        let late = json!({"when": condition(c), "repeat": repeat});
        always = c.mix(always, 0.35, late);
    }
    let enemy = format!("unit{}_0", (team + c.count(1..=teams - 1)) % teams);
    match c.count(0..=9) {
        0..=2 => always["script"] = c.list(4..=12, |c| step(c, site, creature, &enemy)),
        3 | 4 => always["brain"] = brains::name_or_brain(c, creature),
        5 | 6 => always["creature"] = c.pick(&skirmish_worlds::World::library_creatures()).into(),
        _ => {}
    }
    let sometimes = json!({
        "scatter": c.metres(0.0..3.0), "facing": c.bearing(),
        "health_share": c.number(0.1..1.0, &[0.0001, 1.0]), "duty": duty(c, site, team, teams),
    });
    c.mix(always, 0.35, sometimes)
}

fn duty(c: &mut Chance, site: &Site, team: usize, teams: usize) -> Value {
    let ally = json!(format!("unit{team}_0"));
    let place = if c.odds(0.3) { json!("yard") } else { site.spot(c) };
    let duty = match c.count(0..=5) {
        0 => json!({"guard": c.pick(&[place, ally])}),
        1 => json!({"patrol": "round", "pause": c.seconds(1.0)}),
        2 => json!({"escort": ally}),
        // Of three teams, any two may be allies.
        3 if teams == 2 => json!({"destroy": format!("unit{}_0", 1 - team)}),
        4 => json!({"reach": place, "via": "round"}),
        _ => json!({"reach": place}),
    };
    let leash = json!({"leash": c.metres(0.0..10.0)});
    c.mix(duty, 0.4, leash)
}

fn step(c: &mut Chance, site: &Site, creature: usize, enemy: &str) -> Value {
    let attack = c.pick(&attacks(creature));
    let mut step = match c.count(0..=18) {
        0 => json!({"attack": attack}),
        1 => json!({"attack": attack, "at": site.spot(c)}),
        2 => json!({"overwatch": format!("shot{creature}"), "at": site.spot(c)}),
        3 => json!({"move_to": site.spot(c)}),
        4 => json!({"walk": c.bearing()}),
        5 => json!({"face": site.spot(c)}),
        6 => json!({"dash": c.bearing()}),
        7 => json!({"guard": c.odds(0.7)}),
        8 => json!({"posture": c.pick(&["standing", "crouching", "prone"])}),
        9 => json!({"wield": format!("weapon{creature}")}),
        10 => json!({"form": c.pick(&["first", "second"])}),
        11..=14 => json!({c.pick(&["stop", "parry", "pick_up", "swap_plate", "think"]): true}),
        15 => json!({"attack": attack, "target": enemy, "aim": c.pick(&["head", "eyes"])}),
        _ => json!({"attack": attack, "target": enemy}),
    };
    step["time"] = c.within(0.0..3.0).into();
    step
}
