//! How many standard errors wide a two-sided interval has to be.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// With many more degrees of freedom than this, statrs gives wrong quantiles of t, or never returns.
const MOST_FREEDOM: u64 = 10_000;

/// The point of the standard normal distribution beyond which, on both sides together, `risk` lies.
pub(super) fn normal(risk: f64) -> f64 {
    -Normal::standard().inverse_cdf(risk / 2.0)
}

/// The same for Student's t. With no degrees of freedom nothing is known, and it is infinite.
pub(super) fn student(risk: f64, freedom: u64) -> f64 {
    if freedom > MOST_FREEDOM {
        // By now the first term of Fisher's series is good to six digits.
        let z = normal(risk);
        return z * (1.0 + (z * z + 1.0) / (4.0 * freedom as f64));
    }
    StudentsT::new(0.0, 1.0, freedom as f64).map_or(f64::INFINITY, |t| -t.inverse_cdf(risk / 2.0))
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

    #[test]
    fn t_falls_from_infinity_to_the_normal_quantile_without_a_jump() {
        assert_eq!(student(0.05, 0), f64::INFINITY);
        for risk in [0.05, 1e-4] {
            assert!((student(risk, MOST_FREEDOM) - student(risk, MOST_FREEDOM + 1)).abs() < 1e-6);
            let powers: Vec<_> = (0..12).map(|power| student(risk, 10_u64.pow(power))).collect();
            assert!(powers.is_sorted_by(|a, b| a > b), "{powers:?}");
            assert!((powers[11] - normal(risk)).abs() < 1e-9);
        }
    }
}
