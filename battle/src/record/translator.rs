//! Turning one world's ids into the names that records use.

use std::{
    ops::Index,
    sync::{Arc, OnceLock},
};

use skirmish_ai::{CompiledWorld, Playbook};
use skirmish_sim::{
    AttackId, Ending, ObstacleId, Outcome, RegionId, SilhouetteId, SpawnId, StatusId, TeamId, WeaponId,
    defs::{Defs, Door},
    unit::Wound,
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
    /// Those that are there from the start, and the spawn of each.
    pub(crate) units: Vec<Name>,
    pub(super) spawns: Vec<SpawnId>,
    teams: Vec<Name>,
    weapons: Vec<Name>,
    attacks: Vec<Name>,
    statuses: Vec<Name>,
    regions: Vec<Name>,
    silhouettes: Vec<Name>,
    /// By creature.
    pub(super) forms: Vec<Vec<Name>>,
    /// By brain, each made when first needed.
    brains: Vec<OnceLock<RecordedBrain>>,
    /// The brains that a header lists, in its order.
    pub(super) listed_brains: OnceLock<Vec<usize>>,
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

    pub(crate) fn of_compiled(compiled: Arc<CompiledWorld>) -> Self {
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
            listed_brains: OnceLock::new(),
            breakable: (defs.arena.obstacles.iter().enumerate())
                .map(|(index, obstacle)| (ObstacleId::from_index(index), obstacle.durability))
                .filter(|(_, durability)| *durability < Door::UNBREAKABLE)
                .collect(),
        }
    }

    /// The last record of a battle, whether or not it is over.
    pub fn end(&self, battle: &Battle) -> trace::End {
        let reason = battle.ending().map(Ending::name).map(Name::new);
        trace::End { reason, ..self.end_at(battle.tick(), battle.outcome(), battle.hash()) }
    }

    pub(super) fn end_at(&self, tick: trace::Tick, ending: Option<Outcome>, hash: u64) -> trace::End {
        let (outcome, winner) = ending.map_or((trace::Outcome::Stopped, None), |outcome| match outcome {
            Outcome::Win(team) => (trace::Outcome::Win, Some(self[team])),
            Outcome::Draw => (trace::Outcome::Draw, None),
            Outcome::Timeout | Outcome::Stalemate => (trace::Outcome::Timeout, None),
            _ => unreachable!("{outcome:?} has no record"),
        });
        let stalemate = ending == Some(Outcome::Stalemate);
        trace::End { tick, outcome, winner, reason: None, stalemate, hash: format!("{hash:016x}") }
    }

    pub(super) fn defs(&self) -> &Defs {
        self.compiled.defs()
    }

    pub(super) fn playbook(&self) -> &Playbook {
        self.compiled.playbook()
    }

    pub(super) fn weapon_of(&self, attack: AttackId) -> Name {
        self[self.defs()[attack].weapon]
    }

    pub(super) fn wound(&self, wound: Wound) -> trace::Wound {
        let region = &self.defs()[wound.silhouette].regions[usize::from(wound.region)];
        trace::Wound { region: self[region.name], structure: Name::new(&wound.structure(self.defs()).name) }
    }

    pub(super) fn brain(&self, index: usize) -> &RecordedBrain {
        self.brains[index].get_or_init(|| RecordedBrain::new(&self.compiled, &self.playbook().brains[index]))
    }
}
