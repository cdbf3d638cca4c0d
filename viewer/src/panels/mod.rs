//! The parts of the window. Each reads the scene and the session, and writes only to the shared state.

mod changes;
mod curves;
mod dialogs;
mod edit;
mod field;
mod hit;
mod lanes;
mod log;
mod menu;
mod sandbox;
mod scores;
mod shot;
mod timeline;
mod unit;
mod why;
pub mod widgets;
mod world_edits;

use egui::{ScrollArea, Ui};

pub use self::{
    changes::{Toast, changes, notices},
    dialogs::dialog,
    field::field,
    log::Log,
    menu::menu,
    sandbox::Sandbox,
    timeline::Timeline,
};
use crate::{
    control::Aiming,
    scene::Scene,
    session::Session,
    state::{State, TABS, Tab},
    theme,
};

/// The tabs on the right.
pub fn inspector(
    ui: &mut Ui,
    scene: &Scene,
    session: &Session,
    sandbox: &mut Sandbox,
    aiming: Option<&Aiming>,
    state: &mut State,
) {
    ui.horizontal(|ui| {
        for (tab, _, label, purpose) in TABS {
            let clicked = ui.selectable_value(&mut state.tab, tab, label).on_hover_text(purpose).clicked();
            if clicked && tab == Tab::Sandbox && session.bench().is_some() {
                state.seek(0);
                state.lens.frame(scene.field().expand(1.0));
            }
        }
    });
    ui.separator();
    ScrollArea::vertical().id_salt(state.tab as u8).auto_shrink(false).show(ui, |ui| {
        match (state.tab, session.bench()) {
            (Tab::Why, bench) => match state.selected.and_then(|unit| scene.actor(unit)) {
                Some(actor) => {
                    unit::card(ui, scene, actor, bench.is_some(), state);
                    match aiming {
                        Some(aiming) => shot::preview(ui, scene, &aiming.shot, aiming.perceptive),
                        None => why::show(ui, scene, actor, bench, state),
                    }
                }
                None => unit::welcome(ui, scene, bench, state),
            },
            (Tab::Hit, _) => hit::show(ui, scene, state),
            (Tab::Edit, Some(bench)) => edit::show(ui, scene, bench, state),
            (Tab::Sandbox, Some(bench)) => sandbox.show(ui, scene, bench, state),
            (_, None) => drop(ui.label(theme::muted("A trace cannot be changed. Open a world to edit it."))),
        }
    });
}
