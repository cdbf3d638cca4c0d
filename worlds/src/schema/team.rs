//! The keys of teams, spawns and scripts.

use super::*;

pub fn team() -> Kind {
    record(
        "team",
        vec![
            key("spawn", list(spawn()), "Its units."),
            key(
                "allies",
                list(Kind::Name),
                "Teams on its side. An alliance holds both ways and through any chain.",
            ),
            key("color", Kind::Color, "Its colour in the viewer."),
            key("wins", encounter::condition(), "It wins when this holds, and not by killing every enemy."),
            key("loses", encounter::condition(), "It is out once this holds."),
        ],
    )
}

fn spawn() -> Kind {
    record(
        "spawn",
        vec![
            key("creature", Kind::Ref(Section::Creatures), "What the units are.").required(),
            key("count", count(0, limits::UNITS), "How many.").or(1),
            key("name", Kind::Name, "A single unit's name, or the stem of `NAME-1`, `NAME-2` and so on.")
                .derived("the creature's, numbered"),
            key("at", spot(), "Where they start.").derived("teams stand in a ring round the middle"),
            key(
                "scatter",
                METRES,
                "The radius of the disc that they are placed in. It grows if they don't fit.",
            )
            .or(0),
            key("facing", BEARING, "0 is +x, and angles grow counter-clockwise.")
                .derived("the middle of the arena"),
            key(
                "health_share",
                number(Unit::Share, 0.0001, 1.0),
                "The share of its health that each starts with.",
            )
            .or(1),
            key("brain", brain::name_or_brain(), "Takes the place of the creature's brain."),
            key(
                "script",
                list(step()),
                "Timed orders, which replace the brain. Times count from when a unit enters.",
            ),
            key("when", encounter::condition(), "They enter when this first holds.").derived("at the start"),
            key("repeat", encounter::repeat(), "As many enter again, in waves."),
            key("duty", encounter::duty(), "What they do apart from the fight at hand."),
        ],
    )
}

fn step() -> Kind {
    Record {
        one_of: &[
            "attack", "overwatch", "move_to", "walk", "face", "dash", "stop", "parry", "guard", "posture", "wield",
            "form", "pick_up", "swap_plate", "think",
        ],
        ..keys(
            "script step",
            vec![
                key("time", CLOCK, "When the order is given.").or(0),
                key("attack", Kind::Name, "Attack once: `attack` or `weapon.attack`. Straight ahead, unless `target` or `at` is given."),
                key("target", Kind::Name, "The unit to attack."),
                key("aim", Kind::Name, "The region of `target` to aim at."),
                key("at", spot(), "The place to attack or watch."),
                key("overwatch", Kind::Name, "Hold this shot ready for the first enemy to appear towards `at`."),
                key("move_to", spot(), "Find a way to a place."),
                key("walk", BEARING, "Keep walking this way."),
                key("face", spot(), "Keep facing a place."),
                key("dash", BEARING, "Dash this way."),
                key("stop", Kind::Flag, "Stop moving and acting."),
                key("parry", Kind::Flag, "Open a parry window."),
                key("guard", Kind::Flag, "Raise or lower the guard."),
                key("posture", Kind::Word(&["standing", "crouching", "prone"]), "Change posture."),
                key("wield", Kind::Name, "Bring a weapon to hand."),
                key("form", Kind::Name, "Change form."),
                key("pick_up", Kind::Flag, "Pick up the nearest weapon within reach."),
                key("swap_plate", Kind::Flag, "Replace the most worn plate with a spare."),
                key("think", Kind::Flag, "Give the unit back to its brain."),
            ],
        )
    }
    .into()
}
