//! `arena:`

use skirmish_sim::{
    ObstacleId, Vec2, WeaponId,
    defs::{Concealment, Door, Obstacle, Zone},
    geometry::Footprint,
};

use super::{At, Builder};
use crate::{
    limits,
    scalar::{folded, same_name},
    schema::Section,
    tree::Node,
};

pub fn concealment(level: &At) -> Concealment {
    level.keyword(&[
        ("light", Concealment::Light),
        ("moderate", Concealment::Moderate),
        ("heavy", Concealment::Heavy),
    ])
}

/// The index of the one of the arena's areas or routes that is named at `at`.
pub fn listed<T>(at: &At, what: &str, all: &[(String, T)]) -> Option<usize> {
    let name = at.text()?;
    let found = all.iter().position(|known| same_name(&known.0, name));
    match (found, all.is_empty()) {
        (None, true) => {
            at.error(format!("unknown {what} `{name}`"), format!("list it under `arena.{what}s`"))
        }
        (None, false) => at.unknown(what, name, all.iter().map(|known| &known.0)),
        (Some(_), _) => {}
    }
    found
}

impl<'a> Builder<'a> {
    pub(super) fn arena(&mut self, at: &At<'a>) {
        let size = at.get("size");
        // With no size to go by, no place can be said to be outside.
        self.defs.arena.size =
            if size.is_bad() || at.get("map").exists() { Vec2::INFINITY } else { size.pair() };
        for point in at.get("points").entries() {
            let place = point.pair();
            self.points.entry(folded(point.name)).or_insert(place);
            self.points.insert(point.name.to_string(), place);
            self.point_names.push(point.name);
        }

        let or_infinite = |at: At| at.optional().unwrap_or(f32::INFINITY);
        let obstacles = at.get("obstacles").items().map(|obstacle| Obstacle {
            footprint: self.footprint(&obstacle),
            height: or_infinite(obstacle.get("height")),
            protection: or_infinite(obstacle.get("protection")),
            durability: or_infinite(obstacle.get("durability")),
        });
        let walls = at.get("walls").node.map_or(&[][..], Node::items).iter().map(|wall| {
            let number = |index| wall.items().get(index).and_then(Node::number).unwrap_or_default() as f32;
            Obstacle::wall(Footprint::spanning(
                Vec2::new(number(0), number(1)),
                Vec2::new(number(2), number(3)),
            ))
        });
        self.defs.arena.obstacles = obstacles.chain(walls).collect();
        at.get("doors").limit(at.get("doors").entries().count(), limits::DOORS, "doors");
        for door in at.get("doors").entries().take(limits::DOORS) {
            let (durability, footprint) =
                (door.get("health").optional().unwrap_or(Door::UNBREAKABLE), self.footprint(&door));
            let arena = &mut self.defs.arena;
            let obstacle = ObstacleId::from_index(arena.obstacles.len());
            arena.obstacles.push(Obstacle { durability, ..Obstacle::wall(footprint) });
            // Its conditions may name units, and so have to wait for those.
            arena.doors.push(Door { name: door.name.to_string(), obstacle, opens: None, closes: None });
        }
        self.defs.arena.routes =
            at.get("routes").entries().map(|route| (route.name.to_string(), self.route(&route))).collect();
        self.defs.arena.pits = at.get("pits").items().map(|pit| self.footprint(&pit)).collect();
        let zone =
            |zone: At| Zone { footprint: self.footprint(&zone), level: concealment(&zone.get("level")) };
        self.defs.arena.concealment = at.get("concealment").items().map(zone).collect();
        self.defs.arena.areas =
            at.get("areas").entries().map(|area| (area.name.to_string(), self.footprint(&area))).collect();
        let loot = |loot: At| {
            let place = self.spot_inside(&loot.get("at"));
            Some((WeaponId(self.id(Section::Weapons, &loot.get("weapon"))?), place))
        };
        self.defs.arena.loot = at.get("loot").items().filter_map(loot).collect();
    }

    fn route(&self, at: &At) -> Vec<Vec2> {
        at.limit(at.items().len(), limits::CORNERS, "stops on this route");
        if at.items().len() == 0 {
            at.error("this route has no stops", "list its places, such as `[[4, 4], [4, 20]]`");
        }
        at.items().map(|stop| self.spot_inside(&stop)).collect()
    }

    /// The index of the area that is named at `at`.
    pub(super) fn area(&self, at: &At) -> Option<usize> {
        listed(at, "area", &self.defs.arena.areas)
    }

    /// The point or area of this name.
    pub(super) fn ground_called(&self, name: &str) -> Option<Footprint> {
        let point = self.points.get(name).or_else(|| self.points.get(&folded(name))).copied();
        let area =
            || self.defs.arena.areas.iter().find(|area| same_name(&area.0, name)).map(|area| area.1.clone());
        point.map(Footprint::point).or_else(area)
    }

    pub(super) fn ground(&self) -> Footprint {
        Footprint::spanning(Vec2::ZERO, self.defs.arena.size)
    }

    pub(super) fn extent(&self) -> String {
        format!("the arena runs from [0, 0] to {}", self.defs.arena.size)
    }

    /// `[x, y]`, or the name of a point.
    pub(super) fn spot(&self, at: &At) -> Vec2 {
        let Some(name) = at.text() else { return at.pair() };
        self.points.get(name).or_else(|| self.points.get(&folded(name))).copied().unwrap_or_else(|| {
            let names = &self.point_names;
            match (names.is_empty(), self.defs.arena.size.is_finite()) {
                (_, false) => {}
                (true, _) => at.error(
                    format!("unknown point `{name}`"),
                    "write `[x, y]`, or list it under `arena.points`",
                ),
                (false, _) => at.unknown("point", name, names),
            }
            Vec2::ONE
        })
    }

    pub(super) fn spot_inside(&self, at: &At) -> Vec2 {
        let spot = self.spot(at);
        if !self.ground().contains(spot) {
            at.error(format!("{spot} is outside the arena"), self.extent());
        }
        spot
    }
}
