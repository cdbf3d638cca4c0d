//! A brain's `options:`

use skirmish_ai::{
    Action, AttackName, BrainOption, Choose, Facing, Gate, Input, Probe, Query, Style, Subject, Timing,
    TurnId,
};
use skirmish_sim::{Posture, defs::Affects};

use super::criteria::{Scope, enabled, is_librarys, position, word, word_of};
use crate::{
    build::{At, Builder},
    limits,
    scalar::is_keyword,
};

impl Builder<'_> {
    /// `places` are the brain's queries, to which this adds any of the library's that it needs.
    pub(super) fn option(
        &mut self,
        at: &At,
        scope: &Scope,
        brain: &At,
        places: &mut Vec<Query>,
    ) -> Option<BrainOption> {
        let vocabulary = &self.playbook.vocabulary;
        let actions = vocabulary
            .all_actions()
            .filter(|action| !(matches!(action, Action::Custom(_)) && is_librarys(at, "action")));
        let action = word(at, "action", actions.map(|action| (action, vocabulary.action_name(action))));
        let attack = self.attack_mention(&at.get("attack"));
        let place = action.and_then(|action| self.place_of(at, action, places));
        let query = place.map(|index| &places[usize::from(index)]);
        let subject = action.and_then(|action| self.subject(at, action, attack, query));
        if let Some(action) = action {
            check_keys(at, action, query);
        }

        let gates = enabled(&at.get("gates"), limits::BRAIN_PARTS)
            .filter_map(|gate| Some(stay(&gate, self.gate(&gate, subject, scope)?)));
        let gates = gates.collect();
        let considerations = enabled(&at.get("considerations"), limits::BRAIN_PARTS);
        let considerations =
            considerations.filter_map(|each| self.consideration(&each, subject, scope)).collect();
        let postures =
            [("standing", Posture::Standing), ("crouching", Posture::Crouching), ("prone", Posture::Prone)];
        Some(BrainOption {
            name: at.name.to_string(),
            weight: at.get("weight").number(),
            style: Style {
                choose: at.get("choose").keyword(&[
                    ("best", Choose::Best),
                    ("strongest", Choose::Strongest),
                    ("random", Choose::Random),
                ]),
                anticipate: at.get("anticipate").flag(),
                weave: at.get("weave").flag(),
                spare_allies: at.get("spare_allies").flag(),
            },
            attack,
            place,
            facing: at.get("face").keyword(&[
                ("auto", Facing::Auto),
                ("target", Facing::Target),
                ("travel", Facing::Travel),
            ]),
            posture: at.get("posture").given().map(|posture| posture.keyword(&postures)),
            caution: at.get("caution").number_or(brain.get("caution").number()),
            doze: at.get("doze").number_or(brain.get("doze").number()),
            timing: self.timing(at, scope),
            slots: at.get("slots").count().map(|slots| (TurnId(self.turns.add(at.name, at)), slots)),
            signal: self.signal(&at.get("signal")),
            gates,
            considerations,
            source: self.source(at),
            action: action?,
            subject: subject?,
        })
    }

    /// The query that it names, or else its action's.
    fn place_of(&mut self, at: &At, action: Action, places: &mut Vec<Query>) -> Option<u16> {
        let given = at.get("place");
        let name = if given.exists() { given.text()? } else { action.place()? };
        let found = self.place_called(name, places);
        if found.is_none() {
            let own = places.iter().map(|query| query.name.as_str());
            given.unknown("place", name, own.chain(super::places::library_names()));
        }
        found
    }

    /// Whom it is scored against. `None` if that can't be told, for a mistake that has been reported.
    fn subject(
        &self,
        at: &At,
        action: Action,
        attack: Option<AttackName>,
        query: Option<&Query>,
    ) -> Option<Subject> {
        let vocabulary = &self.playbook.vocabulary;
        if action != Action::Go && action != Action::Use {
            return Some(vocabulary.action_subject(action));
        }
        if action == Action::Go || at.get("place").exists() {
            let parts = at.get("gates").entries().chain(at.get("considerations").entries());
            let mut names =
                parts.filter(|part| part.get("enabled").flag()).filter_map(|part| word_of(&part, "input"));
            let about_target = |name| {
                let input =
                    vocabulary.all_inputs().find(|&input| is_keyword(name, vocabulary.input_name(input)));
                input.is_some_and(|input| vocabulary.input_subject(input) != Subject::Own)
            };
            return Some(if query?.reads_target() || names.any(about_target) {
                Subject::Enemy
            } else {
                Subject::Own
            });
        }
        let (name, attacks) = &self.playbook.names.attacks[usize::from(attack?.0)];
        let mut subjects = attacks.iter().map(|&attack| match self.defs[attack].affects {
            Affects::Actor => Subject::Own,
            Affects::Allies => Subject::Ally,
            Affects::Anyone | Affects::Enemies => Subject::Enemy,
        });
        let first = subjects.next().unwrap_or(Subject::Enemy);
        if subjects.any(|other| other != first) {
            let names: Vec<_> = attacks.iter().map(|&attack| self.full_name(attack)).collect();
            at.get("attack").error(
                format!("the attacks called `{name}` are not all for the same sort of target"),
                format!("write `{}`", names.join("` or `")),
            );
        }
        Some(first)
    }

    fn timing(&self, at: &At, scope: &Scope) -> Timing {
        let states = at.get("states").given().map(|listed| {
            let indices =
                listed.items().filter_map(|item| position(&item, item.text()?, "state", &scope.states));
            indices.fold(0, |bits, index| bits | 1 << index)
        });
        // A combo ends early where a brain has switched its next step off.
        let then = at.get("then").text().filter(|name| !scope.is_switched_off(name));
        let timing = Timing {
            states: states.unwrap_or(u64::MAX),
            cooldown: self.ticks(&at.get("cooldown")),
            once: at.get("once").flag(),
            then: then
                .and_then(|name| position(&at.get("then"), name, "option", &scope.options))
                .map(|index| index as u16),
            min_time: self.ticks(&at.get("min_time")),
            max_time: at.get("max_time").optional().map(|seconds| self.defs.rules.ticks(seconds)),
            urgent: at.get("urgent").flag(),
            ..Timing::default()
        };
        if timing.max_time.is_some_and(|most| most < timing.min_time) {
            at.get("min_time").error("`min_time` is more than `max_time`", "lower it, or raise `max_time`");
        }
        if timing.once {
            at.get("cooldown").warn_unused("with `once`, it is closed for good");
        }
        timing
    }
}

/// Reports keys that an action needs and lacks, or has no use for.
fn check_keys(at: &At, action: Action, query: Option<&Query>) {
    let (attack, place) = (at.get("attack"), at.get("place"));
    let hosted = matches!(action, Action::Custom(_));
    let reads_attack = query.into_iter().flat_map(Query::inputs).find(|probe| probe.input.needs_attack());
    if action == Action::Use && !attack.exists() {
        at.error("`use` needs an attack", "add `attack:` with its name");
    } else if action == Action::Go && !place.exists() {
        at.error("`go` needs a place", "add `place:` with the name of one of the brain's `places`");
    } else if let Some(probe) = reads_attack.filter(|_| !attack.exists()) {
        place.error(
            format!("its query reads `{}`, which needs an attack", probe.input.name()),
            "add `attack:` to this option",
        );
    }
    if attack.exists() && !(action.attacks() || action == Action::Go || hosted) {
        attack.on_key().error("this action makes no attack", "use `action: use`, or remove `attack`");
    }
    if place.exists()
        && !(action.place().is_some() || [Action::Go, Action::Use, Action::Look].contains(&action) || hosted)
    {
        place.on_key().error("this action goes to no place", "use `action: go`, or remove `place`");
    }
}

/// The gate with its `stay`. That is never tighter than the gate, however either is overridden.
fn stay(at: &At, gate: Gate<Probe<Input>>) -> Gate<Probe<Input>> {
    let (min, max) = (at.get("stay").get("min"), at.get("stay").get("max"));
    let [least, most] = [min.optional().unwrap_or(gate.min), max.optional().unwrap_or(gate.max)];
    for (bound, tighter) in [(min, least > gate.min), (max, most < gate.max)] {
        if tighter && bound.is_users() {
            bound.warn("`stay` is tighter than its gate, and so does nothing", "give it the wider bounds");
        }
    }
    Gate { stay: [least.min(gate.min), most.max(gate.max)], ..gate }
}
