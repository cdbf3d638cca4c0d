//! Durations that are no whole number of ticks, and the remainders that keep them exact on average.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::measures::Ticks;

/// The parts of a tick. Halves, thirds, fifths and their like are exact, so common times leave no dust.
const PARTS: i64 = 3600;

/// A duration, or an instant counted from the start of the battle, finer than a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span(i64);

impl Span {
    pub const ZERO: Self = Self(0);
    pub const TICK: Self = Self(PARTS);
    pub const HALF_TICK: Self = Self(PARTS / 2);

    #[inline]
    pub fn whole(ticks: Ticks) -> Self {
        Self(i64::from(ticks) * PARTS)
    }

    /// A number of ticks with its fraction, no longer than [`Ticks`] can count.
    #[inline]
    pub fn fractional(ticks: f64) -> Self {
        Self((ticks.clamp(0.0, Ticks::MAX.into()) * PARTS as f64 + 0.5) as i64)
    }

    pub fn in_ticks(self) -> f32 {
        self.0 as f32 / PARTS as f32
    }

    #[inline]
    pub fn nearest(self) -> Ticks {
        (self + Self::HALF_TICK).floor()
    }

    #[inline]
    pub fn floor(self) -> Ticks {
        (self.0 / PARTS).clamp(0, Ticks::MAX.into()) as Ticks
    }

    #[inline]
    pub fn ceil(self) -> Ticks {
        Self(self.0 + PARTS - 1).floor()
    }

    /// Of the instants 0, `gap`, 2 × `gap` and so on, how many come before this one.
    #[inline]
    pub fn beats_before(self, gap: Self) -> u64 {
        match (self.0, gap.0) {
            (..=0, _) => 0,
            (_, ..=0) => u64::MAX,
            (time, gap) => (time as u64).div_ceil(gap as u64),
        }
    }
}

impl Add for Span {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Span {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Span {
    type Output = Self;

    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times.into()))
    }
}

/// What rounding has left over from a run of durations. The next one makes up for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry(i32);

impl Carry {
    /// For what really began this share of a tick ago.
    #[inline]
    pub fn head_start(share: f32) -> Self {
        Self(-(share * PARTS as f32) as i32)
    }

    /// The whole ticks to spend on `span`. No time at all stays none.
    #[inline]
    pub fn spend(&mut self, span: Span) -> Ticks {
        if span == Span::ZERO { 0 } else { self.spend_at_least(span, 0) }
    }

    /// As [`Self::spend`], for what cannot take fewer than `least` ticks.
    #[inline]
    pub fn spend_at_least(&mut self, span: Span, least: Ticks) -> Ticks {
        let due = span + Span(self.0.into());
        let ticks = due.nearest().max(least);
        // What is too quick for the tick rate must not save up time for later.
        self.0 = (due - Span::whole(ticks)).0.clamp(-PARTS, PARTS) as i32;
        ticks
    }

    /// How long after its last tick the last duration really ends. Negative if it was rounded up.
    #[inline]
    pub fn owed(self) -> Span {
        Span(self.0.into())
    }

    /// Notes that the last duration took a tick more than it was given.
    #[inline]
    pub fn overrun(&mut self) {
        self.0 -= PARTS as i32;
    }
}
