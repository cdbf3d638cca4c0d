//! Rerunning a trace, and naming the first record that the rerun does not give.

use std::{collections::VecDeque, fmt, io::Read};

use serde_json::Value;
use skirmish_battle::{Battle, record::Recorder};
use skirmish_sim::RULES_VERSION;
use skirmish_trace::{Header, Outcome, Reader, Record, Tick, TraceError};
use skirmish_worlds::{Loader, World};

/// How far a trace and its rerun agree.
#[derive(Clone, Debug)]
pub struct Verified {
    pub records: u64,
    pub tick: Tick,
    /// Whether the trace's `end` was reached.
    pub complete: bool,
    pub mismatch: Option<Mismatch>,
}

#[derive(Clone, Debug)]
pub struct Mismatch {
    pub line: u64,
    pub tick: Tick,
    pub what: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tick {}, line {}: {}", self.tick, self.line, self.what)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error(transparent)]
    Trace(#[from] TraceError),
    #[error(
        "the trace was recorded under rules version {0}, and this release has version {RULES_VERSION}; \
         it can be viewed, but a rerun would not match"
    )]
    OtherRules(u32),
    #[error("the trace was written by a game with rules of its own; it can be viewed, but not rerun")]
    NoWorld,
    #[error("the world in the trace does not load:\n{0}")]
    World(#[from] skirmish_worlds::Error),
}

/// Compares in constant memory, record by record.
pub fn verify(mut reader: Reader<impl Read>) -> Result<Verified, VerifyError> {
    let header = reader.header().clone();
    let mut battle = Battle::new(&world_of(&header)?, header.seed);
    let mut recorder = Recorder::start(&mut battle, header.detail.clone());
    let mut expected: VecDeque<Record> = recorder.drain().skip(1).collect();
    let mut verified = Verified { records: 1, tick: 0, complete: false, mismatch: None };
    while let Some(recorded) = reader.next().transpose()? {
        while expected.is_empty() && battle.outcome().is_none() {
            match &recorded {
                _ if recorded.tick() > battle.tick() => recorder.step(&mut battle),
                Record::Order(order) => match recorder.translator().cast(&battle).read_order(order) {
                    Some((unit, order)) => recorder.order(&mut battle, unit, order),
                    None => break,
                },
                Record::Edit(edit) if recorder.edit(&mut battle, &world_of(&edit.header)?).is_ok() => {}
                // A battle that was stopped between thinned frames gets a last one.
                Record::Frame(_) => recorder.stop(&battle),
                Record::End(end) if end.outcome == Outcome::Stopped => recorder.stop(&battle),
                Record::Header(_)
                | Record::Resources(_)
                | Record::Condition(_)
                | Record::Decision(_)
                | Record::Edit(_)
                | Record::End(_)
                | Record::Event(_) => break,
            }
            expected.extend(recorder.drain());
        }
        if let Some(what) = compare(&recorded, expected.pop_front().as_ref()) {
            let tick = recorded.tick().min(battle.tick());
            verified.mismatch = Some(Mismatch { line: reader.line(), tick, what });
            break;
        }
        verified.records += 1;
        verified.tick = recorded.tick();
        verified.complete = matches!(recorded, Record::End(_));
    }
    Ok(verified)
}

fn world_of(header: &Header) -> Result<World, VerifyError> {
    if header.world.is_null() {
        Err(VerifyError::NoWorld)
    } else if header.rules != RULES_VERSION {
        Err(VerifyError::OtherRules(header.rules))
    } else {
        Ok(Loader::new().resolved(&header.world)?)
    }
}

fn compare(recorded: &Record, rerun: Option<&Record>) -> Option<String> {
    let json = |record: &Record| {
        // By way of text, so that a 32-bit number shows as it does in the file.
        serde_json::to_string(record).and_then(|text| serde_json::from_str(&text)).unwrap_or(Value::Null)
    };
    let rerun = match (recorded, rerun) {
        // The two name different files as the source of their brains.
        (Record::Edit(_), Some(Record::Edit(_))) => return None,
        (_, Some(rerun)) if rerun == recorded => return None,
        (_, Some(rerun)) => rerun,
        (_, None) => {
            return Some(format!("the trace has {}, and the rerun does not", label(&json(recorded))));
        }
    };
    let (a, b) = (json(recorded), json(rerun));
    if a["type"] != b["type"] || a["tick"] != b["tick"] {
        return Some(format!("the trace has {}, the rerun {}", label(&a), label(&b)));
    }
    let (path, ours, theirs) = first_unequal(String::new(), &a, &b);
    Some(format!("in {}, {} is {ours} in the trace and {theirs} in the rerun", label(&a), &path[1..]))
}

fn label(record: &Value) -> String {
    let whose = record["unit"].as_str().or(record["attacker"].as_str());
    let whose = whose.map_or(String::new(), |unit| format!(" of {unit}"));
    format!("the `{}` record{whose} at tick {}", record["type"].as_str().unwrap_or_default(), record["tick"])
}

fn first_unequal<'a>(path: String, a: &'a Value, b: &'a Value) -> (String, &'a Value, &'a Value) {
    let inner = match (a, b) {
        (Value::Object(ours), Value::Object(theirs)) => ours
            .keys()
            .chain(theirs.keys())
            .map(|key| (key.clone(), &a[key], &b[key]))
            .find(|(_, a, b)| a != b),
        (Value::Array(ours), Value::Array(theirs)) => {
            (0..ours.len().max(theirs.len())).find(|&index| a[index] != b[index]).map(|index| {
                (a[index]["name"].as_str().map_or(index.to_string(), Into::into), &a[index], &b[index])
            })
        }
        _ => None,
    };
    match inner {
        Some((key, a, b)) => first_unequal(format!("{path}.{key}"), a, b),
        None if path.is_empty() => (".a number".into(), a, b),
        None => (path, a, b),
    }
}
