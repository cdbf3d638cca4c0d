//! Parses YAML (and so JSON) into a tree that keeps positions. Aliases and merge keys are expanded.

use std::collections::{HashMap, HashSet};

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle, Tag};

use crate::{
    limits,
    report::{Report, shorten},
    tree::{Entry, Node, Span, Value},
};

const MERGE_KEY: &str = "<<";
const UNCLOSED: &str = "look for brackets that are not closed";

/// Parses `text`, which starts at `origin`. `None` if the syntax is broken; the report then says how.
pub fn parse(text: &str, origin: Span, report: &Report) -> Option<Node> {
    let mut reader =
        Reader { text, origin, report, open: Vec::new(), anchors: HashMap::new(), weight: 0, root: None };
    // Some DOS editors end a file with Ctrl-Z.
    let body = text.trim_end_matches('\u{1a}');
    for next in Parser::new_from_str_with_options(body, granit_parser::options! { emit_comments: false }) {
        match next {
            Ok((event, marked)) => reader.take(event, &marked)?,
            Err(error) => {
                reader.explain(&error);
                return None;
            }
        }
    }
    Some(reader.root.unwrap_or(Node::new(Value::Empty, origin)))
}

/// A node with the size and depth that it has once expanded.
#[derive(Clone)]
struct Measured {
    node: Node,
    weight: usize,
    depth: usize,
}

/// A list or map whose end has not come. A map's children are its keys and values in turn.
struct Open {
    span: Span,
    is_flow: bool,
    anchor: usize,
    children: Vec<Node>,
    weight_before: usize,
    depth: usize,
}

struct Reader<'a> {
    text: &'a str,
    origin: Span,
    report: &'a Report,
    open: Vec<Open>,
    anchors: HashMap<usize, Measured>,
    weight: usize,
    root: Option<Node>,
}

impl Reader<'_> {
    fn span(&self, start: usize, end: usize) -> Span {
        let offset = self.origin.start as usize;
        self.origin.to(offset + start..offset + end.max(start))
    }

    fn fail<T>(&self, span: Span, message: impl Into<String>, suggestion: &str) -> Option<T> {
        self.report.error_with(span, message, suggestion);
        None
    }

    fn take(&mut self, event: Event<'_>, marked: &granit_parser::Span) -> Option<()> {
        let range = marked.byte_range().unwrap_or_default();
        let span = self.span(range.start, range.end);
        let is_list = matches!(event, Event::SequenceStart { .. } | Event::SequenceEnd { .. });
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                self.refuse_custom(tag.as_deref(), span)?;
                let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let value = match (style, &*value) {
                    (ScalarStyle::Plain { implicit: true, .. }, _) | (ScalarStyle::Plain { .. }, "") => {
                        Value::Empty
                    }
                    (ScalarStyle::Plain { .. }, "~" | "null" | "Null" | "NULL") if !is_text => Value::Null,
                    (ScalarStyle::Plain { .. }, text) if !is_text => Value::Plain(text.into()),
                    (_, text) => Value::Text(text.into()),
                };
                let node = Node::new(value, span);
                let weight = node.own_weight();
                self.weight += weight;
                self.finish(Measured { node, weight, depth: 0 }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let Some(mut alias) = self.anchors.get(&anchor_id).cloned() else {
                    return self.fail(
                        span,
                        "this alias is inside its own anchor",
                        "a value cannot hold itself",
                    );
                };
                // A mistake in a value is shown where the value is, but an edit must see the alias.
                alias.node.span = span;
                self.weight += alias.weight;
                self.finish(alias, 0)
            }
            Event::SequenceStart { style, anchor_id, tag, .. }
            | Event::MappingStart { style, anchor_id, tag, .. } => {
                self.refuse_custom(tag.as_deref(), span)?;
                self.check_depth(1, span)?;
                let is_flow = style != StructureStyle::Block;
                // The parser puts the start of a list that is not indented after its first dash.
                let dash =
                    self.text[..range.start].trim_end().strip_suffix('-').filter(|_| is_list && !is_flow);
                let span = match dash.filter(|_| !self.text[range.start..].starts_with("- ")) {
                    Some(before) => self.span(before.len(), range.end),
                    None => span,
                };
                let weight_before = self.weight;
                self.weight += 1;
                self.open.push(Open {
                    span,
                    is_flow,
                    anchor: anchor_id,
                    children: Vec::new(),
                    weight_before,
                    depth: 1,
                });
                Some(())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let mut open = self.open.pop()?;
                let last = open.children.iter().rfind(|child| !matches!(child.value, Value::Empty));
                let last_end = last.map_or(open.span.end, |child| child.span.end);
                let bracket = matches!(self.text.as_bytes().get(range.start), Some(b']' | b'}'));
                let end = if open.is_flow && bracket { span.start + 1 } else { last_end };
                let span = Span { end, ..open.span };
                open.children.shrink_to_fit();
                let node = match is_list {
                    true => Node::list(open.children, span),
                    false => Node::map(self.pair_up(open.children), span),
                };
                self.finish(
                    Measured { node, weight: self.weight - open.weight_before, depth: open.depth },
                    open.anchor,
                )
            }
            _ => Some(()),
        }
    }

    fn refuse_custom(&self, tag: Option<&Tag>, span: Span) -> Option<()> {
        match tag.filter(|tag| !tag.is_yaml_core_schema()) {
            Some(tag) => {
                let message = format!("the tag `{}` has no meaning here", shorten(&tag.original()));
                self.fail(span, message, "quote text that starts with `!`; list other files under `include:`")
            }
            None => Some(()),
        }
    }

    fn check_depth(&self, more: usize, span: Span) -> Option<()> {
        if self.open.len() + more > limits::NESTING {
            let message = format!("this is nested more than {} deep", limits::NESTING);
            return self.fail(span, message, UNCLOSED);
        }
        Some(())
    }

    fn finish(&mut self, done: Measured, anchor: usize) -> Option<()> {
        let span = done.node.span;
        self.check_depth(done.depth, span)?;
        if self.weight > limits::VALUES {
            let message = format!("with its aliases expanded, the file has over {} values", limits::VALUES);
            return self.fail(span, message, "use `count` for many units, and `arena.map` for many walls");
        }
        if anchor != 0 {
            self.anchors.insert(anchor, done.clone());
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.depth = parent.depth.max(done.depth + 1);
                parent.children.push(done.node);
            }
            None if matches!(done.node.value, Value::Empty) => {}
            None if self.root.is_some() => {
                return self.fail(
                    span,
                    "a second YAML document starts here",
                    "a file holds one world: remove the `---`",
                );
            }
            None => self.root = Some(done.node),
        }
        Some(())
    }

    fn pair_up(&self, children: Vec<Node>) -> Vec<Entry> {
        let mut entries = Vec::with_capacity(children.len() / 2);
        let mut merged = Vec::new();
        let mut children = children.into_iter();
        while let (Some(key), Some(mut node)) = (children.next(), children.next()) {
            if matches!(node.value, Value::Empty) {
                node.span = key.span;
            }
            match key.value {
                Value::Plain(name) if &*name == MERGE_KEY => merged.push(node),
                Value::Plain(name) | Value::Text(name) => {
                    entries.push(Entry { key: name, span: key.span, node })
                }
                _ => {
                    self.report.error_with(key.span, "a key must be a name", "quote it if it is meant as one")
                }
            }
        }
        let mut seen = HashSet::new();
        entries.retain(|entry| {
            let is_new = seen.insert(entry.key.clone());
            // `{a: 1,5, b: 2,5}` has the key 5 twice, and deserves the message about decimal commas instead.
            if !is_new && !matches!(entry.node.value, Value::Empty) {
                let message = format!("duplicate key `{}`", shorten(&entry.key));
                self.report.error_with(entry.span, message, "it is given earlier in the same map: keep one");
            }
            is_new
        });
        let mut inherited = Vec::new();
        for node in &merged {
            for map in if node.is_list() { node.items() } else { std::slice::from_ref(node) } {
                if !map.is_map() {
                    self.report.error_with(map.span, "`<<` merges maps only", "write `<<: *anchor`");
                }
                inherited
                    .extend(map.entries().iter().filter(|entry| seen.insert(entry.key.clone())).cloned());
            }
        }
        // What is merged comes first, as what is inherited does.
        if inherited.is_empty() { entries } else { inherited.into_iter().chain(entries).collect() }
    }

    fn explain(&self, error: &ScanError) {
        let mut at = self.text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
        if matches!(error.kind(), ErrorKind::TabInPlainScalar) {
            // The parser points at the value before the tab.
            at += self.text[at..].find('\t').unwrap_or(0);
        }
        // After a colon, a no-break space makes a key and its value one word, which breaks a line near it.
        let pasted = self
            .text
            .find(":\u{a0}")
            .filter(|&colon| self.text[colon.min(at)..colon.max(at)].lines().count() <= 3);
        at = pasted.map_or(at, |colon| colon + 1);
        let line_start = self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = self.text[line_start..].lines().next().unwrap_or("");
        let indent = &line[..line.len() - line.trim_start().len()];
        let span = self.span(at, self.text.ceil_char_boundary(at + 1));
        let (cause, suggestion) = match error.kind() {
            _ if indent.contains('\t') => ("this line is indented with a tab".into(), "indent with spaces"),
            _ if indent.contains('\u{a0}') => {
                ("this line is indented with non-breaking spaces".into(), "indent with plain spaces")
            }
            _ if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark)) => {
                ("this is a conflict marker from a merge".into(), "finish the merge")
            }
            _ if pasted.is_some() => ("a non-breaking space follows this colon".into(), "use a plain space"),
            _ if line.starts_with("```") => {
                ("this is a Markdown code fence".into(), "remove the lines of ```")
            }
            ErrorKind::RecursionLimitExceeded => {
                (format!("this is nested more than {} deep", limits::NESTING), UNCLOSED)
            }
            ErrorKind::UnknownAnchor => (error.info(), "define `&name` above its first `*name`"),
            ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => (
                error.info(),
                "check the indentation and the `: ` on this line and the one above; quote text that holds `: `",
            ),
            _ => (error.info(), "check the indentation, brackets and quotes here and just above"),
        };
        self.report.error_with(span, format!("not valid YAML: {cause}"), suggestion);
    }
}
