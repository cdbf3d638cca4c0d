//! The library as a game uses it.

use skirmish_ai::{Perception, Subject, ThinkError, Vocabulary};
use skirmish_battle::TraceWriter;
use skirmish_sim::{Event, UnitId, Vec2};
use skirmish_worlds::{Loader, World};

use crate::support::Sandbox;

const ME: UnitId = UnitId::new(0);
const PREY: UnitId = UnitId::new(1);

fn vampires() -> World {
    let vocabulary = Vocabulary::default().input("thirst", Subject::Own).action("bite", Subject::Enemy);
    let yaml = "creatures:
  vampire:
    brain:
      commitment: 0.2
      options:
        wait: {weight: 0.5}
        bite: {gates: {distance: {max: 2}}, considerations: {thirst: {}}}";
    Loader::new().vocabulary(vocabulary).parse("vampire.yaml", yaml).unwrap()
}

fn perception(thirst: f32) -> Perception {
    let mut perception = Perception::default();
    perception.own().set("thirst", thirst);
    perception.enemy(PREY).set("distance", 1.0);
    perception
}

#[test]
fn an_agent_commits_to_its_choice_and_heeds_what_is_ruled_out() {
    let world = vampires();
    let mut agent = world.agent(world.creature("vampire").unwrap(), ME, 1);
    assert_eq!(agent.inputs().map(|input| input.0).collect::<Vec<_>>(), ["distance", "thirst"]);
    let mut think = |perception: &Perception| agent.think(perception).unwrap().action().unwrap().to_owned();
    let actions = [0.45, 0.55, 0.65, 0.45, 0.4].map(|thirst| think(&perception(thirst)));
    assert_eq!(actions, ["wait", "wait", "bite", "bite", "wait"]);

    let mut garlic = perception(1.0);
    garlic.enemy(PREY).rule_out("bite");
    assert_eq!(think(&garlic), "wait");
}

#[test]
fn a_shared_agent_can_weigh_and_commits_to_nothing() {
    let world = vampires();
    let agent = world.agent(world.creature("vampire").unwrap(), ME, 1);
    let weigh = |thirst| agent.weigh(&perception(thirst)).unwrap().action().unwrap().to_owned();
    assert_eq!([0.65, 0.45].map(weigh), ["bite", "wait"]);
}

#[test]
fn a_missing_or_misspelt_input_is_an_error() {
    let world = vampires();
    let mut agent = world.agent(world.creature("vampire").unwrap(), ME, 1);
    let missing = ThinkError::MissingInput { input: "thirst".into(), target: None };
    assert_eq!(agent.think(&perception(f32::NAN)).unwrap_err(), missing);
    let mut misspelt = perception(1.0);
    misspelt.own().set("thrist", 1.0);
    assert_eq!(agent.think(&misspelt).unwrap_err(), ThinkError::UnknownName { name: "thrist".into() });
}

#[test]
fn a_games_trace_opens_in_replay_and_why() {
    let (world, sandbox) = (vampires(), Sandbox::new());
    let vampire = world.creature("vampire").unwrap();
    let units = [("count", "old", vampire), ("upstart", "new", vampire)];
    let mut trace = TraceWriter::create(sandbox.path("t.jsonl"), &world, units).unwrap();
    let mut agent = world.agent(vampire, ME, 1);
    for (thirst, health) in [(0.3, 100.0), (0.9, 0.0)] {
        let intent = agent.think(&perception(thirst)).unwrap();
        trace.decision(&intent);
        if let Some(target) = intent.target() {
            trace.hit(ME, target, "fangs", 100.0);
        }
        trace.place(ME, Vec2::new(5.0, 5.0), 0.0, 100.0);
        trace.place(PREY, Vec2::new(6.0, 5.0), 180.0, health);
        trace.end_tick().unwrap();
    }
    trace.finish().unwrap();

    sandbox.run("replay t.jsonl").ok().says("upstart is killed by count").says("Win for old");
    let why = sandbox.run("why t.jsonl --unit count --tick 0 --action bite").ok();
    why.says("lost by 0.20; it would win with thirst above 0.5");
    sandbox.run("replay t.jsonl --verify").exits(2).warns("rules of its own");
}

#[test]
fn the_resolver_trades_blows_parries_flies_rounds_and_reports_each_death_once() {
    let world = World::parse(
        "weapons:
  blade: {parry: true, attacks: {cut: {shape: {circle: {radius: 2}}, damage: 60, crit: {chance: 0, flank_bonus: 0}}}}
  bow: {attacks: {loose: {shot: {spread: 0, speed: 60}, damage: 10}}}
creatures: {duellist: {weapons: [blade, bow]}}",
    )
    .unwrap();
    let (cut, loose) = (world.attack("blade", "cut").unwrap(), world.attack("bow", "loose").unwrap());
    let mut start = world.resolver(1);
    let [a, b] = [0, 1].map(|side| start.add(world.creature("duellist").unwrap(), side));
    start.place(a, Vec2::new(5.0, 5.0), 0.0);
    start.place(b, Vec2::new(6.5, 5.0), 180.0);
    let deaths =
        |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Death { .. })).count();

    let mut trade = start.clone();
    for expected in [0, 2, 0] {
        trade.attack(a, cut, None);
        trade.attack(b, cut, None);
        assert_eq!(deaths(trade.step()), expected);
    }

    let mut parry = start.clone();
    parry.attack(a, cut, None);
    parry.parry(b);
    assert!(matches!(parry.step()[0], Event::Parried { perfect: true, .. }));
    assert_eq!(parry.health(b), 100.0);
    parry.change_health(b, -500.0);
    assert_eq!([deaths(parry.step()), deaths(parry.step())], [1, 0]);

    let mut shot = start;
    shot.place(b, Vec2::new(15.5, 5.0), 180.0);
    shot.attack(a, loose, Some(b));
    let ticks = (1..60).find(|_| shot.step().iter().any(|event| matches!(event, Event::Hit(_))));
    assert_eq!((ticks, shot.health(b)), (Some(11), 90.0));
}

#[test]
fn a_game_keeps_its_own_meaning_of_a_name_that_is_now_built_in() {
    let vocabulary = (Vocabulary::default().action("go", Subject::Own).action("use", Subject::Enemy))
        .input("faced", Subject::Own)
        .input("since_state", Subject::Own);
    // As built-in words, these would need a `place`, an `attack` and an enemy.
    let yaml = "creatures:
  pawn:
    brain:
      options:
        go: {considerations: {faced: {}}}
        use: {considerations: {since_state: {}}}";
    let world = Loader::new().vocabulary(vocabulary).parse("pawn.yaml", yaml).unwrap();
    let mut agent = world.agent(world.creature("pawn").unwrap(), ME, 1);
    assert_eq!(agent.inputs().collect::<Vec<_>>(), [("faced", Subject::Own), ("since_state", Subject::Own)]);
    let mut perception = Perception::default();
    perception.own().set("faced", 0.25).set("since_state", 0.75);
    perception.enemy(PREY);
    let intent = agent.think(&perception).unwrap();
    assert_eq!(intent.scores().collect::<Vec<_>>(), [("go", None, 0.25), ("use", Some(PREY), 0.75)]);
}

#[test]
fn a_game_need_not_give_the_inputs_that_only_the_librarys_newer_tactics_read() {
    let yaml = "creatures:
  stock: {weapons: [sword]}
  wary: {weapons: [sword], brain: {extends: fighter, options: {wait: {gates: {in_danger: {max: 5}}}}}}";
    let world = World::parse(yaml).unwrap();
    let [mut stock, wary] = ["stock", "wary"].map(|name| world.agent(world.creature(name).unwrap(), ME, 1));
    assert!(stock.inputs().all(|input| input.0 != "in_danger"));
    assert!(
        wary.inputs().any(|input| input.0 == "in_danger")
            && wary.optional_inputs().all(|input| input.0 != "in_danger")
    );
    let mut perception = Perception::default();
    for (input, subject) in stock.inputs() {
        if subject == Subject::Own { perception.own() } else { perception.enemy(PREY) }
            .set(input.to_owned(), 1.0);
    }
    assert!(stock.think(&perception).unwrap().action().is_some());
}

#[test]
fn an_agent_runs_states_cooldowns_and_combos_by_the_games_clock() {
    let yaml = "creatures:
  boss:
    weapons: [sword]
    brain:
      states: {calm: {to: {angry: {health: {max: 50%}}}}, angry: {signal: roar}}
      options:
        opener: {action: use, attack: slash, states: [angry], cooldown: 5, then: closer}
        closer: {action: use, attack: sword.slash, weight: 0}
        wait: {weight: 0.1}";
    let world = World::parse(yaml).unwrap();
    let mut agent = world.agent(world.creature("boss").unwrap(), ME, 1);
    let think = |agent: &mut skirmish_ai::Agent, time: f32, health: f32| {
        let mut perception = Perception::default();
        perception.set_time(time).own().set("health", health);
        perception.enemy(PREY);
        agent.think(&perception).unwrap()
    };
    let calm = think(&mut agent, 0.0, 1.0);
    assert_eq!((calm.state(), calm.option()), (Some("calm"), Some("wait")));
    let roused = think(&mut agent, 1.0, 0.4);
    assert_eq!(
        (roused.state(), roused.option(), roused.attack()),
        (Some("angry"), Some("opener"), Some("slash"))
    );
    assert_eq!(roused.signals().collect::<Vec<_>>(), ["roar"]);

    agent.begin();
    let swinging = think(&mut agent, 1.5, 0.4);
    assert_eq!((swinging.option(), swinging.signals().count()), (Some("opener"), 0));
    agent.finish();
    assert_eq!(think(&mut agent, 2.0, 0.4).option(), Some("closer"));
    assert_eq!(think(&mut agent, 2.5, 0.4).option(), Some("closer"));
    agent.finish();
    let options = [3.0, 6.9, 7.0].map(|time| think(&mut agent, time, 0.4).option().unwrap().to_owned());
    assert_eq!(options, ["wait", "wait", "opener"]);
}
