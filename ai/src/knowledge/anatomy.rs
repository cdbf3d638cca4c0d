//! Where a body is worth hitting, and which plate lies over each part of it: worked out once for each form.

use skirmish_sim::{
    RegionId,
    defs::{Creature, Defs, Form, Side},
    observation::covering,
};

pub const SIDES: [Side; 3] = [Side::Front, Side::Flank, Side::Back];

#[derive(Debug, Default)]
pub struct Anatomy {
    /// By region of its silhouette.
    pub parts: Vec<Part>,
    /// The largest of the regions that take the most damage.
    pub vital: Option<RegionId>,
    /// If it has plates, the best region that none covers.
    pub bare: Option<RegionId>,
}

#[derive(Debug)]
pub struct Part {
    pub multiplier: f32,
    /// By side: the index of the plate over it.
    pub plates: [Option<u8>; 3],
    /// The side from which it has the least protection. Of equals, the furthest round.
    pub weakest: Side,
}

impl Anatomy {
    pub fn new(defs: &Defs, creature: &Creature, form: &Form) -> Self {
        let (regions, plates) = (&defs[form.silhouette].regions, &creature.plates);
        let parts = regions.iter().map(|region| {
            let mut over = [None; 3];
            for side in SIDES {
                over[side as usize] = covering(plates, region.name, side).map(|index| index as u8);
            }
            let protection =
                |side: &Side| over[*side as usize].map_or(0.0, |index| plates[usize::from(index)].protection);
            let weakest = SIDES.into_iter().rev().min_by(|a, b| protection(a).total_cmp(&protection(b)));
            Part { multiplier: region.multiplier, plates: over, weakest: weakest.unwrap_or(Side::Back) }
        });
        let parts: Vec<_> = parts.collect();
        let best_by = |merit: fn(&Part) -> f32| {
            let merit =
                |&index: &usize| merit(&parts[index]) * regions[index].bounds.size().element_product();
            (0..parts.len()).max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|index| regions[index].name)
        };
        Self {
            vital: best_by(|part| part.multiplier - 1.0),
            bare: best_by(|part| f32::from(part.plates == [None; 3]) * part.multiplier)
                .filter(|_| !plates.is_empty()),
            parts,
        }
    }
}
