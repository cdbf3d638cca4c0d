//! What a search is for.

use crate::{
    batch::Experiment,
    figures::{Kind, Label, Scope},
    mistake::Mistake,
    questions::parse_amount,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Highest,
    Lowest,
    Nearest(f64),
}

/// A figure, and which way it should go.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Worlds name their teams differently, so each takes the first of these that it has.
    figures: Vec<String>,
    pub(super) aim: Aim,
}

impl Goal {
    fn new(figures: &str, aim: Aim) -> Self {
        Self { figures: figures.split(',').map(|name| name.trim().into()).collect(), aim }
    }

    pub fn maximise(figures: &str) -> Result<Self, String> {
        Ok(Self::new(figures, Aim::Highest))
    }

    pub fn minimise(figures: &str) -> Result<Self, String> {
        Ok(Self::new(figures, Aim::Lowest))
    }

    /// From `FIGURE=VALUE`.
    pub fn target(text: &str) -> Result<Self, String> {
        let (figures, value) =
            text.rsplit_once('=').ok_or("expected FIGURE=VALUE, such as win_rate.watch=50%")?;
        Ok(Self::new(figures, Aim::Nearest(parse_amount(value)?)))
    }

    pub(super) fn name(&self) -> String {
        self.figures.join(", ")
    }

    /// The figure that a world is judged by.
    pub(super) fn label(&self, experiment: &Experiment) -> Result<Label, Mistake> {
        let known = self.figures.iter().find(|name| experiment.figure(name).is_ok());
        let figure = experiment.figure(known.unwrap_or(&self.figures[0]));
        let label = Label::clone(
            &figure.map_err(|mistake| format!("{}: {mistake}", experiment.world.origin()))?.label,
        );
        if label.kind == Kind::Peak {
            let name = &label.name;
            return Err(format!(
                "`{name}` is a worst case, which has no interval to confirm; bound it in a test"
            )
            .into());
        }
        match self.aim {
            Aim::Nearest(value) if value < 0.0 || (label.kind.is_fraction() && value > 1.0) => {
                let span =
                    if label.kind.is_fraction() { "from 0 to 1, or 0% to 100%" } else { "never negative" };
                Err(format!("`{}` is {span}, so it cannot be {value}", label.name).into())
            }
            Aim::Highest | Aim::Lowest | Aim::Nearest(_) => Ok(label),
        }
    }
}

impl Aim {
    /// Lower is better.
    pub fn loss(self, value: f64) -> f64 {
        match self {
            Self::Highest => -value,
            Self::Lowest => value,
            Self::Nearest(target) => (value - target).abs(),
        }
    }

    /// 1 if the figure should rise from this value, and -1 if it should fall.
    pub fn direction(self, value: f64) -> f64 {
        match self {
            Self::Highest => 1.0,
            Self::Lowest => -1.0,
            Self::Nearest(target) => f64::from(value < target) - f64::from(value > target),
        }
    }
}

/// For a win rate, the health left to its team and then to each enemy team. Where every candidate loses every
/// battle, these still say which came nearest.
pub fn health_figures(label: &Label, experiment: &Experiment) -> Vec<String> {
    let teams = &experiment.world.compiled().defs().teams;
    let is_judged = |name: &str| label.measure == "win_rate" && label.scope == Scope::Team(name.into());
    let Some(own) = teams.iter().find(|team| is_judged(&team.name)) else { return Vec::new() };
    let enemies = teams.iter().filter(|team| team.side != own.side);
    [own].into_iter().chain(enemies).map(|team| format!("health_left.{}", team.name)).collect()
}
