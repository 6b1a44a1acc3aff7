//! JSON laid out for people and for line diffs: a small record takes one line, and a large one a line for each key.

use serde_json::Value;

const WIDTH: usize = 120;
const INDENT: &str = "  ";

pub(super) fn to_text(value: &Value) -> String {
    let mut text = String::new();
    write(&mut text, value, 0);
    text + "\n"
}

fn write(text: &mut String, value: &Value, depth: usize) {
    let (open, close, members): (_, _, Vec<_>) = match value {
        Value::Array(items) => ('[', ']', items.iter().map(|item| (None, item)).collect()),
        Value::Object(keys) => ('{', '}', keys.iter().map(|(key, value)| (Some(key), value)).collect()),
        _ => return text.push_str(&value.to_string()),
    };
    let write_member = |text: &mut String, (key, value): &(Option<&String>, &Value)| {
        if let Some(key) = key {
            text.extend(["\"", key, "\": "]);
        }
        write(text, value, depth + 1);
    };
    text.push(open);
    let start = text.len();
    if members.iter().all(|(_, value)| is_flat(value)) {
        for (index, member) in members.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { ", " });
            write_member(text, member);
        }
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        if members.is_empty() || text.len() - line_start + "},".len() <= WIDTH {
            return text.push(close);
        }
        text.truncate(start);
    }
    for (index, member) in members.iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.extend(std::iter::repeat_n(INDENT, depth + 1));
        write_member(text, member);
    }
    text.push('\n');
    text.extend(std::iter::repeat_n(INDENT, depth));
    text.push(close);
}

/// Whether it holds no object.
fn is_flat(value: &Value) -> bool {
    value.as_array().map_or(!value.is_object(), |items| items.iter().all(is_flat))
}
