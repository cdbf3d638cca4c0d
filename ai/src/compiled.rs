//! All that the battles of one world share.

use std::sync::Arc;

use skirmish_sim::{
    AttackId, Rulebook, SpawnId, Vec2,
    defs::{Defs, Door},
    terrain::Ground,
};

use crate::{
    actions::Action,
    brain::{Brain, BrainId},
    knowledge::Arsenal,
    movement::{Atlas, Search},
    playbook::Playbook,
    program::{Needs, Program},
};

/// A world made ready to fight in: its definitions, and what is worked out from them once.
#[derive(Debug)]
pub struct CompiledWorld {
    book: Arc<Rulebook>,
    playbook: Playbook,
    /// By brain.
    programs: Vec<Program>,
    pub(crate) arsenal: Arsenal,
    pub(crate) atlas: Atlas,
    /// What any of its units needs kept.
    pub(crate) needs: Needs,
}

impl CompiledWorld {
    pub fn new(defs: Defs, playbook: Playbook) -> Self {
        let book = Arc::new(Rulebook::new(defs));
        let arsenal = Arsenal::new(&book);
        let at_hand = arsenal.all_means();
        let program = |brain| Program::new(brain, &playbook.vocabulary, at_hand, &book.defs.arena);
        let programs: Vec<_> = playbook.brains.iter().map(program).collect();
        let in_use = (0..book.defs.spawns.len())
            .map(|spawn| playbook.brain_of(&book.defs, SpawnId::from_index(spawn)));
        let limited = Needs { claims: book.rules().max_attackers.is_some(), ..Needs::default() };
        let needs = in_use.fold(limited, |all, brain| all.with(programs[usize::from(brain.0)].needs));
        Self { arsenal, atlas: Atlas::new(&book), book, playbook, programs, needs }
    }

    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    pub fn defs(&self) -> &Defs {
        &self.book.defs
    }

    pub fn playbook(&self) -> &Playbook {
        &self.playbook
    }

    /// Whether its units can think side by side. Turns are settled as they are taken, so where anybody can take
    /// one, they think one after another.
    pub fn can_share_thinks(&self) -> bool {
        !self.needs.turns
    }

    #[inline]
    pub(crate) fn brain(&self, brain: BrainId) -> (&Brain, &Program) {
        (&self.playbook.brains[usize::from(brain.0)], &self.programs[usize::from(brain.0)])
    }

    /// The corners of a shortest walk from near one place to near the other, both ends included, for a body
    /// of the size of one of the world's creatures.
    pub fn path(&self, radius: f32, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.path_over(Ground { terrain: &self.book.terrain, durability: &[] }, radius, from, to)
    }

    /// Whether there is such a walk, if need be once all that can be destroyed or opened is.
    pub fn can_walk(&self, radius: f32, from: Vec2, to: Vec2) -> bool {
        let (terrain, mut durability) = (&self.book.terrain, self.book.terrain.razed());
        for door in
            self.defs().arena.doors.iter().filter(|door| door.opens.is_none() && door.closes.is_none())
        {
            let index = door.obstacle.index();
            durability[index] = f32::from(terrain.obstacles[index].durability == Door::UNBREAKABLE);
        }
        self.path_over(Ground { terrain, durability: &durability }, radius, from, to).is_some()
    }

    /// Whether a brain takes any notice of its spawn's `duty`.
    pub fn does_duties(&self, brain: BrainId) -> bool {
        self.brain(brain).1.is_dutiful
    }

    /// Whether an attack is of the kind that an action makes.
    pub fn suits(&self, action: Action, attack: AttackId) -> bool {
        action.attacks()
            && action.needs().is_some_and(|(means, _)| self.arsenal.attack(attack).means.any_of(means))
    }

    fn path_over(&self, ground: Ground, radius: f32, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let near = |place| {
            ground.room_near(
                ground.inside(radius).nearest(place),
                radius,
                ground.terrain.size.length(),
                false,
            )
        };
        let (from, to) = (near(from)?, near(to)?);
        if ground.is_open(from, to, radius) {
            return Some(vec![from, to]);
        }
        let mut search = Search::default();
        let back = search.find(self.atlas.graph(ground.terrain, radius, false)?, ground, radius, from, to)?;
        Some(std::iter::once(from).chain(back.iter().rev().copied()).collect())
    }
}
