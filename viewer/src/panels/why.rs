//! Why, and why not: every option of the selected unit's latest think.

use egui::{Align2, CollapsingHeader, Id, RichText, Sense, Ui, vec2};
use skirmish_trace::{Name, Verdict};

use super::{
    criteria::{Part, Reasons, Scope, product, source, term, terms},
    places, scores, states,
};
use crate::{
    frame_view::{Actor, FrameView, significant, words},
    gauges::{Gauge, Quantity},
    keys,
    session::{
        Session,
        explain::{Breakdown, Factor, Placing, break_down, why_not},
    },
    state::State,
    theme::{self, fade},
    widgets,
};

pub fn show(ui: &mut Ui, view: &FrameView, actor: &Actor, session: &Session, state: &mut State) {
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
        let unkept = session.live().is_none() && view.recording.decisions(actor.index).is_empty();
        let hint =
            format!("This trace kept none of its decisions. Record with --decisions {}.", actor.state.name);
        return excuse(ui, if unkept { &hint } else { "It has not thought yet. Step forward." });
    };
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().button_padding.y = 1.0;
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
    Reasons { view, actor, session, brain, think }.show(ui, state);
}

impl Reasons<'_> {
    fn show(&self, ui: &mut Ui, state: &mut State) {
        let all = break_down(self.brain, self.think);
        let (open, closed) = all.split_at(all.partition_point(|one| one.scored.score().is_some()));
        let top = open.iter().filter_map(|one| one.scored.score()).fold(f32::MIN_POSITIVE, f32::max);
        ui.spacing_mut().item_spacing.y = 2.0;
        open.iter().for_each(|one| self.row(ui, one, top, state));
        states::show(ui, self, state);
        let (lacking, closed): (Vec<_>, Vec<_>) = closed.iter().partition(|one| one.lacks_means());
        if !closed.is_empty() {
            widgets::heading(ui, "Closed");
            closed.iter().for_each(|one| self.row(ui, one, top, state));
        }
        if !lacking.is_empty() {
            CollapsingHeader::new(theme::muted(format!("{} that it has no means for", lacking.len())))
                .id_salt("lacking")
                .show_unindented(ui, |ui| lacking.iter().for_each(|one| self.row(ui, one, top, state)));
        }
        let known = self.think.candidates.iter().filter_map(|enemy| Some((enemy.name, enemy.priority?)));
        CollapsingHeader::new("Target priorities").show_unindented(ui, |ui| {
            known.take(20).for_each(|(enemy, priority)| self.priority(ui, enemy, priority, state));
        });
    }

    fn priority(&self, ui: &mut Ui, enemy: Name, priority: f32, state: &mut State) {
        let (figure, color) = (significant(priority, 2), self.view.color_of(enemy));
        let meter = widgets::meter(ui, ui.available_width(), &enemy, figure, priority, color)
            .interact(Sense::click());
        if !widgets::opens(ui, Id::new(("priority", enemy)), &meter) {
            return;
        }
        let scope = Scope { part: Part::Targets, target: Some(enemy) };
        let factors = self
            .brain
            .targets
            .iter()
            .map(|it| Some(Factor::of(it, self.think.input(it.input, scope.target)?)));
        widgets::card(ui, |ui| match factors.collect::<Option<Vec<_>>>() {
            Some(factors) => {
                product(ui, terms(&factors), factors.iter().map(|factor| factor.output).product());
                factors.iter().for_each(|factor| self.factor(ui, scope, factor, false, state));
            }
            None => drop(ui.label(theme::small("It ranks too low for its inputs to have been recorded."))),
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
                (significant(score, 2), if one.chosen { theme::WHITE } else { theme::TEXT })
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
            (state.focus, state.spot, state.playing) =
                ((state.focus != Some(choice)).then_some(choice), None, false);
        }
        if expanded {
            ui.push_id((choice.option, choice.target), |ui| {
                widgets::card(ui, |ui| self.details(ui, one, state))
            });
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
        self.arithmetic(ui, one);
        let scope = Scope { part: Part::Option(one.option.name), target: one.scored.target };
        one.gates.iter().for_each(|check| self.gate(ui, scope, check, state));
        for factor in &one.factors {
            let costliest = !one.chosen
                && answer
                    .costliest
                    .is_some_and(|worst| worst.consideration.name == factor.consideration.name);
            self.factor(ui, scope, factor, costliest, state);
        }
        if let Some(placing) = Placing::of(self.brain, self.think, one.scored.choice()) {
            places::list(ui, self, placing, state);
        }
        ui.horizontal(|ui| {
            let gauge = Gauge { unit: self.think.unit, quantity: Quantity::Score(one.option.name) };
            if widgets::toggle(
                ui,
                state.plots.contains(&gauge),
                "Plot its score",
                "Over time, under the timeline",
            ) {
                state.toggle_plot(gauge);
            }
            widgets::spread(ui, "", |ui| source(ui, one.option.source));
        });
    }

    /// Every factor of its score. For a closed option, those of the score that it would have.
    fn arithmetic(&self, ui: &mut Ui, one: &Breakdown) {
        if one.factors.len() < one.option.considerations.len() {
            return;
        }
        let commitment = if one.committed { 1.0 + self.brain.commitment } else { 1.0 };
        let extras = [("compensation", one.compensation()), ("commitment", commitment)];
        let all = one.factors.iter().map(|factor| factor.output).chain(extras.map(|extra| extra.1));
        let score = one.scored.score().unwrap_or(one.option.weight * all.product::<f32>());
        let lead = if one.scored.score().is_some() { "weight" } else { "If open: weight" };
        let extras =
            extras.into_iter().filter(|it| it.1 != 1.0).map(|(name, it)| format!("{name} {}", term(it)));
        let terms =
            [format!("{lead} {}", one.option.weight)].into_iter().chain(terms(&one.factors)).chain(extras);
        ui.scope(|ui| product(ui, terms, score)).response.on_hover_text(
            "The weight times each curve's output. Compensation makes up for the number of curves, as a product of many \
             is small. Commitment favours what it is doing already.",
        );
    }
}
