//! What each tactic is worth: `fighter` against itself with that tactic switched off.

use serde_json::json;
use skirmish_lab::{
    Estimate, RISK, Table,
    questions::{Mistake, Report},
};
use skirmish_worlds::{Override, World};

use super::{
    duels::{Roster, describe, duel, percent},
    occasions::worth_where_called_for,
};

struct Tactic {
    name: &'static str,
    /// The parts of the brain that make it up.
    parts: &'static [&'static str],
    /// A bundled world that lends its arena, rules and creatures.
    world: &'static str,
    roster: Roster,
}

const MIXED: Roster = &[("guard", 3), ("archer", 2)];
const RIFLES: Roster = &[("rifleman", 3)];

#[rustfmt::skip]
const TACTICS: &[Tactic] = &[
    tactic("any defence", &["options.parry", "options.await_blow", "options.guard", "options.dodge"], "cards", &[("soldier", 2)]),
    tactic("parry", &["options.parry", "options.await_blow"], "cards", &[("soldier", 2)]),
    tactic("guard", &["options.guard"], "cards", &[("brawler", 2)]),
    tactic("dodge", &["options.dodge"], "ambush", &[("raider", 4)]),
    tactic("heal", &["options.heal"], "cards", &[("archer", 1), ("healer", 1)]),
    tactic("brace", &["options.brace", "options.play_for_time"], "cards", &[("duellist", 2)]),
    tactic("switch_form", &["options.switch_form"], "shapes", &[("shapeshifter", 1), ("thug", 4)]),
    tactic("loot", &["options.loot"], "village", &[("soldier", 1), ("coward", 3)]),
    tactic("pits", &["options.kick_into_pit"], "brawl", &[("brawler", 2)]),
    tactic("flank", &["options.flank"], "ambush", &[("guard", 3)]),
    tactic("outflank", &["options.outflank"], "firefight", RIFLES),
    tactic("find_room", &["options.find_room", "options.make_room"], "ambush", &[("raider", 6)]),
    tactic("clear_line", &["options.clear_line"], "ambush", MIXED),
    tactic("step_back", &["options.step_back"], "ambush", &[("guard", 3)]),
    tactic("dash_in", &["options.dash_in"], "ambush", MIXED),
    tactic("wait_for_allies", &["options.wait_for_allies"], "ambush", &[("raider", 3), ("warg", 2)]),
    tactic("kite", &["options.kite"], "cards", &[("archer", 2), ("thug", 2)]),
    tactic("reposition", &["options.reposition"], "ambush", MIXED),
    tactic("overwatch", &["options.overwatch", "options.watch_corner"], "firefight", RIFLES),
    tactic("take_cover", &["options.take_cover"], "firefight", RIFLES),
    tactic("get low", &["options.crouch", "options.go_prone"], "cards", RIFLES),
    tactic("suppress", &["options.suppress"], "firefight", RIFLES),
    tactic("throw_smoke", &["options.throw_smoke"], "firefight", &[("rifleman", 1), ("breacher", 2)]),
    tactic("blind_fire", &["options.blind_fire"], "firefight", &[("rifleman", 1), ("breacher", 2)]),
    tactic("swap_plate", &["options.swap_plate"], "firefight", RIFLES),
    tactic("target the weak", &["targets.weak"], "ambush", &[("archer", 4)]),
    tactic("target the dangerous", &["targets.dangerous"], "cards", &[("archer", 2), ("berserker", 1), ("coward", 1)]),
    tactic("spare the doomed", &["targets.not_doomed"], "ambush", &[("archer", 4)]),
    tactic("spread out", &["targets.not_crowded"], "ambush", &[("raider", 6)]),
];

const fn tactic(
    name: &'static str,
    parts: &'static [&'static str],
    world: &'static str,
    roster: Roster,
) -> Tactic {
    Tactic { name, parts, world, roster }
}

impl Tactic {
    /// Its world, with a brain `without` that lacks it, and with nobody running away.
    fn world(&self) -> Result<World, Mistake> {
        let off =
            self.parts.iter().map(|part| Override::new(format!("brains.without.{part}.enabled"), false));
        let brave = self.roster.iter().map(|(name, _)| Override::new(format!("creatures.{name}.bravery"), 1));
        let brain = Override::new("brains.without", "{extends: fighter}");
        let overrides: Vec<_> = [brain].into_iter().chain(off).chain(brave).collect();
        Ok(World::load(self.world)?.with(&overrides)?)
    }
}

/// What each tactic wins in a fight that calls for it, and then in a mirror match against `fighter` without it.
pub fn worth_of_tactics(seeds: u64) -> Result<Report, Mistake> {
    let mut table = Table::new(["tactic", "arena", "each side", ">wins", ">95% interval", "verdict"]);
    let mut rows = Vec::new();
    for tactic in TACTICS {
        let score = duel(&tactic.world()?, tactic.roster, ["fighter", "without"], seeds)?;
        let rate = Estimate::of_rate(score.won as f64, (score.won + score.lost).max(1) as f64, RISK);
        let verdict = match () {
            () if score.won + score.lost == 0 || rate.holds(0.5) => "no clear effect",
            () if rate.value > 0.5 => "pays",
            () => "costs",
        };
        let (roster, interval) =
            (describe(tactic.roster), format!("{} to {}", percent(rate.low), percent(rate.high)));
        rows.push(json!({
            "tactic": tactic.name, "off": tactic.parts, "arena": tactic.world, "roster": roster,
            "win_rate": rate, "undecided": score.undecided, "verdict": verdict,
        }));
        table.row([
            tactic.name.into(),
            tactic.world.into(),
            roster,
            percent(rate.value),
            interval,
            verdict.into(),
        ]);
    }
    let (occasions, occasion_rows) = worth_where_called_for(seeds)?;
    let mut report =
        Report::new(format!("Battles that fighter wins in a fight that calls for a tactic: {seeds} seeds"));
    report.table(occasions);
    report.say(format!(
        "Decided battles that fighter wins against itself without one tactic: {seeds} seeds from each side"
    ));
    report.table(table);
    report.json = json!({"seeds": seeds, "tactics": rows, "fights": occasion_rows});
    Ok(report)
}
