//! The top level of a world, and its tests.

use super::*;

pub fn world() -> Kind {
    let menace = key(
        "menace",
        FACTOR,
        "How much more dangerous than its health it looks to those who think of running.",
    );
    let findings = key("expect", list(Kind::Name), "The findings that `skirmish doctor` should make here.");
    record(
        "world",
        vec![
            key("format", count(1, 1_000_000), "The version of this format. A newer one is refused.")
                .or(FORMAT),
            key("name", Kind::Text, "The battle's title.").derived("the file's name"),
            key("description", Kind::Text, "What the battle shows."),
            key(
                "include",
                list(Kind::Text),
                "Other files, or bundled worlds, to build on. Later ones win, and this file over all.",
            ),
            key(
                "tables",
                list(Kind::Either(vec![Kind::Text, table()])),
                "CSV files with a creature, a weapon or an attack on each row. Later ones win, and this file over all.",
            ),
            key(
                "anchors",
                Kind::Any,
                "A place to define YAML anchors. It is ignored, as is any key that starts with `x-`.",
            ),
            key(
                "time_limit",
                number(Unit::Seconds, 0.001, 86_400.0),
                "When the battle is called a time-out.",
            )
            .or(120),
            key("rules", rules::rules(), "The constants of combat."),
            key("arena", arena::arena(), "The ground."),
            key(
                "kinds",
                named(record("kind", vec![menace.or(1)])),
                "Facts about kinds of creature. Listing a kind is optional.",
            ),
            key("statuses", named(weapon::status()), "Lasting conditions that effects can give."),
            key("silhouettes", named(creature::silhouette()), "What bodies look like to a shot."),
            key("weapons", named(weapon::weapon()), "Weapons, natural ones too."),
            key("brains", named(brain::brain()), "Utility brains."),
            key("creatures", named(creature::creature()), "What units are made from."),
            key("teams", named(team::team()), "Who fights."),
            key("tests", list(test()), "What `skirmish test` checks."),
            key("doctor", record("doctor", vec![findings]), "What is known to be wrong with this world."),
        ],
    )
}

fn table() -> Kind {
    record(
        "stat table",
        vec![
            key("file", Kind::Text, "The CSV file, relative to this one.").required(),
            key("of", Kind::Word(&["creatures", "weapons", "attacks"]), "What each row is. An attack's row names its `weapon`.").or_text("creatures"),
            key("columns", named(Kind::Text), "By the sheet's heading: a key, dotted if nested; `name`; `weapon`; or `null` to leave it out.").derived("each heading is a key"),
            key("encoding", Kind::Text, "That of a file that is not Unicode, such as `windows-1251` or `shift_jis`."),
        ],
    )
}

fn test() -> Kind {
    let runs = || count(1, 1_000_000_000);
    let event = Record {
        one_of: &["always", "never"],
        ..keys(
            "event rule",
            vec![
                key(
                    "always",
                    named(Kind::Any),
                    "An event, by its `type` and any of its fields, that every battle must have.",
                ),
                key("never", named(Kind::Any), "An event that no battle may have."),
                key("within", CLOCK, "Only this much of the start of each battle counts."),
            ],
        )
    };
    record(
        "test",
        vec![
            key("name", Kind::Text, "What the test claims.").derived("`test N`"),
            key("runs", runs(), "How many battles to run."),
            key("max_runs", runs(), "How many it may go on to while the result is in doubt."),
            key("seed", number(Unit::Count, 0.0, 9e15), "The first battle's seed."),
            key("set", named(Kind::Any), "Overrides for this test, by path, as with `--set`."),
            key("expect", named(Kind::Any), "Figures by name, nested, each ending in `{min, max}`."),
            key("events", list(event.into()), "What must or must not happen."),
        ],
    )
}
