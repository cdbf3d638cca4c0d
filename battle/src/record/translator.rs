//! Turning one world's ids into the names that records use.

use std::{
    ops::Index,
    sync::{Arc, OnceLock},
};

use skirmish_ai::{Choice, CompiledWorld, Playbook};
use skirmish_sim::{
    AttackId, CreatureId, FormId, ObstacleId, Outcome, PlateId, RegionId, SilhouetteId, SpawnId, StateId,
    StatusId, TeamId, UnitId, WeaponId, defs::Defs, unit::Wound,
};
use skirmish_trace::{self as trace, Name};
use skirmish_worlds::World;

use super::brains::RecordedBrain;
use crate::Battle;

/// Translates the battles of one world into records. It keeps no state, so threads can share it.
#[derive(Clone, Debug)]
pub struct Translator {
    pub(super) compiled: Arc<CompiledWorld>,
    /// `None` if a game runs the battle.
    pub(super) world: Option<World>,
    pub(super) resolved: OnceLock<Arc<serde_json::Value>>,
    pub(crate) units: Vec<Name>,
    pub(super) spawns: Vec<SpawnId>,
    teams: Vec<Name>,
    weapons: Vec<Name>,
    attacks: Vec<Name>,
    statuses: Vec<Name>,
    regions: Vec<Name>,
    silhouettes: Vec<Name>,
    /// By creature.
    forms: Vec<Vec<Name>>,
    /// By brain, each made when first needed.
    brains: Vec<OnceLock<RecordedBrain>>,
    /// The obstacles that can wear out, with their full durability.
    pub(super) breakable: Vec<(ObstacleId, f32)>,
}

macro_rules! index_by {
    ($($id:ty => $list:ident,)*) => {$(
        impl Index<$id> for Translator {
            type Output = Name;

            fn index(&self, id: $id) -> &Name {
                &self.$list[id.index()]
            }
        }
    )*};
}

index_by! {
    UnitId => units,
    TeamId => teams,
    WeaponId => weapons,
    AttackId => attacks,
    StatusId => statuses,
    RegionId => regions,
    SilhouetteId => silhouettes,
}

fn names<T>(list: &[T], name: impl Fn(&T) -> &String) -> Vec<Name> {
    list.iter().map(|item| Name::new(name(item))).collect()
}

impl Translator {
    pub fn new(world: &World) -> Self {
        Self { world: Some(world.clone()), ..Self::of_compiled(world.compiled().clone()) }
    }

    pub(super) fn of_compiled(compiled: Arc<CompiledWorld>) -> Self {
        let (defs, playbook) = (compiled.defs(), compiled.playbook());
        Self {
            compiled: compiled.clone(),
            world: None,
            resolved: OnceLock::new(),
            units: names(&defs.unit_names(), |name| name),
            spawns: defs.roster().map(|(spawn, _)| spawn).collect(),
            teams: names(&defs.teams, |team| &team.name),
            weapons: names(&defs.weapons, |weapon| &weapon.name),
            attacks: names(&defs.attacks, |attack| &attack.name),
            statuses: names(&defs.statuses, |status| &status.name),
            regions: names(&defs.region_names, |name| name),
            silhouettes: names(&defs.silhouettes, |silhouette| &silhouette.name),
            forms: defs.creatures.iter().map(|creature| names(&creature.forms, |form| &form.name)).collect(),
            brains: vec![OnceLock::new(); playbook.brains.len()],
            breakable: (defs.arena.obstacles.iter().enumerate())
                .map(|(index, obstacle)| (ObstacleId::from_index(index), obstacle.durability))
                .filter(|(_, durability)| durability.is_finite())
                .collect(),
        }
    }

    /// The last record of a battle, whether or not it is over.
    pub fn end(&self, battle: &Battle) -> trace::End {
        self.end_at(battle.tick(), battle.outcome(), battle.hash())
    }

    pub(super) fn end_at(&self, tick: trace::Tick, ending: Option<Outcome>, hash: u64) -> trace::End {
        let (outcome, winner) = ending.map_or((trace::Outcome::Stopped, None), |outcome| match outcome {
            Outcome::Win(team) => (trace::Outcome::Win, Some(self[team])),
            Outcome::Draw => (trace::Outcome::Draw, None),
            Outcome::Timeout | Outcome::Stalemate => (trace::Outcome::Timeout, None),
            _ => unreachable!("{outcome:?} has no record"),
        });
        let stalemate = ending == Some(Outcome::Stalemate);
        trace::End { tick, outcome, winner, stalemate, hash: format!("{hash:016x}") }
    }

    pub(super) fn defs(&self) -> &Defs {
        self.compiled.defs()
    }

    pub(super) fn playbook(&self) -> &Playbook {
        self.compiled.playbook()
    }

    pub(super) fn creature_of(&self, unit: UnitId) -> CreatureId {
        self.defs()[self.spawns[unit.index()]].creature
    }

    pub(super) fn weapon_of(&self, attack: AttackId) -> Name {
        self[self.defs()[attack].weapon]
    }

    pub(super) fn forms_of(&self, unit: UnitId) -> &[Name] {
        &self.forms[self.creature_of(unit).index()]
    }

    /// A player can order a form that the creature does not have.
    pub(super) fn form(&self, unit: UnitId, form: FormId) -> Name {
        self.forms_of(unit).get(form.index()).copied().unwrap_or_default()
    }

    pub(super) fn plate(&self, unit: UnitId, plate: PlateId) -> Name {
        Name::new(&self.defs()[self.creature_of(unit)].plates[plate.index()].name)
    }

    pub(super) fn wound(&self, wound: Wound) -> trace::Wound {
        let region = &self.defs()[wound.silhouette].regions[usize::from(wound.region)];
        trace::Wound { region: self[region.name], structure: Name::new(&wound.structure(self.defs()).name) }
    }

    pub(super) fn brain(&self, index: usize) -> &RecordedBrain {
        self.brains[index].get_or_init(|| RecordedBrain::new(&self.compiled, &self.playbook().brains[index]))
    }

    pub(super) fn brain_of(&self, unit: UnitId) -> &RecordedBrain {
        self.brain(self.playbook().brain_of(self.defs(), self.spawns[unit.index()]).0.into())
    }

    pub(super) fn option(&self, unit: UnitId, choice: Choice) -> &trace::BrainOption {
        &self.brain_of(unit).brain.options[usize::from(choice.option)]
    }

    pub(super) fn state(&self, unit: UnitId, state: StateId) -> Name {
        self.brain_of(unit).brain.states[state.index()].name
    }

    pub(crate) fn choice(&self, unit: UnitId, choice: Choice) -> trace::Choice {
        trace::Choice { option: self.option(unit, choice).name, target: choice.target.map(|unit| self[unit]) }
    }
}
