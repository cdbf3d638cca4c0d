//! What one unit knows in one think: what it perceives and remembers, and what it has worked out so far.

use std::cell::{Cell, OnceCell};

use arrayvec::ArrayVec;
use skirmish_sim::{
    CreatureId, Event, Ticks, UnitId, Vec2,
    defs::{Creature, Defs, Form},
    observation::{ATTENTION, Noticed, Observation, Tell},
    unit::Body,
};

use crate::{
    MindView, Stage,
    actions::Deed,
    arsenal::Profile,
    judge::{Danger, Loot, Place, Plan, Standing},
    mind::{MEMORY, Memory, Mind},
    squads::Squads,
};

/// Stands for "never" or "nowhere" in inputs that are times or distances.
pub const FAR: f32 = 1000.0;
/// Seconds for which a call-out is borne in mind.
const CALL_OUT_TIME: f32 = 10.0;

/// An enemy that a unit knows of.
pub struct Foe<'a> {
    pub unit: UnitId,
    pub position: Vec2,
    pub distance: f32,
    pub health_share: f32,
    pub creature: CreatureId,
    /// When it was last perceived or told of.
    pub at: Ticks,
    /// Only while it is in sight.
    pub sight: Option<(&'a Body, Noticed)>,
    pub standing: OnceCell<Standing>,
}

/// What is worked out about one enemy in depth, which is done for few.
#[derive(Default)]
pub struct Study {
    pub melee: OnceCell<Result<Plan, &'static str>>,
    pub shot: OnceCell<Result<Plan, &'static str>>,
    /// The best place, and how much better it is than the present one.
    pub flank: OnceCell<Option<(Place, f32)>>,
}

pub type Foes<'a> = ArrayVec<Foe<'a>, MEMORY>;

pub struct Situation<'a> {
    pub seen: Observation<'a>,
    pub stage: &'a Stage,
    pub squads: &'a Squads,
    pub mind: &'a Mind,
    /// Nearest first.
    pub foes: &'a [Foe<'a>],
    /// What it can do with all that it carries.
    pub own: Profile,
    pub scratch: &'a Scratch,
    allies: OnceCell<ArrayVec<Noticed, ATTENTION>>,
    pub danger: OnceCell<Option<Danger>>,
    pub refuge: OnceCell<Option<Place>>,
    pub loot: OnceCell<Option<Loot>>,
    /// What the last option that was found possible would do. After a choice, that is the winner's.
    pub prepared: Cell<Option<Deed>>,
}

/// Buffers that a thread reuses from think to think.
#[derive(Default)]
pub struct Scratch {
    pub noticed: std::cell::RefCell<Vec<Noticed>>,
    /// By foe.
    pub studies: [Study; MEMORY],
}

/// Looks, listens and reads the inbox; brings the memory up to date; and lists the enemies known.
#[inline]
pub fn perceive<'a>(
    seen: &Observation<'a>,
    mind: &mut Mind,
    noticed: &mut Vec<Noticed>,
    foes: &mut Foes<'a>,
    events: &mut Vec<Event>,
) {
    let (now, from, rules) = (seen.now, seen.body.position, seen.book.rules());
    let was_in_sight = |unit| mind.memory.iter().any(|memory| memory.unit == unit && memory.in_sight);
    seen.enemies(was_in_sight, noticed);
    // Bits for the memories that perception replaces.
    let mut refreshed = 0_u32;
    for noticed in noticed.iter() {
        let (unit, body) = (noticed.unit(), seen.look(noticed));
        let place = mind.memory.iter().position(|memory| memory.unit == unit);
        let before = place.map(|place| &mind.memory[place]);
        refreshed |= place.map_or(0, |place| 1 << place);
        if noticed.seen && !before.is_some_and(|memory| memory.in_sight) {
            events.push(Event::Spotted { unit: seen.id, target: unit });
        }
        let health_share = if noticed.seen {
            body.health / body.max_health
        } else {
            before.map_or(1.0, |memory| memory.health_share)
        };
        let (position, distance, sight) =
            (noticed.position, noticed.distance, noticed.seen.then_some((body, *noticed)));
        foes.push(Foe {
            unit,
            position,
            distance,
            health_share,
            creature: body.creature,
            at: now,
            sight,
            standing: OnceCell::new(),
        });
    }

    let recall = |foes: &mut Foes<'a>, Memory { unit, position, at, health_share, creature, .. }: Memory| {
        let distance = position.distance(from);
        let place = foes.iter().rposition(|foe| foe.distance <= distance).map_or(0, |place| place + 1);
        if place < MEMORY {
            foes.truncate(MEMORY - 1);
            foes.insert(
                place,
                Foe {
                    unit,
                    position,
                    distance,
                    health_share,
                    creature,
                    at,
                    sight: None,
                    standing: OnceCell::new(),
                },
            );
        }
    };
    for &(unit, position) in &seen.inbox().attackers {
        if seen.is_in_fight(unit) && foes.iter().all(|foe| foe.unit != unit) {
            let place = mind.memory.iter().position(|memory| memory.unit == unit);
            refreshed |= place.map_or(0, |place| 1 << place);
            let health_share = place.map_or(1.0, |place| mind.memory[place].health_share);
            recall(
                foes,
                Memory {
                    unit,
                    position,
                    at: now,
                    health_share,
                    creature: seen.identify(unit),
                    in_sight: false,
                },
            );
        }
    }
    if refreshed.count_ones() as usize != mind.memory.len() {
        let span = rules.ticks(rules.memory);
        for (_, &memory) in mind.memory.iter().enumerate().filter(|(place, _)| refreshed & 1 << place == 0) {
            // It gives up on an enemy once it has stood where that was, and found nobody.
            let searched = memory.position.distance(from) < seen.body.radius + 0.5;
            if now - memory.at <= span && !searched && seen.is_in_fight(memory.unit) {
                recall(foes, memory);
            }
        }
    }
    mind.memory.clear();
    mind.memory.extend(foes.iter().map(|foe| {
        let Foe { unit, position, at, health_share, creature, .. } = *foe;
        Memory { unit, position, at, health_share, creature, in_sight: foe.sight.is_some() }
    }));

    if let Some((target, plate)) = seen.inbox().weak_plate {
        mind.weak_plate = Some((target, plate, now + rules.ticks(CALL_OUT_TIME)));
    }
    if !seen.body.in_combat {
        foes.clear();
    }
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(
        seen: Observation<'a>,
        stage: &'a Stage,
        squads: &'a Squads,
        mind: &'a Mind,
        foes: &'a [Foe<'a>],
        scratch: &'a Scratch,
    ) -> Self {
        let bare = stage.arsenal.bare(seen.body.creature, seen.body.form);
        let own = seen.slots().fold(bare, |own, slot| own.with(stage.arsenal.weapon(slot.weapon)));
        let (allies, danger, refuge, loot, prepared) = Default::default();
        Self { seen, stage, squads, mind, foes, own, scratch, allies, danger, refuge, loot, prepared }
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
        self.allies.get_or_init(|| {
            let mut noticed = self.scratch.noticed.borrow_mut();
            self.seen.allies(&mut noticed);
            noticed.iter().copied().collect()
        })
    }

    #[inline]
    pub fn creature_of(&self, foe: &Foe) -> &'a Creature {
        &self.defs()[foe.creature]
    }

    #[inline]
    pub fn form_of(&self, foe: &Foe) -> &'a Form {
        &self.creature_of(foe).forms[foe.sight.map_or(0, |(body, _)| body.form.index())]
    }

    /// What a foe looks able to do.
    #[inline]
    pub fn profile_of(&self, foe: &Foe) -> Profile {
        match foe.sight {
            Some((body, _)) => self.stage.arsenal.apparent(body.creature, body.form, body.wielded),
            None => self.stage.arsenal.typical(foe.creature),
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
    pub fn describe(&self, view: &mut MindView) {
        for memory in &self.mind.memory {
            match memory {
                Memory { in_sight: true, .. } => view.sees.push(memory.unit),
                Memory { at, .. } if *at == self.seen.now => view.hears.push((memory.unit, memory.position)),
                _ => view.remembers.push((memory.unit, memory.position, memory.at)),
            }
        }
        for ally in self.allies() {
            if ally.seen {
                view.sees.push(ally.unit())
            } else {
                view.hears.push((ally.unit(), ally.position))
            }
        }
        view.bands = self.bands();
    }
}
