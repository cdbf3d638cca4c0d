//! All the checks of one seed.

use std::{
    cmp::Ordering,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use skirmish_battle::{
    Battle,
    explain::break_down,
    record::{Translator, record_battle},
};
use skirmish_lab::{
    questions::Mistake,
    traces::{TraceOptions, verify},
};
use skirmish_sim::Ticks;
use skirmish_trace::{Decision, EventKind, Header, Life, Reader, Record, Recording, Unit, Writer};
use skirmish_worlds::World;

use super::{Findings, Invariants, RandomWorld, figures};

/// Something done to a battle that its twin does not get.
pub type Meddling = fn(&mut Battle);

type Checked<T> = Result<T, Mistake>;

pub fn run(random: &RandomWorld, seed: u64, meddle: Meddling, findings: &mut Findings) {
    findings.worlds += 1;
    let fault = match catch_unwind(AssertUnwindSafe(|| check(random, seed, meddle, findings))) {
        Ok(Ok(())) => return,
        Ok(Err(fault)) => fault.to_string(),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            format!("panic: {}", message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message"))
        }
    };
    findings.failures.push((seed, fault));
}

fn check(random: &RandomWorld, seed: u64, meddle: Meddling, findings: &mut Findings) -> Checked<()> {
    let world = random.load()?;
    let battle = fight(&world, seed, meddle)?;
    findings.ticks += u64::from(battle.tick());
    record_and_verify(&world, &battle, findings)?;

    figures::judge_tests(&world)?;

    let reversed = figures::fight_and_count(&random.clone().reversed().load()?, seed)?;
    match (lead_of_first(&battle) + lead_of_first(&reversed)).partial_cmp(&0.0) {
        Some(Ordering::Greater) => findings.better_first += 1,
        Some(Ordering::Less) => findings.better_last += 1,
        _ => {}
    }
    Ok(())
}

/// Fights a battle under the invariants, and again from a clone taken on the way.
fn fight(world: &World, seed: u64, meddle: Meddling) -> Checked<Battle> {
    let mut battle = Battle::new(world, seed);
    let mut invariants = Invariants::new(battle.sim());
    let limit = world.compiled().defs().time_limit;
    let (mut clone, cloned_at) = (battle.clone(), (seed % u64::from(limit.max(1))) as Ticks);
    while battle.outcome().is_none() {
        if battle.tick() == cloned_at {
            clone = battle.clone();
            meddle(&mut battle);
        }
        battle.step();
        let (sim, tick) = (battle.sim(), battle.tick());
        invariants.check(sim, sim.bodies(), sim.events()).map_err(|fault| format!("tick {tick}: {fault}"))?;
        if tick > limit {
            return Err("the battle outlasts its time limit".into());
        }
    }
    let (from, mut fork) = (clone.tick(), clone.fork(world)?);
    if (Some(clone.finish()), clone.state_digest()) != (battle.outcome(), battle.state_digest()) {
        return Err(format!("a clone taken at tick {from} ends differently").into());
    }
    if (Some(fork.finish()), fork.hash()) != (battle.outcome(), battle.hash()) {
        return Err(format!("a fork at tick {from}, with nothing edited, ends differently").into());
    }
    Ok(battle)
}

fn record_and_verify(world: &World, finished: &Battle, findings: &mut Findings) -> Checked<()> {
    let (seed, name) = (finished.sim().seed(), Path::new("soak.jsonl"));
    // Frames are most of the cost, so most recordings thin them.
    let frames = Some([1, 7, 20, 20, 50, 50][(seed % 6) as usize]);
    let detail = TraceOptions { frames, ..Default::default() }.detail(world)?;
    // Reusing a finished battle shows that a reset leaves nothing behind.
    let mut battle = finished.clone();
    battle.reset(seed);
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, name)?;
    let mut header = Translator::new(world).header(seed, detail.clone());
    record_battle(&mut battle, detail, |record| -> Checked<()> {
        if let Record::Event(event) = &record {
            findings.seen.insert(event.kind.name());
            if let EventKind::Entered { unit: name, team, creature, brain, standby_brain, .. } = event.kind {
                header.units.push(Unit { name, team, creature, brain, standby_brain });
            }
        } else if let Record::Decision(decision) = &record {
            explain(&header, decision)?;
        }
        Ok(writer.write(&record)?)
    })?;
    writer.flush()?;
    drop(writer);
    if battle.state_digest() != finished.state_digest() {
        return Err("the battle ends differently when it is reset and recorded".into());
    }
    ends_alike(&Recording::read(Reader::new(&bytes[..], name)?)?, finished)?;
    let verified = verify(Reader::new(&bytes[..], name)?)?;
    match verified.mismatch {
        Some(mismatch) => Err(format!("the rerun of its trace differs at {mismatch}").into()),
        None if !verified.complete => Err("its trace has no end".into()),
        None => Ok(()),
    }
}

/// A trace that is read back must have every unit, under its id, as the battle left it.
fn ends_alike(recording: &Recording, battle: &Battle) -> Checked<()> {
    for unit in battle.units() {
        let (name, is_alive) = (battle.unit_name(unit), battle.sim().bodies()[unit.index()].is_active());
        let state = recording.unit_at(unit.index(), battle.tick());
        if !state.is_some_and(|state| *state.name == *name && (state.life == Life::Alive) == is_alive) {
            return Err(format!("its trace, read back, does not end with {name} as the battle does").into());
        }
    }
    Ok(())
}

/// A trace must hold all that `why` and the viewer need to take a decision apart.
fn explain(header: &Header, decision: &Decision) -> Checked<()> {
    let unit = header.units.iter().position(|unit| unit.name == decision.unit);
    match unit.and_then(|unit| header.brain_of(unit)) {
        Some(brain) if break_down(brain, decision).len() == decision.options.len() => Ok(()),
        _ => {
            Err(format!("its trace cannot explain the think of {} at tick {}", decision.unit, decision.tick)
                .into())
        }
    }
}

/// How many more thousandths of a full health bar the first team has left than the last.
fn lead_of_first(battle: &Battle) -> f64 {
    let left = |team: usize| -> f64 {
        let bodies = battle.sim().bodies().iter().filter(|body| body.team.index() == team);
        bodies.map(|body| f64::from(body.health / body.max_health * 1000.0).round()).sum()
    };
    left(0) - left(battle.sim().defs().teams.len() - 1)
}
