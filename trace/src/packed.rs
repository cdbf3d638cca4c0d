//! Frames as a recording keeps them: 20 bytes a unit, with what seldom changes stored once.

use std::sync::Arc;

use crate::{Cloud, Frame, Item, Life, Round, Tick, UnitState, Worn};

#[derive(Clone, Debug, Default)]
pub(crate) struct Frames {
    frames: Vec<Arc<Packed>>,
    /// Units' states with the numbers that change every tick set to zero.
    doings: Vec<UnitState>,
}

#[derive(Debug)]
struct Packed {
    tick: Tick,
    units: Box<[Pose]>,
    rounds: Box<[Round]>,
    ground: Arc<Ground>,
    /// The length of `Frames::doings` before this frame added to it.
    earlier_doings: usize,
}

#[derive(Clone, Copy, Debug)]
struct Pose {
    x: f32,
    y: f32,
    facing: f32,
    health: f32,
    doing: u32,
}

#[derive(Debug, PartialEq)]
struct Ground {
    items: Vec<Item>,
    clouds: Vec<Cloud>,
    worn: Vec<Worn>,
}

impl Frames {
    pub fn last_tick(&self) -> Option<Tick> {
        self.frames.last().map(|frame| frame.tick)
    }

    pub fn push(&mut self, frame: Frame) {
        let Frame { tick, units, items, clouds, rounds, worn } = frame;
        let last = self.frames.last();
        let earlier_doings = self.doings.len();
        let pack = |(index, unit): (usize, &UnitState)| {
            let doing = UnitState { x: 0.0, y: 0.0, facing: 0.0, health: 0.0, ..*unit };
            let before = last.map(|last| last.units[index].doing);
            let doing = before.filter(|&before| self.doings[before as usize] == doing).unwrap_or_else(|| {
                self.doings.push(doing);
                self.doings.len() as u32 - 1
            });
            Pose { x: unit.x, y: unit.y, facing: unit.facing, health: unit.health, doing }
        };
        let units = units.iter().enumerate().map(pack).collect();
        let ground = Ground { items, clouds, worn };
        let ground = match last {
            Some(last) if *last.ground == ground => last.ground.clone(),
            _ => Arc::new(ground),
        };
        self.frames.push(Arc::new(Packed { tick, units, rounds: rounds.into(), ground, earlier_doings }));
    }

    /// Forgets the frames after `tick`.
    pub fn truncate(&mut self, tick: Tick) {
        let keep = self.count_up_to(tick);
        if let Some(first_gone) = self.frames.get(keep) {
            self.doings.truncate(first_gone.earlier_doings);
        }
        self.frames.truncate(keep);
    }

    pub fn at(&self, tick: Tick) -> Frame {
        let Some((before, after)) = self.around(tick) else { return Frame::default() };
        let Ground { items, clouds, worn } = &*before.ground;
        Frame {
            tick,
            units: (0..before.units.len()).map(|unit| self.between(before, after, unit, tick)).collect(),
            items: items.clone(),
            clouds: clouds.clone(),
            rounds: before.rounds.to_vec(),
            worn: worn.clone(),
        }
    }

    pub fn unit_at(&self, unit: usize, tick: Tick) -> Option<UnitState> {
        let (before, after) = self.around(tick)?;
        (unit < before.units.len()).then(|| self.between(before, after, unit, tick))
    }

    fn count_up_to(&self, tick: Tick) -> usize {
        // Unless frames were thinned, a tick is its own index.
        match self.frames.get(tick as usize) {
            Some(frame) if frame.tick == tick => tick as usize + 1,
            _ => self.frames.partition_point(|frame| frame.tick <= tick),
        }
    }

    /// The frame in force at `tick`, and the next one if `tick` lies between the two.
    fn around(&self, tick: Tick) -> Option<(&Packed, Option<&Packed>)> {
        let index = self.count_up_to(tick).saturating_sub(1);
        let before = self.frames.get(index)?;
        Some((before, self.frames.get(index + 1).filter(|_| before.tick < tick).map(|after| &**after)))
    }

    fn between(&self, before: &Packed, after: Option<&Packed>, unit: usize, tick: Tick) -> UnitState {
        let Pose { x, y, facing, health, doing } = before.units[unit];
        let state = UnitState { x, y, facing, health, ..self.doings[doing as usize] };
        let Some(after) = after.filter(|_| state.life == Life::Alive) else { return state };
        let next = after.units[unit];
        let share = (tick - before.tick) as f32 / (after.tick - before.tick) as f32;
        let turn = (next.facing - facing + 180.0).rem_euclid(360.0) - 180.0;
        let upcoming = self.doings[next.doing as usize];
        let begun = upcoming.span.is_some_and(|[since, _]| since <= tick);
        UnitState {
            x: x + (next.x - x) * share,
            y: y + (next.y - y) * share,
            facing: facing + turn * share,
            health,
            ..if begun { upcoming } else { state }
        }
    }
}
