//! What a unit is set on, from one choice to the next: its state, its option, and when others last ended.

use serde::{Deserialize, Serialize};
use skirmish_sim::{StateId, Ticks};

use super::reasons::{Bar, Choice, Hold};

/// When an option may start, and how long it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// A bit for each state in which it is open.
    pub states: u64,
    /// For how long it is closed once it has ended.
    pub cooldown: Ticks,
    pub once: bool,
    /// The option that follows it.
    pub then: Option<u16>,
    pub min_time: Ticks,
    pub max_time: Option<Ticks>,
    /// It may break in on an option that is being kept.
    pub urgent: bool,
    /// It comes to an end by itself, as an attack or a walk to a place does.
    pub finishes: bool,
    /// Something asks how long ago it ended, or how often.
    pub watched: bool,
}

impl Default for Timing {
    fn default() -> Self {
        let (cooldown, once, then, min_time, max_time, urgent, finishes, watched) = Default::default();
        Self { states: u64::MAX, cooldown, once, then, min_time, max_time, urgent, finishes, watched }
    }
}

/// How far the present option has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// Nothing has come of it yet, so dropping it now does not count as its end.
    Preparing,
    #[default]
    Going,
    /// It has begun something that is to be seen through.
    UnderWay,
    /// It ends on this tick, which may be just ahead.
    Done(Ticks),
    /// What it began was cut short.
    Failed,
    /// It has ended, and the next choice has yet to be made.
    Over { completed: bool, timed_out: bool },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Course {
    pub choice: Option<Choice>,
    /// When it last changed its option or target.
    pub chosen_at: Ticks,
    /// When its option began, whatever the target.
    pub started_at: Ticks,
    pub progress: Progress,
    chained: bool,
    /// `None` until its first think, and for a brain with no states.
    pub state: Option<StateId>,
    pub entered_at: Ticks,
    /// The last end of each option for which it matters.
    ends: Vec<End>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct End {
    option: u16,
    /// How many times it has ended since the unit last achieved anything.
    in_vain: u16,
    at: Ticks,
}

impl Course {
    /// A fresh one that has this one's room.
    pub fn emptied(mut self) -> Self {
        self.ends.clear();
        Self { ends: self.ends, ..Self::default() }
    }

    pub fn enter(&mut self, state: StateId, now: Ticks) {
        (self.state, self.entered_at) = (Some(state), now);
    }

    /// The choice, unless it has ended.
    #[inline]
    pub fn ongoing(&self) -> Option<Choice> {
        self.choice.filter(|_| !matches!(self.progress, Progress::Over { .. }))
    }

    /// The ticks since an option was last the choice, if it is `watched`.
    pub fn since(&self, option: u16, now: Ticks) -> Option<Ticks> {
        let current = self.ongoing().is_some_and(|choice| choice.option == option);
        if current { Some(0) } else { self.ended_at(option).map(|end| now.saturating_sub(end)) }
    }

    #[inline]
    fn ended_at(&self, option: u16) -> Option<Ticks> {
        self.end_of(option).map(|end| end.at)
    }

    #[inline]
    fn end_of(&self, option: u16) -> Option<&End> {
        self.ends.iter().find(|end| end.option == option)
    }

    /// How many times a `watched` option has ended with nothing achieved since.
    #[inline]
    pub fn tries_in_vain(&self, option: u16) -> u16 {
        self.end_of(option).map_or(0, |end| end.in_vain)
    }

    /// Takes in when the unit last achieved something. What it had tried by then was not in vain.
    #[inline]
    pub fn credit(&mut self, fruitful_at: Ticks) {
        self.ends.iter_mut().filter(|end| end.at <= fruitful_at).for_each(|end| end.in_vain = 0);
    }

    fn note_end(&mut self, option: u16, timing: &Timing, at: Ticks) {
        if timing.cooldown > 0 || timing.once || timing.watched {
            let in_vain = self.tries_in_vain(option).saturating_add(1);
            self.ends.retain(|end| end.option != option);
            self.ends.push(End { option, in_vain, at });
        }
    }

    /// Takes in how far the present option, whose timing this is, has got.
    #[inline]
    pub fn update(&mut self, timing: &Timing, progress: Progress, now: Ticks) {
        let Some(choice) = self.ongoing() else { return };
        let timed_out = timing.max_time.is_some_and(|most| now - self.started_at >= most);
        let (end, completed, timed_out) = match progress {
            Progress::Done(at) => (at, true, false),
            Progress::Failed => (now, false, false),
            Progress::Preparing | Progress::Going if timed_out => (now, true, true),
            Progress::Preparing | Progress::Going | Progress::UnderWay | Progress::Over { .. } => {
                self.progress = progress;
                return;
            }
        };
        self.note_end(choice.option, timing, end);
        self.progress = Progress::Over { completed, timed_out };
    }

    /// Why an option cannot be taken up now, if its timing forbids that.
    #[inline]
    pub(super) fn bar(&self, option: u16, timing: &Timing, now: Ticks) -> Option<Bar> {
        if self.state.is_some_and(|state| timing.states >> state.index() & 1 == 0) {
            return Some(Bar::WrongState);
        }
        if (timing.once || timing.cooldown > 0)
            && let Some(end) = self.ended_at(option)
        {
            let ready = end.saturating_add(timing.cooldown);
            if timing.once || now < ready {
                return Some(if timing.once { Bar::Spent } else { Bar::Resting(ready - now) });
            }
        }
        let timed_out = matches!(self.progress, Progress::Over { timed_out: true, .. });
        (timed_out && self.choice.is_some_and(|choice| choice.option == option)).then_some(Bar::OutOfTime)
    }

    /// Why it keeps to the ongoing option, whose timing and weight these are, if it does.
    #[inline]
    pub(super) fn hold(&self, timing: &Timing, weight: f32, now: Ticks) -> Option<Hold> {
        let left = timing.min_time.saturating_sub(now - self.started_at);
        if self.progress == Progress::UnderWay {
            Some(Hold::UnderWay)
        } else if self.chained && (timing.finishes || weight == 0.0) {
            Some(Hold::Chained)
        } else {
            (left > 0).then_some(Hold::MinTime(left))
        }
    }

    /// The next tick on which its option stops being held or runs out of time, or another's cooldown ends.
    #[inline]
    pub(super) fn next_deadline<'a>(&self, timing: impl Fn(u16) -> &'a Timing, now: Ticks) -> Ticks {
        let own =
            self.choice.map(|choice| timing(choice.option)).map(|it| [it.min_time, it.max_time.unwrap_or(0)]);
        let own = own.unwrap_or_default().map(|time| self.started_at.saturating_add(time));
        let others = self.ends.iter().map(|end| end.at.saturating_add(timing(end.option).cooldown));
        own.into_iter().chain(others).filter(|&end| end > now).min().unwrap_or(Ticks::MAX)
    }

    /// Takes up a choice, and says whether that starts an option. `left` is the timing of the one before.
    #[inline]
    pub fn take(&mut self, choice: Option<Choice>, chained: bool, left: Option<&Timing>, now: Ticks) -> bool {
        let ongoing = self.ongoing().map(|choice| choice.option);
        let starts = choice.map(|choice| choice.option) != ongoing;
        if starts {
            if let (Some(option), Some(timing), false) = (ongoing, left, self.progress == Progress::Preparing)
            {
                self.note_end(option, timing, now);
            }
            (self.started_at, self.chained) = (now, chained);
        }
        if starts || ongoing.is_none() {
            self.progress = Progress::Going;
        }
        if choice != self.choice {
            (self.choice, self.chosen_at) = (choice, now);
        }
        starts && choice.is_some()
    }

    /// Carries on under an edited brain. The functions give what an option or a state is numbered now.
    pub fn renumber(
        &mut self,
        option: impl Fn(u16) -> Option<u16>,
        state: impl Fn(StateId) -> Option<StateId>,
    ) {
        self.choice =
            self.choice.and_then(|choice| Some(Choice { option: option(choice.option)?, ..choice }));
        self.state = self.state.and_then(state);
        self.ends =
            self.ends.iter().filter_map(|&end| Some(End { option: option(end.option)?, ..end })).collect();
    }
}
