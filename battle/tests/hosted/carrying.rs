//! Reloading the YAML, and saved games.

use skirmish_battle::{Carried, Hits, HostedBattle, Setup};
use skirmish_sim::{Life, UnitId};
use skirmish_worlds::{Override, World};

use crate::support::*;

fn edited(change: &str) -> World {
    yard().with(&[change.parse::<Override>().unwrap()]).unwrap()
}

fn line_up(game: &HostedBattle) -> Vec<(UnitId, [i32; 3], Life)> {
    let rounded = |number: f32| (number * 100.0).round() as i32;
    let view = |unit| game.unit(unit).unwrap();
    let entry = |(unit, it): (_, skirmish_battle::UnitView)| {
        (unit, [it.position.x, it.position.y, it.health].map(rounded), it.life)
    };
    game.units().map(|unit| entry((unit, view(unit)))).collect()
}

/// A fight with a wounded unit, a dead one, a removed one and a player.
fn under_way() -> HostedBattle {
    let (mut game, [red, _]) = duel(&yard(), Hits::Resolver, 2.0);
    let [dead, removed, player] = [("snake", 2.0), ("slinger", 4.0), ("knight", 6.0)]
        .map(|(who, y)| game.add("red", who, at(20.0, y), 0.0).unwrap());
    game.set_health(dead, 0.0).unwrap();
    game.set_health(red, 70.0).unwrap();
    game.remove(removed).unwrap();
    game.set_driven(player, true).unwrap();
    run(&mut game, 1.0);
    game
}

#[test]
fn a_restored_battle_goes_on_exactly_as_the_saved_one_in_every_bundled_world() {
    for (name, world) in bundled() {
        let mut game = lined_up(&world, Setup::default());
        for _ in 0..3 {
            game.step(2.507).unwrap();
            let mut restored = HostedBattle::new(&world, Setup::default()).unwrap();
            assert_eq!(restored.restore(&game.save()).unwrap(), Carried::Whole, "{name}");
            assert_eq!(run(&mut restored, 1.0), run(&mut game, 1.0), "{name}");
            assert!(restored.save() == game.save(), "{name}");
        }
    }
}

#[test]
fn what_was_reported_just_before_a_save_is_in_it() {
    for world in [yard(), edited("creatures.knight.speed=3")] {
        let (mut game, [red, blue]) = duel(&yard(), Hits::Resolver, 20.0);
        game.set_health(red, 40.0).unwrap();
        game.set_health(blue, 0.0).unwrap();
        let mut restored = HostedBattle::new(&world, Setup::default()).unwrap();
        restored.restore(&game.save()).unwrap();
        restored.step(TICK).unwrap();
        assert_eq!(
            (restored.unit(red).unwrap().health, restored.unit(blue).unwrap().life),
            (40.0, Life::Dead)
        );
    }
}

#[test]
fn a_save_of_another_world_or_version_gives_its_units() {
    let game = under_way();
    let mut other = HostedBattle::new(&edited("creatures.wolf={health: 5}"), Setup::default()).unwrap();
    assert!(
        matches!(other.restore(&game.save()).unwrap(), Carried::Units(reason) if reason.contains("changed"))
    );
    assert_eq!(line_up(&other), line_up(&game));
    assert!(run(&mut other, 2.0).0.iter().any(|command| command.attack.is_some()));
    assert_eq!(other.unit(UnitId::new(4)).unwrap().position, at(20.0, 6.0), "the player is still the game's");
}

#[test]
fn a_save_of_format_1_restores() {
    let mut game = HostedBattle::new(&yard(), Setup::default()).unwrap();
    game.restore(include_bytes!("save-1.bin")).unwrap();
    let lives: Vec<_> = line_up(&game).into_iter().map(|(unit, _, life)| (unit.index(), life)).collect();
    assert_eq!(lives, [(0, Life::Alive), (1, Life::Alive), (2, Life::Dead), (4, Life::Alive)]);
    assert!(game.unit(UnitId::new(0)).unwrap().health <= 70.0);
}

#[test]
fn a_damaged_save_is_refused_and_the_battle_is_kept() {
    let mut game = under_way();
    let saved = game.save();
    for place in (0..saved.len()).step_by(23) {
        let mut flipped = saved.clone();
        flipped[place] ^= 0x10;
        for bytes in [&flipped, &saved[..place]] {
            assert!(game.restore(bytes).unwrap_err().to_string().contains("cannot be restored"));
        }
    }
    let newer = game.restore(br#"{"skirmish_save":2}"#).unwrap_err().to_string();
    assert!(newer.contains("newer version") && game.save() == saved);
}

#[test]
fn an_edited_number_or_brain_takes_effect_in_the_middle_of_a_swing() {
    let (mut game, [red, blue]) = duel(&yard(), Hits::Resolver, 2.0);
    game.set_driven(blue, true).unwrap();
    while game.step(TICK).unwrap()[0].attack.is_none() {}
    assert_eq!(game.reload(&edited("weapons.sabre.attacks.cut.damage=33")).unwrap(), Carried::Whole);
    run(&mut game, 0.6);
    assert_eq!(game.unit(blue).unwrap().health, 67.0);
    assert_eq!(game.reload(&edited("creatures.knight.brain={options: {wait: {}}}")).unwrap(), Carried::Whole);
    run(&mut game, 2.0);
    assert_eq!(game.option(red).unwrap(), Some("wait"));
}

#[test]
fn a_new_creature_can_be_added_after_a_reload_that_keeps_the_units_and_walls() {
    let mut game = under_way();
    let before = line_up(&game);
    assert!(matches!(game.reload(&edited("creatures.wolf={health: 5}")).unwrap(), Carried::Units(_)));
    assert_eq!(line_up(&game), before);
    assert_eq!(game.add("blue", "wolf", at(1.0, 1.0), 0.0).unwrap(), UnitId::new(5));

    let setup = Setup::default().wall(&[at(1.0, 1.0), at(2.0, 1.0), at(2.0, 2.0)], None);
    let mut game = HostedBattle::new(&yard(), setup).unwrap();
    game.reload(&edited("creatures.wolf={health: 5}")).unwrap();
    assert_eq!(game.world().get("arena.obstacles").unwrap().as_array().unwrap().len(), 1);
}

#[test]
fn a_reload_that_would_strand_a_unit_is_refused_and_changes_nothing() {
    let mut game = under_way();
    let saved = game.save();
    let error = game.reload(&edited("creatures.knight=null")).unwrap_err().to_string();
    assert!(error.contains("`knight`") && game.save() == saved, "{error}");
    assert!(game.reload(&edited("creatures.snake=null")).is_ok(), "the dead need no creature");
}

#[test]
fn a_save_outlives_a_creature_of_its_world() {
    let mut patched = HostedBattle::new(&edited("creatures.knight=null"), Setup::default()).unwrap();
    assert!(matches!(patched.restore(&under_way().save()).unwrap(), Carried::Units(_)));
    assert!(patched.units().eq([UnitId::new(2)]) && patched.step(TICK).unwrap().is_empty());
}
