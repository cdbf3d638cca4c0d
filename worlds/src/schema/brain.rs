//! The keys of brains.

use skirmish_ai::{MAX_CANDIDATES, Style};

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
            key(
                "targets",
                named(consideration()),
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

fn input() -> Key {
    key("input", Kind::Input, "What it reads.").derived("its own name")
}

fn option() -> Kind {
    let style = Style::default();
    let gate = vec![
        enabled(),
        input(),
        key("min", READING, "The least input that leaves the option open."),
        key("max", READING, "The most input that leaves the option open."),
    ];
    record(
        "option",
        vec![
            enabled(),
            key("action", Kind::Action, "What the unit does.").derived("its own name"),
            key("weight", number(Unit::Share, 0.0, 1e6), "Multiplies the score.").or(1),
            key("gates", named(record("gate", gate)), "Conditions that close the option."),
            key("considerations", named(consideration()), "Scores from 0 to 1, which are multiplied together."),
            key("choose", Kind::Word(&["best", "strongest", "random"]), "Which usable attack: the highest expected value for its time, the highest listed damage, or any.")
                .or_text("best"),
            key("anticipate", Kind::Flag, "Start the wind-up early, so that the blow lands as the target comes into reach.")
                .or_flag(style.anticipate),
            key("spare_allies", Kind::Flag, "Hold an attack that would hit an ally.").or_flag(style.spare_allies),
        ],
    )
}

fn consideration() -> Kind {
    let curves = Kind::Word(&["linear", "power", "logistic", "step", "bell", "points"]);
    record(
        "consideration",
        vec![
            enabled(),
            input(),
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
