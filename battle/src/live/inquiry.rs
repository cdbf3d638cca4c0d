//! Questions about the past that a recording can't answer, and a rerun can.

use skirmish_ai::{self as ai, Explain, Inquiry};
use skirmish_sim::{UnitId, Vec2};
use skirmish_trace::{Choice, Decision, InputInfo, Name, Point, Recording, Spot};

use super::timeline::{Timeline, explaining};
use crate::{
    Battle,
    record::{Cast, info},
};

/// An input, or a figure that goes into one.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Only an input has a `doc`.
    pub info: InputInfo,
    /// Whom it is about, if not the thinker.
    pub unit: Option<Name>,
    pub value: f32,
    /// `None` if it is read directly.
    pub parts: Option<Vec<Origin>>,
}

/// What a closer look at one think found.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// One for each input that it read, unless a survey was asked for.
    pub origins: Vec<Origin>,
    /// The places that were asked about, in their order.
    pub survey: Vec<Spot>,
}

/// How far a rerun for a unit's thinks has got. It holds until the battle is rewound, forked or restarted.
#[derive(Debug, Default)]
pub struct Rerun(pub(super) Option<Battle>);

impl Timeline {
    pub fn inquire(
        &self,
        recording: &Recording,
        think: &Decision,
        survey: Option<(Choice, &[Point])>,
    ) -> Option<Findings> {
        let index = recording.unit_index(think.unit)?;
        let (unit, brain) =
            (UnitId::from_index(index), recording.header_at(think.tick).deciding_brain(index)?);
        let ground = survey.and_then(|(choice, ground)| {
            let option = brain.options.iter().position(|option| option.name == choice.option)? as u16;
            let target = choice.target.and_then(|name| recording.unit_index(name)).map(UnitId::from_index);
            Some((ai::Choice { option, target }, ground.iter().copied().map(Vec2::from).collect()))
        });
        let mut battle = self.battle_at(think.tick.checked_sub(1)?);
        self.apply_inputs(&mut battle);
        let inquiry = Some(Box::new(Inquiry { survey: ground }));
        battle.explain(Explain { inquiry, ..explaining(unit) });
        battle.step();
        let translator = self.translator_at(think.tick);
        let explanation = battle.explanations().first()?;
        let again = translator.decision(&battle, explanation);
        let (cast, ai::Findings { origins, survey: places }) =
            (translator.cast(&battle), &explanation.findings);
        // The brain's own name for an input says what it is of.
        let named = |(probe, each): &(_, _)| Origin {
            info: cast.brain_of(unit).inputs[probe],
            ..origin(&cast, each)
        };
        ((&again.inputs, &again.candidates) == (&think.inputs, &think.candidates)).then(|| Findings {
            origins: origins.iter().map(named).collect(),
            survey: survey.map(|(choice, _)| cast.spots(unit, choice.option, places)).unwrap_or_default(),
        })
    }
}

fn origin(cast: &Cast, from: &ai::Origin) -> Origin {
    Origin {
        info: info(from.label, from.measure, from.doc),
        unit: from.unit.map(|unit| cast.name(unit)),
        value: from.value,
        parts: from.parts.as_ref().map(|parts| parts.iter().map(|part| origin(cast, part)).collect()),
    }
}
