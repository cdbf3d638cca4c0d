//! Where to stand: round an enemy, behind cover, in the clear, or far away.

pub mod firing;
pub mod flank;
mod place;
pub mod refuge;

pub use self::place::{Place, best};
