//! Who fights whom: what allies tell each other, so that they can share out targets and places.

use petgraph::{
    Direction,
    stable_graph::{EdgeIndex, NodeIndex, StableDiGraph},
    visit::EdgeRef,
};
use skirmish_sim::{TeamId, Ticks, UnitId, Vec2};

/// What a unit has said that it is doing about its target.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub side: TeamId,
    /// Where it means to fight from.
    pub place: Vec2,
    pub role: Role,
    /// The damage that it expects of the attack that it has lined up, if any.
    pub damage: f32,
    /// When it took this role against this target, and a number to break ties: the lower has precedence.
    pub rank: (Ticks, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Coming,
    /// At or near melee reach.
    Melee,
    Shooting,
}

/// A node for each unit, and an edge from it to its target. The edges into a unit are one squad for each side.
#[derive(Clone, Debug, Default)]
pub struct Squads(StableDiGraph<(), Claim>);

/// A unit's own edge.
pub type Membership = Option<EdgeIndex>;

impl Squads {
    pub fn reset(&mut self, units: usize) {
        if self.0.node_count() == units {
            self.0.clear_edges();
        } else {
            self.0 = StableDiGraph::with_capacity(units, units);
            (0..units).for_each(|_| _ = self.0.add_node(()));
        }
    }

    #[inline]
    pub fn declare(&mut self, unit: UnitId, membership: &mut Membership, claim: Option<(UnitId, Claim)>) {
        if let (Some(edge), Some((target, claim))) = (*membership, claim)
            && self.0.edge_endpoints(edge).is_some_and(|ends| ends.1.index() == target.index())
        {
            self.0[edge] = claim;
            return;
        }
        if let Some(edge) = membership.take() {
            self.0.remove_edge(edge);
        }
        *membership = claim.map(|(target, claim)| {
            self.0.add_edge(NodeIndex::new(unit.index()), NodeIndex::new(target.index()), claim)
        });
    }

    /// A unit's own target and claim.
    #[inline]
    pub fn own(&self, membership: Membership) -> Option<(UnitId, &Claim)> {
        let edge = membership?;
        Some((UnitId::from_index(self.0.edge_endpoints(edge)?.1.index()), &self.0[edge]))
    }

    /// The units of a side that have this target, with their claims.
    #[inline]
    pub fn against(&self, target: UnitId, side: TeamId) -> impl Iterator<Item = (UnitId, &Claim)> + use<'_> {
        self.0
            .edges_directed(NodeIndex::new(target.index()), Direction::Incoming)
            .filter(move |edge| edge.weight().side == side)
            .map(|edge| (UnitId::from_index(edge.source().index()), edge.weight()))
    }
}
