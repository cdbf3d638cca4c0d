//! big-brain picks what Skirmish's own scorer picks.

use bevy::prelude::*;
use big_brain::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use skirmish_ai::{Agent, Perception, Subject};
use skirmish_big_brain::{Brain, BrainAction, SkirmishPlugin};
use skirmish_sim::UnitId;

/// Updates from a new perception to the new action's `Executing`: cancel, spawn, request.
const LATENCY: usize = 3;

fn agent(brain: &str) -> Agent {
    let world = skirmish_worlds::World::parse(&format!("creatures: {{it: {{brain: {brain}}}}}")).unwrap();
    world.agent(world.creature("it").unwrap(), UnitId::new(0), 1)
}

/// An app whose one actor stops and starts its actions as soon as it is asked to.
fn app_with(agent: Agent) -> (App, Entity) {
    fn obey(mut states: Query<&mut ActionState, With<BrainAction>>) {
        for mut state in &mut states {
            match *state {
                ActionState::Requested => *state = ActionState::Executing,
                ActionState::Cancelled => *state = ActionState::Failure,
                _ => {}
            }
        }
    }

    let mut app = App::new();
    app.add_plugins((BigBrainPlugin::new(Update), SkirmishPlugin::new(Update)));
    app.add_systems(Update, obey.in_set(BigBrainSet::Actions));
    let actor = app.world_mut().spawn(Brain::new(agent)).id();
    // The Thinker is attached, initialised and started.
    (0..3).for_each(|_| app.update());
    (app, actor)
}

/// Shows the actor something, and gives the option and target that it is executing after some updates.
fn react(
    app: &mut App,
    actor: Entity,
    perception: &Perception,
    updates: usize,
) -> Option<(String, Option<UnitId>)> {
    app.world_mut().get_mut::<Brain>(actor).unwrap().perception().clone_from(perception);
    (0..updates).for_each(|_| app.update());
    let mut actions = app.world_mut().query::<(&BrainAction, &ActionState)>();
    let running = actions.iter(app.world()).find(|(_, state)| **state == ActionState::Executing);
    running.map(|(action, _)| (action.option().to_owned(), action.target()))
}

fn random_perception(agent: &Agent, random: &mut Pcg32) -> Perception {
    let mut perception = Perception::default();
    let (enemies, allies) = (random.random_range(0..4), random.random_range(0..3));
    for (input, subject) in agent.inputs() {
        let input = input.to_owned();
        let mut value =
            || [0.0, 1.0, random.random(), random.random_range(0.0..15.0)][random.random_range(0..4)];
        if subject == Subject::Own {
            perception.own().set(input, value());
            continue;
        }
        for enemy in 0..enemies {
            perception.enemy(UnitId::new(1 + enemy)).set(input.clone(), value());
        }
        for ally in 0..allies {
            perception.ally(UnitId::new(10 + ally)).set(input.clone(), value());
        }
    }
    perception
}

#[test]
fn the_thinker_follows_the_fighter_brain_through_two_thousand_perceptions() {
    let mut ours = agent("{extends: fighter, randomness: 0}");
    let (mut app, actor) = app_with(ours.clone());
    let mut random = Pcg32::seed_from_u64(7);
    let mut options = std::collections::BTreeSet::new();
    for step in 0..2000 {
        let perception = random_perception(&ours, &mut random);
        let intent = ours.think(&perception).unwrap();
        let expected = intent.option().map(|option| (option.to_owned(), intent.target()));
        assert_eq!(react(&mut app, actor, &perception, LATENCY), expected, "step {step}");
        options.extend(expected.map(|choice| choice.0));
    }
    assert!(options.len() > 8, "only {options:?} were chosen");
}

fn with_health(health: f32) -> Perception {
    let mut perception = Perception::default();
    perception.own().set("health", health);
    perception
}

const TWO_OPTIONS: &str =
    "{options: {wait: {gates: {health: {min: 0.5}}}, disengage: {gates: {health: {min: 0.1, max: 0.4}}}}}";

#[test]
fn a_change_of_mind_takes_three_updates() {
    let (mut app, actor) = app_with(agent(TWO_OPTIONS));
    assert_eq!(react(&mut app, actor, &with_health(1.0), LATENCY), Some(("wait".into(), None)));
    assert_eq!(react(&mut app, actor, &with_health(0.2), LATENCY - 1), None);
    assert_eq!(react(&mut app, actor, &with_health(0.2), 1), Some(("disengage".into(), None)));
}

#[test]
fn an_action_stops_when_every_option_is_closed_or_an_input_is_missing() {
    let (mut app, actor) = app_with(agent(TWO_OPTIONS));
    for closing in [with_health(0.0), Perception::default()] {
        assert!(react(&mut app, actor, &with_health(1.0), LATENCY).is_some());
        assert_eq!(react(&mut app, actor, &closing, LATENCY), None);
    }
    assert!(app.world().get::<Brain>(actor).unwrap().error().unwrap().to_string().contains("health"));
}
