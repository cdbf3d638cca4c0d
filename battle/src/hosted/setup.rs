//! What a game settles once.

use serde_json::json;
use skirmish_sim::Vec2;
use skirmish_worlds::{Location, Override, World};

use super::{HostError, error::finite};

/// Who says what an attack hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hits {
    /// The world's rules do, and keep each unit's health.
    #[default]
    Resolver,
    /// The game does. Attacks touch nobody until it reports a hit, and only it changes health.
    Host,
}

/// How a [`HostedBattle`](super::HostedBattle) is set up. By default it has the world's own arena.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub(super) seed: u64,
    pub(super) hits: Hits,
    size: Option<Vec2>,
    pub(super) walls: Vec<(Vec<Vec2>, Option<f32>)>,
}

impl Setup {
    /// Fixes every roll and random pick.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Says who judges hits.
    pub fn hits(self, hits: Hits) -> Self {
        Self { hits, ..self }
    }

    /// The size of the ground in metres, which reaches from the origin to this corner.
    pub fn size(self, size: Vec2) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Adds a wall to those of the world, by the corners of its outline in order. With a `height` in metres it is
    /// cover, which can be seen and shot over.
    pub fn wall(mut self, corners: &[Vec2], height: Option<f32>) -> Self {
        self.walls.push((corners.to_vec(), height));
        self
    }

    pub(super) fn apply(&self, world: &World) -> Result<World, HostError> {
        let pair = |what: &str, at: Vec2| Ok::<_, HostError>([finite(what, at.x)?, finite(what, at.y)?]);
        let mut changes = Vec::new();
        if let Some(size) = self.size {
            changes.push(
                Override::new("arena.size", json!(pair("the size of the ground", size)?))
                    .written_at(Location::whole_file("the game's ground")),
            );
        }
        for (index, (corners, height)) in self.walls.iter().enumerate() {
            let what = format!("a number of wall {index}");
            let corners = corners.iter().map(|&corner| pair(&what, corner)).collect::<Result<Vec<_>, _>>()?;
            let mut wall = json!({"polygon": corners});
            if let Some(height) = *height {
                wall["height"] = finite(&what, height)?.into();
            }
            changes.push(
                Override::push("arena.obstacles", wall)
                    .written_at(Location::whole_file(&format!("the game's wall {index}"))),
            );
        }
        Ok(world.hosted(&changes)?)
    }
}
