//! A world's definitions as a trace's header.

use std::sync::Arc;

use skirmish_ai as ai;
use skirmish_sim::{
    RULES_VERSION, SpawnId, Vec2, defs, degrees_of,
    geometry::{Footprint, Shape},
};
use skirmish_trace::*;
use skirmish_worlds::World;

use super::{
    Translator,
    brains::RecordedBrain,
    rounding::{fine, limit, point},
};

/// The brain of a spawn's units, unless a script runs them from start to end.
pub fn planned_brain(compiled: &ai::CompiledWorld, spawn: SpawnId) -> Option<ai::BrainId> {
    let playbook = compiled.playbook();
    let script = playbook.spawns[spawn.index()].script.as_ref();
    let thinks = script.is_none_or(|script| script.iter().any(|step| step.order == ai::Order::Think));
    thinks.then(|| playbook.brain_of(compiled.defs(), spawn))
}

impl Translator {
    fn listed_brains(&self) -> &[usize] {
        self.listed_brains.get_or_init(|| {
            let spawns = || (0..self.defs().spawns.len()).map(SpawnId::from_index);
            let own_brain = |spawn| usize::from(self.playbook().brain_of(self.defs(), spawn).0);
            let in_use = distinct(
                spawns().filter(|&spawn| planned_brain(&self.compiled, spawn).is_some()).map(own_brain),
            );
            let standby = distinct(spawns().map(own_brain).filter(|brain| !in_use.contains(brain)));
            [in_use, standby].concat()
        })
    }

    /// What a header, or an `entered` record, says of a unit of this spawn.
    pub fn unit(&self, name: Name, spawn: SpawnId) -> Unit {
        let (defs, planned) = (self.defs(), planned_brain(&self.compiled, spawn).is_some());
        let own = usize::from(self.playbook().brain_of(defs, spawn).0);
        let index = self.listed_brains().iter().position(|&brain| brain == own);
        Unit {
            name,
            team: self[defs[spawn].team],
            creature: Name::new(&defs[defs[spawn].creature].name),
            brain: index.filter(|_| planned),
            standby_brain: index.filter(|_| !planned),
        }
    }

    pub fn header(&self, seed: u64, detail: Detail) -> Header {
        let (defs, brains) = (self.defs(), self.listed_brains());
        let objective = |(team, wins, clause): (&defs::Team, bool, usize)| Objective {
            team: Name::new(&team.name),
            wins,
            text: defs.clauses[clause].describe(defs),
        };
        let team = |team: &defs::Team| Team {
            name: Name::new(&team.name),
            side: self[team.side],
            color: team.color,
        };
        let status = |status: &defs::Status| Status { name: Name::new(&status.name), color: status.color };
        let creatures = distinct(defs.spawns.iter().map(|spawn| spawn.creature));
        Header {
            format: FORMAT_VERSION,
            rules: RULES_VERSION,
            seed,
            name: defs.name.clone(),
            tick_rate: defs.rules.tick_rate,
            time_limit: defs.time_limit,
            think_period: defs.rules.think_period(),
            detail,
            arena: arena(defs),
            teams: defs.teams.iter().map(team).collect(),
            objectives: objectives(defs).map(objective).collect(),
            units: self
                .units
                .iter()
                .zip(&self.spawns)
                .map(|(&name, &spawn)| self.unit(name, spawn))
                .collect(),
            creatures: creatures.into_iter().map(|creature| self.creature(&defs[creature])).collect(),
            attacks: defs.attacks.iter().map(|attack| self.attack(attack)).collect(),
            statuses: defs.statuses.iter().map(status).collect(),
            silhouettes: defs.silhouettes.iter().map(|silhouette| self.silhouette(silhouette)).collect(),
            brains: brains.iter().map(|&brain| self.brain(brain).brain.clone()).collect(),
            inputs: self.inputs_of(brains, |brain| brain.inputs.values()),
            place_inputs: self.inputs_of(brains, |brain| brain.place_inputs.values()),
            world: self
                .resolved
                .get_or_init(|| Arc::new(self.world.as_ref().map(World::resolved).into()))
                .clone(),
        }
    }

    fn creature(&self, creature: &defs::Creature) -> Creature {
        let cone = |cone: &defs::Cone| Cone {
            radius: cone.radius,
            angle: cone.angle.degrees(),
            offset: fine(degrees_of(cone.offset)),
        };
        let plate = |plate: &defs::Plate| Plate {
            name: Name::new(&plate.name),
            regions: plate.regions.iter().map(|&region| self[region]).collect(),
            sides: (["front", "back", "side"].iter().zip(plate.sides))
                .filter(|(_, covered)| *covered)
                .map(|(side, _)| Name::new(side))
                .collect(),
            protection: fine(plate.protection),
            durability: fine(plate.durability),
        };
        let form = |form: &defs::Form| Form {
            name: Name::new(&form.name),
            radius: form.radius,
            height: form.height,
            weight: form.weight,
            speed: form.speed,
            silhouette: self[form.silhouette],
            color: form.color,
        };
        Creature {
            name: Name::new(&creature.name),
            kind: Name::new(&self.defs()[creature.kind].name),
            health: creature.health,
            stamina: creature.stamina,
            mana: creature.mana,
            energy: creature.energy.max,
            switch_cost: creature.energy.switch_cost,
            vision: creature.vision.iter().map(cone).collect(),
            hearing: creature.hearing,
            plates: creature.plates.iter().map(plate).collect(),
            forms: creature.forms.iter().map(form).collect(),
            auras: creature
                .auras
                .iter()
                .map(|aura| Aura { status: self[aura.status], radius: aura.radius })
                .collect(),
        }
    }

    fn attack(&self, attack: &defs::Attack) -> Attack {
        let (area, lunge) = match &attack.delivery {
            defs::Delivery::Sweep(sweep) => (area(&sweep.area), sweep.lunge),
            defs::Delivery::Shot(defs::Shot { range, spread, speed, smoke, .. }) => {
                let smoke = smoke.map(|smoke| smoke.radius);
                (Area::Shot { range: *range, spread: *spread, speed: *speed, smoke }, 0.0)
            }
        };
        Attack {
            weapon: self[attack.weapon],
            name: Name::new(&attack.name),
            windup: attack.windup,
            active: attack.active,
            recovery: attack.recovery,
            damage: attack.damage,
            damage_type: Name::new(&self.defs()[attack.damage_type]),
            knockback: attack.knockback,
            friendly: matches!(attack.affects, defs::Affects::Allies | defs::Affects::Actor),
            inner_radius: attack.crit.inner_radius,
            lunge,
            placed: attack.placed().map(|placed| placed.range),
            area,
        }
    }

    fn silhouette(&self, silhouette: &defs::Silhouette) -> Silhouette {
        let region = |region: &defs::Region| Region {
            name: self[region.name],
            bounds: rect([region.bounds.min, region.bounds.max]),
            multiplier: region.multiplier,
        };
        Silhouette {
            name: Name::new(&silhouette.name),
            height: silhouette.height,
            regions: silhouette.regions.iter().map(region).collect(),
        }
    }

    /// What some of these brains read, each once.
    fn inputs_of<'a, I: Iterator<Item = &'a InputInfo>>(
        &'a self,
        brains: &[usize],
        of: impl Fn(&'a RecordedBrain) -> I,
    ) -> Vec<InputInfo> {
        let mut listed = NameMap::default();
        brains
            .iter()
            .flat_map(|&brain| of(self.brain(brain)))
            .copied()
            .filter(|info| listed.insert(info.name, ()).is_none())
            .collect()
    }
}

/// Each map of each team's `wins` and `loses`: its team, whether it is to win, and its index among the clauses.
pub(super) fn objectives(defs: &defs::Defs) -> impl Iterator<Item = (&defs::Team, bool, usize)> {
    defs.teams.iter().flat_map(|team| {
        let conditions = [(true, &team.wins), (false, &team.loses)].into_iter();
        conditions
            .flat_map(move |(wins, it)| it.iter().flat_map(|it| it.0.clone()).map(move |at| (team, wins, at)))
    })
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn rect([least, most]: [Vec2; 2]) -> Rect {
    Rect { min: point(least), max: point(most) }
}

pub(super) fn concealment(level: defs::Concealment) -> Concealment {
    match level {
        defs::Concealment::Clear => Concealment::Clear,
        defs::Concealment::Light => Concealment::Light,
        defs::Concealment::Moderate => Concealment::Moderate,
        defs::Concealment::Heavy => Concealment::Heavy,
    }
}

fn footprint(footprint: &Footprint) -> skirmish_trace::Footprint {
    let Rect { min, max } = rect(footprint.extent());
    let corners =
        |polygon: Vec<skirmish_sim::Vec2>| polygon.into_iter().map(|at| at.to_array().map(fine)).collect();
    skirmish_trace::Footprint { min, max, polygons: footprint.polygons().into_iter().map(corners).collect() }
}

fn arena(defs: &defs::Defs) -> Arena {
    let obstacle = |obstacle: &defs::Obstacle| Obstacle {
        bounds: footprint(&obstacle.footprint),
        height: limit(obstacle.height),
        protection: limit(obstacle.protection),
        durability: Some(obstacle.durability).filter(|&durability| durability < defs::Door::UNBREAKABLE),
    };
    let zone =
        |zone: &defs::Zone| Zone { bounds: footprint(&zone.footprint), level: concealment(zone.level) };
    Arena {
        size: defs.arena.size.into(),
        grid_cell: defs.rules.grid_cell,
        obstacles: defs.arena.obstacles.iter().map(obstacle).collect(),
        pits: defs.arena.pits.iter().map(footprint).collect(),
        concealment: defs.arena.concealment.iter().map(zone).collect(),
        doors: defs
            .arena
            .doors
            .iter()
            .map(|door| Door { name: Name::new(&door.name), obstacle: door.obstacle.0 })
            .collect(),
        areas: (defs.arena.areas.iter())
            .map(|(name, area)| NamedArea { name: Name::new(name), bounds: footprint(area) })
            .collect(),
        routes: (defs.arena.routes.iter())
            .map(|(name, stops)| Route {
                name: Name::new(name),
                stops: stops.iter().copied().map(point).collect(),
            })
            .collect(),
    }
}

fn area(area: &defs::Area) -> Area {
    let vertex = |vertex: &defs::Vertex| Vertex {
        at: point(vertex.at),
        damage: vertex.damage,
        magnitude: vertex.magnitude,
        direction: fine(degrees_of(vertex.direction)),
        radial: vertex.radial,
    };
    let frame = |frame: &defs::HitboxFrame| HitboxFrame {
        centre: point(frame.centre),
        vertices: frame.vertices.iter().map(vertex).collect(),
    };
    match *area {
        defs::Area::Shape(Shape::Circle { radius }) => Area::Circle { radius },
        defs::Area::Shape(Shape::Rect { length, width }) => Area::Rect { length, width },
        defs::Area::Shape(Shape::Sector { radius, angle }) => Area::Sector { radius, angle: angle.degrees() },
        defs::Area::Hitbox(ref frames) => Area::Hitbox { frames: frames.iter().map(frame).collect() },
    }
}
