//! What an agent-tick costs in this build, against another build of Skirmish.

use std::path::Path;

use serde_json::json;
use skirmish_lab::{
    Table,
    questions::{Mistake, Report},
};

use super::child::Cost;

/// Bundled worlds, and how many battles of each take a second or more.
const WORK: [(&str, u32); 3] = [("ambush", 200), ("firefight", 50), ("armies", 1)];
/// The builds take turns this often, and each keeps its best time, because noise only ever adds.
const ROUNDS: usize = 9;

/// Times both commands on the same worlds: each with its own `fighter`, and both with the brain that `fighter` first was.
pub fn cost_against(skirmish: &Path, other: &Path) -> Result<Report, Mistake> {
    let folder = tempfile::tempdir()?;
    let (mut table, mut rows) = (Table::new(["world", "brain", ">this", ">other", ">ratio"]), Vec::new());
    for (world, runs) in WORK {
        let same_brain = folder.path().join(format!("first_{world}.yaml"));
        std::fs::write(&same_brain, with_first_fighter(world))?;
        for (brain, file) in [("fighter", Path::new(world)), ("first_fighter", &same_brain)] {
            let mut best = [f64::INFINITY; 2];
            for _ in 0..ROUNDS {
                for (program, best) in [skirmish, other].into_iter().zip(&mut best) {
                    *best = best.min(nanoseconds_an_agent_tick(program, file, runs)?);
                }
            }
            let [this, other] = best;
            let ratio = this / other;
            table.row([
                world.into(),
                brain.into(),
                format!("{this:.0}"),
                format!("{other:.0}"),
                format!("{ratio:.2}×"),
            ]);
            rows.push(
                json!({"world": world, "brain": brain, "measured": this, "against": other, "ratio": ratio}),
            );
        }
    }
    let mut report =
        Report::new(format!("Nanoseconds an agent-tick on one core, against {}", other.display()));
    report.table(table);
    report.json = json!({"rows": rows});
    Ok(report)
}

/// A bundled world in which `fighter` is the rival `first_fighter`, which every release can read.
fn with_first_fighter(world: &str) -> String {
    let (_, brain) =
        super::brains::RIVALS_WORLD.split_once("  first_fighter:\n").expect("it is the last rival");
    format!("include: {world}\nbrains:\n  fighter:\n{brain}")
}

fn nanoseconds_an_agent_tick(program: &Path, world: &Path, runs: u32) -> Result<f64, Mistake> {
    let (world, runs) = (world.to_string_lossy(), runs.to_string());
    let cost = Cost::of(program.as_os_str(), ["run", &world, "--json", "--jobs", "1", "--runs", &runs])?;
    Ok(1e9 / cost.rate("agent_ticks")?)
}

#[cfg(test)]
mod tests {
    use skirmish_worlds::World;

    use super::*;

    #[test]
    fn the_same_brain_replaces_fighter_and_does_not_extend_it() {
        let options = |world: World, name: &str| -> Vec<String> {
            let brains = &world.compiled().playbook().brains;
            let brain = brains.iter().find(|brain| brain.name == name).unwrap();
            brain.options.iter().map(|option| option.name.clone()).collect()
        };
        assert_eq!(
            options(World::parse(&with_first_fighter("ambush")).unwrap(), "fighter"),
            options(World::parse(super::super::brains::RIVALS_WORLD).unwrap(), "first_fighter"),
        );
    }
}
