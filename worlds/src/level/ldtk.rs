//! LDtk projects and levels: one level's IntGrid layers are the walls, and its entities are points.

use std::collections::{BTreeSet, HashSet};

use serde::Deserialize;

use super::{Plan, Request, from_json};
use crate::{gather, limits, report::shorten, scalar::same_name, sources::Sources, tree::Node};

const FORMAT: &str = "LDtk";

#[derive(Deserialize)]
struct Project {
    /// Only a level's own file has this.
    #[serde(rename = "pxWid")]
    level_width: Option<f64>,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
    #[serde(default)]
    defs: Definitions,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<NamedValue>,
    #[serde(default)]
    int_grid_values_groups: Vec<Group>,
}

#[derive(Deserialize)]
struct Group {
    uid: i64,
    identifier: Option<String>,
}

#[derive(Deserialize)]
struct NamedValue {
    value: Option<u32>,
    identifier: Option<String>,
    #[serde(rename = "groupUid")]
    group: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    px_wid: f64,
    px_hei: f64,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "intGridCsv", default)]
    values: Vec<u32>,
    #[serde(rename = "entityInstances", default)]
    entities: Vec<Entity>,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
}

pub fn plan(sources: &mut Sources, request: &Request) -> Option<Plan> {
    let mut project: Project = request.valid(from_json(sources.get(request.file)), request.file, FORMAT)?;
    if project.level_width.is_some() {
        project.levels.push(request.valid(from_json(sources.get(request.file)), request.file, FORMAT)?);
    }
    let levels = project.levels.into_iter().chain(project.worlds.into_iter().flat_map(|world| world.levels));
    let mut level = chosen_level(levels.collect(), request)?;
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        let file =
            gather::open(sources, &Node::string(path, request.map.span), request.file, request.report)?;
        level = request.valid(from_json(sources.get(file)), file, FORMAT)?;
    }
    let layers = level.layer_instances.unwrap_or_default();
    let solid_layers = chosen_layers(&layers, request)?;
    let pixels = solid_layers.first()?.cell;
    let mut plan = Plan { size: [level.px_wid / pixels, level.px_hei / pixels], ..Plan::default() };
    let values = |key| values(key, &solid_layers, &project.defs, request);
    let (solid, open) = (values("solid")?, values("open")?);
    for layer in &solid_layers {
        let mut grid = request.grid(layer.width, layer.height)?;
        if layer.values.len() != layer.width * layer.height {
            let message = format!(
                "layer `{}` has {} values for {} by {} cells",
                layer.name,
                layer.values.len(),
                layer.width,
                layer.height
            );
            return request.refuse(request.file, message, "save it again with LDtk 0.8 or later");
        }
        let is_solid = |value: u32| {
            let cell = (layer.name.as_str(), value);
            !open.contains(&cell) && if solid.is_empty() { value != 0 } else { solid.contains(&cell) }
        };
        for (index, _) in layer.values.iter().enumerate().filter(|(_, value)| is_solid(**value)) {
            grid.fill(index % layer.width, index / layer.width);
        }
        if plan.walls.len() <= limits::WALLS {
            plan.walls.extend(
                grid.walls([layer.offset_x / pixels, layer.offset_y / pixels], [layer.cell / pixels; 2]),
            );
        }
    }
    for layer in &layers {
        plan.points.extend(layer.entities.iter().map(|entity| {
            let x = layer.offset_x + entity.px[0] + (0.5 - entity.pivot[0]) * entity.width;
            let y = layer.offset_y + entity.px[1] + (0.5 - entity.pivot[1]) * entity.height;
            (entity.name.clone(), [x / pixels, y / pixels])
        }));
    }
    Some(plan)
}

fn chosen_level(mut levels: Vec<Level>, request: &Request) -> Option<Level> {
    let names: Vec<_> = levels.iter().map(|level| level.identifier.as_str()).collect();
    let index = match request.map.get("level") {
        Some(wanted) => names
            .iter()
            .position(|name| Some(*name).zip(wanted.text()).is_some_and(|(a, b)| same_name(a, b)))
            .or_else(|| {
                request.report.unknown(wanted.span, "level", wanted.text()?, &names);
                None
            })?,
        None if names.len() == 1 => 0,
        None => {
            return request.refuse(
                request.map.span,
                format!("this project has {} levels", names.len()),
                super::choose("level", &names),
            );
        }
    };
    Some(levels.swap_remove(index))
}

fn chosen_layers<'a>(layers: &'a [Layer], request: &Request) -> Option<Vec<&'a Layer>> {
    let grids: Vec<_> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let names: Vec<_> = grids.iter().map(|layer| layer.name.as_str()).collect();
    let wanted = request.names("layer");
    if wanted.is_empty() && grids.len() != 1 {
        return request.refuse(
            request.map.span,
            format!("this level has {} IntGrid layers", grids.len()),
            super::choose("layer", &names),
        );
    }
    for (name, span) in &wanted {
        if !names.iter().any(|known| same_name(known, name)) {
            request.report.unknown(*span, "IntGrid layer", name, &names);
            return None;
        }
    }
    let is_wanted =
        |layer: &&Layer| wanted.is_empty() || wanted.iter().any(|name| same_name(name.0, &layer.name));
    Some(grids.into_iter().filter(is_wanted).collect())
}

/// A layer's name, and a value in it.
type Cell<'a> = (&'a str, u32);

/// The values that `key` lists, by number, name or group, for each layer.
fn values<'a>(
    key: &str,
    layers: &[&'a Layer],
    defs: &Definitions,
    request: &Request,
) -> Option<HashSet<Cell<'a>>> {
    let (mut named, mut grouped, mut known) = (Vec::new(), Vec::new(), BTreeSet::from([0]));
    for layer in layers {
        known.extend(&layer.values);
        let Some(def) = defs.layers.iter().find(|def| def.identifier == layer.name) else { continue };
        // Before it wrote their numbers, LDtk counted values from 1.
        for (value, count) in def.int_grid_values.iter().zip(1..) {
            let cell = (layer.name.as_str(), value.value.unwrap_or(count));
            let group = def.int_grid_values_groups.iter().find(|group| Some(group.uid) == value.group);
            known.insert(cell.1);
            named.extend(value.identifier.as_deref().map(|name| (name, cell)));
            grouped.extend(group.and_then(|group| group.identifier.as_deref()).map(|name| (name, cell)));
        }
    }
    let (mut values, mut unknown, listed) = (HashSet::new(), Vec::new(), request.names(key));
    for &(name, span) in &listed {
        let called = |list: &[(&str, Cell<'a>)]| -> Vec<_> {
            list.iter().filter(|known| same_name(known.0, name)).map(|known| known.1).collect()
        };
        if let Ok(value) = name.parse() {
            values.extend(layers.iter().map(|layer| (layer.name.as_str(), value)));
            unknown.extend((!known.contains(&value)).then_some((value, span)));
        } else if let Some(cells) =
            [called(&named), called(&grouped)].into_iter().find(|cells| !cells.is_empty())
        {
            values.extend(cells);
        } else if defs.layers.is_empty() {
            let message =
                format!("`{}` is not known, as only the project names IntGrid values", shorten(name));
            return request.refuse(span, message, "write its number, or give the `.ldtk` file and `level`");
        } else {
            let names: BTreeSet<_> = named.iter().chain(&grouped).map(|known| known.0).collect();
            request.report.unknown(span, "IntGrid value", name, names);
            return None;
        }
    }
    let choices: Vec<_> = known.iter().skip(1).take(20).map(u32::to_string).collect();
    for &(value, span) in &unknown {
        let (message, suggestion) =
            (format!("unknown IntGrid value `{value}`"), format!("the level has {}", choices.join(", ")));
        // Beside values that do exist, it may be one that the project has since dropped, and it does no harm.
        if unknown.len() == listed.len() && !defs.layers.is_empty() {
            return request.refuse(span, message, suggestion);
        }
        request.report.warn(span, message, suggestion);
    }
    Some(values)
}
