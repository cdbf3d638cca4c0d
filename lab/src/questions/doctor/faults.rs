//! The findings that are a fault of one creature's conduct, each put down to the options that it comes of.

use serde::{Deserialize, Serialize};

use super::checkup::{Case, Checkup};
use crate::{
    batch::{Batch, Experiment},
    figures::Figure,
    report::numbers::percent,
    stats::RISK,
    tally::{Chart, Count, Fault, Group, Slot},
};

/// A finding, with the limit on each of its faults, and the words that follow a fault's share.
pub(super) struct Ailment {
    pub finding: &'static str,
    limit: f64,
    faults: &'static [(Fault, &'static str)],
}

pub(super) const AILMENTS: [Ailment; 4] = [
    Ailment {
        finding: "no_progress",
        limit: 0.25,
        faults: &[(
            Fault::Toiling,
            "of its time goes on walking, errands or changes of mind, with nothing gained",
        )],
    },
    Ailment {
        finding: "under_fire",
        limit: 0.25,
        faults: &[(
            Fault::UnderFire,
            "of its health is lost to shots that it neither answers nor gets away from",
        )],
    },
    Ailment {
        finding: "futile_attack",
        limit: 0.4,
        faults: &[
            (Fault::Harmless, "of its hits do no damage"),
            (Fault::Immune, "of its hits give a status to an enemy that it cannot hurt"),
            (Fault::NeedlessHeal, "of its healing goes to the unhurt"),
        ],
    },
    Ailment {
        finding: "self_harm",
        limit: 0.75,
        faults: &[(Fault::SelfHarm, "of its health is lost to its own attacks")],
    },
];

/// These have figures of their own, and are charted only to name the options.
const HABITS: [Fault; 2] = [Fault::Dithering, Fault::Stuck];

/// An option is named if it has this share of a fault.
const BLAME: f64 = 0.15;

/// The units of one team that have the same creature and brain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Suspect {
    pub creature: String,
    team: String,
    /// Its brain's, each with where it is written.
    options: Vec<(String, String)>,
}

/// The name of the figure for a suspect's fault, which is followed by those for each of its options.
fn figure_name(suspect: usize, fault: Fault) -> String {
    format!("fault {} of suspect {suspect}", fault as usize)
}

/// What a fault is a share of.
fn whole(fault: Fault, group: &Group, chart: Chart) -> Slot {
    match fault {
        Fault::Dithering | Fault::Stuck => group.slots.of(Count::UnitTicks),
        Fault::Toiling => group.slots.of(Count::Thinks),
        Fault::UnderFire | Fault::SelfHarm => group.slots.of(Count::FullHealth),
        Fault::Harmless | Fault::Immune => group.slots.of(Count::Hits),
        Fault::NeedlessHeal => chart.heals(),
    }
}

/// Adds the figures of every fault for everybody who has a chart.
pub(super) fn suspects(experiment: &mut Experiment) -> Vec<Suspect> {
    let (compiled, mut suspects) = (experiment.world.compiled(), Vec::new());
    for group in &experiment.layout.groups {
        let Some((chart, brain)) = group.chart.zip(group.brain) else { continue };
        let options = &compiled.playbook().brains[brain.0 as usize].options;
        for fault in AILMENTS.iter().flat_map(|ailment| ailment.faults).map(|fault| fault.0).chain(HABITS) {
            let (name, whole) = (figure_name(suspects.len(), fault), whole(fault, group, chart));
            let parts = || (0..options.len()).map(|option| chart.fault(fault, Some(option)));
            experiment.figures.push(Figure::share(&name, parts().chain([chart.fault(fault, None)]), whole));
            let by_option = parts()
                .enumerate()
                .map(|(option, part)| Figure::share(&format!("{name}, option {option}"), [part], whole));
            experiment.figures.extend(by_option);
        }
        let written = options
            .iter()
            .map(|option| (option.name.clone(), format!("{}:{}", option.source.file, option.source.line)));
        suspects.push(Suspect {
            creature: compiled.defs()[group.creature].name.clone(),
            team: compiled.defs()[group.team].name.clone(),
            options: written.collect(),
        });
    }
    suspects
}

/// One suspect's fault, as a batch measured it.
#[derive(Clone, Copy)]
pub(super) struct Charge<'a> {
    suspect: &'a Suspect,
    batch: &'a Batch,
    /// The index of its figure.
    figure: usize,
    share: f64,
}

impl<'a> Charge<'a> {
    /// The worst first.
    pub fn all(suspects: &'a [Suspect], fault: Fault, batch: &'a Batch) -> Vec<Self> {
        let charge = |(index, suspect)| {
            let name = figure_name(index, fault);
            let figure = batch.labels.iter().position(|label| label.name == name)?;
            Some(Self { suspect, batch, figure, share: batch.reading(figure).value()? })
        };
        let mut charges: Vec<_> = suspects.iter().enumerate().filter_map(charge).collect();
        charges.sort_by(|a, b| b.share.total_cmp(&a.share));
        charges
    }

    /// Adds to a case the options that the fault mostly comes of.
    pub fn name_options(self, case: &mut Case) {
        let share_of = |option: usize| self.batch.reading(self.figure + 1 + option).value().unwrap_or(0.0);
        let mut blamed: Vec<_> =
            (0..self.suspect.options.len()).filter(|&option| share_of(option) > BLAME * self.share).collect();
        blamed.sort_by(|&a, &b| share_of(b).total_cmp(&share_of(a)));
        let blamed = || blamed.iter().map(|&option| &self.suspect.options[option]);
        let listed: Vec<_> = blamed().map(|(name, place)| format!("`{name}` ({place})")).collect();
        let unchosen = self.share - (0..self.suspect.options.len()).map(share_of).sum::<f64>();
        if !listed.is_empty() {
            case.message += &format!(" It comes of {}.", listed.join(" and "));
        } else if unchosen > BLAME * self.share {
            case.message += " None of its options is open then.";
        }
        case.options = blamed().map(|option| option.0.clone()).collect();
    }
}

impl Ailment {
    pub fn check(&self, suspects: &[Suspect], batch: &Batch) -> Checkup {
        let charges = self.faults.iter().flat_map(|&(fault, meaning)| {
            Charge::all(suspects, fault, batch).into_iter().map(move |charge| (charge, meaning))
        });
        let mut charges: Vec<_> = charges.collect();
        charges.sort_by(|a, b| b.0.share.total_cmp(&a.0.share));
        let case = |&(charge, meaning): &(Charge, &str)| {
            let Suspect { creature, team, .. } = charge.suspect;
            let example = batch.reading(charge.figure).highest().map(|highest| highest.1);
            let mut case =
                Case::shown(format!("{creature} of {team}: {} {meaning}.", percent(charge.share)), example);
            charge.name_options(&mut case);
            Case { subject: Some(creature.clone()), ..case }
        };
        Checkup {
            finding: self.finding,
            estimate: charges.first().and_then(|(worst, _)| batch.reading(worst.figure).estimate(RISK)),
            limit: Some(self.limit),
            cases: charges.iter().filter(|(charge, _)| charge.share > self.limit).map(case).collect(),
            ..Checkup::default()
        }
    }
}
