//! Reads a world's file, with those that it includes and its stat tables, into one tree.

use std::{
    collections::{HashMap, HashSet},
    io,
};

use crate::{
    bundled,
    conform::conform,
    legacy_text, limits,
    merge::merge,
    report::Report,
    scalar,
    schema::{self, FORMAT},
    sources::{Origin, Sources},
    table,
    tree::{Node, Span, Value},
    yaml,
};

/// One YAML file of a world, as it is written and as it is understood.
#[derive(Clone, Debug)]
pub struct Document {
    pub raw: Node,
    pub typed: Node,
}

/// Parses one file. `None` if nothing more can be said about it than the report has.
pub fn document(sources: &Sources, file: Span, report: &Report) -> Option<Document> {
    let raw = yaml::parse(&sources.get(file).text, file, report)?;
    if !raw.is_map() {
        let message =
            if matches!(raw.value, Value::Empty) { "the file is empty" } else { "this is not a world" };
        report.error_with(
            raw.span,
            message,
            "a world is a map with keys such as `teams:`; `skirmish new` writes one",
        );
        return None;
    }
    // A newer format's keys would be a flood of errors that hides the cause.
    let version = |text: &str| text.parse().ok().or_else(|| scalar::hex_or_octal(text));
    let format = raw.get("format").and_then(|node| Some((node.span, version(node.text()?)?)));
    if let Some((span, format)) = format.filter(|(_, format)| *format > f64::from(FORMAT)) {
        let message =
            format!("this world is in format {format}, and this Skirmish reads up to format {FORMAT}");
        report.error_with(span, message, "update Skirmish");
        return None;
    }
    let mut typed = conform(&raw, schema::world(), "the world", report);
    typed.take("anchors");
    Some(Document { raw, typed })
}

/// The merged tree. `None` if a file is missing or its syntax broken.
pub fn gather(sources: &mut Sources, root: Span, report: &Report) -> Option<Node> {
    let mut gatherer = Gatherer { sources, report, open: Vec::new(), files: Vec::new(), layers: Vec::new() };
    gatherer.file(root)?;
    // Merging neighbours in rounds keeps the work near linear in the number of files.
    let mut layers = gatherer.layers;
    while layers.len() > 1 {
        let join = |pair: &[Node]| {
            pair.get(1).map_or(pair[0].clone(), |over| merge(&pair[0], over, schema::world()))
        };
        layers = layers.chunks(2).map(join).collect();
    }
    layers.pop()
}

struct Gatherer<'a> {
    sources: &'a mut Sources,
    report: &'a Report,
    /// The chain of includes that is being read.
    open: Vec<Span>,
    files: Vec<Span>,
    layers: Vec<Node>,
}

impl Gatherer<'_> {
    fn file(&mut self, file: Span) -> Option<()> {
        let mut tree = document(self.sources, file, self.report)?.typed;
        let [includes, tables] = ["include", "tables"].map(|key| tree.take(key));
        self.open.push(file);
        let mut is_whole = true;
        for name in includes.iter().flat_map(Node::items) {
            is_whole &= self.include(name).is_some();
        }
        let mut read = HashMap::new();
        for item in tables.iter().flat_map(Node::items) {
            is_whole &= self.table(item, file, &mut read).is_some();
        }
        self.open.pop();
        self.files.push(file);
        self.layers.push(tree);
        // With a file missing, every name that it defines would be reported too.
        is_whole.then_some(())
    }

    /// `read` has the ways in which each file has been read for `from`. The same way twice counts once.
    fn table(&mut self, item: &Node, from: Span, read: &mut HashMap<u32, HashSet<String>>) -> Option<()> {
        let report = self.report;
        let request = table::Request::new(item, report)?;
        let file = open(self.sources, request.file, from, report)?;
        let ways = read.entry(file.file).or_default();
        let settings = item.entries().iter().filter(|entry| &*entry.key != "file");
        if !ways.insert(Node::map(settings.cloned().collect(), item.span).to_json().to_string()) {
            return Some(());
        }
        let source = self.sources.get(file).clone();
        let reading = match request.encoding {
            Some(stated) => legacy_text::decode_as(stated, file, self.sources, report),
            None => {
                legacy_text::warn_if_assumed(&source, file, report);
                let is_first = ways.len() == 1;
                if is_first { Ok(file) } else { self.sources.add_reading(file, source.text.clone()) }
                    .map(Some)
            }
        };
        let refuse = |error: &_| report.unreadable(request.file.span, &source.name, &source.origin, error);
        let file = reading.inspect_err(refuse).ok()??;
        self.layers.push(table::read(self.sources.get(file), file, &request, report)?);
        Some(())
    }

    fn include(&mut self, name: &Node) -> Option<()> {
        let (text, from) = (name.text()?, *self.open.last()?);
        let origin = self.sources.beside(from, text);
        let file = match self.sources.open(&origin) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && is_library(text) => return Some(()),
            Err(error) => match bundled::world_path(text) {
                Some(path) => self.sources.open(&Origin::Bundled(path)),
                None => Err(error),
            },
            found => found,
        };
        let file = file.inspect_err(|error| self.report.unreadable(name.span, text, &origin, error)).ok()?;
        if let Some(first) = self.open.iter().position(|other| self.sources.same_file(*other, file)) {
            let names: Vec<_> =
                self.open[first..].iter().chain([&file]).map(|file| &*self.sources.get(*file).name).collect();
            let message = format!("a cycle of `include`: {}", names.join(" → "));
            self.report.error_with(name.span, message, "move what they share into a third file");
            return None;
        }
        if self.open.len() > limits::INCLUDE_DEPTH {
            self.report
                .error(name.span, format!("`include` goes more than {} files deep", limits::INCLUDE_DEPTH));
            return None;
        }
        // A file that two others include counts once, at the first, so it cannot undo what that one changed.
        let is_new = !self.files.iter().any(|other| self.sources.same_file(*other, file));
        if is_new && self.file(file).is_none() {
            self.files.push(file);
            return None;
        }
        Some(())
    }
}

/// The library is always there, so including a file of it is harmless.
fn is_library(name: &str) -> bool {
    let stem =
        |path: &str| path.trim_start_matches(bundled::LIBRARY_FOLDER).trim_end_matches(".yaml").to_string();
    bundled::library().any(|(path, _)| stem(path) == stem(name))
        && (name.contains('/') || !name.contains('.'))
}

/// Opens the file that `name` names, relative to `from`.
pub fn open(sources: &mut Sources, name: &Node, from: Span, report: &Report) -> Option<Span> {
    let origin = sources.beside(from, name.text()?);
    sources
        .open(&origin)
        .inspect_err(|error| report.unreadable(name.span, name.text().unwrap_or(""), &origin, error))
        .ok()
}
