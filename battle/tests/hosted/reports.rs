//! What a game says is believed, and acted on.

use std::collections::BTreeSet;

use skirmish_ai::Order;
use skirmish_battle::{Activity, Hits, HostedBattle, Setup};
use skirmish_sim::{Event, Life, Vec2};
use skirmish_worlds::{Override, World};

use crate::support::*;

fn damage(events: &[Event]) -> Vec<f32> {
    events
        .iter()
        .filter_map(|event| if let Event::Hit(hit) = event { Some(hit.damage) } else { None })
        .collect()
}

#[test]
fn an_attack_is_cued_and_then_released_at_its_target() {
    let (mut game, [red, blue]) = duel(&yard(), Hits::Resolver, 2.0);
    game.set_driven(blue, true).unwrap();
    let own: Vec<_> = run(&mut game, 2.0).0.into_iter().filter(|command| command.unit == red).collect();
    let begun = own.iter().position(|command| command.attack.is_some()).unwrap();
    let released = own.iter().position(|command| command.release.is_some()).unwrap();
    assert_eq!((released - begun, own[begun + 1].activity), (30, Activity::WindingUp));
    let release = own[released].release.unwrap();
    assert_eq!((Some(release.id), release.target), (game.world().attack("sabre", "cut"), Some(blue)));
    assert_eq!(release.at, at(7.0, 10.0));
    assert!(game.unit(blue).unwrap().health < 100.0);
}

#[test]
fn where_the_game_judges_hits_only_it_changes_health() {
    let (mut game, [red, blue]) = duel(&yard(), Hits::Host, 2.0);
    let (commands, events) = run(&mut game, 5.0);
    assert!(commands.iter().any(|command| command.release.is_some()) && damage(&events).is_empty());

    let bite = game.world().attack("fang", "bite").unwrap();
    game.hit(red, blue, bite, 12.5).unwrap();
    let events = run(&mut game, 3.0).1;
    assert_eq!(damage(&events), [12.5]);
    assert!(events.iter().any(|event| matches!(event, Event::Suffered { .. })), "the venom took");
    assert_eq!(game.unit(blue).unwrap().health, 100.0);

    game.hit(red, blue, bite, 200.0).unwrap();
    game.set_health(blue, -100.0).unwrap();
    let (commands, events) = run(&mut game, 1.0);
    assert!(events.contains(&Event::Death { unit: blue, killer: Some(red), fell: false }));
    assert!(commands.iter().filter(|command| command.unit == blue).map(|it| it.life).eq([Life::Dead]));
}

#[test]
fn a_game_that_repeats_the_health_that_it_was_told_undoes_no_hit() {
    let health_after = |echoes: bool| {
        let (mut game, _) = duel(&yard(), Hits::Resolver, 2.0);
        for _ in 0..600 {
            for command in game.step(0.007).unwrap().to_vec().iter().filter(|_| echoes) {
                game.set_health(command.unit, command.health).unwrap();
            }
        }
        game.units().map(|unit| game.unit(unit).unwrap().health).sum::<f32>()
    };
    assert!(health_after(false) < 200.0);
    assert_eq!(health_after(true), health_after(false));
}

#[test]
fn the_last_health_reported_before_a_tick_counts() {
    let (mut game, [red, blue]) = duel(&yard(), Hits::Host, 20.0);
    for (unit, health) in [(red, 0.0), (blue, 10.0), (red, 60.0), (blue, 100.0)] {
        game.set_health(unit, health).unwrap();
    }
    run(&mut game, 0.1);
    assert_eq!([red, blue].map(|unit| game.unit(unit).unwrap().health), [60.0, 100.0]);
}

#[test]
fn a_hit_from_behind_turns_its_victim_round() {
    let faces_it = |is_reported: bool| {
        let world = yard().with(&[Override::new(
            "creatures.knight.brain",
            "{options: {approach: {}, wait: {weight: 0.1}}}",
        )]);
        let (mut game, [red, blue]) = duel(&world.unwrap(), Hits::Host, 15.0);
        game.set_driven(blue, true).unwrap();
        game.place(red, at(5.0, 10.0), 180.0).unwrap();
        if is_reported {
            game.hit(blue, red, game.world().attack("sling", "cast").unwrap(), 7.0).unwrap();
        }
        run(&mut game, 1.0);
        game.unit(red).unwrap().position.x > 6.0
    };
    assert!(faces_it(true) && !faces_it(false));
}

#[test]
fn a_brain_parries_the_attack_that_the_game_saw_its_player_begin() {
    let parrying = "{parry: {window: 0.3}, brain: {options: {parry: {gates: {incoming: {min: 0.01}}}, wait: {weight: 0.01}}}}";
    let world = yard().with(&[Override::new("creatures.knight", parrying)]).unwrap();
    let (mut game, [player, foe]) = duel(&world, Hits::Resolver, 1.5);
    game.set_driven(player, true).unwrap();
    assert!(run(&mut game, 1.0).0.iter().all(|command| command.activity == Activity::Ready));
    game.attack(player, game.world().attack("sabre", "cut").unwrap(), None).unwrap();
    assert!(run(&mut game, 1.0).0.iter().any(|it| (it.unit, it.activity) == (foe, Activity::Parrying)));
}

#[test]
fn a_players_shot_is_resolved_and_their_body_stays_where_the_game_has_it() {
    let (mut game, [player, foe]) = duel(&yard(), Hits::Resolver, 10.0);
    game.set_driven(player, true).unwrap();
    game.order(foe, Order::Stop).unwrap();
    game.place(player, at(5.0, 10.0), 20.0).unwrap();
    game.attack(player, game.world().attack("sling", "cast").unwrap(), Some(foe)).unwrap();
    let (commands, events) = run(&mut game, 1.0);
    assert_eq!(damage(&events).len(), 1);
    let mut own = commands.iter().filter(|command| command.unit == player);
    assert!(own.all(|command| command.velocity == Vec2::ZERO && (command.facing - 20.0).abs() < 1e-3));

    game.set_driven(player, false).unwrap();
    run(&mut game, 1.0);
    assert!(game.unit(player).unwrap().position.x > 6.0 && game.option(player).unwrap().is_some());
}

#[test]
fn a_players_steps_are_heard() {
    let is_noticed = |speed: f32| {
        let world = yard().with(&[Override::new(
            "creatures.knight.brain",
            "{options: {approach: {}, wait: {weight: 0.1}}}",
        )]);
        let (mut game, [player, foe]) = duel(&world.unwrap(), Hits::Resolver, 2.0);
        game.set_driven(player, true).unwrap();
        game.place(foe, at(7.0, 10.0), 0.0).unwrap();
        (0..30).any(|frame| {
            game.place(player, at(5.0, 10.0 + speed * frame as f32 * TICK), 0.0).unwrap();
            game.step(TICK).unwrap();
            game.option(foe).unwrap() == Some("approach")
        })
    };
    assert!(is_noticed(3.0) && !is_noticed(0.0));
}

#[test]
fn the_games_walls_are_walked_round_and_a_door_opens_when_it_says() {
    let wall = |low: f32, high: f32| [at(24.5, low), at(25.5, low), at(25.5, high), at(24.5, high)];
    let setup = Setup::default().wall(&wall(0.0, 9.0), None).wall(&wall(11.0, 20.0), None);
    let mut game = HostedBattle::new(&yard(), setup).unwrap();
    let unit = game.add("red", "knight", at(20.0, 3.0), 0.0).unwrap();
    game.order(unit, Order::MoveTo(at(28.0, 3.0))).unwrap();
    run(&mut game, 8.0);
    assert!(game.unit(unit).unwrap().position.x < 24.5);
    game.set_door("gate", true).unwrap();
    run(&mut game, 8.0);
    assert!(game.unit(unit).unwrap().position.distance(at(28.0, 3.0)) < 0.1);
}

#[test]
fn units_come_and_go_at_any_time_and_the_battle_never_ends() {
    let world = yard().with(&[Override::new("time_limit", 1)]).unwrap();
    let (mut game, [red, blue]) = duel(&world, Hits::Resolver, 2.0);
    run(&mut game, 0.3);
    game.remove(blue).unwrap();
    let (commands, events) = run(&mut game, 3.0);
    assert!(commands.iter().all(|command| command.unit == red) && damage(&events).is_empty());
    assert!(!events.contains(&Event::Escaped { unit: blue }) && game.unit_name(blue).is_ok());
    assert!(game.units().eq([red]));

    let near = game.unit(red).unwrap().position.lerp(at(15.0, 10.0), 0.3);
    let snake = game.add("blue", "snake", near, 0.0).unwrap();
    let events = run(&mut game, 20.0).1;
    assert_eq!(events[0], Event::Entered { unit: snake, summoner: None });
    assert_eq!(game.unit(snake).unwrap().life, Life::Dead);
}

#[test]
fn a_crowd_that_the_world_does_not_list_fights_it_out() {
    let mut game = HostedBattle::new(&yard(), Setup::default()).unwrap();
    for index in 0..200 {
        let place = at(2.0 + (index % 20) as f32, 2.0 + (index / 20) as f32 * 1.5);
        game.add(if place.x < 12.0 { "red" } else { "blue" }, "knight", place, 0.0).unwrap();
    }
    assert!(damage(&run(&mut game, 3.0).1).len() > 20);
}

#[test]
fn a_line_of_the_spawn_list_gives_its_brain_and_every_name_is_new() {
    let world = World::parse(
        "
creatures: {guard: {}, raider: {}}
brains: {idler: {options: {wait: {}}}, roamer: {options: {advance: {}}}}
teams:
  red:
    spawn:
      - {creature: guard, brain: idler}
      - {creature: guard, brain: roamer}
      - {creature: raider, name: chief, brain: idler}
      - {creature: raider, name: guard-4}
  blue: {spawn: [{creature: guard}]}",
    );
    let mut game = HostedBattle::new(&world.unwrap(), Setup::default()).unwrap();
    let added = ["guard", "guard", "guard", "chief", "chief", "guard-4", "guard", "raider"];
    let mut add =
        |team, who, index: usize| game.add(team, who, at(2.0 + 2.0 * index as f32, 5.0), 0.0).unwrap();
    let units: Vec<_> = added.iter().enumerate().map(|(index, who)| add("red", who, index)).collect();
    add("blue", "guard", 15);
    run(&mut game, 0.5);
    let options: Vec<_> = units[..5].iter().map(|&unit| game.option(unit).unwrap().unwrap()).collect();
    assert_eq!(options, ["wait", "advance", "advance", "wait", "wait"]);
    let names: BTreeSet<_> = game.units().map(|unit| game.unit_name(unit).unwrap()).collect();
    assert!(names.len() == 9 && names.contains("chief") && names.contains("guard-2"), "{names:?}");
}

#[test]
fn a_player_is_knocked_back_as_far_as_anybody() {
    let world = yard().with(&[Override::new("weapons.sabre.attacks.cut.knockback", 3)]).unwrap();
    let flies = |is_driven: bool| {
        let (mut game, [red, blue]) = duel(&world, Hits::Host, 2.0);
        [red, blue].into_iter().for_each(|unit| game.order(unit, Order::Stop).unwrap());
        game.set_driven(blue, is_driven).unwrap();
        game.hit(red, blue, game.find_attack("sabre", "cut").unwrap(), 1.0).unwrap();
        let mut place = at(7.0, 10.0);
        for _ in 0..200 {
            place += game.step(0.007).unwrap()[1].velocity * 0.007;
            game.place(blue, place, 180.0).unwrap();
        }
        place.x - 7.0
    };
    assert!(flies(false) > 1.0 && (flies(true) - flies(false)).abs() < 0.01);
}

#[test]
fn the_wanted_facing_is_where_a_turn_will_end() {
    let (mut game, [red, _]) = duel(&yard(), Hits::Resolver, 20.0);
    game.order(red, Order::Face(at(5.0, 20.0))).unwrap();
    let command = game.step(TICK).unwrap()[0];
    assert!(command.facing < 45.0 && (command.wanted_facing - 90.0).abs() < 1e-3, "{command:?}");
}

#[test]
fn a_wall_that_is_put_in_a_units_way_is_walked_round() {
    let mut game = HostedBattle::new(&yard(), Setup::default()).unwrap();
    let unit = game.add("red", "knight", at(2.0, 10.0), 0.0).unwrap();
    game.order(unit, Order::MoveTo(at(20.0, 10.0))).unwrap();
    run(&mut game, 1.0);
    game.set_walls([(&[at(10.0, 7.0), at(11.0, 7.0), at(11.0, 13.0), at(10.0, 13.0)][..], None)]).unwrap();
    assert!(run(&mut game, 10.0).0.iter().any(|command| command.velocity.y.abs() > 1.0));
    assert!(game.unit(unit).unwrap().position.distance(at(20.0, 10.0)) < 0.1);
}

#[test]
fn an_attack_on_its_own_user_needs_no_report() {
    let horn = "{attacks: {blow: {shape: {circle: {radius: 1}}, affects: self, effects: [{summon: snake}]}}}";
    let world = yard()
        .with(&[Override::new("weapons.horn", horn), Override::new("creatures.knight.weapons", "[horn]")]);
    let (mut game, [red, blue]) = duel(&world.unwrap(), Hits::Host, 20.0);
    game.set_driven(blue, true).unwrap();
    game.order(red, Order::Attack(game.find_attack("horn", "blow").unwrap())).unwrap();
    let (commands, events) = run(&mut game, 2.0);
    let snake = game.units().nth(2).unwrap();
    assert!(events.contains(&Event::Entered { unit: snake, summoner: Some(red) }));
    assert!(commands.iter().any(|command| command.unit == snake));
}
