//! What was asked about, and of whom.

use skirmish_ai::BrainOption;
use skirmish_battle::{Battle, record::Translator};
use skirmish_sim::{
    AttackId, SpawnId, UnitId,
    defs::{Defs, Spawn, Who as Units},
    unit::Activity,
};
use skirmish_trace::{Brain, Detail, Header, Name, Unit};
use skirmish_worlds::{World, suggest_name};

use crate::{
    figures::{attack_name, attacks_of, distinct},
    mistake::Mistake,
    names::{fielded, unit_called, unit_names},
};

/// Whose thinks to look at.
#[derive(Clone, Copy)]
pub enum Who<'a> {
    Everyone,
    Creature(&'a str),
    Unit(&'a str),
}

/// What they do or do not do.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    /// An option, or else an action.
    Action(&'a str),
    /// `attack` or `weapon.attack`.
    Attack(&'a str),
}

pub(super) struct Inquiry<'a> {
    pub world: &'a World,
    pub header: Header,
    pub attack: Option<AttackId>,
    /// By spawn: the creature and brain of its units.
    pub roles: Vec<Unit>,
    /// By spawn: the options that were asked about, or that could make the attack.
    pub options: Vec<Vec<Name>>,
    /// Those whose thinks count.
    pub watched: Units,
}

pub(super) fn unknown<S: AsRef<str>>(what: &str, given: &str, names: impl IntoIterator<Item = S>) -> Mistake {
    let help = suggest_name(given, names).map(|help| format!("\n  help: {help}")).unwrap_or_default();
    format!("there is no {what} `{given}`{help}").into()
}

pub(super) fn find_unit(defs: &Defs, name: &str) -> Result<Units, Mistake> {
    unit_called(defs, name).ok_or_else(|| unknown("unit", name, unit_names(defs)))
}

const NO_CHOICE: &str = "there is no choice to explain: a script or an idle brain weighs no options";

/// The options of these brains that a word stands for: the one with that name, or else all with that action.
pub(super) fn options_called(brains: &[&Brain], word: &str) -> Result<Vec<Name>, Mistake> {
    let options = || brains.iter().flat_map(|brain| &brain.options);
    options().next().ok_or(NO_CHOICE)?;
    let named = options().any(|option| option.name == word);
    let found = options().filter(|option| if named { option.name } else { option.action } == word);
    let found = distinct(found.map(|option| option.name.as_str()));
    if found.is_empty() {
        let known = distinct(options().flat_map(|option| [option.name.as_str(), option.action.as_str()]));
        return Err(unknown("option or action", word, known));
    }
    Ok(found.into_iter().map(Name::new).collect())
}

/// Of several attacks with one name, it is the one that those asked about carry.
fn attack_called(
    defs: &Defs,
    word: &str,
    is_carried: impl Fn(AttackId) -> bool,
) -> Result<AttackId, Mistake> {
    let all = || (0..defs.attacks.len()).map(AttackId::from_index);
    let mut found: Vec<_> =
        all().filter(|&id| defs[id].name == word || attack_name(defs, id) == word).collect();
    if found.iter().any(|&id| is_carried(id)) {
        found.retain(|&id| is_carried(id));
    }
    match found[..] {
        [one] => Ok(one),
        [] => {
            let names = all().flat_map(|id| [defs[id].name.clone(), attack_name(defs, id)]);
            Err(unknown("attack", word, distinct(names)))
        }
        _ => {
            let names: Vec<_> = found.iter().map(|&id| format!("`{}`", attack_name(defs, id))).collect();
            Err(format!("several weapons have a `{word}`: say which of {}", names.join(", ")).into())
        }
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(world: &'a World, who: Who, topic: Topic) -> Result<Self, Mistake> {
        let (translator, defs) = (Translator::new(world), world.compiled().defs());
        let creature_of = |spawn: &Spawn| defs[spawn.creature].name.as_str();
        let of_spawns = |keep: &dyn Fn(&Spawn) -> bool| Units {
            spawns: fielded(defs).filter(|(_, spawn)| keep(spawn)).map(|(id, _)| id).collect(),
            ..Units::default()
        };
        let watched = match who {
            Who::Everyone => of_spawns(&|_| true),
            Who::Unit(name) => find_unit(defs, name)?,
            Who::Creature(name) => of_spawns(&|spawn| creature_of(spawn) == name),
        };
        if watched.spawns.is_empty() {
            let creatures = distinct(fielded(defs).map(|(_, spawn)| creature_of(spawn)));
            return Err(unknown("creature on the field called", who.name(), creatures));
        }
        let roles =
            (0..defs.spawns.len()).map(|id| translator.unit(Name::default(), SpawnId::from_index(id)));
        let mut inquiry = Self {
            world,
            header: translator.header(0, Detail::default()),
            attack: None,
            roles: roles.collect(),
            options: vec![Vec::new(); defs.spawns.len()],
            watched,
        };
        match topic {
            Topic::Action(word) => inquiry.about_action(word)?,
            Topic::Attack(word) => inquiry.about_attack(word)?,
        }
        Ok(inquiry)
    }

    fn about_action(&mut self, word: &str) -> Result<(), Mistake> {
        let brains: Vec<_> = self.watched.spawns.iter().filter_map(|&spawn| self.brain_of(spawn)).collect();
        let called = options_called(&brains, word)?;
        for &spawn in &self.watched.spawns {
            let has =
                |option: &Name| self.brain_of(spawn).is_some_and(|brain| brain.option(*option).is_some());
            self.options[spawn.index()] = called.iter().copied().filter(has).collect();
        }
        self.watched.spawns.retain(|spawn| !self.options[spawn.index()].is_empty());
        Ok(())
    }

    fn about_attack(&mut self, word: &str) -> Result<(), Mistake> {
        let (compiled, mut spawns) = (self.world.compiled(), std::mem::take(&mut self.watched.spawns));
        let (defs, playbook) = (compiled.defs(), compiled.playbook());
        let carries =
            |spawn: SpawnId, attack| attacks_of(defs, defs[spawn].creature).any(|own| own == attack);
        let attack = attack_called(defs, word, |attack| spawns.iter().any(|&spawn| carries(spawn, attack)))?;
        // If nobody starts with it, anybody might pick it up.
        if spawns.iter().any(|&spawn| carries(spawn, attack)) {
            spawns.retain(|&spawn| carries(spawn, attack));
        }
        spawns.retain(|&spawn| self.brain_of(spawn).is_some_and(|brain| !brain.options.is_empty()));
        spawns.first().ok_or(NO_CHOICE)?;
        let could_make = |option: &&BrainOption| {
            compiled.suits(option.action, attack)
                && option.attack.is_none_or(|name| playbook.names.attacks(name).contains(&attack))
        };
        for &spawn in &spawns {
            let options = &playbook.brains[usize::from(playbook.brain_of(defs, spawn).0)].options;
            self.options[spawn.index()] =
                options.iter().filter(could_make).map(|it| Name::new(&it.name)).collect();
        }
        (self.attack, self.watched.spawns) = (Some(attack), spawns);
        Ok(())
    }

    pub fn brain_of(&self, spawn: SpawnId) -> Option<&Brain> {
        self.header.brains.get(self.roles[spawn.index()].brain?)
    }

    /// Whether a unit that has just thought does what was asked about. The battle may be of a changed world.
    pub fn is_done_by(&self, battle: &Battle, unit: UnitId) -> bool {
        let (compiled, state) = (battle.world().compiled(), &battle.sim().units()[unit.index()]);
        if let Some(attack) = self.attack {
            return matches!(state.activity, Activity::Attacking(swing) if swing.attack == attack);
        }
        let brain = compiled.playbook().brain_of(compiled.defs(), state.spawn);
        battle.choice(unit).is_some_and(|choice| {
            let chosen = &compiled.playbook().brains[usize::from(brain.0)].option(choice).name;
            self.options[state.spawn.index()].iter().any(|option| option.as_str() == chosen)
        })
    }
}

impl<'a> Who<'a> {
    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Everyone => "anybody",
            Self::Creature(name) | Self::Unit(name) => name,
        }
    }
}
