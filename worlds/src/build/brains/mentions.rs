//! The attacks, units and signals that brains name. They are checked last, when it is known who has each brain.

use std::collections::BTreeSet;

use skirmish_ai::{AttackName, BrainId, Landmark, LandmarkId};
use skirmish_sim::{CreatureId, SignalId, SpawnId, WeaponId, defs::Who};

use crate::{
    build::{At, Builder, creatures::carried},
    library::LIBRARY,
    limits,
    report::Report,
    scalar::same_name,
    schema::Section,
    tree::{Node, Span},
};

#[derive(Default)]
pub struct Mentions {
    attacks: Vec<(BrainId, AttackName, Span)>,
    units: Vec<(LandmarkId, Span)>,
    /// The signals that the world waits for.
    signals: Vec<(SignalId, Span)>,
}

impl Builder<'_> {
    /// The attack named at `at`, by the brain that is being built.
    pub(super) fn attack_mention(&mut self, at: &At) -> Option<AttackName> {
        let (name, known) = (at.text()?, &self.playbook.names.attacks);
        let index = known.iter().position(|known| known.0 == name).unwrap_or(known.len());
        at.limit(index + 1, limits::NAMES, "attacks that brains name");
        if index == known.len() && index < limits::NAMES {
            let weapons: Vec<_> = (0..self.defs.weapons.len()).map(WeaponId::from_index).collect();
            self.playbook.names.attacks.push((name.to_string(), self.attacks_called(name, &weapons)));
        }
        let id = AttackName(Some(index).filter(|&index| index < limits::NAMES)? as u16);
        self.mentions.attacks.push((BrainId(self.playbook.brains.len() as u16), id, at.mark()));
        Some(id)
    }

    /// The point, area or unit named at `at`.
    pub(super) fn landmark(&mut self, at: &At) -> Option<LandmarkId> {
        let (name, ground) = (at.text()?, self.ground_called(at.text()?));
        let known = &mut self.playbook.names.landmarks;
        let index = known.iter().position(|known| known.0 == name).unwrap_or(known.len());
        at.limit(index + 1, limits::NAMES, "points, areas and units that brains name");
        let id = LandmarkId(Some(index).filter(|&index| index < limits::NAMES)? as u16);
        if index == known.len() {
            self.mentions.units.extend(ground.is_none().then_some((id, at.mark())));
            known.push((name.to_string(), ground.map_or(Landmark::Units(Who::default()), Landmark::Ground)));
        }
        Some(id)
    }

    pub(in crate::build) fn settle_mentions(&mut self, report: &Report) {
        // After a mistake, creatures and spawns may be missing, and their ids out of step.
        if report.has_errors() {
            return;
        }
        for (id, span) in std::mem::take(&mut self.mentions.units) {
            let name = &self.playbook.names.landmarks[usize::from(id.0)].0;
            let (who, defs) = (self.defs.who(name, same_name), &self.defs);
            if who.is_none() && !defs.creatures.iter().any(|creature| same_name(&creature.name, name)) {
                let ground =
                    self.point_names.iter().copied().chain(defs.arena.areas.iter().map(|area| &*area.0));
                report.unknown(
                    span,
                    "point, area or unit",
                    name,
                    ground.chain(defs.spawns.iter().map(|spawn| &*spawn.name)),
                );
            }
            self.playbook.names.landmarks[usize::from(id.0)].1 = Landmark::Units(who.unwrap_or_default());
        }
        self.check_signals(report);
        let by_creatures = self
            .playbook
            .creature_brains
            .iter()
            .zip(0..)
            .map(|(brain, creature)| (brain.0, CreatureId(creature)));
        let by_spawns = self
            .playbook
            .spawns
            .iter()
            .zip(&self.defs.spawns)
            .filter_map(|(plan, spawn)| Some((plan.brain?.0, spawn.creature)));
        let users: BTreeSet<_> = by_creatures.chain(by_spawns).collect();
        for &(brain, attack, span) in &self.mentions.attacks {
            let users =
                users.range((brain.0, CreatureId(0))..=(brain.0, CreatureId(u16::MAX))).map(|user| user.1);
            self.check_attack(attack, users, span, report);
        }
    }

    fn check_attack(
        &self,
        attack: AttackName,
        mut users: impl Iterator<Item = CreatureId>,
        span: Span,
        report: &Report,
    ) {
        let (name, attacks) = &self.playbook.names.attacks[usize::from(attack.0)];
        if attacks.is_empty() && !library_has(name) {
            let all = (0..self.defs.attacks.len()).map(skirmish_sim::AttackId::from_index);
            let names = all
                .map(|id| if name.contains('.') { self.full_name(id) } else { self.defs[id].name.clone() });
            return report.unknown(span, "attack", name, names);
        }
        let lacks =
            |user: &CreatureId| self.attacks_called(name, &carried(&self.defs[*user].forms)).is_empty();
        if let Some(user) = users.find(lacks) {
            let message =
                format!("`{}` has this brain, and carries no attack called `{name}`", self.defs[user].name);
            report.error_with(span, message, "give it the weapon, or a brain that switches this off");
        }
    }

    /// A signal that a condition or a brain waits for.
    pub(in crate::build) fn awaited_signal(&mut self, at: &At) -> Option<SignalId> {
        let signal = self.signal(at)?;
        self.mentions.signals.extend(at.is_users().then_some((signal, at.mark())));
        Some(signal)
    }

    fn check_signals(&self, report: &Report) {
        let (defs, playbook) = (&self.defs, &self.playbook);
        // A world with no teams is a game's, which may give any of its brains to anybody.
        let in_use: BTreeSet<_> = match defs.spawns.len() {
            0 => (0..playbook.brains.len()).collect(),
            spawns => (0..spawns)
                .map(|spawn| playbook.brain_of(defs, SpawnId::from_index(spawn)).0.into())
                .collect(),
        };
        let raised = in_use.into_iter().map(|brain: usize| &playbook.brains[brain]).flat_map(|brain| {
            brain
                .states
                .iter()
                .filter_map(|state| state.signal)
                .chain(brain.options.iter().filter_map(|option| option.signal))
        });
        let raised: BTreeSet<_> = raised.collect();
        for &(signal, span) in self.mentions.signals.iter().filter(|(signal, _)| !raised.contains(signal)) {
            let name = &self.signals.list[signal.index()];
            let near = crate::problem::near_names(
                name,
                raised.iter().map(|other| self.signals.list[other.index()].as_str()),
            );
            let help = near.first().map_or_else(
                || {
                    "give a state or an option of some unit's brain this `signal`; `sentry` raises `alarm`"
                        .to_owned()
                },
                |near| format!("did you mean `{near}`?"),
            );
            report.warn(span, format!("nothing raises the signal `{name}`"), help);
        }
    }
}

/// Whether any of the library's weapons has such an attack. A brain that nobody has may name one.
fn library_has(name: &str) -> bool {
    LIBRARY.entries(Section::Weapons).iter().any(|weapon| {
        let mut attacks = weapon.node.get("attacks").into_iter().flat_map(Node::entries);
        attacks.any(|attack| {
            same_name(&attack.key, name) || same_name(&format!("{}.{}", weapon.key, attack.key), name)
        })
    })
}
