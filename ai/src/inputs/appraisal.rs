//! What a unit knows in one think, with the estimates that it has made so far. Each is made once, when first
//! asked for.

use std::cell::OnceCell;

use skirmish_sim::UnitId;

use crate::{
    knowledge::{Actor, Allies, Enemy, Engagement, MOST_ENEMIES, Means, Memory, Person, Squad},
    movement::Walker,
    places::{self, Place, firing, flank::Ring, refuge::refuges},
    reason::Reason,
    tactics::{
        attacks::{AttackPlan, Style},
        blows::{Blow, first_blow},
        gear::{Loot, best_loot},
        melee::best_sweep,
        shooting::best_shot,
    },
    utility::{Course, Target},
};

pub struct Appraisal<'a> {
    pub me: &'a Actor<'a>,
    /// Nearest first.
    pub enemies: &'a [Enemy<'a>],
    pub allies: Allies<'a>,
    pub squad: Squad<'a>,
    pub memory: &'a Memory,
    pub walker: &'a Walker,
    pub course: &'a Course,
    pub memos: &'a Memos,
}

/// Room for the estimates, which a thread reuses from think to think.
#[derive(Default)]
pub struct Memos {
    blow: OnceCell<Option<Blow>>,
    refuge: OnceCell<Option<Place>>,
    loot: OnceCell<Option<Loot>>,
    enemies: [EnemyMemos; MOST_ENEMIES],
}

#[derive(Default)]
struct EnemyMemos {
    engagement: OnceCell<Engagement>,
    sweep: OnceCell<Result<AttackPlan, Reason>>,
    shot: OnceCell<Result<AttackPlan, Reason>>,
    flank: OnceCell<Option<(Place, f32)>>,
}

impl Memos {
    /// Empties them for a think with this many enemies.
    #[inline]
    pub fn fresh(&mut self, enemies: usize) -> &Self {
        _ = (self.blow.take(), self.refuge.take(), self.loot.take());
        for memos in &mut self.enemies[..enemies] {
            _ = (memos.engagement.take(), memos.sweep.take(), memos.shot.take(), memos.flank.take());
        }
        self
    }
}

impl<'a> Appraisal<'a> {
    #[inline]
    fn about(&self, enemy: &Enemy) -> &'a EnemyMemos {
        &self.memos.enemies[usize::from(enemy.index)]
    }

    /// The enemy that an option is scored against.
    #[inline(always)]
    pub fn enemy(&self, target: Target) -> &'a Enemy<'a> {
        match target {
            Target::Enemy(index) => &self.enemies[index],
            Target::Ally(_) | Target::Nobody => {
                unreachable!("the loader lets only an option with an enemy ask for one")
            }
        }
    }

    /// The enemy or ally that an option is scored against.
    #[inline(always)]
    pub fn person(&self, target: Target) -> Person {
        match target {
            Target::Enemy(index) => self.enemies[index].person(self.me),
            Target::Ally(index) => self.allies.by_need()[index],
            Target::Nobody => unreachable!("the loader lets only an option with a target ask for one"),
        }
    }

    #[inline]
    pub fn is_current(&self, unit: UnitId) -> bool {
        self.course.choice.is_some_and(|choice| choice.target == Some(unit))
    }

    #[inline]
    pub fn engagement(&self, enemy: &Enemy) -> Engagement {
        *self.about(enemy).engagement.get_or_init(|| self.squad.engagement(enemy.unit))
    }

    /// Whether the world's limit on attackers leaves room for it.
    #[inline]
    pub fn has_turn(&self, enemy: &Enemy) -> bool {
        self.me.rules().max_attackers.is_none_or(|most| u32::from(self.engagement(enemy).engaged) < most)
    }

    /// Its best melee attack on an enemy.
    #[inline]
    pub fn sweep(&self, enemy: &Enemy, style: Style) -> Result<AttackPlan, Reason> {
        let work_out = || best_sweep(self.me, enemy, self.enemies, &self.allies, style);
        if style == Style::default() { *self.about(enemy).sweep.get_or_init(work_out) } else { work_out() }
    }

    /// Its best shot at an enemy.
    #[inline]
    pub fn shot(&self, enemy: &Enemy, style: Style) -> Result<AttackPlan, Reason> {
        let work_out = || best_shot(self.me, enemy, &self.allies, style, Means::SHOT);
        if style == Style::default() { *self.about(enemy).shot.get_or_init(work_out) } else { work_out() }
    }

    /// The first blow that will land on it.
    #[inline]
    pub fn blow(&self) -> Option<Blow> {
        *self.memos.blow.get_or_init(|| first_blow(self.me, self.enemies))
    }

    pub fn loot(&self) -> Option<Loot> {
        *self.memos.loot.get_or_init(|| best_loot(self.me, &self.allies, &self.memory.failures))
    }

    pub fn ring(&self, enemy: &Enemy) -> Ring {
        Ring::round(self.me, enemy, self.squad, self.has_turn(enemy), self.walker.heading)
    }

    /// The best place to fight an enemy from, and how much better it is than straight ahead.
    pub fn flank(&self, enemy: &Enemy) -> Option<(Place, f32)> {
        *self.about(enemy).flank.get_or_init(|| self.ring(enemy).best(self.me, enemy))
    }

    /// The best place to run to.
    pub fn refuge(&self) -> Option<Place> {
        let work_out = || places::best(refuges(self.me, self.enemies, &self.allies, self.walker.heading));
        *self.memos.refuge.get_or_init(work_out)
    }

    pub fn cover(&self, enemy: &Enemy) -> Option<Place> {
        let (mut found, failures) = (None, &self.memory.failures);
        let offer = |place| found = places::best(found.into_iter().chain([place]));
        firing::cover_places(self.me, enemy, &self.allies, failures, self.walker.heading, offer);
        found
    }
}
