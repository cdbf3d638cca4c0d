//! A small, short, random world that may use any key of the format, at any value that the loader takes.
//!
//! Each section of a world has a file here. A new key is one more entry in its record's `sometimes`, and a
//! test fails until it is there.

mod arena;
mod arms;
mod brains;
mod chance;
mod claims;
mod conditions;
mod creatures;
mod criteria;
mod files;
mod places;
mod rules;
mod teams;

use serde_json::{Value, json};
use skirmish_worlds::{Error, Loader, World};

use self::{arena::Site, chance::Chance, creatures::CREATURES, files::Files};

#[derive(Clone, Debug)]
pub struct RandomWorld {
    document: Value,
    files: Files,
}

/// A world that an earlier soak made.
impl From<Value> for RandomWorld {
    fn from(document: Value) -> Self {
        Self { document, files: Files::new() }
    }
}

impl RandomWorld {
    pub fn new(seed: u64) -> Self {
        let (c, mut files) = (&mut Chance::new(seed), Files::new());
        let tick_rate = if c.wild() { c.pick(&[1, 2, 240, 1000]) } else { c.pick(&[10, 16, 20, 30, 60]) };
        let (site, teams) = (Site::new(c), c.count(2..=3));
        let mut always = json!({
            "name": format!("Soak {seed}"),
            "time_limit": c.count(40..=140) as f64 / f64::from(tick_rate),
            "rules": rules::rules(c, tick_rate),
            "arena": site.arena(c, &mut files),
            "statuses": c.named("curse", 2, |c, _| arms::status(c)),
            "silhouettes": {"odd": creatures::silhouette(c)},
            "weapons": c.named("weapon", CREATURES, arms::weapon),
            "brains": {brains::OWN_BRAIN: brains::brain(c, None)},
            "creatures": c.named("creature", CREATURES, creatures::creature),
            "teams": c.named("team", teams, |c, team| teams::team(c, &site, team, teams)),
        });
        if c.odds(0.1) {
            always["include"] = files::include(c, &mut files);
        }
        if c.odds(0.1) {
            always["tables"] = files::table(c, &mut files);
        }
        let sometimes = json!({
            "$schema": "world.schema.json", "format": 1, "description": "Made by the soak.", "anchors": [],
            "kinds": {"folk": {"menace": c.factor()}}, "tests": [claims::test(c)], "doctor": claims::doctor(c),
        });
        Self { document: c.mix(always, 0.15, sometimes), files }
    }

    /// Its keys and values, as they are written.
    pub fn document(&self) -> &Value {
        &self.document
    }

    /// The same world with its teams listed last to first.
    pub fn reversed(mut self) -> Self {
        if let Value::Object(teams) = &mut self.document["teams"] {
            *teams = std::mem::take(teams).into_iter().rev().collect();
        }
        self
    }

    pub fn load(&self) -> Result<World, Error> {
        let loader =
            self.files.iter().try_fold(Loader::new(), |loader, (name, text)| loader.file(name, text))?;
        loader.parse("soak.yaml", self.own_yaml())
    }

    /// One file that stands alone. If the world does not load, the files that it names follow as comments.
    pub fn yaml(&self) -> String {
        if self.files.is_empty() {
            return self.own_yaml();
        }
        let quote =
            |(name, text): &(&str, String)| format!("# {name}:\n#   {}\n", text.replace('\n', "\n#   "));
        let as_written = |_| self.own_yaml() + &self.files.iter().map(quote).collect::<String>();
        self.load().map_or_else(as_written, |world| world.to_yaml())
    }

    /// One line for each definition.
    fn own_yaml(&self) -> String {
        let section = |(key, value): (&String, &Value)| match value.as_object() {
            Some(entries) => {
                let lines: String =
                    entries.iter().map(|(name, entry)| format!("  {name}: {entry}\n")).collect();
                format!("{key}:\n{lines}")
            }
            None => format!("{key}: {value}\n"),
        };
        self.document.as_object().into_iter().flatten().map(section).collect()
    }
}
