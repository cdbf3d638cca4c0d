//! The parts of the window. Each reads the frame view and the session, and writes only to the shared state.

mod arithmetic;
mod axis;
mod breaks;
mod changes;
mod criteria;
mod curves;
mod defences;
mod dialogs;
mod edit;
mod field;
mod hit;
mod lanes;
mod log;
mod menu;
mod odds;
mod origins;
mod places;
mod plots;
mod sandbox;
mod scores;
mod shot;
mod states;
mod timeline;
mod unit;
mod why;

use egui::{ScrollArea, Ui};

pub use self::{
    changes::{Toast, notices},
    dialogs::dialog,
    field::field,
    log::Log,
    menu::menu,
    sandbox::Sandbox,
    timeline::Timeline,
};
use crate::{
    control::Aiming,
    frame_view::FrameView,
    session::Session,
    state::{State, TABS, Tab},
    theme,
};

/// The tabs on the right.
pub fn inspector(
    ui: &mut Ui,
    view: &FrameView,
    session: &Session,
    sandbox: &mut Sandbox,
    aiming: Option<&Aiming>,
    state: &mut State,
) {
    ui.horizontal(|ui| {
        for (tab, _, label, purpose) in TABS {
            let clicked = ui.selectable_value(&mut state.tab, tab, label).on_hover_text(purpose).clicked();
            if clicked && tab == Tab::Sandbox && session.live().is_some() {
                state.start_building(view.header);
            }
        }
    });
    ui.separator();
    if let Some(live) = session.live() {
        changes::footer(ui, view, live, state);
    }
    ScrollArea::vertical().id_salt(state.tab as u8).auto_shrink(false).show(ui, |ui| {
        match (state.tab, session.live()) {
            (Tab::Why, live) => match state.selected.and_then(|unit| view.actor(unit)) {
                Some(actor) => {
                    unit::card(ui, view, actor, live.is_some(), state);
                    match aiming {
                        Some(aiming) => shot::preview(ui, view, &aiming.shot, aiming.perceptive),
                        None => why::show(ui, view, actor, session, state),
                    }
                }
                None => {
                    state.selected.into_iter().for_each(|name| unit::absent(ui, view, name, state));
                    unit::welcome(ui, view, live, state);
                }
            },
            (Tab::Hit, _) => hit::show(ui, view, state),
            (Tab::Edit, Some(live)) => edit::show(ui, view, live, state),
            (Tab::Sandbox, Some(live)) => sandbox.show(ui, view, live, state),
            (Tab::Odds, Some(live)) => odds::show(ui, view, live, state),
            (_, None) => drop(ui.label(theme::muted("A trace cannot be changed. Open a world to edit it."))),
        }
    });
}
