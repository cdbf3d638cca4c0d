//! The small world's file, and what was taken away to get it.

use std::fmt;

use serde_json::{Value, json};
use skirmish_worlds::{Loader, World};

use super::{
    Shrunk,
    failure::{Evidence, Kind, judge_test},
    search::{Safeguard, Search},
    sketch::Size,
};
use crate::{
    batch::{Progress, Seeds, UnitTag, WorldSummary},
    mistake::Mistake,
    questions::{Report, doctor},
    report::{
        Table,
        numbers::{number, plural},
        printable,
    },
    shell::file_argument,
};

impl Size {
    fn counts(self) -> [(&'static str, usize); 5] {
        [
            ("unit", self.units),
            ("wall", self.walls),
            ("weapon", self.weapons),
            ("attack", self.attacks),
            ("option", self.options),
        ]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.counts().map(|(noun, count)| plural(count, noun));
        write!(f, "{}, {} s", counts.join(", "), number(self.seconds.into()))
    }
}

/// The test that fails on just these seeds. A finding gets one if it is a bound on a figure.
fn pinned_test(search: &Search, seeds: Seeds) -> Option<Value> {
    let pinned = |test: &Value| {
        let mut pinned = json!({"name": test["name"], "seed": seeds.first, "runs": seeds.count});
        if !search.failure.is_absolute {
            pinned["max_runs"] = seeds.count.into();
        }
        let check = if test["expect"].is_null() { "events" } else { "expect" };
        pinned[check] = test[check].clone();
        pinned
    };
    match &search.failure.kind {
        Kind::Test(test) => Some(pinned(test)),
        Kind::Finding { name, .. } => {
            let (figure, limit) = doctor::as_bound(name)?;
            let test = pinned(&json!({"name": format!("no {name}"), "expect": {figure: {"max": limit}}}));
            // It may be one creature's trouble alone, which the figure of all of them hides.
            judge_test(&search.best.sketch.load(Some(&test))?, seeds, &Progress::new())?
                .evidence()
                .map(|_| test)
        }
    }
}

/// `evidence` is what the best world shows on `seeds`.
pub(super) fn conclude(
    original: &World,
    search: &Search,
    seeds: Seeds,
    evidence: Evidence,
    out: &str,
) -> Result<Shrunk, Mistake> {
    let body = search.best.sketch.text(pinned_test(search, seeds).as_ref());
    let small = Loader::new().parse(out, &body)?;
    let unit = evidence.unit.and_then(|name| UnitTag::called(small.compiled().defs(), &name));
    let example = WorldSummary::of(&small).sighting(evidence.seed, evidence.tick, unit);
    let check = match search.failure.kind {
        Kind::Test(_) => format!("skirmish test {}", file_argument(out)),
        Kind::Finding { .. } => {
            format!("skirmish doctor {} --seed {} --runs {}", file_argument(out), seeds.first, seeds.count)
        }
    };
    let header = [
        format!("Shrunk from {}.", WorldSummary::of(original).arguments),
        check.clone(),
        example.view.clone(),
    ];
    let file = header.map(|line| format!("# {}\n", printable(&line))).concat() + &body;
    // A finding names files and lines, so it is put into words from the file as it will be.
    let written = Loader::new().parse(out, &file)?;
    let restated =
        search.failure.test().is_none().then(|| search.failure.judge(&written, seeds, &Progress::new()));
    let message = restated.and_then(|showing| showing.evidence()).map_or(evidence.message, |it| it.message);

    let [before, after] = [original, &small].map(Size::of);
    let mut report = Report::new(format!(
        "{}: shrunk to {out}, of {}",
        original.name(),
        plural(file.lines().count(), "line")
    ));
    let mut table = Table::new(["", ">before", ">after"]);
    for ((noun, was), (_, is)) in before.counts().into_iter().zip(after.counts()) {
        table.row([format!("{noun}s"), was.to_string(), is.to_string()]);
    }
    table.row(["seconds".into(), number(before.seconds.into()), number(after.seconds.into())]);
    report.table(table);
    report.say(format!("It still fails: {}.", message.trim_end_matches('.')));
    report.command(&check);
    report.command(&example.view);
    let cure = match &search.safeguard {
        Safeguard::Cure(cure) => Some(&cure.words),
        Safeguard::Needless => None,
        Safeguard::Caution => {
            report.say(
                "Units that did nothing would fail in the same way, and no one cut cures it. So every spawn, weapon and \
                 option was kept, and all the time.",
            );
            None
        }
    };
    cure.iter().for_each(|cure| report.say(format!("In both worlds it goes away {cure}.")));
    report.listing(out, &file);
    report.json = json!({
        "outcome": "shrunk", "file": out, "before": before, "after": after, "message": message, "cure": cure,
        "seed": seeds.first, "runs": seeds.count, "command": check, "example": example,
    });
    Ok(Shrunk { report, file: Some(file) })
}
