//! What each tactic is worth in a fight that calls for it: `fighter` as it is, and with the tactic switched off.

use serde_json::{Value, json};
use skirmish_lab::{Table, questions::Mistake};
use skirmish_worlds::{Override, World};

use super::duels::{percent, score};

/// `fighter` is the first team of each, and no other team has a use for the tactic.
enum Fight {
    Bundled(&'static str),
    /// A bundled world with some values changed.
    Changed(&'static str, &'static [(&'static str, f32)]),
    /// A file of `bench/fights`: its name and its text.
    Own(&'static str, &'static str),
}

macro_rules! own {
    ($name:literal) => {
        Fight::Own(concat!("bench/fights/", $name), include_str!(concat!("../../fights/", $name, ".yaml")))
    };
}

const SHORT_GUNS: &[(&str, f32)] = &[("weapons.gun.attacks.fire.shot.range", 20.0)];
const QUICK_HAMMER: &[(&str, f32)] =
    &[("weapons.hammer.attacks.smash.windup", 0.3), ("weapons.hammer.attacks.smash.recovery", 0.5)];
const PITS: &[&str] =
    &["options.kick_into_pit", "options.stalk_to_pit", "options.lure_to_pit", "options.wait_at_pit"];

/// A tactic, the parts of the brain that make it up, and a fight that calls for it.
#[rustfmt::skip]
const OCCASIONS: &[(&str, &[&str], Fight)] = &[
    ("flank", &["options.flank"], Fight::Bundled("puzzles/giants_back")),
    ("outflank", &["options.outflank"], Fight::Bundled("puzzles/dug_in")),
    ("lure", &["options.lure"], Fight::Changed("puzzles/iron_front", QUICK_HAMMER)),
    ("take_cover", &["options.take_cover"], Fight::Bundled("puzzles/low_wall")),
    ("hold_cover", &["options.hold_cover"], Fight::Changed("puzzles/low_wall", SHORT_GUNS)),
    ("kite", &["options.kite"], Fight::Bundled("puzzles/long_legs")),
    ("suppress", &["options.suppress"], Fight::Bundled("puzzles/loophole")),
    ("throw_smoke", &["options.throw_smoke"], Fight::Bundled("puzzles/killing_ground")),
    ("pits", PITS, Fight::Bundled("puzzles/the_pit")),
    ("hold a door", &["options.take_door", "options.hold_door"], Fight::Bundled("puzzles/doorway")),
    ("loot", &["options.loot"], Fight::Bundled("puzzles/armoury")),
    ("focus fire", &["targets.weak", "targets.under_fire"], Fight::Bundled("puzzles/firing_lines")),
    ("open_fire", &["options.open_fire"], Fight::Bundled("puzzles/five_marines")),
    ("swap_plate", &["options.swap_plate"], own!("gauntlet")),
    ("find_room", &["options.find_room", "options.make_room"], own!("great_axes")),
    ("clear_line", &["options.clear_line"], own!("in_the_way")),
    ("switch_form", &["options.switch_form"], own!("mob")),
    ("dash_in", &["options.dash_in"], own!("bowmen")),
    ("blind_fire", &["options.blind_fire"], own!("smoke_screen")),
];

impl Fight {
    fn name(&self) -> String {
        match self {
            Self::Bundled(name) | Self::Own(name, _) => (*name).into(),
            Self::Changed(name, _) => format!("{name}, changed"),
        }
    }

    fn changes(&self) -> &[(&str, f32)] {
        match self {
            Self::Changed(_, changes) => changes,
            Self::Bundled(_) | Self::Own(..) => &[],
        }
    }

    fn world(&self) -> Result<World, Mistake> {
        let world = match self {
            Self::Bundled(name) | Self::Changed(name, _) => World::load(name)?,
            Self::Own(_, text) => World::parse(text)?,
        };
        let changes: Vec<_> =
            self.changes().iter().map(|(path, value)| Override::new(*path, value)).collect();
        Ok(world.with(&changes)?)
    }
}

/// The share of battles won with and without each tactic, as a table and as JSON.
pub(super) fn worth_where_called_for(seeds: u64) -> Result<(Table, Value), Mistake> {
    let (mut table, mut rows) = (Table::new(["tactic", "fight", ">with", ">without"]), Vec::new());
    for (tactic, parts, fight) in OCCASIONS {
        let whole = fight.world()?;
        let off: Vec<_> =
            parts.iter().map(|part| Override::new(format!("brains.fighter.{part}.enabled"), false)).collect();
        let [with, without] = [&whole, &whole.with(&off)?].map(|world| score(world, 0, seeds).win_rate());
        table.row([(*tactic).into(), fight.name(), percent(with), percent(without)]);
        let set: Vec<_> = fight.changes().iter().map(|(path, value)| format!("{path}={value}")).collect();
        rows.push(json!({
            "tactic": tactic, "off": parts, "fight": fight.name(), "set": set, "with": with, "without": without,
        }));
    }
    Ok((table, rows.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tactic_is_worth_fifteen_points() {
        let (_, fights) = worth_where_called_for(100).unwrap();
        for fight in fights.as_array().unwrap() {
            assert!(fight["with"].as_f64().unwrap() - fight["without"].as_f64().unwrap() >= 0.15, "{fight}");
        }
    }
}
