//! Checking the lab's count of a battle against a plain one.

use std::collections::BTreeMap;

use skirmish_battle::Battle;
use skirmish_lab::questions::{Mistake, Progress, Sampling, run, test::Test, validate};
use skirmish_worlds::World;

use super::balance::Balance;

/// Fights a battle as `skirmish run` does. Each option's share must be that of the thinks that chose it,
/// each status's uptime that of the ticks under it, and harm and healing what became of everybody's health.
pub fn fight_and_count(world: &World, seed: u64) -> Result<Battle, Mistake> {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let mut battle = Battle::new(world, seed);
    let (mut thinks, mut chosen) = (0_u32, BTreeMap::<&str, u32>::new());
    let mut afflicted = vec![0_u64; defs.statuses.len()];
    let mut balance = Balance::new(battle.sim());
    let mut play = |_, observe: &mut dyn FnMut(&Battle)| {
        while battle.outcome().is_none() {
            battle.step();
            observe(&battle);
            balance.follow(battle.sim());
            for unit in battle.sim().active() {
                let statuses = &battle.sim().units()[unit.index()].kit.statuses;
                statuses.iter().for_each(|affliction| afflicted[affliction.status.index()] += 1);
            }
            for decision in battle.turns() {
                let brain = playbook.brain_of(defs, battle.sim().units()[decision.unit.index()].spawn);
                let options = &playbook.brains[usize::from(brain.0)].options;
                thinks += 1;
                if let Some(choice) = decision.choice {
                    *chosen.entry(&options[usize::from(choice.option)].name).or_default() += 1;
                }
            }
        }
        Ok(battle.clone())
    };
    let sampling = Sampling { seed, runs: Some(1), shard: None, maps: true };
    let options =
        run::Options { sampling, precision: None, figures: &[], rows: None, player: Some(&mut play) };
    let report = run::ask(world, options, &Progress::new())?.report();
    if report.text().contains("NaN") || report.html().contains("NaN") {
        return Err("its report shows a number that is not one".into());
    }
    let json = report.into_json();
    balance.check(&json["figures"])?;
    for (option, count) in chosen {
        let (counted, expected) = (
            &json["figures"][format!("action_share.{option}")]["value"],
            f64::from(count) / f64::from(thinks),
        );
        if counted.as_f64() != Some(expected) {
            return Err(format!("the lab gives `{option}` a share of {counted}, and not {expected}").into());
        }
    }
    let fates = ["survivors", "deaths", "escapes"].map(|name| json["figures"][name]["value"].as_f64());
    if fates.into_iter().sum::<Option<f64>>() != Some(battle.units().len() as f64) {
        return Err("the lab's survivors, deaths and escapes are not all of its units".into());
    }
    for (status, ticks) in defs.statuses.iter().zip(afflicted) {
        let counted = &json["figures"][format!("uptime.{}", status.name)]["value"];
        // A unit's time runs from the end of the tick on which it enters to that of the tick on which it leaves.
        let expected = ticks as f64 / battle.sim().agent_ticks() as f64;
        if counted.as_f64() != Some(expected) {
            return Err(format!(
                "the lab gives `{}` an uptime of {counted}, and not {expected}",
                status.name
            )
            .into());
        }
    }
    Ok(battle)
}

/// The world's own tests must come to a verdict, whichever it is.
pub fn judge_tests(world: &World) -> Result<(), Mistake> {
    skirmish_worlds::Error::unless_empty(validate(world))?;
    for test in Test::all(world)? {
        test.run(&Progress::new()).ok_or("a test comes to no verdict")?;
    }
    Ok(())
}
