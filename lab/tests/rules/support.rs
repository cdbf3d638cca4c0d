//! Small staged fights. Places are given from the middle of the arena, where the hero stands.

use std::fmt::Write;

use skirmish_lab::Battle;
use skirmish_sim::{
    CritReason, Dice, Event, Fired, Hit, Refusal, Ticks, UnitId, Vec2,
    defs::Defs,
    unit::{Body, Unit},
};
use skirmish_worlds::World;

/// The ticks on which an event that matches a pattern happened.
macro_rules! when {
    ($play:expr, $($pattern:tt)+) => {
        $play.ticks_of(|event| matches!(*event, $($pattern)+))
    };
}

macro_rules! count {
    ($($arguments:tt)+) => { when!($($arguments)+).len() };
}

pub const MIDDLE: Vec2 = Vec2::new(30.0, 30.0);
pub const FAN: &str = "shape: {sector: {radius: 3, angle: 100}}";
pub const RING: &str = "shape: {circle: {radius: 3.8}}";
/// A shot that goes exactly where it is aimed.
pub const BEAM: &str = "shot: {spread: 0, range: 28}";

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() <= 2e-3 * expected.abs().clamp(1.0, 10.0),
        "{actual} is not {expected}"
    );
}

/// One unit, of a creature of its own.
#[derive(Clone)]
pub struct Actor {
    name: String,
    team: &'static str,
    at: Vec2,
    facing: f32,
    keys: String,
    script: String,
    health_share: f32,
}

/// In the middle, facing +x.
pub fn hero() -> Actor {
    friend("hero", 0.0, 0.0).facing(0.0)
}

pub fn friend(name: &str, x: f32, y: f32) -> Actor {
    foe(name, x, y).team("heroes")
}

/// Facing the middle.
pub fn foe(name: &str, x: f32, y: f32) -> Actor {
    let (keys, script) = Default::default();
    let facing = (-y).atan2(-x).to_degrees();
    Actor { name: name.into(), team: "foes", at: Vec2::new(x, y), facing, keys, script, health_share: 1.0 }
}

impl Actor {
    pub fn team(self, team: &'static str) -> Self {
        Self { team, ..self }
    }

    pub fn facing(self, facing: f32) -> Self {
        Self { facing, ..self }
    }

    /// Keys of its creature.
    pub fn with(self, keys: &str) -> Self {
        Self { keys: keys.into(), ..self }
    }

    /// The steps of its script.
    pub fn does(self, script: &str) -> Self {
        Self { script: script.into(), ..self }
    }

    /// Attacks with `blow` on the first tick.
    pub fn strikes(self) -> Self {
        self.does("{attack: blow}")
    }

    pub fn hurt_to(self, health_share: f32) -> Self {
        Self { health_share, ..self }
    }
}

/// A world in the making. Everybody has its attacks, which are instant and never crit unless they say so.
#[derive(Clone, Default)]
pub struct Scenario {
    attacks: String,
    weapons: String,
    top: String,
    arena: String,
    obstacles: String,
    actors: Vec<Actor>,
    dice: Dice,
}

/// A scenario whose one attack is called `blow`.
pub fn blow(delivery: &str, keys: &str) -> Scenario {
    Scenario::default().attack("blow", delivery, keys)
}

fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

impl Scenario {
    pub fn attack(mut self, name: &str, delivery: &str, keys: &str) -> Self {
        let usual = "<<: {windup: 0, recovery: 0, crit: {chance: 0, flank_bonus: 0}}";
        self.attacks = joined(&[&self.attacks, &format!("{name}: {{{}}}", joined(&[usual, delivery, keys]))]);
        self
    }

    /// An entry of `weapons:`.
    pub fn weapon(mut self, entry: &str) -> Self {
        writeln!(self.weapons, "  {entry}").unwrap();
        self
    }

    /// A line at the top level of the world.
    pub fn top(mut self, line: &str) -> Self {
        writeln!(self.top, "{line}").unwrap();
        self
    }

    /// Keys of the arena, whose places are its own.
    pub fn arena(self, keys: &str) -> Self {
        Self { arena: keys.into(), ..self }
    }

    pub fn obstacle(mut self, at: [f32; 2], size: [f32; 2], keys: &str) -> Self {
        let place = format!("at: {:?}, size: {size:?}", (MIDDLE + Vec2::from(at)).to_array());
        self.obstacles = joined(&[&self.obstacles, &format!("{{{}}}", joined(&[&place, keys]))]);
        self
    }

    /// An obstacle as a world writes it.
    pub fn shape(mut self, obstacle: &str) -> Self {
        self.obstacles = joined(&[&self.obstacles, obstacle]);
        self
    }

    pub fn cast(mut self, actors: impl IntoIterator<Item = Actor>) -> Self {
        self.actors.extend(actors);
        self
    }

    /// Every crit roll comes up as this.
    pub fn rolling(self, roll: f32) -> Self {
        Self { dice: Dice::Loaded(roll), ..self }
    }

    pub fn yaml(&self) -> String {
        let Self { attacks, weapons, top, .. } = self;
        let arena = joined(&["size: [60, 60]", &format!("obstacles: [{}]", self.obstacles), &self.arena]);
        let mut yaml =
            format!("{top}arena: {{{arena}}}\nweapons:\n  arms: {{attacks: {{{attacks}}}}}\n{weapons}");
        yaml += "creatures:\n  extra: {weapons: [arms], brain: idle}\n";
        let mut teams = Vec::new();
        for actor in &self.actors {
            writeln!(yaml, "  {}: {{{}}}", actor.name, joined(&["extends: extra", &actor.keys])).unwrap();
            if !teams.contains(&actor.team) {
                teams.push(actor.team);
            }
        }
        yaml += "teams:\n";
        for team in teams {
            writeln!(yaml, "  {team}:\n    spawn:").unwrap();
            for actor in self.actors.iter().filter(|actor| actor.team == team) {
                let Actor { name, facing, health_share, script, .. } = actor;
                let script = if script.is_empty() { String::new() } else { format!(", script: [{script}]") };
                let at = (MIDDLE + actor.at).to_array();
                let keys = format!("at: {at:?}, facing: {facing}, health_share: {health_share}{script}");
                writeln!(yaml, "      - {{creature: {name}, name: {name}, {keys}}}").unwrap();
            }
        }
        yaml
    }

    #[track_caller]
    pub fn world(&self) -> World {
        World::parse(&self.yaml()).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn play(&self, seconds: f32) -> Play {
        let mut play = Play::new(&self.world(), 1);
        play.battle.set_dice(self.dice);
        play.until(seconds);
        play
    }
}

/// A battle, and all that has happened in it.
pub struct Play {
    pub battle: Battle,
    pub log: Vec<(Ticks, Event)>,
}

impl Play {
    pub fn new(world: &World, seed: u64) -> Self {
        Self { battle: Battle::new(world, seed), log: Vec::new() }
    }

    pub fn step(&mut self) {
        self.battle.step();
        self.log.extend(self.battle.events().iter().map(|&event| (self.battle.tick(), event)));
    }

    /// Plays on to this time from the start.
    pub fn until(&mut self, seconds: f32) -> &mut Self {
        while self.battle.tick() < self.defs().rules.ticks(seconds) && self.battle.outcome().is_none() {
            self.step();
        }
        self
    }

    pub fn defs(&self) -> &Defs {
        self.battle.sim().defs()
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> UnitId {
        self.battle.units().find(|&unit| self.battle.unit_name(unit) == name).expect(name)
    }

    pub fn body(&self, name: &str) -> &Body {
        &self.battle.sim().bodies()[self.id(name).index()]
    }

    pub fn unit(&self, name: &str) -> &Unit {
        &self.battle.sim().units()[self.id(name).index()]
    }

    pub fn health(&self, name: &str) -> f32 {
        self.body(name).health
    }

    pub fn place(&self, name: &str) -> Vec2 {
        self.body(name).position - MIDDLE
    }

    pub fn ticks_of(&self, wanted: impl Fn(&Event) -> bool) -> Vec<Ticks> {
        self.log.iter().filter(|(_, event)| wanted(event)).map(|&(tick, _)| tick).collect()
    }

    pub fn each<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.log.iter().filter_map(|&(_, event)| pick(event)).collect()
    }

    pub fn hits(&self) -> Vec<Hit> {
        self.each(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
    }

    /// The one hit of the battle.
    #[track_caller]
    pub fn hit(&self) -> Hit {
        let hits = self.hits();
        assert_eq!(hits.len(), 1, "{:#?}", self.log);
        hits[0]
    }

    /// Whom each hit struck.
    pub fn victims(&self) -> Vec<String> {
        self.hits().iter().map(|hit| self.battle.unit_name(hit.target)).collect()
    }

    pub fn damages(&self) -> Vec<f32> {
        self.hits().iter().map(|hit| hit.damage).collect()
    }

    pub fn crits(&self) -> Vec<Option<CritReason>> {
        self.hits().iter().map(|hit| hit.crit.reason).collect()
    }

    /// The hit count of each attack, and of each empty parry, as it ended.
    pub fn tallies(&self) -> Vec<u32> {
        self.each(|event| if let Event::AttackResolved { hits, .. } = event { Some(hits) } else { None })
    }

    pub fn fired(&self) -> Vec<Fired> {
        self.each(|event| if let Event::Fired(fired) = event { Some(fired) } else { None })
    }

    pub fn refusals(&self) -> Vec<Refusal> {
        self.each(|event| if let Event::Refused { reason, .. } = event { Some(reason) } else { None })
    }

    /// The length of each stun.
    pub fn stuns(&self) -> Vec<Ticks> {
        self.each(|event| if let Event::Stunned { ticks, .. } = event { Some(ticks) } else { None })
    }
}

/// A script that gives one order `times` times, `gap` seconds apart.
pub fn repeated(order: &str, times: usize, gap: f32) -> String {
    (0..times).map(|turn| format!("{{time: {}, {order}}}", turn as f32 * gap)).collect::<Vec<_>>().join(", ")
}
