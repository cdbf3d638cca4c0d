//! Intervals against a truth that is known in closed form. Hundreds of batches are needed, so they run in process.

use skirmish_lab::questions::{Progress, Sampling, run};
use skirmish_worlds::World;

use super::{COIN, COIN_WIN_RATE, number};

const TRIALS: u64 = 400;

/// The share of batches, each on seeds of its own, whose interval holds the truth.
fn coverage(figure: &str, truth: f64, runs: Option<u64>, precision: Option<f64>) -> f64 {
    let (world, figures) = (World::parse(COIN).unwrap(), [figure.to_owned()]);
    let covers = |trial: &u64| {
        let sampling = Sampling { seed: trial * 1_000_000, runs, shard: None, maps: false };
        let options = run::Options { sampling, precision, figures: &figures, rows: None, player: None };
        let json = run::ask(&world, options, &Progress::new()).unwrap().report().into_json();
        let (low, high) = (number(&json["figures"][figure]["low"]), number(&json["figures"][figure]["high"]));
        assert!(precision.is_none_or(|precision| high - low <= 2.0 * precision));
        (low..=high).contains(&truth)
    };
    (0..TRIALS).filter(covers).count() as f64 / TRIALS as f64
}

/// Within three standard errors of 95%.
#[track_caller]
fn assert_about_95_percent(coverage: f64) {
    assert!((0.917..=0.983).contains(&coverage), "{coverage}");
}

#[test]
fn intervals_of_a_win_rate_cover_the_truth_95_times_in_100() {
    assert_about_95_percent(coverage("win_rate.pupil", COIN_WIN_RATE, Some(100), None));
}

#[test]
fn stopping_at_a_precision_does_not_spoil_that() {
    assert_about_95_percent(coverage("win_rate.pupil", COIN_WIN_RATE, None, Some(0.06)));
}

#[test]
fn nor_does_measuring_a_mean() {
    assert_about_95_percent(coverage("damage.pupil", 20.0 + 5.0 * COIN_WIN_RATE, Some(100), None));
}
