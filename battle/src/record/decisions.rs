//! A brain's thoughts as records.

use skirmish_ai::{Awareness, Bar, Explanation, Hold, Place, QueryRun, Reason, Scored, Verdict};
use skirmish_sim::UnitId;
use skirmish_trace::{self as trace, Candidate, Cause, Decision, Mind, Name, Readings, Sighting, Spot, Tick};

use super::{
    Cast,
    rounding::{fine, point, ratio},
};

impl Cast<'_> {
    pub(super) fn decision_at(&self, tick: Tick, explanation: &Explanation) -> Decision {
        let unit = explanation.unit;
        let mut inputs = Readings(Vec::with_capacity(explanation.reasons.inputs.len()));
        let mut candidates: Vec<Candidate> = (explanation.reasons.priorities.iter())
            .map(|&(enemy, priority)| Candidate {
                name: self.name(enemy),
                priority: Some(ratio(priority)),
                inputs: Readings::default(),
            })
            .collect();
        for reading in &explanation.reasons.inputs {
            let list = match reading.target.map(|target| self.name(target)) {
                None => &mut inputs,
                Some(name) => {
                    let index = candidates.iter().position(|known| known.name == name).unwrap_or_else(|| {
                        candidates.push(Candidate { name, priority: None, inputs: Readings::default() });
                        candidates.len() - 1
                    });
                    &mut candidates[index].inputs
                }
            };
            list.0.push((self.brain_of(unit).inputs[&reading.input].name, ratio(reading.value)));
        }
        let queries: Vec<_> = explanation.queries.iter().map(|run| self.query_run(unit, run)).collect();
        let chosen_run = explanation.queries.iter().position(|run| Some(run.choice) == explanation.choice);
        let places = chosen_run.map_or(&[][..], |index| &queries[index].places);
        let chosen = explanation.choice.map(|choice| self.option(unit, choice));
        Decision {
            tick,
            unit: self.name(unit),
            action: chosen.map(|names| names.action),
            option: chosen.map(|names| names.name),
            target: explanation.choice.and_then(|choice| choice.target).map(|unit| self.name(unit)),
            previous: explanation.previous.map(|choice| self.choice(unit, choice)),
            state: explanation.state.map(|state| self.state(unit, state)),
            hold: explanation.hold.map(hold),
            locked: false,
            inputs,
            candidates,
            options: explanation
                .reasons
                .options
                .iter()
                .map(|scored| self.scored(explanation, scored))
                .collect(),
            mind: self.mind(tick, &explanation.awareness, places),
            queries,
        }
    }

    fn scored(
        &self,
        explanation: &Explanation,
        &Scored { choice, verdict }: &Scored<Reason>,
    ) -> trace::Scored {
        let option = self.option(explanation.unit, choice);
        let (verdict, cause) = match verdict {
            Verdict::Score(score) => (trace::Verdict::Score(ratio(score)), None),
            Verdict::Gated(gate) => (trace::Verdict::Gate(option.gates[usize::from(gate)].name), None),
            Verdict::Impossible(reason) => (
                trace::Verdict::Impossible(reason.text().into()),
                (reason == Reason::NoPlace).then_some(Cause::Place),
            ),
            Verdict::Barred(bar) => {
                let (reason, cause) = self.bar(explanation, bar);
                (trace::Verdict::Impossible(reason), cause)
            }
        };
        trace::Scored {
            option: option.name,
            target: choice.target.map(|unit| self.name(unit)),
            verdict,
            cause,
        }
    }

    fn bar(&self, explanation: &Explanation, bar: Bar) -> (Name, Option<Cause>) {
        let brain = &self.brain_of(explanation.unit).brain;
        // Rounded up, so that what has time to run never reads as 0.
        let seconds =
            |ticks| (f64::from(ticks) * 10.0 / f64::from(self.defs().rules.tick_rate)).ceil() / 10.0;
        let (text, cause) = match bar {
            Bar::NoTarget => return ("no target".into(), None),
            Bar::WrongState => {
                let state = &brain.states[explanation.state.unwrap_or_default().index()];
                (format!("not open in the state `{}`", state.name), Cause::State)
            }
            Bar::Resting(ticks) => (format!("resting for {} s more", seconds(ticks)), Cause::Cooldown),
            Bar::Spent => ("it was for once only".into(), Cause::Once),
            Bar::OutOfTime => ("it has just had its `max_time`".into(), Cause::MaxTime),
            Bar::NoTurn => ("no turn free".into(), Cause::Slots),
            Bar::Held(option, hold) => {
                let why = match hold {
                    Hold::UnderWay => "is under way".into(),
                    Hold::Chained => "follows from the last option".into(),
                    Hold::MinTime(ticks) => format!("is kept for {} s more", seconds(ticks)),
                };
                (format!("`{}` {why}", brain.options[usize::from(option)].name), Cause::Held)
            }
        };
        (Name::new(&text), Some(cause))
    }

    fn query_run(&self, unit: UnitId, run: &QueryRun) -> trace::QueryRun {
        let option = self.option(unit, run.choice).name;
        let target = run.choice.target.map(|unit| self.name(unit));
        // A think's tick is the one after the last that the unit knew of.
        trace::QueryRun {
            option,
            target,
            at: run.answer.map(point),
            since: run.answered_at + 1,
            places: self.spots(unit, option, &run.places),
        }
    }

    /// Places as the query of one of a unit's options judged them.
    pub(crate) fn spots(&self, unit: UnitId, option: Name, places: &[Place]) -> Vec<Spot> {
        let gates = self.brain_of(unit).brain.query_of(option).map_or(&[][..], |query| &query.gates);
        let spots = places.iter().map(|place| {
            let spot = Spot {
                at: point(place.at),
                inputs: place.inputs.iter().copied().map(fine).collect(),
                ..Spot::default()
            };
            match place.verdict {
                Verdict::Score(score) => Spot { score: Some(ratio(score)), ..spot },
                Verdict::Gated(gate) => Spot { gate: Some(gates[usize::from(gate)].name), ..spot },
                Verdict::Impossible(reason) => Spot { impossible: Some(reason.text().into()), ..spot },
                Verdict::Barred(_) => unreachable!("only an option is barred"),
            }
        });
        spots.collect()
    }

    fn mind(&self, now: Tick, mind: &Awareness, places: &[Spot]) -> Mind {
        let sighting = |unit: UnitId, at, tick| Sighting { name: self.name(unit), at: point(at), tick };
        let place = |spot: &Spot| [spot.at[0], spot.at[1], fine(spot.score.unwrap_or(0.0))];
        Mind {
            sees: mind.sees.iter().map(|&unit| self.name(unit)).collect(),
            hears: mind.hears.iter().map(|&(unit, at)| sighting(unit, at, now)).collect(),
            remembers: mind.remembers.iter().map(|&(unit, at, tick)| sighting(unit, at, tick)).collect(),
            path: mind.path.iter().copied().map(point).collect(),
            places: places.iter().map(place).collect(),
            bands: mind.bands.map(fine),
        }
    }
}

fn hold(hold: Hold) -> trace::Hold {
    match hold {
        Hold::UnderWay => trace::Hold::UnderWay,
        Hold::Chained => trace::Hold::Chained,
        Hold::MinTime(_) => trace::Hold::MinTime,
    }
}
