//! Values to try, as the command line gives them.

use std::str::FromStr;

use skirmish_worlds::{Number, World};

use super::Mistake;
use crate::report::numbers::tidy;

/// A number, or a percentage.
pub fn parse_amount(text: &str) -> Result<f64, String> {
    let (digits, divisor) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    match digits.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number / divisor),
        _ => Err(format!("`{text}` is not a number or a percentage")),
    }
}

/// `PATH=LOW..HIGH`, `PATH=LOW..HIGH:POINTS` or `PATH=A,B,C`.
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub(super) path: String,
    pub(super) values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Values {
    Range { low: f64, high: f64, points: Option<usize> },
    List(Vec<String>),
}

const MOST_POINTS: usize = 200;

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let forms = "expected PATH=LOW..HIGH, PATH=LOW..HIGH:POINTS or PATH=A,B,C";
        let (path, values) = text.rsplit_once('=').ok_or(forms)?;
        let values = if let Some((low, rest)) = values.split_once("..") {
            let (high, points) =
                rest.split_once(':').map_or((rest, None), |(high, points)| (high, Some(points)));
            let count = |text: &str| text.parse().ok().filter(|count| (2..=MOST_POINTS).contains(count));
            let points = points
                .map(|text| count(text).ok_or(format!("POINTS is from 2 to {MOST_POINTS}, not `{text}`")));
            let (low, high) = (parse_amount(low)?, parse_amount(high)?);
            if low >= high {
                return Err(format!("the range {low}..{high} is empty; the low end comes first"));
            }
            Values::Range { low, high, points: points.transpose()? }
        } else {
            let list: Vec<String> = values.split(',').map(|value| value.trim().into()).collect();
            if list.len() < 2 || list.iter().any(String::is_empty) {
                return Err(forms.into());
            }
            Values::List(list)
        };
        Ok(Self { path: path.into(), values })
    }
}

/// The number at a path, if it can take every value from `low` to `high`.
pub(super) fn number_within(world: &World, path: &str, low: f64, high: f64) -> Result<Number, Mistake> {
    let number = world.number(path)?;
    if low < number.min || high > number.max {
        let (min, max) = (tidy(number.min), tidy(number.max));
        return Err(format!("{low}..{high} is outside what `{path}` can be, which is {min}..{max}").into());
    }
    if number.whole && (low.fract() != 0.0 || high.fract() != 0.0) {
        return Err(format!("`{path}` is a whole number, so {low}..{high} needs whole ends").into());
    }
    Ok(number)
}

/// Evenly spaced values, ends included. Whole numbers may come to fewer.
pub(super) fn spaced(low: f64, high: f64, points: usize, whole: bool) -> Vec<f64> {
    let inner = (1..points - 1).map(|index| low + (high - low) * index as f64 / (points - 1) as f64);
    let inner = inner.map(|value| if whole { value.round() } else { tidy(value) }.clamp(low, high));
    let mut values: Vec<_> = [low].into_iter().chain(inner).chain([high]).collect();
    values.dedup();
    values
}

impl Vary {
    /// Each value, as YAML.
    pub(super) fn values(&self, world: &World, usual_points: usize) -> Result<Vec<String>, Mistake> {
        match self.values {
            Values::List(ref list) => Ok(list.clone()),
            Values::Range { low, high, points } => {
                let whole = number_within(world, &self.path, low, high)?.whole;
                Ok(spaced(low, high, points.unwrap_or(usual_points), whole)
                    .iter()
                    .map(f64::to_string)
                    .collect())
            }
        }
    }
}
