use skirmish_battle::{Battle, Command, Hits, HostedBattle, Setup};
use skirmish_sim::{Event, UnitId, Vec2};
use skirmish_worlds::{Override, World};

pub const TICK: f32 = 1.0 / 60.0;

pub const YARD: &str = "
arena: {size: [30, 20], doors: {gate: {at: [25, 10], size: [1, 2]}}}
statuses: {venom: {duration: 5, damage: 10}}
weapons:
  sabre: {attacks: {cut: {shape: {sector: {radius: 2, angle: 90}}, windup: 0.5, recovery: 0.4, damage: 20}}}
  fang: {attacks: {bite: {shape: {sector: {radius: 1.5, angle: 90}}, damage: 5, effects: [{status: venom}]}}}
  sling: {attacks: {cast: {shot: {spread: 0, range: 20}, windup: 0.3, damage: 7}}}
creatures:
  knight: {health: 100, bravery: 1, poise: 100, weapons: [sabre]}
  slinger: {health: 50, bravery: 1, weapons: [sling]}
  snake: {health: 30, bravery: 1, weapons: [fang]}
teams: {red: {}, blue: {}}
";

pub fn yard() -> World {
    World::parse(YARD).unwrap()
}

pub fn at(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

/// A red knight and a blue one, face to face and this far apart.
pub fn duel(world: &World, hits: Hits, apart: f32) -> (HostedBattle, [UnitId; 2]) {
    let mut game = HostedBattle::new(world, Setup::default().hits(hits)).unwrap();
    let red = game.add("red", "knight", at(5.0, 10.0), 0.0).unwrap();
    let blue = game.add("blue", "knight", at(5.0 + apart, 10.0), 180.0).unwrap();
    (game, [red, blue])
}

/// Lets time pass a tick at a time, with every body doing as it is told.
pub fn run(game: &mut HostedBattle, seconds: f32) -> (Vec<Command>, Vec<Event>) {
    let (mut commands, mut events, tick) = (Vec::new(), Vec::new(), tick_of(game.world()));
    for _ in 0..(seconds / tick).round() as u32 {
        commands.extend(game.step(tick).unwrap());
        events.extend(game.events());
    }
    (commands, events)
}

pub fn tick_of(world: &World) -> f32 {
    1.0 / world.tick_rate() as f32
}

/// The bundled worlds that are small enough to be quick. Everybody faces one way, which degrees give exactly.
pub fn bundled() -> impl Iterator<Item = (&'static str, World)> {
    let small = World::bundled().map(|name| (name, World::load(name).unwrap()));
    small.filter(|(_, world)| world.units().len() <= 60).map(|(name, world)| {
        let teams = world.get("teams").unwrap();
        let lines = teams.as_object().unwrap().iter().flat_map(|(team, listed)| {
            let lines = 0..listed["spawn"].as_array().map_or(0, Vec::len);
            lines.map(move |line| Override::new(format!("teams.{team}.spawn.{line}.facing"), 0))
        });
        (name, world.with(&lines.collect::<Vec<_>>()).unwrap())
    })
}

/// Adds to a game the one that a battle has.
pub fn copy(game: &mut HostedBattle, battle: &Battle, unit: UnitId) {
    let (view, spawn) = (battle.unit(unit), battle.sim().units()[unit.index()].spawn);
    let (team, who) = (battle.world().team_name(view.team), &battle.sim().defs()[spawn].name);
    assert_eq!(game.add(team, who, view.position, view.facing).unwrap(), unit);
}

/// A game with the units that a battle starts with.
pub fn lined_up(world: &World, setup: Setup) -> HostedBattle {
    let (mut game, battle) = (HostedBattle::new(world, setup.seed(1)).unwrap(), Battle::new(world, 1));
    battle.units().for_each(|unit| copy(&mut game, &battle, unit));
    game
}
