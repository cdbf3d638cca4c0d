//! Files of earlier formats, which every release must open. They are never edited or made again.

use std::{fs, path::PathBuf};

use serde_json::Value;
use skirmish_trace::{Reader, Record, Recording};
use skirmish_worlds::Loader;

use crate::support::{Sandbox, repository};

fn fixtures(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository("tests/fixtures").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let found: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    assert!(!found.is_empty(), "no *{ending} in {folder}");
    found
}

#[test]
fn worlds_of_format_1_load_and_run() {
    for world in fixtures("world-1", ".world.yaml") {
        let arguments = ["run", world.to_str().unwrap(), "--set", "time_limit=2", "--json"];
        assert!(Sandbox::new().run_args(&arguments).ok().json()["agent_ticks"].as_u64().unwrap() > 0);
    }
}

/// Whether `new` has all that `old` has. It may have more fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => old.iter().all(|(key, value)| keeps(&new[key], value)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn traces_of_format_1_open_with_nothing_lost() {
    for trace in fixtures("trace-1", ".jsonl.zst") {
        let text = String::from_utf8(zstd::decode_all(fs::File::open(&trace).unwrap()).unwrap()).unwrap();
        let reader = Reader::open(&trace).unwrap();
        let header = reader.header().clone();
        let records: Vec<_> =
            std::iter::once(Record::Header(header.clone())).chain(reader.map(Result::unwrap)).collect();
        assert_eq!(records.len(), text.lines().count());
        for (record, line) in records.iter().zip(text.lines()) {
            let again: Value = serde_json::from_str(&serde_json::to_string(record).unwrap()).unwrap();
            assert!(keeps(&again, &serde_json::from_str(line).unwrap()), "{line}\nis read as\n{again}");
        }

        assert_eq!(Recording::open(&trace).unwrap().shortfall(), None);
        assert!(header.world.is_null() || Loader::new().resolved(&header.world).is_ok());
        Sandbox::new().run_args(&["replay", trace.to_str().unwrap()]).ok().says(&header.name);
    }
}
