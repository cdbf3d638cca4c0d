//! Numbers as people read them.

use crate::{figures::Label, stats::Estimate};

/// Stands for a figure that has no value.
pub(crate) const NONE: &str = "-";

/// About three significant digits.
pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "?".into(),
        size if size >= 100.0 || (value - value.round()).abs() < 1e-9 => {
            format!("{:.0}", value.round() + 0.0)
        }
        10.0.. => format!("{value:.1}"),
        0.1.. => format!("{value:.2}"),
        _ => format!("{value:.3}"),
    }
}

pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        size if !size.is_finite() => "?".into(),
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        // Rounding must not turn "hardly ever" into "never", nor "nearly always" into "always".
        0.0..0.005 => "<0.01%".into(),
        99.995..100.0 => ">99.99%".into(),
        size if size.abs() < 0.1 || (99.9..100.0).contains(&size) => format!("{size:.2}%"),
        size => format!("{size:.1}%"),
    }
}

/// A setting, without the noise of binary fractions: six significant digits.
pub(crate) fn tidy(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`
pub(crate) fn listed(words: &[impl std::borrow::Borrow<str>]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} and {}", most.join(", "), last.borrow()),
        _ => words.concat(),
    }
}

impl Label {
    pub fn show(&self, value: f64) -> String {
        if self.kind.is_fraction() { percent(value) } else { number(value) }
    }

    pub fn show_or_none(&self, value: Option<f64>) -> String {
        value.map_or(NONE.into(), |value| self.show(value))
    }

    pub fn show_change(&self, change: f64) -> String {
        format!("{}{}", if change > 0.0 { "+" } else { "" }, self.show(change))
    }

    pub fn show_interval(&self, estimate: Estimate) -> String {
        format!("{} to {}", self.show(estimate.low), self.show(estimate.high))
    }

    pub fn show_change_interval(&self, change: Estimate) -> String {
        format!("{} to {}", self.show_change(change.low), self.show_change(change.high))
    }

    /// `12.5 ±0.31`, or the value alone if it has no margin or none is known.
    pub fn show_margin(&self, estimate: Option<Estimate>) -> String {
        match estimate {
            Some(estimate) if estimate.margin() > 0.0 && estimate.margin().is_finite() => {
                format!(
                    "{} ±{}",
                    self.show(estimate.value),
                    self.show(estimate.margin()).trim_end_matches('%')
                )
            }
            _ => self.show_or_none(estimate.map(|estimate| estimate.value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_never_or_always() {
        let shown = [0.0, 1e-7, 0.0004, 0.5, 0.9996, 0.999_999_9, 1.0, -0.25].map(percent);
        assert_eq!(shown, ["0%", "<0.01%", "0.04%", "50.0%", "99.96%", ">99.99%", "100%", "-25.0%"]);
        assert_eq!(
            [-0.0, 3.0, 0.0123, 1.234, 31.44, 1234.5].map(number),
            ["0", "3", "0.012", "1.23", "31.4", "1235"]
        );
    }
}
