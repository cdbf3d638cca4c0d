//! A game's trace can be read while it is written.

use skirmish_battle::Hits;
use skirmish_trace::Recording;
use skirmish_worlds::Override;

use crate::support::*;

#[test]
fn a_trace_has_the_reasons_within_a_tenth_of_a_second() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["game.jsonl", "game.jsonl.zst"] {
        let (path, (mut game, _)) = (folder.path().join(file), duel(&yard(), Hits::Resolver, 6.0));
        game.record(&path).unwrap();
        for tick in 1..=90 {
            game.step(TICK).unwrap();
            let recording = Recording::open(&path).unwrap();
            assert!(recording.damage().is_none() && recording.last_tick() + 6 >= tick);
        }
        drop(game);
        let recording = Recording::open(&path).unwrap();
        assert_eq!((recording.shortfall(), recording.last_tick()), (None, 90));
        assert!(recording.decision_at(0, 90).is_some_and(|decision| decision.option.is_some()));
    }
}

#[test]
fn a_trace_can_begin_late_goes_on_through_an_edit_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let story = |records: bool| {
        let (mut game, [_, blue]) = duel(&yard(), Hits::Resolver, 6.0);
        run(&mut game, 1.0);
        game.remove(blue).unwrap();
        game.add("blue", "snake", at(9.0, 12.0), 0.0).unwrap();
        if records {
            game.record(&path).unwrap();
        }
        run(&mut game, 1.0);
        game.reload(&yard().with(&[Override::new("creatures.snake.speed", 1)]).unwrap()).unwrap();
        run(&mut game, 1.0)
    };
    assert_eq!(story(true), story(false));
    let recording = Recording::open(&path).unwrap();
    assert_eq!(
        (recording.shortfall(), recording.edits().len(), recording.header().units.len()),
        (None, 1, 3)
    );
    assert!(recording.unit_at(0, 100).is_some() && recording.unit_at(2, 100).is_some());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let (mut game, _) = duel(&yard(), Hits::Resolver, 6.0);
    assert!(game.record("/dev/full").unwrap_err().to_string().contains("/dev/full"));
    game.step(TICK).unwrap();
}

#[test]
fn a_trace_does_not_replace_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.yaml");
    std::fs::write(&path, YARD).unwrap();
    let (mut game, _) = duel(&skirmish_worlds::World::load(&path).unwrap(), Hits::Resolver, 6.0);
    assert!(game.record(&path).unwrap_err().to_string().contains("the world's own files"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), YARD);
}

#[test]
fn a_follower_waits_for_the_file_and_for_the_rest_of_a_record() {
    use std::{io::Write, time::Duration};

    use skirmish_trace::{Follower, News, Reader, Record};

    let folder = tempfile::tempdir().unwrap();
    for file in ["game.jsonl", "game.jsonl.zst"] {
        let (whole, growing) = (folder.path().join(file), folder.path().join(format!("growing-{file}")));
        let (mut game, _) = duel(&yard(), Hits::Resolver, 6.0);
        game.record(&whole).unwrap();
        run(&mut game, 1.0);
        drop(game);

        let (follower, bytes, mut read) =
            (Follower::new(&growing), std::fs::read(&whole).unwrap(), Vec::new());
        let mut output = std::fs::File::create(&growing).unwrap();
        for piece in [&bytes[..2]].into_iter().chain(bytes[2..].chunks(bytes.len() / 7)) {
            output.write_all(piece).unwrap();
            std::thread::sleep(Duration::from_millis(30));
        }
        while !matches!(read.last(), Some(Record::End(_))) {
            match follower.next(Duration::from_secs(60)).expect("the end comes") {
                News::Begun(_) => assert!(read.is_empty()),
                News::Grown(records) => read.extend(records),
                News::Failed(error) => panic!("{error}"),
            }
        }
        assert_eq!(read, Reader::open(&whole).unwrap().map(Result::unwrap).collect::<Vec<_>>());
    }
}

#[test]
fn the_trace_before_a_restore_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, [_, blue]) = duel(&yard(), Hits::Resolver, 6.0);
    game.set_health(blue, 0.0).unwrap();
    run(&mut game, 0.5);
    let saved = game.save();
    game.record(folder.path().join("game.jsonl")).unwrap();
    run(&mut game, 1.0);
    game.restore(&saved).unwrap();
    run(&mut game, 0.5);
    drop(game);
    let [before, after] =
        ["previous-game.jsonl", "game.jsonl"].map(|it| Recording::open(&folder.path().join(it)).unwrap());
    assert_eq!((before.shortfall(), before.last_tick(), after.last_tick()), (None, 90, 60));
    assert!(after.events().iter().any(|event| matches!(event.kind, skirmish_trace::EventKind::Death { .. })));
}
