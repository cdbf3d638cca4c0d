//! Which stats matter most: each is moved down and up, on the same seeds.

use serde::{Deserialize, Serialize};
use serde_json::json;
use skirmish_worlds::{Number, Override, World, suggest_name};

use super::{Mistake, Progress, Report, Reportable, Sampling, Study, compare, sweep::usual_figure};
use crate::{
    batch::{Experiment, Pair},
    figures::{Kind, distinct},
    report::{
        Plot, Table,
        numbers::{plural, tidy},
    },
    stats::RISK,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    step: f64,
    /// One for each pair: the path, and its lower and higher value.
    stats: Vec<(String, [f64; 2])>,
    /// The paths at which such a change does not load.
    skipped: Vec<String>,
}

/// The stats that the terminal lists even if their effect is not clear.
const LISTED: usize = 8;

pub struct Options<'a> {
    /// Paths, or the starts of paths. With none, what is written for the creatures and weapons in the battle.
    pub paths: &'a [String],
    /// The share of its value by which each stat is moved.
    pub step: f64,
    pub figure: Option<&'a str>,
}

fn is_under(path: &str, start: &str) -> bool {
    path.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn stats<'a>(world: &'a World, paths: &[String]) -> Result<Vec<&'a Number>, Mistake> {
    let (defs, numbers) = (world.compiled().defs(), world.numbers());
    if let Some(stray) =
        paths.iter().find(|start| !numbers.iter().any(|number| is_under(&number.path, start)))
    {
        let depth = stray.split('.').count();
        let starts = distinct(
            numbers.iter().map(|number| number.path.split('.').take(depth).collect::<Vec<_>>().join(".")),
        );
        return Err(format!(
            "there are no numbers under `{stray}`\n  help: {}",
            suggest_name(stray, starts).unwrap_or_default()
        )
        .into());
    }
    let creatures = || defs.spawns.iter().map(|spawn| &defs[spawn.creature]);
    let weapons = creatures().flat_map(|creature| &creature.forms).flat_map(|form| &form.weapons);
    let present = creatures().map(|creature| format!("creatures.{}", creature.name));
    let present = distinct(present.chain(weapons.map(|&weapon| format!("weapons.{}", defs[weapon].name))));
    let is_usual = |number: &Number| {
        let vital =
            |owner: &String| ["health", "speed"].iter().any(|stat| number.path == format!("{owner}.{stat}"));
        present.iter().any(|owner| vital(owner) || (number.written && is_under(&number.path, owner)))
    };
    let wanted = |number: &&Number| {
        if paths.is_empty() {
            is_usual(number)
        } else {
            paths.iter().any(|start| is_under(&number.path, start))
        }
    };
    Ok(numbers
        .iter()
        .filter(wanted)
        .filter(|number| number.value != 0.0 && number.value.is_finite())
        .collect())
}

pub fn ask(
    world: &World,
    options: &Options,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Study<Question>, Mistake> {
    let base = Experiment::new(world)?;
    let figure = [options.figure.map_or_else(|| usual_figure(&base), String::from)];
    if base.figure(&figure[0])?.label.kind == Kind::Peak {
        return Err(format!("`{}` is the worst case seen, which stats cannot be ranked by", figure[0]).into());
    }
    let (mut question, mut sides) =
        (Question { step: options.step, stats: Vec::new(), skipped: Vec::new() }, Vec::new());
    for number in stats(world, options.paths)? {
        let nudge = number.value.abs() * options.step;
        let nudge = if number.whole { nudge.round().max(1.0) } else { nudge };
        let values = [-nudge, nudge].map(|nudge| tidy(number.value + nudge).clamp(number.min, number.max));
        match values
            .map(|value| Experiment::of_figures(&world.with(&[Override::new(&number.path, value)])?, &figure))
        {
            [Ok(lower), Ok(higher)] => {
                question.stats.push((number.path.clone(), values));
                sides.push((lower, higher));
            }
            _ => question.skipped.push(number.path.clone()),
        }
    }
    if sides.is_empty() {
        return Err("there is no stat to move: each is zero, or does not load when it is changed".into());
    }
    let seeds = sampling.seeds(world, 200);
    let own = seeds.share(sampling.shard);
    progress.plan(own.count.saturating_mul(sides.len() as u64));
    let pairs = sides.iter().map(|(lower, higher)| Pair::run(lower, higher, own, progress)).collect();
    Ok(Study::new(question, seeds, Vec::new(), pairs))
}

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let first = &study.pairs[0].a;
        let (label, step) = (&first.labels[0], tidy(self.step * 100.0));
        let mut report =
            Report::new(format!("What moves {}: each stat {step}% down and up, {}", label.name, study.seeds));
        report.warnings.extend(
            self.skipped
                .iter()
                .map(|path| format!("{path} is left out: the world does not load with it changed")),
        );
        let risk = RISK / self.stats.len() as f64;
        let effects = self.stats.iter().zip(&study.pairs).filter_map(|(stat, pair)| {
            let change = pair.changes().next()?;
            Some((stat, change, change.estimate(risk)?))
        });
        let mut effects: Vec<_> = effects.collect();
        effects.sort_by(|a, b| b.2.value.abs().total_cmp(&a.2.value.abs()));
        let header = ["stat", ">from", ">to", ">gives", ">and", ">change", ">interval", ""];
        let (mut top, mut rest) = (Table::new(header), Table::new(header));
        for (rank, &((path, values), change, estimate)) in effects.iter().enumerate() {
            let clear = !estimate.holds(0.0);
            let row = [path.clone()].into_iter().chain(values.map(|value| value.to_string()));
            let row = row.chain(compare::cells(change, estimate)).chain(clear.then(|| "clear".into()));
            if clear || rank < LISTED { &mut top } else { &mut rest }.row(row);
        }
        report.table(top);
        let middling = effects.get(effects.len() / 2).and_then(|effect| effect.1.a.value());
        if label.kind == Kind::Rate && middling.is_some_and(|rate| !(0.05..=0.95).contains(&rate)) {
            let advice = "try a figure such as `health_left.TEAM`, or a larger --step";
            report
                .warnings
                .push(format!("{} is near its limit, where little moves it; {advice}", label.name));
        }
        let lost = effects.iter().filter(|effect| effect.2.holds(0.0)).count();
        report.say(format!(
            "The intervals hold together with 95% confidence. {lost} of {} had no clear effect.",
            plural(effects.len(), "stat")
        ));
        if let Some(((path, _), change, _)) = effects.first()
            && let Some((_, sighting)) = change.b.highest()
        {
            report.show(format!("A battle with {path} raised:"), &sighting);
        }
        let rows = effects.iter().map(|((path, _), _, estimate)| (path.clone(), *estimate)).collect();
        report.plot(
            format!("The change in {}", label.name),
            Plot::Intervals { rows, fraction: label.kind.is_fraction(), mark: Some(0.0) },
        );
        report.folded("The other stats", rest);
        let stats = effects.iter().map(|((path, [from, to]), change, estimate)| {
            json!({"path": path, "from": from, "to": to, "a": change.a.json(), "b": change.b.json(), "change": estimate, "changed": !estimate.holds(0.0)})
        });
        report.json =
            json!({"runs": study.seeds.count, "figure": label.name, "stats": stats.collect::<Vec<_>>()});
        report
    }
}
