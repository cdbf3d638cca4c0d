//! What can be taken hold of in the sandbox, and the changes that move or delete it.

use egui::{Pos2, Rect, Vec2, vec2};
use skirmish_trace::{Arena, Footprint};

use crate::{
    arena::{
        Canvas, Labels,
        footprint::{extent, is_near},
    },
    frame_view::FrameView,
    session::{Override, World, edits},
    theme::{self, fade},
};

/// Points from the middle of a handle to its edge.
const HANDLE: f32 = 5.0;

/// One of the arena's collections of shapes.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Obstacles,
    Doors,
    Pits,
    Zones,
    Areas,
}

impl Layer {
    pub fn path(self) -> &'static str {
        match self {
            Self::Obstacles => "arena.obstacles",
            Self::Doors => "arena.doors",
            Self::Pits => "arena.pits",
            Self::Zones => "arena.concealment",
            Self::Areas => "arena.areas",
        }
    }

    fn footprints(self, arena: &Arena) -> Vec<&Footprint> {
        match self {
            Self::Obstacles => arena.obstacles.iter().map(|it| &it.bounds).collect(),
            Self::Doors => {
                arena.doors.iter().map(|it| &arena.obstacles[it.obstacle as usize].bounds).collect()
            }
            Self::Pits => arena.pits.iter().collect(),
            Self::Zones => arena.concealment.iter().map(|it| &it.bounds).collect(),
            Self::Areas => arena.areas.iter().map(|it| &it.bounds).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub kind: Kind,
    pub bounds: Rect,
}

/// Each by its index in the header, or for a group among the spawns.
#[derive(Clone, Copy)]
pub enum Kind {
    Unit(usize),
    Group(usize),
    Shape(Layer, usize),
    Stop {
        route: usize,
        stop: usize,
    },
    /// The middle of the leg after a stop. To drag it is to add a stop.
    Leg {
        route: usize,
        stop: usize,
    },
}

/// All of them, topmost first. It draws the handles of those that have no body of their own.
pub fn things(view: &FrameView, world: &World, canvas: &Canvas) -> Vec<Thing> {
    let (mut things, mut labels, arena) = (Vec::new(), Labels::new(canvas.screen), &view.header.arena);
    let handle = |kind, at| Thing {
        kind,
        bounds: Rect::from_center_size(at, Vec2::splat(1.4 * HANDLE / canvas.camera.zoom)),
    };
    for edits::Group { spawn, centre, scatter, latecomers } in edits::groups(world) {
        canvas.dashed_ring(centre, scatter, (1.0, fade(theme::WHITE, 0.35)));
        let corners = [vec2(0.0, -1.0), Vec2::X, Vec2::Y, vec2(-1.0, 0.0)]
            .map(|way| canvas.at(centre) + way * (HANDLE + 1.0));
        canvas.painter.add(egui::Shape::convex_polygon(corners.to_vec(), theme::WHITE, (1.0, theme::VOID)));
        if let Some(text) = latecomers {
            labels.near(&canvas.painter, canvas.at(centre), 8.0, text, theme::plain(11.0), theme::TEXT);
        }
        things.push(handle(Kind::Group(spawn), centre));
    }
    things.extend(view.actors.iter().map(|actor| Thing {
        kind: Kind::Unit(actor.index),
        bounds: Rect::from_center_size(actor.at, Vec2::splat(actor.form.radius * 2.0)),
    }));
    for (route, stops) in arena.routes.iter().map(|route| &route.stops).enumerate() {
        for (stop, at) in stops.iter().map(Pos2::from).enumerate() {
            let middle = at.lerp(stops[(stop + 1) % stops.len()].into(), 0.5);
            canvas.painter.circle_stroke(canvas.at(at), HANDLE, (1.3, theme::TEXT));
            canvas.painter.circle_filled(canvas.at(middle), 2.5, theme::MUTED);
            things
                .extend([handle(Kind::Stop { route, stop }, at), handle(Kind::Leg { route, stop }, middle)]);
        }
    }
    // A door is among the obstacles too, and is found as a door first.
    for layer in [Layer::Doors, Layer::Obstacles, Layer::Pits, Layer::Zones, Layer::Areas] {
        let shapes = layer.footprints(arena).into_iter().enumerate();
        things
            .extend(shapes.map(|(index, it)| Thing { kind: Kind::Shape(layer, index), bounds: extent(it) }));
    }
    things
}

impl Thing {
    /// Whether it is at a place, or within `slack` of it.
    pub fn is_at(self, view: &FrameView, place: Pos2, slack: f32) -> bool {
        self.bounds.expand(slack).contains(place)
            && match self.kind {
                Kind::Shape(layer, index) => {
                    is_near(layer.footprints(&view.header.arena)[index], place, slack)
                }
                Kind::Unit(_) | Kind::Group(_) | Kind::Stop { .. } | Kind::Leg { .. } => true,
            }
    }

    /// The index of the spawn that it is, or is from.
    pub fn spawn(self, world: &World) -> Option<usize> {
        match self.kind {
            Kind::Unit(unit) => edits::spawn_of(world, unit),
            Kind::Group(spawn) => Some(spawn),
            Kind::Shape(..) | Kind::Stop { .. } | Kind::Leg { .. } => None,
        }
    }

    /// Moves it, or with no place deletes it.
    pub fn relocate(self, world: &World, view: &FrameView, to: Option<Rect>) -> Vec<Override> {
        let (arena, centre) = (&view.header.arena, to.map(|to| to.center()));
        let named = |layer: Layer, name| {
            edits::place_shape(world, &format!("{}.{name}", layer.path()), self.bounds, to)
        };
        match self.kind {
            Kind::Unit(unit) => edits::place_unit(world, view, unit, centre),
            Kind::Group(spawn) => edits::place_spawn(world, spawn, centre),
            Kind::Shape(Layer::Doors, index) => named(Layer::Doors, arena.doors[index].name),
            Kind::Shape(Layer::Areas, index) => named(Layer::Areas, arena.areas[index].name),
            Kind::Shape(layer, index) => edits::place_box(world, layer.path(), index, self.bounds, to),
            Kind::Stop { route, stop } => {
                edits::splice_route(world, &arena.routes[route].name, stop..stop + 1, centre)
            }
            Kind::Leg { route, stop } => {
                let replaced = if to.is_some() { stop + 1..stop + 1 } else { 0..usize::MAX };
                edits::splice_route(world, &arena.routes[route].name, replaced, centre)
            }
        }
    }
}
