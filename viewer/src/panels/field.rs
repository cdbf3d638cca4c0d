//! The arena's panel: the camera, and what clicks in it do.

use egui::{Align2, CursorIcon, PointerButton, Response, Sense, Ui};

use super::Sandbox;
use crate::{
    arena::{self, Canvas, Overlay, Pick},
    control::{Control, Pointing},
    frame_view::{FrameView, tenths, words},
    session::Session,
    state::{State, Tab},
    theme, widgets,
};

/// Points by which a card at the foot of the arena is raised.
const ABOVE_LEGEND: f32 = 18.0;

/// Returns whether the camera is still moving.
pub fn field(
    ui: &mut Ui,
    (view, ghost): (&FrameView, Option<&FrameView>),
    session: &Session,
    control: Option<&mut Control>,
    sandbox: &mut Sandbox,
    state: &mut State,
) -> bool {
    let screen = arena::scoreboard(ui.painter(), ui.max_rect(), view, state.overlays);
    let (response, painter) = (ui.allocate_rect(screen, Sense::click_and_drag()), ui.painter_at(screen));
    if !screen.is_positive() {
        return false;
    }
    let building =
        session.live().filter(|_| state.tab == Tab::Sandbox && view.tick == 0 && control.is_none());
    move_camera(ui, &response, control.is_none() && !(building.is_some() && sandbox.uses_drag()), state);
    let (camera, moving) = state.lens.update(view, screen, ui.input(|input| input.stable_dt).min(0.25));
    let canvas = Canvas { painter, camera, screen };
    let pointer = response.hover_pos().filter(|_| !state.posing);
    let pick = arena::draw(
        &canvas,
        view,
        ghost.filter(|_| building.is_none()),
        state.overlays,
        state.selected,
        pointer,
    );
    if let (Some(control), Some(live)) = (control, session.live()) {
        let unit = if let Some(Pick::Unit(unit)) = pick { Some(unit) } else { None };
        let pointing = pointer.map(|point| Pointing { place: camera.to_arena(point, screen), unit });
        control.steer(ui.ctx(), pointing, view, live, state);
        control.show(ui.ctx(), screen.shrink(ABOVE_LEGEND), view, live, state);
        response.on_hover_cursor(CursorIcon::Crosshair);
    } else if let Some(live) = building {
        sandbox.interact(&response, &canvas, view, live, state);
    } else {
        choose(response, pick, view, state);
        let hint = match state.selected {
            None if state.inspected.is_none() && !state.posing => {
                "Click a unit to see why it does what it does".to_owned()
            }
            Some(unit) if state.overlays.has(Overlay::Eyes) && view.actor(unit).is_some() => {
                format!("Through the eyes of {unit}{}", if state.posing { "" } else { " (V to leave)" })
            }
            _ => return moving,
        };
        widgets::floating(ui.ctx(), "hint", Align2::CENTER_BOTTOM, screen.shrink(ABOVE_LEGEND), |ui| {
            drop(ui.add(egui::Label::new(hint).extend()))
        });
    }
    moving
}

fn move_camera(ui: &Ui, response: &Response, primary_pans: bool, state: &mut State) {
    let panning = response.dragged_by(PointerButton::Middle) || (primary_pans && response.dragged());
    if panning && let Some(camera) = state.lens.take_over() {
        camera.pan(response.drag_delta());
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
    if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0)
        && let Some(camera) = state.lens.take_over()
    {
        camera.zoom_at(zoom, pointer, response.rect);
    }
}

fn choose(response: Response, pick: Option<Pick>, view: &FrameView, state: &mut State) {
    match pick.filter(|_| response.clicked()) {
        Some(Pick::Unit(unit)) => state.select(unit),
        Some(Pick::Event(index)) => state.go_to_event(view.recording, index),
        Some(Pick::Place(at)) => (state.spot, state.tab, state.playing) = (Some(at), Tab::Why, false),
        None if response.clicked() => state.selected = None,
        None => {}
    }
    let Some(pick) = pick else { return };
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| match pick {
        Pick::Event(index) => drop(ui.label(view.recording.events()[index].kind.to_string())),
        Pick::Place(_) => drop(ui.label("Click for this place's gates and curves")),
        Pick::Unit(unit) => {
            let Some(actor) = view.actor(unit) else { return };
            ui.label(theme::strong(actor.state.name.as_str()).color(actor.color));
            let doing = actor.state.option.map_or(String::new(), |option| format!(" · {}", words(&option)));
            ui.label(format!(
                "{} of {} health{doing}",
                tenths(actor.state.health),
                tenths(actor.creature.health)
            ));
        }
    });
}
