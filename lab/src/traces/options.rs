//! What the command line asked to have recorded.

use skirmish_battle::record::default_detail;
use skirmish_sim::{SpawnId, Ticks, defs::Defs};
use skirmish_trace::{Detail, Name, Selection};
use skirmish_worlds::{World, suggest_name};

use crate::names::{known_names, unit_called};

/// What a user asked to have recorded. The default suits the size of the battle.
#[derive(Clone, Debug, Default)]
pub struct TraceOptions {
    /// Ticks from one frame to the next.
    pub frames: Option<Ticks>,
    /// Whose every think to keep: `all`, or names of units, creatures or teams. `none` drops everyone else's.
    pub decisions: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("--decisions: no unit, creature or team is called `{given}`; {hint}")]
pub struct OptionsError {
    given: String,
    hint: String,
}

impl TraceOptions {
    pub fn detail(&self, world: &World) -> Result<Detail, OptionsError> {
        let defs = world.compiled().defs();
        let mut detail = default_detail(world);
        if let Some(frames) = self.frames {
            detail.frames = frames.max(1);
        }
        let (mut all, mut chosen) = (false, Vec::new());
        for word in &self.decisions {
            match word.as_str() {
                "all" => all = true,
                "none" => detail.decisions = Selection::default(),
                name => chosen.extend(selected(defs, name)?),
            }
        }
        detail.every_think = if all { Selection::All } else { Selection::Units(chosen) };
        Ok(detail)
    }
}

/// The names of those who are there from the start. For any who come later, the recorder goes by the word itself.
fn selected(defs: &Defs, given: &str) -> Result<Vec<Name>, OptionsError> {
    let meant: Vec<_> = unit_called(defs, given).into_iter().chain(defs.who(given, str::eq)).collect();
    if meant.is_empty() {
        let known = known_names(defs).into_iter().chain(["all", "none"].map(String::from));
        return Err(OptionsError {
            given: given.to_owned(),
            hint: suggest_name(given, known).unwrap_or_default(),
        });
    }
    let is_meant = |(spawn, ordinal): &(SpawnId, u32)| {
        meant.iter().any(|who| {
            who.spawns.binary_search(spawn).is_ok() && who.ordinal.is_none_or(|only| only == *ordinal)
        })
    };
    let starters =
        defs.roster().filter(is_meant).map(|(spawn, ordinal)| Name::new(&defs[spawn].unit_name(ordinal)));
    let comes_later = meant.iter().flat_map(|who| &who.spawns).any(|&spawn| defs[spawn].has_latecomers());
    Ok(starters.chain(comes_later.then(|| Name::new(given))).collect())
}
