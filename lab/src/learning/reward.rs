//! What a team has earned so far. A step's reward is the change in this.

use skirmish_sim::{Outcome, Sim, TeamId, defs::Defs};

pub(super) struct Reward {
    /// For taking all of the enemies' health.
    damage: f32,
    /// By team: the health that its enemies bring to the battle, in all of their waves.
    enemy_health: Vec<f32>,
}

impl Reward {
    pub fn new(defs: &Defs, damage: f32) -> Self {
        let mut by_side = vec![0.0_f64; defs.teams.len()];
        for spawn in &defs.spawns {
            let each = defs[spawn.creature].health * spawn.health_share;
            by_side[defs[spawn.team].side.index()] += f64::from(each) * f64::from(spawn.in_all());
        }
        let all: f64 = by_side.iter().sum();
        Self {
            damage,
            enemy_health: defs.teams.iter().map(|it| (all - by_side[it.side.index()]) as f32).collect(),
        }
    }

    /// Summoned enemies count for nothing, or it would pay to let them keep coming.
    pub fn earned(&self, sim: &Sim, team: TeamId) -> f32 {
        let defs = sim.defs();
        let (side, whole) = (defs[team].side, self.enemy_health[team.index()]);
        let mut lost = 0.0;
        for (body, unit) in sim.bodies().iter().zip(sim.units()).filter(|(body, _)| body.side != side) {
            let spawn = &defs[unit.spawn];
            if !spawn.is_summoned() {
                lost +=
                    body.max_health * spawn.health_share - if body.is_active() { body.health } else { 0.0 };
            }
        }
        let for_damage = if whole > 0.0 { self.damage * lost / whole } else { 0.0 };
        for_damage + f32::from(sim.outcome() == Some(Outcome::Win(side)))
    }
}
