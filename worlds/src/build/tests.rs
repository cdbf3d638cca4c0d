//! `tests:`. Figures and events are read by their shape alone.

use std::{
    cell::LazyCell,
    collections::{HashMap, HashSet},
};

use serde_json::Value as Json;

use super::At;
use crate::{
    EventRule, Expectation, Override, TestSpec, Word,
    report::shorten,
    scalar::{self, DECIMAL_COMMA, NumberError, Unit, is_keyword, json_number},
    schema::Shape,
    sources::Sources,
    tree::{Node, Value},
    yaml,
};

pub fn word(at: &At, sources: &Sources) -> Option<Word> {
    Some(Word { text: at.text()?.to_string(), location: sources.locate(at.mark()) })
}

fn key_word(at: &At, sources: &Sources) -> Word {
    Word { text: at.name.to_string(), location: sources.locate(at.span) }
}

pub fn tests(world: &At, sources: &Sources) -> Vec<TestSpec> {
    let at = world.get("tests");
    // In an event's field, `0x50` is a number unless something in the world has that name.
    let names = LazyCell::new(|| world.node.map(names_like_hex_or_octal).unwrap_or_default());
    let is_name = |text: &str| scalar::hex_or_octal(text).is_some() && names.contains(text);
    let tests: Vec<_> =
        at.items().enumerate().map(|(index, at)| test(&at, index, sources, &is_name)).collect();
    let mut firsts = HashMap::new();
    for (test, at) in tests.iter().zip(at.items()) {
        if let Some(first) = firsts.get(&test.name) {
            at.get("name").warn(
                format!("a second test is named `{}`", shorten(&test.name)),
                format!("the first is at {first}; rename one, so that reports can tell them apart"),
            );
        } else {
            firsts.insert(&test.name, &test.location);
        }
    }
    tests
}

fn names_like_hex_or_octal(node: &Node) -> HashSet<&str> {
    let text = if let Value::Text(text) = &node.value { Some(&**text) } else { None };
    let own = node.entries().iter().map(|entry| &*entry.key).chain(text);
    let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.node));
    own.filter(|name| scalar::hex_or_octal(name).is_some())
        .chain(children.flat_map(names_like_hex_or_octal))
        .collect()
}

fn test(at: &At, index: usize, sources: &Sources, is_name: &dyn Fn(&str) -> bool) -> TestSpec {
    let (runs, max_runs) = (at.get("runs").count(), at.get("max_runs").count());
    if runs.zip(max_runs).is_some_and(|(runs, most)| most < runs) {
        at.get("max_runs").error("`max_runs` is less than `runs`", "raise it, or remove it");
    }
    let change = |at: At| {
        let value = yaml::flow(&at.node.map_or(Json::Null, Node::to_json));
        Override::new(at.name, value).written_at(sources.locate(at.span))
    };
    let mut expect = Vec::new();
    at.get("expect").entries().for_each(|figure| expectations(&figure, &[], sources, &mut expect));
    let events: Vec<_> =
        at.get("events").items().filter_map(|rule| event_rule(&rule, sources, is_name)).collect();
    if at.get("expect").entries().count() + at.get("events").items().len() == 0 {
        at.error("this test checks nothing", "give it `expect` or `events`");
    }
    TestSpec {
        name: at.get("name").text().map_or_else(|| format!("test {}", index + 1), str::to_string),
        runs,
        max_runs,
        seed: at.get("seed").exact().map(|seed| seed as u64),
        set: at.get("set").entries().map(change).collect(),
        expect,
        events,
        location: sources.locate(at.span),
    }
}

fn is_bound(at: &At) -> bool {
    !at.is(Shape::Map) && (is_keyword(at.name, "min") || is_keyword(at.name, "max"))
}

fn expectations(at: &At, above: &[Word], sources: &Sources, found: &mut Vec<Expectation>) {
    if at.entries().next().is_none() {
        let near = ["min", "max"].into_iter().filter(|_| !above.is_empty());
        return match crate::problem::near_names(at.name, near).first() {
            Some(bound) => {
                at.on_key().error(format!("unknown bound `{}`", at.name), format!("did you mean `{bound}`?"))
            }
            None if !above.is_empty()
                && at.name.starts_with(|c: char| c.is_ascii_digit())
                && at.text().is_none() =>
            {
                at.error(format!("a decimal comma comes before `{}`", at.name), DECIMAL_COMMA)
            }
            None => at.error(
                format!("`{}` has no bounds", at.name),
                "write `{min: 0.4, max: 0.6}`, or one of the two",
            ),
        };
    }
    let figure = [above, &[key_word(at, sources)]].concat();
    if let Some([min, max]) = bounds(at) {
        found.push(Expectation { figure: figure.clone(), min, max, location: sources.locate(at.span) });
    }
    at.entries()
        .filter(|entry| !is_bound(entry))
        .for_each(|entry| expectations(&entry, &figure, sources, found));
}

/// The `min` and `max` of a map, if it has either.
fn bounds(at: &At) -> Option<[Option<f64>; 2]> {
    let read = |name| {
        let bound = at.entries().find(|entry| is_bound(entry) && is_keyword(entry.name, name))?;
        match scalar::number(bound.text().unwrap_or_default(), Unit::Input) {
            Ok(number) => return Some(number),
            Err(NumberError::Comma) => bound.error(format!("`{name}` has a decimal comma"), DECIMAL_COMMA),
            Err(_) => bound.error(format!("`{name}` takes a number"), "write it as 0.4 or 40%"),
        }
        None
    };
    let [min, max] = ["min", "max"].map(read);
    if min.zip(max).is_some_and(|(min, max)| min > max) {
        at.error("`min` is more than `max`", "swap them");
    }
    min.or(max).map(|_| [min, max])
}

fn event_rule(at: &At, sources: &Sources, is_name: &dyn Fn(&str) -> bool) -> Option<EventRule> {
    let event = at.choice()?;
    let (kind, fields): (Vec<_>, Vec<_>) = event.entries().partition(|field| is_keyword(field.name, "type"));
    let Some(kind) = kind.first().and_then(|kind| word(kind, sources)) else {
        event.error("this event needs a `type`", "write `{type: death, unit: NAME}`, for example");
        return None;
    };
    Some(EventRule {
        always: event.name == "always",
        kind,
        fields: fields.iter().map(|field| (key_word(field, sources), field_value(field, is_name))).collect(),
        within: at.get("within").exact(),
        location: sources.locate(at.span),
    })
}

fn field_value(at: &At, is_name: &dyn Fn(&str) -> bool) -> Json {
    if let Some(text) = at.text() {
        let number = scalar::number(text, Unit::Input).ok().filter(|_| !is_name(text)).map(json_number);
        return number.or(text.to_ascii_lowercase().parse().ok().map(Json::Bool)).unwrap_or(text.into());
    }
    match bounds(at).filter(|_| at.entries().all(|entry| is_bound(&entry))) {
        Some(bounds) => {
            ["min", "max"].into_iter().zip(bounds).filter_map(|(name, bound)| Some((name, bound?))).collect()
        }
        None if at.node.is_some_and(Node::is_null) => Json::Null,
        None if at.is(Shape::Map) && !at.entries().any(|entry| is_bound(&entry)) => {
            at.entries().map(|field| (field.name, field_value(&field, is_name))).collect()
        }
        None => {
            at.error(
                format!("`{}` takes one value, or bounds", at.name),
                "write `18`, or `{min: 10, max: 20}`",
            );
            Json::Null
        }
    }
}
