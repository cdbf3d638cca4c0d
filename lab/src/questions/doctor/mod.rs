//! "Is anything behaving stupidly?": the faults that players notice, looked for over many battles.

mod checkup;
mod faults;
mod report;
mod wares;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use skirmish_sim::{SpawnId, Vec2, defs::Spawn, degrees_of};
use skirmish_worlds::{Error, Override, Problem, World, suggest_name};

use self::{
    checkup::Case,
    faults::{AILMENTS, Suspect},
    wares::{QUERY, UNUSED, Ware},
};
use super::{Mistake, Progress, Sampling, Seeds, Study, encounter::encounter_parts};
use crate::{
    batch::{Experiment, Pair},
    figures::{Figure, distinct},
    report::numbers::{listed, tidy},
    tally::{Fault, Layout, Overall, Slot},
};

/// A finding that is a figure going over a limit.
struct Symptom {
    finding: &'static str,
    figure: &'static str,
    limit: f64,
    /// Follows the figure's value.
    meaning: &'static str,
    /// The fault by which its options are named.
    fault: Option<Fault>,
}

const STALL_RATE: &str = "stall_rate";

const SYMPTOMS: [Symptom; 6] = [
    Symptom {
        finding: "dithering",
        figure: "dither_share",
        limit: 0.01,
        meaning: "of unit time goes on flipping between choices with nothing done",
        fault: Some(Fault::Dithering),
    },
    Symptom {
        finding: "stuck",
        figure: "stuck_share",
        limit: 0.01,
        meaning: "of unit time goes on trying to move and getting nowhere",
        fault: Some(Fault::Stuck),
    },
    Symptom {
        finding: "stalemate",
        figure: STALL_RATE,
        limit: 0.01,
        meaning: "of battles stall, with no side getting closer to losing",
        fault: None,
    },
    Symptom {
        finding: "stun_lock",
        figure: "stun_lock_rate",
        limit: 0.02,
        meaning: "of battles have a unit beaten while helpless for 3 s or more",
        fault: None,
    },
    Symptom {
        finding: "friendly_fire",
        figure: "friendly_fire",
        limit: 0.03,
        meaning: "of all damage is done to allies",
        fault: None,
    },
    Symptom {
        finding: "overkill",
        figure: "overkill",
        limit: 0.25,
        meaning: "of attacks are spent on a target that another has killed",
        fault: None,
    },
];
const SUMMON_LIMIT: &str = "summon_limit";
const SIDE_ADVANTAGE: &str = "side_advantage";

fn findings() -> impl Iterator<Item = &'static str> {
    let measured =
        SYMPTOMS.iter().map(|symptom| symptom.finding).chain(AILMENTS.iter().map(|ailment| ailment.finding));
    measured.chain(UNUSED.map(|unused| unused.finding)).chain([SUMMON_LIMIT, SIDE_ADVANTAGE])
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The findings that the world declares.
    expected: Vec<String>,
    /// What the world's author wrote, and so means to be used.
    wares: Vec<Ware>,
    #[serde(default)]
    suspects: Vec<Suspect>,
    /// Why the sides were not swapped, if they were not.
    unswapped: Option<String>,
    /// Whether every side fields the same units.
    mirror: bool,
    /// Whether anybody could summon.
    summons: bool,
}

pub(super) fn validate(world: &World) -> Vec<Problem> {
    let unknown =
        world.expected_findings().iter().filter(|word| !findings().any(|finding| finding == word.text));
    let problem = |word: &skirmish_worlds::Word| {
        Problem::new(word.location.clone(), format!("`doctor` has no finding `{}`", word.text))
            .nearest(&word.text, findings())
    };
    unknown.map(problem).collect()
}

pub fn ask(world: &World, sampling: Sampling, progress: &Progress) -> Result<Study<Question>, Mistake> {
    Error::unless_empty(validate(world))?;
    examine(world, None, sampling, progress)
}

pub(super) const USUAL_RUNS: u64 = 200;

/// What one finding comes to in a world.
pub(super) struct Signs {
    pub cases: Vec<Case>,
    /// All that could be the subject of a case.
    pub subjects: Vec<String>,
    pub is_disuse: bool,
    /// Whether the interval of what was measured reaches back to the limit.
    pub is_close: bool,
}

pub(super) fn look_for(
    world: &World,
    finding: &str,
    seeds: Seeds,
    progress: &Progress,
) -> Result<Signs, Mistake> {
    if !findings().any(|known| known == finding) {
        let help = suggest_name(finding, findings()).unwrap_or_default();
        return Err(format!("`doctor` has no finding `{finding}`\n  help: {help}").into());
    }
    let sampling = Sampling { seed: seeds.first, runs: Some(seeds.count), shard: None, maps: false };
    let study = examine(world, Some(finding), sampling, progress)?;
    let (question, is_disuse) = (&study.question, UNUSED.iter().any(|unused| unused.finding == finding));
    let checkup = question.checkups(&study).into_iter().find(|it| it.finding == finding).unwrap_or_default();
    let is_close = checkup.estimate.zip(checkup.limit).is_some_and(|(estimate, limit)| estimate.low <= limit);
    let subjects = if is_disuse {
        question.wares.iter().filter(|ware| ware.finding == finding).map(|ware| ware.name.clone()).collect()
    } else {
        question.suspects.iter().map(|suspect| suspect.creature.clone()).collect()
    };
    Ok(Signs { cases: checkup.cases, subjects, is_disuse, is_close })
}

/// The figure and the limit of a finding that a test could also check.
pub(super) fn as_bound(finding: &str) -> Option<(&'static str, f64)> {
    let symptom =
        SYMPTOMS.iter().find(|symptom| symptom.finding == finding && symptom.figure != STALL_RATE)?;
    Some((symptom.figure, symptom.limit))
}

/// With `only` one finding, it spares the costly work that only others need.
fn examine(
    world: &World,
    only: Option<&str>,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Study<Question>, Mistake> {
    let is_wanted = |finding| only.is_none_or(|only| only == finding);
    let is_read = |measure: &str| {
        ["win_rate", "attacks"].contains(&measure) || SYMPTOMS.iter().any(|symptom| symptom.figure == measure)
    };
    let mut experiment = Experiment::of_measures(world, &is_read)?.with_maps(sampling.maps);
    experiment.figures.push(Figure::rate(STALL_RATE, [Overall::Stalls as Slot]));
    experiment.layout = Arc::new(Layout::charted(world.compiled()));
    let (wares, suspects) = (wares::list(&mut experiment), faults::suspects(&mut experiment));
    experiment.explain.take_if(|_| !is_wanted(QUERY.finding));
    let seeds = sampling.seeds(world, USUAL_RUNS);
    let own = seeds.share(sampling.shard);
    let swapped =
        if is_wanted(SIDE_ADVANTAGE) { swap_sides(world) } else { Err("it was not asked for".into()) };
    let (batches, pairs, unswapped) = match swapped {
        Ok(swapped) => {
            let swapped = Experiment::of_measures(&swapped, &|measure| measure == "win_rate")?;
            (Vec::new(), vec![Pair::run(&experiment, &swapped, own, progress)], None)
        }
        Err(reason) => (vec![experiment.run(own, progress)], Vec::new(), Some(reason)),
    };
    let expected = world.expected_findings().iter().map(|word| word.text.clone()).collect();
    Ok(Study::new(
        Question {
            expected,
            wares,
            suspects,
            unswapped,
            mirror: is_mirror(world),
            summons: world.compiled().defs().spawns.iter().any(Spawn::is_summoned),
        },
        seeds,
        batches,
        pairs,
    ))
}

fn is_mirror(world: &World) -> bool {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let mut rosters = BTreeMap::<_, BTreeMap<_, u32>>::new();
    for (id, spawn) in defs.listed_spawns().iter().enumerate() {
        let unit = (spawn.creature, playbook.brain_of(defs, SpawnId::from_index(id)).0);
        *rosters.entry(defs[spawn.team].side).or_default().entry(unit).or_default() += spawn.count;
    }
    distinct(rosters.into_values()).len() == 1
}

/// The world with its two sides turned half a circle round the point between them, so that each starts on
/// the other's ground in its own formation.
fn swap_sides(world: &World) -> Result<World, String> {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let side_of = |spawn: &Spawn| defs[spawn.team].side;
    let spawns = defs.listed_spawns();
    let sides = distinct(spawns.iter().filter(|spawn| spawn.count > 0).map(side_of));
    if sides.len() != 2 {
        return Err("it takes two sides".into());
    }
    if playbook.spawns.iter().any(|plan| plan.script.is_some()) {
        return Err("scripts tie units to their places".into());
    }
    let parts = encounter_parts(world);
    if !parts.is_empty() {
        return Err(format!("{} tie the sides to their places", listed(&parts)));
    }
    let middle = |side| {
        let spawns = || spawns.iter().filter(|spawn| side_of(spawn) == side);
        spawns().map(|spawn| spawn.at * spawn.count as f32).sum::<Vec2>()
            / spawns().map(|spawn| spawn.count as f32).sum::<f32>()
    };
    let (twice_pivot, size) = (middle(sides[0]) + middle(sides[1]), defs.arena.size);
    let mut overrides = Vec::new();
    for (index, spawn) in spawns.iter().enumerate() {
        let place = spawns[..index].iter().filter(|earlier| earlier.team == spawn.team).count();
        let path = format!("teams.{}.spawn.{place}", defs[spawn.team].name);
        let margin = Vec2::splat(defs[spawn.creature].forms[0].radius).min(size / 2.0);
        let [x, y] =
            (twice_pivot - spawn.at).clamp(margin, size - margin).to_array().map(|at| tidy(at.into()));
        let facing = spawn.facing.unwrap_or_else(|| degrees_of(size / 2.0 - spawn.at));
        let facing = tidy(f64::from(facing + 180.0).rem_euclid(360.0));
        overrides.push(Override::new(path, format!("{{at: [{x}, {y}], facing: {facing}}}")));
    }
    world.with(&overrides).map_err(|_| "the sides do not fit in each other's places".into())
}
