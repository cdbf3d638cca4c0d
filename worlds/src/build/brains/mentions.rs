//! The attacks and units that brains name. They are checked last, when it is known who has each brain.

use std::{collections::BTreeSet, ops::Range};

use skirmish_ai::{AttackName, BrainId, Landmark, LandmarkId};
use skirmish_sim::{CreatureId, WeaponId, geometry::Footprint};

use crate::{
    build::{At, Builder, creatures::carried},
    library::LIBRARY,
    limits,
    report::Report,
    scalar::{folded, same_name},
    schema::Section,
    tree::{Node, Span},
};

#[derive(Default)]
pub struct Mentions {
    attacks: Vec<(BrainId, AttackName, Span)>,
    units: Vec<(LandmarkId, Span)>,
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
        let (name, known) = (at.text()?, &mut self.playbook.names.landmarks);
        let index = known.iter().position(|known| known.0 == name).unwrap_or(known.len());
        at.limit(index + 1, limits::NAMES, "points, areas and units that brains name");
        let id = LandmarkId(Some(index).filter(|&index| index < limits::NAMES)? as u16);
        if index == known.len() {
            let point = self
                .points
                .get(name)
                .or_else(|| self.points.get(&folded(name)))
                .copied()
                .map(Footprint::point);
            let area = self.defs.arena.areas.iter().find(|area| same_name(&area.0, name)).map(|area| &area.1);
            let ground = point.or_else(|| area.cloned());
            self.mentions.units.extend(ground.is_none().then_some((id, at.mark())));
            known.push((name.to_string(), ground.map_or(Landmark::Units(Vec::new()), Landmark::Ground)));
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
            let (runs, defs) = (self.units_called(name), &self.defs);
            if runs.is_empty() && !defs.creatures.iter().any(|creature| same_name(&creature.name, name)) {
                let ground =
                    self.point_names.iter().copied().chain(defs.arena.areas.iter().map(|area| &*area.0));
                report.unknown(
                    span,
                    "point, area or unit",
                    name,
                    ground.chain(defs.spawns.iter().map(|spawn| &*spawn.name)),
                );
            }
            self.playbook.names.landmarks[usize::from(id.0)].1 = Landmark::Units(runs);
        }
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

    /// The units of a unit's, a spawn's, a creature's or a team's name.
    fn units_called(&self, name: &str) -> Vec<Range<u32>> {
        let (defs, mut next) = (&self.defs, 0);
        let numbered =
            name.rsplit_once('-').and_then(|(stem, digits)| Some((stem, digits.parse::<u32>().ok()?)));
        let runs = defs.spawns.iter().filter_map(|spawn| {
            let run = next..next + spawn.count;
            next = run.end;
            if [&spawn.name, &defs[spawn.creature].name, &defs[spawn.team].name]
                .iter()
                .any(|known| same_name(known, name))
            {
                return Some(run);
            }
            let (_, number) = numbered.filter(|(stem, _)| same_name(stem, &spawn.name))?;
            let unit = run.start.checked_add(number.checked_sub(spawn.first_number?)?)?;
            run.contains(&unit).then_some(unit..unit + 1)
        });
        runs.collect()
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
