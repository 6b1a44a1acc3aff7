//! Words as JSON values, in both directions.

use serde_json::{Map, Value};

use super::node::{Node, Object, Read};
use crate::format::{ABSENT, UnknownName, VertexInputs, Word, WordKind};
use crate::package::{Field, Record};

/// The stored name of each set of vertex inputs.
pub(super) const INPUTS: [(VertexInputs, &str); 7] = [
    (VertexInputs::None, "None"),
    (VertexInputs::Static, "Static"),
    (VertexInputs::StaticWithVisibility, "StaticWithVisibility"),
    (VertexInputs::Image, "Image"),
    (VertexInputs::RetiredImage, "RetiredImage"),
    (VertexInputs::Forward, "Forward"),
    (VertexInputs::Lighting, "Lighting"),
];

/// Every word field of a record as `package.json` spells it: names for enums and bits, null for an absent index, and
/// floats that read back to the same bits.
///
/// ```
/// let fields = lurgrt::unpacked::record_json(&lurgrt::package::Pass::default());
/// assert_eq!(fields["depth_load"], "Clear");
/// assert!(fields["color"].is_null());
/// ```
pub fn record_json<R: Record>(record: &R) -> Map<String, Value> {
    let entry = |field: &R::Field| (field.info().name.to_owned(), to_json(field.info().kind, record.word(*field)));
    R::Field::ALL.iter().map(entry).collect()
}

pub(super) fn to_json(kind: WordKind, word: u32) -> Value {
    match kind {
        WordKind::Resource | WordKind::Index if word == ABSENT => Value::Null,
        WordKind::Flag if word <= 1 => (word == 1).into(),
        WordKind::Choice(_) => kind.show(word).into(),
        WordKind::Bits(names) => names.iter().filter(|(bit, _)| word & bit != 0).map(|(_, name)| *name).collect(),
        // By way of its shortest decimal, since 0.1 widens to 0.10000000149011612.
        WordKind::Float => match kind.show(word).parse::<f64>() {
            Ok(number) if number.is_finite() => number.into(),
            _ => format!("{word:#010x}").into(),
        },
        _ => word.into(),
    }
}

pub(super) fn word_json<T: Word>(value: T) -> Value {
    to_json(T::KIND, value.to_word())
}

fn from_json(kind: WordKind, node: &Node<'_>) -> Read<u32> {
    const NUMBER: &str = "a whole number from 0 to 4294967295";
    let whole = |expected| whole_number(node.raw).ok_or_else(|| node.unexpected(expected));
    match (kind, node.raw) {
        (WordKind::Number, _) => whole(NUMBER),
        (WordKind::Resource | WordKind::Index, "null") => Ok(ABSENT),
        (WordKind::Resource | WordKind::Index, _) => whole("an index from 0, or null for none"),
        (WordKind::Flag, "false") => Ok(0),
        (WordKind::Flag, "true") => Ok(1),
        (WordKind::Flag, _) => whole("true or false"),
        (WordKind::Float, _) => float_bits(node).ok_or_else(|| node.unexpected("a number that fits a 32-bit float")),
        (WordKind::Choice(names), _) => named(node, names),
        (WordKind::Bits(names), _) => Ok(node.list(|bit| named(bit, names))?.into_iter().fold(0, |all, bit| all | bit)),
    }
}

/// As in JSON Schema, 64.0 is whole too.
fn whole_number(raw: &str) -> Option<u32> {
    let number = raw.parse::<f64>().ok()?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

/// A number is rounded once, from its digits. A string holds the bits, for what JSON has no number for.
fn float_bits(node: &Node<'_>) -> Option<u32> {
    if let Ok(text) = node.string() {
        let mut bytes = [0; 4];
        return hex::decode_to_slice(text.strip_prefix("0x")?, &mut bytes).ok().map(|()| u32::from_be_bytes(bytes));
    }
    let number = node.raw.parse::<f32>().ok().filter(|number| number.is_finite())?;
    let digits = node.raw.split(['e', 'E']).next()?;
    let vanished = number == 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
    (!vanished).then_some(number.to_bits())
}

/// The value that a string names, in any letter case.
pub(super) fn named<T: Copy>(node: &Node<'_>, names: &[(T, &str)]) -> Read<T> {
    let (text, labels) = (node.string().unwrap_or_default(), names.iter().map(|(_, name)| *name));
    let exactly = |wanted: &str| names.iter().find(|(_, name)| *name == wanted).map(|(value, _)| *value);
    let found = exactly(&text).or_else(|| exactly(UnknownName::find(&text, labels.clone()).ok()?));
    found.ok_or_else(|| node.unexpected(format_args!("one of {}", labels.collect::<Vec<_>>().join(", "))))
}

pub(super) fn read_word<T: Word>(node: &Node<'_>) -> Read<T> {
    T::from_word(from_json(T::KIND, node)?).ok_or_else(|| node.unexpected(T::KIND.expected()))
}

/// A record whose fields hold their implied values where the object leaves them out.
pub(super) fn read_record<R: Record>(object: &Object<'_>) -> Read<R> {
    let mut record = R::default();
    for &field in R::Field::ALL {
        let info = field.info();
        if let Some(node) = object.get(info.name)
            && !record.set_word(field, from_json(info.kind, &node)?)
        {
            return Err(node.unexpected(info.kind.expected()));
        }
    }
    Ok(record)
}
