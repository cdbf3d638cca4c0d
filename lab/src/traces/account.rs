//! A battle told in words, from its records alone.

use skirmish_trace::{End, Event, EventKind, Frame, Header, Life, Name, NameMap, Outcome, Record, Tick};

use crate::report::Table;

/// Above this many units, single blows give way to a count every few seconds.
const MAX_UNITS_TOLD_IN_FULL: usize = 40;
const SECONDS_BETWEEN_COUNTS: u32 = 5;

/// Takes records in order, the header first, in memory that does not grow with them.
#[derive(Debug, Default)]
pub struct Account {
    tick_rate: Tick,
    teams: Vec<Name>,
    units: Vec<Fighter>,
    indices: NameMap<usize>,
    tick: Tick,
    next_count: Tick,
    end: Option<End>,
}

#[derive(Debug, Default)]
struct Fighter {
    name: Name,
    team: Name,
    max_health: f32,
    health: f32,
    life: Life,
    has_spotted: bool,
    /// It has run, and not landed a hit since.
    running: bool,
    /// Telling the same refusal every time would drown the story.
    last_refusal: Option<Name>,
    hits: u32,
    damage: f64,
    kills: u32,
}

impl Account {
    fn new(header: &Header) -> Self {
        let fighter = |unit: &skirmish_trace::Unit| {
            let health = header.creature(unit.creature).map_or(0.0, |creature| creature.health);
            Fighter { name: unit.name, team: unit.team, max_health: health, health, ..Fighter::default() }
        };
        Self {
            tick_rate: header.tick_rate.max(1),
            teams: header.teams.iter().map(|team| team.name).collect(),
            units: header.units.iter().map(fighter).collect(),
            indices: header.units.iter().enumerate().map(|(index, unit)| (unit.name, index)).collect(),
            tick: 0,
            next_count: header.tick_rate.saturating_mul(SECONDS_BETWEEN_COUNTS),
            end: None,
        }
    }

    /// The line that this record adds to the story, if any.
    pub fn push(&mut self, record: &Record) -> Option<String> {
        self.tick = record.tick();
        let in_full = self.units.len() <= MAX_UNITS_TOLD_IN_FULL;
        let text = match record {
            Record::Header(header) => {
                *self = Self::new(header);
                return Some(format!("{}, seed {}: {}\n", header.name, header.seed, self.strengths()));
            }
            Record::Event(event) => self.event(event).filter(|_| in_full)?,
            Record::Frame(frame) => self.frame(frame).filter(|_| !in_full)?,
            Record::Decision(decision) if in_full => {
                let running = decision.action.is_some_and(|action| action == "disengage");
                let unit = self.unit(decision.unit)?;
                let began = running && !std::mem::replace(&mut unit.running, true);
                began.then(|| format!("{} runs from the fight", unit.name))?
            }
            Record::Edit(_) => "the world is edited".to_owned(),
            Record::End(end) => {
                self.end = Some(end.clone());
                return None;
            }
            Record::Decision(_) | Record::Resources(_) | Record::Condition(_) | Record::Order(_) => {
                return None;
            }
        };
        Some(format!("{:7.2} s  {text}", self.seconds()))
    }

    /// How it ended, and how each unit or team fared.
    pub fn summary(&self) -> String {
        let after = format!("{:.2} s (tick {})", self.seconds(), self.tick);
        let ending = match &self.end {
            Some(End { winner: Some(team), .. }) => format!("Win for {team} after {after}."),
            Some(End { outcome: Outcome::Draw, .. }) => format!("Draw after {after}: nobody is left."),
            Some(End { stalemate: true, .. }) => format!("Time-out after {after}: a stalemate."),
            Some(End { outcome: Outcome::Timeout, .. }) => format!("Time-out after {after}."),
            Some(_) => format!("Recording was stopped after {after}."),
            None => format!("The trace is incomplete: it breaks off after {after}."),
        };
        let table =
            if self.units.len() <= MAX_UNITS_TOLD_IN_FULL { self.unit_table() } else { self.team_table() };
        format!("{ending}\n\n{}", table.lines().join("\n"))
    }

    fn seconds(&self) -> f64 {
        f64::from(self.tick) / f64::from(self.tick_rate)
    }

    fn unit(&mut self, name: Name) -> Option<&mut Fighter> {
        self.units.get_mut(*self.indices.get(&name)?)
    }

    fn members(&self, team: Name) -> impl Iterator<Item = &Fighter> + Clone {
        self.units.iter().filter(move |unit| unit.team == team)
    }

    fn strengths(&self) -> String {
        let standing = |team| self.members(team).filter(|unit| unit.life == Life::Alive).count();
        self.teams.iter().map(|&team| format!("{team} {}", standing(team))).collect::<Vec<_>>().join(", ")
    }

    fn frame(&mut self, frame: &Frame) -> Option<String> {
        for (unit, state) in self.units.iter_mut().zip(&frame.units) {
            (unit.health, unit.life) = (state.health, state.life);
        }
        (frame.tick >= self.next_count).then(|| {
            self.next_count =
                frame.tick.saturating_add(self.tick_rate.saturating_mul(SECONDS_BETWEEN_COUNTS));
            format!("standing: {}", self.strengths())
        })
    }

    fn event(&mut self, Event { kind, .. }: &Event) -> Option<String> {
        let unit = self.unit(kind.units().0)?;
        let worth_telling = match kind {
            EventKind::Spotted { .. } => !std::mem::replace(&mut unit.has_spotted, true),
            EventKind::Refused { reason, .. } => unit.last_refusal.replace(*reason) != Some(*reason),
            EventKind::Hit(hit) => {
                unit.running = false;
                unit.hits += 1;
                unit.damage += f64::from(hit.damage);
                true
            }
            EventKind::Suffered { source, damage, .. } => {
                self.unit(*source)?.damage += f64::from(*damage);
                false
            }
            EventKind::Death { killer, .. } => {
                unit.life = Life::Dead;
                if let Some(killer) = killer.and_then(|killer| self.unit(killer)) {
                    killer.kills += 1;
                }
                true
            }
            EventKind::Effect { effect, .. } => *effect != "damage",
            EventKind::CoverHit { destroyed, .. } => *destroyed,
            EventKind::Dropped { .. } => unit.life == Life::Alive,
            EventKind::AttackStarted { .. }
            | EventKind::AttackReleased { .. }
            | EventKind::AttackResolved { .. }
            | EventKind::Interrupted { .. }
            | EventKind::Fired(_)
            | EventKind::Landed { .. }
            | EventKind::Obstructed { .. }
            | EventKind::Stunned { .. }
            | EventKind::Dashed { .. }
            | EventKind::DoorHit { .. }
            | EventKind::Mended { .. }
            | EventKind::Reshuffled { .. } => false,
            EventKind::Provoked { .. }
            | EventKind::State { .. }
            | EventKind::Signal { .. }
            | EventKind::Parried { .. }
            | EventKind::Guarded { .. }
            | EventKind::Wounded { .. }
            | EventKind::Rebounded { .. }
            | EventKind::Wielded { .. }
            | EventKind::WeaponDestroyed { .. }
            | EventKind::PickedUp { .. }
            | EventKind::FormChanged { .. }
            | EventKind::PlateSwapped { .. }
            | EventKind::CalledOut { .. }
            | EventKind::Smoke { .. }
            | EventKind::Entered { .. }
            | EventKind::Door { .. }
            | EventKind::Placed { .. }
            | EventKind::Missed { .. }
            | EventKind::Escaped { .. } => true,
        };
        (worth_telling && self.units.len() <= MAX_UNITS_TOLD_IN_FULL).then(|| kind.to_string())
    }

    fn unit_table(&self) -> Table {
        let row = |unit: &Fighter| {
            let fate = match unit.life {
                Life::Alive => format!("{}/{} health", unit.health.ceil(), unit.max_health.ceil()),
                Life::Dead => "dead".to_owned(),
                Life::Escaped => "escaped".to_owned(),
                Life::Waiting => "yet to enter".to_owned(),
            };
            row([unit.name.to_string(), unit.team.to_string(), fate], std::iter::once(unit))
        };
        table(["unit", "team", "fate"], self.units.iter().map(row))
    }

    fn team_table(&self) -> Table {
        let row = |&team: &Name| {
            let count = |life| self.members(team).filter(|unit| unit.life == life).count();
            let lost = format!("{} dead, {} escaped", count(Life::Dead), count(Life::Escaped));
            row([team.to_string(), count(Life::Alive).to_string(), lost], self.members(team))
        };
        table(["team", "standing", "lost"], self.teams.iter().map(row))
    }
}

fn table(titles: [&str; 3], rows: impl Iterator<Item = [String; 6]>) -> Table {
    let mut table = Table::new(titles.into_iter().chain([">hits", ">damage", ">kills"]));
    rows.for_each(|row| table.row(row));
    table
}

fn row<'a>([a, b, c]: [String; 3], units: impl Iterator<Item = &'a Fighter> + Clone) -> [String; 6] {
    let total = |of: fn(&Fighter) -> f64| format!("{:.0}", units.clone().map(of).sum::<f64>() + 0.0);
    [a, b, c, total(|unit| unit.hits.into()), total(|unit| unit.damage), total(|unit| unit.kills.into())]
}
