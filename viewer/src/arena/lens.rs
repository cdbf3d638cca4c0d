//! Where the camera looks: at the action, until the user takes it over.

use egui::{Pos2, Rect, Vec2, vec2};

use super::{Camera, footprint::extent};
use crate::frame_view::{Actor, FrameView};

/// The least that the automatic camera shows, in metres.
const CLOSEST: Vec2 = vec2(20.0, 12.0);

/// The box round some places, with room to fight in.
pub fn action_area(places: impl Iterator<Item = Pos2>, field: Rect) -> Rect {
    let bounds = places.fold(Rect::NOTHING, |bounds, place| bounds.union(Rect::from_pos(place)));
    if bounds.is_negative() {
        return field.expand(1.0);
    }
    let size = (bounds.size() * 1.1 + Vec2::splat(6.0)).max(CLOSEST).min(field.size() + Vec2::splat(2.0));
    over_field(bounds.center(), size, field)
}

/// A box about some centre, shifted to show as little beyond the field as it can.
fn over_field(centre: Pos2, size: Vec2, field: Rect) -> Rect {
    let slack = ((field.size() - size) / 2.0 + Vec2::splat(1.0)).max(Vec2::ZERO);
    Rect::from_center_size(Rect::from_center_size(field.center(), 2.0 * slack).clamp(centre), size)
}

/// The middle of each area that an objective names.
fn goals(view: &FrameView) -> impl Iterator<Item = Pos2> {
    let is_named =
        |name: &str| view.header.objectives.iter().any(|it| it.text.contains(&format!(" in {name}")));
    view.header
        .arena
        .areas
        .iter()
        .filter(move |area| is_named(&area.name))
        .map(|area| extent(&area.bounds).center())
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lens {
    camera: Option<Camera>,
    /// The area that the camera is gliding to.
    goal: Option<Rect>,
    mode: Mode,
    screen: Option<Rect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    #[default]
    Action,
    Area,
    Manual,
}

impl Lens {
    pub fn follow_action(&mut self) {
        (self.mode, self.goal) = (Mode::Action, None);
    }

    pub fn frame(&mut self, area: Rect) {
        (self.mode, self.goal) = (Mode::Area, Some(area));
    }

    /// The camera and its part of the screen, as of the last frame.
    pub fn view(&self) -> Option<(Camera, Rect)> {
        self.camera.zip(self.screen)
    }

    /// What is on screen, if the user chose it.
    pub fn chosen_area(&self) -> Option<Rect> {
        let (camera, screen) = self.view().filter(|_| self.mode != Mode::Action)?;
        Some(Rect::from_center_size(camera.centre, screen.size() / camera.zoom))
    }

    pub fn follows_action(&self) -> bool {
        self.mode == Mode::Action
    }

    pub fn hold(&mut self) {
        self.mode = Mode::Manual;
    }

    /// The camera, which from now on moves only by hand.
    pub fn take_over(&mut self) -> Option<&mut Camera> {
        self.hold();
        self.camera.as_mut()
    }

    /// Moves on by some seconds. Returns the camera, and whether it is still moving.
    pub fn update(&mut self, view: &FrameView, screen: Rect, seconds: f32) -> (Camera, bool) {
        // A panel that is resized moves the view at once; only the battle makes it glide.
        if self.screen.replace(screen) != Some(screen) && self.mode != Mode::Manual {
            self.camera = None;
        }
        if self.mode == Mode::Action {
            let is_present = |actor: &&Actor| actor.is_alive() || view.since_escape(actor).is_some();
            let living = || view.actors.iter().filter(is_present).map(|actor| actor.at);
            let wanted = action_area(living().chain(goals(view)), view.field());
            let wanted = over_field(
                wanted.center(),
                screen.size() / Camera::framing(wanted, screen).zoom,
                view.field(),
            );
            // A camera that never rests is hard to read, so it holds until it has a reason to move.
            let holds = |goal: &Rect| {
                let camera = Camera::framing(*goal, screen);
                let shown = Rect::from_center_size(camera.centre, screen.size() / camera.zoom).shrink(1.0);
                living().all(|at| shown.contains(at))
                    && Camera::framing(wanted, screen).zoom < camera.zoom * 1.5
            };
            self.goal = self.goal.filter(holds).or(Some(wanted));
        }
        let goal = Camera::framing(self.goal.unwrap_or(view.field()), screen);
        let camera = self.camera.get_or_insert(goal);
        if self.mode == Mode::Manual {
            return (*camera, false);
        }
        let share = 1.0 - (-5.0 * seconds).exp();
        *camera = Camera {
            centre: camera.centre.lerp(goal.centre, share),
            zoom: camera.zoom * (goal.zoom / camera.zoom).powf(share),
        };
        let arrived = camera.centre.distance(goal.centre) * goal.zoom < 0.5
            && (camera.zoom / goal.zoom - 1.0).abs() < 0.002;
        if arrived {
            *camera = goal;
        }
        (*camera, !arrived)
    }
}
