//! Faults that many fields share, and the way to raise any fault.

use std::fmt::Display;

use super::Parsed;
use crate::diagnostic::{Code, Diagnostic, FieldPath};
use crate::format::{Feature, Version, Word, WordKind};

/// Raises the fault that `describe` builds.
///
/// Pass a `move` closure. A message built in place borrows its values, which keeps them out of registers on the path
/// with no fault too, and makes parsing three times slower.
#[inline(always)]
pub(super) fn fail<T>(describe: impl FnOnce() -> Diagnostic) -> Parsed<T> {
    #[cold]
    #[inline(never)]
    fn boxed(describe: impl FnOnce() -> Diagnostic) -> Box<Diagnostic> {
        Box::new(describe())
    }
    Err(boxed(describe))
}

#[inline(always)]
pub(super) fn typed<T: Word>(word: u32, path: FieldPath) -> Parsed<T> {
    match T::from_word(word) {
        Some(value) => Ok(value),
        None => fail(move || unknown_value(path, word, T::KIND)),
    }
}

/// Refuses a number unless `in_range` holds.
#[inline(always)]
pub(super) fn check_range(in_range: bool, path: FieldPath, value: impl Display, range: &'static str) -> Parsed<()> {
    if in_range { Ok(()) } else { fail(move || out_of_range(path, &value, &range)) }
}

#[inline(always)]
pub(super) fn check_at_most(value: u32, most: u32, path: FieldPath) -> Parsed<()> {
    if value <= most { Ok(()) } else { fail(move || out_of_range(path, &value, &format_args!("at most {most}"))) }
}

fn out_of_range(path: FieldPath, value: &dyn Display, range: &dyn Display) -> Diagnostic {
    Code::VALUE_OUT_OF_RANGE.at(path, format_args!("{path} is out of range"), value).expecting(range)
}

pub(super) fn truncated(path: FieldPath, offset: usize, needed: usize, file_length: usize) -> Diagnostic {
    let left = file_length - offset;
    let message = format_args!("the file is cut short: it ends after {file_length} bytes, in {path}");
    let fault = Code::TRUNCATED.at(path, message, format_args!("{left} bytes of it"));
    Diagnostic { offset: Some(offset), length: left, ..fault.expecting(format_args!("{needed} bytes")) }
}

pub(super) fn unknown_value(path: FieldPath, word: u32, kind: WordKind) -> Diagnostic {
    let message = format_args!("{path} has a value that no version defines");
    Code::UNKNOWN_VALUE.at(path, message, word).expecting(kind.expected())
}

pub(super) fn too_new(code: Code, path: FieldPath, value: &dyn Display, feature: Feature, file: Version) -> Diagnostic {
    let since = feature.since();
    code.at(path, format_args!("{value} needs version {since}, and the file is version {file}"), value)
        .with_help(format_args!("write the package as version {since} or later"))
}

/// Bytes that should have been a name, quoted and escaped.
pub(super) fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}
