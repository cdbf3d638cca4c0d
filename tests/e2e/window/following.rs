//! `view --follow`, on a game that is running.

use std::{fs::OpenOptions, io::Write};

use skirmish_battle::{HostedBattle, Setup};
use skirmish_sim::Vec2;
use skirmish_worlds::World;

use super::{BLUE, DUEL, Desk, ORANGE};
use crate::support::Sandbox;

fn start(folder: &Sandbox, file: &str) -> HostedBattle {
    let mut game = HostedBattle::new(&World::parse(DUEL).unwrap(), Setup::default()).unwrap();
    game.record(folder.path(file)).unwrap();
    game
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_is_followed_paused_questioned_rejoined_and_followed_into_its_next_run() {
    let folder = Sandbox::new();
    let mut game = start(&folder, "game.jsonl.zst");
    let desk = Desk::open(folder, "view --follow game.jsonl.zst --size 1280x720");
    let reaches = |tick: u32| desk.until(&format!("tick {tick}"), || (desk.tick() == tick).then_some(()));
    game.add("home", "hero", Vec2::new(6.0, 6.0), 0.0).unwrap();
    game.add("away", "mark", Vec2::new(14.0, 6.0), 180.0).unwrap();
    game.step(0.5).unwrap();
    reaches(30);
    desk.click_at(desk.until("the hero", || desk.body(BLUE)));
    desk.find("strike");
    desk.find("rest");

    desk.click("Pause");
    desk.find("Play");
    game.step(5.0).unwrap();
    desk.find("hero hits mark");
    assert_eq!(desk.tick(), 30);
    desk.click("Live");
    reaches(330);
    // At its own pace it would take ten minutes to get there.
    (0..120).for_each(|_| _ = game.step(5.0).unwrap());
    reaches(36_330);

    drop(game);
    desk.until("the end", || (!desk.shows("Live")).then_some(()));
    let mut game = start(&desk.folder, "game.jsonl.zst");
    game.add("away", "mark", Vec2::new(3.0, 3.0), 0.0).unwrap();
    game.step(0.2).unwrap();
    reaches(12);
    desk.until("only the mark", || desk.body(ORANGE).filter(|_| desk.body(BLUE).is_none()));
}

#[test]
#[ignore = "needs Xvfb"]
fn damage_is_told_and_what_came_before_it_stays() {
    let folder = Sandbox::new();
    let mut game = start(&folder, "game.jsonl");
    game.add("home", "hero", Vec2::new(6.0, 6.0), 0.0).unwrap();
    game.step(0.5).unwrap();
    let desk = Desk::open(folder, "view game.jsonl --follow --select hero --size 1280x720");
    desk.find("rest");
    OpenOptions::new()
        .append(true)
        .open(desk.folder.path("game.jsonl"))
        .unwrap()
        .write_all(b"oops\n")
        .unwrap();
    desk.find("damaged");
    desk.until("the hero", || desk.body(BLUE));
}
