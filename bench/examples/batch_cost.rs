//! What counting costs: a batch's time over that of the same battles with nothing counted.
//!
//! `cargo run --release -p skirmish-bench --example batch_cost`

use std::time::Instant;

use skirmish_battle::Battle;
use skirmish_lab::questions::{Mistake, Progress, Sampling, run};
use skirmish_worlds::World;

/// The two are timed by turns, and the best of each kept, so that a busy machine slows both alike.
const ROUNDS: usize = 15;

fn main() -> Result<(), Mistake> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    for (name, runs) in [("marines", 1000), ("ambush", 40)] {
        let world = World::load(name)?;
        let (mut bare, mut counted) = (f64::MAX, [f64::MAX; 2]);
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let mut battle = Battle::new(&world, 1);
            for seed in 1..=runs {
                battle.reset(seed);
                battle.finish();
            }
            bare = bare.min(start.elapsed().as_secs_f64());

            for (counted, figures) in counted.iter_mut().zip([&[][..], &["win_rate".to_owned()]]) {
                let start = Instant::now();
                let sampling = Sampling { seed: 1, runs: Some(runs), shard: None, maps: false };
                run::ask(
                    &world,
                    run::Options { sampling, precision: None, figures, rows: None, player: None },
                    &Progress::new(),
                )?;
                *counted = counted.min(start.elapsed().as_secs_f64());
            }
        }
        let (each, [all, outcomes]) = (bare / runs as f64 * 1e6, counted.map(|counted| counted / bare));
        println!(
            "{name}: {each:.0} µs a battle bare, {all:.2} times that with every figure, {outcomes:.2} with win rates"
        );
    }
    Ok(())
}
