//! Every input of a think opens to what it was made from.

use std::collections::BTreeMap;

use skirmish_ai::{Input, Takes};
use skirmish_battle::live::{Live, Origin};
use skirmish_worlds::World;

/// Swords, rifles, blasts, a heal, a pit and a door. `HALF` and `REST` stand for a consideration for each input.
const WORLD: &str = "
time_limit: 12
arena:
  size: [30, 16]
  pits: [{at: [15, 14], size: [3, 2]}]
  obstacles: [{at: [24, 3.5], size: [1, 7]}, {at: [24, 12.5], size: [1, 7]}]
  doors: {gate: {at: [24, 8], size: [1, 2], health: 400}}
  areas: {keep: {at: [28, 8], size: [2, 2]}}
weapons:
  flask:
    attacks:
      bomb: {shape: {circle: {radius: 3}}, placed: {range: 25, delay: 1.5}, cooldown: 5, damage: 20, effects: [{status: slow}]}
brains:
  nosy:
    extends: fighter
    doze: 0
    options:
      pry: {action: strike, weight: 0.001, signal: psst, considerations: {HALF}}
      snoop: {action: strike, weight: 0.001, considerations: {REST}}
creatures:
  blade: {extends: soldier, weapons: [sword, flask], brain: nosy}
  gun: {extends: rifleman, weapons: [rifle, flask], brain: nosy}
  witch: {health: 300, mana: 100, weapons: [staff, flask], brain: nosy}
teams:
  us:
    spawn:
      - {creature: blade, at: [10, 8], count: 3, facing: 0}
      - {creature: gun, at: [4, 8], facing: 0}
      - {creature: witch, at: [6, 6], facing: 0}
      - {creature: blade, at: [21, 2], duty: {reach: keep}}
  them:
    spawn:
      - {creature: blade, at: [16, 8], count: 3, facing: 180}
      - {creature: witch, at: [19, 10], facing: 180}";

/// Every origin of every kept think, each checked against the reading that the think recorded.
fn origins() -> Vec<Origin> {
    let vocabulary = skirmish_ai::Vocabulary::default();
    let consideration = |&input: &Input| {
        let of = input.takes().map_or("", |takes| match takes {
            Takes::Status => ", of: slow",
            Takes::Attack => ", of: bomb",
            Takes::Signal => ", of: psst",
            Takes::Option => ", of: strike",
            Takes::Landmark => ", of: keep",
        });
        format!("{}: {{range: [0, 1], output: [0.9, 1]{of}}}", vocabulary.input_name(input))
    };
    let all: Vec<_> = Input::BUILT_IN.iter().map(consideration).collect();
    let (half, rest) = all.split_at(all.len() / 2);
    let yaml = WORLD.replace("HALF", &half.join(", ")).replace("REST", &rest.join(", "));
    let mut live = Live::new(&World::parse(&yaml).unwrap(), 1);
    live.run_to(u32::MAX);
    let units = 0..live.recording().header().units.len();
    let mut origins = Vec::new();
    for think in units.flat_map(|unit| live.recording().decisions(unit)) {
        let found = live.inquire(think, None).expect("the rerun matches").origins;
        let about_others = think.candidates.iter().map(|it| (Some(it.name), &it.inputs));
        for (unit, readings) in about_others.chain([(None, &think.inputs)]) {
            for &(name, value) in &readings.0 {
                let origin = found.iter().find(|it| (it.info.name, it.unit) == (name, unit));
                assert!(origin.is_some_and(|it| is_near(it.value, value)), "{name} is {value}: {origin:?}");
            }
        }
        origins.extend(found);
    }
    origins
}

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= 0.002 * b.abs().max(1.0)
}

#[test]
fn every_input_is_read_directly_or_opens_to_terms_that_make_it() {
    let mut opens = BTreeMap::new();
    for origin in origins() {
        let name = origin.info.name.as_str().split('(').next().unwrap();
        *opens.entry(name).or_insert(false) |= origin.parts.as_ref().is_none_or(|parts| !parts.is_empty());
        let terms: Vec<f32> = origin.parts.iter().flatten().map(|part| part.value).collect();
        assert!(terms.iter().all(|term| term.is_finite()), "{origin:#?}");
        let made = match name {
            "enemies" | "allies" | "attackers" | "under_fire" | "focus" | "shooters" | "engaged" => {
                terms.len() as f32
            }
            "health" | "target_health" | "turn_time" | "cover" | "at_risk" => terms[0] / terms[1],
            "in_danger" | "whim" => terms.iter().sum(),
            "fear" => terms[0] * (1.0 - terms[1]),
            "gap" => terms[0] - terms[1],
            "priority" if terms[0] > 0.0 => terms[terms.len() - 1] / terms[0],
            "shot_share" if terms[0] > 0.0 => terms[0] / (terms[0] + terms[1]),
            "contact_time" if terms.len() == 4 => (terms[0] - terms[1]).max(0.0) / terms[2] + terms[3],
            _ => continue,
        };
        assert!(is_near(made, origin.value), "its terms make {made}: {origin:#?}");
    }
    assert_eq!(opens.len(), Input::BUILT_IN.len());
    opens.retain(|_, opens| !*opens);
    assert_eq!(opens, BTreeMap::new(), "these never had a term");
}
