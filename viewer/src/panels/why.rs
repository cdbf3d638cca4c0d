//! Why, and why not: every option of the selected unit's latest think.

use egui::{Align2, CollapsingHeader, Label, RichText, Ui, vec2};
use skirmish_trace::{Brain, Decision, Measure, Name, Source, Verdict};

use super::{curves, places, scores};
use crate::{
    frame_view::{Actor, FrameView, words},
    keys,
    session::{
        LiveBattle, edits,
        explain::{Breakdown, Factor, GateCheck, Placing, break_down, why_not},
    },
    state::{Request, State},
    theme::{self, fade},
    widgets,
};

/// One think, with all that is needed to explain it.
struct Reasons<'a> {
    view: &'a FrameView<'a>,
    actor: &'a Actor<'a>,
    live: Option<&'a LiveBattle>,
    brain: &'a Brain,
    think: &'a Decision,
}

pub fn show(ui: &mut Ui, view: &FrameView, actor: &Actor, live: Option<&LiveBattle>, state: &mut State) {
    let excuse = |ui: &mut Ui, text: &str| {
        ui.add_space(8.0);
        ui.label(theme::muted(text));
    };
    let last_order = view
        .recording
        .orders()
        .iter()
        .rfind(|order| order.unit == actor.state.name && order.tick <= view.tick);
    if last_order.is_some_and(|order| order.kind != skirmish_trace::OrderKind::Think) {
        return excuse(ui, "It follows a player's orders, so its brain has no say.");
    }
    let think = view.think.as_deref();
    let header = view.recording.header_at(think.map_or(view.tick, |think| think.tick));
    let is_scripted = last_order.is_none() && header.brain_of(actor.index).is_none();
    let Some(brain) = header.deciding_brain(actor.index).filter(|_| !is_scripted) else {
        return excuse(ui, "It follows a script, so it weighs no options.");
    };
    let Some(think) = think else {
        let unkept = live.is_none() && view.recording.decisions(actor.index).is_empty();
        let hint =
            format!("This trace kept none of its decisions. Record with --decisions {}.", actor.state.name);
        return excuse(ui, if unkept { &hint } else { "It has not thought yet. Step forward." });
    };
    ui.spacing_mut().interact_size.y = 16.0;
    let waiting = if think.locked { ", while busy" } else { "" };
    let mood = think.state.map(|state| format!(", {}", words(&state))).unwrap_or_default();
    let title = theme::strong(format!("Thought at {}{mood}{waiting}", view.clock(think.tick)));
    let title = widgets::spread(ui, title, |ui| {
        for (symbol, tip, forwards) in
            [("→", "Its next change of mind (.)", true), ("←", "Its last change of mind (,)", false)]
        {
            if ui.small_button(symbol).on_hover_text(tip).clicked() {
                keys::change_of_mind(view, state, forwards);
            }
        }
    });
    title.on_hover_text(format!("Brain {}, {}", brain.name, brain.source));
    if let Some(hold) = think.hold {
        ui.label(theme::small(format!("Chosen whatever the scores: {}", hold.reason())));
    }
    scores::plot(ui, view, actor, state);
    Reasons { view, actor, live, brain, think }.show(ui, state);
}

impl Reasons<'_> {
    fn show(&self, ui: &mut Ui, state: &mut State) {
        let all = break_down(self.brain, self.think);
        let (open, closed) = all.split_at(all.partition_point(|one| one.scored.score().is_some()));
        let top = open.iter().filter_map(|one| one.scored.score()).fold(f32::MIN_POSITIVE, f32::max);
        ui.spacing_mut().item_spacing.y = 2.0;
        open.iter().for_each(|one| self.row(ui, one, top, state));
        if !closed.is_empty() {
            widgets::heading(ui, "Closed");
            closed.iter().for_each(|one| self.row(ui, one, top, state));
        }
        let known = self.think.candidates.iter().filter_map(|enemy| Some((enemy.name, enemy.priority?)));
        CollapsingHeader::new("Target priorities").show(ui, |ui| {
            for (enemy, priority) in known.take(20) {
                widgets::meter(
                    ui,
                    ui.available_width(),
                    &enemy,
                    format!("{priority:.2}"),
                    priority,
                    self.view.color_of(enemy),
                );
            }
        });
    }

    fn row(&self, ui: &mut Ui, one: &Breakdown, top: f32, state: &mut State) {
        let choice = one.scored.choice();
        let expanded = state.focus.map_or(one.chosen && !state.playing, |focus| focus == choice);
        let row = widgets::row(ui, 21.0, expanded);
        let (rect, painter) = (row.rect, ui.painter());
        let (verdict, color) = match one.scored.verdict {
            Verdict::Score(score) => {
                let color = state.option_color(choice.option);
                painter.rect_filled(
                    widgets::share_of(rect, score / top),
                    3.0,
                    fade(color, if one.chosen { 0.42 } else { 0.16 }),
                );
                painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 1.0, color);
                (format!("{score:.2}"), if one.chosen { theme::WHITE } else { theme::TEXT })
            }
            Verdict::Gate(gate) => (format!("gate: {}", words(&gate)), theme::MUTED),
            Verdict::Impossible(reason) => (reason.to_string(), theme::MUTED),
        };
        let font = if one.chosen { theme::bold(12.5) } else { theme::plain(12.5) };
        let figure = if one.scored.score().is_some() { font.clone() } else { theme::plain(11.0) };
        let right = painter
            .text(rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, verdict, figure, color)
            .left()
            - 6.0;
        let end =
            widgets::line(ui, rect.left_center() + vec2(9.0, 0.0), right, words(&choice.option), font, color);
        if let Some(target) = choice.target {
            let tint = theme::mix(self.view.color_of(target), color, 0.45);
            widgets::line(
                ui,
                egui::pos2(end + 5.0, rect.center().y),
                right,
                format!("→ {target}"),
                theme::plain(11.5),
                tint,
            );
        }
        if row.clicked() {
            (state.focus, state.playing) = ((state.focus != Some(choice)).then_some(choice), false);
        }
        if expanded {
            widgets::card(ui, |ui| self.details(ui, one, state));
        }
    }

    fn details(&self, ui: &mut Ui, one: &Breakdown, state: &mut State) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 15.0;
        let answer = why_not(self.view.header, self.brain, self.think, one.scored);
        ui.label(RichText::new(words(&answer.sentence)).color(if one.chosen {
            theme::GOOD
        } else {
            theme::GOLD
        }));
        let bonus = if one.committed {
            format!(" · commitment ×{}", 1.0 + self.brain.commitment)
        } else {
            String::new()
        };
        let weight =
            widgets::spread(ui, theme::small(format!("weight {}{bonus}", one.option.weight)), |ui| {
                source(ui, one.option.source)
            });
        weight.on_hover_text(if self.brain.compensation {
            "The score is the weight times each output, raised to make up for the number of considerations"
        } else {
            "The score is the weight times each output"
        });
        one.gates.iter().for_each(|check| self.gate(ui, check));
        for factor in &one.factors {
            let costliest = !one.chosen
                && answer
                    .costliest
                    .is_some_and(|worst| worst.consideration.name == factor.consideration.name);
            self.factor(ui, one.option.name, factor, costliest, state);
        }
        if let Some(placing) = Placing::of(self.brain, self.think, one.scored.choice()) {
            let title = format!("Places of {}", words(&placing.query.name));
            widgets::spread(ui, theme::strong(title), |ui| source(ui, placing.query.source));
            places::list(ui, self.view.header, placing);
        }
    }

    fn meaning(&self, input: Name) -> (Measure, String) {
        let info = self.view.header.input(input);
        info.map_or((Measure::Number, input.to_string()), |info| {
            (info.measure, format!("{input}: {}", info.doc))
        })
    }

    fn gate(&self, ui: &mut Ui, &GateCheck { gate, input, open }: &GateCheck) {
        let (measure, doc) = self.meaning(gate.input);
        let bounds = [("≥", gate.min), ("≤", gate.max)]
            .map(|(sign, bound)| Some(format!("{sign} {}", measure.show(bound?))));
        let bounds = match measure {
            Measure::Flag => measure.show(f32::from(gate.admits(1.0))),
            _ => bounds.into_iter().flatten().collect::<Vec<_>>().join(", "),
        };
        let text = format!(
            "{} {} {}, needs {bounds}",
            if open { "✓" } else { "✗" },
            words(&gate.name),
            measure.show(input)
        );
        let text = RichText::new(text).size(12.0).color(if open { theme::MUTED } else { theme::BAD });
        widgets::spread(ui, text, |ui| source(ui, gate.source)).on_hover_text(doc);
    }

    fn factor(&self, ui: &mut Ui, option: Name, factor: &Factor, costliest: bool, state: &mut State) {
        let (consideration, (measure, doc)) =
            (factor.consideration, self.meaning(factor.consideration.input));
        let row = ui.horizontal_top(|ui| {
            let id = ui.id().with((option, consideration.name));
            let edit = curves::plot(ui, id, &consideration.curve, factor.input, measure, self.live.is_some());
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add(Label::new(theme::strong(words(&consideration.name))).truncate()).on_hover_text(doc);
                let reading = format!("{}  →  {:.2}", measure.show(factor.input), factor.output);
                let reading =
                    ui.label(RichText::new(reading).color(if costliest { theme::GOLD } else { theme::TEXT }));
                reading.on_hover_text(if costliest {
                    "Input and output. This one cost the most."
                } else {
                    "Input and output"
                });
                source(ui, consideration.source);
            });
            edit
        });
        if let (Some(curve), Some(live)) = (row.inner, self.live) {
            let brain = edits::brain_path(live, self.actor.creature.name, Some(self.actor.index));
            let path = format!("{brain}.options.{option}.considerations.{}", consideration.name);
            state.ask(Request::Edit(edits::reshape(&path, &consideration.curve, &curve)));
        }
    }
}

/// The YAML line. A click copies it in full.
fn source(ui: &mut Ui, source: Source) {
    let file = source.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let label =
        Label::new(theme::small(format!("{file}:{}", source.line)).size(10.5)).sense(egui::Sense::click());
    if ui.add(label).on_hover_text(format!("{source} (click to copy)")).clicked() {
        ui.ctx().copy_text(source.to_string());
    }
}
