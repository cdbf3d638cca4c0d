//! How much of a battle to record.

use skirmish_sim::{Ticks, defs::Defs};
use skirmish_trace::{Detail, Name, Selection};
use skirmish_worlds::{World, suggest_name};

/// Up to this many units, a battle is recorded in full.
const SMALL_BATTLE: usize = 100;
/// How many units of a larger battle have their decisions kept.
const SAMPLED_UNITS: usize = 50;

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

pub(super) fn default_detail(world: &World) -> Detail {
    let defs = world.compiled().defs();
    let units = defs.unit_count();
    let frames_a_second = match units {
        0..=SMALL_BATTLE => u32::MAX,
        101..=500 => 20,
        501..=2_500 => 10,
        2_501..=20_000 => 2,
        _ => 1,
    };
    let decisions = if units <= SMALL_BATTLE {
        Selection::All
    } else {
        let sample = defs.roster().step_by(units.div_ceil(SAMPLED_UNITS));
        Selection::Units(sample.map(|(spawn, ordinal)| Name::new(&defs[spawn].unit_name(ordinal))).collect())
    };
    Detail {
        frames: (defs.rules.tick_rate / frames_a_second).max(1),
        decisions,
        every_think: Selection::default(),
        odds: units <= SMALL_BATTLE,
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
