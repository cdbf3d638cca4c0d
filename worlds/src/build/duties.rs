//! A spawn's `duty:`

use skirmish_ai::{Duty, Landmark, Task};
use skirmish_sim::{TeamId, defs::Who, geometry::Footprint};

use super::{At, Builder, arena::listed};
use crate::scalar::same_name;

/// The leash, in metres, of one who guards, and of one who is on its way somewhere.
const GUARDS_LEASH: f32 = 10.0;
const PASSERS_LEASH: f32 = 6.0;

impl Builder<'_> {
    /// `spawns` are where the listed spawns are written.
    pub(super) fn duties(&mut self, spawns: &[At]) {
        for (index, at) in spawns.iter().enumerate() {
            let side = self.defs[self.defs.spawns[index].team].side;
            self.playbook.spawns[index].duty = at.get("duty").given().and_then(|duty| self.duty(&duty, side));
        }
    }

    fn duty(&self, at: &At, side: TeamId) -> Option<Duty> {
        let chosen = at.choice()?;
        for (key, duty) in [("pause", "patrol"), ("via", "reach")] {
            if chosen.name != duty && at.get(key).exists() {
                at.get(key).on_key().error(format!("`{key}` goes only with `{duty}`"), "remove it");
            }
        }
        let routes = &self.defs.arena.routes;
        let route = |at: &At| Some(routes[listed(at, "route", routes)?].1.clone());
        let (task, leash) = match chosen.name {
            "guard" => (Task::Guard(self.charge(&chosen, side)?), GUARDS_LEASH),
            "escort" => (Task::Guard(Landmark::Units(self.on_side(&chosen, side, true)?)), GUARDS_LEASH),
            "patrol" => {
                (Task::Patrol { route: route(&chosen)?, pause: self.ticks(&at.get("pause")) }, f32::INFINITY)
            }
            "reach" => {
                let via = at.get("via").given().map_or(Some(Vec::new()), |via| route(&via))?;
                (Task::Reach(self.destination(&chosen, &[])?, via), PASSERS_LEASH)
            }
            "destroy" => (Task::Destroy(self.on_side(&chosen, side, false)?), PASSERS_LEASH),
            other => unreachable!("the schema's duty `{other}` is not built"),
        };
        Some(Duty { task, leash: at.get("leash").optional().unwrap_or(leash) })
    }

    /// A place, an area or an ally.
    fn charge(&self, at: &At, side: TeamId) -> Option<Landmark> {
        let is_units = |name| self.ground_called(name).is_none() && self.defs.who(name, same_name).is_some();
        if at.text().is_some_and(is_units) {
            return self.on_side(at, side, true).map(Landmark::Units);
        }
        let units: Vec<_> = self.defs.spawns.iter().map(|spawn| &*spawn.name).collect();
        self.destination(at, &units).map(Landmark::Ground)
    }

    /// A place or an area. `others` are the further names that might have been meant.
    fn destination(&self, at: &At, others: &[&str]) -> Option<Footprint> {
        let Some(name) = at.text() else { return Some(Footprint::point(self.spot_inside(at))) };
        self.ground_called(name).or_else(|| {
            let areas = self.defs.arena.areas.iter().map(|area| &*area.0);
            let names: Vec<_> =
                self.point_names.iter().copied().chain(areas).chain(others.iter().copied()).collect();
            let what = if others.is_empty() { "point or area" } else { "point, area or unit" };
            match names.is_empty() {
                _ if self.defs.arena.routes.iter().any(|route| same_name(&route.0, name)) => at.error(
                    format!("`{name}` is a route, and not a {what}"),
                    format!("write `{{reach: PLACE, via: {name}}}` to follow it once, or `{{patrol: {name}}}` to go round"),
                ),
                true => at.error(
                    format!("unknown {what} `{name}`"),
                    "write `[x, y]`, or list it under `arena.areas`",
                ),
                false => at.unknown(what, name, names),
            }
            None
        })
    }

    /// Those of a name who are its allies, or else who are its enemies.
    fn on_side(&self, at: &At, side: TeamId, allied: bool) -> Option<Who> {
        let mut who = self.who(at)?;
        who.spawns.retain(|&spawn| (self.defs[self.defs[spawn].team].side == side) == allied);
        if who.spawns.is_empty() {
            let (wrong, help) = match allied {
                true => (
                    "an enemy",
                    "only an ally can be guarded: put it on this team, or list its team under `allies`",
                ),
                false => ("an ally", "only an enemy can be destroyed"),
            };
            at.error(format!("`{}` is {wrong}", who.name), help);
        }
        Some(who)
    }
}
