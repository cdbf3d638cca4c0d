//! Ranking enemies, so that options are scored against only the few that matter.

use arrayvec::ArrayVec;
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
}

impl Shortlist {
    #[inline]
    pub fn of<F: Facts, R: Recorder<F::Input, F::Reason>>(
        facts: &F,
        ranking: &Criteria<F::Input>,
        room: usize,
        recorder: &mut R,
    ) -> Self {
        let mut shortlist = Self { enemies: ArrayVec::new(), room: room.clamp(1, MAX_CANDIDATES) };
        let enemies = facts.enemies();
        for first in (0..enemies).step_by(LANES) {
            let lanes = first..enemies.min(first + LANES);
            let mut priorities = f32x4::ONE;
            // A lone enemy comes first whatever its priority.
            if enemies > 1 || R::ON {
                for (input, curve) in ranking.curves().iter().filter(|curve| facts.knows(curve.0)) {
                    priorities *= curve.scores(f32x4::from_array(facts.inputs(*input, lanes.clone())));
                }
            }
            for (enemy, priority) in lanes.zip(priorities.to_array()) {
                shortlist.offer(enemy, priority);
                if R::ON
                    && let Some(unit) = facts.unit(Target::Enemy(enemy))
                {
                    recorder.priority(unit, priority);
                }
            }
        }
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
            Subject::Enemy => self.enemies.len(),
            Subject::Ally => facts.allies().min(self.room),
            Subject::Own | Subject::Target => 1,
        }
    }

    #[inline]
    pub fn candidate(&self, subject: Subject, rank: usize) -> Candidate {
        match subject {
            Subject::Enemy => {
                let ((enemy, priority), highest) = (self.enemies[rank], self.enemies[0].1);
                let priority = if rank == 0 || highest == 0.0 { 1.0 } else { priority / highest };
                Candidate { target: Target::Enemy(enemy), priority }
            }
            Subject::Ally => Candidate::unranked(Target::Ally(rank)),
            Subject::Own | Subject::Target => Candidate::unranked(Target::Nobody),
        }
    }
}
