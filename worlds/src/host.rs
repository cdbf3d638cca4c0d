//! What a program asks of a world: its names as ids and back, and the parts that a game takes from it.

use skirmish_ai::Agent;
use skirmish_sim::{
    AttackId, CreatureId, DoorId, FormId, RegionId, Resolver, SignalId, StateId, StatusId, TeamId, UnitId,
    WeaponId,
};

use crate::World;

impl World {
    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.compiled().defs().rules.tick_rate
    }

    /// Every unit that is there from the start of a battle. `Battle::units` has those who come later too.
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + use<> {
        (0..self.compiled().defs().unit_count()).map(UnitId::from_index)
    }

    /// The one of those with this name, such as `guard-2`.
    pub fn unit(&self, name: &str) -> Option<UnitId> {
        let defs = self.compiled().defs();
        let is_it = |(spawn, ordinal): (skirmish_sim::SpawnId, u32)| {
            name.starts_with(&defs[spawn].name) && defs[spawn].unit_name(ordinal) == name
        };
        defs.roster().position(is_it).map(UnitId::from_index)
    }

    /// The name of one of those. One that entered later is only `unit #7` here: `Battle::unit_name` knows it.
    pub fn unit_name(&self, unit: UnitId) -> String {
        let mut ordinal = unit.0;
        for spawn in &self.compiled().defs().spawns {
            if ordinal < spawn.at_start() {
                return spawn.unit_name(ordinal);
            }
            ordinal -= spawn.at_start();
        }
        format!("unit #{}", unit.0)
    }

    /// The team with this name.
    pub fn team(&self, name: &str) -> Option<TeamId> {
        self.compiled().defs().teams.iter().position(|team| team.name == name).map(TeamId::from_index)
    }

    /// The name of a team.
    pub fn team_name(&self, team: TeamId) -> &str {
        &self.compiled().defs()[team].name
    }

    /// The creature with this name.
    pub fn creature(&self, name: &str) -> Option<CreatureId> {
        self.compiled().defs().creatures.iter().position(|one| one.name == name).map(CreatureId::from_index)
    }

    /// The name of a creature.
    pub fn creature_name(&self, creature: CreatureId) -> &str {
        &self.compiled().defs()[creature].name
    }

    /// A creature's form with this name.
    pub fn form(&self, creature: CreatureId, name: &str) -> Option<FormId> {
        self.compiled().defs()[creature]
            .forms
            .iter()
            .position(|form| form.name == name)
            .map(FormId::from_index)
    }

    /// The weapon with this name.
    pub fn weapon(&self, name: &str) -> Option<WeaponId> {
        self.compiled().defs().weapons.iter().position(|weapon| weapon.name == name).map(WeaponId::from_index)
    }

    /// The name of a weapon.
    pub fn weapon_name(&self, weapon: WeaponId) -> &str {
        &self.compiled().defs()[weapon].name
    }

    /// A weapon's attack, by the names of both.
    pub fn attack(&self, weapon: &str, attack: &str) -> Option<AttackId> {
        let defs = self.compiled().defs();
        defs[self.weapon(weapon)?].attacks.iter().copied().find(|&id| defs[id].name == attack)
    }

    /// The name of an attack, without its weapon's.
    pub fn attack_name(&self, attack: AttackId) -> &str {
        &self.compiled().defs()[attack].name
    }

    /// The body region with this name.
    pub fn region(&self, name: &str) -> Option<RegionId> {
        self.compiled().defs().region_names.iter().position(|region| region == name).map(RegionId::from_index)
    }

    /// The name of a body region.
    pub fn region_name(&self, region: RegionId) -> &str {
        &self.compiled().defs()[region]
    }

    /// The name of a signal.
    pub fn signal_name(&self, signal: SignalId) -> &str {
        &self.compiled().defs()[signal]
    }

    /// The name of a door.
    pub fn door_name(&self, door: DoorId) -> &str {
        &self.compiled().defs()[door].name
    }

    /// The name of a status.
    pub fn status_name(&self, status: StatusId) -> &str {
        &self.compiled().defs()[status].name
    }

    /// The name of one of the states of a unit's brain. Panics if the unit or the state is not of this world.
    pub fn state_name(&self, unit: UnitId, state: StateId) -> &str {
        let (defs, playbook) = (self.compiled().defs(), self.compiled().playbook());
        let (spawn, _) = defs.roster().nth(unit.index()).expect("the unit is one of this world's");
        &playbook.brains[usize::from(playbook.brain_of(defs, spawn).0)].states[state.index()].name
    }

    /// A creature's brain alone, to think for one of a game's units. The seed fixes its random picks.
    pub fn agent(&self, creature: CreatureId, unit: UnitId, seed: u64) -> Agent {
        Agent::new(
            self.compiled().clone(),
            self.compiled().playbook().creature_brains[creature.index()],
            unit,
            seed,
        )
    }

    /// This world's combat rules alone, with no bodies yet. The seed fixes every roll.
    pub fn resolver(&self, seed: u64) -> Resolver {
        Resolver::new(self.compiled().defs().clone(), seed)
    }
}
