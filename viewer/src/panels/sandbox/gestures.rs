//! What the pointer does in the arena with each of the sandbox's tools.

use egui::{Color32, CursorIcon, Key, PointerButton, Pos2, Rect, Response, StrokeKind, Vec2};
use skirmish_trace::{Arena, Name};

use super::{
    Chosen, Sandbox, Tool,
    things::{Kind, Layer, Thing, things},
    unused_name,
};
use crate::{
    arena::Canvas,
    frame_view::FrameView,
    keys,
    session::{LiveBattle, Override, World, edits},
    state::{Request, State},
    theme::{self, fade},
};

/// A press that moves by fewer points than this is a click, and a click this near a corner is on it.
const STILL: f32 = 7.0;

/// Of a larger group that is chosen, only so many are marked.
const MOST_MARKED: usize = 50;

type Changes = Option<Vec<Override>>;

/// The pointer in this frame.
#[derive(Clone, Copy)]
struct Hand {
    place: Pos2,
    /// Where the button went down, if it has since been dragged.
    dragged_from: Option<Pos2>,
    released: bool,
}

/// To the quarter metre.
fn snap(place: Pos2) -> Pos2 {
    (place * 4.0).round() / 4.0
}

fn outline(canvas: &Canvas, bounds: Rect, color: Color32) {
    canvas.painter.rect(canvas.rect(bounds), 2.0, fade(color, 0.15), (1.5, color), StrokeKind::Outside);
}

/// Shows the way from one place to another, and gives it as a bearing to five degrees.
fn bearing(canvas: &Canvas, from: Pos2, to: Pos2) -> f32 {
    let degrees = (((to - from).angle().to_degrees() / 5.0).round() * 5.0).rem_euclid(360.0) + 0.0;
    canvas.arrow(from, from + Vec2::angled(degrees.to_radians()) * from.distance(to), (2.0, theme::ACCENT));
    let (beside, font) = (canvas.at(to) + Vec2::splat(14.0), theme::bold(12.0));
    canvas.painter.text(beside, egui::Align2::LEFT_TOP, format!("{degrees}°"), font, theme::ACCENT);
    degrees
}

impl Sandbox {
    /// Whether a drag is the tool's, and does not pan.
    pub fn uses_drag(&self) -> bool {
        matches!(self.tool, Tool::Shape(..) | Tool::Unit) || matches!(self.grip, Some((_, Some(_))))
    }

    pub fn interact(
        &mut self,
        response: &Response,
        canvas: &Canvas,
        view: &FrameView,
        live: &LiveBattle,
        state: &mut State,
    ) {
        let (world, keys) = (live.world(), keys::pressed(&response.ctx));
        let (things, pressed) =
            (things(view, world, canvas), |wanted| keys.iter().any(|(key, _)| *key == wanted));
        let under =
            |place| things.iter().copied().find(|thing| thing.is_at(view, place, 2.0 / canvas.camera.zoom));
        let to_arena = |point| canvas.camera.to_arena(point, canvas.screen);
        let place = response.interact_pointer_pos().or(response.hover_pos()).map(to_arena);
        let pointer = response.ctx.input(|input| input.pointer.clone());
        if let Some(place) = place.filter(|_| pointer.primary_pressed()) {
            let origin = pointer.press_origin().map_or(place, to_arena);
            self.grip =
                Some((origin, under(origin).filter(|_| matches!(self.tool, Tool::Move | Tool::Face))));
        }
        let hand = place.map(|place| Hand {
            place,
            dragged_from: self.grip.map(|it| it.0).filter(|from| canvas.points(from.distance(place)) > STILL),
            released: self.grip.is_some() && pointer.primary_released(),
        });
        let undoing = pressed(Key::Delete) || response.clicked_by(PointerButton::Secondary);
        let changes = match hand {
            _ if pressed(Key::Enter) => self.finish(&view.header.arena),
            _ if pressed(Key::Escape) => {
                self.draft.clear();
                None
            }
            _ if undoing && self.draft.pop().is_some() => None,
            Some(hand) if undoing || (self.tool == Tool::Delete && response.clicked()) => {
                self.chosen = None;
                under(hand.place).map(|thing| thing.relocate(world, view, None))
            }
            Some(hand) => match self.tool {
                Tool::Unit => self.drop_unit(canvas, view, hand),
                Tool::Shape(..) | Tool::Route => self.draw(canvas, &view.header.arena, hand),
                Tool::Move | Tool::Face | Tool::Delete => {
                    self.handle(canvas, (view, world), hand, under(hand.place))
                }
            },
            None => None,
        };
        self.show_draft(canvas, place);
        self.show_chosen(canvas, view, world, &things);
        self.grip.take_if(|_| pointer.primary_released());
        state.requests.extend(changes.map(Request::Edit));
    }

    fn drop_unit(&self, canvas: &Canvas, view: &FrameView, hand: Hand) -> Changes {
        let at = snap(hand.dragged_from.unwrap_or(hand.place));
        canvas.disc(at, 0.5, fade(view.team_color(self.team.as_str().into()), 0.5));
        let facing = hand.dragged_from.map(|_| bearing(canvas, at, hand.place));
        hand.released.then(|| edits::add_unit(&self.team, &self.creature, at, facing))
    }

    /// Pointing at, choosing, moving and turning what is there already.
    fn handle(
        &mut self,
        canvas: &Canvas,
        (view, world): (&FrameView, &World),
        hand: Hand,
        under: Option<Thing>,
    ) -> Changes {
        let Some((from, thing)) = hand.dragged_from.zip(self.grip.and_then(|grip| grip.1)) else {
            if let Some(thing) = under.filter(|thing| self.tool != Tool::Face || thing.spawn(world).is_some())
            {
                outline(
                    canvas,
                    thing.bounds,
                    if self.tool == Tool::Delete { theme::BAD } else { theme::ACCENT },
                );
                canvas.painter.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
            if hand.released && hand.dragged_from.is_none() {
                self.chosen = under.and_then(|thing| match thing.kind {
                    Kind::Shape(Layer::Doors, index) => {
                        Some(Chosen::Door(view.header.arena.doors[index].name))
                    }
                    _ => thing.spawn(world).map(Chosen::Spawn),
                });
            }
            return None;
        };
        if self.tool == Tool::Face {
            let spawn = thing.spawn(world)?;
            let facing = bearing(canvas, thing.bounds.center(), hand.place);
            return hand.released.then(|| edits::face(world, spawn, facing));
        }
        let moved = thing.bounds.translate(snap((hand.place - from).to_pos2()).to_vec2());
        outline(canvas, moved, theme::ACCENT);
        // To move one of a group may renumber the spawns.
        self.chosen.take_if(|_| hand.released);
        (hand.released && moved != thing.bounds).then(|| thing.relocate(world, view, Some(moved)))
    }

    /// A drag makes a box, and clicks make a polygon or a route.
    fn draw(&mut self, canvas: &Canvas, arena: &Arena, hand: Hand) -> Changes {
        if let (Some(from), Tool::Shape(layer, more), []) = (hand.dragged_from, self.tool, &self.draft[..]) {
            let drawn = Rect::from_two_pos(snap(from), snap(hand.place));
            let drawn = Rect::from_center_size(drawn.center(), drawn.size().max(Vec2::splat(0.5)));
            outline(canvas, drawn, theme::ACCENT);
            return hand.released.then(|| self.add_shape(arena, layer, edits::box_shape(drawn, more)));
        } else if !hand.released || hand.dragged_from.is_some() {
            return None;
        }
        let is_here = |corner: &Pos2| {
            *corner == snap(hand.place) || canvas.points(corner.distance(hand.place)) <= STILL
        };
        if self.draft.first().is_some_and(is_here) || self.draft.last().is_some_and(is_here) {
            return self.finish(arena);
        }
        self.draft.push(snap(hand.place));
        None
    }

    /// Ends the draft, if it has corners enough.
    fn finish(&mut self, arena: &Arena) -> Changes {
        let changes = match (self.tool, self.draft.len()) {
            (Tool::Shape(layer, more), 3..) => {
                self.add_shape(arena, layer, edits::polygon_shape(&self.draft, more))
            }
            (Tool::Route, 2..) => edits::add_route(&self.take_name(arena, "route"), &self.draft),
            _ => return None,
        };
        self.draft.clear();
        Some(changes)
    }

    fn add_shape(&mut self, arena: &Arena, layer: Layer, shape: String) -> Vec<Override> {
        let name = match layer {
            Layer::Areas => self.take_name(arena, "area"),
            Layer::Doors => self.take_name(arena, "door"),
            Layer::Obstacles | Layer::Pits | Layer::Zones => {
                return vec![Override::push(layer.path(), shape)];
            }
        };
        self.chosen = (layer == Layer::Doors).then(|| Chosen::Door(Name::new(&name)));
        vec![Override::new(format!("{}.{name}", layer.path()), shape)]
    }

    fn take_name(&mut self, arena: &Arena, stem: &str) -> String {
        let names = arena.areas.iter().map(|it| it.name).chain(arena.doors.iter().map(|it| it.name));
        let names: Vec<Name> = names.chain(arena.routes.iter().map(|it| it.name)).collect();
        unused_name(&std::mem::take(&mut self.name), stem, |name| {
            names.iter().any(|it| it.eq_ignore_ascii_case(name))
        })
    }

    fn show_draft(&self, canvas: &Canvas, pointer: Option<Pos2>) {
        let (Some(&first), Some(&last)) = (self.draft.first(), self.draft.last()) else { return };
        self.draft.windows(2).for_each(|leg| canvas.line(leg[0], leg[1], (1.8, theme::ACCENT)));
        canvas.dashed(&[last, pointer.map_or(last, snap), first], (1.2, fade(theme::ACCENT, 0.7)));
        for &corner in &self.draft {
            canvas.painter.circle_filled(canvas.at(corner), 3.0, theme::ACCENT);
        }
        canvas.painter.circle_stroke(canvas.at(first), STILL, (1.5, theme::WHITE));
    }

    fn show_chosen(&self, canvas: &Canvas, view: &FrameView, world: &World, things: &[Thing]) {
        let is_chosen = |thing: &&Thing| match (self.chosen, thing.kind) {
            (Some(Chosen::Door(name)), Kind::Shape(Layer::Doors, index)) => {
                view.header.arena.doors[index].name == name
            }
            (Some(Chosen::Spawn(spawn)), _) => {
                canvas.view().intersects(thing.bounds) && thing.spawn(world) == Some(spawn)
            }
            _ => false,
        };
        for thing in things.iter().filter(is_chosen).take(MOST_MARKED) {
            canvas.painter.rect_stroke(
                canvas.rect(thing.bounds).expand(3.0),
                3.0,
                (1.2, theme::WHITE),
                StrokeKind::Outside,
            );
        }
    }
}
