//! Bad input from a game gets an error that names it, and no order of calls makes a panic.

use skirmish_ai::Order;
use skirmish_battle::{Hits, HostError, HostedBattle, Setup};
use skirmish_sim::{
    AttackId, UnitId,
    random::{Purpose, roll},
};
use skirmish_trace::Recording;
use skirmish_worlds::{Override, World};

use crate::support::*;

#[track_caller]
fn says<T>(result: Result<T, HostError>, words: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_mistake_is_named_and_changes_nothing() {
    let (mut game, [red, blue]) = duel(&yard(), Hits::Host, 5.0);
    let (cut, here) = (game.world().attack("sabre", "cut").unwrap(), at(1.0, 1.0));
    game.remove(blue).unwrap();
    let saved = game.save();
    says(game.add("rde", "knight", here, 0.0), "no team `rde`; did you mean `red`?");
    says(game.add("red", "night", here, 0.0), "no creature `night`; did you mean `knight`?");
    says(game.add("red", "ogre", here, 0.0), "add `ogre: {extends: ogre}` to its `creatures`");
    says(game.add("red", "knight", at(-1.0, 1.0), 0.0), "off the ground, which is from [0, 0] to [30, 20]");
    says(game.place(red, at(f32::NAN, 1.0), 0.0), "a place cannot be NaN");
    says(game.place(red, here, f32::INFINITY), "a facing cannot be inf");
    says(game.place(blue, here, 0.0), "has been removed");
    says(game.remove(UnitId::new(9)), "there is no unit 9");
    says(game.set_health(red, f32::NAN), "health cannot be NaN");
    says(game.set_health(red, 101.0), "`health` of `knight`, which is 100");
    says(game.hit(red, red, cut, f32::NAN), "not NaN");
    says(game.hit(UnitId::new(9), red, cut, 1.0), "there is no unit 9");
    says(game.attack(red, AttackId(999), None), "no attack number 999");
    says(game.attack(red, cut, Some(blue)), "has been removed");
    says(game.order(red, Order::MoveTo(at(f32::NAN, 0.0))), "cannot be NaN");
    says(game.set_door("gaet", true), "did you mean `gate`?");
    says(game.record("no/such/folder/trace.jsonl"), "no/such/folder");
    for seconds in [f32::NAN, -0.1, 16.0] {
        says(game.step(seconds), "a step takes from 0 to 5 seconds");
    }
    assert!(game.save() == saved);

    game.set_health(red, 0.0).unwrap();
    game.step(TICK).unwrap();
    says(game.set_health(red, 50.0), "is dead");
}

#[test]
fn a_bad_level_is_named() {
    let new = |setup| HostedBattle::new(&yard(), setup);
    says(new(Setup::default().size(at(f32::NAN, 1.0))), "the size of the ground cannot be NaN");
    says(new(Setup::default().size(at(-5.0, 1.0))), "the game's ground");
    let square = [at(1.0, 1.0), at(2.0, 1.0), at(2.0, 2.0), at(1.0, 2.0)];
    says(new(Setup::default().wall(&square, None).wall(&square[..2], None)), "wall 1");
    says(new(Setup::default().wall(&[square[0], square[2], square[1], square[3]], None)), "wall 0");
    says(new(Setup::default().wall(&square, Some(f32::NAN))), "wall 0");
    let mut empty =
        HostedBattle::new(&World::parse("creatures: {imp: {}}").unwrap(), Setup::default()).unwrap();
    says(empty.add("red", "imp", at(1.0, 1.0), 0.0), "add `teams: {red: {}}`");
}

#[test]
fn any_calls_in_any_order_give_finite_commands_and_a_whole_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    for (case, (name, world)) in (0..).zip(bundled()) {
        let mut game =
            lined_up(&world, Setup::default().hits([Hits::Resolver, Hits::Host][case as usize % 2]));
        let (defs, mut draws) = (world.compiled().defs(), 0..);
        let mut share = || roll(case, Purpose::Choice, draws.next().unwrap());
        let mut saved = game.save();
        game.record(&path).unwrap();
        for _ in 0..250 {
            let [kind, first, second, third, fourth] = [(); 5].map(|()| share());
            let pick = |share: f32, among: usize| (share * among as f32) as usize;
            let [unit, other] =
                [first, second].map(|it| UnitId::from_index(pick(it, game.units().count() + 3)));
            let (attack, place) =
                (AttackId::from_index(pick(third, defs.attacks.len())), defs.arena.size * at(third, fourth));
            let (team, creature) = (
                &defs.teams[pick(first, defs.teams.len())],
                &defs.creatures[pick(second, defs.creatures.len())],
            );
            // Refusals are expected.
            _ = match pick(kind, 200) {
                0 => game.restore(&saved).map(drop),
                1 => {
                    game.reload(&world.with(&[Override::new("creatures.newcomer", "{}")]).unwrap()).map(drop)
                }
                2 => game.reload(&world).map(drop),
                3 => game.record(&path),
                4..8 => {
                    saved = game.save();
                    Ok(())
                }
                8..14 => game.remove(unit),
                14..28 => game.add(&team.name, &creature.name, place, 720.0 * third).map(drop),
                28..50 => game.place(unit, place, 720.0 * first),
                50..60 => game.set_health(unit, 60.0 * third - 10.0),
                60..70 => game.set_driven(unit, third < 0.5),
                70..85 => game.attack(unit, attack, (fourth < 0.7).then_some(other)),
                85..100 => game.hit(unit, other, attack, 30.0 * fourth),
                100..105 => game.order(unit, Order::AttackUnit(attack, other, None)),
                105..110 => {
                    defs.arena.doors.first().map_or(Ok(()), |door| game.set_door(&door.name, third < 0.5))
                }
                _ => game.step(0.3 * first * first).map(|commands| {
                    assert!(
                        commands.iter().all(|it| it.velocity.is_finite() && it.facing.is_finite()),
                        "{name}"
                    );
                }),
            };
        }
        game.finish_recording().unwrap();
        assert_eq!(Recording::open(&path).unwrap().shortfall(), None, "{name}");
    }
}
