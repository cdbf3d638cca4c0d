//! State that most units never have, and that takes no room until one does.

use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use serde::{Deserialize, Serialize};

/// What a value is before anything has changed it.
pub trait Blank: Default + 'static {
    fn blank() -> &'static Self;
}

/// It reads as blank until it is first borrowed to be changed, which gives it room of its own.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct OnDemand<T>(Option<Box<T>>);

impl<T> OnDemand<T> {
    /// For a change that does nothing to a blank.
    #[inline]
    pub fn if_used(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()
    }
}

impl<T: Blank> Deref for OnDemand<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::blank())
    }
}

impl<T: Blank> DerefMut for OnDemand<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }
}

/// Whether it has room yet may be left over from an earlier battle, so that does not show.
impl<T: Blank + fmt::Debug> fmt::Debug for OnDemand<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, formatter)
    }
}
