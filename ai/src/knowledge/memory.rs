//! Perceiving enemies, and remembering them from think to think.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use skirmish_sim::{
    Event, PlateId, SignalId, Ticks, UnitId, Vec2,
    observation::{ATTENTION, Notices, Observation},
    on_demand::{Blank, OnDemand},
};

use super::{
    actor::Actor,
    allies::NEIGHBOURHOOD,
    duty::{Barrier, Errand},
    enemies::{Enemies, Enemy, MOST_ENEMIES, direction},
    failures::Failures,
    grievances::Grievances,
    side::{Report, Side},
    sighting::Sighting,
    suspicion::Suspicion,
};

/// Seconds for which a call-out is borne in mind.
const CALL_OUT_TIME: f32 = 10.0;
/// A unit gives up on an enemy once it has stood within this many metres of where that was.
const SEARCHED: f32 = 0.5;
/// The share of its health that a routed unit must regain to come back.
const RALLY: f32 = 0.25;
/// How many times longer it remembers an enemy that it is walking round, as the way may be long and hidden.
const STALKING: f32 = 4.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    /// The share of health that it had when it first ran.
    pub routed_at: Option<f32>,
    /// When it last hurt an enemy, or else came upon those that it now knows of.
    pub fruitful_at: Ticks,
    /// The enemy that it is walking round. It keeps that one in mind for longer.
    pub stalking: Option<UnitId>,
    pub enemies: ArrayVec<Sighting, MOST_ENEMIES>,
    pub failures: Failures,
    /// Kept only for a creature that is slow to notice, or a brain that asks.
    pub suspicion: Option<Box<Suspicion>>,
    /// Kept only for a brain that does duties, if it has one or would go home without.
    pub errand: Option<Box<Errand>>,
    /// In a world with doors: the one in its way, if any, and when to look again.
    pub barrier: Option<Box<(Option<Barrier>, Ticks)>>,
    pub dealings: OnDemand<Dealings>,
}

/// What others have told it and done to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dealings {
    /// A plate that was called out, and until when it bears that in mind.
    called_out: Option<(UnitId, PlateId, Ticks)>,
    /// For a peaceful creature, a bit for each side that has given it cause to fight.
    grudges: u64,
    /// The last of each signal that it has heard, the latest at the end.
    signals: Vec<Heard>,
    /// Kept only for a brain that asks.
    pub grievances: Grievances,
}

impl Blank for Dealings {
    #[inline(always)]
    fn blank() -> &'static Self {
        static BLANK: Dealings =
            Dealings { called_out: None, grudges: 0, signals: Vec::new(), grievances: Grievances::NONE };
        &BLANK
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Heard {
    id: SignalId,
    pub at: Ticks,
    pub about: Vec2,
}

impl Memory {
    /// A fresh one that has this one's room.
    pub fn emptied(self) -> Self {
        let Self { mut failures, mut dealings, .. } = self;
        failures.clear();
        if let Some(dealings) = dealings.if_used() {
            (dealings.called_out, dealings.grudges) = (None, 0);
            dealings.signals.clear();
            dealings.grievances.clear();
        }
        Self { failures, dealings, ..Self::default() }
    }

    /// The last that it heard of a signal, or of any.
    pub fn signal(&self, id: Option<SignalId>) -> Option<&Heard> {
        self.dealings.signals.iter().rfind(|heard| id.is_none_or(|id| heard.id == id))
    }

    /// Takes in the signals that have come since its last turn to think.
    #[inline]
    pub fn listen(&mut self, seen: &Observation, side: Side) {
        for signal in side.new_signals(seen.book.think_period).filter(|_| seen.creature.hearing > 0.0) {
            self.hear(signal.id, signal.about, seen.now);
        }
    }

    pub fn hear(&mut self, id: SignalId, about: Vec2, at: Ticks) {
        self.dealings.signals.retain(|heard| heard.id != id);
        self.dealings.signals.push(Heard { id, at, about });
        self.suspicion.iter_mut().for_each(|suspicion| suspicion.place = Some(about));
    }

    pub fn barrier(&self) -> Option<Barrier> {
        self.barrier.as_ref()?.0
    }

    /// Carries on in an edited world, given what each signal is numbered now.
    pub fn renumber_signals(&mut self, signal: impl Fn(SignalId) -> Option<SignalId>) {
        if let Some(Dealings { signals, .. }) = self.dealings.if_used() {
            signals.retain_mut(|heard| signal(heard.id).map(|id| heard.id = id).is_some());
        }
    }
}

/// What perceiving leaves for remembering to do.
pub struct Perceived {
    /// How many of the enemies were seen or heard. Those are in order already.
    sensed: usize,
    /// A bit for each sighting in memory that a newer one replaces.
    replaced: u32,
}

/// Looks, listens and reads the inbox, and lists the enemies found. With none in sight, it also takes the
/// `reports` of its side, if it heeds them. `room` is a buffer to work in.
#[inline]
pub fn perceive<'a>(
    seen: &Actor<'a>,
    memory: &mut Memory,
    reports: Option<Side>,
    room: &mut Vec<u64>,
    enemies: &mut Enemies<'a>,
    mut events: Option<&mut Vec<Event>>,
) -> Perceived {
    let (known, suspicion, at) = (&memory.enemies, &mut memory.suspicion, seen.now);
    let was_in_sight = |unit| known.iter().any(|sighting| sighting.unit == unit && sighting.in_sight);
    let mut replaced = 0_u32;
    let mut replace = |unit: UnitId, likely: usize| {
        // The order seldom changes between thinks.
        let is_it = |sighting: &Sighting| sighting.unit == unit;
        let index =
            if known.get(likely).is_some_and(is_it) { likely } else { known.iter().position(is_it)? };
        replaced |= 1 << index;
        Some(&known[index])
    };
    let mut found = Notices::new();
    seen.list_enemies(was_in_sight, room, &mut found);
    for noticed in &found {
        let (unit, body) = (noticed.unit(), seen.look(noticed));
        let before = replace(unit, enemies.len());
        if before.is_none() && suspicion.as_mut().is_some_and(|suspicion| !suspicion.spots(seen, noticed)) {
            continue;
        }
        if let Some(events) = &mut events
            && noticed.seen
            && !before.is_some_and(|sighting| sighting.in_sight)
        {
            events.push(Event::Spotted { unit: seen.id, target: unit });
        }
        let health_share = if noticed.seen {
            body.health / body.max_health
        } else {
            before.map_or(1.0, Sighting::health_share)
        };
        // The blind place a nearby enemy by ear well enough to strike it, though they can't read its moves.
        let placed = noticed.seen || (seen.creature.vision.is_empty() && noticed.distance <= NEIGHBOURHOOD);
        let build = seen.arsenal.build(body.creature, body.form);
        enemies.push(Enemy {
            direction: direction(seen.body, noticed.position, noticed.distance),
            anatomy: &build.anatomy,
            profile: if placed {
                seen.arsenal.apparent(build, body.wielded)
            } else {
                seen.arsenal.typical(body.creature)
            },
            weak_plate: seen.weak_plate(noticed),
            unit,
            position: noticed.position,
            facing: if placed { body.facing } else { Vec2::ZERO },
            turned: before.filter(|before| placed && before.in_sight).map_or(0.0, |before| {
                before.facing().perp_dot(body.facing) / ((at - before.at).max(1) as f32 * seen.book.dt)
            }),
            pace: if placed { (body.velocity.dot(body.facing) * 10.0) as u8 } else { 0 },
            distance: noticed.distance,
            health_share,
            creature: body.creature,
            form: seen.book.form_of(body),
            index: 0,
            called_out: None,
            at,
            sight: None,
        });
        // Set in place, which spares the processor a wait for a copy of it.
        if let Some(enemy) = enemies.last_mut().filter(|_| placed) {
            enemy.sight = Some((body, *noticed));
        }
    }
    let sensed = enemies.len();
    for &(unit, position) in &seen.inbox().attackers {
        if !enemies.is_full() && enemies.iter().all(|enemy| enemy.unit != unit) && seen.is_in_fight(unit) {
            let health_share = replace(unit, 0).map_or(1.0, Sighting::health_share);
            let facing = (seen.body.position - position).normalize_or_zero();
            enemies.push(Sighting::new(unit, position, facing, health_share, at).recall(seen));
        }
    }
    if let Some(side) =
        reports.filter(|_| seen.creature.hearing > 0.0 && enemies.iter().all(|enemy| enemy.sight.is_none()))
    {
        let period = seen.book.think_period;
        for report in side.sightings().filter(|report| at - report.seen_at <= period) {
            let Report { enemy: unit, position, facing, health_share, .. } = *report;
            if enemies.len() < ATTENTION
                && enemies.iter().all(|enemy| enemy.unit != unit)
                && seen.is_in_fight(unit)
            {
                replace(unit, 0);
                enemies.push(Sighting::new(unit, position, facing, health_share, at).recall(seen));
            }
        }
    }
    Perceived { sensed, replaced }
}

/// Adds the enemies that it only remembers, brings the memory up to date, and leaves those that it will fight.
#[inline]
pub fn remember<'a>(seen: &Actor<'a>, perceived: Perceived, memory: &mut Memory, enemies: &mut Enemies<'a>) {
    recall_the_rest(seen, &perceived, memory, enemies);
    if memory.enemies.is_empty() {
        memory.fruitful_at = seen.now;
    }
    memory.enemies.clear();
    memory.enemies.extend(enemies.iter().map(Sighting::of));
    if let Some((target, plate)) = seen.inbox().weak_plate {
        memory.dealings.called_out = Some((target, plate, seen.now + seen.book.rules().ticks(CALL_OUT_TIME)));
    }
    memory.suspicion.iter_mut().for_each(|suspicion| suspicion.settle(seen, enemies));
    memory.routed_at.take_if(|then| seen.body.health / seen.body.max_health >= *then + RALLY);

    if !seen.body.in_combat {
        enemies.clear();
    } else if seen.creature.peaceful {
        spare_bystanders(seen, &mut memory.dealings.grudges, enemies);
    }
    enemies.iter_mut().zip(0..).for_each(|(enemy, index)| enemy.index = index);
    if let Some((unit, plate, _)) = memory.dealings.called_out.filter(|call| call.2 > seen.now) {
        enemies.iter_mut().filter(|enemy| enemy.unit == unit).for_each(|enemy| {
            (enemy.called_out, enemy.weak_plate) = (Some(plate), enemy.weak_plate.or(Some((plate, 0.0))))
        });
    }
}

/// What it only remembers gets whatever attention is left.
#[inline]
fn recall_the_rest<'a>(seen: &Actor<'a>, perceived: &Perceived, memory: &Memory, enemies: &mut Enemies<'a>) {
    let mut rest = !perceived.replaced & ((1 << memory.enemies.len()) - 1);
    while rest != 0 && enemies.len() < ATTENTION {
        let enemy = memory.enemies[rest.trailing_zeros() as usize].recall(seen);
        rest &= rest - 1;
        let recent = (seen.now - enemy.at) as f32 * seen.book.dt
            <= seen.book.rules().memory * if memory.stalking == Some(enemy.unit) { STALKING } else { 1.0 };
        if recent && enemy.distance >= seen.body.radius + SEARCHED && seen.is_in_fight(enemy.unit) {
            enemies.push(enemy);
        }
    }
    for added in perceived.sensed.max(1)..enemies.len() {
        let mut index = added;
        while index > 0 && enemies[index - 1].distance > enemies[index].distance {
            enemies.swap(index - 1, index);
            index -= 1;
        }
    }
}

/// A peaceful creature fights only the sides that have provoked it.
#[cold]
fn spare_bystanders(seen: &Observation, grudges: &mut u64, enemies: &mut Enemies) {
    let bit = |unit| 1_u64 << (seen.side_of(unit).index() % u64::BITS as usize);
    seen.inbox().attackers.iter().for_each(|&(attacker, _)| *grudges |= bit(attacker));
    // With no grudge, whoever provoked it died in the act, and it takes no chances.
    enemies.retain(|enemy| *grudges == 0 || *grudges & bit(enemy.unit) != 0);
}
