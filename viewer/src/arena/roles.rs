//! The part that each unit plays in its group. Its tag and the scoreboard show that in the same colour.

use egui::{Color32, Vec2};

use crate::{
    frame_view::{Actor, FrameView},
    session::explain::Role,
};

/// The cosine of 75°. An attacker that is further round than this from its target's facing is on the flank.
const FLANK: f32 = 0.26;

pub fn of(view: &FrameView, actor: &Actor) -> Option<Role> {
    let role = Role::of(view.header.deciding_brain(actor.index)?.option(actor.state.option?)?.action)?;
    let is_behind = |target: &Actor| {
        target.side != actor.side
            && Vec2::angled(target.facing).dot((actor.at - target.at).normalized()) < FLANK
    };
    let flanks =
        role == Role::Front && actor.state.target.and_then(|name| view.actor(name)).is_some_and(is_behind);
    Some(if flanks { Role::Flank } else { role })
}

pub fn name(role: Role) -> &'static str {
    look(role).0
}

pub fn color(role: Role) -> Color32 {
    let [red, green, blue] = look(role).1;
    Color32::from_rgb(red, green, blue)
}

fn look(role: Role) -> (&'static str, [u8; 3]) {
    match role {
        Role::Front => ("front", [255, 160, 130]),
        Role::Flank => ("flank", [95, 220, 185]),
        Role::Ranged => ("ranged", [238, 221, 136]),
        Role::Support => ("support", [175, 225, 110]),
        Role::Moving => ("moving", [160, 195, 240]),
        Role::Waiting => ("waiting", [170, 178, 192]),
        Role::Duty => ("on duty", [221, 227, 236]),
        Role::Retreat => ("retreat", [240, 150, 215]),
    }
}
