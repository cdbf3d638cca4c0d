//! The findings that are something which the world's author wrote, and which never comes into play.

use serde::{Deserialize, Serialize};
use skirmish_ai::{Brain, BrainOption, Explain, Query, Source};
use skirmish_sim::defs::{Defs, Who};
use skirmish_worlds::World;

use super::checkup::{Case, Checkup};
use crate::{
    batch::{Batch, Experiment},
    figures::{Figure, attack_name, attacks_of, distinct},
    names::fielded,
    shell::flag,
    tally::{Chart, Group, GroupSlots, Layout, Slot},
};

/// A finding, with the words before and after the ware.
#[derive(Clone, Copy)]
pub(super) struct Unused {
    pub finding: &'static str,
    words: [&'static str; 2],
}

const OPTION: Unused = Unused { finding: "unused_option", words: ["Nobody ever uses", ""] };
const ATTACK: Unused = Unused { finding: "unused_attack", words: ["Nobody ever uses", ""] };
const STATE: Unused = Unused { finding: "unused_state", words: ["Nobody ever enters", ""] };
pub(super) const QUERY: Unused =
    Unused { finding: "no_place", words: ["No place ever passes", ", though an option asks it"] };
pub(super) const UNUSED: [Unused; 4] = [OPTION, ATTACK, STATE, QUERY];

/// The most units of a group whose queries are looked into, as explaining is slow.
const MOST_EXPLAINED: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ware {
    pub finding: String,
    /// It says which ware is meant wherever that is written.
    pub name: String,
    /// It stays at zero if the thing is never used.
    figure: String,
    /// A figure that has to move for the disuse to count.
    #[serde(default)]
    asked: Option<String>,
    description: String,
    /// The arguments of the `why` that explains it.
    why: Option<String>,
}

impl Unused {
    pub fn check(self, wares: &[Ware], batch: &Batch) -> Checkup {
        let moved = |figure: &str| batch.find(figure).map(|reading| reading.moved());
        let is_unused = |ware: &&Ware| {
            moved(&ware.figure) == Some(false)
                && ware.asked.as_ref().is_none_or(|asked| moved(asked) == Some(true))
        };
        let case = |ware: &Ware| Case {
            subject: Some(ware.name.clone()),
            command: ware.why.as_ref().map(|why| format!("skirmish why {} {why}", batch.world.arguments)),
            ..Case::shown(format!("{} {}{}.", self.words[0], ware.description, self.words[1]), None)
        };
        let wares = wares.iter().filter(|ware| ware.finding == self.finding && batch.sums.runs > 0);
        Checkup {
            finding: self.finding,
            cases: wares.filter(is_unused).map(case).collect(),
            ..Checkup::default()
        }
    }
}

/// Adds the figures that tell whether each is used.
pub(super) fn list(experiment: &mut Experiment) -> Vec<Ware> {
    [own_options(experiment), own_attacks(experiment), own_states(experiment), own_queries(experiment)]
        .concat()
}

/// The library's brains and weapons are general, so it is no fault that a creature has no use for some of it.
fn is_library(world: &World, file: &str) -> bool {
    file.starts_with("library/") && !world.files().iter().any(|own| own.as_os_str() == file)
}

/// Adds a figure for each option of the world's own: whether anybody who has it ever chose it.
fn own_options(experiment: &mut Experiment) -> Vec<Ware> {
    let compiled = experiment.world.compiled();
    let mut holders: Vec<(&BrainOption, &str, Slot)> = Vec::new();
    for group in &experiment.layout.groups {
        let options = group
            .brain
            .iter()
            .flat_map(|brain| compiled.playbook().brains[brain.0 as usize].options.iter().enumerate());
        let own = options
            .filter(|(_, option)| !is_library(&experiment.world, &option.source.file) && option.weight > 0.0);
        holders.extend(own.map(|(index, option)| {
            (option, &*compiled.defs()[group.creature].name, group.slots.chose(index))
        }));
    }
    let describe = |option: &BrainOption| describe("option", &option.name, &option.source);
    let wares = distinct(holders.iter().map(|holder| describe(holder.0))).into_iter().map(|description| {
        let alike = || holders.iter().filter(|holder| describe(holder.0) == description);
        experiment.figures.push(Figure::rate(&description, alike().map(|holder| holder.2)));
        let why = alike().next().map(|(option, creature, _)| about_option(creature, option));
        let name = alike().next().map(|holder| holder.0.name.clone()).unwrap_or_default();
        Ware {
            finding: OPTION.finding.into(),
            name,
            figure: description.clone(),
            asked: None,
            description,
            why,
        }
    });
    wares.collect()
}

/// The attacks of the world's own that somebody with a mind to choose them carries.
fn own_attacks(experiment: &Experiment) -> Vec<Ware> {
    let (world, compiled) = (&experiment.world, experiment.world.compiled());
    let chooses =
        |brain: skirmish_ai::BrainId| !compiled.playbook().brains[brain.0 as usize].options.is_empty();
    let thinkers = experiment.layout.groups.iter().filter(|group| group.brain.is_some_and(chooses));
    let defs = compiled.defs();
    let ware = |attack| {
        let name = attack_name(defs, attack);
        let location = world
            .locate(&format!("weapons.{}.attacks.{}", defs[defs[attack].weapon].name, defs[attack].name));
        let place = location
            .as_ref()
            .map(|location| format!(" ({}:{})", location.file, location.line))
            .unwrap_or_default();
        location.is_none_or(|location| !is_library(world, &location.file)).then(|| Ware {
            finding: ATTACK.finding.into(),
            asked: None,
            figure: format!("attacks.{name}"),
            description: format!("the attack `{name}`{place}"),
            why: Some(flag("attack", &name)),
            name,
        })
    };
    distinct(thinkers.flat_map(|group| attacks_of(defs, group.creature)))
        .into_iter()
        .filter_map(ware)
        .collect()
}

fn about_option(creature: &str, option: &BrainOption) -> String {
    format!("{} {}", flag("creature", creature), flag("action", &option.name))
}

fn describe(what: &str, name: &str, source: &Source) -> String {
    format!("the {what} `{name}` ({}:{})", source.file, source.line)
}

fn charted<'a>(world: &'a World, groups: &'a [Group]) -> impl Iterator<Item = (&'a Group, Chart, &'a Brain)> {
    let brains = &world.compiled().playbook().brains;
    groups.iter().filter_map(|group| Some((group, group.chart?, &brains[group.brain?.0 as usize])))
}

fn own_states(Experiment { world, layout, figures, .. }: &mut Experiment) -> Vec<Ware> {
    let mut holders: Vec<(String, Slot, &str)> = Vec::new();
    for (_, chart, brain) in charted(world, &layout.groups) {
        let own = brain.states.iter().enumerate().filter(|(_, state)| !is_library(world, &state.source.file));
        holders.extend(own.map(|(index, state)| {
            (describe("state", &state.name, &state.source), chart.entered(index), &*state.name)
        }));
    }
    let ware = |description: &String| {
        let alike = holders.iter().filter(|holder| holder.0 == *description);
        figures.push(Figure::rate(description, alike.clone().map(|holder| holder.1)));
        Ware {
            name: alike.map(|holder| holder.2).next().unwrap_or_default().into(),
            finding: STATE.finding.into(),
            figure: description.clone(),
            asked: None,
            description: description.clone(),
            why: None,
        }
    };
    distinct(holders.iter().map(|holder| &holder.0)).into_iter().map(ware).collect()
}

/// The queries that the world wrote or changed, and those that an option of its own goes by. Also sees to it that
/// the thinks of those who have one are explained.
fn own_queries(Experiment { world, layout, figures, explain, .. }: &mut Experiment) -> Vec<Ware> {
    let is_own = |source: &Source| !is_library(world, &source.file);
    let is_touched =
        |query: &Query| is_own(&query.source) || query.gates.iter().any(|gate| is_own(&gate.source));
    let mut watched = Vec::new();
    let mut holders: Vec<(String, String, Chart, usize, &str)> = Vec::new();
    for (group, chart, brain) in charted(world, &layout.groups) {
        for option in &brain.options {
            let Some(index) = option.place.map(usize::from) else { continue };
            let query = &brain.places[index];
            if is_own(&option.source) || is_touched(query) {
                let creature = &world.compiled().defs()[group.creature].name;
                let why = about_option(creature, option);
                holders.push((describe("query", &query.name, &query.source), why, chart, index, &query.name));
                watched.push(group.slots);
            }
        }
    }
    *explain = (!holders.is_empty()).then(|| explain_some(world.compiled().defs(), layout, &watched));
    let ware = |description: &String| {
        let alike = || holders.iter().filter(|holder| holder.0 == *description);
        let asked = format!("asking {description}");
        figures.push(Figure::rate(description, alike().map(|holder| holder.2.answered(holder.3))));
        figures.push(Figure::rate(&asked, alike().map(|holder| holder.2.asked(holder.3))));
        Ware {
            finding: QUERY.finding.into(),
            name: alike().next().map(|holder| holder.4).unwrap_or_default().into(),
            figure: description.clone(),
            asked: Some(asked),
            description: description.clone(),
            why: alike().next().map(|holder| holder.1.clone()),
        }
    };
    distinct(holders.iter().map(|holder| &holder.0)).into_iter().map(ware).collect()
}

/// Asks for the thinks of the first few units of some groups: each change of mind, and one a second.
fn explain_some(defs: &Defs, layout: &Layout, groups: &[GroupSlots]) -> Explain {
    let (mut changes, mut late) = (vec![false; defs.unit_count()], Vec::new());
    for group in layout.groups.iter().map(|group| group.slots).filter(|group| groups.contains(group)) {
        let is_member = |spawn| layout.group_of(spawn).slots == group;
        let starters = changes.iter_mut().zip(defs.roster()).filter(|(_, (spawn, _))| is_member(*spawn));
        starters.take(MOST_EXPLAINED).for_each(|(explained, _)| *explained = true);
        for (id, spawn) in fielded(defs).filter(|(id, spawn)| spawn.has_latecomers() && is_member(*id)) {
            let ordinals = (spawn.at_start()..).take(MOST_EXPLAINED);
            late.extend(ordinals.map(|ordinal| Who {
                spawns: vec![id],
                ordinal: Some(ordinal),
                ..Who::default()
            }));
        }
    }
    Explain { changes, latecomers: [Vec::new(), late], period: defs.rules.tick_rate, ..Explain::default() }
}
