//! What inputs are made from, for a debugger to open. Every value comes from the functions that the inputs use.

mod recipes;
mod terms;

use skirmish_sim::UnitId;

use super::{Appraisal, Input};
use crate::{
    knowledge::{Of, Probe},
    reason::Reason,
    utility::{Candidate, Measure, Reasons, Subject, Target},
};

/// An input, or a figure that goes into one.
#[derive(Clone, Debug)]
pub struct Origin {
    /// An input's name, or a few words.
    pub label: &'static str,
    /// Empty unless it is an input.
    pub doc: &'static str,
    /// Whom it is about, if not the thinker.
    pub unit: Option<UnitId>,
    pub measure: Measure,
    pub value: f32,
    /// `None` if it is read directly, and empty if nothing counts toward it just now.
    pub parts: Option<Vec<Origin>>,
}

/// A think, and whom and what an input was read for in it.
#[derive(Clone, Copy)]
struct Question<'a> {
    it: &'a Appraisal<'a>,
    priorities: &'a [(UnitId, f32)],
    target: Target,
    of: Of,
}

/// Each reading of a think, with all that it was made from.
pub fn origins(it: &Appraisal, reasons: &Reasons<Probe<Input>, Reason>) -> Vec<(Probe<Input>, Origin)> {
    let enemies = (0..it.enemies.len()).map(Target::Enemy);
    // Its own side is the allies and itself.
    let targets = enemies.chain((0..=it.allies.all().len()).map(Target::Ally));
    let targets: Vec<_> = targets.map(|target| (Some(it.person(target).unit), target)).collect();
    let readings = reasons.inputs.iter().filter_map(|reading| {
        let target = targets.iter().find(|it| it.0 == reading.target).map_or(Target::Nobody, |it| it.1);
        let question = Question { it, priorities: &reasons.priorities, target, of: reading.input.of };
        Some((reading.input, question.origin(reading.input.input, reading.value)?))
    });
    readings.collect()
}

impl Question<'_> {
    /// `None` for a host's input.
    fn origin(self, input: Input, value: f32) -> Option<Origin> {
        let (label, subject) = input.entry().ok()?;
        let unit = (subject != Subject::Own).then(|| self.it.person(self.target).unit);
        let (doc, measure, parts) = (input.doc(), input.measure(), recipes::parts(self, input));
        Some(Origin { label, doc, unit, measure, value, parts })
    }

    /// Other inputs for the same target, and then some figures.
    fn made_of(self, inputs: &[Input], figures: impl IntoIterator<Item = Origin>) -> Vec<Origin> {
        let read = |input: Input| input.read(self.it, Candidate::unranked(self.target), Of::Nothing);
        inputs.iter().filter_map(|&input| self.origin(input, read(input))).chain(figures).collect()
    }
}

fn figure(label: &'static str, measure: Measure, value: impl Into<f32>) -> Origin {
    Origin { label, doc: "", unit: None, measure, value: value.into(), parts: None }
}

fn about(unit: UnitId, label: &'static str, measure: Measure, value: impl Into<f32>) -> Origin {
    Origin { unit: Some(unit), ..figure(label, measure, value) }
}
