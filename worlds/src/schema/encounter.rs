//! The keys of conditions and duties.

use super::*;

fn who() -> Key {
    key("who", Kind::Name, "A unit, a spawn's `name`, a creature or a team.").required()
}

/// A map of which every key must hold, or a list of such maps of which any will do.
pub fn condition() -> Kind {
    let census = |noun, kind: Kind, [min, max]: [&'static str; 2]| {
        record(noun, vec![who(), key("min", kind.clone(), min), key("max", kind, max)])
    };
    let alive = census("head count", count(0, limits::UNITS), ["At least so many.", "At most so many."]);
    let health = census("health count", SHARE, ["At least this share.", "At most this share."]);
    let stay = vec![
        who(),
        key("area", Kind::Name, "One of the arena's `areas`.").required(),
        key("for", CLOCK, "For how long, without stepping out.").or(0),
    ];
    let clause = record(
        "condition",
        vec![
            key("time", CLOCK, "It holds from then on."),
            key(
                "dead",
                Kind::Name,
                "A unit, spawn, creature or team: some have entered, all are dead or escaped, and time alone will bring no more.",
            ),
            key("alive", alive, "By how many are on the field."),
            key("health", health, "By their share of the health of all of them that have entered."),
            key("inside", record("stay inside", stay), "One of them has its centre in an area."),
            key("signal", Kind::Name, "Anybody has raised this signal."),
            key("delay", CLOCK, "It holds for good from this long after the rest first did."),
        ],
    );
    Kind::Either(vec![clause.clone(), list(clause)])
}

pub fn repeat() -> Kind {
    record(
        "repeat",
        vec![
            key("every", SOME_SECONDS, "From one wave to the next.").required(),
            key("times", count(1, limits::UNITS), "How many waves in all.").derived("until the time limit"),
        ],
    )
}

pub fn duty() -> Kind {
    let all = vec![
        key("guard", spot(), "A place, an area or an ally to stay by."),
        key("patrol", Kind::Name, "One of the arena's `routes`, to walk round from its nearest stop."),
        key("escort", Kind::Name, "An ally to walk with and guard."),
        key("reach", spot(), "A place or an area to get to."),
        key(
            "destroy",
            Kind::Name,
            "An enemy to go for before all others. It is told where that is, whenever it has lost it.",
        ),
        key(
            "leash",
            METRES,
            "It goes after no enemy that is further than this from what it guards, or else from itself.",
        )
        .derived("10 to guard or escort, 6 to reach or destroy, and no limit to patrol"),
        key(
            "via",
            Kind::Name,
            "One of the arena's `routes`, to follow once on the way to what it is to `reach`.",
        ),
        key("pause", SECONDS, "For how long it stands at each stop of its `patrol`.").or(0),
    ];
    Record { one_of: &["guard", "patrol", "escort", "reach", "destroy"], ..keys("duty", all) }.into()
}
