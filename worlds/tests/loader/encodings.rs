//! Files that are not Unicode.

use skirmish_worlds::{Error, Loader, World};

use crate::support::*;

const CYRILLIC: &[u8] = b"name,health\norc,80\n\xc3\xee\xe1\xeb\xe8\xed,45";
const JAPANESE: &[u8] = b"name,health\norc,80\n\x83\x53\x83\x75\x83\x8a\x83\x93,45";

fn with_table(yaml: &str, csv: &[u8]) -> Result<World, Error> {
    Loader::new().file("s.csv", csv)?.parse("world.yaml", yaml)
}

fn stating(label: &str, csv: &[u8]) -> Result<World, Error> {
    with_table(&format!("tables: [{{file: s.csv, encoding: {label}}}]"), csv)
}

#[track_caller]
fn warned(outcome: Result<World, Error>, file: &str, parts: &[&str]) {
    let warnings = warnings_in(&loaded(outcome), file);
    assert!(warnings.len() == 1 && parts.iter().all(|part| warnings[0].contains(part)), "{warnings:#?}");
}

#[test]
fn any_file_that_is_taken_for_windows_1252_gets_a_warning_at_its_first_such_byte() {
    for csv in [CYRILLIC, JAPANESE] {
        warned(with_table("tables: s.csv", csv), "s.csv", &["s.csv:3:1", "Windows-1252"]);
    }
    let mixed = b"name: \xc3\x89p\xc3\xa9e\n# caf\xe9";
    let including = Loader::new().file("b.yaml", mixed).unwrap().parse("a.yaml", "include: b.yaml");
    warned(including.clone(), "b.yaml", &["b.yaml:2:6", "Windows-1252"]);
    warned(loaded(including).with(&set(&["time_limit=1"])), "b.yaml", &["b.yaml:2:6"]);
}

#[test]
fn an_error_that_garbled_text_causes_names_the_encoding() {
    let yaml = "tables: s.csv\nteams: {t: {spawn: {creature: Гоблин}}}";
    refused(with_table(yaml, CYRILLIC), &["unknown creature", "`s.csv` is not Unicode", "`encoding`"]);
}

#[test]
fn a_table_is_read_in_the_encoding_that_it_states() {
    let cases = [
        ("windows-1251", CYRILLIC, "Гоблин"),
        ("Shift_JIS", JAPANESE, "ゴブリン"),
        ("latin1", b"name,health\nb\x9cuf,45", "bœuf"),
        ("windows-1251", "\u{feff}name,health\nГоблин,45".as_bytes(), "Гоблин"),
    ];
    for (label, csv, name) in cases {
        let world = loaded(stating(label, csv));
        assert_eq!(creature(&world, name).health, 45.0);
        assert_eq!(warnings_in(&world, "s.csv"), [""; 0]);
    }
}

#[test]
fn a_stated_encoding_that_cannot_be_right_is_pointed_out() {
    refused(stating("klingon", CYRILLIC), &["world.yaml:1:34", "unknown encoding `klingon`"]);
    refused(stating("utf-8", CYRILLIC), &["s.csv:3:1", "not valid UTF-8"]);
    warned(stating("windows-1251", "name,health\nорк,1".as_bytes()), "s.csv", &["s.csv:2:1", "valid UTF-8"]);
}
