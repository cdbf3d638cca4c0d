//! Frames as a recording keeps them: 20 bytes a unit, with what seldom changes stored once.

use std::sync::Arc;

use crate::{Blast, Cloud, Frame, Item, Life, Name, Round, Tick, UnitState, Worn};

#[derive(Clone, Debug, Default)]
pub(crate) struct Frames {
    frames: Vec<Arc<Packed>>,
    /// Units' states with the numbers that change every tick set to zero.
    doings: Vec<UnitState>,
    /// For each unit that has entered after the start: its name, and the frame that shows it gone.
    latecomers: Vec<(Name, Option<(Tick, Pose)>)>,
}

#[derive(Debug)]
struct Packed {
    tick: Tick,
    units: Box<[Pose]>,
    /// The latecomers that it lists, by rising index among those.
    late: Box<[(usize, Pose)]>,
    rounds: Box<[Round]>,
    progress: Box<[f32]>,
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
    open: Vec<u32>,
    blasts: Vec<Blast>,
}

impl Frames {
    pub fn last_tick(&self) -> Option<Tick> {
        self.frames.last().map(|frame| frame.tick)
    }

    pub fn add_latecomer(&mut self, name: Name) {
        self.latecomers.push((name, None));
    }

    pub fn keep_latecomers(&mut self, count: usize) {
        self.latecomers.truncate(count);
    }

    /// The first `starters` of its units are the header's. `index_of` gives the index of another among the latecomers.
    pub fn push(&mut self, frame: Frame, starters: usize, index_of: impl Fn(Name) -> Option<usize>) {
        let Frame { tick, units, items, clouds, rounds, worn, open, blasts, progress } = frame;
        let last = self.frames.last();
        let earlier_doings = self.doings.len();
        let mut pack = |unit: &UnitState, before: Option<Pose>| {
            let doing = UnitState { x: 0.0, y: 0.0, facing: 0.0, health: 0.0, ..*unit };
            let same =
                before.map(|before| before.doing).filter(|&before| self.doings[before as usize] == doing);
            let doing = same.unwrap_or_else(|| {
                self.doings.push(doing);
                self.doings.len() as u32 - 1
            });
            Pose { x: unit.x, y: unit.y, facing: unit.facing, health: unit.health, doing }
        };
        let (first, later) = units.split_at(starters.min(units.len()));
        let poses =
            first.iter().enumerate().map(|(index, unit)| pack(unit, last.and_then(|last| last.pose(index))));
        let poses = poses.collect();
        let mut late = Vec::with_capacity(later.len());
        for (unit, index) in later.iter().filter_map(|unit| Some((unit, index_of(unit.name)?))) {
            let pose = pack(unit, last.and_then(|last| last.pose(starters + index)));
            late.push((index, pose));
            if unit.life != Life::Alive {
                self.latecomers[index].1.get_or_insert((tick, pose));
            }
        }
        late.sort_by_key(|unit| unit.0);
        let ground = Ground { items, clouds, worn, open, blasts };
        let ground = match last {
            Some(last) if *last.ground == ground => last.ground.clone(),
            _ => Arc::new(ground),
        };
        let (late, rounds, progress) = (late.into(), rounds.into(), progress.into());
        self.frames.push(Arc::new(Packed {
            tick,
            units: poses,
            late,
            rounds,
            progress,
            ground,
            earlier_doings,
        }));
    }

    /// Forgets the frames after `tick`.
    pub fn truncate(&mut self, tick: Tick) {
        let keep = self.count_up_to(tick);
        if let Some(first_gone) = self.frames.get(keep) {
            self.doings.truncate(first_gone.earlier_doings);
        }
        for gone in self.frames.drain(keep..) {
            for &(index, _) in &gone.late {
                self.latecomers[index].1.take_if(|end| end.0 > tick);
            }
        }
    }

    pub fn at(&self, tick: Tick) -> Frame {
        let Some((before, after)) = self.around(tick) else { return Frame::default() };
        let Ground { items, clouds, worn, open, blasts } = &*before.ground;
        Frame {
            tick,
            units: (0..before.units.len() + self.latecomers.len())
                .map(|unit| self.between(before, after, unit, tick))
                .collect(),
            items: items.clone(),
            clouds: clouds.clone(),
            rounds: before.rounds.to_vec(),
            worn: worn.clone(),
            open: open.clone(),
            blasts: blasts.clone(),
            progress: before.progress.to_vec(),
        }
    }

    pub fn unit_at(&self, unit: usize, tick: Tick) -> Option<UnitState> {
        let (before, after) = self.around(tick)?;
        (unit < before.units.len() + self.latecomers.len()).then(|| self.between(before, after, unit, tick))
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
        let late = || self.latecomers[unit - before.units.len()];
        let gone = || late().1.filter(|end| end.0 <= before.tick).map(|end| end.1);
        let Some(Pose { x, y, facing, health, doing }) = before.pose(unit).or_else(gone) else {
            return UnitState { life: Life::Waiting, ..UnitState::new(late().0, [0.0; 2], 0.0, 0.0) };
        };
        let state = UnitState { x, y, facing, health, ..self.doings[doing as usize] };
        let Some(after) = after.filter(|_| state.life == Life::Alive) else { return state };
        let Some(next) = after.pose(unit) else { return state };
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

impl Packed {
    fn pose(&self, unit: usize) -> Option<Pose> {
        self.units.get(unit).copied().or_else(|| {
            let found = self.late.binary_search_by_key(&(unit - self.units.len()), |late| late.0).ok()?;
            Some(self.late[found].1)
        })
    }
}
