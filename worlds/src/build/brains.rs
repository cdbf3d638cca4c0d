//! `brains:`

use skirmish_ai::{
    Brain, BrainId, BrainOption, Choose, Consideration, Curve, CurveShape, Gate, Input, Source, Style,
    Subject,
};
use skirmish_sim::Vec2;

use super::{At, Builder};
use crate::{
    limits,
    scalar::is_keyword,
    schema::{Section, Shape},
};

const MOST_OPTIONS: usize = 250;
/// Of gates, of considerations and of a curve's points.
const MOST_PARTS: usize = 64;
/// A narrower range would make a curve's slope overflow.
const LEAST_SPAN: f32 = 1e-6;

/// The entries that are not switched off.
fn enabled<'a>(at: &At<'a>, most: usize) -> impl Iterator<Item = At<'a>> + use<'a> {
    at.limit(at.entries().count(), most, at.name);
    at.entries().filter(|entry| entry.get("enabled").flag())
}

impl Builder<'_> {
    /// A brain that is named, or written in place by `owner`.
    pub(super) fn brain_id(&mut self, at: &At, owner: &str) -> Option<BrainId> {
        if !at.is(Shape::Map) {
            return self.id(Section::Brains, at).map(BrainId);
        }
        let id = self.playbook.brains.len();
        at.limit(id + 1, limits::NAMES, "brains");
        (id < limits::NAMES).then(|| {
            self.brain(at, owner);
            BrainId(id as u16)
        })
    }

    pub(super) fn brain(&mut self, at: &At, name: &str) {
        let targets = enabled(&at.get("targets"), MOST_PARTS);
        let brain = Brain {
            name: name.to_string(),
            commitment: at.get("commitment").number(),
            compensation: at.get("compensation").flag(),
            randomness: at.get("randomness").number(),
            candidates: at.get("candidates").whole() as u8,
            targets: targets.filter_map(|target| self.consideration(&target, Some(Subject::Enemy))).collect(),
            options: enabled(&at.get("options"), MOST_OPTIONS)
                .filter_map(|option| self.option(&option))
                .collect(),
            source: self.source(at),
        };
        self.playbook.brains.push(brain);
    }

    fn source(&self, at: &At) -> Source {
        let source = self.sources.get(at.span);
        match &source.stand_in {
            Some(location) => Source { file: location.file.clone(), line: location.line },
            None => Source { file: source.name.clone(), line: source.line_of(at.span.start) },
        }
    }

    fn option(&self, at: &At) -> Option<BrainOption> {
        let vocabulary = &self.playbook.vocabulary;
        let action = word(
            at,
            "action",
            vocabulary.all_actions().map(|action| (action, vocabulary.action_name(action))),
        );
        let subject = action.map(|action| vocabulary.action_subject(action));
        let gates =
            enabled(&at.get("gates"), MOST_PARTS).filter_map(|gate| self.gate(&gate, subject)).collect();
        let considerations = enabled(&at.get("considerations"), MOST_PARTS);
        let considerations = considerations.filter_map(|each| self.consideration(&each, subject)).collect();
        Some(BrainOption {
            name: at.name.to_string(),
            action: action?,
            weight: at.get("weight").number(),
            style: Style {
                choose: at.get("choose").keyword(&[
                    ("best", Choose::Best),
                    ("strongest", Choose::Strongest),
                    ("random", Choose::Random),
                ]),
                anticipate: at.get("anticipate").flag(),
                spare_allies: at.get("spare_allies").flag(),
            },
            gates,
            considerations,
            source: self.source(at),
        })
    }

    /// `subject` is that of the option's action, if that is known.
    fn input(&self, at: &At, subject: Option<Subject>) -> Option<Input> {
        let vocabulary = &self.playbook.vocabulary;
        let input =
            word(at, "input", vocabulary.all_inputs().map(|input| (input, vocabulary.input_name(input))))?;
        let about = vocabulary.input_subject(input);
        if subject.is_some_and(|subject| !subject.can_read(about)) {
            let whom = match about {
                Subject::Enemy => "an enemy",
                Subject::Ally => "an ally",
                _ => "a target",
            };
            let message =
                format!("`{}` is about {whom}, and this action has none", vocabulary.input_name(input));
            at.get("input").error(message, "use an input about the unit itself, or another action");
        }
        Some(input)
    }

    fn gate(&self, at: &At, subject: Option<Subject>) -> Option<Gate> {
        let (min, max) = (at.get("min").optional(), at.get("max").optional());
        match (min, max) {
            (None, None) => at.error("this gate closes nothing", "give `min`, `max` or both"),
            (Some(min), Some(max)) if min > max => {
                at.error("`min` is more than `max`", "write `enabled: false` to switch an option off")
            }
            _ => {}
        }
        Some(Gate {
            name: at.name.to_string(),
            input: self.input(at, subject)?,
            min: min.unwrap_or(f32::NEG_INFINITY),
            max: max.unwrap_or(f32::INFINITY),
            source: self.source(at),
        })
    }

    fn consideration(&self, at: &At, subject: Option<Subject>) -> Option<Consideration> {
        let curve = curve(at);
        Some(Consideration {
            name: at.name.to_string(),
            input: self.input(at, subject)?,
            curve,
            source: self.source(at),
        })
    }
}

/// The action or input under `key`, or else the one that the entry is named after.
fn word<'a, T>(at: &At, key: &'static str, words: impl Iterator<Item = (T, &'a str)>) -> Option<T> {
    let given = at.get(key);
    let name = if given.exists() { given.text()? } else { at.name };
    let mut words: Vec<_> = words.collect();
    let found = words.iter().position(|word| word.1 == name);
    let found = found.or_else(|| words.iter().position(|word| is_keyword(name, word.1)));
    if found.is_none() {
        let names = words.iter().map(|word| word.1);
        match crate::problem::suggest_name(name, names.clone()).filter(|_| !given.exists()) {
            Some(near) => given.error(format!("`{name}` is no {key}, and has no `{key}:`"), near),
            None => given.unknown(key, name, names),
        }
    }
    Some(words.swap_remove(found?).0)
}

fn curve(at: &At) -> Curve {
    let listed = at.get("points");
    let name = at.get("curve").text().unwrap_or(if listed.exists() { "points" } else { "linear" });
    let points = if name == "points" { points(&listed) } else { Vec::new() };
    let covered =
        points.first().zip(points.last()).map_or(Vec2::Y, |(first, last)| Vec2::new(first[0], last[0]));
    let range = at.get("range");
    let [low, high] = range.pair_or(covered).to_array();
    if high - low < LEAST_SPAN && range.exists() {
        range.error("`range` must go from low to high", "turn a curve over with `output: [1, 0]`");
    }
    let midpoint = || at.get("midpoint").number_or((low + high) / 2.0);
    let (shape, used): (_, &[&str]) = match name {
        "power" => (CurveShape::Power { exponent: at.get("exponent").number() }, &["exponent"]),
        "logistic" => {
            let steepness = at.get("steepness").number();
            (CurveShape::Logistic { midpoint: midpoint(), steepness }, &["midpoint", "steepness"])
        }
        "step" => (CurveShape::Step { midpoint: midpoint() }, &["midpoint"]),
        "bell" => {
            let width = at.get("width").number_or((high - low) / 6.0);
            (CurveShape::Bell { midpoint: midpoint(), width }, &["midpoint", "width"])
        }
        "points" => (CurveShape::Points(points), &["points"]),
        "linear" => (CurveShape::Linear, &[]),
        other => unreachable!("the schema's curve `{other}` is not built"),
    };
    for key in
        ["exponent", "midpoint", "steepness", "width", "points"].into_iter().filter(|key| !used.contains(key))
    {
        at.get(key).warn_unused(&format!("the curve is `{name}`"));
    }
    if used.contains(&"midpoint")
        && at
            .get("midpoint")
            .node
            .and_then(|node| node.number())
            .is_some_and(|midpoint| !(low..=high).contains(&(midpoint as f32)))
    {
        at.get("midpoint").warn(
            format!("`midpoint` is outside the range [{low}, {high}]"),
            "the input is clamped to `range`: widen it",
        );
    }
    Curve { shape, range: [low, high], output: at.get("output").pair().to_array() }
}

fn points(at: &At) -> Vec<[f32; 2]> {
    let points: Vec<_> = at.items().map(|point| point.pair().to_array()).collect();
    at.limit(points.len(), MOST_PARTS, "points");
    if points.len() < 2 || points.windows(2).any(|pair| pair[1][0] - pair[0][0] < LEAST_SPAN) {
        at.error(
            "a curve needs two or more `points`, by rising input",
            "write `points: [[0, 1], [10, 0.2]]`",
        );
    } else if points.iter().any(|point| !(0.0..=1.0).contains(&point[1])) {
        at.error("a point's score must be from 0 to 1", "each point is `[input, score]`");
    }
    points
}
