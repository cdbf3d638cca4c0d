//! How many standard errors wide a two-sided interval has to be.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

/// The point of the standard normal distribution beyond which, on both sides together, `risk` lies.
pub(super) fn normal(risk: f64) -> f64 {
    bisect(40.0, |z| libm::erfc(z / SQRT_2) > risk)
}

/// The same for Student's t. With no degrees of freedom nothing is known, and it is infinite.
pub(super) fn student(risk: f64, freedom: u64) -> f64 {
    let degrees = freedom as f64;
    match freedom {
        0 => f64::INFINITY,
        1..=200 => degrees.sqrt() * libm::tan(bisect(FRAC_PI_2, |angle| 1.0 - inside(angle, freedom) > risk)),
        _ => {
            let z = normal(risk);
            let square = z * z;
            let second = (5.0 * square * square + 16.0 * square + 3.0) / (96.0 * degrees * degrees);
            z * (1.0 + (square + 1.0) / (4.0 * degrees) + second)
        }
    }
}

/// The chance that |t| is under √freedom × tan(angle): a finite series, for whole degrees of freedom.
fn inside(angle: f64, freedom: u64) -> f64 {
    let (sin, cos) = libm::sincos(angle);
    let odd = freedom % 2;
    let (mut term, mut sum) = (if odd == 1 { cos } else { 1.0 }, 0.0);
    for power in (odd..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd == 1 { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
}

/// The point from 0 to `high` at which `too_low` stops being true.
fn bisect(mut high: f64, too_low: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    for _ in 0..56 {
        let middle = (low + high) / 2.0;
        *(if too_low(middle) { &mut low } else { &mut high }) = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        let rounded = |value: f64| (value * 1e3).round() / 1e3;
        assert_eq!([0.05, 0.01].map(|risk| rounded(normal(risk))), [1.96, 2.576]);
        let student = [1, 2, 5, 30, 200, 1000].map(|freedom| rounded(student(0.05, freedom)));
        assert_eq!(student, [12.706, 4.303, 2.571, 2.042, 1.972, 1.962]);
    }
}
