//! "Why do my archers never retreat?": what became of one action in every think of many battles.

mod changes;
mod moment;
mod reasons;
mod remedy;
mod report;

use skirmish_ai::Explain;
use skirmish_battle::{Battle, record::Translator};
use skirmish_trace::{Brain, Detail, Header, Name};
use skirmish_worlds::{World, suggest_name};

pub use self::moment::{in_battle, in_recording};
use self::{reasons::Reasons, remedy::Inquiry};
use super::{Mistake, Progress, Report, Sampling};
use crate::{
    batch::{restart, spread},
    figures::distinct,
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

fn find_unit(header: &Header, name: &str) -> Result<usize, Mistake> {
    let names = || header.units.iter().map(|unit| unit.name.as_str());
    names().position(|unit| unit == name).ok_or_else(|| unknown("unit", name, names()))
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
    let everyone = 0..header.units.len();
    let (subject, units): (_, Vec<_>) = match who {
        Who::Everyone => ("anybody", everyone.collect()),
        Who::Unit(name) => (name, vec![find_unit(&header, name)?]),
        Who::Creature(name) => (name, everyone.filter(|&unit| header.units[unit].creature == name).collect()),
    };
    if units.is_empty() {
        return Err(unknown(
            "creature on the field called",
            subject,
            distinct(header.units.iter().map(|unit| unit.creature.as_str())),
        ));
    }
    let brains: Vec<_> = units.iter().filter_map(|&unit| header.brain_of(unit)).collect();
    let options = options_called(&brains, action)?;
    let mut explain = Explain { always: vec![false; header.units.len()], ..Explain::default() };
    for unit in units {
        explain.always[unit] = header
            .brain_of(unit)
            .is_some_and(|brain| options.iter().any(|&option| brain.option(option).is_some()));
    }
    let watch = |(last, reasons): &mut (Option<Battle>, Reasons), seed| {
        let battle = restart(last.take(), world, seed);
        let battle = last.insert(battle);
        battle.explain(explain.clone());
        reasons.begin_battle();
        while battle.outcome().is_none() {
            battle.step();
            for thought in battle.explanations() {
                if let Some(brain) = header.brain_of(thought.unit.index()) {
                    let decision = translator.decision(battle, thought);
                    reasons.add((seed, decision.tick, thought.unit.0), brain, &decision, &options);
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
        watched: &explain.always,
        seeds: seeds.take(reasons.battles),
    };
    Ok(report::report(title, &inquiry, &reasons))
}
