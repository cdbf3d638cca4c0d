//! Why an option lost, and what it would have taken to win.

use skirmish_trace::{Brain, Cause, Decision, Header, Measure, Scored, Verdict};

use super::{
    Breakdown, Factor, Flip, GateCheck, Placing, break_down,
    flip::{measure_of, smallest_flip},
};

#[derive(Clone, Debug, Default)]
pub struct WhyNot<'a> {
    /// How far its score was under the chosen option's. `None` if it was chosen, or had no score.
    pub margin: Option<f32>,
    pub costliest: Option<Factor<'a>>,
    /// The smallest change of one input that makes it win.
    pub flip: Option<Flip>,
    /// The weight above which it wins.
    pub weight: Option<f32>,
    /// Such as "disengage lost by 0.12; it would win below 31% health".
    pub sentence: String,
}

/// Explains one of the decision's options. For the chosen one, it says by how much it won.
pub fn why_not<'a>(header: &Header, brain: &'a Brain, decision: &'a Decision, scored: &Scored) -> WhyNot<'a> {
    let all = break_down(brain, decision);
    let Some(index) = all.iter().position(|one| one.scored.choice() == scored.choice()) else {
        return WhyNot {
            sentence: format!("{} is not among the brain's options", scored.option),
            ..WhyNot::default()
        };
    };
    let this = &all[index];
    let mut answer = WhyNot { costliest: this.costliest(), ..WhyNot::default() };
    let name = scored.choice();
    let best = all[0].scored.score().filter(|_| all[0].chosen).unwrap_or(0.0);
    answer.sentence = match scored.verdict {
        Verdict::Impossible(reason) if scored.cause == Some(Cause::Place) => {
            let obstacle =
                Placing::of(brain, decision, name).map(|placing| format!("; {}", placing.obstacle()));
            format!("{name} could not be done: {reason}{}", obstacle.unwrap_or_default())
        }
        Verdict::Impossible(reason) if scored.cause.is_some() => format!("{name} was closed: {reason}"),
        Verdict::Impossible(reason) => format!("{name} could not be done: {reason}"),
        Verdict::Score(_) if let Some(hold) = decision.hold.filter(|_| this.chosen) => {
            format!("{name} was chosen whatever the scores, because {}", hold.reason())
        }
        Verdict::Score(score) if this.chosen => victory(this, score, all.get(1)),
        Verdict::Score(score) if score > best => {
            answer.margin = Some(0.0);
            format!("{name} scored higher, but the brain picks at random among near-equal scores")
        }
        Verdict::Score(score) => {
            answer.margin = Some(best - score);
            answer.flip = smallest_flip(header, decision, &all, index);
            // A weight lifts an option against all of its targets alike.
            let rivals = all.iter().filter(|other| other.option.name != this.option.name);
            let to_beat = rivals.filter_map(|other| other.scored.score()).fold(best, f32::max);
            let outweighable = score > 0.0 && all[0].option.name != this.option.name;
            answer.weight = outweighable.then(|| this.option.weight * to_beat / score);
            let loss = match best - score {
                _ if score == 0.0 => {
                    let blame = answer.costliest.map(|factor| format!(" on `{}`", factor.consideration.name));
                    format!("scored 0{}", blame.unwrap_or_default())
                }
                0.0 => format!("tied with {}, which comes first", all[0].scored.choice()),
                margin => format!("lost by {}", show_score(margin)),
            };
            format!("{name} {loss}; {}", remedy(header, &answer, this))
        }
        Verdict::Gate(gate) => {
            // While another is held, no score would have done for an option that is not urgent.
            let held = decision.hold.is_some() && !this.option.urgent;
            answer.flip = smallest_flip(header, decision, &all, index).filter(|_| !held);
            let closed =
                this.closed_by().map_or(String::new(), |check| format!(": {}", unmet(header, check)));
            let others = this.gates.iter().filter(|check| !check.open && check.gate.name != gate);
            let others: Vec<String> = others.map(|check| unmet(header, *check)).collect();
            let rest = match answer.flip {
                None if !others.is_empty() => format!("besides, {}", others.join("; ")),
                None if held => format!("besides, {} was being kept", all[0].scored.choice()),
                _ => remedy(header, &answer, this),
            };
            format!("{name} was closed by its gate `{gate}`{closed}; {rest}")
        }
    };
    answer
}

/// The decimals to which a score is shown, if fewer will not do.
const DECIMALS: [usize; 4] = [2, 4, 6, 8];

/// Only 0 reads as 0.
pub(super) fn show_score(score: f32) -> String {
    if score == 0.0 { "0.00".to_owned() } else { in_decimals_apart(score, 0.0).0 }
}

/// Two scores, with more digits if it takes them to tell the two apart.
pub(super) fn show_scores(a: f32, b: f32) -> (String, String) {
    let usual = (show_score(a), show_score(b));
    if usual.0 == usual.1 { in_decimals_apart(a, b) } else { usual }
}

fn in_decimals_apart(a: f32, b: f32) -> (String, String) {
    let mut shown =
        DECIMALS.into_iter().map(|decimals| (format!("{a:.decimals$}"), format!("{b:.decimals$}")));
    shown.find(|(a, b)| a != b).unwrap_or_else(|| (a.to_string(), b.to_string()))
}

fn victory(winner: &Breakdown, score: f32, runner_up: Option<&Breakdown>) -> String {
    let name = winner.scored.choice();
    let bonus = if winner.committed { ", with the commitment bonus" } else { "" };
    match runner_up.and_then(|next| Some((next.scored.choice(), next.scored.score()?))) {
        None => format!("{name} was the only open option"),
        Some((next, other)) if other > score => format!("{name} was picked at random over {next}"),
        Some((next, other)) if other == score => format!("{name} tied with {next}, and comes first"),
        Some((next, other)) => format!("{name} beat {next} by {}{bonus}", show_score(score - other)),
    }
}

fn remedy(header: &Header, answer: &WhyNot, this: &Breakdown) -> String {
    match (answer.flip, answer.weight) {
        (Some(flip), _) => format!("it would win {}", flip.condition(header)),
        (None, Some(weight)) => {
            // After a tie, the weight that it needs is the one that it has.
            let now = this.option.weight;
            let enough = (weight * 100.0).ceil().max((now * 100.0).round() + 1.0) / 100.0;
            format!("no one input would change that, but a weight above {enough} (now {now}) would")
        }
        (None, None) => "no one input would make it win".to_owned(),
    }
}

/// "distance is 9 m and must be at most 4 m".
pub(super) fn unmet(header: &Header, GateCheck { gate, input, open }: GateCheck) -> String {
    let measure = measure_of(header, gate.input);
    if measure == Measure::Flag {
        return format!("{} is {}", gate.input, input >= 0.5);
    }
    let (side, bound) = match (gate.min, gate.max) {
        (Some(min), Some(max)) if input - min <= max - input => ("least", min),
        (_, Some(max)) => ("most", max),
        (min, None) => ("least", min.unwrap_or(0.0)),
    };
    let (input, bound) = (gate.show_reading(measure, input, open), measure.show_exactly(bound));
    format!("{} is {input} and must be at {side} {bound}", gate.input)
}

#[cfg(test)]
mod tests {
    use skirmish_worlds::World;

    use super::*;
    use crate::live::Live;

    /// Why a unit that is 4 m from a post, and as brave as this, does not take an option with this gate.
    fn why_closed(bravery: &str, gate: &str) -> String {
        let yaml = format!(
            "creatures:
  hero: {{bravery: {bravery}, brain: {{options: {{wait: {{}}, stand: {{action: wait, gates: {{{gate}}}}}}}}}}}
  post: {{brain: idle}}
teams:
  us: {{spawn: [{{creature: hero, at: [6, 7], facing: 0}}]}}
  them: {{spawn: [{{creature: post, at: [10, 7]}}]}}"
        );
        let mut live = Live::new(&World::parse(&yaml).unwrap(), 1);
        live.run_to(30);
        let (header, think) = (live.recording().header(), &live.recording().decisions(0)[0]);
        let closed = think.options.iter().find(|scored| scored.option == "stand").unwrap();
        why_not(header, header.deciding_brain(0).unwrap(), think, closed).sentence
    }

    #[test]
    fn a_closed_gate_never_reads_as_met() {
        for (bravery, gate, reading) in [
            ("0.50001", "bravery: {max: 0.5}", "is just over 50% and must be at most 50%"),
            ("0.49999", "bravery: {min: 0.5}", "is just under 50% and must be at least 50%"),
            ("0.12344", "bravery: {min: 0.12345}", "is 12.34% and must be at least 12.345%"),
            ("0.12346", "bravery: {min: 0.12348}", "is just under 12.348% and must be at least 12.348%"),
            ("0.00000001", "bravery: {max: 0}", "is just over 0% and must be at most 0%"),
            ("1", "nearest_enemy: {min: 4.25}", "is 4 m and must be at least 4.25 m"),
        ] {
            let sentence = why_closed(bravery, gate);
            assert!(sentence.contains(reading), "{sentence}");
        }
    }

    #[test]
    fn scores_that_differ_read_differently() {
        assert_eq!([0.0, 0.25, 0.001, 0.000_002].map(show_score), ["0.00", "0.25", "0.0010", "0.000002"]);
        assert_eq!(show_scores(0.004_001, 0.004_002), ("0.004001".into(), "0.004002".into()));
    }
}
