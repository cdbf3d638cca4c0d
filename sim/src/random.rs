//! Randomness that depends on what a draw is for, never on how many draws came before it.

use rand::RngExt;
use rand_pcg::Pcg32;

/// What a stream of random numbers is for. The numbers are part of the rules: never reorder them.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Placement = 1,
    Swing = 2,
    Spread = 3,
    Crit = 4,
    Wound = 5,
    Shuffle = 6,
    Stagger = 7,
    Choice = 8,
    Wander = 9,
    Dice = 10,
    Miss = 11,
    Summon = 12,
    Fumble = 13,
}

/// Folds `value` into `key`, so that every bit of either changes about half of the result.
#[inline]
pub fn mix(key: u64, value: u64) -> u64 {
    // The finaliser of SplitMix64.
    let mut z = (key.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The key of the `number`th thing that `key`'s owner does for a purpose.
#[inline]
pub fn derive(key: u64, purpose: Purpose, number: u64) -> u64 {
    mix(mix(key, purpose as u64), number)
}

#[inline]
pub(crate) fn stream(key: u64, purpose: Purpose, number: u64) -> Pcg32 {
    Pcg32::new(derive(key, purpose, number), purpose as u64)
}

/// One number from 0 up to 1.
#[inline]
pub fn roll(key: u64, purpose: Purpose, number: u64) -> f32 {
    stream(key, purpose, number).random()
}

impl crate::defs::Roll {
    /// What the dice come to, the `number`th time that `key`'s owner casts them.
    pub(crate) fn cast(self, key: u64, number: u64) -> f32 {
        let mut random = stream(key, Purpose::Dice, number);
        let pips: u32 = (0..self.count).map(|_| random.random_range(1..=u32::from(self.sides))).sum();
        (pips as f32 + self.bonus).max(0.0)
    }
}
