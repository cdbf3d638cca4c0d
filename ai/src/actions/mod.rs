//! What a brain can do: a choice in, a plan out. Each action is declared once, in [`table`], and its function is
//! in the file of its family.

mod abilities;
mod behaviour;
mod declare;
mod defend;
mod duties;
mod follow_through;
mod footwork;
mod idle;
mod melee;
mod named;
mod plan;
mod progress;
mod ranged;
mod retreat;
mod support;
mod table;

pub use self::{
    behaviour::{Behaviour, Ending},
    follow_through::{FollowThrough, follow_through},
    plan::{Facing, Manner, Plan},
    progress::progress,
    table::Action,
};
