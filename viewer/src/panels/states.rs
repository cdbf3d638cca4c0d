//! A brain's states, with what would take it from each to the next.

use egui::{CollapsingHeader, Label, RichText, Ui};
use skirmish_trace::{Exit, Gate, Name};

use super::criteria::{Part, Reasons, Scope, bounds, source};
use crate::{
    breakpoints::{Breakpoint, Trigger},
    frame_view::words,
    session::explain::GateCheck,
    state::State,
    theme, widgets,
};

pub fn show(ui: &mut Ui, reasons: &Reasons, state: &mut State) {
    let Some(present) = reasons.think.state else { return };
    CollapsingHeader::new("States").default_open(true).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (own, others): (Vec<_>, Vec<_>) = reasons.brain.states.iter().partition(|it| it.name == present);
        for own in own {
            widgets::card(ui, |ui| {
                let title = theme::strong(format!("{} (now)", words(&own.name))).color(theme::GOLD);
                widgets::spread(ui, title, |ui| source(ui, own.source));
                for (index, exit) in own.exits.iter().enumerate() {
                    way_out(ui, reasons, index, exit, state);
                }
                if own.exits.is_empty() {
                    ui.label(theme::small("It never leaves this state."));
                }
            });
        }
        for other in others {
            widgets::spread(ui, RichText::new(words(&other.name)).size(12.5), |ui| {
                source(ui, other.source);
                let point =
                    Breakpoint { unit: Some(reasons.think.unit), trigger: Trigger::EntersState(other.name) };
                let is_set = state.breakpoints.contains(&point);
                if widgets::toggle(ui, is_set, "Break", &format!("Pause when {point}")) {
                    state.breakpoints.retain(|other| *other != point);
                    state.breakpoints.extend((!is_set).then_some(point));
                }
            });
            for exit in &other.exits {
                let condition = |gate: &Gate| {
                    format!(
                        "{} {}",
                        words(&gate.input),
                        bounds(gate, reasons.meaning(gate.input, Part::Targets).measure)
                    )
                };
                let when: Vec<_> = exit.gates.iter().map(condition).collect();
                let when = if when.is_empty() {
                    "at once".to_owned()
                } else {
                    format!("when {}", when.join(" and "))
                };
                ui.add(Label::new(theme::small(format!("  → {} {when}", words(&exit.to)))).wrap());
            }
        }
    });
}

/// A way out of the present state. Any enemy can open it, so it is shown for the one that comes nearest to doing so.
fn way_out(ui: &mut Ui, reasons: &Reasons, index: usize, exit: &Exit, state: &mut State) {
    let think = reasons.think;
    let check = |gate: &Gate, target: Option<Name>| {
        think.input(gate.input, target).map(|input| GateCheck {
            gate: *gate,
            input,
            open: gate.admits(input),
        })
    };
    let open = |target: &Option<Name>| {
        exit.gates.iter().filter(|gate| check(gate, *target).is_some_and(|it| it.open)).count()
    };
    let enemies = think.candidates.iter().filter(|it| it.priority.is_some()).map(|it| Some(it.name));
    let target = enemies.rev().max_by_key(open).flatten();
    let when = if exit.gates.is_empty() { "at once" } else { "when" };
    ui.label(RichText::new(format!("→ {} {when}", words(&exit.to))).size(12.0));
    for gate in &exit.gates {
        match check(gate, target) {
            Some(check) => reasons.gate(ui, Scope { part: Part::Exit(index), target }, &check, state),
            None => {
                let needs = bounds(gate, reasons.meaning(gate.input, Part::Targets).measure);
                let text = format!("✗ {} needs {needs}, of an enemy that it knows of", words(&gate.name));
                ui.label(RichText::new(text).size(12.0).color(theme::BAD));
            }
        }
    }
}
