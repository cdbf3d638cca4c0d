//! Checks of arguments, whose errors name the argument.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use pyo3::PyResult;

use crate::errors::raise;

/// It comes as an `i128`, so that a negative number gets this error and not one about overflow.
pub fn whole<T: TryFrom<i128> + Display + PartialOrd>(
    name: &str,
    given: i128,
    range: RangeInclusive<T>,
) -> PyResult<T> {
    (T::try_from(given).ok().filter(|number| range.contains(number))).ok_or_else(|| {
        raise(format!("`{name}` must be from {} to {}, not {given}", range.start(), range.end()))
    })
}

pub fn seed(given: i128) -> PyResult<u64> {
    whole("seed", given, 0..=u64::MAX)
}

pub fn positive(name: &str, given: f64) -> PyResult<f64> {
    if given > 0.0 && given.is_finite() {
        Ok(given)
    } else {
        Err(raise(format!("`{name}` must be a finite number above 0, not {given}")))
    }
}

pub fn fraction(name: &str, given: f64) -> PyResult<f64> {
    if given > 0.0 && given < 1.0 {
        Ok(given)
    } else {
        Err(raise(format!("`{name}` must be between 0 and 1, such as 0.02 for 2%, not {given}")))
    }
}

/// Text in the form that the command line takes.
pub fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| raise(format!("`{name}` cannot be `{text}`: {error}")))
}

pub fn all_parsed<T: FromStr<Err: Display>>(name: &str, texts: &[String]) -> PyResult<Vec<T>> {
    texts.iter().map(|text| parsed(name, text)).collect()
}
