//! A search, told.

use serde_json::{Value, json};

use super::{
    checkpoint::{Checkpoint, Generation},
    confirm::Confirmation,
    findings::{Findings, Outcome},
    goal::{Aim, Goal},
    search::Search,
};
use crate::{
    batch::{Sighting, WorldSummary},
    figures::Label,
    report::{
        Plot, Report, Table,
        numbers::{percent, plural},
    },
    shell::flag,
    stats::Estimate,
};

pub struct Account<'a> {
    pub goal: &'a Goal,
    pub search: &'a Search<'a>,
    pub state: &'a Checkpoint,
}

impl Account<'_> {
    fn label(&self) -> &Label {
        &self.search.fights.list[0].label
    }

    /// One line on the latest generation.
    pub fn news(&self) -> String {
        let Some(Generation { average, best, spread, failing }) = self.state.history.last() else {
            return format!(
                "searching {} in {}, with {} of {} a fight in each generation",
                plural(self.search.knobs.len(), "value"),
                plural(self.search.fights.list.len(), "fight"),
                plural(self.search.population, "candidate"),
                plural(self.search.runs as usize, "battle"),
            );
        };
        let [average, best] = [average, best].map(|value| self.label().show(*value));
        let failing = if *failing > 0 { format!(", {failing} fail a test") } else { String::new() };
        let (number, spread) = (self.state.generations(), percent(*spread));
        format!("generation {number}: average {average}, best {best}, spread {spread}{failing}")
    }

    /// What was sought, as words that follow "trained for".
    pub fn purpose(&self) -> String {
        match self.goal.aim {
            Aim::Highest => format!("the highest {}", self.goal.name()),
            Aim::Lowest => format!("the lowest {}", self.goal.name()),
            Aim::Nearest(target) => format!("{} = {}", self.goal.name(), self.label().show(target)),
        }
    }

    pub fn result(&self, confirmation: &Confirmation) -> String {
        let label = self.label();
        format!(
            "from {} to {} on fresh seeds ({})",
            label.show(confirmation.before),
            label.show(confirmation.after),
            label.show_change_interval(confirmation.change)
        )
    }

    /// `file` is where the values will be, with the fights that it does not serve.
    pub fn report(&self, findings: &Findings, file: Option<(&str, &[usize])>) -> Report {
        let Self { search, state, .. } = self;
        let generations = plural(state.generations(), "generation");
        let mut report =
            Report::new(format!("Training for {}: {generations}, seed {}", self.purpose(), search.seed));
        self.tell_values(findings, &mut report);
        self.plot_history(&mut report);
        let mut fights = Vec::new();
        if let Some(confirmation) = &findings.confirmation {
            fights = self.tell_fights(confirmation, file, &mut report);
        }
        report.heading(match (findings.outcome, &findings.confirmation) {
            (Outcome::Improved, Some(it)) => format!("{} goes {}.", self.goal.name(), self.result(it)),
            (Outcome::Improved | Outcome::Unconfirmed, _) => {
                "No gain held on fresh seeds. Try --resume with more --generations or --confirm, or other values.".into()
            }
            (Outcome::BreaksTests, _) => "No better values keep the worlds' tests passing.".into(),
            (Outcome::Interrupted, _) => "The search was cut short. Add --resume to go on with it.".into(),
        });
        if findings.confirmation.is_some() && !state.kept.is_empty() {
            report.say(format!("Tests that passed before, and still do: {}.", state.kept.len()));
        }
        findings.failures.iter().for_each(|it| report.say(format!("It fails a test of {}.", it.message)));

        let values = search.knobs.iter().zip(&findings.values).map(|(knob, value)| {
            json!({"path": knob.path, "was": knob.was, "value": value, "low": knob.low, "high": knob.high})
        });
        let overall = |it: &Confirmation| json!({"before": it.before, "after": it.after, "change": it.change, "gain": it.gain});
        report.passed = findings.outcome == Outcome::Improved;
        report.json = json!({
            "outcome": findings.outcome.word(),
            "figure": self.goal.name(),
            "seed": search.seed,
            "generations": state.generations(),
            "population": search.population,
            "runs": search.runs,
            "values": values.collect::<Vec<_>>(),
            "confirmation": findings.confirmation.as_ref().map(overall),
            "fights": fights,
            "kept_tests": state.kept.len(),
            "failed_tests": findings.failures.iter().map(|it| &it.message).collect::<Vec<_>>(),
            "file": file.map(|file| file.0),
            "history": state.history,
        });
        report
    }

    fn tell_values(&self, findings: &Findings, report: &mut Report) {
        let column = if findings.confirmation.is_some() { ">trained" } else { ">best guess" };
        let mut table = Table::new(["value", ">was", column, ">range"]);
        for (knob, value) in self.search.knobs.iter().zip(&findings.values) {
            if let Some(value) = value {
                let range = format!("{}..{}", knob.low, knob.high);
                table.row([knob.path.clone(), knob.was.to_string(), value.to_string(), range]);
            }
        }
        report.table(table);
        let left = findings.values.iter().filter(|value| value.is_none()).count();
        if left > 0 {
            report.say(format!(
                "Left as they were, at little or no cost: {left} of {}.",
                findings.values.len()
            ));
        }
    }

    fn plot_history(&self, report: &mut Report) {
        let line = |name: &str, part: fn(&Generation) -> f64| {
            let points = self.state.history.iter().zip(1..);
            (
                name.into(),
                points.map(|(it, number)| (f64::from(number), Estimate::around(part(it), 0.0))).collect(),
            )
        };
        let plot = Plot::Curves {
            along: "generation".into(),
            lines: vec![line("average", |it| it.average), line("best", |it| it.best)],
            fraction: self.label().kind.is_fraction(),
            mark: if let Aim::Nearest(target) = self.goal.aim { Some(target) } else { None },
        };
        report.plot("The candidates of each generation", plot);
    }

    fn tell_fights(
        &self,
        confirmation: &Confirmation,
        file: Option<(&str, &[usize])>,
        report: &mut Report,
    ) -> Vec<Value> {
        let mut table =
            Table::new(["fight", ">before", ">after", ">95% interval of the change", "$a typical battle"]);
        let (mut rows, mut json) = (Vec::new(), Vec::new());
        for (index, (fight, compared)) in self.search.fights.list.iter().zip(&confirmation.fights).enumerate()
        {
            let mut world = compared.pair.b.world.clone();
            if let Some((file, _)) = file.filter(|(_, misfits)| !misfits.contains(&index)) {
                world.arguments =
                    format!("{} {}", WorldSummary::of(&fight.adjustable.world).arguments, flag("with", file));
            }
            let example: Option<Sighting> =
                compared.pair.b.sums.typical().map(|(seed, tick)| world.sighting(seed, tick, None));
            table.row([
                fight.name.clone(),
                fight.label.show(compared.before),
                fight.label.show(compared.after),
                fight.label.show_change_interval(compared.change),
                example.as_ref().map(|example| example.view.clone()).unwrap_or_default(),
            ]);
            rows.push((fight.name.clone(), compared.change));
            json.push(json!({
                "name": fight.name,
                "figure": fight.label.name,
                "seed": compared.seeds.first,
                "runs": compared.seeds.count,
                "before": compared.before,
                "after": compared.after,
                "change": compared.change,
                "example": example,
            }));
        }
        let runs = plural(confirmation.fights[0].seeds.count as usize, "fresh seed");
        report.section(&format!("On {runs} a fight"), table);
        let fraction = self.label().kind.is_fraction();
        report.plot("The change in each fight", Plot::Intervals { rows, fraction, mark: Some(0.0) });
        json
    }
}
