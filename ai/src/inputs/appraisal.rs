//! What a unit knows in one think, with the estimates that it has made so far. Each is made once, when first
//! asked for.

use std::{
    cell::{OnceCell, RefCell},
    ops::Deref,
};

use skirmish_sim::{UnitId, Vec2};

use crate::{
    knowledge::{Enemy, Engagement, MOST_ENEMIES, Means, Person},
    movement::Walker,
    places::{Answer, Asking, Candidates, Kept, Siting, SitingId, Surroundings, answer},
    reason::Reason,
    tactics::{
        attacks::{AttackPlan, Style},
        blasts::{BlastPlan, best_blast},
        blows::{Blow, first_blow},
        gear::{Loot, best_loot},
        melee::best_sweep,
        ranks::rank,
        rates::{best_rate_against, bite_here, is_plain},
        shooting::best_shot,
    },
    utility::{Course, Target},
};

/// A brain's place queries, ready to run.
#[derive(Clone, Debug)]
pub struct Sitings {
    pub list: Vec<Siting>,
    /// Those that inputs read: for `flank_gain`, `cover_time` and `cornered`.
    pub flank: SitingId,
    pub cover: SitingId,
    pub refuge: SitingId,
}

#[derive(Clone, Copy)]
pub struct Appraisal<'a> {
    pub around: &'a Surroundings<'a>,
    pub walker: &'a Walker,
    pub course: &'a Course,
    pub sitings: &'a Sitings,
    pub kept: &'a Kept,
    pub memos: &'a Memos,
    pub answers: &'a RefCell<Answers>,
}

impl<'a> Deref for Appraisal<'a> {
    type Target = Surroundings<'a>;

    #[inline(always)]
    fn deref(&self) -> &Surroundings<'a> {
        self.around
    }
}

/// Room for the estimates, which a thread reuses from think to think.
#[derive(Default)]
pub struct Memos {
    blow: OnceCell<Option<Blow>>,
    loot: OnceCell<Option<Loot>>,
    enemies: [EnemyMemos; MOST_ENEMIES],
}

#[derive(Default)]
struct EnemyMemos {
    engagement: OnceCell<Engagement>,
    rank: OnceCell<f32>,
    best_rate: OnceCell<f32>,
    bite: OnceCell<f32>,
    /// In the default style, and in that with `weave`.
    sweeps: [OnceCell<Result<AttackPlan, Reason>>; 2],
    shot: OnceCell<Result<AttackPlan, Reason>>,
    blast: OnceCell<Result<BlastPlan, Reason>>,
}

/// The same for the answers of place queries.
#[derive(Default)]
pub struct Answers {
    /// In the order in which this think asked for them.
    pub list: Vec<Answer>,
    candidates: Candidates,
}

impl Memos {
    /// Empties them for a think with this many enemies.
    #[inline]
    pub fn forget(&mut self, enemies: usize) {
        _ = (self.blow.take(), self.loot.take());
        for memos in &mut self.enemies[..enemies] {
            _ = (
                memos.engagement.take(),
                memos.rank.take(),
                memos.best_rate.take(),
                memos.bite.take(),
                memos.sweeps[0].take(),
                memos.sweeps[1].take(),
                memos.shot.take(),
                memos.blast.take(),
            );
        }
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
        self.enemy_if_any(target).expect("the loader lets only an option with an enemy ask for one")
    }

    #[inline(always)]
    pub fn enemy_if_any(&self, target: Target) -> Option<&'a Enemy<'a>> {
        if let Target::Enemy(index) = target { Some(&self.around.enemies[index]) } else { None }
    }

    /// The enemy or ally that an option is scored against.
    #[inline(always)]
    pub fn person(&self, target: Target) -> Person<'a> {
        match target {
            Target::Enemy(index) => self.around.enemies[index].person(self.around.me),
            Target::Ally(index) => self.around.allies.by_need(index),
            Target::Nobody => unreachable!("the loader lets only an option with a target ask for one"),
        }
    }

    #[inline]
    pub fn is_current(&self, unit: UnitId) -> bool {
        self.course.choice.is_some_and(|choice| choice.target == Some(unit))
    }

    #[inline]
    pub fn engagement(&self, enemy: &Enemy) -> Engagement {
        *self.about(enemy).engagement.get_or_init(|| self.side.engagement(enemy.unit))
    }

    #[inline]
    pub fn rank(&self, enemy: &Enemy) -> f32 {
        *self.about(enemy).rank.get_or_init(|| rank(self.me, enemy, self.side))
    }

    #[inline]
    pub fn best_rate(&self, enemy: &Enemy) -> f32 {
        let work_out = || best_rate_against(self.me, enemy);
        if is_plain(self.me, enemy) { work_out() } else { *self.about(enemy).best_rate.get_or_init(work_out) }
    }

    #[inline]
    pub fn bite(&self, enemy: &Enemy) -> f32 {
        let work_out = || bite_here(self.me, enemy);
        if is_plain(self.me, enemy) { work_out() } else { *self.about(enemy).bite.get_or_init(work_out) }
    }

    /// Whether the world's limit on attackers leaves room for it.
    #[inline]
    pub fn may_engage(&self, enemy: &Enemy) -> bool {
        self.me.rules().max_attackers.is_none_or(|most| u32::from(self.engagement(enemy).turns_taken) < most)
    }

    /// Its best melee attack on an enemy.
    #[inline]
    pub fn sweep(&self, enemy: &Enemy, style: Style) -> Result<AttackPlan, Reason> {
        let work_out = || best_sweep(self.me, enemy, self.enemies, self.allies, style);
        let is_usual = Style { weave: false, ..style } == Style::default();
        if is_usual {
            *self.about(enemy).sweeps[usize::from(style.weave)].get_or_init(work_out)
        } else {
            work_out()
        }
    }

    /// Its best shot at an enemy.
    #[inline]
    pub fn shot(&self, enemy: &Enemy, style: Style) -> Result<AttackPlan, Reason> {
        let work_out = || best_shot(self.me, enemy, self.allies, style, Means::SHOT);
        if style == Style::default() { *self.about(enemy).shot.get_or_init(work_out) } else { work_out() }
    }

    /// Its best placed attack on an enemy.
    pub fn blast(&self, enemy: &Enemy) -> Result<BlastPlan, Reason> {
        *self.about(enemy).blast.get_or_init(|| best_blast(self.me, enemy, self.enemies, self.allies))
    }

    /// Whether its duty lets it go after an enemy.
    #[inline]
    pub fn may_pursue(&self, enemy: &Enemy) -> bool {
        self.errand()
            .is_none_or(|(duty, errand)| errand.allows(duty, self.me, enemy, self.is_current(enemy.unit)))
    }

    /// The first blow that will land on it.
    #[inline]
    pub fn blow(&self) -> Option<Blow> {
        *self.memos.blow.get_or_init(|| first_blow(self.me, self.enemies))
    }

    /// One who was sent on a journey unarmed takes none.
    pub fn loot(&self) -> Option<Loot> {
        let is_civilian =
            || self.me.form.weapons.is_empty() && self.duty.is_some_and(|duty| duty.is_a_journey());
        let best = || best_loot(self.me, self.allies, &self.memory.failures).filter(|_| !is_civilian());
        *self.memos.loot.get_or_init(best)
    }

    /// What one of its brain's queries comes to. One that reads the target takes the nearest enemy if given none.
    pub fn answer(&self, id: SitingId, target: Option<&Enemy>) -> Option<Answer> {
        let siting = &self.sitings.list[usize::from(id.0)];
        let target = if siting.reads_target { Some(target.or(self.enemies.first())?) } else { None };
        let unit = target.map(|enemy| enemy.unit);
        let Answers { list, candidates } = &mut *self.answers.borrow_mut();
        Some(list.iter().copied().find(|known| (known.siting, known.target) == (id, unit)).unwrap_or_else(
            || {
                let asking = Asking {
                    id,
                    siting,
                    target,
                    last: self.kept.find(id, unit),
                    heading: self.walker.heading.filter(|_| self.course.ongoing().is_some()),
                };
                *list.push_mut(answer(self.around, asking, id == self.sitings.flank, candidates))
            },
        ))
    }

    pub fn place(&self, id: SitingId, target: Option<&Enemy>) -> Option<Vec2> {
        self.answer(id, target)?.place
    }
}
