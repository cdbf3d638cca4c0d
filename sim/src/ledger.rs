//! The notes of one tick: its events, and the changes that hits have asked for.

use glam::Vec2;

use crate::{Event, defs::Resource, ids::*, measures::Ticks, unit::Wound};

/// What the phases of one tick hand on to each other.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub events: Vec<Event>,
    /// Units with a sweep that is active in this tick, in order.
    pub sweeping: Vec<UnitId>,
    /// What detection asks the authority to do, with each request's number.
    pub changes: Vec<(UnitId, u32, Change)>,
    /// Victims and their attackers.
    pub alarms: Vec<(UnitId, UnitId)>,
    /// Each unit that dies in this tick, once, with its killer and whether it fell.
    pub dying: Vec<(UnitId, Option<UnitId>, bool)>,
    /// Units that are disengaging.
    pub running: Vec<UnitId>,
    /// Units whose blow waits a tick, because another's is due sooner.
    pub outrun: Vec<UnitId>,
    /// What hits have called in, to enter at the end of the tick.
    pub summons: Vec<Summons>,
    /// A buffer for the units that one aura reaches.
    pub reached: Vec<UnitId>,
    /// How many units have a parry window open.
    pub parrying: u32,
    /// Whether any body moved, so that the grid is out of date.
    pub moved: bool,
}

impl Ledger {
    pub fn clear(&mut self) {
        self.events.clear();
        self.sweeping.clear();
        self.changes.clear();
        self.alarms.clear();
        self.dying.clear();
        self.running.clear();
        self.summons.clear();
        (self.parrying, self.moved) = (0, false);
    }

    #[inline]
    pub fn request(&mut self, unit: UnitId, change: Change) {
        self.changes.push((unit, self.changes.len() as u32, change));
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Summons {
    pub summoner: UnitId,
    pub beside: UnitId,
    pub creature: CreatureId,
    pub count: u16,
}

/// A request to change one unit.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// `hit_total` is all that the same hit has done so far: the largest hit gets the credit for a death.
    Damage {
        through: f32,
        absorbed: f32,
        source: UnitId,
        hit_total: f32,
    },
    Heal {
        amount: f32,
    },
    Armour {
        amount: f32,
        duration: Ticks,
    },
    Push {
        by: Vec2,
        source: UnitId,
    },
    Stun {
        ticks: Ticks,
    },
    Drain {
        resource: Resource,
        amount: f32,
    },
    Disarm,
    Status {
        status: StatusId,
        stacks: u8,
        source: UnitId,
    },
    /// From an aura: the status lasts its full time from now, and gains no stack.
    Sustain {
        status: StatusId,
        source: UnitId,
    },
    Cleanse {
        status: StatusId,
    },
    Taunt {
        source: UnitId,
        duration: Ticks,
    },
    Wound(Wound),
    WearPlate {
        plate: PlateId,
        wear: f32,
    },
    /// Filed under the shooter. `event` is the place of the `CoverHit` that reports it.
    WearCover {
        obstacle: ObstacleId,
        wear: f32,
        event: usize,
    },
    /// Filed under the attacker.
    Batter {
        door: DoorId,
        damage: f32,
    },
    Suppress {
        amount: f32,
    },
    /// The unit's attack hit someone.
    Landed {
        attack: AttackId,
        earns_energy: bool,
    },
    /// The unit's sweep was parried.
    Parried {
        stagger: Ticks,
    },
    /// The unit parried something.
    Caught {
        perfect: bool,
        riposte: Ticks,
    },
}
