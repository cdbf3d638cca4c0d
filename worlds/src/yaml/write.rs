//! Writes values as YAML that any reader takes the same way.

use serde_json::Value as Json;

use crate::scalar;

/// The longest line that is written, where there is a choice.
pub const WIDTH: usize = 100;

fn quoted_if_needed(text: &str) -> String {
    let is_safe = text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " _-./".contains(c))
        && scalar::flag(text).is_none()
        && !["null", "y", "n"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_safe {
        return text.to_string();
    }
    // JSON lets through some characters that YAML does not.
    let escape = |c: char| match c {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", c as u32)
        }
        _ => c.to_string(),
    };
    Json::from(text).to_string().chars().map(escape).collect()
}

/// The value on one line.
pub fn flow(value: &Json) -> String {
    match value {
        Json::String(text) => quoted_if_needed(text),
        Json::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Json::Object(map) => {
            let pairs = map.iter().map(|(key, value)| format!("{}: {}", quoted_if_needed(key), flow(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        // Readers of YAML 1.1 take `1e-7` for text.
        Json::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// A whole document, with short lists and maps on one line each.
pub fn block(value: &Json) -> String {
    let mut out = String::new();
    write_children(value, 0, &mut out);
    out
}

fn write_children(value: &Json, indent: usize, out: &mut String) {
    let pad = " ".repeat(indent);
    match value {
        Json::Object(map) => {
            for (key, child) in map {
                write_child(format!("{pad}{}:", quoted_if_needed(key)), child, indent, out);
            }
        }
        Json::Array(items) => items.iter().for_each(|item| write_child(format!("{pad}-"), item, indent, out)),
        _ => {}
    }
}

fn write_child(lead: String, value: &Json, indent: usize, out: &mut String) {
    let children: Vec<&Json> = match value {
        Json::Object(map) => map.values().collect(),
        Json::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    };
    let line = (!children.iter().any(|child| child.is_object())).then(|| format!("{lead} {}\n", flow(value)));
    match line.filter(|line| children.is_empty() || line.len() <= WIDTH) {
        Some(line) => out.push_str(&line),
        None if lead.ends_with('-') => {
            // An item's first key stands on the line of its dash.
            let start = out.len();
            write_children(value, indent + 2, out);
            out.replace_range(start..start + lead.len(), &lead);
        }
        None => {
            out.push_str(&format!("{lead}\n"));
            write_children(value, indent + 2, out);
        }
    }
}
