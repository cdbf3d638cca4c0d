//! A world as data, from which pieces can be taken.

use serde::Serialize;
use serde_json::{Value, json};
use skirmish_worlds::{Loader, World, yaml_block};

use crate::{figures::distinct, names::fielded};

/// The places of each kind of piece. `*` is any key or item.
pub(super) const SPAWNS: &[&str] = &["teams/*/spawn/*"];
pub(super) const WALLS: &[&str] = &["arena/obstacles/*", "arena/walls/*"];
pub(super) const FEATURES: &[&str] =
    &["arena/doors/*", "arena/pits/*", "arena/concealment/*", "arena/loot/*"];
pub(super) const WEAPONS: &[&str] = &["creatures/*/weapons/*", "creatures/*/forms/*/weapons/*"];
pub(super) const ATTACKS: &[&str] = &["weapons/*/attacks/*"];
pub(super) const OPTIONS: &[&str] =
    &["brains/*/options/*", "creatures/*/brain/options/*", "teams/*/spawn/*/brain/options/*"];
pub(super) const EXTRAS: &[&str] = &["weapons/*/attacks/*/effects/*", "teams/*/spawn/*/script/*"];
pub(super) const ENTRIES: &[&str] =
    &["creatures/*", "weapons/*", "brains/*", "statuses/*", "silhouettes/*", "kinds/*"];

/// Keys, and indices in lists. A piece keeps its path when others are taken away.
pub(super) type Path = Vec<String>;

#[derive(Clone, Debug)]
pub(super) enum Cut {
    Remove(Path),
    /// Leaves a spawn no more units than this.
    Thin(Path, u64),
    /// Sets the time limit, in seconds.
    Hurry(u64),
}

/// What has been taken away is left as a null, so that lists keep their indices.
#[derive(Clone)]
pub(super) struct Sketch(Value);

fn children(value: &Value) -> Vec<(String, &Value)> {
    let entries = value.as_object().into_iter().flatten().map(|(key, child)| (key.clone(), child));
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(index, child)| (index.to_string(), child));
    entries.chain(items).filter(|(_, child)| !child.is_null()).collect()
}

fn pointer(path: &[String]) -> String {
    path.iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect()
}

fn without_nulls(value: &Value) -> Value {
    let kept = children(value).into_iter().map(|(key, child)| (key, without_nulls(child)));
    match value {
        Value::Object(_) => kept.collect(),
        Value::Array(_) => kept.map(|(_, item)| item).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => value.clone(),
    }
}

impl Sketch {
    /// All of the world that bears on a battle, with nothing left to other files.
    pub fn of(world: &World) -> Self {
        // These two stay at the top, even if the world gives no time limit.
        let mut tree = json!({"name": null, "time_limit": null});
        children(&world.resolved()).into_iter().for_each(|(key, child)| tree[key] = child.clone());
        for key in ["description", "tests", "doctor"] {
            tree[key] = Value::Null;
        }
        Self(tree)
    }

    pub fn get(&self, path: &[String]) -> &Value {
        self.0.pointer(&pointer(path)).unwrap_or(&Value::Null)
    }

    pub fn children(&self, path: &[String]) -> Vec<Path> {
        children(self.get(path)).into_iter().map(|(key, _)| [path, &[key]].concat()).collect()
    }

    pub fn pieces(&self, places: &[&str]) -> Vec<Path> {
        let expand = |place: &&str| {
            place.split('/').fold(vec![Path::new()], |paths, word| {
                let below = paths.iter().flat_map(|path| self.children(path));
                below.filter(|path| word == "*" || path.last().is_some_and(|key| key == word)).collect()
            })
        };
        places.iter().flat_map(expand).collect()
    }

    pub fn count(&self, spawn: &[String]) -> u64 {
        self.get(spawn)["count"].as_f64().map_or(1, |count| count as u64)
    }

    pub fn cut(&self, cuts: &[Cut]) -> Self {
        let mut tree = self.0.clone();
        for cut in cuts {
            match cut {
                Cut::Remove(path) => {
                    tree.pointer_mut(&pointer(path)).into_iter().for_each(|it| *it = Value::Null)
                }
                Cut::Thin(spawn, most) if self.count(spawn) > *most => {
                    let spawn = tree.pointer_mut(&pointer(spawn)).filter(|spawn| !spawn.is_null());
                    spawn.into_iter().for_each(|spawn| spawn["count"] = (*most).into());
                }
                Cut::Thin(..) => {}
                Cut::Hurry(seconds) => {
                    tree["time_limit"] = (*seconds).into();
                }
            }
        }
        Self(tree)
    }

    pub fn text(&self, test: Option<&Value>) -> String {
        let mut tree = without_nulls(&self.0);
        tree.as_object_mut()
            .into_iter()
            .for_each(|sections| sections.retain(|_, section| *section != json!({})));
        if let Some(test) = test {
            tree["tests"] = Value::from_iter([test.clone()]);
        }
        yaml_block(&tree)
    }

    /// `None` if it is no longer a world, or lacks something that the test names.
    pub fn load(&self, test: Option<&Value>) -> Option<World> {
        Loader::new().parse("shrunk.yaml", self.text(test)).ok()
    }
}

/// How much there is to a world.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Size {
    pub units: usize,
    pub walls: usize,
    pub weapons: usize,
    pub attacks: usize,
    pub options: usize,
    pub seconds: f32,
    #[serde(skip)]
    pub sides: usize,
}

impl Size {
    pub fn of(world: &World) -> Self {
        let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
        let forms = fielded(defs).flat_map(|(_, spawn)| &defs[spawn.creature].forms);
        let weapons = distinct(forms.flat_map(|form| &form.weapons));
        let brains = distinct(fielded(defs).map(|(id, _)| usize::from(playbook.brain_of(defs, id).0)));
        let listed = defs.listed_spawns().iter().filter(|spawn| spawn.count > 0);
        Self {
            units: defs.listed_units(),
            walls: defs.arena.obstacles.len(),
            weapons: weapons.len(),
            attacks: weapons.iter().map(|&&weapon| defs[weapon].attacks.len()).sum(),
            options: brains.iter().map(|&brain| playbook.brains[brain].options.len()).sum(),
            seconds: defs.rules.seconds(defs.time_limit),
            sides: distinct(listed.map(|spawn| defs[spawn.team].side)).len(),
        }
    }

    /// Taking a key away can bring in a default that is more, such as the whole of the usual brain. And with no enemy
    /// left, there is no fight to fail in.
    pub fn is_step_from(self, before: Self) -> bool {
        self.attacks <= before.attacks
            && self.options <= before.options
            && self.seconds <= before.seconds
            && self.sides >= before.sides.min(2)
    }
}
