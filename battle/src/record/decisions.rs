//! A brain's thoughts as records.

use skirmish_ai::{Awareness, Explanation, Reason, Verdict};
use skirmish_sim::UnitId;
use skirmish_trace::{self as trace, Candidate, Decision, Mind, Readings, Sighting, Tick};

use super::{
    Translator,
    rounding::{fine, point, ratio},
};
use crate::Battle;

impl Translator {
    /// One of the thinks that the battle's last step explained.
    pub fn decision(&self, battle: &Battle, explanation: &Explanation) -> Decision {
        let locked = battle.decisions().iter().any(|think| think.unit == explanation.unit && think.locked);
        Decision { locked, ..self.decision_at(battle.tick(), explanation) }
    }

    pub(super) fn decision_at(&self, tick: Tick, explanation: &Explanation) -> Decision {
        let unit = explanation.unit;
        let mut inputs = Readings(Vec::with_capacity(explanation.reasons.inputs.len()));
        let mut candidates: Vec<Candidate> = (explanation.reasons.priorities.iter())
            .map(|&(enemy, priority)| Candidate {
                name: self[enemy],
                priority: Some(ratio(priority)),
                inputs: Readings::default(),
            })
            .collect();
        for reading in &explanation.reasons.inputs {
            let list = match reading.target.map(|target| self[target]) {
                None => &mut inputs,
                Some(name) => {
                    let index = candidates.iter().position(|known| known.name == name).unwrap_or_else(|| {
                        candidates.push(Candidate { name, priority: None, inputs: Readings::default() });
                        candidates.len() - 1
                    });
                    &mut candidates[index].inputs
                }
            };
            list.0.push((self.inputs[reading.input.index()], ratio(reading.value)));
        }
        let scored = |scored: &skirmish_ai::Scored<Reason>| {
            let names = self.option(unit, scored.choice);
            let verdict = match scored.verdict {
                Verdict::Score(score) => trace::Verdict::Score(ratio(score)),
                Verdict::Gated(gate) => trace::Verdict::Gate(names.gates[usize::from(gate)]),
                Verdict::NoTarget => trace::Verdict::Impossible(Reason::NoTarget.text().into()),
                Verdict::Impossible(reason) => trace::Verdict::Impossible(reason.text().into()),
            };
            trace::Scored {
                option: names.option,
                target: scored.choice.target.map(|unit| self[unit]),
                verdict,
            }
        };
        let chosen = explanation.choice.map(|choice| self.option(unit, choice));
        Decision {
            tick,
            unit: self[unit],
            action: chosen.map(|names| names.action),
            option: chosen.map(|names| names.option),
            target: explanation.choice.and_then(|choice| choice.target).map(|unit| self[unit]),
            previous: explanation.previous.map(|choice| self.choice(unit, choice)),
            locked: false,
            inputs,
            candidates,
            options: explanation.reasons.options.iter().map(scored).collect(),
            mind: self.mind(tick, &explanation.awareness),
        }
    }

    fn mind(&self, now: Tick, mind: &Awareness) -> Mind {
        let sighting = |unit: UnitId, at, tick| Sighting { name: self[unit], at: point(at), tick };
        let place = |&(at, score)| {
            let [x, y] = point(at);
            [x, y, fine(score)]
        };
        Mind {
            sees: mind.sees.iter().map(|&unit| self[unit]).collect(),
            hears: mind.hears.iter().map(|&(unit, at)| sighting(unit, at, now)).collect(),
            remembers: mind.remembers.iter().map(|&(unit, at, tick)| sighting(unit, at, tick)).collect(),
            path: mind.path.iter().copied().map(point).collect(),
            places: mind.places.iter().map(place).collect(),
            bands: mind.bands.map(fine),
        }
    }
}
