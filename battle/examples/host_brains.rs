//! Uses the brains alone: a game with its own inputs, actions and rules asks a YAML brain what to do, and
//! writes a trace to look at. Give it a file name to keep the trace under.

use std::{env, error::Error, path::PathBuf};

use skirmish_ai::{Perception, Subject, Vocabulary};
use skirmish_battle::TraceWriter;
use skirmish_sim::{UnitId, Vec2};
use skirmish_worlds::Loader;

const BRAINS: &str = "
name: Vampire
rules: {tick_rate: 10}
brains:
  vampire:
    options:
      wait: {weight: 0.1}
      stalk:
        weight: 0.6
        considerations: {thirst: {}}
      bite:
        gates: {distance: {max: 1.2}}
        considerations: {thirst: {curve: power, exponent: 0.5}}
creatures:
  vampire: {brain: vampire}
  villager: {brain: idle}
";

const VAMPIRE: UnitId = UnitId::new(0);
const VILLAGER: UnitId = UnitId::new(1);

fn main() -> Result<(), Box<dyn Error>> {
    let vocabulary = Vocabulary::default()
        .input("thirst", Subject::Own)
        .action("stalk", Subject::Enemy)
        .action("bite", Subject::Enemy);
    let world = Loader::new().vocabulary(vocabulary).parse("vampire.yaml", BRAINS)?;
    let (vampire, villager) =
        world.creature("vampire").zip(world.creature("villager")).ok_or("no creature")?;
    let mut agent = world.agent(vampire, VAMPIRE, 1);

    let path = env::args_os().nth(1).map_or_else(|| env::temp_dir().join("vampire.jsonl"), PathBuf::from);
    let units = [("count", "undead", vampire), ("baker", "village", villager)];
    let mut trace = TraceWriter::create(&path, &world, units)?;

    let (mut at, prey) = (Vec2::new(8.0, 10.0), Vec2::new(25.0, 18.0));
    let (mut thirst, mut blood) = (0.0_f32, 100.0);
    for _ in 0..600 {
        let mut perception = Perception::default();
        perception.own().set("thirst", thirst);
        perception.enemy(VILLAGER).set("distance", at.distance(prey));

        let intent = agent.think(&perception)?;
        match intent.action() {
            Some("stalk") => at = at.move_towards(prey, 0.3_f32.min(at.distance(prey) - 1.0)),
            Some("bite") => {
                trace.hit(VAMPIRE, VILLAGER, "bite", 10.0);
                (thirst, blood) = ((thirst - 0.3).max(0.0), blood - 10.0);
            }
            _ => {}
        }
        thirst = (thirst + 0.005).min(1.0);

        trace.decision(&intent);
        trace.place(VAMPIRE, at, (prey - at).to_angle().to_degrees(), 100.0);
        trace.place(VILLAGER, prey, 0.0, blood);
        trace.end_tick()?;
        if blood <= 0.0 {
            break;
        }
    }
    trace.finish()?;

    assert_eq!(blood, 0.0);
    println!("Watch it with: skirmish view {}", path.display());
    Ok(())
}
