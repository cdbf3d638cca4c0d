//! The least change that makes a behaviour common, found and proved by reruns.

use std::{cell::RefCell, collections::BTreeMap};

use serde_json::Value;
use skirmish_worlds::{Override, World};

use super::{
    census::Census,
    inquiry::Inquiry,
    levers::{Move, Panel},
};
use crate::batch::{Progress, Seeds};

/// A behaviour is common if it takes this share of the thinks, and is seen in this share of the battles.
pub(super) const COMMON: Goal = Goal { thinks: 0.05, battles: 0.5 };
/// Failing that, a change must bring it this much of the way to the most that any change does.
const NEARLY: f64 = 0.75;
/// Changes are tried on this many battles. The one that is offered is rerun on all of them.
const TRIAL_BATTLES: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    thinks: f64,
    battles: f64,
}

impl Goal {
    pub fn is_met(self, census: &Census) -> bool {
        census.share() >= self.thinks && census.share_of_battles() >= self.battles
    }
}

pub(super) struct Remedy {
    pub set: Override,
    /// Each value that it changes: the path, what it is, and what it becomes.
    pub changes: Vec<(String, Value, Value)>,
    pub world: World,
    /// Of the same seeds, with the change.
    pub rerun: Census,
    /// If not, nothing that was tried makes it so.
    pub is_common: bool,
}

pub(super) fn find(
    inquiry: &Inquiry,
    panels: &[Panel],
    now: &Census,
    seeds: Seeds,
    progress: &Progress,
) -> Option<Remedy> {
    let search = Search { inquiry, seeds, progress, tried: RefCell::default() };
    // It has to be a change that shows: half as much again, or half of the way to always.
    let clearly_more = now.share() + now.share().min(1.0 - now.share()) / 2.0;
    if now.thinks_done == now.thinks {
        return None;
    }
    let common = Goal { thinks: COMMON.thinks.max(clearly_more), ..COMMON };
    search.reach(panels, common).or_else(|| {
        // Some things are brief or seldom called for by their nature, as a parry is.
        let most = search.tried.borrow().values().flatten().map(Census::share).fold(0.0, f64::max);
        let lesser = Goal { thinks: clearly_more.max(now.share() + NEARLY * (most - now.share())), ..COMMON };
        search.reach(panels, lesser).map(|remedy| Remedy { is_common: false, ..remedy })
    })
}

struct Search<'a> {
    inquiry: &'a Inquiry<'a>,
    seeds: Seeds,
    progress: &'a Progress,
    /// By override. `None` for one with which the world does not load.
    tried: RefCell<BTreeMap<String, Option<Census>>>,
}

impl Search<'_> {
    fn rerun(&self, set: &Override, seeds: Seeds) -> Option<(World, Census)> {
        let world = self.inquiry.world.with(std::slice::from_ref(set)).ok()?;
        let census = Census::take(self.inquiry, &world, seeds, self.progress);
        Some((world, census))
    }

    fn works(&self, panel: &Panel, moves: &[Move], goal: Goal) -> bool {
        if moves.is_empty() || self.progress.is_stopped() {
            return false;
        }
        let (set, mut tried) = (panel.spell(moves), self.tried.borrow_mut());
        let trial = || self.rerun(&set, self.seeds.take(TRIAL_BATTLES)).map(|rerun| rerun.1);
        tried.entry(set.to_string()).or_insert_with(trial).as_ref().is_some_and(|census| goal.is_met(census))
    }

    /// One value if any will do, and else as few together as will.
    fn reach(&self, panels: &[Panel], goal: Goal) -> Option<Remedy> {
        let singles =
            panels.iter().flat_map(|panel| panel.boldest().into_iter().map(move |one| (panel, vec![one])));
        let together = panels.iter().map(|panel| (panel, panel.boldest()));
        self.least(singles, goal).or_else(|| self.least(together.filter(|(_, moves)| moves.len() > 1), goal))
    }

    fn least<'a>(
        &self,
        starts: impl Iterator<Item = (&'a Panel, Vec<Move<'a>>)>,
        goal: Goal,
    ) -> Option<Remedy> {
        let working = starts.filter(|(panel, moves)| self.works(panel, moves, goal));
        let mut found: Vec<_> =
            working.map(|(panel, moves)| (panel, self.ease(panel, moves, goal))).collect();
        let size = |moves: &[Move]| moves.iter().map(|&(lever, setting)| lever.size(setting)).sum::<f64>();
        found.sort_by(|a, b| size(&a.1).total_cmp(&size(&b.1)));
        found.into_iter().find_map(|(panel, moves)| self.prove(panel, moves, goal))
    }

    /// Lets go of the levers that are not needed, and moves the rest back as far as they will go.
    fn ease<'a>(&self, panel: &Panel, mut moves: Vec<Move<'a>>, goal: Goal) -> Vec<Move<'a>> {
        for index in (0..moves.len()).rev() {
            let fewer = [&moves[..index], &moves[index + 1..]].concat();
            if self.works(panel, &fewer, goal) {
                moves = fewer;
            }
        }
        for index in 0..moves.len() {
            let milder: Vec<_> = (0..moves[index].1).collect();
            let least = milder.partition_point(|&setting| {
                let mut moves = moves.clone();
                moves[index].1 = setting;
                !self.works(panel, &moves, goal)
            });
            moves[index].1 = least;
        }
        moves
    }

    /// A few battles may have flattered it, so it is made bolder until all of them bear it out.
    fn prove(&self, panel: &Panel, mut moves: Vec<Move>, goal: Goal) -> Option<Remedy> {
        while !self.progress.is_stopped() {
            let set = panel.spell(&moves);
            let (world, rerun) = self.rerun(&set, self.seeds)?;
            if goal.is_met(&rerun) {
                let change = |&(lever, setting): &Move| {
                    let path = format!("{}.{}", panel.path, lever.keys.join("."));
                    (path, lever.was.clone(), lever.settings[setting].clone())
                };
                return Some(Remedy {
                    set,
                    changes: moves.iter().map(change).collect(),
                    world,
                    rerun,
                    is_common: true,
                });
            }
            let has_room = |(lever, setting): &&mut Move| setting + 1 < lever.settings.len();
            let mut movable = moves.iter_mut().filter(has_room).peekable();
            movable.peek()?;
            movable.for_each(|(_, setting)| *setting += 1);
        }
        None
    }
}
