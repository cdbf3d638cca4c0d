//! Mistakes in a brain's states, places and named attacks.

use skirmish_worlds::World;

use crate::support::*;

const SOUND: &str = "\
brains:
  own:
    states:
      calm: {to: {angry: {health: {max: 50%}}}}
      angry: {}
    places:
      nest:
        from: [{ring: {radius: 3, count: 8}}]
        gates: {away: {min: 1}}
    options:
      hit: {action: use, attack: slash, then: move}
      move: {action: go, place: nest, states: [angry]}
      wait: {gates: {since_option: {of: hit, min: 1}}}
creatures:
  hero: {weapons: [sword], brain: own}
teams:
  us: {spawn: [{creature: hero, at: [5, 5]}]}
  them: {spawn: [{creature: archer, at: [15, 5]}]}
";

#[test]
fn each_mistake_is_named_at_its_line() {
    assert!(world(SOUND).warnings().is_empty());
    let cases: [(&str, &str, &[&str]); 15] = [
        ("attack: slash", "attack: slahs", &["unknown attack `slahs`", "`slash`?"]),
        (
            "attack: slash",
            "attack: bow.loose",
            &["`hero` has this brain, and carries no attack called `bow.loose`"],
        ),
        ("attack: slash, ", "", &["`use` needs an attack"]),
        ("then: move", "then: mvoe", &["unknown option `mvoe`", "`move`?"]),
        ("place: nest", "place: nets", &["unknown place `nets`", "`nest`?"]),
        ("place: nest, ", "", &["`go` needs a place"]),
        ("states: [angry]", "states: [angyr]", &["unknown state `angyr`", "`angry`?"]),
        ("to: {angry", "to: {angyr", &["unknown state `angyr`", "`angry`?"]),
        ("since_option: {of: hit,", "travel_time: {", &["`travel_time` is about a place"]),
        ("away: {min", "health: {min", &["`health` is not about a place"]),
        ("of: hit, ", "", &["`since_option` needs `of`"]),
        ("since_option: {of: hit,", "health: {of: hit,", &["`health` takes no `of`"]),
        ("radius: 3,", "around: nobody, radius: 3,", &["unknown point, area or unit `nobody`"]),
        ("{ring: {radius: 3, count: 8}}", "{area: yard}", &["unknown area `yard`"]),
        (
            "{ring: {radius: 3, count: 8}}",
            "{grid: {radius: 30, step: 1}}",
            &["candidates in this query", "256"],
        ),
    ];
    for (sound, mistaken, says) in cases {
        let line = SOUND.lines().position(|line| line.contains(sound)).unwrap() + 1;
        let at = format!("world.yaml:{line}:");
        refused(with_files(&SOUND.replace(sound, mistaken), &[]), &[says, &[&at]].concat());
    }
}

#[test]
fn a_state_that_cannot_be_reached_is_pointed_out() {
    let yaml = SOUND.replace("angry: {}", "angry: {}\n      lost: {to: {calm: {}}}");
    let world: World = loaded(with_files(&yaml, &[]));
    let warnings: Vec<_> = world.warnings().iter().map(ToString::to_string).collect();
    let is_it =
        |text: &str| text.contains("the state `lost` can't be reached") && text.contains("world.yaml:6:");
    assert!(warnings.len() == 1 && is_it(&warnings[0]), "{warnings:#?}");
}

fn options_of_mine(changes: &str) -> Vec<skirmish_ai::BrainOption> {
    let world =
        World::parse(&format!("brains: {{mine: {{extends: fighter, options: {{{changes}}}}}}}")).unwrap();
    world.compiled().playbook().brains.iter().find(|brain| brain.name == "mine").unwrap().options.clone()
}

#[test]
fn any_option_of_fighter_can_be_switched_off_though_another_asks_about_it() {
    let all = options_of_mine("");
    for option in &all {
        assert_eq!(options_of_mine(&format!("{}: {{enabled: false}}", option.name)).len(), all.len() - 1);
    }
}

#[test]
fn a_worlds_own_option_takes_nothing_from_a_later_one_of_the_librarys_with_its_name() {
    let gates = |name: &str, body: &str| {
        options_of_mine(&format!("{name}: {body}"))
            .iter()
            .find(|option| option.name == name)
            .unwrap()
            .gates
            .len()
    };
    assert_eq!(gates("shelter", "{action: hold}"), 0);
    assert_eq!(gates("shelter", "{weight: 2}"), 2);
    // The first release had this one, and merged it even so.
    assert_eq!(gates("stand_off", "{action: hold}"), 2);
}
