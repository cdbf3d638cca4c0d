//! The least change to a file's text that turns its tree into another.

use std::ops::Range;

use serde_json::Value as Json;

use crate::{
    gather::Document,
    scalar::is_keyword,
    tree::{Entry, Node, Value},
    yaml,
};

/// `None` if the text is laid out in a way that this cannot follow.
pub fn rewrite(text: &str, file: &Document, after: &Node, is_json: bool) -> Option<String> {
    let newline = ["\r\n", "\r"].into_iter().find(|newline| text.contains(newline)).unwrap_or("\n");
    let mut splicer = Splicer { text, newline, is_json, edits: Vec::new() };
    splicer.node(&file.raw, None, &file.typed, after)?;
    splicer.edits.retain(|(range, new)| !range.is_empty() || !new.is_empty());
    splicer.edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut out, mut copied) = (String::new(), 0);
    for (range, new) in splicer.edits {
        out.push_str(text.get(copied..range.start)?);
        out.push_str(&new);
        copied = range.end;
    }
    Some(out + text.get(copied..)?)
}

struct Splicer<'a> {
    text: &'a str,
    newline: &'a str,
    is_json: bool,
    edits: Vec<(Range<usize>, String)>,
}

impl Splicer<'_> {
    /// `raw` is as written, under `key` if it is in a map. `before` is what it was understood as.
    fn node(&mut self, raw: &Node, key: Option<&Entry>, before: &Node, after: &Node) -> Option<()> {
        if before.to_json() == after.to_json() {
            return Some(());
        }
        let is_alias = self.starts_with(raw, '*');
        let is_empty = after.entries().is_empty() && after.items().is_empty();
        if raw.is_map() && after.is_map() && !is_alias && !is_empty {
            return self.map(raw, before, after);
        }
        if raw.is_list() && after.is_list() && !is_alias && !is_empty {
            return self.list(raw, before.items(), after.items());
        }
        let keeps_keys = after.is_map() && before.entries().iter().all(|old| after.get(&old.key).is_some());
        let new = if is_alias && before.is_map() && keeps_keys {
            let changed =
                after.entries().iter().filter(|new| is_changed(new, before)).map(|new| self.pair(new));
            format!("{{<<: {}, {}}}", &self.text[raw.span.range()], changed.collect::<Vec<_>>().join(", "))
        } else {
            self.flow(&after.to_json())
        };
        let is_below = matches!(raw.value, Value::Empty)
            || ((raw.is_map() || raw.is_list()) && !is_alias && !self.is_flow(raw));
        match key.filter(|_| is_below) {
            Some(key) => {
                let colon = self.colon(key)?;
                self.edits.push((colon..self.end(raw).max(colon), format!(" {new}")));
            }
            None => self.edits.push((raw.span.start as usize..self.end(raw), new)),
        }
        Some(())
    }

    fn map(&mut self, raw: &Node, before: &Node, after: &Node) -> Option<()> {
        // What a merge key brings in is written elsewhere.
        let own: Vec<&Entry> =
            raw.entries().iter().filter(|entry| entry.span.start >= raw.span.start).collect();
        let find = |key: &str| {
            let exact = own.iter().position(|entry| *entry.key == *key);
            exact.or_else(|| {
                own.iter().position(|entry| is_keyword(&entry.key, key) && before.get(&entry.key).is_none())
            })
        };
        let extents: Vec<_> =
            own.iter().map(|entry| entry.span.start as usize..self.entry_end(entry)).collect();
        let mut gone = before
            .entries()
            .iter()
            .filter(|old| after.get(&old.key).is_none())
            .filter_map(|old| find(&old.key));
        let mut added = Vec::new();
        for new in after.entries().iter().filter(|new| is_changed(new, before)) {
            match (find(&new.key), before.get(&new.key)) {
                (Some(at), Some(old))
                    if !self.is_flow(raw) && self.outgrows_its_line(own[at], old, &new.node) =>
                {
                    self.unfold(own[at], &new.node)?
                }
                (Some(at), Some(old)) => self.node(&own[at].node, Some(own[at]), old, &new.node)?,
                // A key that ousts its rival takes its place.
                _ => match gone.next() {
                    Some(at) => self.edits.push((extents[at].clone(), self.pair(new))),
                    None => added.push(new),
                },
            }
        }
        gone.try_for_each(|at| self.delete(raw, &extents, at..at + 1))?;
        if self.is_flow(raw) {
            let pairs: Vec<_> = added.iter().map(|entry| self.pair(entry)).collect();
            self.insert_flow(raw, &extents, extents.len(), &pairs);
        } else {
            let lines = yaml::block(
                &added.iter().map(|entry| (entry.key.to_string(), entry.node.to_json())).collect(),
            );
            let start = extents.last().map_or(raw.span.start as usize, |extent| extent.start);
            self.insert_lines(
                self.end(raw).max(extents.last().map_or(0, |extent| extent.end)),
                self.column(start),
                &lines,
            );
        }
        Some(())
    }

    /// Whether an entry of a block, which is on one line, gains so much that a person would give it several: its
    /// first records, or more than fit.
    fn outgrows_its_line(&self, entry: &Entry, before: &Node, after: &Node) -> bool {
        let (start, end) = (entry.span.start as usize, self.entry_end(entry));
        let (before, after) = (before.to_json(), after.to_json());
        // Anchors, aliases, tags and merge keys would be lost in writing it afresh.
        let is_plain = !self.text[start..end].contains(['\n', '\r', '&', '*', '!', '<']);
        let is_too_long = self.column(start) + entry.key.len() + yaml::flow(&after).len() > yaml::WIDTH;
        let size = |tree: &Json| count(tree, |_| true);
        let is_bare = count(&before, |it| !(it.is_null() || it.is_array() || it.is_object())) == 0;
        let gains_first_record = is_bare && count(&after, Json::is_object) > usize::from(after.is_object());
        is_plain && !self.is_json && size(&after) > size(&before) && (is_too_long || gains_first_record)
    }

    /// Writes an entry's value below its key. A comment stays on the key's line.
    fn unfold(&mut self, entry: &Entry, value: &Node) -> Option<()> {
        let end = self.entry_end(entry);
        self.edits.push((self.colon(entry)?..end, String::new()));
        self.insert_lines(end, self.column(entry.span.start as usize) + 2, &yaml::block(&value.to_json()));
        Some(())
    }

    fn list(&mut self, raw: &Node, before: &[Node], after: &[Node]) -> Option<()> {
        let is_same = |(old, new): &(&Node, &Node)| old.to_json() == new.to_json();
        let head = before.iter().zip(after).take_while(is_same).count();
        let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(is_same).count();
        let (old_end, new_end) = (before.len() - tail, after.len() - tail);
        let paired = old_end.min(new_end);
        (head..paired).try_for_each(|at| self.node(raw.items().get(at)?, None, &before[at], &after[at]))?;

        let is_flow = self.is_flow(raw);
        let extent = |item: &Node| {
            let start = item.span.start as usize;
            Some(if is_flow { start } else { self.dash(start)? }..self.end(item))
        };
        let extents: Vec<_> = raw.items().iter().map(extent).collect::<Option<_>>()?;
        let added: Vec<_> = after[paired..new_end].iter().map(|item| self.flow(&item.to_json())).collect();
        if old_end > paired {
            self.delete(raw, &extents, paired..old_end)?;
        } else if is_flow {
            self.insert_flow(raw, &extents, paired, &added);
        } else if let Some(previous) = paired.checked_sub(1).and_then(|at| extents.get(at)) {
            let column = self.column(previous.start);
            let line = |(flow, item): (&String, &Node)| match column + flow.len() < yaml::WIDTH {
                true => format!("- {flow}\n"),
                false => yaml::block(&Json::Array(vec![item.to_json()])),
            };
            let lines: String = added.iter().zip(&after[paired..]).map(line).collect();
            self.insert_lines(previous.end, column, &lines);
        } else {
            let first = extents.first()?.start;
            let lines = added.iter().map(|item| format!("- {item}{}", self.line_break(self.column(first))));
            self.edits.push((first..first, lines.collect()));
        }
        Some(())
    }

    fn delete(&mut self, holder: &Node, extents: &[Range<usize>], doomed: Range<usize>) -> Option<()> {
        let (start, end) = (extents.get(doomed.start)?.start, extents.get(doomed.end - 1)?.end);
        let range = if !self.is_flow(holder) && self.starts_line(start) {
            let line_start = start - self.column(start);
            match self.text[self.line_end(end)..].is_empty() {
                true => line_start.saturating_sub(self.newline.len())..self.line_end(end),
                false => line_start..self.line_end(end) + self.newline.len(),
            }
        } else {
            match (extents.get(doomed.end), doomed.start.checked_sub(1)) {
                (Some(next), _) => start..next.start,
                (None, previous) => previous.map_or(start, |previous| extents[previous].end)..end,
            }
        };
        self.edits.push((range, String::new()));
        Some(())
    }

    /// Puts `items` before the one at `index`.
    fn insert_flow(&mut self, holder: &Node, extents: &[Range<usize>], index: usize, items: &[String]) {
        let on_own_line = extents.last().map(|extent| extent.start).filter(|start| self.starts_line(*start));
        let comma =
            on_own_line.map_or(", ".to_string(), |start| format!(",{}", self.line_break(self.column(start))));
        let inside = holder.span.start as usize + 1;
        let (at, new) = match index.checked_sub(1) {
            _ if items.is_empty() => return,
            Some(previous) => (extents[previous].end, format!("{comma}{}", items.join(&comma))),
            None if self.text[inside..].trim_start().starts_with([']', '}']) => (inside, items.join(&comma)),
            None => (extents.first().map_or(inside, |first| first.start), items.join(&comma) + &comma),
        };
        self.edits.push((at..at, new));
    }

    /// Puts `lines` below the line that `after` is on, and so after any comment there.
    fn insert_lines(&mut self, after: usize, indent: usize, lines: &str) {
        let at = self.line_end(after);
        self.edits.push((at..at, lines.lines().map(|line| self.line_break(indent) + line).collect()));
    }

    fn flow(&self, value: &Json) -> String {
        if self.is_json { value.to_string() } else { yaml::flow(value) }
    }

    fn pair(&self, entry: &Entry) -> String {
        format!("{}: {}", self.flow(&Json::from(&*entry.key)), self.flow(&entry.node.to_json()))
    }

    fn starts_with(&self, node: &Node, mark: char) -> bool {
        self.text[node.span.start as usize..].starts_with(mark)
    }

    fn is_flow(&self, node: &Node) -> bool {
        self.starts_with(node, '{') || self.starts_with(node, '[')
    }

    /// A block of text runs on over the blank lines after it, which are not to be touched.
    fn end(&self, node: &Node) -> usize {
        self.text[..node.span.end as usize].trim_end().len()
    }

    fn entry_end(&self, entry: &Entry) -> usize {
        self.end(&entry.node).max(self.colon(entry).unwrap_or(0))
    }

    /// The place just after the colon of an entry.
    fn colon(&self, entry: &Entry) -> Option<usize> {
        let rest = self.text[entry.span.end as usize..].trim_start_matches([' ', '\t']).strip_prefix(':')?;
        Some(self.text.len() - rest.len())
    }

    /// The dash of the item that starts at `start`, before any anchor.
    fn dash(&self, start: usize) -> Option<usize> {
        let mut dashes = self.text[..start].rmatch_indices('-').map(|(at, _)| at);
        dashes.find(|&at| self.starts_line(at) && self.text[at + 1..].starts_with(char::is_whitespace))
    }

    fn column(&self, at: usize) -> usize {
        at - self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[..at]
            .trim_end_matches([' ', '\t'])
            .chars()
            .next_back()
            .is_none_or(|c| matches!(c, '\n' | '\r'))
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\n', '\r']).map_or(self.text.len(), |length| at + length)
    }

    fn line_break(&self, indent: usize) -> String {
        format!("{}{}", self.newline, " ".repeat(indent))
    }
}

/// How many of the values in a tree, itself included, are of some kind.
fn count(tree: &Json, is_counted: fn(&Json) -> bool) -> usize {
    let children = tree
        .as_array()
        .into_iter()
        .flatten()
        .chain(tree.as_object().into_iter().flat_map(|map| map.values()));
    usize::from(is_counted(tree)) + children.map(|child| count(child, is_counted)).sum::<usize>()
}

fn is_changed(new: &Entry, before: &Node) -> bool {
    before.get(&new.key).is_none_or(|old| old.to_json() != new.node.to_json())
}
