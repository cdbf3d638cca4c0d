//! `skirmish replay`: tell a recording's story, or check it against a rerun.

use std::path::PathBuf;

use serde_json::json;
use skirmish_lab::traces::{Account, Verified, verify};
use skirmish_trace::{Reader, Record};

use crate::shared::{CommandResult, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// A trace, as `run --trace` writes
    trace: PathBuf,
    /// Rerun the battle, and name the first record that differs
    #[arg(long)]
    verify: bool,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> CommandResult {
    let reader = Reader::open(&args.trace)?;
    if args.verify { check(reader, &args) } else { tell(reader, &args) }
}

fn tell(reader: Reader, args: &Args) -> CommandResult {
    let header = reader.header().clone();
    let mut account = Account::default();
    let (mut tick, mut end) = (0, None);
    for record in std::iter::once(Ok(Record::Header(header.clone()))).chain(reader) {
        let record = record?;
        tick = record.tick();
        if !args.json
            && let Some(line) = account.push(&record)
        {
            say!("{line}");
        }
        if let Record::End(last) = record {
            end = Some(last);
        }
    }
    if args.json {
        let end = end.as_ref();
        let summary = json!({
            "world": header.name, "seed": header.seed, "tick": tick, "complete": end.is_some(),
            "outcome": end.map(|end| end.outcome), "winner": end.and_then(|end| end.winner),
            "hash": end.map(|end| &end.hash), "reason": end.and_then(|end| end.reason),
        });
        say!("{summary}");
    } else {
        say!("\n{}", account.summary());
    }
    if end.is_none() {
        note!("warning: {} is incomplete: it was cut short at tick {tick}", args.trace.display());
    }
    Ok(Verdict::Passed)
}

fn check(reader: Reader, args: &Args) -> CommandResult {
    let Verified { records, tick, complete, mismatch } = verify(reader)?;
    let file = args.trace.display();
    match &mismatch {
        _ if args.json => {
            let difference =
                mismatch.as_ref().map(|at| json!({"tick": at.tick, "line": at.line, "what": at.what}));
            say!(
                "{}",
                json!({"records": records, "tick": tick, "complete": complete, "difference": difference})
            );
        }
        Some(mismatch) => say!("{file} differs from its rerun. The first difference is at {mismatch}"),
        None if complete => say!("{file} matches its rerun: {records} records over {tick} ticks."),
        None => say!(
            "{file} is incomplete, and matches its rerun as far as it goes: {records} records, to tick {tick}."
        ),
    }
    Ok(Verdict::passed_if(mismatch.is_none()))
}
