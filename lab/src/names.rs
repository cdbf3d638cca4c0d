//! Finding units by name, whether they are there from the start, come later or are summoned.

use std::collections::BTreeSet;

use skirmish_sim::{
    SpawnId,
    defs::{Defs, Spawn, Who},
};

/// The spawns that can bring a unit onto the field.
pub(crate) fn fielded(defs: &Defs) -> impl Iterator<Item = (SpawnId, &Spawn)> + Clone {
    let spawns = defs.spawns.iter().enumerate().map(|(index, spawn)| (SpawnId::from_index(index), spawn));
    spawns.filter(|(_, spawn)| spawn.count > 0 || spawn.is_summoned())
}

/// The one unit with a name.
pub(crate) fn unit_called(defs: &Defs, name: &str) -> Option<Who> {
    let single = fielded(defs).find(|(_, spawn)| spawn.first_number.is_none() && spawn.name == name);
    let single = single.map(|(id, _)| Who { name: name.into(), spawns: vec![id], ordinal: Some(0) });
    let is_exact =
        |who: &Who| who.ordinal.is_some_and(|ordinal| defs[who.spawns[0]].unit_name(ordinal) == name);
    single.or_else(|| defs.who(name, str::eq).filter(is_exact))
}

/// The unit with a name, or else those of the spawn, creature or team with it.
pub(crate) fn units_called(defs: &Defs, name: &str) -> Option<Who> {
    unit_called(defs, name).or_else(|| defs.who(name, str::eq).filter(|who| who.ordinal.is_none()))
}

/// The names of all listed units, and of the first of each creature that is summoned.
pub(crate) fn unit_names(defs: &Defs) -> impl Iterator<Item = String> {
    fielded(defs).flat_map(|(_, spawn)| (0..spawn.in_all().max(1)).map(|ordinal| spawn.unit_name(ordinal)))
}

/// What to offer for a name that [`units_called`] does not know.
pub(crate) fn known_names(defs: &Defs) -> Vec<String> {
    let groups = defs.spawns.iter().flat_map(|it| [&defs[it.team].name, &defs[it.creature].name, &it.name]);
    let mut seen = BTreeSet::new();
    groups.cloned().chain(unit_names(defs)).filter(|name| seen.insert(name.clone())).collect()
}
