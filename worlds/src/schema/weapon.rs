//! The keys of weapons, attacks, effects and statuses.

use super::*;

const STACKS: Kind = count(1, u8::MAX as usize);

pub fn weapon() -> Kind {
    record(
        "weapon",
        vec![
            extends(Section::Weapons),
            key(
                "attacks",
                named(attack()),
                "What it can do. A weapon with none, such as a shield, goes in the off hand.",
            ),
            key("droppable", Kind::Flag, "Whether it falls on death or disarm and can be picked up.")
                .or_flag(false),
            key("charges", count(1, 1_000_000_000), "When the last is spent, the weapon is destroyed.")
                .derived("never runs out"),
            key("draw_time", SECONDS, "The time to bring it to hand. At 0 it is always ready.")
                .derived("0.4 if droppable, else 0"),
            key("parry", parry(), "Lets its holder parry."),
            key("guard", guard(), "Lets its holder guard."),
        ],
    )
}

pub fn parry() -> Kind {
    switch(
        "parry",
        vec![
            key("radius", METRES, "Of the sector that must overlap the attack.").or(3),
            key("angle", WIDTH, "The sector's full width.").or(100).safe(80.0, 130.0),
            key("window", SOME_SECONDS, "How long it stays open.").or(0.15).safe(0.1, 0.2),
            key("perfect", SECONDS, "A parry this early in the window is perfect.").or(0.08),
            key("stagger", SECONDS, "How long the attacker is stunned.").or(0.45).safe(0.3, 0.6),
            key("riposte", SECONDS, "How long the defender has to start its one guaranteed crit.").or(0.5),
            key("recovery", SECONDS, "How long the defender is helpless after catching nothing.")
                .or(0.2)
                .safe(0.15, 0.3),
        ],
    )
}

pub fn guard() -> Kind {
    switch(
        "guard",
        vec![
            key("angle", WIDTH, "The full width of the arc that it blocks.").or(120),
            key(
                "stamina",
                FACTOR,
                "Spent for each point of damage blocked. Without enough, the guard breaks.",
            )
            .or(0.5),
            key("speed", SHARE, "The share of its speed that a guarding unit keeps.").or(0.5),
        ],
    )
}

fn damage_type() -> Key {
    key("type", Kind::Name, "The type of the damage: any name, matched against `resistances`.")
        .or_text("physical")
}

fn attack() -> Kind {
    let cost = vec![
        key("charges", count(0, 1_000_000_000), "Of the weapon, spent when the attack goes off.").or(0),
        key("stamina", POINTS, "Spent when the wind-up starts.").or(0),
        key("mana", POINTS, "Spent when the wind-up starts.").or(0),
        key("health", POINTS, "Spent when the wind-up starts.").or(0),
    ];
    let all = vec![
        key("shape", shape(), "Makes it a sweep of this area."),
        key("shot", shot(), "Makes it a shot."),
        key("placed", placed(), "Sets its `shape` down at what it is aimed at, as a blast."),
        key("windup", SECONDS, "The time before it strikes.").or(0.3),
        key("active", SECONDS, "The time for which it strikes: at least one tick.").or(0),
        key("recovery", SECONDS, "The time after it strikes.").or(0.3),
        key("cooldown", SECONDS, "The least time from one start to the next.").or(0),
        key("cost", record("cost", cost), "What it takes."),
        key(
            "affects",
            Kind::Word(&["anyone", "enemies", "allies", "self"]),
            "Whom it touches. `self` needs no `shape` or `shot`.",
        )
        .or_text("anyone"),
        key("damage", POINTS_OR_DICE, "Of each hit: a number, or dice such as `2d6+3`.").or(0),
        key("hit_chance", SHARE, "The chance that a body which it touches is hit.").or(1),
        damage_type(),
        key("knockback", METRES, "How far it pushes a victim of weight 1.").or(0),
        key("tumble", SECONDS, "The base time for which a hit leaves its victim helpless.").or(0),
        key("penetration", POINTS, "Measured against the protection of plates and cover.")
            .derived("its damage"),
        key("crit", crit(), "When it does more."),
        key("effects", list(effect()), "What follows its damage and knockback, in order, on every hit."),
        key("region", Kind::Name, "The region that a sweep strikes or a shot aims at.")
            .derived("the silhouette's `aim`"),
        key(
            "wound_chance",
            SHARE,
            "The chance that a hit which does damage wounds a structure of its region.",
        )
        .or(0),
        key("mobility", SHARE, "The share of its speed that the attacker keeps while winding up.")
            .derived("1 for a sweep, else 0"),
        key("noise", FACTOR, "The share of a listener's hearing radius within which it is heard.").or(1),
        key("parryable", Kind::Flag, "Whether a parry catches it.")
            .derived("true for a sweep, unless it taunts"),
        key("max_targets", count(1, limits::UNITS), "The most that a sweep hits, nearest first.")
            .derived("no limit"),
        key("rehit", SOME_SECONDS, "How soon one sweep may hit the same target again.").derived("never"),
        key("lunge", METRES, "How far the attacker dashes forward, through bodies, while a sweep is active.")
            .or(0),
    ];
    Record { one_of: &["shape", "shot"], ..keys("attack", all) }.into()
}

fn placed() -> Kind {
    switch(
        "placed",
        vec![
            key("range", SOME_METRES, "How far off it can be set down.").or(15),
            key("delay", SECONDS, "For how long it is marked on the ground before it strikes.").or(0),
            key(
                "lasts",
                SECONDS,
                "For how long it stays. It strikes each body as that comes in, and again every `rehit`.",
            )
            .or(0),
            key("lobbed", Kind::Flag, "It can be set down behind a wall.").or_flag(false),
        ],
    )
}

fn shape() -> Kind {
    let radius = || key("radius", METRES, "From the attacker's centre.").required();
    let rect = vec![
        key("length", METRES, "Forward from the attacker's centre.").required(),
        key("width", METRES, "From side to side.").required(),
    ];
    let sector = vec![radius(), key("angle", WIDTH, "Its full width.").required()];
    let all = vec![
        key("circle", record("circle", vec![radius()]), "All round."),
        key("rect", record("rect", rect), "A thrust, or the corridor of a lunge."),
        key("sector", record("sector", sector), "An arc in front."),
        key("hitbox", hitbox(), "A polygon whose corners carry their own damage and push."),
    ];
    Record { one_of: &["circle", "rect", "sector", "hitbox"], ..keys("shape", all) }.into()
}

fn hitbox() -> Kind {
    let vertex = vec![
        key("at", pair(COORDINATE), "x is forward from the attacker, and y to its left.").required(),
        key("damage", POINTS, "Of a hit by this corner.").derived("the attack's"),
        key("magnitude", METRES, "Its knockback.").derived("the attack's"),
        key("direction", BEARING, "Of the push, from the attacker's facing.").or(0),
        key("radial", SHARE, "0 pushes along `direction`, 1 away from `centre`.").or(0),
    ];
    let vertices =
        key("vertices", list(record("vertex", vertex)), "The corners of a simple polygon, in order.");
    let centre = key("centre", pair(COORDINATE), "Where the blow is taken to come from.").or_pair(0.0, 0.0);
    let frame =
        record("hitbox frame", vec![vertices.clone().required(), centre.clone().derived("the hitbox's")]);
    let frames = key("frames", list(frame), "Polygons that share the active time equally.");
    Record { one_of: &["vertices", "frames"], ..keys("hitbox", vec![vertices, centre, frames]) }.into()
}

fn shot() -> Kind {
    let smoke = vec![
        key("radius", SOME_METRES, "Of the cloud.").or(3),
        key("duration", SOME_SECONDS, "How long it hangs.").or(8),
        key("level", CONCEALMENT, "How thick it is.").or_text("heavy"),
    ];
    record(
        "shot",
        vec![
            key(
                "spread",
                number(Unit::Degrees, 0.0, 179.0),
                "The full angle of the accuracy cone, before any factor.",
            )
            .or(2),
            key("spread_factor", FACTOR, "Under 1 for an aimed shot, over 1 for a snap shot.").or(1),
            key("range", SOME_METRES, "How far it carries.").or(20),
            key("rounds", count(1, limits::ROUNDS), "In one burst.").or(1),
            key("interval", number(Unit::Seconds, 0.0, 60.0), "Between rounds.").or(0.1),
            key("recoil", FACTOR, "How much of the first round's angle each later round adds.").or(0),
            key(
                "pellets",
                count(1, limits::PELLETS),
                "Rays in each round, each of which does the attack's damage.",
            )
            .or(1),
            key("speed", number(Unit::Speed, 0.1, 1e6), "Of a round, which can then be dodged.")
                .derived("arrives at once"),
            key("suppression", SHARE, "Added to each enemy that a round passes near.").or(0),
            key(
                "smoke",
                switch("smoke", smoke),
                "The shot is lobbed: it hits nobody, and a cloud rises where it lands.",
            ),
        ],
    )
}

fn crit() -> Kind {
    record(
        "crit",
        vec![
            key("chance", SHARE, "On any hit.").derived("0.05 for a sweep, else 0").safe(0.0, 0.3),
            key("multiplier", FACTOR, "Of the damage.").or(1.5).safe(1.2, 2.5),
            key("flank_bonus", SHARE, "Added to the chance on the flank.")
                .derived("0.3 for a sweep, else 0")
                .safe(0.2, 0.4),
            key(
                "flank_angle",
                number(Unit::Degrees, 0.0, 180.0),
                "The flank is further than this from the victim's facing.",
            )
            .or(120),
            key("chain", count(1, limits::UNITS), "This many hits in one tick of a sweep all crit.")
                .safe(2.0, 5.0),
            key("inner_radius", METRES, "A victim whose centre is this near always takes a crit.").or(0),
        ],
    )
}

pub fn effect() -> Kind {
    let all = vec![
        key("damage", POINTS_OR_DICE, "More damage: a number, or dice."),
        key("heal", POINTS_OR_DICE, "Health restored: a number, or dice."),
        key("leech", FACTOR, "Heals by this share of the damage that the hit has done so far."),
        key("armour", POINTS, "Points that soak damage for `duration`."),
        key("push", METRES, "Knockback away from the attacker."),
        key("pull", METRES, "Knockback towards the attacker."),
        key("stun", SECONDS, "Time helpless."),
        key("drain", POINTS, "Points of `resource` taken."),
        key("disarm", Kind::Flag, "The weapon in hand falls."),
        key("status", Kind::Ref(Section::Statuses), "A status given."),
        key("cleanse", Kind::Ref(Section::Statuses), "A status ended."),
        key("taunt", SOME_SECONDS, "For how long the recipient must go for the attacker."),
        key(
            "summon",
            Kind::Ref(Section::Creatures),
            "A creature that joins the attacker's team, beside the recipient.",
        ),
        key("on", Kind::Word(&["opponent", "self"]), "Who receives it.").or_text("opponent"),
        key(
            "below_health",
            SHARE,
            "It happens only if its recipient is by now below this share of its health.",
        ),
        key("type", Kind::Name, "Of `damage`.").derived("the attack's"),
        key("duration", SOME_SECONDS, "Of `armour`.").or(5),
        key("resource", Kind::Word(&["stamina", "mana", "energy"]), "Of `drain`.").or_text("stamina"),
        key("stacks", STACKS, "Of `status`.").or(1),
        key("count", count(1, limits::SUMMONED_AT_ONCE), "Of `summon`.").or(1),
    ];
    let one_of = &[
        "damage", "heal", "leech", "armour", "push", "pull", "stun", "drain", "disarm", "status", "cleanse",
        "taunt", "summon",
    ];
    Record { one_of, ..keys("effect", all) }.into()
}

pub fn status() -> Kind {
    let stacking = Kind::Word(&["refresh", "stack", "extend"]);
    record(
        "status",
        vec![
            extends(Section::Statuses),
            key("duration", SOME_SECONDS, "How long it lasts.").or(3),
            key(
                "stacking",
                stacking,
                "Given again, it starts its time afresh, also gains stacks, or adds to its time.",
            )
            .or_text("refresh"),
            key(
                "max_stacks",
                STACKS,
                "The most stacks, or durations. Each figure counts once for each stack.",
            )
            .or(5),
            key("damage", POINTS, "Damage a second.").or(0),
            damage_type(),
            key("interval", SOME_SECONDS, "From one dose of damage or healing to the next.").or(0.5),
            key("speed", FACTOR, "Multiplies speed.").or(1),
            key("damage_taken", FACTOR, "Multiplies the damage of hits taken.").or(1),
            key("damage_dealt", FACTOR, "Multiplies the damage of hits dealt.").or(1),
            key("heal", POINTS, "Health a second.").or(0),
            key("invulnerable", Kind::Flag, "Attacks pass through a unit that has it.").or_flag(false),
            key("color", Kind::Color, "Its colour in the viewer."),
        ],
    )
}
