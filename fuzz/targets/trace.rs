//! A trace, plain or compressed, and the questions that the viewer asks of it.
#![no_main]

use std::path::Path;

use skirmish_trace::{Reader, Recording};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let recording = match Reader::new(input, Path::new("trace")).and_then(Recording::read) {
        Ok(recording) => recording,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let last = recording.last_tick();
    recording.shortfall();
    for tick in [0, last / 2, last] {
        for unit in 0..recording.frame_at(tick).units.len() {
            recording.unit_at(unit, tick);
            recording.resources_at(unit, tick);
            recording.condition_at(unit, tick);
            recording.decision_at(unit, tick);
        }
        recording.events_in(tick..=last).iter().for_each(|event| drop(event.kind.to_string()));
    }
});
