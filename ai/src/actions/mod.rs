//! What a brain can do: a choice in, a plan out. Each action is declared once, in [`table`], and its function is
//! in the file of its family.

mod behaviour;
mod declare;
mod defend;
mod follow_through;
mod footwork;
mod idle;
mod melee;
mod plan;
mod ranged;
mod retreat;
mod support;
mod table;

pub use self::{
    behaviour::{Behaviour, places_weighed},
    follow_through::{FollowThrough, follow_through},
    plan::Plan,
    table::Action,
};
