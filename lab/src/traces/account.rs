//! A battle told in words, from its records alone.

use skirmish_trace::{
    End, Event, EventKind, Frame, Header, Life, Name, NameMap, Objective, Outcome, Record, Tick,
};

use crate::report::{Table, printable};

/// Above this many units, single blows give way to a count every few seconds.
const MAX_UNITS_TOLD_IN_FULL: usize = 40;
const SECONDS_BETWEEN_COUNTS: u32 = 5;

/// Takes records in order, the header first, in memory that grows only with the units.
#[derive(Debug, Default)]
pub struct Account {
    tick_rate: Tick,
    /// Each with its side.
    teams: Vec<(Name, Name)>,
    /// By creature.
    full_health: NameMap<f32>,
    objectives: Vec<Objective>,
    units: Vec<Fighter>,
    /// How many of those were there from the start, and how many are on the field.
    starters: usize,
    present: usize,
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
        let mut account = Self {
            tick_rate: header.tick_rate.max(1),
            teams: header.teams.iter().map(|team| (team.name, team.side)).collect(),
            full_health: header.creatures.iter().map(|creature| (creature.name, creature.health)).collect(),
            objectives: header.objectives.clone(),
            starters: header.units.len(),
            next_count: header.tick_rate.saturating_mul(SECONDS_BETWEEN_COUNTS),
            ..Self::default()
        };
        header.units.iter().for_each(|unit| account.enlist(unit.name, unit.team, unit.creature));
        account
    }

    fn enlist(&mut self, name: Name, team: Name, creature: Name) {
        let health = self.full_health.get(&creature).copied().unwrap_or(0.0);
        self.indices.insert(name, self.units.len());
        self.units.push(Fighter { name, team, max_health: health, health, ..Fighter::default() });
        self.present += 1;
    }

    /// It goes by those on the field, so that a long run of small waves is told blow by blow.
    fn is_told_in_full(&self) -> bool {
        self.starters.max(self.present) <= MAX_UNITS_TOLD_IN_FULL
    }

    /// The line that this record adds to the story, if any.
    pub fn push(&mut self, record: &Record) -> Option<String> {
        self.tick = record.tick();
        let in_full = self.is_told_in_full();
        let text = match record {
            Record::Header(header) => {
                *self = Self::new(header);
                // A game's battle starts with nobody.
                let strengths =
                    if header.units.is_empty() { String::new() } else { format!(": {}", self.strengths()) };
                return Some(format!("{}, seed {}{strengths}\n", printable(&header.name), header.seed));
            }
            Record::Event(event) => self.event(event)?,
            Record::Frame(frame) => self.frame(frame)?,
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
            Some(end @ End { reason: Some(reason), .. }) if *reason == "wins" || *reason == "loses" => {
                let verdict = end.winner.map_or("Draw".into(), |team| format!("Win for {team}"));
                format!("{verdict} after {after}: {}.", self.objective_met(*reason == "wins", end.winner))
            }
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

    /// A trace does not say which of several objectives held, so all that could have are given.
    fn objective_met(&self, wins: bool, winner: Option<Name>) -> String {
        let side_of = |team: Name| self.teams.iter().find(|known| known.0 == team).map(|known| known.1);
        let is_meant =
            |it: &&Objective| it.wins == wins && (winner.is_none() || (side_of(it.team) == winner) == wins);
        let texts: Vec<_> = self.objectives.iter().filter(is_meant).map(|it| &*it.text).collect();
        let (condition, holds) = if winner.is_none() && wins {
            ("the `wins` of two sides", "held at once")
        } else if wins {
            ("its `wins`", "held")
        } else {
            ("a team's `loses`", "held")
        };
        format!("{condition} {holds} ({})", texts.join(", or "))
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
        self.teams
            .iter()
            .map(|&(team, _)| format!("{team} {}", standing(team)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn frame(&mut self, frame: &Frame) -> Option<String> {
        for (place, state) in frame.units.iter().enumerate() {
            // Latecomers are listed only while they are on the field, so their places shift.
            let unit = if place < self.starters { self.units.get_mut(place) } else { self.unit(state.name) };
            if let Some(unit) = unit {
                (unit.health, unit.life) = (state.health, state.life);
            }
        }
        (frame.tick >= self.next_count && !self.is_told_in_full()).then(|| {
            self.next_count =
                frame.tick.saturating_add(self.tick_rate.saturating_mul(SECONDS_BETWEEN_COUNTS));
            format!("standing: {}", self.strengths())
        })
    }

    fn event(&mut self, Event { kind, .. }: &Event) -> Option<String> {
        if let EventKind::Entered { unit, team, creature, .. } = *kind {
            self.enlist(unit, team, creature);
        } else if let EventKind::Door { .. } = kind {
            return Some(kind.to_string());
        }
        let in_full = self.is_told_in_full();
        if matches!(kind, EventKind::Death { .. } | EventKind::Escaped { .. }) {
            self.present = self.present.saturating_sub(1);
        }
        let unit = self.unit(kind.units().0)?;
        let worth_telling = match kind {
            EventKind::Spotted { .. } => !std::mem::replace(&mut unit.has_spotted, true),
            EventKind::Refused { reason, .. } => unit.last_refusal.replace(*reason) != Some(*reason),
            EventKind::Hit(hit) => {
                unit.running = false;
                unit.hits += 1;
                unit.damage += f64::from(hit.damage.min(hit.health_before));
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
        (worth_telling && in_full).then(|| kind.to_string())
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
        let row = |&(team, _): &(Name, Name)| {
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
