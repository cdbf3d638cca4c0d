//! A recording at one instant, with what every panel needs to know about each unit looked up once.

use std::{
    cell::{LazyCell, OnceCell},
    sync::Arc,
};

use egui::{Color32, Pos2, Rect, Vec2};
use skirmish_trace::{
    self as trace, Attack, Choice, Condition, Creature, Decision, Event, EventKind, Form, Frame, Header,
    Life, Name, NameMap, Point, Posture, QueryRun, Recording, Spot, Tick, UnitState,
};

use crate::{monograms::monograms, theme};

/// Seconds for which the body of a unit that came after the start stays. Waves and summons would bury the field.
const LATE_BODY_SECONDS: f32 = 10.0;

/// Seconds for which a unit that has escaped is still seen to run.
pub const ESCAPE_SECONDS: f32 = 1.5;

/// A place query's verdict on each cell of a grid.
#[derive(Debug)]
pub struct Heat {
    /// The side of a cell, in metres.
    pub cell: f32,
    pub spots: Vec<Spot>,
}

pub fn area(bounds: trace::Rect) -> Rect {
    Rect::from_two_pos(bounds.min.into(), bounds.max.into())
}

/// A name from a world, as words.
pub fn words(name: &str) -> String {
    name.replace('_', " ")
}

/// An amount to one decimal, without a trailing zero.
pub fn tenths(amount: f32) -> String {
    trace::Measure::Number.show((amount * 10.0).round() / 10.0)
}

/// A score or a factor to so many decimals, or to more if it is small: only 0 reads as 0.
pub fn significant(value: f32, decimals: usize) -> String {
    let zeros = if value == 0.0 { 0.0 } else { -value.abs().log10().floor() - 2.0 };
    format!("{value:.*}", decimals + zeros.clamp(0.0, 6.0) as usize)
}

pub fn percent(share: f32) -> String {
    trace::Measure::Share.show(share)
}

pub struct Actor<'a> {
    /// Its index among the header's units.
    pub index: usize,
    pub state: UnitState,
    pub at: Pos2,
    /// Radians.
    pub facing: f32,
    pub team: Name,
    /// The same for all the teams that are allied.
    pub side: Name,
    pub color: Color32,
    pub creature: &'a Creature,
    pub form: &'a Form,
    pub condition: Option<&'a Condition>,
}

impl Actor<'_> {
    pub fn is_alive(&self) -> bool {
        self.state.life == Life::Alive
    }

    pub fn health_share(&self) -> f32 {
        self.state.health / self.creature.health.max(f32::MIN_POSITIVE)
    }

    pub fn ahead(&self, metres: f32) -> Pos2 {
        self.at + Vec2::angled(self.facing) * metres
    }

    /// The colour of its blows in some form: the form's own, or else its team's.
    pub fn color_as(&self, form: Name) -> Color32 {
        self.creature.form(form).and_then(|form| form.color).map_or(self.color, theme::rgb)
    }
}

pub struct FrameView<'a> {
    pub recording: &'a Recording,
    pub header: &'a Header,
    pub tick: Tick,
    /// Ticks, with the fraction. Past the end it runs on for a moment, so that the last burst plays out.
    pub time: f64,
    /// The field, less its units.
    pub frame: Frame,
    /// How many of the header's units have entered. They are its first.
    pub entered: usize,
    /// Those, in that order, less the latecomers that are long gone.
    pub actors: Vec<Actor<'a>>,
    /// The selected unit's latest think.
    pub think: Option<Arc<Decision>>,
    /// The option of that whose reasons are open, if not the chosen one, and the place that is open in its query.
    pub focus: Option<Choice>,
    pub spot: Option<Point>,
    pub heat: Option<Arc<Heat>>,
    /// Each team's colour and side.
    teams: NameMap<(Color32, Name)>,
    monograms: OnceCell<NameMap<String>>,
}

impl<'a> FrameView<'a> {
    /// The `selected` unit is among the actors however long it has been gone.
    pub fn new(recording: &'a Recording, time: f64, selected: Option<Name>) -> Self {
        let tick = (time as Tick).min(recording.last_tick());
        let header = recording.header_at(tick);
        let mut frame = recording.frame_at(tick);
        // In slow motion, bodies glide from one tick to the next.
        let glide = time.fract() as f32;
        let next = (glide > 0.0 && tick < recording.last_tick()).then(|| recording.frame_at(tick + 1).units);
        let teams = team_colors(header);
        let mut states = std::mem::take(&mut frame.units);
        let entered =
            states.iter().take_while(|state| state.life != Life::Waiting).count().min(header.units.len());
        states.truncate(entered);
        let earlier = LazyCell::new(|| {
            let lingering = (LATE_BODY_SECONDS * header.tick_rate as f32) as Tick;
            recording.frame_at(tick.saturating_sub(lingering)).units
        });
        let is_long_gone = |index: usize, state: &UnitState| {
            state.life != Life::Alive
                && recording.entered_at(index) > Some(0)
                && earlier.get(index).is_some_and(|then| then.life == state.life)
        };
        let units = states.into_iter().zip(&header.units).enumerate();
        let kept =
            units.filter(|(index, (state, _))| Some(state.name) == selected || !is_long_gone(*index, state));
        let actors = kept.filter_map(|(index, (state, unit))| {
            let creature = header.creature(unit.creature)?;
            let condition = recording.condition_at(index, tick);
            let form = condition.and_then(|now| creature.form(now.form)).or(creature.forms.first())?;
            let at = Pos2::from(state.at());
            let ahead = next.as_ref().and_then(|next| next.get(index));
            let at = ahead.map_or(at, |next| at.lerp(next.at().into(), glide));
            let (facing, (color, side)) = (state.facing.to_radians(), teams.get(&unit.team).copied()?);
            Some(Actor { index, state, at, facing, team: unit.team, side, color, creature, form, condition })
        });
        let actors = actors.collect();
        let (think, focus, spot, heat, monograms) = Default::default();
        Self {
            recording,
            header,
            tick,
            time,
            entered,
            actors,
            frame,
            think,
            focus,
            spot,
            heat,
            teams,
            monograms,
        }
    }

    /// The place query of the option whose reasons are open.
    pub fn query(&self) -> Option<&QueryRun> {
        let think = self.think.as_ref()?;
        think.query(self.focus.or(think.choice())?)
    }

    pub fn monogram(&self, actor: &Actor) -> &str {
        self.monograms.get_or_init(|| monograms(self.header)).get(&actor.form.name).map_or("", String::as_str)
    }

    /// Seconds since a unit escaped, if it has only just.
    pub fn since_escape(&self, actor: &Actor) -> Option<f32> {
        if actor.state.life != Life::Escaped {
            return None;
        }
        let escape = EventKind::Escaped { unit: actor.state.name };
        let (_, event) = self.recent(ESCAPE_SECONDS).rfind(|(_, event)| event.kind == escape)?;
        Some(self.age(event.tick).min(ESCAPE_SECONDS))
    }

    pub fn actor(&self, name: Name) -> Option<&Actor<'a>> {
        self.actor_at(self.recording.unit_index(name)?)
    }

    /// By its index among the header's units.
    pub fn actor_at(&self, index: usize) -> Option<&Actor<'a>> {
        // Until a latecomer is long gone, that is its index among the actors too.
        let unmoved = self.actors.get(index).filter(|actor| actor.index == index);
        unmoved
            .or_else(|| self.actors.get(self.actors.binary_search_by_key(&index, |actor| actor.index).ok()?))
    }

    /// What the header says of a unit, whether or not it is on the field.
    pub fn unit(&self, name: Name) -> Option<&'a trace::Unit> {
        self.header.units.get(self.recording.unit_index(name)?)
    }

    /// The first tick that shows a unit. With thinned frames, that may be a little after it entered.
    pub fn first_shown(&self, index: usize) -> Option<Tick> {
        let is_shown =
            |&tick: &Tick| self.recording.unit_at(index, tick).is_some_and(|it| it.life != Life::Waiting);
        (self.recording.entered_at(index)?..=self.recording.last_tick()).find(is_shown)
    }

    pub fn team_color(&self, team: Name) -> Color32 {
        self.teams.get(&team).map_or(theme::MUTED, |team| team.0)
    }

    pub fn color_of(&self, unit: Name) -> Color32 {
        self.unit(unit).map_or(theme::MUTED, |unit| self.team_color(unit.team))
    }

    pub fn status_color(&self, status: Name) -> Color32 {
        let index = self.header.statuses.iter().position(|known| known.name == status).unwrap_or(0);
        self.header
            .status(status)
            .and_then(|status| status.color)
            .map_or(theme::series_color(index), theme::rgb)
    }

    pub fn attack_of(&self, actor: &Actor) -> Option<&'a Attack> {
        self.header.attack(actor.state.weapon?, actor.state.attack?)
    }

    pub fn ticks(&self, seconds: f32) -> Tick {
        (seconds * self.header.tick_rate as f32).ceil() as Tick
    }

    /// Seconds since a tick.
    pub fn age(&self, tick: Tick) -> f32 {
        (self.time - f64::from(tick)) as f32 * self.header.seconds(1)
    }

    /// The events of the last so many seconds, with their indices.
    pub fn recent(&self, seconds: f32) -> impl DoubleEndedIterator<Item = (usize, &'a Event)> + use<'a> {
        let since = (self.time as Tick).saturating_sub(self.ticks(seconds));
        let indices = self.recording.event_indices(since..=self.tick);
        indices.clone().zip(&self.recording.events()[indices])
    }

    pub fn clock(&self, tick: Tick) -> String {
        format!("{:.2} s", self.header.seconds(tick))
    }

    pub fn field(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.header.arena.size.into())
    }

    /// The share of its durability that an obstacle has left.
    pub fn soundness(&self, obstacle: usize) -> f32 {
        let worn = self.frame.worn.binary_search_by_key(&obstacle, |worn| worn.obstacle as usize);
        match (worn, self.header.arena.obstacles[obstacle].durability) {
            (Ok(found), Some(full)) => self.frame.worn[found].durability / full.max(f32::MIN_POSITIVE),
            _ => 1.0,
        }
    }

    /// The door that an obstacle is, if it is one.
    pub fn door(&self, obstacle: usize) -> Option<&'a trace::Door> {
        self.header.arena.doors.iter().find(|door| door.obstacle as usize == obstacle)
    }

    /// Whether an obstacle is a door that stands open.
    pub fn is_open(&self, obstacle: usize) -> bool {
        self.frame.open.contains(&(obstacle as u32))
    }

    /// The obstacles that a unit cannot see over.
    pub fn blinds(&self, actor: &Actor) -> impl Iterator<Item = &trace::Footprint> {
        let (key, default) = match actor.state.posture {
            Posture::Standing => ("standing", 1.0),
            Posture::Crouching => ("crouching", 0.6),
            Posture::Prone => ("prone", 0.25),
        };
        let stance = self.header.world["rules"]["postures"][key]["height"].as_f64().unwrap_or(default) as f32;
        let eyes = actor.form.height * stance * (1.5 / 1.8);
        let obstacles = self.header.arena.obstacles.iter().enumerate();
        obstacles
            .filter(move |(index, wall)| {
                wall.height.is_none_or(|height| height >= eyes)
                    && self.soundness(*index) > 0.0
                    && !self.is_open(*index)
            })
            .map(|(_, wall)| &wall.bounds)
    }
}

fn team_colors(header: &Header) -> NameMap<(Color32, Name)> {
    let names: Vec<&str> = header.teams.iter().map(|team| team.name.as_str()).collect();
    let teams = header.teams.iter().zip(theme::team_colors(&names));
    teams.map(|(team, default)| (team.name, (team.color.map_or(default, theme::rgb), team.side))).collect()
}
