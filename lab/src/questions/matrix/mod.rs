//! "Which creature is too strong?": every creature against every other.

mod standings;

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::json;
use skirmish_sim::{CreatureId, Vec2, degrees_of};
use skirmish_worlds::{Override, World, suggest_name};

use self::standings::Standings;
use super::{Mistake, Progress, Report, Reportable, Sampling, Seeds, Study, encounter::encounter_parts};
use crate::{
    batch::{Batch, Experiment},
    figures::{attacks_of, distinct},
    report::{
        Plot, Table,
        numbers::{NONE, listed, percent, tidy},
    },
    stats::{Estimate, RISK},
};

/// `NAME`, or `NAME:COUNT`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entrant {
    creature: String,
    count: Option<u32>,
}

impl FromStr for Entrant {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let counted = text.rsplit_once(':').and_then(|(name, count)| Some((name, Some(count.parse().ok()?))));
        let (creature, count) = counted.unwrap_or((text, None));
        Ok(Self { creature: creature.into(), count })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    names: Vec<String>,
    /// The parts of the world's encounter that the pairings do without.
    left_out: Vec<String>,
}

/// Each pair of entrants once. Each has two batches: with the first of the pair at home, and away.
fn pairings(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |first| (first + 1..entrants).map(move |second| [first, second]))
}

/// With no `entrants`, all the world's armed creatures. `count` is for those that give none.
pub fn ask(
    world: &World,
    entrants: &[Entrant],
    count: u32,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Study<Question>, Mistake> {
    let defs = world.compiled().defs();
    let armed = (0..defs.creatures.len())
        .map(CreatureId::from_index)
        .filter(|&id| attacks_of(defs, id).next().is_some());
    let own = armed.map(|id| Entrant { creature: defs[id].name.clone(), count: None });
    let entrants = distinct(if entrants.is_empty() { own.collect() } else { entrants.to_vec() });
    let known =
        distinct(defs.creatures.iter().map(|creature| &*creature.name).chain(World::library_creatures()));
    if let Some(Entrant { creature, .. }) =
        entrants.iter().find(|entrant| !known.contains(&&*entrant.creature))
    {
        return Err(format!(
            "there is no creature `{creature}`\n  help: {}",
            suggest_name(creature, known).unwrap_or_default()
        )
        .into());
    }
    if entrants.len() < 2 || entrants.iter().any(|entrant| entrant.count == Some(0)) {
        return Err(
            "a matrix takes two armed creatures or more, at least one of each; name them with --creatures"
                .into(),
        );
    }
    let [home, away] = places(world);
    let team = |entrant: &Entrant, at: Vec2, enemy: Vec2| {
        let [x, y, facing] = [at.x, at.y, degrees_of(enemy - at).round()].map(|number| tidy(number.into()));
        let (creature, count) = (json!(entrant.creature), entrant.count.unwrap_or(count));
        format!(
            "{{spawn: [{{creature: {creature}, count: {count}, at: [{x}, {y}], scatter: 2, facing: {facing}}}]}}"
        )
    };
    let bout = |[first, second]: [usize; 2]| {
        let teams = format!(
            "{{home: {}, away: {}}}",
            team(&entrants[first], home, away),
            team(&entrants[second], away, home)
        );
        // A door may wait on a unit that is no longer there, or keep the two sides apart for good.
        let doors = (!defs.arena.doors.is_empty()).then(|| Override::remove("arena.doors"));
        let bout = world.with(&Vec::from_iter(
            doors.into_iter().chain([Override::remove("teams"), Override::new("teams", teams)]),
        ))?;
        Experiment::new(&bout)?.only(&["win_rate.home", "win_rate.away"].map(String::from))
    };
    let bouts = pairings(entrants.len()).flat_map(|[first, second]| [[first, second], [second, first]]);
    let bouts: Vec<_> = bouts.collect();
    // These hold every entrant on both sides, so one that does not load is refused before any time is spent.
    bouts.iter().filter(|pair| pair.contains(&0)).try_for_each(|&pair| bout(pair).map(drop))?;
    let half = sampling.runs.unwrap_or(400).div_ceil(2);
    let seeds = Seeds { first: sampling.seed, count: half.saturating_mul(2) };
    // The halves have seeds of their own, so that a pairing's battles are independent of each other.
    let halves = [seeds.take(half), seeds.skip(half)].map(|half| half.share(sampling.shard));
    progress.plan(halves[0].count.saturating_mul(bouts.len() as u64));
    let batches = bouts
        .iter()
        .zip(halves.into_iter().cycle())
        .map(|(&pair, seeds)| Ok(bout(pair)?.run(seeds, progress)));
    let batches = batches.collect::<Result<_, Mistake>>()?;
    let name = |entrant: &Entrant| {
        entrant
            .count
            .map_or_else(|| entrant.creature.clone(), |count| format!("{}:{count}", entrant.creature))
    };
    let question = Question {
        names: entrants.iter().map(name).collect(),
        left_out: encounter_parts(world).into_iter().map(String::from).collect(),
    };
    Ok(Study::new(question, seeds, batches, Vec::new()))
}

/// Where the world's first two sides start, if they start apart. Else across the middle of the arena.
fn places(world: &World) -> [Vec2; 2] {
    let defs = world.compiled().defs();
    let opposed = defs.listed_spawns().first().and_then(|first| {
        let second =
            defs.listed_spawns().iter().find(|spawn| defs[spawn.team].side != defs[first.team].side)?;
        (first.at.distance(second.at) > 4.0).then_some([first.at, second.at])
    });
    let size = defs.arena.size;
    opposed.unwrap_or([-1.0, 1.0].map(|side| size / 2.0 + Vec2::X * side * (size.x / 4.0).min(8.0)))
}

/// The points of the first of a pairing, a battle that nobody won counting half; the battles; and those that
/// nobody won.
fn tally(home: &Batch, away: &Batch) -> [f64; 3] {
    let wins = |batch: &Batch, team: usize| batch.sums.figures[team].moments.part as f64;
    let (won, lost) = (wins(home, 0) + wins(away, 1), wins(home, 1) + wins(away, 0));
    let battles = (home.sums.runs + away.sums.runs) as f64;
    [(battles + won - lost) / 2.0, battles, battles - won - lost]
}

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let names = &self.names;
        let played = || {
            pairings(names.len())
                .zip(study.batches.chunks(2))
                .map(|(pair, bouts)| (pair, bouts, tally(&bouts[0], &bouts[1])))
        };
        let played = || played().filter(|(.., [_, battles, _])| *battles > 0.0);
        let standings = Standings::new(
            names.len(),
            played().map(|(pair, _, [points, battles, _])| (pair, points, battles)),
        );
        let (ratings, cycles) = (standings.ratings(), standings.cycles());
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by(|&a, &b| ratings[b].total_cmp(&ratings[a]));
        let named = |indices: &[usize]| indices.iter().map(|&index| names[index].clone()).collect::<Vec<_>>();

        let mut report = Report::new(format!(
            "{}: each pairing {}, half with the sides swapped",
            study.batches[0].world.name, study.seeds
        ));
        let mut table = Table::grid("", ["rating".to_owned()].into_iter().chain(named(&order)));
        let cells: Vec<Vec<_>> = order
            .iter()
            .map(|&row| order.iter().map(|&column| standings.score(row, column)).collect())
            .collect();
        for (&row, scores) in order.iter().zip(&cells) {
            let scores = scores.iter().map(|score| score.map_or(NONE.into(), percent));
            table.row([names[row].clone(), format!("{:.0}", ratings[row])].into_iter().chain(scores));
        }
        report.table(table);
        let margin =
            Estimate::of_rate(study.seeds.count as f64 / 2.0, study.seeds.count as f64, RISK).margin();
        report.say(format!(
            "A score is the row's against the column, to within ±{}. A battle that nobody wins counts half.",
            percent(margin)
        ));
        if !self.left_out.is_empty() {
            report.say(format!(
                "Each pairing is a plain fight to the death, without the world's {}.",
                listed(&self.left_out)
            ));
        }
        report.plot(
            "The row's score against the column",
            Plot::Grid { rows: named(&order), columns: named(&order), cells, fraction: true },
        );
        if standings.beats_all(order[0]) {
            report.say(format!("{} beats every other.", names[order[0]]));
        }
        for &entrant in &order {
            let betters = named(&standings.dominating(entrant));
            if !betters.is_empty() {
                report.say(format!("{} is dominated by {}.", names[entrant], betters.join(", ")));
            }
        }
        for cycle in &cycles {
            report.say(format!("A cycle: {} beats {}.", named(cycle).join(" beats "), names[cycle[0]]));
        }
        if cycles.is_empty() {
            report.say("There is no rock-paper-scissors cycle.");
        }

        let mut examples =
            Table::new(["pairing", ">score", ">95% interval", ">undecided", "$a typical battle"]);
        let mut matches = Vec::new();
        for (pair, bouts, [points, battles, undecided]) in played() {
            let (score, [a, b]) = (Estimate::of_rate(points, battles, RISK), pair.map(|index| &names[index]));
            let example =
                bouts[0].sums.typical().map(|(seed, tick)| bouts[0].world.sighting(seed, tick, None));
            let view = example.as_ref().map(|example| example.view.clone()).unwrap_or_default();
            if let Some(example) =
                example.as_ref().filter(|_| pair.contains(&order[0]) && pair.contains(&order[1]))
            {
                report.show("The top two meet:", example);
            }
            if undecided > battles / 2.0 {
                report.warnings.push(format!(
                    "nobody wins {} of the battles of {a} against {b}",
                    percent(undecided / battles)
                ));
            }
            examples.row([
                format!("{a} against {b}"),
                percent(score.value),
                bouts[0].labels[0].show_interval(score),
                percent(undecided / battles),
                view,
            ]);
            matches.push(json!({"a": a, "b": b, "runs": battles as u64, "undecided": undecided as u64, "score": score, "example": example}));
        }
        report.folded("Every pairing, with the command that shows it", examples);
        let creatures = order.iter().map(|&index| {
            json!({"name": names[index], "rating": ratings[index].round(), "dominated_by": named(&standings.dominating(index))})
        });
        let cycles: Vec<_> = cycles.iter().map(|cycle| named(cycle)).collect();
        report.json = json!({"runs": study.seeds.count, "creatures": creatures.collect::<Vec<_>>(), "cycles": cycles, "pairings": matches, "left_out": self.left_out});
        report
    }
}
