//! Writing, reading and indexing, on a small made-up battle.

mod files;
mod recording;

use std::{path::Path, sync::Arc};

use skirmish_trace::*;

const TICK_RATE: Tick = 4;
const LAST_TICK: Tick = 13;

fn header() -> Arc<Header> {
    let unit = |name: &str| Unit {
        name: name.into(),
        team: "red".into(),
        creature: "orc".into(),
        brain: None,
        standby_brain: None,
    };
    Arc::new(Header {
        format: FORMAT_VERSION,
        tick_rate: TICK_RATE,
        arena: Arena { size: [20.0, 20.0], ..Arena::default() },
        teams: vec![Team { name: "red".into(), side: "red".into(), color: None }],
        creatures: vec![Creature { name: "orc".into(), forms: vec![Form::default()], ..Creature::default() }],
        units: vec![unit("орк"), unit("b")],
        ..Header::default()
    })
}

/// The first unit walks a metre a tick, and changes its mind at tick 6.
fn frame(tick: Tick) -> Frame {
    let option = Some(if tick < 6 { "wait" } else { "strike" }.into());
    let walker = UnitState { option, ..UnitState::new("орк".into(), [tick as f32, 0.1], 0.0, 50.0) };
    Frame {
        tick,
        units: vec![walker, UnitState::new("b".into(), [9.0, 9.0], 180.0, 7.5)],
        ..Frame::default()
    }
}

fn battle() -> Vec<Record> {
    let mut records = vec![Record::Header(header())];
    for tick in 0..=LAST_TICK {
        if tick % 5 == 1 {
            let kind = EventKind::Spotted { unit: "b".into(), target: "орк".into() };
            records.push(Record::Event(Event { tick, kind }));
        }
        records.push(Record::Frame(frame(tick)));
    }
    let hash = "0123456789abcdef".to_owned();
    records.push(Record::End(End {
        reason: None,
        tick: LAST_TICK,
        outcome: Outcome::Draw,
        winner: None,
        stalemate: false,
        hash,
    }));
    records
}

fn written(name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, Path::new(name)).unwrap();
    battle().iter().for_each(|record| writer.write(record).unwrap());
    drop(writer);
    bytes
}

fn reader(bytes: &[u8]) -> Result<Reader<&[u8]>, TraceError> {
    Reader::new(bytes, Path::new("test.jsonl"))
}
