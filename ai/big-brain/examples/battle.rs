//! A whole battle in a headless Bevy app. big-brain chooses the actions from a YAML brain, Skirmish's
//! resolution core judges the blows, and the app writes a trace. Give it a file name to keep that under.

use std::{env, error::Error, path::PathBuf};

use bevy::prelude::*;
use big_brain::prelude::*;
use skirmish_ai::{Subject, Vocabulary};
use skirmish_battle::TraceWriter;
use skirmish_big_brain::{Brain, BrainAction, SkirmishPlugin};
// Bevy has a `Vec2` of its own, from another version of glam.
use skirmish_sim::{AttackId, Event, Resolver, UnitId, Vec2};
use skirmish_worlds::Loader;

const METRES_A_TICK: f32 = 3.5 / 60.0;
const TICKS_BETWEEN_SWINGS: u32 = 45;
const TICKS_BETWEEN_THINKS: u32 = 6;
const TIME_LIMIT: u32 = 120 * 60;

#[derive(Component, Clone, Copy)]
struct Fighter {
    id: UnitId,
    side: u16,
    at: Vec2,
    facing: f32,
    next_swing: u32,
}

#[derive(Resource)]
struct Game {
    tick: u32,
    resolver: Resolver,
    swing: AttackId,
    trace: TraceWriter,
}

fn main() -> Result<(), Box<dyn Error>> {
    let vocabulary = Vocabulary::default().input("danger", Subject::Own);
    let world = Loader::new().vocabulary(vocabulary).parse("battle.yaml", include_str!("battle.yaml"))?;
    let brawler = world.creature("brawler").ok_or("no such creature")?;
    let swing = world.attack("club", "swing").ok_or("no such attack")?;
    let roster = [("ann", 0), ("bo", 0), ("cy", 0), ("di", 0), ("ed", 1), ("flo", 1), ("gus", 1)];

    let mut app = App::new();
    app.add_plugins((BigBrainPlugin::new(Update), SkirmishPlugin::new(Update)));
    app.add_systems(Update, perceive.before(BigBrainSet::Scorers));
    app.add_systems(
        Update,
        (act.in_set(BigBrainSet::Actions), resolve_and_record.after(BigBrainSet::Actions)),
    );

    let mut resolver = world.resolver(1);
    for (row, (_, side)) in (0..).zip(roster) {
        let id = resolver.add(brawler, side);
        let at = Vec2::new(6.0 + 18.0 * f32::from(side), 4.0 + 2.0 * f32::from(row as u8));
        let fighter = Fighter { id, side, at, facing: 180.0 * f32::from(side), next_swing: row };
        app.world_mut().spawn((fighter, Brain::new(world.agent(brawler, id, 1))));
    }
    let path =
        env::args_os().nth(1).map_or_else(|| env::temp_dir().join("bevy-brawl.jsonl.zst"), PathBuf::from);
    let units = roster.map(|(name, side)| (name, ["west", "east"][usize::from(side)], brawler));
    app.insert_resource(Game { tick: 0, resolver, swing, trace: TraceWriter::create(&path, &world, units)? });

    let mut fighters = app.world_mut().query::<&Fighter>();
    let mut contested =
        |app: &App| [0, 1].iter().all(|&side| fighters.iter(app.world()).any(|one| one.side == side));
    while contested(&app) && app.world().resource::<Game>().tick < TIME_LIMIT {
        app.update();
    }
    assert!(!contested(&app), "the battle ends before the time limit");

    let game = app.world_mut().remove_resource::<Game>().ok_or("no game")?;
    game.trace.finish()?;
    println!("One side is left after {} ticks. Watch it with: skirmish view {}", game.tick, path.display());
    Ok(())
}

fn perceive(game: Res<Game>, mut brains: Query<(&Fighter, &mut Brain)>, fighters: Query<&Fighter>) {
    if !game.tick.is_multiple_of(TICKS_BETWEEN_THINKS) {
        return;
    }
    let share_of_health = |fighter: &Fighter| game.resolver.health(fighter.id) / 100.0;
    for (me, mut brain) in &mut brains {
        let perception = brain.perception();
        let mut danger = 0.0;
        for enemy in fighters.iter().filter(|other| other.side != me.side) {
            let distance = me.at.distance(enemy.at);
            perception.enemy(enemy.id).set("distance", distance).set("target_health", share_of_health(enemy));
            danger += f32::from(distance < 5.0);
        }
        perception.own().set("health", share_of_health(me)).set("danger", danger);
    }
}

fn act(
    mut game: ResMut<Game>,
    mut actions: Query<(&Actor, &BrainAction, &mut ActionState)>,
    mut fighters: Query<&mut Fighter>,
) {
    let everyone: Vec<Fighter> = fighters.iter().copied().collect();
    for (Actor(actor), action, mut state) in &mut actions {
        match *state {
            ActionState::Requested => *state = ActionState::Executing,
            ActionState::Cancelled => *state = ActionState::Failure,
            _ => {}
        }
        let (ActionState::Executing, Ok(mut me)) = (&*state, fighters.get_mut(*actor)) else { continue };
        let enemies = everyone.iter().filter(|other| other.side != me.side);
        let minded = enemies.filter(|enemy| action.target().is_none_or(|target| target == enemy.id));
        let Some(enemy) = minded.min_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at))) else {
            continue;
        };
        let towards = (enemy.at - me.at).normalize_or(Vec2::X);
        me.facing = towards.to_angle().to_degrees();
        match action.action() {
            "approach" => me.at += towards * METRES_A_TICK,
            "disengage" => me.at -= towards * METRES_A_TICK * 0.7,
            "strike" if game.tick >= me.next_swing => {
                let swing = game.swing;
                me.next_swing = game.tick + TICKS_BETWEEN_SWINGS;
                game.resolver.attack(me.id, swing, None);
            }
            _ => {}
        }
    }
}

fn resolve_and_record(
    game: ResMut<Game>,
    mut fighters: Query<(Entity, &mut Fighter, &Brain)>,
    mut commands: Commands,
) {
    let Game { tick, resolver, trace, .. } = game.into_inner();
    for (_, fighter, _) in &fighters {
        resolver.place(fighter.id, fighter.at, fighter.facing);
    }
    let events = resolver.step().to_vec();
    trace.events(&events);
    for (entity, mut fighter, brain) in &mut fighters {
        for event in &events {
            if let Event::Hit(hit) = event
                && hit.target == fighter.id
            {
                fighter.at += hit.push * hit.knockback;
            }
        }
        fighter.at = fighter.at.clamp(Vec2::splat(0.5), Vec2::new(29.5, 19.5));
        // Just before the next think, big-brain has settled on its answer to the last.
        if let Some(intent) = brain.intent().filter(|_| (*tick + 1).is_multiple_of(TICKS_BETWEEN_THINKS)) {
            trace.decision(&intent);
        }
        let health = resolver.health(fighter.id);
        trace.place(fighter.id, fighter.at, fighter.facing, health);
        if health == 0.0 {
            commands.entity(entity).despawn();
        }
    }
    trace.end_tick().expect("the trace can be written");
    *tick += 1;
}
