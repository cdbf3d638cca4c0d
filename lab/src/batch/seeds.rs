//! Runs of seeds, and their shares among machines.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Consecutive seeds. After the highest comes 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeds {
    pub first: u64,
    pub count: u64,
}

impl Seeds {
    pub fn skip(self, count: u64) -> Self {
        Self { first: self.first.wrapping_add(count), count: self.count.saturating_sub(count) }
    }

    pub fn take(self, count: u64) -> Self {
        Self { count: self.count.min(count), ..self }
    }

    /// The block of these seeds that is one shard's.
    pub fn share(self, shard: Option<Shard>) -> Self {
        let Some(Shard { number, of }) = shard else { return self };
        let edge = |shards: u32| (u128::from(self.count) * u128::from(shards) / u128::from(of)) as u64;
        self.take(edge(number)).skip(edge(number - 1))
    }
}

impl std::fmt::Display for Seeds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.count {
            0 => write!(f, "no battles"),
            1 => write!(f, "1 battle, seed {}", self.first),
            count => {
                write!(f, "{count} battles, seeds {} to {}", self.first, self.first.wrapping_add(count - 1))
            }
        }
    }
}

/// Part `number`, from 1, of a job that is split into `of` parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
        match numbers {
            Some((number, of)) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err("expected K/N with K from 1 to N, such as 2/8"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_hold_every_seed_once() {
        for (count, of) in [(10, 3), (2, 5), (1000, 7)] {
            let shares = (1..=of).map(|number| Seeds { first: 5, count }.share(Some(Shard { number, of })));
            assert!(shares.flat_map(|share| share.first..share.first + share.count).eq(5..5 + count));
        }
    }
}
