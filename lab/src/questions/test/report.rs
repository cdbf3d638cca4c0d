//! Test results for people, and for CI.

use std::{collections::BTreeSet, fmt::Write};

use serde_json::json;

use super::{Check, Verdict};
use crate::{
    figures::distinct,
    questions::Report,
    report::{Escaped, Plot, numbers::plural},
};

fn word(passed: bool, close: bool) -> &'static str {
    match (passed, close) {
        (true, false) => "ok",
        (true, true) => "ok, but close",
        (false, true) => "FAILED, but close",
        (false, false) => "FAILED",
    }
}

impl Check {
    fn line(&self) -> String {
        format!("{}: {}", word(self.passed, self.close), self.message)
    }
}

pub fn report(verdicts: &[Verdict]) -> Report {
    let count = |holds: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| holds(verdict)).count();
    let (passed, failed, close) = (count(|it| it.passed), count(|it| !it.passed), count(|it| it.close));
    let mut report = Report::new(format!(
        "{} in {}",
        plural(verdicts.len(), "test"),
        plural(worlds(verdicts).len(), "world")
    ));
    for verdict in verdicts {
        let Verdict { name, place, checks, .. } = verdict;
        let battles = plural(verdict.runs as usize, "battle");
        report.heading(format!("{name} ({place}, {battles}): {}", word(verdict.passed, verdict.close)));
        for check in checks {
            report.say(format!("  {}", check.line()));
            check.example.iter().for_each(|example| report.command(&example.view));
        }
        for check in checks.iter().filter(|check| check.close || !check.passed) {
            if let Some(estimate) = check.estimate.filter(|estimate| estimate.margin() > 0.0) {
                let gap = |bound: &f64| (bound - estimate.value).abs();
                let mark = check.min.into_iter().chain(check.max).min_by(|a, b| gap(a).total_cmp(&gap(b)));
                let rows = vec![(check.expectation.clone(), estimate)];
                report.plot(
                    "The interval and its bound",
                    Plot::Intervals { rows, fraction: check.fraction, mark },
                );
            }
        }
    }
    let aside = if close > 0 { format!(" ({close} close)") } else { String::new() };
    report.heading(format!("{passed} passed, {failed} failed{aside}"));
    report.passed = failed == 0;
    report.json = json!({"passed": passed, "failed": failed, "close": close, "tests": verdicts});
    report
}

fn worlds(verdicts: &[Verdict]) -> Vec<&str> {
    distinct(verdicts.iter().map(|verdict| &*verdict.world))
}

/// CI services tell cases apart by name, so a repeat becomes `NAME (2)`, or the next such name that is free.
fn case_names(suite: &[&Verdict]) -> Vec<String> {
    let mut taken: BTreeSet<_> = suite.iter().map(|verdict| verdict.name.clone()).collect();
    let mut seen = BTreeSet::new();
    let mut unique = |name: &String| {
        let mut numbered = (2..).map(|number| format!("{name} ({number})"));
        let is_repeat = !seen.insert(name.clone());
        is_repeat.then(|| numbered.find(|name| taken.insert(name.clone()))).flatten().unwrap_or(name.clone())
    };
    suite.iter().map(|verdict| unique(&verdict.name)).collect()
}

/// JUnit XML: a suite for each world, and a case for each test.
pub fn junit(verdicts: &[Verdict]) -> String {
    let counts = |verdicts: &[&Verdict]| {
        let failures = verdicts.iter().filter(|verdict| !verdict.passed).count();
        format!("tests=\"{}\" failures=\"{failures}\" errors=\"0\"", verdicts.len())
    };
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    xml += &format!("<testsuites name=\"skirmish\" {}>\n", counts(&verdicts.iter().collect::<Vec<_>>()));
    for world in worlds(verdicts) {
        let suite: Vec<_> = verdicts.iter().filter(|verdict| verdict.world == world).collect();
        let world = Escaped(world);
        xml += &format!("  <testsuite name=\"{world}\" {}>\n", counts(&suite));
        for (verdict, name) in suite.iter().zip(case_names(&suite)) {
            let details = verdict.checks.iter().fold(String::new(), |mut details, check| {
                let view = check
                    .example
                    .as_ref()
                    .map(|example| format!("\n    {}", example.view))
                    .unwrap_or_default();
                let _ = writeln!(details, "{}{view}", check.line());
                details
            });
            let details = Escaped(&details);
            xml += &format!("    <testcase classname=\"{world}\" name=\"{}\">\n", Escaped(&name));
            xml += &match verdict.checks.iter().find(|check| !check.passed) {
                Some(check) => {
                    format!("      <failure message=\"{}\">{details}</failure>\n", Escaped(&check.message))
                }
                None => format!("      <system-out>{details}</system-out>\n"),
            };
            xml += "    </testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
