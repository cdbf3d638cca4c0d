//! The keys of creatures and silhouettes.

use skirmish_sim::defs::{Energy, MAX_CARDS};

use super::*;
use crate::tree::widen;

pub fn creature() -> Kind {
    let cone = vec![
        key("radius", METRES, "How far it sees.").or(20),
        key("angle", WIDTH, "The cone's full width.").or(120),
        key("offset", BEARING, "How far the cone is turned to the left of the facing.").or(0),
        key("notice", SECONDS, "The time that it takes to spot a standing enemy at the far edge: less nearer, and more for one that is low or concealed.").or(0),
    ];
    let vision = Kind::Either(vec![switch("vision cone", cone.clone()), list(record("vision cone", cone))]);
    let hearing = switch("hearing", vec![key("radius", METRES, "How far it hears.").or(8)]);
    let form = body().into_iter().map(|key| key.derived("the creature's")).collect();
    let mut all = vec![
        extends(Section::Creatures),
        key("kind", Kind::Name, "Its species or people.").derived("its own name"),
        key("health", SOME_POINTS, "The damage that kills it.").or(100),
        key("stamina", POINTS, "Pays for attacks and blocks.").or(100),
        key("mana", POINTS, "Pays for attacks.").or(100),
        key("regen", regen(), "Points regained each second."),
    ];
    all.extend(body());
    all.extend([
        key("brain", brain::name_or_brain(), "A brain's name, or a brain written in place.")
            .or_text("fighter"),
        key("bravery", SHARE, "0 runs early, 1 never runs.").or(0.7),
        key("peaceful", Kind::Flag, "It fights only once it, a teammate or one of its kind is attacked.")
            .or_flag(false),
        key("skill", number(Unit::Share, 0.01, 1000.0), "Divides the accuracy angle of its shots.").or(1),
        key("perception", FACTOR, "Its eye for detail. See `rules.plate_perception`.").or(1),
        key("reaction", SECONDS, "The time that it takes to notice a wind-up.").or(0.2),
        key("poise", POINTS, "Hits that do no more damage than this in a tick don't cancel its wind-up.")
            .or(0),
        key("defence", number(Unit::Points, 0.1, 1e9), "The missing health that doubles knockback.")
            .derived("knockback does not grow"),
        key("invulnerable", Kind::Flag, "Attacks pass through it.").or_flag(false),
        key("vision", vision, "One cone, a list of cones, or `false` for a blind creature.")
            .derived("one cone"),
        key("hearing", hearing, "`false` for a deaf creature.").or_flag(true),
        key(
            "resistances",
            named(number(Unit::Share, -100.0, 1.0)),
            "The share resisted, by damage type. Below 0 is a weakness.",
        ),
        key("plates", named(plate()), "Its armour."),
        key("spare_plates", count(0, 100), "Fresh plates that it carries.").or(0),
        key("dash", dash(), "A burst of speed. `false` takes it away.").or_flag(true),
        key(
            "forms",
            named(record("form", form)),
            "Bodies that it can switch between. It starts in the first.",
        ),
        key("energy", energy(), "What pays for a change of form."),
        key(
            "rotation",
            list(Kind::Name),
            "Attacks that it uses in this order only, named `attack` or `weapon.attack`.",
        ),
        key("deck", deck(), "Attacks that it draws as cards."),
        key("auras", list(aura()), "Statuses that it keeps on those near it."),
    ]);
    Record { one_of: &["rotation", "deck"], ..keys("creature", all) }.into()
}

/// The keys that a form can override.
fn body() -> Vec<Key> {
    vec![
        key("radius", number(Unit::Metres, 0.01, 100.0), "Of its body, an upright cylinder.").or(0.5),
        key("height", number(Unit::Metres, 0.01, 1000.0), "When standing.").or(1.8),
        key("weight", number(Unit::Points, 0.0, 1e6), "Divides knockback, when above 1.").or(1),
        key("speed", number(Unit::Speed, 0.0, 1000.0), "Its top speed on foot.").or(3.5),
        key("turn_rate", number(Unit::TurnRate, 0.0, 1e6), "How fast it turns.").or(360),
        key("silhouette", Kind::Ref(Section::Silhouettes), "What it looks like to a shot.")
            .or_text("humanoid"),
        key("weapons", list(Kind::Ref(Section::Weapons)), "What it carries. The first is in hand."),
        key("parry", weapon::parry(), "A parry that needs no weapon."),
        key("guard", weapon::guard(), "A guard that needs no weapon."),
        key("color", Kind::Color, "Its colour in the viewer."),
    ]
}

fn aura() -> Kind {
    let affects = Kind::Word(&["anyone", "enemies", "allies", "self"]);
    record(
        "aura",
        vec![
            key(
                "status",
                Kind::Ref(Section::Statuses),
                "It lasts its `duration` after a unit has left the aura.",
            )
            .required(),
            key("radius", METRES, "From centre to centre, through walls.").or(5),
            key("affects", affects, "Whom it reaches. `allies` includes the bearer, and `anyone` does not.")
                .or_text("allies"),
        ],
    )
}

fn regen() -> Kind {
    record(
        "regen",
        vec![
            key("health", POINTS, "Health a second.").or(0),
            key("stamina", POINTS, "Stamina a second.").derived("a tenth of `stamina`"),
            key("mana", POINTS, "Mana a second.").derived("a tenth of `mana`"),
        ],
    )
}

fn plate() -> Kind {
    record(
        "plate",
        vec![
            key("regions", list(Kind::Name), "The regions of the silhouette that it covers.").required(),
            key("sides", list(Kind::Word(&["front", "back", "side"])), "Where it protects from.")
                .derived("all"),
            key("protection", POINTS, "What penetration is measured against.").required(),
            key("durability", POINTS, "The wear that breaks it.").or(8),
        ],
    )
}

fn dash() -> Kind {
    switch(
        "dash",
        vec![
            key("distance", SOME_METRES, "How far it goes.").or(4),
            key("speed", number(Unit::Share, 0.01, 100.0), "A multiple of the unit's speed.").or(3),
            key("cooldown", SECONDS, "From one start to the next.").or(3),
            key("invulnerable", SECONDS, "For how long from its start attacks pass through: a dodge roll.")
                .or(0),
        ],
    )
}

fn energy() -> Kind {
    let usual = Energy::default();
    record(
        "energy",
        vec![
            key("start", POINTS, "What it has at first.").or(widen(usual.start)),
            key("max", POINTS, "The most that it holds.").or(widen(usual.max)),
            key("per_hit", POINTS, "Earned by a hit.").or(widen(usual.per_hit)),
            key("per_kill", POINTS, "Earned by a kill.").or(widen(usual.per_kill)),
            key("switch_cost", POINTS, "The price of a change of form.").or(widen(usual.switch_cost)),
        ],
    )
}

fn deck() -> Kind {
    record(
        "deck",
        vec![
            key("cards", named(count(0, MAX_CARDS)), "How many cards of each attack.").required(),
            key("hand", count(1, MAX_CARDS), "How many it holds at once.").or(3),
        ],
    )
}

pub fn silhouette() -> Kind {
    let structure = vec![
        key("bleed", POINTS, "Damage a second.").or(0),
        key("speed", SHARE, "Multiplies speed.").or(1),
        key("spread", number(Unit::Share, 0.0, 10.0), "Multiplies the accuracy angle.").or(1),
        key("vision", SHARE, "Multiplies the vision radius.").or(1),
        key("disarm", Kind::Flag, "The weapon in hand falls.").or_flag(false),
    ];
    let region = vec![
        key(
            "at",
            pair(COORDINATE),
            "Its centre: x from the centre line to the shooter's right, y from the ground.",
        )
        .required(),
        key("size", pair(SOME_METRES), "Its width and height.").required(),
        key("multiplier", FACTOR, "Multiplies damage.").or(1),
        key(
            "structures",
            named(record("structure", structure)),
            "Organs, arteries and bones. A wound strikes one at random, and lasts.",
        ),
    ];
    let own = vec![
        extends(Section::Silhouettes),
        key(
            "height",
            number(Unit::Metres, 0.01, 1000.0),
            "The body height that it is drawn for: it scales with each creature.",
        )
        .derived("it does not scale"),
        key("aim", Kind::Name, "The region that is aimed at by default.").derived("the first"),
    ];
    Record { rest: Some(record("region", region)), ..keys("silhouette", own) }.into()
}
