//! The keys of brains.

use skirmish_ai::{MAX_CANDIDATES, MOST_PLACES, Style};

use super::*;

const READING: Kind = number(Unit::Input, -1e9, 1e9);

pub fn name_or_brain() -> Kind {
    Kind::Either(vec![Kind::Ref(Section::Brains), brain()])
}

pub fn brain() -> Kind {
    record(
        "brain",
        vec![
            extends(Section::Brains),
            key("commitment", FACTOR, "The option and target already chosen score this share more.").or(0.15),
            key(
                "compensation",
                Kind::Flag,
                "Whether scores are raised to make up for the number of considerations.",
            )
            .or_flag(true),
            key(
                "randomness",
                SHARE,
                "Options within this share of the best score are picked among at random.",
            )
            .or(0),
            key(
                "candidates",
                count(1, MAX_CANDIDATES),
                "How many enemies, by priority, each option is scored against.",
            )
            .or(2),
            key("caution", FACTOR, "How many seconds longer it would walk to save a tenth of its health. Above 0, it prefers ways that known enemies can't see or hit.").or(0),
            key("reports", Kind::Flag, "Whether it tells allies of the enemies that it sees and, with none in sight, heeds theirs.").or_flag(false),
            key("doze", SECONDS, "The longest that it goes without thinking while nothing happens. Being hurt, attacked or signalled to wakes it, and so does an enemy who comes, goes or draws near.").or(0),
            key("proficiency", SHARE, "Below 1 it has a human player's faults, the more the lower: late and uneven reactions, missed warnings, lapses and poor aim.").or(1),
            key("states", named(state()), "Its phases. It starts in the first."),
            key("places", named(query()), "Place queries, which say where to stand or aim."),
            key(
                "targets",
                named(consideration(Kind::Input)),
                "Their product is an enemy's priority. With none, the nearest comes first.",
            ),
            key(
                "options",
                named(option()),
                "What the unit can choose. Of two equal scores, the earlier wins.",
            ),
        ],
    )
}

fn enabled() -> Key {
    key("enabled", Kind::Flag, "`false` leaves it out.").or_flag(true)
}

fn input(kind: Kind) -> Key {
    key("input", kind, "What it reads.").derived("its own name")
}

fn of() -> Key {
    key(
        "of",
        Kind::Name,
        "The status, attack, signal, option, point, area or unit that the input is of, if it takes one.",
    )
}

fn bounds() -> Vec<Key> {
    vec![
        key("min", READING, "The least input that leaves it open."),
        key("max", READING, "The most input that leaves it open."),
    ]
}

fn gate_keys(inputs: Kind) -> Vec<Key> {
    [vec![enabled(), input(inputs), of()], bounds()].concat()
}

fn state() -> Kind {
    let gates = named(record("state gate", gate_keys(Kind::Input)));
    record(
        "state",
        vec![
            enabled(),
            key(
                "to",
                named(Kind::Either(vec![gates.clone(), list(gates)])),
                "By next state, the gates that must all be open, or a list of such maps of which any will do. The first that holds is taken, one step a think.",
            ),
            key(
                "signal",
                Kind::Name,
                "A signal that it raises on entering, about the place where it stands.",
            ),
            key("effects", list(super::weapon::effect()), "Effects on itself on entering."),
        ],
    )
}

fn query() -> Kind {
    record(
        "place query",
        vec![
            enabled(),
            key("from", list(generator()), "Where the candidates come from.").required(),
            key(
                "commitment",
                FACTOR,
                "The place that it is going to, or has come to, scores this share more.",
            )
            .or(0.1),
            key(
                "gates",
                named(record("place gate", gate_keys(Kind::PlaceInput))),
                "Conditions that rule a place out.",
            ),
            key(
                "considerations",
                named(consideration(Kind::PlaceInput)),
                "Scores from 0 to 1. The place with the highest product wins.",
            ),
        ],
    )
}

fn generator() -> Kind {
    let around = || {
        [
            key("around", Kind::Name, "`self`, `target`, `signal` (the place that the last one heard was about), `suspicion` (where it last saw, glimpsed or heard something, or was signalled to), or a point, area or unit.").or_text("self"),
            key("of", Kind::Name, "With `around: signal`, the only signal to go by."),
        ]
    };
    let ring = [
        key("radius", METRES, "Its radius, to which the next two are added.").or(0),
        key("reach", FACTOR, "So many times the distance from which its melee attacks touch the target.").or(0),
        key("range", FACTOR, "So many times the range of its shots.").or(0),
        key("count", count(1, MOST_PLACES), "How many places. The first is the one nearest the unit, or round itself, the one away from the enemy.").or(12),
    ];
    let grid = [
        key("radius", SOME_METRES, "How far it spreads.").required(),
        key("step", SOME_METRES, "The distance between places.").or(2),
    ];
    let all = vec![
        key("ring", record("ring", [&around()[..], &ring].concat()), "Places on a circle."),
        key("grid", record("grid", [&around()[..], &grid].concat()), "Places all over a disc."),
        key(
            "cover",
            SOME_METRES,
            "Places within this distance that are right behind an obstacle, as the target or the nearest enemy sees it.",
        ),
        key("points", list(spot()), "These places."),
        key("area", Kind::Name, "Places all over one of the arena's `areas`."),
        key(
            "unseen",
            count(1, MOST_PLACES),
            "So many of the places that its side has not looked at for longest. They are tried only if no other place of the query scores 0.1.",
        ),
    ];
    let one_of = &["ring", "grid", "cover", "points", "area", "unseen"];
    let words = Kind::Word(&["here", "enemies", "allies", "chokes", "starts", "onward"]);
    Kind::Either(vec![words, Record { one_of, ..keys("generator", all) }.into()])
}

fn option() -> Kind {
    let style = Style::default();
    let stay = key(
        "stay",
        record("stay", bounds()),
        "Looser bounds, which apply while its option is the present choice.",
    );
    let gate = [gate_keys(Kind::Input), vec![stay]].concat();
    record(
        "option",
        vec![
            enabled(),
            key("action", Kind::Action, "What the unit does.").derived("its own name"),
            key("weight", number(Unit::Share, 0.0, 1e6), "Multiplies the score.").or(1),
            key("gates", named(record("gate", gate)), "Conditions that close the option."),
            key("considerations", named(consideration(Kind::Input)), "Scores from 0 to 1, which are multiplied together."),
            key("attack", Kind::Name, "The only attack that it may use: `attack` or `weapon.attack`. It then makes that once, and ends."),
            key("place", Kind::Name, "The query that says where. With no place that passes, it is closed.").derived("its action's"),
            key("states", list(Kind::Name), "It is open only in these.").derived("all"),
            key("cooldown", CLOCK, "For how long it is closed once it has ended.").or(0),
            key("once", Kind::Flag, "It is closed for good once it has ended.").or_flag(false),
            key("then", Kind::Name, "The option that is next when it has run its course, whatever the scores, if that one's gates allow and it can be done."),
            key("min_time", CLOCK, "It is kept at least this long while its gates allow, unless an `urgent` option outscores it.").or(0),
            key("max_time", SOME_SECONDS, "It ends after this long."),
            key("urgent", Kind::Flag, "It may break in on an option that is being kept.").or_flag(false),
            key("slots", count(1, limits::UNITS), "At most this many of a side hold it on one target at once. Those who have waited longest are next."),
            key("signal", Kind::Name, "A signal that it raises when it starts, about its place, or else its target's or its own."),
            key("caution", FACTOR, "As a brain's, for this option's walks.").derived("the brain's"),
 key("doze", SECONDS, "As a brain's, while this option is its choice.").derived("the brain's"),
            key("posture", Kind::Word(&["standing", "crouching", "prone"]), "How low it keeps itself.").derived("as its action sees fit"),
            key("face", Kind::Word(&["auto", "target", "travel"]), "Which way it looks as it walks.").or_text("auto"),
            key("choose", Kind::Word(&["best", "strongest", "random"]), "Which usable attack: the highest expected value for its time, the highest listed damage, or any.")
                .or_text("best"),
            key("anticipate", Kind::Flag, "Start the wind-up early, so that the blow lands as the target comes into reach.")
                .or_flag(style.anticipate),
            key("weave", Kind::Flag, "Step during a wind-up to where the blow misses allies and catches the most enemies, and so start it even with an ally in the way.")
                .or_flag(style.weave),
            key("spare_allies", Kind::Flag, "Hold an attack that would hit an ally.").or_flag(style.spare_allies),
        ],
    )
}

fn consideration(inputs: Kind) -> Kind {
    let curves = Kind::Word(&["linear", "power", "logistic", "step", "bell", "points"]);
    record(
        if matches!(inputs, Kind::Input) { "consideration" } else { "place consideration" },
        vec![
            enabled(),
            input(inputs),
            of(),
            key("curve", curves, "The shape of the response.")
                .derived("`points` if they are given, else `linear`"),
            key(
                "range",
                pair(READING),
                "The inputs at which the curve starts and ends, low to high. It is flat beyond.",
            )
            .derived("`[0, 1]`, or the span of the points"),
            key(
                "output",
                pair(SHARE),
                "The scores at the bottom and top of the shape. `[1, 0]` turns it over.",
            )
            .or_pair(0.0, 1.0),
            key("exponent", number(Unit::Points, 0.001, 100.0), "Of a `power` curve.").or(2),
            key("midpoint", READING, "Of a `logistic`, `step` or `bell` curve, in the input's units.")
                .derived("the middle of the range"),
            key(
                "steepness",
                number(Unit::Points, -1000.0, 1000.0),
                "Of a `logistic` curve, over the whole range.",
            )
            .or(10),
            key("width", number(Unit::Input, 1e-6, 1e9), "One standard deviation of a `bell` curve.")
                .derived("a sixth of the range"),
            key(
                "points",
                list(pair(READING)),
                "`[input, score]` pairs by rising input, joined by straight lines.",
            ),
        ],
    )
}
