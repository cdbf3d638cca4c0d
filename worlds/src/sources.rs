//! The texts that a world is made from, and the way from a [`Span`] to a line and column.

use std::{
    collections::HashMap,
    fs,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Arc, OnceLock},
};

use crate::{
    Location, bundled,
    encoding::Encoding,
    limits,
    tree::{Layer, Span},
};

/// Where a text comes from. Names in it are relative to that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Disk(PathBuf),
    Bundled(String),
    /// Given by the host program. It can name only other such texts, and bundled ones.
    Memory(String),
}

impl Origin {
    pub fn name(&self) -> Arc<str> {
        match self {
            Self::Disk(path) => path.to_string_lossy().into(),
            Self::Bundled(name) | Self::Memory(name) => name.as_str().into(),
        }
    }
}

#[derive(Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub origin: Origin,
    pub text: String,
    pub encoding: Encoding,
    /// The location to give for anything in this text, if it was itself taken from a file.
    pub stand_in: Option<Location>,
    /// Its path with links and `..` followed, if it was read from disk.
    real_path: Option<PathBuf>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(origin: Origin, text: String) -> Self {
        let name = origin.name();
        Self {
            name,
            origin,
            text,
            encoding: Encoding::default(),
            stand_in: None,
            real_path: None,
            line_starts: OnceLock::new(),
        }
    }

    /// The same file after an edit.
    pub fn with_text(&self, text: &str) -> Self {
        Self {
            encoding: self.encoding,
            real_path: self.real_path.clone(),
            ..Self::new(self.origin.clone(), text.into())
        }
    }

    /// The bytes that it was decoded from.
    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text).unwrap_or_default()
    }

    pub fn extension(&self) -> String {
        Path::new(&*self.name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            [0].into_iter()
                .chain((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1))
                .collect()
        })
    }

    /// From 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The offset of a line and a column in bytes, both from 1.
    pub fn offset_of(&self, line: usize, column: usize) -> usize {
        let start =
            self.line_starts().get(line.saturating_sub(1)).map_or(self.text.len(), |&start| start as usize);
        start + column.saturating_sub(1)
    }
}

/// Files that are not read from disk: a host's own, or those already read.
pub type Preloaded = HashMap<Origin, Arc<Source>>;

#[derive(Clone, Debug, Default)]
pub struct Sources {
    list: Vec<Arc<Source>>,
    pub preloaded: Arc<Preloaded>,
    /// The files whose encoding the world states.
    pub stated: Vec<u32>,
}

impl Sources {
    /// Returns the span of the text's start.
    pub fn add(&mut self, source: Arc<Source>, layer: Layer) -> Span {
        self.list.push(source);
        Span { layer, file: self.list.len() as u32 - 1, start: 0, end: 0 }
    }

    pub fn get(&self, span: Span) -> &Arc<Source> {
        &self.list[span.file as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.list.iter()
    }

    pub fn same_file(&self, a: Span, b: Span) -> bool {
        a.file == b.file
            || (self.get(a).real_path.is_some() && self.get(a).real_path == self.get(b).real_path)
    }

    /// What `name` means in the file of `from`.
    pub fn beside(&self, from: Span, name: &str) -> Origin {
        // A world saved on Windows must load anywhere.
        let name = name.trim().replace('\\', "/");
        let join = |file: &Path| file.parent().unwrap_or(Path::new("")).join(&name);
        match &self.get(from).origin {
            Origin::Disk(file) => Origin::Disk(join(file)),
            Origin::Bundled(file) => Origin::Bundled(without_dots(&join(Path::new(file)))),
            Origin::Memory(file) => Origin::Memory(without_dots(&join(Path::new(file)))),
        }
    }

    /// Reads a file, unless it has been read.
    pub fn open(&mut self, origin: &Origin) -> io::Result<Span> {
        if let Some(index) = self.list.iter().position(|source| source.origin == *origin) {
            return Ok(Span { file: index as u32, ..Span::default() });
        }
        let source = match (self.preloaded.get(origin), origin) {
            (Some(source), _) => source.clone(),
            (None, Origin::Disk(path)) => Arc::new(read(path)?),
            (None, Origin::Bundled(path)) => {
                Arc::new(Source::new(origin.clone(), bundled::text(path).ok_or_else(missing)?.to_string()))
            }
            (None, Origin::Memory(_)) => return Err(missing()),
        };
        self.admit(source)
    }

    /// Adds another reading of a file. It counts towards the limits, but only the first is watched or reloaded.
    pub fn add_reading(&mut self, file: Span, text: String) -> io::Result<Span> {
        self.admit(Arc::new(Source::new(Origin::Memory(self.get(file).name.to_string()), text)))
    }

    /// The files that were taken for Windows-1252 for want of anything better.
    pub fn assumed(&self) -> impl Iterator<Item = Span> {
        let files = (0..self.list.len() as u32).map(|file| Span { file, ..Span::default() });
        files.filter(|span| self.get(*span).encoding.is_windows_1252() && !self.stated.contains(&span.file))
    }

    fn admit(&mut self, source: Arc<Source>) -> io::Result<Span> {
        let total: usize = self.list.iter().map(|source| source.text.len()).sum();
        if total + source.text.len() > limits::TOTAL_BYTES || self.list.len() > limits::FILES {
            let (files, megabytes) = (limits::FILES, limits::TOTAL_BYTES >> 20);
            return Err(io::Error::other(format!("a world is limited to {files} files and {megabytes} MiB")));
        }
        Ok(self.add(source, Layer::World))
    }

    pub fn locate(&self, span: Span) -> Location {
        const CONTEXT: usize = 60;
        const COUNTED: usize = 4096;
        let source = self.get(span);
        if let Some(location) = &source.stand_in {
            return location.clone();
        }
        let text = &source.text;
        let start = text.floor_char_boundary(span.start as usize);
        let line = source.line_of(start as u32);
        let before = &text[source.offset_of(line as usize, 1)..start];
        let on_line =
            |text: &str| text.chars().take(CONTEXT).take_while(|c| !matches!(c, '\r' | '\n')).collect();
        let marked: String = on_line(&text[start..text.floor_char_boundary(span.end as usize).max(start)]);
        let after = on_line(&text[start + marked.len()..]);
        // Counting the characters of a minified file's one line, again and again, would be slow.
        let column = if before.len() > COUNTED { before.len() } else { before.chars().count() } as u32 + 1;
        let before =
            before[before.ceil_char_boundary(before.len().saturating_sub(2 * CONTEXT))..].to_string();
        Location { file: source.name.clone(), line, column, text: marked, around: [before, after] }
    }
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file")
}

pub fn read(path: &Path) -> io::Result<Source> {
    if !cfg!(feature = "files") {
        return Err(io::Error::new(io::ErrorKind::Unsupported, "this build lacks the `files` feature"));
    }
    let file = fs::File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => missing(),
        _ => error,
    })?;
    if file.metadata()?.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Source { real_path: fs::canonicalize(path).ok(), ..decode(Origin::Disk(path.into()), &bytes)? })
}

pub fn decode(origin: Origin, bytes: &[u8]) -> io::Result<Source> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    let (text, encoding) = Encoding::decode(bytes).map_err(io::Error::other)?;
    Ok(Source { encoding, ..Source::new(origin, text) })
}

fn without_dots(path: &Path) -> String {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }
    parts.join("/")
}

/// The names of the files beside `origin`, for suggestions.
pub fn neighbours(origin: &Origin) -> Vec<String> {
    const LISTED: usize = 1_000;
    let Origin::Disk(path) = origin else { return Vec::new() };
    let folder = path.parent().unwrap_or(Path::new(""));
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten().take(LISTED);
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}
