//! "Which creature is too strong?": every creature against every other.

mod standings;

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::json;
use skirmish_worlds::World;

use self::standings::{MEAN_RATING, Standings};
use super::{
    Mistake, Progress, Report, Reportable, Sampling, Seeds, Study,
    encounter::encounter_parts,
    ring::{self, Score, armed_creatures, check_creature, pairings},
};
use crate::{
    figures::distinct,
    report::{
        Plot, Table,
        numbers::{NONE, listed, percent},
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

/// With no `entrants`, all the world's armed creatures. `count` is for those that give none.
pub fn ask(
    world: &World,
    entrants: &[Entrant],
    count: u32,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Study<Question>, Mistake> {
    let own = armed_creatures(world).map(|creature| Entrant { creature, count: None });
    let entrants = distinct(if entrants.is_empty() { own.collect() } else { entrants.to_vec() });
    entrants.iter().try_for_each(|entrant| check_creature(world, &entrant.creature))?;
    if entrants.len() < 2 || entrants.iter().any(|entrant| entrant.count == Some(0)) {
        return Err(
            "a matrix takes two armed creatures or more, at least one of each; name them with --creatures"
                .into(),
        );
    }
    let side = |index: usize| (&*entrants[index].creature, entrants[index].count.unwrap_or(count));
    let bout = |pair: [usize; 2]| ring::bout(world, pair.map(side));
    // Each pairing has two batches: with the first of the pair at home, and away.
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

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let names = &self.names;
        let played = || {
            pairings(names.len())
                .zip(study.batches.chunks(2))
                .map(|(pair, bouts)| (pair, bouts, Score::of(&bouts[0], &bouts[1])))
        };
        let played = || played().filter(|(.., score)| score.battles > 0.0);
        let standings =
            Standings::new(names.len(), played().map(|(pair, _, score)| (pair, score.points, score.battles)));
        let (ratings, cycles) = (standings.ratings(), standings.cycles());
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by(|&a, &b| ratings[b].value.total_cmp(&ratings[a].value));
        let named = |indices: &[usize]| indices.iter().map(|&index| names[index].clone()).collect::<Vec<_>>();

        let mut report = Report::new(format!(
            "{}: each pairing {}, half with the sides swapped",
            study.batches[0].world.name, study.seeds
        ));
        let mut table =
            Table::grid("", ["rating", "95% interval"].map(String::from).into_iter().chain(named(&order)));
        let cells: Vec<Vec<_>> = order
            .iter()
            .map(|&row| order.iter().map(|&column| standings.score(row, column)).collect())
            .collect();
        for (&row, scores) in order.iter().zip(&cells) {
            let scores = scores.iter().map(|score| score.map_or(NONE.into(), percent));
            let Estimate { value, low, high } = ratings[row];
            table.row(
                [names[row].clone(), format!("{value:.0}"), format!("{low:.0} to {high:.0}")]
                    .into_iter()
                    .chain(scores),
            );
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
        let rows = order.iter().map(|&index| (names[index].clone(), ratings[index])).collect();
        report.plot(
            "Ratings, with 95% intervals",
            Plot::Intervals { rows, fraction: false, mark: Some(MEAN_RATING) },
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
        for (pair, bouts, Score { points, battles, undecided }) in played() {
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
            let Estimate { value, low, high } = ratings[index];
            json!({"name": names[index], "rating": value.round(), "low": low.round(), "high": high.round(), "dominated_by": named(&standings.dominating(index))})
        });
        let cycles: Vec<_> = cycles.iter().map(|cycle| named(cycle)).collect();
        report.json = json!({"runs": study.seeds.count, "creatures": creatures.collect::<Vec<_>>(), "cycles": cycles, "pairings": matches, "left_out": self.left_out});
        report
    }
}
