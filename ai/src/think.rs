//! One think of one unit: perceive, choose, and turn the choice into an intent.

use skirmish_sim::{
    Event, Posture, UnitId,
    intent::{Act, Intent, Movement},
    observation::Observation,
    random::{Purpose, derive},
    unit::Activity,
};

use crate::{
    CompiledWorld, Decision, Explain, Explanation,
    actions::{self, Deed, FollowThrough, Footing, Go},
    mind::Mind,
    navigation::Search,
    scoring::repertoire,
    situation::{Foes, Scratch, Situation, Study, perceive},
    squads::{Claim, Role, Squads},
};

/// Seconds for which a cornered unit stands and fights before it looks for a way out again.
const LAST_STAND: f32 = 3.0;
/// The share of its health that a routed unit must regain to come back.
const RALLY: f32 = 0.25;

/// What all the thinks of one tick read.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub compiled: &'a CompiledWorld,
    pub squads: &'a Squads,
    pub explain: &'a Explain,
}

/// What a think asks for. Nothing is applied until all of the tick's thinks are done.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub decision: Decision,
    pub intent: Intent,
    pub claim: Option<(UnitId, Claim)>,
}

/// One thread's buffers, and the results of its share of the thinks.
#[derive(Default)]
pub struct Thinker {
    scratch: Scratch,
    pub search: Search,
    pub wishes: Vec<Wish>,
    pub events: Vec<Event>,
    pub thoughts: Vec<Explanation>,
}

impl Thinker {
    #[inline]
    pub fn think(&mut self, shared: Shared, seen: Observation, mind: &mut Mind) {
        let mut foes = Foes::new();
        perceive(&seen, mind, self.scratch.room.get_mut(), &mut foes, &mut self.events);
        if mind.piloted {
            return;
        }
        take_stock(&seen, mind);
        self.scratch.studies[..foes.len()].iter_mut().for_each(Study::forget);
        let own = shared.compiled.arsenal.carried(&seen);
        if mind.repertoire.0 != own.means || mind.repertoire.1 == 0 {
            mind.repertoire = (own.means, repertoire(|action| own.means.allow(action).is_ok()));
        }

        let situation = Situation::new(seen, shared.compiled, shared.squads, mind, own, &foes, &self.scratch);
        let scorer = &shared.compiled.scorers[mind.brain.0 as usize];
        // The luck changes once a second, so that a random pick is not a new pick at every think.
        let luck = if scorer.brain.randomness > 0.0 {
            derive(seen.unit.key, Purpose::Choice, (seen.now / seen.book.rules().tick_rate).into())
        } else {
            0
        };
        let pick = scorer.choose(&mut &situation, mind.choice, luck);
        let deed = situation.prepared.take().unwrap_or_default();
        let choice = pick.map(|pick| pick.choice);
        let option = choice.map(|choice| &scorer.brain.options[choice.option as usize]);
        let changed = choice != mind.choice;

        let thought = shared.explain.wants(&seen, changed).then(|| {
            let mut thought = Explanation { unit: seen.id, choice, ..Default::default() };
            scorer.explain(&mut &situation, mind.choice, &mut thought);
            situation.describe(&mut thought.mind);
            if let (Some(option), Some(pick)) = (option, pick) {
                actions::places(&situation, option.action, pick.target, &mut thought.mind.places);
            }
            thought
        });
        let swing = actions::follow_through(&situation);
        let minds_bodies = mind.blocked > 0 || option.is_some_and(|option| option.style.spare_allies);
        let footing = if swing.is_none() && minds_bodies && deed.walks(&seen) {
            Footing::of(&situation)
        } else {
            Footing::default()
        };
        let newly_cornered =
            mind.routed_at.is_some() && mind.cornered_until <= seen.now && situation.is_cornered_now();
        drop(situation);

        if changed {
            if let Some(left) = mind.choice.filter(|_| deed.walks(&seen)) {
                let left = scorer.brain.options[left.option as usize].action;
                if option.is_none_or(|option| option.action != left) {
                    actions::walk_away_from(left, &seen, mind);
                }
            }
            (mind.choice, mind.chosen_at) = (choice, seen.now);
        }
        if newly_cornered {
            mind.cornered_until = seen.now + seen.book.rules().ticks(LAST_STAND);
        }
        let movement = actions::walk(deed.go, &seen, shared.compiled, &footing, mind, &mut self.search);
        if let (Some(option), Act::Attack { .. }) = (option, deed.act) {
            mind.spares_allies = option.style.spare_allies;
        }
        let intent = intent(&seen, mind, &deed, movement, swing);
        let claim = turn_in_use(shared, &seen, mind)
            .or_else(|| choice.and_then(|choice| claim(shared, &seen, mind, choice.target?, &deed)));
        let locked = !matches!(seen.unit.activity, Activity::Ready | Activity::Guarding);
        self.wishes.push(Wish {
            decision: Decision { unit: seen.id, choice, changed, locked },
            intent,
            claim,
        });
        if let Some(mut thought) = thought {
            thought.mind.path.extend(mind.route.waypoints());
            if let (true, Movement::To { first, then }) = (thought.mind.path.is_empty(), movement) {
                thought.mind.path.extend([first, then].into_iter().take(1 + usize::from(first != then)));
            }
            self.thoughts.push(thought);
        }
    }
}

impl Deed {
    #[inline]
    fn walks(&self, seen: &Observation) -> bool {
        match self.go {
            Go::Nowhere => false,
            Go::Close { at, hold, .. } => at.distance(seen.body.position) > hold + 0.1,
            _ => true,
        }
    }
}

impl Explain {
    #[inline]
    fn wants(&self, seen: &Observation, changed: bool) -> bool {
        let listed = |list: &[bool]| list.get(seen.id.index()).copied().unwrap_or(false);
        let periodic = || self.period > 0 && seen.now % self.period < seen.book.rules().think_period();
        listed(&self.always) || (listed(&self.changes) && (changed || periodic()))
    }
}

/// Notes whether it is getting anywhere, and whether it has its nerve back.
#[inline]
fn take_stock(seen: &Observation, mind: &mut Mind) {
    let (body, unit) = (seen.body, seen.unit);
    let slow = body.velocity.length_squared() < 0.1 * unit.speed * unit.speed;
    let jammed = slow
        && unit.crowded
        && unit.intent.movement != Movement::Stay
        && matches!(unit.activity, Activity::Ready);
    mind.blocked = if jammed { mind.blocked.wrapping_add(1).max(1) } else { mind.blocked / 2 };
    mind.routed_at = mind.routed_at.filter(|&then| body.health / body.max_health < then + RALLY);
}

#[inline]
fn intent(
    seen: &Observation,
    mind: &mut Mind,
    deed: &Deed,
    movement: Movement,
    swing: Option<FollowThrough>,
) -> Intent {
    if deed.disengaging {
        mind.routed_at.get_or_insert(seen.body.health / seen.body.max_health);
    }
    mind.stance =
        deed.stance.unwrap_or(if movement == Movement::Stay { mind.stance } else { Posture::Standing });
    let Deed { face, act, disengaging, urgent, .. } = *deed;
    let mut intent = Intent { movement, face, act, posture: mind.stance, disengaging, abandon: urgent };
    match (swing, seen.unit.activity) {
        // A swing that has begun is seen through, whatever the unit means to do next.
        (Some(FollowThrough::Move(movement)), _) => (intent.movement, intent.abandon) = (movement, false),
        (Some(FollowThrough::PullTheBlow), _) => (intent.act, intent.abandon) = (Act::Nothing, true),
        // Acting would close the window early.
        (None, Activity::Parrying { caught: false }) => intent.act = Act::Nothing,
        // A shot at someone who is no longer worth it is lowered, not loosed. A throw is not.
        (None, Activity::Attacking(shot)) => {
            intent.abandon |= !seen.defs()[shot.attack].delivery.is_throw();
        }
        _ => {}
    }
    intent
}

/// Under a limit on attackers, a unit keeps its turn until its swing is over, whatever it means to do next.
#[inline]
fn turn_in_use(shared: Shared, seen: &Observation, mind: &Mind) -> Option<(UnitId, Claim)> {
    seen.book.rules().max_attackers?;
    let Activity::Attacking(swing) = seen.unit.activity else { return None };
    let (target, claim) = shared.squads.own(mind.membership)?;
    (swing.aim.unit() == Some(target) && claim.role == Role::Melee).then_some((target, *claim))
}

#[inline]
fn claim(
    shared: Shared,
    seen: &Observation,
    mind: &Mind,
    target: UnitId,
    deed: &Deed,
) -> Option<(UnitId, Claim)> {
    let (role, damage) = deed.claim.filter(|_| shared.compiled.cooperative)?;
    let held = shared.squads.own(mind.membership).filter(|&(old, claim)| old == target && claim.role == role);
    let rank = held.map_or((seen.now, seen.unit.key as u32), |(_, claim)| claim.rank);
    let place = match deed.go {
        Go::Round { to, .. } => to,
        _ => seen.body.position,
    };
    Some((target, Claim { side: seen.body.side, place, role, damage, rank }))
}
