//! Sorting thinks by what became of an option in them.

use std::collections::BTreeMap;

use skirmish_battle::explain::{Breakdown, Placing};
use skirmish_sim::{AttackId, SpawnId};
use skirmish_trace::{Brain, Cause, Decision, Gate, Name, Scored, Source, Verdict};

use super::{census::Think, inquiry::Inquiry};

/// A name in a brain, with its file and line.
pub(super) type Written = (&'static str, &'static str, u32);

fn written(name: Name, source: Source) -> Written {
    (name.as_str(), source.file.as_str(), source.line)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Chosen,
    /// It was chosen, but the unit was in a swing, stunned or busy.
    Locked,
    /// The attack was under way.
    Used,
    /// An option that makes the attack was chosen, and had yet to begin one.
    Pending,
    /// Such an option was chosen, and took this attack instead.
    PassedOver(AttackId),
    Gated(Written),
    /// By this option, or by nothing if it scored zero and no other was open.
    Outscored(Option<Written>),
    /// By a rule of the brain's or by its query, with the option, query or gate of a query that is to blame.
    Closed(Cause, Written),
    /// No place passed its query, and this gate closed most of them.
    PlacesGated(Written),
    Impossible(&'static str),
}

/// What an edit of the brain might get an option past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    Score,
    Gate(Written),
    Rule(Cause),
}

/// One of the things that stood in an option's way in a think. There may be several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hindrance {
    /// The consideration that cost it most, if any cost it anything.
    Score(Option<&'static str>),
    /// With the bound that would have let it through, in hundredths.
    Bound(Bound, i32),
    /// With the state that its brain was in.
    Rule(Cause, Option<&'static str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bound {
    /// The query that the gate belongs to, if not to the option.
    pub query: Option<&'static str>,
    pub gate: &'static str,
    pub is_min: bool,
}

impl Hindrance {
    /// `None` if the gate admits the input.
    fn of_gate(query: Option<Name>, gate: &Gate, input: f32) -> Option<Self> {
        let is_min = gate.min.is_some_and(|min| input < min);
        let outward = if is_min { (input * 100.0).floor() } else { (input * 100.0).ceil() };
        let bound = Bound { query: query.map(|name| name.as_str()), gate: gate.name.as_str(), is_min };
        (!gate.admits(input)).then_some(Self::Bound(bound, outward as i32))
    }

    fn all(brain: &Brain, decision: &Decision, breakdown: &Breakdown) -> impl Iterator<Item = Self> {
        let (scored, gates) = (breakdown.scored, breakdown.option.gates.iter());
        let gates =
            gates.filter_map(|gate| Self::of_gate(None, gate, decision.input(gate.input, scored.target)?));
        let placing = Placing::of(brain, decision, scored.choice()).filter(|it| it.run.at.is_none());
        let place = placing.and_then(|placing| {
            let (gate, _) = placing.strictest_gate()?;
            Self::of_gate(Some(placing.query.name), gate, placing.nearest_reading(gate)?)
        });
        let rule = scored.cause.map(|cause| Self::Rule(cause, decision.state.map(|state| state.as_str())));
        let score = Self::Score(breakdown.costliest().map(|factor| factor.consideration.name.as_str()));
        gates.chain(place).chain(rule).chain([score])
    }
}

/// How often something happened, and the first time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cases {
    pub thinks: u64,
    pub first: Think,
}

/// The think in which an option came nearest to getting past one obstacle.
#[derive(Clone, Debug)]
pub(super) struct Miss {
    /// For a gate, how far the input was from its bound. For a score, the share of the winner's that was lacking.
    gap: f32,
    pub think: Think,
    pub decision: Decision,
    pub scored: Scored,
}

#[derive(Default)]
pub(super) struct Reasons {
    pub fates: BTreeMap<Fate, Cases>,
    /// When it was outscored: the consideration with the lowest output, and the sum of those outputs in
    /// millionths.
    pub costliest: BTreeMap<Written, (u64, u64)>,
    pub misses: BTreeMap<Obstacle, Miss>,
    /// The thinks in which each stood in the way of an option of a spawn.
    pub hindrances: BTreeMap<(SpawnId, &'static str, Hindrance), u64>,
}

impl Reasons {
    /// `known` is the think's fate, if that is not down to the options.
    pub fn add(&mut self, inquiry: &Inquiry, think: Think, decision: &Decision, known: Option<Fate>) {
        let Some(brain) = inquiry.brain_of(think.2.spawn()) else { return };
        let options = &inquiry.options[think.2.spawn().index()];
        let is_chosen = decision.option.is_some_and(|option| options.contains(&option));
        let fate = match known {
            Some(fate) => fate,
            None if is_chosen && decision.locked => Fate::Locked,
            None if is_chosen => Fate::Chosen,
            None => self.loss(think, brain, decision, options).unwrap_or(Fate::Impossible("no target")),
        };
        self.count(fate, Cases { thinks: 1, first: think });
    }

    /// Of the option's tries against its several targets, the one that got furthest speaks for the think.
    fn loss(&mut self, think: Think, brain: &Brain, decision: &Decision, options: &[Name]) -> Option<Fate> {
        let standing = |scored: &Scored| match scored.verdict {
            Verdict::Score(score) => score,
            Verdict::Gate(_) => -1.0,
            Verdict::Impossible(_) if scored.cause.is_some() => -1.5,
            Verdict::Impossible(_) => -2.0,
        };
        // Of options that are all gated, that with the fewest gates is the one for the usual case.
        let gates = |scored: &Scored| brain.option(scored.option).map(|option| option.gates.len());
        let tries = decision.options.iter().rev().filter(|scored| options.contains(&scored.option));
        let scored =
            tries.max_by(|a, b| standing(a).total_cmp(&standing(b)).then(gates(b).cmp(&gates(a))))?;
        let breakdown = Breakdown::new(brain, decision, scored)?;
        for hindrance in Hindrance::all(brain, decision, &breakdown) {
            *self.hindrances.entry((think.2.spawn(), scored.option.as_str(), hindrance)).or_default() += 1;
        }
        let (fate, obstacle, gap) = match scored.verdict {
            Verdict::Impossible(reason) => {
                let Some(cause) = scored.cause else { return Some(Fate::Impossible(reason.as_str())) };
                let (fate, gap) = closure(cause, brain, decision, &breakdown)?;
                (fate, Obstacle::Rule(cause), gap)
            }
            Verdict::Gate(_) => {
                let check = breakdown.closed_by()?;
                let gate = written(check.gate.name, check.gate.source);
                (Fate::Gated(gate), Obstacle::Gate(gate), check.gate.shortfall(check.input))
            }
            Verdict::Score(score) => {
                if let Some(factor) = breakdown.costliest() {
                    let sums = self
                        .costliest
                        .entry(written(factor.consideration.name, factor.consideration.source))
                        .or_default();
                    *sums = (sums.0 + 1, sums.1 + (factor.output * 1e6) as u64);
                }
                let winner = decision.options.iter().find(|other| Some(other.choice()) == decision.choice());
                let best = winner.and_then(Scored::score).unwrap_or(0.0);
                let by = decision.option.and_then(|name| Some(written(name, brain.option(name)?.source)));
                (Fate::Outscored(by), Obstacle::Score, if best > 0.0 { 1.0 - score / best } else { 1.0 })
            }
        };
        if self.is_nearest(obstacle, gap, think) {
            self.misses.insert(obstacle, Miss { gap, think, decision: decision.clone(), scored: *scored });
        }
        Some(fate)
    }

    fn is_nearest(&self, obstacle: Obstacle, gap: f32, think: Think) -> bool {
        self.misses.get(&obstacle).is_none_or(|held| (gap, think) < (held.gap, held.think))
    }

    fn count(&mut self, fate: Fate, cases: Cases) {
        let held = self.fates.entry(fate).or_insert(Cases { thinks: 0, ..cases });
        *held = Cases { thinks: held.thinks + cases.thinks, first: held.first.min(cases.first) };
    }

    pub fn merge(&mut self, other: Self) {
        other
            .hindrances
            .into_iter()
            .for_each(|(key, thinks)| *self.hindrances.entry(key).or_default() += thinks);
        other.fates.into_iter().for_each(|(fate, cases)| self.count(fate, cases));
        for (consideration, (thinks, outputs)) in other.costliest {
            let sums = self.costliest.entry(consideration).or_default();
            *sums = (sums.0 + thinks, sums.1 + outputs);
        }
        for (obstacle, miss) in other.misses {
            if self.is_nearest(obstacle, miss.gap, miss.think) {
                self.misses.insert(obstacle, miss);
            }
        }
    }
}

/// The fate of an option that a rule of its brain closed, and how far it was from being chosen without that.
fn closure(cause: Cause, brain: &Brain, decision: &Decision, breakdown: &Breakdown) -> Option<(Fate, f32)> {
    let option = breakdown.option;
    let shut_gates = breakdown.gates.iter().filter(|check| !check.open).count() as f32;
    let by = match cause {
        Cause::State | Cause::Cooldown | Cause::Once | Cause::MaxTime | Cause::Slots => option,
        // With no hold on the choice, an urgent option has broken in on the one that was being kept.
        Cause::Held => {
            brain.option(decision.hold.map_or(decision.previous, |_| decision.choice())?.option)?
        }
        Cause::Place => {
            let placing = Placing::of(brain, decision, breakdown.scored.choice());
            let Some((placing, (gate, _))) = placing.zip(placing.and_then(Placing::strictest_gate)) else {
                let query = brain.query_of(option.name)?;
                return Some((Fate::Closed(cause, written(query.name, query.source)), f32::INFINITY));
            };
            let gap = placing.nearest_reading(gate).map_or(f32::MAX, |input| gate.shortfall(input));
            return Some((Fate::PlacesGated(written(gate.name, gate.source)), gap));
        }
    };
    Some((Fate::Closed(cause, written(by.name, by.source)), shut_gates))
}
