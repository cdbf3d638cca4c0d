//! Silhouettes, and the plates that cover them.

use skirmish_sim::{
    RegionId,
    defs::{Form, MAX_PLATES, Plate, Region, Silhouette, Structure},
};

use super::{At, Builder};
use crate::{library::LIBRARY, limits, scalar::same_name, schema::Section, tree::Layer};

impl Builder<'_> {
    pub(super) fn silhouette(&mut self, at: &At) {
        let regions: Vec<_> = at.entries().map(|region| self.body_region(&region)).collect();
        at.limit(regions.len(), limits::REGIONS, "regions");
        if regions.is_empty() {
            at.error("this silhouette has no regions", "add `body: {at: [0, 0.9], size: [0.5, 1.8]}`");
        }
        let aim = at.get("aim").text().map_or(0, |name| {
            at.entries().position(|region| same_name(region.name, name)).unwrap_or_else(|| {
                at.get("aim").unknown("region", name, at.entries().map(|region| region.name));
                0
            })
        });
        let height = at.get("height").optional();
        self.defs.silhouettes.push(Silhouette { name: at.name.to_string(), regions, height, aim });
    }

    fn body_region(&mut self, at: &At) -> Region {
        let structure = |at: At| Structure {
            name: at.name.to_string(),
            bleed: at.get("bleed").number(),
            speed: at.get("speed").number(),
            spread: at.get("spread").number(),
            vision: at.get("vision").number(),
            disarm: at.get("disarm").flag(),
        };
        let structures: Vec<_> = at.get("structures").entries().map(structure).collect();
        at.limit(structures.len(), limits::STRUCTURES, "structures in this region");
        Region {
            name: RegionId(self.regions.add(at.name, at)),
            bounds: Region::bounds(at.get("at").pair(), at.get("size").pair()),
            multiplier: at.get("multiplier").number(),
            structures,
        }
    }

    /// The region that an attack goes for. A weapon may aim for the head in a world where nobody has one.
    pub(super) fn aimed_region(&mut self, at: &At) -> Option<RegionId> {
        let name = at.text()?;
        let mut stock =
            LIBRARY.entries(Section::Silhouettes).iter().flat_map(|silhouette| silhouette.node.entries());
        if stock.any(|region| region.node.is_map() && same_name(&region.key, name)) {
            self.regions.add(name, at);
        }
        self.region(at)
    }

    pub(super) fn plates(&mut self, at: &At, forms: &[Form]) -> Vec<Plate> {
        at.limit(at.entries().count(), MAX_PLATES, "plates");
        at.entries().map(|plate| self.plate(&plate, forms)).collect()
    }

    fn plate(&mut self, at: &At, forms: &[Form]) -> Plate {
        let mut regions = Vec::new();
        for name in at.get("regions").items() {
            let Some(region) = self.aimed_region(&name) else { continue };
            let mut bodies =
                forms.iter().filter_map(|form| self.defs.silhouettes.get(form.silhouette.index()));
            if name.mark().layer != Layer::Library
                && !bodies.any(|body| body.regions.iter().any(|has| has.name == region))
            {
                let message = format!("its wearer's silhouette has no `{}`", name.text().unwrap_or_default());
                name.warn(message, "the plate covers nothing there");
            }
            regions.push(region);
        }
        let sides = at.get("sides");
        let covers = |side| !sides.exists() || sides.items().any(|item| item.text() == Some(side));
        Plate {
            name: at.name.to_string(),
            regions,
            sides: ["front", "back", "side"].map(covers),
            protection: at.get("protection").number(),
            durability: at.get("durability").number(),
        }
    }
}
