//! Words as JSON values.

use serde_json::{Map, Value};

use crate::format::{ABSENT, WordKind};
use crate::package::{Field, Record};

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
