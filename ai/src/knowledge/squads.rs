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
    fn against(&self, target: UnitId, side: TeamId) -> impl Iterator<Item = (UnitId, &Claim)> + use<'_> {
        self.0
            .edges_directed(NodeIndex::new(target.index()), Direction::Incoming)
            .filter(move |edge| edge.weight().side == side)
            .map(|edge| (UnitId::from_index(edge.source().index()), edge.weight()))
    }
}

/// What allies are doing about one enemy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Engagement {
    pub focus: u16,
    pub shooters: u16,
    /// Those in melee who were there first.
    pub engaged: u16,
    /// The damage lined up by those who were there first.
    pub damage: f32,
}

/// What one unit has been told by its side.
#[derive(Clone, Copy)]
pub struct Squad<'a> {
    squads: &'a Squads,
    unit: UnitId,
    side: TeamId,
    /// What it told its allies at its last think.
    pub own: Option<(UnitId, &'a Claim)>,
}

impl<'a> Squad<'a> {
    #[inline]
    pub fn new(squads: &'a Squads, unit: UnitId, side: TeamId, membership: Membership) -> Self {
        Self { squads, unit, side, own: squads.own(membership) }
    }

    /// The claims of its living allies on an enemy.
    #[inline]
    pub fn claims_on(&self, enemy: UnitId) -> impl Iterator<Item = &'a Claim> + use<'a> {
        let own = self.unit;
        self.squads.against(enemy, self.side).filter(move |&(unit, _)| unit != own).map(|(_, claim)| claim)
    }

    #[inline]
    pub fn engagement(&self, enemy: UnitId) -> Engagement {
        let own = self.own.filter(|&(target, claim)| target == enemy && claim.role != Role::Coming);
        let mut sum = Engagement::default();
        for claim in self.claims_on(enemy) {
            sum.focus = sum.focus.saturating_add(1);
            sum.shooters = sum.shooters.saturating_add(u16::from(claim.role == Role::Shooting));
            if own.is_none_or(|(_, own)| claim.rank < own.rank) {
                sum.engaged = sum.engaged.saturating_add(u16::from(claim.role == Role::Melee));
                sum.damage += claim.damage;
            }
        }
        sum
    }

    /// Whether it has told its allies that it fights this enemy in melee.
    #[inline]
    pub fn has_claimed_melee(&self, enemy: UnitId) -> bool {
        self.own.is_some_and(|(target, claim)| target == enemy && claim.role == Role::Melee)
    }
}
