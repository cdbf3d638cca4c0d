//! What many battles say of a rate. The lab and the viewer both report it.

/// The ends of Wilson's score interval, `z` standard errors wide on each side. Unlike the normal interval, it stays
/// honest near 0% and 100%.
pub fn wilson(successes: f64, trials: f64, z: f64) -> [f64; 2] {
    let (rate, pull) = (successes / trials, z * z / trials);
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let margin = z * (rate * (1.0 - rate) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
    [
        if successes == 0.0 { 0.0 } else { centre - margin },
        if successes == trials { 1.0 } else { centre + margin },
    ]
}
