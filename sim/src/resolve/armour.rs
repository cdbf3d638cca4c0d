//! Stage 4: penetration against protection, for plates and for cover.

use glam::Vec2;

use super::Contact;
use crate::{
    Layer, Penetration,
    defs::{Plate, Rules, Side},
    ids::*,
    ledger::{Change, Ledger},
    state::Scene,
};

/// The one function that plates and cover share.
#[inline]
pub fn layer(rules: &Rules, penetration: f32, protection: f32, durability: f32) -> Layer {
    use Penetration::*;
    let protection = if durability > 0.0 || protection.is_infinite() {
        protection
    } else {
        protection * rules.broken_protection
    };
    // A ratio that is on a threshold on paper must reach it after rounding too.
    let ratio = if protection > 0.0 { penetration / protection + 1e-6 } else { f32::INFINITY };
    let tier = rules.armour[..4].iter().position(|tier| ratio >= tier.ratio).unwrap_or(4);
    let outcome = [Full, Penetrated, Partial, Stopped, Deflected][tier];
    Layer {
        penetration,
        protection,
        outcome,
        share: rules.armour[tier].damage,
        wear: rules.armour[tier].wear,
    }
}

/// The side of a body that lies toward a unit vector.
#[inline]
pub fn side(facing: Vec2, toward: Vec2) -> Side {
    match facing.dot(toward) {
        cosine if cosine >= 0.5 => Side::Front,
        cosine if cosine <= -0.5 => Side::Back,
        _ => Side::Flank,
    }
}

/// The first plate that covers a region on a side.
#[inline]
pub fn covering(plates: &[Plate], region: RegionId, side: Side) -> Option<usize> {
    plates.iter().position(|plate| plate.sides[side as usize] && plate.regions.contains(&region))
}

/// The plate that a contact meets, if any, and what comes of that.
#[inline]
pub fn plate(
    scene: Scene,
    contact: &Contact,
    region: RegionId,
    ledger: &mut Ledger,
) -> Option<(PlateId, Layer)> {
    let plates = &scene.creature(contact.target).plates;
    if plates.is_empty() {
        return None;
    }
    let body = scene.body(contact.target);
    let index = covering(
        plates,
        region,
        side(body.facing, (contact.origin - body.position).normalize_or(body.facing)),
    )?;
    let durability = scene.unit(contact.target).kit.plates[index];
    let layer = layer(scene.rules(), contact.penetration, plates[index].protection, durability);
    let plate = PlateId::from_index(index);
    ledger.request(contact.target, Change::WearPlate { plate, wear: layer.wear });
    Some((plate, layer))
}
