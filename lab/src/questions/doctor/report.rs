//! The diagnosis.

use serde_json::json;

use super::{
    Question, SIDE_ADVANTAGE, SUMMON_LIMIT, SYMPTOMS, Symptom,
    checkup::{Case, Checkup},
    faults::{AILMENTS, Charge, Suspect},
    wares::UNUSED,
};
use crate::{
    batch::{Batch, Pair},
    figures::Scope,
    questions::{Report, Reportable, Study},
    report::{
        Plot, Table,
        numbers::{percent, plural},
    },
    stats::RISK,
};

/// How far swapping the sides has to move a win rate. Unlike armies suit unlike ground, so they get more room
/// than a mirror match, which is meant to be even.
const SIDE_LIMIT: f64 = 0.3;
const MIRROR_LIMIT: f64 = 0.1;

/// One creature's trouble is lost in the average of many, so it counts alone from this many times the limit.
const CREATURE_LIMIT: f64 = 5.0;

/// The battles of the world as it stands.
fn own_batch<Q>(study: &Study<Q>) -> &Batch {
    study.pairs.first().map_or_else(|| &study.batches[0], |pair| &pair.a)
}

impl Question {
    pub(super) fn checkups<Q>(&self, study: &Study<Q>) -> Vec<Checkup> {
        let (pair, batch) = (study.pairs.first(), own_batch(study));
        let mut checkups: Vec<_> =
            SYMPTOMS.iter().map(|symptom| symptom.check(&self.suspects, batch)).collect();
        checkups.extend(AILMENTS.iter().map(|ailment| ailment.check(&self.suspects, batch)));
        checkups.extend(UNUSED.map(|finding| finding.check(&self.wares, batch)));
        if self.summons {
            let cases =
                batch.limits_met().into_iter().map(|met| Case::shown(met.message + ".", Some(met.example)));
            checkups.push(Checkup { finding: SUMMON_LIMIT, cases: cases.collect(), ..Checkup::default() });
        }
        checkups.push(Checkup {
            finding: SIDE_ADVANTAGE,
            skipped: self.unswapped.clone(),
            ..pair
                .map(|pair| side_advantage(pair, if self.mirror { MIRROR_LIMIT } else { SIDE_LIMIT }))
                .unwrap_or_default()
        });
        checkups
    }
}

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let (batch, mut checkups) = (own_batch(study), self.checkups(study));
        let mut report = Report::new(format!("{}: {}", batch.world.name, study.seeds_of(batch)));
        let mut table = Table::new(["check", ">measured", ">limit", ""]);
        for checkup in &mut checkups {
            checkup.found = !checkup.cases.is_empty();
            checkup.expected = self.expected.iter().any(|finding| finding == checkup.finding);
            let verdict = match (&checkup.skipped, checkup.found, checkup.expected) {
                (Some(reason), ..) => format!("not checked: {reason}"),
                (_, true, false) => "FOUND".into(),
                (_, true, true) => "found, as the world expects".into(),
                (_, false, true) => "ok, though the world expects it".into(),
                (_, false, false) => "ok".into(),
            };
            let counted = if checkup.skipped.is_some() {
                ["", ""].map(String::from)
            } else {
                [checkup.cases.len(), 0].map(|n| n.to_string())
            };
            let [measured, limit] = checkup
                .limit
                .map_or(counted, |limit| [checkup.estimate.map_or(0.0, |it| it.value), limit].map(percent));
            table.row([checkup.finding.into(), measured, limit, verdict]);
        }
        report.table(table);
        for checkup in checkups.iter().filter(|checkup| checkup.found) {
            report.heading(checkup.finding);
            for case in &checkup.cases {
                report.say(format!("  {}", case.message));
                case.command.iter().for_each(|command| report.command(command));
            }
        }
        let findings: Vec<_> =
            checkups.iter().filter(|it| it.found && !it.expected).map(|it| it.finding).collect();
        report.heading(if findings.is_empty() {
            "Nothing is amiss.".into()
        } else {
            format!("{}: {}", plural(findings.len(), "finding"), findings.join(", "))
        });
        let rows = checkups
            .iter()
            .filter_map(|it| Some((it.finding.to_owned(), it.estimate?.scaled(1.0 / it.limit?))));
        report.plot(
            "Each measure as a share of its limit",
            Plot::Intervals { rows: rows.collect(), fraction: true, mark: Some(1.0) },
        );
        report.heat_maps(batch, "");
        report.passed = findings.is_empty();
        report.json = json!({"runs": batch.sums.runs, "findings": findings, "checks": checkups});
        report
    }
}

impl Symptom {
    fn check(&self, suspects: &[Suspect], batch: &Batch) -> Checkup {
        let overall = batch.find(self.figure);
        let estimate = overall.and_then(|reading| reading.estimate(RISK));
        let creatures =
            batch.readings().filter(|reading| reading.label.measure == self.figure).filter_map(|reading| {
                let Scope::Creature(name) = &reading.label.scope else { return None };
                Some((name, reading.value()?, reading))
            });
        let several = creatures.clone().count() > 1;
        let worst = creatures.max_by(|a, b| a.1.total_cmp(&b.1));
        let of_time = self.figure.ends_with("_share");
        let value = estimate.map_or(0.0, |estimate| estimate.value);
        let found = value > self.limit
            || (of_time && worst.is_some_and(|worst| worst.1 > CREATURE_LIMIT * self.limit));
        let case = found.then(|| {
            let culprit = worst
                .filter(|_| several)
                .map(|(name, value, _)| format!("; worst is {name}, at {}", percent(value)));
            let example = worst.map(|worst| worst.2).or(overall).and_then(|reading| reading.highest());
            let mut case = Case::shown(
                format!("{} {}{}.", percent(value), self.meaning, culprit.unwrap_or_default()),
                example.map(|it| it.1),
            );
            if let Some(worst) =
                self.fault.and_then(|fault| Charge::all(suspects, fault, batch).first().copied())
            {
                worst.name_options(&mut case);
            }
            case
        });
        Checkup {
            finding: self.finding,
            estimate,
            limit: Some(self.limit),
            cases: case.into_iter().collect(),
            ..Checkup::default()
        }
    }
}

fn side_advantage(pair: &Pair, limit: f64) -> Checkup {
    // A loss for one side that is no gain for the other, as when more battles time out, is no advantage.
    let changes = pair.changes().filter_map(|change| Some((change, change.estimate(RISK / 5.0)?)));
    let mut changes: Vec<_> = changes.collect();
    changes.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let (Some(&(change, fall)), Some(&(_, rise))) = (changes.first(), changes.last()) else {
        return Checkup::default();
    };
    let swing = if rise.value < -fall.value { rise } else { fall.scaled(-1.0) };
    let case = (swing.value > limit && swing.low > 0.0).then(|| {
        let [home, away] = [change.a, change.b].map(|side| side.label.show_or_none(side.value()));
        let message = format!(
            "{} is {home} as the world stands, and {away} with the starting places swapped.",
            change.a.label.name
        );
        Case::shown(message, change.b.lowest().map(|(_, loss)| pair.b.world.sighting(loss.seed, 0, None)))
    });
    Checkup {
        estimate: Some(swing),
        limit: Some(limit),
        cases: case.into_iter().collect(),
        ..Checkup::default()
    }
}
