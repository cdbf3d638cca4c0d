//! A brain made ready to run.

use skirmish_sim::{StateId, defs::Arena};

use crate::{
    actions::{Action, Behaviour, Ending, Manner},
    brain::{Brain, BrainOption},
    inputs::{Input, Sitings},
    knowledge::{Habits, Means, Of, Probe},
    places::{Query, Siting, SitingId, Terms},
    reason::Reason,
    utility::{Alternative, Criteria, Scorer, Subject, Temperament, Timing, Transition},
    vocabulary::Vocabulary,
};

/// The actions whose queries some inputs read, whether or not the brain has an option for them.
pub const READ_BY_INPUTS: [Action; 3] = [Action::Flank, Action::TakeCover, Action::Disengage];

/// What has to be kept for a brain. What no brain of a world needs costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub claims: bool,
    pub turns: bool,
    pub sightings: bool,
    pub survey: bool,
    pub grievances: bool,
    pub rousing: bool,
}

impl Needs {
    pub fn with(self, other: Self) -> Self {
        Self {
            claims: self.claims || other.claims,
            turns: self.turns || other.turns,
            sightings: self.sightings || other.sightings,
            survey: self.survey || other.survey,
            grievances: self.grievances || other.grievances,
            rousing: self.rousing || other.rousing,
        }
    }
}

#[derive(Debug)]
pub struct Program {
    pub scorer: Scorer<Probe<Input>, Behaviour>,
    pub sitings: Sitings,
    pub needs: Needs,
    pub habits: Habits,
    /// Whether it reads its suspicion.
    pub suspects: bool,
    /// Whether it does duties, and whether it would even with none, by going home.
    pub is_dutiful: bool,
    pub goes_home: bool,
}

impl Program {
    /// Whether its queries are numbered as another's, so that the answers to those can be kept.
    pub fn asks_as(&self, other: &Self) -> bool {
        self.sitings.list.iter().map(Siting::key).eq(other.sitings.list.iter().map(Siting::key))
    }

    /// `at_hand` is all that anybody in its world could be equipped for.
    pub fn new(brain: &Brain, vocabulary: &Vocabulary, at_hand: Means, arena: &Arena) -> Self {
        let mut list: Vec<Siting> = Vec::new();
        let mut siting = |terms: Terms| {
            SitingId(list.iter().position(|known| known.terms == terms).unwrap_or_else(|| {
                list.push(Siting::new(&brain.places[usize::from(terms.query)], terms));
                list.len() - 1
            }) as u16)
        };
        let alternative = |(index, option): (usize, &BrainOption)| {
            let place = option.place.map(|query| siting(terms(brain, option, query)));
            let behaviour = behaviour(option, place);
            let watched = brain.inputs().any(|probe| probe.of == Of::Option(index as u16));
            let has_nowhere = option.action == Action::Go
                && option.place.is_some_and(|query| brain.places[usize::from(query)].is_empty_in(arena));
            let needs =
                behaviour.needs.map_or(Some(0), |(means, _)| at_hand.any_of(means).then_some(means.bits()));
            Alternative {
                needs: needs.filter(|_| !has_nowhere),
                behaviour,
                subject: option.subject,
                weight: option.weight,
                timing: Timing { finishes: behaviour.ending != Ending::Never, watched, ..option.timing },
                criteria: Criteria::of(&option.gates, &option.considerations, brain.compensation),
            }
        };
        let options: Vec<_> = brain.options.iter().enumerate().map(alternative).collect();
        let turns = options.iter().any(|option| option.behaviour.slots.is_some() && option.needs.is_some());
        let [flank, cover, refuge] = READ_BY_INPUTS.map(|action| {
            let query =
                action.place().and_then(|name| brain.place(name)).expect("the loader adds the library's");
            siting(Terms { query, caution: brain.caution, is_lax: brain.doze > 0.0, ..Terms::default() })
        });

        let subject_of = |probe: Probe<Input>| vocabulary.input_subject(probe.input);
        let exits = brain
            .states
            .iter()
            .enumerate()
            .flat_map(|(from, state)| state.exits.iter().map(move |exit| (from, exit)));
        let transitions = exits.map(|(from, exit)| Transition {
            from: StateId::from_index(from),
            to: exit.to,
            gates: Criteria::of(&exit.gates, [], false),
            needs_enemy: exit.gates.iter().any(|gate| subject_of(gate.input) != Subject::Own),
        });
        let Brain { commitment, randomness, candidates, .. } = *brain;
        let temperament = Temperament { commitment, randomness, candidates };
        let scorer = Scorer::new(
            temperament,
            Criteria::of([], &brain.targets, false),
            options,
            transitions.collect(),
            |probe| (subject_of(probe), probe.input.cost()),
        );

        let about_allies = [
            Input::Engaged,
            Input::Focus,
            Input::Shooters,
            Input::Doomed,
            Input::FlankGain,
            Input::Fruitless,
            Input::Rank,
        ];
        let mut queries = brain
            .options
            .iter()
            .filter_map(|option| option.place)
            .map(|query| &brain.places[usize::from(query)]);
        let needs = Needs {
            claims: about_allies.into_iter().any(|input| brain.reads(input))
                || queries.any(|query| query.minds_allies()),
            turns,
            sightings: brain.reports,
            survey: list.iter().any(Siting::surveys),
            grievances: brain.reads(Input::Provoked),
            rousing: brain.options.iter().any(|option| option.doze > 0.0),
        };
        let doing = |action| {
            brain.options.iter().filter(move |option| option.action == action && option.weight > 0.0)
        };
        let in_use = || {
            brain.options.iter().filter_map(|option| option.place).map(|at| &brain.places[usize::from(at)])
        };
        let habits = Habits {
            minds_blasts: doing(Action::StepOut).next().is_some(),
            obeys_taunts: !brain.reads(Input::Taunted),
            clumsiness: 1.0 - brain.proficiency,
        };
        let mut duties = brain.options.iter().filter(|option| option.action == Action::Duty);
        Self {
            scorer,
            sitings: Sitings { list, flank, cover, refuge },
            needs,
            habits,
            suspects: brain.reads(Input::Suspicion) || in_use().any(Query::reads_suspicion),
            is_dutiful: duties.clone().next().is_some()
                || brain.reads(Input::OffDuty)
                || in_use().any(Query::reads_duty),
            goes_home: duties.any(|option| option.inputs().all(|probe| probe.input != Input::HasDuty)),
        }
    }
}

fn terms(brain: &Brain, option: &BrainOption, query: u16) -> Terms {
    let aims = [Action::Use, Action::Look].contains(&option.action);
    let posture = option.posture.filter(|_| !aims).unwrap_or_default();
    let reads_attack = aims || brain.places[usize::from(query)].reads_attack();
    Terms {
        query,
        attack: option.attack.filter(|_| reads_attack),
        aims,
        caution: option.caution,
        posture,
        is_lax: option.doze > 0.0,
    }
}

fn behaviour(option: &BrainOption, place: Option<SitingId>) -> Behaviour {
    let BrainOption { action, style, attack, facing, posture, slots, timing, doze, .. } = *option;
    // Without any of these keys it makes no difference when an option ends, and an attack just repeats.
    let timed = timing.cooldown > 0 || timing.once || timing.then.is_some() || slots.is_some();
    let ending = if action == Action::Use || (action.attacks() && (timed || attack.is_some())) {
        Ending::WithAttack
    } else if action == Action::Go || (place.is_some() && timed && action != Action::Look) {
        Ending::OnArrival
    } else {
        Ending::Never
    };
    // In a battle, nobody has the means for an option that reads a host's input.
    let hosted = option.inputs().any(|probe| matches!(probe.input, Input::Custom(_)));
    let needs = if hosted { Some((Means::default(), Reason::HostInput)) } else { action.needs() };
    Behaviour { action, manner: Manner { style, place, facing, posture }, attack, slots, ending, needs, doze }
}
