//! Figures over a grid of one or two values.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use skirmish_worlds::{Override, World};

use super::{Mistake, Progress, Report, Reportable, Sampling, Study, Vary, parse_amount};
use crate::{
    batch::{Batch, Experiment, Reading},
    figures::Label,
    report::{Line, Plot, Table},
    stats::RISK,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Each path with its values. Batches run through the last axis fastest.
    axes: Vec<(String, Vec<String>)>,
}

/// The figure that a question is about when none is named: the first team's win rate.
pub(super) fn usual_figure(experiment: &Experiment) -> String {
    experiment.figures[0].label.name.clone()
}

pub fn ask(
    world: &World,
    varies: &[Vary],
    figures: &[String],
    sampling: Sampling,
    progress: &Progress,
) -> Result<Study<Question>, Mistake> {
    let points = match varies {
        [_] => 9,
        [first, second] if first.path == second.path => {
            return Err(format!("`{}` is varied twice", first.path).into());
        }
        [_, _] => 5,
        _ => return Err("a sweep varies one value or two".into()),
    };
    let axes = varies.iter().map(|vary| Ok((vary.path.clone(), vary.values(world, points)?)));
    let question = Question { axes: axes.collect::<Result<_, Mistake>>()? };
    let base = Experiment::new(world)?;
    let figures = match (figures, varies) {
        ([], [_]) => base.expand(&["win_rate", "timeout_rate", "seconds"].map(String::from))?,
        ([], _) => vec![usual_figure(&base)],
        _ => base.expand(figures)?,
    };
    let experiment = |point: &[(&str, &str)]| {
        let overrides: Vec<_> = point.iter().map(|&(path, value)| Override::new(path, value)).collect();
        Experiment::of_figures(&world.with(&overrides)?, &figures)
    };
    // A bad value is refused before any time is spent. The worlds are not kept, since there may be thousands.
    let points = question.points();
    points.iter().try_for_each(|point| experiment(point).map(drop))?;
    let seeds = sampling.seeds(world, 400);
    let own = seeds.share(sampling.shard);
    progress.plan(own.count.saturating_mul(points.len() as u64));
    let batches = points
        .iter()
        .map(|point| Ok(experiment(point)?.run(own, progress)))
        .collect::<Result<_, Mistake>>()?;
    Ok(Study::new(question, seeds, batches, Vec::new()))
}

impl Reportable for Question {
    fn report<Q>(&self, study: &Study<Q>) -> Report {
        let first = &study.batches[0];
        let mut report = Report::new(format!("{}: at each point, {}", first.world.name, study.seeds));
        report.warnings.extend(
            first.sameness().filter(|_| study.batches.iter().all(|batch| batch.sums.is_one_battle())),
        );
        let (path, values) = &self.axes[0];
        let cell = |batch: &Batch, figure: usize| {
            batch.labels[figure].show_margin(batch.reading(figure).estimate(RISK))
        };
        if let Some((across, columns)) = self.axes.get(1) {
            for (figure, label) in first.labels.iter().enumerate() {
                let rows = || study.batches.chunks(columns.len());
                let mut table = Table::grid(path, columns);
                values.iter().zip(rows()).for_each(|(value, row)| {
                    table.row([value.clone()].into_iter().chain(row.iter().map(|batch| cell(batch, figure))))
                });
                report.section(&format!("{}, with {across} across", label.name), table);
                let cells = rows()
                    .map(|row| row.iter().map(|batch| batch.reading(figure).value()).collect())
                    .collect();
                let grid = Plot::Grid {
                    rows: values.clone(),
                    columns: columns.clone(),
                    cells,
                    fraction: label.kind.is_fraction(),
                };
                report.plot(format!("{}: {path} down, {across} across", label.name), grid);
                let lines = columns.iter().enumerate().map(|(column, value)| {
                    self.line(format!("{across} = {value}"), rows().map(|row| &row[column]), figure)
                });
                self.curves(&mut report, label, lines.collect());
            }
        } else {
            let mut table = Table::grid(path, first.labels.iter().map(|label| &label.name));
            for (value, batch) in values.iter().zip(&study.batches) {
                table.row(
                    [value.clone()]
                        .into_iter()
                        .chain((0..batch.labels.len()).map(|figure| cell(batch, figure))),
                );
            }
            report.table(table);
            self.plot_along(&mut report, &study.batches);
        }
        self.extremes(&mut report, &study.batches);
        let points = self.points().into_iter().zip(&study.batches).map(|(point, batch)| {
            let typed = |value: &str| value.parse().unwrap_or_else(|_| Value::from(value));
            let values: Map<_, _> =
                point.into_iter().map(|(path, value)| (path.to_owned(), typed(value))).collect();
            let figures = Reading::by_name(batch.readings());
            json!({"values": values, "runs": batch.sums.runs, "figures": figures})
        });
        report.json = json!({"runs": study.seeds.count, "points": points.collect::<Vec<_>>()});
        report
    }
}

impl Question {
    fn points(&self) -> Vec<Vec<(&str, &str)>> {
        self.axes.iter().fold(vec![Vec::new()], |points, (path, values)| {
            let longer =
                |point: Vec<_>| values.iter().map(move |value| [&point[..], &[(&**path, &**value)]].concat());
            points.into_iter().flat_map(longer).collect()
        })
    }

    /// One plot for each measure, with a line for each of its figures.
    fn plot_along(&self, report: &mut Report, batches: &[Batch]) {
        let (labels, values) = (batches[0].labels.iter().enumerate().collect::<Vec<_>>(), &self.axes[0].1);
        if values.iter().all(|value| parse_amount(value).is_ok()) {
            for alike in labels.chunk_by(|a, b| a.1.measure == b.1.measure) {
                let lines = alike
                    .iter()
                    .map(|(figure, label)| self.line(label.name.clone(), batches.iter(), *figure));
                self.curves(report, alike[0].1, lines.collect());
            }
            return;
        }
        for (figure, label) in labels {
            let rows = values
                .iter()
                .zip(batches)
                .filter_map(|(value, batch)| Some((value.clone(), batch.reading(figure).estimate(RISK)?)));
            report.plot(
                &label.name,
                Plot::Intervals { rows: rows.collect(), fraction: label.kind.is_fraction(), mark: None },
            );
        }
    }

    /// A figure along the first axis. Values that are not numbers have no place on it.
    fn line<'a>(&self, name: String, batches: impl Iterator<Item = &'a Batch>, figure: usize) -> Line {
        let point = |(value, batch): (&String, &Batch)| {
            Some((parse_amount(value).ok()?, batch.reading(figure).estimate(RISK)?))
        };
        let mut points: Vec<_> = self.axes[0].1.iter().zip(batches).filter_map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (name, points)
    }

    fn curves(&self, report: &mut Report, label: &Label, lines: Vec<Line>) {
        let plot = Plot::Curves {
            along: self.axes[0].0.clone(),
            lines,
            fraction: label.kind.is_fraction(),
            mark: None,
        };
        report.plot(format!("{}, with 95% intervals", label.measure), plot);
    }

    /// A typical battle from the points at which the first figure is lowest and highest.
    fn extremes(&self, report: &mut Report, batches: &[Batch]) {
        let measured = batches.iter().filter_map(|batch| Some((batch.reading(0).value()?, batch)));
        let by_value = |a: &(f64, _), b: &(f64, _)| a.0.total_cmp(&b.0);
        for (end, point) in
            [("lowest", measured.clone().min_by(by_value)), ("highest", measured.max_by(by_value))]
        {
            if let Some((_, batch)) = point
                && let Some((seed, tick)) = batch.sums.typical()
            {
                report.show(
                    format!("A typical battle where {} is {end}:", batch.labels[0].name),
                    &batch.world.sighting(seed, tick, None),
                );
            }
        }
    }
}
