//! Reading a trace record by record, and checking that each can follow the last.

use std::{
    borrow::Cow,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::from_slice;

use crate::{
    error::{Damage, Position, require_files},
    lines::{Fault, Lines},
    *,
};

/// Whether a file is meant as a trace and not as a world: by its name, or else by its first line.
pub fn is_trace(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str()).map(str::to_ascii_lowercase);
    matches!(extension.as_deref(), Some("jsonl" | "ndjson" | "zst"))
        || path.is_file()
            && !matches!(Reader::open(path), Err(TraceError::NotATrace { .. } | TraceError::Read { .. }))
}

/// The records after the header. It ends after the first error, or silently where a file was cut short:
/// such a trace has no `end`. Records of unknown types are skipped.
pub struct Reader<R = File> {
    lines: Lines<R>,
    path: PathBuf,
    header: Arc<Header>,
    units: FxHashSet<Name>,
    position: Position,
    last_frame: Option<Tick>,
    ended: bool,
    stopped: bool,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, TraceError> {
        let file = require_files().and_then(|()| File::open(path));
        Self::new(file.map_err(|source| TraceError::Read { path: path.into(), source })?, path)
    }
}

impl<R: Read> Reader<R> {
    /// Reads the header. Compression is told from the content; `path` is only named in errors.
    pub fn new(input: R, path: &Path) -> Result<Self, TraceError> {
        let mut reader = Self {
            lines: Lines::new(input).map_err(|source| TraceError::Read { path: path.into(), source })?,
            path: path.into(),
            header: Arc::default(),
            units: FxHashSet::default(),
            position: Position { line: 1, ..Position::default() },
            last_frame: None,
            ended: false,
            stopped: false,
        };
        reader.header = Arc::new(reader.read_header()?);
        reader.units = reader.header.units.iter().map(|unit| unit.name).collect();
        if reader.units.len() < reader.header.units.len() {
            return Err(reader.error(Fault::Damaged("two units have the same name".into())));
        }
        Ok(reader)
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// The line of the last record read, from 1.
    pub fn line(&self) -> u64 {
        self.position.line
    }

    fn read_header(&mut self) -> Result<Header, TraceError> {
        #[derive(Deserialize)]
        struct Opening {
            r#type: String,
            format: u64,
        }

        const OPENING: &[u8] = br#"{"type":"header""#;

        let path = self.path.clone();
        let line = match self.lines.next() {
            Ok(line) => line,
            Err(fault) => return Err(self.error(fault)),
        };
        let (text, terminated) = line.map_or((&[][..], false), |line| (line.text, line.terminated));
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let reason = match from_slice::<Opening>(text) {
            Ok(Opening { r#type, format }) if r#type == "header" && format > FORMAT_VERSION.into() => {
                return Err(TraceError::NewerFormat { path, format });
            }
            Ok(Opening { r#type, format: 1.. }) if r#type == "header" => {
                let header = from_slice(text).map_err(|error| without_line(&error));
                let header = header.and_then(|header| check_header(&header).map(|()| header));
                return header.map_err(|reason| self.error(Fault::Damaged(reason)));
            }
            Err(_) if !terminated && (text.starts_with(OPENING) || OPENING.starts_with(text)) => {
                "it is empty, or incomplete before the end of its header"
            }
            Err(_) if text.starts_with(OPENING) => {
                return Err(self.error(Fault::Damaged("its header cannot be read".into())));
            }
            _ => "its first line is not a header record",
        };
        Err(TraceError::NotATrace { path, reason: reason.into() })
    }

    fn read_record(&mut self) -> Result<Option<Record>, Fault> {
        loop {
            self.position.line += 1;
            let Some(line) = self.lines.next()? else {
                // All the text came out, but the checksum that would vouch for it is missing.
                let cut = self.ended && self.lines.was_cut();
                let reason = "it is incomplete: its last compressed block was cut short";
                return if cut { Err(Fault::Damaged(reason.into())) } else { Ok(None) };
            };
            if line.text.trim_ascii().is_empty() {
                continue;
            }
            match parse(line.text) {
                Ok(Some(record)) => {
                    return self.admit(&record).map(|()| Some(record)).map_err(Fault::Damaged);
                }
                Ok(None) => {}
                Err(_) if !line.terminated && !self.ended => return Ok(None),
                Err(error) => return Err(Fault::Damaged(without_line(&error))),
            }
        }
    }

    fn admit(&mut self, record: &Record) -> Result<(), String> {
        let tick = record.tick();
        let known = |name: Name| {
            if self.units.contains(&name) { Ok(()) } else { Err(format!("the header has no unit `{name}`")) }
        };
        let listed = || self.header.units.iter().map(|unit| unit.name);
        match record {
            Record::Header(_) => return Err("a second header: a trace holds one battle".into()),
            _ if self.ended => return Err("a record comes after the end".into()),
            _ if tick < self.position.tick => return Err(format!("the tick goes back to {tick}")),
            Record::Frame(frame) => {
                if self.last_frame.replace(tick) == Some(tick) {
                    return Err(format!("a second frame for tick {tick}"));
                }
                let (first, later) = frame.units.split_at(frame.units.len().min(self.header.units.len()));
                if !first.iter().map(|unit| unit.name).eq(listed()) {
                    return Err("the frame does not list the header's units, in their order".into());
                }
                later.iter().try_for_each(|unit| known(unit.name))?;
                let obstacles = self.header.arena.obstacles.len();
                let mut named = frame.worn.iter().map(|worn| &worn.obstacle).chain(&frame.open);
                if named.any(|&obstacle| obstacle as usize >= obstacles) {
                    return Err("the frame names an obstacle that the header does not have".into());
                }
            }
            Record::Resources(Resources { unit, .. }) | Record::Order(Order { unit, .. }) => known(*unit)?,
            Record::Condition(condition) => known(condition.unit)?,
            Record::Decision(decision) => known(decision.unit).and(decision.target.map_or(Ok(()), known))?,
            Record::Event(Event { kind: EventKind::Door { .. }, .. }) => {}
            &Record::Event(Event {
                kind: EventKind::Entered { unit, creature, team, summoner, .. }, ..
            }) => {
                summoner.map_or(Ok(()), known)?;
                if self.header.creature(creature).is_none() || self.header.team(team).is_none() {
                    return Err(format!("the header does not have the creature or the team of `{unit}`"));
                } else if !self.units.insert(unit) {
                    return Err(format!("a second unit is called `{unit}`"));
                }
            }
            Record::Event(event) => {
                let (unit, other) = event.kind.units();
                known(unit).and(other.map_or(Ok(()), known))?;
            }
            Record::Edit(Edit { header, .. }) => {
                check_header(header)?;
                if !header.units.iter().map(|unit| unit.name).eq(listed()) {
                    return Err("the edit changes the units".into());
                }
            }
            Record::End(_) => self.ended = true,
        }
        self.position.tick = tick;
        Ok(())
    }

    fn error(&self, fault: Fault) -> TraceError {
        let path = self.path.clone();
        match fault {
            Fault::Io(source) => TraceError::Read { path, source },
            Fault::Damaged(reason) => {
                let position = Position { byte: self.lines.byte(), ..self.position };
                TraceError::Damaged { path, damage: Damage { position, reason } }
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, TraceError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stopped {
            return None;
        }
        let next = self.read_record().map_err(|fault| self.error(fault)).transpose();
        self.stopped = !matches!(next, Some(Ok(_)));
        next
    }
}

/// `None` for a record of an unknown type.
fn parse(text: &[u8]) -> serde_json::Result<Option<Record>> {
    #[derive(Deserialize)]
    struct Tag<'a> {
        #[serde(borrow)]
        r#type: Cow<'a, str>,
    }

    // Frames and decisions are most of a file: they are spared the pass that finds the type.
    let quick = [("frame", &br#"{"type":"frame","#[..]), ("decision", br#"{"type":"decision","#)];
    let tag = match quick.iter().find(|(_, opening)| text.starts_with(opening)) {
        Some((tag, _)) => Cow::Borrowed(*tag),
        None => from_slice::<Tag>(text)?.r#type,
    };
    Ok(Some(match &*tag {
        "header" => Record::Header(from_slice(text)?),
        "frame" => Record::Frame(from_slice(text)?),
        "resources" => Record::Resources(from_slice(text)?),
        "condition" => Record::Condition(from_slice(text)?),
        "decision" => Record::Decision(from_slice(text)?),
        "order" => Record::Order(from_slice(text)?),
        "edit" => Record::Edit(from_slice(text)?),
        "end" => Record::End(from_slice(text)?),
        tag if EVENT_TYPES.iter().any(|known| known.0 == tag) => Record::Event(from_slice(text)?),
        _ => return Ok(None),
    }))
}

/// The parser sees one line at a time, so its own line number would mislead.
fn without_line(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}

/// What those who draw or explain a recording may rely on.
fn check_header(header: &Header) -> Result<(), String> {
    let require = |holds: bool, what: &str| if holds { Ok(()) } else { Err(format!("the header {what}")) };
    let teams: FxHashSet<Name> = header.teams.iter().map(|team| team.name).collect();
    let creatures: FxHashSet<Name> = header.creatures.iter().map(|creature| creature.name).collect();
    require(header.tick_rate > 0, "has no tick rate")?;
    require(header.arena.size.iter().all(|side| side.is_finite() && *side > 0.0), "has no arena size")?;
    require(
        header.creatures.iter().all(|creature| !creature.forms.is_empty()),
        "has a creature with no form",
    )?;
    require(
        header.arena.doors.iter().all(|door| (door.obstacle as usize) < header.arena.obstacles.len()),
        "has a door that is no obstacle",
    )?;
    header.units.iter().try_for_each(|unit| {
        require(teams.contains(&unit.team), "has a unit of an unknown team")?;
        require(creatures.contains(&unit.creature), "has a unit of an unknown creature")?;
        require(
            unit.brain.into_iter().chain(unit.standby_brain).all(|brain| brain < header.brains.len()),
            "has a unit with an unknown brain",
        )
    })
}
