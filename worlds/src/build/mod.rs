//! Turns a resolved tree into the definitions that battles run on, checking what no single key can show.

mod arena;
mod at;
mod attacks;
mod bodies;
mod brains;
mod conditions;
mod creatures;
mod duties;
mod footprints;
mod hosted;
mod rules;
mod scripts;
mod summons;
mod teams;
mod tests;

use std::collections::HashMap;

use skirmish_ai::{Playbook, Vocabulary};
use skirmish_sim::{DamageTypeId, RegionId, Ticks, Vec2, defs::Defs};

pub use self::{
    at::{At, Context},
    conditions::clauses,
};
use crate::{TestSpec, Word, limits, scalar::folded, schema::Section, sources::Sources, tree::Node};

/// Who brings the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bodies {
    Own,
    Hosts,
}

pub struct Built {
    pub defs: Defs,
    pub playbook: Playbook,
    pub tests: Vec<TestSpec>,
    pub findings: Vec<Word>,
}

/// The result means nothing if the context's report has errors.
pub fn build(
    tree: &Node,
    sources: &Sources,
    vocabulary: &Vocabulary,
    bodies: Bodies,
    context: &Context,
) -> Built {
    let world = At::root(tree, context);
    let ids = Section::ALL.map(|section| {
        let entries = world.get(section.key());
        entries.limit(entries.entries().count(), limits::NAMES, section.key());
        entries.entries().take(limits::NAMES).enumerate().map(|(id, entry)| (entry.name, id as u16)).collect()
    });
    let mut builder = Builder {
        defs: Defs { rules: rules::rules(&world.get("rules")), ..Defs::default() },
        playbook: Playbook { vocabulary: vocabulary.clone(), ..Playbook::default() },
        sources,
        ids,
        points: HashMap::new(),
        point_names: Vec::new(),
        damage_types: Names::default(),
        regions: Names::default(),
        kinds: Names::default(),
        signals: Names::default(),
        turns: Names::default(),
        mentions: Default::default(),
    };
    builder.damage_types.add("physical", &world);
    builder.defs.name = world.get("name").text().unwrap_or_default().to_string();
    builder.defs.time_limit = builder.ticks(&world.get("time_limit"));
    builder.arena(&world.get("arena"));
    let each = |section: Section| world.get(section.key()).entries().take(limits::NAMES);
    each(Section::Statuses).for_each(|status| builder.status(&status));
    each(Section::Silhouettes).for_each(|silhouette| builder.silhouette(&silhouette));
    each(Section::Weapons).for_each(|weapon| builder.weapon(&weapon));
    each(Section::Brains).for_each(|brain| builder.brain(&brain, brain.name));
    builder.listed_kinds(&world.get("kinds"));
    each(Section::Creatures).for_each(|creature| builder.creature(&creature));
    if let Some(spawns) = builder.teams(&world.get("teams"), bodies) {
        builder.conditions(&world, &spawns);
        builder.duties(&spawns);
        if bodies == Bodies::Hosts {
            builder.hold_all_back();
        }
    }

    builder.settle_mentions(context.report);

    let Builder { mut defs, playbook, damage_types, regions, signals, .. } = builder;
    defs.signals = signals.list;
    (defs.damage_types, defs.region_names) = (damage_types.list, regions.list);
    let findings =
        world.get("doctor").get("expect").items().filter_map(|name| tests::word(&name, sources)).collect();
    Built { defs, playbook, tests: tests::tests(&world, sources), findings }
}

struct Builder<'a> {
    defs: Defs,
    playbook: Playbook,
    sources: &'a Sources,
    /// By section and name.
    ids: [HashMap<&'a str, u16>; 5],
    /// By exact name, and by folded name where that is free: an ASCII grid may have both `A` and `a`.
    points: HashMap<String, Vec2>,
    point_names: Vec<&'a str>,
    damage_types: Names,
    regions: Names,
    kinds: Names,
    signals: Names,
    /// The options that have `slots`.
    turns: Names,
    mentions: brains::Mentions,
}

impl Builder<'_> {
    fn ticks(&self, seconds: &At) -> Ticks {
        self.defs.rules.ticks(seconds.number())
    }

    /// `None` if the name has been reported.
    fn id(&self, section: Section, name: &At) -> Option<u16> {
        self.ids[section as usize].get(name.text()?).copied()
    }

    fn damage_type(&mut self, name: &At) -> Option<DamageTypeId> {
        Some(DamageTypeId(self.damage_types.add(name.text()?, name)))
    }

    /// A region that some silhouette has.
    fn region(&self, name: &At) -> Option<RegionId> {
        let text = name.text()?;
        let id = self.regions.find(text);
        if id.is_none() {
            name.unknown("region", text, &self.regions.list);
        }
        id.map(RegionId)
    }
}

/// Names that are defined by being used. Letter case does not tell them apart.
#[derive(Default)]
struct Names {
    list: Vec<String>,
    ids: HashMap<String, u16>,
}

impl Names {
    fn find(&self, name: &str) -> Option<u16> {
        self.ids.get(&folded(name)).copied()
    }

    fn add(&mut self, name: &str, at: &At) -> u16 {
        if let Some(id) = self.find(name) {
            return id;
        }
        at.limit(self.list.len() + 1, limits::NAMES, "names of this sort");
        if self.list.len() < limits::NAMES {
            self.ids.insert(folded(name), self.list.len() as u16);
            self.list.push(name.to_string());
        }
        self.list.len() as u16 - 1
    }
}
