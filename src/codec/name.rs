//! The three kinds of name, and the bytes that each may hold.

use super::Parsed;
use super::fault::{fail, quoted};
use super::reader::{Observer, Reader};
use crate::diagnostic::{Code, FieldPath};
use crate::format::limits;

#[derive(Clone, Copy)]
pub(super) enum Name {
    Entry,
    Binding,
    Pass,
}

impl Name {
    /// A name whose length was stored earlier. `last` remembers the last name of this kind that was checked.
    #[inline(always)]
    pub fn read<'a>(
        self,
        reader: &mut Reader<'a, impl Observer>,
        length: u32,
        length_path: FieldPath,
        path: FieldPath,
        last: &mut &'a str,
    ) -> Parsed<&'a str> {
        if !(1..=self.longest()).contains(&(length as usize)) {
            return fail(move || {
                let problem = if length == 0 { "empty" } else { "too long" };
                self.code().at(length_path, format_args!("{path} is {problem}"), format_args!("{length} bytes"))
            });
        }
        let bytes = reader.text(length as usize, path)?;
        // Checking text is a third of a stage's time. SPIR-V and GLSL say `main`, and other targets repeat each other.
        if bytes == b"main" {
            return Ok("main");
        } else if bytes == last.as_bytes() {
            return Ok(last);
        }
        match str::from_utf8(bytes) {
            Ok(name) if self.allows(bytes) => {
                *last = name;
                Ok(name)
            }
            _ => fail(move || {
                self.code().at(path, format_args!("{path} has a character that it may not have"), quoted(bytes))
            }),
        }
    }

    /// A length, then a name.
    #[inline(always)]
    pub fn read_counted<'a>(
        self,
        reader: &mut Reader<'a, impl Observer>,
        length_path: FieldPath,
        path: FieldPath,
    ) -> Parsed<&'a str> {
        let length = reader.number(length_path)?;
        self.read(reader, length, length_path, path, &mut "")
    }

    #[inline(always)]
    fn longest(self) -> usize {
        match self {
            Self::Entry | Self::Binding => limits::SHADER_NAME_BYTES,
            Self::Pass => limits::PASS_NAME_BYTES,
        }
    }

    #[inline(always)]
    fn allows(self, name: &[u8]) -> bool {
        match self {
            Self::Entry => all(name, |byte| byte.is_ascii_graphic()),
            Self::Binding => !name[0].is_ascii_digit() && is_word(name),
            Self::Pass => all(name, |byte| byte != 0),
        }
    }

    fn code(self) -> Code {
        match self {
            Self::Entry => Code::BAD_ENTRY_NAME,
            Self::Binding => Code::BAD_BINDING_NAME,
            Self::Pass => Code::BAD_PASS_NAME,
        }
    }
}

/// Whether it has only letters, digits and underscores.
#[inline(always)]
pub(crate) fn is_word(name: &[u8]) -> bool {
    all(name, is_word_byte)
}

/// A letter, a digit or an underscore. Unlike the standard tests, this has no branch.
#[inline(always)]
fn is_word_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

/// Tests eight bytes at a time, in a form that the compiler turns into vector instructions.
#[inline(always)]
fn all(name: &[u8], test: impl Fn(u8) -> bool + Copy) -> bool {
    #[inline(always)]
    fn passes(chunk: &[u8; 8], test: impl Fn(u8) -> bool) -> bool {
        let mut failures = [0; 8];
        for (failure, byte) in failures.iter_mut().zip(chunk) {
            *failure = if test(*byte) { 0 } else { u8::MAX };
        }
        failures == [0; 8]
    }
    match name.last_chunk() {
        Some(last) => passes(last, test) && name.as_chunks().0.iter().all(|chunk| passes(chunk, test)),
        None => name.iter().copied().all(test),
    }
}
