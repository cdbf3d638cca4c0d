//! What one unit knows in one think: what it perceives and remembers, and what it has worked out so far.

use std::cell::{Cell, OnceCell};

use arrayvec::ArrayVec;
use skirmish_sim::{
    CreatureId, Event, Ticks, UnitId, Vec2,
    defs::{Creature, Defs, Form},
    observation::{ATTENTION, Noticed, Notices, Observation, Tell},
    unit::Body,
};

use crate::{
    Awareness, CompiledWorld,
    actions::Deed,
    arsenal::Profile,
    judge::{Danger, Loot, Place, Plan, Standing},
    mind::{MEMORY, Memory, Mind},
    squads::{Claim, Squads},
};

/// Stands for "never" or "nowhere" in inputs that are times or distances.
pub const FAR: f32 = 1000.0;
/// How far a look at its neighbours goes: enough for a sword and a step.
const NEIGHBOURHOOD: f32 = 5.0;
const NEAREST_FEW: usize = 4;
/// Seconds for which a call-out is borne in mind.
const CALL_OUT_TIME: f32 = 10.0;

/// An enemy that a unit knows of.
pub struct Foe<'a> {
    pub unit: UnitId,
    pub position: Vec2,
    pub distance: f32,
    pub health_share: f32,
    pub creature: CreatureId,
    /// Its first form, unless it is perceived now.
    pub form: &'a Form,
    /// Its place in the list.
    place: u8,
    /// When it was last perceived or told of.
    pub at: Ticks,
    /// Only while it is in sight.
    pub sight: Option<(&'a Body, Noticed)>,
}

/// What is worked out about one enemy in depth, which is done for few.
#[derive(Default)]
pub struct Study {
    pub standing: OnceCell<Standing>,
    pub melee: OnceCell<Result<Plan, &'static str>>,
    pub shot: OnceCell<Result<Plan, &'static str>>,
    /// The best place, and how much better it is than the present one.
    pub flank: OnceCell<Option<(Place, f32)>>,
}

impl Study {
    #[inline]
    pub fn forget(&mut self) {
        _ = (self.standing.take(), self.melee.take(), self.shot.take(), self.flank.take());
    }
}

pub type Foes<'a> = ArrayVec<Foe<'a>, MEMORY>;

pub struct Situation<'a> {
    pub seen: Observation<'a>,
    pub compiled: &'a CompiledWorld,
    pub squads: &'a Squads,
    pub mind: &'a Mind,
    /// Nearest first.
    pub foes: &'a [Foe<'a>],
    /// What it can do with all that it carries.
    pub own: Profile,
    /// What it told its allies at its last think.
    pub claim: Option<(UnitId, &'a Claim)>,
    pub scratch: &'a Scratch,
    allies: OnceCell<Notices>,
    neighbours: OnceCell<Notices>,
    pub danger: OnceCell<Option<Danger>>,
    pub refuge: OnceCell<Option<Place>>,
    pub loot: OnceCell<Option<Loot>>,
    /// What the last option that was found possible would do. After a choice, that is the winner's.
    pub prepared: Cell<Option<Deed>>,
}

/// Buffers that a thread reuses from think to think.
#[derive(Default)]
pub struct Scratch {
    pub room: std::cell::RefCell<Vec<u64>>,
    /// By foe.
    pub studies: [Study; MEMORY],
}

impl<'a> Foe<'a> {
    fn recalled(memory: Memory, seen: &Observation<'a>) -> Self {
        let Memory { unit, position, at, health_share, creature, .. } = memory;
        let (distance, form) = (position.distance(seen.body.position), &seen.defs()[creature].forms[0]);
        Self { unit, position, distance, health_share, creature, form, place: 0, at, sight: None }
    }
}

/// Looks, listens and reads the inbox; brings the memory up to date; and lists the enemies known.
#[inline]
pub fn perceive<'a>(
    seen: &Observation<'a>,
    mind: &mut Mind,
    room: &mut Vec<u64>,
    foes: &mut Foes<'a>,
    events: &mut Vec<Event>,
) {
    let (now, rules) = (seen.now, seen.book.rules());
    let was_in_sight = |unit| mind.memory.iter().any(|memory| memory.unit == unit && memory.in_sight);
    // Bits for the memories that something newer replaces.
    let mut replaced = 0_u32;
    let mut replace = |unit: UnitId, likely: usize| {
        // The order seldom changes between thinks.
        let is_it = |memory: &Memory| memory.unit == unit;
        let place = if mind.memory.get(likely).is_some_and(is_it) {
            likely
        } else {
            mind.memory.iter().position(is_it)?
        };
        replaced |= 1 << place;
        Some(&mind.memory[place])
    };
    for noticed in &seen.enemies(was_in_sight, room) {
        let (unit, body) = (noticed.unit(), seen.look(noticed));
        let before = replace(unit, foes.len());
        if noticed.seen && !before.is_some_and(|memory| memory.in_sight) {
            events.push(Event::Spotted { unit: seen.id, target: unit });
        }
        let health_share = if noticed.seen {
            body.health / body.max_health
        } else {
            before.map_or(1.0, |memory| memory.health_share)
        };
        // The blind place a nearby enemy by ear well enough to strike it, though they can't read its moves.
        let placed = noticed.seen || (seen.creature.vision.is_empty() && noticed.distance <= NEIGHBOURHOOD);
        let (position, distance, sight) =
            (noticed.position, noticed.distance, placed.then_some((body, *noticed)));
        let (creature, form) = (body.creature, seen.book.form_of(body));
        foes.push(Foe { unit, position, distance, health_share, creature, form, place: 0, at: now, sight });
    }

    let perceived = foes.len();
    for &(unit, position) in &seen.inbox().attackers {
        if !foes.is_full() && foes.iter().all(|foe| foe.unit != unit) && seen.is_in_fight(unit) {
            let health_share = replace(unit, 0).map_or(1.0, |memory| memory.health_share);
            let told = Memory {
                unit,
                position,
                at: now,
                health_share,
                creature: seen.identify(unit),
                in_sight: false,
            };
            foes.push(Foe::recalled(told, seen));
        }
    }
    // What it only remembers gets whatever attention is left.
    let mut rest = !replaced & ((1 << mind.memory.len()) - 1);
    while rest != 0 && foes.len() < ATTENTION {
        let memory = mind.memory[rest.trailing_zeros() as usize];
        rest &= rest - 1;
        let foe = Foe::recalled(memory, seen);
        // It gives up on an enemy once it has stood where that was, and found nobody.
        let searched = foe.distance < seen.body.radius + 0.5;
        if (now - memory.at) as f32 * seen.book.dt <= rules.memory
            && !searched
            && seen.is_in_fight(memory.unit)
        {
            foes.push(foe);
        }
    }
    for added in perceived.max(1)..foes.len() {
        let mut place = added;
        while place > 0 && foes[place - 1].distance > foes[place].distance {
            foes.swap(place - 1, place);
            place -= 1;
        }
    }
    mind.memory.clear();
    for foe in &*foes {
        let Foe { unit, position, at, health_share, creature, sight, .. } = *foe;
        mind.memory.push(Memory { unit, position, at, health_share, creature, in_sight: sight.is_some() });
    }

    if let Some((target, plate)) = seen.inbox().weak_plate {
        mind.weak_plate = Some((target, plate, now + rules.ticks(CALL_OUT_TIME)));
    }
    if !seen.body.in_combat {
        foes.clear();
    } else if seen.creature.peaceful {
        spare_bystanders(seen, mind, foes);
    }
    // Last, because a foe's place finds its study, and only the studies of this list are cleared.
    foes.iter_mut().zip(0..).for_each(|(foe, place)| foe.place = place);
}

/// A peaceful creature fights only the sides that have provoked it.
#[cold]
fn spare_bystanders(seen: &Observation, mind: &mut Mind, foes: &mut Foes) {
    let bit = |unit| 1_u64 << (seen.side_of(unit).index() % 64);
    seen.inbox().attackers.iter().for_each(|&(attacker, _)| mind.grudges |= bit(attacker));
    // With no grudge, whoever provoked it died in the act, and it takes no chances.
    foes.retain(|foe| mind.grudges == 0 || mind.grudges & bit(foe.unit) != 0);
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(
        seen: Observation<'a>,
        compiled: &'a CompiledWorld,
        squads: &'a Squads,
        mind: &'a Mind,
        own: Profile,
        foes: &'a [Foe<'a>],
        scratch: &'a Scratch,
    ) -> Self {
        let (allies, neighbours, danger, refuge, loot, prepared) = Default::default();
        Self {
            seen,
            compiled,
            squads,
            mind,
            foes,
            own,
            claim: squads.own(mind.membership),
            scratch,
            allies,
            neighbours,
            danger,
            refuge,
            loot,
            prepared,
        }
    }

    #[inline]
    pub fn defs(&self) -> &'a Defs {
        self.seen.defs()
    }

    #[inline]
    pub fn here(&self) -> Vec2 {
        self.seen.body.position
    }

    #[inline]
    pub fn seconds(&self, ticks: Ticks) -> f32 {
        ticks as f32 * self.seen.book.dt
    }

    /// The allies that it sees or hears, nearest first. It looks only when something asks.
    #[inline]
    pub fn allies(&self) -> &[Noticed] {
        self.allies.get_or_init(|| self.seen.allies(f32::INFINITY, &mut self.scratch.room.borrow_mut()))
    }

    /// Those of [`Self::allies`] that are within `radius`. A short look is much quicker than a long one.
    #[inline]
    pub fn allies_within(&self, radius: f32) -> &[Noticed] {
        let near = if radius <= NEIGHBOURHOOD && self.allies.get().is_none() {
            self.neighbours
                .get_or_init(|| self.seen.allies(NEIGHBOURHOOD, &mut self.scratch.room.borrow_mut()))
        } else {
            self.allies()
        };
        &near[..near.iter().take_while(|ally| ally.distance < radius).count()]
    }

    /// How many of the foes, from the nearest, are worth weighing as targets. With only a melee weapon that
    /// is the nearest few, its present target, and at least one that it can see.
    #[inline]
    pub fn foes_worth_weighing(&self) -> usize {
        if self.own.range > 0.0 || self.foes.len() <= NEAREST_FEW {
            return self.foes.len();
        }
        let current = self.mind.choice.and_then(|choice| choice.target);
        let current = self.foes.iter().position(|foe| Some(foe.unit) == current);
        let visible = self.foes.iter().position(|foe| foe.sight.is_some());
        NEAREST_FEW.max(current.max(visible).map_or(0, |place| place + 1))
    }

    #[inline]
    pub fn creature_of(&self, foe: &Foe) -> &'a Creature {
        &self.defs()[foe.creature]
    }

    #[inline]
    pub fn form_of<'f>(&self, foe: &Foe<'f>) -> &'f Form {
        foe.form
    }

    #[inline]
    pub fn study(&self, foe: &Foe) -> &'a Study {
        &self.scratch.studies[usize::from(foe.place)]
    }

    /// What a foe looks able to do.
    #[inline(always)]
    pub fn profile_of(&self, foe: &Foe) -> Profile {
        match foe.sight {
            Some((body, _)) => self.compiled.arsenal.apparent(body.creature, body.form, body.wielded),
            None => self.compiled.arsenal.typical(foe.creature),
        }
    }

    #[inline]
    pub fn tell_of(&self, foe: &Foe) -> Tell {
        foe.sight.map_or(Tell::Nothing, |(_, noticed)| self.seen.tell(&noticed))
    }

    #[inline]
    pub fn health_of(&self, foe: &Foe) -> f32 {
        foe.health_share * self.creature_of(foe).health
    }

    /// A unit vector toward a foe.
    #[inline]
    pub fn toward(&self, foe: &Foe) -> Vec2 {
        if foe.distance > 1e-4 { (foe.position - self.here()) / foe.distance } else { self.seen.body.facing }
    }

    /// How far a foe is beyond its melee reach.
    #[inline]
    pub fn gap(&self, foe: &Foe) -> f32 {
        foe.distance - self.own.melee_reach - self.form_of(foe).radius
    }

    /// The outer radii of the close and the mid band, from its centre to the edge of another body.
    #[inline]
    pub fn bands(&self) -> [f32; 2] {
        [
            self.own.melee_reach,
            self.own.melee_reach + self.seen.creature.dash.map_or(0.0, |dash| dash.distance),
        ]
    }

    #[inline]
    pub fn faces_me(&self, foe: &Foe) -> bool {
        foe.sight.is_some_and(|(body, _)| body.facing.dot(self.toward(foe)) < -0.8)
    }

    /// A foe's speed toward it.
    #[inline]
    pub fn closing(&self, foe: &Foe) -> f32 {
        foe.sight.map_or(0.0, |(body, _)| -body.velocity.dot(self.toward(foe)))
    }

    /// Fills in what it sees, hears and remembers.
    pub fn describe(&self, view: &mut Awareness) {
        for memory in &self.mind.memory {
            match memory {
                Memory { in_sight: true, .. } => view.sees.push(memory.unit),
                Memory { at, .. } if *at == self.seen.now => view.hears.push((memory.unit, memory.position)),
                _ => view.remembers.push((memory.unit, memory.position, memory.at)),
            }
        }
        for ally in self.allies() {
            if self.seen.sees(ally) {
                view.sees.push(ally.unit())
            } else {
                view.hears.push((ally.unit(), ally.position))
            }
        }
        view.bands = self.bands();
    }
}
