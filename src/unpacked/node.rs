//! JSON values that know their line, their field and their part of the schema.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Deserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{MANIFEST_BYTES, Problem, ReadError, schema};
use crate::diagnostic::excerpt;
use crate::format::UnknownName;
use crate::host::decode_text;

pub(super) type Read<T> = Result<T, ReadError>;

/// The text of `package.json`. A wrong guess at an encoding would change names unseen, so there is none.
pub(super) fn decode(json: &[u8]) -> Read<Cow<'_, str>> {
    let refuse = |line, problem| Err(ReadError { line, field: String::new(), problem });
    if json.len() > MANIFEST_BYTES {
        return refuse(1, Problem::TooLarge(format!("the file is over {} MiB", MANIFEST_BYTES >> 20)));
    }
    let text = decode_text(json);
    let was_utf8 = matches!(text, Cow::Borrowed(_));
    let replaced = if was_utf8 { None } else { text.find(char::REPLACEMENT_CHARACTER) };
    match replaced.or_else(|| text.find('\0')) {
        Some(offset) => refuse(line_at(&text, offset), Problem::Encoding),
        None => Ok(text),
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset].iter().filter(|byte| **byte == b'\n').count()
}

#[derive(Clone)]
pub(super) struct Node<'t> {
    document: &'t str,
    /// Its JSON text, a part of `document`.
    pub raw: &'t str,
    pub field: String,
    schema: &'static Value,
}

impl<'t> Node<'t> {
    pub fn root(document: &'t str) -> Read<Self> {
        let raw: &RawValue = serde_json::from_str(document).map_err(|error| syntax_error(document, &error))?;
        Ok(Self { document, raw: raw.get(), field: String::new(), schema: &schema::ROOT })
    }

    pub fn offset(&self) -> usize {
        self.raw.as_ptr().addr() - self.document.as_ptr().addr()
    }

    fn line(&self) -> usize {
        line_at(self.document, self.offset())
    }

    /// The items or members that fit the schema, which so bounds the depth of a walk.
    pub fn children(&self) -> Vec<Self> {
        let children = match self.schema["type"].as_str() {
            Some("array") => self.list(|item| Ok(item.clone())),
            Some("object") => {
                self.object().map(|object| object.members.iter().map(|(key, raw)| object.member(key, raw)).collect())
            }
            _ => return Vec::new(),
        };
        children.unwrap_or_default()
    }

    pub fn fault(&self, problem: Problem) -> ReadError {
        ReadError { line: self.line(), field: self.field.clone(), problem }
    }

    pub fn unexpected(&self, expected: impl Display) -> ReadError {
        self.fault(Problem::Value { found: excerpt(self.raw), expected: expected.to_string() })
    }

    pub fn parse<T: DeserializeOwned>(&self, expected: &str) -> Read<T> {
        serde_json::from_str(self.raw).map_err(|_| self.unexpected(expected))
    }

    pub fn string(&self) -> Read<String> {
        self.parse("a string")
    }

    pub fn list<T>(&self, mut read: impl FnMut(&Self) -> Read<T>) -> Read<Vec<T>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.raw).map_err(|_| self.unexpected("a list"))?;
        let most = self.schema["maxItems"].as_u64().unwrap_or_default();
        if items.len() as u64 > most {
            return Err(self.fault(Problem::TooLarge(format!("{} entries, and at most {most} fit", items.len()))));
        }
        let schema = &self.schema["items"];
        let item = |(index, raw): (_, &'t RawValue)| Self {
            raw: raw.get(),
            field: format!("{}[{index}]", self.field),
            schema,
            ..*self
        };
        items.into_iter().enumerate().map(|each| read(&item(each))).collect()
    }

    /// An object whose keys have not been checked.
    pub fn members(&self) -> Read<Object<'t>> {
        let members = serde_json::Deserializer::from_str(self.raw).deserialize_map(Members);
        Ok(Object { node: self.clone(), members: members.map_err(|_| self.unexpected("an object"))? })
    }

    /// An object with no unknown or repeated key, and every required one.
    pub fn object(&self) -> Read<Object<'t>> {
        self.members()?.checked()
    }
}

/// An object's members in written order, repeats included.
struct Members;

impl<'t> Visitor<'t> for Members {
    type Value = Vec<(String, &'t RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

pub(super) struct Object<'t> {
    node: Node<'t>,
    members: Vec<(String, &'t RawValue)>,
}

impl<'t> Object<'t> {
    pub fn checked(self) -> Read<Self> {
        let known = &self.node.schema["properties"];
        for (index, (key, raw)) in self.members.iter().enumerate() {
            let problem = if known.get(key).is_none() {
                Problem::UnknownKey { hint: hint(key, known) }
            } else if let Some((_, first)) = self.members[..index].iter().find(|(earlier, _)| earlier == key) {
                Problem::DuplicateKey { first_line: self.member(key, first).line() }
            } else {
                continue;
            };
            return Err(self.member(&excerpt(key), raw).fault(problem));
        }
        let required = self.node.schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        required.into_iter().try_for_each(|key| self.raw(key).map(drop).ok_or_else(|| self.missing(key)))?;
        Ok(self)
    }

    fn raw(&self, key: &str) -> Option<&'t RawValue> {
        self.members.iter().find(|(name, _)| name == key).map(|(_, raw)| *raw)
    }

    fn member(&self, key: &str, raw: &'t RawValue) -> Node<'t> {
        let Node { document, field, schema, .. } = &self.node;
        let field = [field.as_str(), if field.is_empty() { "" } else { "." }, key].concat();
        Node { document, raw: raw.get(), field, schema: &schema["properties"][key] }
    }

    fn missing(&self, key: &str) -> ReadError {
        self.node.fault(Problem::MissingKey(key.to_owned()))
    }

    pub fn get(&self, key: &str) -> Option<Node<'t>> {
        self.raw(key).map(|raw| self.member(key, raw))
    }

    pub fn need(&self, key: &str) -> Read<Node<'t>> {
        self.get(key).ok_or_else(|| self.missing(key))
    }

    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&Node<'t>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// A list that is empty if left out.
    pub fn list<T>(&self, key: &str, read: impl FnMut(&Node<'t>) -> Read<T>) -> Read<Vec<T>> {
        Ok(self.optional(key, |node| node.list(read))?.unwrap_or_default())
    }
}

fn hint(key: &str, known: &Value) -> String {
    let names: Vec<_> = known.as_object().into_iter().flat_map(|known| known.keys()).map(String::as_str).collect();
    match UnknownName::find(key, names.iter()) {
        Ok(name) => format!("it is spelled {name:?}"),
        Err(_) => format!("the keys here are {}", names.join(", ")),
    }
}

#[cold]
fn syntax_error(document: &str, error: &serde_json::Error) -> ReadError {
    // A second pass, for the field that the parser had got to.
    let mut parser = serde_json::Deserializer::from_str(document);
    let tracked = serde_path_to_error::deserialize::<_, Value>(&mut parser).err();
    let tracked = tracked.as_ref().filter(|tracked| tracked.inner().line() == error.line());
    let path = tracked.map(|tracked| tracked.path().to_string()).unwrap_or_default();
    let error = tracked.map_or(error, |tracked| tracked.inner());

    let (line, column) = (error.line(), error.column());
    let message = error.to_string().replace(&format!(" at line {line} column"), " at column");
    let culprit =
        document.split('\n').nth(line.saturating_sub(1)).and_then(|text| text.as_bytes().get(column.checked_sub(1)?));
    let advice = if matches!(culprit, Some(b'/' | b'#')) { "; JSON has no comments" } else { "" };
    let field = excerpt(path.trim_end_matches(['.', '?']));
    ReadError { line: line.max(1), field, problem: Problem::Syntax(message + advice) }
}
