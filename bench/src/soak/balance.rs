//! The lab's figures of harm and healing must balance against the health that the frames show.

use serde_json::Value;
use skirmish_sim::{Event, Sim, UnitId, defs::Verb};

/// The least and the most that an amount can be.
#[derive(Clone, Copy, Debug, Default)]
struct Span(f64, f64);

/// Follows every unit's health from tick to tick. Events only tell it which ticks are too tangled to be exact.
#[derive(Default)]
pub struct Balance {
    /// By unit, as the last tick left it.
    health: Vec<f32>,
    lost: Span,
    regained: Span,
}

impl Balance {
    pub fn new(sim: &Sim) -> Self {
        Self { health: sim.bodies().iter().map(|body| body.health).collect(), ..Self::default() }
    }

    pub fn follow(&mut self, sim: &Sim) {
        for (index, body) in sim.bodies().iter().enumerate() {
            let (id, creature) = (UnitId::from_index(index), &sim.defs()[body.creature]);
            let Causes { harm, healing, uncounted } = Causes::of(id, sim);
            if !harm && !healing {
                continue;
            }
            let before = self.health.get(index).map(|&health| f64::from(health));
            let (after, full) = (f64::from(body.health), f64::from(body.max_health));
            // Regeneration is in no figure, and the rest is the rounding of single precision and of thousandths.
            let slack = f64::from(creature.regen.health * sim.defs().rules.seconds(1)) + 0.01 + full * 1e-6;
            let change = match before {
                Some(before) if harm != healing && !uncounted => {
                    let change = (after - before).abs();
                    Span(change - slack, change + slack)
                }
                // It can be filled, emptied by hits and emptied again by poison in one tick.
                _ => Span(0.0, 2.0 * full),
            };
            for (total, applies) in [(&mut self.lost, harm), (&mut self.regained, healing)] {
                if applies {
                    *total = Span(total.0 + change.0, total.1 + change.1);
                }
            }
        }
        self.health.clear();
        self.health.extend(sim.bodies().iter().map(|body| body.health));
    }

    /// `figures` are those of the one battle that was followed.
    pub fn check(&self, figures: &Value) -> Result<(), String> {
        let value = |name: &str| figures[name]["value"].as_f64().ok_or(format!("the lab has no `{name}`"));
        // What a unit's own poison does to it is taken, but not dealt.
        let dealt = Span(0.0, value("damage_taken")?);
        for (name, Span(least, most)) in [
            ("damage_taken", self.lost),
            ("damage", dealt),
            ("healing_taken", self.regained),
            ("healing", self.regained),
        ] {
            let counted = value(name)?;
            if !(least..=most).contains(&counted) {
                return Err(format!(
                    "the lab's `{name}` is {counted}, but the frames show {least} to {most}"
                ));
            }
        }
        Ok(())
    }
}

/// What moved a unit's health in the last tick.
#[derive(Default)]
struct Causes {
    harm: bool,
    healing: bool,
    /// A fall, an attack's cost, or an effect that hurts without a hit.
    uncounted: bool,
}

impl Causes {
    fn of(id: UnitId, sim: &Sim) -> Self {
        let mut causes = Self::default();
        for event in sim.events() {
            if let Event::Hit(hit) = event {
                causes.harm |= hit.target == id && hit.damage + hit.absorbed > 0.0;
            } else if let Event::Suffered { unit, .. } = *event {
                causes.harm |= unit == id;
            } else if let Event::Mended { unit, .. }
            | Event::Effect { unit, verb: Verb::Heal { .. } | Verb::Leech { .. }, .. } = *event
            {
                causes.healing |= unit == id;
            } else if let Event::Effect { unit, source, verb: Verb::Damage { .. }, .. } = *event {
                causes.uncounted |= unit == id && source == id;
            } else if let Event::AttackReleased { unit, attack } | Event::AttackStarted { unit, attack, .. } =
                *event
            {
                causes.uncounted |= unit == id && sim.defs()[attack].cost.health > 0.0;
            } else if let Event::Death { unit, fell: true, .. } = *event {
                causes.uncounted |= unit == id;
            }
        }
        causes
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use skirmish_battle::Battle;
    use skirmish_worlds::World;

    use super::*;

    #[test]
    fn poison_that_is_counted_beyond_the_health_left_does_not_balance() {
        let yaml = "
statuses: {venom: {damage: 2000}}
weapons: {fang: {attacks: {bite: {shape: {circle: {radius: 2}}, damage: 1, effects: [{status: venom}]}}}}
creatures: {snake: {weapons: [fang]}, dummy: {health: 100, brain: idle}}
teams: {a: {spawn: [{creature: snake, at: [18, 15]}]}, b: {spawn: [{creature: dummy, at: [20, 15]}]}}";
        let mut battle = Battle::new(&World::parse(yaml).unwrap(), 1);
        let mut balance = Balance::new(battle.sim());
        while battle.outcome().is_none() {
            battle.step();
            balance.follow(battle.sim());
        }
        let balances = |damage: f64| {
            let [damage, healing] = [damage, 0.0].map(|value| json!({"value": value}));
            let figures = json!({"damage": damage, "damage_taken": damage, "healing": healing, "healing_taken": healing});
            balance.check(&figures).is_ok()
        };
        assert_eq!([99.0, 100.0, 1001.0].map(balances), [false, true, false]);
    }
}
