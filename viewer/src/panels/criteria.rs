//! Gates and considerations, as options, places, states and target priorities all have them.

use egui::{Id, Label, RichText, Sense, TextFormat, Ui, text::LayoutJob};
use skirmish_trace::{Brain, Consideration, Decision, Gate, InputInfo, Measure, Name, Source};

use super::{curves, origins};
use crate::{
    frame_view::{Actor, FrameView, significant, words},
    session::{
        Session, edits,
        explain::{Factor, GateCheck},
    },
    state::{Request, State},
    theme, widgets,
};

/// One think, with all that is needed to explain it.
pub struct Reasons<'a> {
    pub view: &'a FrameView<'a>,
    pub actor: &'a Actor<'a>,
    pub session: &'a Session,
    pub brain: &'a Brain,
    pub think: &'a Decision,
}

/// The part of a brain that some criteria belong to, and whom they were read for.
#[derive(Clone, Copy, Hash)]
pub struct Scope {
    pub part: Part,
    pub target: Option<Name>,
}

#[derive(Clone, Copy, Hash)]
pub enum Part {
    Option(Name),
    Query(Name),
    /// The way out of the present state with this index.
    Exit(usize),
    Targets,
}

impl Part {
    /// Its considerations in a brain, and their path there.
    fn considerations(self, brain: &Brain) -> Option<(&[Consideration], String)> {
        Some(match self {
            Self::Option(name) => {
                (&brain.option(name)?.considerations, format!("options.{name}.considerations"))
            }
            Self::Query(name) => {
                let query = brain.places.iter().find(|query| query.name == name)?;
                (&query.considerations, format!("places.{name}.considerations"))
            }
            Self::Targets => (&brain.targets, "targets".to_owned()),
            Self::Exit(_) => return None,
        })
    }
}

/// What a gate asks for: `≥ 0.5`, `yes`.
pub fn bounds(gate: &Gate, measure: Measure) -> String {
    if measure == Measure::Flag {
        return measure.show(f32::from(gate.admits(1.0)));
    }
    let bounds = [("≥", gate.min), ("≤", gate.max)];
    let bounds = bounds
        .into_iter()
        .filter_map(|(sign, bound)| Some(format!("{sign} {}", measure.show_exactly(bound?))));
    bounds.collect::<Vec<_>>().join(", ")
}

/// The outputs of some considerations, as the terms of a product.
pub fn terms(factors: &[Factor]) -> impl Iterator<Item = String> {
    factors.iter().map(|factor| term(factor.output))
}

/// A factor with digits enough for the product to come out, and no zeros at its end.
pub fn term(factor: f32) -> String {
    significant(factor, if factor < 0.1 { 4 } else { 3 })
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

/// A worked product: `2 × 0.500 = 1.000`.
pub fn product(ui: &mut Ui, terms: impl Iterator<Item = String>, result: f32) {
    let mut job = LayoutJob::default();
    // A term is not broken across lines.
    let terms: Vec<_> = terms.map(|term| term.replace(' ', "\u{a0}")).collect();
    if !terms.is_empty() {
        job.append(
            &format!("{} = ", terms.join(" × ")),
            0.0,
            TextFormat::simple(theme::plain(12.0), theme::TEXT),
        );
    }
    job.append(&significant(result, 3), 0.0, TextFormat::simple(theme::bold(12.0), theme::WHITE));
    ui.add(Label::new(job).wrap());
}

impl Reasons<'_> {
    pub fn meaning(&self, input: Name, part: Part) -> InputInfo {
        let header = self.view.recording.header_at(self.think.tick);
        let known =
            if matches!(part, Part::Query(_)) { header.place_input(input) } else { header.input(input) };
        known.copied().unwrap_or(InputInfo { name: input, measure: Measure::Number, doc: Name::default() })
    }

    pub fn gate(
        &self,
        ui: &mut Ui,
        scope: Scope,
        &GateCheck { gate, input, open }: &GateCheck,
        state: &mut State,
    ) {
        let (info, color) =
            (self.meaning(gate.input, scope.part), if open { theme::MUTED } else { theme::BAD });
        let reading = format!(
            " {}, needs {}",
            gate.show_reading(info.measure, input, open),
            bounds(&gate, info.measure)
        );
        let mut job = LayoutJob::default();
        let mark = if open { "✓ " } else { "✗ " }.to_owned();
        for (text, color) in [(mark, color), (words(&gate.name), theme::ACCENT), (reading, color)] {
            job.append(&text, 0.0, TextFormat::simple(theme::plain(12.0), color));
        }
        let row = widgets::spread(ui, job, |ui| source(ui, gate.source));
        let id = Id::new((scope, "gate", gate.name));
        if widgets::opens(ui, id, &ui.interact(row.rect, ui.id().with(id), Sense::click())) {
            self.input(ui, scope, info, input, state);
        }
    }

    pub fn factor(&self, ui: &mut Ui, scope: Scope, factor: &Factor, costliest: bool, state: &mut State) {
        let (consideration, live) = (factor.consideration, self.session.live());
        let (info, id) =
            (self.meaning(consideration.input, scope.part), Id::new((scope, consideration.name)));
        // An edit from this tick comes after this think. The curve to show, and to drag again, is the edited one.
        let next = self.view.recording.header_at(self.view.tick + 1).deciding_brain(self.actor.index);
        let (siblings, path) = next.and_then(|brain| scope.part.considerations(brain)).unwrap_or_default();
        let present = siblings.iter().find(|it| it.name == consideration.name).unwrap_or(consideration);
        let row = ui.horizontal_top(|ui| {
            let edit = curves::plot(ui, id, &present.curve, factor.input, info.measure, live.is_some());
            let is_open = ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let name = Label::new(theme::strong(words(&consideration.name)).color(theme::ACCENT));
                let name = ui.add(name.truncate().sense(Sense::click()));
                let reading =
                    format!("{}  →  {}", info.measure.show(factor.input), significant(factor.output, 3));
                let (color, tip) = match costliest {
                    true => (theme::GOLD, "Input and output. This one cost the most."),
                    false => (theme::TEXT, "Input and output"),
                };
                ui.label(RichText::new(reading).color(color)).on_hover_text(tip);
                if present.curve != consideration.curve {
                    let output = significant(Factor::of(present, factor.input).output, 3);
                    ui.label(theme::small(format!("{output} as edited")).color(theme::GHOST))
                        .on_hover_text("The edit applies from its next think");
                }
                source(ui, present.source);
                widgets::opens(ui, id, &name)
            });
            (edit, is_open.inner)
        });
        if let (Some(curve), Some(live)) = (row.inner.0, live) {
            let brain = edits::brain_path(live, self.actor.creature.name, Some(self.actor.index));
            let path = format!("{brain}.{path}.{}", consideration.name);
            state.ask(Request::Edit(edits::reshape(&path, &present.curve, &curve)));
        }
        if row.inner.1 {
            self.input(ui, scope, info, factor.input, state);
        }
    }

    /// An opened input: what it means, and what it was made from.
    fn input(&self, ui: &mut Ui, scope: Scope, info: InputInfo, value: f32, state: &mut State) {
        egui::Frame::new().fill(theme::VOID).corner_radius(4).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            if matches!(scope.part, Part::Query(_)) {
                return origins::definition(ui, info);
            }
            let target = scope.target.filter(|_| self.think.target_input(info.name, scope.target).is_some());
            origins::show(ui, (self.view, self.session), self.think, (info, target, value), state);
        });
    }
}

/// The YAML line. A click copies it in full.
pub fn source(ui: &mut Ui, source: Source) {
    let file = source.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let label = Label::new(theme::small(format!("{file}:{}", source.line)).size(10.5)).sense(Sense::click());
    if ui.add(label).on_hover_text(format!("{source} (click to copy)")).clicked() {
        ui.ctx().copy_text(source.to_string());
    }
}
