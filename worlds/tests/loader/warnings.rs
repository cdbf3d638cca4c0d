//! Likely mistakes.

use skirmish_worlds::World;

use crate::support::*;

#[test]
fn each_likely_mistake_gets_one_warning() {
    let cases: [(&[&str], &str); 18] = [
        (&["weapons.axe.attacks.chop.cost.stamina=101"], "`raider` can never pay 101 stamina for `chop`"),
        (&["weapons.bow.attacks.loose.cost.charges=21"], "never has this many charges"),
        (&["weapons.bow.attacks.loose.cost=null"], "no attack spends"),
        (&["teams.watch.spawn.1.at=[20, 5]"], "`archer` starts inside a wall"),
        (&["arena.pits=[{at: [9, 17], size: [2, 2]}]"], "`archer` starts inside a pit"),
        (&["arena.obstacles.0.at=[90, 5]"], "wholly outside"),
        (&["arena.obstacles.+={at: [30, 14], size: [0.5, 28]}"], "`warg` cannot reach any enemy"),
        (&["weapons.axe.attacks.chop.crit.chance=0.31"], "outside the safe range"),
        (&["weapons.axe.parry.window=0.5"], "0.1 to 0.2"),
        (
            &["weapons.axe.attacks.chop={shape: {circle: {radius: 2}}, crit: {inner_radius: 1.9}}"],
            "0.6 to 1.0",
        ),
        (&["weapons.bow.attacks.loose.lunge=2"], "`lunge` does nothing"),
        (&["creatures.warg.resistances.slashng=0.5"], "did you mean `slashing`?"),
        (&["teams.raiders.spawn.0.count=5000"], "don't fit"),
        (&["weapons.axe.attacks.chop.type=slashing."], "did you mean `slashing`?"),
        (&["weapons.axe.attacks.chop.windup=450"], "outlasts the battle"),
        (&["creatures.gaurd={health: 5}"], "did you mean `guard`?"),
        (&["statuses.poison.damage=9"], "changes no battle"),
        (&["teams=null"], "no units"),
    ];
    let ambush = loaded(World::load("ambush"));
    for (changes, expected) in cases {
        let warnings: Vec<_> =
            loaded(ambush.with(&set(changes))).warnings().iter().map(ToString::to_string).collect();
        assert!(warnings.len() == 1 && warnings[0].contains(expected), "{changes:?}: {warnings:#?}");
    }
}

#[test]
fn a_curves_number_that_its_shape_ignores_is_pointed_out() {
    let world = world("brains: {b: {options: {wait: {considerations: {health: {exponent: 3}}}}}}");
    assert!(world.warnings().iter().any(|warning| warning.message == "`exponent` does nothing here"));
}

#[test]
fn the_second_test_of_a_name_is_pointed_out() {
    let tests = ["name: short, ", "name: test 4, ", "name: short, ", ""]
        .map(|name| format!("  - {{{name}expect: {{seconds: {{max: 5}}}}}}\n"));
    let world = world(&format!("include: drill\ntests:\n{}", tests.concat()));
    let found: Vec<_> =
        world.warnings().iter().map(|one| (one.location.line, one.message.as_str())).collect();
    assert_eq!(found, [(5, "a second test is named `short`"), (6, "a second test is named `test 4`")]);
    assert!(world.warnings()[0].to_string().contains("the first is at world.yaml:3"));
    assert_eq!(world.tests().len(), 4);
}
