//! What a player of one unit can choose from, and their orders.

use skirmish_trace::{Fired, Name, OrderKind};

use super::LiveBattle;
use crate::frame_view::Actor;

impl LiveBattle {
    /// It takes effect in the next step, and is recorded.
    pub fn order(&mut self, unit: Name, order: OrderKind) {
        self.run.order_by_name(unit, order);
    }

    /// The shot that an order to attack a unit would fire.
    pub fn preview_shot(&self, unit: Name, order: OrderKind) -> Option<Fired> {
        self.run.preview_shot(unit, order)
    }

    /// The weapon and name of each attack that a unit has now.
    pub fn attacks(&self, actor: &Actor) -> Vec<(Name, Name)> {
        let defs = self.world().compiled().defs();
        let carried = actor.condition.iter().flat_map(|condition| &condition.weapons);
        let weapons =
            carried.filter_map(|carried| defs.weapons.iter().find(|weapon| *carried.name == weapon.name));
        let attacks = weapons.flat_map(|weapon| &weapon.attacks).map(|&attack| &defs[attack]);
        attacks.map(|attack| (Name::new(&defs[attack.weapon].name), Name::new(&attack.name))).collect()
    }

    /// The regions of the units on other teams.
    pub fn regions_to_aim_at(&self, actor: &Actor) -> Vec<Name> {
        let defs = self.world().compiled().defs();
        let others = defs.spawns.iter().filter(|spawn| defs[spawn.team].name != *actor.team);
        let forms = others.flat_map(|spawn| &defs[spawn.creature].forms);
        let mut regions: Vec<_> =
            forms.flat_map(|form| &defs[form.silhouette].regions).map(|region| region.name).collect();
        regions.sort();
        regions.dedup();
        regions.into_iter().map(|region| Name::new(&defs[region])).collect()
    }

    /// Whether a unit can make out the state of an enemy's plates.
    pub fn is_perceptive(&self, actor: &Actor) -> bool {
        let defs = self.world().compiled().defs();
        let creature = defs.creatures.iter().find(|creature| *actor.creature.name == creature.name);
        creature.is_some_and(|creature| creature.perception >= defs.rules.plate_perception)
    }
}
