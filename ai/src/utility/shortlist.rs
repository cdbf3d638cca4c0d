//! Ranking enemies, so that options are scored against only the few that matter.

use arrayvec::ArrayVec;
use skirmish_sim::UnitId;
use wide::f32x4;

use super::{
    criteria::Criteria,
    facts::{Candidate, Facts, LANES, Subject, Target},
    reasons::Recorder,
};

/// The most enemies or allies that an option is scored against.
pub const MAX_CANDIDATES: usize = 8;

/// The enemies with the highest priority, highest first.
pub struct Shortlist {
    enemies: ArrayVec<(usize, f32), MAX_CANDIDATES>,
    room: usize,
    /// The unit that it must not lose sight of, if that did not make the list: an enemy, with its priority.
    kept_enemy: Option<(usize, f32)>,
    kept_ally: Option<usize>,
}

impl Shortlist {
    /// With `forced`, only that enemy is listed.
    #[inline(always)]
    pub fn of<F: Facts, R: Recorder<F::Input, F::Reason>>(
        facts: &F,
        ranking: &Criteria<F::Input>,
        room: usize,
        keep: Option<UnitId>,
        forced: Option<usize>,
        recorder: &mut R,
    ) -> Self {
        let mut shortlist = Self {
            enemies: ArrayVec::new(),
            room: room.clamp(1, MAX_CANDIDATES),
            kept_enemy: None,
            kept_ally: None,
        };
        let enemies = forced.map_or(0..facts.enemies(), |only| only..only + 1);
        for first in enemies.clone().step_by(LANES) {
            let lanes = first..enemies.end.min(first + LANES);
            let mut priorities = f32x4::ONE;
            // A lone enemy comes first whatever its priority.
            if enemies.len() > 1 || R::ON {
                for (input, curve) in ranking.curves() {
                    let mut inputs = [0.0; LANES];
                    facts.inputs(*input, lanes.clone(), &mut inputs);
                    if !inputs[0].is_nan() {
                        priorities *= curve.scores(f32x4::from_array(inputs));
                    }
                }
            }
            for (enemy, priority) in lanes.zip(priorities.to_array()) {
                shortlist.offer(enemy, priority);
                if keep.is_some() && keep == facts.unit(Target::Enemy(enemy)) {
                    shortlist.kept_enemy = Some((enemy, priority));
                }
                if R::ON
                    && let Some(unit) = facts.unit(Target::Enemy(enemy))
                {
                    recorder.priority(unit, priority);
                }
            }
        }
        if keep.is_some() && shortlist.kept_enemy.is_none() {
            shortlist.kept_ally =
                (shortlist.room..facts.allies()).find(|&ally| keep == facts.unit(Target::Ally(ally)));
        }
        shortlist.kept_enemy.take_if(|kept| shortlist.enemies.contains(kept));
        shortlist
    }

    #[inline(always)]
    fn offer(&mut self, enemy: usize, priority: f32) {
        let list = &mut self.enemies;
        if list.len() < self.room {
            list.push((enemy, priority));
        } else if priority > list[self.room - 1].1 {
            list[self.room - 1] = (enemy, priority);
        }
        let mut rank = list.len() - 1;
        while rank > 0 && list[rank].1 > list[rank - 1].1 {
            list.swap(rank, rank - 1);
            rank -= 1;
        }
    }

    /// How many candidates an option with this subject has.
    #[inline]
    pub fn count(&self, subject: Subject, facts: &impl Facts) -> usize {
        match subject {
            Subject::Enemy => self.enemies.len() + usize::from(self.kept_enemy.is_some()),
            Subject::Ally => facts.allies().min(self.room) + usize::from(self.kept_ally.is_some()),
            Subject::Own | Subject::Target => 1,
        }
    }

    #[inline]
    pub fn candidate(&self, subject: Subject, rank: usize) -> Candidate {
        match subject {
            Subject::Enemy => {
                let ((enemy, priority), highest) = (
                    self.enemies.get(rank).copied().or(self.kept_enemy).unwrap_or_default(),
                    self.enemies[0].1,
                );
                let priority = if rank == 0 || highest == 0.0 { 1.0 } else { priority / highest };
                Candidate { target: Target::Enemy(enemy), priority }
            }
            Subject::Ally => Candidate::unranked(Target::Ally(
                self.kept_ally.filter(|_| rank == self.room).unwrap_or(rank),
            )),
            Subject::Own | Subject::Target => Candidate::unranked(Target::Nobody),
        }
    }
}
