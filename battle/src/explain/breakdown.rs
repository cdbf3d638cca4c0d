//! An option's score, taken apart by the code that made it.

use std::sync::LazyLock;

use skirmish_ai as ai;
use skirmish_trace::{
    Brain, BrainOption, Consideration, Curve, CurveShape, Decision, Gate, Name, Scored, Verdict,
};

/// One option against one target.
#[derive(Clone, Debug)]
pub struct Breakdown<'a> {
    pub scored: &'a Scored,
    pub option: &'a BrainOption,
    pub chosen: bool,
    /// Whether it had the commitment bonus.
    pub committed: bool,
    pub gates: Vec<GateCheck>,
    /// The considerations whose input was read: those about a target are missing if there was none.
    pub factors: Vec<Factor<'a>>,
    /// The brains' own scoring of the considerations. Each reads the input of its own index.
    criteria: ai::Criteria<usize>,
    /// With the commitment bonus.
    weight: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct GateCheck {
    /// With its `stay` bounds, if those applied.
    pub gate: Gate,
    pub input: f32,
    pub open: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Factor<'a> {
    pub consideration: &'a Consideration,
    pub input: f32,
    /// The curve's output, before compensation.
    pub output: f32,
}

impl<'a> Factor<'a> {
    pub fn of(consideration: &'a Consideration, input: f32) -> Self {
        let criteria = ai::Criteria::new([], [((), curve(&consideration.curve))], false);
        Self { consideration, input, output: criteria.output(0, input) }
    }
}

/// Every option of a decision: the chosen one, the others by falling score, the gated, then the impossible.
pub fn break_down<'a>(brain: &'a Brain, decision: &'a Decision) -> Vec<Breakdown<'a>> {
    let mut all: Vec<_> =
        decision.options.iter().filter_map(|one| Breakdown::new(brain, decision, one)).collect();
    let rank = |breakdown: &Breakdown| match breakdown.scored.verdict {
        _ if breakdown.chosen => f32::INFINITY,
        Verdict::Score(score) => score,
        Verdict::Gate(_) => -1.0,
        Verdict::Impossible(_) => -2.0,
    };
    all.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    all
}

impl<'a> Breakdown<'a> {
    /// `None` if the brain has no such option.
    pub fn new(brain: &'a Brain, decision: &'a Decision, scored: &'a Scored) -> Option<Self> {
        let option = brain.option(scored.option)?;
        let read = |input| decision.input(input, scored.target);
        let committed = decision.previous == Some(scored.choice());
        let check = |gate: &Gate| {
            let gate = gate.applied(committed);
            let input = read(gate.input)?;
            // The record's verdict was reached on the input before it was rounded.
            let open = match scored.verdict {
                Verdict::Score(_) => true,
                Verdict::Gate(closed) if closed == gate.name => false,
                Verdict::Gate(_) | Verdict::Impossible(_) => gate.admits(input),
            };
            Some(GateCheck { gate, input, open })
        };
        let curves = option.considerations.iter().map(|each| curve(&each.curve)).enumerate();
        let criteria = ai::Criteria::new([], curves, brain.compensation);
        let factor = |(index, consideration): (usize, &'a Consideration)| {
            let input = read(consideration.input)?;
            Some(Factor { consideration, input, output: criteria.output(index, input) })
        };
        Some(Self {
            scored,
            option,
            chosen: decision.choice() == Some(scored.choice()),
            committed,
            gates: option.gates.iter().filter_map(check).collect(),
            factors: option.considerations.iter().enumerate().filter_map(factor).collect(),
            criteria,
            weight: option.weight * if committed { 1.0 + brain.commitment } else { 1.0 },
        })
    }

    /// The consideration that took most off its score, unless none took anything.
    pub fn costliest(&self) -> Option<Factor<'a>> {
        let costly = self.factors.iter().filter(|factor| factor.output < 1.0);
        costly.min_by(|a, b| a.output.total_cmp(&b.output)).copied()
    }

    /// What compensation multiplies the product of its outputs by.
    pub fn compensation(&self) -> f32 {
        let plain: f32 = self.factors.iter().map(|factor| factor.output).product();
        if plain == 0.0 || self.factors.len() < self.option.considerations.len() {
            return 1.0;
        }
        self.criteria.score(1.0, 0.0, |index| self.factors[index].input) / plain
    }

    /// Whether the unit has no means for it at all, as a swordsman has none to shoot.
    pub fn lacks_means(&self) -> bool {
        static LACKS: LazyLock<Vec<Name>> =
            LazyLock::new(|| ai::Reason::lacks().iter().map(|lack| Name::new(lack.text())).collect());
        static EQUIPMENT: LazyLock<[Name; 2]> = LazyLock::new(|| {
            [ai::Input::Armed, ai::Input::HasShot]
                .map(|it| Name::new(ai::Vocabulary::default().input_name(it)))
        });
        let is_unequipped =
            |check: &GateCheck| !check.open && check.input == 0.0 && EQUIPMENT.contains(&check.gate.input);
        matches!(self.scored.verdict, Verdict::Impossible(reason) if LACKS.contains(&reason))
            || self.gates.iter().any(is_unequipped)
    }

    /// The gate that closed it.
    pub fn closed_by(&self) -> Option<GateCheck> {
        self.gates.iter().find(|check| self.scored.verdict == Verdict::Gate(check.gate.name)).copied()
    }

    pub(super) fn reads(&self, input: Name) -> bool {
        self.inputs().any(|(name, _)| name == input)
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = (Name, f32)> {
        let gates = self.gates.iter().map(|check| (check.gate.input, check.input));
        gates.chain(self.factors.iter().map(|factor| (factor.consideration.input, factor.input)))
    }

    /// Its score if one input had another value; `None` if it would be closed.
    pub fn score_with(&self, change: Option<(Name, f32)>) -> Option<f32> {
        let changed = |input: Name| change.filter(|change| change.0 == input).map(|change| change.1);
        let open =
            |check: &GateCheck| changed(check.gate.input).map_or(check.open, |new| check.gate.admits(new));
        let known = self.factors.len() == self.option.considerations.len()
            && self.gates.len() == self.option.gates.len();
        let possible = known && !matches!(self.scored.verdict, Verdict::Impossible(_));
        let read = |index: usize| {
            let factor = &self.factors[index];
            changed(factor.consideration.input).unwrap_or(factor.input)
        };
        (possible && self.gates.iter().all(open)).then(|| self.criteria.score(self.weight, 0.0, read))
    }
}

/// A recorded curve as one that can be evaluated.
pub fn curve(curve: &Curve) -> ai::Curve {
    let shape = match curve.shape.clone() {
        CurveShape::Linear => ai::CurveShape::Linear,
        CurveShape::Power { exponent } => ai::CurveShape::Power { exponent },
        CurveShape::Logistic { midpoint, steepness } => ai::CurveShape::Logistic { midpoint, steepness },
        CurveShape::Step { midpoint } => ai::CurveShape::Step { midpoint },
        CurveShape::Bell { midpoint, width } => ai::CurveShape::Bell { midpoint, width },
        CurveShape::Points { points } => ai::CurveShape::Points(points),
    };
    ai::Curve { shape, range: curve.range, output: curve.output }
}
