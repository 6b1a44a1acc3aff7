//! The three kinds of name, and the bytes that each may hold.

use std::borrow::Cow;

use super::Parsed;
use super::reader::{Observer, Reader, fail, quoted};
use crate::diagnostic::{Code, FieldPath};
use crate::format::limits;

pub(super) struct NameRule {
    code: Code,
    longest: usize,
    allows: fn(&[u8]) -> bool,
}

pub(super) const ENTRY: NameRule = NameRule {
    code: Code::BAD_ENTRY_NAME,
    longest: limits::SHADER_NAME_BYTES,
    allows: |name| name.iter().all(u8::is_ascii_graphic),
};

pub(super) const BINDING: NameRule = NameRule {
    code: Code::BAD_BINDING_NAME,
    longest: limits::SHADER_NAME_BYTES,
    allows: |name| !name[0].is_ascii_digit() && name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_'),
};

pub(super) const PASS: NameRule =
    NameRule { code: Code::BAD_PASS_NAME, longest: limits::PASS_NAME_BYTES, allows: |name| !name.contains(&0) };

/// A name whose length was stored earlier. The paths are those of the length and of the text.
#[inline(always)]
pub(super) fn read_name<'a>(
    reader: &mut Reader<'a, impl Observer>,
    rule: &NameRule,
    length: u32,
    [length_path, path]: [FieldPath; 2],
) -> Parsed<Cow<'a, str>> {
    if !(1..=rule.longest).contains(&(length as usize)) {
        let problem = if length == 0 { "empty" } else { "too long" };
        return fail(rule.code.at(length_path, format!("{} is {problem}", { path }), format!("{} bytes", { length })));
    }
    let bytes = reader.text(length as usize, path)?;
    match str::from_utf8(bytes) {
        Ok(name) if (rule.allows)(bytes) => Ok(Cow::Borrowed(name)),
        _ => fail(rule.code.at(path, format!("{} has a character that it may not have", { path }), quoted(bytes))),
    }
}

/// A length, then a name.
#[inline(always)]
pub(super) fn read_counted_name<'a>(
    reader: &mut Reader<'a, impl Observer>,
    rule: &NameRule,
    paths: [FieldPath; 2],
) -> Parsed<Cow<'a, str>> {
    let length = reader.number(paths[0])?;
    read_name(reader, rule, length, paths)
}
