//! What a header tells only in its copy of the world's file. A trace with no world has none of it.

use serde_json::Value;
use skirmish_trace::{Header, Name};

/// The dice of an attack's damage, such as `2d6+3`.
pub fn dice(header: &Header, weapon: Name, attack: Name) -> Option<&str> {
    let damage = header.world["weapons"][weapon.as_str()]["attacks"][attack.as_str()]["damage"].as_str();
    damage.filter(|damage| damage.contains(['d', 'D']))
}

/// Whether a creature takes time to spot an enemy, so that it can be crept past.
pub fn is_slow_to_notice(header: &Header, creature: Name) -> bool {
    let is_slow =
        |cone: &Value| cone["notice"].as_f64().map_or(cone["notice"].is_string(), |time| time > 0.0);
    match &header.world["creatures"][creature.as_str()]["vision"] {
        Value::Array(cones) => cones.iter().any(is_slow),
        cone => is_slow(cone),
    }
}
