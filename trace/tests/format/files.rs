use std::io::{self, Read, Write};

use super::*;

/// The records that could be read, the header included, and the error that stopped the reading.
fn read(bytes: &[u8]) -> (Vec<Record>, Option<TraceError>) {
    let mut records = Vec::new();
    let error = reader(bytes).and_then(|mut reader| {
        records.push(Record::Header(reader.header().clone()));
        reader.try_for_each(|record| record.map(|record| records.push(record)))
    });
    (records, error.err())
}

fn text() -> String {
    String::from_utf8(written("t.jsonl")).unwrap()
}

#[track_caller]
fn error_of(text: &str) -> String {
    read(text.as_bytes()).1.expect("an error").to_string()
}

#[test]
fn what_is_written_reads_back_plain_or_compressed() {
    for name in ["t.jsonl", "t.jsonl.zst"] {
        let (records, error) = read(&written(name));
        assert!(error.is_none(), "{error:?}");
        assert_eq!(records, battle());
    }
}

#[test]
fn a_compressed_trace_has_a_frame_for_the_header_and_one_for_each_second() {
    let bytes = written("t.ZST");
    let (mut rest, mut frames) = (&bytes[..], 0);
    while !rest.is_empty() {
        assert_ne!(rest[4] & 0b100, 0, "the frame has a checksum");
        rest = &rest[zstd::zstd_safe::find_frame_compressed_size(rest).unwrap()..];
        frames += 1;
    }
    assert_eq!(frames, 1 + LAST_TICK.div_ceil(TICK_RATE));
    assert_eq!(zstd::decode_all(&bytes[..]).unwrap(), text().as_bytes());
}

#[test]
fn a_file_cut_at_any_byte_gives_its_whole_records_and_never_looks_whole() {
    for name in ["t.jsonl", "t.jsonl.zst"] {
        let bytes = written(name);
        let mut most = 0;
        // Without only its last line end, a plain file is whole.
        for length in 0..bytes.len() - usize::from(name == "t.jsonl") {
            let cut = &bytes[..length];
            let (records, _) = read(cut);
            assert_eq!(records, battle()[..records.len()]);
            assert!(records.len() >= most);
            most = records.len();
            if name == "t.jsonl" {
                assert_eq!(records.len(), bytes[..=length].iter().filter(|&&byte| byte == b'\n').count());
            }
            let warning = match reader(cut) {
                Ok(reader) => Recording::read(reader).unwrap().shortfall().unwrap(),
                Err(_) if length < 4 => continue,
                Err(error) => error.to_string(),
            };
            assert!(warning.contains("incomplete"), "{name} cut at {length}: {warning}");
        }
        assert!(most >= battle().len() - 1);
    }
}

#[test]
fn no_flipped_bit_in_a_compressed_trace_is_misread() {
    let (whole, battle) = (written("t.zst"), battle());
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let (records, _) = read(&bytes);
        assert_eq!(records, battle[..records.len()], "bit {bit}");
    }
}

#[test]
fn damage_is_reported_with_its_place() {
    let text = text();
    let byte = text.find(r#"{"type":"frame","tick":3"#).unwrap();
    let broken = text.replace(r#""tick":3,"units""#, r#""tick":3;"units""#);
    let place = format!("test.jsonl is damaged at line 6 (byte {byte}, after tick 2)");
    assert!(error_of(&broken).starts_with(&place), "{}", error_of(&broken));

    let mut bytes = written("t.zst");
    *bytes.last_mut().unwrap() ^= 1;
    let recording = Recording::read(reader(&bytes).unwrap()).unwrap();
    assert_eq!(recording.last_tick(), 11);
    assert!(recording.shortfall().unwrap().contains("after tick 11): the compressed data is corrupt"));
}

#[test]
fn records_that_cannot_follow_are_damage() {
    let text = text();
    for (broken, reason) in [
        (text.replace(r#""tick":3,"#, r#""tick":1,"#), "the tick goes back to 1"),
        (text.replace(r#""tick":3,"#, r#""tick":2,"#), "a second frame"),
        (text.replace(r#""unit":"b""#, r#""unit":"c""#), "no unit `c`"),
        (text.replace(r#""name":"b","x""#, r#""name":"c","x""#), "does not list the header's units"),
        (text.replace(r#""tick_rate":4"#, r#""tick_rate":0"#), "no tick rate"),
        (text.replace(r#""x":3.0"#, r#""x":1e99"#), "line 6"),
        (text.repeat(2), "a second header"),
    ] {
        assert!(error_of(&broken).contains(reason), "{reason}: {}", error_of(&broken));
    }
}

#[test]
fn a_newer_format_and_a_foreign_file_are_refused_by_name() {
    assert!(error_of(r#"{"type":"header","format":2,"units":7}"#).contains("has trace format 2"));
    assert!(error_of("name: Ambush\n").contains("is not a Skirmish trace"));
    assert!(error_of("").contains("empty"));
}

#[test]
fn unknown_fields_and_types_and_an_editors_habits_change_nothing() {
    let text = text()
        .replace(r#""type":"frame","#, r#""weather":{"rain":[1]},"type":"frame","#)
        .replace(r#""health":7.5"#, r#""health":7.5,"mood":"grim""#)
        .replace('\n', "\r\n\r\n{\"type\":\"omen\",\"tick\":\"soon\"}\r\n");
    let (records, error) = read(format!("\u{feff}{text}").as_bytes());
    assert!(error.is_none(), "{error:?}");
    assert_eq!(records, battle());
}

#[test]
fn an_endless_record_is_refused_at_the_limit() {
    let block = zstd::encode_all(io::repeat(b' ').take(1 << 20), 1).unwrap();
    let bomb = [written("t.zst"), block.repeat(4096)].concat();
    assert!(read(&bomb).1.unwrap().to_string().contains("longer than the limit of 256 MB"));
}

#[test]
fn a_full_disk_is_an_error_and_nothing_is_written_after_it() {
    /// Refuses its third write only.
    struct Flaky(Vec<u8>, u32);

    impl Write for Flaky {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 += 1;
            if self.1 == 3 { Err(io::ErrorKind::StorageFull.into()) } else { self.0.write(bytes) }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut disk = Flaky(Vec::new(), 0);
    let mut writer = Writer::new(&mut disk, Path::new("t.zst")).unwrap();
    let errors: Vec<_> = battle().iter().filter_map(|record| writer.write(record).err()).collect();
    assert!(errors[0].to_string().starts_with("cannot write t.zst"));
    assert!(writer.flush().is_err());
    drop(writer);
    assert_eq!(read(&disk.0).0.last().unwrap().tick(), TICK_RATE - 1);
}
