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
    /// A name whose length was stored earlier.
    #[inline(always)]
    pub fn read<'a>(
        self,
        reader: &mut Reader<'a, impl Observer>,
        length: u32,
        length_path: FieldPath,
        path: FieldPath,
    ) -> Parsed<&'a str> {
        if !(1..=self.longest()).contains(&(length as usize)) {
            return fail(move || {
                let problem = if length == 0 { "empty" } else { "too long" };
                self.code().at(length_path, format_args!("{path} is {problem}"), format_args!("{length} bytes"))
            });
        }
        let bytes = reader.text(length as usize, path)?;
        match str::from_utf8(bytes) {
            Ok(name) if self.allows(bytes) => Ok(name),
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
        self.read(reader, length, length_path, path)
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
            Self::Entry => name.iter().all(u8::is_ascii_graphic),
            Self::Binding => {
                !name[0].is_ascii_digit() && name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
            }
            Self::Pass => !name.contains(&0),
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
