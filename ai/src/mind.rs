//! What one unit carries from think to think.

use arrayvec::ArrayVec;
use skirmish_sim::{CreatureId, PlateId, Posture, Ticks, UnitId, Vec2, observation::ATTENTION};

use crate::{BrainId, Choice, arsenal::Means, navigation::Route, squads::Membership};

/// The most enemies that a unit keeps in mind: all that it can attend to, and two that it is told of.
pub const MEMORY: usize = ATTENTION + 2;

#[derive(Clone, Debug, Default)]
#[repr(C)] // In the order written: what every think reads comes first.
pub struct Mind {
    pub unit: UnitId,
    pub brain: BrainId,
    /// A script or a player gives it orders. It still perceives.
    pub piloted: bool,
    pub choice: Option<Choice>,
    pub chosen_at: Ticks,
    pub membership: Membership,
    /// Whether the option behind its latest attack holds blows that would hit an ally.
    pub spares_allies: bool,
    /// The posture that it keeps while it stays put.
    pub stance: Posture,
    /// Thinks in a row at which it meant to move and had hardly done so.
    pub blocked: u8,
    /// The share of health that it had when it first ran.
    pub routed_at: Option<f32>,
    pub cornered_until: Ticks,
    /// Where it is going to flank, hide or get clear, so that it keeps to one plan.
    pub heading: Option<Vec2>,
    /// How many places it has searched, and the one that it is going to.
    pub searched: u32,
    pub search_goal: Option<Vec2>,
    /// An enemy that there is no way to, and until when it believes so.
    pub unreachable: Option<(UnitId, Ticks)>,
    /// A place that there is no way to, and until when it believes so.
    pub dead_end: Option<(Vec2, Ticks)>,
    /// When it last came to where an enemy had been, and had yet to find it.
    pub lost_trail_at: Option<Ticks>,
    /// Until when it will not go back to taking cover, or to holding its ground, having just walked away.
    pub done_with: [Ticks; 2],
    /// For a peaceful creature, a bit for each side that has given it cause to fight.
    pub grudges: u64,
    /// A plate that was called out, and until when it bears that in mind.
    pub weak_plate: Option<(UnitId, PlateId, Ticks)>,
    /// The actions that it has the means for, worked out again when those change.
    pub repertoire: (Means, u64),
    pub memory: ArrayVec<Memory, MEMORY>,
    pub route: Route,
}

/// An enemy as it was when last seen, heard or told of.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub unit: UnitId,
    pub position: Vec2,
    pub at: Ticks,
    pub health_share: f32,
    pub creature: CreatureId,
    pub in_sight: bool,
}
