//! What the command line asked to have recorded.

use skirmish_battle::record::default_detail;
use skirmish_sim::{Ticks, defs::Defs};
use skirmish_trace::{Detail, Name, Selection};
use skirmish_worlds::{World, suggest_name};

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
                name => chosen.extend(units_called(defs, name)?),
            }
        }
        detail.every_think = if all { Selection::All } else { Selection::Units(chosen) };
        Ok(detail)
    }
}

fn units_called(defs: &Defs, given: &str) -> Result<Vec<Name>, OptionsError> {
    let names = defs.unit_names();
    let groups = |spawn: &skirmish_sim::defs::Spawn| [&defs[spawn.creature].name, &defs[spawn.team].name];
    let found: Vec<Name> = (defs.roster().zip(&names))
        .filter(|((spawn, _), name)| {
            *name == given || groups(&defs[*spawn]).iter().any(|group| *group == given)
        })
        .map(|(_, name)| Name::new(name))
        .collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let known = names.iter().chain(defs.spawns.iter().flat_map(groups)).map(String::as_str);
    Err(OptionsError {
        given: given.to_owned(),
        hint: suggest_name(given, known.chain(["all", "none"])).unwrap_or_default(),
    })
}
