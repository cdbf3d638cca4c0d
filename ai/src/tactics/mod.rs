//! Estimates: what an attack would do, what is about to hit, and who is winning. None of it changes anything.

pub mod attacks;
pub mod blasts;
pub mod blows;
pub mod cover;
pub mod danger;
pub mod doors;
pub mod footing;
pub mod gear;
pub mod hazards;
pub mod melee;
pub mod outcome;
pub mod pits;
pub mod ranks;
pub mod rates;
pub mod shooting;
pub mod stealth;
pub mod strength;
pub mod swings;
pub mod taunts;
pub mod weaving;
