//! Interned names, so that records read as text and still cost four bytes a name.

use std::{
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    hash::BuildHasher,
    num::NonZeroU32,
    ops::Deref,
    sync::{OnceLock, PoisonError, RwLock},
};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The name of a unit, an attack or anything else. Copying, hashing and `==` cost what an integer's do.
///
/// Each distinct text is kept until the process ends. Names sort by their text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(NonZeroU32);

pub type NameMap<T> = FxHashMap<Name, T>;

type Slot = OnceLock<&'static str>;

/// By hash and then by text. A leak checker would take a hash map that is never freed for lost, in a user's game.
static NAMES: RwLock<BTreeMap<(u64, &'static str), Name>> = RwLock::new(BTreeMap::new());
/// Shelf `n` holds the texts of the names from 2ⁿ on. Nothing ever moves, so reading takes no lock.
static SHELVES: [OnceLock<Box<[Slot]>>; 32] = [const { OnceLock::new() }; 32];

impl Name {
    pub fn new(text: &str) -> Self {
        let key = (FxBuildHasher.hash_one(text), text);
        if let Some(&name) = NAMES.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return name;
        }
        let mut names = NAMES.write().unwrap_or_else(PoisonError::into_inner);
        names.get(&key).copied().unwrap_or_else(|| {
            let name = Self(NonZeroU32::MIN.saturating_add(names.len() as u32));
            names.insert((key.0, name.slot().get_or_init(|| Box::leak(text.into()))), name);
            name
        })
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        self.slot().get().expect("a name is made with its text")
    }

    #[inline]
    fn slot(self) -> &'static Slot {
        let shelf = self.0.ilog2();
        let slots = SHELVES[shelf as usize].get_or_init(|| vec![Slot::new(); 1 << shelf].into());
        &slots[(self.0.get() - (1 << shelf)) as usize]
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::new("")
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for Name {
    fn from(text: &T) -> Self {
        Self::new(text.as_ref())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;

        impl de::Visitor<'_> for Text {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E>(self, text: &str) -> Result<Name, E> {
                Ok(Name::new(text))
            }
        }

        deserializer.deserialize_str(Text)
    }
}
