//! What a header tells only in its copy of the world's file. A trace with no world has none of it.

use skirmish_trace::{Header, Name};

/// The dice of an attack's damage, such as `2d6+3`.
pub fn dice(header: &Header, weapon: Name, attack: Name) -> Option<&str> {
    let damage = header.world["weapons"][weapon.as_str()]["attacks"][attack.as_str()]["damage"].as_str();
    damage.filter(|damage| damage.contains(['d', 'D']))
}

/// The chance that an attack hits a body that it touches.
pub fn hit_chance(header: &Header, weapon: Name, attack: Name) -> Option<f32> {
    let chance = header.world["weapons"][weapon.as_str()]["attacks"][attack.as_str()]["hit_chance"].as_f64();
    chance.map(|chance| chance as f32)
}
