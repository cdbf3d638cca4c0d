use super::*;

fn recording(keep: impl Fn(&Record) -> bool) -> Recording {
    let mut recording = Recording::new(header());
    battle().into_iter().filter(keep).for_each(|record| recording.push(record));
    recording
}

#[test]
fn every_frame_comes_back_in_any_order() {
    let recording = recording(|_| true);
    for tick in (0..=LAST_TICK).rev() {
        assert_eq!(recording.frame_at(tick), frame(tick));
    }
    assert_eq!(recording.frame_at(Tick::MAX).units, frame(LAST_TICK).units);
    assert_eq!(recording.lane(0), [(0, Some("wait".into())), (6, Some("strike".into()))]);
    assert_eq!(recording.events_in(2..=11).iter().map(|event| event.tick).collect::<Vec<_>>(), [6, 11]);
    assert_eq!(recording.unit_at(2, 0), None);
    assert_eq!(recording.shortfall(), None);
}

#[test]
fn places_between_thinned_frames_are_interpolated() {
    let recording = recording(|record| record.tick() % 4 == 0);
    assert_eq!(recording.unit_at(0, 5).unwrap().at(), [5.0, 0.1]);
}

#[test]
fn a_truncated_recording_grows_again_and_leaves_its_clone_alone() {
    let mut recording = recording(|_| true);
    let ghost = recording.clone();
    recording.truncate(4);
    assert_eq!((recording.last_tick(), recording.events().len(), recording.end()), (4, 1, None));
    recording.push(Record::Frame(Frame { tick: 5, ..frame(9) }));
    assert_eq!(recording.frame_at(5).units, frame(9).units);
    assert_eq!(recording.lane(0)[1].0, 5);
    assert_eq!(ghost.frame_at(5), frame(5));
}
