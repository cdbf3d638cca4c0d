//! "Why do my archers never retreat?": what became of one action in every think of many battles.

mod changes;
mod moment;
mod reasons;
mod remedy;
mod report;

use skirmish_ai::Explain;
use skirmish_battle::{Battle, record::Translator};
use skirmish_sim::{
    SpawnId,
    defs::{Defs, Spawn, Who as Units},
};
use skirmish_trace::{Brain, Detail, Name};
use skirmish_worlds::{World, suggest_name};

pub use self::moment::{in_battle, in_recording};
use self::{reasons::Reasons, remedy::Inquiry};
use super::{Mistake, Progress, Report, Sampling};
use crate::{
    batch::{UnitTag, restart, spread},
    figures::distinct,
    names::{fielded, unit_called, unit_names},
};

/// Whose thinks to look at.
#[derive(Clone, Copy)]
pub enum Who<'a> {
    Everyone,
    Creature(&'a str),
    Unit(&'a str),
}

fn unknown<S: AsRef<str>>(what: &str, given: &str, names: impl IntoIterator<Item = S>) -> Mistake {
    let help = suggest_name(given, names).map(|help| format!("\n  help: {help}")).unwrap_or_default();
    format!("there is no {what} `{given}`{help}").into()
}

fn find_unit(defs: &Defs, name: &str) -> Result<Units, Mistake> {
    unit_called(defs, name).ok_or_else(|| unknown("unit", name, unit_names(defs)))
}

/// The options of these brains that a word stands for: the one with that name, or else all with that action.
fn options_called(brains: &[&Brain], word: &str) -> Result<Vec<Name>, Mistake> {
    let options = || brains.iter().flat_map(|brain| &brain.options);
    if options().next().is_none() {
        return Err("there is no choice to explain: a script or an idle brain weighs no options".into());
    }
    let named = options().any(|option| option.name == word);
    let mut found = Vec::new();
    for option in options().filter(|option| if named { option.name } else { option.action } == word) {
        if !found.contains(&option.name) {
            found.push(option.name);
        }
    }
    if found.is_empty() {
        let known = distinct(options().flat_map(|option| [option.name.as_str(), option.action.as_str()]));
        return Err(unknown("option or action", word, known));
    }
    Ok(found)
}

pub fn ask(
    world: &World,
    who: Who,
    action: &str,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Report, Mistake> {
    let translator = Translator::new(world);
    let header = translator.header(0, Detail::default());
    let defs = world.compiled().defs();
    let creature_of = |spawn: &Spawn| defs[spawn.creature].name.as_str();
    let of_spawns = |keep: &dyn Fn(&Spawn) -> bool| Units {
        spawns: fielded(defs).filter(|(_, spawn)| keep(spawn)).map(|(id, _)| id).collect(),
        ..Units::default()
    };
    let (subject, mut watched) = match who {
        Who::Everyone => ("anybody", of_spawns(&|_| true)),
        Who::Unit(name) => (name, find_unit(defs, name)?),
        Who::Creature(name) => (name, of_spawns(&|spawn| creature_of(spawn) == name)),
    };
    if watched.spawns.is_empty() {
        let creatures = distinct(fielded(defs).map(|(_, spawn)| creature_of(spawn)));
        return Err(unknown("creature on the field called", subject, creatures));
    }
    let roles: Vec<_> =
        (0..defs.spawns.len()).map(|id| translator.unit(Name::default(), SpawnId::from_index(id))).collect();
    let brain_of = |spawn: SpawnId| header.brains.get(roles[spawn.index()].brain?);
    let brains: Vec<_> = watched.spawns.iter().filter_map(|&spawn| brain_of(spawn)).collect();
    let options = options_called(&brains, action)?;
    watched.spawns.retain(|&spawn| {
        brain_of(spawn).is_some_and(|brain| options.iter().any(|&option| brain.option(option).is_some()))
    });
    // With no list by id, those of the start go by their spawn too.
    let explain = Explain { latecomers: [vec![watched.clone()], Vec::new()], ..Explain::default() };
    let watch = |(last, reasons): &mut (Option<Battle>, Reasons), seed| {
        let battle = restart(last.take(), world, seed);
        let battle = last.insert(battle);
        battle.explain(explain.clone());
        reasons.begin_battle();
        while battle.outcome().is_none() {
            battle.step();
            for thought in battle.explanations() {
                let unit = UnitTag::of(battle.sim(), thought.unit);
                if let Some(brain) = brain_of(unit.spawn()) {
                    let decision = translator.decision(battle, thought);
                    reasons.add((seed, decision.tick, unit), brain, &decision, &options);
                }
            }
        }
    };
    let seeds = sampling.seeds(world, 100);
    let mut reasons = Reasons::default();
    spread(seeds, progress, Default::default, watch).into_iter().for_each(|(_, part)| reasons.merge(part));
    let title = format!("Why {subject} does or does not {action}: {}", seeds.take(reasons.battles));
    let inquiry = Inquiry {
        world,
        header: &header,
        options: &options,
        roles: &roles,
        watched: &watched,
        seeds: seeds.take(reasons.battles),
    };
    Ok(report::report(title, &inquiry, &reasons))
}
