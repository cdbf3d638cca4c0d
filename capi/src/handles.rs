//! The worlds and battles that callers hold handles to. A pointer could not be told from one that was freed.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use skirmish_battle::HostedBattle;
use skirmish_worlds::World;

use crate::status::{Failure, SkirmishStatus, edge};

/// A loaded world. A handle of all zeros is null.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SkirmishWorld {
    pub opaque: u64,
}

/// The brains and rules of a world, running beside the game. A handle of all zeros is null.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SkirmishBattle {
    pub opaque: u64,
}

pub struct Table<T> {
    kind: &'static str,
    entries: Mutex<BTreeMap<u64, Arc<Mutex<T>>>>,
}

pub static WORLDS: Table<World> = Table { kind: "world", entries: Mutex::new(BTreeMap::new()) };
pub static BATTLES: Table<HostedBattle> = Table { kind: "battle", entries: Mutex::new(BTreeMap::new()) };
static NEXT: AtomicU64 = AtomicU64::new(1);

impl<T> Table<T> {
    fn entries(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Mutex<T>>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn insert(&self, value: T) -> u64 {
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        self.entries().insert(handle, Arc::new(Mutex::new(value)));
        handle
    }

    /// Other threads can use other entries meanwhile.
    pub fn with<R>(
        &self,
        handle: u64,
        work: impl FnOnce(&mut T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        let entry = self.entries().get(&handle).cloned().ok_or_else(|| self.missing(handle))?;
        let broken =
            |_| Failure(SkirmishStatus::Internal, format!("an earlier fault has broken this {}", self.kind));
        work(&mut *entry.lock().map_err(broken)?)
    }

    /// As C's `free`, it does nothing with null.
    pub fn free(&self, handle: u64) -> Result<(), Failure> {
        let entry = self.entries().remove(&handle);
        if entry.is_some() || handle == 0 { Ok(()) } else { Err(self.missing(handle)) }
    }

    fn missing(&self, handle: u64) -> Failure {
        match handle {
            0 => Failure(SkirmishStatus::Null, format!("the {}'s handle is null", self.kind)),
            _ => Failure(
                SkirmishStatus::Stale,
                format!("handle {handle} has been freed, or is not a {}'s", self.kind),
            ),
        }
    }
}

impl SkirmishBattle {
    /// The body of an exported function that works on a battle.
    pub fn call(self, work: impl FnOnce(&mut HostedBattle) -> Result<(), Failure>) -> SkirmishStatus {
        edge(|| BATTLES.with(self.opaque, work))
    }
}
