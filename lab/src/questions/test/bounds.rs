//! An expectation about a figure.

use skirmish_worlds::{Expectation, Problem};

use super::Check;
use crate::{
    batch::{Experiment, Reading},
    figures::{Kind, Label},
    report::numbers::tidy,
    stats::Estimate,
};

#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub figure: String,
    min: Option<f64>,
    max: Option<f64>,
}

/// What an interval says about one bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Against,
    LeansAgainst,
    LeansFor,
    For,
}

/// Whether `value` reaches `bound`, but for rounding.
pub(super) fn reaches(value: f64, bound: f64) -> bool {
    value >= bound - bound.abs() * 1e-6
}

/// The evidence that the truth is at least `bound`.
fn at_least(estimate: Estimate, bound: f64) -> Evidence {
    match [estimate.low, estimate.value, estimate.high].map(|value| reaches(value, bound)) {
        [true, ..] => Evidence::For,
        [_, true, _] => Evidence::LeansFor,
        [.., true] => Evidence::LeansAgainst,
        _ => Evidence::Against,
    }
}

impl Bounds {
    pub fn new(expectation: &Expectation, experiment: &Experiment) -> Result<Self, Box<Problem>> {
        let Expectation { min, max, .. } = *expectation;
        let (name, figures) = (figure_name(expectation), &experiment.figures);
        let Some(figure) = figures.iter().find(|figure| figure.label.name == name) else {
            let is_measure = |word: &&skirmish_worlds::Word| {
                figures.iter().any(|figure| figure.label.measure == word.text)
            };
            let first = expectation.figure.first();
            let culprit = first.filter(is_measure).map_or(first, |_| expectation.figure.last());
            let location = culprit.map_or(&expectation.location, |word| &word.location).clone();
            let problem = Problem::new(location, format!("there is no figure `{name}`"));
            return Err(problem.suggest(experiment.suggest(&name)).into());
        };
        let refuse = |message: String| Problem::new(expectation.location.clone(), message);
        for bound in min.into_iter().chain(max) {
            if bound < 0.0 {
                return Err(
                    refuse(format!("`{name}` is never negative, so {bound} is no bound for it")).into()
                );
            }
            if bound > 1.0 && figure.label.kind.is_fraction() {
                let problem = refuse(format!("`{name}` is from 0 to 1, so {bound} is no bound for it"));
                return Err(problem.suggest(format!("for a percentage, write {bound}%")).into());
            }
        }
        Ok(Self { figure: name, min, max })
    }

    pub fn judge(&self, reading: Reading, risk: f64) -> Check {
        let (label, measured) = (reading.label, reading.estimate(risk));
        // A share of nothing, such as friendly fire when nobody was hurt, counts as none.
        let estimate = measured.unwrap_or(Estimate::around(label.unmeasured, 0.0));
        // No interval can prove "always" or "never". They hold until one battle breaks them.
        let seen = Estimate::around(estimate.value, 0.0);
        let above = self
            .min
            .map(|min| at_least(if label.kind.is_fraction() && min >= 1.0 { seen } else { estimate }, min));
        let below = self.max.map(|max| at_least(if max <= 0.0 { seen } else { estimate }.scaled(-1.0), -max));
        let evidence = above.into_iter().chain(below).min().unwrap_or(Evidence::For);
        let passed = evidence >= Evidence::LeansFor;
        let example = if above == Some(evidence) { reading.lowest() } else { reading.highest() };
        let found = match measured {
            None => "had nothing to measure".into(),
            Some(_) if label.kind == Kind::Peak || estimate.margin() == 0.0 => {
                format!("is {}", label.show(estimate.value))
            }
            Some(_) => format!("is {} ({})", label.show(estimate.value), label.show_interval(estimate)),
        };
        Check {
            expectation: self.figure.clone(),
            min: self.min,
            max: self.max,
            passed,
            close: matches!(evidence, Evidence::LeansFor | Evidence::LeansAgainst),
            estimate: measured,
            fraction: label.kind.is_fraction(),
            is_absolute: match (above == Some(evidence), self.min, self.max) {
                (true, min, _) => label.kind.is_fraction() && min >= Some(1.0),
                (false, _, max) => label.kind == Kind::Peak || max <= Some(0.0),
            },
            message: format!("{} {found}, expected {}", self.figure, self.wording(label)),
            example: example.filter(|_| !passed).map(|example| example.1),
        }
    }

    fn wording(&self, label: &Label) -> String {
        let show = |bound: f64| {
            if label.kind.is_fraction() {
                format!("{}%", tidy(bound * 100.0))
            } else {
                tidy(bound).to_string()
            }
        };
        match (self.min.map(show), self.max.map(show)) {
            (Some(min), Some(max)) if min == max => min,
            (Some(min), Some(max)) => format!("{min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or_default()),
        }
    }
}

pub(super) fn figure_name(expectation: &Expectation) -> String {
    expectation.figure.iter().map(|word| &*word.text).collect::<Vec<_>>().join(".")
}
